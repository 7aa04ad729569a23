import re
import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QScrollArea

from iris_gui.analysis import split_summary
from tests.driver import LEFT, pump, until
from tests.making import trained, write_blobs


def on_plot(app, name, x, y):
    plot = app[name]
    plot.grab()
    return plot, QPointF(*plot.axes.to_pixels(np.array([x, y]))).toPoint()


def test_one_selection_everywhere(app):
    app.train(100)
    app.click(*on_plot(app, "mapPlot", 3.0, 1.1))
    assert app.text("reason") == "Really versicolor (line 100, kept back for the test)."
    app.page("data")
    assert app["dataTable"].currentIndex().row() == 98
    app.page("results")
    app["confusion"].grab()
    app.click("confusion", app["confusion"].area.center())
    assert app.workspace.focus.rows.tolist() == list(range(90, 100))
    app.page("data")
    table = app["dataTable"]
    assert len(table.selectionModel().selectedRows()) == 10
    app.click(table.viewport(), table.visualRect(table.model().index(90, 2)).center())
    assert app.workspace.focus.rows.tolist() == [90]


def test_a_mistake_shows_its_line_its_neighbours_and_its_cause(app):
    app.train()
    model, iris = app.snapshot.model, app.document.dataset
    missed = model.predict(iris.values(iris.rows)).y_pred != iris.targets
    assert len(app["mapPlot"].rings) == missed.sum() > 0
    app["timeline"].setValue(300)
    assert app.snapshot.is_trained and not len(app["mapPlot"].rings)  # too many to draw
    app["timeline"].setValue(10_000)
    app.page("data")
    app["dataTable"].selectRow(83)
    assert app.text("reason") == "Really versicolor (line 85, used in training)."
    assert app["contributions"].steps[1].name == "Petal length: 5.1 cm"
    app.menu("nearest")
    assert app.text("nearest0") == "virginica, line 135"


@pytest.mark.parametrize(("page", "plot"), [("train", "mapPlot"), ("inside", "slicePlot")])
def test_the_form_s_cross_can_be_dragged(app, page, plot):
    app.train(50)
    app.fill_form("5", "3.4", "4", "0.3")
    app.page(page)
    view, start = on_plot(app, plot, 4, 0.3)
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, on_plot(app, plot, 1.5, 0.2)[1])
    QTest.mouseRelease(view, LEFT, pos=start)
    assert [app.text(n) for n in ("measurement2", "measurement3", "answer")] == [
        "1.5",
        "0.2",
        "setosa",
    ]
    assert (app.text("measurement1") == "3.4") == (page == "inside")


def test_the_line_on_the_map_is_where_the_answer_changes(app):
    app.train(50)
    app.page("inside")
    lines, values = app["slicePlot"].lines["answers"].coordinates, app.workspace.focus.values
    assert len(lines) > 50
    for x, y in lines[::10, :2]:
        sides = np.array([[*values[:2], x + step, y + step] for step in (-0.02, 0.02)])
        assert len(set(app.snapshot.model.predict(sides).y_pred)) == 2


def test_pointing_at_a_hidden_unit_lays_its_line_over_the_map(app):
    app.sample("XOR")
    app.train(30)
    app.page("inside")
    diagram = app["diagram"]
    diagram.grab()
    QTest.mouseMove(diagram, QPointF(*diagram.positions[1][1]).toPoint())
    line, model = app["slicePlot"].lines["unit"].coordinates[:, :2], app.snapshot.model
    assert len(line) > 10
    assert model.encoder.encode(line) @ model.matrices[0][0][:, 1] == pytest.approx(0, abs=1e-6)


def test_plus_and_minus_reshape_the_network(app):
    app.train(3)
    app.page("inside")
    for name in ("addLayer", "addUnit0", "addLayer", "removeUnit1"):
        app.click(name)
    assert app.snapshot.model.network.sizes == (4, 3, 2, 3)
    app.click("removeLayer")
    assert (app.snapshot.model.network.sizes, len(app.document.project.runs)) == ((4, 3, 3), 1)


def test_the_sliders_strew_a_generated_sample_anew(app):
    app.sample("Circles")
    tidy = app.document.dataset.features[0].values
    app["noise"].setValue(10)
    app.settle()
    assert np.std(app.document.dataset.features[0].values - tidy) == pytest.approx(0.2, abs=0.03)
    app["points"].setValue(3)
    app.settle()
    assert len(app.document.dataset.rows) == 60
    app.menu("undo")
    app.settle()
    assert (app["noise"].value(), app.document.dataset.features[0].values is tidy) == (0, True)


def test_step_by_step_shows_its_own_flower_from_the_start(app, iris):
    app.page("inside")
    app.click("showSteps")
    line = int(re.search(r"line (\d+)", app["storyCard"].heading.text())[1])
    assert [float(app.text(f"measurement{i}")) for i in range(4)] == iris.values([line - 2])[
        0
    ].tolist()


def test_hidden_pages_do_no_work(app, monkeypatch):
    app.page("inside")
    app.page("train")
    calls = []
    monkeypatch.setattr(app["diagram"], "show_network", calls.append)
    app.train(20)
    assert not calls
    app.page("inside")
    assert len(calls) == 1


def test_step_by_step_leads_into_the_next_epoch(app):
    app.choose("preset", "Hidden layer")
    app.page("inside")
    app.click("showSteps")
    app["unit"].setCurrentIndex(-1)
    app.choose("unit", "setosa")
    assert "update 1 of 2" in app["storyCard"].heading.text()
    for _ in range(6 * 2 - 1):
        app.click("stepNext")
    app.click("stepBack")
    app.click("stepNext")
    shown = [float(row[4]) for row in app.cells("stepTable", Qt.ItemDataRole.EditRole)[1:]]
    assert app.snapshot.epoch == 0
    app.click("stepNext")
    app.settle()
    assert (app.snapshot.epoch, app.snapshot.model.matrices[0][1][:, 0].tolist()) == (1, shown)


def test_runs_are_named_brought_back_renamed_deleted_and_restored(app):
    app.train(10)
    first = app.weights_shown()
    app.type("learningRate", "0.5")
    app.train()
    app.page("compare")
    runs = app["runs"]
    assert [runs.item(i).text().split("\n")[0] for i in (0, 1)] == ["2) Rate 0.5", "1) Rate 0.1"]
    app.click(runs.viewport(), runs.visualItemRect(runs.item(1)).center())
    assert app.text("learningRate") == "0.1"
    assert app.snapshot.model.matrix(0, 0, is_raw=True).tolist() == first
    app.click("renameRun")
    QTest.keyClicks(runs.findChild(QLineEdit), "slow")
    QTest.keyClick(runs.findChild(QLineEdit), Qt.Key.Key_Return)
    pump(10)
    assert runs.item(1).text().startswith("1) slow\n")
    app.click(
        runs.viewport(),
        runs.visualItemRect(runs.item(0)).center() * 1 - QPoint(runs.width() // 2 - 14, 0),
    )
    assert [curve.isVisible() for curve in app["overlayPlot"].curves] == [True, False]
    assert app.document.project.shown == 1
    app.click(runs.viewport(), runs.visualItemRect(runs.item(1)).center())
    app.click("deleteRun")
    assert (runs.count(), app.text("verdict")) == (1, "Not trained yet")
    app.click("messageAction")
    assert [kept.name for kept in app.document.project.runs] == ["slow", ""]
    assert app.snapshot.model.matrix(0, 0, is_raw=True).tolist() == first


def test_the_run_list_names_its_error_which_is_not_the_headlines(app):
    app.sample("Cars")
    app.train(20)
    app.page("compare")
    errors = app.snapshot.predictions.y_pred - app.snapshot.test_targets
    assert f"RMSE {np.sqrt(np.mean(errors**2)):.1f} mpg" in app["runs"].item(0).text()


def experiment(app, name):
    app.page("compare" if name in ("rates", "starts") else "results")
    app.click(f"show{name.title()}")
    until(lambda: app.text(f"{name}Cost").startswith("Takes about"))
    app.click(f"{name}Start")
    app.settle()
    return app.text(f"{name}Summary")


def test_a_rate_from_the_sweep_can_be_used(app):
    assert "held-out rows" in experiment(app, "rates")
    assert app.text("rateChosen").endswith("good")
    app["rateSlider"].setValue(0)
    assert app.text("rateChosen") == "Rate 0.0001: too slow"
    app.click("useRate")
    assert app.text("learningRate") == "0.0001"


def test_a_bar_of_many_starts_opens_one_of_its_runs(app, iris):
    app.choose("preset", "Original")
    assert "stuck at 22 or fewer" in experiment(app, "starts")
    histogram, worst = (
        app["histogram"],
        min(app.workspace.scene.experiment_result.experiment.outcome.scores),
    )
    histogram.grab()
    app.click(histogram, histogram.area.bottomLeft() + QPointF(4, -2))
    app.settle()
    assert app.text("verdict").count(f"{worst} of 30 test flowers right") == 1
    assert app.text("advice").startswith("Stuck")


def click_end_bar(app, side):
    histogram = app["histogram"]
    histogram.grab()
    area, bar = histogram.area, np.flatnonzero(histogram.counts)[0 if side == "left" else -1]
    x = area.left() + area.width() * (bar + 0.5) / len(histogram.counts)
    app.click(histogram, QPointF(x, area.bottom() - 2))
    app.settle()


@pytest.mark.parametrize(
    ("sample", "best", "worst"), [("Wine", "right", "left"), ("Cars", "left", "right")]
)
def test_many_starts_opens_no_start_for_its_lucky_test_score(app, sample, best, worst):
    app.sample(sample)
    app.workspace.trainer.change(seed=0)
    app.train(1)
    experiment(app, "starts")
    skill = app.snapshot.score.skill
    click_end_bar(app, best)
    assert "lucky" in app.text("message")
    assert (len(app.document.project.runs), app.snapshot.score.skill) == (1, skill)
    click_end_bar(app, worst)
    assert app.snapshot.score.skill < skill
    assert app.workspace.messages.current is None


def test_cross_validation_and_importance(app):
    app.train(40)
    assert "fully trained linear model" in experiment(app, "folds")
    assert app["folds"].bars[2].text == "33.3% ± 0%"
    app.click("showReview")
    app.settle()
    assert app["pooledConfusion"].matrix.sum() == 150
    experiment(app, "importance")
    assert app.cells("importance")[0][0].startswith("Petal")
    app.train()
    assert not app.cells("importance")  # they were about the earlier run


def test_an_experiment_can_be_cancelled(app):
    app.type("epochs", "1000000")
    app.page("compare")
    app.click("showRates")
    app.click("ratesStart")
    until(lambda: app.workspace.scene.experiment_result)
    app.click("ratesStart")
    assert app.text("ratesSummary").startswith("Stopped early.")


def test_the_data_page_shows_the_split_and_lets_choices_be_overruled(app):
    app.page("data")
    assert [row[0] for row in app.cells("dataTable")[38:42]] == ["training"] * 2 + ["test"] * 2
    app.sample("Penguins")
    app.train(3)
    app.page("data")
    app.choose("classColumn", "Sex")
    app.settle()
    assert "The class is “Sex”: female (165), male (168)." in app.decisions()
    assert "no class: 11" in app.decisions()
    app.click(app["columnList"].viewport(), QPoint(10, 10))
    assert "you unticked it: Species" in app.decisions()
    app.click("classNames")
    app.type("className0", "hen")
    QTest.keyClick(app["className0"], Qt.Key.Key_Return)
    assert app.document.dataset.classes == ("hen", "male")
    app["classNamesPanel"].close()
    app.choose("classColumn", "Bill length")
    app.settle()
    assert "The number to predict is “Bill length”" in app.decisions()
    assert len(app.document.project.runs) == 1


def test_words_get_a_drop_down(app, penguins):
    app.sample("Penguins")
    app.train(10)
    assert isinstance(app["measurement0"], QComboBox)
    app.choose("measurement0", "Dream")
    for i, text in enumerate(["51", "19", "196", "3700"], 1):
        app.type(f"measurement{i}", text)
    assert app.text("answer") == "Chinstrap"
    expected = trained(penguins, epochs=10, seed=app.document.settings.seed)
    app.click("showWeights")
    app.choose("layer", "Hidden layer → Outputs")
    assert app.weights_shown() == expected.model.matrices[0][1].tolist()


def test_a_wide_table_with_many_classes_works_on_every_page(app, tmp_path):
    app.drop(write_blobs(tmp_path / "wide.csv", 1500, 70, 12))
    app.train(2)
    bars = app["outputBars"]
    assert [group.number for group in bars.groups] == list(range(12))
    app.click("showWeights")
    assert app["barsScroll"].isVisible() and app["heatMap"].isVisible()
    scroll = app["form"].findChild(QScrollArea).verticalScrollBar()
    until(
        lambda: scroll.setValue(scroll.maximum()) or len(app["form"].findChildren(QLineEdit)) == 70
    )
    for page in ("data", "inside", "results", "compare", "classify"):
        app.page(page)
        app.window.grab()
    assert app.window.width() == 1280


def test_pasted_rows_are_classified_and_saved(app, choose_file):
    app.train(50)
    app.page("classify")
    QApplication.clipboard().setText("5.1\t3.5\t1.4\t0.2\n6.7\t3.1\t44\t2.4\n")
    app.click("classifyPasted")
    app.settle()
    (first, flag), (_, doubt) = (row[:2] for row in app.cells("classified"))
    assert (first, flag, doubt[:9]) == ("setosa", "", "Not sure.")
    path = choose_file("out.csv")
    app.click("saveClassified")
    app.settle()
    assert path.read_text(encoding="utf-8-sig").splitlines()[1].startswith("5.1,3.5,1.4,0.2,setosa")
    app.train()
    assert app["classifyAgain"].isVisible()


def test_renaming_a_class_keeps_the_trained_run(app):
    app.train(50)
    app.fill_form("5.1", "3.5", "1.4", "0.2")
    app.page("data")
    app.click("classNames")
    app.type("className0", "ヒオウギアヤメ")
    QTest.keyClick(app["className0"], Qt.Key.Key_Return)
    assert app.text("answer") == "ヒオウギアヤメ"
    assert app.document.project.runs[0].run is app.document.run


def test_the_list_of_columns_keeps_its_place_through_an_edit(app, tmp_path):
    app.drop(write_blobs(tmp_path / "wide.csv", 60, 70, 2))
    app.page("data")
    columns = app["columnList"]
    columns.verticalScrollBar().setValue(5000)
    last = columns.model().index(69)
    before = last.data(), columns.verticalScrollBar().value()
    columns.model().setData(columns.model().index(68), Qt.CheckState.Unchecked.value)
    app.workspace.table_editor.edit_cell(0, 69, "1")
    app.settle()
    assert list(app.document.dataset.excluded_columns) == [68]
    assert (last.data(), columns.verticalScrollBar().value()) == before
    assert before[1] > 0


def test_the_longest_line_number_has_room_beside_the_rows(app, tmp_path):
    app.page("data")
    side = app["dataTable"].verticalHeader()
    narrow = side.width()
    app.drop(write_blobs(tmp_path / "long.csv", 10_001, 2, 2))
    assert side.width() >= side.sectionSizeFromContents(10_000).width() > narrow


def test_a_large_table_is_surveyed_off_the_window_s_thread(app, tmp_path, monkeypatch):
    threads, neighbours = [], split_summary.NearestNeighbours

    def watched(split):
        threads.append(threading.get_ident())
        return neighbours(split)

    monkeypatch.setattr(split_summary, "NearestNeighbours", watched)
    app.drop(write_blobs(tmp_path / "wide.csv", 60, 70, 2))
    app.page("inside")
    app.workspace.editor.use_column(0, False)
    app.settle()
    assert len(threads) == 2 and threading.get_ident() not in threads
