"""Builds a categorical column: which spellings are one category, and which mean missing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iris_gui.notes import Note, ReadingNote, note
from iris_gui.tables.cells import (
    AMBIGUOUS_MISSING_MARKERS,
    category_key,
    clean_text,
    format_number,
    is_date,
    is_missing,
)
from iris_gui.tables.reading.escaping import (
    is_literal_column,
    is_marked_missing_word,
    remove_mark,
    unescape_cells,
)
from iris_gui.tables.reading.layout import Attribute
from iris_gui.tables.reading.store import RawColumn
from iris_gui.tables.table import Column, Content

CATEGORY_FRACTION = 0.1
"""A marker such as "-" or "unknown" that fills this fraction of a column is a category."""
MIN_CODES = 3
"""So many other two-letter codes make NA one of them. Two do, if NA is about as common as they."""
LITERAL = Attribute(Content.CATEGORIES, frozenset({"", "?"}))
"""A column whose texts are categories exactly as written."""
MAX_SPELLING_NOTES, SAMPLED_DATES, MAX_SORTED = 3, 50, 2_000
_ALWAYS_MISSING = ("", "?")
_REGIONS = frozenset({"EU", "EMEA", "APAC", "LATAM"})
_OPPOSITES = ({"OK", "NG"}, {"OK", "KO"}, {"SI", "NO"})
"""Pairs of codes that leave no room for a third."""
_CODE = re.compile(r"[A-Z]{2}")
_GENOTYPE = re.compile(r"[ACGT]{2}|AB|BB")  # these come from R, whose NA is missing


def build_categorical_column(
    cells: RawColumn, keep_words: tuple[str, ...]
) -> tuple[Column, list[Note]]:
    """Merge spellings, drop missing-value markers other than `keep_words`, and sort naturally."""
    cells = all_as_texts(cells)
    texts = [clean_text(text) for text in cells.texts]
    marked = {text: remove_mark(text) for text in texts if is_marked_missing_word(text)}
    texts = [marked.get(text, text) for text in texts] if marked else texts
    counts = _count_texts(texts, cells)
    kept = set(map(category_key, (*keep_words, *marked.values())))
    keys = {text: category_key(text) for text in counts}
    missing = {
        text
        for text in counts
        if not text
        or (keys[text] not in kept and _is_missing_marker(text, counts, len(cells.numbers)))
    }
    spellings = defaultdict[str, list[str]](list)
    for text, _ in counts.most_common():
        if text not in missing:
            spellings[keys[text]].append(text)

    categories = [spellings[key] for key in sorted(spellings, key=_natural_sort_key)]
    notes = [
        note(
            ReadingNote.SPELLINGS_MERGED, column=cells.reference, kept=category[0], text=category[1]
        )
        for category in categories
        if len(category) > 1
    ]
    column = _encode_column(
        cells, texts, categories, _infer_text_type([category[0] for category in categories])
    )
    return column, notes[:MAX_SPELLING_NOTES] + _missing_notes(cells, missing, counts)


def build_declared_column(
    cells: RawColumn, attribute: Attribute, keep_words: tuple[str, ...]
) -> tuple[Column, list[Note]]:
    """Keep the file's spelling and order, and only its format's missing-value markers."""
    cells = all_as_texts(cells)
    texts = [" ".join(text.split()) for text in cells.texts]
    counts = _count_texts(texts, cells)
    listed = dict.fromkeys(" ".join(category.split()) for category in attribute.categories)
    kept = {*listed, *keep_words} - set(_ALWAYS_MISSING)
    # What a list of values lacks cannot be one of them, so a usual marker means missing.
    missing = {
        text
        for text in counts
        if text not in kept
        and (text in attribute.na_values or (listed and is_missing(text, False)))
    }
    others = [text for text in counts if text not in listed]
    if len(others) <= MAX_SORTED:
        others.sort(key=_natural_sort_key)
    categories = [[text] for text in (*listed, *others) if text in counts and text not in missing]
    content = Content.CATEGORIES
    if attribute.content is not content:
        content = _infer_text_type([category[0] for category in categories])
    return _encode_column(cells, texts, categories, content), _missing_notes(cells, missing, counts)


def build_known_column(cells: RawColumn, known: Sequence[str]) -> Column:
    """Take the cells as written, unless more of them are `known` without their apostrophes."""
    bare = unescape_cells(cells.texts)
    if is_literal_column(bare):
        bare = list(map(remove_mark, bare))
    texts = max(cells.texts, bare, key=lambda each: len(set(each) & set(known)))
    attribute = replace(LITERAL, categories=tuple(known))
    return build_declared_column(replace(cells, texts=texts), attribute, ())[0]


def build_free_text_column(cells: RawColumn) -> Column:
    """Names or sentences, left as they are: tidying each one would be slow and of no use."""
    values = cells.values(np.arange(len(cells.texts), dtype=float))
    return cells.to_column(_infer_text_type(cells.texts), values, tuple(cells.texts))


def _is_missing_marker(text: str, counts: Counter[str], rows: int) -> bool:
    if text == "NA" and _is_na_a_code(counts):
        return False  # North America, Namibia, or sodium
    if is_missing(text, among_numbers=False):
        return True
    is_rare = counts[text] < CATEGORY_FRACTION * rows
    is_sign = text == "-" and "+" in counts
    return is_rare and not is_sign and text.casefold() in AMBIGUOUS_MISSING_MARKERS


def _is_na_a_code(counts: Counter[str]) -> bool:
    others = counts.keys() - {"NA", *_ALWAYS_MISSING}
    if others & _REGIONS:
        return True
    codes = [counts[text] for text in others if _CODE.fullmatch(text)]
    if len(codes) < max(2, len(others) / 2) or all(map(_GENOTYPE.fullmatch, others)):
        return False
    is_common = counts["NA"] >= sum(codes) / len(codes) / 2
    return len(codes) >= MIN_CODES or (is_common and others not in _OPPOSITES)


def all_as_texts(cells: RawColumn) -> RawColumn:
    """The same cells, with any plain numbers among them spelled out."""
    if not cells.has_plain_numbers:
        return cells
    is_number = ~np.isnan(cells.numbers)
    numbers, among_numbers = np.unique(cells.numbers[is_number], return_inverse=True)
    indices = np.empty(len(is_number), np.intp)
    indices[cells.text_rows] = cells.text_indices
    indices[is_number] = len(cells.texts) + among_numbers
    texts = cells.texts + [format_number(number) for number in numbers]
    return replace(cells, texts=texts, text_rows=np.arange(len(indices)), text_indices=indices)


def _count_texts(texts: list[str], cells: RawColumn) -> Counter[str]:
    totals = Counter[str]()
    for text, times in zip(texts, cells.counts.tolist(), strict=True):
        totals[text] += times
    return totals


def _encode_column(
    cells: RawColumn, texts: list[str], categories: list[list[str]], content: Content
) -> Column:
    """Each of `categories` lists its spellings, the one to show first. Other texts are missing."""
    index = {text: float(i) for i, category in enumerate(categories) for text in category}
    values = cells.values(np.array([index.get(text, np.nan) for text in texts]))
    return cells.to_column(content, values, tuple(category[0] for category in categories))


def _missing_notes(cells: RawColumn, missing: set[str], counts: Counter[str]) -> list[Note]:
    if all(text in missing for text in counts):
        return []  # an empty column, which is reported as that
    return [
        note(ReadingNote.WORD_AS_GAP, column=cells.reference, text=text, count=counts[text])
        for text in sorted(missing)
        if text not in _ALWAYS_MISSING
    ]


def _infer_text_type(texts: Sequence[str]) -> Content:
    sample = texts[:SAMPLED_DATES]
    return Content.DATE_LIKE if sum(map(is_date, sample)) > len(sample) / 2 else Content.CATEGORIES


def _natural_sort_key(key: str) -> list[str]:
    """Sorts "class 2" before "class 10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", key)]
