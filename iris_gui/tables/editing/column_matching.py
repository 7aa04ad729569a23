"""Matches the columns of a table to those of another reading of its file."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from iris_gui.arrays import Mask, Numbers, sample_positions
from iris_gui.tables.cells import name_key
from iris_gui.tables.editing.row_matching import NO_ROW, comparable_values, match_rows
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.table import Table

_ROWS_COMPARED = 500
_NEAREST_COLUMNS = 25
"""A renamed column is looked for among this many new names on either side of its place."""
_MAX_CHANGED = 0.2
"""The fraction of a renamed column's cells that may have changed, besides its commonest value."""


def match_column_names(old: Table, new: Table) -> dict[int, int]:
    """Map old column positions to new ones by name, or by position if one table has no header."""
    has_names = all(any(column.name for column in table.columns) for table in (old, new))
    if not has_names and len(old.columns) == len(new.columns):
        return {position: position for position in range(len(old.columns))}
    column_map: dict[int, int] = {}
    for key in (str, name_key):
        taken = set(column_map.values())
        free: dict[str, list[int]] = {}
        for column in reversed(new.columns):
            if column.name and column.position not in taken:
                free.setdefault(key(column.name), []).append(column.position)
        for column in old.columns:
            if column.position not in column_map and (same := free.get(key(column.name))):
                column_map[column.position] = same.pop()
    if has_names and not old.columns[0].name and not new.columns[0].name:
        column_map[0] = 0  # the row names that pandas and R write
    return column_map


def match_columns(old: Table, new: Table) -> dict[int, int]:
    """Map old column positions to new ones by name, or by position if no named column moved."""
    column_map = match_column_names(old, new)
    is_same_layout = len(old.columns) == len(new.columns) and all(
        a == b for a, b in column_map.items()
    )
    if is_same_layout and old.read_options.sheet == new.read_options.sheet:
        return {position: position for position in range(len(old.columns))}
    return column_map


def match_column_contents(old: Table, new: Table) -> dict[int, int]:
    """Map old column positions to new ones by name, and those of renamed columns by their cells."""
    column_map = match_column_names(old, new)
    for for_rows in (column_map, match_columns(old, new)):
        if for_rows and len(column_map) < min(len(old.columns), len(new.columns)):
            column_map = column_map | _find_renamed(old, new, column_map, for_rows)
    return column_map


def _find_renamed(
    old: Table, new: Table, known: Mapping[int, int], for_rows: Mapping[int, int]
) -> dict[int, int]:
    """Pair the columns that agree with each other alone, in rows matched by those `for_rows`."""
    match = match_rows(old, new, for_rows)
    rows = np.flatnonzero(match.is_certain)
    if len(rows) < MIN_ROWS:  # wrong pairs of rows can hide a renamed column, but not feign one
        rows = np.flatnonzero(match.destinations != NO_ROW)
    if len(rows) < MIN_ROWS:
        return {}
    rows = rows[sample_positions(len(rows), _ROWS_COMPARED)]
    gone = [column for column in old.columns if column.position not in known]
    taken = set(known.values())
    come = [column for column in new.columns if column.position not in taken]
    cells = np.array([comparable_values(column)[match.destinations[rows]] for column in come])
    found: dict[int, int] = {}
    for rank, column in enumerate(gone):
        near = slice(max(0, rank - _NEAREST_COLUMNS), rank + _NEAREST_COLUMNS + 1)
        agreeing = np.flatnonzero(_agree(comparable_values(column)[rows], cells[near]))
        if len(agreeing) == 1:
            found[column.position] = come[near.start + agreeing[0]].position
    claims = Counter(found.values())
    return {position: at for position, at in found.items() if claims[at] == 1}


def _agree(old: Numbers, candidates: Numbers) -> Mask:
    """Return (candidates,) whether each row of `candidates` is `old`, but for a few corrections."""
    is_filled = ~np.isnan(old)  # the file may hold a code where the user chose "missing"
    if not is_filled.any():
        return np.asarray(np.isnan(candidates).all(axis=1))
    # Any two columns of mostly zeros agree in most rows, so the commonest value is no evidence.
    evidence = is_filled.sum() - np.unique(old[is_filled], return_counts=True)[1].max()
    changed = (candidates[:, is_filled] != old[is_filled]).sum(axis=1)
    return np.asarray(changed <= _MAX_CHANGED * evidence)
