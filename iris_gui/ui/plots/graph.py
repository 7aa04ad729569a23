"""A pyqtgraph plot in the app's style, and a legend that stands clear of it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QMouseEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from iris_gui.state.workspace import Workspace
from iris_gui.tables.table import Numbers
from iris_gui.ui import theme
from iris_gui.ui.plots.canvas import Brush, Canvas

MOST_POINTS = 300
SMALLEST, LARGEST = 1e-12, 1e30


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Few ticks, in plain numbers. With `logarithmic`, its coordinates are powers of ten."""

    logarithmic = False
    suffix = ""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        room = (60 if self.orientation == "bottom" else 28) * theme.current().scale
        step = (high - low) / max(2, size / room)
        step = max(1, math.ceil(step)) if self.logarithmic else round_up(step)
        return [
            (
                step,
                [
                    i * step
                    for i in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)
                ],
            )
        ]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        shown = [10.0**value for value in values] if self.logarithmic else values
        return [
            (f"{v:,.0f}" if 1000 <= abs(v) < 1e7 and spacing >= 1 else f"{v:.6g}") + self.suffix
            for v in shown
        ]


class Graph(pg.PlotWidget):  # type: ignore[misc]
    """Fixed to its data: the wheel and dragging cannot lose the picture."""

    pointed = Signal(object)
    """The data coordinates under the pointer, or None."""
    pressed = Signal(QPointF)
    dragged = Signal(QPointF)

    def __init__(self) -> None:
        self.across, self.up = _Axis("bottom"), _Axis("left")
        super().__init__(axisItems={"bottom": self.across, "left": self.up}, enableMenu=False)
        self.box = self.getPlotItem().getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 8, 18, 0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setStyleSheet("border: none")
        self._epoch_ticks: list[int] = []
        self._span: tuple[float, ...] = ()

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
        self.up.setWidth(look.px(52))
        self.across.setHeight(look.px(36))

    def span(self, left: float, right: float, bottom: float, top: float) -> None:
        if (left, right, bottom, top) != self._span:  # a moving axis paints everything twice
            self._span = (left, right, bottom, top)
            self.box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)

    def span_epochs(self, last: int, bottom: float, top: float, spare: float = 0.02) -> None:
        """For curves drawn against `stretched` epochs."""
        end = float(stretched(max(1, last)))
        marks = [m * 10**p for p in range(10) for m in ((1, 3) if last <= 1000 else (1,))]
        ticks = [0, *(mark for mark in marks if stretched(mark) < 0.87 * end), last]
        if ticks != self._epoch_ticks:
            self._epoch_ticks = ticks
            self.across.setTicks([[(float(stretched(tick)), f"{tick:,}") for tick in ticks]])
        self.span(-0.02 * end, (1 + spare) * end, bottom, top)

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
        """For exporting: markers are drawn as shapes, not as the pictures kept for the screen."""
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


class Entry(NamedTuple):
    """In a legend: text after a line, a class's marker, a glyph, or nothing."""

    text: str
    key: QPen | int | str | None = None


class Legend(Canvas):
    def __init__(self, workspace: Workspace, lines: int = 1) -> None:
        super().__init__(workspace, "", "")
        self._lines = lines
        self.entries: Sequence[Sequence[Entry]] = ()

    def refresh(self) -> None:
        if self.is_new("look"):
            self.fix_size(17 * self._lines)

    def show_entries(self, *lines: Sequence[Entry]) -> None:
        self.entries = lines
        self.update()

    def draw(self, brush: Brush) -> None:
        look, height = brush.look, self.height() / self._lines
        for number, entries in enumerate(self.entries):
            x, y = 0.0, (number + 0.5) * height
            for text, key in entries:
                room = 0 if key is None else look.px(22 if isinstance(key, QPen) else 15)
                if x + room + look.px(24) > self.width():
                    break
                if isinstance(key, QPen):
                    brush.setPen(key)
                    brush.line(x + 1, y, x + look.px(16), y)
                elif isinstance(key, int):
                    theme.draw_marker(brush, key, QPointF(x + look.px(6), y), look.px(9))
                elif key:
                    brush.write(QRectF(x, y - height / 2, room, height), key, colour=look.ink)
                brush.write(QRectF(x + room, y - height / 2, self.width() - x - room, height), text)
                x += room + brush.width_of(text) + look.px(12)


def pen(
    colour: QColor | str, width: float = 2.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> QPen:
    # A cosmetic pen ignores the plot's scale, and with it the screen's.
    density = QGuiApplication.primaryScreen().devicePixelRatio()
    result = QPen(QColor(colour), width * theme.current().scale * density, style)
    result.setCosmetic(True)
    result.setCapStyle(Qt.PenCapStyle.RoundCap)
    return result


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten, so that ranges change in rare jumps."""
    if not SMALLEST**20 < value < math.inf:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * step for step in (1, 2, 5, 10) if value <= power * step * (1 + 1e-9))


def stretched(epochs: ArrayLike) -> Numbers:
    """Where epochs go on an axis. The first few, in which most is learned, get most of the room."""
    return np.asarray(np.log1p(epochs), float)


def drawable(values: Numbers, logarithmic: bool = False) -> Numbers:
    """Errors within what can be plotted. NaN stays a gap."""
    return (
        np.log10(np.clip(values, SMALLEST, LARGEST)) if logarithmic else np.minimum(values, LARGEST)
    )


def error_range(values: Numbers, logarithmic: bool) -> tuple[float, float]:
    """For values that `drawable` has given."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    if logarithmic:
        return math.floor(low), max(math.ceil(high * 2 + 0.1) / 2, math.floor(low) + 1)
    step = round_up(high) / 5
    return 0.0, max(1, math.ceil(1.04 * high / step)) * step


def thinned(x: Numbers, y: Numbers, most: int = MOST_POINTS) -> tuple[Numbers, Numbers]:
    """At most about `most` points: the first few, then the lowest and highest of each stretch."""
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
