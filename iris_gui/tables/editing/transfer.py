"""Carries the choices made about a dataset over to another version of its table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from iris_gui.jobs import Job, scale_progress
from iris_gui.notes import ProblemError, naming_file
from iris_gui.tables.cells import category_key
from iris_gui.tables.dataset import Dataset, check_dataset
from iris_gui.tables.editing.choices import can_order, regroup
from iris_gui.tables.editing.column_matching import match_columns
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.make_dataset import infer_dataset
from iris_gui.tables.limits import MAX_FEATURE_CATEGORIES
from iris_gui.tables.missing import mark_missing
from iris_gui.tables.table import Column, Content, Table
from iris_gui.tables.time_order import TimeOrder


def transfer_choices(
    old: Dataset, new_table: Table, column_map: Mapping[int, int] | None = None
) -> Job[Dataset]:
    """Build a dataset from `new_table`, with the choices made about `old` where they fit."""
    with naming_file(new_table.name):
        if column_map is None:
            column_map = match_columns(old.table, new_table)
        table = transfer_missing_codes(new_table, old.table, column_map)
        # Where the old dataset differs from what would be inferred, the user has chosen.
        inferred = yield from scale_progress(
            infer_dataset(old.table, old.target_columns, old.task), 0, 0.4
        )
        dataset = yield from scale_progress(_with_same_target(table, old, column_map), 0.4, 0.9)
        is_ungrouped = old.near_copies is None and inferred.near_copies is not None
        if old.group != inferred.group or (old.group and old.group.position in column_map):
            with suppress(ProblemError):
                dataset = regroup(
                    dataset, column_map.get(old.group.position) if old.group else None
                )
        dataset = replace(
            dataset,
            excluded_columns=_transfer_exclusions(dataset, old, inferred, column_map),
            time=_transfer_time(dataset, old, inferred, column_map),
            near_copies=None if is_ungrouped else dataset.near_copies,
            confirmed_columns=frozenset(
                column_map[position] for position in old.confirmed_columns & column_map.keys()
            ),
        )
        if dataset.target_columns == tuple(column_map.get(p) for p in old.target_columns):
            dataset = transfer_class_names(dataset, old, inferred)
        return check_dataset(dataset)


def _transfer_time(
    dataset: Dataset, old: Dataset, inferred: Dataset, column_map: Mapping[int, int]
) -> TimeOrder | None:
    """A series stays one while its column of times does. Rows may also grow into a series."""
    if old.time is None:
        return None if inferred.time else dataset.time
    if old.time.position is None:  # the file may have gained dates, or been turned round
        return dataset.time if dataset.time and old.time == inferred.time else old.time
    position = column_map.get(old.time.position)
    if position is None or position in dataset.target_columns:
        return dataset.time
    return TimeOrder(position) if can_order(dataset.table, position) else dataset.time


def transfer_missing_codes(table: Table, old: Table, column_map: Mapping[int, int]) -> Table:
    """Treat as missing in `table` the codes that the user chose in `old`."""
    columns = list(table.columns)
    for before, position in column_map.items():
        codes, column = old.columns[before].missing_codes, columns[position]
        if column.is_numeric and not set(codes) <= set(column.missing_codes):
            rows = np.flatnonzero(np.isin(column.values, codes))
            columns[position] = mark_missing(column, rows, codes)
    return table if tuple(columns) == table.columns else replace(table, columns=tuple(columns))


def _with_same_target(table: Table, old: Dataset, column_map: Mapping[int, int]) -> Job[Dataset]:
    if all(position in column_map for position in old.target_columns):
        target_columns = tuple(column_map[position] for position in old.target_columns)
        for task in (old.task, None):
            with suppress(ProblemError):
                return (yield from infer_dataset(table, target_columns, task))
    return (yield from infer_dataset(table, None, None))


def _transfer_exclusions(
    dataset: Dataset, old: Dataset, inferred: Dataset, column_map: Mapping[int, int]
) -> dict[int, ExclusionReason]:
    """Return the excluded columns of `dataset`, overridden wherever `old` overrides `inferred`."""
    excluded = dict(dataset.excluded_columns)
    for before, position in column_map.items():
        if position in dataset.target_columns or excluded.get(position) is ExclusionReason.GROUP:
            continue
        was_included = before in inferred.excluded_columns and before not in old.excluded_columns
        if old.excluded_columns.get(before) is ExclusionReason.DESELECTED:
            excluded[position] = ExclusionReason.DESELECTED
        elif was_included and _can_be_feature(dataset.table.columns[position]):
            excluded.pop(position, None)
    return excluded


def transfer_class_names(dataset: Dataset, old: Dataset, inferred: Dataset) -> Dataset:
    """Rename and merge classes as `old` did those of `inferred`, the file's own."""
    if not dataset.classes or old.classes == inferred.classes:
        return dataset
    new_indices = np.full(len(inferred.classes), -1)
    new_indices[inferred.class_indices[inferred.rows]] = old.class_indices[inferred.rows]
    pairs = zip(inferred.classes, new_indices.tolist(), strict=True)
    renamed = {category_key(name): old.classes[index] for name, index in pairs if index >= 0}
    names = [renamed.get(category_key(name), name) for name in dataset.classes]
    in_old_order = [name for name in old.classes if name in names]
    classes = tuple(dict.fromkeys([*in_old_order, *names]))
    indices = np.array([*map(classes.index, names), np.nan], float)
    return replace(dataset, classes=classes, targets=indices[dataset.class_indices])


def _can_be_feature(column: Column) -> bool:
    return column.content is not Content.EMPTY and len(column.categories) <= MAX_FEATURE_CATEGORIES
