"""Cells as delimited text, a column at a time: most columns need no look at each cell."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import msgspec

from iris_gui.exports.cells import Cells

_FORMULA = re.compile(r"[\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"\s*[+-](\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?\s*")
_MINUS_OF_NO_NUMBER = re.compile(rb"-(?![0-9][0-9.]*+$)", re.MULTILINE)
_PLAINLY_WRITTEN = (1e-4, 1e16)
"""Between these magnitudes, `repr` and JSON format a float identically."""


def inert(text: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def delimited(rows: Iterable[Cells], separator: str, line_end: str, decimal: str) -> str:
    """Format rows as delimited text, column by column: most need no check of each cell."""
    lines: list[str] = []
    for width, alike in groupby(rows, len):
        block = list(alike)
        columns = [_column_texts(each, separator, decimal) for each in zip(*block, strict=True)]
        if width > 1:
            lines += map(separator.join, zip(*columns, strict=True))
        else:  # a blank line would not be a row
            lines += [text or '""' for text in columns[0]] if width else [""] * len(block)
    return line_end.join([*lines, ""])


def _column_texts(cells: Sequence[Any], separator: str, decimal: str) -> Sequence[str]:
    try:
        joined = "\n".join(cells)
    except TypeError:
        if separator != decimal and set(map(type, cells)) == {float}:
            return _number_texts(cells, decimal)
        return [_cell_text(cell, separator, decimal) for cell in cells]
    if _are_plain_numbers(joined.encode(errors="replace"), len(cells)):
        return cells
    texts = {cell: _quoted(inert(cell), separator) for cell in set(cells)}
    return list(map(texts.__getitem__, cells))


def _are_plain_numbers(lines: bytes, count: int) -> bool:
    has_only_digits = lines.translate(None, b"0123456789.-") == b"\n" * (count - 1)
    return has_only_digits and not _MINUS_OF_NO_NUMBER.search(lines)


def _number_texts(numbers: Sequence[float], decimal: str) -> list[str]:
    """Format floats as `repr` does, but several times faster."""
    low, high = _PLAINLY_WRITTEN
    quick = msgspec.json.encode(numbers)[1:-1].decode().split(",")
    texts = [t if low <= abs(n) < high else repr(n) for t, n in zip(quick, numbers, strict=True)]
    return texts if decimal == "." else "\n".join(texts).replace(".", decimal).split("\n")


def _cell_text(cell: object, separator: str, decimal: str) -> str:
    if isinstance(cell, str):
        return _quoted(inert(cell), separator)
    return "" if cell is None else _quoted(str(cell).replace(".", decimal), separator)


def _quoted(text: str, separator: str) -> str:
    if separator in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
