"""Forward-fills a column whose values are written only on the first row of each group."""

import re
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.notes import Note, note
from iris_gui.notes.reading import ReadingNote
from iris_gui.tables.reading.store import ColumnCells
from iris_gui.tables.table import Column, Content

FEWEST_GROUPS, SMALLEST_GROUP = 2, 2
MOST_UNEVEN = 10
"""The largest group is at most this many times the smallest. Comments fall less evenly."""
LONGEST_NAME_WORDS = 3
_REMARKS = re.compile(
    r"\b(notes?|comments?|remarks?|memo|other|notiz|bemerkung|kommentar)|備考|メモ|コメント", re.I
)


def carried_down(column: Column, cells: ColumnCells) -> tuple[Column, Note] | None:
    """Return the filled column and a note, or None if it is merely sparse, as tick boxes are."""
    if np.isnan(column.values[0]) or len(column.values) < 2 or not np.isnan(column.values[1]):
        return None
    starts = np.flatnonzero(~np.isnan(column.values))
    sizes = np.diff(starts, append=len(column.values))
    if not (_are_groups(sizes) and _names_groups(column, starts) and _rest_is_blank(cells, starts)):
        return None
    filled = replace(column, values=np.repeat(column.values[starts], sizes))
    count = len(column.values) - len(starts)
    return filled, note(ReadingNote.CARRIED_DOWN, column=column.reference, count=count)


def _are_groups(sizes: Indices) -> bool:
    smallest, largest = int(sizes.min()), int(sizes.max())
    is_even = smallest >= SMALLEST_GROUP and largest <= MOST_UNEVEN * smallest
    return len(sizes) >= FEWEST_GROUPS and is_even


def _names_groups(column: Column, starts: Indices) -> bool:
    """Whether the values are short names that occur once each, or the numbers 1, 2, 3..."""
    if _REMARKS.search(column.name):
        return False
    if column.is_numeric:
        values = column.values[starts]
        return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))
    are_short = all(len(word.split()) <= LONGEST_NAME_WORDS for word in column.words)
    return column.content is Content.WORDS and len(column.words) == len(starts) and are_short


def _rest_is_blank(cells: ColumnCells, starts: Indices) -> bool:
    """Whether all other cells are empty. A cell that says NA is missing on purpose."""
    is_blank = np.array([not text.strip() for text in cells.texts], bool)
    return bool(cells.counts[is_blank].sum() == len(cells.numbers) - len(starts))
