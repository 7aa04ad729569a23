"""Display names of tables, columns, units and layers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.column_types.inputs import NUMBER, is_missing_indicator
from iris_gui.tables.column_types.spec import ColumnSpec
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.row_nouns import row_noun
from iris_gui.tables.sample_names import display_names, translate_sample_name
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Column
from iris_gui.text.tasks import task_text
from iris_gui.training.model import Model

_IRIS_COLUMNS = ("sepal_length", "sepal_width", "petal_length", "petal_width")


def column_name(position: int, name: str) -> str:
    return name or tr("column {number}").format(number=position + 1)


def target_option_name(columns: list[Any]) -> str:
    """Name a candidate target: one column, or several that encode a class."""
    return " + ".join(column_name(*each) for each in columns)


def class_list(dataset: Dataset, max_length: int = 40) -> str:
    """List the classes with their sizes."""
    names = display_names(dataset.classes, bool(dataset.table.sample))
    counts = zip(names, dataset.class_counts.tolist(), strict=True)
    return format_list(f"{truncate(name, max_length)} ({count:,})" for name, count in counts)


def column_names(dataset: Dataset, positions: Sequence[int] | None = None) -> list[str]:
    """Return the display names of the columns at `positions`, by default of all."""
    table = dataset.table
    columns = table.columns if positions is None else [table.columns[each] for each in positions]
    return _display_names(columns, table.sample, dataset.iris_measurements)


def feature_name(schema: Schema, feature: int) -> str:
    return _display_names([schema.features[feature]], schema.sample, schema.iris_measurements)[0]


def feature_names(schema: Schema) -> list[str]:
    return _display_names(schema.features, schema.sample, schema.iris_measurements)


def feature_unit(schema: Schema, feature: int) -> str:
    """Return the feature's unit, or "" if none is known or its name already gives it."""
    spec = schema.features[feature]
    unit = spec.unit_sign or ("cm" if schema.sample == "iris" else "")
    return "" if feature_name(schema, feature).lower().rstrip(")]").endswith(unit) else unit


def feature_title(schema: Schema, feature: int) -> str:
    """Return the feature's name with its unit, for an axis."""
    name = truncate(feature_name(schema, feature))
    unit = feature_unit(schema, feature)
    return f"{name} ({unit})" if unit and not schema.features[feature].is_percentage else name


def target_name(schema: Schema) -> str:
    return " + ".join(_display_names(schema.targets, schema.sample, {}))


def _display_names(
    columns: Sequence[Column | ColumnSpec], sample: str, measurements: Mapping[int, int]
) -> list[str]:
    """Keep a file's own column names, and translate those of samples and unnamed columns."""
    if sample:
        return [translate_sample_name(column.name) for column in columns]
    iris_names = {
        position: translate_sample_name(_IRIS_COLUMNS[which])
        for position, which in measurements.items()
    }
    numbered = tr("column {number}")  # looked up once, since there may be thousands
    return [
        c.name or iris_names.get(c.position) or numbered.format(number=c.position + 1)
        for c in columns
    ]


def input_names(model: Model) -> list[str]:
    names, encoder = feature_names(model.schema), model.encoder
    if encoder.projection:
        return [tr("Component {number}").format(number=i + 1) for i in range(encoder.width)]
    inputs = [names[feature] for feature in encoder.feature.tolist()]
    for index in np.flatnonzero(encoder.kind != NUMBER).tolist():
        spec = model.schema.features[encoder.feature[index]]
        if is_missing_indicator(network_input := encoder.input_at(index)):
            inputs[index] += ": " + tr("was missing")
        else:
            inputs[index] = spec.input_name(inputs[index], network_input)
    return inputs


def unit_names(model: Model) -> list[list[str]]:
    """Return the names of the units, layer by layer from the inputs to the outputs."""
    hidden = model.network.sizes[1:-1]
    middle = [
        [
            tr("Hidden {unit}").format(unit=f"{layer}.{unit}" if len(hidden) > 1 else unit)
            for unit in range(1, size + 1)
        ]
        for layer, size in enumerate(hidden, 1)
    ]
    return [input_names(model), *middle, task_text(model.task).output_names()]


def source_names(units: Sequence[str]) -> list[str]:
    """Name the rows of a layer's weight matrix: the units below it, and then the bias."""
    return [*units, source_name(units, len(units))]


def source_name(units: Sequence[str], row: int) -> str:
    return units[row] if row < len(units) else tr("Always add")


def layer_names(model: Model) -> list[str]:
    hidden = len(model.network.sizes) - 2
    if hidden == 1:  # the bare words name a preset, which is translated differently
        return [tr("Inputs → Hidden layer"), tr("Hidden layer → Outputs")]
    middle = [tr("Hidden layer {number}").format(number=i + 1) for i in range(hidden)]
    ends = [tr("Inputs"), *middle, tr("Outputs")]
    return [f"{ends[i]} → {ends[i + 1]}" for i in range(hidden + 1)]


def member_name(member: int, members: int) -> str:
    return tr("Network {number} of {count}").format(number=member + 1, count=members)


def sample_titles() -> dict[str, str]:
    return {
        "iris": tr("Iris"),
        "digits": tr("Handwritten digits"),
        "photos": tr("Photographs of flowers"),
        "sketch": tr("Your own sketches"),
        "letters": tr("Letters of names"),
        "penguins": tr("Penguins"),
        "wine": tr("Wine"),
        "cars": tr("Cars"),
        "xor": tr("XOR"),
        "circles": tr("Circles"),
        "spirals": tr("Spirals"),
        "curve": tr("Noisy curve"),
        "draw": tr("Draw your own"),
    }


def table_name(dataset: Dataset) -> str:
    return sample_titles().get(dataset.table.sample, truncate(dataset.table.name, 28))


def table_title(dataset: Dataset) -> str:
    if dataset.table.sample and not dataset.is_iris:
        return table_name(dataset)  # "Cars, 392 cars" would say it twice
    rows = row_noun(dataset).counted(len(dataset.rows))
    return tr("{name}, {rows}").format(name=table_name(dataset), rows=rows)


def weight_units(standardised: bool) -> str:
    return tr("for standardised inputs") if standardised else tr("for raw measurements")
