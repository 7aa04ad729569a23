"""Drawing dots, dragging weights, and the error landscape."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from iris_gui.tables import drawing
from iris_gui.text.tasks import task_text
from tests.driver import pump

RING = [(0.3 * np.cos(turn), 0.3 * np.sin(turn)) for turn in np.linspace(0, 6.2, 12)]


@pytest.fixture
def sheet(app):
    app.sample("Draw your own")
    return app


def answer_at(app, x, y):
    model = app.snapshot.model
    return task_text(model.task).format_value(model.predict(np.array([[x, y]])).y_pred[0])


def lines_on(app, rows):
    return set(app.document.dataset.table.lines[rows].tolist())


def test_a_stroke_is_learned_at_once_and_undone_as_one(sheet):
    sheet.click("brushC")
    sheet.drag_in_plot("mapPlot", *RING)
    assert sheet.snapshot.epoch > 0  # before any worker has reported
    sheet.settle()
    assert sheet.document.dataset.classes == ("A", "B", "C")
    assert [answer_at(sheet, *at) for at in ((0.3, 0), (-0.5, 0.5), (0.5, -0.5))] == list("CAB")
    assert len(sheet.document.project.runs) == 1
    sheet.click("undoStroke")
    sheet.settle()
    assert len(sheet.document.dataset.table) == 10 and not sheet.document.project.runs


def test_a_dot_that_was_learned_from_is_never_tested_on(sheet):
    sheet.train(20)
    learned = lines_on(sheet, sheet.snapshot.split.train_rows)
    for tool, places in (("brushD", RING), ("eraser", RING[:3]), ("brushA", [(-0.9, 0), (0, 0.9)])):
        sheet.click(tool)
        sheet.drag_in_plot("mapPlot", *places)
        sheet.settle()
        split = sheet.snapshot.split
        assert learned.isdisjoint(lines_on(sheet, split.test_rows))
        learned |= lines_on(sheet, split.train_rows)
    assert len(split.test_rows) / len(split.dataset.rows) == pytest.approx(0.2, abs=0.05)


def test_learning_goes_on_from_the_weights_on_screen(sheet):
    sheet.train(20)
    before = sheet.snapshot.model.weights
    sheet.drag_in_plot("mapPlot", (0.8, 0.8))
    assert np.allclose(sheet.snapshot.run.states[0][0], before)


def test_the_keyboard_draws_too(sheet):
    plot = sheet["mapPlot"]
    start = sheet.workspace.focus.values.copy()
    sheet.click("brushB")
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Left, Qt.Key.Key_Return):
        QTest.keyClick(plot, key)
    dataset = sheet.document.dataset
    assert dataset.values([10])[0] == pytest.approx(start - (0.1, 0), abs=0.011)
    assert dataset.targets[10] == 1


def test_the_last_dots_stay_and_the_number_of_dots_is_limited(sheet, monkeypatch):
    sheet.click("eraser")
    sheet.drag_in_plot("mapPlot", (-0.7, 0.5), (-0.3, 0.5), (-0.5, 0.7), (-0.5, 0.3))
    sheet.drag_in_plot("mapPlot", (0.7, -0.5), (0.3, -0.5), (0.5, -0.7), (0.5, -0.3))
    assert "must stay" in sheet.workspace.scene.message.text
    sheet.click("clearDrawing")
    sheet.settle()
    assert len(sheet.document.dataset.table) == 10 and sheet.snapshot.run.is_blank
    monkeypatch.setattr(drawing, "MAX_DOTS", 10)
    sheet.click("brushA")
    sheet.drag_in_plot("mapPlot", (0, 0))
    assert len(sheet.document.dataset.table) == 10
    assert "Erase some" in sheet.workspace.scene.message.text


def test_a_drawing_is_an_ordinary_table_that_can_be_drawn_on_after_opening(sheet, tmp_path):
    sheet.click("brushD")  # which leaves C without a dot
    sheet.drag_in_plot("mapPlot", *RING)
    sheet.settle()
    outputs, rows = sheet.snapshot.predictions.outputs, len(sheet.document.dataset.table)
    sheet.workspace.saver.save(tmp_path / "dots.irisproj")
    sheet.settle()
    sheet.sample("Iris")
    sheet.drop(tmp_path / "dots.irisproj")
    assert np.array_equal(sheet.snapshot.predictions.outputs, outputs)
    for page in ("data", "inside", "results", "compare", "classify", "train"):
        sheet.page(page)
    sheet.drag_in_plot("mapPlot", (0.8, 0.8))
    assert len(sheet.document.dataset.table) == rows + 1


def middle_of_cell(app, row, column):
    table = app["weightTable"]
    return table.visualRect(table.model().index(row, column)).center()


def test_dragging_a_weight_plays_against_the_machine(app):
    before, start = np.array(app.weights_shown()), middle_of_cell(app, 2, 1)
    app.drag(app["weightTable"].viewport(), start, start + QPoint(0, 50), start + QPoint(0, 100))
    app.settle()
    before[2, 1] = round(before[2, 1] - 3, 2)
    assert np.allclose(app.weights_shown(), before, rtol=0, atol=1e-12)
    yours, verdict = app.snapshot.score.skill * 30, app.text("verdict")
    app.menu("undo")
    assert app.snapshot.run.is_blank
    app.train()
    assert verdict == f"You {yours:.0f}, machine {app.snapshot.score.skill * 30:.0f}"


def test_a_click_on_a_weight_changes_nothing(app):
    app.drag(app["weightTable"].viewport(), middle_of_cell(app, 0, 0))
    assert app.snapshot.run.is_blank


def test_a_line_of_the_diagram_is_dragged_in_a_copy_of_the_run(app):
    app.train(30)
    trained = app.snapshot.model.matrices[0][0]
    app.page("inside")
    diagram = app["diagram"]
    diagram.repaint()
    start = QPointF(*(0.9 * diagram.positions[0][0] + 0.1 * diagram.positions[1][0]))
    app.drag(diagram, start, start + QPointF(0, -40))
    changes = app.snapshot.model.matrices[0][0] - trained
    assert changes[0, 0] == pytest.approx(1.2, abs=0.04) and np.count_nonzero(changes) == 1
    assert [kept.run.edited_at for kept in app.document.project.runs] == [None, 30]


def test_the_ball_sets_two_weights_and_rolls_on_from_there(app):
    app.train(30)
    app.page("inside")
    app.click("showLandscape")
    pump()
    app.drag_in_plot("landscapePlot", (1, 1), (3, 2))
    assert app.snapshot.model.matrices[0][0][2:4, 2] == pytest.approx((3, 2), abs=0.06)
    assert "other 13 weights" in app.text("sliceNote")
    app.train()
    plot = app["landscapePlot"]
    first, second = plot.lines["trail0"].coordinates, plot.lines["trail1"].coordinates
    assert np.array_equal(second[-1], plot.cross[0]) and not np.allclose(first[-1], second[-1])
    assert np.abs(second - (3, 2)).max(axis=1).min() < 0.06
    app.click("trailsOfRates")
    app.drag_in_plot("landscapePlot", (0, 0), (2, -4))
    assert [plot.lines[f"trail{n}"].coordinates[0] for n in range(3)] == [
        pytest.approx(plot.cross[0])
    ] * 3
