"""A table view over a function of row and column, so that only the visible cells cost anything."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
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
from iris_gui.ui.kit.grid_header import GridHeader
from iris_gui.ui.kit.marks import Mark, mark_icon
from iris_gui.ui.kit.text import named, plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
MOST_SELECTED = 200
_NARROWEST_SIDE, _WIDEST_SIDE = 56, 170
_NO_PARENT = QModelIndex()
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class Cell(NamedTuple):
    """What one cell shows."""

    text: str
    value: float | None = None
    """The exact number behind the text. It is what gets copied or edited."""
    background: QColor | None = None
    mark: Mark | None = None
    tip: str = ""
    dim: bool = False
    is_numeric: bool = False
    """Right-aligns a missing value with the numbers around it."""
    picture: QIcon | None = None


@dataclass(frozen=True)
class Contents:
    """A table's shape and headers, and a function that gives each cell.

    `cell` must read only immutable values, since a large copy calls it from the worker thread.
    """

    rows: int
    columns: Sequence[str]
    cell: Callable[[int, int], Cell]
    row_name: Callable[[int], str] | None = None


Copier = Callable[[Contents, Sequence[int], Sequence[int]], None]
"""Puts these rows and columns on the clipboard."""

_ROLES: dict[int, Callable[[Cell], object]] = {
    Role.DisplayRole: lambda cell: cell.text,
    Role.EditRole: lambda cell: cell.text if cell.value is None else repr(cell.value),
    Role.BackgroundRole: lambda cell: cell.background,
    Role.TextAlignmentRole: lambda cell: (
        _RIGHT if cell.is_numeric or cell.value is not None else _LEFT
    ),
    Role.DecorationRole: lambda cell: cell.picture or (cell.mark and mark_icon(cell.mark)),
    Role.ForegroundRole: lambda cell: QColor(theme.current().faint) if cell.dim else None,
    Role.ToolTipRole: lambda cell: plain_tip(cell.tip or cell.text),
}


class GridModel(QAbstractTableModel):
    """A read-only table model over `GridContents`."""

    def __init__(self) -> None:
        super().__init__()
        self.contents = Contents(0, (), lambda row, column: Cell(""))
        self._cell = self.contents.cell

    def show(self, contents: Contents) -> bool:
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
        return text if role == Role.DisplayRole else plain_tip(text)


class Grid(QTableView):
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
        self._top = GridHeader(Qt.Orientation.Horizontal)
        self._side = GridHeader(Qt.Orientation.Vertical)
        self.setHorizontalHeader(self._top)
        self.setVerticalHeader(self._side)
        self.setModel(self.cells)
        for header in (self._top, self._side):
            # With the table's own selection, each repaint would ask about every cell of a row.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Copy"), self.copy)
        self.addAction(tr("Select all"), self.selectAll)
        self._look: object = None
        self._outlined: tuple[int, int] | None = None
        self._following = False
        self._row_name: object = None
        self.selectionModel().selectionChanged.connect(self._selected)

    def show_contents(self, contents: Contents, widest: str = "") -> None:
        """Show the contents, with each column sized to fit its first rows.

        Given `widest`, the widest text that a cell may hold, the cells stretch to fill the view
        instead.
        """
        look = theme.current()
        if self.cells.show(contents) or look is not self._look:
            self._look, self._widest, side = look, widest, self._side
            side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            side.setMinimumSectionSize(look.px(18))
            side.setDefaultSectionSize(look.px(24))
            side.setMaximumWidth(look.px(_WIDEST_SIDE))
            side.setVisible(contents.row_name is not None)
            self._top.setMinimumSectionSize(look.px(30))
            self._top.setDefaultSectionSize(look.px(96))
            for i, name in enumerate(() if widest else contents.columns[:60]):
                cells = [contents.cell(row, i) for row in range(min(4, contents.rows))]
                texts = [name, *(c.text + "MMM" * bool(c.mark or c.picture) for c in cells)]
                width = max(map(self.fontMetrics().horizontalAdvance, texts))
                self.setColumnWidth(i, min(look.px(260), width + look.px(24)))
            self._top.fit(contents.columns.__getitem__)
            self._row_name = None
            self._share_room()
        if contents.row_name and contents.row_name != self._row_name:
            self._row_name = contents.row_name
            self._side.fit(contents.row_name)
            self._side.viewport().update()
        self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_room()
        return super().viewportEvent(event)

    def _share_room(self) -> None:
        if not self._widest or not self.cells.contents.columns:
            return
        contents, look = self.cells.contents, theme.current()
        least = self.fontMetrics().horizontalAdvance(self._widest)
        side = min(look.px(_WIDEST_SIDE), round(0.45 * self.width()))
        left_over = self.contentsRect().width() - len(contents.columns) * (least + look.px(9))
        self._side.setMaximumWidth(
            left_over if look.px(_NARROWEST_SIDE) <= left_over < side else side
        )
        names = (
            min(self._top.fontMetrics().horizontalAdvance(n), look.px(120))
            for n in contents.columns
        )
        needs = [max(least, name) + look.px(9) for name in names]
        if sum(needs) > self.viewport().width():  # the numbers matter more than whole names
            share = max(least + look.px(9), self.viewport().width() // len(needs))
            needs = [min(need, share) for need in needs]
        spare = max(0, self.viewport().width() - sum(needs)) // len(needs)
        for i, need in enumerate(needs):
            self.setColumnWidth(i, need + spare)
        height = self.viewport().height() // max(1, contents.rows)
        self._side.setDefaultSectionSize(max(look.px(19), min(look.px(44), height)))

    def show_rows(self, rows: Indices) -> None:
        """Select these rows without emitting `row_picked`, unless the user just picked them."""
        if (
            rows.tolist()[:2] == [self.currentIndex().row()]
            and self.selectionModel().hasSelection()
        ):
            return
        selection, last = QItemSelection(), self.cells.columnCount() - 1
        for row in rows[:MOST_SELECTED].tolist():
            selection.select(self.cells.index(row, 0), self.cells.index(row, last))
        self._following = True
        if len(rows):
            self.setCurrentIndex(
                self.cells.index(int(rows[0]), max(0, self.currentIndex().column()))
            )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def outline(self, cell: tuple[int, int] | None) -> None:
        self._outlined = cell
        if cell and not self.underMouse():
            self.scrollTo(self.cells.index(*cell))
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._outlined:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(QColor(theme.current().ink), 2))
                painter.drawRect(
                    self.visualRect(self.cells.index(*self._outlined)).adjusted(1, 1, -1, -1)
                )

    def _selected(self) -> None:
        selection = self.selectionModel().selection()
        if not self._following and selection.count() == 1 and selection.at(0).height() == 1:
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
