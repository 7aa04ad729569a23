"""Takes a stack of runs through the training rows, epoch by epoch, and measures them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from iris_gui.learning.activations import OUTPUTS, Floats, nearest_code
from iris_gui.learning.exercise import Exercise, evenly
from iris_gui.learning.network import Network, aligned
from iris_gui.learning.optimisers import OPTIMISERS
from iris_gui.learning.settings import Settings
from iris_gui.learning.step import Learner, Pass
from iris_gui.tables.table import Indices, Numbers

MEASURED_ROWS = 2_000
"""The error curves use at most this many training rows, and as many test rows."""
_BLOCK_WORK = 60_000_000
_PASS_VALUES = 130_000


class Stack:
    def __init__(
        self,
        exercise: Exercise,
        settings: Settings,
        state: Floats,
        rates: Sequence[float],
        epoch: int = 0,
    ) -> None:
        """Runs at the end of `epoch`, in the `state` that Learner describes, one for each rate."""
        self.exercise, self.settings, self.epoch = exercise, settings, epoch
        self.network = network = exercise.network(settings)
        self.runs = len(rates)
        self.batch = min(settings.batch, len(exercise.train_rows))
        self.codes = OUTPUTS[settings.output].codes(len(exercise.dataset.classes))
        self.codes = self.codes.astype(settings.precision)

        def per_weight(by_run: Sequence[float], within: Floats) -> Floats:
            flat = network.stack(np.outer(by_run, within))
            return aligned(flat.shape, settings.precision, flat)

        not_bias = 1 - network.is_bias()
        learning = np.ones_like(not_bias) if settings.learn_bias else not_bias
        decay = per_weight([settings.weight_decay] * self.runs, not_bias)
        self.learner = Learner(
            network,
            state,
            per_weight(rates, learning),
            decay if settings.weight_decay else None,
            settings.optimiser,
        )
        self.learner.updates = epoch * -(-len(exercise.train_rows) // self.batch)

    @classmethod
    def starting(
        cls, exercise: Exercise, settings: Settings, seeds: Sequence[int], rates: Sequence[float]
    ) -> "Stack":
        return cls(exercise, settings, starting_state(exercise, settings, seeds), rates)

    def order(self) -> Indices:
        """The order of the training rows in the coming epoch. It depends on no earlier epoch."""
        rows = len(self.exercise.train_rows)
        if not self.settings.shuffle:
            return np.arange(rows)
        return np.random.default_rng([self.settings.split_seed, self.epoch]).permutation(rows)

    def learn(self, rows: Indices) -> None:
        """Learn from these training rows, a batch at a time. Only the last batch may be short."""
        inputs = self.exercise.train_inputs.take(rows, axis=0)
        ideal = self.codes.take(self.exercise.train_labels.take(rows), axis=0)
        whole = len(rows) - len(rows) % self.batch
        with np.errstate(all="ignore"):  # a diverging run is noticed when it is measured
            for part, size in ((slice(whole), self.batch), (slice(whole, None), len(rows) - whole)):
                if len(batches := inputs[part]):
                    ideals = ideal[part].reshape(-1, size, 1, ideal.shape[1]).transpose(0, 3, 2, 1)
                    self.learner.learn(batches.reshape(-1, size, inputs.shape[1]).mT, ideals.copy())
            if self.learner.memory:
                # Numbers that decay towards zero turn subnormal, which many processors are slow at.
                self.learner.state[np.abs(self.learner.state) < 1e-24] = 0

    def one_epoch(self) -> Iterator[float]:
        """Train an epoch, giving the share of it that is done every few milliseconds."""
        order = self.order()
        work = 200_000 + self.runs * self.network.weight_count * (self.batch + 40)
        block = max(1, _BLOCK_WORK // work) * self.batch
        for start in range(0, len(order), block):
            if start:
                yield start / len(order)
            self.learn(order[start : start + block])
        self.epoch += 1

    @cached_property
    def _sample(self) -> tuple[Floats, Indices, Floats, int]:
        """The measured rows' inputs, classes and ideal outputs, and where the test rows begin."""
        exercise = self.exercise
        train = evenly(len(exercise.train_rows), MEASURED_ROWS)
        test = evenly(len(exercise.test_rows), MEASURED_ROWS)
        parts = [exercise.train_inputs[train], exercise.test_inputs[test]]
        labels = np.append(exercise.train_labels[train], exercise.test_labels[test])
        ideal = np.ascontiguousarray(self.codes[labels].T[:, None])
        return np.concatenate(parts, dtype=self.settings.precision), labels, ideal, len(train)

    def measure(self) -> Numbers:
        """(4, runs): training error, test error, training accuracy and test accuracy."""
        inputs, labels, ideal, split = self._sample
        with np.errstate(all="ignore"):
            outputs = run_forward(self.network, self.runs, self.learner.pass_for, inputs)
            errors = OUTPUTS[self.settings.output].error(outputs, ideal)
            right = nearest_code(outputs, self.codes) == labels
            sums = [np.add.reduceat(x, [0, split], axis=1, dtype=float).T for x in (errors, right)]
            return np.asarray(np.concatenate(sums) / ([[split], [len(labels) - split]] * 2))

    def test_predictions(self) -> Indices:
        """(runs, test rows)"""
        weights = self.learner.weights.astype(float)
        return nearest_code(
            outputs_of(self.network, weights, self.exercise.test_inputs), self.codes
        )


def starting_state(exercise: Exercise, settings: Settings, seeds: Sequence[int]) -> Floats:
    network = exercise.network(settings)
    weights = network.stack(np.array([network.starting_weights(settings.start, s) for s in seeds]))
    state = np.zeros((1 + OPTIMISERS[settings.optimiser].memory, len(weights)), settings.precision)
    state[0] = weights
    return state


def run_forward(
    network: Network, runs: int, pass_for: Callable[[int], Pass], inputs: Floats
) -> Floats:
    """(outputs, runs, rows) for any number of rows, taken in pieces that stay in the cache."""
    step = max(32, _PASS_VALUES // (runs * sum(network.sizes[1:])))
    outputs = np.empty((network.sizes[-1], runs, len(inputs)), inputs.dtype)
    for start in range(0, len(inputs), step):
        rows = inputs[start : start + step]
        outputs[:, :, start : start + step] = pass_for(len(rows)).forward(rows.T)
    return outputs


def outputs_of(network: Network, weights: Floats, inputs: Floats) -> Floats:
    """(outputs, runs, rows) from flat weights, sharing no arrays with another thread."""
    passes: dict[int, Pass] = {}

    def pass_for(rows: int) -> Pass:
        return passes.get(rows) or passes.setdefault(rows, Pass(network, weights, weights, rows))

    with np.errstate(all="ignore"):
        outputs = run_forward(network, len(weights) // network.weight_count, pass_for, inputs)
    outputs[np.isnan(outputs)] = 0  # from weights on the brink of overflowing
    return outputs
