"""The window asks about a column that may give the answer away, and says why one is left out."""

from pathlib import Path

import numpy as np

from iris_gui.analysis.experiments.cross_validation import compare_models
from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.text.leaks import validation_verdict
from tests.making import text_of

REFUND = Path(__file__).parents[1] / "fixtures" / "cases" / "leaking-column.csv"


def feature_names(app):
    return [column.name for column in app.snapshot.dataset.features]


def test_the_verdict_gives_both_scores_until_the_question_is_answered(app, choose_file):
    app.drop(REFUND)
    assert "Will it be known when the answer is needed?" in app.text("questionText")
    app.train(10)
    both = app.text("verdict")
    assert both.startswith("Without “refund”: ") and "With it: 32 of 32" in both
    app.page("results")
    assert app.text("sure").startswith("With “refund”: On new cases")

    app.click("showFolds")
    app.settle()
    app.click("foldsStart")
    app.settle()
    validated = app.text("foldsSummary")
    assert validated.startswith("Without “refund”: ") and validated.endswith("With it: 100% right.")
    path = choose_file("p.irisproj")
    app.menu("save")
    app.settle()
    stored = run_to_end(open_project(path)).experiments[0]
    assert (
        validation_verdict(stored.dataset, compare_models(stored.dataset, stored.outcome))
        in validated
    )

    app.page("data")
    app.click("leakKnown0")
    app.settle()
    assert app.text("verdict").startswith("32 of 32") and app.snapshot.is_trained
    app.menu("undo")
    app.settle()
    assert app.text("verdict") == both

    app.click("leakKnown1")
    app.settle()
    assert feature_names(app) == ["visits", "spend"]


def test_one_click_brings_a_certain_leak_back(app, write):
    size, net, noise = np.random.default_rng(0).normal(10, 2, (3, 100)).round(2)
    total = (size + noise).round(2)
    app.drop(write("t.csv", text_of(size=size, net=net, tax=(total - net).round(2), target=total)))
    assert "that gives the answer: net, tax" in app.text("questionText")
    assert feature_names(app) == ["size"] and app.workspace.scene.dataset is app.snapshot.dataset
    app.click("leakCertain1")
    app.settle()
    app.train(2)
    assert feature_names(app) == ["size", "net", "tax"] and "Without" not in app.text("verdict")
