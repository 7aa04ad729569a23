"""Small controls in the app's style. Text given to any of them stays plain text."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QComboBox,
    QFrame,
    QLabel,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QToolTip,
    QWidget,
)

from iris_gui.ui import theme
from iris_gui.ui.layouts import (
    column,
    holding,
    row,
)

DETAIL = "detail"
W = TypeVar("W", bound=QWidget)


def plain_tip(text: str) -> str:
    """Tooltips guess whether they are markup, so say that they are, and escape the text."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def named(widget: W, name: str, title: str = "", tip: str = "") -> W:
    """`name` is for tests and the tour; `title` is for screen readers."""
    widget.setObjectName(name)
    if title:
        widget.setAccessibleName(title)
    if tip:
        widget.setToolTip(plain_tip(tip))
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    if wrap:  # or one very long word would widen the window
        widget.setMinimumWidth(1)
    return widget


class Line(QLabel):
    """One line of text that never widens the window: it ends in … and has a tooltip instead."""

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
            QToolTip.showText(event.globalPos(), plain_tip(self.text()) + self.toolTip(), self)
            return True
        return super().event(event)


def button(name: str, text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    return _wired(named(QPushButton(text), name, text, tip), action)


def icon_button(name: str, icon: str, tip: str, action: Callable[[], object]) -> QToolButton:
    widget = named(QToolButton(), name, tip, tip)
    widget.setIcon(theme.icon(icon))
    return _wired(widget, action)


B = TypeVar("B", bound=QAbstractButton)


def _wired(widget: B, action: Callable[[], object]) -> B:
    # A click leaves the focus where it was, so that Space still means train or pause.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: action())
    return widget


def with_role(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def detail(widget: W) -> W:
    """Mark a widget that is hidden while presenting."""
    widget.setProperty(DETAIL, True)
    return widget


def set_flag(widget: QWidget, name: str, value: bool) -> None:
    """Set a property that the style sheet looks at."""
    if bool(widget.property(name)) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


class Choice(QWidget):
    """A row of small buttons, one of which is on."""

    chosen = Signal(int)

    def __init__(self, *options: tuple[str, str]) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self.buttons = [with_role(button(name, text, _nothing), "choice") for name, text in options]
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            self._group.addButton(each, index)
        self.buttons[0].setChecked(True)
        self._group.idToggled.connect(self._toggled)
        self.setLayout(row(*self.buttons, spacing=0))

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def _toggled(self, index: int, on: bool) -> None:
        if on:
            self.chosen.emit(index)


def _nothing() -> None:
    pass


class Combo(QComboBox):
    """Reports the user's choices only, with their data. `letters` bounds it against long names."""

    picked = Signal(object)

    def __init__(self, name: str, title: str, letters: int = 0, tip: str = "") -> None:
        super().__init__()
        named(self, name, title, tip)
        policy = self.SizeAdjustPolicy
        self.setSizeAdjustPolicy(
            policy.AdjustToMinimumContentsLengthWithIcon if letters else policy.AdjustToContents
        )
        self.setMinimumContentsLength(letters)
        self.setIconSize(QSize(0, 0))
        self.setMaxVisibleItems(16)
        self._data: list[object] = []
        self.currentIndexChanged.connect(self._changed)
        ignore_stray_wheel(self)

    def fill(self, options: Iterable[tuple[object, str]]) -> None:
        pairs = list(options)
        self._data = [data for data, _ in pairs]
        with QSignalBlocker(self):
            self.clear()
            self.addItems([text for _, text in pairs])

    @property
    def value(self) -> Any:
        return self._data[self.currentIndex()] if self.currentIndex() >= 0 else None

    def show_value(self, value: object) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._data.index(value) if value in self._data else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(500, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()

    def _changed(self, index: int) -> None:
        if index >= 0:
            self.picked.emit(self._data[index])


class Slider(QSlider):
    """Its handle comes to wherever it is clicked."""

    def __init__(self, name: str, title: str, tip: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        ignore_stray_wheel(named(self, name, title, tip))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            handle = theme.current().px(14)
            place, room = int(event.position().x()) - handle // 2, self.width() - handle
            self.setSliderDown(True)
            self.setValue(
                QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), place, room)
            )
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setSliderDown(False)


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and not watched.property("focus"):
            event.ignore()
            return True
        return False


def ignore_stray_wheel(widget: W) -> W:
    """Scrolling past a control must not change it."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))
    return widget


def popover_button(
    name: str, text: str, build: Callable[[], QWidget], tip: str = ""
) -> QPushButton:
    """A button with a panel that drops from it, built when first wanted."""

    def show() -> None:
        popover = opener.findChild(QFrame, f"{name}Panel")
        if popover is None:
            popover = with_role(
                named(QFrame(opener, Qt.WindowType.Popup), f"{name}Panel"), "popover"
            )
            popover.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            popover.setLayout(column(build(), margin=16))
        popover.adjustSize()
        at, room = opener.mapToGlobal(QPoint(0, opener.height() + 4)), opener.window().geometry()
        popover.move(
            max(room.left(), min(at.x(), room.right() - popover.width())),
            max(room.top(), min(at.y(), room.bottom() - popover.height())),
        )
        popover.show()
        popover.focusNextChild()

    opener = button(name, text, show, tip)
    return opener


def captioned(caption: str, widget: QWidget) -> QWidget:
    """A small grey label over a control."""
    title = label(caption, "caption")
    title.setToolTip(widget.toolTip())
    return holding(column(title, widget, spacing=2))
