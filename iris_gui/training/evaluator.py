"""Computes the learning curves' metrics after an epoch, on a fixed sample of rows."""

import numpy as np

from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.network.losses import squared_error
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import NO_FOLD, Split

EVALUATED_ROWS = 2_000
"""The curves use at most this many training rows, and as many test rows."""
METRICS = TRAIN_ERROR, TEST_ERROR, TRAIN_SCORE, TEST_SCORE, VALIDATION_ERROR = range(5)
_TEMPERATURE_DOUBLINGS = 3


class Evaluator:
    """Holds a sample of training and test rows, and scores the outputs for them."""

    def __init__(self, split: Split, settings: Settings) -> None:
        task, validation_folds = split.task(settings), split.validation_folds(settings)
        self._members = settings.members
        train = sample_positions(len(split.train_rows), EVALUATED_ROWS)
        test = sample_positions(len(split.test_rows), EVALUATED_ROWS)
        parts = [split.train.inputs(train), split.test.inputs(test)]
        self.inputs = np.concatenate(parts, dtype=split.precision)
        self._task, self._starts = task, np.array([0, len(train)])
        self._counts = np.array([[len(train)], [len(test)]])
        self._targets = np.append(split.train.targets[train], split.test.targets[test])
        self._target_outputs = np.asfortranarray(
            task.encode_targets(self._targets), split.precision
        )
        folds = (
            np.full(len(train), NO_FOLD) if validation_folds is None else validation_folds[train]
        )
        self._validation_rows = np.flatnonzero(folds != NO_FOLD)
        self._folds = folds[self._validation_rows]

    def evaluate(self, outputs: Floats) -> Numbers:
        """From (runs, networks, rows, outputs) to (metrics, runs). A metric with no rows is NaN."""
        task, by_row = self._task, np.empty((2, len(outputs), len(self._targets)))
        metrics = np.empty((len(METRICS), len(outputs)))
        with np.errstate(all="ignore"):
            members = outputs[:, : self._members]
            mean_outputs = members[:, 0] if self._members == 1 else members.mean(axis=1)
            by_row[0] = task.loss(mean_outputs, self._target_outputs)
            by_row[1] = task.row_skills(task.decode(mean_outputs), self._targets)
            means = np.add.reduceat(by_row, self._starts, axis=2).mT / self._counts
            metrics[:VALIDATION_ERROR] = means.reshape(VALIDATION_ERROR, -1)
            metrics[VALIDATION_ERROR] = np.nan
            if len(self._validation_rows):
                out_of_fold = outputs[:, self._folds, self._validation_rows]
                metrics[VALIDATION_ERROR] = self._validation_error(out_of_fold)
        return metrics

    def _validation_error(self, out_of_fold: Floats) -> Numbers:
        """(runs,) Squared error, whatever the loss: one confident miss must not stop training.

        Nor must overconfidence, which calibration corrects. So softmax's outputs are also tried at
        temperatures 2, 4 and so on, and the least error counts.
        """
        target_outputs = np.asfortranarray(self._target_outputs[self._validation_rows])
        # Sums over the outputs are quicker in this layout.
        out_of_fold = np.ascontiguousarray(out_of_fold.mT).mT
        errors = [squared_error(out_of_fold, target_outputs).mean(axis=1, dtype=float)]
        for _ in range(_TEMPERATURE_DOUBLINGS if self._task.output_activation == "softmax" else 0):
            out_of_fold = np.sqrt(out_of_fold)
            out_of_fold /= out_of_fold.sum(axis=-1, keepdims=True)
            errors.append(squared_error(out_of_fold, target_outputs).mean(axis=1, dtype=float))
        return np.asarray(np.min(errors, axis=0))
