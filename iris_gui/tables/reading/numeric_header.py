"""Tells a header of numbers, such as years or wavelengths, from a first row of data."""

from collections.abc import Callable

import numpy as np

from iris_gui.arrays import Mask, Numbers
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.preview import Preview, parse_plain_numbers

SAMPLED_COLUMNS, SAMPLED_ROWS = 100, 100
MIN_SIGNS = 2
FIRST_YEAR, LAST_YEAR = 1800, 2100
MAX_STEP_RATIO = 1.5
"""Numbers are evenly spaced if no step is this many times another."""
LONG_RUN = 8
"""So many numbers are hardly ever evenly spaced by chance."""
MAJORITY, RARE = 0.8, 0.05


def is_numeric_header(row: Row, below: list[Row], preview: Preview, has_names: bool) -> bool:
    """Whether the numbers in `row` name the numeric columns of the rows `below`.

    `has_names` says that the row's other cells look like names. A row of data may show any one of
    the signs by chance, so it takes two, or else years, or a long even run.
    """
    positions = np.flatnonzero(preview.numeric)[:SAMPLED_COLUMNS].tolist()
    top = parse_plain_numbers([row], positions)[0]
    data = parse_plain_numbers(below[:SAMPLED_ROWS], positions)
    used = np.isfinite(top) & np.isfinite(data).any(axis=0)
    top, data = top[used], data[:, used]
    if not len(top) or len(np.unique(top)) < MAJORITY * len(top):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        if _are_years(top, data) and (len(top) > 1 or has_names):
            return True
        if len(top) < (2 if has_names else 3):
            return False
        is_even = len(top) >= 3 and _only_first(_is_evenly_spaced, top, data)
        if is_even and len(top) >= LONG_RUN:
            return True
        # Even spacing implies order, and a short row is in order too often to count twice.
        is_ordered = len(top) >= 4 and _only_first(_is_ordered, top, data)
        signs = [has_names, is_even or is_ordered, _lie_outside(top, data), _are_round(top, data)]
    return sum(signs) >= MIN_SIGNS


def _are_years(top: Numbers, data: Numbers) -> bool:
    def is_year(values: Numbers) -> Mask:
        return np.isin(values, np.arange(FIRST_YEAR, LAST_YEAR + 1))

    return bool(is_year(top).all() and is_year(data).mean() < 1 - MAJORITY)


def _only_first(test: Callable[[Numbers], Mask], top: Numbers, data: Numbers) -> bool:
    """Whether the top row passes a test of its steps, and hardly any row of the data does."""
    return bool(test(np.diff([top]))[0] and test(np.diff(data)).mean() < RARE)


def _is_ordered(steps: Numbers) -> Mask:
    """(rows,) Rising or falling. A long row may start anew, as two spectra side by side do."""
    agreeing = np.maximum((steps > 0).mean(axis=1), (steps < 0).mean(axis=1))
    return np.asarray(agreeing >= 1 - RARE)


def _is_evenly_spaced(steps: Numbers) -> Mask:
    """(rows,) Whether a row's steps have one sign, and about one size."""
    sizes = steps * np.sign(steps[:, :1])
    return np.asarray(sizes.max(axis=1) < MAX_STEP_RATIO * sizes.min(axis=1))


def _lie_outside(top: Numbers, data: Numbers) -> bool:
    """Whether most numbers are further from their column's range than that range is wide."""
    low, high = np.nanmin(data, axis=0), np.nanmax(data, axis=0)
    is_outside = np.maximum(low - top, top - high) > high - low
    return len(data) >= 4 and bool(is_outside.mean() >= MAJORITY)


def _are_round(top: Numbers, data: Numbers) -> bool:
    """Whether they are all integers, above numbers that seldom are."""
    return len(top) >= 3 and bool((top % 1 == 0).all() and (data % 1 == 0).mean() < 1 - MAJORITY)
