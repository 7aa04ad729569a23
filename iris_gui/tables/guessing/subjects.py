"""Finds the group column: the one that names the subject that each row is about."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.dataset import Dataset, Group
from iris_gui.tables.groups import MIN_GROUPS, can_be_split, group_count, has_stems, subjects_in
from iris_gui.tables.guessing import headings
from iris_gui.tables.guessing.identifiers import (
    HEAD_ROWS,
    has_even_sizes,
    has_lettered_codes,
    is_numbered_in_runs,
)
from iris_gui.tables.guessing.roles import Reason
from iris_gui.tables.profile import SAMPLE_ROWS, profile_of, run_starts
from iris_gui.tables.table import Column

MANY_SUBJECTS = 10
"""Without a telling name, fewer values than this are an ordinary category."""
SUBJECTS_PER_CLASS = 1.5
MOST_WITNESSES = 30
BEYOND_CHANCE = 1e-6
_NEVER_SUBJECTS = (Reason.EMPTY, Reason.CONSTANT, Reason.DATE, Reason.COPY_OF_CLASS)


class Suspect:
    """A column that may name groups, with the statistics that the rules use."""

    def __init__(self, column: Column, dataset: Dataset) -> None:
        self.column, self.name, self.profile = column, column.name, profile_of(column)
        self.reason = dataset.left_out.get(column.position)
        self.targets, self.others = dataset.targets, dataset.features[:MOST_WITNESSES]
        self.is_many = len(self.profile.distinct) >= MANY_SUBJECTS

    @cached_property
    def is_coded(self) -> bool:
        """Whether its values are like 1, 2, 3 or P01, P02, P03."""
        if not self.column.is_numeric:
            return has_lettered_codes(self.column)
        span = self.profile.high - self.profile.low
        return self.profile.low % 100 <= 1 and span < 1.2 * len(self.profile.distinct)

    @cached_property
    def is_even(self) -> bool:
        if len(self.column.values) <= len(self.profile.ordered) + self.profile.gaps:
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

    def fixes(self, values: Numbers) -> bool:
        """Whether `values` are constant within each group, beyond what chance would explain."""
        ones, others = (values[rows] for rows in self._pairs)
        if ((ones < others) | (ones > others)).any():  # unlike !=, this passes over NaN
            return False
        known = ones[ones == others]
        if not len(known):
            return False
        commonest = np.unique(known, return_counts=True)[1].max() / len(known)
        return bool(commonest ** len(known) < BEYOND_CHANCE)

    def fixes_another_column(self) -> bool:
        """As a person determines their sex and age."""
        return any(self.fixes(c.values) for c in self.others if c is not self.column)

    def has_differing_rows(self) -> bool:
        """Among copies of rows, any varied measurement would pass for a subject's number."""
        ones, others = self._pairs
        differ = np.zeros(len(ones), bool)
        for column in self.others:
            one, other = column.values[ones], column.values[others]
            differ |= (one < other) | (one > other)
        return bool(differ.mean() > 0.5)


def find_group(dataset: Dataset) -> Group | None:
    return next((group for group in _likely_groups(dataset) if _can_group(dataset, group)), None)


def _likely_groups(dataset: Dataset) -> Iterator[Group]:
    columns = [
        column
        for column in dataset.table.columns
        if column.position not in dataset.target_columns
        and dataset.left_out.get(column.position) not in _NEVER_SUBJECTS
    ]
    suspects = [Suspect(column, dataset) for column in columns if _has_repeating_names(column)]
    for rule in _RULES:
        yield from (Group(suspect.column.position) for suspect in suspects if rule(suspect))
    yield from (Group(column.position, by_stem=True) for column in columns if has_stems(column))


def _has_repeating_names(column: Column) -> bool:
    profile = profile_of(column)
    is_filled = profile.gaps < len(column.values) / 2
    is_varied = len(profile.distinct) >= MIN_GROUPS
    return profile.is_whole and is_filled and is_varied and profile.unique_share < 1


def _can_group(dataset: Dataset, group: Group) -> bool:
    """Not if each class is one subject: a class that is tested would never have been seen."""
    subjects = subjects_in(dataset.table.columns[group.position], group.by_stem)[dataset.rows]
    if not can_be_split(subjects):
        return False
    if not dataset.classes or group_count(subjects) >= SUBJECTS_PER_CLASS * len(dataset.classes):
        return True
    in_each_class = subjects * len(dataset.classes) + dataset.class_indices[dataset.rows]
    return group_count(in_each_class) >= SUBJECTS_PER_CLASS * len(dataset.classes)


def _named_as_id(suspect: Suspect) -> bool:
    return headings.says_subject_id(suspect.name)


def _named_as_subject(suspect: Suspect) -> bool:
    """A `subject` may also be maths or history, and an `animal` a cat or a dog."""
    is_category = not (suspect.column.is_numeric or suspect.is_coded or suspect.is_many)
    return headings.says_subject(suspect.name) and not is_category


def _named_and_laid_out_as_subject(suspect: Suspect) -> bool:
    if not headings.suggests_subject(suspect.name) or not (suspect.is_coded or suspect.is_many):
        return False
    return suspect.comes_in_runs or suspect.is_even or suspect.fixes_another_column()


def _repeating_identifier(suspect: Suspect) -> bool:
    """Row numbers that start again with each class repeat too, but not on the next row."""
    if suspect.reason is not Reason.IDENTIFIER:
        return False
    if headings.says_identifier(suspect.name) and not headings.says_row_number(suspect.name):
        return suspect.profile.unique_share > 0.1 or not headings.suggests_category(suspect.name)
    is_serial = not suspect.name and suspect.profile.low > len(suspect.targets)
    return suspect.is_many and (suspect.comes_in_runs or is_serial)


def _numbered_in_runs(suspect: Suspect) -> bool:
    """A table that is sorted by age has runs too, but they determine nothing else."""
    if not suspect.column.is_numeric or not suspect.is_many:
        return False
    if not is_numbered_in_runs(suspect.column) or _is_named_as_input(suspect):
        return False
    fixes_target = (suspect.is_coded or suspect.is_even) and suspect.fixes(suspect.targets)
    return fixes_target or suspect.fixes_another_column()


def _lettered_in_runs(suspect: Suspect) -> bool:
    """S01, S01, S02, S02, S02: many codes, each on a few rows together."""
    if suspect.column.is_numeric or _is_named_as_input(suspect):
        return False
    return suspect.is_many and suspect.is_coded and suspect.comes_in_runs


def _planned_codes(suspect: Suspect) -> bool:
    """In any order: as many rows for each code, and something that is the same on all of them."""
    if not (suspect.is_many and suspect.is_coded and suspect.is_even):
        return False
    if _is_named_as_input(suspect):
        return False
    return suspect.fixes(suspect.targets) or suspect.fixes_another_column()


def _gives_the_target_away(suspect: Suspect) -> bool:
    """Many names or codes, each with one target. A measurement would change it monotonically."""
    if not suspect.is_many or suspect.profile.unique_share > 2 / 3:
        return False
    if not suspect.fixes(suspect.targets) or _is_named_as_input(suspect):
        return False
    if not suspect.column.is_numeric:
        return True
    if not suspect.is_coded and not suspect.has_differing_rows():
        return False
    rows = sample_positions(len(suspect.targets), SAMPLE_ROWS)
    in_order = suspect.targets[rows[suspect.column.values[rows].argsort()]]
    in_order = in_order[~np.isnan(in_order)]
    return len(run_starts(in_order)) > 2 * len(np.unique(in_order))


def _is_named_as_input(suspect: Suspect) -> bool:
    return headings.suggests_measure(suspect.name) or headings.suggests_category(suspect.name)


_RULES: tuple[Callable[[Suspect], bool], ...] = (
    _named_as_id,
    _named_as_subject,
    _named_and_laid_out_as_subject,
    _repeating_identifier,
    _numbered_in_runs,
    _lettered_in_runs,
    _planned_codes,
    _gives_the_target_away,
)
