"""The layout of a table that declares nothing: titles, perhaps a header, then the data."""

from iris_gui.notes import ProblemError
from iris_gui.notes.reading import ReadingProblem
from iris_gui.tables.cells import tidy
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.cell_types import CellType, type_of
from iris_gui.tables.reading.header import find_header, lower_header_rows
from iris_gui.tables.reading.layout import Layout, typical_rows
from iris_gui.tables.reading.names import column_names
from iris_gui.tables.reading.preview import Preview, preview_of
from iris_gui.tables.reading.remarks import is_remark
from iris_gui.tables.table import Declared, ReadOptions

FULL_SHARE = 0.6
"""A row with under this fraction of the usual number of filled cells is a title."""


def plain_layout(rows: list[Row], preview: Preview, options: ReadOptions) -> Layout:
    """Infer the layout of a table that declares nothing: titles, perhaps a header, data."""
    if class_names := _count_line(rows[0], preview):
        declared = Declared(preview.width - 1, class_names=class_names)
        return Layout((), rows[0].line + 1, preview, declared)
    full = _full_rows(rows, preview.width)
    header = None if options.header is False else find_header(full, preview, options.separator)
    if header or options.header:
        return _with_header(header or full[0], rows, preview, options)
    start = next((row for row in rows if _starts_data(row, full, preview, options)), full[0])
    skipped = tuple(row.line for row in rows if row.line < start.line)
    return Layout((), start.line, preview, skipped=skipped)


def _count_line(row: Row, preview: Preview) -> tuple[str, ...]:
    """Class names from a line of the form "rows, features, name, name...", as scikit-learn's."""
    cells = row.cells[: row.extent]
    is_count = (
        len(cells) > 3
        and tidy(cells[0]).isdecimal()
        and tidy(cells[1]) == str(preview.width - 1)
        and all(preview.numeric)
        and all(type_of(cell) is CellType.WORD for cell in cells[2:])
    )
    return tuple(map(tidy, cells[2:])) if is_count else ()


def _full_rows(rows: list[Row], width: int) -> list[Row]:
    counts = sorted(row.filled for row in typical_rows(rows))
    enough = max(min(2, width), FULL_SHARE * counts[len(counts) // 2])
    return [row for row in rows if row.filled >= enough] or rows


def _starts_data(row: Row, full: list[Row], preview: Preview, options: ReadOptions) -> bool:
    if is_remark(row.cells, preview.width):
        return False
    fit = preview.fit(row)
    if len(row.cells) >= preview.width and fit.is_like_data:
        return fit.numbers > 0 or row in full
    return row in full and (fit.numbers > fit.words or options.header is False)


def _with_header(header: Row, rows: list[Row], preview: Preview, options: ReadOptions) -> Layout:
    index = rows.index(header)
    above, below = rows[:index], rows[index + 1 :]
    names = column_names(header, above, below, preview, options.separator)
    if names[preview.width : preview.width + 1] == [""]:
        del names[preview.width :]  # past an empty column, they head something beside the table
    if len(names) > preview.width:
        preview = preview_of(rows, len(names), options.decimal, options.separator)
    lower = lower_header_rows(below, preview)
    if len(lower) == len(below):
        raise ProblemError(ReadingProblem.NO_ROWS)
    skipped = tuple(row.line for row in above + lower)
    return Layout(tuple(names), below[len(lower)].line, preview, skipped=skipped)
