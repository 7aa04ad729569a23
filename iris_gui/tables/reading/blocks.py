"""Blocks of text cells: the common output of every file format."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, pairwise
from operator import iadd
from typing import NamedTuple, Protocol

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.notes import Note
from iris_gui.tables.reading.byte_cells import ByteCells, join_cells

BLOCK_CELLS = 10_000
"""About how many cells a block has, in the formats that are not cut by characters."""


class Row(NamedTuple):
    """One row of text cells."""

    line: int
    """Where it starts, from 1. This is the row's identity, from reading to export."""
    cells: list[str]
    is_quoted: bool = False
    """Whether its first cell is in quotes, or in a sheet, so that # or // there may be text."""

    @property
    def filled_count(self) -> int:
        return sum(map(bool, map(str.strip, self.cells)))

    @property
    def trimmed_length(self) -> int:
        """The row's length without trailing empty cells."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1].strip()), 0)


class FlatCells(NamedTuple):
    """The cells of several rows in one list, which is much quicker than a list for each row."""

    flat: list[str]
    offsets: Sequence[int]
    """The offset of each row in `flat`, then the length of `flat`."""

    @classmethod
    def from_rows(cls, rows: list[list[str]]) -> "FlatCells":
        return cls(reduce(iadd, rows, []), [0, *accumulate(map(len, rows))])

    def row(self, index: int) -> list[str]:
        return self.flat[self.offsets[index] : self.offsets[index + 1]]

    def rows(self) -> list[list[str]]:
        return [self.flat[start:end] for start, end in pairwise(self.offsets)]

    def take(self, indices: Indices) -> list[str]:
        flat = self.flat
        return [flat[index] for index in indices.tolist()]

    def numbers(self, wanted: Mask) -> Numbers:
        """(cells,) NaN for a cell that is no number. Those not `wanted` may have any value."""
        return join_cells(self.flat).numbers(wanted)


@dataclass(frozen=True)
class Block:
    """A chunk of consecutive rows, small enough that no step on it stalls the window."""

    lines: Sequence[int]
    """Where each row starts in the file."""
    cells: FlatCells | ByteCells
    progress: float
    """The fraction of the file read so far."""
    swapped: bool = False
    """Whether points and commas are exchanged, so that decimal commas parse at full speed."""
    notes: tuple[Note, ...] = ()
    quoted_lines: Container[int] = ()
    """Rows whose first cell is in quotes. Only those that start like a comment need be here."""

    def original_row(self, index: int) -> Row:
        """Return a row with its points and commas as the file has them."""
        line, cells = self.lines[index], self.cells.row(index)
        cells = list(map(swap_decimal_marks, cells)) if self.swapped else cells
        return Row(line, cells, line in self.quoted_lines)


class BlockSource(Protocol):
    """An open file or sheet that yields its rows in blocks."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        """Yield every row from the top. `swapped` changes neither the rows nor their lines."""


_SWAP = bytes.maketrans(b".,", b",.")


def swap_decimal_marks(text: str) -> str:
    # str.translate is many times slower once the text holds anything outside ASCII.
    return text.encode(errors="replace").translate(_SWAP).decode()
