"""Finds classes that are probably other spellings of another: M or Mael beside Male."""

import re
from collections.abc import Sequence

from iris_gui.arrays import Indices

MIN_TYPO_LETTERS = 4
MAX_TYPO_FRACTION, MAX_SUBSTITUTION_FRACTION = 0.5, 0.2
"""Of the commoner spelling's rows. Real words often differ in one letter: nitrate, nitrite."""
MAX_ABBREVIATION_LETTERS, MIN_LETTERS_CUT = 3, 2
_NUMERAL = re.compile(r"[ivx]+[abc]?")


def find_class_variants(classes: Sequence[str], counts: Indices) -> dict[int, int]:
    """Map the index of each typo or abbreviation to that of the class that was probably meant."""
    names = [name.casefold().removesuffix(".") for name in classes]
    commonest_first = sorted(range(len(names)), key=lambda index: -counts[index])
    meant: dict[int, int] = {}
    for place, index in enumerate(commonest_first):
        for other in commonest_first[:place]:
            fraction = counts[index] / max(1, counts[other])
            if other not in meant and _is_typo(names[index], names[other], fraction):
                meant[index] = other
                break
    words = {i: name for i, name in enumerate(names) if i not in meant and name.isalpha()}
    return meant | _find_abbreviations(words)


def _is_typo(name: str, other: str, fraction: float) -> bool:
    """Whether one word has one letter added, dropped, replaced, or swapped with the next."""
    if fraction > MAX_TYPO_FRACTION or name[:1] != other[:1] or abs(len(name) - len(other)) > 1:
        return False
    words, others = name.split(), other.split()
    if len(words) != len(others):
        return False
    differing = [pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return False
    a, b = differing[0]
    # A prefix may reverse the meaning (atypical), and codes differ in one character on purpose.
    if a[0] != b[0] or len(b) < MIN_TYPO_LETTERS or _NUMERAL.fullmatch(b):
        return False
    if not b.islower():  # a script without case, where one character may be a whole word
        return False
    start = _common_length(a, b)
    end = _common_length(a[start:][::-1], b[start:][::-1])
    typed, right = a[start : len(a) - end], b[start : len(b) - end]
    if not (typed + right).isalpha() or any(map(str.isdigit, b)):
        return False
    if len(typed) == len(right) == 1:
        return fraction <= MAX_SUBSTITUTION_FRACTION
    return len(typed + right) == 1 or (len(typed) == 2 and typed == right[::-1])


def _common_length(a: str, b: str) -> int:
    """Count the characters that both start with."""
    shorter = min(len(a), len(b))
    return next((i for i in range(shorter) if a[i] != b[i]), shorter)


def _find_abbreviations(words: dict[int, str]) -> dict[int, int]:
    """Each is the start of just one longer word. N for No counts only beside Y for Yes."""
    found = {}
    for index, short in words.items():
        if len(short) <= MAX_ABBREVIATION_LETTERS and short.islower():
            longer = [i for i, word in words.items() if word != short and word.startswith(short)]
            if len(longer) == 1:
                found[index] = longer[0]
    clear = {i for i, full in found.items() if len(words[full]) - len(words[i]) >= MIN_LETTERS_CUT}
    return {i: full for i, full in found.items() if i in clear or (clear and len(words[i]) == 1)}
