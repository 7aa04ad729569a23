"""Tables, weights and predictions as rows of cells. The first row names the columns."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from iris_gui.analysis.batch_predict import BatchPrediction
from iris_gui.arrays import Indices
from iris_gui.exports.sheets import BLOCK_CELLS, Cells, SourceRows, number_cell
from iris_gui.language import tr
from iris_gui.tables.cells import parse_number
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.reading.reader import original_rows
from iris_gui.tables.table import Column
from iris_gui.text.abstention import row_warnings
from iris_gui.text.names import column_name, layer_names, member_name, unit_names
from iris_gui.text.tasks import task_text
from iris_gui.training.evaluator import (
    TEST_ERROR,
    TEST_SCORE,
    TRAIN_ERROR,
    TRAIN_SCORE,
    VALIDATION_ERROR,
)
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot

_MORE_THAN_A_NUMBER = re.compile(r"\n *(0\d|\d{16,} *$|[<>≤≥≦≧＜＞])", re.MULTILINE)
"""An id such as 007, one with more digits than Excel keeps, or a bound such as <0.05."""


def weight_rows(snapshot: Snapshot) -> Iterator[Cells]:
    """Yield a row per weight. With linear scaling, the first layer's are also unscaled."""
    model = snapshot.model
    units, members = unit_names(model), len(model.weights)
    yield [tr("Layer"), tr("From"), tr("To"), tr("Weight"), tr("Weight for raw values")]
    for member, matrices in enumerate(model.matrices):
        prefix = f"{member_name(member, members)}: " if members > 1 else ""
        for layer, (name, matrix) in enumerate(zip(layer_names(model), matrices, strict=True)):
            has_raw = layer == 0 and model.encoder.is_linear
            raw = model.encoder.to_raw_weights(matrix).tolist() if has_raw else None
            for i, source in enumerate([*units[layer], tr("Bias")]):
                for j, target in enumerate(units[layer + 1]):
                    yield [
                        prefix + name,
                        source,
                        target,
                        float(matrix[i, j]),
                        raw[i][j] if raw else "",
                    ]


def history_rows(snapshot: Snapshot) -> Iterator[Cells]:
    """Yield a row per epoch, with its losses and scores."""
    run, task = snapshot.run, snapshot.model.task
    curve = run.curve if snapshot.is_result else run.curve_to(snapshot.epoch)
    scores = (task.metric(curve[:, column_index]) for column_index in (TRAIN_SCORE, TEST_SCORE))
    columns = [curve[:, EPOCH].astype(int), curve[:, TRAIN_ERROR], curve[:, TEST_ERROR], *scores]
    names = [
        tr("Epoch"),
        tr("Training error"),
        tr("Test error"),
        *task_text(task).history_headings(),
    ]
    if run.split.validation_folds(run.settings) is not None:
        columns.append(curve[:, VALIDATION_ERROR])
        names.append(tr("Held-out error"))
    yield names
    yield from zip(*(column.tolist() for column in columns), strict=True)


def prediction_columns(snapshot: Snapshot, part: slice) -> dict[str, list[object]]:
    """Return a slice of the test rows' line numbers and predictions, by column name."""
    predicted, lines = snapshot.predictions, snapshot.dataset.table.lines[snapshot.test_rows[part]]
    cells = task_text(snapshot.model.task).test_columns(
        predicted.outputs[part], predicted.y_pred[part], snapshot.test_targets[part]
    )
    return {tr("Line"): lines.tolist(), **cells}


def prediction_rows(snapshot: Snapshot) -> Iterator[Cells]:
    yield list(prediction_columns(snapshot, slice(0)))
    for start in range(0, len(snapshot.test_rows), 2_000):
        yield from zip(
            *prediction_columns(snapshot, slice(start, start + 2_000)).values(), strict=True
        )


def batch_prediction_rows(result: BatchPrediction) -> SourceRows:
    """Return each input row, followed by its prediction and its abstention flag."""
    return SourceRows(_batch_rows(result, False), lambda: _batch_rows(result, True))


def _batch_rows(result: BatchPrediction, as_numbers: bool) -> Iterator[Cells]:
    predicted = result.predictions
    task = result.model.task
    texts = row_warnings(result.model, result.predictions)

    def added(part: slice) -> dict[str, list[object]]:
        cells = task_text(task).prediction_columns(predicted.outputs[part], predicted.y_pred[part])
        return {**cells, tr("Flag"): list(texts[part])}

    columns, start = result.table.columns, 0
    yield [*(column_name(c.position, c.name) for c in columns), *added(slice(0))]
    for block in original_rows(result.source, result.table):
        part = slice(start, start := start + len(block))
        cells: Iterable[Cells] = zip(*block, strict=True)
        if as_numbers:
            cells = map(partial(_parsed_cells, part), columns, cells)
        yield from zip(*cells, *added(part).values(), strict=True)


def _parsed_cells(part: slice, column: Column, written: Sequence[Any]) -> Cells:
    """Replace cell texts by their parsed numbers, wherever that loses no information."""
    if not column.is_numeric:
        return written
    values = column.values[part]
    numbers: list[object] = values.tolist()
    if column.is_integer:
        numbers = list(map(number_cell, values.tolist()))
    joined = "\n" + "\n".join(written)
    if all(written) and not np.isnan(values).any() and not _MORE_THAN_A_NUMBER.search(joined):
        return numbers
    return [
        text if is_missing or not text.strip() or _MORE_THAN_A_NUMBER.match("\n" + text) else number
        for text, number, is_missing in zip(
            written, numbers, np.isnan(values).tolist(), strict=True
        )
    ]


def table_rows(dataset: Dataset) -> Iterator[Cells]:
    """Yield the edited table, without excluded rows and with the classes' current names."""
    table = dataset.table
    if any(column.name for column in table.columns):
        yield [column_name(column.position, column.name) for column in table.columns]
    rows = np.flatnonzero(~table.is_excluded)
    step = max(1, BLOCK_CELLS // len(table.columns))
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        columns = [_column_cells(column, block) for column in table.columns]
        if dataset.classes and len(dataset.target_columns) == 1:
            position = dataset.target_columns[0]
            columns[position] = _with_class_names(columns[position], dataset, block)
        yield from zip(*columns, strict=True)


def _column_cells(column: Column, rows: Indices) -> list[object]:
    """Return one column's cells. A bad cell keeps its original text."""

    def cell(row: int, value: float) -> object:
        if math.isnan(value):
            return "" if _is_missing_code(text := column.bad_cells.get(row, "")) else text
        if not column.is_numeric:
            return column.categories[int(value)]
        return number_cell(value)

    return list(map(cell, rows.tolist(), column.values[rows].tolist()))


def _is_missing_code(text: str) -> bool:
    """Whether this is a number marked as missing, which would read back as a number."""
    return bool(text) and parse_number(text) is not None


def _with_class_names(cells: list[object], dataset: Dataset, rows: Indices) -> list[object]:
    """Replace labels by class names. A numeric label stays a number unless it was renamed."""
    return [
        cell if index < 0 or str(cell) == dataset.classes[index] else dataset.classes[index]
        for cell, index in zip(cells, dataset.class_indices[rows].tolist(), strict=True)
    ]
