"""A directly painted scatter plot, fast enough to redraw while training."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen, QPolygonF

from iris_gui.arrays import Indices, Marks, Numbers
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axes, Axis
from iris_gui.ui.kit.canvas import CENTRE, Brush, Canvas, arrow_step
from iris_gui.ui.kit.marks import Mark, draw_mark, stamp

REACH = 8
NOWHERE = np.zeros((0, 2))


class Points(NamedTuple):
    """The points of a scatter plot, and their markers."""

    places: Numbers
    """Data coordinates, of shape (points, 2)."""
    marks: Sequence[Mark]
    kinds: Indices
    """Each point's index into `markers`, of shape (points,)."""
    outlined: Marks


class Lines(NamedTuple):
    """A polyline or a set of segments, with its pen."""

    places: Numbers
    """Shape (points, 2) for a polyline, or (segments, 4) for separate segments."""
    colour: str
    width: float = 1.5
    is_dashed: bool = False


class ScatterPlot(Canvas):
    """Points over a background image, with lines, rings and a draggable crosshair."""

    point_picked = Signal(int)
    dragged = Signal(float, float)
    released = Signal()

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe: Callable[[int], str] = lambda point: ""
        """Gives a point's tooltip."""
        self.least_steps = (0.0, 0.0)
        """The smallest x and y steps by which an arrow key moves the crosshair."""
        self.cross_colour = ""
        """The colour of a disc under the crosshair, whose prediction may differ from the map's."""
        self.axes: Axes | None = None
        self.points: Points | None = None
        self.rings, self.selected, self.cross = NOWHERE, NOWHERE, NOWHERE
        self.lines: dict[str, Lines] = {}
        self._scales: tuple[Axis, Axis] | None = None
        self._axes_for: object = None
        self._ground: NDArray[np.uint8] | None = None
        self._callout: tuple[Numbers, str] | None = None
        self._is_dragging = False

    def show_axes(self, across: Axis, up: Axis) -> None:
        self._scales, self._axes_for = (across, up), None
        self.forget_layers()

    def show_points(self, points: Points | None) -> None:
        self.points = points
        self.forget_layers("points")

    def show_ground(self, colours: NDArray[np.uint8] | None) -> None:
        """Set the background: RGB of shape (rows, columns, 3), bottom row first."""
        self._ground = colours
        self.update()

    def show_lines(self, name: str, lines: Lines | None) -> None:
        self.lines = {key: each for key, each in {**self.lines, name: lines}.items() if each}
        self.update()

    def show_rings(self, places: Numbers) -> None:
        self.rings = places
        self.update()

    def show_focus(self, selected: Numbers, cross: Numbers = NOWHERE) -> None:
        self.selected, self.cross = selected, cross
        self.update()

    def show_callout(self, place: Numbers | None, text: str = "") -> None:
        self._callout = None if place is None else (place, text)
        self.update()

    def draw(self, brush: Brush) -> None:
        if self._scales is None:
            return
        look = brush.look
        brush.type_size(11)
        if self.axes is None or self._axes_for != (self.size(), look):
            self.axes = Axes(*self._scales, self.size(), brush)
            self._axes_for = (self.size(), look)
        axes = self.axes
        if self._ground is not None:
            brush.setRenderHint(brush.RenderHint.SmoothPixmapTransform)
            brush.pixels(axes.area, self._ground[::-1])
            brush.setRenderHint(brush.RenderHint.SmoothPixmapTransform, False)
        self.draw_layer(brush, "axes", self._draw_axes)
        self.draw_layer(brush, "points", self._draw_points)
        brush.setClipRect(axes.area)
        for lines in self.lines.values():
            self._draw_lines(brush, axes, lines)
        brush.setClipping(False)

        radius = self._point_size() * 0.95
        brush.stroke(look.ink, 1.2)
        for x, y in axes.pixels_inside(self.rings).tolist():
            brush.drawEllipse(QPointF(x, y), radius, radius)
        side = look.px(16)
        for x, y in axes.pixels_inside(self.selected).tolist():
            brush.drawRect(QRectF(x - side / 2, y - side / 2, side, side))
        for x, y in axes.pixels_inside(self.cross).tolist():
            self.draw_cross(brush, x, y)
        if self._callout:
            self._draw_callout(brush, axes, *self._callout)

    def draw_cross(self, brush: Brush, x: float, y: float) -> None:
        look, arm = brush.look, brush.look.px(8)
        if self.cross_colour:
            brush.stroke(look.card, 1.5)
            brush.setBrush(QColor(self.cross_colour))
            brush.drawEllipse(QPointF(x, y), arm * 1.25, arm * 1.25)
        for colour, width in ((look.card, 5), (look.ink, 2.5)):
            brush.stroke(colour, width)
            brush.line(x - arm, y, x + arm, y)
            brush.line(x, y - arm, x, y + arm)

    def tip_at(self, point: QPointF) -> str:
        return "" if (index := self._nearest(point)) is None else self.describe(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.axes is None or event.button() != Qt.MouseButton.LeftButton:
            return
        is_on_cross = (self._distances(point, self.cross) < REACH).any()
        index = None if is_on_cross and len(self.selected) else self._nearest(point)
        self._is_dragging = bool(is_on_cross or (index is None and self.axes.area.contains(point)))
        if index is not None:
            self.point_picked.emit(index)
        elif not is_on_cross:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging and self.axes:
            self.dragged.emit(*self.axes.place_of(event.position()).tolist())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False
        self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across, down = arrow_step(event.key())
        if not (across or down) or not len(self.cross) or self._scales is None:
            super().keyPressEvent(event)
            return
        low, high = np.array([(axis.low, axis.high) for axis in self._scales]).T
        steps = np.maximum((high - low) / 40, self.least_steps)
        self.dragged.emit(*np.clip(self.cross[0] + steps * (across, -down), low, high).tolist())

    def _point_size(self) -> int:
        look = theme.current()
        count = len(self.points.places) if self.points else 0
        is_roomy = self.width() * self.height() > 700 * count * look.scale**2
        return look.px(9 if is_roomy else 7 if count < 500 else 5)

    def _draw_axes(self, brush: Brush) -> None:
        brush.type_size(11)
        assert self.axes
        self.axes.draw(brush)

    def _draw_points(self, brush: Brush) -> None:
        if self.points is None or self.axes is None:
            return
        (places, marks, kinds, outlined), size = self.points, self._point_size()
        rims, density = (brush.look.card, brush.look.ink), self.devicePixelRatioF()
        pixels = self.axes.pixels_inside(places).tolist()
        for (x, y), kind, is_outlined in zip(
            pixels, kinds.tolist(), outlined.tolist(), strict=True
        ):
            if self.is_exporting:
                draw_mark(brush, marks[kind], QPointF(x, y), size, rims[is_outlined])
            else:
                picture = stamp(marks[kind], size, rims[is_outlined], density)
                brush.drawPixmap(round(x) - size, round(y) - size, picture)

    def _draw_lines(self, brush: Brush, axes: Axes, lines: Lines) -> None:
        style = Qt.PenStyle.DashLine if lines.is_dashed else Qt.PenStyle.SolidLine
        brush.setPen(QPen(QColor(lines.colour), lines.width * brush.look.scale, style))
        pixels = axes.pixels_of(lines.places.reshape(-1, 2))
        if lines.places.shape[1] == 2 and lines.is_dashed:
            brush.drawPolyline(QPolygonF([QPointF(x, y) for x, y in pixels.tolist()]))
            return
        # A wide pen is far quicker on many short lines than along one long path.
        is_path = lines.places.shape[1] == 2
        segments = np.hstack([pixels[:-1], pixels[1:]]) if is_path else pixels.reshape(-1, 4)
        brush.drawLines([QLineF(*segment) for segment in segments.tolist()])

    def _draw_callout(self, brush: Brush, axes: Axes, place: Numbers, text: str) -> None:
        look, (x, y) = brush.look, axes.pixels_inside(place).tolist()
        brush.stroke(look.ink, 3)
        brush.drawEllipse(QPointF(x, y), look.px(11), look.px(11))
        brush.type_size(12, bold=True)
        width = min(self.width(), brush.width_of(text) + look.px(12))
        height = look.px(20)
        top = y - height - look.px(15)
        left = min(max(0, x - width / 2), self.width() - width)
        bubble = QRectF(left, top if top > 0 else y + look.px(15), width, height)
        brush.setPen(Qt.PenStyle.NoPen)
        brush.setBrush(QColor(look.ink))
        brush.drawRoundedRect(bubble, 5, 5)
        brush.write(bubble, text, CENTRE, look.card)

    def _distances(self, point: QPointF, places: Numbers) -> Numbers:
        assert self.axes
        offsets = self.axes.pixels_inside(places) - (point.x(), point.y())
        return np.asarray(np.hypot(*offsets.T) / theme.current().scale)

    def _nearest(self, point: QPointF) -> int | None:
        if self.axes is None or self.points is None or not len(self.points.places):
            return None
        distances = self._distances(point, self.points.places)[::-1]  # the last are on top
        return len(distances) - 1 - int(distances.argmin()) if distances.min() < REACH else None
