"""The area under the ROC curve, with its interval and the terms for a paired test."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Mask, Numbers
from iris_gui.tasks.intervals import Interval, Sampling, wilson_interval


@dataclass(frozen=True, eq=False)
class Auc:
    """The mean one-vs-rest AUC of some classes, each of which has rows on both sides."""

    scores: list[Floats]
    """For each class, (rows,), as is `is_positive`."""
    is_positive: list[Mask]
    sampling: Sampling

    @cached_property
    def value(self) -> float:
        return float(np.mean(self._areas))

    @cached_property
    def terms(self) -> Numbers:
        """(rows,) DeLong's: their mean is the AUC, and their spread gives its standard error."""
        total = np.zeros(len(self.scores[0]))
        for scores, own, area in zip(self.scores, self.is_positive, self._areas, strict=True):
            outranked = _fraction_below(scores[own], scores[~own])
            outranking = 1 - _fraction_below(scores[~own], scores[own])
            total[own] += (outranked - area) / own.mean()
            total[~own] += (outranking - area) / (1 - own.mean())
        return self.value + total / len(self.scores)

    @cached_property
    def interval(self) -> Interval:
        """Wilson's, by the larger of DeLong's variance and Newcombe's.

        DeLong's alone is too small with few events, and is zero where all rank first.
        """
        area, error = self.value, self.sampling.standard_error(self.terms)
        delong = area * (1 - area) / error**2 if error > 1e-9 else np.inf
        sizes = list(map(self._newcombe_size, self.is_positive, self._areas))
        # Among several classes each mistake counts twice, which doubles the variance.
        newcombe = len(sizes) ** 2 / sum(min(2, len(sizes)) / size for size in sizes)
        return wilson_interval(area, min(delong, newcombe))

    @cached_property
    def _areas(self) -> list[float]:
        pairs = zip(self.scores, self.is_positive, strict=True)
        return [float(_fraction_below(s[own], s[~own]).mean()) for s, own in pairs]

    def _newcombe_size(self, is_positive: Mask, area: float) -> float:
        """Return AUC (1 - AUC) / variance, by a model that needs only the two sides' sizes."""
        m, n = (
            self.sampling.subset(side).effective_size_of(self.terms[side], for_wilson=True)
            for side in (is_positive, ~is_positive)
        )
        shape = (1 - area) / (2 - area) + area / (1 + area)
        return m * n / (1 + max(0, (m + n) / 2 - 1) * shape)


def _fraction_below(scores: Floats, others: Floats) -> Numbers:
    """Return the fraction of `others` below each score. A tie counts as a half."""
    ordered, order = np.sort(others), np.argsort(scores)  # searching in order is far quicker
    ascending, ranks = scores[order], np.empty(len(scores))
    ranks[order] = ordered.searchsorted(ascending, "left") + ordered.searchsorted(
        ascending, "right"
    )
    return ranks / (2 * len(others))
