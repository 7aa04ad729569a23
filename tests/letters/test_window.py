"""The letter panels, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from iris_gui.ui.panels.letters.written import WordGrid
from tests.driver import pump
from tests.letters.conftest import HAIKU
from tests.ui.fitting import misfits


@pytest.fixture
def writing(app):
    app.sample("Letters of names")
    return app


def written(app):
    pump()
    return [word.text for word in app["writtenWords"].words]


def test_it_writes_as_it_learns_and_rewinding_shows_the_same_words(writing):
    noise = written(writing)
    writing.train(4)
    names = written(writing)
    assert np.mean([len(word) for word in names]) < 8 < np.mean([len(word) for word in noise])
    assert writing.text("verdict").startswith("Error 2.") and "Stuck" not in writing.text("advice")

    writing.workspace.timeline.go_to(0)
    writing.settle()
    assert written(writing) == noise
    writing.workspace.timeline.go_to(4)
    writing.settle()
    assert written(writing) == names
    writing.click("writeAgain")
    assert written(writing) != names


def test_a_beginning_gets_bars_and_the_dice_follow_them_one_letter_at_a_time(writing):
    writing.train(4)
    bars, before = writing["letterBars"], written(writing)
    writing.type("beginning", "J")
    likeliest, chance = bars.letters[bars.chances.argmax()], bars.chances.max()
    assert likeliest in "aeiou"

    writing["temperature"].setFocus()
    writing.press(Qt.Key.Key_Home)
    assert bars.chances.max() > chance and written(writing) != before
    writing.click("roll")
    assert writing.text("beginning")[:-1] == "j"

    writing.page("data")
    writing.workspace.focus.select([3])
    assert writing.text("beginning") == "jac"
    writing.workspace.focus.set_values({2: 1})  # as dragging on the map does
    assert writing.text("beginning") == "jaa"


def test_ones_own_text_is_learned_and_every_page_takes_it(writing):
    writing.window.resize(1024, 700)
    writing.click("ownText")
    writing["textDialog"].setTextValue(HAIKU)
    writing["textDialog"].accept()
    writing.settle()
    writing.train()
    assert set("".join(written(writing))) <= set(HAIKU)
    assert any(word.is_copy for word in writing["writtenWords"].words)
    assert misfits(writing.window) == []
    for page in ("data", "inside", "results", "compare", "classify"):
        writing.page(page)
        writing.settle()
        if page == "inside":
            assert writing["insidePage"].findChild(WordGrid).words
    assert writing.workspace.messages.current is None


def test_pasted_text_is_learned_or_else_the_names_stay(writing):
    QApplication.clipboard().setText("too few words")
    writing.menu("paste")
    writing.settle()
    assert "at least 5 different words" in writing.workspace.messages.current.text
    assert writing.document.dataset.table.sample == "letters"

    QApplication.clipboard().setText("red green blue pink brown grey")
    writing.menu("paste")
    writing.settle()
    assert writing.document.dataset.group_count == 6
