"""A pyqtgraph plot in the app's style."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QMouseEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy

from iris_gui.arrays import Numbers
from iris_gui.ticks import round_ticks, round_up, tick_text
from iris_gui.ui.kit import theme

MOST_POINTS = 300
SMALLEST, LARGEST = 1e-12, 1e30


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Few ticks, in plain numbers. With `logarithmic`, its coordinates are powers of ten."""

    logarithmic = False
    suffix = ""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        room = (60 if self.orientation == "bottom" else 28) * theme.current().scale
        step = max(1, math.ceil((high - low) / max(2, size / room))) if self.logarithmic else 0
        return [(1, round_ticks(low, high, size / room, step))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        shown = [10.0**value for value in values] if self.logarithmic else values
        return [tick_text(value) + self.suffix for value in shown]


class Graph(pg.PlotWidget):  # type: ignore[misc]
    """A themed PlotWidget with panning and zooming off, so that its data stays in view."""

    pointed = Signal(object)
    """The data coordinates under the pointer, or None."""
    pressed = Signal(QPointF)
    dragged = Signal(QPointF)

    def __init__(self) -> None:
        self._epochs: tuple[int, Callable[[float], Any]] | None = None
        self._epoch_ticks: list[tuple[float, str]] = []
        self.across, self.up = _Axis("bottom"), _Axis("left")
        super().__init__(axisItems={"bottom": self.across, "left": self.up}, enableMenu=False)
        self.box = self.getPlotItem().getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 8, 14, 0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setStyleSheet("border: none")
        self._span: tuple[float, ...] = ()
        self._has_up_title = False

    def dress(self, across: str, up: str) -> None:
        """Apply the theme, which pyqtgraph does not follow by itself, and name the axes."""
        look, font = theme.current(), QFont()
        font.setPixelSize(look.px(11))
        self.setBackground(look.card)
        for axis, title in ((self.across, across), (self.up, up)):
            axis.enableAutoSIPrefix(False)
            axis.setPen(look.line)
            axis.setTextPen(look.muted)
            axis.setStyle(tickFont=font, tickLength=4, hideOverlappingLabels=False)
            axis.setLabel(escape(title), color=look.muted, **{"font-size": f"{look.px(12)}px"})
            axis.showLabel(bool(title))
        self._has_up_title = bool(up)
        self._fit_numbers()
        self.across.setHeight(look.px(36))

    def span(self, left: float, right: float, bottom: float, top: float) -> None:
        if (left, right, bottom, top) != self._span:  # a moving axis paints everything twice
            self._span = (left, right, bottom, top)
            self.box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
            self._fit_numbers()

    def _fit_numbers(self) -> None:
        """Widen the y axis, since pyqtgraph omits tick labels that do not fit."""
        bottom, top = self._span[2:] or (0.0, 1.0)
        places = round_ticks(bottom, top, 8, step=1 if self.up.logarithmic else 0)
        ticks = self.up.tickStrings(places, 1, 1)
        width = max(34, 8 + 7 * max(map(len, ticks), default=0)) + 18 * self._has_up_title
        if self.up.fixedWidth != theme.current().px(width):
            self.up.setWidth(theme.current().px(width))

    def span_epochs(
        self,
        last: int,
        place: Callable[[float], Any],
        bottom: float,
        top: float,
        spare: float = 0.02,
    ) -> None:
        """Set the range for curves whose epochs `epoch_to_x` maps to [0, 1]."""
        self._epochs = last, place
        self._mark_epochs()
        self.span(-0.02, 1 + spare, bottom, top)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._mark_epochs()

    def _mark_epochs(self) -> None:
        if self._epochs is None:
            return
        (last, place), look = self._epochs, theme.current()
        digit = look.px(7) / max(1, self.width() - look.px(64))
        ticks = [(1.0, f"{last:,}")]
        for epoch in [10**power for power in range(9, -1, -1)]:
            at, text = float(place(epoch)), f"{epoch:,}"
            needed = digit * ((len(text) + len(ticks[-1][1])) / 2 + 1)
            if 2 * digit < at < ticks[-1][0] - needed:
                ticks.append((at, text))
        if ticks != self._epoch_ticks:
            self._epoch_ticks = ticks
            self.across.setTicks([[*ticks, (0.0, "0")]])

    def curve(self) -> Any:
        item = pg.PlotCurveItem(antialias=True, connect="finite")
        item.setSegmentedLineMode("on")  # a wide pen along one long path is very slow
        self.box.addItem(item, ignoreBounds=True)
        return item

    def dots(self) -> Any:
        item = pg.ScatterPlotItem()
        self.box.addItem(item, ignoreBounds=True)
        return item

    @contextmanager
    def uncached(self) -> Iterator[None]:
        """Draw markers as vector shapes rather than cached pixmaps, for exporting."""
        dots = [item for item in self.box.allChildren() if isinstance(item, pg.ScatterPlotItem)]
        modes = [item.cacheMode() for item in dots]
        for item in dots:
            item.setCacheMode(item.CacheMode.NoCache)
            item.setExportMode(True, {"antialias": True})
        try:
            yield
        finally:
            for item, mode in zip(dots, modes, strict=True):
                item.setExportMode(False)
                item.setCacheMode(mode)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._data_at(event)
        self.pointed.emit(point if self.box.viewRect().contains(point) else None)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(self._data_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _data_at(self, event: QMouseEvent) -> QPointF:
        return QPointF(self.box.mapSceneToView(self.mapToScene(event.position().toPoint())))


def pen(
    colour: QColor | str, width: float = 2.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> QPen:
    # A cosmetic pen ignores the plot's scale, and with it the screen's.
    density = QGuiApplication.primaryScreen().devicePixelRatio()
    result = QPen(QColor(colour), width * theme.current().scale * density, style)
    result.setCosmetic(True)
    result.setCapStyle(Qt.PenCapStyle.RoundCap)
    return result


def drawable(values: Numbers, logarithmic: bool = False) -> Numbers:
    """Clip losses to a plottable range, taking log10 if asked. NaN stays NaN."""
    return (
        np.log10(np.clip(values, SMALLEST, LARGEST)) if logarithmic else np.minimum(values, LARGEST)
    )


def error_range(values: Numbers, logarithmic: bool) -> tuple[float, float]:
    """Return round axis limits for values from `clip_for_plot`."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    if logarithmic:
        return math.floor(low), max(math.ceil(high * 2 + 0.1) / 2, math.floor(low) + 1)
    step = round_up(high) / 5
    return 0.0, max(1, math.ceil(1.04 * high / step)) * step


def thinned(x: Numbers, y: Numbers, most: int = MOST_POINTS) -> tuple[Numbers, Numbers]:
    """Min-max decimation to about `max_points`: the first few, then each bin's extremes."""
    if len(x) <= most:
        return x, y
    head = most // 5
    size = -(-(len(x) - head) // (2 * head))
    whole = (len(x) - head) // size * size
    groups = y[head : head + whole].reshape(-1, size)
    starts = np.arange(head, head + whole, size)
    kept = [
        np.arange(head),
        starts + groups.argmin(axis=1),
        starts + groups.argmax(axis=1),
        [len(x) - 1],
    ]
    chosen = np.unique(np.concatenate(kept))
    return x[chosen], y[chosen]
