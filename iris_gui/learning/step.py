"""The one forward pass and the one update step. Every number in the app comes from here.

For the article's network, with inputs x, ideal outputs t and weights w, it comes to this:

    o = sigmoid(x @ w)                  forward
    delta = (o - t) * o * (1 - o)       backward
    w -= rate * outer(x, delta)         update

The same lines serve hidden layers, batches of rows, and stacks of runs that learn side by side.
At these sizes NumPy spends longer making an array than filling it, so every array is made once,
and each call writes into its last argument: `subtract(a, b, c)` is `c = a - b`.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy import matmul, multiply, subtract

from iris_gui.learning.activations import ACTIVATIONS, OUTPUTS, Floats
from iris_gui.learning.network import Network, aligned
from iris_gui.learning.optimisers import OPTIMISERS


@dataclass(slots=True)
class Layer:
    """One layer's arrays, for a fixed number of rows."""

    weights: Floats  # (runs, inputs + 1, units)
    gradient: Floats  # the same: the error's slope along each weight
    passed_on: Floats  # (units + 1, runs, rows): the outputs, then a constant 1
    outputs: Floats  # (units, runs, rows)
    deltas: Floats  # the same: the error's slope along each unit's sum
    slopes: Floats  # the same: the activation's slope there


class Pass:
    """Takes `rows` rows at a time forward through the network, and their error back."""

    def __init__(self, network: Network, weights: Floats, gradient: Floats, rows: int) -> None:
        runs, dtype = len(weights) // network.weight_count, weights.dtype
        self.layers = []
        for matrix, slope in zip(network.layers(weights), network.layers(gradient), strict=True):
            shape = (matrix.shape[2], runs, rows)
            passed_on = aligned((shape[0] + 1, runs, rows), dtype, 1.0)
            deltas, slopes = aligned(shape, dtype), aligned(shape, dtype)
            self.layers.append(Layer(matrix, slope, passed_on, passed_on[:-1], deltas, slopes))
        self.last = self.layers[-1]
        self.pairs = list(pairwise(self.layers))
        self.activation, self.output = ACTIVATIONS[network.activation], OUTPUTS[network.output]
        self.one = np.ones((), dtype)
        self.share = np.array(1 / rows, dtype) if rows > 1 else None

        # The first layers of all runs, seen as one matrix.
        first, width = self.layers[0], network.sizes[0] + 1
        self.first_weights = weights[: first.weights.size].reshape(width, -1).T
        self.first_gradient = gradient[: first.weights.size].reshape(width, -1)
        self.first_sums = first.outputs.reshape(-1, rows)
        self.first_deltas = first.deltas.reshape(-1, rows).T

    def forward(self, inputs: Floats) -> Floats:
        """From inputs (inputs + 1, rows), ending in a constant 1, to (outputs, runs, rows)."""
        self.first_weights.dot(inputs, self.first_sums)
        for below, layer in self.pairs:
            self.activation.apply(below.outputs, self.one)
            matmul(layer.weights.mT, by_run(below.passed_on), by_run(layer.outputs))
        outputs = self.last.outputs
        self.output.apply(outputs, self.one)
        return outputs

    def backward(self, inputs: Floats, ideal: Floats) -> None:
        """After `forward`: the gradient of the rows' mean error. `ideal` is (outputs, 1, rows)."""
        last = self.last
        deltas = last.deltas
        subtract(last.outputs, ideal, deltas)
        if slope := self.output.slope:
            slope(last.outputs, last.slopes)
            multiply(deltas, last.slopes, deltas)
        if self.share is not None:
            multiply(deltas, self.share, deltas)
        for below, layer in self.pairs[::-1]:
            matmul(by_run(below.passed_on), by_run(layer.deltas).mT, layer.gradient)
            # Each unit below takes the blame of the units it feeds, through the same weights.
            matmul(layer.weights[:, :-1], by_run(layer.deltas), by_run(below.deltas))
            self.activation.slope(below.outputs, below.slopes)
            multiply(below.deltas, below.slopes, below.deltas)
        inputs.dot(self.first_deltas, self.first_gradient)


class Learner:
    """A stack of networks that learn from the same rows, each at its own rate."""

    def __init__(
        self, network: Network, state: Floats, rates: Floats, decay: Floats | None, optimiser: str
    ) -> None:
        """`state` holds the flat weights, then a row for each thing the optimiser remembers.

        `rates` and `decay` have a value for each weight. A frozen bias is one whose rate is 0.
        """
        self.network, self.rates, self.decay = network, rates, decay
        self.state = aligned(state.shape, state.dtype, state)
        self.weights, *self.memory = self.state
        self.gradient = aligned(self.weights.shape, state.dtype)
        self.adjust = OPTIMISERS[optimiser].adjust
        self.updates = 0
        self._passes: dict[int, Pass] = {}

    def pass_for(self, rows: int) -> Pass:
        if rows not in self._passes:
            self._passes[rows] = Pass(self.network, self.weights, self.gradient, rows)
        return self._passes[rows]

    def learn(self, batches: Floats, ideals: Floats) -> None:
        """One update per batch: (batches, inputs + 1, rows) and (batches, outputs, 1, rows)."""
        through = self.pass_for(batches.shape[2])
        weights, gradient, rates = self.weights, self.gradient, self.rates
        for inputs, ideal in zip(batches, ideals, strict=True):
            through.forward(inputs)
            through.backward(inputs, ideal)
            self.updates += 1
            if self.decay is not None:
                gradient += self.decay * weights
            if self.adjust:
                self.adjust(gradient, self.memory, self.updates)
            multiply(gradient, rates, gradient)
            subtract(weights, gradient, weights)


def by_run(array: Floats) -> Floats:
    """(units, runs, rows) seen as (runs, units, rows): a matrix for each run."""
    return array.swapaxes(0, 1)
