"""Carries the user's changes to a table over to a new reading of its file.

Lines move when the file changes, so rows are found again by what they hold.
"""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.notes import ProblemError
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.duplicates import Hashes, hash_rows
from iris_gui.tables.editing.appending import convert_cells
from iris_gui.tables.editing.choices import transfer_choices
from iris_gui.tables.editing.column_matching import match_columns
from iris_gui.tables.editing.edits import append_rows, convert_column, parse_cells, set_cells
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.profile import run_lengths, run_starts
from iris_gui.tables.table import Column, Table

NEW = -1
Edits = Mapping[int, list[tuple[int, str]]]
"""By column: each edited row, and what the file had there."""


@dataclass(frozen=True, eq=False)
class ReloadResult:
    dataset: Dataset
    origins: Indices
    """(rows,) Each one's row in the table before, or NEW."""
    lost_edits: int
    """Edited cells that gave way, because the file has changed or dropped them."""


def reload_dataset(
    old: Dataset, table: Table, target: tuple[int, ...] | None = None
) -> Job[ReloadResult]:
    """The choices, edits, added rows and left-out rows of `old`, on the newly read `table`.

    If a `target` is given, the columns are chosen afresh for it.
    """

    def choosing(table: Table) -> Job[Dataset]:
        return make_dataset(table, target) if target else transfer_choices(old, table)

    before, column_map = old.table, match_columns(old.table, table)
    if (
        before.read_options.sheet != table.read_options.sheet or not column_map
    ):  # other rows altogether
        dataset = yield from choosing(table)
        return ReloadResult(dataset, np.full(len(table), NEW), len(before.edits.originals))
    for position in before.edits.retyped & column_map.keys():
        table = convert_column(table, column_map[position], not before.columns[position].is_numeric)
    edits = _edits_of(before)
    origins = yield from scale_progress(_origins(before, table, column_map, edits), 0, 0.5)
    table, kept = _with_edits(table, before, column_map, edits, origins)
    added = np.arange(len(before) - before.added_count, len(before))
    if len(added := added[~np.isin(added, origins)]):  # the file may have them by now
        table = _with_added(table, before, column_map, added)
        origins = np.append(origins, added)
    left_out = table.lines[np.append(before.is_excluded, False)[origins]]
    table = replace(table, edits=replace(table.edits, excluded_lines=left_out))
    dataset = yield from scale_progress(choosing(table), 0.5, 1)
    return ReloadResult(dataset, origins, len(before.edits.originals) - kept)


def _edits_of(table: Table) -> Edits:
    originals, edits = table.edits.originals, defaultdict(list)
    rows = table.rows_at_lines(np.array([line for line, _ in originals], np.int32))
    for row, ((_, position), text) in zip(rows.tolist(), originals.items(), strict=True):
        if row >= 0:
            edits[position].append((row, text))
    return dict(edits)


def _origins(
    before: Table, table: Table, column_map: Mapping[int, int], edits: Edits
) -> Job[Indices]:
    olds, news = [], []
    for position, at in column_map.items():
        with suppress(ProblemError):  # such as a column that is in another unit now
            column = _unedited(before.columns[position], edits.get(position, []))
            news.append(convert_cells(column, table.columns[at])[1])
            olds.append(column.values)
        yield Progress(len(olds) / len(column_map))
    if not olds:
        return np.full(len(table), NEW)
    origins = _equal_rows(hash_rows(olds), hash_rows(news))
    return _with_changed_rows(origins, olds, news, len(before) - before.added_count)


def _unedited(column: Column, edits: list[tuple[int, str]]) -> Column:
    if not edits:
        return column
    column, originals = parse_cells(column, [text for _, text in edits])
    values = column.values.copy()
    values[[row for row, _ in edits]] = originals
    return replace(column, values=values)


def _equal_rows(old: Hashes, new: Hashes) -> Indices:
    """(new rows,) Among rows that are all the same, the first is the first again, and so on."""
    old_order = np.argsort(old, kind="stable")
    new_order = np.argsort(new, kind="stable")
    old, new = old[old_order], new[new_order]
    starts = run_starts(new)
    nth = np.arange(len(new)) - np.repeat(starts, run_lengths(starts, len(new)))
    column_map = np.searchsorted(old, new) + nth
    is_found = column_map < np.searchsorted(old, new, side="right")
    origins = np.full(len(new), NEW)
    origins[new_order[is_found]] = old_order[column_map[is_found]]
    return origins


def _with_changed_rows(
    origins: Indices, olds: list[Numbers], news: list[Numbers], file_rows: int
) -> Indices:
    """A row that stands where one has gone, with half its cells or more, is that row changed."""
    rows = np.flatnonzero(origins == NEW)
    known = np.append(-1, np.flatnonzero(origins != NEW))
    above = known[np.searchsorted(known, rows) - 1]
    guesses = np.where(above < 0, -1, origins[above]) + rows - above
    is_free = (guesses < file_rows) & ~np.isin(guesses, origins)
    rows, guesses = rows[is_free], guesses[is_free]
    same = np.zeros(len(rows))
    for old, new in zip(olds, news, strict=True):
        same += (old[guesses] == new[rows]) | (np.isnan(old[guesses]) & np.isnan(new[rows]))
    is_alike = same >= len(olds) / 2
    guesses, first = np.unique(guesses[is_alike], return_index=True)
    origins = origins.copy()
    origins[rows[is_alike][first]] = guesses
    return origins


def _with_edits(
    table: Table, before: Table, column_map: Mapping[int, int], edits: Edits, origins: Indices
) -> tuple[Table, int]:
    """Each edit is made again if its cell is as it was. Also gives how many edits hold."""
    row_now, kept = np.full(len(before), NEW), 0
    row_now[origins[origins != NEW]] = np.flatnonzero(origins != NEW)
    for position in edits.keys() & column_map.keys():
        edited, column = before.columns[position], table.columns[column_map[position]]
        texts: dict[int, str] = {}
        for row, original in edits[position]:
            now = int(row_now[row])
            wanted = edited.format_value(edited.values[row])
            found = None if now == NEW else column.format_value(column.values[now])
            if found == original:
                texts[now] = wanted
            else:
                kept += found == wanted
        if texts:
            with suppress(ProblemError):
                column, values = parse_cells(column, list(texts.values()))
                table = set_cells(table, np.array(list(texts)), column, values)
                kept += len(texts)
    return table, kept


def _with_added(table: Table, before: Table, column_map: Mapping[int, int], rows: Indices) -> Table:
    cells = {}
    for position, at in column_map.items():
        own = before.columns[position]
        cells[at] = convert_cells(
            table.columns[at], replace(own, values=own.values[rows], bad_cells={})
        )
    return append_rows(table, cells)
