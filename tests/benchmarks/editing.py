"""Each way to edit a table of 1,000,000 rows: how long it holds the window, and what it stores.

Needs a display. "Held" is the most processor time that the window's thread spent without
returning to its event loop, and beside it, the longest such wait by the clock.
"""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import blobs

# isort: split
import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from iris_gui.tables.reading.source import source_from_text
from tests.driver import Driver, pump


def changes(app):
    grid, workspace = app["dataTable"], app.workspace
    header = ",".join(column.name for column in app.document.dataset.table.columns)
    rows = "".join(f"\n{f'{n}.5,' * 20}c1" for n in range(10))

    def type_into(section, text):
        grid.setCurrentIndex(grid.model().index(500_000, section))
        grid.model().setData(grid.currentIndex(), text)

    yield "edit a number", lambda: type_into(3, "1,5")
    yield "edit a class", lambda: type_into(1, "c1")
    yield "leave out", lambda: app.menu("leaveOut")
    yield (
        "paste 10 rows",
        lambda: workspace.table_editor.paste(source_from_text("Pasted", header + rows)),
    )
    yield "add a row", lambda: workspace.table_editor.add_typed_row(np.ones(20), "c2")
    yield "sort", lambda: grid.horizontalHeader().sectionClicked.emit(4)
    yield "edit, sorted", lambda: type_into(5, "2")
    yield "undo", lambda: app.menu("undo")
    yield "reload", workspace.opener.reload


def copied_columns(before, after):
    pairs = zip(before.columns, after.columns, strict=True)
    return sum(not np.may_share_memory(old.values, new.values) for old, new in pairs)


def main(folder):
    qt, ticks = QApplication([]), []
    app = Driver(folder)
    app.drop(blobs(1_000_000))
    app.train(1)
    app.page("data")

    def tick():
        ticks.append((time.thread_time(), time.perf_counter()))

    def saved_megabytes():
        app.workspace.saver.save(path := folder / "edited.irisproj")
        app.settle()
        return path.stat().st_size / 1e6

    timer = QTimer(qt, interval=4, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    print(f"project with one run: {saved_megabytes():.0f} MB")
    for name, action in changes(app):
        before, began = app.document.dataset.table, time.process_time()
        ticks.clear()
        tick()
        action()
        app.settle()
        pump(50)
        held, waited = 1000 * np.diff(ticks, axis=0).max(axis=0)
        copied, seconds = (
            copied_columns(before, app.document.dataset.table),
            time.process_time() - began,
        )
        print(
            f"{name:14} held {held:3.0f} ms ({waited:3.0f} by the clock), {seconds:4.1f} s, "
            f"{copied} columns copied, project {saved_megabytes():.0f} MB"
        )
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(Path(home))
