"""The area under the ROC curve, with its interval and a paired test."""

from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.tasks.intervals import Interval, Sampling, wilson_interval


@dataclass(frozen=True, eq=False)
class Auc:
    """An AUC, as DeLong writes it: the mean of a term for each row."""

    terms: Numbers
    """(rows,) Their mean is the AUC, and their spread gives its standard error."""
    model_size: float
    """AUC (1 - AUC) / variance, by Newcombe's model, which needs no spread among the terms."""
    sampling: Sampling

    @property
    def value(self) -> float:
        return round(float(self.terms.mean()), 12)

    @property
    def interval(self) -> Interval:
        """Wilson's, by the larger of DeLong's variance and Newcombe's.

        DeLong's alone is too small with few events, and is zero where all rank first.
        """
        area, error = self.value, self.sampling.standard_error(self.terms)
        size = area * (1 - area) / error**2 if error > 1e-9 else np.inf
        return wilson_interval(area, min(size, self.model_size))


def one_vs_rest_auc(scores: Floats, is_positive: Mask, sampling: Sampling) -> Auc | None:
    """Return None unless there are rows on both sides."""
    if is_positive.all() or not is_positive.any():
        return None
    ranks = np.unique(scores, return_inverse=True)[1]
    outranked = _fraction_below(ranks, ~is_positive)[is_positive]
    outranking = 1 - _fraction_below(ranks, is_positive)[~is_positive]
    area, terms = float(outranked.mean()), np.empty(len(scores))
    terms[is_positive] = area + (outranked - area) * len(scores) / len(outranked)
    terms[~is_positive] = area + (outranking - area) * len(scores) / len(outranking)
    m, n = (sampling.subset(side).effective_size for side in (is_positive, ~is_positive))
    shape = (1 - area) / (2 - area) + area / (1 + area)
    return Auc(terms, m * n / (1 + max(0, (m + n) / 2 - 1) * shape), sampling)


def macro_auc(areas: list[Auc]) -> Auc:
    """Return their mean. Each mistake counts in two of them, which doubles the model variance."""
    if len(areas) == 1:
        return areas[0]
    size = len(areas) ** 2 / sum(2 / each.model_size for each in areas)
    return Auc(np.mean([each.terms for each in areas], axis=0), size, areas[0].sampling)


def _fraction_below(ranks: Indices, among: Mask) -> Numbers:
    """Return, for each row, the fraction of the rows in `among` below it. A tie counts a half."""
    counts = np.bincount(ranks, among)
    return np.asarray(((np.cumsum(counts) - counts / 2) / counts.sum())[ranks])
