"""Opening a table shows it at once, under its decisions and questions."""

import numpy as np
import pytest

from tests.driver import pump
from tests.making import text_of
from tests.tables.test_reading import FIXTURES
from tests.ui.fitting import misfits

AMBIGUOUS = "tree,size,soil\n" + "".join(
    f"{('oak', 'elm')[i % 2]},{i * 7 % 24}.5,{('clay', 'clay', 'sand')[i % 3]}\n" for i in range(24)
)


def page(app):
    return app["pages"].current


def is_asking(app):
    return app["targetTile"].property("asking")


def test_a_doubtful_table_is_on_screen_with_the_likeliest_target_and_train_accepts_it(app, write):
    app.drop(write("trees.csv", AMBIGUOUS))
    assert page(app) == "data" and not app["messageBar"].isVisible()
    assert app.cells("dataTable")[0][1:] == ["clay", "oak", "0.5"]
    assert [app.text(f"useLabel{i}") for i in range(3)] == ["soil", "tree", "size"]
    assert is_asking(app) and app["useLabel0"].isChecked()
    app.train(2)
    assert page(app) == "train" and app.snapshot.is_trained
    assert app.snapshot.dataset.classes == ("clay", "sand")
    app.page("data")
    assert not is_asking(app) and app["classColumn"].currentText() == "soil"
    app.train(2)
    assert page(app) == "data"


def test_another_answer_takes_one_click_and_can_be_undone(app, write):
    def checked():
        app.settle()
        return [app[f"useLabel{i}"].isChecked() for i in range(3)]

    app.drop(write("trees.csv", AMBIGUOUS))
    app.click("useLabel1")
    assert checked() == [False, True, False] and app.text("targetValues") == "elm (12), oak (12)"
    app.click("useLabel1")
    assert checked() == [False, True, False]
    app.menu("undo")
    assert checked() == [True, False, False]


def test_the_decisions_are_told_in_plain_words(app):
    app.drop(FIXTURES / "cases" / "subject-number-repeated.csv")
    assert not is_asking(app) and app["classColumn"].currentText() == "group"
    assert app.text("splitText").startswith("On 18 rows, kept back by “subject”")
    assert app.text("leftOut") == "subject: it names the subject of each row"


@pytest.mark.parametrize("content", ["", "colour\n" + "red\nblue\n" * 5], ids=["fatal", "fixable"])
def test_a_train_that_was_meant_for_a_file_that_fails_trains_nothing(app, write, content):
    app.drop(write("bad.csv", content), wait=False)
    app.click("train")
    app.settle()
    assert "bad.csv" in app.text("message") and not app.document.project.runs


def test_nothing_trains_while_a_file_waits_for_its_format(app, write):
    app.drop(write("trees.csv", AMBIGUOUS.replace(",", "~")))
    assert not app["train"].isEnabled()
    app.workspace.trainer.toggle()
    app.settle()
    assert not app.document.project.runs and "trees.csv" in app.text("message")
    app.click("dismiss")
    app.train(1)
    assert app.snapshot.is_trained


def test_a_class_that_cannot_be_learned_is_explained_over_its_own_table(app):
    app.drop(FIXTURES / "cases" / "one-class.csv")
    assert "single class in column 3 (kind)" in app.text("message")
    assert app.document.dataset.table.name == "one-class.csv" and is_asking(app)


@pytest.mark.parametrize("answer", ["classifyInstead", "openAsTable"])
def test_rows_without_their_class_do_not_replace_a_trained_network_unasked(
    app, write, iris_text, answer
):
    app.train(1)
    app.drop(write("new.csv", "\n".join(x.rpartition(",")[0] for x in iris_text.splitlines())))
    assert app.snapshot.is_trained
    app.click(answer)
    app.settle()
    expected = ("classify", True) if answer == "classifyInstead" else ("data", False)
    assert (page(app), app.snapshot.is_trained) == expected


def test_a_reload_that_loses_the_target_says_so_beside_the_table(app, write):
    lines = AMBIGUOUS.splitlines()
    labelled = [f"{line},{'xy'[i % 5 > 2] if i else 'class'}" for i, line in enumerate(lines)]
    app.drop(write("trees.csv", "\n".join(labelled)))
    app.train(1)
    write("trees.csv", AMBIGUOUS)
    app.workspace.opener.reload()
    app.settle()
    assert page(app) == "data" and "column to predict is gone" in app.text("message")
    assert app["classColumn"].currentText() == "soil"


@pytest.mark.parametrize(("language", "size"), [("en", (1024, 768)), ("ja", (1090, 540))])
def test_many_questions_and_long_names_leave_the_table_in_sight(app, write, language, size):
    values = np.random.default_rng(0).normal(5, 1, (6, 40)).round(2)
    values[:, 7] = 999
    columns = {f"長い名前 {word} measured": x for word, x in zip("abcdef", values, strict=True)}
    app.window.set_preference("language", language)
    app.window.resize(*size)
    pump(20)
    app.drop(write("wide.csv", text_of(id=range(40), unit=[1] * 40, **columns)))
    pump(20)
    assert is_asking(app) and misfits(app.window) == []
    assert app["dataTable"].viewport().height() >= 4 * app["dataTable"].rowHeight(0)
    app.click("remedy1")
    app.settle()
    assert app["questions"].height() == 0
