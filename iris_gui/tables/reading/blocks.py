"""Blocks of text cells: the common output of every file format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, pairwise
from operator import iadd
from typing import NamedTuple, Protocol

from iris_gui.notes import Note


class Row(NamedTuple):
    """One row of text cells."""

    line: int
    """Where it starts, from 1. This is the row's identity, from reading to export."""
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, map(str.strip, self.cells)))

    @property
    def extent(self) -> int:
        """The row's length without trailing empty cells."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1].strip()), 0)


class Cells(NamedTuple):
    """The cells of several rows in one list, which is much quicker than a list for each row."""

    flat: list[str]
    bounds: Sequence[int]
    """The offset of each row in `flat`, then the length of `flat`."""

    @classmethod
    def of_rows(cls, rows: list[list[str]]) -> "Cells":
        return cls(reduce(iadd, rows, []), [0, *accumulate(map(len, rows))])

    def row(self, index: int) -> list[str]:
        return self.flat[self.bounds[index] : self.bounds[index + 1]]

    def rows(self) -> list[list[str]]:
        return [self.flat[start:end] for start, end in pairwise(self.bounds)]


@dataclass(frozen=True)
class Block:
    """A chunk of consecutive rows, small enough that no step on it stalls the window."""

    lines: Sequence[int]
    """Where each row starts in the file."""
    cells: Cells
    done: float
    """The fraction of the file read so far."""
    swapped: bool = False
    """Whether points and commas are exchanged, so that decimal commas parse at full speed."""
    notes: tuple[Note, ...] = ()

    def as_written(self, index: int) -> Row:
        """Return a row with its points and commas as the file has them."""
        cells = self.cells.row(index)
        return Row(self.lines[index], list(map(swap_marks, cells)) if self.swapped else cells)


class Grid(Protocol):
    """An open file or sheet that yields its rows in blocks."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        """Yield every row from the top. `swapped` changes neither the rows nor their lines."""


_SWAP = bytes.maketrans(b".,", b",.")


def swap_marks(text: str) -> str:
    # str.translate is many times slower once the text holds anything outside ASCII.
    return text.encode(errors="replace").translate(_SWAP).decode()
