"""Which of a table's first rows names its columns, and which others belong to the header."""

import re
from itertools import pairwise, takewhile

from iris_gui.tables.cells import parse_number
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.cell_types import CellType, type_of
from iris_gui.tables.reading.names import cells_under, uncommented
from iris_gui.tables.reading.preview import Preview
from iris_gui.tables.reading.remarks import COMMENT, is_remark
from iris_gui.tables.reading.text_file import SPACES

MOST_LOWER_ROWS = 4
ALIKE_SHARE = 0.7
"""A row of 1, 2, 3... is data if this fraction of its numbers recur in their columns."""
EVEN_STEPS = 1.5
"""Numbers name columns, as years or wavelengths do, if no step is this many times another."""

_UNIT = re.compile(r"[(\[].*[)\]]|\S{0,4}|.*/.*")
_PLACEHOLDER = re.compile(r"((column|col|field|var|v|x|unnamed:)[ _]?\d+|[(\[].*[)\]])?", re.I)
_NO_UNIT = frozenset({"", "-"})
_SURVEY_IDS = '{"ImportId"'


def find_header(rows: list[Row], preview: Preview, separator: str | None) -> Row | None:
    """Return the row of column names, if any. `rows` are the file's first well-filled rows."""
    if len(rows) == 1 and not any(preview.numeric) and preview.width > 1:
        return rows[0]
    if _has_survey_rows(rows[1:]):
        return rows[0]
    candidates: list[Row] = []
    for index, row in enumerate(rows):
        fit, below = preview.fit(row), rows[index + 1 :]
        if not fit.is_like_data or is_remark(row.cells, preview.width):
            if fit.numbers < fit.words and _spans_columns(row, preview.width, separator):
                candidates.append(row)
        elif _numbers_the_header(row, below, preview):
            continue
        elif not candidates and _names_columns(row, below, preview):
            return row
        else:
            break
    return _best_names(candidates, preview) if candidates else None


def lower_header_rows(below: list[Row], preview: Preview) -> list[Row]:
    """Return the rows between names and data: units, descriptions, survey questions."""
    if _has_survey_rows(below):
        return below[:2]

    def describes_columns(row: Row) -> bool:
        if {cell.strip() for cell in row.cells} <= _NO_UNIT:
            return True
        fit = preview.fit(row)
        return not fit.numbers and fit.words > 0 and not _has_words_of_data(row, below, preview)

    return list(takewhile(describes_columns, below[:MOST_LOWER_ROWS]))


def _has_survey_rows(below: list[Row]) -> bool:
    """Qualtrics puts the questions under the names, and its own identifiers under those."""
    return len(below) > 1 and below[1].cells[0].startswith(_SURVEY_IDS)


def _spans_columns(row: Row, width: int, separator: str | None) -> bool:
    """Titles and comments split into words too, so they must fit the columns to count."""
    if separator == SPACES:
        return len(uncommented(row, separator)) in (width, width - 1)
    return not COMMENT.match(row.cells[0]) or row.extent == width


def _best_names(candidates: list[Row], preview: Preview) -> Row:
    def merit(row: Row) -> tuple[int, bool, bool]:
        names = [cell.strip() for cell in row.cells[: preview.width]]
        is_placeholder = all(map(_PLACEHOLDER.fullmatch, names))
        return len(set(names) - {""}), not is_placeholder, not COMMENT.match(row.cells[0])

    best = max(map(merit, candidates))
    equals = [row for row in candidates if merit(row) == best]
    if preview.width <= 2:
        # Details above a table, such as "Exported, today", are as wide as this one.
        return max(equals, key=lambda row: (not _is_units(row, preview), row.line))
    # Of a header's adjoining rows the first gives the names, and the others describe them.
    header = equals.pop()
    while equals and equals[-1].line == header.line - 1:
        header = equals.pop()
    return header


def _is_units(row: Row, preview: Preview) -> bool:
    cells = zip(row.cells, preview.numeric, strict=False)
    return all(_UNIT.fullmatch(cell.strip()) for cell, numeric in cells if numeric)


def _has_words_of_data(row: Row, rows: list[Row], preview: Preview) -> bool:
    """Whether the row is data with bad numbers: its categories recur further down."""
    later = rows[MOST_LOWER_ROWS:] or rows[rows.index(row) + 1 :]
    return any(
        cell in cells_under(later, position)
        for position, (cell, usual) in enumerate(zip(row.cells, preview.usual, strict=False))
        if usual is CellType.WORD and cell.strip()
    )


def _numbers_the_header(row: Row, below: list[Row], preview: Preview) -> bool:
    """Whether the row is 1, 2, 3... above the real names."""
    if not below or not _counts_up(row):
        return False
    fit = preview.fit(below[0])
    return fit.words > fit.numbers


def _names_columns(row: Row, below: list[Row], preview: Preview) -> bool:
    """Whether a row that looks like data is a header: of numbers, or of text over text."""
    if len(below) < 2:
        return False
    if _counts_up(row):
        alike = sum(cell in cells_under(below, i) for i, cell in enumerate(row.cells))
        return alike < ALIKE_SHARE * row.filled
    return _has_new_words(row, below, preview.width) and _has_only_even_steps(row)


def _counts_up(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell.strip()]
    first = parse_number(cells[0])
    if len(cells) < 3 or first not in (0, 1):
        return False
    return all(parse_number(cell) == number for number, cell in enumerate(cells, first == 1))


def _has_new_words(row: Row, below: list[Row], width: int) -> bool:
    """Whether most of its texts above categorical columns never recur in them."""
    is_new = []
    for position, cell in enumerate(row.cells[:width]):
        if type_of(cell) is CellType.WORD:
            seen = {each.strip().casefold() for each in cells_under(below, position)}
            if len(seen) <= len(below) / 2:
                is_new.append(cell.strip().casefold() not in seen)
    return sum(is_new) > len(is_new) / 2


def _has_only_even_steps(row: Row) -> bool:
    """Whether its numbers, if it has any, rise or fall evenly."""
    numbers = [number for number in map(parse_number, row.cells) if number is not None]
    if len(numbers) < 3:
        return not numbers
    direction = 1 if numbers[1] > numbers[0] else -1
    steps = [direction * (b - a) for a, b in pairwise(numbers)]
    return 0 < max(steps) < EVEN_STEPS * min(steps)
