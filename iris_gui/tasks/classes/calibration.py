"""Temperature scaling, the ROC curve, and the decision threshold between two classes."""

import math
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Floats, Marks, Numbers

TEMPERATURES = (0.7, 30.0)
"""A few validation rows that all happen to be right must not make it much more confident."""
_SEARCH_STEPS = 10
CAUTION = 3.0
ACCURACY_TO_SPARE = 0.005


def tempered(outputs: Floats, temperature: float) -> Floats:
    """Return the softmax outputs for logits divided by `temperature`. Above 1, they even out."""
    powers = (outputs + 1e-30) ** (1 / temperature)
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def best_temperature(outputs: Floats, ideal: Numbers) -> float:
    """Return the temperature with the least cross-entropy, by bisection on its logarithm."""
    logs = np.log(outputs.T + 1e-30)
    low, high = map(math.log, TEMPERATURES)
    true_log = float((logs * ideal.T).sum())
    for _ in range(_SEARCH_STEPS):
        middle = (low + high) / 2
        powers = np.exp(logs / math.exp(middle))
        expected_log = float(((powers * logs).sum(axis=0) / (powers.sum(axis=0) + 1e-300)).sum())
        # It is overconfident while it expects a higher log likelihood than it gets.
        low, high = (middle, high) if expected_log > true_log else (low, middle)
    return math.exp((low + high) / 2)


def cautious(temperature: float, cases: int) -> float:
    """Raise a temperature that was fitted on few rows: underconfidence is the safer error."""
    return min(TEMPERATURES[1], temperature * (1 + CAUTION / math.sqrt(cases)))


@dataclass(frozen=True, eq=False)
class Roc:
    """A ROC curve, as counts of true and false positives at each threshold, highest first."""

    thresholds: Numbers
    found: Numbers
    false_alarms: Numbers

    @property
    def positives(self) -> int:
        return int(self.found[-1])

    @property
    def negatives(self) -> int:
        return int(self.false_alarms[-1])

    @property
    def area(self) -> float | None:
        """The area under the curve: how often a positive row outranks a negative one."""
        pairs = self.positives * self.negatives
        return float(np.trapezoid(self.found, self.false_alarms)) / pairs if pairs else None

    def index_of(self, threshold: float) -> int:
        return int(np.searchsorted(-self.thresholds, -threshold, side="right")) - 1

    def threshold_at(self, index: int) -> float:
        """Return a threshold halfway to the next lower score, so that no row lies on it."""
        above, below = np.clip(np.append(self.thresholds, 0)[index : index + 2], 0, 1)
        return float(np.clip((above + below) / 2, 1e-6, 1 - 1e-6))


def roc_curve(shares: Floats, is_positive: Marks) -> Roc:
    order = np.argsort(-shares, kind="stable")
    ordered, hits = shares[order].astype(float), is_positive[order]
    ends = np.flatnonzero(np.append(np.diff(ordered) != 0, True))
    found = np.cumsum(hits, dtype=float)[ends]
    return Roc(
        np.append(np.inf, ordered[ends]), np.append(0.0, found), np.append(0.0, ends + 1 - found)
    )


def threshold_for_rare_class(roc: Roc) -> float | None:
    """Return the threshold with the best F1 among those that cost next to no accuracy.

    Returns None if 0.5 is as good.
    """
    right = (roc.found - roc.false_alarms) / (roc.positives + roc.negatives)
    f1 = 2 * roc.found / np.maximum(1, roc.found + roc.false_alarms + roc.positives)
    usual = roc.index_of(0.5)
    f1[right < right[usual] - ACCURACY_TO_SPARE] = 0
    best = int(f1.argmax())
    return roc.threshold_at(best) if best > usual and f1[best] > f1[usual] else None
