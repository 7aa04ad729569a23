"""Optimisers: rules that turn a gradient into the direction of an update, in place."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.arrays import Floats

MOMENTUM, EPSILON = 0.9, 1e-8
DECOUPLED_DECAY_GAIN = 200
"""Adam's direction is some hundred times the size of a gradient.

Decoupled weight decay is enlarged to match, so that one value of the setting suits every optimiser.
"""


def momentum(gradient: Floats, memory: Sequence[Floats], count: int) -> None:
    """Classical momentum: a decaying sum of the recent gradients."""
    (velocity,) = memory
    velocity *= MOMENTUM
    velocity += gradient
    gradient[...] = velocity


def adam(gradient: Floats, memory: Sequence[Floats], count: int, beta2: float) -> None:
    """Adam: momentum, divided by the root mean square of each weight's recent gradients."""
    velocity, squares = memory
    velocity *= MOMENTUM
    velocity += gradient
    squares *= beta2
    squares += np.square(gradient, out=gradient)
    # Bias correction, which turns the two decaying sums into averages.
    velocity_correction = (1 - MOMENTUM) / (1 - MOMENTUM**count)
    size_correction = math.sqrt((1 - beta2) / (1 - beta2**count))
    np.sqrt(squares, out=gradient)
    gradient += EPSILON / size_correction
    np.divide(velocity, gradient, out=gradient)
    gradient *= velocity_correction / size_correction


@dataclass(frozen=True)
class UpdateRule:
    """One optimiser's rule, and the memory that it needs."""

    slot_count: int
    """How many numbers it carries from one update to the next, for each weight."""
    rule: Callable[[Floats, Sequence[Floats], int], None] | None
    decouples_decay: bool = False
    """Whether weight decay bypasses the rule, as in AdamW, and so pulls on all weights alike."""


UPDATE_RULES = {
    "descent": UpdateRule(0, None),
    "momentum": UpdateRule(1, momentum),
    "adam": UpdateRule(2, partial(adam, beta2=0.999)),
    "adam95": UpdateRule(2, partial(adam, beta2=0.95), decouples_decay=True),
}


class Optimiser:
    """An update rule in use, with its memory and the number of updates so far."""

    def __init__(self, method: str, memory: Sequence[Floats], updates: int) -> None:
        self.memory, self.updates = memory, updates
        self._rule, self.decouples_decay = (
            UPDATE_RULES[method].rule,
            UPDATE_RULES[method].decouples_decay,
        )
        self.adjust = self._apply_rule if self._rule else None

    def _apply_rule(self, gradient: Floats) -> None:
        assert self._rule
        self.updates += 1
        self._rule(gradient, self.memory, self.updates)
