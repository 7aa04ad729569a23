"""Every feature on six sizes of table: its time, and the longest that it holds the window.

Needs a display. Each table gets a process of its own, so that its peak memory can be read.
"""

import gc
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.measuring import blobs, digits

# isort: split
import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from iris_gui.exports.report import save_report
from iris_gui.exports.rows import batch_prediction_rows
from iris_gui.exports.sheets import save_sheet
from iris_gui.exports.takeaway import save_takeaway
from tests.driver import Driver, pump

TABLES = {
    "iris": lambda: Path("data/iris.csv").absolute(),
    "digits": digits,
    "100,000 x 20": lambda: blobs(100_000),
    "1,000,000 x 20": lambda: blobs(1_000_000),
    "10,000 x 784": lambda: blobs(10_000, 784, 10),
    "100 x 30,000": lambda: blobs(100, 29_999),
}


def window_features(app, path, folder):
    workspace = app.workspace

    def experiment(name):
        app.click(f"show{name.title()}")
        app.settle()
        app.click(f"{name}Start")

    def export(name, job):
        workspace.saver.export(folder / name, job(folder / name))

    def classified(target):
        return save_sheet(target, batch_prediction_rows(workspace.file_predictor.result))

    yield "open", lambda: app.drop(path, wait=False)
    yield "train", app.train
    yield "take-away", lambda: export("p.html", partial(save_takeaway, app.snapshot))
    yield (
        "report",
        lambda: export("r.html", partial(save_report, app.document.project, app.snapshot)),
    )
    yield "form", lambda: workspace.focus.set_values({0: 1.5})
    for page in ("data", "inside", "results"):
        yield f"{page} page", partial(app.page, page)
    yield "importance", lambda: experiment("importance")
    app.page("inside")
    for section in ("Steps", "Landscape"):
        yield section.lower(), partial(app.click, f"show{section}")
    app.page("train")
    yield "rewind", lambda: app["timeline"].setValue(7000)
    app.type("epochs", "2")  # the comparisons grow with the epochs, so two are enough to time
    app.page("results")
    yield "5 folds", lambda: experiment("folds")
    yield "compare page", partial(app.page, "compare")
    yield "rates", lambda: experiment("rates")
    yield "100 starts", lambda: experiment("starts")
    yield "classify", lambda: workspace.file_predictor.predict_file(path)
    yield "save its CSV", lambda: export("out.csv", classified)
    yield "save project", lambda: workspace.saver.save(folder / "p.irisproj")
    yield "open project", lambda: app.drop(folder / "p.irisproj", wait=False)
    yield "training page", partial(app.page, "train")
    yield "theme", lambda: app.menu("theme_dark")
    yield "data page", partial(app.page, "data")
    yield "list columns", lambda: app["classColumn"].showPopup()
    app["classColumn"].hidePopup()
    yield "select a row", lambda: workspace.focus.select([3])
    yield "sort", lambda: workspace.sorter.sort_by(2)
    yield "edit a cell", lambda: workspace.table_editor.edit_cell(3, 2, "1")
    yield "untick", lambda: workspace.editor.use_column(2, False)
    yield "undo", lambda: app.menu("undo")
    yield "language", lambda: app.menu("language_ja")


def in_the_window(path, folder):
    qt = QApplication([])
    app, ticks, memory = Driver(folder), [], [0]
    process = psutil.Process()
    gc.freeze()  # as the app does

    def tick():
        ticks.append(time.perf_counter())
        memory[0] = max(memory[0], process.memory_info().rss)

    timer = QTimer(qt, interval=4, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    for name, action in window_features(app, path, folder):
        pump(50)
        ticks[:] = [time.perf_counter()]
        action()
        app.settle()
        pump(2)  # a new theme or language follows in the next turn
        tick()
        held = 1000 * max(b - a for a, b in pairwise(ticks))
        seconds, peak = ticks[-1] - ticks[0], memory[0] / 1e6
        print(f"  {name:13} {seconds:6.2f} s  held {held:3.0f} ms  peak {peak:.0f} MB", flush=True)
    app.close()


def on_the_command_line(path, folder):
    project = folder / "cli.irisproj"
    for arguments in (
        ["inspect", path],
        ["train", path, "--save", project],
        ["starts", path, "--epochs", "2"],
        ["validate", path, "--epochs", "2"],
        ["classify", project, path],
        ["report", project, "--save", folder / "cli.html"],
    ):
        command = [Path(sys.executable).with_name("iris-cli"), *arguments, "--json"]
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        print(f"  iris-cli {arguments[0]:9} {time.perf_counter() - began:6.2f} s")


if __name__ == "__main__":
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as home:
            in_the_window(table := TABLES[sys.argv[1]](), Path(home))
            on_the_command_line(table, Path(home))
    else:
        for title in TABLES:
            print(title, flush=True)
            subprocess.run([sys.executable, "-m", __spec__.name, title], check=True)
