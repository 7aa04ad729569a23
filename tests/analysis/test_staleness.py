"""An experiment's outcome is a model's own only while all that it was computed from holds."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from iris_gui.analysis.experiments.cross_validation import make_folds
from iris_gui.analysis.experiments.record import ExperimentName, Mismatch
from iris_gui.analysis.experiments.running import run_experiment
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.tables.editing.edits import with_cell
from iris_gui.training.run import start_run, train, with_weights
from iris_gui.training.snapshot import take_snapshot
from iris_gui.training.splitting.split import make_split
from tests.making import dataset_of, text_of, trained

RATES, STARTS, FOLDS, IMPORTANCE = ExperimentName


@cache
def first_run():
    """The classes are so nearly balanced that the rarer one differs between folds."""
    x, z, noise = np.random.default_rng(0).normal(size=(3, 62))
    kinds = np.where(np.argsort(np.argsort(x + noise)) < 31, "well", "ill")
    dataset = dataset_of(text_of(x=x.round(3), z=z.round(3), kind=kinds), "kind")
    changes = {"epochs": 6, "hidden": (2,), "schedule": "cosine", "rate": 0.01, "batch": 8}
    return trained(dataset, "general", **changes).run


def finished(run, until=None):
    return run_to_end(train(run, until))


def afresh(split=None, **changes):
    run = first_run()
    return start_run(split or run.split, run.settings.with_changes(**changes))


def on(dataset, shift=0):
    split = first_run().split
    rows = np.roll(np.append(split.train_rows, split.test_rows), shift)
    training, test = map(np.sort, np.split(rows, [len(split.train_rows)]))
    return finished(afresh(run_to_end(make_split(dataset, training, test, first_run().settings))))


def stopped(run):
    return replace(finished(afresh(), 1), target_epochs=1)


def trained_more(run, epochs=9):
    return finished(replace(run, target_epochs=epochs))


def with_threshold(run):
    return replace(run, threshold=0.3)


def experiment_on(run, name):
    return run_to_end(run_experiment(name, 2, take_snapshot(run), run.settings))


@cache
def experiments():
    return tuple(experiment_on(first_run(), name) for name in ExperimentName)


CHANGES = {
    # The change, then the mismatch of rates, starts, folds and importance.
    "nothing": (lambda run: run, "- - - -"),
    "seed": (lambda run: finished(afresh(seed=5)), "- - - WEIGHTS"),
    "rate": (lambda run: finished(afresh(rate=0.02)), "- SETTINGS SETTINGS WEIGHTS"),
    "threshold": (with_threshold, "- THRESHOLD THRESHOLD THRESHOLD"),
    "more": (trained_more, "EPOCHS EPOCHS EPOCHS WEIGHTS"),
    "stopped": (stopped, "EPOCHS EPOCHS EPOCHS WEIGHTS"),
    "paused": (lambda run: finished(afresh(), 4), "- UNFINISHED UNFINISHED WEIGHTS"),
    "edited": (
        lambda run: finished(with_weights(run, 2, run.weights_at(2) / 2)),
        "- EDITED EDITED WEIGHTS",
    ),
    "warm start": (
        lambda run: replace(run, is_warm_started=True),
        "- WARM_STARTED WARM_STARTED -",
    ),
    "split": (lambda run: on(run.split.dataset, 3), "SPLIT SPLIT - WEIGHTS"),
    "column": (lambda run: on(with_column_used(run.split.dataset, 1, False)), "DATA " * 4),
    "cell": (lambda run: on(with_cell(run.split.dataset, 0, 0, "0.5")), "DATA " * 4),
}


def mismatches(found, model):
    return [mismatch.name if (mismatch := each.mismatch(model)) else "-" for each in found]


@pytest.mark.parametrize("change", CHANGES)
def test_each_change_outdates_just_the_experiments_that_it_bears_on(change, tmp_path):
    make, expected = CHANGES[change]
    run = make(first_run())
    assert mismatches(experiments(), take_snapshot(run)) == expected.split()

    runs = (SavedRun(1, first_run()), SavedRun(2, run))
    project = Project(run.split.dataset, run.settings, runs, 2, experiments())
    run_to_end(save_project(project, path := tmp_path / "p.irisproj"))
    opened = run_to_end(open_project(path))
    first, second = (take_snapshot(saved.run) for saved in opened.runs)
    assert mismatches(opened.experiments, first) == ["-"] * 4
    assert mismatches(opened.experiments, second) == expected.split()


def test_a_rewound_run_is_not_its_result():
    earlier = take_snapshot(first_run(), 2)
    assert mismatches(experiments(), earlier) == ["-", "UNFINISHED", "UNFINISHED", "WEIGHTS"]


def test_at_a_constant_rate_only_the_epochs_really_trained_count():
    at_once = finished(afresh(schedule="constant", epochs=9))
    in_two_goes = trained_more(finished(afresh(schedule="constant")))
    assert np.array_equal(at_once.weights_at(-1), in_two_goes.weights_at(-1))
    assert experiment_on(at_once, FOLDS).mismatch(in_two_goes) is None


@pytest.mark.parametrize("change", [with_threshold, lambda run: trained_more(run, 60), stopped])
def test_a_new_cross_validation_treats_each_fold_as_the_run_was_treated(change, tmp_path):
    run = change(first_run())
    dataset, settings = run.split.dataset, run.settings
    experiment, expected = experiment_on(run, FOLDS), []
    positive, positives = run.split.task(settings).positive, set()
    for fold in range(2):
        rows = make_folds(dataset, settings.split_seed, 2, 1)[fold]
        split = run_to_end(make_split(dataset, *rows, settings))
        own = afresh(split, seed=settings.seed + fold)
        snapshot = take_snapshot(finished(replace(own, target_epochs=run.target_epochs)))
        task, predictions = snapshot.model.task, snapshot.predictions
        positives.add(task.positive)
        if run.threshold is None:
            expected += predictions.y_pred.tolist()
        else:
            is_reached = predictions.outputs[:, positive] >= run.threshold
            expected += np.where(is_reached, positive, 1 - positive).tolist()
    assert positives == {0, 1}
    assert experiment.outcome.predictions[0].tolist() == expected
    assert experiments()[2].outcome.predictions[0].tolist() != expected

    project = Project(dataset, settings, (SavedRun(1, run),), 1, (experiment,))
    run_to_end(save_project(project, path := tmp_path / "p.irisproj"))
    opened = run_to_end(open_project(path))
    assert opened.cross_validation(opened.runs[0].run)


def test_each_run_keeps_its_own_result_and_no_other_piles_up():
    one, other = first_run(), with_threshold(first_run())
    project = Project(one.split.dataset, one.settings, (SavedRun(1, one), SavedRun(2, other)), 1)
    for run in (one, other, other, stopped(one), one):
        project = project.with_experiment(experiment_on(run, FOLDS))
    assert [each.threshold is None for each in project.experiments] == [True, False]
    assert project.cross_validation(one) is not project.cross_validation(other)


def test_results_of_version_2_follow_the_same_rule():
    project = run_to_end(open_project(Path(__file__).parents[1] / "fixtures/version2.irisproj"))
    number, with_own_threshold = project.saved_run(2).run, project.saved_run(5).run
    assert len(project.experiments) == 8
    assert project.cross_validation(number)
    assert not project.cross_validation(finished(replace(number, target_epochs=4)))
    assert project.experiments[2].mismatch(with_own_threshold) is Mismatch.THRESHOLD
    assert project.cross_validation(replace(with_own_threshold, threshold=None))
