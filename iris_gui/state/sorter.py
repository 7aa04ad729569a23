"""The order in which the Data page shows the rows. The table itself is never sorted."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from PySide6.QtCore import QObject, Signal

from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import as_job
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.tables.sorting import alphabetical_ranks, sort_order
from iris_gui.training.splitting.split import Split

_QUICK_ROWS = 10_000


class LeadingColumn(Enum):
    """The columns that stand before the table's own."""

    USE = auto()
    TARGET = auto()


SortKey = LeadingColumn | int
"""A column of the table's own is given by its position."""


@dataclass(frozen=True, eq=False)
class SortOrder:
    """A permutation of the rows, and its inverse."""

    key: SortKey
    descending: bool
    rows: Indices
    """The row that is shown in each place."""
    ranks: Indices
    """The position at which each row is shown."""


class RowSorter(QObject):
    """Sorts the rows for display, in the background if there are many."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document, self.queue = document, JobQueue(self)
        self._wanted: tuple[SortKey, bool] | None = None
        self._sorting: SortOrder | None = None
        self._table = document.dataset.table
        document.replacing.connect(self._reset)
        document.changed.connect(self._on_document_changed)

    @property
    def sorting(self) -> SortOrder | None:
        """An edited row stays in its place until the next sort, as in a spreadsheet."""
        return self._sorting if self._table.lines is self._document.dataset.table.lines else None

    def sort_by(self, key: SortKey) -> None:
        """Upwards, then downwards, and the third time, as the table has them."""
        if self._wanted == (key, True):
            self._reset()
            self.changed.emit()
        else:
            self._wanted = key, self._wanted == (key, False)
            self._sort(*self._wanted)

    def _reset(self) -> None:
        self._wanted = self._sorting = None
        self.queue.cancel()

    def _on_document_changed(self) -> None:
        before, table = self._table, self._document.dataset.table
        if table.lines is before.lines:
            return
        self._table, self._sorting = table, None
        if len(table.columns) != len(before.columns):
            self._reset()
        elif self._wanted:
            self._sort(*self._wanted)

    def _sort(self, key: SortKey, descending: bool) -> None:
        split = self._document.run.split

        def work() -> SortOrder:
            rows = sort_order(_keys(split, key), descending)
            ranks = np.empty_like(rows)
            ranks[rows] = np.arange(len(rows))
            return SortOrder(key, descending, rows, ranks)

        def done(sorting: SortOrder) -> None:
            self._sorting = sorting

        self.queue.start(JobRequest(as_job(work), done), len(split.dataset.table) <= _QUICK_ROWS)


def _keys(split: Split, key: SortKey) -> Numbers:
    dataset = split.dataset
    if key is LeadingColumn.USE:
        return np.where(np.isnan(dataset.targets), 2.0 + dataset.table.is_excluded, split.is_test)
    if key is LeadingColumn.TARGET:
        return (
            alphabetical_ranks(dataset.classes, dataset.targets)
            if dataset.classes
            else dataset.targets
        )
    column = dataset.table.columns[key]
    return column.spec.sort_keys(column.values)
