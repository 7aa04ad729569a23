"""The drawing pad, and the panel that turns its strokes into the form's values."""

import time
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPen, QPolygonF, QTouchEvent

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.images import RowImage
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import Paragraph, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.images.gallery import Gallery, Thumbnail
from iris_gui.ui.panels.images.rendering import draw_image, form_image

PEN_WIDTH, SKETCH_PEN_WIDTH = 0.05, 0.025
_PREVIEW_PITCH = 53
_FRAME_SECONDS = 0.012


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
        self._image: RowImage | None = None
        self._finger: int | None = None
        self.is_pen_down = False
        self.pen_width = PEN_WIDTH

    @property
    def strokes(self) -> list[Numbers]:
        return [np.array(stroke) for stroke in self._strokes]

    @property
    def paper(self) -> QRectF:
        side = max(1, min(self.width(), self.height()))
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def show_contents(self, strokes: Sequence[Numbers], image: RowImage | None) -> None:
        """A picture stays only until the next stroke."""
        self._strokes = [[(x, y) for x, y in stroke.tolist()] for stroke in strokes]
        self._image = image
        self.update()

    def clear(self) -> None:
        self._strokes, self.is_pen_down = [], False
        self._announce()

    def summary(self) -> str:
        if self._image is not None:
            return tr("It shows the chosen example.")
        return tr("Strokes drawn: {count:,}.").format(count=len(self._strokes))

    def draw(self, painter: Painter) -> None:
        style, paper = painter.style, self.paper
        painter.set_stroke(style.line)
        painter.setBrush(QColor(style.ground))
        painter.drawRoundedRect(paper.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        if self._image is not None:
            margin = paper.width() / 10
            inside = paper.adjusted(margin, margin, -margin, -margin)
            draw_image(painter, self._image, inside, style.muted, as_pixels=True)
        elif not self._strokes:
            painter.set_font_size(14)
            painter.draw_text(paper, tr("Draw here"), CENTRE)
        painter.save()
        painter.setClipRect(paper)
        painter.translate(paper.topLeft())
        painter.scale(paper.width(), paper.height())
        pen = QPen(QColor(style.ink), self.pen_width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self._strokes:
            painter.drawPoint(QPointF(*stroke[0]))
            painter.drawPolyline(QPolygonF([QPointF(x, y) for x, y in stroke]))
        painter.restore()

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
        self._image = None
        self.update()
        self.changed.emit()


class PadPanel(Panel):
    """Each stroke fills the form, and a selected row is shown on the pad."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.pad, self._pad_state = Pad(), pad_state(workspace)
        # A mouse may report a thousand times a second; the answer is wanted once a frame.
        self._throttle = QTimer(self, singleShot=True)
        self._due = 0.0
        self._throttle.setTimerType(Qt.TimerType.PreciseTimer)
        self._throttle.timeout.connect(self._submit_strokes)
        self.pad.changed.connect(self._stroked)
        self._preview = Gallery("seen", tr("What the network sees"), _PREVIEW_PITCH)
        self._preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._caption = Paragraph("caption")
        tip = tr("Wipe the pad. A right click on it does the same.")
        clear = with_role(button("clearPad", tr("Clear"), self.pad.clear, tip), "quiet")
        beside = vbox(self._caption, hbox(clear, None), spacing=2)
        self.setLayout(vbox((self.pad, 1), hbox(self._preview, (beside, 1), spacing=6), spacing=6))
        self.set_renderers(self._arrange, self._show)

    def _arrange(self, scene: Scene) -> None:
        self._preview.set_fixed_size(_PREVIEW_PITCH - 2, _PREVIEW_PITCH - 2)
        is_sketch = scene.split.schema.is_embedded
        self.pad.pen_width = SKETCH_PEN_WIDTH if is_sketch else PEN_WIDTH
        for each in (self._preview, self._caption):  # the network sees a sketch much as it is
            each.setHidden(is_sketch)
        self.pad.setMinimumHeight(theme.current().px(96))

    def _show(self, scene: Scene) -> None:
        image = form_image(scene, self._pad_state)
        is_drawn = self._pad_state.is_in_form(scene)
        is_chosen = not self._pad_state.is_pad_empty(scene)
        if not self.pad.is_pen_down:
            strokes = self._pad_state.strokes if is_drawn else ()
            self.pad.show_contents(strokes, image if is_chosen and not strokes else None)
        if isinstance(image, bytes):
            return
        self._caption.setText(tr("It sees {side} × {side} pixels").format(side=len(image)))
        tip = tr("A drawing is stood upright, scaled and centred like the table's pictures.")
        self._preview.show_thumbnails(
            [Thumbnail(image, theme.current().ink, tip=tip, as_pixels=True)]
        )

    def _stroked(self) -> None:
        if not self.pad.is_pen_down:
            self._submit_strokes()
        elif not self._throttle.isActive():
            self._throttle.start(max(0, round(1000 * (self._due - time.perf_counter()))))

    def _submit_strokes(self) -> None:
        self._throttle.stop()
        began = time.perf_counter()
        if self.isVisible():  # another table may have been opened in mid-stroke
            self._pad_state.set_strokes(self.pad.strokes)
        # However slow the answer is, the pen gets half of the time.
        self._due = began + max(_FRAME_SECONDS, 2 * (time.perf_counter() - began))
