"""What a screen reader is told. Nothing is computed unless one is running."""

from collections.abc import Callable

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def update_description(widget: QWidget, summary: Callable[[], str]) -> None:
    if QAccessible.isActive() and (text := summary()) != widget.accessibleDescription():
        widget.setAccessibleDescription(text)


class Announcer:
    """Has a screen reader say a widget's news wherever the focus is, and each piece only once."""

    def __init__(self, widget: QWidget) -> None:
        self._widget, self._last = widget, ""

    def announce(self, text: str) -> None:
        """After an empty text, the same news is new again."""
        if text and text != self._last and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._widget, text))
        self._last = text
