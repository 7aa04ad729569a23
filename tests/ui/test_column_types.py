import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from iris_gui.ui.shell.pages import page_titles
from tests.column_types import text_of_every_type
from tests.making import text_of


def dated(path, form):
    days = np.random.default_rng(0).integers(1, 13, (40, 2)).tolist()
    dates = [form.format(day=day, month=month) for day, month in days]
    path.write_text(text_of(when=dates, label=["early" if day < 7 else "late" for day, _ in days]))
    return path


def test_every_type_is_entered_in_the_form(app, tmp_path):
    (path := tmp_path / "trips.csv").write_text(text_of_every_type())
    app.drop(path)
    app.train(3)
    app.type("measurement0", "5 July 1969")
    app.type("measurement1", "3:07")
    app.type("measurement4", "1:15 PM")
    app["measurement2"].showPopup()
    for option, is_wanted in enumerate([True, False, True]):
        if (box := app[f"measurement2_{option}"]).isChecked() != is_wanted:
            box.click()
            app.settle()
    QApplication.activePopupWidget().close()
    assert app.workspace.scene.values[[0, 1, 2, 4]].tolist() == [-180, 187, 0b101, 47_700]
    assert app["measurement2"].currentText() == "Bike, Tram"


def test_a_new_category_is_entered_as_other_and_answered_as_in_a_file(app, tmp_path):
    towns = ["Ely", "Rye"] * 40 + [f"Hamlet {letter}" for letter in "ABCDEFGHIJ"] * 3
    size = np.random.default_rng(0).normal(size=len(towns)).round(2)
    label = np.where(size + np.char.startswith(towns, "H") > 0.3, "high", "low")
    (path := tmp_path / "towns.csv").write_text(text_of(town=towns, size=size, label=label))
    app.drop(path)
    app.train(3)
    app.choose("measurement0", "(other)")
    app.type("measurement1", "0.5")
    for page in page_titles():
        app.page(page)
    assert app["measurement0"].currentText() == "(other)"
    (new := tmp_path / "new.csv").write_text("town,size\nLooe,0.5\n,0.5\n")
    app.workspace.file_predictor.predict_file(new)
    app.settle()
    unheard_of, blank = app.workspace.file_predictor.result.predictions.outputs
    assert app.workspace.scene.prediction.outputs[0] == pytest.approx(unheard_of)
    assert blank != pytest.approx(unheard_of)


def test_a_date_that_could_be_swapped_gets_a_question(app, tmp_path):
    app.drop(dated(tmp_path / "visits.csv", "{day}/{month}/2024"))
    assert (
        app.text("questionText")
        == "In column 1 (when), does “11/8/2024” begin with the day or with the month?"
    )
    for button, meant in (("dayFirst1", "2024-11-08"), ("dayFirst0", "2024-08-11")):
        app.click(button)
        app.settle()
        assert app.workspace.scene.dataset.features[0].cell_text(0) == meant


def test_so_does_one_in_a_file_to_classify(app, tmp_path):
    app.drop(dated(tmp_path / "visits.csv", "2024-{month}-{day}"))
    app.train(3)
    (new := tmp_path / "new.csv").write_text("when,note\n2/1/1970,x\n")
    app.workspace.file_predictor.predict_file(new)
    app.settle()
    actions = dict(app.workspace.messages.current.actions)
    assert app.workspace.file_predictor.result is None
    actions["Month first"]()
    app.settle()
    assert app.workspace.file_predictor.result.features[0].tolist() == [31]
