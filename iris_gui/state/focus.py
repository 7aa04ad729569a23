"""What the user is pointing at: the one selection, and the values in the form."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from iris_gui.learning.explain import nearest_rows
from iris_gui.state.document import Document
from iris_gui.tables.table import Indices, Numbers

Weight = tuple[int, int, int]
"""A layer, and a row and column of its matrix."""
_NO_ROWS = np.zeros(0, np.intp)


class Focus(QObject):
    changed = Signal()

    rows: Indices
    values: Numbers
    """(features,) as a table holds them. Each change makes a new array."""
    unreadable: frozenset[int]
    weight: Weight | None
    """The one under the pointer."""

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self._dataset = document.dataset
        self._reset()

    @property
    def row(self) -> int | None:
        """The selected row that the form shows."""
        return int(self.rows[0]) if len(self.rows) else None

    def follow_dataset(self) -> None:
        dataset, previous = self._document.dataset, self._dataset
        self._dataset = dataset
        if dataset.features != previous.features:
            self._reset()

    def select(self, rows: Indices | list[int]) -> None:
        self.rows = np.asarray(rows, np.intp)
        if len(rows):
            self.values, self.unreadable = self._dataset.values(rows[:1])[0], frozenset()
        self.changed.emit()

    def enter(self, changes: dict[int, float | None]) -> None:
        """Change the form, by feature. NaN is an empty field, and None is one that is no number."""
        self.values, self.rows = self.values.copy(), _NO_ROWS
        for feature, value in changes.items():
            self.values[feature] = np.nan if value is None else value
        bad = {feature for feature, value in changes.items() if value is None}
        self.unreadable = self.unreadable.difference(changes) | bad
        self.changed.emit()

    def point_at(self, weight: Weight | None) -> None:
        if weight != self.weight:
            self.weight = weight
            self.changed.emit()

    def _reset(self) -> None:
        exercise = self._document.snapshot.exercise
        self.rows = _NO_ROWS
        typical = exercise.encoder.typical()
        near = self._dataset.values(nearest_rows(exercise, typical, 50))
        self.values = near[np.isnan(near).sum(axis=1).argmin()]  # an ordinary row, without gaps
        self.unreadable = frozenset()
        self.weight = None
