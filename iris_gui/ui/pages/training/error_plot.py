"""A few curves over the epochs, drawn as far as one moment."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QWidget

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.graph import Graph, drawable, error_range, pen, thinned
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.legend import Entry, Legend
from iris_gui.ui.kit.text import named

MOST_CURVES = 3


class Curve(NamedTuple):
    values: Numbers
    pen: QPen
    describe: Callable[[int], str]
    """Its line in the key, for one of its points."""


class History(NamedTuple):
    epochs: Numbers
    curves: Sequence[Curve]
    shown: int
    """How many of the points are drawn."""
    marked: int
    goal: int
    place: Callable[[Any], Numbers]
    """Where epochs go on the axis, from 0 to 1."""
    least_top: float = 0.0


class ErrorPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "errorPlot", tr("Error by epoch"))
        self.graph = Graph()
        self.legend = Legend(MOST_CURVES + 1, entry_per_line=True)
        self.graph.pointed.connect(self._point_at)
        self._cursor = self.graph.curve()
        self.curves = [self.graph.curve() for _ in range(MOST_CURVES)]
        self._history: History | None = None
        self._pointer: float | None = None
        self._is_logarithmic = False
        self.setLayout(vbox(self.legend, (self.graph, 1), spacing=0))

    def dress(self, is_logarithmic: bool) -> None:
        self.graph.up.logarithmic = self._is_logarithmic = is_logarithmic
        self.graph.dress(tr("Epoch"), "")
        self._cursor.setPen(pen(theme.current().line, 1.5))

    def show_history(self, history: History) -> None:
        self._history, log = history, self._is_logarithmic
        values = [drawable(curve.values, log) for curve in history.curves]
        self._range = low, high = error_range(np.concatenate(values), log)
        if not log:
            self._range = low, high = low, max(high, history.least_top)
        self.graph.span_epochs(history.goal, history.place, low - (high - low) / 40, high)
        self._places = history.place(history.epochs[: history.shown])
        for index, item in enumerate(self.curves):
            item.setVisible(index < len(values))
            if index < len(values):
                # A lone point needs some length to be seen.
                places = self._places if history.shown > 1 else np.array([0, 0.012])
                points = thinned(
                    places, np.resize(values[index][: history.shown], len(places)), 160
                )
                item.setData(*points, pen=history.curves[index].pen)
        self._read_out()

    def _read_out(self) -> None:
        if (history := self._history) is None:
            return
        index = history.marked
        if self._pointer is not None:
            index = int(np.abs(self._places - self._pointer).argmin())
        is_marked = index < history.shown - 1
        if is_marked or self._cursor.isVisible():
            self._cursor.setData([self._places[index]] * 2, list(self._range))
            self._cursor.setVisible(is_marked)
        self.legend.show_entries(
            [Entry(curve.describe(index), curve.pen) for curve in history.curves]
        )
        if self._pointer is not None:
            self.graph.setToolTip(tr("Epoch {epoch:,.4g}").format(epoch=history.epochs[index]))

    def _point_at(self, point: QPointF | None) -> None:
        self._pointer = None if point is None else point.x()
        self._read_out()
