"""A table with long names, an ID column and three classes that lie in bands."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from iris_gui.analysis.diagnosis import Symptom
from iris_gui.text import verdicts
from iris_gui.ui.kit.grid import GridView
from iris_gui.ui.kit.legend import Legend
from tests.driver import pump
from tests.making import write_blobs

BANDS = ["normal", "borderline so repeat the measurement within two weeks", "very high"]
HEADER = "Sample ID,Fasting plasma glucose concentration after 12 h,Total cholesterol by enzymes"


@pytest.fixture
def lab(app, write):
    random = np.random.default_rng(0)
    rows = (
        f"S-{row:04},{row % 3 * 2 + random.normal(4, 0.3):.2f},{random.normal(150, 20):.1f},"
        + BANDS[row % 3]
        for row in range(90)
    )
    app.drop(write("lab.csv", "\n".join([f"{HEADER},Result", *rows])))
    app.workspace.editor.settle_leaks([1], True)  # the bands are cut from it, and that is known
    app.settle()
    return app


def test_return_adds_one_row_and_opens_no_list(lab):
    lab.page("classify")
    answer = lab["rightAnswer"]
    answer.setFocus()
    QTest.keyClicks(answer, "normal")
    for _ in range(3):
        QTest.keyClick(QApplication.activePopupWidget() or answer, Qt.Key.Key_Return)
        lab.settle()
        assert not answer.view().isVisible()
    assert len(lab.document.dataset.table) == 91


def test_each_answer_stands_beside_its_sample_s_id(lab, write):
    lab.train(30)
    lab.page("classify")
    lab.drop(write("new.csv", f"{HEADER}\nS-5001,4.1,150\nS-5002,8.2,150\n"))
    shown = lab.cells("classified")
    assert [row[:2] for row in shown] == [["S-5001", "normal"], ["S-5002", "very high"]]
    assert shown[0][-2:] == ["4.1", "150"] and shown[0].count("S-5001") == 1


def test_coded_outputs_are_blamed_where_the_classes_are_out_of_order(lab):
    lab.choose("preset", "Repaired")
    lab.train()
    assert lab.snapshot.score.skill < 0.8
    assert "lie in a row, in order" in verdicts.symptom_advice(Symptom.STUCK, lab.snapshot)


def test_long_names_leave_the_weights_in_sight(lab):
    lab.page("train")
    lab.window.resize(1024, 700)
    lab.choose("preset", "Repaired")
    lab.click("showWeights")
    pump(20)
    table = lab["weightTable"]
    assert table.isVisible()
    assert table.horizontalHeader().length() <= table.viewport().width()


def test_the_headline_and_the_report_go_by_a_cross_validation(lab, choose_file):
    lab.train(30)
    lab.page("results")
    lab.click("showFolds")
    lab.settle()
    lab.click("foldsStart")
    lab.settle()
    path = choose_file("report.html")
    lab.menu("exportReport")
    lab.settle()
    assert "gives a steadier one" not in path.read_text(encoding="utf-8")
    lab.page("train")
    assert lab.text("advice").startswith("Cross-validation, which is fairer: 100% right.")
    lab.train(31)
    assert "Cross-validation" not in lab.text("advice")


def test_a_legend_is_laid_out_again_for_larger_type(lab):
    lab.page("train")
    legend = lab["map"].findChild(Legend)
    lab.window.resize(1920, 1080)
    pump(20)
    before = list(legend._positions)
    legend.show_entries(legend.entries)
    assert legend._positions == before


def test_a_long_list_has_a_scroll_bar(app, tmp_path):
    app.drop(write_blobs(tmp_path / "wide.csv", 60, 70, 2))
    app.page("data")
    app["classColumn"].showPopup()
    pump()
    assert app["classColumn"].view().verticalScrollBar().isVisible()
    app["classColumn"].hidePopup()


def test_the_keyboard_goes_on_from_the_tabs_after_a_page_s_shortcut(app):
    app.page("data")
    app["dataTable"].setFocus()
    app.menu("trainPage")
    assert app.window.focusWidget() is app["tabs"]


def test_the_form_keeps_its_fields_when_the_window_grows(app):
    field = app["measurement3"]
    narrow = field.width()
    app.window.resize(1920, 1080)
    pump(20)
    assert app["measurement3"] is field and field.width() > narrow


def test_long_names_leave_room_for_the_layers_and_for_the_precision(lab):
    lab.window.resize(1024, 700)
    lab.train(30)
    lab.page("inside")
    lab["diagram"].grab()
    assert np.diff([layer[0, 0] for layer in lab["diagram"].positions]).min() > 40
    lab.page("results")
    pump(20)
    (table,) = lab["resultsPage"].findChildren(GridView)
    assert table.horizontalHeader().length() <= table.viewport().width()
