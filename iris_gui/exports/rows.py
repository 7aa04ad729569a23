"""Tables, weights and predictions as rows of cells. The first row names the columns."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from iris_gui.analysis.batch_predict import BatchPrediction
from iris_gui.arrays import Indices, Numbers
from iris_gui.exports.literal_text import (
    CategoryCells,
    blocks_with_header,
    category_cells,
    missing_number_cell,
    with_header,
)
from iris_gui.exports.sheets import (
    BLOCK_CELLS,
    Block,
    Cells,
    NumberTexts,
    SourceRows,
    are_plain_numbers,
    number_cell,
)
from iris_gui.language import tr
from iris_gui.tables.cells import format_number, parse_number
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.embedding.table import shown_columns
from iris_gui.tables.reading.reader import original_columns
from iris_gui.tables.table import Column
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.abstention import row_warnings
from iris_gui.text.names import column_name, feature_names, layer_names, member_name, unit_names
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
    """Return each input row, followed by its prediction, its flag and any contributions."""

    def blocks(decimal: str | None) -> Iterator[Block]:
        names = [
            column_name(column.position, column.name) for column in shown_columns(result.table)
        ]
        added = [
            *_predicted_cells(result, slice(0)),
            tr("Flag"),
            *_explanation_cells(result, slice(0)),
        ]
        yield from blocks_with_header([*names, *added], _batch_blocks(result, decimal))

    return SourceRows(blocks)


def _predicted_cells(result: BatchPrediction, part: slice) -> dict[str, list[object]]:
    outputs, y_pred = result.predictions.outputs[part], result.predictions.y_pred[part]
    return task_text(result.model.task).prediction_columns(outputs, y_pred)


def _batch_blocks(result: BatchPrediction, decimal: str | None) -> Iterator[Block]:
    flags = row_warnings(result.model, result.predictions)
    columns, start = shown_columns(result.table), 0
    marked = {
        column: found
        for column in columns
        if (found := category_cells(column.name, column.categories, column.values)).has_marks
    }
    task = result.model.task
    classes = task.classes if isinstance(task, Classification) else ()
    answers = _class_cells("", classes, result.predictions.y_pred.astype(float), are_numbers=True)
    for written in original_columns(result.source, result.table):
        part = slice(start, start := start + len(written[0]))
        cells: list[Cells] = [
            _source_cells(column, part, texts, decimal)
            for column, texts in zip(columns, written, strict=True)
        ]
        for column, found in marked.items():
            cells[column.position] = found.for_codes(column.values[part])
        predicted: list[Cells] = list(_predicted_cells(result, part).values())
        if answers.has_marks:
            predicted[0] = answers.for_codes(result.predictions.y_pred[part].astype(float))
        explained = _explanation_cells(result, part).values()
        yield Block([*cells, *predicted, flags[part], *explained], len(written[0]))


def _explanation_cells(result: BatchPrediction, part: slice) -> dict[str, list[object]]:
    if result.explanations is None:
        return {}
    heading, names = tr("Contribution: {name}"), feature_names(result.model.schema)
    contributions = zip(names, result.explanations.contributions[part].T.tolist(), strict=True)
    return {
        tr("Baseline"): result.explanations.baselines[part].tolist(),
        **{heading.format(name=name): column for name, column in contributions},
    }


def _source_cells(column: Column, part: slice, written: list[str], decimal: str | None) -> Cells:
    """Return a column's cells in the form that `SourceRows` describes."""
    if decimal == "." or not column.is_numeric:
        return written
    values = column.values[part]
    return (decimal and _respelled(written, values, decimal)) or _parsed(column, values, written)


def _respelled(written: list[str], values: Numbers, decimal: str) -> NumberTexts | None:
    """Swap the decimal mark of plain numbers, which is much quicker than formatting them anew."""
    joined = "\n".join(written).replace(",", ".")
    if not are_plain_numbers(joined, len(written)):
        return None
    if any(written[row] for row in np.flatnonzero(np.isnan(values)).tolist()):
        return None
    for row in np.flatnonzero(np.abs(values) >= 1000).tolist():  # a mark may separate thousands
        text = written[row].replace(",", ".")
        if text.count(".") > 1 or float(text) != values[row]:
            return None
    return NumberTexts(joined.replace(".", decimal).split("\n"))


def _parsed(column: Column, values: Numbers, written: list[str]) -> Cells:
    """Replace cell texts by their parsed numbers, wherever that loses no information."""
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
    columns = shown_columns(dataset.table)
    names = [column_name(column.position, column.name) for column in columns]
    is_unnamed = not any(column.name for column in columns)
    yield from with_header(names, _table_body(dataset), optional=is_unnamed)


def _table_body(dataset: Dataset) -> Iterator[Cells]:
    table = dataset.table
    rows = np.flatnonzero(~table.is_excluded)
    writers = [_column_writer(dataset, column, rows) for column in shown_columns(table)]
    step = max(1, BLOCK_CELLS // len(table.columns))
    for start in range(0, len(rows), step):
        yield from zip(*(write(rows[start : start + step]) for write in writers), strict=True)


def _column_writer(dataset: Dataset, column: Column, rows: Indices) -> Callable[[Indices], Cells]:
    """Return a function that gives the column's cells for any part of `rows`."""
    if dataset.classes and dataset.target_columns == (column.position,):
        codes = dataset.targets
        cells = _class_cells(column.name, dataset.classes, codes[rows], column.is_numeric)
    elif column.is_numeric:
        return partial(_number_cells, column, missing_number_cell(column, rows))
    elif column.is_categorical:
        codes = column.values
        cells = category_cells(column.name, column.categories, codes[rows])
    else:
        return lambda part: [column.cell_text(row) for row in part.tolist()]
    return lambda part: _with_bad_cells(column, part, cells.for_codes(codes[part]))


def _class_cells(
    name: str, classes: Sequence[str], codes: Numbers, are_numbers: bool
) -> CategoryCells:
    """If `are_numbers`, classes stay numbers as long as none has been given another name."""
    numbers = [number for number in map(parse_number, classes) if number is not None]
    if are_numbers and list(map(format_number, numbers)) == list(classes):
        return CategoryCells(list(map(number_cell, numbers)))
    return category_cells(name, classes, codes)


def _number_cells(column: Column, missing: str, rows: Indices) -> Cells:
    cells: list[object] = [
        missing if math.isnan(value) else number_cell(value)
        for value in column.values[rows].tolist()
    ]
    return _with_bad_cells(column, rows, cells)


def _with_bad_cells(column: Column, rows: Indices, cells: list[object]) -> Cells:
    """A bad cell keeps its text, unless it is a missing code, which would read back as a number."""
    if column.bad_cells:
        for index in np.flatnonzero(np.isnan(column.values[rows])).tolist():
            text = column.bad_cells.get(int(rows[index]))
            if text and parse_number(text) is None:
                cells[index] = text
    return cells
