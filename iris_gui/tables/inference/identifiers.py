"""Tells identifier columns, which only number rows or subjects, from measurements."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tables.inference import name_hints
from iris_gui.tables.profile import column_profile, run_lengths, run_starts
from iris_gui.tables.table import Column, Table

HEAD_ROWS = 5_000
"""The order of rows is judged on this many."""
MIN_SEQUENCE = 10
_CODE = re.compile(r"\D{0,12}\d+\w?")
MAJORITY = 0.85
MANY_CODES = 20
LONG_CYCLES = (24, 28, 29, 30, 31, 52, 53, 60, 365, 366)
"""Lengths at which a count of hours, days, weeks or minutes starts again."""
MAX_SHORT_CYCLE = 12
MAX_RESTARTS = 12
CLASS_ROWS = 20
"""Numbers that each fill this many rows are as likely to be the classes of a sorted file."""
TOO_DENSE = 30
"""Of rows squared over the range. Measurements this dense repeat, but for one time in a million."""
MAX_EXAM_MARK, MAX_AGE = 100, 110
FIRST_YEAR, LAST_YEAR = 1700, 2040
MIN_SERIAL_DIGITS, MIN_UNNAMED_DIGITS, MIN_UNORDERED_DIGITS = 4, 6, 7
"""Of serial numbers that rise; that are first and have no name; that have nothing else to show."""
MIN_MIDDLE_SPAN = 0.38
"""The middle half of serial numbers spans half of their range; that of a bell curve, a third."""


class IntegerColumn:
    """A column of integers, with the statistics that the identifier rules use."""

    def __init__(self, column: Column, table: Table) -> None:
        self.column, self.table, self.profile = column, table, column_profile(column)
        head = column.values[:HEAD_ROWS]
        self.head = head[~np.isnan(head)] if self.profile.missing_count else head
        self.is_first = column.position == 0
        self.is_unique = self.profile.unique_fraction == 1

    @property
    def is_leading(self) -> bool:
        """Whether it is first, but for the row names that R and pandas put in front."""
        follows_row_names = self.column.position == 1 and not self.table.columns[0].name
        return self.is_first or (follows_row_names and bool(self.column.name))

    @cached_property
    def steps(self) -> Numbers:
        return self.head[1:] - self.head[:-1]

    def step_fraction(self, size: int) -> float:
        return int(np.count_nonzero(self.steps == size)) / len(self.steps)

    def has_serial_form(self, digits: int) -> bool:
        """Whether all have the same number of digits, at least that many, and are not rounded."""
        low, high = int(self.profile.low), int(self.profile.high)
        if low < 0 or not digits <= len(str(low)) == len(str(high)):
            return False
        return bool(np.mean(self.head % 5 == 0) < 0.5)


def is_identifier(column: Column, table: Table) -> bool:
    integers = IntegerColumn(column, table)
    if len(integers.head) < 3:
        return False
    if _is_named_as_identifier(integers):
        return True
    has_pattern = any(rule(integers) for rule in _PATTERNS)
    return has_pattern and not (_is_named_as_data(column.name) or _could_be_ages_or_years(integers))


def has_lettered_codes(column: Column) -> bool:
    """Whether its categories are like P01, P02, P03."""
    return bool(column.categories) and all(map(_CODE.fullmatch, column.categories[:HEAD_ROWS]))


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


def _is_named_as_identifier(integers: IntegerColumn) -> bool:
    name, profile = integers.column.name, integers.profile
    if name_hints.says_subject(name) or name_hints.says_subject_id(name):
        return len(profile.distinct) > 2  # with two, `patient` says who is one
    is_nearly_unique = profile.unique_fraction > MAJORITY
    if name_hints.suggests_identifier(name) and is_nearly_unique:
        return True
    is_placed = is_nearly_unique or integers.is_leading or np.mean(integers.steps >= 0) > MAJORITY
    if name_hints.says_row_number(name) and not is_placed:
        return False  # NO is also a gas, and an index a measurement
    is_varied = profile.unique_fraction > 0.5 or len(profile.distinct) > MANY_CODES
    return is_varied and name_hints.says_identifier(name) and not _counts_no_votes(integers)


def _counts_no_votes(integers: IntegerColumn) -> bool:
    """Beside `votes_yes`, `votes_no` is no serial number."""
    name = integers.column.name.casefold()
    opposite = name.removesuffix("no") + "yes"
    return name.endswith("no") and any(
        c.name.casefold() == opposite for c in integers.table.columns
    )


def _is_named_as_data(name: str) -> bool:
    tests = (name_hints.suggests_measure, name_hints.suggests_outcome, name_hints.says_target)
    return any(test(name) for test in tests)


def _could_be_ages_or_years(integers: IntegerColumn) -> bool:
    """A table may have a row for each, under any name. It is safe if no class comes in blocks."""
    low, high = integers.profile.low, integers.profile.high
    are_ages = not integers.is_leading and low > MIN_SEQUENCE and high <= MAX_AGE
    are_years = low >= FIRST_YEAR and high <= LAST_YEAR
    is_rising = bool((integers.steps > 0).all())
    return (
        (are_ages or are_years) and is_rising and not any(map(is_in_blocks, integers.table.columns))
    )


def _is_row_counter(integers: IntegerColumn) -> bool:
    """Forwards or backwards, and perhaps starting again with each class."""
    if len(integers.head) < MIN_SEQUENCE and not integers.is_first:
        return False
    if max(integers.step_fraction(1), integers.step_fraction(-1)) < MAJORITY:
        return False
    if integers.profile.unique_fraction > MAJORITY:
        return True
    values = len(integers.profile.distinct)
    is_calendar = values <= MAX_SHORT_CYCLE or values in LONG_CYCLES
    restarts = int(np.count_nonzero(np.abs(integers.steps) > 1))
    return not is_calendar and restarts <= MAX_RESTARTS


def _is_shuffled_counter(integers: IntegerColumn) -> bool:
    profile = integers.profile
    if not integers.is_unique or len(profile.sorted_values) < 2 * MIN_SEQUENCE:
        return False
    span = profile.high - profile.low + 1
    if profile.low in (0, 1) and span == len(integers.table):
        return integers.is_leading or not _has_other_ranking(integers)
    could_be_marks = profile.low > MIN_SEQUENCE and profile.high <= MAX_EXAM_MARK
    return len(profile.sorted_values) ** 2 > TOO_DENSE * span and not could_be_marks


def _has_other_ranking(integers: IntegerColumn) -> bool:
    """One shuffle of the row numbers is an identifier. Several are ranks."""
    distinct_values = integers.profile.distinct
    return any(
        np.array_equal(column_profile(other).distinct, distinct_values)
        and (np.diff(other.values) < 0).any()
        for other in integers.table.columns
        if other is not integers.column and other.is_numeric
    )


def _is_increasing_with_skips(integers: IntegerColumn) -> bool:
    """A measurement by which the rows are sorted rises too, so it takes one more sign."""
    if not integers.is_unique or len(integers.head) < MIN_SEQUENCE:
        return False
    rises = np.mean(integers.steps > 0)  # in front, it may start again with each class
    if rises < (MAJORITY if integers.is_leading else 1):
        return False
    low, first, third, high = np.percentile(integers.head, [0, 25, 75, 100])
    is_even = third - first >= MIN_MIDDLE_SPAN * (high - low)
    starts_at_one = integers.is_leading and 0 <= low <= MIN_SEQUENCE
    return (
        integers.step_fraction(1) > 0.5
        or (is_even and (starts_at_one or integers.has_serial_form(MIN_SERIAL_DIGITS)))
        or any(is_in_blocks(other) for other in integers.table.columns)
    )


def is_in_blocks(column: Column) -> bool:
    """Whether the table is sorted by these few values."""
    if not 2 <= len(column_profile(column).distinct) <= len(column.values) / 3:
        return False
    return len(run_starts(column.values)) <= len(column_profile(column).distinct)


def _is_group_counter(integers: IntegerColumn) -> bool:
    """1, 1, 1, 2, 2, 2. In the last column, that is more likely the class."""
    profile, column = integers.profile, integers.column
    if profile.high - profile.low >= len(profile.distinct) or column is integers.table.columns[-1]:
        return False
    if profile.low % 100 > 1 or not is_numbered_in_runs(column):
        return False
    sizes = run_lengths(run_starts(integers.head), len(integers.head))
    return has_even_sizes(sizes) and bool(sizes.max() < CLASS_ROWS)


def _is_unnamed_index(integers: IntegerColumn) -> bool:
    """As pandas and R write it: first, and the only column with no name."""
    has_header = integers.table.columns[-1].name != ""
    return integers.is_first and not integers.column.name and has_header and integers.is_unique


def _is_long_serial(integers: IntegerColumn) -> bool:
    if integers.is_first and not integers.column.name:
        is_long = np.median(integers.head) >= 10 ** (MIN_UNNAMED_DIGITS - 1)
        return integers.profile.unique_fraction > MAJORITY and bool(is_long)
    is_many = integers.is_unique and len(integers.head) >= 2 * MIN_SEQUENCE
    if not is_many or not integers.has_serial_form(MIN_UNORDERED_DIGITS):
        return False
    span = integers.profile.high - integers.profile.low
    return bool(np.abs(integers.steps).mean() > span / 4)  # a yearly count moves by small steps


def _is_place_code(integers: IntegerColumn) -> bool:
    """Another long number for each row, under a name such as `district` or `batch`."""
    words = name_hints.split_words(integers.column.name)
    is_named = len(words) == 1 and name_hints.suggests_condition(words[0])
    return is_named and integers.is_unique and integers.has_serial_form(MIN_SERIAL_DIGITS)


_PATTERNS: tuple[Callable[[IntegerColumn], bool], ...] = (
    _is_row_counter,
    _is_shuffled_counter,
    _is_increasing_with_skips,
    _is_group_counter,
    _is_unnamed_index,
    _is_long_serial,
    _is_place_code,
)
