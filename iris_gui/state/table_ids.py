"""Ids that follow a table's rows and columns through edits, reloads and undo."""

from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices
from iris_gui.tables.table import Table

Ids = NDArray[np.int32]


class AxisIds(NamedTuple):
    """The id of each row and of each column of one version of a table."""

    rows: Ids
    columns: Ids


class TableIds:
    """Holds the ids of every version of one open table, for as long as that version exists."""

    def __init__(self) -> None:
        self._ids: WeakKeyDictionary[Table, AxisIds] = WeakKeyDictionary()
        self._count = 0

    def __getitem__(self, table: Table) -> AxisIds:
        if table not in self._ids:
            self._ids[table] = AxisIds(self._new(len(table)), self._new(len(table.columns)))
        return self._ids[table]

    def inherit(
        self,
        new: Table,
        old: Table,
        origins: Indices | None = None,
        column_map: Mapping[int, int] | None = None,
    ) -> None:
        """Give the rows and columns of `new` the ids that they have in `old`.

        `origins` is (rows of `new`,): each one's row in `old`, or -1. By default, a row is the
        one on the same line. `column_map` maps old positions to new; by default, they are the same.
        """
        if new is old:
            return
        rows, columns = self[old]
        if origins is not None:
            rows = self._take(rows, origins)
        elif new.lines is not old.lines:
            rows = self._take(rows, old.rows_at_lines(new.lines))
        if column_map is not None:
            sources = {now: before for before, now in column_map.items()}
            columns = self._take(
                columns, np.array([sources.get(each.position, -1) for each in new.columns])
            )
        self._ids[new] = AxisIds(rows, columns)

    def _take(self, ids: Ids, origins: Indices) -> Ids:
        taken, is_new = ids[origins], origins < 0
        taken[is_new] = self._new(int(is_new.sum()))
        return taken

    def _new(self, count: int) -> Ids:
        self._count += count
        return np.arange(self._count - count, self._count, dtype=np.int32)
