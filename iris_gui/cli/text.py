"""Results as lines for a person at a terminal, and as facts for a script."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.folds import (
    CONTENDERS,
    GUESSING,
    LINEAR_MODEL,
    NETWORK,
    Comparison,
)
from iris_gui.analysis.experiments.starts import Starts
from iris_gui.language import listed, tr
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.task import Task
from iris_gui.training.snapshot import Snapshot
from iris_gui.words import names, verdicts
from iris_gui.words.decisions import decisions
from iris_gui.words.setting_names import settings_summary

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
        "test_outputs": snapshot.answers.outputs.tolist(),
        **snapshot.score.facts(),
        "verdict": verdicts.headline(snapshot),
        "symptom": symptom,
        "epochs": run.epoch,
        "kept_epoch": snapshot.epoch,
        "seed": run.settings.seed,
        "diverged": run.diverged,
    }


def validation_facts(comparison: Comparison) -> dict[str, Any]:
    overall = comparison.overall.tolist()
    pooled = comparison.score.facts()
    return {
        comparison.task.figure_key: overall[NETWORK],
        "folds": comparison.by_fold[NETWORK].tolist(),
        "no_hidden_layer": overall[LINEAR_MODEL],
        comparison.task.guessing_key: overall[GUESSING],
        "against_linear": comparison.against_linear,
        **{key: pooled[key] for key in ("interval", "confusion", "per_class") if key in pooled},
    }


def dataset_lines(dataset: Dataset, means: list[float | None]) -> Iterator[str]:
    yield from (names.table_title(dataset), decisions(dataset)[0], "")
    titles = names.column_names(dataset)
    rows = [
        [titles[column.position], listed(column.words) if mean is None else f"{mean:.6g}"]
        for column, mean in zip(dataset.features, means, strict=True)
    ]
    yield from _aligned([[tr("Feature"), tr("Mean or values")], *rows])


def run_lines(snapshot: Snapshot) -> Iterator[str]:
    run = snapshot.run
    yield from (names.table_title(snapshot.dataset), settings_summary(run, run.epoch), "")
    yield from (tr("Test outputs"), *_test_lines(snapshot))
    if codes := snapshot.model.task.printed_codes():
        yield from ("", tr("Codes"), *_aligned(codes))
    if len(snapshot.model.weights) == 1:  # a committee's thousands of weights would bury the score
        yield from _weight_lines(snapshot)
    symptom = diagnose(snapshot)
    remarks = [verdicts.kept_epoch(snapshot), verdicts.advice(symptom, snapshot) if symptom else ""]
    yield from (
        "",
        verdicts.headline(snapshot),
        snapshot.score.uncertainty(),
        *filter(None, remarks),
    )


def starts_lines(task: Task, result: Starts) -> Iterator[str]:
    rounded = [
        tally if isinstance(tally, int) else float(f"{tally:.3g}") for tally in result.tallies
    ]
    tallies, counts = np.unique(rounded, return_counts=True)
    rows = [
        [str(tally), str(count), "#" * -(-_LONGEST_BAR * count // counts.max())]
        for tally, count in zip(tallies[::-1], counts[::-1], strict=True)
    ]
    yield from _aligned([[task.tally_name(result.total), tr("Runs"), ""], *rows])
    yield from ("", task.starts_summary(result.tallies, result.total))


def validation_lines(comparison: Comparison) -> Iterator[str]:
    titles = verdicts.contender_names(comparison)
    rows = [[titles[each], verdicts.fold_figures(comparison, each)] for each in CONTENDERS]
    yield from _aligned([["", comparison.task.figure_name()], *rows])
    yield from ("", verdicts.validation_summary(comparison))


def _test_lines(snapshot: Snapshot) -> Iterator[str]:
    answers, lines = snapshot.answers, snapshot.dataset.table.lines[snapshot.test_rows]
    columns = [
        ["#", *map(str, range(1, len(lines) + 1))],
        [tr("Line"), *map(str, lines.tolist())],
        *snapshot.model.task.printed_columns(
            answers.outputs, answers.predictions, snapshot.test_targets
        ),
    ]
    return _side_by_side(columns)


def _weight_lines(snapshot: Snapshot) -> Iterator[str]:
    model = snapshot.model
    units = names.unit_names(model)
    scale = names.weight_units(snapshot.run.settings.standardise)
    layers = zip(names.layer_names(model), model.matrices[0], strict=True)
    for layer, (title, matrix) in enumerate(layers):
        yield from ("", tr("Weights") + f": {title}" + ("" if layer else f" ({scale})"))
        sources = zip([*units[layer], tr("Bias")], matrix.tolist(), strict=True)
        body = [[name, *(f"{weight: .6f}" for weight in weights)] for name, weights in sources]
        yield from _aligned([["", *units[layer + 1]], *body])


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    return _side_by_side(zip(*rows, strict=True))


def _side_by_side(columns: Iterable[Sequence[str]]) -> Iterator[str]:
    return ("  ".join(row).rstrip() for row in zip(*map(_padded, columns), strict=True))


def _padded(cells: Sequence[str]) -> list[str]:
    widths = list(map(len if "".join(cells).isascii() else _width, cells))
    widest = max(widths)
    return [cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)]


def _width(text: str) -> int:
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide
