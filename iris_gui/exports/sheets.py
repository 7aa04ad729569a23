"""Write rows of cells as CSV, xlsx or clipboard text that a spreadsheet opens safely."""

import math
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from html import escape
from io import BytesIO
from itertools import chain, groupby, islice
from numbers import Real
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
import numpy as np

from iris_gui.jobs import Job, Progress
from iris_gui.language import tr
from iris_gui.notes import Problem, ProblemError, naming_file
from iris_gui.project.atomic import atomic_write
from iris_gui.tables.reading.escaping import LITERAL_RANGE, MARK, escape_formula

Cells = Sequence[object]
"""A str or a LiteralText is text, and an int or a float is a number."""
BLOCK_CELLS = 10_000
_MAX_EXACT_INTEGER = 1e15


@dataclass(frozen=True)
class LiteralText:
    """A cell of text that would not read back as itself without a mark, such as NA or 007."""

    text: str


class Block(NamedTuple):
    """Rows of one width, held column by column, which is the quick way to format them."""

    columns: Sequence[Sequence[Any]]
    row_count: int

    def rows(self) -> Iterator[Cells]:
        return zip(*self.columns, strict=True)


class NumberTexts(list[str]):
    """A column of numbers that are already spelled for the sheet, and need no quotes."""


@dataclass(frozen=True)
class SourceRows:
    """Rows of a user's file. Its "5.1" would be text to a spreadsheet that expects "5,1".

    So `blocks` takes the sheet's decimal mark, or None if it holds real numbers. With a point,
    every cell stays as it was written.
    """

    blocks: Callable[[str | None], Iterator[Block]]

    def __iter__(self) -> Iterator[Cells]:
        return chain.from_iterable(block.rows() for block in self.blocks("."))


def number_cell(value: float) -> float:
    """Return a whole number as an int, so that it is written without a decimal point."""
    return int(value) if value.is_integer() and abs(value) < _MAX_EXACT_INTEGER else value


def iter_blocks(rows: Iterable[Cells], decimal: str | None = ".") -> Iterator[Block]:
    """Yield blocks, each small enough to write without blocking the window."""
    if isinstance(rows, SourceRows):
        yield from rows.blocks(decimal)
        return
    rest = iter(rows)
    for first in rest:
        some = [first, *islice(rest, BLOCK_CELLS // max(1, len(first)))]
        for same_width in (list(group) for _, group in groupby(some, len)):
            yield Block(list(zip(*same_width, strict=True)), len(same_width))


_NEEDS_QUOTES = re.compile(r'["\n\r\t;,|，]|^\s*[#%/`]')
"""Also the other separators, which could mislead a reader, and the start of a comment."""
_STRAY_MINUS = re.compile(rb"-(?![0-9][0-9.]*+$)", re.MULTILINE)
_UNLIKE_REPR = ("e", "null", "0.0000")
"""Only where JSON has one of these does it format a float differently from `repr`."""


def format_delimited(block: Block, separator: str, line_end: str, decimal: str) -> str:
    """Format a block as delimited text. Most columns need no check of each cell."""
    columns = [_format_column(each, separator, decimal) for each in block.columns]
    if len(columns) > 1:
        lines = list(map(separator.join, zip(*columns, strict=True)))
    else:  # a blank line would not be a row
        lines = [text or '""' for text in columns[0]] if columns else [""] * block.row_count
    return line_end.join([*lines, ""])


def _format_column(cells: Sequence[Any], separator: str, decimal: str) -> Sequence[str]:
    if isinstance(cells, NumberTexts) and separator != decimal:
        return cells
    try:
        joined = "\n".join(cells)
    except TypeError:
        if separator != decimal and set(map(type, cells)) == {float}:
            return _format_numbers(cells, decimal)
        return [_format_cell(cell, separator, decimal) for cell in cells]
    if are_plain_numbers(joined, len(cells)):
        return cells
    texts = {cell: _quote_text(cell, separator) for cell in set(cells)}
    return list(map(texts.__getitem__, cells))


def are_plain_numbers(joined: str, count: int) -> bool:
    """Whether `count` cells, joined by newlines, hold only digits, points and leading minuses."""
    lines = joined.encode(errors="replace")
    has_only_digits = lines.translate(None, b"0123456789.-") == b"\n" * (count - 1)
    return has_only_digits and not _STRAY_MINUS.search(lines)


def _format_numbers(numbers: Sequence[float], decimal: str) -> list[str]:
    """Format floats as `repr` does, but several times faster."""
    lines = msgspec.json.encode(numbers)[1:-1].replace(b",", b"\n").decode()
    texts = lines.replace(".", decimal).split("\n")
    if any(sign in lines for sign in _UNLIKE_REPR):
        sizes = np.abs(numbers)
        for index in np.flatnonzero(~((sizes >= 1e-4) & (sizes < 1e16))).tolist():
            texts[index] = repr(numbers[index]).replace(".", decimal)
    return texts


def _format_cell(cell: object, separator: str, decimal: str) -> str:
    if isinstance(cell, str):
        return _quote_text(cell, separator)
    if isinstance(cell, LiteralText):
        return _quote_text(MARK + cell.text, separator)
    number = "" if cell is None else str(cell).replace(".", decimal)
    return f'"{number}"' if separator in number else number


def _quote_text(text: str, separator: str) -> str:
    text = escape_formula(text)
    if separator in text or _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


MAX_ROWS, MAX_COLUMNS, MAX_CELL_LENGTH = 1_048_576, 16_384, 32_767
"""Excel's own limits."""
_SHEET_PART = "xl/worksheets/sheet1.xml"
_BYTES_WITHOUT_ZIP64 = 2_000_000_000
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
"""Excel writes these as _xHHHH_, and so too the start of any text that looks like such a code."""


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        reason = tr("Excel holds at most {rows:,} rows and {columns:,} columns; save it as CSV")
        reason = reason.format(rows=MAX_ROWS, columns=MAX_COLUMNS)
        raise ProblemError(Problem.CANNOT_WRITE, reason=reason)


def write_workbook(file: BinaryIO, rows: Iterable[Cells]) -> Generator[int]:
    """Write a workbook of one sheet, a block at a time, yielding the rows written so far.

    XlsxWriter makes all but the cells, for which its calls would take several times as long.
    """
    written, width = 0, 1
    literal: set[int | None] = set()  # columns, and None for the header
    with TemporaryFile() as cells:
        for block in iter_blocks(rows, decimal=None):
            width = max(width, len(block.columns))
            check_size(written + block.row_count, width)
            cells.write(_rows_xml(block, written, literal).encode(errors="replace"))
            yield (written := written + block.row_count)
        is_huge = cells.tell() > _BYTES_WITHOUT_ZIP64
        cells.seek(0)
        with (
            ZipFile(_empty_workbook(literal)) as empty,
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book,
        ):
            for name in empty.namelist():
                if name != _SHEET_PART:
                    book.writestr(name, empty.read(name))
            head, tail = empty.read(_SHEET_PART).split(b"<sheetData/>")
            extent = f'<dimension ref="A1:{_column_letters(width - 1)}{max(1, written)}"/>'
            with book.open(_SHEET_PART, "w", force_zip64=is_huge) as sheet:
                sheet.write(head.replace(b'<dimension ref="A1"/>', extent.encode()))
                sheet.write(b"<sheetData>")
                while chunk := cells.read(1 << 20):
                    sheet.write(chunk)
                    yield written
                sheet.write(b"</sheetData>" + tail)


def _empty_workbook(literal: set[int | None]) -> BinaryIO:
    """Return a workbook with a frozen header, and a name for each range of literal text."""
    import xlsxwriter  # late, since it would slow every start

    with xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for index in literal:
            name = "1" if index is None else _column_letters(index)
            book.define_name(LITERAL_RANGE + name, f"={sheet.name}!${name}:${name}")
    return file


def _column_letters(index: int) -> str:
    from xlsxwriter.utility import xl_col_to_name

    return str(xl_col_to_name(index))


def _rows_xml(block: Block, first: int, literal: set[int | None]) -> str:
    """Format rows column by column, and add to `literal` wherever a LiteralText stands."""
    numbers = list(map(str, range(first + 1, first + block.row_count + 1)))
    columns = [[f'<row r="{number}">' for number in numbers]]
    for column, cells in enumerate(block.columns):
        letters, kinds = _column_letters(column), set(map(type, cells))
        if LiteralText in kinds:
            marked = (row for row, cell in enumerate(cells, first) if type(cell) is LiteralText)
            literal.update(column if row else None for row in marked)
        if kinds <= {float, int} and math.isfinite(sum(cells)):
            texts = msgspec.json.encode(cells)[1:-1].decode().split(",")
            pairs = zip(numbers, texts, strict=True)
            columns.append([f'<c r="{letters}{n}"><v>{text}</v></c>' for n, text in pairs])
        else:
            columns.append(list(map(partial(_cell_xml, letters), numbers, cells)))
    return "</row>".join(map("".join, zip(*columns, strict=True))) + "</row>"


def _cell_xml(letters: str, row_number: str, cell: object) -> str:
    """Text goes in as an inline string, which is never a formula or a link."""
    if not isinstance(cell, str) and isinstance(cell, Real):
        number = float(cell)
        return f'<c r="{letters}{row_number}"><v>{number}</v></c>' if math.isfinite(number) else ""
    if not (text := cell.text if isinstance(cell, LiteralText) else str(cell or "")):
        return ""
    text = escape_formula(text) if text.startswith(MARK) else text  # or reading would cut it
    if len(text) > MAX_CELL_LENGTH:
        reason = tr(
            "row {row:,} has a cell of over {limit:,} characters, which Excel would cut; "
            "save it as CSV"
        )
        raise ProblemError(
            Problem.CANNOT_WRITE, reason=reason.format(row=int(row_number), limit=MAX_CELL_LENGTH)
        )
    text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text, quote=False))
    string = f'<is><t xml:space="preserve">{text}</t></is>'
    return f'<c r="{letters}{row_number}" t="inlineStr">{string}</c>'


def rows_to_text(
    rows: Iterable[Cells], separator: str = ",", line_end: str = "\r\n", decimal: str = "."
) -> str:
    blocks = iter_blocks(rows, decimal)
    return "".join(format_delimited(block, separator, line_end, decimal) for block in blocks)


def save_sheet(path: Path, rows: Iterable[Cells], count: int = 0, decimal: str = ".") -> Job[None]:
    """Write xlsx if the suffix says so, else CSV. `count` is the number of data rows, or 0."""
    with naming_file(str(path)), atomic_write(path) as file:
        if path.suffix.lower() == ".xlsx":
            check_size(count + 1, 1)
            writing = write_workbook(file, rows)
        else:
            writing = _write_csv(file, rows, decimal)
        with closing(writing):
            for written in writing:
                yield Progress(min(1.0, written / count) if count else 0.0)


def _write_csv(file: BinaryIO, rows: Iterable[Cells], decimal: str) -> Generator[int]:
    """Write CSV with a byte-order mark, which is how Excel recognises UTF-8."""
    separator, written = "," if decimal == "." else ";", 0
    file.write("\ufeff".encode())
    for block in iter_blocks(rows, decimal):
        file.write(format_delimited(block, separator, "\r\n", decimal).encode(errors="replace"))
        yield (written := written + block.row_count)
