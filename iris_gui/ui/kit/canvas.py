"""The base class and the painter of plots that are drawn directly with QPainter."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QImage, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from iris_gui.arrays import Floats
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import update_description
from iris_gui.ui.kit.layouts import reporting_exceptions
from iris_gui.ui.kit.text import named, plain_tooltip

LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignCenter
_ARROW_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_DONT_CLIP = int(Qt.TextFlag.TextDontClip)  # as ints, since combining enums is slow


class Painter(QPainter):
    """A QPainter with the current theme, and shortcuts for text and lines."""

    def apply_theme(self) -> None:
        self.style = theme.current()
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.set_font_size(12)

    def set_font_size(self, pixels: int, bold: bool = False) -> None:
        font = self.font()
        font.setPixelSize(self.style.px(pixels))
        font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
        self.setFont(font)
        self.metrics = self.fontMetrics()

    def text_width(self, text: str) -> int:
        return self.metrics.horizontalAdvance(text) + 1

    def draw_text(
        self, area: QRectF, text: str, align: Qt.AlignmentFlag = LEFT, colour: str = ""
    ) -> None:
        """Draw one line of text, elided if it does not fit."""
        self.setPen(QColor(colour or self.style.muted))
        elided = self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
        self.drawText(area, int(align) | _DONT_CLIP, elided)

    def draw_vertical_text(
        self, area: QRectF, text: str, align: Qt.AlignmentFlag, colour: str = ""
    ) -> None:
        self.save()
        self.translate(area.bottomLeft())
        self.rotate(-90)
        self.draw_text(QRectF(0, 0, area.height(), area.width()), text, align, colour)
        self.restore()

    def fits(self, text: str, width: float) -> bool:
        return self.text_width(text) <= width

    def draw_row_labels(
        self, area: QRectF, names: Sequence[str], heights: Floats, align: Qt.AlignmentFlag
    ) -> None:
        """Draw labels at these y positions, from the last upwards, skipping any that overlap."""
        line, limit = self.metrics.height(), area.bottom()
        for i in range(len(names) - 1, -1, -(len(names) // 300 + 1)):
            top = max(0, min(float(heights[i]), area.bottom() - line / 2) - line / 2)
            if top + line - 2 <= limit:
                self.draw_text(QRectF(area.left(), top, area.width(), line), names[i], align)
                limit = top

    def set_stroke(self, colour: QColor | str, width: float = 1.0) -> None:
        self.setPen(QPen(QColor(colour), width * self.style.scale))
        self.setBrush(Qt.BrushStyle.NoBrush)

    def draw_line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.drawLine(QPointF(x1, y1), QPointF(x2, y2))

    def draw_rgb(self, area: QRectF, colours: NDArray[np.uint8]) -> None:
        """Draw an RGB array of shape (rows, columns, 3), stretched over the area."""
        data, (height, width, _) = colours.tobytes(), colours.shape
        self.drawImage(
            area, QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
        )


class Canvas(QWidget):
    """A widget that paints plain values in `draw`, and knows nothing of the app's state."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__()
        named(self, name, title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares all that lies behind it
        self.is_on_card = True
        self.is_exporting = False
        self._layers: dict[str, tuple[object, QPixmap]] = {}

    def set_fixed_size(self, height: int, width: int = 0) -> None:
        """Fix the size, in unscaled pixels. Without a width, it takes what is available."""
        style, policy = theme.current(), QSizePolicy.Policy
        self.setSizePolicy(policy.Fixed if width else policy.Ignored, policy.Fixed)
        self.setFixedHeight(style.px(height))
        if width:
            self.setFixedWidth(style.px(width))

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def summary(self) -> str:
        """Say in words what is drawn, for a screen reader."""
        raise NotImplementedError

    def tooltip_at(self, point: QPointF) -> str:
        return ""

    def draw_layer(
        self, painter: Painter, name: str, draw: Callable[[Painter], None], *keys: object
    ) -> None:
        """Draw what seldom changes, from a pixmap until `invalidate_layers` or other `keys`."""
        if self.is_exporting:
            draw(painter)
            return
        pixel_ratio = self.devicePixelRatioF()
        cache_key = (self.size(), painter.style, pixel_ratio, keys)
        if name not in self._layers or self._layers[name][0] != cache_key:
            pixmap = QPixmap(self.size() * pixel_ratio)
            pixmap.setDevicePixelRatio(pixel_ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with Painter(pixmap) as layer_painter:
                assert isinstance(layer_painter, Painter)
                layer_painter.setFont(self.font())
                layer_painter.apply_theme()
                draw(layer_painter)
            self._layers[name] = cache_key, pixmap
        painter.drawPixmap(0, 0, self._layers[name][1])

    def invalidate_layers(self, *names: str) -> None:
        """Drop the named cached layers, or all of them, and repaint."""
        for name in names or list(self._layers):
            self._layers.pop(name, None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with reporting_exceptions(), Painter(self) as painter:
            assert isinstance(painter, Painter)
            style = theme.current()
            painter.fillRect(self.rect(), QColor(style.card if self.is_on_card else style.ground))
            painter.apply_theme()
            self.draw(painter)
            update_description(self, self.summary)
            by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            if self.hasFocus() and by_keyboard:
                painter.set_stroke(style.faint)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (tip := self.tooltip_at(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), plain_tooltip(tip), self)
            return True
        return super().event(event)


def arrow_step(key: int) -> tuple[int, int]:
    """Return an arrow key's (dx, dy), with y pointing down, or (0, 0) for any other key."""
    return _ARROW_STEPS.get(key, (0, 0))


def cell_at(area: QRectF, point: QPointF, rows: int, columns: int) -> tuple[int, int] | None:
    """The row and column under `point`, of a grid that fills `area`."""
    if area.isEmpty() or not area.contains(point):
        return None
    row = int((point.y() - area.top()) / area.height() * rows)
    column = int((point.x() - area.left()) / area.width() * columns)
    return min(row, rows - 1), min(column, columns - 1)
