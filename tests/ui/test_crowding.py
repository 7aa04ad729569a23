"""Each page shows what it has use for, and says it once."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from iris_gui.ui.kit.text import LargeText
from tests.driver import pump
from tests.making import sample_text
from tests.ui.fitting import misfits


def test_the_form_and_the_advice_stand_only_where_they_help(app):
    def shown_on(page):
        app.page(page)
        return app["form"].isVisible(), app["advice"].isVisible()

    assert [shown_on(page) for page in ("data", "train")] == [(False, False), (True, True)]
    app.train(20)
    assert [shown_on(page) for page in ("data", "compare")] == [(True, False), (False, False)]
    app.type("learningRate", "0.3")
    assert app["advice"].isVisible() and "other settings" in app.text("advice")


def test_a_question_about_a_file_stands_above_the_old_results(app, write):
    def is_bar_on_top():
        pump(20)
        return app["messageBar"].parentWidget().y() < app["body"].y()

    app.drop(write("asks.csv", "colour\n" + "red\nblue\n" * 5))
    assert "no column is left" in app.text("message") and is_bar_on_top()
    app.click("dismiss")
    app.menu("classify")
    assert "no trained network" in app.text("message") and not is_bar_on_top()


def test_the_steps_of_a_trained_network_open_on_a_row_that_it_can_learn_from(app):
    app.train()
    app.page("inside")
    app.click("showSteps")
    app.settle()
    update = app.workspace.scene.update
    assert np.abs(update.after[0] - update.before[0]).max() > 1e-3


def test_rings_beside_a_perfect_score_are_called_training_mistakes(app):
    app.train()
    (key,) = (each for each in app["map"].children() if hasattr(each, "entries"))
    assert app.snapshot.score.correct == 30 and len(app["mapPlot"].rings)
    assert "training mistake" in [entry.text for entry in key.entries]


def test_an_empty_pad_has_no_answer(app):
    app.sample("Handwritten digits")
    app.train(3)
    assert app.text("answer") == "nothing drawn" and not app["nearestPictures"].thumbnails


def test_presenting_shows_the_way_out(app):
    assert not app["endPresenting"].isVisible()
    app.menu("present")
    app.click("endPresenting")
    assert app.window.menuBar().isVisible()


def test_endless_decimals_are_shown_short_and_kept_whole(app, write):
    app.drop(write("long.csv", sample_text("iris").replace("5.1,3.5", "5.123456789012,3.5", 1)))
    app.page("data")
    assert app.cells("dataTable")[0][2] == "5.123457"
    assert app.document.dataset.features[0].values[0] == 5.123456789012


def test_only_doubtful_rows_of_a_classified_file_are_shaded(app, write):
    app.train(20)
    app.page("classify")
    app.drop(write("new.csv", "5.1,,1.4,0.2\n6.7,3.1,44,2.4\n5.0,3.4,1.5,0.2\n"))
    flags = [row[1] for row in app.cells("classified")]
    shades = [row[1] for row in app.cells("classified", Qt.ItemDataRole.BackgroundRole)]
    assert [bool(flag) for flag in flags] == [True, True, False]
    assert [shade is not None for shade in shades] == [False, True, False]


def test_a_lone_run_is_named_after_its_network(app):
    app.train(2)
    app.page("compare")
    assert app["runs"].item(0).text().startswith("1) Score card\n")


def test_a_table_of_two_columns_has_a_large_map_and_the_usual_card(app, write):
    lines = sample_text("iris").splitlines()
    app.drop(write("petals.csv", "\n".join(line.split(",", 2)[2] for line in lines)))
    app.train(5)
    app.page("train")
    assert app["mapCard"].height() > app["form"].height()
    assert len(app["contributions"].steps) == 4 and not app.window.findChild(QWidget, "heatMap")
    app.click("showWeights")
    assert app["heatMap"].isVisible()


def test_a_headline_of_two_lines_leaves_no_lone_word(qtbot):
    qtbot.addWidget(headline := LargeText())
    headline.setText("word " * 20 + "end")
    headline.resize(int(0.95 * headline.fontMetrics().horizontalAdvance(headline.text())), 0)
    headline.show()
    assert 0.5 < headline.contentsRect().width() / headline.width() < 0.7
    assert misfits(headline) == []


def test_on_a_low_screen_the_form_keeps_all_four_fields(app):
    app.train(5)
    app.page("results")
    assert app["contributions"].isVisible()
    app.window.resize(1090, 540)
    pump(20)
    assert app["measurement3"].visibleRegion().boundingRect() == app["measurement3"].rect()


def test_a_bare_class_is_named_by_its_column_and_whole_numbers_stay_on_the_map(app, write):
    rows = (f"{i % 2},{i % 7},{int(i % 2 + i % 7 > 3)}" for i in range(140))
    app.drop(write("coded.csv", "\n".join(["smoker,visits,outcome", *rows])))
    app.train(30)
    app.page("train")
    app.type("measurement1", "6")
    assert (app.text("answer"), app.text("reason")) == ("1", "Its answer for “outcome”.")
    plot = app["mapPlot"]
    plot.repaint()
    assert not plot.axes.overshoot(plot.points.coordinates).any()


def test_a_new_table_is_shown_from_its_first_row(app, write):
    app.page("data")
    app["dataTable"].scrollToBottom()
    app.drop(write("penguins.csv", sample_text("penguins")))
    assert app["dataTable"].rowAt(0) == 0


def test_the_ring_of_classes_speaks_of_rings_only_while_it_draws_them(app):
    def rings():
        return app["sorting"].has_rings, "Ringed" in app["sortingCard"].caption.text()

    app.sample("Handwritten digits")
    assert rings() == (False, False)
    app.train(1)
    assert rings() == (True, True)
