import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from iris_gui.analysis.experiments.rate_sweep import sweep_rates
from iris_gui.cli.facts import prediction_facts
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem
from iris_gui.training import checkpoints
from iris_gui.training.checkpoints import is_on_grid, restore_state
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.evaluator import VALIDATION_ERROR
from iris_gui.training.inputs import encoded_rows
from iris_gui.training.run import CURVE_DENSITY, EPOCH, start_run, train, with_weights
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import locate, model_at, take_snapshot
from iris_gui.training.splitting import split
from tests.making import (
    dataset_of,
    noise,
    problem_of,
    sample,
    text_of,
    trained,
    untrained,
    with_values,
)


def assert_same_checkpoints(one, other):
    assert one.checkpoint_epochs == other.checkpoint_epochs
    for pair in zip(one.states, other.states, strict=True):
        assert np.array_equal(*(restore_state(each, one.split, one.settings) for each in pair))


@pytest.mark.parametrize("name", ["repaired", "general", "strong"])
def test_a_pause_leaves_no_trace(name):
    run = untrained(noise(10, 2), name, epochs=1100, hidden=(3,))
    straight, paused = run_to_end(train(run)), run_to_end(train(run_to_end(train(run, 1051))))
    assert (paused.checkpoint_epochs, paused.best_epoch) == (
        straight.checkpoint_epochs,
        straight.best_epoch,
    )
    assert np.array_equal(paused.curve, straight.curve, equal_nan=True)
    assert_same_checkpoints(paused, straight)


def test_a_million_epochs_keep_a_bounded_history():
    kept = [epoch for epoch in range(1_000_001) if is_on_grid(epoch, CURVE_DENSITY)]
    assert kept[:1001] == list(range(1001))
    assert len(kept) < 7_000


def test_a_kept_epoch_is_the_run_as_it_was(iris):
    rewound = take_snapshot(trained(iris, epochs=20).run, 7)
    assert np.array_equal(rewound.predictions.outputs, trained(iris, epochs=7).predictions.outputs)
    assert not rewound.is_result and take_snapshot(rewound.run, -1).is_result


def test_each_epoch_has_its_own_order_of_all_the_rows(iris):
    run = trained(iris, epochs=2).run
    orders = [run.loop_at(index).order().tolist() for index in range(3)]
    assert all(sorted(order) == list(range(120)) for order in orders)
    assert len(set(map(tuple, orders))) == 3
    assert untrained(iris, split_seed=1).loop_at(0).order().tolist() != orders[0]


def test_the_members_of_an_ensemble_start_apart(iris):
    starts = untrained(iris, "strong", members=4).weights_at(0)
    assert len(np.unique(starts, axis=0)) == 4


def test_the_rate_falls_along_a_cosine(iris):
    run = trained(iris, epochs=4, schedule="cosine").run
    rate_factors = [run.loop_at(index).rate_factor for index in range(4)]
    assert rate_factors == pytest.approx([1, 0.853553, 0.5, 0.146447], abs=1e-6)
    second = replace(
        run, settings=run.settings.with_changes(schedule="constant", rate=0.05)
    ).loop_at(2)
    list(second.train_epoch())
    assert second.state() == pytest.approx(run.states[3])


def test_the_result_is_the_epoch_that_did_best_on_held_out_rows(monkeypatch):
    monkeypatch.setattr(checkpoints, "STATE_BYTES_PER_DOUBLING", 1)  # so that few epochs are kept
    snapshot = trained(noise(100, 10, 1), "general", members=3, keep_best=True, epochs=60)
    run = snapshot.run
    assert snapshot.epoch == run.curve[1 + run.curve[1:, VALIDATION_ERROR].argmin(), EPOCH] < 60

    validation_folds, rows = run.split.validation_folds(run.settings), run.split.train
    errors = []
    for position, member in enumerate(validation_folds):
        outputs = snapshot.model.unit_outputs(rows.inputs(np.array([position])), member)[-1]
        errors.append(np.square(outputs - np.eye(2)[int(rows.targets[position])]).sum() / 2)
    assert run.curve_to(snapshot.epoch)[-1, VALIDATION_ERROR] == pytest.approx(
        np.mean(errors), 1e-4
    )


@pytest.mark.parametrize("name", ["general", "strong"])
@pytest.mark.parametrize("table", ["penguins", "cars"])
def test_test_rows_influence_nothing(table, name):
    clean = trained(dataset := sample(table), name, epochs=6)
    rows, settings = (clean.split.train_rows, clean.split.test_rows), clean.run.settings
    targets = dataset.targets.copy()
    targets[rows[1]] = targets[rows[1]].max()
    changed = replace(with_values(dataset, rows[1], 1e6), targets=targets)
    # The split is given, because it deals by class and keeps copies together.
    first = start_run(run_to_end(split.make_split(changed, *rows, settings)), settings)
    spoiled = take_snapshot(run_to_end(train(first)))

    assert_same_checkpoints(clean.run, spoiled.run)
    assert np.array_equal(clean.model.weights, spoiled.model.weights)
    assert not np.array_equal(clean.predictions.outputs, spoiled.predictions.outputs)
    values = dataset.values(dataset.rows)
    one, other = (each.model.predict(values) for each in (clean, spoiled))
    assert np.array_equal(one.abstentions, other.abstentions)
    assert prediction_facts(clean.model.task, one.outputs, one.y_pred, None) == (
        prediction_facts(spoiled.model.task, other.outputs, other.y_pred, None)
    )
    advice = [
        run_to_end(sweep_rates(each.split, settings.with_changes(epochs=2)))
        for each in (clean, spoiled)
    ]
    assert np.array_equal(advice[0].errors, advice[1].errors, equal_nan=True)


def test_weights_for_raw_measurements_give_the_same_sums(iris):
    snapshot = trained(iris, epochs=5)
    encoder, matrix = snapshot.model.encoder, snapshot.model.matrices[0][0]
    raw = encoder.to_raw_weights(matrix)
    sums = iris.values(snapshot.test_rows) @ raw[:-1] + raw[-1]
    assert sums == pytest.approx(snapshot.split.test.inputs(np.arange(30)) @ matrix)
    assert encoder.from_raw_weights(raw) == pytest.approx(matrix)


def test_a_diverging_run_keeps_its_last_finite_weights(iris):
    snapshot = trained(iris, "general", optimiser="descent", rate=1e5)
    assert snapshot.run.diverged
    assert snapshot.epoch < 100
    assert np.isfinite(snapshot.model.weights).all()


def test_an_edit_replaces_what_came_after_it_unless_it_overflows(iris):
    run = trained(iris, "general", epochs=6).run
    weights = run.states[3][0] * 2
    edited = with_weights(run, 3, weights)
    assert (edited.checkpoint_epochs, edited.edited_at) == ((0, 1, 2, 3), 3)
    assert edited.curve[:, EPOCH].tolist() == [0, 1, 2, 3]
    assert np.array_equal(model_at(edited).weights, weights)
    assert with_weights(run, -1, weights).checkpoint_epochs == run.checkpoint_epochs
    huge = np.full(weights.shape, 1e39)
    assert problem_of(with_weights, run, 3, huge).name is Problem.WEIGHT_OVERFLOWS


def test_the_first_updates_lead_to_the_first_epoch(iris):
    run = trained(iris, epochs=1).run
    assert locate(run, 0.5) == (0, 60) and locate(run, 1) == (1, 0)
    loop = run.loop_at(0)
    loop.learn(loop.order()[:60])
    halfway = take_snapshot(run, 0, 60)
    assert halfway.fractional_epoch == 0.5
    assert np.array_equal(halfway.model.weights, loop.state()[0])
    assert run.first_updates.recording.rows[60] == run.split.train_rows[loop.order()[60]]


@pytest.mark.parametrize("table", ["penguins", "cars"])
def test_a_model_answers_without_its_table(table):
    snapshot = trained(sample(table), "strong", epochs=3)
    model, expected = snapshot.model, snapshot.predictions
    values = snapshot.dataset.values(snapshot.test_rows)
    columns = [weakref.ref(column) for column in snapshot.dataset.table.columns]
    del snapshot
    gc.collect()
    assert not any(column() for column in columns)
    answers = model.predict(values)
    assert answers.outputs == pytest.approx(expected.outputs, abs=1e-12)
    assert np.array_equal(answers.abstentions, expected.abstentions)


def test_a_doubt_has_its_reason(iris):
    rows = [[5, 3.4, 1.5, 0.2], [5, 3.4, 15, 0.2], [5, -0.1, 1.5, 0.2], [4.9, 3, 1, 2.5]]
    rows += [[5, np.nan, np.nan, np.nan], [6.1, 2.8, 4.9, 1.65]]
    answers = trained(iris, epochs=20).model.predict(np.array(rows))
    assert [AbstentionReason(each).name for each in answers.abstentions] == [
        *("NONE", "OUT_OF_RANGE", "OUT_OF_RANGE", "NOVEL", "MOSTLY_MISSING", "UNDECIDED")
    ]
    assert answers.checks.flagged_feature[1:3].tolist() == [2, 1]


@pytest.mark.parametrize("name", ["general", "strong"])
def test_a_table_too_large_to_keep_encoded_gives_the_same_numbers(penguins, monkeypatch, name):
    kept = trained(penguins, name, epochs=3)
    monkeypatch.setattr(encoded_rows, "MAX_CACHED_VALUES", 0)
    monkeypatch.setattr(encoded_rows, "BLOCK_VALUES", 1)
    streamed = trained(penguins, name, epochs=3)
    assert kept.split.train.cached is not None and streamed.split.train.cached is None
    assert_same_checkpoints(kept.run, streamed.run)
    assert np.array_equal(kept.predictions.outputs, streamed.predictions.outputs)


def test_a_result_is_tested_on_every_row_and_a_look_back_on_a_sample(iris, monkeypatch):
    monkeypatch.setattr(split, "PREVIEW_TEST_ROWS", 10)
    result = trained(iris, epochs=2)
    glance = take_snapshot(result.run, 1)
    assert (result.score.total, glance.score.total) == (30, 10)
    assert glance.test_positions(np.append(glance.test_rows[[2, 7]], 0)).tolist() == [2, 7]


def test_a_table_with_very_many_word_inputs_opens_and_a_small_network_fits_it():
    words = np.random.default_rng(0).integers(25, size=(90, 300))
    columns = {f"w{n}": [f"v{word}" for word in row] for n, row in enumerate(words)}
    dataset = dataset_of(text_of(**columns, kind="ab" * 150), "kind")
    assert trained(dataset, "general", epochs=1).model.network.sizes[0] > 2_000
    too_large = problem_of(untrained, dataset, "general", hidden=(1024,))
    assert too_large.name is Problem.NETWORK_TOO_LARGE


def test_an_edit_outranks_the_best_epoch_and_the_first_updates_start_from_it(iris):
    run = trained(iris, "strong", epochs=4).run
    weights = run.weights_at(-1) / 2
    late, early = (with_weights(run, index, weights) for index in (-1, 0))
    assert late.best_epoch is None and np.array_equal(model_at(late).weights, weights)
    assert np.array_equal(early.first_updates.recording.weights[0], weights)


def test_a_row_with_half_of_its_values_is_still_judged_by_them(iris):
    answers = trained(iris, epochs=20).model.predict(np.array([[np.nan, np.nan, 1.4, 0.2]]))
    assert answers.abstentions == AbstentionReason.NONE and answers.checks.missing_counts == 2


@pytest.mark.parametrize("changes", [{"epochs": 1_000_001}, {"test_share": 0.6}, {"members": 0}])
def test_a_setting_outside_its_range_is_refused(changes):
    assert problem_of(Settings, **changes).name is Problem.BAD_SETTING
