"""Takes edits off one table and applies them to another, keeping those that find no place.

A reload detaches all of a table's edits and applies them to the rows that were matched for
certain. The rest stay in `TableEdits.unplaced` until a reload or the user places them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.appending import convert_cells
from iris_gui.tables.editing.column_matching import match_column_names
from iris_gui.tables.editing.edits import append_rows, parse_cells, set_cells, with_table
from iris_gui.tables.editing.row_matching import NO_ROW
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Column, Table, TableEdits, UnplacedEdits

CellTexts = dict[tuple[int, int], str]


@dataclass(frozen=True)
class UnplacedItem:
    """What the user places or discards as one: the edits of a row, or the choices for a column."""

    edits: UnplacedEdits
    row: int | None = None
    """In `edits.rows`."""
    column: int | None = None

    @property
    def is_added_row(self) -> bool:
        return self.row is not None and bool(self.edits.rows.is_added[self.row])

    @property
    def suggested_line(self) -> int:
        """The line of the present table that is likely this row, or 0."""
        return 0 if self.row is None else int(self.edits.suggested_lines[self.row])


def unplaced_items(table: Table) -> Iterator[UnplacedItem]:
    for edits in table.edits.unplaced:
        yield from (UnplacedItem(edits, column=position) for position in edits.chosen_columns)
        yield from (UnplacedItem(edits, row) for row in range(len(edits.rows)))


def place_item(dataset: Dataset, item: UnplacedItem, row: int | None) -> Dataset:
    """Apply a row's edits to `row`, whatever it holds. With None, append an added row."""
    edits, table = item.edits, dataset.table
    if item.row is None or edits not in table.edits.unplaced:
        return dataset
    destinations = np.full(len(edits.rows), NO_ROW)
    destinations[item.row] = len(table) if row is None else row
    table, left = _place(table, edits, destinations)
    line = edits.rows.lines[item.row]
    if line in left.rows.lines:
        positions = [position for at, position in left.cells if at == line]
        columns = [edits.rows.columns[p] for p in positions] or edits.rows.columns
        raise ProblemError(DatasetProblem.EDIT_DOES_NOT_FIT, columns=[c.reference for c in columns])
    return with_table(dataset, table)


def place_suggested(dataset: Dataset) -> Dataset:
    """Apply the edits of every row that has a suggested line to that line."""
    table = dataset.table
    for edits in table.edits.unplaced:
        if edits.suggested_lines.any():
            table, _ = _place(table, edits, table.rows_at_lines(edits.suggested_lines))
    return with_table(dataset, table)


def discard_item(dataset: Dataset, item: UnplacedItem) -> Dataset:
    edits = item.edits
    if edits not in dataset.table.edits.unplaced:
        return dataset
    if item.column is not None:
        left = without_column_choices(edits, {item.column})
    else:
        left = take_rows(edits, np.arange(len(edits.rows)) != item.row)
    return with_table(dataset, _replace_unplaced(dataset.table, edits, left))


def discard_all(dataset: Dataset) -> Dataset:
    table = dataset.table
    return with_table(dataset, with_unplaced(table, [])) if table.edits.unplaced else dataset


def with_unplaced(table: Table, unplaced: list[UnplacedEdits]) -> Table:
    kept = tuple(edits for edits in unplaced if edits.count)
    return replace(table, edits=replace(table.edits, unplaced=kept))


def detach_edits(dataset: Dataset) -> UnplacedEdits:
    """Return the whole table as its file had it, with the user's edits beside it."""
    table, cells = dataset.table, {}
    columns = list(table.columns)
    for position, (rows, originals) in _by_column(table, table.edits.originals).items():
        column = columns[position]
        for row in rows.tolist():
            cells[int(table.lines[row]), position] = column.format_value(column.values[row])
        values = column.values.copy()
        values[rows] = np.nan
        with suppress(ProblemError):  # it held words then, and has been made numeric since
            column, values[rows] = parse_cells(column, originals)
        columns[position] = replace(column, values=values)
    reasons = dataset.excluded_columns
    deselected = [p for p in reasons if reasons[p] is ExclusionReason.DESELECTED]
    return UnplacedEdits(
        replace(table, columns=tuple(columns), edits=replace(table.edits, originals={})),
        cells,
        {position: position not in reasons for position in (*deselected, *table.edits.retyped)},
        is_unique=np.zeros(len(table), bool),
        suggested_lines=np.zeros(len(table), np.int32),
    )


def apply_edits(
    table: Table,
    edits: UnplacedEdits,
    column_map: Mapping[int, int],
    destinations: Indices,
    overwrite: bool = False,
    drop_values: bool = False,
) -> tuple[Table, UnplacedEdits, Indices]:
    """Apply each row's edits to its row of `table`, or with NO_ROW to none.

    An added row whose destination is `len(table)` is appended. Without `overwrite`, only a cell
    that holds what it held is edited. Without `drop_values`, a row is appended only whole.
    Returns the table, the edits that are left, and `destinations` with the appended rows.
    """
    source, destinations = edits.rows, destinations.copy()
    to_append = np.flatnonzero(destinations == len(table))
    destinations[to_append] = NO_ROW
    table, cells_left = _apply_cells(table, edits, column_map, destinations, overwrite)
    count_before = len(table)
    table, appended = _append(table, source, to_append, column_map, drop_values)
    destinations[appended] = np.arange(count_before, len(table))

    is_placed = destinations != NO_ROW
    if len(excluded := destinations[is_placed & source.is_excluded]):
        lines = np.union1d(table.edits.excluded_lines, table.lines[excluded])
        table = replace(table, edits=replace(table.edits, excluded_lines=lines))

    is_excluded_left = source.is_excluded & ~is_placed
    has_cells_left = np.isin(source.lines, [line for line, _ in cells_left])
    source_edits = replace(source.edits, excluded_lines=source.lines[is_excluded_left])
    left = replace(edits, rows=replace(source, edits=source_edits), cells=cells_left)
    left = take_rows(left, is_excluded_left | (source.is_added & ~is_placed) | has_cells_left)
    return table, left, destinations


def take_rows(edits: UnplacedEdits, is_taken: Mask) -> UnplacedEdits:
    """Return the edits of these rows, with nothing of the other rows left in them."""
    table, rows = edits.rows, np.flatnonzero(is_taken)
    lines = table.lines[rows]
    taken = Table(
        table.name,
        tuple(_take_cells(column, rows) for column in table.columns),
        lines,
        table.read_options,
        edits=TableEdits(
            table.lines[table.is_excluded & is_taken],
            table.edits.first_added_line,
            retyped=table.edits.retyped,
        ),
        sources=table.sources,
    )
    kept = np.isin([line for line, _ in edits.cells], lines)
    return replace(
        edits,
        rows=taken,
        cells={
            key: text for (key, text), keep in zip(edits.cells.items(), kept, strict=True) if keep
        },
        is_unique=edits.is_unique[rows],
        suggested_lines=edits.suggested_lines[rows],
    )


def without_column_choices(edits: UnplacedEdits, positions: set[int]) -> UnplacedEdits:
    table = edits.rows
    coded = [table.columns[each] for each in positions if table.columns[each].missing_codes]
    table = table.with_columns(*(replace(column, missing_codes=()) for column in coded))
    table = replace(table, edits=replace(table.edits, retyped=table.edits.retyped - positions))
    is_feature = {p: is_used for p, is_used in edits.is_feature.items() if p not in positions}
    return replace(edits, rows=table, is_feature=is_feature)


def _place(
    table: Table, edits: UnplacedEdits, destinations: Indices
) -> tuple[Table, UnplacedEdits]:
    column_map = match_column_names(edits.rows, table)
    table, left, _ = apply_edits(
        table, edits, column_map, destinations, overwrite=True, drop_values=True
    )
    return _replace_unplaced(table, edits, left), left


def _replace_unplaced(table: Table, old: UnplacedEdits, new: UnplacedEdits) -> Table:
    return with_unplaced(table, [new if each is old else each for each in table.edits.unplaced])


def _by_column(
    table: Table, cells: Mapping[tuple[int, int], str]
) -> dict[int, tuple[Indices, list[str]]]:
    """Regroup texts by line and column into the rows and the texts of each column."""
    rows, texts = defaultdict[int, list[int]](list), defaultdict[int, list[str]](list)
    found = table.rows_at_lines(np.array([line for line, _ in cells], np.int32))
    for row, ((_, position), text) in zip(found, cells.items(), strict=True):
        if row != NO_ROW:
            rows[position].append(int(row))
            texts[position].append(text)
    return {position: (np.array(rows[position]), texts[position]) for position in rows}


def _apply_cells(
    table: Table,
    edits: UnplacedEdits,
    column_map: Mapping[int, int],
    destinations: Indices,
    overwrite: bool,
) -> tuple[Table, CellTexts]:
    source, left = edits.rows, dict(edits.cells)
    for position, (rows, texts) in _by_column(source, edits.cells).items():
        if position not in column_map:
            continue
        before, column = source.columns[position], table.columns[column_map[position]]
        new_texts: dict[int, str] = {}
        for row, text in zip(rows.tolist(), texts, strict=True):
            if (destination := int(destinations[row])) == NO_ROW:
                continue
            found = column.format_value(column.values[destination]).casefold()
            if not overwrite and found == text.casefold():  # the file has the same correction
                del left[int(source.lines[row]), position]
            elif overwrite or found == before.format_value(before.values[row]).casefold():
                new_texts[row] = text
        if new_texts:
            with suppress(ProblemError):  # a word, where the column now holds numbers
                column, values = parse_cells(column, list(new_texts.values()))
                table = _set_and_record(table, destinations[list(new_texts)], column, values)
                for row in new_texts:
                    del left[int(source.lines[row]), position]
    return table, left


def _set_and_record(table: Table, rows: Indices, column: Column, values: Numbers) -> Table:
    """An edit that changes nothing in this reading of a file may matter again in another."""
    recorded = table.edits.with_originals(column, rows, table.lines)
    return replace(set_cells(table, rows, column, values), edits=recorded)


def _append(
    table: Table, source: Table, rows: Indices, column_map: Mapping[int, int], drop_values: bool
) -> tuple[Table, Indices]:
    """Append these rows of `source`. Also returns those of them that could be."""
    cells, is_whole = {}, np.ones(len(rows), bool)
    for column in source.columns if len(rows) else ():
        given, values = _take_cells(column, rows), np.full(len(rows), np.nan)
        if (position := column_map.get(column.position)) is not None:
            with suppress(ProblemError):  # the column is in another unit now
                cells[position] = _, values = convert_cells(table.columns[position], given)
        is_whole &= np.isnan(given.values) | ~np.isnan(values)
    if not cells:
        return table, rows[:0]
    if drop_values or is_whole.all():
        return append_rows(table, cells), rows
    return _append(table, source, rows[is_whole], column_map, drop_values)


def _take_cells(column: Column, rows: Indices) -> Column:
    values, categories = column.values[rows], column.categories
    if categories:
        used = np.unique(values[~np.isnan(values)])
        categories = tuple(categories[int(index)] for index in used)
        values = np.where(np.isnan(values), np.nan, np.searchsorted(used, values))
    return Column(
        column.position,
        column.name,
        column.content,
        values,
        categories,
        unit=column.unit,
        missing_codes=column.missing_codes,
    )
