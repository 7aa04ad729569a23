"""A layer's weights as colours, with their numbers where those have room."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent

from iris_gui.arrays import Floats
from iris_gui.language import tr
from iris_gui.ui.kit.accessibility import list_values
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Canvas, Painter, cell_at

_SPOKEN_WEIGHTS = 8


class HeatMap(Canvas):
    """A weight matrix, with a row for each source and a column for each target."""

    pointed = Signal(object)
    """A row and a column, or None."""

    def __init__(self) -> None:
        super().__init__("heatMap", tr("Heat map of the weights"))
        self.setMouseTracking(True)
        self._area = QRectF()
        self._matrix: Floats = np.zeros((0, 0))
        self._outlined: tuple[int, int] | None = None

    def show_matrix(
        self, matrix: Floats, limit: float, sources: list[str], targets: list[str]
    ) -> None:
        self._matrix, self._limit, self._sources, self._targets = matrix, limit, sources, targets
        self.update()

    def highlight_cell(self, cell: tuple[int, int] | None) -> None:
        self._outlined = cell
        self.update()

    def summary(self) -> str:
        flat = np.argsort(-np.abs(self._matrix), axis=None)[:_SPOKEN_WEIGHTS]
        weights = list_values(
            (f"{self._sources[i]} → {self._targets[j]}", f"{self._matrix[i, j]:.3g}")
            for i, j in zip(*np.unravel_index(flat, self._matrix.shape), strict=True)
        )
        text = tr("The strongest of {count:,} weights: {weights}")
        return text.format(count=self._matrix.size, weights=weights)

    def draw(self, painter: Painter) -> None:
        if not self._matrix.size:
            return
        style, (rows, columns) = painter.style, self._matrix.shape
        painter.set_font_size(11)
        line = painter.metrics.height()
        widest = max(map(painter.text_width, self._sources[:: rows // 40 + 1]))
        left = min(self.width() * 0.55, widest + 6)
        area = self._area = QRectF(self.rect()).adjusted(left, line, 0, 0)
        # No more weights than there are pixels to show them.
        shown = self._matrix[:: rows // 200 + 1, :: columns // 200 + 1]
        height, width = area.height() / rows, area.width() / columns
        has_numbers = height >= line and painter.fits("-00.0", width - 2)
        painter.draw_rgb(area, style.weight_colours(shown / self._limit, 0.5 if has_numbers else 1))
        for (i, j), weight in np.ndenumerate(self._matrix) if has_numbers else ():
            cell = QRectF(left + j * width, line + i * height, width, height)
            painter.draw_text(
                cell, f"{weight:.1f}" if abs(weight) < 99 else f"{weight:.0e}", CENTRE, style.ink
            )
        middles = area.top() + (np.arange(rows) + 0.5) * height
        painter.draw_row_labels(
            QRectF(0, 0, left - 5, self.height()), self._sources, middles, RIGHT
        )
        if width >= max(map(painter.text_width, self._targets)) + 6:
            for j, name in enumerate(self._targets):
                painter.draw_text(QRectF(left + j * width, 0, width, line), name, CENTRE)
        else:
            ends = f"{self._targets[0]} … {self._targets[-1]}"
            painter.draw_text(QRectF(0, 0, self.width(), line), ends, RIGHT)
        if self._outlined:
            i, j = self._outlined
            painter.set_stroke(style.ink, 1.5)
            painter.drawRect(QRectF(left + j * width, line + i * height, width, height))

    def tooltip_at(self, point: QPointF) -> str:
        if (cell := self.cell_at(point)) is None:
            return ""
        return f"{self._sources[cell[0]]} → {self._targets[cell[1]]}\n{float(self._matrix[cell])!r}"

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self.cell_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def cell_at(self, point: QPointF) -> tuple[int, int] | None:
        return cell_at(self._area, point, *self._matrix.shape)
