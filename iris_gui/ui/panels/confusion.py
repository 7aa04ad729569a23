"""The confusion matrix: a row for each true class, and a column for each predicted class."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from iris_gui.arrays import Indices
from iris_gui.language import format_list, tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, LEFT, RIGHT, Canvas, Painter, arrow_step, cell_at
from iris_gui.ui.kit.markers import class_marker, draw_marker

_MIN_FONT_SIZE, _MAX_SPOKEN_CELLS = 8, 25


class ConfusionMatrixPlot(Canvas):
    """A confusion matrix whose cells can be selected, shaded by their fraction of the row."""

    picked = Signal(int, int)
    """Emits a true class and a predicted class."""

    def __init__(self, name: str = "confusion") -> None:
        super().__init__(name, tr("Confusion matrix"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area = QRectF()
        self.matrix: Indices = np.zeros((0, 0), np.intp)
        self._names: Sequence[str] = ()
        self._selected_cell: tuple[int, int] | None = None

    def show_matrix(
        self, matrix: Indices, names: Sequence[str], selected_cell: tuple[int, int] | None = None
    ) -> None:
        if names != self._names:
            self.invalidate_layers()
        self.matrix, self._names, self._selected_cell = matrix, names, selected_cell
        self.update()

    def summary(self) -> str:
        """The selected cell, and then those with any rows, the fullest first."""

        filled = sorted(np.argwhere(self.matrix).tolist(), key=lambda at: -self.matrix[tuple(at)])
        cells = format_list((self._describe(i, j) for i, j in filled), _MAX_SPOKEN_CELLS)
        if self._selected_cell:
            return (
                tr("Selected: {cell}.").format(cell=self._describe(*self._selected_cell))
                + " "
                + cells
            )
        return cells

    def draw(self, painter: Painter) -> None:
        if not self._names:
            return
        style, matrix, count = painter.style, self.matrix, len(self._names)
        self._lay_out(painter)
        area = self.area
        width, height = area.width() / count, area.height() / count
        row_fractions = matrix / np.maximum(matrix.sum(axis=1), 1)[:, None]
        shades = np.where(matrix > 0, 0.14 + 0.66 * row_fractions, 0.03)
        is_mistake = (matrix > 0) & ~np.eye(count, dtype=bool)
        hues = np.where(is_mistake[..., None], theme.rgb(style.wrong), theme.rgb(style.ink))
        painter.draw_rgb(area, style.tinted(hues, shades))
        self.draw_layer(painter, "names", self._draw_names)
        size = int(min(16, height / style.scale * 0.7))
        for i, j in np.argwhere(matrix).tolist() if size >= _MIN_FONT_SIZE else ():
            text = str(matrix[i, j])
            font_size = min(size, int(width / style.scale / (0.68 * len(text))))
            if font_size >= _MIN_FONT_SIZE:
                painter.set_font_size(font_size)
                cell = QRectF(area.left() + j * width, area.top() + i * height, width, height)
                painter.draw_text(
                    cell, text, CENTRE, style.card if shades[i, j] > 0.45 else style.ink
                )
        if self._selected_cell:
            i, j = self._selected_cell
            painter.set_stroke(style.ink, 2)
            painter.drawRect(
                QRectF(area.left() + j * width, area.top() + i * height, width, height)
            )

    def _lay_out(self, painter: Painter) -> None:
        style = painter.style
        line = painter.metrics.height()
        count = len(self._names)
        self._font_size = int(
            np.clip(0.75 * (self.height() - 4 * line) / count / style.scale, 9, 12)
        )
        painter.set_font_size(self._font_size)
        widest = max(map(painter.text_width, self._names)) + style.px(20)
        left = line + min(self.width() * 0.4, widest)
        self._is_upright = widest - style.px(16) > (self.width() - left) / count
        top = line + (
            min(self.height() * 0.33, widest) if self._is_upright else line + style.px(16)
        )
        width = max(1, self.width() - left - 1)
        # In a tall, narrow space the cells stay about square.
        self.area = QRectF(left, top, width, min(1.3 * width, max(1, self.height() - top - 1)))

    def _draw_names(self, painter: Painter) -> None:
        style, area, count = painter.style, self.area, len(self._names)
        painter.set_font_size(12)
        line = painter.metrics.height()
        width = area.width() / count
        height = area.height() / count
        painter.draw_text(QRectF(area.left(), 0, area.width(), line), tr("Its answer"), CENTRE)
        painter.draw_vertical_text(
            QRectF(0, area.top(), line, area.height()), tr("True class"), CENTRE
        )
        painter.set_font_size(self._font_size)
        gap, needed = style.px(16), painter.metrics.ascent() + 1
        for k in range(0, count, int(needed / min(width, height)) + 1):
            x = area.left() + k * width
            y = area.top() + k * height
            name = self._names[k]
            if min(width, height) > needed:
                painter.set_stroke(style.card, 1 if count > 8 else 2)
                painter.draw_line(x, area.top(), x, area.bottom())
                painter.draw_line(area.left(), y, area.right(), y)
            draw_marker(
                painter,
                class_marker(k),
                QPointF(area.left() - gap / 2, y + height / 2),
                style.px(7),
            )
            draw_marker(
                painter, class_marker(k), QPointF(x + width / 2, area.top() - gap / 2), style.px(7)
            )
            painter.draw_text(
                QRectF(line, y, area.left() - line - gap, height), name, RIGHT, style.ink
            )
            above = QRectF(x, line, width, area.top() - line - gap)
            if self._is_upright:
                painter.draw_vertical_text(above, name, LEFT, style.ink)
            else:
                painter.draw_text(above, name, CENTRE, style.ink)

    def tooltip_at(self, point: QPointF) -> str:
        cell = cell_at(self.area, point, *self.matrix.shape)
        return self._describe(*cell) if cell else ""

    def _describe(self, i: int, j: int) -> str:
        text = tr("{truth} called {answer}: {count:,}")
        return text.format(truth=self._names[i], answer=self._names[j], count=self.matrix[i, j])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := cell_at(self.area, event.position(), *self.matrix.shape):
            self.picked.emit(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move through the cells that have rows."""
        filled = [(i, j) for i, j in np.argwhere(self.matrix).tolist()]
        if not (step := sum(arrow_step(event.key()))) or not filled:
            super().keyPressEvent(event)
            return
        place = filled.index(self._selected_cell) + step if self._selected_cell in filled else 0
        self.picked.emit(*filled[place % len(filled)])
