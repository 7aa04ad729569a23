"""Append-only storage for a column, so that adding a row does not copy the table."""

import numpy as np

from iris_gui.arrays import Numbers

ROWS_PER_SPARE = 64


def capacity_for(rows: int) -> int:
    """How many rows to allocate for a column that has this many."""
    return rows + rows // ROWS_PER_SPARE


class ColumnBuffer:
    """An array with spare capacity, shared by the versions of a column that differ in length.

    Each version's values are a slice from the start. Only the longest can be extended in place, and
    that writes past the end of every slice, so no version's values ever change.
    """

    def __init__(self, storage: Numbers, rows: int) -> None:
        self._storage = storage
        self.values = storage[:rows]
        """The longest version."""

    @classmethod
    def copy_of(cls, *pieces: Numbers) -> "ColumnBuffer":
        """A new buffer that holds the pieces, concatenated."""
        rows = sum(map(len, pieces))
        buffer = cls(np.empty(capacity_for(rows)), rows)
        np.concatenate(pieces, out=buffer.values)
        return buffer

    def append(self, values: Numbers, more: Numbers) -> "ColumnBuffer":
        """Return a buffer whose `values` are `values` and then `more`: this one, or else a copy."""
        rows = len(values) + len(more)
        if values is not self.values or rows > len(self._storage):
            return ColumnBuffer.copy_of(values, more)
        self._storage[len(values) : rows] = more
        self.values = self._storage[:rows]
        return self


NO_BUFFER = ColumnBuffer(np.empty(0), 0)
"""For a column that has no spare capacity. Appending to it makes a copy."""
