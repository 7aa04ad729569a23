"""Decides which lines are data rows, for reading and exporting alike, and detects a totals row."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np

from iris_gui.notes import ProblemError, ReadingProblem
from iris_gui.tables.cells import clean_text
from iris_gui.tables.reading.annotations import (
    COMMENT,
    COMMENT_CHARACTERS,
    RULE_CHARACTERS,
    SENTENCE_WORDS,
    is_annotation,
)
from iris_gui.tables.reading.blocks import Block, FlatCells, Row, swap_decimal_marks
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.escaping import escape_formula, unescape_cells
from iris_gui.tables.reading.formats import OpenTable
from iris_gui.tables.table import Column

# Files joined end to end repeat their header after a byte-order mark.
_SUSPECT_STARTS = frozenset(COMMENT_CHARACTERS + "\ufeff")
_SIGNS = frozenset("+-")  # common as classes, and too short for a ruled line
_NO_CONTENT = RULE_CHARACTERS + "\t\xa0\u3000"


class DataRows:
    """The rows from the first line of data on, without blanks, annotations or repeated headers.

    Each row is trimmed or padded to the table's width, and keeps its line.
    """

    def __init__(self, table: OpenTable) -> None:
        self._table, self._layout = table, table.layout
        self._first_name = table.layout.names[0] if table.layout.names else ""
        self.annotation_lines: list[int] = []
        self.short_lines: list[int] = []
        self.overlong_lines: list[int] = []
        """Those that have notes or sums to the right of the table."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        for block in self._table.source.blocks(swapped):
            yield self._clean_block(block)

    def _clean_block(self, block: Block) -> Block:
        changed: dict[int, list[str] | None] = {}
        for index in self._suspect_rows(block):
            if not self._is_data(row := block.original_row(index)):
                changed[index] = None
            elif len(row.cells) != self._layout.width:
                changed[index] = self._pad_or_trim(Row(row.line, block.cells.row(index)))
        if not changed:
            return block
        rows = [changed.get(index, cells) for index, cells in enumerate(block.cells.rows())]
        lines = [line for line, cells in zip(block.lines, rows, strict=True) if cells]
        return replace(
            block, lines=lines, cells=FlatCells.from_rows([cells for cells in rows if cells])
        )

    def _suspect_rows(self, block: Block) -> list[int]:
        """Return the few rows that need a closer look. All others are data as they stand."""
        suspect = set(range(bisect_left(block.lines, self._layout.first_line)))
        offsets = block.cells.offsets
        is_even = isinstance(offsets, range)
        bounds = np.arange(0, offsets[-1] + 1, offsets[1]) if is_even else np.array(offsets)
        suspect.update(np.flatnonzero(np.diff(bounds) != self._layout.width).tolist())
        firsts, lasts = block.cells.take(bounds[:-1]), block.cells.take(bounds[1:] - 1)
        # Each test is first made on the whole block, which is quicker and seldom finds anything.
        if not all(map(str.strip, lasts, repeat(_NO_CONTENT))):
            empty = {last for last in set(lasts) - _SIGNS if not last.strip(_NO_CONTENT)}
            suspect |= {
                i
                for i, last in enumerate(lasts)
                if last in empty and infer_cell_type(firsts[i]) is not CellType.NUMBER
            }
        first_name = swap_decimal_marks(self._first_name) if block.swapped else self._first_name
        names = {"", first_name, escape_formula(first_name)}
        joined = "".join(firsts)
        if not names.isdisjoint(firsts) or any(mark in joined for mark in _SUSPECT_STARTS):
            suspect |= {
                i for i, cell in enumerate(firsts) if cell in names or cell[0] in _SUSPECT_STARTS
            }
        return sorted(suspect)

    def _is_data(self, row: Row) -> bool:
        if row.line < self._layout.first_line or not any(map(str.strip, row.cells)):
            return False
        if self._layout.attributes:
            return True
        is_comment = is_annotation(row, self._layout.width) or self._is_prose(row)
        if is_comment or self._repeats_header(row.cells):
            self.annotation_lines.append(row.line)
            return False
        return True

    def _is_prose(self, row: Row) -> bool:
        """Whether it is a footnote that separators cut up. A bad row would still have numbers."""
        preview = self._layout.preview
        if infer_cell_type(row.cells[0]) is not CellType.TEXT or preview.width in (
            len(row.cells),
            row.trimmed_length,
        ):
            return False
        numbers = sum(
            infer_cell_type(cell) is not CellType.TEXT for cell in row.cells[: row.trimmed_length]
        )
        return (
            numbers < sum(preview.numeric) / 2 and preview.count_types(row).texts >= SENTENCE_WORDS
        )

    def _repeats_header(self, cells: list[str]) -> bool:
        names = self._layout.names
        if not names or infer_cell_type(cells[0]) is CellType.NUMBER:
            return False  # under a header of 0, 1, 2, the same numbers may be data
        return len(cells) >= len(names) and all(
            clean_text(cell) == name
            for cell, name in zip(unescape_cells(cells), names, strict=False)
        )

    def _pad_or_trim(self, row: Row) -> list[str]:
        cells, width = row.cells, self._layout.width
        if len(cells) < width:
            self.short_lines.append(row.line)
            return cells + [""] * (width - len(cells))
        extra = [cell for cell in cells[width:] if cell.strip()]
        if not extra or COMMENT.match(extra[0]):
            return cells[:width]
        if self._table.read_with.separator == "\t" and row.filled_count == width:
            return [cell for cell in cells if cell.strip()]  # extra tabs that line columns up
        if len(cells) <= self._layout.padded_width:
            self.overlong_lines.append(row.line)
            return cells[:width]
        found = width + len(extra)
        raise ProblemError(ReadingProblem.LONG_ROW, line=row.line, found=found, expected=width)


MAX_SUMMED_COLUMNS = 12
MIN_SUMS = 2
MIN_TERMS = 4
SUM_TOLERANCE = 1e-3


def has_totals_row(columns: Sequence[Column]) -> bool:
    """Whether at least half of the last row's numbers are the sums of those above them."""
    filled = [
        c for c in columns[:MAX_SUMMED_COLUMNS] if c.is_numeric and not np.isnan(c.values[-1])
    ]
    return sum(map(_ends_with_its_sum, filled)) >= max(MIN_SUMS, len(filled) / 2)


def mask_last_number(column: Column) -> Column:
    """Make the last number missing. The row stays, so exports match the file line for line."""
    if not column.is_numeric:
        return column
    return replace(column, values=np.append(column.values[:-1], np.nan))


def _ends_with_its_sum(column: Column) -> bool:
    above, last = column.values[:-1], column.values[-1]
    if len(above) < MIN_TERMS or np.fmax.reduce(above) >= last:
        return False
    terms = above[np.abs(above) > 0]
    with np.errstate(over="ignore", invalid="ignore"):
        return len(terms) >= MIN_TERMS and math.isclose(terms.sum(), last, rel_tol=SUM_TOLERANCE)
