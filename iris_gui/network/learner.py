"""Applies the step to many rows: to train on them, or only for a forward pass."""

from collections.abc import Iterable

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.network.buffers import (
    Buffers,
    Layer,
    aligned_array,
    deinterleave,
    input_weights,
    interleave,
)
from iris_gui.network.layout import Network
from iris_gui.network.optimisers import DECOUPLED_DECAY_GAIN, UPDATE_RULES, Optimiser
from iris_gui.network.step import backward, forward, update

_VALUES_IN_CACHE, _MIN_ROWS = 80_000, 128
_NEGLIGIBLE = 1e-24

Batch = tuple[Floats, Floats, Floats | None]
"""The inputs, targets and sample weights that `backward` takes."""


class NetworkStack:
    """Networks of one shape, side by side, from weights of (runs, weight_count)."""

    def __init__(self, network: Network, weights: Floats) -> None:
        self.network, self.count = network, len(weights)
        self.weights = interleave(network, weights, weights.dtype)
        self.gradient = aligned_array(self.weights.shape, weights.dtype)
        self._buffers: dict[int, Buffers] = {}

    def get_buffers(self, rows: int) -> Buffers:
        if rows not in self._buffers:
            self._buffers[rows] = Buffers(self.network, self.weights, self.gradient, rows)
        return self._buffers[rows]

    def forward_layers(self, inputs: Floats) -> list[Layer]:
        """Every layer's values for a few rows of (rows, inputs + 1)."""
        buffers = self.get_buffers(len(inputs))
        with np.errstate(all="ignore"):
            forward(buffers, inputs.T)
        return buffers.layers

    def outputs(self, inputs: Floats) -> Floats:
        """From (rows, inputs + 1) to (runs, rows, outputs), in pieces that stay in the cache."""
        sizes = self.network.sizes
        step = max(_MIN_ROWS, _VALUES_IN_CACHE // (self.count * sum(sizes[1:])))
        outputs = np.empty((sizes[-1], self.count, len(inputs)), inputs.dtype).swapaxes(0, 1)
        with np.errstate(all="ignore"):  # a diverging run is noticed by its error
            for start in range(0, len(inputs), step):
                rows = inputs[start : start + step]
                outputs[:, :, start : start + step] = forward(self.get_buffers(len(rows)), rows.T)
        return outputs.mT


class Learner:
    """Networks that train on the same batches, each at its own learning rate."""

    def __init__(
        self,
        network: Network,
        state: Floats,
        rates: Floats,
        decay: Floats | None,
        method: str,
        updates: int,
    ) -> None:
        """`state` is (1 + slots, runs, weight_count): the weights, then the optimiser's memory.

        `rates` and `decay` are (runs, weight_count). A frozen bias is one whose rate is 0.
        """
        self.networks, precision = NetworkStack(network, state[0]), state.dtype
        all_rates = interleave(network, rates, precision)
        # Frozen biases that lie at the end of the array can be left out of the update, and one
        # number can stand for equal rates. Both spare memory traffic in a large stack.
        trainable = len(all_rates) if len(state) > 1 else len(np.trim_zeros(all_rates, "b"))
        self._weights, self._gradient = (
            self.networks.weights[:trainable],
            self.networks.gradient[:trainable],
        )
        self._rates = all_rates[:trainable]
        if (self._rates == all_rates[0]).all():
            self._rates = np.array(all_rates[0])
        if decay is not None and UPDATE_RULES[method].decouples_decay:
            decay = decay * DECOUPLED_DECAY_GAIN
        self._decay = None if decay is None else interleave(network, decay, precision)[:trainable]
        memory = [interleave(network, each, precision) for each in state[1:]]
        self._optimiser = Optimiser(method, memory, updates)
        self._ungated = all_rates[:trainable], self._decay

    def state(self) -> Floats:
        network, weights = self.networks.network, self.networks.weights
        parts = (weights, *self._optimiser.memory)
        state = np.empty((len(parts), self.networks.count, network.weight_count), weights.dtype)
        for index, part in enumerate(parts):
            deinterleave(network, part, state[index])
        return state

    def input_weights(self) -> Floats:
        """A view of the first layers' weights, without the biases: (runs, inputs, units)."""
        return input_weights(self.networks.network, self.networks.weights, self.networks.count)

    def set_gates(self, gates: Floats) -> None:
        """Scale the learning rate of each input's weights, but not their decay: (runs, inputs)."""
        rates, decay = self._ungated
        factors = np.ones_like(rates)
        input_weights(self.networks.network, factors, len(gates))[...] = gates[:, :, None]
        self._rates, self._decay = rates * factors, None if decay is None else decay / factors

    def learn(self, batches: Iterable[Batch], rows: int, rate_factor: float = 1.0) -> None:
        """One update for each batch of `rows` rows, at `rate_factor` times the learning rates."""
        buffers = self.networks.get_buffers(rows)
        weights = self._weights
        gradient = self._gradient
        rates = self._rates if rate_factor == 1 else np.asarray(self._rates * rate_factor)
        decay, optimiser = self._decay, self._optimiser
        with np.errstate(all="ignore"):
            for inputs, targets, sample_weights in batches:
                forward(buffers, inputs)
                backward(buffers, inputs, targets, sample_weights)
                update(weights, gradient, rates, decay, optimiser)

    def flush_subnormals(self) -> None:
        """Numbers that decay towards zero turn subnormal, which many processors are slow at."""
        if self._optimiser.memory:
            for part in (self.networks.weights, *self._optimiser.memory):
                part[np.abs(part) < _NEGLIGIBLE] = 0
