"""A table view over a function of row and column, so that only visible cells cost anything."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from iris_gui.arrays import Indices
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.markers import Marker, marker_icon
from iris_gui.ui.kit.text import named, plain_tooltip

_SECTIONS_AT_EACH_END, _SECTIONS_MEASURED = 1000, 8
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
MAX_SELECTED = 200
_MIN_ROW_HEADER_WIDTH, _MAX_ROW_HEADER_WIDTH = 56, 170
_NO_PARENT = QModelIndex()
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class GridHeader(QHeaderView):
    """A header whose size hint changes only in `fit`.

    QHeaderView's own makes thousands of calls to the model whenever a font or a name changes.
    """

    def __init__(self, orientation: Qt.Orientation) -> None:
        super().__init__(orientation)
        self._size = QSize(0, 0)
        self.setSectionsClickable(True)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)

    def sizeHint(self) -> QSize:
        return self._size

    def fit(self, section_name: Callable[[int], str]) -> None:
        """Resize to fit the longest section names."""
        sections = range(self.count())
        ends = {*sections[:_SECTIONS_AT_EACH_END], *sections[-_SECTIONS_AT_EACH_END:]}
        size = QSize(0, 0)
        for section in nlargest(_SECTIONS_MEASURED, ends, key=lambda each: len(section_name(each))):
            size = size.expandedTo(self.sectionSizeFromContents(section))
        if size != self._size:
            self._size = size
            self.geometriesChanged.emit()


class Cell(NamedTuple):
    """What one cell shows."""

    text: str
    value: float | None = None
    """The exact number behind the text. It is what gets copied or edited."""
    background: QColor | None = None
    marker: Marker | None = None
    tooltip: str = ""
    dim: bool = False
    is_numeric: bool = False
    """Right-aligns a missing value with the numbers around it."""
    icon: QIcon | None = None


@dataclass(frozen=True)
class GridContents:
    """A table's shape and headers, and a function that gives each cell.

    `cell` must read only immutable values, since a large copy calls it from the worker thread.
    """

    rows: int
    columns: Sequence[str]
    cell: Callable[[int, int], Cell]
    row_name: Callable[[int], str] | None = None


NO_CONTENTS = GridContents(0, (), lambda row, column: Cell(""))

Copier = Callable[[GridContents, Sequence[int], Sequence[int]], None]
"""Puts these rows and columns on the clipboard."""

_ROLES: dict[int, Callable[[Cell], object]] = {
    Role.DisplayRole: lambda cell: cell.text,
    Role.EditRole: lambda cell: cell.text if cell.value is None else repr(cell.value),
    Role.BackgroundRole: lambda cell: cell.background,
    Role.TextAlignmentRole: lambda cell: (
        _RIGHT if cell.is_numeric or cell.value is not None else _LEFT
    ),
    Role.DecorationRole: lambda cell: cell.icon or (cell.marker and marker_icon(cell.marker)),
    Role.ForegroundRole: lambda cell: QColor(theme.current().faint) if cell.dim else None,
    Role.ToolTipRole: lambda cell: plain_tooltip(cell.tooltip or cell.text),
}


class GridModel(QAbstractTableModel):
    """A read-only table model over `GridContents`."""

    def __init__(self) -> None:
        super().__init__()
        self.contents = NO_CONTENTS
        self._cell = self.contents.cell

    def set_contents(self, contents: GridContents) -> bool:
        """Replace the contents. Return whether the shape or the column names changed."""
        old = self.contents
        reshaped = (old.rows, old.columns) != (contents.rows, contents.columns)
        if reshaped:
            self.beginResetModel()
        # Qt asks for seven things about each cell, one after another.
        self.contents, self._cell = contents, lru_cache(maxsize=1)(contents.cell)
        if reshaped:
            self.endResetModel()
        return reshaped

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return self.contents.rows

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.contents.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        read = _ROLES.get(role)
        return read(self._cell(index.row(), index.column())) if read else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        contents, is_column = self.contents, orientation == Qt.Orientation.Horizontal
        if (
            role == Role.TextAlignmentRole and is_column
        ):  # above its cells, whichever side they keep
            has_cell = contents.rows and section < len(contents.columns)
            return self.data(self.index(0, section), role) if has_cell else None
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if is_column:
            text = contents.columns[section] if section < len(contents.columns) else ""
        else:
            text = (
                contents.row_name(section) if contents.row_name and section < contents.rows else ""
            )
        return text if role == Role.DisplayRole else plain_tooltip(text)


class GridView(QTableView):
    """A table view of `GridContents`, with copying and one highlighted cell."""

    row_picked = Signal(int)
    """The user moved to another row."""

    def __init__(self, name: str, title: str, copy: Copier, model: GridModel | None = None) -> None:
        self._widest = ""
        super().__init__()
        named(self, name, title)
        self._copy = copy
        self.cells = model or GridModel()
        self.cells.setParent(self)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self._column_header = GridHeader(Qt.Orientation.Horizontal)
        self._row_header = GridHeader(Qt.Orientation.Vertical)
        self.setHorizontalHeader(self._column_header)
        self.setVerticalHeader(self._row_header)
        self.setModel(self.cells)
        for header in (self._column_header, self._row_header):
            # With the table's own selection, each repaint would ask about every cell of a row.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Copy"), self.copy)
        self.addAction(tr("Select all"), self.selectAll)
        self._look: object = None
        self._highlighted: tuple[int, int] | None = None
        self._is_syncing_selection = False
        self._row_name: object = None
        self.selectionModel().selectionChanged.connect(self._on_selection_changed)

    def show_contents(self, contents: GridContents, widest: str = "") -> None:
        """Show the contents, with each column sized to fit its first rows.

        Given `widest`, the widest text that a cell may hold, the cells stretch to fill the view
        instead.
        """
        style = theme.current()
        if self.cells.set_contents(contents) or style is not self._look:
            self._look, self._widest, side = style, widest, self._row_header
            side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            side.setMinimumSectionSize(style.px(18))
            side.setDefaultSectionSize(style.px(24))
            side.setMaximumWidth(style.px(_MAX_ROW_HEADER_WIDTH))
            side.setVisible(contents.row_name is not None)
            self._column_header.setMinimumSectionSize(style.px(30))
            self._column_header.setDefaultSectionSize(style.px(96))
            for i, name in enumerate(() if widest else contents.columns[:60]):
                cells = [contents.cell(row, i) for row in range(min(4, contents.rows))]
                texts = [name, *(c.text + "MMM" * bool(c.marker or c.icon) for c in cells)]
                width = max(map(self.fontMetrics().horizontalAdvance, texts))
                self.setColumnWidth(i, min(style.px(260), width + style.px(24)))
            self._column_header.fit(contents.columns.__getitem__)
            self._row_name = None
            self._distribute_space()
        if contents.row_name and contents.row_name != self._row_name:
            self._row_name = contents.row_name
            self._row_header.fit(contents.row_name)
            self._row_header.viewport().update()
        self.viewport().update()

    def sort_on_click(self, sort: Callable[[int], None]) -> None:
        """Have a click on a column's title call `sort`, and no longer select the column."""
        self._column_header.sectionPressed.disconnect()
        self._column_header.sectionEntered.disconnect()
        self._column_header.sectionClicked.connect(sort)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._distribute_space()
        return super().viewportEvent(event)

    def _distribute_space(self) -> None:
        if not self._widest or not self.cells.contents.columns:
            return
        contents, style = self.cells.contents, theme.current()
        min_width = self.fontMetrics().horizontalAdvance(self._widest)
        side = min(style.px(_MAX_ROW_HEADER_WIDTH), round(0.45 * self.width()))
        left_over = self.contentsRect().width() - len(contents.columns) * (min_width + style.px(9))
        self._row_header.setMaximumWidth(
            left_over if style.px(_MIN_ROW_HEADER_WIDTH) <= left_over < side else side
        )
        names = (
            min(self._column_header.fontMetrics().horizontalAdvance(n), style.px(120))
            for n in contents.columns
        )
        needs = [max(min_width, name) + style.px(9) for name in names]
        if sum(needs) > self.viewport().width():  # the numbers matter more than whole names
            equal_width = max(min_width + style.px(9), self.viewport().width() // len(needs))
            needs = [min(need, equal_width) for need in needs]
        spare = max(0, self.viewport().width() - sum(needs)) // len(needs)
        for i, need in enumerate(needs):
            self.setColumnWidth(i, need + spare)
        height = self.viewport().height() // max(1, contents.rows)
        self._row_header.setDefaultSectionSize(max(style.px(19), min(style.px(44), height)))

    def select_rows(self, rows: Indices) -> None:
        """Select these rows without emitting `row_picked`, unless the user just picked them."""
        if (
            rows.tolist()[:2] == [self.currentIndex().row()]
            and self.selectionModel().hasSelection()
        ):
            return
        selection, last = QItemSelection(), self.cells.columnCount() - 1
        for row in rows[:MAX_SELECTED].tolist():
            selection.select(self.cells.index(row, 0), self.cells.index(row, last))
        self._is_syncing_selection = True
        if len(rows):
            self.setCurrentIndex(
                self.cells.index(int(rows[0]), max(0, self.currentIndex().column()))
            )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_syncing_selection = False

    def highlight_cell(self, cell: tuple[int, int] | None) -> None:
        self._highlighted = cell
        if cell and not self.underMouse():
            self.scrollTo(self.cells.index(*cell))
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._highlighted:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(QColor(theme.current().ink), 2))
                painter.drawRect(
                    self.visualRect(self.cells.index(*self._highlighted)).adjusted(1, 1, -1, -1)
                )

    def _on_selection_changed(self) -> None:
        selection = self.selectionModel().selection()
        if (
            not self._is_syncing_selection
            and selection.count() == 1
            and selection.at(0).height() == 1
        ):
            self.row_picked.emit(selection.at(0).top())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """Copy the selected cells, or all cells if none is selected."""
        contents, selection = self.cells.contents, self.selectionModel().selection()
        parts = [selection.at(i) for i in range(selection.count())]
        rows = sorted({r for p in parts for r in range(p.top(), p.bottom() + 1)})
        columns = sorted({c for p in parts for c in range(p.left(), p.right() + 1)})
        everything = range(contents.rows), range(len(contents.columns))
        self._copy(contents, rows or everything[0], columns or everything[1])
