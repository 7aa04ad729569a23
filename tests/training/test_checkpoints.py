"""Runs whose whole checkpoints would not fit the budget."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project
from iris_gui.training import checkpoints
from iris_gui.training.checkpoints import BLOCK, QuantisedWeights
from iris_gui.training.evaluator import TRAIN_ERROR
from iris_gui.training.first_updates import CACHED_RECORDINGS
from iris_gui.training.run import train, with_weights
from iris_gui.training.snapshot import model_at, take_snapshot
from tests.making import noise, sample, untrained
from tests.project.examples import opened, saved


def all_weights(run):
    return np.array([run.weights_at(index) for index in range(len(run.states))])


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET_BYTES", 30_000)


def small_run(name, **changes):
    return untrained(noise(100, 10, 1), name, hidden=(30,), epochs=20, ramps=0, **changes)


@pytest.mark.parametrize("precision", ["float32", "float64"])
@pytest.mark.parametrize("bits", [5, 9, 16])
def test_a_quantised_weight_is_within_half_a_level(bits, precision):
    weights = np.random.default_rng(0).standard_t(3, (3, 101)).astype(precision)
    weights[0, :BLOCK] = 0
    quantised = QuantisedWeights.from_weights(weights, bits)
    restored = quantised.weights()
    scales = [np.abs(weights.flat[i - i % BLOCK : i - i % BLOCK + BLOCK]).max() for i in range(303)]
    assert restored.dtype == precision
    assert (np.abs(restored - weights).ravel() <= 1.01 * np.array(scales) / 2**bits).all()
    assert np.array_equal(quantised.take(np.array([70, 302])), restored.flat[[70, 302]])
    assert np.array_equal(
        quantised.with_bits(3).weights(), QuantisedWeights.from_weights(weights, 3).weights()
    )


@pytest.mark.parametrize("dataset", [lambda: sample("penguins"), lambda: noise(40, 600, 1)])
def test_a_default_run_takes_under_2_mb_and_is_exact_at_its_result(dataset, tmp_path, monkeypatch):
    start = untrained(dataset(), "strong")
    take_snapshot(start)  # the split's own caches are no part of the run
    tracemalloc.start()
    run = run_to_end(train(start))
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    project = Project(run.split.dataset, run.settings)
    sizes = [saved(each, tmp_path).stat().st_size for each in (project, project.with_run(1, run))]
    assert held < 2e6 and sizes[1] - sizes[0] < 2e6
    assert np.array_equal(
        all_weights(opened(tmp_path / "saved.irisproj").runs[0].run), all_weights(run)
    )

    monkeypatch.setattr(checkpoints, "BUDGET_BYTES", 10**9)
    whole = run_to_end(train(start))
    assert run.checkpoint_epochs == whole.checkpoint_epochs
    assert np.array_equal(run.curve, whole.curve)
    assert np.array_equal(model_at(run).weights, model_at(whole).weights)
    for index in range(len(run.states)):
        rounded, exact = (take_snapshot(each, index).predictions.outputs for each in (run, whole))
        assert np.abs(rounded - exact).mean() < 0.01


@pytest.mark.parametrize("name", ["general", "strong"])
def test_pausing_and_reopening_leave_no_trace(small_budget, tmp_path, name):
    start = small_run(name)
    straight, paused = run_to_end(train(start)), run_to_end(train(start, 7))
    assert isinstance(straight.states[1], QuantisedWeights)
    project = Project(start.split.dataset, start.settings).with_run(1, paused)
    resumed = run_to_end(train(opened(saved(project, tmp_path)).runs[0].run))
    assert np.array_equal(all_weights(resumed), all_weights(straight))


def test_training_on_at_a_constant_rate_is_one_longer_run(small_budget):
    start = small_run("general")
    twice = run_to_end(train(replace(run_to_end(train(start)), target_epochs=40)))
    once = run_to_end(train(replace(start, target_epochs=40)))
    assert np.array_equal(all_weights(twice), all_weights(once))


def train_more(run, epochs):
    return run_to_end(train(replace(run, target_epochs=2 * run.epoch), run.epoch + epochs))


def test_a_default_run_trains_on_exactly_or_else_without_a_jump(monkeypatch):
    start = untrained(sample("cars"), "strong", epochs=60)
    errors = []
    for budget in (10**9, checkpoints.BUDGET_BYTES, 300_000):
        monkeypatch.setattr(checkpoints, "BUDGET_BYTES", budget)
        run = run_to_end(train(start))
        assert isinstance(run.states[1], QuantisedWeights) == (budget < 10**9)
        errors.append(train_more(run, 4).curve[-4:, TRAIN_ERROR])
    whole, kept, warmed_up = errors
    assert np.array_equal(kept, whole) and not np.array_equal(warmed_up, whole)
    assert warmed_up.max() < 1.2 * whole.max()


def test_an_edit_at_an_earlier_epoch_is_exact_and_learns_on_with_a_new_optimiser(
    small_budget, tmp_path
):
    run = run_to_end(train(small_run("general", batch=100, weight_decay=0.0)))
    weights = run.weights_at(5) * np.float32(1.001)
    edited = with_weights(run, 5, weights)
    one_more = run_to_end(train(edited, 6))
    # While the gradient stays the same, Adam moves each weight by the learning rate.
    steps = np.abs(one_more.weights_at(-1) - weights)
    assert np.median(steps) == pytest.approx(run.settings.rate, 0.01)

    project = Project(run.split.dataset, run.settings).with_run(1, one_more)
    resumed = run_to_end(train(opened(saved(project, tmp_path)).runs[0].run))
    assert np.array_equal(all_weights(resumed), all_weights(run_to_end(train(edited))))
    assert np.array_equal(resumed.weights_at(5), weights)


def test_a_few_weights_can_be_followed_through_a_run(small_budget):
    run, pair = run_to_end(train(small_run("strong"))), np.array([3, 200])
    assert np.array_equal(run.weight_history(2, pair, 21), all_weights(run)[1:, 2][:, pair])


def test_only_the_latest_runs_keep_their_first_updates(iris):
    runs = [untrained(iris, "general", seed=seed) for seed in range(CACHED_RECORDINGS + 1)]
    first, *_, last = [run.first_updates.recording for run in runs]
    assert runs[-1].first_updates.recording is last
    again = runs[0].first_updates.recording
    assert again is not first and np.array_equal(again.weights, first.weights)
