"""Partial dependence: a model's mean response as one feature varies and the others stay."""

from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.formatting import nice_ceiling, nice_ticks
from iris_gui.jobs import Job, Progress
from iris_gui.network.learner import NetworkStack
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.training.model import Model, finite_outputs
from iris_gui.training.splitting.split import Split

MAX_POINTS, MAX_CATEGORIES, MAX_CLASSES = 24, 8, 3
MIN_CATEGORY_ROWS = 5
"""A rarer category says little, and its name may identify a row."""
TAIL = 0.05
"""The fraction of the training values at each end that a curve does not reach."""
_MIN_ROWS, _MAX_ROWS, _WORK_PER_POINT = 40, 300, 8_000_000
_SAMPLED_VALUES = 20_000


@dataclass(frozen=True, eq=False)
class ResponseCurve:
    """The partial dependence of a model on one feature."""

    feature: int
    is_categorical: bool
    grid: Numbers
    """(points,) Round values in the feature's own unit, or category codes. NaN is a blank."""
    responses: Numbers
    """(lines, points) The mean prediction, or the mean probability of each of `classes`."""
    classes: tuple[int, ...]
    """Those whose probability varies most, in that order. Empty for a regression."""


def response_curve(model: Model, split: Split, feature: int) -> Job[ResponseCurve]:
    """Set the feature to each grid value in a sample of training rows, and average the outputs."""
    encoder, task = model.encoder, model.task
    is_categorical = not model.schema.features[feature].is_continuous
    grid = _category_grid(split, feature) if is_categorical else _number_grid(split, feature)
    limit = int(np.clip(_WORK_PER_POINT // model.weights.size, _MIN_ROWS, _MAX_ROWS))
    positions = sample_positions(len(split.train_rows), limit)
    inputs = split.train.inputs(positions)
    # In the precision of training, and with one set of buffers for every point.
    networks = NetworkStack(model.network, model.weights.astype(inputs.dtype))
    values = np.tile(encoder.typical_values, (len(grid), 1))
    values[:, feature] = grid
    columns, means = encoder.input_slice(feature), []
    before = split.train.expanded(positions)[:, columns]
    for own in encoder.expand(values)[:, columns]:
        encoder.swap_feature(inputs, feature, before, own)
        before = own
        outputs, y_pred = model.combine(finite_outputs(networks, inputs))
        by_row = (
            task.probabilities(outputs) if isinstance(task, Classification) else y_pred[:, None]
        )
        means.append((by_row / len(by_row)).sum(axis=0))
        yield Progress(len(means) / len(grid))
    responses = np.array(means, float).T
    if not isinstance(task, Classification):
        return ResponseCurve(feature, is_categorical, grid, responses, ())
    # With two classes, one curve mirrors the other.
    by_range = np.argsort(-np.ptp(responses, axis=1), kind="stable")[:MAX_CLASSES].tolist()
    classes = [task.positive] if len(responses) == 2 else by_range
    return ResponseCurve(feature, is_categorical, grid, responses[classes], tuple(classes))


def response_limits(model: Model, curve: ResponseCurve) -> tuple[float, float]:
    """Return limits for the vertical axis, wide enough that a small effect looks small."""
    low, high = float(curve.responses.min()), float(curve.responses.max())
    if not isinstance(model.task, Regression):
        return 0.0, min(1.0, max(0.5, 1.2 * high))
    spare = max(0.0, 2 * model.task.std - (high - low)) / 2
    return max(model.task.floor, low - spare), high + spare


def _training_values(split: Split, feature: int) -> Numbers:
    rows = split.train_rows[sample_positions(len(split.train_rows), _SAMPLED_VALUES)]
    return np.asarray(split.dataset.features[feature].values[rows])


def _number_grid(split: Split, feature: int) -> Numbers:
    """Round values over the bulk of the training values, so that none is taken from a row."""
    values = _training_values(split, feature)
    if not len(values := np.clip(values[~np.isnan(values)], -1e100, 1e100)):
        return np.zeros(1)
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) <= MAX_CATEGORIES and counts.min() >= MIN_CATEGORY_ROWS:
        return distinct  # levels, such as doses, between which nothing was seen
    low, high = np.quantile(values, [TAIL, 1 - TAIL], method="nearest").tolist()
    if low == high:  # nearly always the same, as a rare yes among noes
        low, high = float(distinct[0]), float(distinct[-1])
    step = nice_ceiling((high - low) / MAX_POINTS)
    if split.schema.features[feature].is_integer:
        step = max(1.0, step)
    return np.array(nice_ticks(low, high, MAX_POINTS, step) or [low])


def _category_grid(split: Split, feature: int) -> Numbers:
    """The commonest categories, in the column's order. A blank counts if it means "no"."""
    values = _training_values(split, feature)
    if not split.schema.features[feature].is_checkbox:
        values = values[~np.isnan(values)]
    codes, counts = np.unique(values, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:MAX_CATEGORIES]
    kept = codes[np.sort(commonest[counts[commonest] >= MIN_CATEGORY_ROWS])]
    return np.asarray(kept if len(kept) else [np.nan], float)
