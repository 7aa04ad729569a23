"""Reads a Source into a Table, and gives that table's rows again as they were written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.notes import Note, ProblemError, ReadingNote, ReadingProblem, naming_file, note
from iris_gui.tables import limits
from iris_gui.tables.cells import format_number, parse_number
from iris_gui.tables.embedding.table import shown_columns
from iris_gui.tables.reading.categorical import build_known_column
from iris_gui.tables.reading.columns import parse_column
from iris_gui.tables.reading.escaping import MARK, unescape_column, unescape_formula
from iris_gui.tables.reading.formats import MAX_LISTED_LINES, OpenTable, open_table
from iris_gui.tables.reading.layout import Layout
from iris_gui.tables.reading.rows import DataRows, has_totals_row, mask_last_number
from iris_gui.tables.reading.source import Source
from iris_gui.tables.reading.store import CellStore, RawColumn, text_columns
from iris_gui.tables.reading.temporal import share_date_order
from iris_gui.tables.table import Column, Content, ReadOptions, Table

_MIN_BLOCK_ROWS = 16
"""With fewer, the work for each column of a wide table outweighs that for its cells."""


def read_table(
    source: Source, options: ReadOptions | None = None, for_schema: bool = False
) -> Job[Table]:
    """Parse `source` into typed columns. `options` overrule what would be inferred.

    `for_schema` is for rows that are new to a model, as `parse_column` says.
    """
    with naming_file(source.name):
        yield Progress(0.0)
        if source.images:
            from iris_gui.tables.embedding.reading import read_images  # Pillow is slow to import

            table = yield from read_images(source.name, source.images, not for_schema)
            return replace(table, sample=source.sample)
        opened = open_table(source.raw, options or ReadOptions())
        layout = opened.layout
        rows = DataRows(opened)
        store = CellStore(layout)
        file_notes = yield from scale_progress(_store_rows(rows, store, layout), 0, 0.85)
        stored = yield from scale_progress(store.to_columns(), 0.85, 0.9)
        columns, column_notes = yield from _parse_columns(stored, opened, for_schema)
        columns, column_notes = share_date_order(columns, column_notes)
        while len(columns) > 1 and columns[-1].content is Content.EMPTY and not columns[-1].name:
            columns.pop()

        notes = (
            *opened.notes,
            *file_notes,
            *_row_notes(layout, rows),
            *_name_notes(layout, columns),
        )
        if has_totals_row(columns):
            columns = [mask_last_number(column) for column in columns]
            notes += (note(ReadingNote.TOTALS_ROW, line=int(store.lines[-1])),)
        return Table(
            name=source.name,
            columns=tuple(columns),
            lines=store.lines,
            read_options=opened.read_with,
            declared=layout.declared,
            notes=(*notes, *_decimal_notes(layout, columns), *column_notes),
            sheets=opened.sheets,
            sample=source.sample,
            sources=(source.digest(),),
        )


def reread_categories(
    source: Source, table: Table, known: Mapping[int, Sequence[str]]
) -> Job[Table]:
    """Read some columns again as written. `known` has a schema's categories for each position."""
    opened = open_table(source.raw, table.read_options)
    wanted = [(position, table.columns[position].name) for position in known]
    for cells in (yield from text_columns(DataRows(opened).blocks(), opened.layout.width, wanted)):
        table = table.with_columns(build_known_column(cells, known[cells.position]))
    return table


def original_columns(source: Source, table: Table) -> Iterator[list[list[str]]]:
    """The cells of `table` as they were written: for each block of rows, a list for each column.

    Raises ValueError, before giving a row out of its place, if `table` is not from `source`.
    """
    if table.is_embedded:
        yield [list(map(column.cell_text, range(len(table)))) for column in shown_columns(table)]
        return
    opened = open_table(source.raw, table.read_options)
    width, start, end = opened.layout.width, 0, 0
    flat: list[str] = []
    for block in DataRows(opened).blocks():
        if table.lines[end : end + len(block.lines)].tolist() != list(block.lines):
            raise ValueError(f"{source.name} has other rows than its table, after row {end}")
        end += len(block.lines)
        flat += block.cells.flat
        if flat and (end - start >= _MIN_BLOCK_ROWS or end == len(table)):
            columns = [flat[position::width] for position in range(len(table.columns))]
            if opened.has_escapes and MARK in "".join(flat):
                _unescape_as_read(columns, table, start)
            yield columns
            start, flat = end, []
    if end != len(table):
        raise ValueError(f"{source.name} has {end} rows, and its table {len(table)}")


def _unescape_as_read(columns: list[list[str]], table: Table, first_row: int) -> None:
    """Remove the formula escapes in place, except where the table kept them as text."""
    for column, cells in zip(table.columns, columns, strict=True):
        for index, text in enumerate(cells):
            if text.startswith(MARK) and column.cell_text(first_row + index) != text:
                cells[index] = unescape_formula(text)


def _store_rows(rows: DataRows, store: CellStore, layout: Layout) -> Job[list[Note]]:
    """Returns the first note of each kind that the blocks came with."""
    notes: dict[StrEnum, Note] = {}
    decimals = layout.preview.decimals
    for block in rows.blocks(swapped=decimals.count(",") > decimals.count(".")):
        store.add(block)
        limits.check_shape(store.row_count, layout.width)
        for found in block.notes:
            notes.setdefault(found.name, found)
        yield Progress(block.progress)
    if not store.row_count:
        raise ProblemError(ReadingProblem.NO_ROWS)
    return list(notes.values())


def _parse_columns(
    stored: Iterable[RawColumn], opened: OpenTable, for_schema: bool
) -> Job[tuple[list[Column], list[Note]]]:
    """A column that began like numbers but holds categories is read again, for its spellings."""

    def parse(cells: RawColumn) -> tuple[Column, list[Note]]:
        if opened.has_escapes and cells.texts:
            cells = replace(cells, texts=unescape_column(cells.texts))
        column, notes = parse_column(cells, opened.layout, opened.read_with, for_schema)
        if column.values is cells.numbers:
            return column, notes
        cells.numbers[:] = column.values  # only the store's memory has spare capacity
        return replace(column, values=cells.numbers), notes

    parsed, misjudged, width = [], [], opened.layout.width
    for cells in stored:
        parsed.append(parse(cells))
        if cells.has_plain_numbers and parsed[-1][0].categories:
            misjudged.append((cells.position, cells.name))
        yield Progress(0.9 + 0.1 * len(parsed) / width)
    if misjudged:
        reading = text_columns(DataRows(opened).blocks(), width, misjudged)
        for cells in (yield from scale_progress(reading, 1, 1)):
            parsed[cells.position] = parse(cells)
            yield Progress(1.0)
    return [column for column, _ in parsed], [each for _, notes in parsed for each in notes]


def _row_notes(layout: Layout, rows: DataRows) -> Iterator[Note]:
    if layout.declared.class_names:
        yield note(ReadingNote.COUNT_LINE, names=list(layout.declared.class_names))
    elif not layout.names:
        yield note(ReadingNote.NO_HEADER)
    if skipped := [*layout.skipped_lines, *rows.annotation_lines]:
        yield note(ReadingNote.LINES_SKIPPED, lines=skipped[:MAX_LISTED_LINES], count=len(skipped))
    if short := rows.short_lines:
        yield note(ReadingNote.SHORT_ROWS, lines=short[:MAX_LISTED_LINES], count=len(short))
    if beside := rows.overlong_lines:
        yield note(ReadingNote.CELLS_BESIDE, lines=beside[:MAX_LISTED_LINES], count=len(beside))


def _name_notes(layout: Layout, columns: list[Column]) -> Iterator[Note]:
    """A separator inside a cell of every row moves all later cells from under their names."""
    if layout.names and not columns[-1].name:
        yield note(ReadingNote.LAST_UNNAMED)


def _decimal_notes(layout: Layout, columns: list[Column]) -> Iterator[Note]:
    preview = layout.preview
    if preview.ambiguous and preview.ambiguous[0] < len(columns):
        position, text = preview.ambiguous
        if (value := parse_number(text, preview.decimals[position])) is not None:
            column, shown = columns[position].reference, format_number(value)
            yield note(ReadingNote.AMBIGUOUS_NUMBER, column=column, text=text, value=shown)
    if "," in preview.decimals:
        yield note(ReadingNote.DECIMAL_COMMA)
