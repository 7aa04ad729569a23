"""The options with which `iris-cli` makes the same dataset from the source file."""

from collections.abc import Iterator

import numpy as np

from iris_gui.jobs import Job, Progress
from iris_gui.notes import ProblemError
from iris_gui.tables.cells import parse_number
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.choose import make_dataset
from iris_gui.tables.guessing.target import named_columns
from iris_gui.tables.mending.changes import with_column, with_group
from iris_gui.tables.reading.encoding import UTF_8
from iris_gui.tables.reading.numbers import GAP_CODES
from iris_gui.tables.samples import SAMPLES, sample_table
from iris_gui.tables.table import Column, Table

MOST_COLUMN_OPTIONS = 40
"""With more, the command would be too long to read, or for Windows to run."""


def table_options(dataset: Dataset) -> Job[list[str] | None]:
    """Return the `iris-cli` options that rebuild the dataset from its file, or None.

    Inference is run again with them, to confirm that it gives the same dataset.
    """
    table = dataset.table
    if table.mends:
        return None
    if table.sample in SAMPLES:
        table = yield from sample_table(table.sample)
    if any(map(_has_cells_made_gaps, table.columns)) or not _same_cells(table, dataset.table):
        return None
    try:
        again = yield from make_dataset(table, dataset.target_columns, dataset.task)
        choices = yield from _overrule(again, dataset)
    except ProblemError:
        return None
    if choices is None:
        return None
    label = ",".join(_column(table, position) for position in dataset.target_columns)
    return [*_source(table), *option("label", label), *option("task", dataset.task), *choices]


def option(name: str, value: str) -> list[str]:
    return [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]


def _overrule(guessed: Dataset, wanted: Dataset) -> Job[list[str] | None]:
    """Return the options that turn the inferred dataset into the wanted one, or None."""
    table, options = guessed.table, []
    if guessed.group != wanted.group:
        position = wanted.group.position if wanted.group else None
        guessed = with_group(guessed, position)
        options += ["--no-group"] if position is None else option("group", _column(table, position))
    differing = guessed.left_out.keys() ^ wanted.left_out.keys()
    if len(differing) > MOST_COLUMN_OPTIONS:
        return None
    for is_left_out, position in sorted((each in wanted.left_out, each) for each in differing):
        yield Progress(1.0)
        guessed = with_column(guessed, position, not is_left_out)
        options += option("leave-out" if is_left_out else "use", _column(table, position))
    is_alike = (
        np.array_equal(guessed.targets, wanted.targets, equal_nan=True)
        and np.array_equal(np.array(guessed.group_numbers), np.array(wanted.group_numbers))
        and guessed.is_iris == wanted.is_iris
    )
    return options if is_alike else None


def _source(table: Table) -> Iterator[str]:
    if table.sample:
        yield from option("sample", table.sample)
        return
    yield f"./{table.name}" if table.name.startswith("-") else table.name
    read = table.read_with
    given = {
        "sheet": read.sheet if len(table.sheets) > 1 else None,
        "encoding": None if read.encoding == UTF_8 else read.encoding,
        "separator": {"\t": "tab", " ": "space"}.get(read.separator or "", read.separator),
        "decimal": read.decimal,
    }
    for name, value in [*given.items(), *(("keep-word", word) for word in read.keep_words)]:
        yield from option(name, value) if value else ()
    if read.header is not None:
        yield "--header" if read.header else "--no-header"


def _column(table: Table, position: int) -> str:
    """Identify a column by its name or, if that is ambiguous, by its position."""
    ways = filter(None, [table.columns[position].name, str(position)])
    plain = (way for way in ways if "," not in way and named_columns(table, way) == (position,))
    return next(plain, f"column {position + 1}")


def _same_cells(one: Table, other: Table) -> bool:
    return one is other or (
        len(one.columns) == len(other.columns)
        and all(
            np.array_equal(a.values, b.values, equal_nan=True)
            for a, b in zip(one.columns, other.columns, strict=True)
        )
    )


def _has_cells_made_gaps(column: Column) -> bool:
    """Whether the user marked numbers as missing, beyond codes such as -999."""
    texts = {text for row, text in column.flaws.items() if np.isnan(column.values[row])}
    numbers = {parse_number(text) for text in texts} if column.is_numeric else set()
    return bool(column.gap_codes or numbers - {None, *GAP_CODES})
