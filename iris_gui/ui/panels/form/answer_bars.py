"""A few named bars, each with its figure."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.language import tr
from iris_gui.ui.kit.canvas import RIGHT, Canvas, Painter
from iris_gui.ui.task_views.view import Bar

_LINE = 20


class PredictionBars(Canvas):
    def __init__(self) -> None:
        super().__init__("answerBars", tr("How strongly it leans to each answer"))
        self.bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        if bars:
            self.set_fixed_size(_LINE * len(bars) + 2)
        self.bars = bars
        self.update()

    def draw(self, painter: Painter) -> None:
        if not self.bars:
            return
        look, line = painter.look, painter.look.px(_LINE)
        right = (
            max(painter.text_width(text) for text in ("100%", *(bar.text for bar in self.bars))) + 6
        )
        left = min(self.width() * 0.48, max(painter.text_width(bar.name) for bar in self.bars) + 8)
        for place, bar in enumerate(self.bars):
            area = QRectF(0, place * line, self.width(), line)
            painter.draw_text(QRectF(0, area.top(), left - 6, line), bar.name, colour=look.ink)
            painter.draw_text(area, bar.text, RIGHT, look.ink)
            track = area.adjusted(left, line * 0.25, -right, -line * 0.25)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, start, end in ((look.wash, 0.0, 1.0), (bar.colour, bar.start, bar.end)):
                painter.setBrush(QColor(colour))
                filled = track.adjusted(start * track.width(), 0, (end - 1) * track.width(), 0)
                painter.drawRoundedRect(filled, 3, 3)
