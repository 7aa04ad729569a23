"""The linear model that a network has to beat, with an L2 penalty and fitted by L-BFGS."""

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress, portion
from iris_gui.network.learner import Runs
from iris_gui.network.step import backward, forward
from iris_gui.tables.dataset import Dataset
from iris_gui.training.calibration import agreed_outputs
from iris_gui.training.presets import input_count
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import split_on

LINEAR = Settings(output="softmax", standardise=True, learn_bias=True)
"""Logistic regression for classes, and ridge regression for a number."""
_MOST_VALUES, _FEWEST_ROWS = 1_000_000, 5_000
_MOST_STEPS, _MEMORY, _SETTLED = 300, 10, 1e-7


def linear_predictions(dataset: Dataset, train: Indices, test: Indices) -> Job[Numbers]:
    """Fit on the `train` rows (a sample, if very many) and predict the `test` rows."""
    most = max(_FEWEST_ROWS, _MOST_VALUES // input_count(dataset, 0))
    rows = train[sample_positions(len(train), most)]
    split = yield from portion(split_on(dataset, rows, test, LINEAR), 0, 0)
    task, network = split.task(LINEAR), split.network(LINEAR)
    inputs = split.train.inputs(np.arange(len(rows)))
    ideal = task.ideal(split.train.targets)
    runs = Runs(network, np.zeros((1, network.weight_count)))
    buffers, share = runs.buffers_for(len(rows)), np.array(1 / len(rows))
    # The usual penalty on standardised inputs. Weights are stepped in those units too.
    spreads = np.repeat(np.append(inputs[:, :-1].std(axis=0), 0), task.output_count)
    decay = np.square(spreads) / len(rows)
    units = 1 / np.where(spreads > 0, spreads, 1)

    def error_and_gradient(point: Numbers) -> tuple[float, Numbers]:
        runs.weights[...] = weights = point * units
        error = task.loss(forward(buffers, inputs.T)[0].T, ideal).mean()
        backward(buffers, inputs.T, ideal.T, share)
        return float(error + decay @ np.square(weights) / 2), (
            runs.gradient + decay * weights
        ) * units

    point = np.zeros(network.weight_count)
    error, gradient = error_and_gradient(point)
    history: list[tuple[Numbers, Numbers]] = []
    for count in range(_MOST_STEPS):
        step = -_against_curvature(gradient, history)
        while (tried := error_and_gradient(point + step))[0] > error + 1e-4 * (gradient @ step):
            step /= 2
        change, fall = tried[1] - gradient, error - tried[0]
        point, (error, gradient) = point + step, tried
        if fall <= _SETTLED * error or step @ change <= 0:
            break
        history = [*history[1 - _MEMORY :], (step, change)]
        yield Progress(count / _MOST_STEPS)
    return task.decode(agreed_outputs(split, LINEAR, (point * units)[None], split.test))


def _against_curvature(gradient: Numbers, history: list[tuple[Numbers, Numbers]]) -> Numbers:
    """Multiply the gradient by the L-BFGS inverse Hessian (two-loop recursion)."""
    direction, amounts = gradient.copy(), []
    for step, change in reversed(history):
        amounts.append(step @ direction / (step @ change))
        direction -= amounts[-1] * change
    if history:
        step, change = history[-1]
        direction *= step @ change / (change @ change)
    for (step, change), amount in zip(history, reversed(amounts), strict=True):
        direction += (amount - change @ direction / (step @ change)) * step
    return direction
