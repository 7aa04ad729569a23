"""Layout shortcuts, lazily built widgets, and safe deletion of widgets."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

LayoutItem = QWidget | QLayout | None
"""None is a stretch of empty space."""


def container(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scroll_area(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setProperty("role", "scrolled")
    area.setWidget(content)
    return area


def hbox(
    *items: LayoutItem | tuple[LayoutItem, int], spacing: int = 8, margin: int = 0
) -> QBoxLayout:
    """Return a horizontal layout. An item may be paired with its stretch factor."""
    return _fill_layout(QHBoxLayout(), items, spacing, margin)


def vbox(
    *items: LayoutItem | tuple[LayoutItem, int], spacing: int = 8, margin: int = 0
) -> QBoxLayout:
    return _fill_layout(QVBoxLayout(), items, spacing, margin)


def _fill_layout(
    layout: QBoxLayout,
    items: Sequence[LayoutItem | tuple[LayoutItem, int]],
    spacing: int,
    margin: int,
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for each in items:
        item, stretch = each if isinstance(each, tuple) else (each, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def clear_layout(layout: QLayout) -> None:
    """Delete a layout's widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard_widget(widget)


def discard_widget(widget: QWidget) -> None:
    """Delete a widget later, but clear its object names now, so that `findChild` misses it."""
    widget.hide()
    for each in (widget, *widget.findChildren(QWidget)):
        each.setObjectName("")
    widget.deleteLater()


@contextmanager
def reporting_exceptions() -> Iterator[None]:
    """Pass exceptions to `sys.excepthook`. Escaping an event handler, one can crash PySide."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


class ViewStack(QStackedWidget):
    """A QStackedWidget that can switch pages without moving the focus to the new one."""

    def switch_to(self, index: int) -> None:
        """Qt would pass the focus to the new page's first button, which then looks chosen."""
        if (focused := self.focusWidget()) and focused.hasFocus():
            focused.clearFocus()
        self.setCurrentIndex(index)


class LazyWidget(QWidget):
    """A placeholder that builds its content when it is first shown."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build, self._layout = build, vbox()
        self.setLayout(self._layout)
        self.content: QWidget | None = None

    def discard_content(self) -> None:
        self.content = None
        clear_layout(self._layout)

    def showEvent(self, event: QShowEvent) -> None:
        if self.content is not None:
            return
        with reporting_exceptions():
            self.content = self._build()
            self._layout.addWidget(self.content)
            self.content.resize(self.size())
            self.content.show()
            self._layout.activate()
