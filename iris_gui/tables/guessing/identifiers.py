"""Tells identifier columns, which only number rows or subjects, from measurements."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tables.guessing import headings
from iris_gui.tables.profile import profile_of, run_lengths, run_starts
from iris_gui.tables.table import Column, Table

HEAD_ROWS = 5_000
"""The order of rows is judged on this many."""
MIN_SEQUENCE = 10
_CODE = re.compile(r"\D{0,12}\d+\w?")
MOSTLY = 0.85
MANY_CODES = 20
CALENDAR_CYCLES = (24, 28, 29, 30, 31, 52, 53, 60, 365, 366)
LONGEST_SHORT_CYCLE = 12
MOST_RESTARTS = 12
CLASS_ROWS = 20
"""Numbers that each fill this many rows are as likely to be the classes of a sorted file."""
TOO_DENSE = 30
"""Of rows squared over the range. Measurements this dense repeat, but for one time in a million."""
HIGHEST_MARK = 100
WIDEST_MEAN_STEP = 50
LONG_SERIAL = 100_000


class Numbering:
    """A column of integers, with the statistics that the identifier rules use."""

    def __init__(self, column: Column, table: Table) -> None:
        self.column, self.table, self.profile = column, table, profile_of(column)
        head = column.values[:HEAD_ROWS]
        self.head = head[~np.isnan(head)] if self.profile.gaps else head
        self.is_first = column.position == 0
        self.is_unique = self.profile.unique_share == 1

    @property
    def leads(self) -> bool:
        """Whether it is first, but for the row names that R and pandas put in front."""
        follows_row_names = self.column.position == 1 and not self.table.columns[0].name
        return self.is_first or (follows_row_names and bool(self.column.name))

    @cached_property
    def steps(self) -> Numbers:
        return self.head[1:] - self.head[:-1]

    def share_of_steps(self, size: int) -> float:
        return int(np.count_nonzero(self.steps == size)) / len(self.steps)


def is_identifier(column: Column, table: Table) -> bool:
    numbering = Numbering(column, table)
    if len(numbering.head) < 3:
        return False
    if _is_named_as_one(numbering):
        return True
    has_pattern = any(rule(numbering) for rule in _PATTERNS)
    return has_pattern and not _is_named_as_data(column.name)


def has_lettered_codes(column: Column) -> bool:
    """Whether its categories are like P01, P02, P03."""
    return bool(column.words) and all(map(_CODE.fullmatch, column.words[:HEAD_ROWS]))


def is_numbered_in_runs(column: Column) -> bool:
    """1, 1, 1, 2, 2, 2: each number once, in order, on several rows."""
    head = column.values[:HEAD_ROWS]
    starts = run_starts(head)
    if not MIN_SEQUENCE <= len(starts) <= len(head) / 1.5:
        return False
    return bool((np.diff(head[starts]) > 0).all())


def has_even_sizes(sizes: np.ndarray) -> bool:
    """Whether most values have the same number of rows, as in a planned study."""
    frequency = np.bincount(sizes)
    return bool(frequency.argmax() > 1 and frequency.max() >= 0.7 * len(sizes))


def _is_named_as_one(numbers: Numbering) -> bool:
    name, profile = numbers.column.name, numbers.profile
    if headings.says_subject(name) or headings.says_subject_id(name):
        return len(profile.distinct) > 2  # with two, `patient` says who is one
    is_varied = profile.unique_share > 0.5 or len(profile.distinct) > MANY_CODES
    return is_varied and headings.says_identifier(name) and not _counts_noes(numbers)


def _counts_noes(numbers: Numbering) -> bool:
    """Beside `votes_yes`, `votes_no` is no serial number."""
    name = numbers.column.name.casefold()
    opposite = name.removesuffix("no") + "yes"
    return name.endswith("no") and any(c.name.casefold() == opposite for c in numbers.table.columns)


def _is_named_as_data(name: str) -> bool:
    tests = (headings.suggests_measure, headings.suggests_outcome, headings.says_target)
    return any(test(name) for test in tests)


def _counts_rows(numbers: Numbering) -> bool:
    """Forwards or backwards, and perhaps starting again with each class."""
    if len(numbers.head) < MIN_SEQUENCE and not numbers.is_first:
        return False
    if max(numbers.share_of_steps(1), numbers.share_of_steps(-1)) < MOSTLY:
        return False
    if numbers.profile.unique_share > MOSTLY:
        return True
    values = len(numbers.profile.distinct)
    is_calendar = values <= LONGEST_SHORT_CYCLE or values in CALENDAR_CYCLES
    restarts = int(np.count_nonzero(np.abs(numbers.steps) > 1))
    return not is_calendar and restarts <= MOST_RESTARTS


def _is_shuffled_count(numbers: Numbering) -> bool:
    profile = numbers.profile
    if not numbers.is_unique or len(profile.ordered) < 2 * MIN_SEQUENCE:
        return False
    span = profile.high - profile.low + 1
    if profile.low in (0, 1) and span == len(numbers.table):
        return True
    could_be_marks = profile.low > MIN_SEQUENCE and profile.high <= HIGHEST_MARK
    return len(profile.ordered) ** 2 > TOO_DENSE * span and not could_be_marks


def _rises_with_gaps(numbers: Numbering) -> bool:
    if not numbers.is_unique or len(numbers.head) < MIN_SEQUENCE:
        return False
    if numbers.leads:
        return bool(np.mean(numbers.steps > 0) >= MOSTLY)  # it may start again with each class
    # Further right, wide steps are more likely a measurement that the table was sorted by.
    return bool(numbers.steps.min() > 0 and numbers.steps.mean() <= WIDEST_MEAN_STEP)


def _numbers_subjects(numbers: Numbering) -> bool:
    """1, 1, 1, 2, 2, 2. In the last column, that is more likely the class."""
    profile, column = numbers.profile, numbers.column
    if profile.high - profile.low >= len(profile.distinct) or column is numbers.table.columns[-1]:
        return False
    if profile.low % 100 > 1 or not is_numbered_in_runs(column):
        return False
    sizes = run_lengths(run_starts(numbers.head), len(numbers.head))
    return has_even_sizes(sizes) and bool(sizes.max() < CLASS_ROWS)


def _is_unnamed_index(numbers: Numbering) -> bool:
    """As pandas and R write it: first, and the only column with no name."""
    has_header = numbers.table.columns[-1].name != ""
    return numbers.is_first and not numbers.column.name and has_header and numbers.is_unique


def _is_long_serial(numbers: Numbering) -> bool:
    if not numbers.is_first or numbers.column.name:
        return False
    return numbers.profile.unique_share > MOSTLY and bool(np.median(numbers.head) >= LONG_SERIAL)


_PATTERNS: tuple[Callable[[Numbering], bool], ...] = (
    _counts_rows,
    _is_shuffled_count,
    _rises_with_gaps,
    _numbers_subjects,
    _is_unnamed_index,
    _is_long_serial,
)
