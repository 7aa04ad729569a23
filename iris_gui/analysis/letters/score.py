"""The log loss of next-letter predictions, beside that of the letters' frequencies alone.

Accuracy suits this task badly: many letters can follow, so even a perfect model is mostly "wrong".
"""

import math
from typing import NamedTuple

import numpy as np

from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.intervals import Significance
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.sampling import row_sampling

_LEAST_PROBABILITY = 1e-30


class LetterScore(NamedTuple):
    """Mean log losses on the test rows, in nats."""

    log_loss: float
    baseline_log_loss: float
    """Of the unigram model: the training letters' frequencies, with add-one smoothing."""
    against_baseline: Significance
    total: int

    @property
    def perplexity(self) -> float:
        return math.exp(self.log_loss)

    @property
    def baseline_perplexity(self) -> float:
        return math.exp(self.baseline_log_loss)


def letter_score(snapshot: Snapshot) -> LetterScore:
    task = snapshot.model.task
    assert isinstance(task, Classification)
    letters = task.strata(snapshot.test_targets)
    probabilities = task.probabilities(snapshot.predictions.outputs)
    losses = -np.log(probabilities[np.arange(len(letters)), letters] + _LEAST_PROBABILITY)
    baseline = -np.log((task.counts + 1) / (task.counts + 1).sum())[letters]
    comparison = row_sampling(snapshot.dataset, snapshot.test_rows).compare(baseline - losses)
    return LetterScore(float(losses.mean()), float(baseline.mean()), comparison, len(letters))
