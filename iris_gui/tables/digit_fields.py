"""Reads the numbers out of many texts at once, such as the year, month and day of dates.

A text's template is the text with every digit made 0. A million dates have only a few templates, so
a regular expression looks at each template once, and NumPy reads the digits of all its texts.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from iris_gui.arrays import Numbers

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
        block, templates = _normalize(texts[start : start + _BLOCK_TEXTS])
        by_template = defaultdict[str, list[int]](list)
        for index, template in enumerate(templates):
            by_template[template].append(index)
        for template, indices in by_template.items():
            if len(template) > _MAX_LENGTH or not (fields := locate(template)):
                continue
            joined = "".join([block[index] for index in indices]).encode("utf-32-le", "replace")
            characters = np.frombuffer(joined, "<i4").reshape(len(indices), -1)
            rows = start + np.array(indices)
            for name, field in fields.items():
                if isinstance(field, slice):
                    digits = characters[:, field] - ord("0")
                    size = digits.shape[1]
                    number = digits @ 10.0 ** np.arange(size)[::-1]
                    values[name][rows] = number / 10.0**size if name == "fraction" else number
                else:
                    values[name][rows] = field
    return values


def digit_groups(match: re.Match[str]) -> dict[str, slice | float]:
    """Return the places of the named groups that matched digits. `hour_2` counts as `hour`."""
    return {
        name.removesuffix("_2"): slice(*match.span(name))
        for name, text in match.groupdict().items()
        if text and not text.strip("0")
    }


def _normalize(texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the texts in lower case and plain width, and their templates."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", "") for text in texts)
    joined = unicodedata.normalize("NFKC", joined).lower()
    zeroed = joined.encode(errors="replace").translate(_TO_ZEROS).decode()
    return joined.split("\0"), zeroed.split("\0")
