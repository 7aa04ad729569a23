"""Walks through every page of the window, and every section of a page."""

from PySide6.QtWidgets import QWidget

from iris_gui.ui.shell.pages import page_titles
from tests.driver import pump

EXPERIMENTS = ("showFolds", "showImportance", "showRates", "showStarts")
SECTIONS = {
    "inside": ["showNetwork", "showSteps", "showLandscape"],
    "results": ["showTest", "showFolds", "showReview", "showImportance"],
    "compare": ["showCurves", "showRates", "showStarts"],
}


def every_view(app):
    for page in page_titles():
        app.menu(f"{page}Page")
        for section in SECTIONS.get(page, [None]):
            if section:
                if not app.window.findChild(QWidget, section):  # pictures have fewer
                    continue
                app.click(section)
            app.settle()  # a curve that is worked out in the background may still be on its way
            pump(2)
            pump(2)  # a wrapped text's new height takes a second pass of the layouts
            yield section or page


def start_experiment(app, view):
    app.click(view.removeprefix("show").lower() + "Start")
    app.settle()
