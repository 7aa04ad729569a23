"""Limits on the size of a table."""

from iris_gui.notes import ProblemError, ReadingProblem

MAX_MEGABYTES = 500
MAX_ROWS = 2_000_000
MAX_COLUMNS = 30_000
MAX_CELLS = 260_000_000
MAX_SHEET_CELLS = 50_000_000
"""For a table that is loaded whole: a sheet, an SPSS or Stata file, or one to be transposed."""
MAX_CLASSES = 200
MAX_CATEGORIES = 200
MAX_FEATURE_CATEGORIES = 5_000
MIN_ROWS = 4


def check_bytes(size: int) -> None:
    if size > MAX_MEGABYTES << 20:
        raise ProblemError(ReadingProblem.TOO_LARGE, limit=MAX_MEGABYTES)


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise ProblemError(ReadingProblem.TOO_MANY_ROWS, limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise ProblemError(ReadingProblem.TOO_MANY_COLUMNS, limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise ProblemError(ReadingProblem.TOO_MANY_CELLS, limit=MAX_CELLS)


def check_sheet_cells(cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise ProblemError(ReadingProblem.TOO_MANY_CELLS, limit=MAX_SHEET_CELLS)
