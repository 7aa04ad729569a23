"""Class probabilities as upright bars, in a fixed order, for classes with short names."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.language import tr
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.task_views.view import Bar

MAX_COLUMNS, LONGEST_NAME = 10, 1
_HEIGHT = 54


def fit_in_a_row(names: Sequence[str]) -> bool:
    return len(names) <= MAX_COLUMNS and max(map(len, names)) <= LONGEST_NAME


class ProbabilityColumns(Canvas):
    def __init__(self) -> None:
        super().__init__("answerColumns", tr("How strongly it leans to each answer"))
        self.bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.set_fixed_size(_HEIGHT)
        self.bars = bars
        self.setToolTip("\n".join(f"{bar.name}: {bar.text}" for bar in bars))
        self.update()

    def summary(self) -> str:
        return ", ".join(f"{bar.name}: {bar.text}" for bar in self.bars)

    def draw(self, painter: Painter) -> None:
        style, line = painter.style, painter.metrics.height()
        pitch = self.width() / max(1, len(self.bars))
        height = self.height() - line - 1
        for place, bar in enumerate(self.bars):
            painter.draw_text(
                QRectF(place * pitch, height + 1, pitch, line), bar.name, CENTRE, style.ink
            )
            track = QRectF((place + 0.15) * pitch, 0, 0.7 * pitch, height)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in ((style.wash, 1.0), (bar.colour, bar.end)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(track.adjusted(0, (1 - share) * height, 0, 0), 3, 3)
