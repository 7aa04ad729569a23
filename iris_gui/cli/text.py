"""Results as lines for a person at a terminal."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.ablation import Ablation
from iris_gui.analysis.experiments.cross_validation import (
    COMPARED_MODELS,
    ModelComparison,
)
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.analysis.label_review import LabelReview
from iris_gui.arrays import Floats, Numbers
from iris_gui.language import format_list, tr
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.profile import column_profile
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tables.table import Column
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Task
from iris_gui.text import leaks, names, verdicts
from iris_gui.text.decisions import decision_lines
from iris_gui.text.label_review import review_summary, suspect_lines_text
from iris_gui.text.setting_names import settings_summary
from iris_gui.text.tasks import task_text
from iris_gui.text.tasks.classification import ClassificationText
from iris_gui.text.tasks.regression import RegressionText
from iris_gui.training.snapshot import Snapshot

_LONGEST_BAR = 40


def dataset_lines(dataset: Dataset, means: list[float | None]) -> Iterator[str]:
    yield from (names.table_title(dataset), decision_lines(dataset)[0], "")
    if dataset.table.is_embedded:
        return
    titles = names.column_names(dataset)
    rows = [
        [titles[column.position], _values_text(column) if mean is None else f"{mean:.6g}"]
        for column, mean in zip(dataset.features, means, strict=True)
    ]
    yield from _align_rows([[tr("Feature"), tr("Mean or values")], *rows])


def _values_text(column: Column) -> str:
    if not column.is_temporal:
        return format_list(column.categories)
    profile = column_profile(column)
    low, high = map(column.format_value, (profile.low, profile.high))
    return tr("{low} to {high}").format(low=low, high=high)


def run_lines(snapshot: Snapshot, ablation: Ablation | None) -> Iterator[str]:
    run = snapshot.run
    yield from (names.table_title(snapshot.dataset), settings_summary(run, run.epoch), "")
    yield from (tr("Test outputs"), *_test_lines(snapshot))
    if isinstance(task := snapshot.model.task, Classification):
        yield from ("", tr("Codes"), *_align_rows(_codes(task)))
    # A committee's weights, or an image's, are thousands, and would bury the score.
    if len(snapshot.model.weights) == 1 and not snapshot.model.schema.is_embedded:
        yield from _weight_lines(snapshot)
    symptom = diagnose(snapshot)
    remarks = [
        verdicts.best_epoch_text(snapshot),
        verdicts.symptom_advice(symptom, snapshot) if symptom else "",
    ]
    yield from (
        "",
        leaks.verdict(snapshot, ablation),
        leaks.uncertainty(snapshot, ablation),
        *leaks.command_line_advice(snapshot.dataset),
        *filter(None, remarks),
    )


def starts_lines(task: Task, result: SeedSweep, noun: RowNoun) -> Iterator[str]:
    rounded = [
        score if isinstance(score, int) else float(f"{score:.3g}") for score in result.scores
    ]
    scores, counts = np.unique(rounded, return_counts=True)
    rows = [
        [str(score), str(count), "#" * -(-_LONGEST_BAR * count // counts.max())]
        for score, count in zip(scores[::-1], counts[::-1], strict=True)
    ]
    score_name = task_text(task).run_score_name(result.total, noun)
    yield from _align_rows([[score_name, tr("Runs"), ""], *rows])
    yield from ("", task_text(task).starts_summary(result.scores, result.total))


def validation_lines(
    dataset: Dataset, comparison: ModelComparison, review: LabelReview
) -> Iterator[str]:
    shown, titles = comparison.leading, verdicts.compared_model_names(comparison.task)
    rows = [[titles[each], verdicts.fold_score_text(shown, each)] for each in COMPARED_MODELS]
    yield from _align_rows([["", leaks.validation_metric_title(dataset, comparison)], *rows])
    yield from ("", leaks.validation_verdict(dataset, comparison))
    yield from leaks.command_line_advice(dataset)
    if review.suspect_count:
        yield from ("", review_summary(review), suspect_lines_text(review))


def _test_lines(snapshot: Snapshot) -> Iterator[str]:
    answers, lines = snapshot.predictions, snapshot.dataset.table.lines[snapshot.test_rows]
    columns = [
        ["#", *map(str, range(1, len(lines) + 1))],
        [tr("Line"), *map(str, lines.tolist())],
        *_TEST_COLUMNS[snapshot.model.task.name](
            snapshot.model.task, answers.outputs, answers.y_pred, snapshot.test_targets
        ),
    ]
    return _join_columns(columns)


def _class_columns(
    task: Classification, outputs: Floats, predictions: Numbers, targets: Numbers
) -> list[list[str]]:
    text = ClassificationText(task)
    codes = [code for code, _ in _codes(task)]
    numbers = zip(text.output_names(), outputs.T.tolist(), strict=True)
    is_error, wrong = task.is_error(predictions, targets), tr("wrong")
    return [
        *([name, *(f"{output:.10f}" for output in column)] for name, column in numbers),
        [tr("Ideal"), *(codes[index] for index in task.strata(targets).tolist())],
        [tr("Really"), *text.class_names(targets)],
        [tr("Answer"), *text.class_names(predictions)],
        ["", *(wrong if is_miss else "" for is_miss in is_error.tolist())],
    ]


def _number_columns(
    task: Regression, outputs: Floats, predictions: Numbers, targets: Numbers
) -> list[list[str]]:
    text = RegressionText(task)
    is_error = task.is_error(predictions, targets)
    return [
        [tr("Really"), *map(text.format_value, targets.tolist())],
        [tr("Answer"), *map(text.format_value, predictions.tolist())],
        ["", *map(text.format_interval, predictions.tolist())],
        ["", *(tr("outside") if is_miss else "" for is_miss in is_error.tolist())],
    ]


_TEST_COLUMNS: dict[TaskName, Callable[[Any, Floats, Numbers, Numbers], list[list[str]]]] = {
    TaskName.CLASSIFICATION: _class_columns,
    TaskName.REGRESSION: _number_columns,
}
"""The test rows as columns of cells. Each column begins with its heading."""


def _codes(task: Classification) -> list[tuple[str, str]]:
    codes = ("(" + ", ".join(f"{value:.0f}" for value in code) + ")" for code in task.codes)
    return list(zip(codes, task.names, strict=True))


def _weight_lines(snapshot: Snapshot) -> Iterator[str]:
    model = snapshot.model
    units = names.unit_names(model)
    scale = names.weight_units(snapshot.run.settings.standardise)
    layers = zip(names.layer_names(model), model.matrices[0], strict=True)
    for layer, (title, matrix) in enumerate(layers):
        yield from ("", tr("Weights") + f": {title}" + ("" if layer else f" ({scale})"))
        sources = zip([*units[layer], tr("Bias")], matrix.tolist(), strict=True)
        body = [[name, *(f"{weight: .6f}" for weight in weights)] for name, weights in sources]
        yield from _align_rows([["", *units[layer + 1]], *body])


def _align_rows(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    return _join_columns(zip(*rows, strict=True))


def _join_columns(columns: Iterable[Sequence[str]]) -> Iterator[str]:
    return ("  ".join(row).rstrip() for row in zip(*map(_pad_cells, columns), strict=True))


def _pad_cells(cells: Sequence[str]) -> list[str]:
    widths = list(map(len if "".join(cells).isascii() else _display_width, cells))
    widest = max(widths)
    return [cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)]


def _display_width(text: str) -> int:
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide
