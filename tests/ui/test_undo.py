"""Every change goes through one history."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from iris_gui.tables.samples import sample_text
from tests.driver import until


def rename_class(app, name="mine"):
    app.page("data")
    app.click("classNames")
    app.type("className0", name)
    QTest.keyClick(app["className0"], Qt.Key.Key_Return)
    app["classNamesPanel"].close()


def untick(app):
    app.page("data")
    app.click(app["columnList"].viewport(), QPoint(10, 10))


def change_in_popover(opener, change):
    def act(app):
        app.page("data")
        app.click(opener)
        change(app)
        app[f"{opener}Panel"].close()

    return act


def edit_weight(app):
    app.click("showWeights")
    model = app["weightTable"].model()
    model.setData(model.index(0, 0), "7")


def delete_run(app):
    app.page("compare")
    app.click("deleteRun")


CHANGES = {
    "a column": untick,
    "the target": lambda app: (app.page("data"), app.choose("classColumn", "island")),
    "a class name": rename_class,
    "the split": change_in_popover("splitSettings", lambda app: app.type("test_share", "0.3")),
    "the subjects": change_in_popover(
        "splitSettings", lambda app: app.choose("groupColumn", "body_mass_g")
    ),
    "the file format": change_in_popover("reading", lambda app: app.choose("decimal", "1.5")),
    "a weight": edit_weight,
    "a deleted run": delete_run,
    "a new run": lambda app: app.train(),
}


def travel(app, way):
    app.menu(way)
    app.settle()


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_can_be_undone_and_redone(app, write, change):
    app.drop(write("birds.csv", sample_text("penguins")))
    app.train(2)
    before, verdict = app.document.project, app.text("verdict")
    CHANGES[change](app)
    app.settle()
    after = app.document.project
    assert (after.dataset, after.settings, after.runs) != (
        before.dataset,
        before.settings,
        before.runs,
    )
    travel(app, "undo")
    now = app.document.project
    assert (now.dataset, now.runs, app.text("verdict")) == (before.dataset, before.runs, verdict)
    assert now.settings.with_changes(seed=0) == before.settings.with_changes(seed=0)
    travel(app, "redo")
    assert app.document.project is after


def test_undoing_goes_back_one_change_at_a_time(app):
    app.train(2)
    delete_run(app)
    rename_class(app)
    assert not app["messageBar"].isVisible()  # its Undo would no longer bring the run back
    travel(app, "undo")
    assert (app.document.dataset.classes[0], app.document.project.runs) == ("setosa", ())
    travel(app, "undo")
    assert app.snapshot.epoch == 2


def test_a_new_change_clears_redo(app):
    rename_class(app)
    travel(app, "undo")
    app.type("epochs", "7")
    travel(app, "redo")
    assert (app.document.dataset.classes[0], app.text("epochs")) == ("setosa", "7")


def test_undoing_a_change_made_in_mid_run_keeps_the_training(app):
    app.start_long_run()
    app.type("learningRate", "0.5")
    reached = app.snapshot.epoch + 50
    until(lambda: app.snapshot.epoch > reached)
    travel(app, "undo")
    assert app.text("learningRate") == "0.1" and app.snapshot.epoch > reached


def test_another_file_format_keeps_the_runs_and_the_class_column(app, write):
    app.drop(write("birds.csv", sample_text("penguins")))
    app.page("data")
    app.choose("classColumn", "island")
    app.settle()
    app.train(2)
    CHANGES["the file format"](app)
    app.settle()
    assert app.document.dataset.table.read_options.decimal == "."
    assert (app["classColumn"].currentText(), len(app.document.project.runs)) == ("island", 1)
