"""Tells a column of people's names from one of ordinary categories."""

import re
from collections import Counter
from collections.abc import Sequence

from iris_gui.arrays import sample_positions
from iris_gui.tables.inference import name_hints

MANY_NAMES = 10
"""With fewer, neither the column's name nor the look of the cells is enough by itself."""
MIN_FRACTION = 0.85
MAX_SHARED_ENDING = 0.3
"""Schools, counties and job titles end in the same few words. Surnames vary."""
_SAMPLED = 200
_NAME_PART = re.compile(r"(first|last|given|sur|fore)name")
_PERSONAL_NAME = re.compile(_NAME_PART.pattern + r"|fullname|氏名|姓名|担当(者|医)名?")
"""Column names that leave no doubt."""
_PLACE_OR_BODY = re.compile(
    r".*(town|city|place)|airport|team|club|company|employer|school|college|university|hospital"
    r"|venue|stadium|street|neighbou?rhood"
)
"""Words of column names whose cells are written like full names, as "Boston Celtics" is."""
_STAFF = re.compile(
    r"(doctor|surgeon|physician|clinician|nurse|therapist|dentist|technician|teacher|driver"
    r"|interviewer|examiner|salesperson|salesrep|担当者|担当医)(name|名)?"
)
_MAYBE_STAFF = re.compile(r"operator|analyst|observer|agent|manager|staff|rep|by")
"""The last word of column names whose cells may also be firms, chemicals or grades."""
_PERSON = re.compile(
    r"(family|user)?name|who|nom|nombre|nome|naam"
    r"|(customer|client|patient|person|student|pupil|employee|member|participant|respondent|user"
    r"|owner|author|player|passenger|guest|buyer|donor|contact|kunde)(name)?"
    r"|名前|(顧客|患者|生徒|社員|会員)名?"
)
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_TITLE = re.compile(r"\b(Mrs?|Ms|Miss|Master|Dr|Prof)\.? [^\W\d]")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_SEPARATORS = re.compile(r"[\s,.・]+")
_MAX_PARTICLE = 3
"""Letters in a word such as "van" or "de", which may be in lower case."""


def are_names(column_name: str, categories: Sequence[str]) -> bool:
    """Whether a column with this name and these distinct texts names people."""
    texts = [categories[index] for index in sample_positions(len(categories), _SAMPLED)]
    needed = MIN_FRACTION * len(texts)
    if len(texts) < 2:
        return False
    key = "".join(name_hints.split_words(column_name))
    plain_signs = sum(bool(_EMAIL.fullmatch(text) or _TITLE.search(text)) for text in texts)
    if _PERSONAL_NAME.fullmatch(key) or plain_signs >= needed:
        return True
    names = [words for words in map(_full_name, texts) if words]
    if _PERSON.fullmatch(key) or _STAFF.fullmatch(key):
        return len(texts) >= MANY_NAMES or len(names) >= needed
    if suggests_staff(column_name):
        return len(names) >= needed and _have_varied_endings(names)
    nouns = [word for word in name_hints.split_words(column_name) if word != "name"]
    if any(map(_PLACE_OR_BODY.fullmatch, nouns[-1:])) or name_hints.suggests_category(column_name):
        return False
    return len(texts) >= MANY_NAMES and len(names) >= needed and _have_varied_endings(names)


def is_name_part(column_name: str) -> bool:
    """Such as `first_name`, which different people share."""
    return bool(_NAME_PART.fullmatch("".join(name_hints.split_words(column_name))))


def suggests_staff(column_name: str) -> bool:
    """Whether it may name who dealt with a row, rather than whom the row is about."""
    words = name_hints.split_words(column_name)
    return bool(_STAFF.fullmatch("".join(words)) or any(map(_MAYBE_STAFF.fullmatch, words[-1:])))


def _have_varied_endings(names: Sequence[Sequence[str]]) -> bool:
    commonest = max(Counter(words[-1] for words in names).values())
    return commonest <= max(1, MAX_SHARED_ENDING * len(names))


def _full_name(text: str) -> list[str]:
    """Return the words of a text such as "Ada Lovelace" or "Berg, J. van den", or else none."""
    words = [word for word in _SEPARATORS.split(text) if word]
    capitalised = [word for word in words if not word[0].islower()]
    is_name = all(
        _WORD.fullmatch(word) and (word in capitalised or len(word) <= _MAX_PARTICLE)
        for word in words
    )
    return capitalised if is_name and 2 <= len(capitalised) <= 4 else []
