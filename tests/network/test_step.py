"""The maths, against references that share no code with it."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from iris_gui.network.activations import HIDDEN_ACTIVATIONS
from iris_gui.network.optimisers import UPDATE_RULES
from iris_gui.tasks.classification.codes import CODINGS, make_codes
from iris_gui.training.evaluator import TRAIN_ERROR
from iris_gui.training.loop import TrainingLoop
from tests.making import article_file, dataset_of, trained, untrained

# What the article's own program gave, from six starts.
ARTICLE_RUNS = json.loads((Path(__file__).parents[1] / "fixtures/article_runs.json").read_bytes())
OUTPUTS = (*CODINGS, "linear")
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
    assert np.abs(snapshot.model.matrices[0][0] - run["weights"]).max() < 1e-9
    assert np.abs(snapshot.predictions.outputs - run["test_outputs"]).max() < 1e-9
    assert snapshot.score.correct == run["test_correct"]


def test_the_article_s_code_extends_to_more_classes():
    assert make_codes("codes", 4).tolist() == [[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]]


def loss(matrices, inputs, targets, settings, output):
    """The textbook formulas, a row per sample."""
    values = inputs
    for matrix in matrices[:-1]:
        values = FUNCTIONS[settings.activation](values @ matrix[:-1] + matrix[-1])
    sums = values @ matrices[-1][:-1] + matrices[-1][-1]
    if output == "softmax":
        errors = np.log(np.exp(sums).sum(axis=1)) - (sums * targets).sum(axis=1)
    else:
        outputs = sums if output == "linear" else FUNCTIONS["sigmoid"](sums)
        errors = 0.5 * ((outputs - targets) ** 2).sum(axis=1)
    return errors.mean() + settings.weight_decay / 2 * sum((m[:-1] ** 2).sum() for m in matrices)


def numerical_gradient(run, weights, rows, output):
    inputs = run.split.train.inputs(rows)[:, :-1]
    targets = run.split.task(run.settings).encode_targets(run.split.train.targets[rows])
    nudges = 1e-5 * np.eye(len(weights))
    up, down = (
        np.array(
            [loss(run.network.matrices(w), inputs, targets, run.settings, output) for w in each]
        )
        for each in (weights + nudges, weights - nudges)
    )
    return (up - down) / 2e-5


@pytest.fixture
def run_with(iris, slope):
    def run_with(output, **changes):
        dataset, coding = (slope, "softmax") if output == "linear" else (iris, output)
        return untrained(dataset, "general", output=coding, precision="float64", **changes)

    return run_with


@pytest.mark.parametrize(
    ("activation", "output", "optimiser"), list(product(HIDDEN_ACTIVATIONS, OUTPUTS, UPDATE_RULES))
)
def test_updates_follow_the_numerical_gradient(run_with, activation, output, optimiser):
    is_adam, kept = optimiser.startswith("adam"), 0.95 if optimiser == "adam95" else 0.999
    for layers, batch, decay in product(range(5), (1, 7), (0.0, 0.1)):
        run = run_with(
            output, hidden=(3, 2, 3, 2)[:layers], activation=activation,
            optimiser=optimiser, batch=batch, weight_decay=decay,
        )  # fmt: skip
        loop, weights = run.loop_at(0), run.states[0][0, 0].copy()
        learned = (
            np.arange(120)
            if loop.validation_folds is None
            else np.flatnonzero(loop.validation_folds != 0)
        )
        velocity, squares = np.zeros((2, len(weights)))
        for count, rows in enumerate(learned[np.arange(2 * batch).reshape(2, -1) * 8], 1):
            late = decay if optimiser == "adam95" else 0.0  # AdamW's joins after Adam's rule
            early = replace(run, settings=run.settings.with_changes(weight_decay=decay - late))
            gradient = numerical_gradient(early, weights, rows, output)
            pull = late * weights * (1 - run.network.bias_mask())
            velocity = 0.9 * velocity + (0.1 if is_adam else 1) * gradient
            squares = kept * squares + (1 - kept) * gradient**2
            adam = velocity / (1 - 0.9**count) / (np.sqrt(squares / (1 - kept**count)) + 1e-8)
            expected = {"descent": gradient, "momentum": velocity}.get(optimiser, adam + 200 * pull)
            loop.learn(rows)
            change = (weights - loop.state()[0, 0]) / run.settings.rate
            assert np.abs(change - expected).max() < (2e-3 if is_adam else 1e-7)
            weights = loop.state()[0, 0]


@pytest.mark.parametrize("output", OUTPUTS)
def test_each_member_follows_the_gradient_of_the_rows_that_it_does_not_hold_out(run_with, output):
    run = run_with(output, hidden=(3,), optimiser="descent", members=3, batch=20)
    loop, rows = run.loop_at(0), np.arange(20) * 6
    loop.learn(rows)
    for member, (before, after) in enumerate(zip(run.states[0][0], loop.state()[0], strict=True)):
        own = rows[loop.validation_folds[rows] != member]
        assert 0 < len(own) < len(rows)
        expected = numerical_gradient(run, before, own, output)
        assert (before - after) / run.settings.rate == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("output", OUTPUTS)
def test_the_curve_shows_the_textbook_error(iris, slope, output):
    dataset, coding = (slope, "softmax") if output == "linear" else (iris, output)
    snapshot = trained(dataset, "general", output=coding, epochs=3, weight_decay=0.0)
    rows, model = snapshot.split.train, snapshot.model
    inputs, targets = (
        rows.inputs(np.arange(len(rows)))[:, :-1],
        model.task.encode_targets(rows.targets),
    )
    expected = loss(model.matrices[0], inputs, targets, snapshot.run.settings, output)
    assert snapshot.run.curve[-1, TRAIN_ERROR] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", ["article", "repaired", "general", "strong"])
def test_a_run_in_a_stack_is_the_same_run_alone(iris, name):
    hidden = (5, 4) if name in ("general", "strong") else ()
    run = untrained(iris, name, precision="float64", hidden=hidden, epochs=5)
    seeds, rates = [3, 4, 5], [0.02, 0.05, 0.1]
    loop = TrainingLoop.from_seeds(run.split, run.settings, seeds, rates)
    for _ in range(5):
        list(loop.train_epoch())
    together = loop.state()[0].reshape(3, run.settings.members, -1)
    for weights, seed, rate in zip(together, seeds, rates, strict=True):
        alone = trained(iris, name, **vars(run.settings.with_changes(seed=seed, rate=rate)))
        assert weights == pytest.approx(alone.run.states[-1][0], abs=1e-9)
