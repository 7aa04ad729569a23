"""Trains and tests many runs at once, stacked along an array axis. Shared by the experiments."""

import math
import time
from collections.abc import Iterator, Sequence

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import run_to_end
from iris_gui.parallel.threads import core_count
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Task
from iris_gui.training.calibration import RESULT_ROWS, calibrate_task, ensemble_outputs
from iris_gui.training.evaluator import VALIDATION_ERROR
from iris_gui.training.loop import TrainingLoop
from iris_gui.training.model import member_outputs
from iris_gui.training.presets import input_count
from iris_gui.training.run import first_candidate_epoch, may_be_best
from iris_gui.training.settings import RANGES, Settings
from iris_gui.training.splitting.split import Split

MAX_RUNS = 1_000
_MAX_VALUES, _MIN_VALUES = 1_500_000, 50_000
"""In one stack's arrays. More would leave the processor's cache. With fewer, the time goes on
NumPy's calls, so that halving the stack would save none."""
_VALUES_FOR_A_WEIGHT = 20
"""An update passes over the weights many times, so they suffer most outside the cache."""
_BYTES_FOR_WORKERS, _BYTES_OF_PYTHON = 1_000_000_000, 40_000_000
_BLOCK_VALUES = 1_000_000


class RunBatch:
    """A stack of runs in training, which keeps each run's best weights for early stopping.

    Given `epochs`, it stops there, while the rate still follows the schedule of the settings.
    `threshold` is on the probability of the second of two classes.
    """

    def __init__(
        self,
        split: Split,
        settings: Settings,
        seeds: Sequence[int],
        rates: Sequence[float],
        epochs: int | None = None,
        threshold: float | None = None,
    ) -> None:
        self.loop = TrainingLoop.from_seeds(split, settings, seeds, rates)
        self._epochs = epochs or settings.epochs
        self._threshold = mirror_threshold(self.loop.task, threshold)
        self._best_weights = self._weights()
        self._best_errors = np.full(len(seeds), np.inf)
        self._keeps_best = settings.keep_best and self.loop.validation_folds is not None

    def train(self, report_epochs: frozenset[int] = frozenset()) -> Iterator[tuple[float, bool]]:
        """Yield the fraction done, and whether one of `report_epochs` has just ended."""
        loop, epochs = self.loop, self._epochs
        first = first_candidate_epoch(loop.split, loop.settings)
        while loop.epoch < epochs:
            for fraction in loop.train_epoch():
                yield (loop.epoch + fraction) / epochs, False
            if self._keeps_best and may_be_best(loop.epoch, first, epochs):
                errors = loop.evaluate()[VALIDATION_ERROR]
                if (better := errors < self._best_errors).any():
                    self._best_errors[better] = errors[better]
                    self._best_weights[better] = self._weights()[better]
            yield loop.epoch / epochs, loop.epoch in report_epochs

    def final_weights(self) -> Numbers:
        """Return (runs, networks, weight_count): the best weights if kept, else the latest."""
        return self._best_weights if self._keeps_best else self._weights()

    def test_predictions(self) -> Iterator[Numbers]:
        """Yield (runs, rows) predictions per block of test rows, as each run alone gives."""
        loop, results = self.loop, self.final_weights()
        split, settings = loop.split, loop.settings
        run_to_end(split.test.cache())
        if loop.validation_folds is not None or self._threshold is not None:
            each = []
            for weights in results:
                task = calibrate_task(split, settings, weights, self._threshold, RESULT_ROWS)
                outputs = ensemble_outputs(split, settings, weights, split.test)
                each.append(task.decode(task.apply_calibration(outputs)))
            yield np.array(each)
            return
        # With nothing to calibrate, all the runs can predict at once.
        count = len(split.test_rows)
        step = max(64, _BLOCK_VALUES // (split.test.width + len(results) * loop.task.output_count))
        for start in range(0, count, step):
            inputs = split.test.inputs(np.arange(start, min(count, start + step)))
            yield loop.task.decode(member_outputs(loop.network, results[:, 0], inputs))

    def _weights(self) -> Numbers:
        weights = self.loop.state()[0].astype(float)
        return np.asarray(weights).reshape(-1, self.loop.network_count, weights.shape[1])


def mirror_threshold(task: Task, threshold: float | None) -> float | None:
    """Convert a threshold on the task's positive class to one on the second class, or back.

    The positive class is the rarer among the training rows, so it can differ between folds.
    """
    is_first = isinstance(task, Classification) and task.positive == 0
    return 1 - threshold if threshold is not None and is_first else threshold


def usable_cores(dataset: Dataset, settings: Settings) -> int:
    """Return the core count, reduced if the workers' copies of the table would be too large."""
    rows = len(dataset.table)
    inputs = input_count(dataset, settings.ramps)
    each = _BYTES_OF_PYTHON + rows * (8 * len(dataset.table.columns) + 6 * inputs)
    return min(core_count(), 1 + _BYTES_FOR_WORKERS // each)


def partition_runs(count: int, split: Split, settings: Settings) -> list[range]:
    """Partition `count` runs into stacks, so that every core gets the same number of stacks."""
    network = split.network(settings)
    batch = min(settings.batch, len(split.train_rows))
    each = _VALUES_FOR_A_WEIGHT * network.weight_count + 4 * batch * sum(network.sizes[1:])
    values = count * split.network_count(settings) * each
    needed = math.ceil(max(values / _MAX_VALUES, count / MAX_RUNS))
    cores = max(1, min(usable_cores(split.dataset, settings), values // _MIN_VALUES))
    stacks = min(count, cores * math.ceil(needed / cores))
    return [range(count * i // stacks, count * (i + 1) // stacks) for i in range(stacks)]


def offset_seed(settings: Settings, steps: int) -> int:
    """Return the seed `steps` after the settings' own, wrapping round at the largest."""
    return (settings.seed + steps) % (int(RANGES["seed"][1]) + 1)


def estimate_seconds(split: Split, settings: Settings, stacks: Sequence[range]) -> float:
    """Estimate how long these stacks take to train here, by timing a few real updates."""
    size = len(stacks[-1])
    loop = TrainingLoop.from_seeds(split, settings, [0] * size, [settings.rate] * size)
    order = loop.order()
    rows = order[: max(4 * loop.batch, 100)]
    times = []
    for _ in range(3):
        began = time.perf_counter()
        loop.learn(rows)
        times.append(time.perf_counter() - began)
    rounds = math.ceil(len(stacks) / usable_cores(split.dataset, settings))
    return min(times) * len(order) / len(rows) * settings.epochs * rounds
