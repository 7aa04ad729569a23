"""What a row of the table is. Reading a file and exporting it again both ask here."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, repeat

from iris_gui.notes import ProblemError
from iris_gui.notes.reading import ReadingProblem
from iris_gui.tables.cells import tidy
from iris_gui.tables.reading.blocks import Block, Cells, Row, swap_marks
from iris_gui.tables.reading.cell_types import CellType, type_of
from iris_gui.tables.reading.opening import OpenTable
from iris_gui.tables.reading.remarks import (
    COMMENT,
    COMMENT_STARTS,
    RULE_MARKS,
    SENTENCE_WORDS,
    is_remark,
)

# Files joined end to end repeat their header after a byte-order mark.
_ODD_STARTS = frozenset(COMMENT_STARTS + "\ufeff")
_NO_CONTENT = RULE_MARKS + "\t\xa0\u3000"


class DataRows:
    """The rows from the first line of data on, without blanks, annotations or repeated headers.

    Each row is trimmed or padded to the table's width, and keeps its line.
    """

    def __init__(self, table: OpenTable) -> None:
        self._table, self._layout = table, table.layout
        self._first_name = table.layout.names[0] if table.layout.names else ""
        self.remark_lines: list[int] = []
        self.short_lines: list[int] = []
        self.lines_with_more: list[int] = []
        """Those that have notes or sums to the right of the table."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        for block in self._table.grid.blocks(swapped):
            yield self._mended(block)

    def _mended(self, block: Block) -> Block:
        changed: dict[int, list[str] | None] = {}
        for index in self._odd_rows(block):
            if not self._is_data(row := block.as_written(index)):
                changed[index] = None
            elif len(row.cells) != self._layout.width:
                changed[index] = self._fitted(Row(row.line, block.cells.row(index)))
        if not changed:
            return block
        rows = [changed.get(index, cells) for index, cells in enumerate(block.cells.rows())]
        lines = [line for line, cells in zip(block.lines, rows, strict=True) if cells]
        return replace(block, lines=lines, cells=Cells.of_rows([cells for cells in rows if cells]))

    def _odd_rows(self, block: Block) -> list[int]:
        """Return the few rows that need a closer look. All others are data as they stand."""
        (cells, bounds), width = block.cells, self._layout.width
        odd = set(range(bisect_left(block.lines, self._layout.first_line)))
        if bounds == range(0, len(cells) + 1, width):
            firsts, lasts = cells[::width], cells[width - 1 :: width]
        else:
            firsts, lasts = [cells[at] for at in bounds[:-1]], [cells[at - 1] for at in bounds[1:]]
            odd |= {i for i, (start, end) in enumerate(pairwise(bounds)) if end - start != width}

        # Each test is first made on the whole block, which is quicker and seldom finds anything.
        if not all(map(str.strip, lasts, repeat(_NO_CONTENT))):
            odd |= {i for i, last in enumerate(lasts) if not last.strip(_NO_CONTENT)}
        names = ("", swap_marks(self._first_name) if block.swapped else self._first_name)
        joined = "".join(firsts)
        if any(name in firsts for name in names) or any(mark in joined for mark in _ODD_STARTS):
            odd |= {i for i, cell in enumerate(firsts) if cell in names or cell[0] in _ODD_STARTS}
        return sorted(odd)

    def _is_data(self, row: Row) -> bool:
        if row.line < self._layout.first_line or not any(map(str.strip, row.cells)):
            return False
        if self._layout.attributes:
            return True
        is_comment = is_remark(row.cells, self._layout.width) or self._is_prose(row)
        if is_comment or self._repeats_header(row.cells):
            self.remark_lines.append(row.line)
            return False
        return True

    def _is_prose(self, row: Row) -> bool:
        """Whether it is a footnote that separators cut up. A bad row would still have numbers."""
        preview = self._layout.preview
        if type_of(row.cells[0]) is not CellType.WORD or preview.width in (
            len(row.cells),
            row.extent,
        ):
            return False
        numbers = sum(type_of(cell) is not CellType.WORD for cell in row.cells[: row.extent])
        return numbers < sum(preview.numeric) / 2 and preview.fit(row).words >= SENTENCE_WORDS

    def _repeats_header(self, cells: list[str]) -> bool:
        names = self._layout.names
        if not names or type_of(cells[0]) is CellType.NUMBER:
            return False  # under a header of 0, 1, 2, the same numbers may be data
        return len(cells) >= len(names) and all(
            tidy(cell) == name for cell, name in zip(cells, names, strict=False)
        )

    def _fitted(self, row: Row) -> list[str]:
        cells, width = row.cells, self._layout.width
        if len(cells) < width:
            self.short_lines.append(row.line)
            return cells + [""] * (width - len(cells))
        extra = [cell for cell in cells[width:] if cell.strip()]
        if not extra or COMMENT.match(extra[0]):
            return cells[:width]
        if self._table.read_with.separator == "\t" and row.filled == width:
            return [cell for cell in cells if cell.strip()]  # extra tabs that line columns up
        if len(cells) <= self._layout.sheet_width:
            self.lines_with_more.append(row.line)
            return cells[:width]
        found = width + len(extra)
        raise ProblemError(ReadingProblem.LONG_ROW, line=row.line, found=found, expected=width)
