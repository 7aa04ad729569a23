"""A series is tested, validated and cross-validated only on later rows."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ks_2samp

import iris_gui
from iris_gui.analysis.diagnosis import Symptom, diagnose
from iris_gui.analysis.drift import drifted_features
from iris_gui.analysis.experiments import rate_sweep
from iris_gui.analysis.experiments.cross_validation import (
    CrossValidation,
    compare_models,
    cross_validate,
    make_forward_folds,
)
from iris_gui.analysis.label_review import review_labels
from iris_gui.analysis.time_series import naive_forecast
from iris_gui.exports.report import save_report
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.editing.appending import append_table
from iris_gui.tables.editing.choices import with_time
from iris_gui.tables.editing.edits import with_rows_used
from iris_gui.tables.time_order import TimeOrder
from iris_gui.tasks.intervals import Sampling
from iris_gui.tasks.task import Metric
from iris_gui.text import verdicts
from iris_gui.text.series import time_text
from iris_gui.text.tasks import task_text
from iris_gui.training.evaluator import TEST_SCORE
from iris_gui.training.model import member_outputs
from iris_gui.training.run import start_run, train
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from iris_gui.training.splitting.forward import dataset_times
from iris_gui.training.splitting.split import make_split
from iris_gui.training.splitting.tuning import tuning_folds
from tests.making import (
    dataset_of,
    linear_predictions,
    slope_text,
    table_of,
    text_of,
    trained,
    untrained,
)
from tests.series import days, in_order, panel_text, walk_columns, walks
from tests.simulations import NUMBER, class_score, in_time

BACKWARDS = slice(None, None, -1)


@pytest.fixture(scope="module")
def series():
    return dataset_of(text_of(**walk_columns()), "y")


@pytest.fixture(scope="module")
def snapshot(series):
    return trained(series, epochs=10)


def test_the_test_rows_are_the_latest_and_newest_first_gives_the_same_network(snapshot):
    backwards = trained(dataset_of(in_order(walk_columns(), BACKWARDS), "y"), epochs=10)
    assert snapshot.test_rows.tolist() == list(range(120, 150))
    assert backwards.test_rows.tolist() == list(range(30))
    assert np.array_equal(backwards.model.weights, snapshot.model.weights)


def test_classes_are_not_split_separately_and_validation_reaches_the_smaller_class():
    spells = np.where((np.arange(200) // 8 % 2 == 1) & (np.arange(200) < 90), "on", "off")
    run = untrained(dataset_of(text_of(at=days(200), x=np.arange(200) % 7, y=spells), "y"))
    assert run.split.test_rows.tolist() == list(range(160, 200))
    assert "on" in spells[run.split.train_rows[run.split.validation_folds(run.settings) >= 0]]


def test_rows_of_one_time_stay_on_one_side():
    dataset = with_time(dataset_of(panel_text(), "y"), TimeOrder(1))
    split, times = untrained(dataset, test_share=0.23).split, dataset_times(dataset)
    assert times[split.train_rows].max() < times[split.test_rows].min()
    assert len(split.test_rows) == 3 * 12


@pytest.mark.parametrize("members", [1, 3])
def test_every_member_learns_the_latest_rows_and_no_validator_does(series, members):
    run = untrained(series, members=members, epochs=3, linear_start=False, gates=False)
    folds = run.split.validation_folds(run.settings)
    assert (np.diff(folds) >= 0).all()
    # Reversing the latest targets leaves their mean and spread, and so the scaling, as it was.
    latest, targets = run.split.train_rows[folds == folds.max()], series.targets.copy()
    targets[latest] = targets[latest[::-1]]
    rows = run.split.train_rows, run.split.test_rows
    other = run_to_end(make_split(replace(series, targets=targets), *rows, run.settings))
    weights = [
        run_to_end(train(start_run(split, run.settings))).all_weights_at(-1)
        for split in (run.split, other)
    ]
    is_same = np.abs(weights[0] - weights[1]).max(axis=1) < 1e-4
    assert is_same.tolist() == [False] * members + [True] * (1 if members == 1 else 2)


def test_validators_have_no_say_in_the_answers_or_the_curve(snapshot):
    run, inputs = snapshot.run, snapshot.split.test.inputs(np.arange(30))
    outputs = member_outputs(run.network, run.all_weights_at(snapshot.index), inputs)
    assert len(outputs) == 5 and len(snapshot.model.weights) == 3
    assert np.allclose(snapshot.predictions.outputs, outputs[:3].mean(axis=0), atol=1e-5)
    assert run.curve_to(snapshot.epoch)[-1, TEST_SCORE] == pytest.approx(snapshot.score.skill, 1e-3)


def test_cross_validation_predicts_each_stretch_from_the_rows_before_it(series, snapshot):
    folds = make_forward_folds(series, 5, 1)
    for fold in range(5):
        earlier, tested = folds[fold]
        assert earlier.tolist() == list(range(tested[0])) and len(tested) == 18
    settings = snapshot.run.settings.with_changes(epochs=2, members=1)
    assert run_to_end(cross_validate(series, settings, 2)).rows.tolist() == list(range(60, 150))


def test_the_linear_model_is_tuned_forwards_however_the_file_runs(series):
    assert all(
        np.diff(mask.astype(int)).min() == 0 for mask in tuning_folds(series, series.rows, True)
    )
    backwards = dataset_of(in_order(walk_columns(), BACKWARDS), "y")
    one = linear_predictions(series, np.arange(120), np.arange(120, 150))
    other = linear_predictions(backwards, np.arange(30, 150), np.arange(30))
    assert np.allclose(one, other[::-1])


def test_a_slip_is_suspect_but_not_a_whole_stretch_that_was_forecast_badly():
    columns = walk_columns()
    columns["y"][70] += 50
    dataset, rows = dataset_of(text_of(**columns), "y"), np.arange(60, 150)
    forecast = walk_columns()["y"][rows] + 0.5 + 30 * (rows >= 130)
    validation = CrossValidation(np.array([90]), rows, np.tile(forecast, (3, 1)))
    lines = review_labels(dataset, validation).suspect_lines
    assert lines[0] == 72 and len(lines) <= 3


def test_learning_rates_are_judged_on_the_latest_training_rows(snapshot, monkeypatch):
    seen = []
    monkeypatch.setattr(rate_sweep, "make_split", lambda *a: seen.append(a) or make_split(*a))
    next(rate_sweep.sweep_rates(snapshot.split, snapshot.run.settings))
    assert seen[0][2].tolist() == list(range(90, 120))


def test_excluding_rows_moves_no_other_and_later_rows_move_the_cut(series):
    assert untrained(with_rows_used(series, np.arange(20), False)).split.test_rows[0] == 120
    later = table_of(in_order(walk_columns(200), slice(150, None)))
    key = split_key(untrained(series).settings)
    before = assign_all(series, [key])
    longer = inherit_assignments(append_table(before, later), before)
    assert untrained(assign_all(longer, [key])).split.test_rows.tolist() == list(range(160, 200))
    taught = assign_all(longer, [key], tests_new_rows=False)
    assert untrained(taught).split.test_rows.tolist() == list(range(120, 150))


def test_the_same_as_last_time_is_each_subject_s_own_last_value(series):
    assert np.array_equal(naive_forecast(series, dataset_times(series))[1:], series.targets[:-1])
    for column in ("patient", "region"):  # named as subjects, or merely laid out as a panel
        panel = with_time(dataset_of(panel_text(column), "y"), TimeOrder(1))
        forecast = naive_forecast(panel, dataset_times(panel)).reshape(12, 15)
        assert np.array_equal(forecast[:, 1:], panel.targets.reshape(12, 15)[:, :-1])


def test_a_series_counts_as_a_few_stretches_and_promises_nothing_beyond_drift(series, snapshot):
    assert snapshot.score.sampling.groups.tolist() == (np.arange(30) * 8 // 30).tolist()
    assert "drift no further" in task_text(snapshot.model.task).uncertainty(snapshot.score)
    folds = run_to_end(cross_validate(series, snapshot.run.settings.with_changes(epochs=1), 2))
    assert compare_models(series, folds).score.sampling.group_count == 8


def test_a_model_that_follows_a_trend_clearly_beats_guessing():
    targets = np.linspace(2, 5, 40)
    errors = 0.3 * np.sin(np.arange(40) / 12)
    assert NUMBER.score(None, targets + errors, targets, in_time(40)).beats_baseline


def test_a_model_that_follows_a_season_clearly_beats_guessing():
    season = 2 + 2 * np.cos(np.linspace(0, np.pi, 150))
    weather, errors = np.random.default_rng(0).normal(0, 0.5, (2, 150))
    targets = season + weather
    assert NUMBER.score(None, targets + errors, targets, in_time(150)).beats_baseline
    assert not NUMBER.score(None, season + errors, targets, in_time(150)).beats_baseline


def test_a_model_that_follows_a_few_long_spells_is_more_accurate_than_guessing():
    is_on = np.arange(1_000) // 250 % 2
    logits = 6 * is_on - 3 + np.random.default_rng(0).normal(0, 1.5, 1_000)
    assert class_score(logits, is_on, in_time(1_000, True), (50, 50)).beats_baseline


def test_the_interval_of_an_error_that_keeps_growing_reaches_the_next_stretch():
    errors = np.arange(80.0) ** 2
    growing, shrinking = (
        NUMBER.score(None, each, np.zeros(40), in_time(40)).interval(Metric.MAE)
        for each in (errors[:40], errors[39::-1])
    )
    assert shrinking[1] < errors[40:].mean() < growing[1]


def test_ranges_hold_nine_in_ten_later_rows_of_series_that_wander():
    held = []
    for seed in range(12):
        x, level = walks(150, 2, seed)
        text = text_of(date=days(150), x=x, y=(x + level).round(3))
        snapshot = trained(dataset_of(text, "y"), split="time", epochs=5)
        missed = snapshot.model.task.is_error(snapshot.predictions.y_pred, snapshot.test_targets)
        held.append(1 - missed.mean())
    assert np.mean(held) > 0.87


def test_only_a_level_that_wanders_widens_the_ranges_and_a_close_fit_stays_close():
    def radius(history, correlation=1.0, start=1.0):
        task = NUMBER.with_parameters({"conformal_radius": start})
        return task.allow_for_drift(history, correlation).conformal_radius

    trend, walk = np.arange(200.0), walks(200, 1)[0]
    assert radius(trend) == pytest.approx(radius(walk, correlation=0))
    assert radius(walk) > 2 * radius(trend)
    assert radius(walk, start=1e-6) < 1e-5


def test_early_stopping_passes_over_the_first_epochs_of_a_series(monkeypatch):
    series = dataset_of(text_of(**walk_columns()), "y")
    assert trained(series, epochs=40).run.best_epoch >= 6
    monkeypatch.setattr("iris_gui.training.run.SERIES_BURN_IN", 0)
    assert trained(series, epochs=40).run.best_epoch < 6


def test_the_last_rows_of_a_series_are_a_forecast_only_if_it_runs_oldest_first(series):
    last = trained(series, split="last", epochs=1)
    assert "no forecast" not in verdicts.headline(last)
    assert run_to_end(cross_validate(series, last.run.settings, 2)).rows.min() == 60
    backwards = dataset_of(in_order(walk_columns(), BACKWARDS), "y")
    assert "no forecast" in verdicts.headline(trained(backwards, split="last", epochs=1))


def test_drift_is_not_called_memorising():
    columns = walk_columns()
    columns["y"] = (columns["a"] + 40 * (np.arange(150) >= 120)).round(3)
    columns["a"] = (columns["a"] + np.random.default_rng(0).normal(size=150)).round(3)
    drifted = trained(dataset_of(text_of(**columns), "y"), epochs=20)
    assert diagnose(drifted) is Symptom.DRIFT
    assert "held 0% of the time" in verdicts.symptom_advice(Symptom.DRIFT, drifted)
    assert "“The same as last time” gets" in verdicts.headline(drifted)


def test_a_project_keeps_the_series_and_its_report_says_how_it_was_tested(snapshot, tmp_path):
    run = snapshot.run
    project = Project(snapshot.dataset, run.settings, (SavedRun(1, run),), 1)
    run_to_end(save_project(project, tmp_path / "p.irisproj"))
    opened = run_to_end(open_project(tmp_path / "p.irisproj"))
    assert opened.dataset.time == TimeOrder(0) and opened.runs[0].run.split.in_time
    assert np.array_equal(opened.runs[0].run.all_weights_at(-1), run.all_weights_at(-1))
    run_to_end(save_report(project, snapshot, tmp_path / "r.html"))
    report = (tmp_path / "r.html").read_text("utf-8")
    assert "the latest in time, from 2020-04-30 on" in report
    assert "from the 3 that learned every" in report and "drawn at random" not in report
    naive, truth = (
        np.array([point.split(",") for point in points.split()], float)
        for points in re.findall('<polyline points="([^"]*)"', report)[:2]
    )
    assert len(naive) == 30 and np.array_equal(naive[:, 1], truth[-31:-1, 1])


def test_the_report_shows_classes_along_time_and_quotes_no_bad_date(tmp_path):
    dates, spells = days(150).astype(object), np.array(["off", "on"])[np.arange(150) // 10 % 2]
    dates[120] = "ask Ann"
    dataset = dataset_of(text_of(at=dates, x=np.arange(150) % 7, y=spells), "y")
    snapshot = trained(dataset, epochs=2)
    project = Project(dataset, snapshot.run.settings, (SavedRun(1, snapshot.run),), 1)
    assert time_text(dataset, 120) == "line 122"
    run_to_end(save_report(project, snapshot, tmp_path / "r.html"))
    report = (tmp_path / "r.html").read_text("utf-8")
    assert ">the same as last time</text>" in report and "Ann" not in report


def test_the_command_line_says_how_to_overrule_and_obeys(cli, write):
    path = write("s.csv", text_of(**walk_columns()))
    _, facts, notes = cli("inspect", path, "--label", "y", "--json")
    assert facts["time"] == "date" and "--split random" in notes
    words = ("train", path, "--label", "y", "--epochs", 2, "--json")
    facts, y = cli(*words)[1], walk_columns()["y"]
    assert facts["test_lines"] == list(range(122, 152))
    naive = np.sqrt(np.square(np.diff(y)[-30:]).mean())
    assert facts["same_as_last_time"]["rmse"] == pytest.approx(naive)
    facts = cli(*words, "--split", "random")[1]
    assert facts["time"] is None and min(facts["test_lines"]) < 50
    assert "no forecast" in facts["verdict"]
    by_a = np.sort(np.argsort(walk_columns()["a"])[-30:]) + 2
    assert cli(*words, "--time", "a")[1]["test_lines"] == by_a.tolist()

    path = write("p.csv", panel_text())
    _, facts, notes = cli("inspect", path, "--label", "y", "--json")
    assert facts["time"] is None and "new subjects" in notes and "--split time" in notes
    facts = cli("train", path, *words[2:], "--split", "time")[1]
    assert facts["time"] == "date" and facts["test_lines"][:4] == [14, 15, 16, 29]


def test_a_column_has_drifted_by_its_kolmogorov_smirnov_distance(slope):
    split = untrained(slope).split
    for seed in range(20):
        assert not drifted_features(split, np.random.default_rng(seed).normal(size=(2, 30)))
    x, other = np.random.default_rng(0).normal(size=(2, 100))
    (found,) = drifted_features(split, [x, other - 1])
    expected = ks_2samp(slope.features[1].values[split.train_rows], other - 1).statistic
    assert found == (1, pytest.approx(expected), -1)


def test_a_new_file_is_told_its_coverage_bias_and_drifted_columns(cli, write, tmp_path):
    model = iris_gui.train(write("old.csv", slope_text(300)), label="target", epochs=30)
    model.save(tmp_path / "p.irisproj")
    x, other, error = np.random.default_rng(5).normal(size=(3, 200))
    target = 54 + 10 * x + 2 * error
    new = write("new.csv", text_of(x=x, other=other / 2 + 1, target=target))
    _, facts, notes = cli("classify", tmp_path / "p.irisproj", new, "--json")
    low, high = np.array(facts["intervals"]).T
    assert facts["coverage"] == pytest.approx(np.mean((low <= target) & (target <= high)))
    assert facts["bias"] == pytest.approx(np.mean(facts["predictions"] - target))
    assert facts["drifted"] == ["other"] == model.drift(new)["drifted"]
    assert "run low" in notes and "other (higher)" in notes and "ranges held" in notes
    notes = cli("classify", tmp_path / "p.irisproj", write("same.csv", slope_text(50, 9)))[2]
    assert "neither clearly high" in notes and "Drifted" not in notes


def test_a_panel_s_large_and_small_shops_do_not_widen_its_interval():
    drift = np.repeat(np.linspace(1, 1.2, 40), 20)
    errors = drift * np.tile(np.random.default_rng(0).lognormal(0, 2, 20), 40)
    score = NUMBER.score(None, errors, np.zeros(800), Sampling.of_series(np.arange(800) // 20, 8))
    low, high = score.interval(Metric.MAE)
    assert score.mae / 5 < low < high < 5 * score.mae


def test_two_tested_years_give_a_wide_interval_but_no_absurd_one():
    errors = np.random.default_rng(0).normal(size=60)
    score = NUMBER.score(None, errors, np.zeros(60), Sampling.of_series(np.arange(60) // 30, 8))
    assert score.interval(Metric.MAE) == pytest.approx((score.mae / 5, 10 * score.mae))


def test_a_panel_with_two_tested_years_is_judged_across_its_subjects():
    sampling = Sampling.of_series(np.arange(120) // 60, 8)
    levels, errors = np.random.default_rng(0).normal(size=(2, 120))
    assert NUMBER.score(None, levels + errors / 5, levels, sampling).beats_baseline
    assert not NUMBER.score(None, 3 + errors / 5, 3 + levels, sampling).beats_baseline
    assert class_score(5 * levels + errors, levels > 0, sampling, (5, 5)).beats_baseline
    assert not class_score(errors, levels > 0, sampling, (5, 5)).beats_baseline
