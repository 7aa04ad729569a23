"""Recognises a file's format, and finds the layout of its table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.notes import Note, ProblemError, ReadingNote, ReadingProblem, note
from iris_gui.tables import limits
from iris_gui.tables.reading.arff import is_arff, open_arff
from iris_gui.tables.reading.blocks import BlockSource, Row
from iris_gui.tables.reading.categorical import LITERAL
from iris_gui.tables.reading.delimited import (
    SNIFFED_LINES,
    DelimitedFile,
    sniff_dialect,
    sniff_inner_separator,
)
from iris_gui.tables.reading.encoding import UTF_8, EncodedText, detect_encoding
from iris_gui.tables.reading.escaping import are_all_marked
from iris_gui.tables.reading.layout import Layout, infer_layout, infer_width, padded_width
from iris_gui.tables.reading.orange import orange_layout
from iris_gui.tables.reading.preview import Preview, build_preview, read_first_rows
from iris_gui.tables.reading.statistical import is_statistical, open_statistical
from iris_gui.tables.reading.transposed import (
    description_columns,
    has_samples_in_columns,
    transpose,
)
from iris_gui.tables.reading.workbook import WorkbookSheet, is_workbook, open_sheet
from iris_gui.tables.table import ReadOptions

HEAD_LINES, HEAD_CHARACTERS = 200, 200_000
MAX_LISTED_LINES = 6
MAX_LINE_BYTES = 4 << 20
BINARY_FRACTION = 0.05
"""Bytes with more than this fraction of control characters are not text."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class OpenTable:
    """A file whose format and layout are known, and whose rows are still to be read."""

    source: BlockSource
    layout: Layout
    read_with: ReadOptions
    """Opening the same bytes with these gives the same rows."""
    notes: tuple[Note, ...] = ()
    sheets: tuple[str, ...] = ()
    has_escapes: bool = False
    """Whether it is of a format in which formulas get escaped."""


def open_table(raw: bytes, options: ReadOptions) -> OpenTable:
    limits.check_bytes(len(raw))
    if is_statistical(raw):
        file, layout, notes = open_statistical(raw, options.encoding)
        return OpenTable(file, layout, replace(options, sheet=None, separator=None), tuple(notes))
    return _open_workbook(raw, options) if is_workbook(raw) else _open_text(raw, options)


def _open_workbook(raw: bytes, options: ReadOptions) -> OpenTable:
    sheet = open_sheet(raw, options.sheet)
    used = replace(options, sheet=sheet.cells.name, encoding=None, separator=None)
    notes = []
    if len(sheet.all_names) > 1:
        notes.append(note(ReadingNote.SHEET_CHOSEN, sheet=used.sheet, count=len(sheet.all_names)))
    if pasted := _pasted_text(sheet):
        notes.append(note(ReadingNote.ROWS_IN_ONE_CELL))
    opened = _find_table(pasted or sheet, used, notes)
    layout = opened.layout
    if opened.source is sheet:
        literal = {at: LITERAL for at in sheet.literal_columns if 0 <= at < layout.width}
        layout = replace(layout, attributes={**layout.attributes, **literal})
    return replace(opened, layout=layout, sheets=sheet.all_names)


def _pasted_text(sheet: WorkbookSheet) -> DelimitedFile | None:
    """The text file that was pasted into the sheet's only column, if one was."""
    if sheet.cells.width != 1:
        return None
    separator = sniff_inner_separator(
        [row.cells[0] for row in read_first_rows(sheet)[-SNIFFED_LINES:]]
    )
    if not separator:
        return None
    lines = [" ".join(cell.splitlines()) for block in sheet.blocks() for cell in block.cells.flat]
    return DelimitedFile(EncodedText("\n".join(lines).encode(), UTF_8), separator)


def _open_text(raw: bytes, options: ReadOptions) -> OpenTable:
    _check_lines(raw)
    text = EncodedText(raw, options.encoding or detect_encoding(raw))
    head = _read_head(text)
    used = replace(options, sheet=None, encoding=text.encoding)
    if is_arff(text):
        return OpenTable(*open_arff(text), replace(used, separator=","), text.notes)
    file = sniff_dialect(text, head, options.separator)
    used = replace(used, separator=file.separator)
    notes = (*text.notes, note(ReadingNote.ROWS_IN_ONE_CELL)) if file.wrapped else text.notes
    return _find_table(file, used, notes)


def _find_table(source: BlockSource, options: ReadOptions, notes: Sequence[Note]) -> OpenTable:
    """Find the layout of a grid of cells, after transposing it if its samples are columns."""
    rows, preview = _preview(source, options)
    is_ours = are_all_marked(rows[0].cells)
    layout = None if is_ours else orange_layout(rows, preview, options)
    may_be_transposed = options.transposed is None and not layout and not is_ours
    if is_detected := may_be_transposed and has_samples_in_columns(rows, preview):
        notes = [*notes, note(ReadingNote.TRANSPOSED)]
    if options.transposed or is_detected:
        dropped = description_columns(preview) if is_detected else []
        source = transpose(source, preview.width, dropped)
        if skipped := source.skipped_lines:
            listed = skipped[:MAX_LISTED_LINES]
            notes = [*notes, note(ReadingNote.LINES_SKIPPED, lines=listed, count=len(skipped))]
        rows, preview = _preview(source, options)
        layout = None
    layout = replace(
        layout or infer_layout(rows, preview, options), padded_width=padded_width(rows)
    )
    return OpenTable(source, layout, options, tuple(notes), has_escapes=True)


def _preview(source: BlockSource, options: ReadOptions) -> tuple[list[Row], Preview]:
    if not (rows := read_first_rows(source)):
        raise ProblemError(ReadingProblem.EMPTY_FILE)
    return rows, build_preview(rows, infer_width(rows), options.decimal, options.separator)


def _read_head(text: EncodedText) -> list[str]:
    """The first lines that are not blank."""
    try:
        with text.open() as stream:
            head = [line for line in stream.readlines(HEAD_CHARACTERS) if line.strip()]
    except (LookupError, UnicodeError) as error:
        raise ProblemError(ReadingProblem.UNKNOWN_ENCODING, encoding=text.encoding) from error
    if not head:
        raise ProblemError(ReadingProblem.EMPTY_FILE)
    start = "".join(head)[:4000]
    if len(_CONTROL.findall(start)) > BINARY_FRACTION * len(start):
        raise ProblemError(ReadingProblem.BINARY_FILE)
    return head[:HEAD_LINES]


def _check_lines(raw: bytes) -> None:
    """Refuse far too many lines, or an endless one, before parsing any of it."""
    whole, ends, step = np.frombuffer(raw, np.uint8), 0, MAX_LINE_BYTES
    for start in range(0, len(raw) - step, step):
        found = int(np.count_nonzero(whole[start : start + step] == ord("\n")))
        if not found and not re.search(rb"[\r\0]", raw[start : start + step]):
            raise ProblemError(ReadingProblem.TOO_MANY_COLUMNS, limit=limits.MAX_COLUMNS)
        # Blank lines are not rows, so the exact count is left to the reader.
        limits.check_shape((ends := ends + found) // 2, 1)
