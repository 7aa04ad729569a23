"""Checks a model's confidence against the test rows."""

import numpy as np

from iris_gui.training.snapshot import Snapshot


def sure_answers(snapshot: Snapshot) -> tuple[int, int]:
    """Return how many test predictions are confident and unflagged, and how many of them miss.

    A regression misses when the true value lies outside its prediction interval.
    """
    answers = snapshot.answers
    misses = snapshot.model.task.misses(answers.predictions, snapshot.test_targets)
    sure = ~answers.unsure & snapshot.model.task.is_confident(answers.outputs, answers.predictions)
    return int(np.count_nonzero(sure)), int(np.count_nonzero(sure & misses))
