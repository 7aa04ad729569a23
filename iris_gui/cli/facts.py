"""Results as the JSON objects of `--json`. docs/reference/command-line.md lists their keys."""

from typing import Any

import numpy as np

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.ablation import Ablation
from iris_gui.analysis.experiments.cross_validation import (
    BASELINE,
    LINEAR_MODEL,
    NETWORK,
    ModelComparison,
)
from iris_gui.analysis.experiments.subsampling import Subsample
from iris_gui.analysis.label_changes import ScoreInflation, holdout_inflation
from iris_gui.analysis.time_series import naive_score
from iris_gui.api.results import ablation_facts, score_facts
from iris_gui.arrays import Floats, Numbers
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.inference.series import time_order
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Score, Task
from iris_gui.text import leaks
from iris_gui.text.tasks.classification import ClassificationText
from iris_gui.training.snapshot import Snapshot

METRIC_KEYS = {TaskName.CLASSIFICATION: "accuracy", TaskName.REGRESSION: "rmse"}
BASELINE_KEYS = {TaskName.CLASSIFICATION: "commonest_class", TaskName.REGRESSION: "guessing_rmse"}
_POOLED_KEYS = (
    "interval",
    "confusion",
    "per_class",
    "auc",
    "auc_interval",
    "brier",
    "log_loss",
    "mae_interval",
)
RUN_SCORE_KEYS = {TaskName.CLASSIFICATION: "test_correct", TaskName.REGRESSION: "test_rmse"}


def column_facts(dataset: Dataset) -> dict[str, Any]:
    keys = [column.name or column.position for column in dataset.table.columns]
    targets = [keys[position] for position in dataset.target_columns]
    return {
        "label": targets if len(targets) > 1 else targets[0],
        "task": dataset.task,
        "group": keys[dataset.group.position] if dataset.group else None,
    }


def time_key(dataset: Dataset) -> str | int | bool:
    """The column that a split in time goes by, or True for the file's own order."""
    position = time_order(dataset).position
    return True if position is None else dataset.table.columns[position].name or position


def target_facts(dataset: Dataset, task: Task) -> dict[str, Any]:
    if isinstance(task, Regression):
        return {"classes": {}, "mean": task.mean}
    return {"classes": dict(zip(dataset.classes, dataset.class_counts.tolist(), strict=True))}


def run_facts(snapshot: Snapshot, ablation: Ablation | None) -> dict[str, Any]:
    run, model, symptom = snapshot.run, snapshot.model, diagnose(snapshot)
    members = [[matrix.tolist() for matrix in member] for member in model.matrices]
    return {
        **column_facts(snapshot.dataset),
        "initial_weights": [m.tolist() for m in run.network.matrices(run.weights_at(0)[0])],
        "weights": members[0],
        "other_members": members[1:],
        "test_lines": snapshot.dataset.table.lines[snapshot.test_rows].tolist(),
        "test_outputs": snapshot.predictions.outputs.tolist(),
        **score_facts(snapshot.score),
        "verdict": leaks.verdict(snapshot, ablation),
        "without_leaks": ablation_facts(ablation),
        "before_edits": _inflation_facts(model.task, holdout_inflation(snapshot)),
        **_series_facts(snapshot),
        "symptom": symptom,
        "epochs": run.epoch,
        "kept_epoch": snapshot.epoch,
        "seed": run.settings.seed,
        "diverged": run.diverged,
    }


def _series_facts(snapshot: Snapshot) -> dict[str, Any]:
    if not snapshot.split.in_time:
        return {"time": None, "same_as_last_time": None}
    task = snapshot.model.task
    naive = naive_score(snapshot)
    figures = {METRIC_KEYS[task.name]: float(task.metric(np.asarray(naive.skill)))}
    if isinstance(naive, RegressionScore):
        figures["mae"] = naive.mae
    return {
        "time": time_key(snapshot.dataset),
        "same_as_last_time": figures,
    }


def validation_facts(comparison: ModelComparison) -> dict[str, Any]:
    overall = comparison.overall.tolist()
    pooled = score_facts(comparison.score)
    return {
        METRIC_KEYS[comparison.task.name]: overall[NETWORK],
        "folds": comparison.by_fold[NETWORK].tolist(),
        "no_hidden_layer": overall[LINEAR_MODEL],
        BASELINE_KEYS[comparison.task.name]: overall[BASELINE],
        "against_linear": comparison.against_linear,
        "sample": subsample_facts(comparison.subsample),
        "before_edits": _inflation_facts(comparison.task, comparison.inflation),
        **{key: pooled[key] for key in _POOLED_KEYS if key in pooled},
        **({"mae": pooled["test_mae"]} if "test_mae" in pooled else {}),
    }


def subsample_facts(subsample: Subsample | None) -> dict[str, int] | None:
    return subsample._asdict() if subsample else None


def _inflation_facts(task: Task, inflation: ScoreInflation | None) -> dict[str, Any] | None:
    if inflation is None:
        return None
    return {"rows": inflation.row_count, METRIC_KEYS[task.name]: inflation.original_metric(task)}


def prediction_facts(
    task: Task, outputs: Floats, predictions: Numbers, score: Score | None
) -> dict[str, Any]:
    """`score` is against the predicted file's own targets, if it has them."""
    if isinstance(task, Regression):
        low, high = task.intervals(predictions)
        return {
            "predictions": predictions.tolist(),
            "intervals": list(zip(low.tolist(), high.tolist(), strict=True)),
            "rmse": score.rmse if isinstance(score, RegressionScore) else None,
            "total": score.total if score else None,
        }
    assert isinstance(task, Classification)
    return {
        "predictions": ClassificationText(task).class_names(predictions),
        "outputs": list(zip(*outputs.T.tolist(), strict=True)),
        "correct": score.correct if isinstance(score, ClassificationScore) else None,
        "total": score.total if score else None,
    }
