"""A row or a grid of pictures, each with a few words under it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from iris_gui.arrays import Numbers
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Brush, Canvas, arrow_step
from iris_gui.ui.panels.pictures.images import draw_picture

_LINE, _GAP = 17, 5


class Exhibit(NamedTuple):
    picture: Numbers
    colour: str
    text: str = ""
    tip: str = ""
    as_pixels: bool = False


class Gallery(Canvas):
    """A grid of the first thumbnails that fit. To fit more, they shrink to `min_pitch`."""

    picked = Signal(int)

    def __init__(self, name: str, title: str, pitch: int, least_pitch: int = 0) -> None:
        super().__init__(name, title)
        self.exhibits: Sequence[Exhibit] = ()
        self._pitches = range(pitch, (least_pitch or pitch) - 1, -1)
        self._empty_text = ""
        self._selected: Sequence[int] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_exhibits(self, exhibits: Sequence[Exhibit], empty_text: str = "") -> None:
        self.exhibits, self._empty_text = exhibits, empty_text
        self.update()

    def show_selection(self, indices: Sequence[int]) -> None:
        self._selected = indices
        self.update()

    def frames(self) -> list[QRectF]:
        look = theme.current()
        gap = look.px(_GAP)
        line = look.px(_LINE) * any(each.text for each in self.exhibits)
        for pitch in map(look.px, self._pitches):
            columns = max(1, (self.width() + gap - 2) // pitch)
            room = columns * max(1, (self.height() + gap) // (pitch + line))
            if room >= len(self.exhibits):
                break
        places = (divmod(index, columns) for index in range(min(room, len(self.exhibits))))
        side = pitch - gap
        return [QRectF(x * pitch + 1, y * (pitch + line) + 1, side, side) for y, x in places]

    def draw(self, brush: Brush) -> None:
        look = brush.look
        if not self.exhibits:
            brush.write(QRectF(self.rect()), self._empty_text, CENTRE)
        for index, (frame, each) in enumerate(zip(self.frames(), self.exhibits, strict=False)):
            brush.stroke(*((look.ink, 1.5) if index in self._selected else (look.line, 1)))
            brush.setBrush(QColor(look.ground))
            brush.drawRoundedRect(frame, 4, 4)
            inside = frame.adjusted(4, 4, -4, -4)
            draw_picture(brush, each.picture, inside, each.colour, each.as_pixels)
            under = QRectF(frame.left() - 2, frame.bottom(), frame.width() + 4, look.px(_LINE))
            brush.write(under, each.text, CENTRE, look.ink)

    def tip_at(self, point: QPointF) -> str:
        return "" if (index := self._index_at(point)) is None else self.exhibits[index].tip

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across, down = arrow_step(event.key())
        columns = len({frame.left() for frame in self.frames()})
        index = self._selected[0] + across + down * columns if self._selected else 0
        if not (across or down):
            super().keyPressEvent(event)
        elif 0 <= index < len(self.frames()):
            self.picked.emit(index)

    def _index_at(self, point: QPointF) -> int | None:
        return next((i for i, frame in enumerate(self.frames()) if frame.contains(point)), None)
