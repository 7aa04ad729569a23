"""A result is shown as the network's own only while all that it was computed from holds."""

import pytest

from tests.ui.test_pages import experiment
from tests.ui.test_results import rare_illness


@pytest.fixture
def validated(app, write):
    app.drop(write("illness.csv", rare_illness(150)))
    app.train(40)
    experiment(app, "folds")
    return app


def move_threshold(app):
    app.workspace.run_editor.set_threshold(0.97)


def train_more(app):
    app.menu("extend")


def edit_weights(app):
    app.workspace.run_editor.set_weights(app.snapshot.model.weights / 2)


def edit_table(app):
    app.workspace.table_editor.edit_cell(0, 0, "0.25")


def says_validated(app):
    """Whether the headline, and whether the Results page, gives a cross-validation as its own."""
    app.settle()
    bars = app["folds"].bars
    return "Cross-validation" in app.text("advice"), bool(bars) and bars[0].name == "This network"


def report_text(app, choose_file):
    path = choose_file("report.html")
    app.menu("exportReport")
    app.settle()
    return path.read_text(encoding="utf-8")


def test_a_cross_validation_goes_with_each_change_and_comes_back_with_undo(validated):
    app, before = validated, validated.text("foldsSummary")
    hidden, labelled = "The last result is not for this network.", "This is not for the network"
    for change, lead, reason in (
        (move_threshold, hidden, "another threshold."),
        (train_more, hidden, "(40, not 80)."),
        (edit_weights, labelled, "edited by hand"),
        (edit_table, "", ""),
    ):
        change(app)
        assert says_validated(app) == (False, False)
        summary = app.text("foldsSummary")
        assert summary.startswith(lead) and reason in summary
        assert ("Over 5 folds" in summary) == (lead == labelled)
        app.menu("undo")
        assert says_validated(app) == (True, True) and app.text("foldsSummary") == before
    app.workspace.timeline.go_to(0)
    assert says_validated(app) == (False, False)
    assert "the middle of training" in app.text("foldsSummary")
    app.workspace.timeline.go_to(None)
    assert says_validated(app) == (True, True)


def test_the_reports_leave_it_out_until_it_is_made_again(validated, choose_file, cli, tmp_path):
    def both_reports():
        project, path = choose_file("illness.irisproj"), tmp_path / "cli.html"
        app.menu("save")
        app.settle()
        assert cli("report", project, "--save", path)[0] == 0
        return report_text(app, choose_file), path.read_text(encoding="utf-8")

    app, before = validated, validated.text("foldsSummary")
    move_threshold(app)
    for text in both_reports():
        assert "5-fold" not in text and "Over 5 folds" not in text
        assert "It was made with another threshold." in text
    assert experiment(app, "folds") != before
    assert all("In 5-fold cross-validation" in text for text in both_reports())
    app.drop(tmp_path / "illness.irisproj")
    app.page("results")
    assert says_validated(app) == (True, True) and app.text("foldsSummary") != before


def test_a_moved_threshold_outdates_importance_and_starts_but_not_rates(validated):
    app = validated
    app.type("epochs", "2")
    app.train()
    before = {name: experiment(app, name) for name in ("importance", "starts", "rates")}
    move_threshold(app)
    app.settle()
    for name, page in (("importance", "results"), ("starts", "compare"), ("rates", "compare")):
        app.page(page)
        app.click(f"show{name.title()}")
        summary = app.text(f"{name}Summary")
        assert summary == before[name] if name == "rates" else "another threshold" in summary
    assert not app.cells("importance")
