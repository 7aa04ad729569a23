"""Buttons and menu items in the app's style."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QFrame,
    QPushButton,
    QToolButton,
    QWidget,
)

from iris_gui.ui.kit.icons import icon
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import named, with_role

Action = Callable[[], object] | None
"""None is for a control that opens a menu, or whose signals are connected elsewhere."""
B = TypeVar("B", bound=QAbstractButton)


def button(name: str, text: str, action: Action = None, tip: str = "") -> QPushButton:
    return _connect_click(named(QPushButton(text), name, text, tip), action)


def icon_button(name: str, icon_name: str, tip: str, action: Action = None) -> QToolButton:
    widget = named(QToolButton(), name, tip, tip)
    widget.setIcon(icon(icon_name))
    return _connect_click(widget, action)


def _connect_click(widget: B, action: Action) -> B:
    # A click leaves the focus where it was, such as in a field of the form.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def add_action(owner: QWidget, name: str, text: str, action: Action = None) -> QAction:
    """Add an item to a menu, or to a widget's actions, with the object name `name` + "Action"."""
    # PySide holds a bound method weakly, so the item would go dead with its object.
    item = owner.addAction(text, lambda: action()) if action else owner.addAction(text)
    item.setObjectName(f"{name}Action")
    return item


def add_toggle(owner: QWidget, name: str, text: str, switch: Callable[[bool], object]) -> QAction:
    item = add_action(owner, name, text)
    item.setCheckable(True)
    item.toggled.connect(switch)
    return item


class SegmentedButtons(QWidget):
    """A segmented control: a row of exclusive, checkable buttons."""

    chosen = Signal(int)

    def __init__(self, *options: tuple[str, str]) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self.buttons = [with_role(button(name, text), "choice") for name, text in options]
        for index, each in enumerate(self.buttons):
            each.setCheckable(True)
            self._group.addButton(each, index)
        self.buttons[0].setChecked(True)
        self._group.idToggled.connect(self._toggled)
        self.setLayout(hbox(*self.buttons, spacing=0))

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def _toggled(self, index: int, on: bool) -> None:
        if on:
            self.chosen.emit(index)


def popover_button(
    name: str, text: str, build: Callable[[], QWidget], tip: str = ""
) -> QPushButton:
    """Return a button that opens a popup panel, which is built on first use."""

    def show() -> None:
        popover = opener.findChild(QFrame, f"{name}Panel")
        if popover is None:
            popover = with_role(
                named(QFrame(opener, Qt.WindowType.Popup), f"{name}Panel"), "popover"
            )
            popover.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            popover.setLayout(vbox(build(), margin=16))
        popover.adjustSize()
        at = opener.mapToGlobal(QPoint(0, opener.height() + 4))
        bounds = opener.window().geometry()
        popover.move(
            max(bounds.left(), min(at.x(), bounds.right() - popover.width())),
            max(bounds.top(), min(at.y(), bounds.bottom() - popover.height())),
        )
        popover.show()
        popover.focusNextChild()

    opener = button(name, text, show, tip)
    return opener
