"""The linear model that a network has to beat, with its penalty tuned on the training rows."""

import numpy as np

from iris_gui.arrays import Floats, Indices, sample_positions
from iris_gui.jobs import Job, scale_progress
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.task import Task
from iris_gui.training.calibration import ensemble_outputs
from iris_gui.training.linear_model import fit_linear_models, standard_deviations
from iris_gui.training.presets import input_count
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.forward import is_forecast, oldest_first
from iris_gui.training.splitting.split import make_split
from iris_gui.training.splitting.tuning import tuning_folds

LINEAR = Settings(output="softmax", standardise=True, learn_bias=True)
"""Logistic regression for classes, and ridge regression for a number."""
_MAX_VALUES, _MIN_ROWS = 1_000_000, 5_000
_ROWS_FOR_EVERY_FOLD = 1_000
"""With more rows, one fold is enough to choose the penalty."""


def linear_outputs(dataset: Dataset, train: Indices, test: Indices) -> Job[tuple[Task, Floats]]:
    """Fit on the `train` rows (a sample, if very many), and return the `test` rows' outputs.

    They come with the task that decodes them.
    """
    max_rows = max(_MIN_ROWS, _MAX_VALUES // input_count(dataset, 0))
    in_time = dataset.time is not None and is_forecast(dataset, train, test)
    train = oldest_first(dataset, train) if in_time else train
    rows = train[sample_positions(len(train), max_rows)]
    split = yield from scale_progress(make_split(dataset, rows, test, LINEAR), 0, 0)
    task = split.task(LINEAR)
    inputs = split.train.inputs(np.arange(len(rows)))[:, :-1].astype(float, copy=False)
    held_out = tuning_folds(dataset, rows, in_time)
    held_out = held_out if len(rows) <= _ROWS_FOR_EVERY_FOLD else held_out[:1]
    held_out.append(np.zeros(len(rows), bool))  # this one learns from every row, and predicts
    scales = np.tile(1 / standard_deviations(inputs), (len(held_out), 1))
    models = yield from fit_linear_models(
        inputs, scales, split.train.targets, np.array(held_out), task
    )
    weights = models.coefficients[-1].reshape(1, -1)
    return task, ensemble_outputs(split, LINEAR, weights, split.test)
