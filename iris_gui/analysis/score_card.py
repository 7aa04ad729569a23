"""The arithmetic of a classifier with no hidden layer, rounded so that it can be checked by hand.

With the scaling folded into the weights, each output's logit is the sum of measurement times
weight, plus a bias. On screen a product is called points, and a logit is called a total.
"""

import math
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Floats, Numbers
from iris_gui.network.activations import ACTIVATIONS
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.model import Model

MAX_FEATURES, MAX_OUTPUTS = 5, 3
"""A larger table of weights would not fit on a small screen."""
MIN_DECIMALS, MAX_DECIMALS = 2, 6
OUTPUT_TOLERANCE = 0.01
"""The outputs that follow from the rounded totals are this close to the model's own."""
_LARGEST_VALUE = 1e30


@dataclass(frozen=True, eq=False)
class ScoreCard:
    """One row's sums. Each figure follows from the rounded figures before it."""

    weights: Numbers
    """(features + 1, outputs) For raw measurements, the bias last, rounded."""
    weight_decimals: tuple[int, ...]
    """(features + 1,) A feature with large values needs more of them."""
    points: Numbers
    """(features + 1, outputs)"""
    decimals: int
    """Of the points and the totals."""

    @property
    def totals(self) -> Numbers:
        return np.asarray(self.points.sum(axis=0))


def has_score_card(model: Model) -> bool:
    """Whether one small table of weights, and nothing else, decides the model's predictions."""
    task, (inputs, *later) = model.task, model.network.sizes
    return (
        isinstance(task, Classification)
        and len(later) == len(model.weights) == 1
        and inputs == len(model.schema.features) <= MAX_FEATURES
        and 2 <= task.output_count <= MAX_OUTPUTS
        and all(spec.is_continuous for spec in model.schema.features)
        and model.encoder.is_linear
        and (task.temperature, task.threshold) == (1, None)
    )


def score_card(model: Model, values: Numbers, min_decimals: int = MIN_DECIMALS) -> ScoreCard:
    """Return the sums for (features,), with the fewest decimals that give the model's answer."""
    known = model.checker.mask_missing_codes(values[None])
    outputs, (prediction,) = model.forward(model.encoder.encode(known))
    filled = np.where(np.isnan(known[0]), model.encoder.typical_values, known[0])
    row = np.append(np.clip(filled, -_LARGEST_VALUE, _LARGEST_VALUE), 1)
    weights = np.clip(model.matrix(0, 0, is_raw=True), -_LARGEST_VALUE, _LARGEST_VALUE)
    extra = np.array([*(_extra_decimals(model, each) for each in range(len(values))), 0])

    can_break_tie = not _is_tied(row @ weights, MAX_DECIMALS)
    for decimals in range(min_decimals, MAX_DECIMALS + 1):
        rounded = _round_half_up(weights, (decimals + extra)[:, None])
        points = _round_half_up(row[:, None] * rounded, decimals)
        card = ScoreCard(rounded, tuple((decimals + extra).tolist()), points, decimals)
        by_hand = _activate(model, card.totals)
        is_close = np.abs(by_hand - outputs).max() <= OUTPUT_TOLERANCE
        hides_winner = can_break_tie and _is_tied(card.totals, decimals)
        if is_close and model.task.decode(by_hand)[0] == prediction and not hides_winner:
            break
    return card


def _extra_decimals(model: Model, feature: int) -> int:
    """One more for each digit that the training values have before the point, after the first."""
    largest = max(map(abs, model.encoder.training_range(feature)))
    return min(MAX_DECIMALS, math.floor(math.log10(max(1.0, largest))))


def _round_half_up(values: Floats, decimals: Numbers | int) -> Numbers:
    """Round as people do by hand. NumPy rounds 0.325 down, and 2.5 to the even 2."""
    scale = 10.0**decimals
    return np.asarray(np.sign(values) * np.floor(np.abs(values) * scale + 0.5 + 1e-7) / scale)


def _activate(model: Model, totals: Numbers) -> Numbers:
    """From (outputs,) logits to (1, outputs)."""
    sums, outputs = totals[None, :, None].copy(), np.empty((1, len(totals), 1))
    with np.errstate(over="ignore"):
        ACTIVATIONS[model.task.output_activation].apply(sums, outputs)
    return outputs[:, :, 0]


def _is_tied(totals: Numbers, decimals: int) -> bool:
    second, first = np.sort(totals)[-2:]
    return bool(first - second < 0.5 * 10.0**-decimals)
