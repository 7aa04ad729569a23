"""Appends the rows of another table to a dataset, matching the columns by name."""

from collections.abc import Mapping

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import ProblemError, concerning
from iris_gui.notes.work import Problem
from iris_gui.tables.cells import name_key
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing import iris
from iris_gui.tables.matching import match_features, values_like
from iris_gui.tables.mending.counterparts import counterparts
from iris_gui.tables.mending.edits import NewCells, lengthened, on_table, read_answers
from iris_gui.tables.mending.typing_in import read_typed
from iris_gui.tables.outline import heading_of, outline_of
from iris_gui.tables.table import Column, Table


def has_same_header(dataset: Dataset, other: Table) -> bool:
    """Whether `other` names every column that is used, in any order, and none that is unknown."""
    known = {column.position: name_key(column.name) for column in dataset.table.columns}
    used = {name for position, name in known.items() if position not in dataset.left_out}
    given = {name_key(column.name) for column in other.columns}
    return "" not in used and used <= given <= set(known.values())


def with_rows_of(dataset: Dataset, other: Table) -> Dataset:
    """Append `other`, which needs the features and the target. Other columns may be absent."""
    with concerning(other.name):
        table, places = dataset.table, _places(dataset, other)
        cells = {p: cells_like(table.columns[p], other.columns[at]) for p, at in places.items()}
        if dataset.classes and len(dataset.target_columns) == 1:
            cells |= _classes_like(dataset, other.columns[places[dataset.target_columns[0]]])
        return on_table(dataset, lengthened(table, cells))


def cells_like(column: Column, given: Column) -> tuple[Column, Numbers]:
    """Return `column` with any new categories, and the values of `given` in its encoding."""
    if column.is_numeric:
        values = values_like(given, heading_of(column))
        return column, np.where(np.isin(values, column.gap_codes), np.nan, values)
    texts, of_row = _texts_in(given)
    column, values = read_typed(column, texts)
    return column, values[of_row]


def _places(dataset: Dataset, other: Table) -> Mapping[int, int]:
    """Map the dataset's column positions to those of the same columns in `other`."""
    table, (found, _) = dataset.table, match_features(other, outline_of(dataset))
    features = {column.position: at for column, at in zip(dataset.features, found, strict=True)}
    places = counterparts(table, other)
    is_unnamed = not all(any(c.name for c in each.columns) for each in (table, other))
    if is_unnamed and len(table.columns) == len(other.columns):
        places = {position: position for position in range(len(table.columns))}
    places = {position: at for position, at in places.items() if at not in found} | features
    if missing := [table.columns[p].reference for p in dataset.target_columns if p not in places]:
        raise ProblemError(Problem.ANSWERS_MISSING, columns=missing)
    return places


def _classes_like(dataset: Dataset, given: Column) -> NewCells:
    texts, of_row = _texts_in(given)
    if dataset.is_iris:  # Iris-setosa is setosa
        own = {iris.species_of(name): name for name in dataset.classes}
        own.pop(None, None)
        texts = [own.get(iris.species_of(text), text) for text in texts]
    return {
        p: (column, values[of_row]) for p, (column, values) in read_answers(dataset, texts).items()
    }


def _texts_in(column: Column) -> tuple[list[str], Indices]:
    """Return the distinct texts of the cells, and (rows,) the index of each row's text."""
    distinct = column.tally[0]
    texts = [*map(column.text_of, distinct), ""]  # NaN sorts after every value
    of_row = np.searchsorted(distinct, column.values)
    for row, text in column.flaws.items():
        of_row[row] = len(texts)
        texts.append(text)
    return texts, of_row
