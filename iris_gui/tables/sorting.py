"""Stable sort orders for showing a table's rows. Missing values come last."""

import heapq

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.table import Column

_WORDS_AT_ONCE = 20_000
"""Sorting holds the interpreter, so the window gets its turn between blocks of this many."""


def order_of(keys: Numbers, descending: bool) -> Indices:
    return np.argsort(-keys if descending else keys, kind="stable")


def keys_of(column: Column) -> Numbers:
    return column.values if column.is_numeric else alphabetical(column.words, column.values)


def alphabetical(words: tuple[str, ...], indices: Numbers) -> Numbers:
    """(rows,) The alphabetical rank of each row's category. Numerals are ranked by size."""
    keys = [_key_of(word) for word in words]
    blocks = [
        sorted(range(start, min(start + _WORDS_AT_ONCE, len(words))), key=keys.__getitem__)
        for start in range(0, len(words), _WORDS_AT_ONCE)
    ]
    places = np.full(len(words) + 1, np.nan)
    for place, index in enumerate(heapq.merge(*blocks, key=keys.__getitem__)):
        places[index] = place
    return places[np.nan_to_num(indices, nan=-1).astype(np.intp)]


def _key_of(word: str) -> str:
    return word.zfill(20) if word.isdecimal() else word.casefold()
