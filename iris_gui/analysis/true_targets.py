"""Finds the true targets in a table that is to be predicted, if it has them."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import ProblemError
from iris_gui.tables.cells import category_key, format_number, name_key, parse_number
from iris_gui.tables.column_types.temporal import DurationSpec
from iris_gui.tables.inference import iris
from iris_gui.tables.inference.target_values import decode_classes
from iris_gui.tables.matching import convert_values
from iris_gui.tables.reading.escaping import unescape_formula
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Table
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Task

_MAX_DISTINCT_VALUES = 1000


def find_targets(table: Table, schema: Schema, task: Task, features: list[int]) -> Numbers | None:
    """Return each row's target, NaN where it has none; or None if no column holds the targets.

    `features` are the positions of the columns already matched to features.
    """
    if isinstance(task, Classification):
        return _find_labels(table, schema, task.classes, features)
    return _find_numbers(table, schema, features)


def _find_numbers(table: Table, schema: Schema, features: list[int]) -> Numbers | None:
    (spec,) = schema.targets
    taken = set(features)
    is_laid_out_alike = len(table.columns) == schema.column_count
    for column in table.columns:
        if column.name and spec.name:
            is_target = name_key(column.name) == name_key(spec.name)
        else:
            is_target = is_laid_out_alike and column.position == spec.position
        is_readable = column.is_numeric or isinstance(spec, DurationSpec)
        if is_target and is_readable and column.position not in taken:
            # In another unit they give no score, but every row can still be predicted.
            with suppress(ProblemError):
                values = convert_values(column, spec)
                return np.where(np.isin(values, spec.missing_codes), np.nan, values)
    return None


def _find_labels(
    table: Table, schema: Schema, classes: Sequence[str], features: list[int]
) -> Numbers | None:
    """Return each row's index in `classes`, where an unknown label is `len(classes)`."""

    def key(name: str) -> str:
        if schema.is_iris and (species := iris.species_index(name)) is not None:
            return iris.SPECIES[species]
        number = parse_number(name)
        return category_key(name) if number is None else format_number(number)

    known = {key(unescape_formula(name)): index for index, name in enumerate(classes)}
    known |= {key(name): index for index, name in enumerate(classes)}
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
        is_plausible = same_position or len(columns) > 1 or columns[0].is_categorical
        if recognised > 0 if named else recognised > 0.5 and is_plausible:
            return np.asarray(y_true)
    return None
