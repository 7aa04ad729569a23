"""Controls for choosing a value."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import Any, cast

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QListView,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.text import named

HANDLE_WIDTH = 16
"""Of a slider, as in the style sheet."""
_TEXTS_MEASURED = 200


class _OptionsModel(QStringListModel):
    """A list model with tooltips, far quicker than QComboBox's own for thousands of items."""

    tips: Sequence[str] = ()

    def data(
        self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and self.tips and index.isValid():
            return self.tips[index.row()]
        return super().data(index, role)


class ComboBox(QComboBox):
    """A combo box that emits `picked`, with the item's data, only for the user's own choices.

    With `min_characters`, its width does not grow with long names.
    """

    picked = Signal(object)

    def __init__(self, name: str, title: str, min_characters: int = 0, tip: str = "") -> None:
        super().__init__()
        named(self, name, title, tip)
        policy = self.SizeAdjustPolicy
        self.setSizeAdjustPolicy(
            policy.AdjustToMinimumContentsLengthWithIcon
            if min_characters
            else policy.AdjustToContents
        )
        self.setMinimumContentsLength(min_characters)
        self.setIconSize(QSize(0, 0))
        self.setMaxVisibleItems(16)
        self._options = _OptionsModel(self)
        self.setModel(self._options)
        cast(QListView, self.view()).setUniformItemSizes(True)  # or Qt measures every one
        self._data: list[object] = []
        self.currentIndexChanged.connect(self._on_index_changed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_options(self, options: Iterable[tuple[object, str]], tips: Sequence[str] = ()) -> None:
        pairs = list(options)
        self._data, self._options.tips = [data for data, _ in pairs], tips
        with QSignalBlocker(self):
            self._options.setStringList([text for _, text in pairs])

    @property
    def value(self) -> Any:
        return self._data[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: object) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._data.index(value) if value in self._data else -1)

    def showPopup(self) -> None:
        longest = nlargest(_TEXTS_MEASURED, self._options.stringList(), key=len)
        width = max(map(self.view().fontMetrics().horizontalAdvance, longest), default=0)
        self.view().setMinimumWidth(min(500, width + 40))
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        super().showPopup()

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Qt would cut a long name off in mid-letter."""
        super().initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        available = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, available
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _takes_wheel(self, event):
            super().wheelEvent(event)

    def _on_index_changed(self, index: int) -> None:
        if index >= 0:
            self.picked.emit(self._data[index])


class Slider(QSlider):
    """A horizontal slider whose handle jumps to wherever it is clicked."""

    def __init__(self, name: str, title: str, tip: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, title, tip).setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _takes_wheel(self, event):
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            handle = theme.current().px(HANDLE_WIDTH)
            position = int(event.position().x()) - handle // 2
            available = self.width() - handle
            self.setSliderDown(True)
            self.setValue(
                QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), position, available)
            )
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setSliderDown(False)


class SpinBox(QSpinBox):
    """A spin box that takes the wheel only while it has the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _takes_wheel(self, event):
            super().wheelEvent(event)


def _takes_wheel(widget: QWidget, event: QWheelEvent) -> bool:
    """Only with the focus, so that scrolling past a field does not change its value."""
    event.setAccepted(widget.hasFocus())
    return widget.hasFocus()


def activate(widget: QWidget | None) -> None:
    """Do what the Space key usually does to this widget."""
    if isinstance(widget, QAbstractButton):
        widget.click()
    elif isinstance(widget, QComboBox) and not widget.isEditable():
        widget.showPopup()
    elif isinstance(widget, QListView):
        select = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Select, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(widget, select)
