"""The user's choices of features, class names, groups and missing values in a dataset."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from iris_gui.jobs import Job, portion
from iris_gui.notes import ProblemError, concerning
from iris_gui.notes.dataset import DatasetProblem
from iris_gui.tables.cells import tidy, word_key
from iris_gui.tables.dataset import Dataset, Group, TaskName, checked
from iris_gui.tables.gaps import blanked
from iris_gui.tables.groups import MIN_GROUPS, can_be_split, has_stems, subjects_in
from iris_gui.tables.guessing.choose import draft_dataset, targets_of
from iris_gui.tables.guessing.odd_values import OddValues
from iris_gui.tables.guessing.roles import Reason, unusable
from iris_gui.tables.guessing.subjects import find_group
from iris_gui.tables.limits import MAX_CATEGORIES
from iris_gui.tables.mending.counterparts import counterparts, same_ticks, with_same_class_names
from iris_gui.tables.table import Content, Table


def with_column(dataset: Dataset, position: int, used: bool) -> Dataset:
    """Include a column as a feature or exclude it. Including the group column ends grouping."""
    column, left_out = dataset.table.columns[position], dict(dataset.left_out)
    is_group = left_out.get(position) is Reason.GROUP
    if not used:
        left_out[position] = Reason.GROUP if is_group else Reason.UNTICKED
    elif len(column.words) > MAX_CATEGORIES:
        raise ProblemError(
            DatasetProblem.TOO_MANY_VALUES, column=column.reference, limit=MAX_CATEGORIES
        )
    elif column.content is not Content.NOTHING:
        left_out.pop(position, None)
    group = None if used and is_group else dataset.group
    return checked(replace(dataset, left_out=left_out, group=group))


def with_class_name(dataset: Dataset, index: int, name: str) -> Dataset:
    """Rename a class. Giving it another class's name merges the two."""
    names = list(dataset.classes)
    keys = [word_key(other) if i != index else None for i, other in enumerate(names)]
    if word_key(name) not in keys:
        names[index] = tidy(name) or names[index]
        return checked(replace(dataset, classes=tuple(names)))
    merged = np.where(dataset.targets == index, keys.index(word_key(name)), dataset.targets)
    del names[index]
    return checked(replace(dataset, classes=tuple(names), targets=merged - (merged > index)))


def with_group(dataset: Dataset, position: int | None) -> Dataset:
    """Group the rows by the column at `position`, or by none, and reset the split."""
    return checked(replace(_regrouped(dataset, position), sides={}))


def with_gaps(dataset: Dataset, odd_values: OddValues | Iterable[OddValues]) -> Dataset:
    """Treat the cells of one or more entries of `dataset.odd_values` as missing."""
    columns, mends = list(dataset.table.columns), dataset.table.mends
    for odd in [odd_values] if isinstance(odd_values, OddValues) else odd_values:
        codes = odd.numbers if odd.are_codes else ()
        if not codes:  # single outliers count as cell edits, which a reload applies again
            mends = mends.with_originals(columns[odd.position], odd.rows, dataset.table.lines)
        columns[odd.position] = blanked(columns[odd.position], odd.rows, codes)
    table = replace(dataset.table, columns=tuple(columns), mends=mends)
    targets = dataset.targets
    if dataset.task is TaskName.NUMBER:
        _, targets = targets_of(table, dataset.target_columns, dataset.task)
    return checked(replace(dataset, table=table, targets=targets))


def _regrouped(dataset: Dataset, position: int | None) -> Dataset:
    table, left_out = dataset.table, dict(dataset.left_out)
    if dataset.group:
        # Subject ids leak the target whether or not they group the rows. A column that
        # only the user took for subjects, such as the site, is a feature again.
        former = table.columns[dataset.group.position]
        del left_out[former.position]
        if reason := unusable(former, table) or _as_subject_column(dataset, left_out):
            left_out[former.position] = reason
    if position is None:
        return replace(dataset, left_out=left_out, group=None)
    column = table.columns[position]
    if position in dataset.target_columns:
        raise ProblemError(DatasetProblem.GROUP_IS_TARGET, column=column.reference)
    group = Group(position, has_stems(column))
    if not can_be_split(subjects_in(column, group.by_stem)[dataset.rows]):
        raise ProblemError(DatasetProblem.TOO_FEW_GROUPS, column=column.reference, limit=MIN_GROUPS)
    return replace(dataset, left_out={**left_out, position: Reason.GROUP}, group=group)


def _as_subject_column(dataset: Dataset, left_out: Mapping[int, Reason]) -> Reason | None:
    is_found = find_group(replace(dataset, left_out=left_out, group=None)) == dataset.group
    return Reason.IDENTIFIER if is_found else None


def carried_over(old: Dataset, new_table: Table) -> Job[Dataset]:
    """Build a dataset from `new_table`, with the choices made about `old` where they fit."""
    with concerning(new_table.name):
        places = counterparts(old.table, new_table)
        table = _with_gap_codes(new_table, old.table, places)
        # Where the old dataset differs from what would be inferred, the user has chosen.
        guessed = yield from portion(draft_dataset(old.table, old.target_columns, old.task), 0, 0.4)
        dataset = yield from portion(_with_same_target(table, old, places), 0.4, 0.9)
        if old.group != guessed.group or (old.group and old.group.position in places):
            with suppress(ProblemError):
                dataset = _regrouped(dataset, places.get(old.group.position) if old.group else None)
        dataset = replace(dataset, left_out=same_ticks(dataset, old, guessed, places))
        if dataset.target_columns == tuple(places.get(p) for p in old.target_columns):
            dataset = with_same_class_names(dataset, old, guessed)
        return checked(dataset)


def _with_gap_codes(table: Table, old: Table, places: Mapping[int, int]) -> Table:
    columns = list(table.columns)
    for before, position in places.items():
        codes, column = old.columns[before].gap_codes, columns[position]
        if codes and column.is_numeric:
            rows = np.flatnonzero(np.isin(column.values, codes))
            columns[position] = blanked(column, rows, codes)
    return table if tuple(columns) == table.columns else replace(table, columns=tuple(columns))


def _with_same_target(table: Table, old: Dataset, places: Mapping[int, int]) -> Job[Dataset]:
    if all(position in places for position in old.target_columns):
        target_columns = tuple(places[position] for position in old.target_columns)
        for task in (old.task, None):
            with suppress(ProblemError):
                return (yield from draft_dataset(table, target_columns, task))
    return (yield from draft_dataset(table, None, None))
