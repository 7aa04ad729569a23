"""Turns text into a table with a row for each letter: the three before it, and the letter itself.

A network that learns this table is a character-level language model.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import groupby

import numpy as np

from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.groups import MIN_GROUPS
from iris_gui.tables.limits import MAX_CLASSES
from iris_gui.tables.table import Column, Content, DeclaredRoles, Table

LETTERS = "letters"
"""The name of the bundled sample."""
COLUMN_NAMES = ("word", "three_back", "two_back", "one_back", "next_letter")
WORD_COLUMN, CONTEXT, NEXT_COLUMN = 0, 3, 4
"""The context is the letters in the columns between the two."""
START, END = "(start)", "(end)"
RARE = "□"
"""Stands for each of the rarest letters, in a text with more kinds than there can be classes."""
MAX_CHARACTERS = 300_000
MAX_WORD_LENGTH = 30
"""A longer run of letters, as in Japanese without punctuation, is cut into pieces."""

_JOINERS = "'-"


def names_table() -> Table:
    text = files("iris_gui.data").joinpath("names.txt").read_text(encoding="utf-8")
    return replace(letter_table("names.txt", text), sample=LETTERS)


def letter_table(name: str, text: str) -> Table:
    """Each different word counts once, so that "the" does not drown the others."""
    if len(text) > MAX_CHARACTERS:
        raise ProblemError(DatasetProblem.TEXT_TOO_LONG, limit=MAX_CHARACTERS)
    words = list(dict.fromkeys(split_words(text)))
    if len(words) < MIN_GROUPS:
        raise ProblemError(DatasetProblem.TOO_FEW_WORDS, count=len(words), limit=MIN_GROUPS)

    counts = Counter("".join(words))
    common = {letter for letter, _ in counts.most_common(MAX_CLASSES - 2)}
    rows = []
    for word in words:
        symbols = [*[START] * CONTEXT, *(c if c in common else RARE for c in word), END]
        rows += [(word, *symbols[i : i + CONTEXT + 1]) for i in range(len(word) + 1)]
    return Table(
        name,
        tuple(_column(position, cells) for position, cells in enumerate(zip(*rows, strict=True))),
        np.arange(1, len(rows) + 1, dtype=np.int32),
        declared=DeclaredRoles(target=NEXT_COLUMN),
    )


def normalise(text: str) -> str:
    """One spelling for each letter, whatever its case or width."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def split_words(text: str) -> list[str]:
    """The runs of letters. In a script without spaces, those are the phrases."""
    runs = ("".join(run) for is_word, run in groupby(normalise(text), _is_in_word) if is_word)
    words = (word.strip(_JOINERS) for run in runs for word in run.split("--"))
    return [
        word[start : start + MAX_WORD_LENGTH]
        for word in words
        for start in range(0, len(word), MAX_WORD_LENGTH)
    ]


def is_letter_table(table: Table) -> bool:
    """It is known by its columns, so it is still one after being saved as a sheet and reopened."""
    columns = table.columns
    return len(columns) == len(COLUMN_NAMES) and all(
        column.name == name and column.is_categorical
        for column, name in zip(columns, COLUMN_NAMES, strict=True)
    )


def _is_in_word(character: str) -> bool:
    # Marks are the vowel signs of scripts such as Devanagari and Thai.
    return unicodedata.category(character)[0] in "LM" or character in _JOINERS


def _column(position: int, cells: Sequence[str]) -> Column:
    categories = sorted(set(cells), key=lambda text: (text == END, text))
    codes = {text: index for index, text in enumerate(categories)}
    values = np.array([codes[text] for text in cells], float)
    return Column(position, COLUMN_NAMES[position], Content.CATEGORIES, values, tuple(categories))
