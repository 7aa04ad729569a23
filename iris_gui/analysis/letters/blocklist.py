"""Keeps a network from writing offensive words, which it would otherwise spell by chance."""

import codecs
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

WORD_START, WORD_END = "^", "$"


@cache
def blocked_terms() -> tuple[str, ...]:
    """Read the terms, which are stored in ROT13. ^ and $ anchor one to a word's start and end."""
    text = files("iris_gui.data").joinpath("blocked-words.txt").read_text(encoding="utf-8")
    return tuple(codecs.decode(text, "rot13").split())


class Blocklist:
    """The blocked terms, except those that are in the text's own `words`, as in "class"."""

    def __init__(self, words: Iterable[str]) -> None:
        text = "".join(f"{WORD_START}{word}{WORD_END}" for word in words)
        self._last_letters = defaultdict[str, set[str]](set)
        for term in blocked_terms():
            if term not in text:
                self._last_letters[term[:-1]].add(term[-1])
        self._longest = max(map(len, self._last_letters), default=0)

    def blocked_after(self, beginning: str) -> set[str]:
        """The letters that would complete a term, with WORD_END if stopping here would."""
        text = WORD_START + beginning
        endings = (text[-length:] for length in range(1, min(len(text), self._longest) + 1))
        return {letter for ending in endings for letter in self._last_letters.get(ending, ())}
