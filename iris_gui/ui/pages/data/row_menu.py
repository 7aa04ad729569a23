"""All that can be done to the table's rows: one menu, under a button and on a right click."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

from iris_gui.arrays import Indices
from iris_gui.language import shortened, tr
from iris_gui.state.workspace import Workspace
from iris_gui.tables.mending.edits import may_be_codes, may_be_numbers
from iris_gui.ui.kit.grid import Grid
from iris_gui.ui.kit.text import named
from iris_gui.ui.pages.data.row_cells import RowCells
from iris_gui.ui.panels.files.commands import Commands


class RowMenu(QMenu):
    """The actions on the grid's selected rows and current column."""

    def __init__(self, workspace: Workspace, grid: Grid, cells: Callable[[], RowCells]) -> None:
        super().__init__(grid)
        self._workspace, self._grid, self._cells = workspace, grid, cells
        self._section = 0
        """The column that the menu is about."""
        self._commands = commands = Commands(grid, workspace)  # a menu does not keep it alive
        self.addActions(grid.actions())
        self.addSeparator()
        self._edit = self._add("editCell", tr("Edit the cell"), self._edit_cell)
        self._leave = self._add("leaveOut", tr("Leave out these rows"), lambda: self._use(False))
        self._take = self._add("takeBack", tr("Take these rows back"), lambda: self._use(True))
        self.addSeparator()
        self._sort = self._add("sortRows", "", self._sort_rows)
        self._retype = self._add("retypeColumn", "", self._retype_column)
        self.addSeparator()
        self._add("addPasted", tr("Add pasted rows"), commands.add_pasted_rows)
        self._add("addFromFile", tr("Add rows from a file…"), commands.add_rows_from_file)
        self._reload = self._add("reload", tr("Reload the file"), workspace.opener.reload)
        self._add("saveTable", tr("Save this table as…"), commands.export_table)

        self._leave.setShortcut(QKeySequence.StandardKey.Delete)
        self._leave.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        grid.addAction(self._leave)
        self.opener = named(QPushButton(tr("Rows")), "rowsMenu", tr("Rows"))
        self.opener.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.opener.setMenu(self)
        self.aboutToShow.connect(self._show_what_applies)
        self.aboutToHide.connect(lambda: self._leave.setEnabled(True))  # for its key
        self._clicked_section: int | None = None
        for widget, show in (
            (grid, self._show_at_cell),
            (grid.horizontalHeader(), self._show_at_title),
        ):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(show)

    def _add(self, name: str, text: str, action: Callable[[], object]) -> QAction:
        item = self.addAction(text, action)
        item.setObjectName(f"{name}Action")
        return item

    def _show_at_cell(self, at: QPoint) -> None:
        self.popup(self._grid.viewport().mapToGlobal(at))

    def _show_at_title(self, at: QPoint) -> None:
        header = self._grid.horizontalHeader()
        self._clicked_section = header.logicalIndexAt(at)
        self.popup(header.mapToGlobal(at))
        self._clicked_section = None

    def _show_what_applies(self) -> None:
        cells = self._cells()
        current = self._grid.currentIndex()
        clicked = self._clicked_section
        self._section = max(0, current.column() if clicked is None else clicked)
        is_left_out = cells.dataset.table.is_left_out[self._selected_rows()]
        self._edit.setEnabled(bool(current.flags() & Qt.ItemFlag.ItemIsEditable))
        self._leave.setEnabled(not is_left_out.all())
        self._take.setVisible(bool(is_left_out.any()))
        self._reload.setVisible(self._workspace.document.source_file is not None)

        name = shortened(self._grid.cells.contents.columns[self._section]).replace("&", "&&")
        self._sort.setText(tr("Sort by “{column}”").format(column=name))
        column = cells.column_at(self._section)
        is_input = column is not None and column.position not in cells.dataset.target_columns
        self._retype.setVisible(
            bool(column and is_input and (may_be_codes(column) or may_be_numbers(column)))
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
        self._workspace.mender.use_rows(self._selected_rows(), used)

    def _sort_rows(self) -> None:
        self._grid.horizontalHeader().sectionClicked.emit(self._section)

    def _retype_column(self) -> None:
        if column := self._cells().column_at(self._section):
            self._workspace.mender.treat_as_categories(column.position, column.is_numeric)
