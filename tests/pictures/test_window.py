import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from iris_gui.analysis.images.projections import interleave_classes
from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.training.snapshot import take_snapshot
from iris_gui.ui.panels.images.rendering import image_icon
from tests.driver import pump, until
from tests.pictures.drawing import draw, read
from tests.pictures.strokes import DASH, DOODLES, KEPT_BACK, digit, digits, scribble
from tests.pictures.tables import large_csv
from tests.ui.fitting import misfits

SEVEN = [np.array([[40, 40], [140, 40], [90, 170]])]
CROSS = [np.array([[30, 30], [150, 170]]), np.array([[150, 30], [30, 170]])]


def test_nine_drawn_digits_in_ten_are_read_and_scribbles_are_not(digits_app):
    app, random = digits_app, np.random.default_rng(0)
    side = app["pad"].paper.width()
    right = [read(app, strokes) == str(n) for n, strokes in digits(KEPT_BACK, 6, random, side)]
    assert np.mean(right) >= 0.9
    assert read(app, scribble(0, random, side)) == "not sure"
    assert "scribble" in app.text("reason")
    assert read(app, DASH) == "not sure"
    assert "flatter" in app.text("reason")
    assert read(app, DOODLES["sun"]) == "not sure"
    assert "too many lines" in app.text("reason")


def test_the_pad_follows_a_mouse_a_finger_and_the_keys(digits_app):
    app, pad = digits_app, digits_app["pad"]
    draw(app, SEVEN, lift=False)
    until(lambda: app.text("answer") == "7", 2)
    app.click("clearPad")
    assert (app.text("answer"), pad.strokes) == ("nothing drawn", [])

    screen = QTest.createTouchDevice()
    places = [*SEVEN[0].tolist(), (150, 150)]
    first, second, third, palm = (pad.mapTo(app.window, QPoint(x, y)) for x, y in places)
    touch = QTest.touchEvent(window := app.window.windowHandle(), screen, False)
    touch.press(0, first, window).commit()
    touch.move(0, second, window).press(1, palm, window).commit()  # a palm comes down
    touch.move(0, third, window).release(1, palm, window).commit()
    touch.release(0, third, window).commit()
    assert (app.text("answer"), len(pad.strokes)) == ("7", 1)

    draw(app, CROSS[:1])
    QTest.keyClick(pad, Qt.Key.Key_Backspace)
    assert (app.text("answer"), len(pad.strokes)) == ("7", 1)
    assert read(app, [np.array([[50, 50]])]) == "not sure"


def test_a_correction_is_learned_at_once_saved_and_undone(digits_app, tmp_path):
    app, before = digits_app, digits_app.snapshot
    assert read(app, SEVEN) == "7"
    app.click("teach1")
    app.settle()
    after = app.snapshot
    assert app.text("answer") == "1"
    assert len(after.dataset.table) == len(before.dataset.table) + 1
    assert np.array_equal(after.test_rows, before.test_rows)
    assert after.epoch == before.epoch
    assert after.score.correct > 0.95 * after.score.total
    assert not app["teach1"].isEnabled()
    assert "test digits right" in app.text("verdict")

    run_to_end(save_project(app.document.project, tmp_path / "taught.irisproj"))
    run = run_to_end(open_project(tmp_path / "taught.irisproj")).shown_run.run
    assert np.array_equal(take_snapshot(run).predictions.outputs, after.predictions.outputs)

    app.workspace.history.undo()
    app.settle()
    assert (app.text("answer"), app.snapshot.dataset) == ("7", before.dataset)


def test_every_page_shows_pictures_and_fits(app):
    app.window.resize(1024, 700)
    assert image_icon(app.snapshot.split, 0) is None
    app.sample("Handwritten digits")
    assert not image_icon(app.snapshot.split, 0).isNull()
    pump(20)
    assert not misfits(app.window)
    random_tiles = app["weightPictures"].tiles
    app.train()
    assert not np.array_equal(app["weightPictures"].tiles, random_tiles)
    draw(app, SEVEN)
    assert app["nearestPictures"].thumbnails[0].text == "7"
    assert not misfits(app.window)
    app.menu("allLayers")
    pump()
    assert app["layer"].isVisible()

    app.page("inside")
    places = app["hiddenMap"].places
    kinds = app.snapshot.test_targets[interleave_classes(app.snapshot.test_targets.astype(int))][
        : len(places)
    ]
    within = np.mean([places[kinds == kind].var(axis=0).sum() for kind in range(10)])
    assert within < places.var(axis=0).sum() / 4
    assert not misfits(app.window)

    app.page("results")
    score = app.snapshot.score
    assert len(app["mistakes"].thumbnails) == score.total - score.correct
    app.click("mistakes", QPointF(20, 20))
    assert "kept back for the test" in app.text("reason")
    assert app["pad"].strokes == []
    assert not misfits(app.window)

    app.sample("Iris")
    assert app["measurement0"].isVisible()


def test_a_user_s_own_larger_pictures_get_the_pad_and_can_be_taught(app, write):
    app.drop(write("mine.csv", large_csv(200)))
    app.train(6)
    read(app, digit(KEPT_BACK[0][0], np.random.default_rng(0)))
    assert app["seen"].thumbnails[0].image.shape == (28, 28)
    read(app, CROSS)
    app.click("teach3")
    app.settle()
    assert app.text("answer") == "3"
