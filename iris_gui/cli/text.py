"""Results as lines for a person at a terminal, and as facts for a script."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.cross_validation import (
    BASELINE,
    COMPARED_MODELS,
    LINEAR_MODEL,
    NETWORK,
    ModelComparison,
)
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.language import format_list, tr
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.task import Task
from iris_gui.text import names, verdicts
from iris_gui.text.decisions import decision_lines
from iris_gui.text.setting_names import settings_summary
from iris_gui.training.snapshot import Snapshot

_LONGEST_BAR = 40


def column_facts(dataset: Dataset) -> dict[str, Any]:
    keys = [column.name or column.position for column in dataset.table.columns]
    targets = [keys[position] for position in dataset.target_columns]
    return {
        "label": targets if len(targets) > 1 else targets[0],
        "task": dataset.task,
        "group": keys[dataset.group.position] if dataset.group else None,
    }


def run_facts(snapshot: Snapshot) -> dict[str, Any]:
    run, model, symptom = snapshot.run, snapshot.model, diagnose(snapshot)
    members = [[matrix.tolist() for matrix in member] for member in model.matrices]
    return {
        **column_facts(snapshot.dataset),
        "initial_weights": [m.tolist() for m in run.network.matrices(run.states[0][0, 0])],
        "weights": members[0],
        "other_members": members[1:],
        "test_lines": snapshot.dataset.table.lines[snapshot.test_rows].tolist(),
        "test_outputs": snapshot.predictions.outputs.tolist(),
        **snapshot.score.facts(),
        "verdict": verdicts.headline(snapshot),
        "symptom": symptom,
        "epochs": run.epoch,
        "kept_epoch": snapshot.epoch,
        "seed": run.settings.seed,
        "diverged": run.diverged,
    }


def validation_facts(comparison: ModelComparison) -> dict[str, Any]:
    overall = comparison.overall.tolist()
    pooled = comparison.score.facts()
    return {
        comparison.task.metric_key: overall[NETWORK],
        "folds": comparison.by_fold[NETWORK].tolist(),
        "no_hidden_layer": overall[LINEAR_MODEL],
        comparison.task.baseline_key: overall[BASELINE],
        "against_linear": comparison.against_linear,
        **{key: pooled[key] for key in ("interval", "confusion", "per_class") if key in pooled},
    }


def dataset_lines(dataset: Dataset, means: list[float | None]) -> Iterator[str]:
    yield from (names.table_title(dataset), decision_lines(dataset)[0], "")
    titles = names.column_names(dataset)
    rows = [
        [titles[column.position], format_list(column.categories) if mean is None else f"{mean:.6g}"]
        for column, mean in zip(dataset.features, means, strict=True)
    ]
    yield from _align_rows([[tr("Feature"), tr("Mean or values")], *rows])


def run_lines(snapshot: Snapshot) -> Iterator[str]:
    run = snapshot.run
    yield from (names.table_title(snapshot.dataset), settings_summary(run, run.epoch), "")
    yield from (tr("Test outputs"), *_test_lines(snapshot))
    if codes := snapshot.model.task.printed_codes():
        yield from ("", tr("Codes"), *_align_rows(codes))
    if len(snapshot.model.weights) == 1:  # a committee's thousands of weights would bury the score
        yield from _weight_lines(snapshot)
    symptom = diagnose(snapshot)
    remarks = [
        verdicts.best_epoch_text(snapshot),
        verdicts.symptom_advice(symptom, snapshot) if symptom else "",
    ]
    yield from (
        "",
        verdicts.headline(snapshot),
        snapshot.score.uncertainty(),
        *filter(None, remarks),
    )


def starts_lines(task: Task, result: SeedSweep) -> Iterator[str]:
    rounded = [
        score if isinstance(score, int) else float(f"{score:.3g}") for score in result.scores
    ]
    scores, counts = np.unique(rounded, return_counts=True)
    rows = [
        [str(score), str(count), "#" * -(-_LONGEST_BAR * count // counts.max())]
        for score, count in zip(scores[::-1], counts[::-1], strict=True)
    ]
    yield from _align_rows([[task.run_score_name(result.total), tr("Runs"), ""], *rows])
    yield from ("", task.starts_summary(result.scores, result.total))


def validation_lines(comparison: ModelComparison) -> Iterator[str]:
    titles = verdicts.compared_model_names(comparison)
    rows = [[titles[each], verdicts.fold_score_text(comparison, each)] for each in COMPARED_MODELS]
    yield from _align_rows([["", comparison.task.metric_name()], *rows])
    yield from ("", verdicts.validation_summary(comparison))


def _test_lines(snapshot: Snapshot) -> Iterator[str]:
    answers, lines = snapshot.predictions, snapshot.dataset.table.lines[snapshot.test_rows]
    columns = [
        ["#", *map(str, range(1, len(lines) + 1))],
        [tr("Line"), *map(str, lines.tolist())],
        *snapshot.model.task.printed_columns(
            answers.outputs, answers.y_pred, snapshot.test_targets
        ),
    ]
    return _join_columns(columns)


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
