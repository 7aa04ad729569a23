"""Finds the true labels in a table that is to be predicted, if it has them."""

from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tables.cells import category_key, format_number, name_key, parse_number
from iris_gui.tables.inference import iris
from iris_gui.tables.inference.target_values import decode_classes
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Table

_MAX_DISTINCT_VALUES = 1000


def find_labels(
    table: Table, schema: Schema, classes: Sequence[str], features: list[int]
) -> Numbers | None:
    """Return each row's index in `classes`, or None if no column holds the labels.

    A missing label is NaN, and an unknown one is `len(classes)`. `features` are the positions of
    the columns already matched to features.
    """

    def key(name: str) -> str:
        if schema.is_iris and (species := iris.species_index(name)) is not None:
            return iris.SPECIES[species]
        number = parse_number(name)
        return category_key(name) if number is None else format_number(number)

    known = {key(name): index for index, name in enumerate(classes)}
    known |= {key(name): index for name, index in schema.class_spellings.items()}
    exact = {name: index for index, name in enumerate(classes)} | dict(schema.class_spellings)
    taken = set(features)
    rest = [column for column in table.columns if column.position not in taken]
    wanted = [name_key(spec.name) for spec in schema.targets]
    named = [c for name in wanted for c in rest if c.name and name_key(c.name) == name]
    together = [rest] if len(rest) > 1 else []
    for columns in [named] if named else [[column] for column in rest[::-1]] + together:
        if len(columns) == 1 and len(columns[0].value_counts[0]) > _MAX_DISTINCT_VALUES:
            continue
        names, indices = decode_classes(table, columns)
        class_indices = [exact.get(name, known.get(key(name), len(classes))) for name in names]
        y_true = np.array([*class_indices, np.nan], float)[indices]
        given = y_true[~np.isnan(y_true)]
        recognised = np.mean(given < len(classes)) if len(given) else 0
        # Numbers may match by chance, so without the name they must be where the class was.
        same_position = [c.position for c in columns] == [h.position for h in schema.targets]
        is_plausible = same_position or len(columns) > 1 or not columns[0].is_numeric
        if recognised > 0 if named else recognised > 0.5 and is_plausible:
            return np.asarray(y_true)
    return None
