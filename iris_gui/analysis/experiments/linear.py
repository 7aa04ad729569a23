"""The linear model that a network has to beat, with an L2 penalty and fitted by L-BFGS."""

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.network.learner import NetworkStack
from iris_gui.network.step import backward, forward
from iris_gui.tables.dataset import Dataset
from iris_gui.training.calibration import ensemble_outputs
from iris_gui.training.presets import input_count
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import make_split

LINEAR = Settings(output="softmax", standardise=True, learn_bias=True)
"""Logistic regression for classes, and ridge regression for a number."""
_MAX_VALUES, _MIN_ROWS = 1_000_000, 5_000
_MAX_ITERATIONS, _MEMORY, _TOLERANCE = 300, 10, 1e-7


def linear_predictions(dataset: Dataset, train: Indices, test: Indices) -> Job[Numbers]:
    """Fit on the `train` rows (a sample, if very many) and predict the `test` rows."""
    max_rows = max(_MIN_ROWS, _MAX_VALUES // input_count(dataset, 0))
    rows = train[sample_positions(len(train), max_rows)]
    split = yield from scale_progress(make_split(dataset, rows, test, LINEAR), 0, 0)
    task, network = split.task(LINEAR), split.network(LINEAR)
    inputs = split.train.inputs(np.arange(len(rows)))
    encoded_targets = task.encode_targets(split.train.targets)
    runs = NetworkStack(network, np.zeros((1, network.weight_count)))
    buffers, row_weight = runs.get_buffers(len(rows)), np.array(1 / len(rows))
    # The usual penalty on standardised inputs. Weights are stepped in those units too.
    input_stds = np.repeat(np.append(inputs[:, :-1].std(axis=0), 0), task.output_count)
    decay = np.square(input_stds) / len(rows)
    units = 1 / np.where(input_stds > 0, input_stds, 1)

    def loss_and_gradient(point: Numbers) -> tuple[float, Numbers]:
        runs.weights[...] = weights = point * units
        error = task.loss(forward(buffers, inputs.T)[0].T, encoded_targets).mean()
        backward(buffers, inputs.T, encoded_targets.T, row_weight)
        return float(error + decay @ np.square(weights) / 2), (
            runs.gradient + decay * weights
        ) * units

    point = np.zeros(network.weight_count)
    error, gradient = loss_and_gradient(point)
    history: list[tuple[Numbers, Numbers]] = []
    for count in range(_MAX_ITERATIONS):
        step = -_lbfgs_direction(gradient, history)
        while (tried := loss_and_gradient(point + step))[0] > error + 1e-4 * (gradient @ step):
            step /= 2
        change, decrease = tried[1] - gradient, error - tried[0]
        point, (error, gradient) = point + step, tried
        if decrease <= _TOLERANCE * error or step @ change <= 0:
            break
        history = [*history[1 - _MEMORY :], (step, change)]
        yield Progress(count / _MAX_ITERATIONS)
    return task.decode(ensemble_outputs(split, LINEAR, (point * units)[None], split.test))


def _lbfgs_direction(gradient: Numbers, history: list[tuple[Numbers, Numbers]]) -> Numbers:
    """Multiply the gradient by the L-BFGS inverse Hessian (two-loop recursion)."""
    direction, alphas = gradient.copy(), []
    for step, change in reversed(history):
        alphas.append(step @ direction / (step @ change))
        direction -= alphas[-1] * change
    if history:
        step, change = history[-1]
        direction *= step @ change / (change @ change)
    for (step, change), alpha in zip(history, reversed(alphas), strict=True):
        direction += (alpha - change @ direction / (step @ change)) * step
    return direction
