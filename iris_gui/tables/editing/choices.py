"""The user's choices of features, class names, groups and missing values in a dataset."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.jobs import Job, scale_progress
from iris_gui.notes import DatasetProblem, ProblemError, naming_file
from iris_gui.tables.cells import category_key, clean_text
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.dataset import Dataset, GroupColumn, TaskName, check_dataset
from iris_gui.tables.editing.column_matching import (
    match_columns,
    transfer_class_names,
    transfer_exclusions,
)
from iris_gui.tables.groups import MIN_GROUPS, can_be_split, column_group_ids, has_stems
from iris_gui.tables.inference.exclusion import ExclusionReason, exclusion_reason
from iris_gui.tables.inference.group_column import find_group_column
from iris_gui.tables.inference.make_dataset import extract_targets, infer_dataset
from iris_gui.tables.inference.suspicious_values import SuspiciousValues
from iris_gui.tables.limits import MAX_FEATURE_CATEGORIES
from iris_gui.tables.missing import mark_missing
from iris_gui.tables.table import Content, Table
from iris_gui.tables.time_order import TimeOrder, column_times


def with_column_used(dataset: Dataset, position: int, used: bool) -> Dataset:
    """Include a column as a feature or exclude it. Including the group column ends grouping.

    Either way, that settles whether the column is a leak.
    """
    column, excluded = dataset.table.columns[position], dict(dataset.excluded_columns)
    is_group = excluded.get(position) is ExclusionReason.GROUP
    if not used:
        excluded[position] = ExclusionReason.GROUP if is_group else ExclusionReason.DESELECTED
    elif len(column.categories) > MAX_FEATURE_CATEGORIES:
        raise ProblemError(
            DatasetProblem.TOO_MANY_VALUES, column=column.reference, limit=MAX_FEATURE_CATEGORIES
        )
    elif column.content is not Content.EMPTY:
        excluded.pop(position, None)
    group = None if used and is_group else dataset.group
    confirmed = dataset.confirmed_columns - {position} | ({position} if used else set())
    return check_dataset(
        replace(dataset, excluded_columns=excluded, group=group, confirmed_columns=confirmed)
    )


def with_class_name(dataset: Dataset, index: int, name: str) -> Dataset:
    """Rename a class. Giving it another class's name merges the two."""
    names = list(dataset.classes)
    keys = [category_key(other) if i != index else None for i, other in enumerate(names)]
    if category_key(name) not in keys:
        names[index] = clean_text(name) or names[index]
        return check_dataset(replace(dataset, classes=tuple(names)))
    merged = np.where(dataset.targets == index, keys.index(category_key(name)), dataset.targets)
    del names[index]
    return check_dataset(replace(dataset, classes=tuple(names), targets=merged - (merged > index)))


def with_variants_merged(dataset: Dataset) -> Dataset:
    """Merge each of `dataset.class_variants` into the class that was meant."""
    if not (variants := dataset.class_variants):
        return dataset
    meant = np.array([variants.get(index, index) for index in range(len(dataset.classes))])
    return _with_class_indices(dataset, np.append(meant, -1)[dataset.class_indices])


def _with_class_indices(dataset: Dataset, indices: Indices) -> Dataset:
    """Give the rows these classes, or none for -1, and drop the classes that have no row left."""
    kept = np.unique(indices[indices >= 0])
    targets = np.where(indices < 0, np.nan, np.searchsorted(kept, indices))
    classes = tuple(dataset.classes[index] for index in kept)
    return check_dataset(replace(dataset, classes=classes, targets=targets))


def with_group(dataset: Dataset, position: int | None) -> Dataset:
    """Group the rows by the column at `position`, or by none, and reset the split."""
    return check_dataset(replace(_regrouped(dataset, position), near_copies=None, assignments={}))


def with_time(dataset: Dataset, time: TimeOrder | None) -> Dataset:
    """Take the rows for a time series in that order, or for none, and reset the split."""
    if time and time.position is not None:
        column = dataset.table.columns[time.position]
        if time.position in dataset.target_columns:
            raise ProblemError(DatasetProblem.TIME_IS_TARGET, column=column.reference)
        if not _can_order(dataset.table, column.position):
            raise ProblemError(DatasetProblem.NOT_TIMES, column=column.reference)
    return check_dataset(replace(dataset, time=time, assignments={}))


def _can_order(table: Table, position: int) -> bool:
    times = column_times(table, table.columns[position])
    return times is not None and len(np.unique(drop_missing(times))) > 1


def with_missing_values(
    dataset: Dataset, suspicious: SuspiciousValues | Iterable[SuspiciousValues]
) -> Dataset:
    """Treat the cells of one or more entries of `dataset.suspicious_values` as missing."""
    columns, edits = list(dataset.table.columns), dataset.table.edits
    for odd in [suspicious] if isinstance(suspicious, SuspiciousValues) else suspicious:
        codes = odd.numbers if odd.are_missing_codes else ()
        if not codes:  # single outliers count as cell edits, which a reload applies again
            edits = edits.with_originals(columns[odd.position], odd.rows, dataset.table.lines)
        columns[odd.position] = mark_missing(columns[odd.position], odd.rows, codes)
    table = replace(dataset.table, columns=tuple(columns), edits=edits)
    targets, target = dataset.targets, dataset.target_columns[0]
    if dataset.task is TaskName.REGRESSION:
        _, targets = extract_targets(table, dataset.target_columns, dataset.task)
    elif columns[target] is not dataset.table.columns[target]:
        indices = np.where(np.isnan(columns[target].values), -1, dataset.class_indices)
        return _with_class_indices(replace(dataset, table=table), indices)
    return check_dataset(replace(dataset, table=table, targets=targets))


def _regrouped(dataset: Dataset, position: int | None) -> Dataset:
    table, excluded = dataset.table, dict(dataset.excluded_columns)
    if dataset.group:
        # Subject ids leak the target whether or not they group the rows. A column that
        # only the user took for subjects, such as the site, is a feature again.
        former = table.columns[dataset.group.position]
        del excluded[former.position]
        if reason := exclusion_reason(former, table) or _identifier_reason(dataset, excluded):
            excluded[former.position] = reason
    if position is None:
        return replace(dataset, excluded_columns=excluded, group=None)
    column = table.columns[position]
    if position in dataset.target_columns:
        raise ProblemError(DatasetProblem.GROUP_IS_TARGET, column=column.reference)
    group = GroupColumn(position, has_stems(column))
    if not can_be_split(column_group_ids(column, group.by_stem)[dataset.rows]):
        raise ProblemError(DatasetProblem.TOO_FEW_GROUPS, column=column.reference, limit=MIN_GROUPS)
    return replace(
        dataset, excluded_columns={**excluded, position: ExclusionReason.GROUP}, group=group
    )


def _identifier_reason(
    dataset: Dataset, excluded: Mapping[int, ExclusionReason]
) -> ExclusionReason | None:
    is_found = (
        find_group_column(replace(dataset, excluded_columns=excluded, group=None)) == dataset.group
    )
    return ExclusionReason.IDENTIFIER if is_found else None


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
                dataset = _regrouped(
                    dataset, column_map.get(old.group.position) if old.group else None
                )
        dataset = replace(
            dataset,
            excluded_columns=transfer_exclusions(dataset, old, inferred, column_map),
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
    return TimeOrder(position) if _can_order(dataset.table, position) else dataset.time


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
