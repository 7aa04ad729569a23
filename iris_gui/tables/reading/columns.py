"""Infers whether a column holds numbers, dates, categories or the like, and parses it as that."""

import re
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import Note
from iris_gui.tables.cells import parse_quantity
from iris_gui.tables.column_types.categorical import mostly_recur
from iris_gui.tables.limits import MAX_FEATURE_CATEGORIES
from iris_gui.tables.reading.categorical import (
    LITERAL,
    build_categorical_column,
    build_declared_column,
    build_free_text_column,
)
from iris_gui.tables.reading.checklist import as_checklist
from iris_gui.tables.reading.escaping import is_literal_column, remove_mark
from iris_gui.tables.reading.forward_fill import forward_fill
from iris_gui.tables.reading.layout import Attribute, Layout
from iris_gui.tables.reading.numeric import ParsedTexts, build_numeric_column, parse_texts
from iris_gui.tables.reading.store import RawColumn
from iris_gui.tables.reading.temporal import build_temporal_column
from iris_gui.tables.table import Column, Content, ReadOptions

MIN_FREE_TEXTS, SAMPLED_TEXTS, FREE_TEXT_FRACTION = 2_000, 100, 0.8
"""A column with many distinct texts is free text if most of a sample are not numbers."""
MAX_TYPO_TEXTS, NUMBERS_PER_TYPO = 10, 4
"""More distinct texts than this are not typos, unless numbers far outnumber them."""
MAX_FEW_CATEGORIES, MAX_MISSING_MARKERS = 12, 2
_POSTAL_CODE_NAME = re.compile(
    r"(?<![a-z])(zip(.?code)?|post(al)?.?code|plz)$|郵便番号", re.IGNORECASE
)
_LETTERED_CODE = re.compile(r"[A-Za-z]{1,4}-?\d\w*")
RECURRING_COUNT, RECURRING_FRACTION = 3, 0.05
MAX_NUMBER_BEFORE_LETTERS = 30


def parse_column(
    cells: RawColumn, layout: Layout, options: ReadOptions, for_schema: bool = False
) -> tuple[Column, list[Note]]:
    """Return the typed column, and notes on the decisions made.

    With `for_schema`, dates, durations and tick-all answers stay as written. A schema's own types
    will parse them, since a few new rows are too few to tell a type from.
    """
    attribute, decimal = (
        layout.attributes.get(cells.position),
        layout.preview.decimals[cells.position],
    )
    is_open = not for_schema and (not attribute or attribute.content in (None, Content.DATES))
    if is_open and (found := build_temporal_column(cells, options.day_first)):
        return found
    is_padded = cells.position in layout.preview.zero_padded
    if not attribute and is_padded and any(map(_LETTERED_CODE.fullmatch, cells.texts)):
        return build_categorical_column(cells, options.keep_words)  # 007 beside A1
    column, notes = infer_column(cells, attribute, decimal, options.keep_words)
    if is_open and column.content is Content.CATEGORIES and (checklist := as_checklist(column)):
        return checklist, []
    return column, notes


def infer_column(
    cells: RawColumn,
    attribute: Attribute | None = None,
    decimal: str = ".",
    keep_words: tuple[str, ...] = (),
) -> tuple[Column, list[Note]]:
    """Return the column as numbers or as categories, and notes on the decisions made."""
    if not attribute and not cells.has_plain_numbers and is_literal_column(cells.texts):
        cells, attribute = replace(cells, texts=list(map(remove_mark, cells.texts))), LITERAL
    declared_type = attribute.content if attribute else None
    if attribute and declared_type in (Content.CATEGORIES, Content.DATES):
        return build_declared_column(cells, attribute, keep_words)
    if not declared_type and _is_free_text(cells):
        return build_free_text_column(cells), []

    parsed = parse_texts(cells, decimal)
    if not attribute and _are_postal_codes(cells, parsed):
        return build_categorical_column(cells, keep_words)
    if (
        declared_type
        or not cells.texts
        or not any(rule(cells, parsed) for rule in _CATEGORICAL_RULES)
    ):
        column, notes = build_numeric_column(cells, parsed, is_declared=bool(declared_type))
    elif attribute:
        column, notes = build_declared_column(cells, attribute, keep_words)
    else:
        column, notes = build_categorical_column(cells, keep_words)
    if not attribute and (filled := forward_fill(column, cells)):
        return filled[0], [*notes, filled[1]]
    return column, notes


def _is_free_text(cells: RawColumn) -> bool:
    if len(cells.texts) <= MIN_FREE_TEXTS or cells.has_plain_numbers:
        return False
    sample = [parse_quantity(text) for text in cells.texts[:: len(cells.texts) // SAMPLED_TEXTS]]
    return sample.count(None) > FREE_TEXT_FRACTION * len(sample)


def _has_no_exact_number(cells: RawColumn, parsed: ParsedTexts) -> bool:
    """Bounds alone, such as "<=50K" and ">50K", are categories."""
    return not cells.has_plain_numbers and not parsed.is_exact.any()


def _is_mostly_text(cells: RawColumn, parsed: ParsedTexts) -> bool:
    text_counts = cells.counts[parsed.is_unparsed]
    numbers = len(cells.numbers) - cells.counts[np.isnan(parsed.values)].sum()
    weight = NUMBERS_PER_TYPO if len(text_counts) > MAX_TYPO_TEXTS else 1
    if numbers >= weight * text_counts.sum():
        return False
    # Measurements stay numbers, however many of them were "not detected".
    return (
        len(text_counts) > MAX_MISSING_MARKERS
        or len(_exact_numbers(cells, parsed)) <= MAX_FEW_CATEGORIES
    )


def _is_few_categories(cells: RawColumn, parsed: ParsedTexts) -> bool:
    """Such as 2, 4 and "more", or 1, 2 and ">2". A typo among numbers does not recur."""
    text_counts = cells.counts[parsed.is_unparsed | parsed.is_bound]
    if text_counts.max(initial=0) < max(RECURRING_COUNT, RECURRING_FRACTION * len(cells.numbers)):
        return False
    distinct = _exact_numbers(cells, parsed)
    are_measurements = not parsed.is_unparsed.any() and bool((distinct % 1).any())
    return len(text_counts) + len(distinct) <= MAX_FEW_CATEGORIES and not are_measurements


def _has_letters_in_sequence(cells: RawColumn, parsed: ParsedTexts) -> bool:
    """Such as chromosomes 1 to 22, X and Y; or cards from 2 to 10, J, Q, K and A."""
    is_letter = np.array([len(text) == 1 and text.isupper() for text in cells.texts])
    if is_letter.sum() < 2 or cells.counts[is_letter].max() < RECURRING_COUNT:
        return False
    return bool(np.isin(_exact_numbers(cells, parsed), range(MAX_NUMBER_BEFORE_LETTERS + 1)).all())


def _exact_numbers(cells: RawColumn, parsed: ParsedTexts) -> Numbers:
    """Return the distinct numbers, without bounds such as <0.05."""
    plain = cells.numbers[~np.isnan(cells.numbers)]
    return np.unique(np.append(plain, parsed.values[parsed.is_exact]))


def _is_all_in_brackets(cells: RawColumn, parsed: ParsedTexts) -> bool:
    """(1) and (2) are losses only beside numbers that are not."""
    numbers = (text for text, exact in zip(cells.texts, parsed.is_exact, strict=True) if exact)
    return not cells.has_plain_numbers and all("(" in text for text in numbers)


def _are_postal_codes(cells: RawColumn, parsed: ParsedTexts) -> bool:
    """Their size means nothing. But codes that seldom recur can only serve as numbers."""
    if not _POSTAL_CODE_NAME.search(cells.name):
        return False
    values = cells.values(parsed.values)
    codes, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    are_codes = (
        0 < len(codes) <= MAX_FEATURE_CATEGORIES and codes[0] >= 100 and not (codes % 1).any()
    )
    return bool(are_codes and mostly_recur(counts))


_CATEGORICAL_RULES = (
    _has_no_exact_number,
    _is_mostly_text,
    _is_few_categories,
    _has_letters_in_sequence,
    _is_all_in_brackets,
)
