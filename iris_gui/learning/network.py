"""The shape of a network, and where its weights lie in one flat array."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from iris_gui.learning.activations import Floats

MAX_WEIGHTS = 2_000_000


@dataclass(frozen=True)
class Network:
    sizes: tuple[int, ...]
    """Units per layer, from the inputs to the outputs, without the constant 1."""
    activation: str
    output: str

    @cached_property
    def weight_count(self) -> int:
        return sum((below + 1) * above for below, above in pairwise(self.sizes))

    def function_of(self, layer: int) -> str:
        """The name of what the layer's units do to their sums."""
        if layer < len(self.sizes) - 2:
            return self.activation
        return "softmax" if self.output == "softmax" else "sigmoid"

    def layers(self, flat: Floats) -> list[Floats]:
        """Views of `flat`, one per layer, each (runs, inputs + 1, units), the bias row last."""
        runs, views, start = len(flat) // self.weight_count, [], 0
        for below, above in pairwise(self.sizes):
            part = flat[start : start + runs * (below + 1) * above]
            if start:
                views.append(part.reshape(runs, below + 1, above))
            else:
                # All runs see the same inputs. With the runs side by side, their first layers
                # make a single matrix.
                views.append(part.reshape(below + 1, above, runs).transpose(2, 0, 1))
            start += len(part)
        return views

    def matrices(self, weights: Floats) -> list[Floats]:
        """One run's layers, each (inputs + 1, units)."""
        return [layer[0] for layer in self.layers(weights)]

    def stack(self, each: Floats) -> Floats:
        """The flat array for a stack of runs, from (runs, weight_count)."""
        first = (self.sizes[0] + 1) * self.sizes[1]
        ends = np.cumsum([(below + 1) * above for below, above in pairwise(self.sizes)])
        later = [each[:, start:end].ravel() for start, end in pairwise(ends)]
        return np.concatenate([each[:, :first].T.ravel(), *later])

    def starting_weights(self, start: str, seed: int) -> Floats:
        random = np.random.default_rng(seed)
        weights = random.random(self.weight_count)  # the article's: evenly from 0 to 1
        if start == "balanced":
            # Around zero, and smaller in wider layers, so that no unit starts saturated.
            for layer in self.matrices(weights):
                layer[...] = (2 * layer - 1) * math.sqrt(6 / sum(layer.shape))
        return weights

    def is_bias(self) -> Floats:
        """1 at each bias weight of one run, else 0."""
        marks = np.zeros(self.weight_count)
        for layer in self.matrices(marks):
            layer[-1] = 1
        return marks


def aligned(shape: tuple[int, ...], dtype: DTypeLike, fill: Floats | float = 0.0) -> Floats:
    """An array that starts on a cache line, which suits vector instructions."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.empty(size + 64, np.uint8)
    start = -raw.__array_interface__["data"][0] % 64
    array: Floats = raw[start : start + size].view(dtype).reshape(shape)
    array[...] = fill
    return array
