"""A horizontal bar chart, with a dot for each sample behind a bar's value."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import list_values
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter


class ScoreBar(NamedTuple):
    """One bar: its label, its value, the samples drawn as dots, and the value as text."""

    name: str
    value: float
    samples: Sequence[float]
    text: str


class ScoreBars(Canvas):
    """A few bars from zero, each under its name. The first stands out."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.show_bars([], "")

    def show_bars(self, bars: Sequence[ScoreBar], title: str, is_percentage: bool = False) -> None:
        self.bars = bars
        largest = max((each for bar in bars for each in (bar.value, *bar.samples)), default=0)
        self._axis = Axis(title, 0, 1.02 * largest or 1, is_percentage=is_percentage)
        self.update()

    def summary(self) -> str:
        return list_values((bar.name, bar.text) for bar in self.bars)

    def draw(self, painter: Painter) -> None:
        if not self.bars:
            return
        style, line = painter.style, painter.metrics.height()
        pitch = min(style.px(110), (self.height() - 2 * line - 8) / len(self.bars))
        left, width = style.px(8), max(1, self.width() - style.px(28))
        bottom, scale = pitch * len(self.bars), width / self._axis.high
        painter.set_stroke(style.line)
        painter.draw_line(left, bottom, left + width, bottom)
        for value, text in self._axis.ticks(width / style.px(70)):
            area = QRectF(left + scale * value - 60, bottom + 2, 120, line)
            painter.draw_text(area, text if value else "0", CENTRE)
        below = QRectF(0, bottom + line + 4, self.width(), line)
        painter.draw_text(below, self._axis.title, CENTRE)
        for place, bar in enumerate(self.bars):
            above = QRectF(left, place * pitch + 0.1 * (pitch - line), width, line)
            painter.draw_text(above, f"{bar.name}: {bar.text}", colour=style.ink)
            box = QRectF(left, above.bottom() + 2, scale * bar.value, 0.6 * (pitch - line))
            painter.fillRect(box, QColor(style.line if place else style.faint))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(style.ink, 0.6))
            for sample in bar.samples:
                centre = QPointF(left + scale * sample, box.center().y())
                painter.drawEllipse(centre, style.px(3), style.px(3))
