"""Infers each column's likely type and decimal mark from a file's first rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tables import limits
from iris_gui.tables.cells import decimal_marks
from iris_gui.tables.reading.annotations import is_annotation
from iris_gui.tables.reading.blocks import BlockSource, Row
from iris_gui.tables.reading.byte_cells import parse_floats
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.escaping import unescape_cells

MAX_PREVIEW_ROWS, MIN_PREVIEW_ROWS, PREVIEW_CELLS = 400, 20, 40_000
"""How much of a file is searched for its header."""
SAMPLE_CELLS, MIN_SAMPLE_ROWS = 1_500, 8
"""How much of that is sampled to infer the types."""
_EITHER_MARK = ".,"
_CLEAR_DECIMAL = re.compile(r"-?\d{1,30}([.,])(\d\d?|\d{4,30})")
_ZERO_PADDED = re.compile(r"^0\d+$", re.MULTILINE)
_INFORMATIVE_TYPES = (CellType.NUMBER, CellType.QUANTITY, CellType.TEXT)


class TypeCounts(NamedTuple):
    """How many numbers and texts a row has in the columns that usually hold numbers."""

    numbers: int
    texts: int

    @property
    def is_like_data(self) -> bool:
        return self.numbers > self.texts or not self.texts


@dataclass(frozen=True)
class Preview:
    """The commonest cell type and the decimal mark of each column, in a sample of rows."""

    column_types: tuple[CellType, ...]
    decimals: tuple[str, ...]
    ambiguous: tuple[int, str] | None = None
    """A column and a cell like 1,234 whose decimal mark nothing in the file settles."""
    zero_padded: frozenset[int] = frozenset()
    """The columns that have an integer such as 007."""

    @property
    def width(self) -> int:
        return len(self.column_types)

    @cached_property
    def numeric(self) -> list[bool]:
        return [usual in (CellType.NUMBER, CellType.QUANTITY) for usual in self.column_types]

    def count_types(self, row: Row) -> TypeCounts:
        numbers = texts = 0
        for cell, usual, numeric in zip(row.cells, self.column_types, self.numeric, strict=False):
            if numeric and (found := infer_cell_type(cell)) in _INFORMATIVE_TYPES:
                is_number = found is CellType.NUMBER or found is usual
                numbers, texts = numbers + is_number, texts + (not is_number)
        return TypeCounts(numbers, texts)


def read_first_rows(source: BlockSource) -> list[Row]:
    """The first rows that are not blank, without their formula escapes."""
    rows: list[Row] = []
    for block in source.blocks():
        filled = map(block.original_row, range(len(block.lines)))
        rows += islice((row for row in filled if row.filled_count), MAX_PREVIEW_ROWS - len(rows))
        limits.check_shape(1, rows[-1].trimmed_length if rows else 0)
        cells = sum(len(row.cells) for row in rows)
        if len(rows) == MAX_PREVIEW_ROWS or (
            len(rows) >= MIN_PREVIEW_ROWS and cells >= PREVIEW_CELLS
        ):
            break
    return [row._replace(cells=unescape_cells(row.cells)) for row in rows]


def build_preview(
    rows: list[Row], width: int, decimal: str | None, separator: str | None
) -> Preview:
    """Build a preview from the later of `rows`, which are past any titles and headers."""
    limits.check_shape(1, width)
    later = rows[len(rows) // 2 :][-max(MIN_SAMPLE_ROWS, SAMPLE_CELLS // width) :]
    later = [row for row in later if not is_annotation(row, width)] or rows
    across = zip_longest([""] * width, *(row.cells[:width] for row in later), fillvalue="")
    columns = [[cell for cell in cells if cell] for cells in across]
    usual = tuple(map(_commonest_type, columns))
    padded = frozenset(
        position for position, cells in enumerate(columns) if _ZERO_PADDED.search("\n".join(cells))
    )
    if decimal:
        return Preview(usual, (decimal,) * width, None, padded)
    return Preview(usual, *_infer_decimal_marks(columns, separator), padded)


def parse_plain_numbers(rows: Sequence[Row], positions: Sequence[int]) -> Numbers:
    """(rows, positions) A rough parse, with any comma as a decimal mark. NaN for other cells."""
    cells = [
        row.cells[position].replace(",", ".") if position < len(row.cells) else ""
        for row in rows
        for position in positions
    ]
    values = parse_floats(cells).reshape(len(rows), len(positions))
    return np.where(np.isinf(values), np.nan, values)


def _commonest_type(cells: Sequence[str]) -> CellType:
    types = list(map(infer_cell_type, cells))
    commonest = max(_INFORMATIVE_TYPES, key=types.count)
    return commonest if commonest in types else CellType.MISSING


def _infer_decimal_marks(
    columns: list[list[str]], separator: str | None
) -> tuple[tuple[str, ...], tuple[int, str] | None]:
    """Each column's mark: by its own numbers, else by the file's, else by custom."""
    marks = [list(map(_possible_marks, cells)) for cells in columns]
    everywhere = [mark for column_marks in marks for mark in column_marks]
    unsure = [
        (position, cell)
        for position, cells in enumerate(columns)
        for cell, mark in zip(cells, marks[position], strict=True)
        if mark == _EITHER_MARK
    ]
    with_commas = [(position, cell) for position, cell in unsure if "," in cell]
    customary = "," if with_commas and separator == ";" else "."
    overall = _commoner_mark(everywhere, customary)
    decimals = tuple(_commoner_mark(column_marks, overall) for column_marks in marks)

    # Three decimals after a point are everyday, except where semicolons hint at another custom.
    ambiguous = unsure if separator == ";" else [] if separator == "," else with_commas
    settled = "." in everywhere or "," in everywhere
    return decimals, ambiguous[0] if ambiguous and not settled else None


def _possible_marks(cell: str) -> str:
    return clear[1] if (clear := _CLEAR_DECIMAL.fullmatch(cell)) else decimal_marks(cell)


def _commoner_mark(marks: list[str], default: str) -> str:
    points, commas = marks.count("."), marks.count(",")
    return default if points == commas else "." if points > commas else ","
