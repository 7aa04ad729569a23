"""What Qt's accessibility interfaces give a screen reader."""

import pkgutil
import re
from importlib import import_module

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from iris_gui import ui
from iris_gui.ui.kit import accessibility
from iris_gui.ui.kit.canvas import Canvas
from iris_gui.ui.kit.plot_view import PlotView
from iris_gui.ui.pages.training.heat_map import HeatMap
from tests.driver import pump
from tests.ui.views import EXPERIMENTS, every_view, start_experiment


@pytest.fixture(autouse=True)
def announcements(qapp, monkeypatch):
    said = []

    def record(widget, text):
        said.append(text)
        return QAccessibleAnnouncementEvent(widget, text)

    monkeypatch.setattr(accessibility, "QAccessibleAnnouncementEvent", record)
    QAccessible.setActive(True)
    yield said
    QAccessible.setActive(False)


def spoken(widget, part=QAccessible.Text.Description):
    return QAccessible.queryAccessibleInterface(widget).text(part)


def test_the_bars_and_the_confusion_matrix_give_their_values(app):
    app.train()
    pump(50)
    assert "versicolor: 10 of 10 right" in spoken(app["outputBars"])
    assert "Dots: 150." in spoken(app["mapPlot"])
    assert re.match(r"training: from [\d.]+ to 0\.0\d+, .* test: ", spoken(app["errorPlot"].graph))
    app.page("results")
    pump(50)
    assert "virginica called virginica: 10" in spoken(app["confusion"])
    assert "setosa: " in spoken(app["answerBars"])


def test_a_result_and_a_problem_are_each_announced_once(app, announcements, write):
    app.train()
    app.page("results")
    assert announcements == [f"{app.text('verdict')} {app.text('advice')}"]
    app.drop(write("empty.csv", ""))
    assert announcements[1:] == [app.text("message")]


def test_answers_experiments_and_classified_files_are_announced(app, announcements, write):
    app.train()
    app.fill_form("5.0", "3.4", "1.5", "0.2")
    assert announcements[-1] == "setosa"
    app.page("results")
    app.click("showFolds")
    announcements.clear()
    start_experiment(app, "showFolds")
    assert announcements.count(app.text("foldsSummary")) == 1
    app.page("classify")
    app.drop(write("new.csv", "5.0,3.4,1.5,0.2\n6.7,3.1,4.4,1.4\n"))
    assert announcements[-1] == app.text("classifySummary")


def silent_widgets(window):
    """The visible controls that have no name, and the plots that have no words."""
    for widget in window.findChildren(QWidget):
        if not widget.isVisible() or widget.visibleRegion().isEmpty():
            continue
        is_control = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not (
            widget.focusProxy() or isinstance(widget.parent(), QAbstractScrollArea)
        )
        is_plot = isinstance(widget, Canvas | PlotView)
        if (is_control or is_plot) and not spoken(widget, QAccessible.Text.Name):
            yield "no name", type(widget).__name__, widget.objectName()
        if is_plot and not is_blank(widget) and not spoken(widget):
            yield "no words", type(widget).__name__, widget.objectName()


def is_blank(widget):
    image = widget.grab().toImage()
    return np.ptp(np.frombuffer(image.constBits(), np.uint32)) == 0


@pytest.mark.parametrize(
    "sample", ["iris", "cars", "digits", "photos", "sketch", "letters", "draw"]
)
def test_on_every_page_each_control_has_a_name_and_each_plot_has_words(app, sample):
    app.workspace.opener.open_sample(sample)
    app.settle()
    silent = set(silent_widgets(app.window))
    app.train(3)
    for view in every_view(app):
        if sample == "iris" and view in EXPERIMENTS:
            start_experiment(app, view)
        silent.update(silent_widgets(app.window))
        if sample == "iris":
            plots = filter(PlotView.isVisible, app.window.findChildren(PlotView))
            assert all(re.search(r"\d", spoken(plot)) for plot in plots), view
    assert not silent


def test_a_card_with_its_sums_left_blank_gives_its_weights(app):
    app.window.start_lesson(1)
    app.window.lesson.player.go_to(1)
    pump(100)
    assert re.match(r"setosa: (\S+ ){4}\S+, versicolor: ", spoken(app["scoreColumns"]))


def test_every_kind_of_plot_can_say_what_it_shows():
    for module in pkgutil.walk_packages(ui.__path__, "iris_gui.ui."):
        import_module(module.name)
    assert [each for each in Canvas.__subclasses__() if each.summary is Canvas.summary] == []


def test_the_heat_map_names_its_strongest_weight_first(qtbot):
    qtbot.addWidget(heat_map := HeatMap())
    heat_map.show_matrix(np.array([[0.5, 1.0], [-3.0, 2.0]]), 3, ["a", "b"], ["x", "y"])
    assert heat_map.summary().startswith("The strongest of 4 weights: b → x: -3, b → y: 2, ")


@pytest.mark.parametrize(
    ("peak", "name"), [((0, 6), "top right"), ((3, 3), "centre"), ((5, 1), "bottom left")]
)
def test_the_hottest_part_of_a_picture_is_named(peak, name):
    heat = np.zeros((7, 7))
    heat[peak] = 1
    assert accessibility.name_of_peak(heat) == name
