"""Delimited text: sniffing its dialect, and tokenizing it into blocks of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from iris_gui.notes import ProblemError, ReadingProblem
from iris_gui.tables.cells import parse_number
from iris_gui.tables.reading.annotations import COMMENT, COMMENT_CHARACTERS
from iris_gui.tables.reading.blocks import Block, FlatCells, swap_decimal_marks
from iris_gui.tables.reading.byte_cells import ByteCells, locate_cells
from iris_gui.tables.reading.encoding import EncodedText

if TYPE_CHECKING:
    from _csv import Reader

SPACES = " "
"""As a separator: any run of spaces and tabs."""
BLOCK_CHARACTERS = 200_000
"""Small enough for a block's cells to stay in the processor's cache."""
WRAPPED_LINE = re.compile(r'^"([^"\n]*(?:""[^"\n]*)*)"[;,\t]*$', re.MULTILINE)
_QUOTED_COMMENT_MARK = re.compile(rf'\n" *[{COMMENT_CHARACTERS}]')
_WIDE_SPACE = re.compile(r"[ \t]{2,}")


@dataclass(frozen=True)
class DelimitedFile:
    """Delimited text with its dialect."""

    text: EncodedText
    separator: str
    wrapped: bool = False
    """Whether whole lines are in quotes, as when a spreadsheet held each row in one cell."""
    aligned: bool = False
    """Whether it takes two spaces to end a cell, because cells have single spaces within."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        separator = swap_decimal_marks(self.separator) if swapped else self.separator
        separator = "\t" if self.aligned else separator

        def preprocess(text: str) -> str:
            text = unwrap_lines(text) if self.wrapped else text
            text = spaces_to_tabs(text) if self.aligned else text
            return swap_decimal_marks(text) if swapped else text

        line = 1
        with self.text.open() as stream:
            while text := stream.read(BLOCK_CHARACTERS) + stream.readline():
                notes = self.text.decoding_notes(text, line)
                following = map(preprocess, iter(stream.readline, ""))
                text = preprocess(text)
                starts, cells = tokenize(text, separator, following, line)
                progress, quoted = self.text.fraction_read(stream), _quoted_lines(text, line)
                yield Block(starts[:-1], cells, progress, swapped, notes, quoted)
                line = starts[-1]


def _quoted_lines(text: str, first_line: int) -> set[int]:
    """Return the lines that start with a quote, if any of them goes on like a comment."""
    if '"' not in text or not _QUOTED_COMMENT_MARK.search("\n" + text):
        return set()
    return {number for number, line in enumerate(text.split("\n"), first_line) if line[:1] == '"'}


def unwrap_lines(text: str) -> str:
    return WRAPPED_LINE.sub(lambda line: line[1].replace('""', '"'), text)


def spaces_to_tabs(text: str) -> str:
    """With a tab for each run of spaces between cells."""
    return "\n".join(_WIDE_SPACE.sub("\t", line.strip()) for line in text.split("\n"))


def tokenize(
    text: str, separator: str, following: Iterator[str], first_line: int
) -> tuple[Sequence[int], FlatCells | ByteCells]:
    """The line on which each row starts, then the line after the last; and their cells.

    A quoted cell that runs past the end of `text` draws on the `following` lines.
    `csv` defines the result. Where splitting gives just the same, it is much quicker.
    """
    text = text.removesuffix("\n")
    if cells := _split_at_spaces(text) if separator == SPACES else split_cells(text, separator):
        return range(first_line, first_line + len(cells.offsets)), cells
    return _tokenize_with_csv(
        [line + "\n" for line in text.split("\n")], separator, following, first_line
    )


def split_cells(text: str, separator: str) -> ByteCells | None:
    """Tokenize with a row for each line. Return None if only `csv` would be right."""
    cells = locate_cells(text, separator) if separator.isascii() else None
    return None if cells and " " in text and cells.is_padded() else cells


def _split_at_spaces(text: str) -> FlatCells | None:
    if '"' in text or not text.isascii():
        return None
    return FlatCells.from_rows([line.split() or [""] for line in text.split("\n")])


def csv_reader(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if separator == SPACES:
        lines = (
            line.replace("\t", " ").replace("\u3000", " ").strip(" \n") + "\n" for line in lines
        )
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _tokenize_with_csv(
    lines: list[str], separator: str, following: Iterator[str], first_line: int
) -> tuple[list[int], FlatCells]:
    def continuation_lines() -> Iterator[str]:
        for line in following:
            lines.append(line)
            yield line

    reader = csv_reader(chain(lines[:], continuation_lines()), separator)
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
    return starts, FlatCells.from_rows(rows)


SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)
SNIFFED_LINES, SNIFFED_CHARACTERS, SNIFFED_CELLS = 40, 100_000, 12
NUMBER_SCORE, TEXT_SCORE, UNSPLIT_SCORE = 1.0, 0.9, 0.2
"""Numbers are the best evidence, and a cell that holds another separator the worst."""
SPACES_PENALTY = 0.8
"""Spaces turn up evenly by chance, in names and dates, so they must win clearly."""
MIN_INNER_SCORE = 0.8
"""The score needed to split the inside of cells, which the file gave as whole."""

_SEP_LINE = re.compile(r'"?sep=([\t;,|: ])"?\n', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^\n\t;,|])"[^"]*(?:""[^"]*)*"(?![^\n\t;,|])')
_QUOTED_TEXT = re.compile(r'"[^"]*"')
_UNSPLIT = re.compile(r"[\t;|，]|,(?! [^\W\d])|\d +[-\d]|\" \"|^[^\"]*\"[^\"]*$")


def sniff_dialect(text: EncodedText, head: list[str], chosen: str | None) -> DelimitedFile:
    """Choose the separator that scores best on `head`, the first lines that are not blank."""
    if stated := _SEP_LINE.fullmatch(head[0]):
        chosen = chosen or stated[1]
    separators = (chosen,) if chosen else SEPARATORS
    head = _join_quoted_lines(head)
    lines = [line for line in head if not COMMENT.match(line)]
    lines = [line[:SNIFFED_CHARACTERS] for line in (lines if len(lines) > 1 else head)]
    lines = lines[-SNIFFED_LINES:]
    if sum(bool(WRAPPED_LINE.match(line)) for line in lines) > len(lines) / 2:
        inner = sniff_inner_separator(list(map(unwrap_lines, lines)), separators)
        if inner:
            return DelimitedFile(text, inner, wrapped=True)
    separator = max(separators, key=lambda each: _score_separator(each, lines))
    return DelimitedFile(text, separator, aligned=separator == SPACES and _is_aligned(lines))


def sniff_inner_separator(cells: list[str], separators: tuple[str, ...] = SEPARATORS) -> str | None:
    """The separator inside a lone column's cells, if each of them is really a whole row."""
    if all(parse_number(cell) is not None for cell in cells[1:]):
        return None  # decimal commas
    best = max(separators, key=lambda each: _score_separator(each, cells))
    return best if best != SPACES and _score_separator(best, cells) >= MIN_INNER_SCORE else None


def _join_quoted_lines(lines: list[str]) -> list[str]:
    """The lines, joined wherever a quoted cell runs over several."""
    text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), "".join(lines))
    return [row + "\n" for row in text.removesuffix("\n").split("\n")]


def _is_aligned(lines: list[str]) -> bool:
    """Whether runs of spaces cut the lines to one length, and single spaces do not."""
    tabs = {spaces_to_tabs(line).count("\t") for line in lines}
    words = {len(_QUOTED_TEXT.sub("_", line).split()) for line in lines}
    return len(tabs) == 1 and tabs != {0} and len(words) > 1


def _score_separator(separator: str, lines: list[str]) -> float:
    """Score from 0 to 1 how well it splits the lines into rows of one length and clean cells."""
    try:
        rows = [next(csv_reader([line], separator)) for line in lines]
    except csv.Error:
        return 0.0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width = max(widths, key=lambda each: (widths[each], each))
    scores = [
        _score_cell(cell) for row in rows if len(row) == width for cell in row[:SNIFFED_CELLS]
    ]
    score = widths[width] / len(rows) * sum(scores) / len(scores)
    return score * SPACES_PENALTY if separator == SPACES else score


def _score_cell(cell: str) -> float:
    if parse_number(cell) is not None:
        return NUMBER_SCORE
    return UNSPLIT_SCORE if _UNSPLIT.search(cell) else TEXT_SCORE
