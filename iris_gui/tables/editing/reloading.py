"""Carries the user's choices and edits over to a new reading of a table's file.

An edit is applied only to a row that is certainly its own. Any other is kept as unplaced, and is
tried again at each later reload.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.notes import ProblemError
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.tables.editing.column_matching import (
    match_column_contents,
    match_column_names,
    match_columns,
)
from iris_gui.tables.editing.edits import convert_column
from iris_gui.tables.editing.row_matching import (
    NO_ROW,
    RowMatch,
    find_id_columns,
    hash_columns,
    is_trusted_id,
    match_lines,
    match_rows,
    pair_equal,
)
from iris_gui.tables.editing.transfer import transfer_choices, transfer_missing_codes
from iris_gui.tables.editing.unplaced import (
    apply_edits,
    detach_edits,
    with_unplaced,
    without_column_choices,
)
from iris_gui.tables.embedding.table import with_added_thumbnails
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.table import Column, Table, UnplacedEdits


@dataclass(frozen=True, eq=False)
class ReloadResult:
    """The reloaded dataset. What could not be carried over is in its `table.edits.unplaced`."""

    dataset: Dataset
    origins: Indices
    """(rows,) Each one's likely row in the table before, or NO_ROW. The split follows these."""
    certain_origins: Indices
    """(rows,) As `origins`, with NO_ROW wherever the match is only likely."""
    column_map: Mapping[int, int]
    """By position in the table before, that of the column which is certainly the same."""
    new_features: tuple[Column, ...]
    """The features that a change to the file has brought, which were none before."""


def reload_dataset(
    old: Dataset, table: Table, target: tuple[int, ...] | None = None, same_bytes: bool = False
) -> Job[ReloadResult]:
    """Carry the choices and edits of `old` over to the newly read `table`.

    `same_bytes` says that only the read options differ. If a `target` is given, the columns are
    inferred afresh for it, except that those which were deselected stay so.
    """
    edits = detach_edits(old)
    is_same_sheet = _is_same_sheet(old.table, table)
    by_line = same_bytes and is_same_sheet
    column_map = _match_columns_for_edits(edits.rows, table, by_line)
    choice_map = _match_columns_for_choices(edits.rows, table, column_map)
    yield Progress(0.1)

    table, edits, is_feature = _apply_column_choices(table, edits, choice_map)
    earlier = []
    for each in old.table.edits.unplaced:
        if not same_bytes and _is_same_sheet(each.rows, old.table):
            to_old = match_column_names(each.rows, old.table)
            each = _with_new_names(each, to_old, column_map, table)
        by_name = match_column_names(each.rows, table)
        table, each, earlier_choices = _apply_column_choices(table, each, by_name)
        is_feature = earlier_choices | is_feature
        earlier.append(each)
    file_table = table

    if by_line:
        match = match_lines(edits.rows, table)
    else:
        match = match_rows(edits.rows, table, column_map)
        _add_rows_saved_as_edited(match, old.table, table, column_map)
    yield Progress(0.4)
    edits = replace(edits, suggested_lines=_lines_at(table, match.destinations))
    if not by_line:
        edits = _with_new_names(edits, {p: p for p in column_map}, column_map, table)
    table, left, origins = _apply_matched(table, edits, column_map, match, by_line)

    unplaced = []
    for each in earlier:
        each = _follow_suggestions(each, old.table, file_table, match)
        table, each = _try_again(table, each, file_table)
        unplaced.append(each)
        yield Progress(0.5)
    table = with_unplaced(table, [*unplaced, _with_clues(left, edits.rows)])
    table = replace(table, sources=(*table.sources, *old.table.sources[1:]))
    table = with_added_thumbnails(table, old.table)

    choosing = make_dataset(table, target) if target else transfer_choices(old, table, choice_map)
    dataset = _with_features((yield from scale_progress(choosing, 0.5, 1)), is_feature)
    known = {column_map.get(column.position) for column in old.features}
    has_file_changed = is_same_sheet and not same_bytes
    origins = np.append(origins, np.full(len(table) - len(origins), NO_ROW))
    is_certain = np.append(match.is_certain | old.table.is_added, False)[origins]
    return ReloadResult(
        dataset,
        origins,
        np.where(is_certain, origins, NO_ROW),
        column_map,
        tuple(c for c in dataset.features if has_file_changed and c.position not in known),
    )


def _is_same_sheet(old: Table, new: Table) -> bool:
    """A sheet that is read the other way round has other rows altogether, like another sheet."""
    before, after = old.read_options, new.read_options
    return before.sheet == after.sheet and bool(before.transposed) == bool(after.transposed)


def _match_columns_for_edits(old: Table, new: Table, by_line: bool) -> dict[int, int]:
    """Map only the columns that are certainly the same. Another sheet has none."""
    if not _is_same_sheet(old, new):
        return {}
    if not by_line:
        return match_column_contents(old, new)
    is_split_alike = old.read_options.separator == new.read_options.separator
    if is_split_alike and len(old.columns) == len(new.columns):
        return {position: position for position in range(len(old.columns))}
    return match_column_names(old, new)


def _match_columns_for_choices(
    old: Table, new: Table, column_map: Mapping[int, int]
) -> dict[int, int]:
    """A choice is in plain view, so it may also go to a column that only stands in the place."""
    taken = set(column_map.values())
    likely = {p: at for p, at in match_columns(old, new).items() if at not in taken}
    return {**likely, **column_map}


def _apply_column_choices(
    table: Table, edits: UnplacedEdits, column_map: Mapping[int, int]
) -> tuple[Table, UnplacedEdits, dict[int, bool]]:
    """Return the converted table, the edits that are left, and which columns to use or not."""
    source = edits.rows
    for position in source.edits.retyped & column_map.keys():
        table = convert_column(table, column_map[position], not source.columns[position].is_numeric)
    table = transfer_missing_codes(table, source, column_map)
    is_feature = {column_map[p]: used for p, used in edits.is_feature.items() if p in column_map}
    return table, without_column_choices(edits, set(column_map)), is_feature


def _with_features(dataset: Dataset, is_feature: Mapping[int, bool]) -> Dataset:
    for position, is_used in is_feature.items():
        is_as_chosen = is_used == (position not in dataset.excluded_columns)
        if not is_as_chosen and position not in dataset.target_columns:
            with suppress(ProblemError):  # the last feature, or one with too many categories
                dataset = with_column_used(dataset, position, is_used)
    return dataset


def _with_new_names(
    edits: UnplacedEdits, to_old: Mapping[int, int], to_new: Mapping[int, int], table: Table
) -> UnplacedEdits:
    """Follow renamed columns, since unplaced edits find their column by its name."""
    names = {p: table.columns[to_new[at]].name for p, at in to_old.items() if at in to_new}
    columns = edits.rows.columns
    renamed = [replace(columns[p], name=n) for p, n in names.items() if n and n != columns[p].name]
    return replace(edits, rows=edits.rows.with_columns(*renamed))


def _add_rows_saved_as_edited(
    match: RowMatch, old: Table, new: Table, column_map: Mapping[int, int]
) -> None:
    """Match the edited and the added rows that the file now has just as the user made them."""
    is_changed = old.is_added | np.isin(old.lines, [line for line, _ in old.edits.originals])
    old_rows = np.flatnonzero(is_changed & ~match.is_certain)
    if not len(old_rows) or len(column_map) < len(old.columns):
        return
    new_rows = np.flatnonzero(~np.append(match.is_certain, False)[match.origins])
    new_hashes = hash_columns(new, list(column_map.values()), new_rows)
    # A new row that may be an old one which the user never touched shows nothing.
    untouched = hash_columns(old, list(column_map), np.flatnonzero(~is_changed & ~match.is_certain))
    is_fresh = ~np.isin(new_hashes, untouched)
    pairs = pair_equal(hash_columns(old, list(column_map), old_rows), new_hashes[is_fresh])
    old_rows, new_rows = old_rows[pairs.old], new_rows[is_fresh][pairs.new]
    is_usable = pairs.is_unique | old.is_added[old_rows]
    match.overrule(old_rows[is_usable], new_rows[is_usable])


def _with_clues(edits: UnplacedEdits, source: Table) -> UnplacedEdits:
    """Note what will help to place an edit later, while the whole old table is still at hand."""
    if not len(edits.rows):
        return edits
    ids = find_id_columns(source)
    hashes = hash_columns(source, [p for p in range(len(source.columns)) if p not in ids])
    edited_hashes, ordered = hashes[source.rows_at_lines(edits.rows.lines)], np.sort(hashes)
    copies = np.searchsorted(ordered, edited_hashes, side="right") - np.searchsorted(
        ordered, edited_hashes
    )
    return replace(
        edits,
        is_unique=copies == 1,
        id_column=next((p for p in ids if is_trusted_id(source.columns[p])), None),
    )


def _apply_matched(
    table: Table,
    edits: UnplacedEdits,
    column_map: Mapping[int, int],
    match: RowMatch,
    by_line: bool,
) -> tuple[Table, UnplacedEdits, Indices]:
    """Return the edited table, the edits that are left, and (rows,) each row's origin."""
    destinations, file_rows = match.certain_destinations, len(table)
    destinations[edits.rows.is_added & (destinations == NO_ROW)] = file_rows
    table, left, destinations = apply_edits(
        table, edits, column_map, destinations, overwrite=by_line
    )
    return table, left, np.append(match.origins, np.flatnonzero(destinations >= file_rows))


def _follow_suggestions(
    edits: UnplacedEdits, old: Table, new: Table, match: RowMatch
) -> UnplacedEdits:
    rows = np.append(match.destinations, NO_ROW)[old.rows_at_lines(edits.suggested_lines)]
    return replace(edits, suggested_lines=_lines_at(new, rows))


def _try_again(
    table: Table, edits: UnplacedEdits, file_table: Table
) -> tuple[Table, UnplacedEdits]:
    """Apply edits from an earlier reading. `file_table` is `table` as its file has it."""
    source = edits.rows
    column_map = match_column_names(source, table)
    if not len(source) or not column_map or not _is_same_sheet(source, table):
        return table, edits
    destinations = _find_again(edits, file_table, column_map)
    is_found = destinations != NO_ROW
    lines = np.where(is_found, _lines_at(table, destinations), edits.suggested_lines)
    destinations[source.is_added] = len(table)
    table, left, _ = apply_edits(
        table, replace(edits, suggested_lines=lines), column_map, destinations
    )
    return table, left


def _find_again(edits: UnplacedEdits, table: Table, column_map: Mapping[int, int]) -> Indices:
    """Return (rows of `edits`,) the row of `table` that is certainly each one, or NO_ROW."""
    source = edits.rows
    match = RowMatch.empty(len(source), len(table))
    if edits.id_column is not None and edits.id_column in column_map:
        pairs = pair_equal(
            hash_columns(source, [edits.id_column]),
            hash_columns(table, [column_map[edits.id_column]]),
        )
        has_id = pairs.is_unique & ~np.isnan(source.columns[edits.id_column].values[pairs.old])
        match.add(pairs.old[has_id], pairs.new[has_id], True)
    if len(column_map) == len(source.columns):
        old = hash_columns(source, list(column_map))
        new = hash_columns(table, list(column_map.values()))
        if source.sources and source.sources[:1] == table.sources[:1]:  # the very same file
            rows = table.rows_at_lines(source.lines)
            is_there = (rows != NO_ROW) & (new[rows] == old)
            match.add(np.flatnonzero(is_there), rows[is_there], True)
        pairs = pair_equal(old, new)
        is_certain = pairs.is_unique & edits.is_unique[pairs.old]
        match.add(pairs.old[is_certain], pairs.new[is_certain], True)
    return match.destinations


def _lines_at(table: Table, rows: Indices) -> NDArray[np.int32]:
    """Return the line of each row, and 0 for NO_ROW."""
    return np.append(table.lines, np.int32(0))[rows]
