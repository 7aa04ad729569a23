"""Reads the numbers out of many texts at once, such as the year, month and day of dates.

A text's template is the text with every digit made 0. A million dates have only a few templates, so
a regular expression looks at each template once, and NumPy reads the digits of all its texts.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from iris_gui.arrays import Indices, Numbers

Fields = Mapping[str, slice | float]
"""By name: where in a template a field's digits are, or else its value."""

_BLOCK_TEXTS = 20_000
_MAX_LENGTH = 80
_TO_ZEROS = bytes.maketrans(b"123456789", b"000000000")


def read_fields(
    texts: Sequence[str], names: Sequence[str], locate: Callable[[str], Fields | None]
) -> dict[str, Numbers]:
    """Return each field's (texts,) values, with NaN where a text lacks it.

    `locate` is given templates in lower case. The digits of "fraction" follow a decimal mark.
    """
    values = {name: np.full(len(texts), np.nan) for name in names}
    for start in range(0, len(texts), _BLOCK_TEXTS):
        joined = _normalize(texts[start : start + _BLOCK_TEXTS])
        characters = np.frombuffer(joined.encode("utf-32-le", "replace"), "<i4")
        offsets = np.append(0, np.flatnonzero(characters == 0) + 1)
        for template, indices in _group(_zero_digits(joined).split("\0")):
            fields = locate(template) if len(template) <= _MAX_LENGTH else None
            rows, starts = start + indices, offsets[indices]
            for name, field in fields.items() if fields else ():
                values[name][rows] = (
                    _read_digits(characters, starts, field, name == "fraction")
                    if isinstance(field, slice)
                    else field
                )
    return values


def template_of(text: str) -> str:
    """Empty for a text that is too long to be read."""
    return _zero_digits(_normalize([text])) if len(text) <= _MAX_LENGTH else ""


def digit_groups(match: re.Match[str]) -> dict[str, slice | float]:
    """Return the places of the named groups that matched digits. `hour_2` counts as `hour`."""
    return {
        name.removesuffix("_2"): slice(*match.span(name))
        for name, text in match.groupdict().items()
        if text and not text.strip("0")
    }


def _normalize(texts: Sequence[str]) -> str:
    """Return the texts in lower case and plain width, with a null character between them."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", "") for text in texts)
    return unicodedata.normalize("NFKC", joined).lower()


def _zero_digits(text: str) -> str:
    return text.encode(errors="replace").translate(_TO_ZEROS).decode()


def _group(templates: list[str]) -> Iterable[tuple[str, Indices]]:
    """Return each distinct template, and the indices at which it stands."""
    codes = {template: code for code, template in enumerate(dict.fromkeys(templates))}
    each = np.fromiter(map(codes.__getitem__, templates), np.intp, len(templates))
    ends = np.cumsum(np.bincount(each))[:-1]
    return zip(codes, np.split(np.argsort(each, kind="stable"), ends), strict=True)


def _read_digits(characters: Indices, starts: Indices, field: slice, is_fraction: bool) -> Numbers:
    number = np.zeros(len(starts))
    for place in range(field.start, field.stop):
        number = 10 * number + (characters[starts + place] - ord("0"))
    return number / 10.0 ** (field.stop - field.start) if is_fraction else number
