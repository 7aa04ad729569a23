"""All that can be done to the table's rows: one menu, under a button and on a right click."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

from iris_gui.arrays import Indices
from iris_gui.language import tr, truncate
from iris_gui.state.workspace import Workspace
from iris_gui.tables.editing.edits import can_be_categorical, can_be_numeric
from iris_gui.ui.kit.buttons import add_action
from iris_gui.ui.kit.grid import GridView
from iris_gui.ui.kit.text import named
from iris_gui.ui.pages.data.row_cells import RowCells
from iris_gui.ui.panels.files.actions import FileActions


class RowMenu(QMenu):
    """The actions on the grid's selected rows and current column."""

    def __init__(self, workspace: Workspace, grid: GridView, cells: Callable[[], RowCells]) -> None:
        super().__init__(grid)
        self._workspace, self._grid, self._cells = workspace, grid, cells
        self._section = 0
        """The column that the menu is about."""
        commands = FileActions(grid, workspace)
        self.addActions(grid.actions())
        self.addSeparator()
        self._edit = add_action(self, "editCell", tr("Edit the cell"), self._edit_cell)
        self._exclude = add_action(
            self, "leaveOut", tr("Leave out these rows"), lambda: self._use(False)
        )
        self._include = add_action(
            self, "takeBack", tr("Take these rows back"), lambda: self._use(True)
        )
        self.addSeparator()
        self._sort = add_action(self, "sortRows", "", self._sort_rows)
        self._retype = add_action(self, "retypeColumn", "", self._retype_column)
        self.addSeparator()
        add_action(self, "addPasted", tr("Add pasted rows"), commands.add_pasted_rows)
        add_action(self, "addFromFile", tr("Add rows from a file…"), commands.add_rows_from_file)
        self._reload = add_action(self, "reload", tr("Reload the file"), workspace.opener.reload)
        add_action(self, "saveTable", tr("Save this table as…"), commands.export_table)

        self._exclude.setShortcut(QKeySequence.StandardKey.Delete)
        self._exclude.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        grid.addAction(self._exclude)
        self.button = named(QPushButton(tr("Rows")), "rowsMenu", tr("Rows"))
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setMenu(self)
        self.aboutToShow.connect(self._update_actions)
        self.aboutToHide.connect(lambda: self._exclude.setEnabled(True))  # for its key
        self._clicked_section: int | None = None
        for widget, show in (
            (grid, self._show_at_cell),
            (grid.horizontalHeader(), self._show_at_title),
        ):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(show)

    def _show_at_cell(self, at: QPoint) -> None:
        self.popup(self._grid.viewport().mapToGlobal(at))

    def _show_at_title(self, at: QPoint) -> None:
        header = self._grid.horizontalHeader()
        self._clicked_section = header.logicalIndexAt(at)
        self.popup(header.mapToGlobal(at))
        self._clicked_section = None

    def _update_actions(self) -> None:
        cells = self._cells()
        current = self._grid.currentIndex()
        clicked = self._clicked_section
        self._section = max(0, current.column() if clicked is None else clicked)
        is_excluded = cells.dataset.table.is_excluded[self._selected_rows()]
        self._edit.setEnabled(bool(current.flags() & Qt.ItemFlag.ItemIsEditable))
        self._exclude.setEnabled(not is_excluded.all())
        self._include.setVisible(bool(is_excluded.any()))
        self._reload.setVisible(self._workspace.document.source_file is not None)

        name = truncate(self._grid.cells.contents.columns[self._section]).replace("&", "&&")
        self._sort.setText(tr("Sort by “{column}”").format(column=name))
        column = cells.column_at(self._section)
        is_input = column is not None and column.position not in cells.dataset.target_columns
        self._retype.setVisible(
            bool(column and is_input and (can_be_categorical(column) or can_be_numeric(column)))
        )
        if column and column.is_numeric:
            self._retype.setText(tr("Treat “{column}” as categories").format(column=name))
        else:
            self._retype.setText(tr("Treat “{column}” as numbers").format(column=name))

    def _selected_rows(self) -> Indices:
        selection = self._grid.selectionModel().selection()
        is_selected = np.zeros(self._grid.cells.rowCount(), bool)
        for part in map(selection.at, range(selection.count())):
            is_selected[part.top() : part.bottom() + 1] = True
        return self._cells().rows_at(np.flatnonzero(is_selected))

    def _edit_cell(self) -> None:
        self._grid.edit(self._grid.currentIndex())

    def _use(self, used: bool) -> None:
        self._workspace.table_editor.use_rows(self._selected_rows(), used)

    def _sort_rows(self) -> None:
        self._grid.horizontalHeader().sectionClicked.emit(self._section)

    def _retype_column(self) -> None:
        if column := self._cells().column_at(self._section):
            self._workspace.table_editor.treat_as_categories(column.position, column.is_numeric)
