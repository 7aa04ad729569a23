"""Finds a table's rows again in a new reading of its file, and says which matches are certain.

A match is certain on the evidence of an id, of equal cells, or of a long unchanged stretch at the
start or end of the file. A row that only resembles an old one is a likely match. All work is
hashing and sorting, so no row is ever compared with every other.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.tables.cells import parse_number
from iris_gui.tables.duplicates import Hashes, hash_cells, hash_rows
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import ExclusionReason, exclusion_reason
from iris_gui.tables.limits import MAX_CATEGORIES
from iris_gui.tables.profile import run_lengths, run_starts
from iris_gui.tables.table import Column, Content, Table

NO_ROW = -1
MIN_UNCHANGED_ROWS = 8
"""A shorter stretch of equal rows may be chance, where rows have few possible values."""
MIN_RENUMBERED_ROWS = 3
"""Two rows that have changed ids may be two patients whose values had been mixed up."""
MIN_DISTINCT_IDS = 0.9
"""As a fraction of the rows that have one, so that a few copied rows do no harm."""
MAX_CELLS_SEARCHED = 1_000_000
"""Among more unmatched cells than this, rows that differ in one cell are not looked for."""
_IDS_SAMPLED = 1_000
_LAST_NUMBER = re.compile(r"(\d{1,15})\D*$")


@dataclass(frozen=True, eq=False)
class RowMatch:
    """A one-to-one pairing of some of the old rows with some of the new."""

    destinations: Indices
    """(old rows,) Each one's likely row in the new table, or NO_ROW."""
    is_certain: Mask
    """(old rows,)"""
    origins: Indices
    """(new rows,) The inverse of `destinations`."""

    @classmethod
    def empty(cls, old_count: int, new_count: int) -> "RowMatch":
        return cls(
            np.full(old_count, NO_ROW), np.zeros(old_count, bool), np.full(new_count, NO_ROW)
        )

    @property
    def certain_destinations(self) -> Indices:
        return np.where(self.is_certain, self.destinations, NO_ROW)

    def unmatched(self) -> tuple[Indices, Indices]:
        """Return the old rows and the new rows that have no partner yet."""
        return np.flatnonzero(self.destinations == NO_ROW), np.flatnonzero(self.origins == NO_ROW)

    def add(self, old_rows: Indices, new_rows: Indices, is_certain: Mask | bool) -> None:
        """Pair these rows, in place, except those that already have a partner."""
        is_free = (self.destinations[old_rows] == NO_ROW) & (self.origins[new_rows] == NO_ROW)
        old_rows, new_rows = old_rows[is_free], new_rows[is_free]
        self.destinations[old_rows], self.origins[new_rows] = new_rows, old_rows
        self.is_certain[old_rows] = np.broadcast_to(is_certain, is_free.shape)[is_free]

    def overrule(self, old_rows: Indices, new_rows: Indices) -> None:
        """Pair these rows for certain, in place of any likely partners that they had."""
        former_new, former_old = self.destinations[old_rows], self.origins[new_rows]
        self.origins[former_new[former_new != NO_ROW]] = NO_ROW
        self.destinations[former_old[former_old != NO_ROW]] = NO_ROW
        self.destinations[old_rows] = self.origins[new_rows] = NO_ROW
        self.add(old_rows, new_rows, True)


@dataclass(frozen=True, eq=False)
class EqualPairs:
    """Positions of equal hashes. Among copies, the first is paired with the first, and so on."""

    old: Indices
    new: Indices
    old_copies: Indices
    """For each pair, how often its hash occurs among the old."""
    new_copies: Indices

    @property
    def is_unique(self) -> Mask:
        return np.asarray((self.old_copies == 1) & (self.new_copies == 1))


def pair_equal(old: Hashes, new: Hashes) -> EqualPairs:
    if not len(old) or not len(new):
        return EqualPairs(*np.zeros((4, 0), np.intp))
    old_order, new_order = _stable_order(old), _stable_order(new)
    old, new = old[old_order], new[new_order]
    starts = run_starts(new)
    lengths = run_lengths(starts, len(new))
    nth = np.arange(len(new)) - np.repeat(starts, lengths)
    first = np.searchsorted(old, new)
    old_copies = np.searchsorted(old, new, side="right") - first
    found = nth < old_copies
    new_copies = np.repeat(lengths, lengths)
    return EqualPairs(
        old_order[(first + nth)[found]], new_order[found], old_copies[found], new_copies[found]
    )


def _stable_order(hashes: Hashes) -> Indices:
    """Only copies need the stable sort, which is several times slower."""
    order = np.argsort(hashes)
    has_copies = len(run_starts(hashes[order])) < len(hashes)
    return np.argsort(hashes, kind="stable") if has_copies else order


def comparable_values(column: Column) -> Numbers:
    """Return (rows,) numbers that are equal for equal cells, whichever table they are in."""
    if column.content is Content.CHECKLISTS:  # another reading may number its options otherwise
        masks, inverse = np.unique(column.values, return_inverse=True)
        ticked = (frozenset(column.format_value(mask).casefold().split(";")) for mask in masks)
        return np.where(np.isnan(masks), np.nan, list(map(hash, ticked)))[inverse]
    if not column.is_categorical:
        return column.values
    # Any reading may list the categories in another order, or keep another spelling of one.
    codes = np.array([*(hash(text.casefold()) for text in column.categories), np.nan], float)
    if len(column.categories) <= MAX_CATEGORIES:  # they may be numbers in the other table
        for index, number in enumerate(map(parse_number, column.categories)):
            if number is not None:
                codes[index] = number
    return codes[np.nan_to_num(column.values, nan=-1).astype(np.intp)]


def hash_columns(
    table: Table, positions: Sequence[int], rows: Indices | slice = slice(None)
) -> Hashes:
    """Return (rows,) hashes of the cells in these columns, comparable between tables."""
    columns = [comparable_values(table.columns[each])[rows] for each in positions]
    return _hash(columns, len(table.lines[rows]))


def find_id_columns(table: Table) -> list[int]:
    """Return the positions of the identifier columns in which hardly any value occurs twice."""
    found = []
    for column in (each for each in table.columns if each.is_integer):
        is_named = name_hints.says_identifier(column.name)
        if is_named or exclusion_reason(column, table) is ExclusionReason.IDENTIFIER:
            counts = column.value_counts[1]
            if len(counts) > max(len(table) / 2, MIN_DISTINCT_IDS * counts.sum()):
                found.append(column.position)
    return found


def is_trusted_id(column: Column) -> bool:
    """Whether an id alone proves which row it is, whatever the row's other cells hold.

    Consecutive ids may be written afresh on each save, and ids that repeat may name subjects.
    """
    distinct, counts = column.value_counts
    if column.is_categorical:
        first_ids = column.values[:_IDS_SAMPLED]
        endings = (_LAST_NUMBER.search(column.format_value(each)) for each in first_ids)
        distinct = np.unique([float(ending[1]) for ending in endings if ending])
    is_consecutive = len(distinct) > 1 and (np.diff(distinct) == 1).all()
    return bool((counts == 1).all() and not is_consecutive)


def match_lines(old: Table, new: Table) -> RowMatch:
    """Match two readings of the same bytes, in which a row is known by its line."""
    match = RowMatch.empty(len(old), len(new))
    rows = new.rows_at_lines(old.lines[: len(old) - old.added_count])
    match.add(np.flatnonzero(rows != NO_ROW), rows[rows != NO_ROW], True)
    return match


def match_rows(old: Table, new: Table, column_map: Mapping[int, int]) -> RowMatch:
    """Match the rows that `old` has from its file, unedited, with those of `new`."""
    match, file_rows = RowMatch.empty(len(old), len(new)), len(old) - old.added_count
    if not column_map or not file_rows:
        return match
    ids = [position for position in find_id_columns(old) if position in column_map]
    olds = {p: comparable_values(old.columns[p])[:file_rows] for p in column_map}
    news = {p: comparable_values(new.columns[at]) for p, at in column_map.items()}
    others = [position for position in column_map if position not in ids]
    content = _Cells([olds[p] for p in others], [news[p] for p in others], file_rows, len(new))

    trusted = [
        position
        for position in ids
        if is_trusted_id(new.columns[column_map[position]])
        and (old.columns[position].value_counts[1] == 1).all()
    ]
    kept_ids = []
    for position in dict.fromkeys([*trusted, *ids]):
        pairs = _pair_ids(olds[position], news[position])
        is_certain = True if position in trusted else _check_ids(content, *pairs)
        if is_certain is not None:
            kept_ids.append(position)
            match.add(*pairs, is_certain)

    compared = [*others, *kept_ids]
    cells = content
    if kept_ids:
        cells = _Cells(
            [olds[p] for p in compared], [news[p] for p in compared], file_rows, len(new)
        )
    has_most_columns = 2 * len(compared) >= len(old.columns)
    match.add(*_unchanged_ends(cells.old_hashes, cells.new_hashes), has_most_columns)
    # Which copy of a row gets an edit makes no difference, unless some column tells them apart.
    are_copies_alike = len(compared) == len(old.columns) == len(new.columns)
    _add_equal_rows(match, cells, has_most_columns, are_copies_alike)
    _add_rows_differing_in_one_cell(match, cells)
    _add_rows_in_the_same_place(match, cells)
    return match


class _Cells:
    """The same columns of two tables, as `comparable_values`, and the hash of each row."""

    def __init__(
        self, old: list[Numbers], new: list[Numbers], old_count: int, new_count: int
    ) -> None:
        self.old, self.new = old, new
        self.old_hashes, self.new_hashes = _hash(old, old_count), _hash(new, new_count)

    def count_equal(self, old_rows: Indices, new_rows: Indices) -> Indices:
        """Return the number of equal cells in each pair of rows."""
        counts = np.zeros(len(old_rows), np.intp)
        for old, new in zip(self.old, self.new, strict=True):
            before, after = old[old_rows], new[new_rows]
            counts += (before == after) | (np.isnan(before) & np.isnan(after))
        return counts

    def unmatched(self, match: RowMatch) -> tuple[Indices, Indices]:
        old_rows, new_rows = match.unmatched()
        return old_rows[old_rows < len(self.old_hashes)], new_rows


def _hash(columns: Sequence[Numbers], count: int) -> Hashes:
    return hash_rows(columns) if columns else np.zeros(count, np.uint64)


def _pair_ids(old: Numbers, new: Numbers) -> tuple[Indices, Indices]:
    pairs = pair_equal(hash_rows([old]), hash_rows([new]))
    is_usable = pairs.is_unique & ~np.isnan(old[pairs.old])
    return pairs.old[is_usable], pairs.new[is_usable]


def _check_ids(content: _Cells, old_rows: Indices, new_rows: Indices) -> Mask | None:
    """Return which pairs with the same id their other cells confirm, or None after renumbering."""
    old, new = content.old_hashes, content.new_hashes
    is_unchanged: Mask = old[old_rows] == new[new_rows]
    gone, come = np.delete(old, old_rows[is_unchanged]), np.delete(new, new_rows[is_unchanged])
    old_rows, new_rows = old_rows[~is_unchanged], new_rows[~is_unchanged]
    has_moved_away, has_moved_in = np.isin(old[old_rows], come), np.isin(new[new_rows], gone)
    moved = np.count_nonzero(has_moved_away & has_moved_in)
    if moved >= max(MIN_RENUMBERED_ROWS, len(old_rows) / 2):
        return None
    equal = content.count_equal(old_rows, new_rows)
    is_corrected = (2 * equal >= len(content.old)) & ~has_moved_away & ~has_moved_in
    # A row may have been renumbered and also corrected, so no changed neighbour may fit as well.
    for step in (-1, 1):
        beside = np.clip(old_rows + step, 0, len(old) - 1)
        is_rival = (beside != old_rows) & np.isin(old[beside], gone)
        is_corrected &= ~is_rival | (content.count_equal(beside, new_rows) < equal)
        beside = np.clip(new_rows + step, 0, len(new) - 1)
        is_rival = (beside != new_rows) & np.isin(new[beside], come)
        is_corrected &= ~is_rival | (content.count_equal(old_rows, beside) < equal)
    is_certain = is_unchanged.copy()
    is_certain[~is_unchanged] = is_corrected
    return is_certain


def _unchanged_ends(old: Hashes, new: Hashes) -> tuple[Indices, Indices]:
    """Pair the rows of the common prefix and suffix, which tell copies of one row apart."""
    if np.array_equal(old, new):
        return np.arange(len(old)), np.arange(len(new))
    shorter = min(len(old), len(new))
    prefix, suffix = _common_prefix(old, new), _common_prefix(old[::-1], new[::-1])
    # Where they overlap, the change may have been anywhere among those rows.
    prefix, suffix = min(prefix, shorter - suffix), min(suffix, shorter - prefix)
    first, last = (np.arange(n if n >= MIN_UNCHANGED_ROWS else 0) for n in (prefix, suffix))
    return np.append(first, len(old) - 1 - last), np.append(first, len(new) - 1 - last)


def _common_prefix(old: Hashes, new: Hashes) -> int:
    """Return its length, without a last run of copies that goes on in either table."""
    shorter = min(len(old), len(new))
    length = int(np.append(old[:shorter] != new[:shorter], True).argmax())
    if length and old[length - 1] in (*old[length : length + 1], *new[length : length + 1]):
        return int(run_starts(old[:length])[-1])
    return length


def _add_equal_rows(match: RowMatch, cells: _Cells, is_evidence: bool, any_copy: bool) -> None:
    # Rows that an id has paired in doubt may still be the true partners of the others.
    is_old_open = ~match.is_certain[: len(cells.old_hashes)]
    is_new_open = ~np.append(match.is_certain, False)[match.origins]
    old_rows, new_rows = np.flatnonzero(is_old_open), np.flatnonzero(is_new_open)
    pairs = pair_equal(cells.old_hashes[old_rows], cells.new_hashes[new_rows])
    is_certain = pairs.old_copies == pairs.new_copies if any_copy else pairs.is_unique
    match.add(old_rows[pairs.old], new_rows[pairs.new], is_certain & is_evidence)


def _add_rows_differing_in_one_cell(match: RowMatch, cells: _Cells) -> None:
    old_rows, new_rows = cells.unmatched(match)
    searched = (len(old_rows) + len(new_rows)) * len(cells.old)
    if (
        not len(old_rows)
        or not len(new_rows)
        or len(cells.old) < 3
        or searched > MAX_CELLS_SEARCHED
    ):
        return
    for position, (old, new) in enumerate(zip(cells.old, cells.new, strict=True)):
        pairs = pair_equal(
            cells.old_hashes[old_rows] - _hash_cells(old[old_rows], position),
            cells.new_hashes[new_rows] - _hash_cells(new[new_rows], position),
        )
        match.add(old_rows[pairs.old[pairs.is_unique]], new_rows[pairs.new[pairs.is_unique]], False)


def _hash_cells(values: Numbers, position: int) -> Hashes:
    """Return one column's term of the sum that `hash_rows` computes."""
    return hash_cells(np.where(np.isnan(values), np.nan, values), position)


def _add_rows_in_the_same_place(match: RowMatch, cells: _Cells) -> None:
    """A row that stands where one has gone, with half its cells or more, is likely that row."""
    _, new_rows = match.unmatched()
    matched = np.append(-1, np.flatnonzero(match.origins != NO_ROW))
    above = matched[np.searchsorted(matched, new_rows) - 1]
    old_rows = np.where(above < 0, -1, match.origins[above]) + new_rows - above
    is_in_file = old_rows < len(cells.old_hashes)
    old_rows, new_rows = old_rows[is_in_file], new_rows[is_in_file]
    is_alike = 2 * cells.count_equal(old_rows, new_rows) >= len(cells.old)
    old_rows, first = np.unique(old_rows[is_alike], return_index=True)
    match.add(old_rows, new_rows[is_alike][first], False)
