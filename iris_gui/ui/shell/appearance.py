"""The language, the theme and the size of type that the window is to have."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from iris_gui.state.preferences import Preferences
from iris_gui.ui.shell.translation import use_language

MIN_WINDOW_SIZE, MIN_CONTENT_SIZE = (640, 360), (1000, 496)
"""A window that is too small for its content scrolls."""
MIN_SIZE = (1024, 660)
"""What the pages need at scale 1."""
MIN_LESSON_SIZE = (850, 630)
"""A lesson shows less at once, so presenting can enlarge it further."""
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
    """As large as fits."""
    ratio = _size_ratio(size, MIN_LESSON_SIZE if is_lesson else MIN_SIZE)
    return max(1.0, math.floor(ratio * 20) / 20)


def _size_ratio(size: QSize, than: tuple[int, int]) -> float:
    return min(size.width() / than[0], size.height() / than[1])
