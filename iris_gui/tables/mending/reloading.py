"""Carries the user's changes to a table over to a new reading of its file.

Lines move when the file changes, so rows are found again by what they hold.
"""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job, Progress, portion
from iris_gui.notes import ProblemError
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.choose import make_dataset
from iris_gui.tables.mending.changes import carried_over
from iris_gui.tables.mending.counterparts import counterparts
from iris_gui.tables.mending.edits import lengthened, overwritten, retyped
from iris_gui.tables.mending.joining import cells_like
from iris_gui.tables.mending.typing_in import read_typed
from iris_gui.tables.profile import run_lengths, run_starts
from iris_gui.tables.repeats import Hashes, fingerprints
from iris_gui.tables.table import Column, Table

NEW = -1
Edits = Mapping[int, list[tuple[int, str]]]
"""By column: each edited row, and what the file had there."""


@dataclass(frozen=True, eq=False)
class Reloaded:
    dataset: Dataset
    origins: Indices
    """(rows,) Each one's row in the table before, or NEW."""
    lost_edits: int
    """Edited cells that gave way, because the file has changed or dropped them."""


def reloaded(old: Dataset, table: Table, target: tuple[int, ...] | None = None) -> Job[Reloaded]:
    """The choices, edits, added rows and left-out rows of `old`, on the newly read `table`.

    If a `target` is given, the columns are chosen afresh for it.
    """

    def choosing(table: Table) -> Job[Dataset]:
        return make_dataset(table, target) if target else carried_over(old, table)

    before, places = old.table, counterparts(old.table, table)
    if before.read_with.sheet != table.read_with.sheet or not places:  # other rows altogether
        dataset = yield from choosing(table)
        return Reloaded(dataset, np.full(len(table), NEW), len(before.mends.originals))
    for position in before.mends.retyped & places.keys():
        table = retyped(table, places[position], not before.columns[position].is_numeric)
    edits = _edits_of(before)
    origins = yield from portion(_origins(before, table, places, edits), 0, 0.5)
    table, kept = _with_edits(table, before, places, edits, origins)
    added = np.arange(len(before) - before.added_count, len(before))
    if len(added := added[~np.isin(added, origins)]):  # the file may have them by now
        table = _with_added(table, before, places, added)
        origins = np.append(origins, added)
    left_out = table.lines[np.append(before.is_left_out, False)[origins]]
    table = replace(table, mends=replace(table.mends, left_out=left_out))
    dataset = yield from portion(choosing(table), 0.5, 1)
    return Reloaded(dataset, origins, len(before.mends.originals) - kept)


def _edits_of(table: Table) -> Edits:
    originals, edits = table.mends.originals, defaultdict(list)
    rows = table.rows_at(np.array([line for line, _ in originals], np.int32))
    for row, ((_, position), text) in zip(rows.tolist(), originals.items(), strict=True):
        if row >= 0:
            edits[position].append((row, text))
    return dict(edits)


def _origins(before: Table, table: Table, places: Mapping[int, int], edits: Edits) -> Job[Indices]:
    olds, news = [], []
    for position, at in places.items():
        with suppress(ProblemError):  # such as a column that is in another unit now
            column = _unedited(before.columns[position], edits.get(position, []))
            news.append(cells_like(column, table.columns[at])[1])
            olds.append(column.values)
        yield Progress(len(olds) / len(places))
    if not olds:
        return np.full(len(table), NEW)
    origins = _equal_rows(fingerprints(olds), fingerprints(news))
    return _with_changed_rows(origins, olds, news, len(before) - before.added_count)


def _unedited(column: Column, edits: list[tuple[int, str]]) -> Column:
    if not edits:
        return column
    column, originals = read_typed(column, [text for _, text in edits])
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
    places = np.searchsorted(old, new) + nth
    is_found = places < np.searchsorted(old, new, side="right")
    origins = np.full(len(new), NEW)
    origins[new_order[is_found]] = old_order[places[is_found]]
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
    table: Table, before: Table, places: Mapping[int, int], edits: Edits, origins: Indices
) -> tuple[Table, int]:
    """Each edit is made again if its cell is as it was. Also gives how many edits hold."""
    row_now, kept = np.full(len(before), NEW), 0
    row_now[origins[origins != NEW]] = np.flatnonzero(origins != NEW)
    for position in edits.keys() & places.keys():
        edited, column = before.columns[position], table.columns[places[position]]
        texts: dict[int, str] = {}
        for row, original in edits[position]:
            now = int(row_now[row])
            wanted = edited.text_of(edited.values[row])
            found = None if now == NEW else column.text_of(column.values[now])
            if found == original:
                texts[now] = wanted
            else:
                kept += found == wanted
        if texts:
            with suppress(ProblemError):
                column, values = read_typed(column, list(texts.values()))
                table = overwritten(table, np.array(list(texts)), column, values)
                kept += len(texts)
    return table, kept


def _with_added(table: Table, before: Table, places: Mapping[int, int], rows: Indices) -> Table:
    cells = {}
    for position, at in places.items():
        own = before.columns[position]
        cells[at] = cells_like(table.columns[at], replace(own, values=own.values[rows], flaws={}))
    return lengthened(table, cells)
