"""Bias-corrected temperature scaling, the ROC curve, and the threshold between two classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Floats, Mask, Numbers

TEMPERATURE_RANGE = (0.7, 30.0)
"""A few validation rows that all happen to be right must not make it much more confident."""
_SEARCH_STEPS = 10
SMALL_SAMPLE_INFLATION = 3.0
ACCURACY_TOLERANCE = 0.005
MAX_BIAS = 20.0
_SCALING_STEPS, _SCALING_TOLERANCE = 25, 0.002


def scale_logits(outputs: Floats, temperature: float, biases: Sequence[float] = ()) -> Floats:
    """Return softmax(log(outputs) / temperature + biases). Above 1, a temperature evens out."""
    powers = (outputs + 1e-30) ** (1 / temperature)
    if len(biases):
        powers *= np.exp(biases)
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def fit_biases(outputs: Floats, temperature: float, counts: Numbers) -> tuple[float, ...]:
    """Return the biases with which each class's probabilities add up to its count.

    A temperature alone pulls towards equal chances, and so overstates a rare class. The method is
    iterative proportional fitting. A class with no count is left as it is.
    """
    probabilities = scale_logits(outputs.astype(float), temperature)
    factors = np.ones(len(counts))
    for _ in range(_SCALING_STEPS):
        expected = factors * ((1 / (probabilities @ factors)) @ probabilities)
        ratios = np.where(counts > 0, (counts + 0.5) / (expected + 0.5), 1)
        if np.abs(ratios - 1).max() < _SCALING_TOLERANCE:
            break
        factors *= ratios
    return tuple(np.clip(np.log(factors), -MAX_BIAS, MAX_BIAS).tolist())


def fit_temperature(outputs: Floats, one_hot: Numbers) -> float:
    """Return the temperature with the least cross-entropy, by bisection on its logarithm."""
    logs = np.log(outputs.T + 1e-30)
    low, high = map(math.log, TEMPERATURE_RANGE)
    true_log = float((logs * one_hot.T).sum())
    for _ in range(_SEARCH_STEPS):
        middle = (low + high) / 2
        powers = np.exp(logs / math.exp(middle))
        expected_log = float(((powers * logs).sum(axis=0) / (powers.sum(axis=0) + 1e-300)).sum())
        # It is overconfident while it expects a higher log likelihood than it gets.
        low, high = (middle, high) if expected_log > true_log else (low, middle)
    return math.exp((low + high) / 2)


def inflate_temperature(temperature: float, effective_size: int) -> float:
    """Raise a temperature that was fitted on few rows: underconfidence is the safer error."""
    return min(
        TEMPERATURE_RANGE[1], temperature * (1 + SMALL_SAMPLE_INFLATION / math.sqrt(effective_size))
    )


@dataclass(frozen=True, eq=False)
class RocCurve:
    """A ROC curve, as counts of true and false positives at each threshold, highest first."""

    thresholds: Numbers
    true_positives: Numbers
    false_positives: Numbers

    @property
    def positives(self) -> int:
        return int(self.true_positives[-1])

    @property
    def negatives(self) -> int:
        return int(self.false_positives[-1])

    @property
    def auc(self) -> float | None:
        """The area under the curve: how often a positive row outranks a negative one."""
        pairs = self.positives * self.negatives
        return (
            float(np.trapezoid(self.true_positives, self.false_positives)) / pairs
            if pairs
            else None
        )

    def threshold_index(self, threshold: float) -> int:
        return int(np.searchsorted(-self.thresholds, -threshold, side="right")) - 1

    def threshold_at(self, index: int) -> float:
        """Return a threshold halfway to the next lower score, so that no row lies on it."""
        above, below = np.clip(np.append(self.thresholds, 0)[index : index + 2], 0, 1)
        return float(np.clip((above + below) / 2, 1e-6, 1 - 1e-6))


def roc_curve(scores: Floats, is_positive: Mask) -> RocCurve:
    order = np.argsort(-scores, kind="stable")
    ordered, hits = scores[order].astype(float), is_positive[order]
    ends = np.flatnonzero(np.append(np.diff(ordered) != 0, True))
    true_positives = np.cumsum(hits, dtype=float)[ends]
    return RocCurve(
        np.append(np.inf, ordered[ends]),
        np.append(0.0, true_positives),
        np.append(0.0, ends + 1 - true_positives),
    )


def threshold_for_rare_class(roc: RocCurve) -> float | None:
    """Return the threshold with the best F1 among those that cost next to no accuracy.

    Returns None if 0.5 is as good.
    """
    accuracy_gain = (roc.true_positives - roc.false_positives) / (roc.positives + roc.negatives)
    f1 = (
        2
        * roc.true_positives
        / np.maximum(1, roc.true_positives + roc.false_positives + roc.positives)
    )
    at_half = roc.threshold_index(0.5)
    f1[accuracy_gain < accuracy_gain[at_half] - ACCURACY_TOLERANCE] = 0
    best = int(f1.argmax())
    return roc.threshold_at(best) if best > at_half and f1[best] > f1[at_half] else None
