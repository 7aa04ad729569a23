"""Builds a categorical column: which spellings are one category, and which mean missing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iris_gui.notes import Note, note
from iris_gui.notes.reading import ReadingNote
from iris_gui.tables.cells import (
    MAYBE_MISSING,
    format_number,
    is_date,
    is_missing,
    tidy,
    word_key,
)
from iris_gui.tables.reading.layout import Attribute
from iris_gui.tables.reading.store import ColumnCells
from iris_gui.tables.table import Column, Content

VALUE_SHARE = 0.1
"""A marker such as "-" or "unknown" that fills this fraction of a column is a category."""
FEWEST_CODES = 3
"""So many other two-letter codes make NA one of them."""
QUOTED_SPELLINGS, JUDGED_DATES, MOST_SORTED = 3, 50, 2_000
_OBVIOUS_GAPS = ("", "?")
_REGIONS = frozenset({"EU", "EMEA", "APAC", "LATAM"})
_CODE = re.compile(r"(?![ACGT]{2}|AB|BB)[A-Z]{2}")  # genotypes come from R, whose NA is missing


def word_column(cells: ColumnCells, keep_words: tuple[str, ...]) -> tuple[Column, list[Note]]:
    """Merge spellings, drop missing-value markers other than `keep_words`, and sort naturally."""
    cells = _all_as_texts(cells)
    texts = [tidy(text) for text in cells.texts]
    counts = _totals(texts, cells)
    kept = set(map(word_key, keep_words))
    keys = {text: word_key(text) for text in counts}
    gaps = {
        text
        for text in counts
        if not text or (keys[text] not in kept and _is_gap(text, counts, len(cells.numbers)))
    }
    spellings = defaultdict[str, list[str]](list)
    for text, _ in counts.most_common():
        if text not in gaps:
            spellings[keys[text]].append(text)

    words = [spellings[key] for key in sorted(spellings, key=_natural)]
    notes = [
        note(ReadingNote.SPELLINGS_MERGED, column=cells.reference, kept=word[0], text=word[1])
        for word in words
        if len(word) > 1
    ]
    column = _column(cells, texts, words, _words_or_dates([word[0] for word in words]))
    return column, notes[:QUOTED_SPELLINGS] + _gap_notes(cells, gaps, counts)


def declared_column(
    cells: ColumnCells, attribute: Attribute, keep_words: tuple[str, ...]
) -> tuple[Column, list[Note]]:
    """Keep the file's spelling and order, and only its format's missing-value markers."""
    cells = _all_as_texts(cells)
    texts = [" ".join(text.split()) for text in cells.texts]
    counts = _totals(texts, cells)
    listed = dict.fromkeys(" ".join(word.split()) for word in attribute.words)
    kept = {*listed, *keep_words} - set(_OBVIOUS_GAPS)
    # What a list of values lacks cannot be one of them, so a usual marker means missing.
    gaps = {
        text
        for text in counts
        if text not in kept and (text in attribute.gaps or (listed and is_missing(text, False)))
    }
    others = [text for text in counts if text not in listed]
    if len(others) <= MOST_SORTED:
        others.sort(key=_natural)
    words = [[text] for text in (*listed, *others) if text in counts and text not in gaps]
    content = attribute.content or _words_or_dates([word[0] for word in words])
    return _column(cells, texts, words, content), _gap_notes(cells, gaps, counts)


def free_text_column(cells: ColumnCells) -> Column:
    """Names or sentences, left as they are: tidying each one would be slow and of no use."""
    values = cells.values(np.arange(len(cells.texts), dtype=float))
    return cells.column(_words_or_dates(cells.texts), values, tuple(cells.texts))


def _is_gap(text: str, counts: Counter[str], rows: int) -> bool:
    if text == "NA" and _are_codes(counts.keys() - {"NA", *_OBVIOUS_GAPS}):
        return False  # North America, or Namibia
    if is_missing(text, among_numbers=False):
        return True
    is_rare = counts[text] < VALUE_SHARE * rows
    is_sign = text == "-" and "+" in counts
    return is_rare and not is_sign and text.casefold() in MAYBE_MISSING


def _are_codes(words: set[str]) -> bool:
    if words & _REGIONS:
        return True
    return sum(bool(_CODE.fullmatch(word)) for word in words) >= max(FEWEST_CODES, len(words) / 2)


def _all_as_texts(cells: ColumnCells) -> ColumnCells:
    """The same cells, with any plain numbers among them spelled out."""
    if len(cells.text_rows) == len(cells.numbers):
        return cells
    is_number = ~np.isnan(cells.numbers)
    numbers, among_numbers = np.unique(cells.numbers[is_number], return_inverse=True)
    indices = np.empty(len(is_number), np.intp)
    indices[cells.text_rows] = cells.text_indices
    indices[is_number] = len(cells.texts) + among_numbers
    texts = cells.texts + [format_number(number) for number in numbers]
    return replace(cells, texts=texts, text_rows=np.arange(len(indices)), text_indices=indices)


def _totals(texts: list[str], cells: ColumnCells) -> Counter[str]:
    totals = Counter[str]()
    for text, times in zip(texts, cells.counts.tolist(), strict=True):
        totals[text] += times
    return totals


def _column(
    cells: ColumnCells, texts: list[str], words: list[list[str]], content: Content
) -> Column:
    """Each of `categories` lists its spellings, the one to show first. Other texts are missing."""
    index = {text: float(i) for i, word in enumerate(words) for text in word}
    values = cells.values(np.array([index.get(text, np.nan) for text in texts]))
    return cells.column(content, values, tuple(word[0] for word in words))


def _gap_notes(cells: ColumnCells, gaps: set[str], counts: Counter[str]) -> list[Note]:
    if all(text in gaps for text in counts):
        return []  # an empty column, which is reported as that
    return [
        note(ReadingNote.WORD_AS_GAP, column=cells.reference, text=text, count=counts[text])
        for text in sorted(gaps)
        if text not in _OBVIOUS_GAPS
    ]


def _words_or_dates(texts: Sequence[str]) -> Content:
    sample = texts[:JUDGED_DATES]
    return Content.DATES if sum(map(is_date, sample)) > len(sample) / 2 else Content.WORDS


def _natural(key: str) -> list[str]:
    """Sorts "class 2" before "class 10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", key)]
