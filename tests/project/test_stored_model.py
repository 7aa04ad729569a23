"""A saved model answers as it did, whatever becomes of the rules that fitted it.

The projects in fixtures/release2 were saved by release 2.0.0. Beside each, and for the two older
fixtures, is what that release answered for some rows, at its result and after its first epoch.
Those in fixtures/release3 pin version 3 of the format. None must ever be regenerated.
"""

import json
from dataclasses import replace

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project
from iris_gui.state.snapshots import untrained_snapshot
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Column
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.training import start
from iris_gui.training.run import train, with_weights
from iris_gui.training.snapshot import model_at
from iris_gui.training.splitting import split
from tests.making import dataset_of, sample, slope_text, spectra, trained
from tests.project.examples import FIXTURES, opened, saved

RELEASE_2 = FIXTURES / "release2"
PROJECTS = [
    *(FIXTURES / f"version{number}.irisproj" for number in (1, 2)),
    *(RELEASE_2 / f"{name}.irisproj" for name in ("classes", "rare-class", "number", "wide")),
    *(RELEASE_2 / f"{name}.irisproj" for name in ("words-and-gaps", "groups", "iris-repeats")),
]


def change_every_rule(monkeypatch):
    """Whatever fits a model now fails, or gives other numbers."""

    def gone(*_):
        raise AssertionError("it was fitted again")

    for name in ("fit_encoder", "fit_novelty_detector", "fit_row_limits", "assign_folds"):
        monkeypatch.setattr(split, name, gone)
    monkeypatch.setattr(split, "shape_encoder", gone)
    monkeypatch.setattr(start, "fit_linear_models", gone)
    monkeypatch.setattr(Dataset, "group_ids", property(lambda self: self.table.lines // 2))
    monkeypatch.setattr(Dataset, "checkbox_columns", frozenset())
    monkeypatch.setattr(Column, "_is_in_hundredths", lambda _: False)
    others = {
        Classification: {"max_code_distance": 0.1, "positive": 1},
        Regression: {"mean": 7.0, "std": 7.0, "floor": 70.0},
    }
    for task, parameters in others.items():

        def fit(*arguments, fit=task.fit, parameters=parameters):
            return fit(*arguments).with_parameters(parameters)

        monkeypatch.setattr(task, "fit", fit)
        monkeypatch.setattr(task, "calibrate", gone)
        monkeypatch.setattr(task, "needs_validation_rows", not task.needs_validation_rows)


def answers(model, rows):
    predictions = model.predict(rows)
    facts = {
        "outputs": predictions.outputs,
        "predictions": predictions.y_pred,
        "abstentions": predictions.abstentions,
    }
    if isinstance(model.task, Regression):
        facts["intervals"] = np.column_stack(model.task.intervals(predictions.y_pred))
    return facts


def assert_answers_as_recorded(project, recorded):
    for saved_run, expected in zip(project.runs, recorded, strict=True):
        run, rows = saved_run.run, np.array(expected["rows"], float)
        assert run.checkpoint_epochs[run.result_index] == expected["result_epoch"]
        for epoch, wanted in expected["epochs"].items():
            given = answers(model_at(run, run.index_at(int(epoch))), rows)
            assert given.keys() == wanted.keys()
            for key, values in given.items():
                assert values == pytest.approx(np.array(wanted[key]), abs=1e-8), (epoch, key)

        model, folds = model_at(run), run.split.validation_folds(run.settings)
        checks, novelty = model.predict(rows).checks, model.checker.novelty
        trusted = np.array([model.checker.limits.low, model.checker.limits.high])
        assert trusted == pytest.approx(np.array(expected["trusted_range"]))
        assert checks.flagged_feature.tolist() == expected["flagged_features"]
        assert checks.missing_counts.tolist() == expected["missing_counts"]
        assert (novelty and novelty.limit) == pytest.approx(expected["novelty_limit"])
        assert getattr(model.task, "threshold", None) == pytest.approx(expected["threshold"])
        assert (None if folds is None else folds.tolist()) == expected["folds"]


@pytest.mark.parametrize("path", PROJECTS, ids=lambda path: path.stem)
def test_an_earlier_project_answers_as_release_2_did_also_once_saved_again(
    path, tmp_path, monkeypatch
):
    change_every_rule(monkeypatch)
    recorded = json.loads((RELEASE_2 / f"{path.stem}.json").read_bytes())
    assert_answers_as_recorded(project := opened(path), recorded)
    assert_answers_as_recorded(opened(saved(project, tmp_path)), recorded)


def project_of(run):
    return Project(run.split.dataset, run.settings).with_run(1, run)


@pytest.mark.parametrize("name", ["rare-class", "number", "words-and-gaps", "wide"])
@pytest.mark.parametrize("preset", ["general", "strong"])
def test_a_model_is_stored_and_not_fitted_again(name, preset, tmp_path, monkeypatch):
    dataset = opened(RELEASE_2 / f"{name}.irisproj").dataset
    rows = np.array(json.loads((RELEASE_2 / f"{name}.json").read_bytes())[0]["rows"], float)
    before = trained(dataset, preset, epochs=8, hidden=(4,), rate=0.1)
    path = saved(project_of(before.run), tmp_path)
    change_every_rule(monkeypatch)
    after = model_at(opened(path).shown_run.run)
    np.testing.assert_equal(answers(after, rows), answers(before.model, rows))
    assert after.schema.features == before.model.schema.features


def test_components_and_a_linear_start_are_stored_for_every_epoch(tmp_path, monkeypatch):
    run = trained(spectra(), epochs=60, hidden=(128, 64)).run
    rows, path = run.split.dataset.values(run.split.test_rows), saved(project_of(run), tmp_path)
    before = [model_at(run, index).predict(rows).outputs for index in (0, 5, None)]
    change_every_rule(monkeypatch)
    for task in (Classification, Regression):  # earlier epochs are calibrated when they are shown
        monkeypatch.setattr(task, "calibrate", lambda self, *_: self)
    reopened = opened(path).shown_run.run
    after = [model_at(reopened, index).predict(rows).outputs for index in (0, 5, None)]
    np.testing.assert_allclose(after, before, atol=1e-12)


def test_a_reopened_run_is_calibrated_again_when_its_weights_change(tmp_path):
    run = trained(dataset_of(slope_text(80), "target"), "general", epochs=3).run
    reopened = opened(saved(project_of(run), tmp_path)).shown_run.run
    for change in (
        lambda run: with_weights(run, -1, run.weights_at(-1) * 2),
        lambda run: run_to_end(train(replace(run, target_epochs=6))),
    ):
        radii = [model_at(each).task.conformal_radius for each in (change(reopened), change(run))]
        assert radii[0] == radii[1] != model_at(run).task.conformal_radius


def test_the_automatic_threshold_returns_when_the_users_own_is_taken_back(tmp_path):
    project = opened(saved(opened(RELEASE_2 / "rare-class.irisproj"), tmp_path))
    automatic, own = (each.run for each in project.runs)
    taken_back = model_at(replace(own, threshold=None)).task
    assert taken_back.threshold == model_at(automatic).task.threshold != own.threshold


def test_a_new_run_in_a_reopened_project_is_fitted_by_todays_rules(tmp_path):
    run = opened(saved(project_of(trained(sample("iris"), epochs=1).run), tmp_path)).shown_run.run
    new = run_to_end(untrained_snapshot(run.split.dataset, run.settings, like=run))
    assert new.split.stored is None
    assert np.array_equal(new.split.test_rows, run.split.test_rows)


def test_ranges_that_differ_by_answer_are_stored(tmp_path, monkeypatch):
    snapshot = trained(sample("cars"), "strong", epochs=3)
    path, predictions = saved(project_of(snapshot.run), tmp_path), snapshot.predictions.y_pred
    change_every_rule(monkeypatch)
    radii = model_at(opened(path).runs[0].run).task.radii(predictions)
    assert np.array_equal(radii, snapshot.model.task.radii(predictions)) and np.ptp(radii) > 0


@pytest.mark.parametrize("name", ["series", "rare-class", "spectra", "sketches"])
def test_a_version_3_project_answers_as_recorded(name, monkeypatch):
    change_every_rule(monkeypatch)
    path = FIXTURES / "release3" / f"{name}.irisproj"
    recorded = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    given = answers(model_at(opened(path).runs[0].run), np.array(recorded["rows"], float))
    assert given.keys() == recorded["answers"].keys()
    for key, values in given.items():
        assert values == pytest.approx(np.array(recorded["answers"][key]), abs=1e-8), key
