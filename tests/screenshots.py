"""Remakes the pictures in docs/images: `xvfb-run python -m tests.screenshots`."""

import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.driver import Driver, pump

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def take_all(app):
    def take(name):
        app.settle()
        pump(200)
        app.window.grab().save(str(IMAGES / f"{name}.png"))

    def restyle(theme, language):
        app.menu(f"theme_{theme}")
        app.menu(f"language_{language}")
        pump(50)

    app.workspace.trainer.lock_seed(True)
    app.workspace.trainer.change(seed=1)
    restyle("light", "en")
    app.train()
    take("training")
    restyle("light", "ja")
    take("japanese")
    restyle("light", "en")

    app.page("steps")
    app["timeline"].setValue(0)
    for _ in range(5):
        app.click("stepNext")
    take("steps")

    app.type("learningRate", "0.01")
    app.train()
    app.choose("preset", "Article, as written")
    app.train()
    app.page("compare")
    app.click("showRates")
    app.click("ratesStart")
    take("compare")

    app.sample("Palmer penguins")
    app.workspace.trainer.change(seed=1)
    app.page("data")
    app.train()
    take("data")

    app.sample("Spirals")
    app.workspace.trainer.change(seed=1)
    restyle("dark", "en")
    app.page("map")
    app.train()
    app.fill_form("0.5", "-0.6")
    take("map")


if __name__ == "__main__":
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        take_all(driver := Driver(home))
        driver.close()
