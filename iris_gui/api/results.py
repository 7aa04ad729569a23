"""Names, labels and scores as the plain values that scripts get, from Python and as JSON."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from iris_gui.analysis.drift import Drift
from iris_gui.analysis.experiments.ablation import Ablation
from iris_gui.analysis.shapley import Explanations
from iris_gui.tables.cells import parse_number
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Table
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.task import Metric, Score
from iris_gui.text.names import column_name

_LARGEST_EXACT_INTEGER = 2**53


def column_keys(table: Table) -> list[str]:
    """Return each column's name; in a table without a header, its position from 0."""
    has_header = any(column.name for column in table.columns)
    return [
        column_name(c.position, c.name) if has_header else str(c.position) for c in table.columns
    ]


def feature_keys(dataset: Dataset) -> list[str]:
    keys = column_keys(dataset.table)
    return [keys[column.position] for column in dataset.features]


def class_labels(dataset: Dataset) -> NDArray[Any]:
    """Return the classes as integers, floats or booleans where they are such, else as strings."""
    names, (position, *others) = dataset.classes, dataset.target_columns
    if sorted(name.casefold() for name in names) == ["false", "true"]:
        return np.array([name.casefold() == "true" for name in names])
    numbers = [parse_number(name) for name in names]
    if others or not dataset.table.columns[position].is_numeric or None in numbers:
        return np.array(names, object)
    labels = np.array(numbers, float)
    are_integers = (labels % 1 == 0).all() and (np.abs(labels) <= _LARGEST_EXACT_INTEGER).all()
    return labels.astype(np.int64) if are_integers else labels


def score_facts(score: Score) -> dict[str, Any]:
    if isinstance(score, RegressionScore):
        return {
            "test_rmse": score.rmse,
            "test_r2": score.r2,
            "test_total": score.total,
            "guessing_rmse": score.baseline_rmse,
            "interval": score.interval(Metric.RMSE),
            "test_mae": score.mae,
            "mae_interval": score.interval(Metric.MAE),
            "guessing_mae": score.baseline_mae,
            "test_predictions": score.predictions.tolist(),
        }
    assert isinstance(score, ClassificationScore)
    return {
        "test_correct": score.correct,
        "test_total": score.total,
        "classes": score.classes,
        "guessing": score.baseline_skill,
        "interval": score.accuracy.interval,
        "per_class": {
            name: {"recall": score.recall(k).value, "precision": score.precision(k).value}
            for k, name in enumerate(score.classes)
        },
        "confusion": score.confusion.tolist(),
        "auc": score.auc,
        "auc_interval": score.interval(Metric.AUC),
        "brier": score.brier,
        "log_loss": score.log_loss,
    }


def drift_facts(dataset: Dataset, drift: Drift) -> dict[str, Any]:
    keys, is_number = feature_keys(dataset), not dataset.classes
    return {
        "drifted": [keys[each.feature] for each in drift.features],
        "coverage": drift.coverage,
        "bias": drift.bias.size if drift.bias and is_number else None,
    }


def explanation_facts(dataset: Dataset, explanations: Explanations) -> dict[str, Any]:
    keys, rows = feature_keys(dataset), explanations.contributions.tolist()
    return {
        "contributions": [dict(zip(keys, row, strict=True)) for row in rows],
        "baselines": explanations.baselines.tolist(),
    }


def leak_keys(dataset: Dataset) -> list[str]:
    """Return the columns that give the answer away, or may, whether they are used or not."""
    keys, excluded = column_keys(dataset.table), dataset.excluded_columns
    copies = (p for p, reason in excluded.items() if reason is ExclusionReason.COPY_OF_TARGET)
    return [keys[position] for position in sorted({*dataset.leaks, *copies})]


def ablation_facts(ablation: Ablation | None) -> dict[str, Any] | None:
    if ablation is None:
        return None
    dataset = ablation.key.split.dataset
    keys = column_keys(dataset.table)
    columns = [keys[position] for position in dataset.suspected_columns]
    return {"columns": columns, **score_facts(ablation.score)}
