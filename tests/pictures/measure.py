"""Handwriting in docs/performance.md: python -m tests.pictures.measure [a 28 x 28 table]"""

import sys
import tempfile
import time
from pathlib import Path

import iris_gui  # noqa: F401  (before NumPy, whose threads it limits)

# isort: split
import numpy as np
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT, Driver, pump
from tests.outside import SHARED
from tests.pictures.drawing import read
from tests.pictures.real_strokes import doodles, footed_ones, mnist_digits
from tests.pictures.strokes import KEPT_BACK, digits, placed, scribble
from tests.pictures.tables import large_csv

SKETCHES = SHARED / "sketches.json"


def reading(app, seed):
    random, side = np.random.default_rng(100 + seed), app["pad"].paper.width()
    app.workspace.trainer.change(seed=seed)
    app.train()
    answers = [(str(n), read(app, strokes)) for n, strokes in digits(KEPT_BACK, 24, random, side)]
    right = np.mean([truth == answer for truth, answer in answers])
    unsure = np.mean([answer == "not sure" for _, answer in answers])
    doubted = np.mean([read(app, scribble(k, random, side)) == "not sure" for k in range(40)])
    print(
        f"seed {seed}: {right:.1%} right, {unsure:.1%} not sure; scribbles not sure {doubted:.1%}"
    )


def reading_people(app, name, drawings):
    """`drawings` are (the right answer, strokes), drawn at any size and place with a tremor."""
    random, side = np.random.default_rng(0), app["pad"].paper.width()
    answers = [(str(truth), read(app, placed(each, random, side))) for truth, each in drawings]
    right = np.mean([truth == answer for truth, answer in answers])
    unsure = np.mean([answer == "not sure" for _, answer in answers])
    print(f"  {len(answers)} {name}: {right:.1%} right, {unsure:.1%} not sure", flush=True)


def following(app, seconds=2.0):
    """Answers a second, painting included, while a mouse that reports every 2 ms draws circles."""
    pad, seen, began = app["pad"], [], time.perf_counter()

    def note():
        if not seen or seen[-1] is not app.workspace.scene.values:
            seen.append(app.workspace.scene.values)

    app.click("clearPad")
    app.workspace.changed.connect(note)
    QTest.mousePress(pad, LEFT, pos=pad.rect().center())
    while (now := time.perf_counter() - began) < seconds:
        place = pad.paper.center() + QPointF(50 * np.cos(4 * now), 70 * np.sin(4 * now))
        QTest.mouseMove(pad, place.toPoint())
        pump(2)
    QTest.mouseRelease(pad, LEFT, pos=place.toPoint())
    app.workspace.changed.disconnect(note)
    print(f"{len(seen) / seconds:.0f} answers a second")


def longest_hold(title, work):
    def tick():
        ticks.append((time.perf_counter(), time.thread_time()))

    ticks, timer = [], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    tick()
    timer.start()
    work()
    pump(100)
    timer.stop()
    clock, own = 1000 * np.diff(ticks, axis=0).max(axis=0)
    print(f"{title}: held for {clock:.0f} ms at most; the window's own work, {own:.0f} ms")


def larger_pictures(app, path):
    longest_hold("open", lambda: app.drop(path))
    longest_hold("train", lambda: (app.click("watch"), app.click("train"), app.settle()))
    longest_hold("draw", lambda: following(app))
    longest_hold("teach", lambda: (app.click("teach3"), app.settle()))
    for page in ("inside", "results", "compare", "data", "train"):
        longest_hold(page, lambda page=page: app.page(page))


if __name__ == "__main__":
    qt, home = QApplication([]), Path(tempfile.mkdtemp())
    app = Driver(home, (1024, 700))
    app.workspace.trainer.lock_seed(True)
    app.sample("Handwritten digits")
    people = {"MNIST digits": mnist_digits(True), "ones with a foot": footed_ones(True)}
    if SKETCHES.exists():
        people["doodles"] = [("not sure", each) for each in doodles(SKETCHES, True)]
    for seed in range(1, 4):
        reading(app, seed)
        for name, drawings in people.items():
            reading_people(app, name, drawings)
    following(app)
    (home / "large.csv").write_text(large_csv(5_000))
    larger_pictures(app, sys.argv[1] if len(sys.argv) > 1 else home / "large.csv")
    app.close()
