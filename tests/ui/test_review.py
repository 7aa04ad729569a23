"""Rows to check, response curves and points beyond a plot's edge, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from iris_gui.ui.pages.results.review_table import ReviewColumn
from tests.making import slope_text, text_of
from tests.ui.test_pages import experiment

WRONG_LINES = set(range(5, 122, 24))


def leaves():
    """Two kinds far apart, with some labels swapped."""
    random, lines = np.random.default_rng(0), np.arange(2, 122)
    is_oak = lines % 2 == 0
    length, width = (6 * is_oak + random.uniform(-1, 1, (2, 120))).round(2)
    is_oak[3::24] ^= True
    return text_of(length=length, width=width, kind=np.where(is_oak, "oak", "elm"))


def review(app, path):
    app.drop(path)
    app.workspace.trainer.change(split="last")
    app.train(20)
    return experiment(app, "review")


def click_cell(app, row, section):
    grid = app["reviewTable"]
    app.click(grid.viewport(), grid.visualRect(grid.model().index(row, section)).center())
    app.settle()


def sort_by(app, section):
    header = app["reviewTable"].horizontalHeader()
    app.click(header.viewport(), QPoint(header.sectionViewportPosition(section) + 15, 8))
    app.settle()


def lines_listed(app):
    return [int(row[ReviewColumn.LINE]) for row in app.cells("reviewTable")]


def test_wrong_labels_come_first_and_the_table_sorts_and_follows_the_matrix(app, write):
    assert review(app, write("leaves.csv", leaves())).startswith("5 of 120 rows may have")
    ranked = lines_listed(app)
    assert set(ranked[:5]) == WRONG_LINES
    for expected in (sorted(ranked), sorted(ranked)[::-1], ranked):
        sort_by(app, ReviewColumn.LINE)
        assert lines_listed(app) == expected
    matrix = app["pooledConfusion"]
    matrix.grab()
    row, column = np.argwhere(matrix.matrix == 5)[0]
    size = QPointF(matrix.area.width() * (column + 0.5), matrix.area.height() * (row + 0.5))
    app.click(matrix, matrix.area.topLeft() + size / 2)
    app.settle()
    assert set(lines_listed(app)) == WRONG_LINES
    click_cell(app, 2, ReviewColumn.TARGET)
    assert app.document.dataset.table.lines[app.workspace.focus.rows] == lines_listed(app)[2]
    app.click("showAllRows")
    app.settle()
    assert lines_listed(app) == ranked


def test_the_list_stays_while_it_is_worked_down_and_after_reopening(app, write, choose_file):
    review(app, write("leaves.csv", leaves()))
    ranked, before = lines_listed(app), app.document.dataset
    click_cell(app, 0, ReviewColumn.CORRECT)
    click_cell(app, 1, ReviewColumn.LEAVE_OUT)
    grid = app["reviewTable"]
    grid.setCurrentIndex(grid.model().index(2, ReviewColumn.LEAVE_OUT))
    QTest.keyClick(grid, Qt.Key.Key_Return)
    app.settle()
    first, second, third = np.array(ranked[:3]) - 2
    assert app.document.dataset.targets[first] == 1 - before.targets[first]
    assert np.flatnonzero(app.document.dataset.table.is_excluded).tolist() == sorted(
        [second, third]
    )
    shown = app.cells("reviewTable")
    assert lines_listed(app) == ranked
    assert shown[0][1:3] == ["elm", "elm"]
    assert [row[4:] for row in shown[:2]] == [["Undo", "corrected"], ["excluded", "Undo"]]

    path = choose_file("leaves.irisproj")
    app.menu("save")
    app.sample("Wine")
    assert not app["reviewTable"].isVisible()
    app.drop(path)
    app.page("results")
    app.settle()
    assert app.cells("reviewTable") == shown
    for row, section in enumerate(
        [ReviewColumn.CORRECT, ReviewColumn.LEAVE_OUT, ReviewColumn.LEAVE_OUT]
    ):
        click_cell(app, row, section)
    assert np.array_equal(app.document.dataset.targets, before.targets)


def test_a_score_that_rose_on_this_advice_says_so_everywhere(app, write, choose_file, cli):
    review(app, write("leaves.csv", leaves()))
    assert "improved" not in app.text("verdict")
    first = app.snapshot
    missed = first.score.total - first.score.correct
    assert missed
    for row in range(5):
        click_cell(app, row, ReviewColumn.CORRECT if row % 2 else ReviewColumn.LEAVE_OUT)
    app.train(20)
    caveat = f"correcting {missed} of the tested rows improved this from {first.score.skill:.1%}"
    assert app.snapshot.score.skill == 1
    assert caveat in app.text("verdict")
    app.page("data")
    app.click("leakKnown0")  # with the labels put right, each measurement decides the kind
    app.settle()
    assert caveat in app.text("verdict")
    pooled = "correcting 5 of the tested rows improved this from 95.8%"
    assert pooled in experiment(app, "folds")

    path = choose_file("leaves.irisproj")
    app.menu("save")
    app.sample("Wine")
    app.drop(path)
    assert caveat in app.text("verdict")
    assert pooled in app.text("advice")
    report = choose_file("report.html")
    app.page("results")
    app.click("report")
    app.settle()
    head, methods = report.read_text("utf-8").split('id="methods"')
    assert all(text in part for text in (caveat, pooled) for part in (head, methods))
    options = path, "--split", "last", "--epochs", 20
    assert caveat in cli("train", *options)[1]
    assert pooled in cli("validate", *options)[1]
    facts = cli("train", *options, "--json")[1]["before_edits"]
    assert facts == {"rows": missed, "accuracy": pytest.approx(first.score.skill)}


def test_the_command_line_names_the_same_lines(write, cli):
    options = write("leaves.csv", leaves()), "--epochs", 20
    lines = cli("validate", *options, "--json")[1]["suspect_lines"]
    assert set(lines) == WRONG_LINES
    assert f"the likeliest first: {', '.join(map(str, lines))}." in cli("validate", *options)[1]


def test_a_mistyped_number_is_listed_first_and_corrected_by_typing(app, write):
    header, *lines = slope_text(120).splitlines()
    lines[40] = lines[40].rpartition(",")[0] + ",5.1"
    assert review(app, write("slope.csv", "\n".join([header, *lines]))).startswith("1 of 120")
    assert app.cells("reviewTable")[0][:2] == ["42", "5.1"]
    assert app["outOfFoldPlot"].suspects.getData()[0].tolist() == [5.1]
    click_cell(app, 0, ReviewColumn.CORRECT)
    app.type("cellEditor", "51")
    QTest.keyClick(app["cellEditor"], Qt.Key.Key_Return)
    app.settle()
    assert app.document.dataset.targets[40] == 51
    click_cell(app, 0, ReviewColumn.CORRECT)
    assert app.document.dataset.targets[40] == 5.1


def test_each_column_has_a_curve_and_the_report_says_the_same(app, write, choose_file):
    app.drop(write("slope.csv", slope_text(200)))
    app.train(30)
    experiment(app, "importance")
    assert "no proof of cause" in app.text("importanceCaveats")
    sentence = app.text("responseSentence").removeprefix("x: ")
    assert sentence.startswith("1 more gives about")
    x, y = app["responsePlot"].lines[0].getData()
    assert y == pytest.approx(50 + 10 * x, abs=2.5)
    grid = app["importance"]
    app.click(grid.viewport(), grid.visualRect(grid.model().index(1, 0)).center())
    app.settle()
    assert np.ptp(app["responsePlot"].lines[0].getData()[1]) < 3
    report = choose_file("report.html")
    app.click("report")
    app.settle()
    page = report.read_text("utf-8")
    assert sentence in page
    assert app.text("responseSentence").removeprefix("other: ") in page
    assert page.count("cause") - page.count("because") == 1


@pytest.mark.parametrize(("outlier", "is_held"), [(300, True), (1e6, False)])
def test_an_outlier_is_within_the_axes_or_drawn_as_an_arrow(app, write, outlier, is_held):
    header, *lines = slope_text(2500).splitlines()
    lines[-1] = f"0,0,{outlier}"
    app.drop(write("slope.csv", "\n".join([header, *lines])))
    app.workspace.trainer.change(split="last")
    app.train(3)
    app.page("results")
    plot = app["agreement"]
    picture = plot.grab().toImage()
    assert plot.points.coordinates[-1, 0] == outlier
    assert plot.axes.overshoot(plot.points.coordinates[-1]).any() != is_held
    assert ("arrow" in app["agreementCard"].caption.text()) != is_held
    # An arrow's shaft reaches further to the left than a dot does.
    x, y = plot.axes.to_clipped_pixels(plot.points.coordinates[-1]).round().astype(int)
    assert (picture.pixelColor(x - 11, y).saturation() > 60) != is_held
