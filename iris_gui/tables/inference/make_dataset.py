"""Builds a Dataset from a Table, inferring whatever the user has not chosen."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, islice

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.notes import DatasetProblem, ProblemError, naming_file
from iris_gui.tables.dataset import Dataset, GroupColumn, TaskName, check_dataset, check_learnable
from iris_gui.tables.embedding.table import CLASS_COLUMN, NAME_COLUMN
from iris_gui.tables.inference.candidates import TargetCandidates
from iris_gui.tables.inference.exclusion import ExclusionReason, exclusion_reason
from iris_gui.tables.inference.group_column import find_group_column
from iris_gui.tables.inference.near_copies import find_near_copies
from iris_gui.tables.inference.series import infer_time
from iris_gui.tables.inference.target_rules import find_target
from iris_gui.tables.inference.target_values import looks_like_number, read_classes
from iris_gui.tables.letters import NEXT_COLUMN, WORD_COLUMN, is_letter_table
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.table import Column, Table

MAX_SUGGESTIONS = 12
MANY_INPUTS = 8
"""With more than this, some are left once the group column is taken out."""

_Reasons = Sequence[ExclusionReason | None]
"""For each column of a table, why it is no feature."""


def make_dataset(
    table: Table, target_columns: tuple[int, ...] | None = None, task: TaskName | None = None
) -> Job[Dataset]:
    """Infer the features and the group column, and the target and task unless they are given."""
    with naming_file(table.name):
        dataset = yield from infer_dataset(table, target_columns, task)
        yield Progress(0.8)
        return check_dataset(dataset)


def infer_dataset(
    table: Table, target_columns: tuple[int, ...] | None, task: TaskName | None
) -> Job[Dataset]:
    """As `make_dataset` but without `check_dataset`, for a caller that overrules some choices."""
    if table.is_embedded:
        return _image_dataset(table, target_columns, task)
    if is_letter_table(table) and target_columns in (None, (NEXT_COLUMN,)):
        return _letter_dataset(table, task or TaskName.CLASSIFICATION)
    if len(table) < MIN_ROWS:
        raise ProblemError(DatasetProblem.TOO_FEW_ROWS, count=len(table), limit=MIN_ROWS)
    reasons = yield from _exclusion_reasons(table)
    target_columns = target_columns or _infer_target(table, reasons, task)
    yield Progress(0.6)
    dataset = _build_dataset(table, reasons, target_columns, task)
    time, near_copies = infer_time(dataset), None
    # Measurements of one specimen that follow each other in the file look like a series too.
    if not dataset.group and (time is None or time.position is None):
        near_copies = yield from scale_progress(find_near_copies(dataset), 0.7, 0.8)
    time = time if near_copies is None else None
    return replace(dataset, time=time, near_copies=near_copies, screens_leaks=not table.sample)


def suggest_targets(table: Table) -> Job[list[tuple[int, ...]]]:
    """The positions of the targets that `make_dataset` accepts, likeliest first."""
    reasons = yield from _exclusion_reasons(table)
    return _suggestions(table, reasons, None)


def _image_dataset(
    table: Table, target_columns: tuple[int, ...] | None, task: TaskName | None
) -> Dataset:
    """Nothing is inferred about embedded images: their layout is fixed."""
    if target_columns not in (None, (CLASS_COLUMN,)) or task is TaskName.REGRESSION:
        raise ProblemError(DatasetProblem.IMAGES_HAVE_NO_COLUMNS)
    counts = table.columns[CLASS_COLUMN].value_counts[1]
    if len(counts) < 2 or counts.sum() < MIN_ROWS or counts.max() < 2:
        raise ProblemError(DatasetProblem.NEEDS_SUBFOLDERS)
    target_columns, task = (CLASS_COLUMN,), TaskName.CLASSIFICATION
    classes, targets = extract_targets(table, target_columns, task)
    excluded = {NAME_COLUMN: ExclusionReason.IDENTIFIER}
    return Dataset(table, target_columns, task, targets, classes, excluded)


def _letter_dataset(table: Table, task: TaskName) -> Dataset:
    """A word's rows stay together. No search for a series, near-copies or leaks applies."""
    classes, targets = extract_targets(table, (NEXT_COLUMN,), task)
    excluded, group = {WORD_COLUMN: ExclusionReason.GROUP}, GroupColumn(WORD_COLUMN)
    return Dataset(table, (NEXT_COLUMN,), task, targets, classes, excluded, group)


def _exclusion_reasons(table: Table) -> Job[_Reasons]:
    reasons = []
    for column in table.columns:
        reasons.append(exclusion_reason(column, table))
        yield Progress(0.5 * len(reasons) / len(table.columns))
    return reasons


def _build_dataset(
    table: Table, reasons: _Reasons, target_columns: tuple[int, ...], task: TaskName | None
) -> Dataset:
    task = task or _infer_task(table, target_columns)
    excluded = {p: reason for p, reason in enumerate(reasons) if reason and p not in target_columns}
    classes, targets = extract_targets(table, target_columns, task)
    dataset = Dataset(table, target_columns, task, targets, classes, excluded)
    if group := find_group_column(dataset):
        excluded = {**dataset.excluded_columns, group.position: ExclusionReason.GROUP}
        return replace(dataset, excluded_columns=excluded, group=group)
    return dataset


def extract_targets(
    table: Table, target_columns: tuple[int, ...], task: TaskName
) -> tuple[tuple[str, ...], Numbers]:
    """The class names, if any, and (rows,) targets. An excluded row counts for neither."""
    columns, is_excluded = [table.columns[p] for p in target_columns], table.is_excluded
    if task == TaskName.REGRESSION:
        numbers = _numeric_target(columns)
        return (), np.where(is_excluded, np.nan, numbers) if is_excluded.any() else numbers
    names, indices = read_classes(table, columns)
    indices = np.where(is_excluded, -1, indices)
    is_present = np.bincount(indices + 1, minlength=len(names) + 1)[1:] > 0
    renumbered = np.append(np.cumsum(is_present) - 1, np.nan)
    return tuple(compress(names, is_present)), renumbered[indices]


def _infer_task(table: Table, target_columns: tuple[int, ...]) -> TaskName:
    is_number = looks_like_number(table.columns[target_columns[0]], table)
    return (
        TaskName.REGRESSION if is_number and len(target_columns) == 1 else TaskName.CLASSIFICATION
    )


def _infer_target(table: Table, reasons: _Reasons, task: TaskName | None) -> tuple[int, ...]:
    """A task says how to read the evident target. Only in doubt does it narrow the choice."""
    for wanted in dict.fromkeys((None, task)):
        if target := find_target(TargetCandidates(table, reasons, wanted)):
            return tuple(column.position for column in target)
    if len(table.columns) == 1:
        raise ProblemError(DatasetProblem.ONE_COLUMN)
    options = [
        [table.columns[position].reference for position in positions]
        for positions in _suggestions(table, reasons, task)
    ]
    problem = DatasetProblem.WHICH_CLASS if options else DatasetProblem.NO_CLASS
    raise ProblemError(problem, options=options)


def _suggestions(table: Table, reasons: _Reasons, task: TaskName | None) -> list[tuple[int, ...]]:
    ranked = TargetCandidates(table, reasons, task).ranked()
    choices = (tuple(column.position for column in choice) for choice in ranked)
    accepted = (each for each in choices if _can_be_learned(table, reasons, each, task))
    return list(islice(accepted, MAX_SUGGESTIONS))


def _can_be_learned(
    table: Table, reasons: _Reasons, target_columns: tuple[int, ...], task: TaskName | None
) -> bool:
    task = task or _infer_task(table, target_columns)
    try:
        if reasons.count(None) - len(target_columns) > MANY_INPUTS:
            classes, targets = extract_targets(table, target_columns, task)
            check_learnable(Dataset(table, target_columns, task, targets, classes, {}))
        else:
            check_learnable(_build_dataset(table, reasons, target_columns, task))
    except ProblemError:
        return False
    return True


def _numeric_target(columns: Sequence[Column]) -> Numbers:
    if len(columns) > 1 or not columns[0].is_quantity:
        raise ProblemError(DatasetProblem.NOT_A_NUMBER, column=columns[0].reference)
    return columns[0].values
