"""Cuts delimited text into rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from iris_gui.notes import ProblemError
from iris_gui.notes.reading import ReadingProblem
from iris_gui.tables.reading.blocks import Block, Cells, swap_marks
from iris_gui.tables.reading.encoding import EncodedText
from iris_gui.tables.reading.splitting import split_at_spaces, split_cells

if TYPE_CHECKING:
    from _csv import Reader

SPACES = " "
"""As a separator: any run of spaces and tabs."""
BLOCK_CHARACTERS = 64_000
"""Small enough for a block's cells to stay in the processor's cache."""
WRAPPED_LINE = re.compile(r'^"([^"\n]*(?:""[^"\n]*)*)"[;,\t]*$', re.MULTILINE)
_WIDE_SPACE = re.compile(r"[ \t]{2,}")


@dataclass(frozen=True)
class TextFile:
    """Delimited text with its dialect."""

    text: EncodedText
    separator: str
    wrapped: bool = False
    """Whether whole lines are in quotes, as when a spreadsheet held each row in one cell."""
    aligned: bool = False
    """Whether it takes two spaces to end a cell, because cells have single spaces within."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        separator = swap_marks(self.separator) if swapped else self.separator
        separator = "\t" if self.aligned else separator

        def prepared(text: str) -> str:
            text = unwrapped(text) if self.wrapped else text
            text = tabbed(text) if self.aligned else text
            return swap_marks(text) if swapped else text

        line = 1
        with self.text.open() as stream:
            while text := stream.read(BLOCK_CHARACTERS) + stream.readline():
                notes = self.text.notes_on(text, line)
                following = map(prepared, iter(stream.readline, ""))
                starts, cells = cut(prepared(text), separator, following, line)
                yield Block(starts[:-1], cells, self.text.share_read(stream), swapped, notes)
                line = starts[-1]


def unwrapped(text: str) -> str:
    return WRAPPED_LINE.sub(lambda line: line[1].replace('""', '"'), text)


def tabbed(text: str) -> str:
    """With a tab for each run of spaces between cells."""
    return "\n".join(_WIDE_SPACE.sub("\t", line.strip()) for line in text.split("\n"))


def cut(
    text: str, separator: str, following: Iterator[str], first_line: int
) -> tuple[Sequence[int], Cells]:
    """The line on which each row starts, then the line after the last; and their cells.

    A quoted cell that runs past the end of `text` draws on the `following` lines.
    `csv` defines the result. Where splitting gives just the same, it takes half the time.
    """
    text = text.removesuffix("\n")
    if cells := split_at_spaces(text) if separator == SPACES else split_cells(text, separator):
        return range(first_line, first_line + len(cells.bounds)), cells
    return _parse([line + "\n" for line in text.split("\n")], separator, following, first_line)


def csv_reader(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if separator == SPACES:
        lines = (
            line.replace("\t", " ").replace("\u3000", " ").strip(" \n") + "\n" for line in lines
        )
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _parse(
    lines: list[str], separator: str, following: Iterator[str], first_line: int
) -> tuple[list[int], Cells]:
    def further() -> Iterator[str]:
        for line in following:
            lines.append(line)
            yield line

    reader = csv_reader(chain(lines[:], further()), separator)
    starts, rows, used = [first_line], [], 0
    try:
        while used < len(lines):
            rows.append(next(reader) or [""])
            if reader.line_num > used + 1:
                # A stray quote swallows the lines below it, which only strict reading notices.
                next(csv_reader(lines[used : reader.line_num], separator, strict=True))
            used = reader.line_num
            starts.append(first_line + used)
    except csv.Error as error:
        raise ProblemError(ReadingProblem.OPEN_QUOTE, line=first_line + used) from error
    return starts, Cells.of_rows(rows)
