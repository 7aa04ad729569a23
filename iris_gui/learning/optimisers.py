"""Ways to turn a gradient into a change of weights.

Each takes flat arrays, and leaves the change in `gradient`, to be multiplied by the rate.
`memory` is what it carries from one update to the next; `count` numbers the updates from 1.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from iris_gui.learning.activations import Floats

MOMENTUM, SQUARES_KEPT, TINY = 0.9, 0.999, 1e-8


def momentum(gradient: Floats, memory: Sequence[Floats], count: int) -> None:
    """Keep rolling in the direction of the recent gradients."""
    velocity = memory[0]
    velocity *= MOMENTUM
    velocity += gradient
    gradient[...] = velocity


def adam(gradient: Floats, memory: Sequence[Floats], count: int) -> None:
    """Momentum, divided by each weight's own usual size of gradient."""
    velocity, squares = memory
    velocity *= MOMENTUM
    velocity += gradient
    squares *= SQUARES_KEPT
    squares += np.square(gradient, gradient)
    # These turn the two decaying sums into averages.
    velocity_share = (1 - MOMENTUM) / (1 - MOMENTUM**count)
    size_share = math.sqrt((1 - SQUARES_KEPT) / (1 - SQUARES_KEPT**count))
    np.sqrt(squares, gradient)
    gradient += TINY / size_share
    np.divide(velocity, gradient, gradient)
    gradient *= velocity_share / size_share


@dataclass(frozen=True)
class Optimiser:
    memory: int
    """How many numbers it remembers for each weight."""
    adjust: Callable[[Floats, Sequence[Floats], int], None] | None


OPTIMISERS = {
    "descent": Optimiser(0, None),
    "momentum": Optimiser(1, momentum),
    "adam": Optimiser(2, adam),
}
