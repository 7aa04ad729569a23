"""Tables whose samples are columns, as gene, metabolite and spectra tables often are."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import ProblemError, ReadingProblem
from iris_gui.tables import limits
from iris_gui.tables.reading.annotations import is_annotation
from iris_gui.tables.reading.blocks import BLOCK_CELLS, Block, BlockSource, FlatCells, Row
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type
from iris_gui.tables.reading.preview import Preview, parse_plain_numbers

MIN_SAMPLES, MIN_VARIABLES = 6, 2
MIN_CLASS_SIZE = 2.5
"""The least mean number of samples in a class."""
SAMPLED_CELLS, SAMPLED_ROWS = 200, 60
END_ROWS, UNNAMED_END_ROWS = 12, 3
"""The row of classes is sought so far from each end of the preview, with a telling name or not."""
MAX_DESCRIPTIONS = 3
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
    kept_lines: list[int]
    skipped_lines: list[int]
    """Those of the source that were titles or comments."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        step = BLOCK_CELLS // len(self.variables) + 1
        for start in range(0, len(self.kept_lines), step):
            lines = self.kept_lines[start : start + step]
            rows = [[cells[line - 1] for cells in self.variables] for line in lines]
            progress = lines[-1] / self.kept_lines[-1]
            yield Block(lines, FlatCells.from_rows(rows), progress, quoted_lines=lines)


def transpose(source: BlockSource, width: int, dropped: Collection[int]) -> TransposedSource:
    """Read a table of `width` columns whole, without its titles, comments and `dropped` columns."""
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
        limits.check_sheet_cells(width * len(variables))
    if not variables:
        raise ProblemError(ReadingProblem.NO_ROWS)
    kept = [position + 1 for position in range(width) if position not in dropped]
    return TransposedSource(variables, kept, skipped)


def description_columns(preview: Preview) -> list[int]:
    """Return the columns of text after the first, such as a gene's full name. They are dropped."""
    return [at for at, kind in enumerate(preview.column_types) if at and kind is CellType.TEXT]


def has_samples_in_columns(rows: list[Row], preview: Preview) -> bool:
    """Whether a row of the first `rows` holds classes, across columns that are all alike."""
    descriptions = description_columns(preview)
    samples = [at for at in range(1, preview.width)[:SAMPLED_CELLS] if at not in descriptions]
    if len(samples) < MIN_SAMPLES or len(descriptions) > MAX_DESCRIPTIONS:
        return False
    rows = [row for row in rows if len(row.cells) > samples[-1]]
    names = Counter(row.cells[0] for row in rows)
    if len(names) < 0.8 * len(rows):  # the first column holds categories, and so may be the class
        return False
    # Without a telling name, recurring words above the header are groups of columns.
    unnamed: set[int] = set()
    if preview.column_types[0] is CellType.TEXT and not descriptions:
        unnamed = _ends(len(rows), UNNAMED_END_ROWS) - {0}
    candidates = (i for i in _ends(len(rows), END_ROWS) if names[rows[i].cells[0]] == 1)
    found = [rows[i] for i in candidates if _holds_classes(rows[i], samples, i in unnamed)]
    if not found:
        return False
    values = parse_plain_numbers([row for row in rows[-SAMPLED_ROWS:] if row not in found], samples)
    values = values[np.isfinite(values).mean(axis=1) > 0.5]
    if len(values) < MIN_VARIABLES:
        return False
    # Among rows of ratings or of 0 and 1, every row has a few recurring numbers.
    are_varied = np.median([len(np.unique(row)) for row in values]) > len(samples) / MIN_CLASS_SIZE
    has_words = np.isnan(parse_plain_numbers(found, samples)).all(axis=1).any()
    return bool(are_varied or has_words) and _are_columns_alike(values)


def _ends(count: int, each: int) -> set[int]:
    return {*range(count)[:each], *range(count)[-each:]}


def _holds_classes(row: Row, samples: list[int], may_be_unnamed: bool) -> bool:
    """Whether it has a few recurring values: any words, or numbers under a name such as Class."""
    name = row.cells[0].strip()
    is_named = bool(_CLASS_NAME.fullmatch(name))
    if not is_named and not (may_be_unnamed and name):
        return False
    counts = Counter(filter(None, (row.cells[position].strip() for position in samples)))
    if counts.total() < max(0.8 * len(samples), MIN_CLASS_SIZE * len(counts)):
        return False
    if is_named:
        return True
    are_words = all(infer_cell_type(text) is CellType.TEXT for text in counts)
    are_units = any(map(_DESCRIBES_COLUMNS.fullmatch, (name, *counts)))
    return len(counts) > 1 and are_words and not are_units


def _are_columns_alike(values: Numbers) -> bool:
    """Compare the mean squares of columns and rows, in a two-way analysis of variance on ranks."""
    ranks = np.searchsorted(np.sort(values, axis=None), values).astype(float)
    is_known = np.isfinite(values)
    ranks[~is_known] = ranks[is_known].mean()
    rows, columns = ranks.shape
    of_columns = rows * ranks.mean(axis=0).var(ddof=1)
    return bool(of_columns <= MAX_F_RATIO * columns * ranks.mean(axis=1).var(ddof=1))
