"""The user's choices of features, class names, groups and missing values in a dataset."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.cells import category_key, clean_text
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.dataset import Dataset, GroupColumn, TaskName, check_dataset
from iris_gui.tables.groups import MIN_GROUPS, can_be_split, column_group_ids, has_stems
from iris_gui.tables.inference.exclusion import ExclusionReason, exclusion_reason
from iris_gui.tables.inference.group_column import find_group_column
from iris_gui.tables.inference.make_dataset import extract_targets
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
    return check_dataset(replace(regroup(dataset, position), near_copies=None, assignments={}))


def with_time(dataset: Dataset, time: TimeOrder | None) -> Dataset:
    """Take the rows for a time series in that order, or for none, and reset the split."""
    if time and time.position is not None:
        column = dataset.table.columns[time.position]
        if time.position in dataset.target_columns:
            raise ProblemError(DatasetProblem.TIME_IS_TARGET, column=column.reference)
        if not can_order(dataset.table, column.position):
            raise ProblemError(DatasetProblem.NOT_TIMES, column=column.reference)
    return check_dataset(replace(dataset, time=time, assignments={}))


def can_order(table: Table, position: int) -> bool:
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


def regroup(dataset: Dataset, position: int | None) -> Dataset:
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
