"""A histogram of the scores in a seed sweep."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from iris_gui.formatting import format_tick, nice_ceiling
from iris_gui.language import tr
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter, arrow_step, cell_at

MAX_BARS, MIN_BARS = 21, 11


class Histogram(Canvas):
    """Bars that can be chosen with the mouse or the arrow keys."""

    picked = Signal(list)
    """The indices of the runs in the bar that was chosen."""

    def __init__(self) -> None:
        super().__init__("histogram", tr("Scores from many starts"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area = QRectF()
        self.show_scores([], "")

    def show_scores(self, scores: Sequence[float], title: str) -> None:
        self._title, self.counts = title, np.zeros(0, np.intp)
        self._chosen: int | None = None
        if scores:
            is_integer = isinstance(scores[0], int)
            spread = max(scores) - min(scores)
            self._step = nice_ceiling(spread / (MAX_BARS - 1) or max(scores) / 100)
            self._step = max(1, self._step) if is_integer else self._step
            steps = np.rint(np.array(scores) / self._step).astype(np.intp)
            self._first = max(0, min(steps.min(), steps.max() + 1 - MIN_BARS))
            self._bins = steps - self._first
            self.counts = np.bincount(self._bins)
        self.update()

    def summary(self) -> str:
        return ", ".join(map(self._describe, np.flatnonzero(self.counts).tolist()))

    def draw(self, painter: Painter) -> None:
        style, line = painter.style, painter.metrics.height()
        area = self.area = QRectF(self.rect()).adjusted(line, line + 4, -line, -2 * line - 6)
        painter.set_stroke(style.line)
        painter.draw_line(area.left(), area.bottom(), area.right(), area.bottom())
        painter.draw_text(QRectF(0, self.height() - line, self.width(), line), self._title, CENTRE)
        if not len(self.counts):
            return
        pitch = area.width() / len(self.counts)
        widest = max(painter.text_width(self._bin_label(i)) for i in range(len(self.counts)))
        every = int((widest + 6) / max(pitch, 1)) + 1
        for i, count in enumerate(self.counts.tolist()):
            x = area.left() + i * pitch
            height = max(2, area.height() * count / self.counts.max())
            if (len(self.counts) - 1 - i) % every == 0:
                painter.draw_text(
                    QRectF(x - 30, area.bottom() + 3, pitch + 60, line),
                    self._bin_label(i),
                    CENTRE,
                )
            if count:
                colour = QColor(style.ink if i == self._chosen else style.faint)
                painter.fillRect(QRectF(x + 1.5, area.bottom() - height, pitch - 3, height), colour)
                top = QRectF(x - 20, area.bottom() - height - line - 1, pitch + 40, line)
                painter.draw_text(top, f"{count:,}", CENTRE, style.ink)

    def tooltip_at(self, point: QPointF) -> str:
        return "" if (bar := self._bar_at(point)) is None else self._describe(bar)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (i := self._bar_at(event.position())) is not None:
            self._choose(i)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not len(self.counts) or not (step := arrow_step(event.key())[0]):
            super().keyPressEvent(event)
            return
        filled = np.flatnonzero(self.counts).tolist()[::step]
        self._choose(
            filled[(filled.index(self._chosen) + 1) % len(filled) if self._chosen in filled else 0]
        )

    def _describe(self, bar: int) -> str:
        text = tr("Runs that scored {score}: {count:,}")
        return text.format(score=self._bin_label(bar), count=self.counts[bar])

    def _bin_label(self, bar: int) -> str:
        return format_tick((self._first + bar) * self._step)

    def _bar_at(self, point: QPointF) -> int | None:
        cell = cell_at(self.area, point, 1, len(self.counts)) if len(self.counts) else None
        return cell[1] if cell and self.counts[cell[1]] else None

    def _choose(self, bar: int) -> None:
        self._chosen = bar
        self.update()
        self.picked.emit(np.flatnonzero(self._bins == bar).tolist())
