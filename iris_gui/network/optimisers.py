"""Optimisers: rules that turn a gradient into the direction of an update, in place."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.arrays import Floats

MOMENTUM, TINY = 0.9, 1e-8
LATE_DECAY_GAIN = 200
"""Adam's direction is some hundred times the size of a gradient.

Decoupled weight decay is enlarged to match, so that one value of the setting suits every optimiser.
"""


def momentum(gradient: Floats, memory: Sequence[Floats], count: int) -> None:
    """Classical momentum: a decaying sum of the recent gradients."""
    (velocity,) = memory
    velocity *= MOMENTUM
    velocity += gradient
    gradient[...] = velocity


def adam(gradient: Floats, memory: Sequence[Floats], count: int, squares_kept: float) -> None:
    """Adam: momentum, divided by the root mean square of each weight's recent gradients."""
    velocity, squares = memory
    velocity *= MOMENTUM
    velocity += gradient
    squares *= squares_kept
    squares += np.square(gradient, out=gradient)
    # Bias correction, which turns the two decaying sums into averages.
    velocity_share = (1 - MOMENTUM) / (1 - MOMENTUM**count)
    size_share = math.sqrt((1 - squares_kept) / (1 - squares_kept**count))
    np.sqrt(squares, out=gradient)
    gradient += TINY / size_share
    np.divide(velocity, gradient, out=gradient)
    gradient *= velocity_share / size_share


@dataclass(frozen=True)
class Method:
    """One optimiser's rule, and the memory that it needs."""

    remembered: int
    """How many numbers it carries from one update to the next, for each weight."""
    rule: Callable[[Floats, Sequence[Floats], int], None] | None
    decays_late: bool = False
    """Whether weight decay bypasses the rule, as in AdamW, and so pulls on all weights alike."""


METHODS = {
    "descent": Method(0, None),
    "momentum": Method(1, momentum),
    "adam": Method(2, partial(adam, squares_kept=0.999)),
    "adam95": Method(2, partial(adam, squares_kept=0.95), decays_late=True),
}


class Optimiser:
    """An update rule in use, with its memory and the number of updates so far."""

    def __init__(self, method: str, memory: Sequence[Floats], updates: int) -> None:
        self.memory, self.updates = memory, updates
        self._rule, self.decays_late = METHODS[method].rule, METHODS[method].decays_late
        self.adjust = self._apply_rule if self._rule else None

    def _apply_rule(self, gradient: Floats) -> None:
        assert self._rule
        self.updates += 1
        self._rule(gradient, self.memory, self.updates)
