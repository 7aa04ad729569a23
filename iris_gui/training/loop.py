"""The training loop: takes one or more runs through the training rows, epoch by epoch."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.network.layout import Network
from iris_gui.network.learner import Learner
from iris_gui.tasks.task import Task
from iris_gui.training.evaluator import Evaluator
from iris_gui.training.gates import current_gates, has_gates
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split
from iris_gui.training.start import initial_state, linear_units, rate_factors

_BLOCK_WORK, _WORK_OF_CALLS = 600_000_000, 2_000_000
"""In multiplications: between two reports of progress, and what an update costs in any case."""
_BLOCK_VALUES = 250_000
WARM_UP_UPDATES = 20
"""About as many as Adam's memory spans in the default preset."""
_LINEAR_EPOCH_FACTOR, _MIN_EPOCHS_TO_SPARE_ONE = 1e-3, 20
"""After a linear start the first epoch hardly moves, so the linear model can be the best epoch."""


class BatchBuffer:
    """A buffer for some batches of one size, each in the layout that the step takes.

    It is refilled and not made anew, since for one row a view costs half as much as a sum.
    """

    def __init__(self, count: int, size: int, network: Network, precision: str) -> None:
        self._inputs = np.empty((count, size, network.sizes[0] + 1), precision)
        self._targets = np.empty((count, 1, network.sizes[-1], size), precision)
        self.inputs = list(self._inputs.mT)
        self.targets = list(self._targets)

    def fill(self, rows: EncodedRows, positions: Indices, task: Task) -> None:
        count, size, width = self._inputs.shape
        rows.write_inputs(positions, self._inputs.reshape(-1, width))
        target_outputs = task.encode_targets(rows.targets.take(positions))
        self._targets[...] = target_outputs.reshape(count, 1, size, -1).mT


class TrainingLoop:
    """Trains runs side by side. Each is an ensemble of `settings.members` networks, or just one."""

    def __init__(
        self,
        split: Split,
        settings: Settings,
        state: Floats,
        rates: Sequence[float],
        epoch: int = 0,
        optimiser_reset_at: int = 0,
    ) -> None:
        """Runs at the end of `epoch`, one for each rate, in the `state` that Learner describes.

        The optimiser's memory in that state reaches back to the epoch `optimiser_reset_at`, and to
        the `warm_up` there.
        """
        self.split, self.settings, self.epoch = split, settings, epoch
        self.task = split.task(settings)
        self.network = split.network(settings)
        self._positions = split.fit_positions(settings)
        self.batch = min(settings.batch, len(self._positions))
        self.updates_per_epoch = split.updates_per_epoch(settings)
        self.validation_folds = split.validation_folds(settings)

        self.network_count = split.network_count(settings)
        not_bias = 1 - self.network.bias_mask()
        factors = rate_factors(split, settings)
        learning = factors if settings.learn_bias else factors * not_bias
        self._linear_units = linear_units(split, settings)
        all_rates = np.repeat(rates, self.network_count)
        self._work = len(all_rates) * self.network.weight_count * (self.batch + 40)
        self._batches: dict[tuple[int, int], BatchBuffer] = {}
        self._members = np.arange(len(all_rates)) % self.network_count
        decaying = not_bias / np.where(factors > 0, factors, 1)  # as fast, however slow the rate
        decay = np.outer(np.full(len(all_rates), settings.weight_decay), decaying)
        updates = (epoch - optimiser_reset_at) * self.updates_per_epoch
        self.learner = Learner(
            self.network,
            state,
            np.outer(all_rates, learning),
            decay if settings.weight_decay else None,
            settings.optimiser,
            updates + WARM_UP_UPDATES if updates and optimiser_reset_at else updates,
        )
        self._update_gates()

    @classmethod
    def from_seeds(
        cls, split: Split, settings: Settings, seeds: Sequence[int], rates: Sequence[float]
    ) -> "TrainingLoop":
        return cls(split, settings, initial_state(split, settings, seeds), rates)

    @property
    def rate_factor(self) -> float:
        """The fraction of the learning rate that the coming epoch uses."""
        if (
            self._linear_units
            and not self.epoch
            and self.settings.epochs >= _MIN_EPOCHS_TO_SPARE_ONE
        ):
            return _LINEAR_EPOCH_FACTOR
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

    def warm_up(self) -> None:
        """Refill the optimiser's memory, by updates at a learning rate of zero.

        Without memory Adam's first updates move every weight by the full rate, and the error jumps.
        """
        order = self.order()[::-1]
        for start in range(0, WARM_UP_UPDATES * self.batch, self.batch):
            self._learn(order.take(np.arange(start, start + self.batch), mode="wrap"), 0.0)

    def learn(self, positions: Indices) -> None:
        """Learn from these training rows, a batch at a time. Only the last batch may be short."""
        self._learn(positions, self.rate_factor)

    def _learn(self, positions: Indices, rate_factor: float) -> None:
        whole = len(positions) - len(positions) % self.batch
        for part in (positions[:whole], positions[whole:]):
            if len(part):
                batches = self._fill_batches(part)
                rows = part.reshape(-1, min(len(part), self.batch))
                each = zip(
                    batches.inputs, batches.targets, self._sample_weights(rows), strict=False
                )
                self.learner.learn(each, rows.shape[1], rate_factor)

    def train_epoch(self) -> Iterator[float]:
        """Train an epoch, yielding the fraction that is done every few milliseconds."""
        order = self.order()
        fitting = _BLOCK_VALUES // (self.batch * self.split.train.width)
        block = max(1, min(fitting, _BLOCK_WORK // (_WORK_OF_CALLS + self._work))) * self.batch
        for start in range(0, len(order), block):
            if start:
                yield start / len(order)
            self.learn(order[start : start + block])
            self.learner.flush_subnormals()
        self.epoch += 1
        self._update_gates()

    def outputs(self, inputs: Floats) -> Floats:
        """(runs, networks, rows, outputs)"""
        outputs = self.learner.networks.outputs(inputs)
        return outputs.reshape(-1, self.network_count, *outputs.shape[1:])

    def evaluate(self) -> Numbers:
        """(metrics, runs), as evaluator.py lists them."""
        return self._evaluator.evaluate(self.outputs(self._evaluator.inputs))

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self.split, self.settings)

    def _update_gates(self) -> None:
        """They follow from the weights alone, so a pause leaves no trace."""
        if has_gates(self.split, self.settings):
            learning = self.learner.input_weights()[:, :, self._linear_units :]
            self.learner.set_gates(current_gates(learning, self.split.encoder))

    def _fill_batches(self, positions: Indices) -> BatchBuffer:
        size = min(len(positions), self.batch)
        if (shape := (len(positions) // size, size)) not in self._batches:
            self._batches[shape] = BatchBuffer(*shape, self.network, self.settings.precision)
        self._batches[shape].fill(self.split.train, positions, self.task)
        return self._batches[shape]

    def _sample_weights(self, batches: Indices) -> Iterator[Floats | None]:
        """Each batch's sample weights: equal, but 0 for a member's own validation rows."""
        size, precision = batches.shape[1], self.settings.precision
        if self.validation_folds is None:
            return repeat(np.array(1 / size, precision) if size > 1 else None)
        networks = self._members[:, None, None]
        learns = self.split.learns(self.settings, batches[:, None, None], networks)
        counts = np.maximum(1, learns.sum(axis=-1, keepdims=True))
        sample_weights: Floats = np.divide(learns, counts, dtype=precision)
        return (batch for batch in sample_weights)
