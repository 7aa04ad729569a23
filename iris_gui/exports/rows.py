"""Results as rows of cells. The first row names the columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from iris_gui.analysis.classification import Classified
from iris_gui.exports.cells import Cells, CopiedRows, number_cell
from iris_gui.language import tr
from iris_gui.tables.reading.reader import original_rows
from iris_gui.tables.table import Column
from iris_gui.training.gauge import HELD_OUT_ERROR, TEST_ERROR, TEST_MERIT, TRAIN_ERROR, TRAIN_MERIT
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot
from iris_gui.words.doubts import flags
from iris_gui.words.names import column_name, layer_names, member_name, unit_names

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
            raw = model.encoder.for_raw_values(matrix).tolist() if has_raw else None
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
    figures = (task.figure(curve[:, merit]) for merit in (TRAIN_MERIT, TEST_MERIT))
    columns = [curve[:, EPOCH].astype(int), curve[:, TRAIN_ERROR], curve[:, TEST_ERROR], *figures]
    names = [tr("Epoch"), tr("Training error"), tr("Test error"), *task.history_headings()]
    if run.split.holders(run.settings) is not None:
        columns.append(curve[:, HELD_OUT_ERROR])
        names.append(tr("Held-out error"))
    yield names
    yield from zip(*(column.tolist() for column in columns), strict=True)


def tested_columns(snapshot: Snapshot, part: slice) -> dict[str, list[object]]:
    """Return a slice of the test rows' line numbers and predictions, by column name."""
    answers, lines = snapshot.answers, snapshot.dataset.table.lines[snapshot.test_rows[part]]
    own = snapshot.model.task.test_columns(
        answers.outputs[part], answers.predictions[part], snapshot.test_targets[part]
    )
    return {tr("Line"): lines.tolist(), **own}


def tested_rows(snapshot: Snapshot) -> Iterator[Cells]:
    yield list(tested_columns(snapshot, slice(0)))
    for start in range(0, len(snapshot.test_rows), 2_000):
        yield from zip(*tested_columns(snapshot, slice(start, start + 2_000)).values(), strict=True)


def classified_rows(result: Classified) -> CopiedRows:
    """Return each input row, followed by its prediction and its abstention flag."""
    return CopiedRows(_classified(result, False), lambda: _classified(result, True))


def _classified(result: Classified, as_numbers: bool) -> Iterator[Cells]:
    answers = result.answers
    task = result.model.task
    texts = flags(result.model, result.answers)

    def added(part: slice) -> dict[str, list[object]]:
        own = task.answer_columns(answers.outputs[part], answers.predictions[part])
        return {**own, tr("Flag"): list(texts[part])}

    columns, start = result.table.columns, 0
    yield [*(column_name(c.position, c.name) for c in columns), *added(slice(0))]
    for block in original_rows(result.source, result.table):
        part = slice(start, start := start + len(block))
        own: Iterable[Cells] = zip(*block, strict=True)
        if as_numbers:
            own = map(partial(_as_read, part), columns, own)
        yield from zip(*own, *added(part).values(), strict=True)


def _as_read(part: slice, column: Column, written: Sequence[Any]) -> Cells:
    """Replace cell texts by their parsed numbers, wherever that loses no information."""
    if not column.is_numeric:
        return written
    values = column.values[part]
    numbers: list[object] = values.tolist()
    if column.is_whole:
        numbers = list(map(number_cell, values.tolist()))
    joined = "\n" + "\n".join(written)
    if all(written) and not np.isnan(values).any() and not _MORE_THAN_A_NUMBER.search(joined):
        return numbers
    return [
        text if is_gap or not text.strip() or _MORE_THAN_A_NUMBER.match("\n" + text) else number
        for text, number, is_gap in zip(written, numbers, np.isnan(values).tolist(), strict=True)
    ]
