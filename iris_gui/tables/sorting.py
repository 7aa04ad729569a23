"""Stable sort orders for showing a table's rows. Missing values come last."""

import heapq

import numpy as np

from iris_gui.arrays import Indices, Numbers

_SORT_BLOCK_SIZE = 20_000
"""Sorting holds the interpreter, so the window gets its turn between blocks of this many."""


def sort_order(keys: Numbers, descending: bool) -> Indices:
    return np.argsort(-keys if descending else keys, kind="stable")


def alphabetical_ranks(categories: tuple[str, ...], indices: Numbers) -> Numbers:
    """(rows,) The alphabetical rank of each row's category. Numerals are ranked by size."""
    keys = [_collation_key(category) for category in categories]
    blocks = [
        sorted(range(start, min(start + _SORT_BLOCK_SIZE, len(categories))), key=keys.__getitem__)
        for start in range(0, len(categories), _SORT_BLOCK_SIZE)
    ]
    ranks = np.full(len(categories) + 1, np.nan)
    for rank, index in enumerate(heapq.merge(*blocks, key=keys.__getitem__)):
        ranks[index] = rank
    return ranks[np.nan_to_num(indices, nan=-1).astype(np.intp)]


def _collation_key(category: str) -> str:
    return category.zfill(20) if category.isdecimal() else category.casefold()
