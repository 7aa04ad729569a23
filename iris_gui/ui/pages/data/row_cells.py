"""The cells of the Data page's grid."""

import math
from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.language import tr
from iris_gui.state.sorter import LeadingColumn, SortKey, SortOrder
from iris_gui.tables.limits import MAX_CATEGORIES
from iris_gui.tables.table import Column
from iris_gui.tasks.task import Task
from iris_gui.text.names import target_name
from iris_gui.text.tasks import task_text
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.grid import Cell, GridContents
from iris_gui.ui.panels.images.rendering import image_icon
from iris_gui.ui.panels.table_cells import column_cell
from iris_gui.ui.task_views import task_view


class RowCells:
    """Maps the table to the grid. A `view_row` and a `section` are a row and a column as shown."""

    def __init__(self, split: Split, task: Task, sorting: SortOrder | None) -> None:
        self._split = split
        self._task = task
        self._view = task_view(task)
        self._sorting = sorting
        self.dataset, self._table = split.dataset, split.dataset.table
        # The target comes first, and once; columns that code it are shown as they are.
        self._positions = list(range(len(self._table.columns)))
        if len(self.dataset.target_columns) == 1:
            del self._positions[self.dataset.target_columns[0]]
        self.keys: list[SortKey] = [LeadingColumn.USE, LeadingColumn.TARGET, *self._positions]
        self._shade = theme.faded(theme.current().ink, 0.08)
        self._edited = theme.faded(theme.current().ink, 0.18)

    def contents(self, names: Sequence[str]) -> GridContents:
        """`names` are those of all the table's columns."""
        is_coded = len(self.dataset.target_columns) > 1
        target = tr("Class") if is_coded else target_name(self._split.schema)
        titles = [tr("Used for"), target, *map(names.__getitem__, self._positions)]
        lines = self._table.lines
        return GridContents(
            len(lines), titles, self._cell, lambda view_row: str(lines[self.row_at(view_row)])
        )

    def row_at(self, view_row: int) -> int:
        return int(self._sorting.rows[view_row]) if self._sorting else view_row

    def rows_at(self, view_rows: Indices) -> Indices:
        return self._sorting.rows[view_rows] if self._sorting else view_rows

    def view_rows_of(self, rows: Indices) -> Indices:
        return self._sorting.ranks[rows] if self._sorting else rows

    def sorted_section(self) -> int | None:
        if self._sorting is None:
            return None
        key = self._sorting.key  # its column may have become the target since
        return self.keys.index(key if key in self.keys else LeadingColumn.TARGET)

    def column_at(self, section: int) -> Column | None:
        key = self.keys[section]
        return self._table.columns[key] if isinstance(key, int) else None

    def categories_at(self, section: int) -> Sequence[str]:
        """Return the categories to offer as completions in that column."""
        categories = (
            column.categories if (column := self.column_at(section)) else self.dataset.classes
        )
        return categories if len(categories) <= MAX_CATEGORIES else ()

    def has_bad_cells(self) -> bool:
        with_bad_cells = (column for column in self._table.columns if column.bad_cells)
        return any((column.position,) != self.dataset.target_columns for column in with_bad_cells)

    def bad_cells(self) -> list[tuple[int, int]]:
        """Return the view row and section of each bad cell, in order."""
        columns = enumerate(map(self.column_at, range(len(self.keys))))
        return sorted(
            (view_row, section)
            for section, column in columns
            if column and column.bad_cells
            for view_row in self.view_rows_of(np.array(list(column.bad_cells))).tolist()
        )

    def _cell(self, view_row: int, section: int) -> Cell:
        row, key = self.row_at(view_row), self.keys[section]
        if key is LeadingColumn.USE:
            return self._use(row)._replace(icon=image_icon(self._split, row))
        if key is LeadingColumn.TARGET:
            return self._marked_if_edited(self._target(row), row, self.dataset.target_columns[0])
        unused = key in self.dataset.excluded_columns or bool(self._table.is_excluded[row])
        return self._marked_if_edited(column_cell(self._table.columns[key], row, unused), row, key)

    def _use(self, row: int) -> Cell:
        if math.isnan(self.dataset.targets[row]):
            return Cell(
                tr("left out") if self._table.is_excluded[row] else tr("set aside"), dim=True
            )
        return (
            Cell(tr("test"), None, self._shade)
            if self._split.is_test[row]
            else Cell(tr("training"))
        )

    def _target(self, row: int) -> Cell:
        target = float(self.dataset.targets[row])
        positions = self.dataset.target_columns
        column = self._table.columns[positions[0]]
        if math.isnan(target):
            return column_cell(column, row, unused=True) if len(positions) == 1 else Cell("")
        own = (
            Cell(task_text(self._task).format_value(target))
            if self.dataset.classes
            else column_cell(column, row)
        )
        return own._replace(marker=self._view.value_marker(target))

    def _marked_if_edited(self, cell: Cell, row: int, position: int) -> Cell:
        original = self._table.edits.originals.get((int(self._table.lines[row]), position))
        if original is None:
            return cell
        tip = tr("Edited. It was “{text}”.") if original else tr("Edited. It was a gap.")
        return cell._replace(background=self._edited, tooltip=tip.format(text=original))
