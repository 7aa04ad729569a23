"""Ridge and logistic regression, with the L2 penalty chosen by cross-validation.

The folds are fitted side by side, by L-BFGS along a path from a strong penalty to a weak one. Each
works along the principal axes of its own rows, where ridge regression takes a single step and
logistic regression takes few.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Mask, Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.network.activations import ACTIVATIONS
from iris_gui.tasks.task import Task

_PENALTIES = {"linear": np.logspace(2, -8, 21), "softmax": np.logspace(1, -6, 11)}
"""By output activation. They weigh half the squared coefficients against the mean loss."""
_CURVATURES = {"linear": 1.0, "softmax": 0.1}
"""The loss's typical second derivative with respect to a sum."""
_GIVE_UP_RATIO = 1.3
"""The path ends once the validation loss is this many times its least."""
_MAX_AXES = 500
"""Finding more principal axes would take longer than it saves."""
_MAX_WORK_IN_FLOAT64 = 20_000_000
"""With more multiplications in a pass, logistic regression halves its time by single precision."""
_MAX_ITERATIONS, _MEMORY, _TOLERANCE = 30, 6, 1e-4


class LinearModels(NamedTuple):
    """One model for each fold, all with the same penalty."""

    coefficients: Numbers
    """(folds, inputs + 1, outputs) The intercept is last."""
    validation_loss: float
    """The mean over the rows that were held out."""


def rows_to_fit(input_count: int) -> int:
    """How large a sample of rows keeps a fit to a small part of a run's time."""
    return min(2_000, max(800, 80_000 // input_count))


def fit_linear_models(
    inputs: Numbers, scales: Numbers, targets: Numbers, held_out: Mask, task: Task
) -> Job[LinearModels]:
    """Fit (rows, inputs) to the task's targets, once for each fold of `held_out` (folds, rows).

    The penalty applies to the inputs times `scales` (folds, inputs). The task's outputs must be
    linear or softmax.
    """
    if len(inputs) < min(inputs.shape[1], _MAX_AXES) and (scales == scales[0]).all():
        # The rows span few dimensions, and finding those once spares every fold the long rows.
        axes = principal_axes((inputs - inputs.mean(axis=0)) * scales[0])[0] * scales[0, :, None]
        unscaled = np.ones((len(scales), axes.shape[1]))
        fit = yield from fit_linear_models(inputs @ axes, unscaled, targets, held_out, task)
        slopes, intercepts = np.split(fit.coefficients, [-1], axis=1)
        return fit._replace(coefficients=np.hstack([axes @ slopes, intercepts]))
    folds = _Folds(inputs, scales, task.encode_targets(targets), held_out, task)
    yield Progress(0.0)
    penalties = _PENALTIES[task.output_activation]
    weights = best = np.zeros((len(held_out), task.output_count, folds.axis_count + 1))
    least = np.inf
    for done, penalty in enumerate(penalties.tolist(), 1):
        weights = folds.fit(weights, penalty)
        if (loss := folds.validation_loss(weights)) <= least:
            best, least = weights, loss
        elif loss > _GIVE_UP_RATIO * least:
            break
        yield Progress(done / len(penalties))
    return LinearModels(folds.coefficients(best), least)


def principal_axes(points: Numbers) -> tuple[Numbers, Numbers]:
    """The unit axes (dimensions, axes) that the points span, and the mean square along each.

    The longest comes first. The points are not centred.
    """
    is_tall = len(points) >= points.shape[1]
    squares, vectors = np.linalg.eigh(points.T @ points if is_tall else points @ points.T)
    kept = np.flatnonzero(squares > 1e-12 * squares.max(initial=1e-9))[::-1]
    squares, vectors = squares[kept], vectors[:, kept]
    return vectors if is_tall else points.T @ (vectors / np.sqrt(squares)), squares / len(points)


def standard_deviations(inputs: Floats) -> Numbers:
    """(inputs,) To divide by: 1 for an input that is constant."""
    deviations = inputs.std(axis=0)
    return np.where(deviations > 1e-9, deviations, 1.0)


class _Folds:
    """Every fold's view of the rows. Weights are (folds, outputs, axes + 1), along its own axes."""

    def __init__(
        self, inputs: Numbers, scales: Numbers, targets: Numbers, held_out: Mask, task: Task
    ) -> None:
        is_costly = inputs.size * task.output_count * len(held_out) > _MAX_WORK_IN_FLOAT64
        dtype = "float32" if is_costly and task.output_activation == "softmax" else "float64"
        self._task, self._targets, self._held_out = task, targets.T.astype(dtype, "C"), held_out
        self._row_weights = ~held_out / np.maximum(1, (~held_out).sum(axis=1, keepdims=True))
        self._means, self._scales = self._row_weights @ inputs, scales
        rotates = min(inputs.shape) <= _MAX_AXES
        self.axis_count: int = min(inputs.shape) if rotates else inputs.shape[1]
        self._axes: list[Numbers] = []
        self._inputs = np.zeros((len(held_out), self.axis_count + 1, len(inputs)), dtype)
        self._inputs[:, -1] = 1
        for fold, mean in enumerate(self._means):
            points = (inputs - mean) * scales[fold]
            if rotates:
                self._axes.append(principal_axes(points[~held_out[fold]])[0])
                points = points @ self._axes[-1]
            self._inputs[fold, : points.shape[1]] = points.T
        self._variances = np.einsum("fir,fir,fr->fi", self._inputs, self._inputs, self._row_weights)

    def fit(self, start: Numbers, penalty: float) -> Numbers:
        decay = np.append(np.full(start.shape[2] - 1, penalty), 0)
        curvature = _CURVATURES[self._task.output_activation]
        preconditioner = 1 / np.sqrt(curvature * self._variances[:, None] + decay)

        def loss_and_gradient(point: Numbers) -> tuple[float, Numbers]:
            weights = point.reshape(start.shape) * preconditioner
            outputs, penalty_gradient = self._outputs(weights), decay * weights
            loss = np.vdot(self._losses(outputs), self._row_weights)
            loss += np.vdot(penalty_gradient, weights) / 2
            deltas = np.subtract(outputs, self._targets, out=outputs)
            deltas *= self._row_weights[:, None].astype(deltas.dtype)
            gradient = deltas @ self._inputs.mT + penalty_gradient
            return float(loss), (gradient * preconditioner).ravel()

        point = _minimise(loss_and_gradient, (start / preconditioner).ravel())
        return np.asarray(point.reshape(start.shape) * preconditioner)

    def validation_loss(self, weights: Numbers) -> float:
        losses = self._losses(self._outputs(weights))[self._held_out]
        return float(losses.sum() / max(1, len(losses)))

    def coefficients(self, weights: Numbers) -> Numbers:
        """For the inputs as they were given."""
        slopes, intercepts = weights.mT[:, :-1], weights.mT[:, -1:]
        if self._axes:
            pairs = zip(self._axes, slopes, strict=True)
            slopes = np.array([axes @ own[: axes.shape[1]] for axes, own in pairs])
        slopes = slopes * self._scales[:, :, None]
        return np.hstack([slopes, intercepts - self._means[:, None] @ slopes])

    def _outputs(self, weights: Numbers) -> Numbers:
        outputs = weights.astype(self._inputs.dtype, copy=False) @ self._inputs
        ACTIVATIONS[self._task.output_activation].apply(outputs, outputs)
        return np.asarray(outputs)

    def _losses(self, outputs: Numbers) -> Numbers:
        return np.asarray(self._task.loss(outputs.mT, self._targets.T))


def _minimise(
    loss_and_gradient: Callable[[Numbers], tuple[float, Numbers]], point: Numbers
) -> Numbers:
    """L-BFGS with a backtracking line search."""
    loss, gradient = loss_and_gradient(point)
    history: list[tuple[Numbers, Numbers]] = []
    for _ in range(_MAX_ITERATIONS):
        step = -_lbfgs_direction(gradient, history)
        if -(gradient @ step) <= _TOLERANCE * loss + 1e-20:
            break
        while (tried := loss_and_gradient(point + step))[0] > loss + 1e-4 * (gradient @ step):
            step /= 2
        change = tried[1] - gradient
        point, (loss, gradient) = point + step, tried
        if step @ change <= 0:
            break
        history = [*history[1 - _MEMORY :], (step, change)]
    return point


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
