"""Appends the rows of another table to a dataset, matching the columns by name."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Problem, ProblemError, naming_file
from iris_gui.tables.cells import name_key
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.column_matching import match_columns
from iris_gui.tables.editing.edits import (
    NewCells,
    append_rows,
    parse_cells,
    parse_targets,
    with_table,
)
from iris_gui.tables.inference import iris
from iris_gui.tables.matching import convert_values, match_features
from iris_gui.tables.schema import dataset_schema
from iris_gui.tables.table import Column, Table


def has_same_header(dataset: Dataset, other: Table) -> bool:
    """Whether `other` names every column that is used, in any order, and none that is unknown."""
    known = {column.position: name_key(column.name) for column in dataset.table.columns}
    used = {name for position, name in known.items() if position not in dataset.excluded_columns}
    given = {name_key(column.name) for column in other.columns}
    return "" not in used and used <= given <= set(known.values())


def append_table(dataset: Dataset, other: Table) -> Dataset:
    """Append `other`, which needs the features and the target. Other columns may be absent."""
    with naming_file(other.name):
        table, column_map = dataset.table, _match_appended_columns(dataset, other)
        cells = {
            p: convert_cells(table.columns[p], other.columns[at]) for p, at in column_map.items()
        }
        if dataset.classes and len(dataset.target_columns) == 1:
            cells |= _convert_classes(dataset, other.columns[column_map[dataset.target_columns[0]]])
        table = replace(
            append_rows(table, cells),
            sources=table.sources + other.sources,
            thumbnails={**table.thumbnails, **other.thumbnails},
        )
        return with_table(dataset, table)


def convert_cells(column: Column, given: Column) -> tuple[Column, Numbers]:
    """Return `column` with any new categories, and the values of `given` in its encoding."""
    if column.spec.is_continuous:
        values = convert_values(given, column.spec)
        return column, np.where(np.isin(values, column.missing_codes), np.nan, values)
    texts, codes = _factorize(given)
    column, values = parse_cells(column, texts)
    return column, values[codes]


def _match_appended_columns(dataset: Dataset, other: Table) -> Mapping[int, int]:
    """Map the dataset's column positions to those of the same columns in `other`."""
    table, (found, _) = dataset.table, match_features(other, dataset_schema(dataset))
    features = {column.position: at for column, at in zip(dataset.features, found, strict=True)}
    column_map = match_columns(table, other)
    column_map = {position: at for position, at in column_map.items() if at not in found} | features
    if missing := [
        table.columns[p].reference for p in dataset.target_columns if p not in column_map
    ]:
        raise ProblemError(Problem.TARGETS_MISSING, columns=missing)
    return column_map


def _convert_classes(dataset: Dataset, given: Column) -> NewCells:
    texts, codes = _factorize(given)
    if dataset.is_iris:  # Iris-setosa is setosa
        class_by_species = {iris.species_index(name): name for name in dataset.classes}
        class_by_species.pop(None, None)
        texts = [class_by_species.get(iris.species_index(text), text) for text in texts]
    return {
        p: (column, values[codes]) for p, (column, values) in parse_targets(dataset, texts).items()
    }


def _factorize(column: Column) -> tuple[list[str], Indices]:
    """Return the distinct texts of the cells, and (rows,) the index of each row's text."""
    distinct = column.value_counts[0]
    texts = [*map(column.format_value, distinct), ""]  # NaN sorts after every value
    codes = np.searchsorted(distinct, column.values)
    for row, text in column.bad_cells.items():
        codes[row] = len(texts)
        texts.append(text)
    return texts, codes
