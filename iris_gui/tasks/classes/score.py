"""Classification metrics."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Indices
from iris_gui.language import listed, shortened, tr
from iris_gui.numerals import percent, share_range
from iris_gui.tables.sample_words import as_shown
from iris_gui.tasks.classes.calibration import roc_curve
from iris_gui.tasks.intervals import likely_share
from iris_gui.tasks.task import Score, with_cases

STUCK_SHARE = 0.75
"""A start that gets no more than this share of the best start's score is stuck."""


class Share(NamedTuple):
    """A binomial proportion with its 95% Wilson interval."""

    part: int
    whole: int
    likely: tuple[float, float]

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


@dataclass(eq=False)
class ClassScore(Score):
    """Accuracy, the confusion matrix, and the metrics that follow from them."""

    own_names: tuple[str, ...]
    is_sample: bool
    truths: Indices
    answers: Indices
    shares: Floats | None
    """(rows, classes), where the outputs were kept."""
    guess: int
    rare: int | None
    independent: int

    def __post_init__(self) -> None:
        self.total = len(self.truths)
        self.correct = int(np.count_nonzero(self.truths == self.answers))
        self.guessed = int(np.count_nonzero(self.truths == self.guess))
        self.merit = self.correct / max(1, self.total)
        self.guessing_merit = self.guessed / max(1, self.total)

    @property
    def classes(self) -> tuple[str, ...]:
        return as_shown(self.own_names, self.is_sample)

    @cached_property
    def confusion(self) -> Indices:
        """The confusion matrix of counts, (true class, predicted class)."""
        size = len(self.own_names)
        cells = np.bincount(self.truths * size + self.answers, minlength=size * size)
        return cells[: size * size].reshape(size, size)

    @property
    def accuracy(self) -> Share:
        return self._share(self.correct, self.total)

    def recall(self, index: int) -> Share:
        """Return the proportion of a class's rows that were predicted as that class."""
        return self._share(self.confusion[index, index], self.confusion[index].sum())

    def precision(self, index: int) -> Share:
        """Return the proportion of the rows predicted as a class that belong to it."""
        return self._share(self.confusion[index, index], self.confusion[:, index].sum())

    @cached_property
    def auc(self) -> float | None:
        """The area under the ROC curve; with more classes, the one-vs-rest macro average."""
        if self.shares is None:
            return None
        wanted = range(len(self.own_names)) if len(self.own_names) > 2 else [1]
        areas = [roc_curve(self.shares[:, k], self.truths == k).area for k in wanted]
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
        text = beside.format(score=self.brief(flowers), guessed=self.guessed)
        has_rare = self.rare is not None and self.recall(self.rare).whole > 0
        if self.rare is not None and has_rare:
            found = self.recall(self.rare)
            text = tr("Found {found:,} of the {count:,} in class “{name}”. In all, {score}").format(
                found=found.part, count=found.whole, name=self._name(self.rare), score=text
            )
        if self.correct <= self.guessed:
            return tr("No better than guessing. {score}").format(score=text)
        if self.accuracy.likely[0] <= self.guessing_merit and not has_rare:
            return tr("Not clearly better than guessing. {score}").format(score=text)
        if missed := [index for index in self.always_missed if index != self.rare]:
            return tr("{score}. It always misses {classes}").format(
                score=text, classes=listed(map(self._name, missed), 2)
            )
        return text

    def uncertainty(self) -> str:
        low, high = share_range(*self.accuracy.likely)
        text = tr("On new cases, expect {low} to {high} right.").format(low=low, high=high)
        if self.rare is not None and (found := self.recall(self.rare)).whole:
            low, high = share_range(*found.likely)
            finding = tr("Of class “{name}”, expect it to find {low} to {high}.")
            text += " " + finding.format(name=self._name(self.rare), low=low, high=high)
        return with_cases(text, self.independent, self.total)

    def facts(self) -> dict[str, Any]:
        return {
            "test_correct": self.correct,
            "test_total": self.total,
            "classes": self.classes,
            "guessing": self.guessing_merit,
            "interval": self.accuracy.likely,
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

    def _share(self, part: int, whole: int) -> Share:
        cases = whole * self.independent / max(1, self.total)
        return Share(int(part), int(whole), likely_share(part / max(1, whole), float(cases)))

    def _name(self, index: int) -> str:
        return shortened(self.classes[index], 20)


def starts_summary(correct: Indices, total: int) -> str:
    best, runs = int(correct.max()), len(correct)
    if correct.min() == best:
        text = tr("Starts tried: {runs:,}. Every one scored {score:,} of {total:,}.")
        return text.format(runs=runs, score=best, total=total)
    poor = int(STUCK_SHARE * best)
    stuck = int((correct <= poor).sum())
    text = tr("Starts tried: {runs:,}. They scored from {low:,} to {high:,} of {total:,}.").format(
        runs=runs, low=int(correct.min()), high=best, total=total
    )
    if not stuck:
        return text + " " + tr("None fell far behind the best.")
    failures = tr("{count:,} of them ({share}) stuck at {score:,} or fewer.")
    return text + " " + failures.format(count=stuck, share=percent(stuck / runs), score=poor)
