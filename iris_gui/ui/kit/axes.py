"""The axes of a directly painted plot, and the mapping between data and pixels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize

from iris_gui.arrays import Numbers
from iris_gui.formatting import format_tick, nice_ticks
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Painter

_MAX_PIXEL = 1e5


class Axis(NamedTuple):
    """An axis's title, limits and kind of tick labels."""

    title: str
    low: float
    high: float
    categories: Sequence[str] = ()
    """The labels at 0, 1, 2 and so on, if the axis is categorical."""
    is_percentage: bool = False
    own_ticks: Callable[[float, float, float], list[tuple[float, str]]] | None = None
    """From the limits and the most ticks, to places and labels, as for dates."""

    def ticks(self, max_count: float) -> list[tuple[float, str]]:
        if self.own_ticks:
            return self.own_ticks(self.low, self.high, max_count)
        if self.categories:
            step = int(len(self.categories) / max(1, 2 * max_count)) + 1
            return [
                (value, self.categories[value]) for value in range(0, len(self.categories), step)
            ]
        coordinates = nice_ticks(self.low, self.high, max_count)
        return [
            (x, f"{100 * x:.6g}%" if self.is_percentage else format_tick(x)) for x in coordinates
        ]


class Axes:
    """Two axes laid out for a widget's size. `area` is the rectangle that they enclose.

    With `equal_aspect`, it is narrowed until a unit is no longer across than up.
    """

    def __init__(
        self, x_axis: Axis, y_axis: Axis, size: QSize, painter: Painter, equal_aspect: bool = False
    ) -> None:
        self.x_axis, self.y_axis, self._size = x_axis, y_axis, size
        style, self._line = painter.style, painter.metrics.height()
        height = max(1, size.height() - 2 * self._line - style.px(8))
        self._y_ticks = y_axis.ticks(height / style.px(34))
        widest = max((painter.text_width(text) for _, text in self._y_ticks), default=0)
        left = self._line + min(widest, size.width() / 4) + style.px(6)
        self._origin = np.array([x_axis.low, y_axis.low])
        spans = np.array([x_axis.high, y_axis.high]) - self._origin
        spans = np.where(spans > 0, spans, 1)
        room = max(1, size.width() - left - style.px(2))
        width = min(room, height * spans[0] / spans[1]) if equal_aspect else room
        self._inset = (room - width) / 2
        self.area = QRectF(left + self._inset, style.px(6), width, height)
        self._corner = np.array([self.area.left(), self.area.bottom()])
        self._scale = np.array([width, -height]) / spans

    def to_pixels(self, coordinates: Numbers) -> Numbers:
        """Map data coordinates to pixels. Both have shape (..., 2)."""
        with np.errstate(all="ignore"):
            pixels = self._corner + (coordinates - self._origin) * self._scale
        return np.asarray(np.clip(pixels, -_MAX_PIXEL, _MAX_PIXEL))

    def to_clipped_pixels(self, coordinates: Numbers) -> Numbers:
        """Like `to_pixels`, but clipped to the plot area."""
        area = self.area
        low = (area.left(), area.top())
        high = (area.right(), area.bottom())
        return np.asarray(np.clip(self.to_pixels(coordinates), low, high))

    def overshoot(self, coordinates: Numbers) -> Numbers:
        """Return how many pixels each point lies beyond the plot area, in x and y: 0 inside it."""
        return np.asarray(
            np.rint(self.to_pixels(coordinates) - self.to_clipped_pixels(coordinates))
        )

    def to_data(self, point: QPointF) -> Numbers:
        """Map a pixel to data coordinates, clipped to the axes' limits."""
        value = self._origin + ((point.x(), point.y()) - self._corner) / self._scale
        return np.asarray(np.clip(value, self._origin, (self.x_axis.high, self.y_axis.high)))

    def draw(self, painter: Painter) -> None:
        area, line, style = self.area, self._line, painter.style
        painter.set_stroke(style.line)
        painter.drawRect(area)
        for value, text in self._y_ticks:
            y = self.to_pixels(np.array([0, value]))[1]
            painter.draw_text(
                QRectF(line, max(0, y - line / 2), area.left() - line - 4, line), text, RIGHT
            )
        ticks = self.x_axis.ticks(area.width() / style.px(56))
        reached = -np.inf
        max_width = area.width() / max(1, len(ticks)) - 4 if self.x_axis.categories else 200
        for value, text in ticks:
            width = min(max_width, painter.text_width(text))
            x = min(self.to_pixels(np.array([value, 0]))[0] - width / 2, self._size.width() - width)
            if x > reached:
                painter.draw_text(QRectF(x, area.bottom() + 2, width, line), text, CENTRE)
                reached = x + width + 3
        below = QRectF(0, area.bottom() + line + 2, self._size.width() - self._inset, line)
        if painter.fits(self.x_axis.title, area.width()):
            below.setLeft(area.left())
        painter.draw_text(below, self.x_axis.title, CENTRE)
        beside = area.bottom() if painter.fits(self.y_axis.title, area.height()) else below.top()
        painter.draw_vertical_text(QRectF(self._inset, 0, line, beside), self.y_axis.title, CENTRE)
