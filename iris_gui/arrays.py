"""Type aliases for NumPy arrays, and a repeatable sample of rows."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
"""In the precision of training: 32 or 64 bits."""
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


@lru_cache(maxsize=8)
def sample_positions(count: int, limit: int) -> Indices:
    """Return at most `limit` sorted positions below `count`, always the same ones."""
    if count <= limit:
        return np.arange(count)
    # At random, since every nth row could fall in step with a repeating design.
    return np.sort(np.random.default_rng(0).choice(count, limit, replace=False))


def mean_ranks(values: Numbers) -> Numbers:
    """Equal values share their mean rank."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2)[codes])
