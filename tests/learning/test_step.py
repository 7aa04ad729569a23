"""The maths, against references that share no code with it."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from iris_gui.jobs import finish
from iris_gui.learning.activations import ACTIVATIONS, OUTPUTS, staircase_codes
from iris_gui.learning.optimisers import OPTIMISERS
from iris_gui.learning.run import TRAIN_ERROR
from iris_gui.learning.stack import Stack
from iris_gui.learning.walkthrough import show_update
from tests.making import article_file, dataset_of, trained, untrained

# What the article's own program gave, from six starts.
ARTICLE_RUNS = json.loads((Path(__file__).parents[1] / "fixtures/article_runs.json").read_bytes())
FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": np.tanh,
    "relu": lambda z: z * (z > 0),
}


@pytest.mark.parametrize("run", ARTICLE_RUNS, ids=lambda run: run["name"])
def test_the_article_preset_is_the_article_s_program(run):
    start = np.array(run["initial_weights"])
    snapshot = trained(
        dataset_of(article_file()), "article", start, epochs=run["epochs"], rate=run["rate"]
    )
    assert np.abs(snapshot.model.matrices[0] - run["weights"]).max() < 1e-9
    assert np.abs(snapshot.test_outputs - run["test_outputs"]).max() < 1e-9
    assert snapshot.correct == run["test_correct"]


def test_the_article_s_code_extends_to_more_classes():
    assert staircase_codes(4).tolist() == [[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]]


def loss(matrices, inputs, ideal, settings):
    """The textbook formulas, a row per sample."""
    values = inputs
    for matrix in matrices[:-1]:
        values = FUNCTIONS[settings.activation](values @ matrix[:-1] + matrix[-1])
    sums = values @ matrices[-1][:-1] + matrices[-1][-1]
    if settings.output == "softmax":
        errors = np.log(np.exp(sums).sum(axis=1)) - (sums * ideal).sum(axis=1)
    else:
        errors = 0.5 * ((FUNCTIONS["sigmoid"](sums) - ideal) ** 2).sum(axis=1)
    return errors.mean() + settings.weight_decay / 2 * sum((m[:-1] ** 2).sum() for m in matrices)


@pytest.mark.parametrize(
    ("activation", "output", "optimiser"), list(product(ACTIVATIONS, OUTPUTS, OPTIMISERS))
)
def test_updates_follow_the_numerical_gradient(iris, activation, output, optimiser):
    for layers, batch, decay in product(range(5), (1, 7), (0.0, 0.1)):
        run = untrained(
            iris, "general", hidden=(3, 2, 3, 2)[:layers], activation=activation, output=output,
            optimiser=optimiser, batch=batch, weight_decay=decay, precision="float64",
        )  # fmt: skip
        stack, weights = run.stack_at(0), run.states[0][0].copy()
        velocity, squares = np.zeros((2, len(weights)))
        for count, rows in enumerate(np.arange(2 * batch).reshape(2, -1) * 8, 1):
            inputs = run.exercise.train_inputs[rows, :-1]
            ideal = stack.codes[run.exercise.train_labels[rows]]
            nudges = 1e-5 * np.eye(len(weights))
            up, down = (
                np.array([loss(run.network.matrices(w), inputs, ideal, run.settings) for w in each])
                for each in (weights + nudges, weights - nudges)
            )
            gradient = (up - down) / 2e-5
            velocity = 0.9 * velocity + (0.1 if optimiser == "adam" else 1) * gradient
            squares = 0.999 * squares + 0.001 * gradient**2
            adam = velocity / (1 - 0.9**count) / (np.sqrt(squares / (1 - 0.999**count)) + 1e-8)
            expected = {"descent": gradient, "momentum": velocity, "adam": adam}[optimiser]
            stack.learn(rows)
            change = (weights - stack.learner.weights) / run.settings.rate
            assert change == pytest.approx(expected, abs=2e-3 if optimiser == "adam" else 1e-7)
            weights = stack.learner.weights.copy()


@pytest.mark.parametrize("output", OUTPUTS)
def test_the_curve_shows_the_textbook_error(iris, output):
    snapshot = trained(iris, "general", output=output, epochs=3, weight_decay=0.0)
    exercise, model = snapshot.exercise, snapshot.model
    ideal = model.codes[exercise.train_labels]
    expected = loss(model.matrices, exercise.train_inputs[:, :-1], ideal, snapshot.run.settings)
    assert snapshot.run.curve[-1, TRAIN_ERROR] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", ["article", "repaired", "general"])
def test_a_run_in_a_stack_is_the_same_run_alone(iris, name):
    run = untrained(iris, name, precision="float64", hidden=(5, 4) * (name == "general"))
    seeds, rates = [3, 4, 5], [0.02, 0.05, 0.1]
    stack = Stack.starting(run.exercise, run.settings, seeds, rates)
    for _ in range(5):
        list(stack.one_epoch())
    for i, (seed, rate) in enumerate(zip(seeds, rates, strict=True)):
        alone = trained(iris, name, **vars(run.settings.but(seed=seed, rate=rate, epochs=5)))
        for layer, matrix in zip(
            run.network.layers(stack.learner.weights), alone.model.matrices, strict=True
        ):
            assert layer[i] == pytest.approx(matrix, abs=1e-9)


@pytest.mark.parametrize("name", ["article", "repaired", "general"])
def test_stepping_through_an_epoch_equals_training_one(iris, name):
    snapshot = trained(iris, name, epochs=2)
    before = snapshot.model.matrices
    for number in range(finish(show_update(snapshot, 0)).count):
        update = finish(show_update(snapshot, number))
        assert all(map(np.array_equal, update.before, before))
        before = update.after
    assert all(map(np.array_equal, before, trained(iris, name, epochs=3).model.matrices))


def test_the_numbers_of_an_update_add_up(iris):
    update = finish(show_update(trained(iris, epochs=1), 5))
    inputs, outputs = update.inputs[0], update.outputs[0]
    assert outputs == pytest.approx(FUNCTIONS["sigmoid"](update.sums_of(0)))
    assert update.deltas[0] == pytest.approx((outputs - update.ideal) * outputs * (1 - outputs))
    assert update.after[0] - update.before[0] == pytest.approx(
        -0.1 * np.outer(inputs, update.deltas[0])
    )
