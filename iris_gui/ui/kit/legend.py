"""A legend that sits outside its plot."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetrics, QPen, QResizeEvent

from iris_gui.language import format_list, tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Canvas, Painter
from iris_gui.ui.kit.markers import Marker, draw_marker

_LINE_HEIGHT, _FONT_SIZE = 17, 12


class LegendEntry(NamedTuple):
    """A label, and its key: a pen, a marker, a glyph or None."""

    text: str
    key: QPen | Marker | str | None = None


class Legend(Canvas):
    """Lays out entries on as many lines as they need, up to `max_lines`."""

    def __init__(self, max_lines: int = 2) -> None:
        super().__init__("legend", tr("Legend"))
        self._max_lines = max_lines
        self.entries: Sequence[LegendEntry] = ()
        self._positions: list[tuple[int, float, float]] = []
        """For each entry that fits: its line, the x of its key, and the x of its text."""

    def show_entries(self, entries: Sequence[LegendEntry]) -> None:
        self.entries = entries
        self._arrange()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def summary(self) -> str:
        return format_list((entry.text for entry in self.entries), len(self.entries))

    def draw(self, painter: Painter) -> None:
        style = painter.style
        for (text, key), (line, left, start) in zip(self.entries, self._positions, strict=False):
            area = QRectF(
                left, line * style.px(_LINE_HEIGHT), self.width() - left, style.px(_LINE_HEIGHT)
            )
            middle = area.center().y()
            if isinstance(key, QPen):
                painter.setPen(key)
                painter.draw_line(left + 2, middle, left + style.px(14), middle)
            elif isinstance(key, Marker):
                draw_marker(painter, key, QPointF(left + style.px(6), middle), style.px(9))
            elif key:
                painter.draw_text(
                    QRectF(left, area.top(), start - left, area.height()), key, colour=style.ink
                )
            painter.draw_text(area.adjusted(start - left, 0, 0, 0), text)

    def _arrange(self) -> None:
        style, font = theme.current(), QFont(self.font())
        font.setPixelSize(style.px(_FONT_SIZE))
        metrics, line, left, self._positions = QFontMetrics(font), 0, 0.0, []
        for text, key in self.entries:
            key_width = 0 if key is None else style.px(20 if isinstance(key, QPen) else 16)
            width = key_width + metrics.horizontalAdvance(text) + 1
            if left and left + width > self.width():
                line, left = line + 1, 0.0
            if line == self._max_lines:
                break
            self._positions.append((line, left, left + key_width))
            left += width + style.px(12)
        lines = min(line + 1, self._max_lines) if self.entries else 0
        if self.maximumHeight() != style.px(_LINE_HEIGHT * lines):
            self.set_fixed_size(_LINE_HEIGHT * lines)
