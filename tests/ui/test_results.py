"""Honest scores, committees and numbers, in the real window."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from iris_gui.tables.samples import sample_text
from tests.ui.test_pages import experiment, on_plot
from tests.ui.test_undo import rename_class


def rare_illness(rows=600):
    random = np.random.default_rng(0)
    ill = random.random(rows) < 0.08
    values = random.normal(size=(rows, 2)) + 1.8 * ill[:, None]
    lines = (
        f"{a:.3f},{b:.3f},{'ill' if k else 'well'}" for (a, b), k in zip(values, ill, strict=True)
    )
    return "a,b,class\n" + "\n".join(lines)


def test_an_own_table_gets_an_ensemble_whose_members_can_be_seen(app, write):
    app.drop(write("wine.csv", sample_text("wine")))
    assert app["preset"].currentText() == "Committee"
    app.train(6)
    app.click("showWeights")
    app["member"].setCurrentIndex(3)
    assert app.weights_shown() == app.snapshot.model.matrices[3][0].tolist()
    app["timeline"].setValue(0)
    app.page("inside")
    app.click("showSteps")
    app.settle()
    assert np.array_equal(app.workspace.scene.update.before[0], app.snapshot.model.matrices[3][0])


def test_the_threshold_is_dragged_and_goes_into_the_form_and_the_project(app, write, choose_file):
    app.drop(write("illness.csv", rare_illness()))
    app.train(15)
    assert re.match(r"Ranks “ill” well \(AUC 0\.9\d\)\. Found \d+ of \d+", app.text("verdict"))
    app.page("results")
    app.fill_form("0.6", "0.6")
    found = app.snapshot.score.recall(0).successes
    assert app.text("answer") == "well"
    app.click(*on_plot(app, "roc", 0.7, 1.0))
    app.settle()
    threshold = app.snapshot.model.task.threshold
    assert app.text("answer") == "ill" and "the answer is ill" in app.text("reason")
    assert app.snapshot.score.recall(0).successes > found
    path = choose_file("illness.irisproj")
    app.menu("save")
    app.settle()
    app.drop(path)
    assert app.snapshot.model.task.threshold == threshold


def test_recall_and_precision_stand_in_their_own_columns(app):
    app.choose("preset", "Original")
    app.workspace.trainer.change(seed=4)
    app.train()
    app.page("results")
    matrix = app["confusion"].matrix
    missed = int(matrix.diagonal().argmin())
    favoured = int(matrix[missed].argmax())
    assert app.cells("perClass")[missed] == ["0% (0–28)", "–"]
    assert app.cells("perClass")[favoured] == ["100% (72–100)", "50% (30–70)"]


def test_an_experiment_outlives_renaming_a_class_and_reopening(app, choose_file):
    app.type("epochs", "5")
    summary = experiment(app, "folds")
    rename_class(app)
    path = choose_file("kept.irisproj")
    app.menu("save")
    app.settle()
    app.drop(path)
    app.page("results")
    assert app.text("foldsSummary") == summary


def test_a_number_works_on_every_page(app):
    app.sample("Cars")
    app.train(30)
    assert re.fullmatch(
        r"Average error \d\.\d mpg on 78 test cars; guessing gets \d\.\d mpg",
        app.text("verdict"),
    )
    answer, low, high = map(
        float,
        re.fullmatch(r"(.+)\smpg,\slikely (.+)\smpg to (.+)\smpg", app.text("answer")).groups(),
    )
    assert low < answer < high
    truth, prediction = app.snapshot.test_targets[5], app.snapshot.predictions.y_pred[5]
    plot, at = on_plot(app, "agreement", truth, prediction)
    app.click(plot, QPointF(at))
    assert app.document.dataset.targets[app.workspace.focus.rows[0]] == pytest.approx(truth, abs=1)
    app.page("inside")
    app.click("showSteps")
    app.click("stage2")
    assert app.text("story").startswith("For a number, the sum")
    app.type("epochs", "3")
    assert "average error" in experiment(app, "folds")
    experiment(app, "importance")
    assert app.cells("importance")[0][0] == "Weight (lb)"
    assert "RMSE ran from" in experiment(app, "starts")
    assert "safe choice" in experiment(app, "rates")
    app.page("classify")
    QApplication.clipboard().setText("3504\t130\t8\t1970\tUSA\n")
    app.click("classifyPasted")
    app.settle()
    (row,) = app.cells("classified")
    answer, low, high = (float(row[each].removesuffix(" mpg")) for each in (0, 2, 3))
    assert low < answer < high < 25


def test_the_fitted_curve_follows_the_truth(app):
    app.sample("Noisy curve")
    app.train()
    x, y = app["mapPlot"].lines["answers"].coordinates.T
    inside = np.abs(x) < 0.9
    assert y[inside] == pytest.approx((np.sin(4 * x) + x / 2)[inside], abs=0.25)


def test_one_click_switches_between_classes_and_a_number(app, write):
    rows = "".join(f"{i % 17}.5,{i * 7 % 23}.25,{i % 4 + 1}\n" for i in range(60))
    app.drop(write("grades.csv", "a,b,target\n" + rows))
    app.page("data")
    assert app.decisions().startswith("The class is")
    app.click("taskNumber")
    app.settle()
    assert app.decisions().startswith("The number to predict is")
    app.train(2)
    assert "Average error" in app.text("verdict")
