"""Tables whose samples are columns, as gene, metabolite and spectra tables often are."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import ProblemError, ReadingProblem
from iris_gui.tables import limits
from iris_gui.tables.reading.annotations import is_annotation
from iris_gui.tables.reading.blocks import Block, BlockSource, FlatCells, Row
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.preview import Preview, parse_plain_numbers

BLOCK_CELLS = 10_000
MIN_SAMPLES, MIN_VARIABLES = 6, 2
SAMPLED_CELLS, SAMPLED_ROWS = 200, 60
END_ROWS = 12
"""The row of classes is sought among so many rows at each end of the preview."""
MAX_F_RATIO = 3
"""Samples differ from each other at most this many times as much as variables do."""

_CLASS_NAME = re.compile(
    r"(\w+[ _.])?(class|label|group|condition|target|outcome|treatment|diagnosis|phenotype)(e?s)?"
    r"|クラス|ラベル|群|分類",
    re.IGNORECASE,
)
_DESCRIBES_COLUMNS = re.compile(
    r"units?|einheit|unités?|単位|[(\[].*[)\]]|.*[/%°].*|[kcmµμn]?(m|g|l|s|v|hz|pa)|pp[mb]"
    r"|(int|float)\d*|integer|double|numeric|number|string|text|response",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TransposedSource:
    """The columns of another source, as rows. A row's line is the number of its column."""

    variables: list[list[str]]
    """The source's rows, all of one length."""
    skipped_lines: list[int]

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        count, step = len(self.variables[0]), BLOCK_CELLS // len(self.variables) + 1
        for start in range(0, count, step):
            lines = range(start + 1, min(count, start + step) + 1)
            rows = [[cells[line - 1] for cells in self.variables] for line in lines]
            yield Block(lines, FlatCells.from_rows(rows), lines[-1] / count, quoted_lines=lines)


def transpose(source: BlockSource, width: int) -> TransposedSource:
    """Read all of `source`, whose table is `width` cells wide, without its titles and comments."""
    variables: list[list[str]] = []
    skipped: list[int] = []
    for block in source.blocks():
        for row in map(block.original_row, range(len(block.lines))):
            if not (length := row.trimmed_length):
                continue
            if (length == 1 and not variables) or is_annotation(row, width):
                skipped.append(row.line)
            elif length > width:
                problem = ReadingProblem.LONG_ROW
                raise ProblemError(problem, line=row.line, found=length, expected=width)
            elif not variables and len(row.cells) == width - 1:
                variables.append(["", *row.cells])  # R gives the column of names no header cell
            else:
                variables.append((row.cells + [""] * width)[:width])
        limits.check_shape(width, len(variables))
        if width * len(variables) > limits.MAX_SHEET_CELLS:
            raise ProblemError(ReadingProblem.TOO_MANY_CELLS, limit=limits.MAX_SHEET_CELLS)
    if not variables:
        raise ProblemError(ReadingProblem.NO_ROWS)
    return TransposedSource(variables, skipped)


def has_samples_in_columns(rows: list[Row], preview: Preview) -> bool:
    """Whether a row of the first `rows` holds classes, across columns that are all alike."""
    if preview.width <= MIN_SAMPLES or CellType.TEXT in preview.column_types[1:]:
        return False
    rows = [row for row in rows if len(row.cells) >= preview.width - 1]
    ends = sorted({*range(len(rows))[:END_ROWS], *range(len(rows))[-END_ROWS:]})
    # A row of group names may stand above any header, and a row of words under any names.
    may_be_unnamed = preview.column_types[0] is CellType.TEXT
    if not any(_holds_classes(rows[i], preview.width, may_be_unnamed and i > 0) for i in ends):
        return False
    values = parse_plain_numbers(rows[-SAMPLED_ROWS:], range(1, preview.width)[:SAMPLED_CELLS])
    values = values[np.isfinite(values).mean(axis=1) > 0.5]
    return len(values) >= MIN_VARIABLES and _are_columns_alike(values)


def _holds_classes(row: Row, width: int, may_be_unnamed: bool) -> bool:
    """Whether it has a few recurring values: any words, or numbers under a name such as Class."""
    name, *cells = (cell.strip() for cell in row.cells[: min(width, SAMPLED_CELLS)])
    is_named = bool(_CLASS_NAME.fullmatch(name))
    if not is_named and not (may_be_unnamed and name):
        return False
    counts = Counter(filter(None, cells))
    if not 0 < len(counts) <= counts.total() / 2.5 or counts.total() < 0.8 * len(cells):
        return False
    if is_named:
        return True
    are_words = all(infer_cell_type(text) is CellType.TEXT for text in counts)
    return (
        len(counts) > 1
        and are_words
        and not any(map(_DESCRIBES_COLUMNS.fullmatch, (name, *counts)))
    )


def _are_columns_alike(values: Numbers) -> bool:
    """Compare the mean squares of columns and rows, in a two-way analysis of variance on ranks."""
    ranks = np.searchsorted(np.sort(values, axis=None), values).astype(float)
    is_known = np.isfinite(values)
    ranks[~is_known] = ranks[is_known].mean()
    rows, columns = ranks.shape
    of_columns = rows * ranks.mean(axis=0).var(ddof=1)
    return bool(of_columns <= MAX_F_RATIO * columns * ranks.mean(axis=1).var(ddof=1))
