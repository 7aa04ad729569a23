"""The user's changes to cells and rows. Each gives a new dataset, with the same choices.

Columns that do not change are shared with the dataset before.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Note, ProblemError
from iris_gui.notes.dataset import DatasetProblem
from iris_gui.notes.reading import ReadingNote
from iris_gui.tables import limits
from iris_gui.tables.cells import format_number, parse_number, tidy
from iris_gui.tables.dataset import Dataset, checked
from iris_gui.tables.guessing.choose import targets_of
from iris_gui.tables.guessing.roles import Reason, unusable
from iris_gui.tables.matching import UNSEEN, word_finder
from iris_gui.tables.mending.counterparts import with_same_class_names
from iris_gui.tables.mending.typing_in import read_typed, with_values
from iris_gui.tables.profile import profile_of
from iris_gui.tables.room import appended
from iris_gui.tables.table import Column, Content, Table

NewCells = Mapping[int, tuple[Column, Numbers]]
"""By column position: the column with any new categories added, and the values to write."""


def with_rows(dataset: Dataset, values: Numbers, answers: Sequence[str]) -> Dataset:
    """Append rows. Columns that are neither features nor the target get missing values.

    `values` is (rows, features), as the form holds them. Each target text is a class name, which
    may be new, or a number as typed.
    """
    cells = dict(read_answers(dataset, answers))
    for column, own in zip(dataset.features, np.transpose(values).astype(float), strict=True):
        is_gap = np.isin(own, column.gap_codes if column.is_numeric else UNSEEN) | np.isinf(own)
        cells[column.position] = column, np.where(is_gap, np.nan, own)
    return on_table(dataset, lengthened(dataset.table, cells))


def with_cell(dataset: Dataset, row: int, position: int, text: str) -> Dataset:
    """Set a cell from typed text. Returns `dataset` itself if nothing changes."""
    cells = {position: read_typed(dataset.table.columns[position], [text])}
    return _with_cells(dataset, row, cells)


def with_answer(dataset: Dataset, row: int, text: str) -> Dataset:
    """Set a row's target from typed text, as `with_cell` does for other cells."""
    return _with_cells(dataset, row, read_answers(dataset, [text]))


def with_rows_used(dataset: Dataset, rows: Indices, used: bool) -> Dataset:
    """Exclude rows, or include them again. They stay in the table either way."""
    table = dataset.table
    marks = table.is_left_out.copy()
    marks[rows] = not used
    if np.array_equal(marks, table.is_left_out):
        return dataset
    mends = replace(table.mends, left_out=table.lines[marks])
    return on_table(dataset, replace(table, mends=mends))


def with_categories(dataset: Dataset, position: int, as_categories: bool) -> Dataset:
    """Treat a column of number codes as categories, or as numbers again."""
    return on_table(dataset, retyped(dataset.table, position, as_categories))


def may_be_codes(column: Column) -> bool:
    """Whether the column holds whole numbers, few enough (in its profile) to be categories."""
    profile = profile_of(column)
    is_plain = column.is_numeric and profile.is_whole and not column.is_percentage
    return is_plain and len(profile.distinct) <= limits.MAX_CATEGORIES


def may_be_numbers(column: Column) -> bool:
    """Whether it holds categories that are all written as numbers."""
    return column.content is Content.WORDS and all(
        parse_number(word) is not None for word in column.words
    )


def retyped(table: Table, position: int, as_categories: bool) -> Table:
    """Convert a column between numeric and categorical, if it can be."""
    column = table.columns[position]
    if not (may_be_codes if as_categories else may_be_numbers)(column):
        return table
    if as_categories:
        codes = column.tally[0]
        values = np.where(np.isnan(column.values), np.nan, np.searchsorted(codes, column.values))
        words = tuple(map(format_number, codes))
        column = replace(column, content=Content.WORDS, values=values, words=words, gap_codes=())
    else:
        numbers = np.array([*map(parse_number, column.words), np.nan])
        values = numbers[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
        column = replace(column, content=Content.NUMBERS, values=values, words=())
    mends = replace(table.mends, retyped=table.mends.retyped ^ {position})
    return replace(table.with_columns(column), mends=mends)


def lengthened(table: Table, cells: NewCells) -> Table:
    """Append rows, whose line numbers continue from the last one."""
    count = len(next(iter(cells.values()))[1])
    limits.check_shape(len(table) + count, len(table.columns))
    gaps = np.full(count, np.nan)
    pairs = (cells.get(column.position, (column, gaps)) for column in table.columns)
    columns = tuple(replace(c, values=appended(c.values, more)) for c, more in pairs)
    first = int(table.lines.max()) + 1
    lines = np.append(table.lines, np.arange(first, first + count, dtype=np.int32))
    mends = replace(table.mends, first_added=table.mends.first_added or first)
    return replace(table, columns=columns, lines=lines, mends=mends)


def overwritten(table: Table, rows: Indices, column: Column, values: Numbers) -> Table:
    """Write `values` into `rows` and record the originals. `column` may have new categories."""
    position = column.position
    mends = table.mends.with_originals(column, rows, table.lines)
    originals = dict(mends.originals)
    for row, line, value in zip(rows.tolist(), table.lines[rows].tolist(), values, strict=True):
        if originals.get((line, position)) == column.text_of(value) and row not in column.flaws:
            del originals[line, position]  # it has been typed back
    column = with_values(column, rows, values)
    notes = tuple(filter(None, (_still_true(each, column, table) for each in table.notes)))
    mends = replace(table.mends, originals=originals)
    return replace(table.with_columns(column), notes=notes, mends=mends)


def on_table(dataset: Dataset, table: Table) -> Dataset:
    """Return `dataset` with the same choices, on a version of its table with the same columns."""
    old, left_out = dataset.table, dict(dataset.left_out)
    if table is old:
        return dataset
    for column, before in zip(table.columns, old.columns, strict=True):
        why = left_out.get(column.position)
        if column is before or column.position in dataset.target_columns:
            continue
        if why is None and len(column.words) > limits.MAX_CATEGORIES:
            raise ProblemError(
                DatasetProblem.TOO_MANY_VALUES, column=column.reference, limit=limits.MAX_CATEGORIES
            )
        if why is None and column.content is Content.NOTHING:
            left_out[column.position] = Reason.EMPTY
        elif why in (Reason.EMPTY, Reason.CONSTANT):
            left_out[column.position] = unusable(column, table) or Reason.NOT_YET_TICKED
    moved = replace(dataset, table=table, left_out=left_out, sides={})
    same_targets = all(table.columns[p] is old.columns[p] for p in dataset.target_columns)
    if same_targets and table.mends.left_out is old.mends.left_out:
        moved.share_rows_of(dataset)
        return checked(moved)
    return checked(with_same_class_names(_as_written(moved), dataset, _as_written(dataset)))


def _still_true(note: Note, column: Column, table: Table) -> Note | None:
    """Point a note about the bad cells of `column` at those that are not yet corrected."""
    is_about_gaps = note.name is ReadingNote.BAD_CELL
    is_about_cells = is_about_gaps or note.name is ReadingNote.UNIT_DROPPED
    if not is_about_cells or note.values["column"][0] != column.position:
        return note
    if len(column.flaws) == len(table.columns[column.position].flaws):
        return note
    if not (rows := [r for r in column.flaws if np.isnan(column.values[r]) == is_about_gaps]):
        return None
    first = {"line": int(table.lines[min(rows)]), "text": column.flaws[min(rows)]}
    return Note(note.name, {**note.values, **first, "count": len(rows)})


def _as_written(dataset: Dataset) -> Dataset:
    """Recompute the targets and class names from the table, ignoring renames and merges."""
    classes, targets = targets_of(dataset.table, dataset.target_columns, dataset.task)
    return replace(dataset, classes=classes, targets=targets)


def _with_cells(dataset: Dataset, row: int, cells: NewCells) -> Dataset:
    table = dataset.table
    for column, values in cells.values():
        if row in column.flaws or not np.array_equal(column.values[[row]], values, equal_nan=True):
            table = overwritten(table, np.array([row]), column, values)
    return on_table(dataset, table)


def read_answers(dataset: Dataset, answers: Sequence[str]) -> NewCells:
    """Parse typed targets into cells. A renamed class is written as its other rows spell it."""
    columns = [dataset.table.columns[position] for position in dataset.target_columns]
    find = word_finder(dataset.classes)
    indices = [find(tidy(answer)) for answer in answers]
    indices = [i if i is not None and dataset.class_counts[i] else None for i in indices]
    example = {i: int(np.argmax(dataset.targets == i)) for i in set(indices) if i is not None}
    others = [answer if i is None else "" for answer, i in zip(answers, indices, strict=True)]
    if len(columns) > 1 and (unknown := next(filter(tidy, others), None)):
        raise ProblemError(DatasetProblem.NO_SUCH_CLASS, text=unknown, names=list(dataset.classes))
    cells = {}
    for column in columns:
        cells[column.position] = _, values = read_typed(column, others)
        for place, index in enumerate(indices):
            if index is not None:
                values[place] = column.values[example[index]]
    return cells
