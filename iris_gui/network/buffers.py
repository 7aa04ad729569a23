"""The arrays that step.py works in.

At these sizes NumPy spends longer making an array than filling it, so each is made once.

Many runs can learn side by side. They all see the same inputs, so their first layers can be one
large matrix. For that, the runs are interleaved in memory. Only this module knows it: step.py sees
each array as (runs, units, rows).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from iris_gui.arrays import Floats
from iris_gui.network.activations import ACTIVATIONS
from iris_gui.network.layout import Network

_CACHE_LINE = 64


@dataclass(slots=True)
class Layer:
    """One layer's weights, and its values during a forward and a backward pass."""

    activate: Callable[[Floats, Floats], None]
    derivative: Callable[[Floats, Floats], None] | None
    """These two are those of the layer's Activation."""
    weights: Floats
    """(runs, units, inputs + 1)"""
    gradient: Floats
    """The same shape: the loss's derivative with respect to each weight."""
    sums: Floats
    """(runs, units, rows), as are the next three."""
    outputs: Floats
    derivatives: Floats
    """The activation's derivative at each sum."""
    deltas: Floats
    """The loss's derivative with respect to each sum."""
    outputs_with_bias: Floats
    """(runs, units + 1, rows): the outputs, and a constant 1 for the next layer's bias."""


@dataclass(slots=True)
class FirstLayers:
    """The first layers of all runs, seen as one layer that has all their units."""

    weights: Floats
    sums: Floats
    gradient_transposed: Floats
    deltas_transposed: Floats


class Buffers:
    """Preallocated arrays for a batch of `rows` rows, for every run in `weights`."""

    def __init__(self, network: Network, weights: Floats, gradient: Floats, rows: int) -> None:
        runs = len(weights) // network.weight_count

        def new(units: int) -> Floats:
            return aligned_array((units, runs, rows), weights.dtype, 1.0).swapaxes(0, 1)

        self.layers = []
        pairs = zip(_layer_views(network, weights), _layer_views(network, gradient), strict=True)
        for index, (matrix, layer_gradient) in enumerate(pairs):
            units = matrix.shape[2]
            activation = ACTIVATIONS[network.layer_activation(index)]
            outputs_with_bias = new(units + 1)
            arrays = (
                new(units),
                outputs_with_bias[:, :-1],
                new(units),
                new(units),
                outputs_with_bias,
            )
            layer = Layer(
                activation.apply, activation.derivative, matrix.mT, layer_gradient.mT, *arrays
            )
            self.layers.append(layer)
        self.last = self.layers[-1]
        self.upwards = list(pairwise(self.layers))
        """Each later layer with the one below it."""
        self.downwards = self.upwards[::-1]

        first, inputs = self.layers[0], network.sizes[0] + 1
        self.first = FirstLayers(
            weights[: first.weights.size].reshape(inputs, -1).T,
            first.sums.swapaxes(0, 1).reshape(-1, rows),
            gradient[: first.weights.size].reshape(inputs, -1),
            first.deltas.swapaxes(0, 1).reshape(-1, rows).T,
        )


def interleave(network: Network, per_run: Floats, precision: DTypeLike) -> Floats:
    """From (runs, weight_count) to the one flat array that Buffers takes."""
    flat = aligned_array((per_run.size,), precision)
    for view, matrices in zip(_layer_views(network, flat), network.matrices(per_run), strict=True):
        view[...] = matrices
    return flat


def deinterleave(network: Network, flat: Floats, out: Floats) -> None:
    """The inverse of `interleave`, into `out`, which is (runs, weight_count)."""
    if len(out) == 1:
        out[0] = flat
        return
    for matrices, view in zip(network.matrices(out), _layer_views(network, flat), strict=True):
        matrices[...] = view


def input_weights(network: Network, flat: Floats, runs: int) -> Floats:
    """A view of an interleaved array's first layers, without biases: (runs, inputs, units)."""
    inputs, units = network.sizes[:2]
    return flat[: inputs * units * runs].reshape(inputs, units, runs).transpose(2, 0, 1)


def aligned_array(shape: tuple[int, ...], precision: DTypeLike, fill: float = 0.0) -> Floats:
    """An array that starts on a cache line, which suits vector instructions."""
    size = math.prod(shape) * np.dtype(precision).itemsize
    raw = np.empty(size + _CACHE_LINE, np.uint8)
    start = -raw.__array_interface__["data"][0] % _CACHE_LINE
    array: Floats = raw[start : start + size].view(precision).reshape(shape)
    array[...] = fill
    return array


def _layer_views(network: Network, flat: Floats) -> list[Floats]:
    """Views of an interleaved array, one for each layer: (runs, inputs + 1, units)."""
    runs, views, start = len(flat) // network.weight_count, [], 0
    for inputs, units in network.shapes:
        part = flat[start : start + runs * inputs * units]
        if start:
            views.append(part.reshape(runs, inputs, units))
        else:
            views.append(part.reshape(inputs, units, runs).transpose(2, 0, 1))
        start += len(part)
    return views
