from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from iris_gui.jobs import as_job
from iris_gui.state import workspace
from iris_gui.state.job_queue import JobRequest
from iris_gui.tables.samples import sample_text
from tests.driver import pump, until
from tests.making import article_file, write_blobs


def test_the_article_s_file_opens_and_trains(app, write, choose_file):
    choose_file(write("iris3.csv", article_file()).name)
    app.click("open")
    app.settle()
    assert app.text("tableButton") == "iris3.csv, 150 flowers"
    app.train()
    assert app.text("verdict") == "30 of 30 test flowers right; guessing gets 10"
    assert app.workspace.preferences.recent_files()[0].name == "iris3.csv"


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "cannot be opened"), (b"", "empty"), (bytes(range(256)), "binary"),
     ("a,kind\n" + "1.5,x\n1.5,y\n" * 3, "no column is left")],
    ids=range(4),
)  # fmt: skip
def test_bad_input_is_explained_and_what_was_open_stays(app, write, tmp_path, content, words):
    app.train(5)
    before = app.snapshot
    app.drop(tmp_path / "bad.csv" if content is None else write("bad.csv", content))
    assert "bad.csv" in app.text("message") and words in app.text("message")
    assert app.snapshot is before


def test_a_bad_cell_is_named_and_marked(app, write, iris_text):
    app.drop(write("typed.csv", iris_text.replace("\n4.7,3.2,1.3", "\n4.7,x,1.3")))
    assert app.text("questionText").startswith("On line 4, column 2 (sepal_width)")
    app.click("nextProblem")
    cell = app["dataTable"].currentIndex()
    assert cell.data() == "x" and cell.data(Qt.ItemDataRole.BackgroundRole)


def test_the_reading_can_be_overruled(app, write, iris_text):
    app.drop(
        write(
            "r.csv",
            iris_text.replace("setosa", "ирис").replace("species", "вид я").encode("cp1251"),
        )
    )
    app.settle()
    assert "ирис" in app.document.dataset.classes
    app.page("data")
    app.click("reading")
    app.choose("encoding", "Mac Roman")
    app.settle()
    assert "ирис".encode("cp1251").decode("mac_roman") in app.document.dataset.classes


def test_cells_can_be_pasted(app):
    QApplication.clipboard().setText(sample_text("wine").replace(",", "\t"))
    app.menu("paste")
    app.settle()
    assert app.text("tableButton") == "Pasted cells, 178 rows"


def test_reading_can_be_cancelled(app, tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "SLOW_SECONDS", -1)
    app.drop(write_blobs(tmp_path / "big.csv", 20_000, 10), wait=False)
    app["cancel"].click()
    app.workspace.commands.flush()
    assert app.document.dataset.is_iris


def test_opening_in_mid_run_never_mixes_two_runs(app, write):
    app.start_long_run()
    app.drop(write("wine.csv", sample_text("wine")))
    pump(60)
    assert (app.text("verdict"), app.text("train"), app.document.project.runs) == (
        "Not trained yet",
        "Train",
        (),
    )
    assert len(app.workspace.autosave.copies.available()) == 1  # the interrupted run is not lost


def test_an_unexpected_error_is_shown_and_logged(app, caplog):
    app.workspace.clipboard_queue.start(JobRequest(as_job(lambda: 1 / 0), print))
    app.settle()
    assert "ZeroDivisionError" in app.text("message") and "Traceback" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("action", "name", "start"),
    [("exportWeights", "w.csv", "\ufeffLayer,"), ("exportHistory", "h.csv", "\ufeffEpoch,"),
     ("exportOutputs", "o.csv", "\ufeffLine,"), ("exportPage", "p.html", "<!doctype"),
     ("exportOnnx", "m.onnx", "\x08"), ("exportReport", "r.html", "<!doctype"),
     ("exportWeights", "w.xlsx", "PK")],
    ids=range(7),
)  # fmt: skip
def test_exports(app, choose_file, action, name, start):
    app.train(3)
    path = choose_file(name)
    app.menu(action)
    app.settle()
    assert path.read_bytes().startswith(start.encode())
    assert app.text("message") == f"Saved {name}."


def dark_pixels(image):
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)
    return np.argwhere(rows[:, : grey.width()] < 235) / (grey.height(), grey.width())


@pytest.mark.parametrize(
    ("page", "card"),
    [
        ("train", "errorCard"),
        ("train", "barsCard"),
        ("train", "mapCard"),
        ("results", "confusionCard"),
    ],
)
def test_a_plot_is_saved_at_the_chosen_size_alike_as_png_and_svg(app, choose_file, page, card):
    app.train(20)
    app.page(page)
    app.menu(f"{card}Copy")
    assert len(dark_pixels(QApplication.clipboard().image()))
    pump(20)
    before = app[card].grab().toImage()
    for name in ("plot.png", "plot.svg"):
        choose_file(name)
        QTimer.singleShot(
            0, lambda: (app["pictureWidth"].setValue(12.7), app["pictureSize"].accept())
        )
        app.menu(f"{card}Save")
    png, svg = choose_file("plot.png"), choose_file("plot.svg")
    app.settle()
    image = QImage(str(png))
    assert (image.width(), round(image.dotsPerMeterX() * 0.0254)) == (1500, 300)
    assert np.ptp(dark_pixels(image), axis=0).min() > 0.85  # it fills the picture
    app.click("dismiss")
    until(lambda: app[card].grab().size() == before.size(), 10)  # as the message bar makes way
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    drawn = QImage(image.size(), QImage.Format.Format_RGB32)
    drawn.fill(Qt.GlobalColor.white)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(svg)).render(painter)
    assert dark_pixels(drawn).mean(axis=0) == pytest.approx(
        dark_pixels(image).mean(axis=0), abs=0.05
    )


def test_a_word_taken_as_a_gap_can_be_made_a_value(app, write):
    app.drop(write("birds.csv", sample_text("penguins")))
    app.train(2)
    app.page("data")
    app.click("remedy0")
    app.settle()
    assert "NA" in app.document.dataset.table.columns[6].categories
    assert len(app.document.project.runs) == 1


def test_a_slipped_decimal_is_named_and_one_click_makes_it_a_gap(app, write, iris_text):
    app.drop(write("slip.csv", iris_text.replace("\n4.7,3.2,1.3", "\n470,3.2,1.3")))
    assert "line 4" in app.text("questionText") and "470" in app.text("questionText")
    app.click("remedy0")
    app.settle()
    assert np.isnan(app.document.dataset.features[0].values[2])
    app.menu("undo")
    app.settle()
    assert app.document.dataset.features[0].values[2] == 470


def test_a_percentage_means_the_same_in_the_form(app, write):
    rows = "".join(f"{n}%,{n % 7}.5,{'pass' if n > 50 else 'fail'}\n" for n in range(5, 95, 2))
    app.drop(write("school.csv", "attendance,hours,class\n" + rows))
    app.page("train")
    assert app.text("measurement0").endswith("%")
    app.fill_form("27%")
    assert app.workspace.focus.values[0] == 0.27


def test_cells_and_sheets_suit_a_decimal_comma_spreadsheet(app, choose_file):
    app.train(3)
    usual = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    try:
        app["weightTable"].copy()
        path = choose_file("weights.csv")
        app.menu("exportWeights")
        app.settle()
    finally:
        QLocale.setDefault(usual)
    weight = repr(app.weights_shown()[0][0]).replace(".", ",")
    assert f"\t{weight}\t" in QApplication.clipboard().text()
    assert f";{weight}\n" in path.read_text(encoding="utf-8-sig")
