"""Release 2's repeatable sample of rows. Frozen."""

from functools import lru_cache

import numpy as np

from iris_gui.arrays import Indices


@lru_cache(maxsize=8)
def sample(count: int, limit: int) -> Indices:
    """At most `limit` sorted positions below `count`."""
    if count <= limit:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, limit, replace=False))
