"""Infers whether a column is numeric, categorical or free text, and parses it as that."""

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import Note
from iris_gui.tables.cells import parse_quantity
from iris_gui.tables.reading.carrying_down import carried_down
from iris_gui.tables.reading.layout import Layout
from iris_gui.tables.reading.numbers import Amounts, amounts_in, number_column
from iris_gui.tables.reading.store import ColumnCells
from iris_gui.tables.reading.words import declared_column, free_text_column, word_column
from iris_gui.tables.table import Column, Content

MANY_TEXTS, PROBED_TEXTS, FREE_TEXT_SHARE = 2_000, 100, 0.8
"""A column with many distinct texts is free text if most of a sample are not numbers."""
VARIED_WORDS, NUMBERS_PER_VARIED_WORD = 10, 4
"""More distinct texts than this are not typos, unless numbers far outnumber them."""
FEW_CATEGORIES, FEW_MARKS = 12, 2
RECURRING_COUNT, RECURRING_SHARE = 3, 0.05


def read_column(
    cells: ColumnCells, layout: Layout, keep_words: tuple[str, ...]
) -> tuple[Column, list[Note]]:
    """Return the typed column, and notes on the decisions made."""
    attribute = layout.attributes.get(cells.position)
    stated = attribute.content if attribute else None
    if attribute and stated in (Content.WORDS, Content.DATES):
        return declared_column(cells, attribute, keep_words)
    if not stated and _is_free_text(cells):
        return free_text_column(cells), []

    amounts = amounts_in(cells, layout.preview.decimals[cells.position])
    if stated or not cells.texts or not any(rule(cells, amounts) for rule in _SIGNS_OF_WORDS):
        column, notes = number_column(cells, amounts, is_declared=bool(stated))
    elif attribute:
        column, notes = declared_column(cells, attribute, keep_words)
    else:
        column, notes = word_column(cells, keep_words)
    if not attribute and (filled := carried_down(column, cells)):
        return filled[0], [*notes, filled[1]]
    return column, notes


def _is_free_text(cells: ColumnCells) -> bool:
    if len(cells.texts) <= MANY_TEXTS or len(cells.text_rows) < len(cells.numbers):
        return False
    probe = [parse_quantity(text) for text in cells.texts[:: len(cells.texts) // PROBED_TEXTS]]
    return probe.count(None) > FREE_TEXT_SHARE * len(probe)


def _has_no_exact_number(cells: ColumnCells, amounts: Amounts) -> bool:
    """Bounds alone, such as "<=50K" and ">50K", are categories."""
    return len(cells.text_rows) == len(cells.numbers) and not amounts.is_exact.any()


def _is_mostly_words(cells: ColumnCells, amounts: Amounts) -> bool:
    words = cells.counts[amounts.is_word]
    numbers = len(cells.numbers) - cells.counts[np.isnan(amounts.values)].sum()
    weight = NUMBERS_PER_VARIED_WORD if len(words) > VARIED_WORDS else 1
    if numbers >= weight * words.sum():
        return False
    # Measurements stay numbers, however many of them were "not detected".
    return len(words) > FEW_MARKS or len(_exact_numbers(cells, amounts)) <= FEW_CATEGORIES


def _is_few_categories(cells: ColumnCells, amounts: Amounts) -> bool:
    """Such as 2, 4 and "more", or 1, 2 and ">2". A typo among numbers does not recur."""
    words = cells.counts[amounts.is_word | amounts.is_bound]
    if words.max(initial=0) < max(RECURRING_COUNT, RECURRING_SHARE * len(cells.numbers)):
        return False
    distinct = _exact_numbers(cells, amounts)
    are_measurements = not amounts.is_word.any() and bool((distinct % 1).any())
    return len(words) + len(distinct) <= FEW_CATEGORIES and not are_measurements


def _exact_numbers(cells: ColumnCells, amounts: Amounts) -> Numbers:
    """Return the distinct numbers, without bounds such as <0.05."""
    plain = cells.numbers[~np.isnan(cells.numbers)]
    return np.unique(np.append(plain, amounts.values[amounts.is_exact]))


def _is_all_in_brackets(cells: ColumnCells, amounts: Amounts) -> bool:
    """(1) and (2) are losses only beside numbers that are not."""
    numbers = (text for text, exact in zip(cells.texts, amounts.is_exact, strict=True) if exact)
    return len(cells.text_rows) == len(cells.numbers) and all("(" in text for text in numbers)


_SIGNS_OF_WORDS = (_has_no_exact_number, _is_mostly_words, _is_few_categories, _is_all_in_brackets)
