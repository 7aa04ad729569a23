"""Ridge and logistic regression, against their closed form and Newton's method."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.training import linear_model
from iris_gui.training.linear_model import fit_linear_models

NUMBER = Regression("y", "", 0.0, 1.0, -1e300, 1.0)
TWO_CLASSES = Classification(("a", "b"), "softmax", np.array([1, 1]), False)


def problem(rows, columns):
    random = np.random.default_rng(0)
    inputs = random.normal(1, 2, (rows, columns))
    scales = random.uniform(0.5, 2, (3, columns))
    held_out = np.arange(rows) % 3 == np.arange(3)[:, None]
    return inputs, scales, inputs[:, 0] - inputs[:, 1] + random.normal(size=rows), held_out


def with_constant(inputs):
    return np.column_stack([inputs, np.ones(len(inputs))])


def ridge(inputs, targets, scales, penalty):
    x, decay = with_constant(inputs), np.diag(np.append(penalty / scales**2, 0))
    return np.linalg.solve(x.T @ x / len(x) + decay, x.T @ targets / len(x))


@pytest.mark.parametrize(("shape", "is_alike"), [((60, 8), 0), ((30, 70), 0), ((30, 70), 1)])
def test_each_fold_is_ridge_on_its_own_rows_at_the_penalty_that_validates_best(shape, is_alike):
    inputs, scales, targets, held_out = problem(*shape)
    if is_alike:
        scales[:] = scales[0]

    def fits(penalty):
        pairs = zip(held_out, scales, strict=True)
        return np.array([ridge(inputs[~out], targets[~out], own, penalty) for out, own in pairs])

    def loss(penalty):
        return np.square(fits(penalty) @ with_constant(inputs).T - targets)[held_out].mean() / 2

    best = min(np.logspace(2, -4, 13), key=loss)
    models = run_to_end(fit_linear_models(inputs, scales, targets, held_out, NUMBER))
    assert models.validation_loss == pytest.approx(loss(best), rel=0.01)
    assert models.coefficients[:, :, 0] == pytest.approx(fits(best), abs=0.02)


@pytest.mark.parametrize("max_axes", [0, 500])
def test_for_classes_it_is_logistic_regression_at_its_minimum(monkeypatch, max_axes):
    monkeypatch.setitem(linear_model._PENALTIES, "softmax", np.array([0.1]))
    monkeypatch.setattr(linear_model, "_MAX_AXES", max_axes)
    inputs, scales, targets, held_out = problem(90, 6)
    labels = (targets > 0).astype(float)
    models = run_to_end(fit_linear_models(inputs, scales, labels, held_out, TWO_CLASSES))
    for out, own, coefficients in zip(held_out, scales, models.coefficients, strict=True):
        x, weights = with_constant(inputs[~out]), np.zeros(7)
        decay = np.diag(np.append(0.05 * len(x) / own**2, 0))  # two outputs share each weight
        for _ in range(20):
            shares = 1 / (1 + np.exp(-x @ weights))
            gradient = x.T @ (shares - labels[~out]) + decay @ weights
            weights -= np.linalg.solve(x.T * shares * (1 - shares) @ x + decay, gradient)
        assert coefficients[:, 1] - coefficients[:, 0] == pytest.approx(weights, abs=0.03)
