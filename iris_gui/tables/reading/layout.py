"""Where the table is in its file, and what is known of its columns before they are parsed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from iris_gui.notes import ProblemError, ReadingProblem
from iris_gui.tables.cells import clean_text
from iris_gui.tables.reading.annotations import COMMENT, is_annotation
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.header import column_names, find_header, find_subheader_rows
from iris_gui.tables.reading.preview import Preview, build_preview
from iris_gui.tables.table import Content, DeclaredRoles, ReadOptions

COMMON_FRACTION = 0.2
"""A length that more than this fraction of the rows have is the table's width."""


@dataclass(frozen=True)
class Attribute:
    """One column as an ARFF or Orange file declares it."""

    content: Content | None
    """None where the file leaves that to the reader."""
    na_values: frozenset[str]
    """The texts that stand for a missing value in this format."""
    categories: tuple[str, ...] = ()
    """The categories that the file lists, in its order."""


@dataclass(frozen=True)
class Layout:
    """A table's header, the line where its data starts, and its columns' likely types."""

    names: tuple[str, ...]
    """Empty where there is no header."""
    first_line: int
    """The line of the first data row."""
    preview: Preview
    declared: DeclaredRoles = field(default_factory=DeclaredRoles)
    attributes: Mapping[int, Attribute] = field(default_factory=dict)
    """By position. A format that declares them has no annotations among its rows."""
    skipped_lines: tuple[int, ...] = ()
    """Lines above the data that hold something other than the header."""
    padded_width: int = 0
    """How many cells its rows have, with empty ones. A spreadsheet pads them all to one length."""

    @property
    def width(self) -> int:
        return self.preview.width


def typical_rows(rows: list[Row]) -> list[Row]:
    """Return those of a file's first rows that are most likely to be data."""
    plain = [row for row in rows if not COMMENT.match(row.cells[0])]
    plain = plain if len(plain) > 1 else rows  # every row may have a name like "#12"
    plain = [row for row in plain if row.filled_count > 1] or plain
    return plain[len(plain) // 2 :]


def infer_width(rows: list[Row]) -> int:
    lengths = Counter(row.trimmed_length for row in typical_rows(rows))
    highest_count, common = max(lengths.values()), COMMON_FRACTION * lengths.total()
    return max(
        length for length, count in lengths.items() if count == highest_count or count > common
    )


def padded_width(rows: list[Row]) -> int:
    return min(len(row.cells) for row in typical_rows(rows))


FULL_ROW_FRACTION = 0.6
"""A row with under this fraction of the usual number of filled cells is a title."""


def infer_layout(rows: list[Row], preview: Preview, options: ReadOptions) -> Layout:
    """Infer the layout of a table that declares nothing: titles, perhaps a header, data."""
    if class_names := _parse_count_line(rows[0], preview):
        declared = DeclaredRoles(preview.width - 1, class_names=class_names)
        return Layout((), rows[0].line + 1, preview, declared)
    full = _full_rows(rows, preview.width)
    header = None if options.header is False else find_header(full, preview, options.separator)
    if header or options.header:
        return _layout_with_header(header or full[0], rows, preview, options)
    start = next((row for row in rows if _starts_data(row, full, preview, options)), full[0])
    skipped = tuple(row.line for row in rows if row.line < start.line)
    return Layout((), start.line, preview, skipped_lines=skipped)


def _parse_count_line(row: Row, preview: Preview) -> tuple[str, ...]:
    """Class names from a line of the form "rows, features, name, name...", as scikit-learn's."""
    cells = row.cells[: row.trimmed_length]
    is_count = (
        len(cells) > 3
        and clean_text(cells[0]).isdecimal()
        and clean_text(cells[1]) == str(preview.width - 1)
        and all(preview.numeric)
        and all(infer_cell_type(cell) is CellType.TEXT for cell in cells[2:])
    )
    return tuple(map(clean_text, cells[2:])) if is_count else ()


def _full_rows(rows: list[Row], width: int) -> list[Row]:
    counts = sorted(row.filled_count for row in typical_rows(rows))
    enough = max(min(2, width), FULL_ROW_FRACTION * counts[len(counts) // 2])
    return [row for row in rows if row.filled_count >= enough] or rows


def _starts_data(row: Row, full: list[Row], preview: Preview, options: ReadOptions) -> bool:
    if is_annotation(row, preview.width):
        return False
    counts = preview.count_types(row)
    if len(row.cells) >= preview.width and counts.is_like_data:
        return counts.numbers > 0 or row in full
    return row in full and (counts.numbers > counts.texts or options.header is False)


def _layout_with_header(
    header: Row, rows: list[Row], preview: Preview, options: ReadOptions
) -> Layout:
    index = rows.index(header)
    above, below = rows[:index], rows[index + 1 :]
    names = column_names(header, above, below, preview, options.separator)
    if names[preview.width : preview.width + 1] == [""]:
        del names[preview.width :]  # past an empty column, they head something beside the table
    if len(names) > preview.width:
        preview = build_preview(rows, len(names), options.decimal, options.separator)
    subheaders = find_subheader_rows(below, preview)
    if len(subheaders) == len(below):
        raise ProblemError(ReadingProblem.NO_ROWS)
    skipped = tuple(row.line for row in above + subheaders)
    return Layout(tuple(names), below[len(subheaders)].line, preview, skipped_lines=skipped)
