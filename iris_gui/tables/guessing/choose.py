"""Builds a Dataset from a Table, inferring whatever the user has not chosen."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.notes import ProblemError, concerning
from iris_gui.notes.dataset import DatasetProblem
from iris_gui.tables.dataset import Dataset, TaskName, checked
from iris_gui.tables.guessing.candidates import Candidates
from iris_gui.tables.guessing.roles import Reason, copies_class, copies_number, unusable
from iris_gui.tables.guessing.subjects import find_group
from iris_gui.tables.guessing.target import looks_like_number, read_classes
from iris_gui.tables.guessing.which_target import find_target
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.table import Column, Table


def make_dataset(
    table: Table, target_columns: tuple[int, ...] | None = None, task: TaskName | None = None
) -> Job[Dataset]:
    """Infer the features and the group column, and the target and task unless they are given."""
    with concerning(table.name):
        dataset = yield from draft_dataset(table, target_columns, task)
        yield Progress(0.8)
        return checked(dataset)


def draft_dataset(
    table: Table, target_columns: tuple[int, ...] | None, task: TaskName | None
) -> Job[Dataset]:
    """As `make_dataset` but without `check_dataset`, for a caller that overrules some choices."""
    if len(table) < MIN_ROWS:
        raise ProblemError(DatasetProblem.TOO_FEW_ROWS, count=len(table), limit=MIN_ROWS)
    reasons = []
    for column in table.columns:
        reasons.append(unusable(column, table))
        yield Progress(0.5 * len(reasons) / len(table.columns))
    target_columns = target_columns or _guessed_target(table, reasons, task)
    columns = [table.columns[position] for position in target_columns]
    if task is None:
        is_number = len(columns) == 1 and looks_like_number(columns[0], table)
        task = TaskName.NUMBER if is_number else TaskName.CLASSES
    yield Progress(0.6)

    left_out = {p: why for p, why in enumerate(reasons) if why and p not in target_columns}
    unused = {*left_out, *target_columns}
    inputs = [column for column in table.columns if column.position not in unused]
    classes, targets = targets_of(table, target_columns, task)
    if task == TaskName.NUMBER:
        copies = [column for column in inputs if copies_number(column, columns[0])]
    else:
        indices = np.fmax(targets, -1).astype(np.intp)
        copies = [column for column in inputs if copies_class(column, indices, classes)]
    left_out |= {column.position: Reason.COPY_OF_CLASS for column in copies}
    yield Progress(0.7)

    dataset = Dataset(table, target_columns, task, targets, classes, dict(sorted(left_out.items())))
    if group := find_group(dataset):
        left_out = {**dataset.left_out, group.position: Reason.GROUP}
        return replace(dataset, left_out=left_out, group=group)
    return dataset


def targets_of(
    table: Table, target_columns: tuple[int, ...], task: TaskName
) -> tuple[tuple[str, ...], Numbers]:
    """The class names, if any, and (rows,) targets. An excluded row counts for neither."""
    columns, is_left_out = [table.columns[p] for p in target_columns], table.is_left_out
    if task == TaskName.NUMBER:
        numbers = _numbers_in(columns)
        return (), np.where(is_left_out, np.nan, numbers) if is_left_out.any() else numbers
    names, indices = read_classes(table, columns)
    indices = np.where(is_left_out, -1, indices)
    is_present = np.bincount(indices + 1, minlength=len(names) + 1)[1:] > 0
    renumbered = np.append(np.cumsum(is_present) - 1, np.nan)
    return tuple(compress(names, is_present)), renumbered[indices]


def _guessed_target(
    table: Table, reasons: Sequence[Reason | None], task: TaskName | None
) -> tuple[int, ...]:
    """A task says how to read the evident target. Only in doubt does it narrow the choice."""
    try:
        return find_target(Candidates(table, reasons, classes=True, numbers=True))
    except ProblemError:
        if task is None:
            raise
    is_number = task == TaskName.NUMBER
    return find_target(Candidates(table, reasons, classes=not is_number, numbers=is_number))


def _numbers_in(columns: Sequence[Column]) -> Numbers:
    if len(columns) > 1 or not columns[0].is_numeric:
        raise ProblemError(DatasetProblem.NOT_A_NUMBER, column=columns[0].reference)
    return columns[0].values
