"""Rows of cells, as every kind of sheet takes them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

Cells = Sequence[object]
"""A str is text, and an int or a float is a number."""
BLOCK_CELLS = 10_000
_LONGEST_WHOLE = 1e15


class CopiedRows(Iterator[Cells]):
    """Rows of a user's file: the original text when iterated, or parsed by `as_numbers`.

    A file's "5.1" is text to a spreadsheet that expects "5,1", so there it must go as a number.
    """

    def __init__(self, written: Iterator[Cells], as_numbers: Callable[[], Iterator[Cells]]) -> None:
        self._written, self.as_numbers = written, as_numbers

    def __iter__(self) -> Iterator[Cells]:
        return self._written

    def __next__(self) -> Cells:
        return next(self._written)


def number_cell(value: float) -> float:
    """Return a whole number as an int, so that it is written without a decimal point."""
    return int(value) if value.is_integer() and abs(value) < _LONGEST_WHOLE else value


def with_real_numbers(rows: Iterable[Cells]) -> Iterable[Cells]:
    return rows.as_numbers() if isinstance(rows, CopiedRows) else rows


def in_blocks(rows: Iterable[Cells]) -> Iterator[list[Cells]]:
    """Yield blocks of rows, each small enough to write without blocking the window."""
    rest = iter(rows)
    for first in rest:
        yield [first, *islice(rest, BLOCK_CELLS // max(1, len(first)))]
