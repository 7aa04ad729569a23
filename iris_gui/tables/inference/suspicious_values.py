"""Finds numbers that look wrong: missing-value codes, far outliers, and zeros for "missing"."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import DatasetNote, Note, note
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Table

MAX_NOTES = 8
MIN_CELLS = 12

HIGH_CODES = frozenset({9, 99, 999, 9999, 99999, 999999, 99.9, 99.99, 999.9, 999.99, 9999.9})
SURVEY_CODES = frozenset(
    {77, 88, 96, 97, 98, 777, 888, 996, 997, 998, 7777, 8888, 9996, 9997, 9998, 99997, 99998}
)
"""Surveys use these, with or without 99, for "refused" and "does not know"."""
LOW_CODES = frozenset({-1, -9, -99, -999, -9999, -99.9, -999.9})
LOW_SURVEY_CODES = frozenset({-7, -8, -77, -88, -97, -98, -997, -998})
_ALL_HIGH_CODES, _ALL_LOW_CODES = HIGH_CODES | SURVEY_CODES, LOW_CODES | LOW_SURVEY_CODES
_USUAL_CLASSES = (-1, 9)
MAX_CODE_FRACTION = 0.5
CODE_GAP, WIDE_CODE_GAP = 0.5, 2
"""In widths of the other values. The narrow one is for a recurring 99 in a minority of rows."""

TAIL_FRACTION = 0.05
OUTLIER_DISTANCE = 3
"""An outlier is this many times further from the rest than the rest are wide."""
LONG_TAIL_OUTLIER_DISTANCE = 10
SKEW_RATIO = 4
LOW_OUTLIER_RATIO = 4
NARROW_RATIO = 3
"""Only where the bulk lies within this ratio is a small value a sign of a slip."""

MAX_MODE_FRACTION = 0.6
"""Where most cells hold one value, the others have no spread to be judged by."""

MIN_DISTINCT = 10
MAX_ZERO_FRACTION = 0.6
EMPTY_STEPS = 3
EMPTY_FRACTION = 0.05
"""From 0 to the lowest other value is over that many usual steps, and this part of the median."""
THIN_TAIL = 0.1
CLEARANCES = ((0.1, 0.5, 0.2), (1 / 3, 0.6, 0.25))
"""Up to this fraction of zeros: the least 5th percentile and minimum of the rest, in medians."""
MAX_REFERENCE_COLUMNS = 8
MIN_SHARED_ROWS = 10
MIN_SHARED_FRACTION = 0.8


@dataclass(frozen=True, eq=False)
class SuspiciousValues:
    """The cells of one column that the user should check, and the note that says why."""

    position: int
    rows: Indices
    numbers: tuple[float, ...]
    """The distinct values in those rows."""
    note: Note

    @property
    def are_missing_codes(self) -> bool:
        """Whether the same numbers would mean "missing" in new rows too."""
        return self.note.name is not DatasetNote.FAR_OUTLIER


def find_suspicious_values(
    table: Table, features: Sequence[Column], target: Column, has_classes: bool
) -> tuple[SuspiciousValues, ...]:
    """The target's zeros are taken as meant. Among numbered classes, only 99 and the like count."""
    features = [column for column in features if _has_enough_numbers(column)]
    found: list[tuple[DatasetNote, Column, Sequence[float]]] = []
    for column in [target, *features] if _has_enough_numbers(target) else features:
        is_class = has_classes and column is target
        codes = _high_codes(column) + _low_codes(column)
        if codes := [code for code in codes if not (is_class and code in _USUAL_CLASSES)]:
            found.append((DatasetNote.MISSING_CODE, column, codes))
        elif not is_class and (outliers := _outliers(column)):
            found.append((DatasetNote.FAR_OUTLIER, column, outliers))
        if len(found) == MAX_NOTES:
            break
    found += [
        (DatasetNote.ZEROS_AS_MISSING, column, [0.0]) for column in find_zeros_as_missing(features)
    ]
    return tuple(_describe(table, *each) for each in found[:MAX_NOTES])


def _describe(
    table: Table, name: DatasetNote, column: Column, numbers: Sequence[float]
) -> SuspiciousValues:
    rows = np.flatnonzero(np.isin(column.values, numbers))
    about = note(
        name,
        column=column.reference,
        names=[column.format_value(number) for number in numbers[:6]],
        count=len(rows),
        lines=table.lines[rows[:6]].tolist(),
    )
    return SuspiciousValues(column.position, rows, tuple(numbers), about)


def _has_enough_numbers(column: Column) -> bool:
    return column.is_numeric and len(column_profile(column).sorted_values) >= MIN_CELLS


def _high_codes(column: Column) -> list[float]:
    """99 and the like, with an empty stretch between them and the other values."""
    profile = column_profile(column)
    if profile.high not in _ALL_HIGH_CODES:
        return []
    highest = list(takewhile(_ALL_HIGH_CODES.__contains__, map(float, profile.distinct[::-1])))
    # The lowest of these may be a real value, such as an age of 88 below the code 999.
    for codes in (sorted(highest[:end]) for end in range(len(highest), 0, -1)):
        rest = profile.sorted_values[profile.sorted_values < codes[0]]
        if not len(rest) or rest[0] == rest[-1]:
            continue
        count, has_nines = len(profile.sorted_values) - len(rest), not HIGH_CODES.isdisjoint(codes)
        is_minority = count <= MAX_CODE_FRACTION * len(profile.sorted_values)
        if codes[0] == 9 and not (profile.is_integer and is_minority and not _thins_out(rest)):
            continue
        if count == 1 and not has_nines:  # more likely a slip, and so an outlier
            continue
        widths = CODE_GAP if count >= 3 and is_minority and has_nines else WIDE_CODE_GAP
        low, high = float(rest[0]), float(rest[-1])  # unlike NumPy's, these overflow in silence
        if codes[0] - high > widths * (high - low):
            return codes
    return []


def _thins_out(ordered: Numbers) -> bool:
    """As a count does, where a scale such as 1 to 5 stops short."""
    return bool(np.mean(ordered == ordered[-1]) < 0.03)


def _low_codes(column: Column) -> list[float]:
    """-1, or -99 and the like, as the only negative numbers, unless they continue the scale."""
    profile = column_profile(column)
    if profile.low not in _ALL_LOW_CODES:
        return []
    negative: list[float] = profile.distinct[profile.distinct < 0].tolist()
    codes = negative if _ALL_LOW_CODES.issuperset(negative) else [profile.low]
    rest = profile.sorted_values[profile.sorted_values > codes[-1]]
    if not len(rest) or rest[0] == rest[-1]:
        return []
    is_minority = len(rest) >= (1 - MAX_CODE_FRACTION) * len(profile.sorted_values)
    if rest[0] < 0 or LOW_CODES.isdisjoint(codes) or not is_minority:
        is_apart = codes[-1] != -1 and rest[0] - codes[-1] > rest[-1] - rest[0]
        return codes if is_apart else []
    continues = codes == [-1] and (rest[0] <= 0 or len(profile.distinct) < 5)
    return [] if continues else codes


def _outliers(column: Column) -> list[float]:
    profile = column_profile(column)
    tail = max(1, int(TAIL_FRACTION * len(profile.sorted_values)))
    low = float(profile.sorted_values[tail])
    high = float(profile.sorted_values[-1 - tail])
    width = high - low
    is_mostly_one_value = profile.counts.max() > MAX_MODE_FRACTION * len(profile.sorted_values)
    if not 0 < width < 1e300 or is_mostly_one_value:
        return []
    values = column.values
    middle = float(profile.sorted_values[len(profile.sorted_values) // 2])
    found = []
    if profile.high > high + OUTLIER_DISTANCE * width:
        found += _beyond_a_gap(values[values > high], low, middle, high)
    if profile.low < low - OUTLIER_DISTANCE * width:
        found += [-value for value in _beyond_a_gap(-values[values < low], -high, -middle, -low)]
    elif 0 < profile.low < low / LOW_OUTLIER_RATIO and high < NARROW_RATIO * low:
        found += _low_by_ratio(values[values < low], low, high)
    return sorted(value for value in found if value != 0)


def _beyond_a_gap(tail: Numbers, low: float, middle: float, high: float) -> list[float]:
    """Those of `tail` that a wide gap parts from the bulk, which runs from `low` to `high`."""
    steps = np.concatenate(([high], np.sort(tail)))
    is_skewed = high - middle > SKEW_RATIO * (middle - low)
    with np.errstate(over="ignore"):
        rest_width = steps[:-1] - low
        is_long_tail = is_skewed | (rest_width > OUTLIER_DISTANCE * (high - low))
        is_gap = (
            np.diff(steps)
            > np.where(is_long_tail, LONG_TAIL_OUTLIER_DISTANCE, OUTLIER_DISTANCE) * rest_width
        )
    return np.unique(steps[1 + is_gap.argmax() :]).tolist() if is_gap.any() else []


def _low_by_ratio(tail: Numbers, low: float, high: float) -> list[float]:
    """Low outliers on a log scale: 5.1 among values of 32 to 60 is far only in ratio."""
    steps = np.append(np.unique(tail), low)
    logs = np.log(steps)
    needed = np.maximum(np.log(LOW_OUTLIER_RATIO), 1.5 * (np.log(high) - logs[1:]))
    gaps = np.flatnonzero(np.diff(logs) > needed)
    return steps[: gaps[-1] + 1].tolist() if len(gaps) else []


def find_zeros_as_missing(columns: Sequence[Column]) -> list[Column]:
    """Columns whose zeros are far from their other values, or go with such zeros in one row.

    Taken alone, insulin that was not measured looks just like an ingredient that was not added.
    What tells them apart is that insulin is also 0 wherever the blood pressure is.
    """
    apart = [column for column in columns if _zeros_stand_apart(column)]
    plain = [column for column in apart if _cannot_be_zero(column)][:MAX_REFERENCE_COLUMNS]
    missing_rows = [np.flatnonzero(column.values == 0) for column in plain]
    missing_rows = [rows for rows in missing_rows if len(rows) >= MIN_SHARED_ROWS]

    def is_missing_with_them(column: Column) -> bool:
        return any(
            np.mean(column.values[rows] == 0) >= MIN_SHARED_FRACTION for rows in missing_rows
        )

    return [column for column in apart if column in plain or is_missing_with_them(column)]


def _zeros_stand_apart(column: Column) -> bool:
    """A count runs on down to zero: 3, 2, 1, 0."""
    profile = column_profile(column)
    if profile.low != 0 or len(profile.distinct) < MIN_DISTINCT:
        return False
    rest = profile.sorted_values[profile.sorted_values > 0]
    if len(rest) < (1 - MAX_ZERO_FRACTION) * len(profile.sorted_values):
        return False
    if np.mean(rest == rest[0]) > THIN_TAIL:
        return False  # the next step of a scale
    usual_step = np.median(np.diff(profile.distinct))
    return bool(rest[0] > max(EMPTY_STEPS * usual_step, EMPTY_FRACTION * rest[len(rest) // 2]))


def _cannot_be_zero(column: Column) -> bool:
    """The more zeros there are, the further from zero the rest must keep."""
    ordered = column_profile(column).sorted_values
    rest = ordered[ordered > 0]
    zeros, median = 1 - len(rest) / len(ordered), rest[len(rest) // 2]
    return any(
        zeros <= max_zeros and rest[len(rest) // 20] > low * median and rest[0] > lowest * median
        for max_zeros, low, lowest in CLEARANCES
    )
