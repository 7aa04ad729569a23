"""Finds duplicate rows, and tells copies from rows that are equal by chance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.profile import SAMPLE_ROWS, column_profile, run_lengths, run_starts
from iris_gui.tables.table import Column

Hashes = NDArray[np.uint64]

LIKELY_COPIES, SURE_COPIES = 1.5, 10
"""Times as many equal pairs as chance would give. Between the two, it depends on which rows."""
TYPICAL_RANK = 0.7
COMMON_FRACTION = 0.1
COMMON_COUNT = 20
"""A row that occurs this often, and fills that fraction of the table, is a usual reading."""
MAX_ODDS = 4
"""A cap, without which a nearly constant column turns one near miss into many expected pairs."""
SMOOTHING_PAIRS = 3
MAX_ROWS_SAMPLED = 10_000
BLOCK_ROWS = 32_768
"""Hashed at a time, so that the work stays in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Duplicates:
    """The duplicate rows of a table."""

    count: int = 0
    """Rows that repeat an earlier one."""
    copies: Indices | None = None
    """The repeats that chance does not explain, if any, as rows of the table."""
    originals: Indices | None = None
    """The first row that each of `copies` equals."""


def find_duplicates(columns: Sequence[Column], rows: Indices) -> Duplicates:
    """Among `rows`, those that are equal in all of `columns`."""
    if not _may_have_duplicates(columns, rows):
        return Duplicates()
    hashes = _row_hashes(columns, rows)
    ordered = np.sort(hashes)
    starts = run_starts(ordered)
    count = len(rows) - len(starts)
    if not count:
        return Duplicates()
    sizes = run_lengths(starts, len(rows))
    # Kept together, a usual reading would be all in training or all in testing.
    copied = (sizes > 1) & (sizes < max(COMMON_COUNT, COMMON_FRACTION * len(rows)))
    pairs = _count_pairs(sizes[copied])
    by_chance = _expected_equal_pairs(columns, rows, hashes)
    if pairs <= LIKELY_COPIES * by_chance:
        return Duplicates(count)
    by_hash = rows[np.argsort(hashes)]
    repeated, single = by_hash[starts[copied]], by_hash[starts[sizes == 1]]
    if pairs < SURE_COPIES * by_chance and _are_more_typical(columns, repeated, single):
        return Duplicates(count)
    first = np.repeat(np.minimum.reduceat(by_hash, starts), sizes)
    is_copy = np.repeat(copied, sizes) & (by_hash != first)
    return Duplicates(count, by_hash[is_copy], first[is_copy])


def _may_have_duplicates(columns: Sequence[Column], rows: Indices) -> bool:
    """A few varied columns are enough to show that no row of measurements repeats."""
    matches = float(len(rows)) ** 2
    for count, column in enumerate(columns, 1):
        matches *= column_profile(column).match_probability
        if matches < 1e-3:
            ordered = np.sort(_row_hashes(columns[:count], rows))
            return bool((ordered[1:] == ordered[:-1]).any())
    return True


def _expected_equal_pairs(columns: Sequence[Column], rows: Indices, hashes: Hashes) -> float:
    """How many pairs of equal rows to expect if none is a copy.

    Where rows meet by chance, many more miss each other by one cell. Copies have no such near
    misses. Unlike a count of the possible rows, this holds when columns depend on each other.
    """
    sample = sample_positions(len(rows), MAX_ROWS_SAMPLED)
    rows_sampled, hashes = rows[sample], hashes[sample]
    equal = _count_equal_pairs(hashes)
    expected = (
        len(sample) ** 2 / 2 * math.prod(column_profile(c).match_probability for c in columns)
    )
    earlier_cells, earlier_misses = np.zeros_like(hashes), 0
    for column in columns:
        cells = hash_cells(column.values[rows_sampled], column.position)
        chance = column_profile(column).match_probability
        misses = _count_equal_pairs(hashes - cells) - equal
        odds = chance / (1 - chance) if chance < 1 else 0
        if misses and earlier_misses:
            # Rows that are alike elsewhere match here more often than any two rows do.
            either = _count_equal_pairs(hashes - cells - earlier_cells) - equal
            both = either - misses - earlier_misses
            odds = max(odds, earlier_misses / (both + SMOOTHING_PAIRS))
        expected = max(expected, misses * min(odds, MAX_ODDS))
        earlier_cells, earlier_misses = cells, misses
    return expected * (len(rows) / len(sample)) ** 2


def _are_more_typical(columns: Sequence[Column], repeated: Indices, single: Indices) -> bool:
    """Chance repeats the rows whose values are commonest. Copying takes any row."""
    if not len(single):
        return False
    ones, others = (_log_frequency(columns, rows[:MAX_ROWS_SAMPLED]) for rows in (repeated, single))
    return bool(np.searchsorted(np.sort(others), ones).mean() > TYPICAL_RANK * len(others))


def _log_frequency(columns: Sequence[Column], rows: Indices) -> Numbers:
    """(rows,) The logarithm of how common each cell's value is, summed along the row."""
    total = np.zeros(len(rows))
    for column in columns:
        profile = column_profile(column)
        missing = profile.missing_count * min(1, SAMPLE_ROWS / len(column.values))
        counts = np.append(profile.counts, max(missing, 1))  # NaN sorts after every value
        total += np.log(counts[np.searchsorted(profile.distinct, column.values[rows])])
    return total


def _count_equal_pairs(hashes: Hashes) -> int:
    return _count_pairs(run_lengths(run_starts(np.sort(hashes)), len(hashes)))


def _count_pairs(sizes: Indices) -> int:
    return int(sizes @ (sizes - 1)) // 2


def _row_hashes(columns: Sequence[Column], rows: Indices) -> Hashes:
    """(rows,) The sum of each row's cells' hashes, so that a cell can be taken out again."""
    total = len(columns[0].values)
    hashes = np.zeros(total, np.uint64)
    for start in range(0, total, BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        for column in columns:
            hashes[block] += hash_cells(column.values[block], column.position)
    return hashes if len(rows) == total else hashes[rows]


def hash_rows(columns: Sequence[Numbers] | Numbers) -> Hashes:
    """(rows,) A hash of each row, equal for rows with equal values."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for position, values in enumerate(columns):
        hashes += hash_cells(np.where(np.isnan(values), np.nan, values), position)
    return hashes


def hash_cells(values: Numbers, position: int) -> Hashes:
    bits: Hashes = (values + 0.0).view(np.uint64)  # adding 0 turns -0 into 0
    bits ^= bits >> np.uint64(32)
    bits += np.uint64((position + 1) * 0x9E3779B97F4A7C15 % 2**64)
    bits *= np.uint64(0xBF58476D1CE4E5B9)
    bits ^= bits >> np.uint64(29)
    bits *= np.uint64(0x94D049BB133111EB)
    return bits
