"""Makes the arrow keys work as a clicker does, since many clickers send them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QAbstractSlider, QApplication, QWidget

from iris_gui.ui.kit.canvas import Canvas


class ArrowKeys(QObject):
    """Shortcuts that give way while the focus is on a widget with its own use for the arrows."""

    def __init__(
        self, parent: QWidget, forward: Callable[[], None], backward: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._shortcuts = [
            QShortcut(QKeySequence(key), parent, action, autoRepeat=False)
            for key, action in (
                (Qt.Key.Key_Right, forward),
                (Qt.Key.Key_Down, forward),
                (Qt.Key.Key_Left, backward),
                (Qt.Key.Key_Up, backward),
            )
        ]
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus_changed)

    def _on_focus_changed(self, _old: QWidget | None, new: QWidget | None) -> None:
        needs_arrows = isinstance(new, Canvas | QAbstractSlider | QAbstractItemView)
        for shortcut in self._shortcuts:
            shortcut.setEnabled(not needs_arrows)
