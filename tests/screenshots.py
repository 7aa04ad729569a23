"""Remakes the pictures in docs/images: `xvfb-run python -m tests.screenshots`."""

import tempfile
from pathlib import Path

import iris_gui  # noqa: F401  (before NumPy, whose threads it limits)

# isort: split
import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from iris_gui.exports.animation import GifFrame, save_gif
from iris_gui.jobs import run_to_end
from tests.driver import Driver, pump
from tests.lessons.playing import begin, play_by_clicker
from tests.pictures.drawing import draw

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def take(app, name):
    app.settle()
    pump(200)
    app.window.grab().save(str(IMAGES / f"{name}.png"))


def film(app):
    """The real window, ten times a second, from the click on Train to the result."""

    def frame():
        image = app.window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        return GifFrame(image.size().toTuple(), bytes(image.constBits()))

    frames = [frame()]
    app.click("train")
    while app.workspace.trainer.is_training:
        pump(90)
        frames.append(frame())
    run_to_end(save_gif(IMAGES / "training.gif", frames))


def trained_on(app, sample):
    app.workspace.opener.open_sample(sample)
    app.settle()
    app.workspace.trainer.change(seed=1)
    app.train()


def take_all(app):
    def restyle(theme, language):
        app.menu(f"theme_{theme}")
        app.menu(f"language_{language}")
        pump(50)

    app.workspace.trainer.lock_seed(True)
    app.workspace.trainer.change(seed=1)
    restyle("light", "en")
    film(app)
    restyle("light", "ja")
    take(app, "japanese")
    restyle("light", "en")

    trained_on(app, "digits")
    side = app["pad"].paper.width()
    draw(app, [side * np.array([(0.3, 0.25), (0.7, 0.22), (0.58, 0.5), (0.45, 0.82)])])
    take(app, "digits")

    app.sample("Draw your own")
    turns = np.linspace(0, 2 * np.pi, 30)
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    for brush, places in (("C", 0.2 * ring), ("A", 0.85 * ring[5:20]), ("B", -0.8 * ring[6:19])):
        app.click(f"brush{brush}")
        app.drag_in_plot("mapPlot", *places)
    take(app, "drawing")

    trained_on(app, "penguins")
    app.page("data")
    take(app, "data")
    trained_on(app, "wine")
    app.page("results")
    app.click("showFolds")
    app.click("foldsStart")
    take(app, "results")

    trained_on(app, "circles")
    restyle("dark", "en")
    app.page("inside")
    take(app, "inside")

    restyle("light", "en")
    begin(app, 3, step=4)
    play_by_clicker(app)
    take(app, "lesson")


if __name__ == "__main__":
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        take_all(driver := Driver(home))
        driver.close()
