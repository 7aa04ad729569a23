"""20,000 random actions, then 200 runs in a row, watching the memory and for any complaint."""

import gc
import logging
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import psutil
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.driver import Driver
from tests.monkey import MonkeyTester

complaints = []


def complain(text):
    if "This plugin does not support" not in text:
        complaints.append(text)
        print(text)


class Faults(logging.Handler):
    def emit(self, record):
        complain(self.format(record))


def state(title):
    gc.collect()
    process = psutil.Process()
    print(
        f"{title}: {process.memory_info().rss / 1e6:.0f} MB, {len(gc.get_objects()):,} objects",
        flush=True,
    )


def at_random(folder, seed, thousands):
    apps = []

    def launch():
        while apps:
            apps.pop().close()
        apps.append(Driver(folder / "home"))
        return apps[0]

    wanderer = MonkeyTester(launch, folder, seed)
    for done in range(1, thousands + 1):
        wanderer.run(1000)
        wanderer.reopen()  # so that each reading is of the same, fresh window
        state(f"{done * 1000:,} actions")
    apps.pop().close()


def run_after_run(folder, keep):
    app = Driver(folder / "runs")
    for done in range(1, 201):
        app.train()
        if not keep:
            app.sample("Iris")
        if done % 50 == 0:
            state(f"{done} runs, {'all kept' if keep else 'none kept'}")
    app.close()


if __name__ == "__main__":
    qt = QApplication([])
    qInstallMessageHandler(lambda kind, context, text: complain(text))
    logging.basicConfig(handlers=[Faults()])
    logging.captureWarnings(True)
    sys.excepthook = lambda *fault: logging.error("Uncaught", exc_info=fault)
    seed, thousands = map(int, sys.argv[1:] or [0, 20])
    with tempfile.TemporaryDirectory() as home:
        if not sys.argv[1:]:
            run_after_run(Path(home), keep=False)
            run_after_run(Path(home), keep=True)
        at_random(Path(home), seed, thousands)
    print(f"{len(complaints)} complaints")
    sys.exit(bool(complaints))
