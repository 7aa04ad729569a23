"""A bar for each column's share of something. If not all have room, the largest are shown."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.arrays import Numbers
from iris_gui.formatting import format_percent
from iris_gui.language import tr
from iris_gui.ui.kit.canvas import RIGHT, Canvas, Painter

_LOWEST_ROW, _HIGHEST_ROW = 17, 36


class ColumnBars(Canvas):
    def __init__(self) -> None:
        super().__init__("columnWeights", tr("Each column's share of the weight"))
        self.show_shares([], np.zeros(0))

    def show_shares(self, names: Sequence[str], shares: Numbers) -> None:
        self.names, self.shares = names, shares
        self.update()

    def draw(self, painter: Painter) -> None:
        look, count = painter.look, len(self.names)
        room = self.height() // look.px(_LOWEST_ROW)
        if room < 2 or not count:
            return
        # In the table's order, so that they keep their places while it learns.
        largest_first = np.argsort(-self.shares, kind="stable")
        shown = np.sort(largest_first[: count if count <= room else room - 1]).tolist()
        pitch = min(look.px(_HIGHEST_ROW), self.height() / min(count, room))
        left = min(self.width() / 2, max(painter.text_width(self.names[i]) for i in shown) + 8)
        width = max(1, self.width() - left - painter.text_width("100%") - 6)
        full = float(self.shares.max()) or 1.0
        for place, column in enumerate(shown):
            row, share = QRectF(0, place * pitch, self.width(), pitch), float(self.shares[column])
            painter.draw_text(
                QRectF(0, row.top(), left - 8, pitch), self.names[column], RIGHT, look.ink
            )
            bar = QRectF(left, row.top() + 0.2 * pitch, width * share / full, 0.6 * pitch)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.faint))
            painter.drawRoundedRect(bar, 3, 3)
            row.setLeft(bar.right() + 6)
            painter.draw_text(row, format_percent(share, 0))
        if others := count - len(shown):
            text = tr("{count:,} more, with less").format(count=others)
            painter.draw_text(QRectF(0, len(shown) * pitch, self.width(), pitch), text, RIGHT)
