"""Cells as an Excel workbook of one sheet."""

import math
from collections.abc import Generator, Iterable
from numbers import Real
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from iris_gui.exports.cells import Cells, in_blocks
from iris_gui.language import tr
from iris_gui.notes import ProblemError
from iris_gui.notes.work import Problem

MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384
"""Excel's own limits."""


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        reason = tr("Excel holds at most {rows:,} rows and {columns:,} columns; save it as CSV")
        reason = reason.format(rows=MAX_ROWS, columns=MAX_COLUMNS)
        raise ProblemError(Problem.CANNOT_WRITE, reason=reason)


def write_workbook(file: BinaryIO, rows: Iterable[Cells]) -> Generator[int]:
    """Write a workbook of one sheet, a block at a time, yielding the rows written so far."""
    import xlsxwriter  # late, since it would slow every start

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(file, options)
        sheet, written = book.add_worksheet(), 0
        sheet.freeze_panes(1, 0)
        try:
            for block in in_blocks(rows):
                check_size(written + len(block), max(map(len, block)))
                for row, cells in enumerate(block, written):
                    for column, cell in enumerate(cells):
                        _write_cell(sheet, row, column, cell)
                yield (written := written + len(block))
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk
        finally:
            sheet.row_data_fh.close()  # the library leaves it open if it is stopped


def _write_cell(sheet: Any, row: int, column: int, cell: object) -> None:
    """Write by type, since XlsxWriter's own `write` turns text into formulas and links."""
    if isinstance(cell, float | int | Real):
        if math.isfinite(cell):
            sheet.write_number(row, column, cell)
    elif cell:
        text = str(cell).encode(errors="replace").decode()
        if text.startswith("<r>") and text.endswith("</r>"):  # it would be taken for Excel's XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
