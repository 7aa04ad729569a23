"""One sheet of an xlsx, xls or ods workbook, as rows of text."""

import html
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, TYPE_CHECKING

from iris_gui.notes import ProblemError, ReadingProblem
from iris_gui.tables import limits
from iris_gui.tables.reading.blocks import BLOCK_CELLS, Block, FlatCells
from iris_gui.tables.reading.escaping import LITERAL_RANGE, MARK, escape_formula, unescape_formula

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_READ_BYTES = 1 << 19
_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
_LITERAL_NAME = re.compile(
    rf'<definedName name="{LITERAL_RANGE}\w+"[^>]*>\'?([^<]+?)\'?!\$([A-Z]{{1,3}}|\d{{1,7}}):'
)


@dataclass(frozen=True)
class WorkbookSheet:
    """One sheet of a workbook, with the names of all its sheets."""

    cells: "CalamineSheet"
    all_names: tuple[str, ...]
    has_merges: bool
    literal_ranges: tuple[str, ...] = ()
    """The letters of columns, and the number of a header row, that we saved as literal text."""

    @property
    def literal_columns(self) -> list[int]:
        left = (self.cells.start or (0, 0))[1]
        letters = (each.encode() for each in self.literal_ranges if each.isalpha())
        return [_column_number(each) - 1 - left for each in letters]

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        """Never swapped: a workbook's numbers have a decimal point in every language."""
        if self.cells.end is None:
            return
        rows, line = self._rows(), 1
        while part := list(islice(rows, BLOCK_CELLS // self.cells.width + 1)):
            lines = range(line, line := line + len(part))
            for header in (int(each) for each in self.literal_ranges if each.isdecimal()):
                if header in lines:
                    part[header - lines[0]] = list(map(_mark_literal, part[header - lines[0]]))
            cells, progress = FlatCells.from_rows(part), lines[-1] / (self.cells.end[0] + 1)
            yield Block(lines, cells, progress, quoted_lines=lines)

    def _rows(self) -> Iterator[list[str]]:
        """A cell that is merged downwards, as class names often are, counts in each of its rows."""
        merges = self._merges()
        carried: list[tuple[int, int, str]] = []
        for index, values in enumerate(self.cells.iter_rows()):
            cells = [repr(v).removesuffix(".0") if type(v) is float else str(v) for v in values]
            carried = [(column, last, text) for column, last, text in carried if last >= index]
            for column, _, text in carried:
                cells[column] = text
            carried += [(column, last, cells[column]) for column, last in merges.get(index, ())]
            yield cells

    def _merges(self) -> dict[int, list[tuple[int, int]]]:
        """By their first row, the column and the last row of merged cells."""
        left = (self.cells.start or (0, 0))[1]
        merges = defaultdict[int, list[tuple[int, int]]](list)
        for (top, column), (bottom, _) in self.cells.merged_cell_ranges if self.has_merges else ():
            if 0 <= column - left < self.cells.width:
                merges[top].append((column - left, bottom))
        return merges


def _mark_literal(cell: str) -> str:
    """The cell as our CSV files would hold it."""
    return cell and escape_formula(MARK + unescape_formula(cell))


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((ZIP, OLD_EXCEL))


def open_sheet(raw: bytes, name: str | None) -> WorkbookSheet:
    """The sheet of that name, or else the visible one with the most cells."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with _translate_parser_errors():
        merges, literal = True, []
        if raw.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(raw)) as archive:
                _check_size(archive)
                merges = "content.xml" not in archive.namelist()  # the parser reads none from ods
                literal = _read_literal_ranges(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = tuple(book.sheet_names)
        if name is not None and name not in names:
            raise ProblemError(ReadingProblem.NO_SUCH_SHEET, sheet=name, names=list(names))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = (
            book.get_sheet_by_name(each, load_merged_cells=merges)
            for each in ((visible or names) if name is None else [name])
        )
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        ranges = tuple(cells for owner, cells in literal if html.unescape(owner) == sheet.name)
        return WorkbookSheet(sheet, names, merges, ranges)


def _read_literal_ranges(archive: zipfile.ZipFile) -> list[tuple[str, str]]:
    """Return each one's sheet, and its column or row. The parser does not give defined names."""
    if "xl/workbook.xml" not in archive.namelist():
        return []
    return _LITERAL_NAME.findall(archive.read("xl/workbook.xml").decode(errors="replace"))


@contextmanager
def _translate_parser_errors() -> Iterator[None]:
    try:
        yield
    except (ProblemError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in the Rust parser is not an Exception
        raise ProblemError(ReadingProblem.DAMAGED_WORKBOOK) from error


def _check_size(archive: zipfile.ZipFile) -> None:
    limits.check_bytes(sum(part.file_size for part in archive.infolist()))
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            with archive.open(name) as part:
                _check_area(part)


def _check_area(sheet: IO[bytes]) -> None:
    """The parser fills in the whole rectangle, however few of its cells are used."""
    chunk = sheet.read(_READ_BYTES)
    stated = _DIMENSION.findall(chunk)
    if stated and _area(stated) <= limits.MAX_SHEET_CELLS:
        return
    # The stated size counts cells that are only formatted, so look for filled ones.
    corners: list[tuple[bytes, bytes]] = []
    while chunk:
        corners = _furthest_corner(corners + _FILLED_CELL.findall(chunk))
        chunk = sheet.read(_READ_BYTES)
    if corners:
        limits.check_sheet_cells(_area(corners))


def _furthest_corner(cells: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """Of references such as (AB, 12): the furthest column with the furthest row, if any."""
    if not cells:
        return []
    columns, rows = (set(each) for each in zip(*cells, strict=True))
    return [(max(columns, key=lambda letters: (len(letters), letters)), max(rows, key=int))]


def _area(corners: list[tuple[bytes, bytes]]) -> int:
    letters, row = corners[0]
    return int(row) * _column_number(letters)


def _column_number(letters: bytes) -> int:
    """A is 1."""
    return int(sum((c - 64) * 26**i for i, c in enumerate(reversed(letters))))
