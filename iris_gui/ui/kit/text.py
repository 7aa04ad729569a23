"""Labels, names and tooltips. Text given to any of them stays plain text."""

from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QToolTip,
    QWidget,
)

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.layouts import container, vbox

DETAIL = "detail"
W = TypeVar("W", bound=QWidget)


def plain_tooltip(text: str) -> str:
    """Escape text for a tooltip, and mark it as rich text so that Qt does not have to guess."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def named(widget: W, name: str, title: str = "", tip: str = "") -> W:
    """Set the object name (for tests and lessons), the accessible name and the tooltip."""
    widget.setObjectName(name)
    if title:
        widget.setAccessibleName(title)
    if tip:
        widget.setToolTip(plain_tooltip(tip))
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = Paragraph(role) if wrap else QLabel(textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setText(text)
    return widget


class Paragraph(QLabel):
    """A wrapping label that is exactly as tall as its text, and at least `min_lines` tall.

    Qt's own wrapping lets a crowded layout cut it short, and slows every layout around it.
    """

    def __init__(self, role: str, min_lines: int = 1) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._min_lines = min_lines

    def hasHeightForWidth(self) -> bool:
        return False

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self._fit()

    def clear(self) -> None:
        self.setText("")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        least = self._min_lines * self.fontMetrics().lineSpacing()
        self.setFixedHeight(max(self._text_height(), least))

    def _text_height(self, margin: int = 0) -> int:
        bounds = QRect(0, 0, max(60, self.width() - margin), 0)
        return (
            self.fontMetrics().boundingRect(bounds, Qt.TextFlag.TextWordWrap, self.text()).height()
        )


class LargeText(Paragraph):
    """A headline. One that is too long gets smaller type, and then lines of even length."""

    _SIZES = (22, 19)  # as in the style sheet

    def __init__(self) -> None:
        super().__init__("large")

    def _fit(self) -> None:
        full, medium = map(self._metrics_at, self._SIZES)
        set_style_flag(self, "medium", full.horizontalAdvance(self.text()) > self.width())
        set_style_flag(self, "small", medium.horizontalAdvance(self.text()) > self.width())
        height, margin, step = self._text_height(), 0, max(1, self.width() // 16)
        if height > 1.5 * self.fontMetrics().lineSpacing():
            while margin < self.width() / 2 and self._text_height(margin + 2 * step) <= height:
                margin += step
        self.setContentsMargins(0, 0, margin, 0)
        self.setFixedHeight(max(height, full.lineSpacing()))

    def _metrics_at(self, size: int) -> QFontMetrics:
        font = self.font()
        font.setPixelSize(theme.current().px(size))
        return QFontMetrics(font)


class ElidedLabel(QLabel):
    """A one-line label that elides long text and shows all of it in a tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, int(self.alignment()), text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.sizeHint().width() > self.width():
            QToolTip.showText(event.globalPos(), plain_tooltip(self.text()) + self.toolTip(), self)
            return True
        return super().event(event)


def with_role(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def mark_as_detail(widget: W) -> W:
    """Mark a widget that is hidden while presenting."""
    widget.setProperty(DETAIL, True)
    return widget


def set_style_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a dynamic property that the style sheet selects on, and repolish the widget."""
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


def captioned(caption: str, widget: QWidget) -> QWidget:
    """A small grey label over a control."""
    title = label(caption, "caption")
    title.setToolTip(widget.toolTip())
    return container(vbox(title, widget, spacing=2))
