"""Summary statistics of a column for the inference rules, from a sample of bounded size."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.table import Column

SAMPLE_ROWS = 4096
LARGEST_COUNT = 1e30
"""Larger numbers have no decimals either, but they count and name nothing."""


@dataclass(frozen=True, eq=False)
class Profile:
    """A column's range and missing count, and the distribution of a sample of its values."""

    low: float
    high: float
    gaps: int
    """Like `low` and `high`, this is of the whole column. The rest is of the sampled rows."""
    ordered: Numbers
    """The sampled values in ascending order, without NaN."""
    distinct: Numbers
    counts: Indices
    is_whole: bool

    @property
    def unique_share(self) -> float:
        """1 where no value repeats."""
        return len(self.distinct) / max(len(self.ordered), 1)

    @property
    def match_chance(self) -> float:
        """The probability that two values drawn at random are equal (Simpson's index)."""
        cells = len(self.ordered)
        return float(self.counts @ self.counts) / cells**2 if cells else 1.0


# A column never changes, and the datasets made of one table all share its columns.
_PROFILES: WeakKeyDictionary[Column, Profile] = WeakKeyDictionary()


def profile_of(column: Column) -> Profile:
    if column not in _PROFILES:
        _PROFILES[column] = _measure(column.values)
    return _PROFILES[column]


def run_starts(values: np.ndarray) -> Indices:
    """The index at which each run of equal values begins."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes.nonzero()[0]


def run_lengths(starts: Indices, total: int) -> Indices:
    return np.concatenate((starts[1:], [total]))[: len(starts)] - starts


def _measure(values: Numbers) -> Profile:
    filled = values
    low = values.min(initial=np.inf)
    if np.isnan(low):
        gaps = int(np.count_nonzero(np.isnan(values)))
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        if len(values) - gaps <= SAMPLE_ROWS:
            filled = values[~np.isnan(values)]
    else:
        gaps, high = 0, values.max(initial=-np.inf)
    sample = filled[sample_positions(len(filled), SAMPLE_ROWS)]
    ordered = np.sort(sample[~np.isnan(sample)] if gaps else sample)
    starts = run_starts(ordered)
    counts = run_lengths(starts, len(ordered))
    distinct = ordered[starts]
    is_whole = bool(max(-low, high) < LARGEST_COUNT and (np.floor(distinct) == distinct).all())
    return Profile(float(low), float(high), gaps, ordered, distinct, counts, is_whole)
