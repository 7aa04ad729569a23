"""The language, the theme and the size of type that the window is to have."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from iris_gui.state.preferences import Preferences
from iris_gui.ui.shell.translation import use_language

MIN_WINDOW_SIZE, MIN_CONTENT_SIZE = (640, 360), (1020, 514)
"""A window that is too small for its content scrolls."""
_PAGE_SIZE, _NARROW_PAGE_SIZE, _LESSON_SIZE = (1000, 576), (816, 576), (816, 610)
"""What presenting needs at scale 1: for a page, for one without side panels, and for a lesson."""
_READABLE_SCALE = 1.25
"""Pages drop their side panels to reach this scale, but not to pass it."""
DESIGN_SIZE = (1280, 720)
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_SCALES = {2.6: 2.2, 1.85: 1.6, 1.35: 1.25, 0: 1.0}
"""By how many times the design's size the window is, at least."""


def apply_preferences(preferences: Preferences) -> None:
    use_language(preferences.text("language"))
    scheme = _SCHEMES.get(preferences.text("theme"), Qt.ColorScheme.Unknown)
    QApplication.styleHints().setColorScheme(scheme)
    font = QApplication.font()
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so that numbers keep still
    if font != QApplication.font():  # every widget would hear of it
        QApplication.setFont(font)


def is_dark(preferences: Preferences) -> bool:
    if chosen := preferences.text("theme"):
        return chosen == "dark"
    return QApplication.palette().window().color().lightness() < 128


def usual_scale(size: QSize) -> float:
    ratio = _size_ratio(size, DESIGN_SIZE)
    return next(scale for least, scale in _SCALES.items() if ratio >= least)


def presenting_scale(size: QSize, is_lesson: bool) -> float:
    """Return the largest scale that fits, in steps of 0.05."""
    if is_lesson:
        ratio = _size_ratio(size, _LESSON_SIZE)
    else:
        narrow_ratio = min(_READABLE_SCALE, _size_ratio(size, _NARROW_PAGE_SIZE))
        ratio = max(_size_ratio(size, _PAGE_SIZE), narrow_ratio)
    return max(1.0, math.floor(ratio * 20) / 20)


def is_narrow(size: QSize, scale: float) -> bool:
    """Whether, at this scale, a page has no room for its side panels."""
    return size.width() / scale < _PAGE_SIZE[0]


def _size_ratio(size: QSize, than: tuple[int, int]) -> float:
    return min(size.width() / than[0], size.height() / than[1])
