"""A Table with a target and features chosen: what a network learns from."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import DatasetNote, DatasetProblem, Note, ProblemError, ReadingNote, note
from iris_gui.tables.column_types.categorical import max_one_hot
from iris_gui.tables.duplicates import Duplicates, find_duplicates
from iris_gui.tables.embedding.similar_shots import find_similar_shots
from iris_gui.tables.embedding.table import image_name
from iris_gui.tables.groups import column_group_ids, count_groups, merge_duplicates, union_groups
from iris_gui.tables.inference import iris
from iris_gui.tables.inference.class_variants import find_class_variants
from iris_gui.tables.inference.exclusion import ExclusionReason, is_checkbox
from iris_gui.tables.inference.leaks import LeakKind
from iris_gui.tables.inference.suspicious_values import SuspiciousValues, find_suspicious_values
from iris_gui.tables.inference.target_values import can_hold_classes
from iris_gui.tables.letters import NEXT_COLUMN, WORD_COLUMN, is_letter_table
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.missing import missing_value_notes
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Table
from iris_gui.tables.time_order import TimeOrder

MAX_IRIS_DUPLICATES = 3
"""Flowers that happen to measure the same, in the edition of iris that has the most."""

LEAK_NOTES = {
    LeakKind.FORMULA: DatasetNote.LEAK_FORMULA,
    LeakKind.CONVERSION: DatasetNote.LEAK_CONVERSION,
    LeakKind.RELABELLING: DatasetNote.LEAK_RELABELLING,
    LeakKind.BLANKS: DatasetNote.LEAK_BLANKS,
}


class TaskName(StrEnum):
    """The kind of target. Projects and the command line use the values."""

    CLASSIFICATION = "classes"
    REGRESSION = "number"


@dataclass(frozen=True)
class GroupColumn:
    """The column that names each row's group (subject), for a grouped split."""

    position: int
    by_stem: bool = False
    """Whether the group is only the start of each cell, as S01 is of S01_3."""


class SplitKey(NamedTuple):
    """The settings that decide which rows are test rows."""

    test_fraction: float
    seed: int | None
    """None if they are the last rows of each class, or the latest."""
    in_time: bool = False


Assignment = NDArray[np.int8]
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
    excluded_columns: Mapping[int, ExclusionReason]
    """Why each column that is neither the target nor a feature is not used, by position."""
    group: GroupColumn | None = None
    assignments: Mapping[SplitKey, Assignment] = field(default_factory=dict)
    """The splits that rows keep through edits. Empty until the table is edited."""
    time: TimeOrder | None = None
    """Set if the rows are a time series, which the presets test on its latest rows."""
    near_copies: Indices | None = None
    """(2, pairs) Rows that are one specimen measured again, and stay together like a subject's."""
    screens_leaks: bool = False
    """Whether a split looks for leaks. Not in a bundled sample, or a project of version 1 or 2."""
    leaks: Mapping[int, LeakKind] = field(default_factory=dict)
    """By position, the columns that give the answer away in the training rows, or may."""
    confirmed_columns: frozenset[int] = frozenset()
    """Those that the user has asked for, and so has said will be known when an answer is needed."""

    def __post_init__(self) -> None:
        if any(len(each) != len(self.table) for each in self.assignments.values()):
            # They were made for a table with other rows.
            object.__setattr__(self, "assignments", {})

    def with_assignments(self, assignments: Mapping[SplitKey, Assignment]) -> "Dataset":
        """Unlike `replace`, this keeps the cached values, none of which depends on assignments."""
        other = copy(self)
        object.__setattr__(other, "assignments", assignments)
        return other

    def reuse_row_indices(self, other: "Dataset") -> None:
        """Reuse the cached indices of `other`, which has the same targets.

        Every undo step would otherwise hold its own copy.
        """
        vars(self).update(rows=other.rows, class_indices=other.class_indices)

    @cached_property
    def possible_tasks(self) -> tuple[TaskName, ...]:
        column = self.table.columns[self.target_columns[0]]
        if len(self.target_columns) > 1 or not column.is_quantity:
            return (TaskName.CLASSIFICATION,)
        return tuple(TaskName) if can_hold_classes(column) else (TaskName.REGRESSION,)

    @cached_property
    def class_indices(self) -> Indices:
        """(rows,) `targets` as indices, with -1 for none. All are -1 for regression."""
        if not self.classes:
            return np.full(len(self.targets), -1)
        return np.fmax(self.targets, -1).astype(np.intp)

    @cached_property
    def group_ids(self) -> Indices | None:
        """(rows,) Rows with the same id stay together in a split. None if there are no groups."""
        return self._column_group_ids if self._merged_group_ids is None else self._merged_group_ids

    @property
    def duplicate_count(self) -> int:
        """How many rows duplicate an earlier one."""
        return self._duplicates.count

    @cached_property
    def group_count(self) -> int:
        """Subjects or specimens among the rows that have a target. 0 where there are none."""
        return (
            0 if self._column_group_ids is None else count_groups(self._column_group_ids[self.rows])
        )

    @cached_property
    def suspected_columns(self) -> tuple[int, ...]:
        """The positions of the features that may be leaks, until the user says whether they are."""
        settled = self.confirmed_columns
        return tuple(p for p in self.leaks if p not in settled and p not in self.excluded_columns)

    @property
    def ambiguous_dates(self) -> list[Note]:
        """The notes on features or a time column whose day and month could be swapped."""
        doubts = [each for each in self.table.notes if each.name is ReadingNote.AMBIGUOUS_DATE]
        used = {column.position for column in self.features} if doubts else set()
        time_column = self.time.position if self.time else None
        return [each for each in doubts if each.values["column"][0] in {*used, time_column}]

    @cached_property
    def input_counts(self) -> tuple[int, int]:
        """About how many inputs the features give without ramps, and how many take ramps."""
        one_hot = max_one_hot(len(self.rows)) + 1
        continuous = sum(not column.categories for column in self.features)
        others = (min(len(c.categories), one_hot) + c.spec_type.cycle_inputs for c in self.features)
        return continuous + sum(others), continuous

    @cached_property
    def checkbox_columns(self) -> frozenset[int]:
        """The positions of the features in which a blank means "no" rather than missing."""
        return frozenset(column.position for column in self.features if is_checkbox(column))

    @cached_property
    def suspicious_values(self) -> tuple[SuspiciousValues, ...]:
        if self.table.is_embedded or self.predicts_letters:
            return ()
        target = self.table.columns[self.target_columns[0]]
        found = find_suspicious_values(self.table, self.features, target, bool(self.classes))
        return tuple(
            suspicious for suspicious in found if not self.table.is_excluded[suspicious.rows].all()
        )

    @cached_property
    def class_variants(self) -> dict[int, int]:
        """For each class that looks like a typo or an abbreviation, the class that was meant."""
        return find_class_variants(self.classes, self.class_counts)

    @cached_property
    def features(self) -> tuple[Column, ...]:
        unused = {*self.target_columns, *self.excluded_columns}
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
        deselected = [
            self.table.columns[p]
            for p, reason in self.excluded_columns.items()
            if reason is ExclusionReason.DESELECTED
        ]
        found = iris.find_measurements(self.features, self.classes)
        return found or iris.find_measurements((*self.features, *deselected), self.classes)

    @property
    def predicts_letters(self) -> bool:
        """Whether it predicts a word's next letter from the last few."""
        is_set_up = self.target_columns == (NEXT_COLUMN,) and WORD_COLUMN in self.excluded_columns
        return is_set_up and is_letter_table(self.table)

    @property
    def is_iris(self) -> bool:
        return bool(self.iris_measurements)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        """What was decided, from reading the file to choosing the columns."""
        if self.table.is_embedded:
            return (*self.table.notes, *self._image_notes())
        if self.predicts_letters:  # rare letters are no fault
            return (*self._edit_notes(), *self.table.notes, *self._group_notes())
        relevant = [
            each
            for each in self.table.notes
            if each.values.get("column", [None])[0] not in self.excluded_columns
        ]
        suspicious = (each.note for each in self.suspicious_values)
        missing = missing_value_notes(self.table, self.features, self.targets, bool(self.classes))
        return (
            *self._edit_notes(),
            *self._leak_notes(),
            *relevant,
            *missing,
            *self._class_notes(),
            *(self._time_notes(self.time) if self.time else self._group_notes()),
            *suspicious,
        )

    def values(self, rows: Indices | Sequence[int]) -> Numbers:
        """(rows, features) as the table holds them."""
        return stack_values(self.features, rows)

    def column_mean(self, column: Column) -> float | None:
        """The mean over the rows that have a target, skipping NaN. None unless numeric."""
        values = column.values[self.rows]
        values = values[~np.isnan(values)]
        return float(np.sum(values / len(values))) if column.is_numeric and len(values) else None

    @cached_property
    def _column_group_ids(self) -> Indices | None:
        if self.group is None and self.near_copies is not None:
            return union_groups(np.arange(len(self.table)), *self.near_copies)
        if self.group is None:
            return None
        return column_group_ids(self.table.columns[self.group.position], self.group.by_stem)

    @cached_property
    def _duplicates(self) -> Duplicates:
        if self.table.is_embedded:
            return find_similar_shots(self.table, self.rows, self.class_indices[self.rows])
        if self.predicts_letters:  # different words share runs of letters, and should
            return Duplicates()
        # Deselected columns and leaks count, or leaving one out could change the split.
        ignored = {
            p
            for p, reason in self.excluded_columns.items()
            if reason not in (ExclusionReason.DESELECTED, ExclusionReason.LEAK)
        }
        return find_duplicates(
            [c for c in self.table.columns if c.position not in ignored], self.rows
        )

    @cached_property
    def _merged_group_ids(self) -> Indices | None:
        if self._has_only_iris_duplicates:
            return None
        return merge_duplicates(
            self._column_group_ids, self._duplicates, self.rows, len(self.table)
        )

    @property
    def _has_only_iris_duplicates(self) -> bool:
        return self.is_iris and self.duplicate_count <= MAX_IRIS_DUPLICATES

    def _image_notes(self) -> Iterator[Note]:
        table = self.table
        if len(unlabelled := np.flatnonzero(np.isnan(self.targets) & ~table.is_excluded)):
            names = [image_name(table, row) for row in unlabelled.tolist()]
            yield note(DatasetNote.IMAGES_WITHOUT_CLASS, names=names)
        copies = None if self._merged_group_ids is None else self._duplicates.copies
        if self.duplicate_count > (0 if copies is None else len(copies)):
            yield note(DatasetNote.SHOTS_TOO_ALIKE)
        elif self.duplicate_count:
            yield note(DatasetNote.SIMILAR_SHOTS, count=self.duplicate_count)

    def _edit_notes(self) -> Iterator[Note]:
        table, edits = self.table, self.table.edits
        if edits.unplaced:
            yield note(DatasetNote.EDITS_UNPLACED, count=edits.unplaced_count)
        for name, lines in (
            (DatasetNote.CELLS_EDITED, sorted({line for line, _ in edits.originals})),
            (DatasetNote.ROWS_EXCLUDED, table.lines[table.is_excluded]),
            (DatasetNote.ROWS_ADDED, table.lines[len(table) - table.added_count :]),
        ):
            if len(lines):
                yield note(name, count=len(lines), lines=list(map(int, lines[:6])))
        for column in (table.columns[position] for position in sorted(edits.retyped)):
            name = DatasetNote.AS_CATEGORIES if column.is_categorical else DatasetNote.AS_NUMBERS
            yield note(name, column=column.reference)

    def _leak_notes(self) -> Iterator[Note]:
        found: dict[DatasetNote, list[list[int | str]]] = {}
        for position, kind in self.leaks.items():
            reason = self.excluded_columns.get(position)
            if reason is ExclusionReason.LEAK:
                name = LEAK_NOTES[kind]
            elif reason:
                continue
            elif position in self.confirmed_columns:
                name = DatasetNote.LEAK_CONFIRMED
            else:
                name = DatasetNote.LEAK_SUSPECTED
            found.setdefault(name, []).append(self.table.columns[position].reference)
        return (note(name, columns=columns) for name, columns in found.items())

    def _class_notes(self) -> Iterator[Note]:
        if variants := self.class_variants:
            pairs = [
                f"{self.classes[one]} → {self.classes[meant]}" for one, meant in variants.items()
            ]
            yield note(DatasetNote.CLASS_VARIANTS, names=pairs)
        for lone in np.flatnonzero(self.class_counts == 1)[:5]:
            line = int(self.table.lines[self.class_indices == lone][0])
            yield note(DatasetNote.LONE_CLASS, text=self.classes[lone], line=line)

    def _time_notes(self, time: TimeOrder) -> Iterator[Note]:
        if time.position is None:
            yield note(DatasetNote.SERIES_IN_FILE_ORDER)
        else:
            yield note(DatasetNote.SERIES, column=self.table.columns[time.position].reference)
        if self.group:
            column = self.table.columns[self.group.position]
            yield note(DatasetNote.GROUPS_IN_TIME, column=column.reference, count=self.group_count)

    def _group_notes(self) -> Iterator[Note]:
        if self.group:
            name = DatasetNote.GROUPED_BY_STEM if self.group.by_stem else DatasetNote.GROUPED
            column = self.table.columns[self.group.position]
            yield note(name, column=column.reference, count=self.group_count)
        elif self.near_copies is not None:
            yield note(DatasetNote.NEAR_COPIES_GROUPED, count=self.group_count)
        if self._merged_group_ids is not None:
            yield note(DatasetNote.DUPLICATES_GROUPED, count=self.duplicate_count)
        elif self.duplicate_count and not self._has_only_iris_duplicates:
            yield note(DatasetNote.DUPLICATES_BY_CHANCE, count=self.duplicate_count)


def stack_values(columns: Sequence[Column], rows: Indices | Sequence[int] | slice) -> Numbers:
    """(rows, columns) The columns' values side by side."""
    return np.array([column.values[rows] for column in columns]).T


def check_dataset(dataset: Dataset) -> Dataset:
    """Return `dataset` with its slow properties cached. Raises if it cannot be learned from."""
    check_learnable(dataset)
    # Here the caller is off the window's thread, which would otherwise be the first to ask.
    _ = dataset.notes, dataset.group_ids, dataset.possible_tasks
    return dataset


def check_learnable(dataset: Dataset) -> None:
    """Raise the problem, if any, that keeps a network from learning from `dataset`."""
    column = dataset.table.columns[dataset.target_columns[0]]
    is_classification = dataset.task is TaskName.CLASSIFICATION
    if is_classification and len(dataset.classes) < 2:
        raise ProblemError(DatasetProblem.SINGLE_CLASS, column=column.reference)
    if len(dataset.rows) < MIN_ROWS or (is_classification and dataset.class_counts.max() < 2):
        raise ProblemError(DatasetProblem.TOO_FEW_ROWS, count=len(dataset.rows), limit=MIN_ROWS)
    if not is_classification and column_profile(column).low == column_profile(column).high:
        raise ProblemError(DatasetProblem.SINGLE_NUMBER, column=column.reference)
    if not dataset.features:
        raise ProblemError(DatasetProblem.NO_FEATURES)
