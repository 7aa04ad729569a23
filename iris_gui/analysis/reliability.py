"""Checks a model's confidence against the test rows."""

import numpy as np

from iris_gui.training.snapshot import Snapshot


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
