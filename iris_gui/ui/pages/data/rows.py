"""The Data page's grid of rows, with what each is used for, to sort and to edit."""

from bisect import bisect_right

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import button, popover_button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.editable_grid import CategoryCompleterDelegate, EditableGridModel
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import with_role
from iris_gui.ui.pages.data.popovers import FileFormatPanel
from iris_gui.ui.pages.data.row_cells import RowCells
from iris_gui.ui.pages.data.row_menu import RowMenu
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import copyable_table


class RowsPanel(Panel):
    """The card that holds the grid and its menu."""

    _cells: RowCells

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._model = EditableGridModel()
        self._model.typed.connect(self._edit)
        self._grid = grid = copyable_table(
            workspace, "dataTable", tr("Rows of the table"), self._model
        )
        grid.setItemDelegate(
            CategoryCompleterDelegate(grid, lambda section: self._cells.categories_at(section))
        )
        grid.row_picked.connect(
            lambda view_row: workspace.focus.select([self._cells.row_at(view_row)])
        )
        workspace.opener.table_opened.connect(grid.scrollToTop)
        grid.sort_on_click(self._sort)
        self._next = with_role(
            button("nextProblem", tr("Next marked cell"), self._show_next_bad_cell), "choice"
        )
        self._back = button(
            "latestTable", tr("Back to the latest table"), workspace.editor.return_to_latest
        )
        self._menu = RowMenu(workspace, grid, lambda: self._cells)
        self._format = popover_button(
            "reading", tr("File format…"), lambda: FileFormatPanel(workspace)
        )
        controls = self._next, self._back, with_role(self._format, "link"), self._menu.button
        self._card = Card("rowsCard", tr("What is in the table?"), "", grid, *controls)
        self.setLayout(vbox(self._card))
        self.set_renderers(self._show_version, self._show_rows, self._show_selection)

    def _show_version(self, scene: Scene) -> None:
        is_earlier = scene.latest.table is not scene.dataset.table
        self._model.is_editable = not is_earlier
        self._back.setVisible(is_earlier)
        self._format.setVisible(scene.can_reread and not is_earlier)
        self._card.set_caption(
            tr("This is the table as an earlier run knew it. It has changed since.")
            if is_earlier
            else tr("Double-click a cell to correct it. Your file is never changed.")
        )

    def _show_rows(self, scene: Scene) -> None:
        split, sorting = scene.split, scene.sorting
        self._cells = cells = RowCells(split, split.task(scene.run_settings), sorting)
        self._grid.show_contents(cells.contents(scene.column_names))
        self._next.setVisible(cells.has_bad_cells() and self._model.is_editable)
        self._model.show_arrow(cells.sorted_section(), bool(sorting and sorting.descending))

    def _show_selection(self, scene: Scene) -> None:
        self._grid.select_rows(self._cells.view_rows_of(scene.selected))

    def _sort(self, section: int) -> None:
        self.workspace.sorter.sort_by(self._cells.keys[section])
        self._grid.scrollToTop()

    def _edit(self, view_row: int, section: int, text: str) -> None:
        row, table_editor = self._cells.row_at(view_row), self.workspace.table_editor
        if column := self._cells.column_at(section):
            table_editor.edit_cell(row, column.position, text)
        else:
            table_editor.edit_target(row, text)

    def _show_next_bad_cell(self) -> None:
        if bad_cells := self._cells.bad_cells():
            current = self._grid.currentIndex()
            after = bisect_right(bad_cells, (current.row(), current.column()))
            self._grid.setCurrentIndex(self._model.index(*bad_cells[after % len(bad_cells)]))
