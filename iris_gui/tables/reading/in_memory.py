"""Builds a Table from columns that are already in memory, typing them as a file's would be.

There is no layout to find, so every row stays a row. Numbers are never turned into text.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import run_to_end
from iris_gui.notes import Note, ProblemError, ReadingNote, ReadingProblem, note
from iris_gui.tables import limits
from iris_gui.tables.buffer import NO_BUFFER
from iris_gui.tables.cells import clean_text
from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.tables.reading.blocks import Block, FlatCells, Row
from iris_gui.tables.reading.categorical import LITERAL
from iris_gui.tables.reading.cell_types import CellType
from iris_gui.tables.reading.columns import parse_column
from iris_gui.tables.reading.header import deduplicate_names
from iris_gui.tables.reading.layout import Attribute, Layout
from iris_gui.tables.reading.preview import Preview, build_preview
from iris_gui.tables.reading.rows import has_totals_row, mask_last_number
from iris_gui.tables.reading.store import CellStore, RawColumn, text_columns
from iris_gui.tables.reading.temporal import share_date_order
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Content, ReadOptions, Table

Cells = Numbers | list[str]
"""A column's numbers, with NaN where one is missing; or its texts, with "" there."""

_PREVIEW_ROWS, _PREVIEW_CELLS = (16, 400), 3_000


def read_columns(
    names: Sequence[str], columns: Sequence[Cells], options: ReadOptions, name: str
) -> Table:
    """Return the table that the same columns would give as a CSV file. `names` may be empty."""
    table = _parse(_layout(names, columns, options.decimal), columns, options, name)
    if not has_totals_row(table.columns):
        return table
    totals = note(ReadingNote.TOTALS_ROW, line=int(table.lines[-1]))
    masked = tuple(map(mask_last_number, table.columns))
    return replace(table, columns=masked, notes=(totals, *table.notes))


def read_new_rows(
    names: Sequence[str],
    columns: Sequence[Cells],
    schema: Schema,
    name: str,
    day_first: bool | None = None,
) -> Table:
    """Return rows to be predicted. The schema says which columns hold categories.

    So 007 stays 007 however few rows there are, and no blank is filled from the row above.
    """
    layout = _layout(names, columns, "," if schema.has_decimal_commas else None)
    known = {
        clean_text(spec.name): spec.categories
        for spec in (*schema.features, *schema.targets)
        if spec.name and isinstance(spec, CategoricalSpec)
    }
    attributes = {}
    for position in range(layout.width):
        categories = known.get(layout.names[position], ()) if layout.names else ()
        content = Content.CATEGORIES if categories else None
        attributes[position] = Attribute(content, LITERAL.na_values, categories)
    layout, options = replace(layout, attributes=attributes), ReadOptions(day_first=day_first)
    return _parse(layout, columns, options, name, for_schema=True)


def _layout(names: Sequence[str], columns: Sequence[Cells], decimal: str | None) -> Layout:
    if not columns or not len(columns[0]):
        raise ProblemError(ReadingProblem.NO_ROWS)
    width = len(columns)
    limits.check_shape(len(columns[0]), width)
    if any(isinstance(cells, list) for cells in columns):
        count = int(np.clip(_PREVIEW_CELLS // width, *_PREVIEW_ROWS))
        heads = ([str(c) if c == c else "" for c in cells[:count]] for cells in columns)
        rows = [Row(line, list(cells)) for line, cells in enumerate(zip(*heads, strict=True))]
        preview = build_preview(rows, width, decimal, ",")
    else:
        preview = Preview((CellType.NUMBER,) * width, (".",) * width)
    distinct = deduplicate_names([clean_text(name) for name in names])
    return Layout(tuple(distinct), 2 if names else 1, preview)


def _parse(
    layout: Layout,
    columns: Sequence[Cells],
    options: ReadOptions,
    name: str,
    for_schema: bool = False,
) -> Table:
    parsed, notes = [], list[Note]()
    for raw in _raw_columns(layout, columns):
        column, found = parse_column(raw, layout, options, for_schema)
        cells = columns[raw.position]
        if raw.has_plain_numbers and column.categories and isinstance(cells, list):
            blocks = [_as_block(cells, layout)]
            (as_text,) = run_to_end(text_columns(blocks, 1, [(0, raw.name)]))
            raw = replace(as_text, position=raw.position, buffer=NO_BUFFER)
            column, found = parse_column(raw, layout, options, for_schema)
        parsed.append(column)
        notes += found
    parsed, notes = share_date_order(parsed, notes)
    if "," in layout.preview.decimals:
        notes.insert(0, note(ReadingNote.DECIMAL_COMMA))
    return Table(name, tuple(parsed), raw.lines, options, notes=tuple(notes))


def _raw_columns(layout: Layout, columns: Sequence[Cells]) -> Iterator[RawColumn]:
    line_numbers = layout.first_line + np.arange(len(columns[0]), dtype=np.int32)
    for position, cells in enumerate(columns):
        name = layout.names[position] if layout.names else ""
        if isinstance(cells, list):
            store = CellStore(_column_layout(layout, position))
            store.add(_as_block(cells, layout))
            (raw,) = run_to_end(store.to_columns())
            yield replace(raw, position=position, name=name, buffer=NO_BUFFER)
            continue
        # A raw column holds whatever is no finite number as a text.
        rows = np.flatnonzero(~np.isfinite(cells))
        texts, indices = list[str](), rows
        if len(rows):
            others, indices = np.unique(cells[rows], return_inverse=True)
            texts = ["" if np.isnan(other) else str(other) for other in others]
            cells = np.where(np.isfinite(cells), cells, np.nan)
        yield RawColumn(position, name, line_numbers, NO_BUFFER, cells, texts, rows, indices)


def _as_block(cells: list[str], layout: Layout) -> Block:
    lines = range(layout.first_line, layout.first_line + len(cells))
    return Block(lines, FlatCells(cells, range(len(cells) + 1)), 1.0)


def _column_layout(layout: Layout, position: int) -> Layout:
    """The layout of a table that has only this column."""
    preview = Preview(
        (layout.preview.column_types[position],), (layout.preview.decimals[position],)
    )
    attribute = layout.attributes.get(position)
    attributes: Mapping[int, Attribute] = {0: attribute} if attribute else {}
    return Layout((), layout.first_line, preview, attributes=attributes)
