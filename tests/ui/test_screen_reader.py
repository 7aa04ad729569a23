"""What Qt's accessibility interfaces give a screen reader."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from iris_gui.ui.kit import accessibility
from iris_gui.ui.kit.canvas import Canvas
from iris_gui.ui.kit.plot_view import PlotView
from iris_gui.ui.shell.pages import page_titles
from tests.driver import pump

PICTURES = {"FlowerDiagram", "Gallery", "Pad", "WeightTiles", "HeatMap"}
"""These have a name only."""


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


@pytest.mark.parametrize("sample", ["iris", "penguins", "cars", "digits"])
def test_on_every_page_each_control_has_a_name_and_each_plot_has_words(app, sample):
    app.workspace.opener.open_sample(sample)
    app.settle()
    app.train(3)
    silent = set()
    for page in page_titles():
        app.page(page)
        app.settle()
        pump(30)
        for widget in app.window.findChildren(QWidget):
            if not widget.isVisible() or widget.visibleRegion().isEmpty():
                continue
            is_control = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not (
                widget.focusProxy() or isinstance(widget.parent(), QAbstractScrollArea)
            )
            if is_control and not spoken(widget, QAccessible.Text.Name):
                silent.add((page, "name", type(widget).__name__, widget.objectName()))
            is_plot = isinstance(widget, Canvas | PlotView) and widget.accessibleName()
            is_plot = is_plot and type(widget).__name__ not in PICTURES
            if is_plot and not spoken(widget):
                silent.add((page, "words", type(widget).__name__, widget.objectName()))
    assert not silent, sorted({each[1:] for each in silent})
