"""A class that is coded in several indicator columns: one-hot, or as a thermometer code."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from iris_gui.arrays import Indices, sample_positions
from iris_gui.tables.guessing import iris
from iris_gui.tables.limits import MAX_CLASSES
from iris_gui.tables.profile import profile_of
from iris_gui.tables.table import Column, Table

FLAG_SHARE = 0.9
ONE_HOT_SHARE = 0.97
"""Both leave room for a few slips of the hand."""


def find_block(columns: Sequence[Column]) -> tuple[Column, ...]:
    """One-hot columns at either end of `columns`, or a thermometer code at their end."""
    for at_end, inwards in ((True, columns[::-1]), (False, columns)):
        flags = list(takewhile(_is_flag, inwards[:MAX_CLASSES]))
        if len(flags) < 2:
            continue
        bits = _bits(flags, sample_positions(len(flags[0].values), 2000))
        bits = bits[:, ~np.isnan(bits).any(axis=0)]
        if not bits.size:
            continue
        one_hot_share = (bits.cumsum(axis=0) == 1).mean(axis=1)
        is_staircase = at_end and _staircase(bits[::-1]).all()
        for size in range(min(len(flags), len(columns) - 1), 1, -1):
            if one_hot_share[size - 1] > ONE_HOT_SHARE or (is_staircase and size == len(flags)):
                return tuple(sorted(flags[:size], key=lambda column: column.position))
    return ()


def shared_start(columns: Sequence[Column]) -> str:
    """`species_` of species_setosa and species_virginica: up to the last mark that all share."""
    names = [column.key for column in columns]
    starts = [names[0][: mark.end()] for mark in re.finditer(r"[_=:]", names[0])]
    shared = [start for start in starts if all(name.startswith(start) for name in names)]
    return shared[-1] if shared else ""


def coded_classes(table: Table, columns: Sequence[Column]) -> tuple[list[str], Indices]:
    """The class names, and (rows,) each row's index among them: -1 for an invalid code."""
    bits = _bits(columns, slice(None))
    one_hot, staircase = bits.sum(axis=0) == 1, _staircase(bits)
    if one_hot.mean() >= staircase.mean():
        start = shared_start(columns)
        names = [column.key.removeprefix(start) or column.key for column in columns]
        indices = np.where(one_hot, bits.argmax(axis=0), -1)
    else:
        size = len(columns)
        names = [str((1,) * (size - k) + (0,) * k) for k in range(size + 1)]
        if size == 2 and len(table.columns) == 6:
            names = list(iris.SPECIES)
        indices = np.where(staircase, size - np.nan_to_num(bits.sum(axis=0)), -1).astype(np.intp)
    present = np.unique(indices[indices >= 0])
    indices = np.where(indices < 0, -1, np.searchsorted(present, indices))
    return [names[i] for i in present], indices


def _is_flag(column: Column) -> bool:
    if not column.is_numeric:
        return [word.lower() for word in column.words] == ["false", "true"]
    return bool(np.isin(profile_of(column).ordered, (0, 1)).mean() > FLAG_SHARE)


def _bits(columns: Sequence[Column], rows: Indices | slice) -> np.ndarray:
    """(columns, rows) as 0 and 1, where False and True count as those. NaN is anything else."""
    values = np.array([column.values[rows] for column in columns])
    return np.where((values == 0) | (values == 1), values, np.nan)


def _staircase(bits: np.ndarray) -> np.ndarray:
    """(rows,) Whether the bits are ones and then zeros, as the article's codes are."""
    return np.asarray((np.diff(bits, axis=0) <= 0).all(axis=0))
