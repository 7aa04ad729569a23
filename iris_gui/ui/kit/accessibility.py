"""What a screen reader is told. Nothing is computed unless one is running."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from iris_gui.arrays import Floats, Numbers
from iris_gui.language import format_list, tr

_MAX_SPOKEN_VALUES = 16


def list_values(values: Iterable[tuple[str, str]]) -> str:
    """Join names and their values, such as those of a chart's bars."""
    return format_list((f"{name}: {value}" for name, value in values), _MAX_SPOKEN_VALUES)


def name_of_peak(image: Floats | Numbers) -> str:
    """Name the ninth of an image, of shape (rows, columns), that holds its largest value."""
    names = (
        (tr("top left"), tr("top"), tr("top right")),
        (tr("left-hand side"), tr("centre"), tr("right-hand side")),
        (tr("bottom left"), tr("bottom"), tr("bottom right")),
    )
    peak = np.array(np.unravel_index(image.argmax(), image.shape))
    row, column = (3 * (peak + 0.5) // image.shape).astype(int).tolist()
    return str(names[row][column])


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
