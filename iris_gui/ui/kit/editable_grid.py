"""The model and the delegate of a grid whose cells can be typed into."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from iris_gui.language import tr
from iris_gui.ui.kit.grid import GridModel, Index, Role
from iris_gui.ui.kit.text import named


class EditableGridModel(GridModel):
    """Emits what is typed and stores nothing. The edited table comes with the next scene."""

    typed = Signal(int, int, str)

    def __init__(self) -> None:
        super().__init__()
        self.is_editable = True
        self._arrows: dict[int | None, str] = {}

    def show_arrow(self, section: int | None, descending: bool) -> None:
        """Put the sort arrow in the title, since the style's own covers the last letters."""
        self._arrows = {section: "↓ " if descending else "↑ "}
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        title = super().headerData(section, orientation, role)
        is_title = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self._arrows.get(section, "") + title if is_title else title

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self.is_editable and index.column() else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """A cell is edited as it is shown, such as 27%."""
        return super().data(index, Role.DisplayRole if role == Role.EditRole else role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.data(index):
            self.typed.emit(index.row(), index.column(), str(value))
        return True


class CategoryCompleterDelegate(QStyledItemDelegate):
    """Completes a column's categories, so that a typo does not become a new one."""

    def __init__(self, parent: QWidget, categories_at: Callable[[int], Sequence[str]]) -> None:
        super().__init__(parent)
        self._categories_at = categories_at

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = named(QLineEdit(parent), "cellEditor", tr("Edit the cell"))
        field.setStyleSheet("padding: 0; border-radius: 0; min-height: 0")
        if categories := self._categories_at(index.column()):
            completer = QCompleter(list(categories), field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            field.setCompleter(completer)
        return field
