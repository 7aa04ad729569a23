"""Finds numbers that look wrong: missing-value codes, far outliers, and zeros for "missing"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Note, note
from iris_gui.notes.dataset import DatasetNote
from iris_gui.tables.guessing.zeros import zeros_as_gaps
from iris_gui.tables.profile import profile_of
from iris_gui.tables.table import Column, Table

MOST_NOTES = 8
MIN_CELLS = 12

HIGH_CODES = frozenset({9, 99, 999, 9999, 99999, 999999, 99.9, 99.99, 999.9, 999.99, 9999.9})
NEIGHBOUR_CODES = frozenset({77, 88, 97, 98, 777, 888, 997, 998, 7777, 8888, 9997, 9998})
"""Surveys use these beside 99 for "refused" and "does not know"."""
LOW_CODES = frozenset({-1, -9, -99, -999, -9999, -99.9, -999.9})
MOST_CODE_SHARE = 0.5
CODE_GAP, LONE_CODE_GAP = 0.5, 2
"""In widths of the other values. A stray value must stand further off than one that recurs."""

TAIL_SHARE = 0.05
FAR = 3
"""An outlier is this many times further from the rest than the rest are wide."""
FAR_IN_A_LONG_TAIL = 10
SKEWED = 4
FAR_BELOW_RATIO = 4
NARROW_RATIO = 3
"""Only where the bulk lies within this ratio is a small value a sign of a slip."""

MOST_ALIKE = 0.6
"""Where most cells hold one value, the others have no spread to be judged by."""


@dataclass(frozen=True, eq=False)
class OddValues:
    """The cells of one column that the user should check, and the note that says why."""

    position: int
    rows: Indices
    numbers: tuple[float, ...]
    """The distinct values in those rows."""
    note: Note

    @property
    def are_codes(self) -> bool:
        """Whether the same numbers would mean "missing" in new rows too."""
        return self.note.name is not DatasetNote.FAR_OUTLIER


def find_odd_values(
    table: Table, features: Sequence[Column], target: Column | None
) -> tuple[OddValues, ...]:
    """`target` is the number to predict, if there is one. Its zeros are taken as meant."""
    features = [column for column in features if _has_enough_numbers(column)]
    found: list[tuple[DatasetNote, Column, Sequence[float]]] = []
    for column in [target, *features] if target and _has_enough_numbers(target) else features:
        if codes := _high_codes(column) + _low_codes(column):
            found.append((DatasetNote.GAP_CODE, column, codes))
        elif outliers := _outliers(column):
            found.append((DatasetNote.FAR_OUTLIER, column, outliers))
        if len(found) == MOST_NOTES:
            break
    found += [(DatasetNote.ZEROS_AS_GAPS, column, [0.0]) for column in zeros_as_gaps(features)]
    return tuple(_described(table, *each) for each in found[:MOST_NOTES])


def _described(
    table: Table, name: DatasetNote, column: Column, numbers: Sequence[float]
) -> OddValues:
    rows = np.flatnonzero(np.isin(column.values, numbers))
    about = note(
        name,
        column=column.reference,
        names=[column.text_of(number) for number in numbers[:6]],
        count=len(rows),
        lines=table.lines[rows[:6]].tolist(),
    )
    return OddValues(column.position, rows, tuple(numbers), about)


def _has_enough_numbers(column: Column) -> bool:
    return column.is_numeric and len(profile_of(column).ordered) >= MIN_CELLS


def _high_codes(column: Column) -> list[float]:
    """99 and the like, with an empty stretch between them and the other values."""
    profile = profile_of(column)
    if profile.high not in HIGH_CODES:
        return []
    nearby = [code for code in NEIGHBOUR_CODES if 0.75 * profile.high < code < profile.high]
    is_code = np.isin(profile.ordered, [profile.high, *nearby])
    rest = profile.ordered[~is_code]
    if is_code.mean() > MOST_CODE_SHARE or rest[0] == rest[-1]:
        return []
    codes = sorted({profile.high, *profile.ordered[is_code].tolist()})
    widths = CODE_GAP if is_code.sum() >= 3 else LONE_CODE_GAP
    if profile.high == 9 and (not profile.is_whole or _thins_out(rest)):
        return []
    low, high = float(rest[0]), float(rest[-1])  # unlike NumPy's, these overflow in silence
    return codes if codes[0] - high > widths * (high - low) else []


def _thins_out(ordered: Numbers) -> bool:
    """As a count does, where a scale such as 1 to 5 stops short."""
    return bool(np.mean(ordered == ordered[-1]) < 0.03)


def _low_codes(column: Column) -> list[float]:
    """-1 or -99 as the only negative number, unless it just continues the scale."""
    profile = profile_of(column)
    if profile.low not in LOW_CODES:
        return []
    rest = profile.ordered[profile.ordered > profile.low]
    if len(rest) < (1 - MOST_CODE_SHARE) * len(profile.ordered) or rest[0] == rest[-1]:
        return []
    if rest[0] < 0:
        return [profile.low] if rest[0] - profile.low > rest[-1] - rest[0] else []
    continues = profile.low == -1 and (rest[0] <= 0 or len(profile.distinct) < 5)
    return [] if continues else [profile.low]


def _outliers(column: Column) -> list[float]:
    profile = profile_of(column)
    tail = max(1, int(TAIL_SHARE * len(profile.ordered)))
    low = float(profile.ordered[tail])
    high = float(profile.ordered[-1 - tail])
    width = high - low
    if not 0 < width < 1e300 or profile.counts.max() > MOST_ALIKE * len(profile.ordered):
        return []
    values = column.values
    middle = float(profile.ordered[len(profile.ordered) // 2])
    found = []
    if profile.high > high + FAR * width:
        found += _beyond_a_gap(values[values > high], low, middle, high)
    if profile.low < low - FAR * width:
        found += [-value for value in _beyond_a_gap(-values[values < low], -high, -middle, -low)]
    elif 0 < profile.low < low / FAR_BELOW_RATIO and high < NARROW_RATIO * low:
        found += _slipped_down(values[values < low], low, high)
    return sorted(value for value in found if value != 0)


def _beyond_a_gap(tail: Numbers, low: float, middle: float, high: float) -> list[float]:
    """Those of `tail` that a wide gap parts from the bulk, which runs from `low` to `high`."""
    steps = np.concatenate(([high], np.sort(tail)))
    is_skewed = high - middle > SKEWED * (middle - low)
    with np.errstate(over="ignore"):
        rest_width = steps[:-1] - low
        is_long_tail = is_skewed | (rest_width > FAR * (high - low))
        is_gap = np.diff(steps) > np.where(is_long_tail, FAR_IN_A_LONG_TAIL, FAR) * rest_width
    return np.unique(steps[1 + is_gap.argmax() :]).tolist() if is_gap.any() else []


def _slipped_down(tail: Numbers, low: float, high: float) -> list[float]:
    """Low outliers on a log scale: 5.1 among values of 32 to 60 is far only in ratio."""
    steps = np.append(np.unique(tail), low)
    logs = np.log(steps)
    needed = np.maximum(np.log(FAR_BELOW_RATIO), 1.5 * (np.log(high) - logs[1:]))
    gaps = np.flatnonzero(np.diff(logs) > needed)
    return steps[: gaps[-1] + 1].tolist() if len(gaps) else []
