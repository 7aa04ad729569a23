from dataclasses import replace

import numpy as np
import pytest

from iris_gui.analysis.decision_map import fixed_slice, make_grid
from iris_gui.analysis.diagnosis import Symptom, diagnose
from iris_gui.analysis.split_summary import NearestNeighbours, summarise_split
from iris_gui.analysis.walkthrough import trace_update
from iris_gui.jobs import run_to_end
from iris_gui.tables.embedding.table import PHOTOS, SKETCH
from iris_gui.tables.letters import LETTERS
from iris_gui.tables.samples import SAMPLES
from iris_gui.training.evaluator import TRAIN_ERROR, TRAIN_SCORE
from iris_gui.training.snapshot import take_snapshot
from tests.making import noise, sample, trained, untrained

_TABLE_SAMPLES = [name for name in SAMPLES if name not in (PHOTOS, SKETCH, LETTERS)]


@pytest.mark.parametrize(
    ("table", "name", "changes", "symptom"),
    [
        ("iris", "repaired", {"rate": 1e-4}, Symptom.IMPROVING),
        ("iris", "repaired", {"epochs": 2}, Symptom.IMPROVING),
        ("wine", "general", {"rate": 1e-5}, Symptom.IMPROVING),
        ("cars", "general", {"rate": 1e-5}, Symptom.IMPROVING),
        ("iris", "article", {"seed": 4}, Symptom.STUCK),
        ("xor", "general", {"hidden": ()}, Symptom.STUCK),
        ("spirals", "general", {"hidden": ()}, Symptom.STUCK),
        ("curve", "general", {"hidden": ()}, Symptom.STUCK),
        ("iris", "repaired", {"rate": 1000.0}, Symptom.RATE_TOO_HIGH),
        ("spirals", "general", {"rate": 10.0}, Symptom.RATE_TOO_HIGH),
        ("cars", "general", {"rate": 100.0, "optimiser": "descent"}, Symptom.RATE_TOO_HIGH),
        ("noise", "general", {"weight_decay": 0.0}, Symptom.MEMORISING),
        *(("iris", "article", {"seed": seed}, None) for seed in (1, 2, 3, 5)),
        *((table, None, {"seed": seed}, None) for table in _TABLE_SAMPLES for seed in (1, 2)),
        *((table, "strong", {}, None) for table in ("penguins", "cars")),
    ],
    ids=str,
)
def test_the_diagnosis_is_true_and_healthy_runs_get_none(table, name, changes, symptom):
    snapshot = trained(noise(200, 20, 1) if table == "noise" else sample(table), name, **changes)
    assert diagnose(snapshot) is symptom
    assert symptom or snapshot.score.skill > (0.9 if snapshot.dataset.classes else 0.8)


def test_all_right_on_training_rows_and_half_on_test_rows_is_memorising():
    snapshot = trained(noise(75, 200), "general")
    assert snapshot.run.curve[-1, TRAIN_SCORE] == 1 and snapshot.score.skill < 0.61
    assert diagnose(snapshot) is Symptom.MEMORISING


def test_the_map_shows_the_network_s_own_answers(iris):
    snapshot = trained(iris, epochs=30)
    model = snapshot.model
    assert summarise_split(snapshot.split).informative_features == (2, 3)
    grid = make_grid(
        snapshot.split, model.weights.size, fixed_slice((2, 3), np.array([5.8, 3.0, 0, 0]))
    )
    _, classes = model.forward(grid.inputs)
    (left, right), (bottom, top) = grid.spans
    places = (np.argwhere(np.ones((grid.resolution, grid.resolution))) + 0.5) / grid.resolution
    values = [[5.8, 3.0, left + x * (right - left), bottom + y * (top - bottom)] for y, x in places]
    assert np.array_equal(model.predict(np.array(values)).y_pred, classes)
    assert set(classes) == {0, 1, 2}


def test_nearest_rows_are_the_nearest(iris):
    split, flower = untrained(iris, "article").split, np.array([6.03, 2.71, 5.02, 1.63])
    distances = np.linalg.norm(iris.values(split.train_rows) - flower, axis=1)
    expected = split.train_rows[np.argsort(distances)[:3]]
    assert NearestNeighbours(split).nearest(flower, 3).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("table", "name"),
    [
        *(("iris", name) for name in ("article", "repaired", "general", "strong")),
        ("cars", "strong"),
    ],
)
def test_stepping_through_an_epoch_equals_training_one(table, name, monkeypatch):
    monkeypatch.setattr("iris_gui.training.checkpoints.BUDGET_BYTES", 10**9)  # keep whole states
    run = trained(sample(table), name, epochs=3).run
    snapshot = take_snapshot(run, 2)
    for member in range(run.settings.members):
        before = snapshot.model.matrices[member]
        for number in range(run_to_end(trace_update(snapshot, 0)).count):
            update = run_to_end(trace_update(snapshot, number, member))
            assert all(map(np.array_equal, update.before, before))
            before = update.after
        assert all(map(np.array_equal, before, take_snapshot(run, 3).model.matrices[member]))


def test_the_numbers_of_an_update_add_up(iris):
    update = run_to_end(trace_update(trained(iris, epochs=1), 5))
    inputs, outputs = update.inputs[0], update.outputs[0]
    assert update.sums[0] == pytest.approx(inputs @ update.before[0])
    assert outputs == pytest.approx(1 / (1 + np.exp(-update.sums[0])))
    assert update.deltas[0] == pytest.approx((outputs - update.targets) * outputs * (1 - outputs))
    assert update.after[0] - update.before[0] == pytest.approx(
        -0.1 * np.outer(inputs, update.deltas[0])
    )


def test_each_member_shows_its_own_numbers_for_a_row_that_it_learns_from(slope):
    snapshot = trained(slope, "strong", epochs=2, precision="float64")
    split, settings = snapshot.split, snapshot.run.settings
    for member in range(settings.members):
        update = run_to_end(trace_update(snapshot, 0, member))
        assert split.validation_folds(settings)[split.train_rows == update.row] != member
        for inputs, weights, sums in zip(update.inputs, update.before, update.sums, strict=True):
            assert inputs @ weights == pytest.approx(sums)
        assert update.deltas[-1] == pytest.approx(update.outputs[-1] - update.targets)


def test_a_gap_that_a_few_test_rows_can_give_by_chance_is_not_memorising():
    snapshot = trained(noise(25, 3, 3), "general", split_seed=11)
    assert snapshot.run.curve[-1, TRAIN_SCORE] - snapshot.score.skill > 0.3
    assert diagnose(snapshot) is not Symptom.MEMORISING


def test_an_update_shows_the_rate_that_it_really_uses(iris):
    halfway = take_snapshot(trained(iris, epochs=2, schedule="cosine").run, 1)
    assert run_to_end(trace_update(halfway, 0)).rate == pytest.approx(0.05)


@pytest.mark.parametrize(("level", "is_blamed"), [(0.1, False), (0.6, True)])
def test_jitter_before_the_kept_epoch_is_blamed_on_the_rate_only_if_the_error_stays_high(
    level, is_blamed
):
    snapshot = trained(sample("cars"), "strong", epochs=40)
    assert 8 < snapshot.epoch < snapshot.run.epoch
    curve = snapshot.run.curve.copy()
    curve[:, TRAIN_ERROR] = level + 0.1 * (np.arange(len(curve)) % 2)
    curve[0, TRAIN_ERROR] = 1
    jittery = replace(snapshot, run=replace(snapshot.run, curve=curve))
    assert (diagnose(jittery) is Symptom.RATE_TOO_HIGH) == is_blamed
