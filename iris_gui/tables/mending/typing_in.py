"""What the text that a person types becomes in a column, and changing a column's cells."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import ProblemError
from iris_gui.notes.dataset import DatasetProblem
from iris_gui.tables.cells import is_missing, parse_quantity, parse_typed, tidy
from iris_gui.tables.matching import word_finder
from iris_gui.tables.outline import heading_of
from iris_gui.tables.room import copy_with_room
from iris_gui.tables.table import Column, Content


def read_typed(column: Column, texts: Sequence[str]) -> tuple[Column, Numbers]:
    """Parse typed texts. Returns the column with any new categories, and each text's value."""
    if column.content is Content.NOTHING:
        column = replace(column, content=_content_of(texts))
    if column.is_numeric:
        return column, np.array([_number(column, text) for text in texts], float)
    words, find = list(column.words), word_finder(column.words)
    new: dict[str, float] = {}

    def value_of(word: str) -> float:
        if (known := find(word)) is not None:
            return known
        if is_missing(word, among_numbers=False):
            return np.nan
        if word not in new:
            new[word] = len(words)
            words.append(word)
        return new[word]

    values = np.array([value_of(tidy(text)) for text in texts], float)
    return (replace(column, words=tuple(words)) if new else column), values


def with_values(column: Column, rows: Indices, values: Numbers) -> Column:
    """Set cells. A category that no row has any more is dropped, so a typo leaves no trace."""
    cells = copy_with_room(column.values)
    cells[rows] = values
    changed = set(rows.tolist())
    flaws = {row: text for row, text in column.flaws.items() if row not in changed}
    mended = replace(column, values=cells, flaws=flaws)
    if np.isnan(cells).all():
        return replace(mended, content=Content.NOTHING, words=(), gap_codes=())
    if column.is_numeric:
        return mended
    replaced = np.unique(column.values[rows])
    words = list(column.words)
    for gone in replaced[~np.isnan(replaced) & ~np.isin(replaced, cells)][::-1]:
        del words[int(gone)]
        cells -= cells > gone
    return replace(mended, words=tuple(words))


def _content_of(texts: Sequence[str]) -> Content:
    filled = [text for text in texts if not is_missing(text, among_numbers=False)]
    if not filled:
        return Content.NOTHING
    return Content.WORDS if None in map(parse_typed, filled) else Content.NUMBERS


def _number(column: Column, text: str) -> float:
    number = heading_of(column).read(text)
    if number is None and (quantity := parse_quantity(text, "." if "." in text else ",")):
        number = quantity[0] if column.unit and quantity[1] == column.unit else None
    if number is None:
        raise ProblemError(DatasetProblem.NUMBER_WANTED, column=column.reference, text=tidy(text))
    return np.nan if number in column.gap_codes else number
