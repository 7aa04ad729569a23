"""A table as the user has mended it, as rows of cells."""

import math
from collections.abc import Iterator

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.exports.cells import BLOCK_CELLS, Cells, number_cell
from iris_gui.tables.cells import parse_number
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Column
from iris_gui.words.names import column_name


def table_rows(dataset: Dataset) -> Iterator[Cells]:
    """Yield the edited table, without excluded rows and with the classes' current names."""
    table = dataset.table
    if any(column.name for column in table.columns):
        yield [column_name(column.position, column.name) for column in table.columns]
    rows = np.flatnonzero(~table.is_left_out)
    step = max(1, BLOCK_CELLS // len(table.columns))
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        columns = [_cells(column, block) for column in table.columns]
        if dataset.classes and len(dataset.target_columns) == 1:
            position = dataset.target_columns[0]
            columns[position] = _renamed(columns[position], dataset, block)
        yield from zip(*columns, strict=True)


def _cells(column: Column, rows: Indices) -> list[object]:
    """Return one column's cells. A bad cell keeps its original text."""

    def cell(row: int, value: float) -> object:
        if math.isnan(value):
            return "" if _was_made_a_gap(text := column.flaws.get(row, "")) else text
        if not column.is_numeric:
            return column.words[int(value)]
        return number_cell(value)

    return list(map(cell, rows.tolist(), column.values[rows].tolist()))


def _was_made_a_gap(text: str) -> bool:
    """Whether this is a number marked as missing, which would read back as a number."""
    return bool(text) and parse_number(text) is not None


def _renamed(cells: list[object], dataset: Dataset, rows: Indices) -> list[object]:
    """Replace labels by class names. A numeric label stays a number unless it was renamed."""
    return [
        cell if index < 0 or str(cell) == dataset.classes[index] else dataset.classes[index]
        for cell, index in zip(cells, dataset.class_indices[rows].tolist(), strict=True)
    ]
