"""Photographs and sketches in the real window."""

import shutil

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QLabel

from iris_gui.tables.embedding.table import embedded_images
from tests.driver import LEFT, Driver, pump
from tests.embedding.conftest import copy_photos, other_peoples_sketches, photos_of


@pytest.fixture
def app(qapp, tmp_path):
    driver = Driver(tmp_path / "home")
    yield driver
    driver.close()


def drop_on(app, name, paths):
    data, actions = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    for kind, at in ((QDragEnterEvent, QPoint(9, 9)), (QDropEvent, QPointF(9, 9))):
        event = kind(at, actions, data, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(app[name], event)
    app.settle()


def counts(app):
    return [
        len(app[f"kindPictures{k}"].thumbnails) for k in range(len(app.document.dataset.classes))
    ]


def draw(app, strokes):
    paper = app["pad"].paper
    for stroke in strokes:
        points = (stroke[:: 1 + len(stroke) // 12] + 25) / 305 * paper.width()
        app.drag(app["pad"], *(paper.topLeft() + QPointF(x, y) for x, y in points))


def test_a_folder_is_opened_added_to_trained_on_and_tried(app, folder, tmp_path):
    app.drop(folder)
    assert counts(app) == [5, 5]
    drop_on(app, "kind1", photos_of("tulip")[5:7])
    QGuiApplication.clipboard().setImage(QImage(str(photos_of("daisy")[8])))
    app.menu("pasteInto0")
    app.settle()
    QGuiApplication.clipboard().clear()
    assert counts(app) == [6, 7]

    shutil.copy(photos_of("daisy")[9], folder / "daisy")
    app.workspace.opener.reload()
    app.settle()
    assert counts(app) == [7, 7]
    assert all(image.thumbnail for image in embedded_images(app.document.dataset.table))

    app.train()
    assert "others trained" in app.text("pretrained") and app.text("answer") == "no picture"
    app.drop(photos_of("tulip")[10])
    assert app.text("answer") == "tulip" and app["photo"].heat.max() == 1
    app.menu("sortingCardCopy")
    assert "no export holds" in app.workspace.messages.current.text
    assert QGuiApplication.clipboard().image().isNull()
    app.click("heatMap", QPointF(6, app["heatMap"].height() / 2))
    assert app["photo"].heat is None and app["photo"].thumbnail

    app.drop(copy_photos(tmp_path / "new", 3, ["tulip"]) / "tulip")
    assert [each.text for each in app["classifiedPictures"].thumbnails] == 3 * ["tulip"]
    for page in ("data", "inside", "results", "compare", "classify"):
        app.page(page)
        labels = [each.text() for each in app.window.findChildren(QLabel) if each.isVisible()]
        assert not any("feature_" in text for text in labels)
    app.menu("exportPage")
    assert "pretrained first stage" in app.workspace.messages.current.text


def test_from_a_blank_start_it_learns_sketches_as_they_arrive(app, tmp_path):
    sketches = other_peoples_sketches()
    app.sample("Your own sketches")
    assert counts(app) == [10, 10, 10] and not app["addTo0"].isEnabled()
    app.window.resize(900, 540)
    pump()
    before, shown = app["kindPictures0"].thumbnails, len(app["kindPictures0"].frames())
    app.click("nextPictures0")
    assert shown < 10 and app["kindPictures0"].thumbnails[0] is before[shown]
    app.click("startBlank")
    app.settle()
    app.click("removeKind0")
    app.settle()
    app.type("kindName0", "hut")
    app.press(Qt.Key.Key_Return)
    app.settle()
    assert app.document.dataset.classes == ("hut", "star") and not app["removeKind0"].isEnabled()

    for kind, name, index in [(0, "house", 0), (0, "house", 1), (1, "star", 0), (1, "star", 1)]:
        assert app.text("verdict") == "Draw a few of each kind"
        draw(app, sketches[name][index])
        app.click(f"addTo{kind}")
        app.settle()
        assert not app["pad"].strokes
    assert counts(app) == [2, 2] and app.snapshot.is_trained
    assert len(app.document.dataset.table) == 4

    draw(app, sketches["star"][2])
    assert app.text("answer") == "star"
    app.click("addTo1")
    app.settle()
    assert counts(app) == [2, 3] and len(app.document.project.runs) == 1
    app.menu("undo")
    app.settle()
    assert counts(app) == [2, 2] and app.snapshot.is_trained

    app.click("addKind")
    app.settle()
    app.workspace.saver.save(path := tmp_path / "sketches.irisproj")
    app.settle()
    app.sample("Iris")
    app.drop(path)
    assert counts(app) == [2, 2, 0] and app.snapshot.is_trained
    app.click("kindPictures0", app["kindPictures0"].frames()[0].center())
    app.click("removePicture")
    app.settle()
    assert counts(app) == [1, 2, 0] and app.text("verdict") == "Draw a few of each kind"
    app.workspace.saver.save()
    app.settle()
    app.sample("Iris")
    app.drop(path)
    assert counts(app) == [1, 2, 0] and app.text("verdict") == "Draw a few of each kind"
