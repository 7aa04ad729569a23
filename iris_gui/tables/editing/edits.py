"""Edits to cells and rows. Each returns a new dataset that shares the unchanged columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import DatasetProblem, Note, ProblemError, ReadingNote
from iris_gui.tables import limits
from iris_gui.tables.buffer import ColumnBuffer
from iris_gui.tables.cells import (
    clean_text,
    format_number,
    is_missing,
    parse_number,
    parse_typed_number,
)
from iris_gui.tables.column_types.categorical import UNKNOWN_CATEGORY, category_lookup
from iris_gui.tables.dataset import Dataset, check_dataset
from iris_gui.tables.editing.transfer import transfer_class_names
from iris_gui.tables.inference.exclusion import ExclusionReason, exclusion_reason
from iris_gui.tables.inference.make_dataset import extract_targets
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Content, Table


def parse_cells(column: Column, texts: Sequence[str]) -> tuple[Column, Numbers]:
    """Parse typed texts. Returns the column with any new categories, and each text's value."""
    if column.content is Content.EMPTY:
        column = replace(column, content=_infer_content(texts))
    categories, values = column.spec.parse_edits(texts)
    has_new = len(categories) > len(column.categories)
    return (replace(column, categories=categories) if has_new else column), values


def replace_values(column: Column, rows: Indices, values: Numbers) -> Column:
    """Set cells. A category that no row has any more is dropped, so a typo leaves no trace."""
    buffer = ColumnBuffer.copy_of(column.values)
    cells = buffer.values
    cells[rows] = values
    changed = set(rows.tolist())
    bad_cells = {row: text for row, text in column.bad_cells.items() if row not in changed}
    edited = replace(column, values=cells, buffer=buffer, bad_cells=bad_cells)
    if np.isnan(cells).all():
        return replace(edited, content=Content.EMPTY, categories=(), missing_codes=())
    if not column.is_categorical:
        return edited
    replaced = np.unique(column.values[rows])
    categories = list(column.categories)
    for gone in replaced[~np.isnan(replaced) & ~np.isin(replaced, cells)][::-1]:
        del categories[int(gone)]
        cells -= cells > gone
    return replace(edited, categories=tuple(categories))


def _infer_content(texts: Sequence[str]) -> Content:
    filled = [text for text in texts if not is_missing(text, among_numbers=False)]
    if not filled:
        return Content.EMPTY
    return Content.CATEGORIES if None in map(parse_typed_number, filled) else Content.NUMBERS


NewCells = Mapping[int, tuple[Column, Numbers]]
"""By column position: the column with any new categories added, and the values to write."""


def with_rows(dataset: Dataset, values: Numbers, target_texts: Sequence[str]) -> Dataset:
    """Append rows. Columns that are neither features nor the target get missing values.

    `values` is (rows, features), as the form holds them. Each target text is a class name, which
    may be new, or a number as typed.
    """
    cells = dict(parse_targets(dataset, target_texts))
    for column, column_values in zip(
        dataset.features, np.transpose(values).astype(float), strict=True
    ):
        codes = UNKNOWN_CATEGORY if column.is_categorical else column.missing_codes
        is_missing_value = np.isin(column_values, codes) | np.isinf(column_values)
        cells[column.position] = column, np.where(is_missing_value, np.nan, column_values)
    return with_table(dataset, append_rows(dataset.table, cells))


def with_cell(dataset: Dataset, row: int, position: int, text: str) -> Dataset:
    """Set a cell from typed text. Returns `dataset` itself if nothing changes."""
    cells = {position: parse_cells(dataset.table.columns[position], [text])}
    return _with_cells(dataset, row, cells)


def with_target_value(dataset: Dataset, row: int, text: str) -> Dataset:
    """Set a row's target from typed text, as `with_cell` does for other cells."""
    return _with_cells(dataset, row, parse_targets(dataset, [text]))


def with_rows_used(dataset: Dataset, rows: Indices, used: bool) -> Dataset:
    """Exclude rows, or include them again. They stay in the table either way."""
    table = dataset.table
    is_excluded = table.is_excluded.copy()
    is_excluded[rows] = not used
    if np.array_equal(is_excluded, table.is_excluded):
        return dataset
    edits = replace(table.edits, excluded_lines=table.lines[is_excluded])
    return with_table(dataset, replace(table, edits=edits))


def with_categories(dataset: Dataset, position: int, as_categories: bool) -> Dataset:
    """Treat a column of number codes as categories, or as numbers again."""
    return with_table(dataset, convert_column(dataset.table, position, as_categories))


def can_be_categorical(column: Column) -> bool:
    """Whether the column holds whole numbers, few enough (in its profile) to be categories."""
    profile = column_profile(column)
    is_plain = column.is_numeric and profile.is_integer and not column.is_percentage
    return is_plain and len(profile.distinct) <= limits.MAX_FEATURE_CATEGORIES


def can_be_numeric(column: Column) -> bool:
    """Whether it holds categories that are all written as numbers."""
    return column.content is Content.CATEGORIES and all(
        parse_number(word) is not None for word in column.categories
    )


def convert_column(table: Table, position: int, as_categories: bool) -> Table:
    """Convert a column between numeric and categorical, if it can be."""
    column = table.columns[position]
    if not (can_be_categorical if as_categories else can_be_numeric)(column):
        return table
    if as_categories:
        codes = column.value_counts[0]
        values = np.where(np.isnan(column.values), np.nan, np.searchsorted(codes, column.values))
        categories = tuple(map(format_number, codes))
        column = replace(
            column,
            content=Content.CATEGORIES,
            values=values,
            categories=categories,
            missing_codes=(),
        )
    else:
        numbers = np.array([*map(parse_number, column.categories), np.nan])
        values = numbers[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
        column = replace(column, content=Content.NUMBERS, values=values, categories=())
    edits = replace(table.edits, retyped=table.edits.retyped ^ {position})
    return replace(table.with_columns(column), edits=edits)


def append_rows(table: Table, cells: NewCells) -> Table:
    """Append rows, whose line numbers continue from the last one."""
    count = len(next(iter(cells.values()))[1])
    limits.check_shape(len(table) + count, len(table.columns))
    missing = np.full(count, np.nan)
    pairs = (cells.get(column.position, (column, missing)) for column in table.columns)
    columns = tuple(column.with_appended(more) for column, more in pairs)
    first = int(table.lines.max()) + 1
    lines = np.append(table.lines, np.arange(first, first + count, dtype=np.int32))
    edits = replace(table.edits, first_added_line=table.edits.first_added_line or first)
    return replace(table, columns=columns, lines=lines, edits=edits)


def set_cells(table: Table, rows: Indices, column: Column, values: Numbers) -> Table:
    """Write `values` into `rows` and record the originals. `column` may have new categories."""
    position = column.position
    edits = table.edits.with_originals(column, rows, table.lines)
    originals = dict(edits.originals)
    for row, line, value in zip(rows.tolist(), table.lines[rows].tolist(), values, strict=True):
        if (
            originals.get((line, position)) == column.format_value(value)
            and row not in column.bad_cells
        ):
            del originals[line, position]  # it has been typed back
    column = replace_values(column, rows, values)
    notes = tuple(filter(None, (_update_note(each, column, table) for each in table.notes)))
    edits = replace(table.edits, originals=originals)
    return replace(table.with_columns(column), notes=notes, edits=edits)


def with_table(dataset: Dataset, table: Table) -> Dataset:
    """Return `dataset` with the same choices, on a version of its table with the same columns."""
    old, excluded = dataset.table, dict(dataset.excluded_columns)
    if table is old:
        return dataset
    for column, before in zip(table.columns, old.columns, strict=True):
        reason = excluded.get(column.position)
        if column is before or column.position in dataset.target_columns:
            continue
        if reason is None and len(column.categories) > limits.MAX_FEATURE_CATEGORIES:
            raise ProblemError(
                DatasetProblem.TOO_MANY_VALUES,
                column=column.reference,
                limit=limits.MAX_FEATURE_CATEGORIES,
            )
        if reason is None and column.content is Content.EMPTY:
            excluded[column.position] = ExclusionReason.EMPTY
        elif reason in (ExclusionReason.EMPTY, ExclusionReason.CONSTANT):
            excluded[column.position] = (
                exclusion_reason(column, table) or ExclusionReason.NOT_YET_SELECTED
            )
    moved = replace(dataset, table=table, excluded_columns=excluded, assignments={})
    same_targets = all(table.columns[p] is old.columns[p] for p in dataset.target_columns)
    if same_targets and table.edits.excluded_lines is old.edits.excluded_lines:
        moved.reuse_row_indices(dataset)
        return check_dataset(moved)
    return check_dataset(
        transfer_class_names(_with_table_targets(moved), dataset, _with_table_targets(dataset))
    )


def _update_note(note: Note, column: Column, table: Table) -> Note | None:
    """Point a note about the bad cells of `column` at those that are not yet corrected."""
    is_about_missing = note.name in (ReadingNote.BAD_CELL, ReadingNote.BAD_TIME)
    is_about_cells = is_about_missing or note.name is ReadingNote.UNIT_DROPPED
    if not is_about_cells or note.values["column"][0] != column.position:
        return note
    if len(column.bad_cells) == len(table.columns[column.position].bad_cells):
        return note
    if not (
        rows := [r for r in column.bad_cells if np.isnan(column.values[r]) == is_about_missing]
    ):
        return None
    first = {"line": int(table.lines[min(rows)]), "text": column.bad_cells[min(rows)]}
    return Note(note.name, {**note.values, **first, "count": len(rows)})


def _with_table_targets(dataset: Dataset) -> Dataset:
    """Recompute the targets and class names from the table, ignoring renames and merges."""
    classes, targets = extract_targets(dataset.table, dataset.target_columns, dataset.task)
    return replace(dataset, classes=classes, targets=targets)


def _with_cells(dataset: Dataset, row: int, cells: NewCells) -> Dataset:
    table = dataset.table
    for column, values in cells.values():
        if row in column.bad_cells or not np.array_equal(
            column.values[[row]], values, equal_nan=True
        ):
            table = set_cells(table, np.array([row]), column, values)
    return with_table(dataset, table)


def parse_targets(dataset: Dataset, target_texts: Sequence[str]) -> NewCells:
    """Parse typed targets into cells. A renamed class is written as its other rows spell it."""
    columns = [dataset.table.columns[position] for position in dataset.target_columns]
    find = category_lookup(dataset.classes)
    indices = [find(clean_text(target_text)) for target_text in target_texts]
    indices = [i if i is not None and dataset.class_counts[i] else None for i in indices]
    example = {i: int(np.argmax(dataset.targets == i)) for i in set(indices) if i is not None}
    others = [
        target_text if i is None else ""
        for target_text, i in zip(target_texts, indices, strict=True)
    ]
    if len(columns) > 1 and (unknown := next(filter(clean_text, others), None)):
        raise ProblemError(DatasetProblem.NO_SUCH_CLASS, text=unknown, names=list(dataset.classes))
    cells = {}
    for column in columns:
        cells[column.position] = _, values = parse_cells(column, others)
        for place, index in enumerate(indices):
            if index is not None:
                values[place] = column.values[example[index]]
    return cells
