"""What the user is looking at and pointing at. None of it is part of the project."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.split_summary import summarise_split
from iris_gui.arrays import Indices, Numbers
from iris_gui.state.document import Document

WeightIndex = tuple[int, int, int]
"""A layer, and a row and column of its matrix."""
UnitIndex = tuple[int, int]
"""A layer, counted from the first hidden one, and a unit in it."""
_NO_ROWS = np.zeros(0, np.intp)


class Focus(QObject):
    """The selection, the form's values, and the weight, unit and ensemble member in view."""

    changed = Signal()

    rows: Indices
    """The one selection."""
    values: Numbers
    """(features,) in the form, as a table holds them. Each change makes a new array."""
    unreadable: frozenset[int]
    map_features: tuple[int, ...]

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.weight: WeightIndex | None = None
        self.unit: UnitIndex | None = None
        self.member = 0
        self.unticked_runs: frozenset[int] = frozenset()
        self._split, self._network = document.snapshot.split, document.run.network
        self._reset()
        document.replaced.connect(self._forget_runs)
        document.changed.connect(self._on_document_changed)

    @property
    def is_current(self) -> bool:
        """False between a change of the document's split and the signal that reports it."""
        return self._split is self._document.run.split

    def select(self, rows: Indices | list[int]) -> None:
        self.select_silently(rows)
        self.changed.emit()

    def select_silently(self, rows: Indices | list[int]) -> None:
        """Select rows without emitting `changed`."""
        self.rows = np.asarray(rows, np.intp)
        if len(rows):
            self.values = self._split.dataset.values(rows[:1])[0]
            self.unreadable = frozenset()

    def set_values(self, changes: dict[int, float | None]) -> None:
        """Change the form, by feature. NaN is an empty field, and None is one that is no number."""
        self.values, self.rows = self.values.copy(), _NO_ROWS
        for feature, value in changes.items():
            self.values[feature] = np.nan if value is None else value
        bad = {feature for feature, value in changes.items() if value is None}
        self.unreadable = self.unreadable.difference(changes) | bad
        self.changed.emit()

    def point_at(self, weight: WeightIndex | None = None, unit: UnitIndex | None = None) -> None:
        if (weight, unit) != (self.weight, self.unit):
            self.weight, self.unit = weight, unit
            self.changed.emit()

    def choose_member(self, member: int) -> None:
        self.member = member
        self.changed.emit()

    def choose_map_features(self, features: tuple[int, ...]) -> None:
        self.map_features = features
        self.changed.emit()

    def set_run_ticked(self, number: int, ticked: bool) -> None:
        self.unticked_runs = (
            self.unticked_runs - {number} if ticked else self.unticked_runs | {number}
        )
        self.changed.emit()

    def _on_document_changed(self) -> None:
        run, before = self._document.run, self._split
        self.member = min(self.member, run.settings.members - 1)
        if run.network != self._network:
            self._network, self.weight, self.unit = run.network, None, None
        if run.split is before:
            return
        self._split = run.split
        has_same_rows = run.split.dataset.table.lines is before.dataset.table.lines
        selected = self.rows if has_same_rows else _NO_ROWS
        if run.split.schema.features != before.schema.features or not self._is_same_file:
            self._reset()
        self.select_silently(selected)  # a cell of theirs may have been edited

    def _forget_runs(self) -> None:
        self.unticked_runs, self._is_same_file = frozenset(), False

    def _reset(self) -> None:
        summary = summarise_split(self._split)
        self.values, self.map_features = summary.typical_row, summary.informative_features
        self.rows, self.unreadable = _NO_ROWS, frozenset()
        self._is_same_file = True
