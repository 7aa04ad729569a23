"""Forward-fills a column whose values are written only on the first row of each group."""

import re
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.notes import Note, ReadingNote, note
from iris_gui.tables.reading.store import RawColumn
from iris_gui.tables.table import Column, Content

MIN_GROUPS, MIN_GROUP_SIZE = 2, 2
MAX_SIZE_RATIO = 10
"""The largest group is at most this many times the smallest. Comments fall less evenly."""
MAX_NAME_WORDS = 3
_COMMENT_COLUMN_NAME = re.compile(
    r"\b(notes?|comments?|remarks?|memo|other|notiz|bemerkung|kommentar)|備考|メモ|コメント", re.I
)


def forward_fill(column: Column, cells: RawColumn) -> tuple[Column, Note] | None:
    """Return the filled column and a note, or None if it is merely sparse, as tick boxes are."""
    if np.isnan(column.values[0]) or len(column.values) < 2 or not np.isnan(column.values[1]):
        return None
    starts = np.flatnonzero(~np.isnan(column.values))
    sizes = np.diff(starts, append=len(column.values))
    if not (
        _are_group_sizes(sizes)
        and _are_group_names(column, starts)
        and _rest_is_blank(cells, starts)
    ):
        return None
    filled = replace(column, values=np.repeat(column.values[starts], sizes))
    count = len(column.values) - len(starts)
    return filled, note(ReadingNote.CARRIED_DOWN, column=column.reference, count=count)


def _are_group_sizes(sizes: Indices) -> bool:
    smallest, largest = int(sizes.min()), int(sizes.max())
    is_even = smallest >= MIN_GROUP_SIZE and largest <= MAX_SIZE_RATIO * smallest
    return len(sizes) >= MIN_GROUPS and is_even


def _are_group_names(column: Column, starts: Indices) -> bool:
    """Whether the values are short names that occur once each, or the numbers 1, 2, 3..."""
    if _COMMENT_COLUMN_NAME.search(column.name):
        return False
    if column.is_numeric:
        values = column.values[starts]
        return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))
    are_short = all(len(word.split()) <= MAX_NAME_WORDS for word in column.categories)
    return (
        column.content is Content.CATEGORIES and len(column.categories) == len(starts) and are_short
    )


def _rest_is_blank(cells: RawColumn, starts: Indices) -> bool:
    """Whether all other cells are empty. A cell that says NA is missing on purpose."""
    is_blank = np.array([not text.strip() for text in cells.texts], bool)
    return bool(cells.counts[is_blank].sum() == len(cells.numbers) - len(starts))
