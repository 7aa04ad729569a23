"""Summary statistics of a column for the inference rules, from a sample of bounded size."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.table import Column

SAMPLE_ROWS = 4096
MAX_INTEGER = 1e30
"""Larger numbers have no decimals either, but they count and name nothing."""


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """A column's range and missing count, and the distribution of a sample of its values."""

    low: float
    high: float
    missing_count: int
    """Like `low` and `high`, this is of the whole column. The rest is of the sampled rows."""
    sorted_values: Numbers
    """The sampled values in ascending order, without NaN."""
    distinct: Numbers
    counts: Indices
    is_integer: bool

    @property
    def unique_fraction(self) -> float:
        """1 where no value repeats."""
        return len(self.distinct) / max(len(self.sorted_values), 1)

    @property
    def match_probability(self) -> float:
        """The probability that two values drawn at random are equal (Simpson's index)."""
        cells = len(self.sorted_values)
        return float(self.counts @ self.counts) / cells**2 if cells else 1.0


# A column never changes, and the datasets made of one table all share its columns.
_PROFILES: WeakKeyDictionary[Column, ColumnProfile] = WeakKeyDictionary()


def column_profile(column: Column) -> ColumnProfile:
    if column not in _PROFILES:
        _PROFILES[column] = _compute_profile(column.values)
    return _PROFILES[column]


def run_starts(values: np.ndarray) -> Indices:
    """The index at which each run of equal values begins."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes.nonzero()[0]


def run_lengths(starts: Indices, total: int) -> Indices:
    return np.concatenate((starts[1:], [total]))[: len(starts)] - starts


def _compute_profile(values: Numbers) -> ColumnProfile:
    filled = values
    low = values.min(initial=np.inf)
    if np.isnan(low):
        missing_count = int(np.count_nonzero(np.isnan(values)))
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        if len(values) - missing_count <= SAMPLE_ROWS:
            filled = values[~np.isnan(values)]
    else:
        missing_count, high = 0, values.max(initial=-np.inf)
    sample = filled[sample_positions(len(filled), SAMPLE_ROWS)]
    sorted_values = np.sort(sample[~np.isnan(sample)] if missing_count else sample)
    starts = run_starts(sorted_values)
    counts = run_lengths(starts, len(sorted_values))
    distinct = sorted_values[starts]
    is_integer = bool(max(-low, high) < MAX_INTEGER and (np.floor(distinct) == distinct).all())
    return ColumnProfile(
        float(low), float(high), missing_count, sorted_values, distinct, counts, is_integer
    )
