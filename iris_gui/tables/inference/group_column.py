"""Finds the group column: the one that names the subject that each row is about."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.dataset import Dataset, GroupColumn
from iris_gui.tables.duplicates import hash_rows
from iris_gui.tables.groups import (
    MIN_GROUPS,
    can_be_split,
    column_group_ids,
    count_groups,
    has_stems,
)
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.identifiers import (
    HEAD_ROWS,
    has_even_sizes,
    has_lettered_codes,
    is_numbered_in_runs,
)
from iris_gui.tables.inference.people import is_name_part, suggests_staff
from iris_gui.tables.profile import SAMPLE_ROWS, column_profile, run_starts
from iris_gui.tables.table import Column

MANY_GROUPS = 10
"""Without a telling name, fewer values than this are an ordinary category."""
MIN_GROUPS_PER_CLASS = 1.5
MAX_UNIQUE_NAMES = 0.95
MAX_COMPARED_FEATURES = 30
SIGNIFICANCE_LEVEL = 1e-6
MAX_VON_NEUMANN_RATIO = 1
"""Of a smooth histogram's log counts. Counts that are unrelated to their neighbours give 2."""
_NEVER_GROUPS = (ExclusionReason.EMPTY, ExclusionReason.CONSTANT, ExclusionReason.DATE)


class GroupCandidate:
    """A column that may name groups, with the statistics that the rules use."""

    def __init__(self, column: Column, dataset: Dataset) -> None:
        self.column, self.name, self.profile = column, column.name, column_profile(column)
        self.reason = dataset.excluded_columns.get(column.position)
        self.targets, self.others = dataset.targets, dataset.features[:MAX_COMPARED_FEATURES]
        self.table = dataset.table
        self.is_many = len(self.profile.distinct) >= MANY_GROUPS

    @cached_property
    def is_coded(self) -> bool:
        """Whether its values are like 1, 2, 3 or P01, P02, P03."""
        if self.column.is_categorical:
            return has_lettered_codes(self.column)
        span = self.profile.high - self.profile.low
        return self.profile.low % 100 <= 1 and span < 1.2 * len(self.profile.distinct)

    @cached_property
    def is_balanced(self) -> bool:
        if len(self.column.values) <= len(self.profile.sorted_values) + self.profile.missing_count:
            return has_even_sizes(self.profile.counts)
        return has_even_sizes(np.unique(self.column.values[:HEAD_ROWS], return_counts=True)[1])

    @cached_property
    def comes_in_runs(self) -> bool:
        """Whether the rows of each value mostly follow one another."""
        head = self.column.values[:HEAD_ROWS]
        return len(run_starts(head)) < min(len(head), 1.2 * len(np.unique(head)))

    @cached_property
    def _pairs(self) -> tuple[Indices, Indices]:
        """Rows that share a value, two by two."""
        rows = sample_positions(len(self.targets), SAMPLE_ROWS)
        rows = rows[self.column.values[rows].argsort()]
        values = self.column.values[rows]
        same = values[1:] == values[:-1]
        return rows[:-1][same], rows[1:][same]

    def determines(self, values: Numbers) -> bool:
        """Whether `values` are constant within each group, beyond what chance would explain."""
        ones, others = (values[rows] for rows in self._pairs)
        if ((ones < others) | (ones > others)).any():  # unlike !=, this passes over NaN
            return False
        known = ones[ones == others]
        if not len(known):
            return False
        commonest = np.unique(known, return_counts=True)[1].max() / len(known)
        return bool(commonest ** len(known) < SIGNIFICANCE_LEVEL)

    def determines_another_column(self) -> bool:
        """As a person determines their sex and age, but not as an amount does its own bands."""
        return any(
            self.determines(c.values) and not (self._has_smooth_histogram and self._is_binned_as(c))
            for c in self.others
            if c is not self.column
        )

    @cached_property
    def _has_smooth_histogram(self) -> bool:
        """Whether neighbouring numbers are about equally common, as those of an amount are.

        How many rows a subject has does not depend on its number.
        """
        if not self.column.is_numeric or self.is_balanced:
            return False
        logs = np.log(self.profile.counts)
        return bool(np.square(np.diff(logs)).mean() < MAX_VON_NEUMANN_RATIO * logs.var())

    def _is_binned_as(self, other: Column) -> bool:
        """Whether each value of `other` covers one stretch of this column's values."""
        rows = self._pairs[0]  # they are in the order of this column
        bins = other.values[rows]
        bins = bins[~np.isnan(bins)]
        return len(run_starts(bins)) == len(np.unique(bins))

    def has_differing_rows(self) -> bool:
        """Among copies of rows, any varied measurement would pass for a subject's number."""
        ones, others = self._pairs
        differ = np.zeros(len(ones), bool)
        for column in self.others:
            one, other = column.values[ones], column.values[others]
            differ |= (one < other) | (one > other)
        return bool(differ.mean() > 0.5)


def find_group_column(dataset: Dataset) -> GroupColumn | None:
    return next((group for group in _likely_groups(dataset) if _can_group(dataset, group)), None)


def _likely_groups(dataset: Dataset) -> Iterator[GroupColumn]:
    columns = [
        column
        for column in dataset.table.columns
        if column.position not in dataset.target_columns
        and dataset.excluded_columns.get(column.position) not in _NEVER_GROUPS
    ]
    candidates = [
        GroupCandidate(column, dataset) for column in columns if _has_repeating_names(column)
    ]
    for rule in _RULES:
        yield from (
            GroupColumn(candidate.column.position) for candidate in candidates if rule(candidate)
        )
    yield from (
        GroupColumn(column.position, by_stem=True) for column in columns if has_stems(column)
    )


def _has_repeating_names(column: Column) -> bool:
    profile = column_profile(column)
    is_filled = profile.missing_count < len(column.values) / 2
    is_varied = len(profile.distinct) >= MIN_GROUPS
    can_name = column.is_categorical or (column.is_numeric and profile.is_integer)
    return can_name and is_filled and is_varied and profile.unique_fraction < 1


def _can_group(dataset: Dataset, group: GroupColumn) -> bool:
    """Not if each class is one subject: a class that is tested would never have been seen."""
    groups = column_group_ids(dataset.table.columns[group.position], group.by_stem)[dataset.rows]
    if not can_be_split(groups):
        return False
    if not dataset.classes or count_groups(groups) >= MIN_GROUPS_PER_CLASS * len(dataset.classes):
        return True
    in_each_class = groups * len(dataset.classes) + dataset.class_indices[dataset.rows]
    return count_groups(in_each_class) >= MIN_GROUPS_PER_CLASS * len(dataset.classes)


def _named_as_id(candidate: GroupCandidate) -> bool:
    return name_hints.says_subject_id(candidate.name)


def _named_as_subject(candidate: GroupCandidate) -> bool:
    """A `subject` may also be maths or history, and an `animal` a cat or a dog."""
    is_category = candidate.column.is_categorical and not (candidate.is_coded or candidate.is_many)
    return name_hints.says_subject(candidate.name) and not is_category


def _names_people(candidate: GroupCandidate) -> bool:
    """A few namesakes in a list of different people are no repeated visits.

    A few surgeons or operators are too few to test on, and the rows are not about them.
    """
    if candidate.reason is not ExclusionReason.PERSON:
        return False
    if not candidate.is_many and suggests_staff(candidate.name):
        return False
    if is_name_part(candidate.name):
        names = hash_rows([c.values for c in candidate.table.columns if is_name_part(c.name)])
        return len(np.unique(names)) < MAX_UNIQUE_NAMES * len(names)
    return candidate.profile.unique_fraction < MAX_UNIQUE_NAMES


def _named_and_laid_out_as_subject(candidate: GroupCandidate) -> bool:
    can_be_subject = candidate.is_coded or candidate.is_many
    if not (can_be_subject and name_hints.suggests_subject(candidate.name)):
        return False
    return candidate.comes_in_runs or candidate.is_balanced or candidate.determines_another_column()


def _repeating_identifier(candidate: GroupCandidate) -> bool:
    """Row numbers that start again with each class repeat too, but not on the next row."""
    if candidate.reason is not ExclusionReason.IDENTIFIER:
        return False
    name = candidate.name
    if name_hints.says_identifier(name) and not name_hints.says_row_number(name):
        return candidate.profile.unique_fraction > 0.1 or not name_hints.suggests_category(name)
    is_serial = not name and candidate.profile.low > len(candidate.targets)
    return candidate.is_many and (candidate.comes_in_runs or is_serial)


def _numbered_in_runs(candidate: GroupCandidate) -> bool:
    """A table that is sorted by age has runs too, but they determine nothing else."""
    if not candidate.column.is_numeric or not candidate.is_many:
        return False
    if not is_numbered_in_runs(candidate.column) or _is_named_as_input(candidate):
        return False
    is_planned = candidate.is_coded or candidate.is_balanced
    determines_target = is_planned and candidate.determines(candidate.targets)
    return determines_target or candidate.determines_another_column()


def _lettered_in_runs(candidate: GroupCandidate) -> bool:
    """S01, S01, S02, S02, S02: many codes, each on a few rows together."""
    if not candidate.column.is_categorical or _is_named_as_input(candidate):
        return False
    return candidate.is_many and candidate.is_coded and candidate.comes_in_runs


def _balanced_codes(candidate: GroupCandidate) -> bool:
    """In any order: as many rows for each code, and something that is the same on all of them."""
    if not (candidate.is_many and candidate.is_coded and candidate.is_balanced):
        return False
    if _is_named_as_input(candidate):
        return False
    return candidate.determines(candidate.targets) or candidate.determines_another_column()


def _leaks_target(candidate: GroupCandidate) -> bool:
    """Many names or codes, each with one target. A measurement would change it monotonically."""
    if not candidate.is_many or candidate.profile.unique_fraction > 2 / 3:
        return False
    if not candidate.determines(candidate.targets) or _is_named_as_input(candidate):
        return False
    if candidate.column.is_categorical:
        return True
    if not candidate.is_coded and not candidate.has_differing_rows():
        return False
    rows = sample_positions(len(candidate.targets), SAMPLE_ROWS)
    in_order = candidate.targets[rows[candidate.column.values[rows].argsort()]]
    in_order = in_order[~np.isnan(in_order)]
    return len(run_starts(in_order)) > 2 * len(np.unique(in_order))


def _is_named_as_input(candidate: GroupCandidate) -> bool:
    name = candidate.name
    return name_hints.suggests_measure(name) or name_hints.suggests_category(name)


_RULES: tuple[Callable[[GroupCandidate], bool], ...] = (
    _named_as_id,
    _named_as_subject,
    _names_people,
    _named_and_laid_out_as_subject,
    _repeating_identifier,
    _numbered_in_runs,
    _lettered_in_runs,
    _balanced_codes,
    _leaks_target,
)
