"""Finds how a text file separates its cells, by trying each way on its first lines."""

import csv
import re
from collections import Counter

from iris_gui.tables.cells import parse_number
from iris_gui.tables.reading.encoding import EncodedText
from iris_gui.tables.reading.remarks import COMMENT
from iris_gui.tables.reading.text_file import (
    SPACES,
    WRAPPED_LINE,
    TextFile,
    csv_reader,
    tabbed,
    unwrapped,
)

SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)
JUDGED_LINES, JUDGED_CHARACTERS, JUDGED_CELLS = 40, 100_000, 12
NUMBER_MERIT, WORD_MERIT, UNCUT_MERIT = 1.0, 0.9, 0.2
"""Numbers are the best evidence, and a cell that holds another separator the worst."""
SPACES_HANDICAP = 0.8
"""Spaces turn up evenly by chance, in names and dates, so they must win clearly."""
CLEAR_FIT = 0.8
"""The score needed to split the inside of cells, which the file gave as whole."""

_STATED = re.compile(r'"?sep=([\t;,|: ])"?\n', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^\n\t;,|])"[^"]*(?:""[^"]*)*"(?![^\n\t;,|])')
_QUOTED_TEXT = re.compile(r'"[^"]*"')
_UNCUT = re.compile(r"[\t;|，]|,(?! [^\W\d])|\d +[-\d]|\" \"|^[^\"]*\"[^\"]*$")


def find_separator(text: EncodedText, head: list[str], chosen: str | None) -> TextFile:
    """Choose the separator that scores best on `head`, the first lines that are not blank."""
    if stated := _STATED.fullmatch(head[0]):
        chosen = chosen or stated[1]
    separators = (chosen,) if chosen else SEPARATORS
    head = _whole_rows(head)
    lines = [line for line in head if not COMMENT.match(line)]
    lines = [line[:JUDGED_CHARACTERS] for line in (lines if len(lines) > 1 else head)]
    lines = lines[-JUDGED_LINES:]
    if sum(bool(WRAPPED_LINE.match(line)) for line in lines) > len(lines) / 2:
        inner = separator_within(list(map(unwrapped, lines)), separators)
        if inner:
            return TextFile(text, inner, wrapped=True)
    separator = max(separators, key=lambda each: _fit(each, lines))
    return TextFile(text, separator, aligned=separator == SPACES and _is_aligned(lines))


def separator_within(cells: list[str], separators: tuple[str, ...] = SEPARATORS) -> str | None:
    """The separator inside a lone column's cells, if each of them is really a whole row."""
    if all(parse_number(cell) is not None for cell in cells[1:]):
        return None  # decimal commas
    best = max(separators, key=lambda each: _fit(each, cells))
    return best if best != SPACES and _fit(best, cells) >= CLEAR_FIT else None


def _whole_rows(lines: list[str]) -> list[str]:
    """The lines, joined wherever a quoted cell runs over several."""
    text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), "".join(lines))
    return [row + "\n" for row in text.removesuffix("\n").split("\n")]


def _is_aligned(lines: list[str]) -> bool:
    """Whether runs of spaces cut the lines to one length, and single spaces do not."""
    tabs = {tabbed(line).count("\t") for line in lines}
    words = {len(_QUOTED_TEXT.sub("_", line).split()) for line in lines}
    return len(tabs) == 1 and tabs != {0} and len(words) > 1


def _fit(separator: str, lines: list[str]) -> float:
    """Score from 0 to 1 how well it splits the lines into rows of one length and clean cells."""
    try:
        rows = [next(csv_reader([line], separator)) for line in lines]
    except csv.Error:
        return 0.0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width = max(widths, key=lambda each: (widths[each], each))
    merits = [_merit(cell) for row in rows if len(row) == width for cell in row[:JUDGED_CELLS]]
    fit = widths[width] / len(rows) * sum(merits) / len(merits)
    return fit * SPACES_HANDICAP if separator == SPACES else fit


def _merit(cell: str) -> float:
    if parse_number(cell) is not None:
        return NUMBER_MERIT
    return UNCUT_MERIT if _UNCUT.search(cell) else WORD_MERIT
