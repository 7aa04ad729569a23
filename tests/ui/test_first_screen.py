"""The score card, the reasons for an answer, and pictures that agree with the numbers."""

import csv
import re
from decimal import Decimal

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

import iris_gui
from iris_gui.state import pacing
from iris_gui.ui.kit.canvas import Canvas
from iris_gui.ui.kit.markers import class_marker
from tests.driver import pump, until
from tests.making import text_of
from tests.ui.fitting import misfits, painted_texts


def number(text):
    return Decimal(text.replace("−", "-").replace(",", "").rstrip("%"))


def painted_column(app, output):
    """The figures in one column of the score card, from the top."""
    columns = app["scoreColumns"]
    width = columns.width() / len(columns.headings)
    own = [
        (box.top(), box.left(), text)
        for text, box in painted_texts(columns)
        if box.left() // width == output
    ]
    return [text for *_, text in sorted(own) if re.fullmatch(r"−?[\d.]+%?|–", text)]


def test_the_sums_on_screen_can_be_done_by_hand(app):
    app.train()
    app.fill_form("6.4", "2.9", "4.9", "1.8")
    weights, totals = app.cells("weightTable"), []
    for output in range(3):
        *figures, total, percent = map(number, painted_column(app, output))
        points = figures[1::2]
        assert figures[::2] == [Decimal(row[output]) for row in weights]
        for row, value in enumerate(["6.4", "2.9", "4.9", "1.8", "1"]):
            product = Decimal(value) * Decimal(weights[row][output])
            assert abs(product - points[row]) <= Decimal("0.005")
        assert sum(points) == total
        totals.append((float(total), float(percent)))
    powers = np.exp([total for total, _ in totals])
    assert 100 * powers / powers.sum() == pytest.approx([p for _, p in totals], abs=1.5)
    assert (app.text("answer"), powers.argmax()) == ("virginica", 2)


def test_the_two_output_networks_head_their_columns_with_questions(app):
    for preset in ("Original", "Repaired"):
        app.choose("preset", preset)
        app.train(3)
        assert [each.title for each in app["scoreColumns"].headings] == [
            "setosa or versicolor?",
            "setosa?",
        ]


def test_a_track_has_the_colour_of_the_answer_at_each_place(app):
    app.train()
    slider = app["slider3"]
    track, seen = slider.track, set()
    for end, key in ((0, Qt.Key.Key_Home), (-1, Qt.Key.Key_End)):
        slider.setFocus()
        app.press(key)
        prediction = app.workspace.scene.prediction
        assert track.colours[end] == class_marker(int(prediction.y_pred[0])).colour
        assert track.abstains[end] == (app.text("answer") == "not sure")
        seen.add(track.colours[end])
    assert len(seen) == 2 and any(track.abstains) and not all(track.abstains)


def test_slow_marks_the_true_kind_and_shows_each_nudge_where_it_happened(app, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_ROW_SECONDS", 0.4)
    before = np.array(app.weights_shown())
    app.click("slow")
    app.click("train")
    until(lambda: app.text("verdict").startswith("It guessed"))
    app.click("train")
    columns, scene = app["scoreColumns"], app.workspace.scene
    if scene.snapshot.update > 1:  # a busy machine has let a frame pass
        before = scene.split.encoder.to_raw_weights(
            scene.snapshot.run.weights_at(0, scene.snapshot.update - 1).reshape(before.shape)
        )
    changes = (np.array(app.weights_shown()) - before)[:-1]
    assert list(columns.nudges.values()) == pytest.approx([changes[c] for c in columns.nudges])
    assert max(map(abs, columns.nudges.values())) == pytest.approx(np.abs(changes).max())
    marked = [bool(result.badge) for result in columns.results]
    assert marked.index(True) == scene.dataset.targets[scene.example.row] and sum(marked) == 1


def test_a_kind_s_picture_fills_the_card_and_one_switch_draws_it_as_a_network(app):
    app.train()
    app.click("scoreColumns", QPointF(app["scoreColumns"].width() - 40, 20))
    assert app.text("answer") == "virginica" and app.text("reason").startswith("Really virginica")
    app.click("showWiring")
    texts = [text for text, _ in painted_texts(app["cardDiagram"])]
    assert f"+{app.weights_shown()[3][2]:.2f}" in texts and "virginica" in texts


def test_not_sure_never_stands_beside_a_high_percentage(app):
    app.train()
    app.fill_form("6.7", "3.1", "44", "2.4")
    assert app.workspace.scene.prediction.outputs.max() > 0.999
    assert (app.text("answer"), painted_column(app, 2)[-1]) == ("not sure", "–")
    app.page("classify")
    assert [bar.text for bar in app["answerBars"].bars] == ["–"] * 3
    assert not app["contributions"].steps


def words_on_screen(window):
    texts = [action.text() for action in window.menuBar().actions()]
    for each in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if isinstance(each, QLabel | QAbstractButton):
            texts.append(each.text())
        elif isinstance(each, QComboBox):
            texts.append(each.currentText())
        elif isinstance(each, QTabBar):
            texts += map(each.tabText, range(each.count()))
        elif isinstance(each, Canvas):
            texts += [text for text, _ in painted_texts(each)]
    return re.findall(r"[A-Za-z][A-Za-z&']+", " ".join(texts))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_first_screen_has_few_words_and_fits_a_school_laptop(app, language):
    app.menu(f"language_{language}")
    app.window.resize(1090, 540)
    for act in (str, app.train, lambda: app.fill_form("6.7", "3.1", "44")):
        act()
        pump(20)
        assert app.window.size().toTuple() == (1090, 540) and not misfits(app.window)
        assert len(words_on_screen(app.window)) <= 170


def step_figures(app):
    return [number(step.text.split()[0].replace("+", "")) for step in app["contributions"].steps]


@pytest.mark.parametrize(("table", "unit"), [("penguins", 100), ("cars", 1)])
def test_the_reasons_add_up_and_are_those_of_the_python_api(app, tmp_path, table, unit):
    app.workspace.opener.open_sample(table)
    app.settle()
    app.train(20)
    (chosen,) = app.snapshot.test_rows[~app.snapshot.predictions.abstains][:1]
    app.workspace.focus.select([chosen])
    baseline, *parts, total = step_figures(app)
    assert baseline + sum(parts) == total
    assert [abs(part) for part in parts[:2]] == sorted(map(abs, parts), reverse=True)[:2]

    app.workspace.saver.save(path := tmp_path / "saved.irisproj")
    app.settle()
    row = {column.name: column.cell_text(chosen) for column in app.snapshot.dataset.features}
    explanation = iris_gui.load(path).explain([row])
    largest = max(explanation.contributions[0], key=abs)
    assert float(parts[0]) == pytest.approx(unit * largest, abs=unit / 100 if unit > 1 else 0.1)


def test_the_saved_sheet_has_the_reasons_that_were_on_screen(app, choose_file):
    app.choose("preset", "Hidden layer")
    app.train(30)
    app.page("classify")
    app.fill_form("6.7", "3.1", "5.6", "2.4")
    _, largest, *_ = app["contributions"].steps
    QApplication.clipboard().setText("6.7\t3.1\t5.6\t2.4\n")
    app.click("classifyPasted")
    app.settle()
    path = choose_file("out.csv")
    app.click("saveExplained")
    app.settle()
    (row,) = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    (name,) = (key for key in row if key.endswith(": " + largest.name.split(":")[0]))
    assert 100 * float(row[name]) == pytest.approx(largest.end - largest.start)


def mostly_noise(rows, columns):
    random = np.random.default_rng(0)
    values = {f"c{i}": random.normal(size=rows).round(2) for i in range(columns)}
    return values, np.where(values[f"c{columns - 2}"] > 0, "up", "down")


def test_the_column_that_matters_comes_first_and_a_missing_value_is_called_missing(app, write):
    values, kinds = mostly_noise(200, 9)
    app.drop(write("noise.csv", text_of(**values, **{"class": kinds})))
    app.train(30)
    app.page("train")
    until(
        lambda: app["measurement7"].mapTo(app.window, QPointF()).y() < top_of(app, "measurement0")
    )
    fields = [each for each in app["form"].findChildren(QLineEdit) if each.isVisible()]
    assert (
        min(fields, key=lambda each: top_of(app, each.objectName())).objectName() == "measurement7"
    )
    app.type("measurement7", "2")
    assert app["contributions"].steps[1].name == "c7: 2"
    app.type("measurement0", "")
    app.window.resize(1280, 1000)
    pump(20)
    assert "c0: missing" in [step.name for step in app["contributions"].steps]


def top_of(app, name):
    return app[name].mapTo(app.window, QPointF()).y()


def test_a_wide_table_s_reasons_come_from_the_background_and_are_never_stale(app, write):
    values, kinds = mostly_noise(60, 1200)
    app.drop(write("wide.csv", text_of(**values, **{"class": kinds})))
    app.train(3)
    app.page("train")
    app.settle()
    assert app["contributions"].steps
    app.workspace.focus.set_values({0: 0.5})
    assert not app["contributions"].steps
    until(lambda: app["contributions"].steps)
    assert step_figures(app)[-1] == round(100 * app.workspace.scene.prediction.outputs.max())
    assert app["contributions"].steps[-2].name.endswith("other columns")


def test_a_map_is_drawn_only_where_it_agrees_with_its_dots(app, write):
    app.train()
    assert app["mapPlot"].isVisible()
    app.sample("Penguins")
    app.train()
    assert app["sorting"].isVisible() and not app.window.findChild(QWidget, "mapPlot")

    # Three columns all but lie in a plane, so a map is foretold. The class is in what is left.
    a, b, rest = np.random.default_rng(0).normal(size=(3, 300))
    kinds = np.where(rest > 0, "over", "under")
    app.drop(write("thin.csv", text_of(a=a, b=b, c=a + b + rest / 2, **{"class": kinds})))
    app.page("train")
    assert app["mapPlot"].isVisible()
    app.train()
    assert app.snapshot.score.skill > 0.8 and app["sorting"].isVisible()


def test_the_strip_shows_every_class_with_its_fair_share_of_mistakes(app, write):
    random = np.random.default_rng(0)
    kinds = (random.random(4000) < 0.25).astype(int)
    a, b, c = (kinds + random.normal(size=(3, 4000))).round(3)
    app.drop(write("long.csv", text_of(a=a, b=b, c=c, **{"class": np.array(["no", "yes"])[kinds]})))
    app.train(2)
    app.page("train")
    bars, snapshot = app["outputBars"], app.snapshot
    errors = snapshot.predictions.y_pred != snapshot.test_targets
    for position in (0, app["barsScroll"].maximum()):
        app["barsScroll"].setValue(position)
        in_view = np.array([bars.slot_of(row) is not None for row in range(len(errors))])
        for kind in (0, 1):
            own = snapshot.test_targets == kind
            assert (own & in_view).sum() > 10
            assert errors[own & in_view].mean() == pytest.approx(errors[own].mean(), abs=0.08)
