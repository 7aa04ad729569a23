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
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy

from iris_gui.arrays import Numbers
from iris_gui.formatting import format_tick, nice_ceiling, nice_ticks
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import update_description
from iris_gui.ui.kit.layouts import reporting_exceptions

MAX_POINTS = 300
SMALLEST, LARGEST = 1e-12, 1e30
_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache


class _AxisItem(pg.AxisItem):  # type: ignore[misc]
    """Few ticks, in plain numbers. With `logarithmic`, its coordinates are powers of ten."""

    logarithmic = False
    suffix = ""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        tick_spacing = (60 if self.orientation == "bottom" else 28) * theme.current().scale
        step = (
            max(1, math.ceil((high - low) / max(2, size / tick_spacing))) if self.logarithmic else 0
        )
        return [(1, nice_ticks(low, high, size / tick_spacing, step))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        shown = [10.0**value for value in values] if self.logarithmic else values
        return [format_tick(value) + self.suffix for value in shown]

    def value_text(self, coordinate: float) -> str:
        return f"{10.0**coordinate if self.logarithmic else coordinate:.4g}{self.suffix}"


class PlotView(pg.PlotWidget):  # type: ignore[misc]
    """A themed PlotWidget with panning and zooming off, so that its data stays in view."""

    hovered = Signal(object)
    """The data coordinates under the pointer, or None."""
    pressed = Signal(QPointF)
    dragged = Signal(QPointF)

    def __init__(self) -> None:
        self._epochs: tuple[int, Callable[[float], Any]] | None = None
        self._epoch_ticks: list[tuple[float, str]] = []
        self.x_axis, self.y_axis = _AxisItem("bottom"), _AxisItem("left")
        super().__init__(axisItems={"bottom": self.x_axis, "left": self.y_axis}, enableMenu=False)
        self.view_box = self.getPlotItem().getViewBox()
        self.view_box.setMouseEnabled(False, False)
        self.view_box.disableAutoRange()
        for axis in (self.x_axis, self.y_axis):
            axis.setCacheMode(_CACHED)
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 8, 14, 0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setStyleSheet("border: none")
        self._range: tuple[float, ...] = ()
        self._has_y_title = False
        self.setAccessibleName(tr("Plot"))

    def apply_theme(self, x_title: str, y_title: str) -> None:
        """Apply the theme, which pyqtgraph does not follow by itself, and name the axes."""
        style, font = theme.current(), QFont()
        font.setPixelSize(style.px(11))
        self.setBackground(style.card)
        for axis, title in ((self.x_axis, x_title), (self.y_axis, y_title)):
            axis.enableAutoSIPrefix(False)
            axis.setPen(style.line)
            axis.setTextPen(style.muted)
            axis.setStyle(tickFont=font, tickLength=4, hideOverlappingLabels=False)
            axis.setLabel(escape(title), color=style.muted, **{"font-size": f"{style.px(12)}px"})
            axis.showLabel(bool(title))
        self._has_y_title = bool(y_title)
        if x_title and y_title:
            self.setAccessibleName(tr("{y} against {x}.").format(x=x_title, y=y_title))
        self._fit_y_axis_width()
        self.x_axis.setHeight(style.px(36))

    def set_range(self, left: float, right: float, bottom: float, top: float) -> None:
        if (left, right, bottom, top) != self._range:  # a moving axis paints everything twice
            self._range = (left, right, bottom, top)
            self.view_box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
            self._fit_y_axis_width()

    def _fit_y_axis_width(self) -> None:
        """Widen the y axis, since pyqtgraph omits tick labels that do not fit."""
        bottom, top = self._range[2:] or (0.0, 1.0)
        tick_values = nice_ticks(bottom, top, 8, step=1 if self.y_axis.logarithmic else 0)
        ticks = self.y_axis.tickStrings(tick_values, 1, 1)
        width = max(34, 12 + 7 * max(map(len, ticks), default=0)) + 18 * self._has_y_title
        if self.y_axis.fixedWidth != theme.current().px(width):
            self.y_axis.setWidth(theme.current().px(width))

    def set_epoch_range(
        self,
        last: int,
        epoch_to_x: Callable[[float], Any],
        bottom: float,
        top: float,
        right_padding: float = 0.02,
    ) -> None:
        """Set the range for curves whose epochs `epoch_to_x` maps to [0, 1]."""
        self._epochs = last, epoch_to_x
        self._update_epoch_ticks()
        self.set_range(-0.02, 1 + right_padding, bottom, top)

    def summary(self) -> str:
        """Say in words how each named curve runs, and where the dots lie, for a screen reader."""
        curve = tr("{name}: from {first} to {last}, lowest {low}, highest {high}.")
        dots = tr("Dots: {count:,}. The lowest is at {lowest}, and the highest at {highest}.")
        sentences = []
        for item in self.view_box.childGroup.childItems():
            is_curve = isinstance(item, pg.PlotCurveItem) and item.name()
            if not item.isVisible() or not (is_curve or isinstance(item, pg.ScatterPlotItem)):
                continue
            points = np.column_stack(item.getData())
            if not len(points := points[np.isfinite(points).all(axis=1)]):
                continue
            (x, y), y_text = points.T, self.y_axis.value_text
            if is_curve:
                ends = {"first": y[0], "last": y[-1], "low": y.min(), "high": y.max()}
                texts = {key: y_text(value) for key, value in ends.items()}
                sentences.append(curve.format(name=item.name(), **texts))
            else:
                lowest, highest = (
                    f"({self.x_axis.value_text(x[index])}, {y_text(y[index])})"
                    for index in (y.argmin(), y.argmax())
                )
                sentences.append(dots.format(count=len(x), lowest=lowest, highest=highest))
        return " ".join(sentences) or tr("Nothing is plotted yet.")

    def paintEvent(self, event: QPaintEvent) -> None:
        with reporting_exceptions():
            super().paintEvent(event)
            update_description(self, self.summary)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._update_epoch_ticks()

    def _update_epoch_ticks(self) -> None:
        if self._epochs is None:
            return
        (last, epoch_to_x), style = self._epochs, theme.current()
        digit = style.px(7) / max(1, self.width() - style.px(64))
        ticks = [(1.0, f"{last:,}")]
        for epoch in [10**power for power in range(9, -1, -1)]:
            at, text = float(epoch_to_x(epoch)), f"{epoch:,}"
            needed = digit * ((len(text) + len(ticks[-1][1])) / 2 + 1)
            if 2 * digit < at < ticks[-1][0] - needed:
                ticks.append((at, text))
        if ticks != self._epoch_ticks:
            self._epoch_ticks = ticks
            self.x_axis.setTicks([[*ticks, (0.0, "0")]])

    def add_curve(self) -> Any:
        item = pg.PlotCurveItem(antialias=True, connect="finite")
        item.setSegmentedLineMode("on")  # a wide pen along one long path is very slow
        self.view_box.addItem(item, ignoreBounds=True)
        return item

    def add_label(self, anchor: tuple[float, float]) -> Any:
        """Add text that is placed in data coordinates. `set_label` fills it."""
        item = pg.TextItem(anchor=anchor)
        self.view_box.addItem(item, ignoreBounds=True)
        return item

    def set_label(self, item: Any, text: str, colour: str) -> None:
        font = QFont(self.font())
        font.setPixelSize(theme.current().px(11))
        item.setFont(font)
        item.setText(text, colour)

    def add_scatter(self) -> Any:
        item = pg.ScatterPlotItem()
        self.view_box.addItem(item, ignoreBounds=True)
        return item

    @contextmanager
    def uncached(self) -> Iterator[None]:
        """Draw everything as vector shapes rather than from cached pixmaps, for exporting."""
        items = self.scene().items()
        cached = [item for item in items if item.cacheMode() == _CACHED]
        dots = [item for item in items if isinstance(item, pg.ScatterPlotItem)]
        for item in cached:
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        for item in dots:
            item.setExportMode(True, {"antialias": True})
        try:
            yield
        finally:
            for item in dots:
                item.setExportMode(False)
            for item in cached:
                item.setCacheMode(_CACHED)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._data_at(event)
        self.hovered.emit(point if self.view_box.viewRect().contains(point) else None)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(self._data_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _data_at(self, event: QMouseEvent) -> QPointF:
        return QPointF(self.view_box.mapSceneToView(self.mapToScene(event.position().toPoint())))


def name_curve(curve: Any, name: str) -> None:
    """Have a screen reader describe the curve. Guides and cursors stay unnamed."""
    curve.opts["name"] = name


def pen(
    colour: QColor | str, width: float = 2.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> QPen:
    # A cosmetic pen ignores the plot's scale, and with it the screen's.
    pixel_ratio = QGuiApplication.primaryScreen().devicePixelRatio()
    result = QPen(QColor(colour), width * theme.current().scale * pixel_ratio, style)
    result.setCosmetic(True)
    result.setCapStyle(Qt.PenCapStyle.RoundCap)
    return result


def clip_for_plot(values: Numbers, logarithmic: bool = False) -> Numbers:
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
    step = nice_ceiling(high) / 5
    return 0.0, max(1, math.ceil(1.04 * high / step)) * step


def decimate(x: Numbers, y: Numbers, max_points: int = MAX_POINTS) -> tuple[Numbers, Numbers]:
    """Min-max decimation to about `max_points`: the first few, then each bin's extremes."""
    if len(x) <= max_points:
        return x, y
    head = max_points // 5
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
