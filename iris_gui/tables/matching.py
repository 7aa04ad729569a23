"""Finds a schema's features among the columns of another table, and converts their values."""

from dataclasses import replace
from itertools import compress

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import DatasetProblem, Problem, ProblemError
from iris_gui.tables.cells import (
    FRACTION,
    PERCENT,
    category_key,
    is_same_unit,
    name_key,
)
from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.tables.column_types.spec import ColumnSpec
from iris_gui.tables.column_types.temporal import DateSpec, TemporalSpec
from iris_gui.tables.dates import ParsedDates
from iris_gui.tables.inference import iris
from iris_gui.tables.inference.exclusion import ExclusionReason, exclusion_reason
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Column, Content, Table


def infer_header(table: Table, schema: Schema) -> bool | None:
    """Whether the first row is a header, where the schema shows that it was misread; else None."""
    names = {name_key(column.name) for column in schema.features if column.name}
    if not any(column.name for column in table.columns):
        first = {name_key(column.cell_text(0)) for column in table.columns}
        return True if len(first & names) > len(schema.features) / 2 else None
    categories = {category_key(word) for column in schema.features for word in column.categories}
    header = [column.name for column in table.columns]
    is_data = sum(category_key(name) in categories for name in header) > len(header) / 2
    return False if is_data and not names & set(map(name_key, header)) else None


def match_features(table: Table, schema: Schema) -> tuple[list[int], list[Numbers]]:
    """Each feature's position in `table`, and its values in the schema's units and codes."""
    if table.is_embedded != schema.is_embedded:
        raise ProblemError(Problem.IMAGES_WANTED if schema.is_embedded else Problem.TABLE_WANTED)
    named = _match_by_name(table, schema)
    both_named = any(c.name for c in table.columns) and any(c.name for c in schema.features)
    if None not in named:
        positions = [position for position in named if position is not None]
    elif both_named or named.count(None) < len(named):
        pairs = zip(schema.features, named, strict=True)
        raise ProblemError(
            Problem.MISSING_COLUMNS, columns=[c.reference for c, p in pairs if p is None]
        )
    else:
        positions = _match_by_position(table, schema)
    columns, day_first = [table.columns[p] for p in positions], table.read_options.day_first
    return positions, [
        convert_values(column, _with_date_order(feature, column, day_first))
        for column, feature in zip(columns, schema.features, strict=True)
    ]


def lookalike_categories(table: Table, schema: Schema) -> dict[int, tuple[str, ...]]:
    """By position in `table`, the categories of each feature that must be read as written."""
    needed = [isinstance(f, CategoricalSpec) and f.has_lookalikes for f in schema.features]
    if not any(needed):
        return {}
    try:
        pairs = zip(match_features(table, schema)[0], schema.features, strict=True)
    except ProblemError:
        return {}  # whoever goes on to use the table reports that
    return {position: feature.categories for position, feature in compress(pairs, needed)}


def _with_date_order(feature: ColumnSpec, column: Column, day_first: bool | None) -> ColumnSpec:
    """New dates are read as the training rows' were. Raises if nothing says how that is."""
    if not isinstance(feature, DateSpec):
        return feature
    if day_first is not None:
        return replace(feature, day_first=day_first)
    if feature.day_first is None:
        dates = ParsedDates(column.categories)
        if dates.order(None) is None and dates.is_ambiguous.any():
            text = column.categories[dates.is_ambiguous.argmax()]
            raise ProblemError(DatasetProblem.WHICH_DATE_ORDER, column=column.reference, text=text)
    return feature


def _match_by_name(table: Table, schema: Schema) -> list[int | None]:
    exact = {column.name: column.position for column in table.columns[::-1] if column.name}
    if all(c.name in exact for c in schema.features):
        return [exact[c.name] for c in schema.features]
    alike = {name_key(name): position for name, position in exact.items()}
    found = [exact.get(c.name, alike.get(name_key(c.name))) for c in schema.features]
    if not schema.is_iris:
        return found
    meant = {iris.measurement_index(name): position for name, position in exact.items()}
    pairs = zip(found, (schema.iris_measurements[c.position] for c in schema.features), strict=True)
    return [meant.get(measurement) if at is None else at for at, measurement in pairs]


def positional_layouts(schema: Schema) -> list[list[int]]:
    """The positions in the dataset that unnamed columns may stand for, likeliest first.

    A table may be laid out as the dataset's, or lack its class or its unused columns.
    """
    features = [column.position for column in schema.features]
    targets = [spec.position for spec in schema.targets]
    everything = list(range(schema.column_count))
    layouts = [
        features,
        everything,
        [position for position in everything if position not in targets],
        sorted([*features, *targets]),
    ]
    if schema.is_iris:
        layouts += [[*features, -1], [*features, -1, -1]]  # then a name, or the article's codes
    return layouts


def _match_by_position(table: Table, schema: Schema) -> list[int]:
    features = [column.position for column in schema.features]
    layouts, present = positional_layouts(schema), list(table.columns)
    tries = [(present, layout) for layout in layouts]
    if (
        len(present) > len(features)
        and exclusion_reason(present[0], table) is ExclusionReason.IDENTIFIER
    ):
        # Row numbers in front must not be taken for the first measurement.
        tries = [(present, layout) for layout in layouts if layout[0] not in features]
        tries += [(present[1:], layout) for layout in layouts]
    for given, layout in tries:
        if len(given) == len(layout):
            found = [given[layout.index(feature)] for feature in features]
            if all(map(_is_compatible, found, schema.features)):
                return [column.position for column in found]
    columns = [column.reference for column in schema.features]
    raise ProblemError(
        Problem.COLUMN_COUNT, found=len(present), expected=len(columns), columns=columns
    )


def _is_compatible(column: Column, feature: ColumnSpec) -> bool:
    """Any cell can be taken for a category."""
    if isinstance(feature, TemporalSpec) and not _needs_no_parsing(column, feature):
        return not np.isnan(convert_values(column, replace(feature, day_first=True))).all()
    return not feature.is_continuous or _needs_no_parsing(column, feature)


def _needs_no_parsing(column: Column, feature: ColumnSpec) -> bool:
    is_same_axis = feature.is_continuous and column.spec_type is type(feature)
    return is_same_axis or column.content is Content.EMPTY


def convert_values(column: Column, feature: ColumnSpec) -> Numbers:
    """(rows,) The column's values in the feature's unit, or as the feature's category codes."""
    if column.unit == FRACTION and feature.is_in_hundredths:
        return np.round(column.values * 100, 12)
    if column.unit == PERCENT and feature.is_percentage:
        return np.round(column.values / 100, 14)
    if column.unit and feature.unit and not is_same_unit(column.unit, feature.unit):
        raise ProblemError(
            Problem.OTHER_UNIT,
            column=column.reference,
            unit=_unit_sign(feature.unit),
            text=_unit_sign(column.unit),
        )
    if _needs_no_parsing(column, feature):
        return column.values
    distinct = column.value_counts[0]
    # The reader takes "5m" and "2024Q2" for numbers with a unit.
    unit = column.unit if isinstance(feature, TemporalSpec) else ""
    values = feature.parse_cells([column.format_value(value) + unit for value in distinct])
    converted: Numbers = np.append(values, np.nan)[np.searchsorted(distinct, column.values)]
    if column.bad_cells:
        converted[list(column.bad_cells)] = feature.parse_cells(list(column.bad_cells.values()))
    return converted


def _unit_sign(unit: str) -> str:
    return PERCENT if unit == FRACTION else unit
