"""Cuts delimited text into cells with NumPy, and parses numbers without making strings of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Mask, Numbers

Bytes = NDArray[np.uint8]

MAX_SHORT_LENGTH = 15
"""A float holds any integer of so many digits exactly, so one division rounds it correctly."""
FEW_CELLS_FRACTION = 0.4
"""For more of the cells than this, it is quicker to make strings of them all."""
_NEWLINE, _QUOTE, _SPACE, _MINUS, _POINT, _ZERO = b'\n" -.0'
_POWERS_OF_TEN = np.array([10**power for power in range(256)], float)


@dataclass(frozen=True, eq=False)
class ByteCells:
    """The cells of several rows, as places in their UTF-8 text. Its methods are FlatCells'."""

    text: Bytes
    starts: Indices
    ends: Indices
    """(cells,) Each cell is `text[start:end]`, which is within any quotes."""
    offsets: Sequence[int]
    """The index of each row's first cell, then the number of cells."""

    @cached_property
    def flat(self) -> list[str]:
        text = bytearray(self.text.data)
        is_quoted = self.text.take(self.ends) == _QUOTE
        np.frombuffer(text, np.uint8)[self.ends + is_quoted] = _NEWLINE
        return _split_lines(text.translate(None, b'"') if is_quoted.any() else text)

    def is_padded(self) -> bool:
        """Whether a cell starts with a space outside quotes."""
        is_padded = (self.text.take(self.starts) == _SPACE) & (self.text.take(self.ends) != _QUOTE)
        return bool(is_padded.any())

    def row(self, index: int) -> list[str]:
        return self.take(np.arange(self.offsets[index], self.offsets[index + 1]))

    def rows(self) -> list[list[str]]:
        flat = self.flat
        return [flat[start:end] for start, end in pairwise(self.offsets)]

    def take(self, indices: Indices) -> list[str]:
        if "flat" in vars(self) or len(indices) > FEW_CELLS_FRACTION * len(self.ends):
            flat = self.flat
            return [flat[index] for index in indices.tolist()]
        ends = self.ends.take(indices) + 1  # with a byte after each, to split at
        sizes = ends - self.starts.take(indices)
        new_ends = sizes.cumsum()
        shifts = (ends - new_ends).repeat(sizes)
        text = self.text.take(shifts + np.arange(len(shifts)))
        text[new_ends - 1] = _NEWLINE
        return _split_lines(text.tobytes())

    def numbers(self, wanted: Mask) -> Numbers:
        """(cells,) NaN for a cell that is no number. Those not `wanted` may have any value."""
        is_negative = self.text.take(self.starts) == _MINUS
        lengths = self.ends - self.starts - is_negative
        lengths *= wanted & (lengths <= MAX_SHORT_LENGTH)
        values, is_parsed = _parse_decimals(self.text, self.ends, lengths.astype(np.uint8))
        values *= 1 - 2 * is_negative.view(np.int8)
        # The rest are parsed in two lots, so that an NA does not slow down the long numbers.
        others = np.flatnonzero(wanted & ~is_parsed)
        ends_in_digit = self.text.take(self.ends.take(others) - 1) - _ZERO < 10
        for indices in filter(len, (others[ends_in_digit], others[~ends_in_digit])):
            values[indices] = parse_floats(self.take(indices))
        return values


def parse_floats(texts: list[str]) -> Numbers:
    """(texts,) As `float` reads each one. NaN for a text that is no number."""
    try:  # three times as quick as `float`, but only for numbers as JSON writes them
        return np.fromiter(msgspec.convert(texts, list[float], strict=False), float)
    except msgspec.ValidationError:
        distinct = {text: _parse_float(text) for text in set(texts)}
        return np.fromiter(map(distinct.__getitem__, texts), float)


def _parse_float(text: str) -> float:
    try:
        return math.nan if "_" in text else float(text)  # 2024_01 is a number only to Python
    except ValueError:
        return math.nan


def join_cells(cells: list[str]) -> ByteCells:
    """Lay out cells as one column. A line end within a cell becomes a space."""
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        text = "\n".join(cell.replace("\n", " ") for cell in cells)
    characters = _encode_lines(text)
    ends = np.flatnonzero(characters == _NEWLINE)
    return ByteCells(characters, _starts_after(ends), ends, range(len(cells) + 1))


def locate_cells(text: str, separator: str) -> ByteCells | None:
    """Return None unless all quotes enclose whole cells, each on one line."""
    characters = _encode_lines(text)
    is_line_end = characters == _NEWLINE
    ends = np.flatnonzero(is_line_end | (characters == ord(separator)))
    if '"' not in text:
        return ByteCells(
            characters, _starts_after(ends), ends, _row_offsets(is_line_end.take(ends))
        )
    is_quote = characters == _QUOTE
    if not (bounds := _within_quotes(is_quote, ends)):
        # Perhaps some separators are inside quotes: those after an odd number of them.
        ends = ends[is_line_end[ends] | ~np.logical_xor.accumulate(is_quote)[ends]]
        bounds = _within_quotes(is_quote, ends)
    return ByteCells(characters, *bounds, _row_offsets(is_line_end.take(ends))) if bounds else None


def _within_quotes(is_quote: Mask, ends: Indices) -> tuple[Indices, Indices] | None:
    """The cells' starts and ends without their enclosing quotes, if there are no other quotes."""
    starts = _starts_after(ends)
    is_quoted = is_quote.take(starts) & is_quote.take(ends - 1) & (ends - starts > 1)
    if np.count_nonzero(is_quote) != 2 * np.count_nonzero(is_quoted):
        return None
    return starts + is_quoted, ends - is_quoted


def _encode_lines(text: str) -> Bytes:
    return np.frombuffer((text + "\n").encode(errors="replace"), np.uint8)


def _starts_after(ends: Indices) -> Indices:
    return np.concatenate(([0], ends[:-1] + 1))


def _split_lines(text: bytes | bytearray) -> list[str]:
    lines = text.decode().split("\n")
    lines.pop()  # what follows the last line end
    return lines


def _row_offsets(ends_row: Mask) -> Sequence[int]:
    """A range, if all rows have one length."""
    width, rows = int(ends_row.argmax()) + 1, np.count_nonzero(ends_row)
    if rows * width == len(ends_row) and ends_row[width - 1 :: width].all():
        return range(0, len(ends_row) + 1, width)
    return [0, *(np.flatnonzero(ends_row) + 1).tolist()]


def _parse_decimals(text: Bytes, ends: Indices, lengths: Bytes) -> tuple[Numbers, Mask]:
    """Return the values of cells such as 12 and 3.25, and which of the cells are such.

    This is Horner's method, on one character of every cell at a time.
    """
    longest = int(lengths.max())
    padded = np.concatenate((np.zeros(longest, np.uint8), text))
    integers: NDArray[np.unsignedinteger] = np.zeros(
        len(ends), np.uint32 if longest < 10 else np.uint64
    )
    digits, points, decimals = np.zeros((3, len(ends)), np.uint8)
    for from_end in range(longest, 0, -1):
        characters = padded[longest - from_end :].take(ends) * (lengths >= from_end)
        is_point, digit = (characters == _POINT).view(np.uint8), characters - _ZERO
        is_digit = (digit < 10).view(np.uint8)  # characters below "0" wrap round
        integers *= 10 - 9 * is_point
        integers += digit * is_digit
        digits += is_digit
        points += is_point
        decimals += is_point * (from_end - 1)
    is_parsed = (digits + points == lengths) & (points <= 1) & (digits > 0)
    return integers / _POWERS_OF_TEN.take(decimals), is_parsed
