"""A drop-down list in which any number of entries are ticked."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidgetAction

from iris_gui.language import truncate
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import container, vbox


class CheckComboBox(ComboBox):
    """Its one entry lists what is ticked. Its popup holds tick boxes, and stays open."""

    ticked = Signal(list)
    """The indices of the ticked options, after each of the user's own changes."""

    def __init__(self, name: str, title: str, options: Sequence[str]) -> None:
        super().__init__(name, title, 9)
        self._texts = options
        self._boxes = [QCheckBox(truncate(each, 60).replace("&", "&&")) for each in options]
        for index, box in enumerate(self._boxes):
            box.setObjectName(f"{name}_{index}")
            box.clicked.connect(self._on_clicked)
        boxes = vbox(*self._boxes, spacing=4)
        boxes.setContentsMargins(8, 6, 8, 6)
        self._menu = QMenu(self)
        action = QWidgetAction(self._menu)
        action.setDefaultWidget(container(boxes))
        self._menu.addAction(action)

    def set_ticked(self, indices: Sequence[int], blank: str) -> None:
        """`blank` is shown if there are none."""
        for index, box in enumerate(self._boxes):
            box.setChecked(index in indices)
        self.set_options([(None, ", ".join(self._texts[index] for index in indices) or blank)])
        self.set_value(None)

    def showPopup(self) -> None:
        self._menu.setMinimumWidth(self.width())
        self._menu.popup(self.mapToGlobal(QPoint(0, self.height())))
        self._boxes[0].setFocus()

    def _on_clicked(self) -> None:
        self.ticked.emit([index for index, box in enumerate(self._boxes) if box.isChecked()])
