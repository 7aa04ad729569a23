"""The linear start, whitening and gates, on the shapes of table that they are for."""

from dataclasses import replace

import numpy as np
import pytest

from iris_gui.analysis.experiments.importance import permutation_importance
from iris_gui.analysis.partial_dependence import response_curve
from iris_gui.analysis.shapley import Explainer, background_rows
from iris_gui.jobs import run_to_end
from iris_gui.tables.column_types.inputs import RAMP
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.checkpoints import QuantisedWeights
from iris_gui.training.gates import current_gates, initial_gates
from iris_gui.training.relevance import false_discovery_rates
from iris_gui.training.run import train
from iris_gui.training.snapshot import model_at
from iris_gui.training.splitting.split import make_split
from iris_gui.training.start import initial_state
from tests.making import dataset_from_array, spectra, trained, untrained


@pytest.fixture(scope="module")
def whitened():
    return trained(spectra(), epochs=20)


@pytest.fixture(scope="module")
def noisy():
    """The class follows from the first two of 102 columns."""
    values = np.random.default_rng(0).normal(size=(400, 102))
    return dataset_from_array(values, values[:, 0] + np.square(values[:, 1]) > 1)


@pytest.fixture(scope="module")
def task(noisy):
    return Classification.fit(noisy, noisy.rows, "softmax")


def q_values(inputs, targets, task):
    every_row = np.ones((1, len(inputs)), bool)
    return false_discovery_rates(inputs, np.arange(inputs.shape[1]), targets, task, every_row)[0]


def test_a_straight_line_goes_on_beyond_the_training_range():
    load = np.linspace(0.1, 10, 100)
    result = trained(dataset_from_array(np.column_stack([load, 2 * load])), epochs=20)
    assert result.model.predict(np.array([[14.0]])).y_pred == pytest.approx([28], abs=0.1)


def test_a_wild_value_keeps_the_soft_clip():
    load = np.linspace(0.1, 10, 100)
    slipped = np.where(np.arange(100) % 25 == 3, 100 * load, load)
    run = untrained(dataset_from_array(np.column_stack([slipped, 2 * load])))
    assert run.split.encoder.softness.any()


def test_an_untrained_network_with_a_linear_start_is_linear(whitened):
    model = model_at(whitened.run, 0)
    first, second = whitened.split.train.inputs(np.arange(2)).astype(float)
    outputs = model.forward(np.array([first, second, 3 * second - 2 * first]))[0][:, 0]
    assert abs(outputs[1] - outputs[0]) > 0.01
    assert outputs[2] == pytest.approx(3 * outputs[1] - 2 * outputs[0])


def test_the_linear_model_is_exact_at_every_epoch_of_a_quantised_run():
    run = trained(spectra(), epochs=60, hidden=(128, 64)).run
    assert any(isinstance(each, QuantisedWeights) for each in run.states)
    start, positions = run.weights_at(0), np.flatnonzero(run.frozen)[:2]
    for index in range(1, len(run.states)):
        weights = run.weights_at(index)
        np.testing.assert_array_equal(weights[:, run.frozen], start[:, run.frozen])
        assert (weights != start).any()
    assert (
        np.array(run.weight_history(0, positions, len(run.states))) == start[0, positions]
    ).all()


def test_spectra_become_whitened_components_that_find_a_faint_band(whitened):
    components = whitened.split.train.inputs(np.arange(len(whitened.split.train_rows)))[:, :-1]
    assert np.cov(components.T, bias=True) == pytest.approx(np.eye(20), abs=0.01)
    assert whitened.score.r2 > 0.95


def test_spectra_start_linear_also_when_they_have_more_rows_than_wavelengths():
    assert untrained(spectra(rows=450, wavelengths=410)).frozen.any()


def test_independent_columns_are_not_whitened(noisy):
    assert untrained(noisy).split.encoder.projection is None


@pytest.mark.parametrize("shape", ["spectra", "noisy"])
def test_neither_test_rows_nor_their_targets_decide_the_start(shape, noisy):
    run = untrained(spectra() if shape == "spectra" else noisy)
    split, settings, table = run.split, run.settings, run.split.dataset.table
    columns = []
    for column in table.columns:
        values = column.values.copy()
        values[split.test_rows] = values[split.train_rows[0]]
        columns.append(replace(column, values=values, buffer=None))
    other = replace(split.dataset, table=replace(table, columns=tuple(columns)))
    again = run_to_end(make_split(other, split.train_rows, split.test_rows, settings))
    np.testing.assert_array_equal(initial_state(again, settings, [0])[0], run.weights_at(0))


def test_gates_start_shut_on_noise_and_only_columns_that_matter_keep_ramps(noisy):
    run = untrained(noisy)
    encoder = run.split.encoder
    gates = initial_gates(run.split, run.settings)[:, encoder.first_input]
    assert gates[:, :2].min() > 0.9
    assert np.median(gates[:, 2:]) == 0.01
    assert {0, 1} <= set(with_ramps := encoder.feature[encoder.kind == RAMP])
    assert len(set(with_ramps)) < 5


def test_gates_keep_a_network_from_learning_noise(noisy):
    gated, plain = (trained(noisy, epochs=30, gates=g, ramps=0).score.skill for g in (True, False))
    assert gated > plain + 0.1


def test_a_number_gets_gates_among_few_columns_and_they_shut_only_partly():
    x = np.random.default_rng(0).normal(size=(400, 8))
    run = untrained(dataset_from_array(np.column_stack([x, np.abs(x[:, 0])])))
    gates = initial_gates(run.split, run.settings)[:, run.split.encoder.first_input]
    assert gates[:, 0].min() > 0.9
    assert np.median(gates[:, 1:]) == 1 / 8


def test_the_gates_of_a_diverging_run_stay_finite_without_a_warning(noisy):
    encoder = untrained(noisy).split.encoder
    huge = np.full((1, encoder.width, 1), 1.5e19, np.float32)  # its square is just within range
    assert np.isfinite(current_gates(huge, encoder)).all()


def test_a_pause_leaves_no_trace_in_a_gated_run(noisy):
    run = untrained(noisy, epochs=6, members=2, hidden=(8,), linear_start=True)
    paused = run_to_end(train(run_to_end(train(run, until=3))))
    np.testing.assert_array_equal(paused.weights_at(-1), run_to_end(train(run)).weights_at(-1))


@pytest.mark.parametrize("shape", [(60, 26), (20, 500)])
def test_huge_numbers_do_not_overflow(shape):
    values = np.random.default_rng(0).normal(size=shape) * 1e300
    assert not trained(dataset_from_array(values), epochs=2).run.diverged


def test_pure_noise_is_seldom_a_discovery(task):
    found = 0
    for seed in range(100):
        random = np.random.default_rng(seed)
        inputs, targets = random.normal(size=(80, 30)), random.integers(2, size=80).astype(float)
        found += q_values(inputs, targets, task).min() < 0.1
    assert found <= 15


def test_a_column_that_matters_only_beside_another_is_a_discovery(task):
    length, shape, *noise = np.random.default_rng(0).normal(size=(102, 300))
    width = length + shape  # it says nothing alone, if the class follows from length - shape
    inputs, targets = np.column_stack([length, width, *noise]), 1.0 * (length > shape)
    rates = q_values(inputs, targets, task)
    assert rates[:2].max() < 1e-6
    assert np.median(rates[2:]) > 0.6


def test_two_columns_that_matter_only_together_are_discoveries(task):
    inputs = np.random.default_rng(0).normal(size=(300, 100))
    rates = q_values(inputs, 1.0 * (inputs[:, 0] * inputs[:, 1] > 0), task)
    assert rates[:2].max() < 1e-6
    assert np.median(rates[2:]) > 0.6


def test_unrelated_noise_does_not_drown_weak_columns_that_go_together(task):
    common, *own = np.random.default_rng(0).normal(size=(107, 300))
    inputs = np.column_stack(own)
    inputs[:, :6] += common[:, None]
    targets = 1.0 * (common + 2.5 * np.random.default_rng(1).normal(size=300) > 0)
    rates = q_values(inputs, targets, task)
    assert rates[:6].max() < 0.1
    assert np.median(rates[6:]) > 0.6


def test_continuous_noise_does_not_drown_weak_columns_of_few_values(task):
    random = np.random.default_rng(0)
    answers, noise = random.integers(3, size=(300, 6)), random.normal(size=(300, 100))
    targets = 1.0 * (answers.sum(axis=1) + 3.5 * random.normal(size=300) > 6)
    rates = q_values(np.hstack([answers, noise]), targets, task)
    assert rates[:6].max() < 0.1
    assert np.median(rates[6:]) > 0.6


def test_noise_that_goes_together_is_still_noise(task):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(300, 100)) + random.normal(size=(300, 10)).repeat(10, axis=1)
    inputs[:, 0] = random.normal(size=300)
    assert np.median(q_values(inputs, 1.0 * (inputs[:, 0] > 0), task)[1:]) > 0.5


def test_contributions_importance_and_curves_are_those_of_the_columns(whitened):
    model, split = whitened.model, whitened.split
    rows = split.dataset.values(split.train_rows)
    baseline, contributions = Explainer(model, background_rows(split)[:4]).explain(rows[0])
    assert len(contributions) == rows.shape[1]
    assert baseline + contributions.sum() == pytest.approx(model.predict(rows[:1]).y_pred[0])

    one_differs = rows[:1].copy()
    one_differs[0, 40] = rows[1, 40]
    _, contributions = Explainer(model, one_differs).explain(rows[0])
    assert np.abs(np.delete(contributions, 40)).max() < abs(contributions[40]) / 100

    curve = run_to_end(response_curve(model, split, 40))
    rows[:, 40] = curve.grid[-1]
    assert curve.responses[0, -1] == pytest.approx(model.predict(rows).y_pred.mean(), rel=1e-3)
    assert len(run_to_end(permutation_importance(model, split)).losses) == rows.shape[1]
