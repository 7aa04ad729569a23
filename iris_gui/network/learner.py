"""Applies the step to many rows: to train on them, or only for a forward pass."""

from collections.abc import Iterable

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.network.buffers import Buffers, Layer, aligned, interleaved, separated
from iris_gui.network.layout import Network
from iris_gui.network.optimisers import LATE_DECAY_GAIN, METHODS, Optimiser
from iris_gui.network.step import backward, forward, update

_VALUES_IN_CACHE, _FEWEST_ROWS = 80_000, 128
_NEGLIGIBLE = 1e-24

Batch = tuple[Floats, Floats, Floats | None]
"""The inputs, targets and sample weights that `backward` takes."""


class Runs:
    """Networks of one shape, side by side, from weights of (runs, weight_count)."""

    def __init__(self, network: Network, weights: Floats) -> None:
        self.network, self.count = network, len(weights)
        self.weights = interleaved(network, weights, weights.dtype)
        self.gradient = aligned(self.weights.shape, weights.dtype)
        self._buffers: dict[int, Buffers] = {}

    def buffers_for(self, rows: int) -> Buffers:
        if rows not in self._buffers:
            self._buffers[rows] = Buffers(self.network, self.weights, self.gradient, rows)
        return self._buffers[rows]

    def layers_after(self, inputs: Floats) -> list[Layer]:
        """Every layer's values for a few rows of (rows, inputs + 1)."""
        buffers = self.buffers_for(len(inputs))
        with np.errstate(all="ignore"):
            forward(buffers, inputs.T)
        return buffers.layers

    def outputs(self, inputs: Floats) -> Floats:
        """From (rows, inputs + 1) to (runs, rows, outputs), in pieces that stay in the cache."""
        sizes = self.network.sizes
        step = max(_FEWEST_ROWS, _VALUES_IN_CACHE // (self.count * sum(sizes[1:])))
        outputs = np.empty((sizes[-1], self.count, len(inputs)), inputs.dtype).swapaxes(0, 1)
        with np.errstate(all="ignore"):  # a diverging run is noticed by its error
            for start in range(0, len(inputs), step):
                rows = inputs[start : start + step]
                outputs[:, :, start : start + step] = forward(self.buffers_for(len(rows)), rows.T)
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
        self.runs, precision = Runs(network, state[0]), state.dtype
        all_rates = interleaved(network, rates, precision)
        # Frozen biases that lie at the end of the array can be left out of the update, and one
        # number can stand for equal rates. Both spare memory traffic in a large stack.
        moving = len(all_rates) if len(state) > 1 else len(np.trim_zeros(all_rates, "b"))
        self._weights, self._gradient = self.runs.weights[:moving], self.runs.gradient[:moving]
        self._rates = all_rates[:moving]
        if (self._rates == all_rates[0]).all():
            self._rates = np.array(all_rates[0])
        if decay is not None and METHODS[method].decays_late:
            decay = decay * LATE_DECAY_GAIN
        self._decay = None if decay is None else interleaved(network, decay, precision)[:moving]
        memory = [interleaved(network, each, precision) for each in state[1:]]
        self._optimiser = Optimiser(method, memory, updates)

    def state(self) -> Floats:
        parts = (self.runs.weights, *self._optimiser.memory)
        return np.array([separated(self.runs.network, part) for part in parts])

    def learn(self, batches: Iterable[Batch], rows: int, pace: float = 1.0) -> None:
        """One update for each batch of `rows` rows, at `rate_factor` times the learning rates."""
        buffers = self.runs.buffers_for(rows)
        weights = self._weights
        gradient = self._gradient
        rates = self._rates if pace == 1 else np.asarray(self._rates * pace)
        decay, optimiser = self._decay, self._optimiser
        with np.errstate(all="ignore"):
            for inputs, ideal, shares in batches:
                forward(buffers, inputs)
                backward(buffers, inputs, ideal, shares)
                update(weights, gradient, rates, decay, optimiser)

    def flush_tiny_numbers(self) -> None:
        """Numbers that decay towards zero turn subnormal, which many processors are slow at."""
        if self._optimiser.memory:
            for part in (self.runs.weights, *self._optimiser.memory):
                part[np.abs(part) < _NEGLIGIBLE] = 0
