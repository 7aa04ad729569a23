"""The shape of a network, and where its weights lie in a flat array."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from iris_gui.arrays import Floats, Numbers

MAX_WEIGHTS = 2_000_000


@dataclass(frozen=True)
class Network:
    """The architecture of a multilayer perceptron. It holds no weights."""

    sizes: tuple[int, ...]
    """Units per layer, from the inputs to the outputs, without the constant 1."""
    hidden_activation: str
    output_activation: str

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        """Each layer's weights: a row for each input and then the bias, a column for each unit."""
        return [(inputs + 1, units) for inputs, units in pairwise(self.sizes)]

    @cached_property
    def weight_count(self) -> int:
        return sum(map(math.prod, self.shapes))

    def layer_activation(self, layer: int) -> str:
        return self.output_activation if layer == len(self.shapes) - 1 else self.hidden_activation

    def matrices(self, weights: Floats) -> list[Floats]:
        """Views of (..., weight_count), one for each layer: (..., inputs + 1, units)."""
        views, start = [], 0
        for shape in self.shapes:
            end = start + math.prod(shape)
            views.append(weights[..., start:end].reshape(*weights.shape[:-1], *shape))
            start = end
        return views

    def initial_weights(self, start: str, seed: int | Sequence[int]) -> Numbers:
        """(weight_count,) Uniform from 0 to 1, or Glorot uniform if `start` is "balanced"."""
        weights = np.random.default_rng(seed).random(self.weight_count)  # the article's: 0 to 1
        if start == "balanced":
            # Around zero, and smaller in wider layers, so that no unit starts saturated.
            for matrix in self.matrices(weights):
                matrix[...] = (2 * matrix - 1) * math.sqrt(6 / sum(matrix.shape))
        return weights

    def bias_mask(self) -> Numbers:
        """(weight_count,) 1 at each bias weight, else 0."""
        mask = np.zeros(self.weight_count)
        for matrix in self.matrices(mask):
            matrix[-1] = 1
        return mask
