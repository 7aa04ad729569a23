"""Tells zeros that were typed for a missing measurement from zeros that are meant."""

from collections.abc import Sequence

import numpy as np

from iris_gui.tables.profile import profile_of
from iris_gui.tables.table import Column

MIN_DISTINCT = 10
MOST_ZEROS = 0.6
EMPTY_STEPS = 3
EMPTY_SHARE = 0.05
"""From 0 to the lowest other value is over that many usual steps, and this part of the median."""
THIN_TAIL = 0.1
CLEARANCES = ((0.1, 0.5, 0.2), (1 / 3, 0.6, 0.25))
"""Up to this fraction of zeros: the least 5th percentile and minimum of the rest, in medians."""
MOST_WITNESSES = 8
MIN_SHARED_ROWS = 10
SHARED_ROWS = 0.8


def zeros_as_gaps(columns: Sequence[Column]) -> list[Column]:
    """Columns whose zeros are far from their other values, or go with such zeros in one row.

    Taken alone, insulin that was not measured looks just like an ingredient that was not added.
    What tells them apart is that insulin is also 0 wherever the blood pressure is.
    """
    apart = [column for column in columns if _zeros_stand_apart(column)]
    plain = [column for column in apart if _cannot_be_zero(column)][:MOST_WITNESSES]
    gap_rows = [np.flatnonzero(column.values == 0) for column in plain]
    gap_rows = [rows for rows in gap_rows if len(rows) >= MIN_SHARED_ROWS]

    def is_missing_with_them(column: Column) -> bool:
        return any(np.mean(column.values[rows] == 0) >= SHARED_ROWS for rows in gap_rows)

    return [column for column in apart if column in plain or is_missing_with_them(column)]


def _zeros_stand_apart(column: Column) -> bool:
    """A count runs on down to zero: 3, 2, 1, 0."""
    profile = profile_of(column)
    if profile.low != 0 or len(profile.distinct) < MIN_DISTINCT:
        return False
    rest = profile.ordered[profile.ordered > 0]
    if len(rest) < (1 - MOST_ZEROS) * len(profile.ordered):
        return False
    if np.mean(rest == rest[0]) > THIN_TAIL:
        return False  # the next step of a scale
    usual_step = np.median(np.diff(profile.distinct))
    return bool(rest[0] > max(EMPTY_STEPS * usual_step, EMPTY_SHARE * rest[len(rest) // 2]))


def _cannot_be_zero(column: Column) -> bool:
    """The more zeros there are, the further from zero the rest must keep."""
    ordered = profile_of(column).ordered
    rest = ordered[ordered > 0]
    zeros, median = 1 - len(rest) / len(ordered), rest[len(rest) // 2]
    return any(
        zeros <= most and rest[len(rest) // 20] > low * median and rest[0] > lowest * median
        for most, low, lowest in CLEARANCES
    )
