"""Classification metrics."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Indices
from iris_gui.formatting import format_percent, format_percent_range
from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.sample_names import display_names
from iris_gui.tasks.classification.calibration import roc_curve
from iris_gui.tasks.intervals import wilson_interval
from iris_gui.tasks.task import Score, with_effective_size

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

    def brief(self, flowers: bool) -> str:
        text = (
            tr("{correct:,} of {total:,} test flowers right")
            if flowers
            else tr("{correct:,} of {total:,} test rows right")
        )
        return text.format(correct=self.correct, total=self.total)

    def headline(self, flowers: bool) -> str:
        beside = tr("{score}; guessing gets {guessed:,}")
        text = beside.format(score=self.brief(flowers), guessed=self.baseline_correct)
        has_rare = self.rare is not None and self.recall(self.rare).trials > 0
        if self.rare is not None and has_rare:
            found = self.recall(self.rare)
            text = tr("Found {found:,} of the {count:,} in class “{name}”. In all, {score}").format(
                found=found.successes, count=found.trials, name=self._name(self.rare), score=text
            )
        if self.correct <= self.baseline_correct:
            return tr("No better than guessing. {score}").format(score=text)
        if self.accuracy.interval[0] <= self.baseline_skill and not has_rare:
            return tr("Not clearly better than guessing. {score}").format(score=text)
        if missed := [index for index in self.always_missed if index != self.rare]:
            return tr("{score}. It always misses {classes}").format(
                score=text, classes=format_list(map(self._name, missed), 2)
            )
        return text

    def uncertainty(self) -> str:
        low, high = format_percent_range(*self.accuracy.interval)
        text = tr("On new cases, expect {low} to {high} right.").format(low=low, high=high)
        if self.rare is not None and (found := self.recall(self.rare)).trials:
            low, high = format_percent_range(*found.interval)
            finding = tr("Of class “{name}”, expect it to find {low} to {high}.")
            text += " " + finding.format(name=self._name(self.rare), low=low, high=high)
        return with_effective_size(text, self.effective_size, self.total)

    def facts(self) -> dict[str, Any]:
        return {
            "test_correct": self.correct,
            "test_total": self.total,
            "classes": self.classes,
            "guessing": self.baseline_skill,
            "interval": self.accuracy.interval,
            "per_class": {
                name: {"recall": self.recall(k).value, "precision": self.precision(k).value}
                for k, name in enumerate(self.classes)
            },
            "confusion": self.confusion.tolist(),
            "auc": self.auc,
        }

    def agreement(self) -> tuple[str, dict[str, Any]]:
        text = tr("Same as the file's own class: {correct:,} of {total:,}.")
        facts = {"correct": self.correct, "total": self.total}
        return text.format(**facts), facts

    def _proportion(self, successes: int, trials: int) -> Proportion:
        effective_size = trials * self.effective_size / max(1, self.total)
        return Proportion(
            int(successes),
            int(trials),
            wilson_interval(successes / max(1, trials), float(effective_size)),
        )

    def _name(self, index: int) -> str:
        return truncate(self.classes[index], 20)


def starts_summary(correct: Indices, total: int) -> str:
    best, runs = int(correct.max()), len(correct)
    if correct.min() == best:
        text = tr("Starts tried: {runs:,}. Every one scored {score:,} of {total:,}.")
        return text.format(runs=runs, score=best, total=total)
    poor = int(STUCK_FRACTION * best)
    stuck = int((correct <= poor).sum())
    text = tr("Starts tried: {runs:,}. They scored from {low:,} to {high:,} of {total:,}.").format(
        runs=runs, low=int(correct.min()), high=best, total=total
    )
    if not stuck:
        return text + " " + tr("None fell far behind the best.")
    failures = tr("{count:,} of them ({share}) stuck at {score:,} or fewer.")
    return text + " " + failures.format(count=stuck, share=format_percent(stuck / runs), score=poor)
