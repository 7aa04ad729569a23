"""The training loop: takes one or more runs through the training rows, epoch by epoch."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.network.layout import Network
from iris_gui.network.learner import Learner
from iris_gui.network.optimisers import METHODS
from iris_gui.tasks.task import Task
from iris_gui.training.gauge import Gauge
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

_BLOCK_WORK, _WORK_OF_CALLS = 600_000_000, 2_000_000
"""In multiplications: between two reports of progress, and what an update costs in any case."""
_BLOCK_VALUES = 250_000


class Batches:
    """A buffer for some batches of one size, each in the layout that the step takes.

    It is refilled and not made anew, since for one row a view costs half as much as a sum.
    """

    def __init__(self, count: int, size: int, network: Network, precision: str) -> None:
        self._inputs = np.empty((count, size, network.sizes[0] + 1), precision)
        self._ideals = np.empty((count, 1, network.sizes[-1], size), precision)
        self.inputs = list(self._inputs.mT)
        self.ideals = list(self._ideals)

    def fill(self, rows: EncodedRows, positions: Indices, task: Task) -> None:
        count, size, width = self._inputs.shape
        rows.write_inputs(positions, self._inputs.reshape(-1, width))
        ideal = task.ideal(rows.targets.take(positions))
        self._ideals[...] = ideal.reshape(count, 1, size, -1).mT


class Stack:
    """Trains runs side by side. Each is an ensemble of `settings.members` networks, or just one."""

    def __init__(
        self,
        split: Split,
        settings: Settings,
        state: Floats,
        rates: Sequence[float],
        epoch: int = 0,
    ) -> None:
        """Runs at the end of `epoch`, one for each rate, in the `state` that Learner describes."""
        self.split, self.settings, self.epoch = split, settings, epoch
        self.task = split.task(settings)
        self.network = split.network(settings)
        self._positions = split.learned_positions(settings)
        self.batch = min(settings.batch, len(self._positions))
        self.updates_per_epoch = split.updates_per_epoch(settings)
        self.holders = split.holders(settings)

        not_bias = 1 - self.network.is_bias()
        learning = np.ones_like(not_bias) if settings.learn_bias else not_bias
        all_rates = np.repeat(rates, settings.members)
        self._work = len(all_rates) * self.network.weight_count * (self.batch + 40)
        self._batches: dict[tuple[int, int], Batches] = {}
        self._members = np.arange(len(all_rates)) % settings.members
        decay = np.outer(np.full(len(all_rates), settings.weight_decay), not_bias)
        self.learner = Learner(
            self.network,
            state,
            np.outer(all_rates, learning),
            decay if settings.weight_decay else None,
            settings.optimiser,
            epoch * self.updates_per_epoch,
        )

    @classmethod
    def starting(
        cls, split: Split, settings: Settings, seeds: Sequence[int], rates: Sequence[float]
    ) -> "Stack":
        return cls(split, settings, starting_state(split, settings, seeds), rates)

    @property
    def pace(self) -> float:
        """The fraction of the learning rate that the coming epoch uses."""
        if self.settings.schedule == "constant":
            return 1.0
        epochs = self.settings.epochs  # training on starts the fall again
        return (1 + math.cos(math.pi * (self.epoch % epochs) / epochs)) / 2

    def state(self) -> Floats:
        return self.learner.state()

    def order(self) -> Indices:
        """The order of the training rows in the coming epoch. It depends on no earlier epoch."""
        if not self.settings.shuffle:
            return self._positions
        random = np.random.default_rng([self.settings.split_seed, self.epoch])
        return random.permutation(self._positions)

    def learn(self, positions: Indices) -> None:
        """Learn from these training rows, a batch at a time. Only the last batch may be short."""
        whole = len(positions) - len(positions) % self.batch
        for part in (positions[:whole], positions[whole:]):
            if len(part):
                batches = self._batches_of(part)
                rows = part.reshape(-1, min(len(part), self.batch))
                each = zip(batches.inputs, batches.ideals, self._shares(rows), strict=False)
                self.learner.learn(each, rows.shape[1], self.pace)
        self.learner.flush_tiny_numbers()

    def one_epoch(self) -> Iterator[float]:
        """Train an epoch, yielding the fraction that is done every few milliseconds."""
        order = self.order()
        fitting = _BLOCK_VALUES // (self.batch * self.split.train.width)
        block = max(1, min(fitting, _BLOCK_WORK // (_WORK_OF_CALLS + self._work))) * self.batch
        for start in range(0, len(order), block):
            if start:
                yield start / len(order)
            self.learn(order[start : start + block])
        self.epoch += 1

    def outputs(self, inputs: Floats) -> Floats:
        """(runs, members, rows, outputs)"""
        outputs = self.learner.runs.outputs(inputs)
        return outputs.reshape(-1, self.settings.members, *outputs.shape[1:])

    def measure(self) -> Numbers:
        """(metrics, runs), as evaluator.py lists them."""
        return self._gauge.read(self.outputs(self._gauge.inputs))

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge(self.split, self.task, self.holders)

    def _batches_of(self, positions: Indices) -> Batches:
        size = min(len(positions), self.batch)
        if (shape := (len(positions) // size, size)) not in self._batches:
            self._batches[shape] = Batches(*shape, self.network, self.settings.precision)
        self._batches[shape].fill(self.split.train, positions, self.task)
        return self._batches[shape]

    def _shares(self, batches: Indices) -> Iterator[Floats | None]:
        """Each batch's sample weights: equal, but 0 for a member's own validation rows."""
        size, precision = batches.shape[1], self.settings.precision
        if self.holders is None:
            return repeat(np.array(1 / size, precision) if size > 1 else None)
        learns = self.holders[batches][:, None, None] != self._members[:, None, None]
        counts = np.maximum(1, learns.sum(axis=-1, keepdims=True))
        shares: Floats = np.divide(learns, counts, dtype=precision)
        return (batch for batch in shares)


def starting_state(split: Split, settings: Settings, seeds: Sequence[int]) -> Floats:
    network = split.network(settings)
    weights = [
        network.starting_weights(settings.start, [seed, member] if member else seed)
        for seed in seeds
        for member in range(settings.members)
    ]
    shape = (1 + METHODS[settings.optimiser].remembered, len(weights), network.weight_count)
    state = np.zeros(shape, settings.precision)
    state[0] = weights
    return state
