"""Time and memory from launch to a painted window, beside an empty one. Needs a display."""

import os
import subprocess
import sys
import tempfile
import time

import psutil

ON_FIRST_PAINT = """
import os, sys
def wait():
    print(flush=True); sys.stdin.read(); os._exit(0)
def watch(window):
    from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                QTimer.singleShot(0, wait)
            return False
    QCoreApplication.instance().installEventFilter(Watch(window))
    return window
"""
PROGRAMS = {
    "iris-gui": "from iris_gui import app; open_window = app._open_window\n"
    "app._open_window = lambda *arguments: watch(open_window(*arguments)); app.main([])",
    "empty": "from PySide6.QtWidgets import QApplication; import pyqtgraph as pg\n"
    "app = QApplication([]); w = pg.PlotWidget(); w.resize(1280, 720); w.show()\n"
    "watch(w); app.exec()",
}


def launch(program, home):
    """With cached bytecode, as an installed copy has. The first launch makes it."""
    own = {"IRIS_GUI_HOME": home, "PYTHONPYCACHEPREFIX": home, "PYTHONDONTWRITEBYTECODE": ""}
    began, environment = time.perf_counter(), os.environ | own
    command = [sys.executable, "-c", ON_FIRST_PAINT + program]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    ) as child:
        child.stdout.readline()
        return time.perf_counter() - began, psutil.Process(child.pid).memory_info().rss / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        rounds = [[launch(program, home) for program in PROGRAMS.values()] for _ in range(10)]
    results = dict(zip(PROGRAMS, map(min, zip(*rounds, strict=True)), strict=True))
    for name, (seconds, megabytes) in results.items():
        print(f"{name:9} {seconds:.3f} s  {megabytes:.0f} MB")
    print(f"ours/empty {results['iris-gui'][0] / results['empty'][0]:.2f}")
