import re

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QSlider,
    QSpinBox,
    QWidget,
)

from iris_gui.ui.kit import theme
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.shell.pages import page_titles
from tests.driver import pump

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider, QSpinBox)


def controls(app):
    """Those on screen, without the parts that Qt builds its own controls from."""
    return [
        each
        for each in app.window.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and each.isVisible()
        and each.isEnabled()
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), CONTROLS)
    ]


def test_every_control_has_a_name_and_is_reached_by_tab(app):
    app.train(5)
    for page in page_titles():
        app.page(page)
        reached = []
        for _ in range(90):
            app.press(Qt.Key.Key_Tab)
            reached.append(QApplication.focusWidget())
        for each in controls(app):
            assert each.accessibleName(), each.objectName()
            # Within a row of choices, the arrow keys take over.
            group = (
                each.group().buttons()
                if isinstance(each, QAbstractButton) and each.group()
                else [each]
            )
            assert any(member in reached for member in group), each.objectName()


def test_clicking_to_another_view_puts_the_focus_ring_on_no_button(app):
    app.train(5)
    app.page("results")
    app.page("data")
    app["classColumn"].setFocus()
    app.page("results")
    assert not isinstance(QApplication.focusWidget(), QAbstractButton)
    app.click("showFolds")
    app["foldsStart"].setFocus()
    app.click("showTest")
    assert not isinstance(QApplication.focusWidget(), QAbstractButton)


def test_a_panel_uncovered_by_a_new_table_is_not_asked_to_draw_that_table(app):
    drawn = []

    class ForIris(Panel):
        def __init__(self, workspace):
            super().__init__(workspace)
            self.set_renderers(lambda scene: drawn.append(scene.dataset.is_iris))

    app.workspace.changed.connect(lambda: app.workspace.scene.dataset.is_iris or switcher.show())
    switcher = Switcher(app.workspace, lambda scene: ForIris if scene.dataset.is_iris else Panel)
    switcher.setParent(app.window)
    switcher.show()
    switcher.hide()
    app.sample("Wine")
    assert drawn == [True]


def test_switching_language_keeps_the_work(app):
    app.train()
    app.fill_form("5.1", "3.5", "1.4", "0.2")
    app.menu("language_ja")
    pump(20)
    assert "花 30 本中、正解は 30" in app.text("verdict")
    assert (app.text("answer"), app["measurement0"].accessibleName()) == ("セトサ", "がく片の長さ")
    assert app["learningRate"].accessibleName() == "学習率"


def test_a_result_on_screen_names_a_sample_s_classes_in_the_new_language(app):
    app.workspace.trainer.use_preset("article")
    app.workspace.trainer.change(seed=4)
    app.train()
    assert re.search("misses (setosa|versicolor|virginica)", app.text("verdict"))
    app.menu("language_ja")
    pump(20)
    assert not re.search("[a-z]", app.text("verdict"))


def test_a_sample_s_number_to_predict_is_named_in_the_new_language(app):
    app.sample("Cars")
    app.menu("language_ja")
    (name,) = app.workspace.scene.unit_names[-1]
    assert not name.isascii()


def card_lightness(app):
    return (
        app.window.grab()
        .toImage()
        .pixelColor(app["errorPlot"].mapTo(app.window, QPoint(150, 60)))
        .lightness()
    )


def test_the_theme_follows_the_system_or_the_menu(app, qapp):
    assert card_lightness(app) > 200
    before = qapp.palette()
    qapp.setPalette(QPalette(QColor("#202020")))
    pump(20)
    followed = card_lightness(app)
    app.menu("theme_light")
    pump(20)
    overruled = card_lightness(app)
    qapp.setPalette(before)
    assert followed < 60 and overruled > 200


def test_presenting_enlarges_type_and_hides_details(app):
    app.press(Qt.Key.Key_F11)
    pump(20)
    assert app.window.isFullScreen()
    app.window.showNormal()  # the test's screen is small
    app.window.resize(1280, 720)
    pump(20)
    assert theme.current().scale > 1
    assert not app["more"].isVisible() and not app.window.menuBar().isVisible()
    app.press(Qt.Key.Key_Escape)
    assert app["more"].isVisible() and not app.window.isFullScreen()


def test_a_panel_can_be_enlarged_and_restored(app):
    width = app["errorPlot"].width()
    app.menu("errorCardEnlarge")
    pump(20)
    assert app["errorPlot"].width() > 1100 and app["timeline"].isVisible()
    app.press(Qt.Key.Key_Escape)
    pump(20)
    assert app["errorPlot"].width() == width and app["answer"].isVisible()


def test_markup_in_names_stays_text(app, write, iris_text):
    name = "<img src=x><h1>a&b"
    app.drop(write("m.csv", iris_text.replace("versicolor", name).replace("sepal_length", name)))
    app.train(20)
    for page in page_titles():
        app.page(page)
    showing = [each for each in app.window.findChildren(QLabel) if name in each.text()]
    assert len(showing) > 2
    assert {each.textFormat() for each in showing} == {Qt.TextFormat.PlainText}
    assert not any(name in each.toolTip() for each in app.window.findChildren(QWidget))


def test_switching_language_keeps_the_map_s_axes(app):
    app.page("inside")
    app.choose("mapX", "Sepal width")
    app.menu("language_ja")
    pump(20)
    assert app["mapX"].currentText() == "がく片の幅"


@pytest.mark.parametrize("name", ["epochs", "preset", "slider0"])
def test_the_wheel_changes_only_a_field_that_has_the_focus(app, name):
    def turn():
        buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        at, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(at, at, QPoint(), QPoint(0, -120), buttons, keys, phase, False)
        QApplication.sendEvent(app[name], wheel)
        app.settle()
        return app.workspace.scene.settings, app.workspace.scene.values.tolist()

    before = app.workspace.scene.settings, app.workspace.scene.values.tolist()
    assert turn() == before
    app[name].setFocus()
    assert turn() != before
