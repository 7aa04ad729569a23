"""A horizontal bar chart, with a dot for each sample behind a bar's value."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.formatting import nice_ticks
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import list_values
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Canvas, Painter


class Bar(NamedTuple):
    """One bar: its label, its value, the samples drawn as dots, and the value as text."""

    name: str
    value: float
    samples: Sequence[float]
    text: str


class ScoreBars(Canvas):
    """Draws as many bars as fit. Values may be negative."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.show_bars([], "", str)

    def show_bars(self, bars: Sequence[Bar], axis: str, tick_text: Callable[[float], str]) -> None:
        self.bars, self._axis, self._tick_text = bars, axis, tick_text
        self.update()

    def summary(self) -> str:
        return list_values((bar.name, bar.text) for bar in self.bars)

    def draw(self, painter: Painter) -> None:
        style, line = painter.style, painter.metrics.height()
        available = self.height() - 2 * line - 8
        fitting = int(available / (2 * line if self._is_narrow(painter) else line))
        if not (bars := self.bars[: max(0, fitting)]):
            return
        is_narrow = self._is_narrow(painter)
        pitch = min(style.px(110), available / len(bars))
        left = (
            max(style.px(16), painter.text_width(self._tick_text(0)) / 2 + 2)
            if is_narrow
            else min(self.width() * 0.4, max(painter.text_width(b.name) for b in bars) + 24)
        )
        right = style.px(20) + (
            0 if is_narrow else max(painter.text_width(bar.text) for bar in bars)
        )
        samples = [sample for bar in bars for sample in (bar.value, *bar.samples)]
        low, high = min(0.0, *samples), max(1e-12, *samples) * 1.02
        width = max(1, self.width() - left - right)
        bottom = pitch * len(bars)

        def x_of(value: float) -> float:
            return left + width * (value - low) / (high - low)

        for tick in nice_ticks(low, high, width / style.px(70)):
            painter.set_stroke(style.wash if tick else style.faint)
            painter.draw_line(x_of(tick), bottom - 4 if is_narrow else 0, x_of(tick), bottom)
            painter.draw_text(
                QRectF(x_of(tick) - 60, bottom + 2, 120, line),
                self._tick_text(tick) if tick else "0",
                CENTRE,
            )
        title = self._axis
        if hidden := len(self.bars) - len(bars):
            title += " " + tr("({count:,} more have no room)").format(count=hidden)
        painter.draw_text(QRectF(0, bottom + line + 4, self.width(), line), title, CENTRE)
        for place, bar in enumerate(bars):
            row = QRectF(0, place * pitch, self.width(), pitch)
            label_rect = QRectF(left, row.top(), width, line) if is_narrow else row
            if is_narrow:
                painter.draw_text(
                    label_rect.adjusted(0, 0, -painter.text_width(bar.text) - 6, 0),
                    bar.name,
                    colour=style.ink,
                )
                row.setTop(row.top() + line)
            else:
                painter.draw_text(
                    QRectF(0, row.top(), left - 10, pitch), bar.name, RIGHT, style.ink
                )
            painter.draw_text(label_rect, bar.text, RIGHT, style.ink)
            length = x_of(bar.value) - x_of(0)
            thickness = row.height() * 0.6
            box = QRectF(
                x_of(0), row.top() + thickness * (0.1 if is_narrow else 0.33), length, thickness
            )
            painter.fillRect(box.normalized(), QColor(style.line if place else style.faint))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(style.ink, 0.6))
            for sample in bar.samples:
                radius = min(style.px(3), pitch / 7)
                painter.drawEllipse(QPointF(x_of(sample), box.center().y()), radius, radius)

    def _is_narrow(self, painter: Painter) -> bool:
        """Then a few long names go above their bars."""
        widest = max((painter.text_width(bar.name) for bar in self.bars[:5]), default=0)
        return len(self.bars) <= 4 and widest + 24 > self.width() * 0.3
