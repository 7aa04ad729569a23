"""Run by an installed copy, away from the checkout: it opens, trains and finds its files."""

import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

import iris_gui.app
from iris_gui.lessons.plans import bundled_plans
from iris_gui.state.job_queue import JobQueue
from iris_gui.state.preferences import Preferences, default_home

assert Path(iris_gui.app.__file__).is_relative_to(sys.prefix)
command = [Path(sys.executable).with_name("iris-cli"), "train"]
assert b"30 of 30" in subprocess.run(command, capture_output=True, check=True).stdout

for arguments in (
    ["train", "--sample", "digits", "--save", "a.irisproj"],
    ["inspect", "--sample", "photos"],
    ["inspect", "--sample", "sketch"],
    ["inspect", "--sample", "letters"],
    ["report", "a.irisproj", "--save", "a.html"],
):
    subprocess.run([command[0], *arguments], capture_output=True, check=True)

assert len(bundled_plans()) == 3

qt, seen = QApplication([]), {}
Preferences(default_home()).set("language", "ja")


def settle(window):
    qt.processEvents()
    while any(queue.busy for queue in window.workspace.findChildren(JobQueue)):
        qt.processEvents()
    qt.processEvents()


def use_the_window():
    (window,) = (each for each in qt.topLevelWidgets() if each.inherits("QMainWindow"))
    try:
        for name in ("instant", "train"):
            window.findChild(QWidget, name).click()
        settle(window)
        seen["verdict"] = window.findChild(QWidget, "verdict").text()
        seen["icon"] = not window.windowIcon().pixmap(32).isNull()
        for page in ("data", "inside", "results", "compare", "classify"):
            window.show_page(page)
        window.start_lesson(1)
        seen["lesson"] = window.lesson is not None
        window.leave_lesson()
        window.workspace.opener.open_sample("penguins")
        settle(window)
        seen["rows"] = len(window.workspace.document.dataset.rows)
        seen["message"] = window.workspace.messages.current
    finally:
        window.close()


QTimer.singleShot(0, use_the_window)
iris_gui.app.main([])
sys.excepthook = sys.__excepthook__
verdict = seen.pop("verdict")
assert "30 本中、正解は 30" in verdict, verdict
assert seen == {"lesson": True, "icon": True, "rows": 344, "message": None}, seen
print("The installed copy works.")
