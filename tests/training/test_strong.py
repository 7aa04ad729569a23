"""What the presets promise with no setting touched."""

import numpy as np
import pytest

from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.jobs import run_to_end
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.novelty import NOT_NOVEL, fit_novelty_detector
from tests.making import dataset_of, sample, trained, untrained


def made_of(values, targets):
    header = ",".join(f"m{i}" for i in range(values.shape[1])) + ",target"
    rows = zip(values.round(4).tolist(), targets, strict=True)
    lines = (",".join(map(str, [*row, target])) for row, target in rows)
    return dataset_of("\n".join([header, *lines]), "target")


def names(marks):
    return np.where(marks, "yes", "no")


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_it_learns_a_chequered_rule_among_idle_columns(random):
    values = random.normal(size=(1_000, 6))
    result = trained(made_of(values, names(values[:, 0] * values[:, 1] > 0)), "strong")
    assert result.score.skill > 0.92


@pytest.mark.parametrize("shape", [(200, 10), (80, 300), (60, 1_500)])
def test_it_is_never_sure_of_noise(random, shape):
    dataset = made_of(random.normal(size=shape), names(random.random(shape[0]) > 0.5))
    model = trained(dataset, "strong").model
    answers = model.predict(random.normal(size=(500, shape[1])))
    assert (answers.outputs.max(axis=1) >= 0.9).mean() < 0.01
    assert (answers.checks.abstentions != AbstentionReason.NONE).mean() <= 0.06


def test_a_slipped_decimal_costs_nothing(random):
    values = random.normal(10, 1, size=(300, 3))
    targets = names(values[:, 0] > 10)
    clean = trained(made_of(values, targets), "strong")
    values[clean.split.train_rows[0], 0] *= 100
    assert trained(made_of(values, targets), "strong").score.skill > clean.score.skill - 0.02


@pytest.mark.parametrize("preset", ["strong", "general"])
def test_a_range_holds_about_nine_new_rows_in_ten(random, preset):
    values = random.normal(size=(3_000, 3))
    targets = values[:, 0] + np.abs(values[:, 1]) + random.normal(0, 0.5, len(values))
    model = trained(made_of(values[:600], targets[:600].round(4)), preset).model
    missed = model.task.is_error(model.predict(values[600:]).y_pred, targets[600:])
    assert 0.04 < missed.mean() < 0.16


@pytest.mark.parametrize("species", range(3))
def test_a_species_left_out_of_training_is_unfamiliar(species):
    penguins = sample("penguins")
    is_new = penguins.targets[penguins.rows] == species
    known, new = penguins.rows[~is_new], penguins.rows[is_new]
    detector = fit_novelty_detector(penguins, np.delete(known, slice(None, None, 5)))
    assert (detector.worst_features(penguins.values(new)) != NOT_NOVEL).mean() >= 0.6
    assert (detector.worst_features(penguins.values(known[::5])) != NOT_NOVEL).mean() <= 0.06


def test_an_impossible_flower_is_unfamiliar_though_each_value_is_in_range():
    checker = untrained(sample("iris")).split.checker
    assert checker.check(np.array([[4.9, 3, 1, 2.5]])).abstentions[0] == AbstentionReason.NOVEL


@pytest.mark.parametrize("name", ["xor", "circles", "spirals"])
def test_a_generated_sample_is_learned_from_nearly_every_start(name):
    run = untrained(sample(name))
    starts = run_to_end(sweep_seeds(run.split, run.settings, 20))
    assert sum(right >= 0.95 * starts.total for right in starts.scores) >= 19


def test_the_curve_is_learned_down_to_its_noise():
    run = untrained(sample("curve"))
    assert max(run_to_end(sweep_seeds(run.split, run.settings, 20)).scores) < 0.19


def test_a_wide_table_gets_a_small_network(random):
    run = untrained(made_of(random.normal(size=(40, 4_000)), names(np.arange(40) % 2)))
    assert run.settings.ramps == 0
    assert run.settings.members * run.network.weight_count <= 50_000


def test_a_lone_network_passes_over_its_held_out_rows(slope):
    loop = untrained(slope, "general", batch=16).loop_at(0)
    learned = np.flatnonzero(loop.validation_folds != 0)
    assert sorted(loop.order()) == learned.tolist() and len(learned) == 256
    assert loop.updates_per_epoch == 16
