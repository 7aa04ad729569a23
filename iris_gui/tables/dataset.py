"""A Table with a target and features chosen: what a network learns from."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Note, ProblemError, note
from iris_gui.notes.dataset import DatasetNote, DatasetProblem
from iris_gui.tables.gaps import gap_notes
from iris_gui.tables.groups import group_count, subjects_in, with_copies
from iris_gui.tables.guessing import iris
from iris_gui.tables.guessing.odd_values import OddValues, find_odd_values
from iris_gui.tables.guessing.roles import Reason, is_tick_box
from iris_gui.tables.guessing.target import can_hold_classes
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.profile import profile_of
from iris_gui.tables.repeats import Repeats, find_repeats
from iris_gui.tables.table import Column, Table

FISHER_REPEATS = 3
"""Flowers that happen to measure the same, in the edition of iris that has the most."""


class TaskName(StrEnum):
    """The kind of target. Projects and the command line use the values."""

    CLASSES = auto()
    NUMBER = auto()


@dataclass(frozen=True)
class Group:
    """The column that names each row's group (subject), for a grouped split."""

    position: int
    by_stem: bool = False
    """Whether the group is only the start of each cell, as S01 is of S01_3."""


class SplitKey(NamedTuple):
    """The settings that decide which rows are test rows."""

    share: float
    seed: int | None
    """None if they are the last rows."""


Sides = NDArray[np.int8]
"""(rows,) The part of a split that each row is assigned to, as training/splitting codes it."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table with its target, features and groups chosen. Derived values are cached."""

    table: Table
    target_columns: tuple[int, ...]
    """The position of the target column, or of several indicator columns that code a class."""
    task: TaskName
    targets: Numbers
    """(rows,) Each row's number, or its index in `classes`. NaN where it has none."""
    classes: tuple[str, ...]
    """Empty for regression."""
    left_out: Mapping[int, Reason]
    """Why each column that is neither the target nor a feature is not used, by position."""
    group: Group | None = None
    sides: Mapping[SplitKey, Sides] = field(default_factory=dict)
    """The splits that rows keep through edits. Empty until the table is edited."""

    def __post_init__(self) -> None:
        if any(len(each) != len(self.table) for each in self.sides.values()):
            object.__setattr__(self, "sides", {})  # they were those of a table with other rows

    def with_sides(self, sides: Mapping[SplitKey, Sides]) -> "Dataset":
        """Unlike `replace`, this keeps the cached values, none of which depends on assignments."""
        other = copy(self)
        object.__setattr__(other, "sides", sides)
        return other

    def share_rows_of(self, other: "Dataset") -> None:
        """Reuse the cached indices of `other`, which has the same targets.

        Every undo step would otherwise hold its own copy.
        """
        vars(self).update(rows=other.rows, class_indices=other.class_indices)

    @cached_property
    def possible_tasks(self) -> tuple[TaskName, ...]:
        column = self.table.columns[self.target_columns[0]]
        if len(self.target_columns) > 1 or not column.is_numeric:
            return (TaskName.CLASSES,)
        return tuple(TaskName) if can_hold_classes(column) else (TaskName.NUMBER,)

    @cached_property
    def class_indices(self) -> Indices:
        """(rows,) `targets` as indices, with -1 for none. All are -1 for regression."""
        if not self.classes:
            return np.full(len(self.targets), -1)
        return np.fmax(self.targets, -1).astype(np.intp)

    @cached_property
    def group_numbers(self) -> Indices | None:
        """(rows,) Rows with the same id stay together in a split. None if there are no groups."""
        return self._subjects if self._with_copies is None else self._with_copies

    @property
    def repeats(self) -> int:
        """How many rows duplicate an earlier one."""
        return self._repeats.count

    @cached_property
    def subject_count(self) -> int:
        """Groups among the rows that have a target. 0 where there is no group column."""
        return 0 if self._subjects is None else group_count(self._subjects[self.rows])

    @cached_property
    def word_counts(self) -> Indices:
        """(features,) How many categories each has: 0 for a numeric column."""
        return np.array([len(column.words) for column in self.features], np.intp)

    @cached_property
    def tick_boxes(self) -> frozenset[int]:
        """The positions of the features in which a blank means "no" rather than missing."""
        return frozenset(column.position for column in self.features if is_tick_box(column))

    @cached_property
    def odd_values(self) -> tuple[OddValues, ...]:
        target = None if self.classes else self.table.columns[self.target_columns[0]]
        found = find_odd_values(self.table, self.features, target)
        return tuple(odd for odd in found if not self.table.is_left_out[odd.rows].all())

    @cached_property
    def features(self) -> tuple[Column, ...]:
        unused = {*self.target_columns, *self.left_out}
        return tuple(column for column in self.table.columns if column.position not in unused)

    @cached_property
    def rows(self) -> Indices:
        """The indices of the rows that have a target. An excluded row has none."""
        return np.flatnonzero(~np.isnan(self.targets))

    @cached_property
    def class_counts(self) -> Indices:
        return np.bincount(self.class_indices + 1, minlength=len(self.classes) + 1)[1:]

    @cached_property
    def iris_measurements(self) -> dict[int, int]:
        """Which iris measurement each column is, by position; empty for any other table."""
        unticked = [
            self.table.columns[p] for p, why in self.left_out.items() if why is Reason.UNTICKED
        ]
        found = iris.find_measurements(self.features, self.classes)
        return found or iris.find_measurements((*self.features, *unticked), self.classes)

    @property
    def is_iris(self) -> bool:
        return bool(self.iris_measurements)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        """What was decided, from reading the file to choosing the columns."""
        relevant = [
            each
            for each in self.table.notes
            if each.values.get("column", [None])[0] not in self.left_out
        ]
        odd = (each.note for each in self.odd_values)
        gaps = gap_notes(self.table, self.features, self.targets, bool(self.classes))
        return (
            *self._mend_notes(),
            *relevant,
            *gaps,
            *self._class_notes(),
            *self._group_notes(),
            *odd,
        )

    def values(self, rows: Indices | Sequence[int]) -> Numbers:
        """(rows, features) as the table holds them."""
        return values_of(self.features, rows)

    def mean_of(self, column: Column) -> float | None:
        """The mean over the rows that have a target, skipping NaN. None unless numeric."""
        values = column.values[self.rows]
        values = values[~np.isnan(values)]
        return float(np.sum(values / len(values))) if column.is_numeric and len(values) else None

    @cached_property
    def _subjects(self) -> Indices | None:
        if self.group is None:
            return None
        return subjects_in(self.table.columns[self.group.position], self.group.by_stem)

    @cached_property
    def _repeats(self) -> Repeats:
        # Deselected columns count, or each tick could make duplicates and so change the split.
        ignored = {p for p, why in self.left_out.items() if why is not Reason.UNTICKED}
        return find_repeats([c for c in self.table.columns if c.position not in ignored], self.rows)

    @cached_property
    def _with_copies(self) -> Indices | None:
        if self._repeats_are_fishers:
            return None
        return with_copies(self._subjects, self._repeats, self.rows, len(self.table))

    @property
    def _repeats_are_fishers(self) -> bool:
        return self.is_iris and self.repeats <= FISHER_REPEATS

    def _mend_notes(self) -> Iterator[Note]:
        table, mends = self.table, self.table.mends
        for name, lines in (
            (DatasetNote.CELLS_EDITED, sorted({line for line, _ in mends.originals})),
            (DatasetNote.ROWS_LEFT_OUT, table.lines[table.is_left_out]),
            (DatasetNote.ROWS_ADDED, table.lines[len(table) - table.added_count :]),
        ):
            if len(lines):
                yield note(name, count=len(lines), lines=list(map(int, lines[:6])))
        for column in (table.columns[position] for position in sorted(mends.retyped)):
            name = DatasetNote.AS_NUMBERS if column.is_numeric else DatasetNote.AS_CATEGORIES
            yield note(name, column=column.reference)

    def _class_notes(self) -> Iterator[Note]:
        for lone in np.flatnonzero(self.class_counts == 1)[:5]:
            line = int(self.table.lines[self.class_indices == lone][0])
            yield note(DatasetNote.LONE_CLASS, text=self.classes[lone], line=line)

    def _group_notes(self) -> Iterator[Note]:
        if self.group:
            name = DatasetNote.GROUPED_BY_STEM if self.group.by_stem else DatasetNote.GROUPED
            column = self.table.columns[self.group.position]
            yield note(name, column=column.reference, count=self.subject_count)
        if self._with_copies is not None:
            yield note(DatasetNote.REPEATS_TOGETHER, count=self.repeats)
        elif self.repeats and not self._repeats_are_fishers:
            yield note(DatasetNote.REPEATS_BY_CHANCE, count=self.repeats)


def values_of(columns: Sequence[Column], rows: Indices | Sequence[int] | slice) -> Numbers:
    """(rows, columns) The columns' values side by side."""
    return np.array([column.values[rows] for column in columns]).T


def checked(dataset: Dataset) -> Dataset:
    """Return `dataset` with its slow properties cached. Raises if it cannot be learned from."""
    column = dataset.table.columns[dataset.target_columns[0]]
    is_classes = dataset.task is TaskName.CLASSES
    if is_classes and len(dataset.classes) < 2:
        raise ProblemError(DatasetProblem.SINGLE_CLASS, column=column.reference)
    if len(dataset.rows) < MIN_ROWS or (is_classes and dataset.class_counts.max() < 2):
        raise ProblemError(DatasetProblem.TOO_FEW_ROWS, count=len(dataset.rows), limit=MIN_ROWS)
    if not is_classes and profile_of(column).low == profile_of(column).high:
        raise ProblemError(DatasetProblem.SINGLE_NUMBER, column=column.reference)
    if not dataset.features:
        raise ProblemError(DatasetProblem.NO_FEATURES)
    # Here the caller is off the window's thread, which would otherwise be the first to ask.
    _ = dataset.notes, dataset.group_numbers, dataset.possible_tasks
    return dataset
