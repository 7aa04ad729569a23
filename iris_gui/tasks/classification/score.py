"""Classification metrics."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Indices
from iris_gui.tables.sample_names import display_names
from iris_gui.tasks.classification.calibration import roc_curve
from iris_gui.tasks.intervals import wilson_interval
from iris_gui.tasks.task import Score

STUCK_FRACTION = 0.75
"""A start that gets no more than this share of the best start's score is stuck."""


class Proportion(NamedTuple):
    """A binomial proportion with its 95% Wilson interval."""

    successes: int
    trials: int
    interval: tuple[float, float]

    @property
    def value(self) -> float | None:
        return self.successes / self.trials if self.trials else None


@dataclass(eq=False)
class ClassificationScore(Score):
    """Accuracy, the confusion matrix, and the metrics that follow from them."""

    labels: tuple[str, ...]
    is_sample: bool
    y_true: Indices
    y_pred: Indices
    probabilities: Floats | None
    """(rows, classes), where the outputs were kept."""
    baseline_class: int
    rare: int | None
    effective_size: int

    def __post_init__(self) -> None:
        self.total = len(self.y_true)
        self.correct = int(np.count_nonzero(self.y_true == self.y_pred))
        self.baseline_correct = int(np.count_nonzero(self.y_true == self.baseline_class))
        self.skill = self.correct / max(1, self.total)
        self.baseline_skill = self.baseline_correct / max(1, self.total)

    @property
    def classes(self) -> tuple[str, ...]:
        return display_names(self.labels, self.is_sample)

    @cached_property
    def confusion(self) -> Indices:
        """The confusion matrix of counts, (true class, predicted class)."""
        size = len(self.labels)
        cells = np.bincount(self.y_true * size + self.y_pred, minlength=size * size)
        return cells[: size * size].reshape(size, size)

    @property
    def accuracy(self) -> Proportion:
        return self._proportion(self.correct, self.total)

    def recall(self, index: int) -> Proportion:
        """Return the proportion of a class's rows that were predicted as that class."""
        return self._proportion(self.confusion[index, index], self.confusion[index].sum())

    def precision(self, index: int) -> Proportion:
        """Return the proportion of the rows predicted as a class that belong to it."""
        return self._proportion(self.confusion[index, index], self.confusion[:, index].sum())

    @cached_property
    def auc(self) -> float | None:
        """The area under the ROC curve; with more classes, the one-vs-rest macro average."""
        if self.probabilities is None:
            return None
        wanted = range(len(self.labels)) if len(self.labels) > 2 else [1]
        areas = [roc_curve(self.probabilities[:, k], self.y_true == k).auc for k in wanted]
        known = [area for area in areas if area is not None]
        return float(np.mean(known)) if known else None

    @property
    def always_missed(self) -> list[int]:
        missed = self.confusion.any(axis=1) & (self.confusion.diagonal() == 0)
        return [int(index) for index in np.flatnonzero(missed)]

    def _proportion(self, successes: int, trials: int) -> Proportion:
        effective_size = trials * self.effective_size / max(1, self.total)
        return Proportion(
            int(successes),
            int(trials),
            wilson_interval(successes / max(1, trials), float(effective_size)),
        )
