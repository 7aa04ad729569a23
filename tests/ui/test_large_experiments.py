from iris_gui.exports.report import save_report
from iris_gui.jobs import run_to_end
from iris_gui.ui.pages.results import cross_validation
from tests.making import write_blobs


def test_the_window_the_project_and_the_report_tell_of_a_sample(tiny_budget, app, tmp_path):
    write_blobs(path := tmp_path / "blobs.csv", 300, 3)
    app.drop(path)
    app.train(epochs=2)
    views = {"importance": "results", "rates": "compare", "folds": "results"}
    for name, page in views.items():
        app.page(page)
        app.click(f"show{name.title()}")
        app.click(f"{name}Start")
        app.settle()
        assert ("30 of 60" if name == "importance" else "50 of 240") in app.text(f"{name}Sample")
    app.workspace.saver.save(tmp_path / "saved.irisproj")
    app.settle()
    app.drop(tmp_path / "saved.irisproj")
    run_to_end(save_report(app.document.project, app.snapshot, tmp_path / "report.html"))
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    for words in ("30 of 60 test rows", "50 of 240 training rows", "50 of 240 rows"):
        assert words in report
    app.page("results")
    app.click("foldsAllRows")
    app.settle()
    assert app.document.project.experiments[0].outcome.subsample is None
    assert not app["foldsAllRows"].isVisible()


def test_folds_that_are_scored_on_a_thread_read_the_same(app, monkeypatch):
    app.train(epochs=2)
    app.page("results")
    app.click("showFolds")
    app.click("foldsStart")
    app.settle()
    at_once = app.text("foldsSummary")
    monkeypatch.setattr(cross_validation, "_QUICK_ROWS", 0)
    app.window.findChild(cross_validation.CrossValidationPanel).redraw()
    assert app.text("foldsSummary") == ""
    app.settle()
    assert app.text("foldsSummary") == at_once != ""
