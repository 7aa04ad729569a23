"""Finds the header among a table's first rows, and builds the column names from it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from iris_gui.tables.cells import clean_text, is_date, parse_number
from iris_gui.tables.reading.annotations import COMMENT, is_annotation
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.delimited import SPACES
from iris_gui.tables.reading.escaping import are_all_marked, remove_mark
from iris_gui.tables.reading.numeric_header import is_numeric_header
from iris_gui.tables.reading.preview import Preview

MAX_SUBHEADER_ROWS = 4
RECURRING_FRACTION = 0.7
"""A row of 1, 2, 3... is data if this fraction of its numbers recur in their columns."""

_UNIT = re.compile(r"[(\[].*[)\]]|\S{0,4}|.*/.*")
_PLACEHOLDER = re.compile(r"((column|col|field|var|v|x|unnamed:)[ _]?\d+|[(\[].*[)\]])?", re.I)
_NO_UNIT = frozenset({"", "-"})
_SURVEY_IDS = '{"ImportId"'


def find_header(rows: list[Row], preview: Preview, separator: str | None) -> Row | None:
    """Return the row of column names, if any. `rows` are the file's first well-filled rows."""
    if len(rows) == 1 and not any(preview.numeric) and preview.width > 1:
        return rows[0]
    if _has_survey_rows(rows[1:]) or are_all_marked(rows[0].cells):
        return rows[0]
    candidates: list[Row] = []
    for index, row in enumerate(rows):
        counts, below = preview.count_types(row), rows[index + 1 :]
        if not counts.is_like_data or is_annotation(row, preview.width):
            if not _spans_columns(row, preview.width, separator):
                continue
            if counts.numbers < counts.texts:
                candidates.append(row)
            elif not candidates and counts.numbers and _is_data_like_header(row, below, preview):
                return row
        elif _is_column_numbering(row, below, preview):
            continue
        elif not candidates and _is_data_like_header(row, below, preview):
            return row
        else:
            break
    return _best_header(candidates, preview) if candidates else None


def find_subheader_rows(below: list[Row], preview: Preview) -> list[Row]:
    """Return the rows between names and data: units, descriptions, survey questions."""
    if _has_survey_rows(below):
        return below[:2]

    def describes_columns(row: Row) -> bool:
        if {cell.strip() for cell in row.cells} <= _NO_UNIT:
            return True
        counts = preview.count_types(row)
        return (
            not counts.numbers
            and counts.texts > 0
            and not _has_data_categories(row, below, preview)
        )

    return list(takewhile(describes_columns, below[:MAX_SUBHEADER_ROWS]))


def _has_survey_rows(below: list[Row]) -> bool:
    """Qualtrics puts the questions under the names, and its own identifiers under those."""
    return len(below) > 1 and below[1].cells[0].startswith(_SURVEY_IDS)


def _spans_columns(row: Row, width: int, separator: str | None) -> bool:
    """Titles and comments split into words too, so they must fit the columns to count."""
    if separator == SPACES:
        return len(strip_comment_mark(row, separator)) in (width, width - 1)
    return not COMMENT.match(row.cells[0]) or row.trimmed_length == width


def _best_header(candidates: list[Row], preview: Preview) -> Row:
    def score(row: Row) -> tuple[int, bool, bool]:
        names = [cell.strip() for cell in row.cells[: preview.width]]
        is_placeholder = all(map(_PLACEHOLDER.fullmatch, names))
        return len(set(names) - {""}), not is_placeholder, not COMMENT.match(row.cells[0])

    best = max(map(score, candidates))
    tied = [row for row in candidates if score(row) == best]
    if preview.width <= 2:
        # Details above a table, such as "Exported, today", are as wide as this one.
        return max(tied, key=lambda row: (not _is_units(row, preview), row.line))
    # Of a header's adjoining rows the first gives the names, and the others describe them.
    header = tied.pop()
    while tied and tied[-1].line == header.line - 1:
        header = tied.pop()
    return header


def _is_units(row: Row, preview: Preview) -> bool:
    cells = zip(row.cells, preview.numeric, strict=False)
    return all(_UNIT.fullmatch(cell.strip()) for cell, numeric in cells if numeric)


def _has_data_categories(row: Row, rows: list[Row], preview: Preview) -> bool:
    """Whether the row is data with bad numbers: its categories recur further down."""
    later = rows[MAX_SUBHEADER_ROWS:] or rows[rows.index(row) + 1 :]
    return any(
        cell in distinct_cells(later, position)
        for position, (cell, column_type) in enumerate(
            zip(row.cells, preview.column_types, strict=False)
        )
        if column_type is CellType.TEXT and cell.strip()
    )


def _is_column_numbering(row: Row, below: list[Row], preview: Preview) -> bool:
    """Whether the row is 1, 2, 3... above the real names."""
    if not below or not _is_consecutive(row):
        return False
    counts = preview.count_types(below[0])
    return counts.texts > counts.numbers


def _is_data_like_header(row: Row, below: list[Row], preview: Preview) -> bool:
    """Whether a row that looks like data is a header: of numbers, or of text over text."""
    if len(below) < 2:
        return False
    if _is_consecutive(row):
        recurring = sum(cell in distinct_cells(below, i) for i, cell in enumerate(row.cells))
        return recurring < RECURRING_FRACTION * row.filled_count
    counts, has_unseen_texts = (
        preview.count_types(row),
        _has_unseen_texts(row, below, preview.width),
    )
    if not counts.numbers:
        return has_unseen_texts
    return is_numeric_header(row, below, preview, has_names=has_unseen_texts or counts.texts > 0)


def _is_consecutive(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell.strip()]
    first = parse_number(cells[0])
    if len(cells) < 3 or first not in (0, 1):
        return False
    return all(parse_number(cell) == number for number, cell in enumerate(cells, first == 1))


def _has_unseen_texts(row: Row, below: list[Row], width: int) -> bool:
    """Whether most of its texts above categories never recur in them, or stand above dates."""
    is_new = []
    for position, cell in enumerate(row.cells[:width]):
        if infer_cell_type(cell) is CellType.TEXT:
            seen = {each.strip().casefold() for each in distinct_cells(below, position)}
            if len(seen) <= len(below) / 2:
                is_new.append(cell.strip().casefold() not in seen)
            elif sum(map(is_date, seen)) > len(seen) / 2:
                is_new.append(not is_date(cell))
    return sum(is_new) > len(is_new) / 2


def column_names(
    header: Row, above: list[Row], below: list[Row], preview: Preview, separator: str | None
) -> list[str]:
    """Return a distinct name for each column; an unnamed column gets an empty one."""
    names = strip_comment_mark(header, separator)
    if len(header.cells) == preview.width - 1 and _starts_with_row_names(below, preview):
        names.insert(0, "")  # R and pandas give the column of row names no header cell
    names += [""] * (preview.width - len(names))
    incomplete = len(set(names)) < len(names) or "" in names[1:]
    if incomplete and above and above[-1].filled_count > 1:
        names = _prefix_group_names(names, above[-1])
    return deduplicate_names(names)


def strip_comment_mark(row: Row, separator: str | None) -> list[str]:
    cells = row.cells[: row.trimmed_length]
    if are_all_marked(cells):
        return [" ".join(remove_mark(cell).split()) for cell in cells]
    names = list(map(clean_text, cells))
    if names[0] in ("#", "%") and len(names) > 1 and separator == SPACES:
        return names[1:]
    return [re.sub(r"^# *(?=\S)", "", names[0]), *names[1:]]


def deduplicate_names(names: Sequence[str]) -> list[str]:
    """Number the repeats of a name: x, x (2), x (3). A number that is in use is skipped."""
    taken, seen, distinct = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        if not name or seen[name] == 1:
            distinct.append(name)
            continue
        while (numbered := f"{name} ({seen[name]})") in taken:
            seen[name] += 1
        distinct.append(numbered)
    return distinct


def distinct_cells(rows: list[Row], position: int) -> set[str]:
    return {row.cells[position] for row in rows if position < len(row.cells)}


def _starts_with_row_names(rows: list[Row], preview: Preview) -> bool:
    all_differ = len(distinct_cells(rows, 0)) == len(rows)
    return all_differ or (preview.numeric[-1] and not preview.numeric[0])


def _prefix_group_names(names: list[str], groups: Row) -> list[str]:
    """Completes names from the row above: Sepal and Petal over length, width, length, width."""
    counts, group, completed = Counter(names), "", []
    for position, name in enumerate(names):
        group_cell = clean_text(groups.cells[position]) if position < len(groups.cells) else ""
        group = group_cell or group
        if not name:
            completed.append(group_cell)
        else:
            completed.append(f"{group} {name}".strip() if counts[name] > 1 else name)
    return completed
