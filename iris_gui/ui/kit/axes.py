"""The axes of a directly painted plot, and the mapping between data and pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize

from iris_gui.arrays import Numbers
from iris_gui.ticks import round_ticks, tick_text
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Brush

_FAR = 1e5


class Axis(NamedTuple):
    """An axis's title, limits and kind of tick labels."""

    title: str
    low: float
    high: float
    words: Sequence[str] = ()
    """The labels at 0, 1, 2 and so on, if the axis is categorical."""
    is_share: bool = False

    def ticks(self, most: float) -> list[tuple[float, str]]:
        if self.words:
            step = int(len(self.words) / max(1, 2 * most)) + 1
            return [(place, self.words[place]) for place in range(0, len(self.words), step)]
        places = round_ticks(self.low, self.high, most)
        return [(x, f"{100 * x:.6g}%" if self.is_share else tick_text(x)) for x in places]


class Axes:
    """Two axes laid out for a widget's size. `area` is the rectangle that they enclose."""

    def __init__(self, across: Axis, up: Axis, size: QSize, brush: Brush) -> None:
        self.across, self.up, self._size = across, up, size
        look, self._line = brush.look, brush.metrics.height()
        height = max(1, size.height() - 2 * self._line - look.px(8))
        self._up_ticks = up.ticks(height / look.px(34))
        widest = max((brush.width_of(text) for _, text in self._up_ticks), default=0)
        left = self._line + min(widest, size.width() / 4) + look.px(6)
        self.area = QRectF(left, look.px(6), max(1, size.width() - left - look.px(2)), height)
        self._corner = np.array([self.area.left(), self.area.bottom()])
        self._origin = np.array([across.low, up.low])
        spans = np.array([across.high, up.high]) - self._origin
        self._scale = np.array([self.area.width(), -height]) / np.where(spans > 0, spans, 1)

    def pixels_of(self, places: Numbers) -> Numbers:
        """Map data coordinates to pixels. Both have shape (..., 2)."""
        with np.errstate(all="ignore"):
            pixels = self._corner + (places - self._origin) * self._scale
        return np.asarray(np.clip(pixels, -_FAR, _FAR))

    def pixels_inside(self, places: Numbers) -> Numbers:
        """Like `to_pixels`, but clipped to the plot area."""
        area = self.area
        low = (area.left(), area.top())
        high = (area.right(), area.bottom())
        return np.asarray(np.clip(self.pixels_of(places), low, high))

    def place_of(self, point: QPointF) -> Numbers:
        """Map a pixel to data coordinates, clipped to the axes' limits."""
        place = self._origin + ((point.x(), point.y()) - self._corner) / self._scale
        return np.asarray(np.clip(place, self._origin, (self.across.high, self.up.high)))

    def draw(self, brush: Brush) -> None:
        area, line, look = self.area, self._line, brush.look
        brush.stroke(look.line)
        brush.drawRect(area)
        for place, text in self._up_ticks:
            y = self.pixels_of(np.array([0, place]))[1]
            brush.write(
                QRectF(line, max(0, y - line / 2), area.left() - line - 4, line), text, RIGHT
            )
        ticks = self.across.ticks(area.width() / look.px(56))
        reached = -np.inf
        room = area.width() / max(1, len(ticks)) - 4 if self.across.words else 200
        for place, text in ticks:
            width = min(room, brush.width_of(text))
            x = min(self.pixels_of(np.array([place, 0]))[0] - width / 2, self._size.width() - width)
            if x > reached:
                brush.write(QRectF(x, area.bottom() + 2, width, line), text, CENTRE)
                reached = x + width + 3
        below = QRectF(0, area.bottom() + line + 2, self._size.width(), line)
        if brush.fits(self.across.title, area.width()):
            below.setLeft(area.left())
        brush.write(below, self.across.title, CENTRE)
        beside = area.bottom() if brush.fits(self.up.title, area.height()) else below.top()
        brush.write_upwards(QRectF(0, 0, line, beside), self.up.title, CENTRE)
