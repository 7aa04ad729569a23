"""Frames per second on every page, and how quickly the buttons take hold. Needs a display."""

import tempfile
import time

from tests.benchmarks.measuring import best_seconds, blobs, digits

# isort: split
import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from iris_gui.jobs import run_to_end
from iris_gui.training.run import start_run, train
from iris_gui.ui.panels.form.track_slider import TrackSlider
from iris_gui.ui.shell.pages import page_titles
from tests.driver import LEFT, Driver, pump, until

SECONDS = 2


class Frames(QObject):
    """Notes each time that the window is really repainted, and can make that slower."""

    def __init__(self, window):
        super().__init__(window)
        self.times, self.slowness = [], 1
        self._spent = time.thread_time()
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        self.times.append(time.perf_counter())
        watched.event(event)
        # All that this thread has done since the last frame is done again, as idle work.
        end = time.thread_time() + (self.slowness - 1) * (time.thread_time() - self._spent)
        while time.thread_time() < end:
            pass
        self._spent = time.thread_time()
        return True

    def slow_down(self, slowness):
        self.slowness, self._spent = slowness, time.thread_time()

    def watch(self):
        pump(200)
        self.times.clear()
        began = time.thread_time()
        pump(SECONDS * 1000)
        spent = (time.thread_time() - began) / self.slowness
        # Repaints within 4 ms of one another are parts of one frame.
        gaps = np.diff(np.array(self.times)[np.diff(self.times, prepend=0) > 0.004])
        if not len(gaps):
            return "nothing moves    "
        rate = f"{1 / gaps.mean():3.0f}/s, p99 {1000 * np.percentile(gaps, 99):3.0f} ms"
        return f"{rate}, {1000 * spent / (len(gaps) + 1):4.1f} ms of work each"

    def while_doing(self, action):
        timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(action)
        timer.start()
        result = self.watch()
        timer.stop()
        return result


def instant_beside_the_engine(app, frames):
    def from_click_to_result():
        app.menu("reset")
        pump(100)
        began = time.perf_counter()
        app.train()
        return time.perf_counter() - began

    run = app.snapshot.run
    engine = best_seconds(lambda: run_to_end(train(start_run(run.split, run.settings))))
    for slowness in (1, 2, 4):
        frames.slow_down(slowness)
        seconds = min(from_click_to_result() for _ in range(5))
        print(f"Instant, drawing {slowness}x as slow: {seconds / engine:.2f} of the engine's time")
    frames.slow_down(1)


def each_page(app, name, frames):
    slider, queue = app["timeline"], app.workspace.commands.jobs
    app.click("watch")
    app.type("epochs", "1000000")
    for page in page_titles():
        app.menu("reset")
        app.click("train")
        app.page(page)  # only now, since the first training leaves the Data page
        pump(1500)
        training = frames.watch()
        began = time.perf_counter()
        app.click("stop")
        until(lambda: not queue.has_thread)
        stopping = time.perf_counter() - began
        rewinding = frames.while_doing(
            lambda: slider.setValue((slider.value() + 700) % slider.maximum())
        )
        rates = f"training {training}   rewinding {rewinding}"
        print(f"{name:22} {page:9} {rates}   stop {1000 * stopping:.0f} ms", flush=True)


def circling(frames, widget, middle, radius):
    def move():
        turn = 3 * time.perf_counter()
        way = radius * QPointF(np.sin(turn), np.cos(turn))
        QTest.mouseMove(widget, middle + way.toPoint())

    QTest.mousePress(widget, LEFT, pos=middle)
    result = frames.while_doing(move)
    QTest.mouseRelease(widget, LEFT)
    return result


def sweeping(frames, slider):
    """To and fro at a steady pace, so that every move changes the value."""

    def move():
        fraction = 0.1 + 0.8 * abs(time.perf_counter() % 2 - 1)
        QTest.mouseMove(slider, QPoint(round(fraction * slider.width()), slider.height() // 2))

    QTest.mousePress(slider, LEFT)
    result = frames.while_doing(move)
    QTest.mouseRelease(slider, LEFT)
    return result


def by_hand(app, frames):
    print("dragging a weight", circling(frames, app["weightTable"].viewport(), QPoint(30, 30), 80))
    app.page("inside")
    app.click("showLandscape")
    pump(50)
    plot = app["landscapePlot"]
    print("dragging the ball", circling(frames, plot, plot.rect().center(), 80))
    app.click("showNetwork")
    app.page("train")
    app.sample("Draw your own")
    plot = app["mapPlot"]
    print("drawing dots     ", circling(frames, plot, plot.rect().center(), 60))
    app.drop(blobs(3_000, 30))
    app.train()
    slider = next(each for each in app.window.findChildren(TrackSlider) if each.isVisible())
    print("a slider of 30   ", sweeping(frames, slider))
    app.workspace.opener.open_sample("iris")
    app.settle()


if __name__ == "__main__":
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        app = Driver(home)
        frames = Frames(app.window)
        instant_beside_the_engine(app, frames)
        by_hand(app, frames)
        frames.slow_down(2)
        each_page(app, "iris, at half speed", frames)
        frames.slow_down(1)
        for name, path in (("iris", None), ("digits", digits()), ("100,000 x 20", blobs(100_000))):
            if path:
                app.page("train")  # on the Classify page, a dropped file is only classified
                app.drop(path)
                assert app.document.dataset.table.name == path.name
            each_page(app, name, frames)
        app.close()
