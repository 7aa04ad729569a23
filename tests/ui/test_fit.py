"""Every page fits a small projector, in both languages, presenting or not."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QWidget

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.legend import Legend
from tests.driver import pump, until
from tests.ui.fitting import misfits, painted_texts
from tests.ui.views import EXPERIMENTS, every_view, start_experiment


def faults_everywhere(app):
    return "\n".join(
        f"{view}, {fault}" for view in every_view(app) for fault in misfits(app.window)
    )


def arrange(app, language, size, presenting):
    app.menu(f"language_{language}")
    pump(10)
    if presenting:
        app.menu("present")
        app.window.showNormal()  # the test's screen has a size of its own
    app.window.resize(*size)
    pump(10)
    assert app.window.size().toTuple() == size


@pytest.mark.parametrize("language", ["en", "ja"])
def test_iris_fits_before_and_after_training(app, language):
    arrange(app, language, (1024, 700), False)
    assert misfits(app.window) == []
    app.train(40)
    for view in every_view(app):
        if view in EXPERIMENTS:
            start_experiment(app, view)
    for _ in range(5):
        app.workspace.stepper.move(1)
    assert not (faults := faults_everywhere(app)), faults
    arrange(app, language, (1024, 768), True)
    assert not (faults := faults_everywhere(app)), faults
    app.window.resize(1280, 720)
    assert not (faults := faults_everywhere(app)), faults


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("sample", ["penguins", "cars", "spirals", "curve", "draw", "digits"])
def test_the_other_samples_fit(app, language, sample):
    arrange(app, language, (1024, 700), False)
    app.workspace.opener.open_sample(sample)
    app.train(10)
    assert not (faults := faults_everywhere(app)), faults
    if language == "ja":
        arrange(app, language, (1024, 768), True)
        assert not (faults := faults_everywhere(app)), faults


def test_presenting_on_a_small_projector_enlarges_all_text_and_keeps_the_settings(app):
    def heights():
        app.menu("trainPage")
        pump(10)
        figure = next(box for text, box in painted_texts(app["scoreColumns"]) if "." in text)
        app.menu("insidePage")
        pump(10)
        legend = next(each for each in app.window.findChildren(Legend) if each.isVisible())
        legend_text = painted_texts(legend)[0][1].height()
        return np.array([figure.height(), legend_text, app["question"].fontMetrics().height()])

    arrange(app, "en", (1024, 768), False)
    usual = heights()
    arrange(app, "en", (1024, 768), True)
    assert theme.current().scale == 1.25
    assert (heights() / usual > 1.15).all()  # fonts come in whole pixels
    app.click("settings")
    app.type("learningRate", "0.5")
    app["settingsPanel"].close()
    app.settle()
    assert app.workspace.scene.settings.rate == 0.5


def test_a_lesson_s_pad_stays_large_on_a_low_screen(app):
    arrange(app, "en", (1090, 540), False)
    app.window.start_lesson(5)
    app.window.lesson.player.go_to(3)
    until(lambda: app.window.findChild(QWidget, "pad"))
    pump(20)
    assert app["pad"].paper.width() > 180 and misfits(app.window) == []


def test_the_check_notices_a_clipped_label(app):
    label = app.window.findChild(QLabel, "verdict")
    label.setFixedSize(30, 10)
    pump(10)
    assert any(fault.startswith("verdict: no room") for fault in misfits(app.window))


def test_a_school_laptop_at_150_percent_scrolls_to_everything(app):
    scroller = app["windowScroll"]
    arrange(app, "en", (1090, 540), False)
    assert scroller.verticalScrollBar().maximum() == scroller.horizontalScrollBar().maximum() == 0
    arrange(app, "en", (910, 440), False)
    for name in ("instant", "train"):
        scroller.ensureWidgetVisible(app[name])
        assert app[name].visibleRegion().boundingRect() == app[name].rect()
    assert app["instant"].visibleRegion().isEmpty()
    app.workspace.opener.open_sample("spirals")
    app.train(3)
    faults = [fault for _ in every_view(app) for fault in misfits(scroller.window())]
    assert set(faults) == {"QWidget: sticks out of its parent"}  # that is what scrolls
