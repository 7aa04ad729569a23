"""Computes the learning curves' metrics after an epoch, on a fixed sample of rows."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.network.losses import squared_error
from iris_gui.tasks.task import Task
from iris_gui.training.splitting.split import NOBODY, Split

MEASURED_ROWS = 2_000
"""The curves use at most this many training rows, and as many test rows."""
MEASURES = TRAIN_ERROR, TEST_ERROR, TRAIN_MERIT, TEST_MERIT, HELD_OUT_ERROR = range(5)
_DOUBLINGS = 3


class Gauge:
    """Holds a sample of training and test rows, and scores the outputs for them."""

    def __init__(self, split: Split, task: Task, holders: Indices | None) -> None:
        train = sample_positions(len(split.train_rows), MEASURED_ROWS)
        test = sample_positions(len(split.test_rows), MEASURED_ROWS)
        parts = [split.train.inputs(train), split.test.inputs(test)]
        self.inputs = np.concatenate(parts, dtype=split.precision)
        self._task, self._starts = task, np.array([0, len(train)])
        self._counts = np.array([[len(train)], [len(test)]])
        self._targets = np.append(split.train.targets[train], split.test.targets[test])
        self._ideal = np.asfortranarray(task.ideal(self._targets), split.precision)
        own = np.full(len(train), NOBODY) if holders is None else holders[train]
        self._held = np.flatnonzero(own != NOBODY)
        self._holders = own[self._held]

    def read(self, outputs: Floats) -> Numbers:
        """From (runs, members, rows, outputs) to (metrics, runs). A metric with no rows is NaN."""
        task, by_row = self._task, np.empty((2, len(outputs), len(self._targets)))
        measures = np.empty((len(MEASURES), len(outputs)))
        with np.errstate(all="ignore"):
            agreed = outputs[:, 0] if outputs.shape[1] == 1 else outputs.mean(axis=1)
            by_row[0] = task.loss(agreed, self._ideal)
            by_row[1] = task.merits(task.decode(agreed), self._targets)
            means = np.add.reduceat(by_row, self._starts, axis=2).mT / self._counts
            measures[:HELD_OUT_ERROR] = means.reshape(HELD_OUT_ERROR, -1)
            measures[HELD_OUT_ERROR] = np.nan
            if len(self._held):
                unseen = outputs[:, self._holders, self._held]
                measures[HELD_OUT_ERROR] = self._held_out_error(unseen)
        return measures

    def _held_out_error(self, unseen: Floats) -> Numbers:
        """(runs,) Squared error, whatever the loss: one confident miss must not stop training.

        Nor must overconfidence, which calibration corrects. So softmax's outputs are also tried at
        temperatures 2, 4 and so on, and the least error counts.
        """
        ideal = np.asfortranarray(self._ideal[self._held])
        unseen = np.ascontiguousarray(unseen.mT).mT  # sums over the outputs are quicker so
        errors = [squared_error(unseen, ideal).mean(axis=1, dtype=float)]
        for _ in range(_DOUBLINGS if self._task.output_activation == "softmax" else 0):
            unseen = np.sqrt(unseen)
            unseen /= unseen.sum(axis=-1, keepdims=True)
            errors.append(squared_error(unseen, ideal).mean(axis=1, dtype=float))
        return np.asarray(np.min(errors, axis=0))
