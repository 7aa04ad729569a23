"""Named bars for a mean share, with a dot for each trial behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.state.workspace import Workspace
from iris_gui.ui import theme
from iris_gui.ui.plots.canvas import CENTRE, RIGHT, Brush, Canvas
from iris_gui.ui.plots.graph import round_up
from iris_gui.words.names import percent


class Bar(NamedTuple):
    name: str
    trials: tuple[float, ...]
    text: str


class ScoreBars(Canvas):
    def __init__(self, workspace: Workspace, name: str, title: str) -> None:
        super().__init__(workspace, name, title)
        self.show_bars([], "")

    def show_bars(self, bars: Sequence[Bar], axis: str, top: float = 0.0) -> None:
        self.bars, self._axis = bars, axis
        self._top = top or round_up(max([0.01, *(max(bar.trials) for bar in bars)]))
        self.update()

    def draw(self, brush: Brush) -> None:
        if not self.bars:
            return
        look, line = brush.look, brush.metrics.height()
        left = min(self.width() * 0.4, max(brush.width_of(bar.name) for bar in self.bars) + 12)
        width = (
            self.width() - left - max(brush.width_of(bar.text) for bar in self.bars) - look.px(20)
        )
        pitch = min(look.px(64), (self.height() - 2 * line - 8) / len(self.bars))
        bottom = pitch * len(self.bars)
        for fifth in range(6):
            x = left + width * fifth / 5
            brush.stroke(look.wash)
            brush.line(x, 0, x, bottom)
            brush.write(
                QRectF(x - 40, bottom + 2, 80, line), percent(self._top * fifth / 5), CENTRE
            )
        brush.write(QRectF(left, bottom + line + 4, width, line), self._axis, CENTRE)
        for i, bar in enumerate(self.bars):
            row = QRectF(0, i * pitch, self.width(), pitch)
            brush.write(QRectF(0, row.top(), left - 10, pitch), bar.name, RIGHT, look.ink)
            brush.write(row, bar.text, RIGHT, look.ink)
            length = width * max(0.0, sum(bar.trials) / len(bar.trials)) / self._top
            brush.fillRect(
                QRectF(left, row.top() + pitch * 0.2, length, pitch * 0.6),
                QColor(look.faint if i == 0 else look.line),
            )
            brush.setPen(Qt.PenStyle.NoPen)
            brush.setBrush(theme.faded(look.ink, 0.6))
            for trial in bar.trials:
                radius = min(look.px(3), pitch / 7)
                brush.drawEllipse(
                    QPointF(left + width * max(0.0, trial) / self._top, row.center().y()),
                    radius,
                    radius,
                )
