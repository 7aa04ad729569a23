"""A directly painted scatter plot, fast enough to redraw while training."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen, QPolygonF

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axes, Axis
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter, arrow_step
from iris_gui.ui.kit.markers import Marker, draw_marker, marker_pixmap

PICK_RADIUS = 8
NO_POINTS = np.zeros((0, 2))


class Points(NamedTuple):
    """The points of a scatter plot, and their markers."""

    coordinates: Numbers
    """Data coordinates, of shape (points, 2)."""
    markers: Sequence[Marker]
    marker_indices: Indices
    """Each point's index into `markers`, of shape (points,)."""
    outlined: Mask


class Lines(NamedTuple):
    """A polyline or a set of segments, with its pen."""

    coordinates: Numbers
    """Shape (points, 2) for a polyline, or (segments, 4) for separate segments."""
    colour: str
    width: float = 1.5
    is_dashed: bool = False


class ScatterPlot(Canvas):
    """Points over a background image, with lines, rings and a draggable crosshair.

    A point beyond the axes is drawn as an arrow at their edge, which points towards it.
    """

    point_picked = Signal(int)
    dragged = Signal(float, float)
    released = Signal()

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.point_tooltip: Callable[[int], str] = lambda point: ""
        """Gives a point's tooltip."""
        self.min_steps = (0.0, 0.0)
        """The smallest x and y steps by which an arrow key moves the crosshair."""
        self.cross_colour = ""
        """The colour of a disc under the crosshair, whose prediction may differ from the map's."""
        self.equal_aspect = False
        """Whether a circle is to look round. Set it before the first paint."""
        self.axes: Axes | None = None
        self.points: Points | None = None
        self.rings, self.selected, self.cross = NO_POINTS, NO_POINTS, NO_POINTS
        self.lines: dict[str, Lines] = {}
        self._axis_specs: tuple[Axis, Axis] | None = None
        self._axes_cache_key: object = None
        self._background: NDArray[np.uint8] | None = None
        self._callout: tuple[Numbers, str] | None = None
        self._is_dragging = False

    def show_axes(self, x_axis: Axis, y_axis: Axis) -> None:
        self._axis_specs, self._axes_cache_key = (x_axis, y_axis), None
        self.invalidate_layers()

    def show_points(self, points: Points | None) -> None:
        self.points = points
        self.invalidate_layers("points")

    def show_background(self, colours: NDArray[np.uint8] | None) -> None:
        """Set the background: RGB of shape (rows, columns, 3), bottom row first."""
        self._background = colours
        self.update()

    def show_lines(self, name: str, lines: Lines | None) -> None:
        self.lines = {key: each for key, each in {**self.lines, name: lines}.items() if each}
        self.update()

    def show_rings(self, coordinates: Numbers) -> None:
        self.rings = coordinates
        self.update()

    def show_focus(self, selected: Numbers, cross: Numbers = NO_POINTS) -> None:
        self.selected, self.cross = selected, cross
        self.update()

    def show_callout(self, point: Numbers | None, text: str = "") -> None:
        self._callout = None if point is None else (point, text)
        self.update()

    def summary(self) -> str:
        extent = tr("{name} from {low:.3g} to {high:.3g}.")
        parts = [
            extent.format(name=axis.title, low=axis.low, high=axis.high)
            for axis in self._axis_specs or ()
        ]
        if self.points:
            text = tr("Dots: {count:,}. Ringed as mistakes: {rings:,}.")
            parts.append(text.format(count=len(self.points.coordinates), rings=len(self.rings)))
        parts += [tr("The marker is at {x:.3g}, {y:.3g}.").format(x=x, y=y) for x, y in self.cross]
        return " ".join(parts)

    def draw(self, painter: Painter) -> None:
        if self._axis_specs is None:
            return
        style = painter.style
        painter.set_font_size(11)
        if self.axes is None or self._axes_cache_key != (self.size(), style):
            self.axes = Axes(*self._axis_specs, self.size(), painter, self.equal_aspect)
            self._axes_cache_key = (self.size(), style)
        axes = self.axes
        if self._background is not None:
            painter.setRenderHint(painter.RenderHint.SmoothPixmapTransform)
            painter.draw_rgb(axes.area, self._background[::-1])
            painter.setRenderHint(painter.RenderHint.SmoothPixmapTransform, False)
        self.draw_layer(painter, "axes", self._draw_axes)
        self.draw_layer(painter, "points", self._draw_points)
        painter.setClipRect(axes.area)
        for lines in self.lines.values():
            self._draw_lines(painter, axes, lines)
        painter.setClipping(False)

        radius = self._point_size() * 0.95
        painter.set_stroke(style.ink, 1.2)
        for x, y in axes.to_clipped_pixels(self.rings).tolist():
            painter.drawEllipse(QPointF(x, y), radius, radius)
        side = style.px(16)
        for x, y in axes.to_clipped_pixels(self.selected).tolist():
            painter.drawRect(QRectF(x - side / 2, y - side / 2, side, side))
        for (x, y), (dx, dy) in zip(
            axes.to_clipped_pixels(self.cross).tolist(),
            axes.overshoot(self.cross).tolist(),
            strict=True,
        ):
            if dx or dy:
                _draw_arrow(painter, QPointF(x, y), QPointF(dx, dy), style.ink, style.px(20))
            else:
                self.draw_cross(painter, x, y)
        if self._callout:
            self._draw_callout(painter, axes, *self._callout)

    def draw_cross(self, painter: Painter, x: float, y: float) -> None:
        style, arm = painter.style, painter.style.px(8)
        if self.cross_colour:
            painter.set_stroke(style.card, 1.5)
            painter.setBrush(QColor(self.cross_colour))
            painter.drawEllipse(QPointF(x, y), arm * 1.25, arm * 1.25)
        for colour, width in ((style.card, 5), (style.ink, 2.5)):
            painter.set_stroke(colour, width)
            painter.draw_line(x - arm, y, x + arm, y)
            painter.draw_line(x, y - arm, x, y + arm)

    def tooltip_at(self, point: QPointF) -> str:
        return "" if (index := self._nearest(point)) is None else self.point_tooltip(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self.axes is None or event.button() != Qt.MouseButton.LeftButton:
            return
        is_on_cross = (self._distances(point, self.cross) < PICK_RADIUS).any()
        index = None if is_on_cross and len(self.selected) else self._nearest(point)
        self._is_dragging = bool(is_on_cross or (index is None and self.axes.area.contains(point)))
        if index is not None:
            self.point_picked.emit(index)
        elif not is_on_cross:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging and self.axes:
            self.dragged.emit(*self.axes.to_data(event.position()).tolist())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False
        self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        dx, dy = arrow_step(event.key())
        if not (dx or dy) or not len(self.cross) or self._axis_specs is None:
            super().keyPressEvent(event)
            return
        low, high = np.array([(axis.low, axis.high) for axis in self._axis_specs]).T
        steps = np.maximum((high - low) / 40, self.min_steps)
        self.dragged.emit(*np.clip(self.cross[0] + steps * (dx, -dy), low, high).tolist())

    def _point_size(self) -> int:
        style = theme.current()
        count = len(self.points.coordinates) if self.points else 0
        is_roomy = self.width() * self.height() > 700 * count * style.scale**2
        return style.px(9 if is_roomy else 7 if count < 500 else 5)

    def _draw_axes(self, painter: Painter) -> None:
        painter.set_font_size(11)
        assert self.axes
        self.axes.draw(painter)

    def _draw_points(self, painter: Painter) -> None:
        if self.points is None or self.axes is None:
            return
        (coordinates, markers, marker_indices, outlined), size = self.points, self._point_size()
        edge_colours, pixel_ratio = (
            (painter.style.card, painter.style.ink),
            self.devicePixelRatioF(),
        )
        pixels = self.axes.to_clipped_pixels(coordinates).tolist()
        overshoots = self.axes.overshoot(coordinates).tolist()
        for (x, y), (dx, dy), marker_index, is_outlined in zip(
            pixels, overshoots, marker_indices.tolist(), outlined.tolist(), strict=True
        ):
            if dx or dy:
                colour = markers[marker_index].colour
                _draw_arrow(painter, QPointF(x, y), QPointF(dx, dy), colour, painter.style.px(14))
            elif self.is_exporting:
                draw_marker(
                    painter, markers[marker_index], QPointF(x, y), size, edge_colours[is_outlined]
                )
            else:
                pixmap = marker_pixmap(
                    markers[marker_index], size, edge_colours[is_outlined], pixel_ratio
                )
                painter.drawPixmap(round(x) - size, round(y) - size, pixmap)

    def _draw_lines(self, painter: Painter, axes: Axes, lines: Lines) -> None:
        style = Qt.PenStyle.DashLine if lines.is_dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(lines.colour), lines.width * painter.style.scale, style))
        pixels = axes.to_pixels(lines.coordinates.reshape(-1, 2))
        if lines.coordinates.shape[1] == 2 and lines.is_dashed:
            painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in pixels.tolist()]))
            return
        # A wide pen is far quicker on many short lines than along one long path.
        is_path = lines.coordinates.shape[1] == 2
        segments = np.hstack([pixels[:-1], pixels[1:]]) if is_path else pixels.reshape(-1, 4)
        painter.drawLines([QLineF(*segment) for segment in segments.tolist()])

    def _draw_callout(self, painter: Painter, axes: Axes, point: Numbers, text: str) -> None:
        style, (x, y) = painter.style, axes.to_clipped_pixels(point).tolist()
        painter.set_stroke(style.ink, 3)
        painter.drawEllipse(QPointF(x, y), style.px(11), style.px(11))
        painter.set_font_size(12, bold=True)
        width = min(self.width(), painter.text_width(text) + style.px(12))
        height = style.px(20)
        top = y - height - style.px(15)
        left = min(max(0, x - width / 2), self.width() - width)
        bubble = QRectF(left, top if top > 0 else y + style.px(15), width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.ink))
        painter.drawRoundedRect(bubble, 5, 5)
        painter.draw_text(bubble, text, CENTRE, style.card)

    def _distances(self, point: QPointF, coordinates: Numbers) -> Numbers:
        assert self.axes
        offsets = self.axes.to_clipped_pixels(coordinates) - (point.x(), point.y())
        return np.asarray(np.hypot(*offsets.T) / theme.current().scale)

    def _nearest(self, point: QPointF) -> int | None:
        if self.axes is None or self.points is None or not len(self.points.coordinates):
            return None
        distances = self._distances(point, self.points.coordinates)[::-1]  # the last are on top
        return (
            len(distances) - 1 - int(distances.argmin()) if distances.min() < PICK_RADIUS else None
        )


def _draw_arrow(painter: Painter, tip: QPointF, direction: QPointF, colour: str, size: int) -> None:
    painter.save()
    painter.translate(tip)
    painter.rotate(math.degrees(math.atan2(direction.y(), direction.x())))
    head = 0.4 * size
    for pen_colour, width in ((painter.style.card, 4.5), (colour, 2)):
        painter.set_stroke(pen_colour, width)
        painter.draw_line(-size, 0, 0, 0)
        painter.draw_line(-head, -0.8 * head, 0, 0)
        painter.draw_line(-head, 0.8 * head, 0, 0)
    painter.restore()
