"""Tells a column of people's names from one of ordinary categories."""

import re
from collections import Counter
from collections.abc import Sequence

from iris_gui.arrays import sample_positions
from iris_gui.tables.inference import name_hints

MANY_NAMES = 10
"""With fewer, neither the heading nor the look of the cells is enough by itself."""
MIN_FRACTION = 0.85
MAX_SHARED_ENDING = 0.3
"""Schools, counties and job titles end in the same few words. Surnames vary."""
_SAMPLED = 200
_PERSON = re.compile(
    r"(full|first|last|given|family|sur|fore|user)?name|who|nom|nombre|nome|naam"
    r"|(customer|client|patient|person|student|pupil|employee|member|participant|respondent|user"
    r"|owner|author|player|passenger|guest|buyer|donor|contact|teacher|doctor|driver|kunde)(name)?"
    r"|氏名|名前|姓名|(顧客|患者|担当者|生徒|社員|会員)名?"
)
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_SEPARATORS = re.compile(r"[\s,.・]+")
_MAX_PARTICLE = 3
"""Letters in a word such as "van" or "de", which may be in lower case."""


def are_names(heading: str, categories: Sequence[str]) -> bool:
    """Whether a column with this heading and these distinct texts names people."""
    texts = [categories[index] for index in sample_positions(len(categories), _SAMPLED)]
    needed = MIN_FRACTION * len(texts)
    if len(texts) < 2:
        return False
    if sum(bool(_EMAIL.fullmatch(text)) for text in texts) >= needed:
        return True
    names = [words for words in map(_full_name, texts) if words]
    if _PERSON.fullmatch("".join(name_hints.split_words(heading))):
        return len(texts) >= MANY_NAMES or len(names) >= needed
    if len(texts) < MANY_NAMES or len(names) < needed or name_hints.suggests_category(heading):
        return False
    return max(Counter(words[-1] for words in names).values()) <= MAX_SHARED_ENDING * len(names)


def _full_name(text: str) -> list[str]:
    """Return the words of a text such as "Ada Lovelace" or "Berg, J. van den", or else none."""
    words = [word for word in _SEPARATORS.split(text) if word]
    capitalised = [word for word in words if not word[0].islower()]
    is_name = all(
        _WORD.fullmatch(word) and (word in capitalised or len(word) <= _MAX_PARTICLE)
        for word in words
    )
    return capitalised if is_name and 2 <= len(capitalised) <= 4 else []
