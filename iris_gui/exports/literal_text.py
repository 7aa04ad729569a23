"""Finds the names and cells of a table that would not read back as they are, and marks them.

It asks the reader itself, so a table that needs no marks gets none, whatever the reader's rules.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.exports.sheets import Block, Cells, LiteralText, iter_blocks, rows_to_text
from iris_gui.notes import ProblemError
from iris_gui.tables.buffer import ColumnBuffer
from iris_gui.tables.cells import format_number, is_missing, parse_number
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.columns import MIN_FREE_TEXTS, infer_column
from iris_gui.tables.reading.encoding import UTF_8
from iris_gui.tables.reading.escaping import MARK
from iris_gui.tables.reading.formats import open_table
from iris_gui.tables.reading.preview import MAX_PREVIEW_ROWS, MIN_PREVIEW_ROWS, PREVIEW_CELLS
from iris_gui.tables.reading.store import RawColumn
from iris_gui.tables.table import Column, ReadOptions

PROBED_COLUMNS = 100
"""A wide table's header is tried on so many columns at each end."""


class CategoryCells(NamedTuple):
    """What to write for each category of a column, and for a missing value."""

    categories: Cells
    missing: str = ""

    @property
    def has_marks(self) -> bool:
        return LiteralText in map(type, self.categories)

    def for_codes(self, codes: Numbers) -> list[object]:
        indices = np.fmax(codes, -1).astype(np.intp).tolist()
        return [self.missing if index < 0 else self.categories[index] for index in indices]


def category_cells(name: str, categories: Sequence[str], codes: Numbers) -> CategoryCells:
    """Return the plainest cells that read back as the (rows,) `codes` into `categories`."""
    if not 0 < len(categories) <= MIN_FREE_TEXTS or np.isnan(codes).all():
        return CategoryCells(categories)
    if not _would_respell_numbers(categories, codes):
        words_marked = [LiteralText(text) if is_missing(text) else text for text in categories]
        for cells in (categories, words_marked):
            for missing in ("", "?"):  # blanks alone may be filled from above
                if _reads_back(CategoryCells(cells, missing), name, categories, codes):
                    return CategoryCells(cells, missing)
    return CategoryCells(list(map(LiteralText, categories)))


def missing_number_cell(column: Column, rows: Indices) -> str:
    """Return a blank, unless blanks in these rows of numbers would be filled from above."""
    if not np.isnan(column.values[rows[1:2]]).any():
        return ""
    values = column.values[rows]
    blanks = np.flatnonzero(np.isnan(values))
    again = _read_column(column.name, values, [""], blanks, np.zeros_like(blanks))
    return "" if np.isnan(again.values[1]) else "?"


def with_header(
    names: Sequence[str], rows: Iterator[Cells], optional: bool = False
) -> Iterator[Cells]:
    """Put `names` above `rows`, marked if need be. If `optional`, only where it is needed."""
    head = list(islice(rows, _preview_rows(names)))
    forms = [head]
    if LiteralText in map(type, chain.from_iterable(head)):  # a workbook shows them unmarked
        forms.append([[c.text if isinstance(c, LiteralText) else c for c in row] for row in head])
    if optional and len(forms) == 1 and _names_read_from(head) == ():
        return chain(head, rows)
    is_plain = all(_names_read_from([names, *form]) == tuple(_ends(names)) for form in forms)
    header: Cells = names if is_plain else list(map(LiteralText, names))
    return chain([header], head, rows)


def blocks_with_header(names: Sequence[str], blocks: Iterator[Block]) -> Iterator[Block]:
    """Do as `with_header`, for rows that come in blocks."""
    first: list[Block] = []
    for block in blocks:
        first.append(block)
        if sum(each.row_count for each in first) >= _preview_rows(names):
            break
    header = next(with_header(names, chain.from_iterable(block.rows() for block in first)))
    return chain(iter_blocks([header]), first, blocks)


def _preview_rows(names: Sequence[str]) -> int:
    """Return how many rows the reader looks at to find the header."""
    return min(MAX_PREVIEW_ROWS, max(MIN_PREVIEW_ROWS, PREVIEW_CELLS // len(names)))


def _names_read_from(rows: list[Cells]) -> tuple[str, ...] | None:
    """None if the reader would skip any of the first rows, or take them for another format."""
    raw = rows_to_text(map(_ends, rows), line_end="\n").encode(errors="replace")
    try:
        layout = open_table(raw, ReadOptions(encoding=UTF_8, separator=",")).layout
    except ProblemError:
        return None
    is_misread = layout.skipped_lines or layout.attributes or layout.declared.class_names
    return None if is_misread else layout.names


def _ends(cells: Cells) -> Cells:
    is_wide = len(cells) > 2 * PROBED_COLUMNS
    return [*cells[:PROBED_COLUMNS], *cells[-PROBED_COLUMNS:]] if is_wide else cells


def _would_respell_numbers(categories: Sequence[str], codes: Numbers) -> bool:
    """Among many numbers, 007 and 1.50 are parsed before the column is known to be categorical."""
    parsed = {code: parse_number(text) for code, text in enumerate(categories)}
    numbers = {code: number for code, number in parsed.items() if number is not None}
    if all(format_number(number) == categories[code] for code, number in numbers.items()):
        return False
    is_word = [infer_cell_type(text) is CellType.TEXT for text in categories]
    words = np.isin(codes, np.flatnonzero(is_word)).sum()
    return bool(np.isin(codes, list(numbers)).sum() > words / 3)


def _reads_back(cells: CategoryCells, name: str, categories: Sequence[str], codes: Numbers) -> bool:
    written = [MARK + c.text if isinstance(c, LiteralText) else str(c) for c in cells.categories]
    written.append(cells.missing)
    every = np.nan_to_num(codes, nan=len(categories)).astype(np.intp)
    used, first_rows, indices = np.unique(every, return_index=True, return_inverse=True)
    texts, no_numbers = [written[code] for code in used], np.full(len(codes), np.nan)
    column = _read_column(name, no_numbers, texts, np.arange(len(codes)), indices)
    expected = [*categories, ""]
    found = [column.format_value(value) for value in column.values[first_rows]]
    return column.is_categorical and found == [expected[code] for code in used]


def _read_column(
    name: str, numbers: Numbers, texts: list[str], text_rows: Indices, text_indices: Indices
) -> Column:
    lines, buffer = np.arange(len(numbers), dtype=np.int32), ColumnBuffer(numbers, len(numbers))
    return infer_column(RawColumn(0, name, lines, buffer, numbers, texts, text_rows, text_indices))[
        0
    ]
