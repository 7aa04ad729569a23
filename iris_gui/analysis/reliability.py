"""Checks a model's confidence against the test rows."""

from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Mask
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.intervals import Interval
from iris_gui.training.snapshot import Snapshot

MAX_BINS, MIN_BIN_ROWS, ROWS_PER_BIN = 10, 10, 30


class CalibrationBin(NamedTuple):
    """Some rows' mean predicted probability, beside how often the event came about."""

    predicted: float
    observed: float
    interval: Interval
    """For `observed`."""


def calibration_bin(score: ClassificationScore, rows: Mask | slice = slice(None)) -> CalibrationBin:
    """Return one bin of these rows: by default of all, which is calibration-in-the-large."""
    probabilities, happened = _forecasts(score)
    interval = score.sampling.subset(rows).proportion_interval(happened[rows])
    return CalibrationBin(float(probabilities[rows].mean()), float(happened[rows].mean()), interval)


def calibration_curve(score: ClassificationScore) -> list[CalibrationBin]:
    """Return bins of about equally many rows, from the least probable to the most."""
    probabilities, _ = _forecasts(score)
    count = int(np.clip(score.total // ROWS_PER_BIN, 3, MAX_BINS))
    edges = np.quantile(probabilities, np.arange(1, count) / count)
    bins = np.searchsorted(edges, probabilities, "right")
    large = np.flatnonzero(np.bincount(bins) >= MIN_BIN_ROWS)
    return [calibration_bin(score, bins == index) for index in large]


def _forecasts(score: ClassificationScore) -> tuple[Floats, Mask]:
    """The event is the positive class; with more than two, that the answer is right."""
    assert score.probabilities is not None
    classes = score.y_pred if len(score.labels) > 2 else np.full(score.total, score.positive)
    return score.probabilities[np.arange(score.total), classes], score.y_true == classes


def count_confident(snapshot: Snapshot) -> tuple[int, int]:
    """Return how many test predictions are confident and unflagged, and how many of them miss.

    A regression misses when the true value lies outside its prediction interval.
    """
    predicted = snapshot.predictions
    misses = snapshot.model.task.is_error(predicted.y_pred, snapshot.test_targets)
    sure = ~predicted.abstains & snapshot.model.task.is_confident(
        predicted.outputs, predicted.y_pred
    )
    return int(np.count_nonzero(sure)), int(np.count_nonzero(sure & misses))
