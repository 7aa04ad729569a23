"""A legend that sits outside its plot."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetrics, QPen, QResizeEvent

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Brush, Canvas
from iris_gui.ui.kit.marks import Mark, draw_mark

_LINE, _TYPE = 17, 12


class Entry(NamedTuple):
    """A label, and its key: a pen, a marker, a glyph or None."""

    text: str
    key: QPen | Mark | str | None = None


class Legend(Canvas):
    """Lays out entries on as many lines as they need, up to `max_lines`."""

    def __init__(self, most_lines: int = 2, entry_per_line: bool = False) -> None:
        super().__init__("", "")
        self._most_lines, self._entry_per_line = most_lines, entry_per_line
        self.entries: Sequence[Entry] = ()
        self._places: list[tuple[int, float, float]] = []
        """For each entry that fits: its line, the x of its key, and the x of its text."""

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def draw(self, brush: Brush) -> None:
        look = brush.look
        for (text, key), (line, left, start) in zip(self.entries, self._places, strict=False):
            area = QRectF(left, line * look.px(_LINE), self.width() - left, look.px(_LINE))
            middle = area.center().y()
            if isinstance(key, QPen):
                brush.setPen(key)
                brush.line(left + 2, middle, left + look.px(14), middle)
            elif isinstance(key, Mark):
                draw_mark(brush, key, QPointF(left + look.px(6), middle), look.px(9))
            elif key:
                brush.write(
                    QRectF(left, area.top(), start - left, area.height()), key, colour=look.ink
                )
            brush.write(area.adjusted(start - left, 0, 0, 0), text)

    def _arrange(self) -> None:
        look, font = theme.current(), QFont(self.font())
        font.setPixelSize(look.px(_TYPE))
        metrics, line, left, self._places = QFontMetrics(font), 0, 0.0, []
        for text, key in self.entries:
            room = 0 if key is None else look.px(20 if isinstance(key, QPen) else 16)
            width = room + metrics.horizontalAdvance(text) + 1
            if left and (self._entry_per_line or left + width > self.width()):
                line, left = line + 1, 0.0
            if line == self._most_lines:
                break
            self._places.append((line, left, left + room))
            left += width + look.px(12)
        lines = min(line + 1, self._most_lines) if self.entries else 0
        if self.maximumHeight() != look.px(_LINE * lines):
            self.fix_size(_LINE * lines)
