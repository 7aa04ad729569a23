"""A square to write on, with a mouse, a pen or a finger."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen, QPolygonF, QTouchEvent

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.ui.kit.canvas import CENTRE, Brush, Canvas
from iris_gui.ui.panels.pictures.images import draw_picture

PEN_WIDTH = 0.05


class Pad(Canvas):
    """A square to draw on with a mouse, a pen or a finger."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__("pad", tr("Drawing pad"))
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._strokes: list[list[tuple[float, float]]] = []
        """The pad runs from 0 to 1, so that a drawing outlasts a change of size."""
        self._picture: Numbers | None = None
        self._finger: int | None = None
        self.is_pen_down = False

    @property
    def strokes(self) -> list[Numbers]:
        return [np.array(stroke) for stroke in self._strokes]

    @property
    def paper(self) -> QRectF:
        side = max(1, min(self.width(), self.height()))
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def show_contents(self, strokes: Sequence[Numbers], picture: Numbers | None) -> None:
        """A picture stays only until the next stroke."""
        self._strokes = [[(x, y) for x, y in stroke.tolist()] for stroke in strokes]
        self._picture = picture
        self.update()

    def clear(self) -> None:
        self._strokes, self.is_pen_down = [], False
        self._announce()

    def draw(self, brush: Brush) -> None:
        look, paper = brush.look, self.paper
        brush.stroke(look.line)
        brush.setBrush(QColor(look.ground))
        brush.drawRoundedRect(paper.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        if self._picture is not None:
            margin = paper.width() / 10
            inside = paper.adjusted(margin, margin, -margin, -margin)
            draw_picture(brush, self._picture, inside, look.muted, as_pixels=True)
        elif not self._strokes:
            brush.type_size(14)
            brush.write(paper, tr("Draw here"), CENTRE)
        brush.save()
        brush.setClipRect(paper)
        brush.translate(paper.topLeft())
        brush.scale(paper.width(), paper.height())
        pen = QPen(QColor(look.ink), PEN_WIDTH)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        brush.setPen(pen)
        for stroke in self._strokes:
            brush.drawPoint(QPointF(*stroke[0]))
            brush.drawPolyline(QPolygonF([QPointF(x, y) for x, y in stroke]))
        brush.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.clear()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._put_down(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._lift(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.clear()
        elif event.key() == Qt.Key.Key_Backspace:
            self._strokes, self.is_pen_down = self._strokes[:-1], False
            self._announce()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent):
            self._touch(event)
            event.accept()
            return True
        return super().event(event)

    def _touch(self, event: QTouchEvent) -> None:
        """Only the first finger writes, so that a resting palm leaves no mark."""
        if event.type() == QEvent.Type.TouchCancel:
            self.is_pen_down = False
        elif event.type() == QEvent.Type.TouchBegin:
            self._finger = event.points()[0].id()
            self._put_down(event.points()[0].position())
        for point in event.points():
            if point.id() == self._finger:
                is_lifted = point.state() == point.State.Released
                (self._lift if is_lifted else self._move)(point.position())

    def _put_down(self, point: QPointF) -> None:
        self.is_pen_down = True
        self._strokes.append([self._on_paper(point)])
        self._announce()

    def _move(self, point: QPointF) -> None:
        if self.is_pen_down and (place := self._on_paper(point)) != self._strokes[-1][-1]:
            self._strokes[-1].append(place)
            self._announce()

    def _lift(self, point: QPointF) -> None:
        if self.is_pen_down:
            self._move(point)
            self.is_pen_down = False
            self._announce()

    def _on_paper(self, point: QPointF) -> tuple[float, float]:
        place = (point - self.paper.topLeft()) / self.paper.width()
        return place.x(), place.y()

    def _announce(self) -> None:
        self._picture = None
        self.update()
        self.changed.emit()
