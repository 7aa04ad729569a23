"""Classification metrics."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.tables.sample_names import display_names
from iris_gui.tasks.classification.auc import Auc
from iris_gui.tasks.intervals import Interval, Sampling, Significance
from iris_gui.tasks.task import Metric, Score

STUCK_FRACTION = 0.75
"""A start that gets no more than this share of the best start's score is stuck."""
MINORITY_SHARE = 0.4
"""Below it, guessing the other class is hard to beat in accuracy even for a useful model."""
USEFUL_AUC = 0.65
_ONE_SIDED_LEVEL = 0.025
MIN_PROBABILITY = 1e-4
"""So that one row that is confidently wrong cannot decide a log loss."""


def log_loss(own_probabilities: Floats) -> Numbers:
    """Return each row's log loss, from the probability of its own class."""
    return np.asarray(-np.log(np.maximum(own_probabilities, MIN_PROBABILITY), dtype=float))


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
    class_shares: Numbers
    """(classes,) Among the training rows. The baseline predicts the largest."""
    positive: int
    rare: int | None
    sampling: Sampling

    def __post_init__(self) -> None:
        self.total, self.baseline_class = len(self.y_true), int(self.class_shares.argmax())
        self.correct = int(np.count_nonzero(self.y_true == self.y_pred))
        self.baseline_correct = int(np.count_nonzero(self.y_true == self.baseline_class))
        self.skill = self.correct / max(1, self.total)
        self.baseline_skill = self.baseline_correct / max(1, self.total)
        if self.sampling.in_time:  # probabilities run on even while every answer is right
            own = self._is_right if self.probabilities is None else self._own_probabilities
            self.sampling = self.sampling.given_errors(1 - own)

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
        return self._proportion(np.ones(self.total, bool))

    def recall(self, index: int) -> Proportion:
        """Return the proportion of a class's rows that were predicted as that class."""
        return self._proportion(self.y_true == index)

    def precision(self, index: int) -> Proportion:
        """Return the proportion of the rows predicted as a class that belong to it."""
        return self._proportion(self.y_pred == index)

    @property
    def has_minority(self) -> bool:
        """Whether there are two classes, of which `positive` is clearly the smaller."""
        return len(self.labels) == 2 and self.class_shares.item(self.positive) < MINORITY_SHARE

    @property
    def auc(self) -> float | None:
        """The area under the ROC curve; with more classes, the one-vs-rest macro average."""
        return self._auc.value if self._auc else None

    @property
    def brier(self) -> float | None:
        """The probabilities' mean squared error: of one of two classes, or summed over more."""
        if self.probabilities is None:
            return None
        own = self._own_probabilities
        error = float((np.square(self.probabilities).sum(axis=1) - 2 * own + 1).mean())
        return max(0.0, error / 2 if len(self.labels) == 2 else error)

    @property
    def log_loss(self) -> float | None:
        return (
            None if self.probabilities is None else log_loss(self._own_probabilities).mean().item()
        )

    @cached_property
    def metrics(self) -> tuple[Metric, ...]:
        if self.probabilities is None:
            return (Metric.ACCURACY,)
        if self._accuracy_misleads():
            return Metric.AUC, Metric.ACCURACY, Metric.BRIER, Metric.LOG_LOSS
        return Metric.ACCURACY, Metric.AUC, Metric.BRIER

    @cached_property
    def beats_baseline(self) -> bool:
        if self.primary_metric is Metric.AUC or not self._is_more_accurate:
            return self._has_few_positives and self.ranks_better_than_chance
        return True

    @cached_property
    def ranks_better_than_chance(self) -> bool:
        """Whether the rows of the positive class get significantly higher probabilities."""
        area = self._auc if len(self.labels) == 2 else self._mean_auc([self.positive])
        return area is not None and area.interval[0] > 0.5

    def value(self, metric: Metric) -> float | None:
        if metric is Metric.ACCURACY:
            return self.skill
        if metric is Metric.LOG_LOSS:
            return self.log_loss
        return self.auc if metric is Metric.AUC else self.brier

    def interval(self, metric: Metric) -> Interval | None:
        if metric is Metric.ACCURACY:
            return self.accuracy.interval
        if metric is not Metric.AUC or self._auc is None or self.probabilities is None:
            return None
        is_constant = (self.probabilities == self.probabilities[0]).all()
        return None if is_constant else self._auc.interval

    def compare(self, other: Self) -> Significance:
        """Test the accuracy, or the AUC (DeLong), with which the log loss must then agree."""
        if self.primary_metric is Metric.AUC and self._auc and other._auc:
            has_less_loss = (self.log_loss or 0) < (other.log_loss or 0)
            if (self._auc.value > other._auc.value) != has_less_loss:
                return Significance.LEVEL
            # Its spread comes from the positive rows, so they count for the degrees of freedom.
            events = self.sampling.subset(self.y_true == self.positive)
            return self.sampling.compare(self._auc.terms - other._auc.terms, events)
        return self.sampling.at_effective_size().compare(self._is_right - other._is_right)

    def subset(self, rows: Mask | slice) -> Self:
        return replace(
            self,
            y_true=self.y_true[rows],
            y_pred=self.y_pred[rows],
            probabilities=None if self.probabilities is None else self.probabilities[rows],
            sampling=self.sampling.subset(rows),
        )

    @property
    def always_missed(self) -> list[int]:
        missed = self.confusion.any(axis=1) & (self.confusion.diagonal() == 0)
        return [int(index) for index in np.flatnonzero(missed)]

    @cached_property
    def _auc(self) -> Auc | None:
        return self._mean_auc(range(len(self.labels)) if len(self.labels) > 2 else [self.positive])

    def _mean_auc(self, classes: Iterable[int]) -> Auc | None:
        counts = np.bincount(self.y_true, minlength=len(self.labels))
        if self.probabilities is None or not (
            known := [k for k in classes if 0 < counts[k] < self.total]
        ):
            return None
        scores = [self.probabilities[:, k] for k in known]
        return Auc(scores, [self.y_true == k for k in known], self.sampling)

    @property
    def _own_probabilities(self) -> Numbers:
        assert self.probabilities is not None
        return np.asarray(self.probabilities[np.arange(self.total), self.y_true], float)

    @cached_property
    def _is_right(self) -> Numbers:
        return np.asarray(self.y_true == self.y_pred, float)

    @cached_property
    def _is_more_accurate(self) -> bool:
        # A perfect score has an exact chance, even where too few rows differ for the t test.
        lucky = max(self.baseline_skill, float(self.class_shares.max()))
        if self.skill == 1 and lucky**self.sampling.effective_size < _ONE_SIDED_LEVEL:
            return True
        # In a series the gains come in a few long spells, which leave the t test no power.
        if self.sampling.in_time:
            best_constant = np.bincount(self.y_true).max() / self.total
            least, _ = self.sampling.across_subjects().proportion_interval(self._is_right)
            if least > max(lucky, best_constant):
                return True
        gains = self._is_right - (self.y_true == self.baseline_class)
        return self.sampling.compare(gains) is Significance.AHEAD

    @property
    def _has_few_positives(self) -> bool:
        return self.rare is not None or self.primary_metric is Metric.AUC

    def _accuracy_misleads(self) -> bool:
        """With two classes: if one is rare, or is a minority that is clearly ranked well."""
        if not self.has_minority or self._auc is None:
            return False
        if self.rare is not None:
            return True
        return not self._is_more_accurate and self._auc.interval[0] > USEFUL_AUC

    def _proportion(self, rows: Mask) -> Proportion:
        successes, trials = int(self._is_right[rows].sum()), int(np.count_nonzero(rows))
        interval = self.sampling.subset(rows).proportion_interval(self._is_right[rows])
        return Proportion(successes, trials, interval)
