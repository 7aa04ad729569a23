"""Starting the app, in a process of its own, as a desktop would."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from iris_gui import start_failure
from iris_gui.app import main

ROOT = Path(__file__).parents[1]
START = "import sys; from iris_gui.app import main; sys.exit(main())"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("IRIS_GUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def run(program, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-c", program, *arguments],
        env=os.environ | environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )


def named_log(message):
    return Path(message.rpartition("The details are in ")[2].strip().removesuffix("."))


def test_a_window_that_cannot_be_built_is_explained_and_logged(home):
    done = run(f"import sys; sys.modules['pyqtgraph'] = None; {START}")
    assert done.returncode == 1
    assert "could not start" in done.stderr and "pyqtgraph" in done.stderr
    assert "Traceback" not in done.stderr
    assert named_log(done.stderr) == home / "iris-gui.log"
    assert "Traceback" in named_log(done.stderr).read_text("utf-8")


@pytest.mark.parametrize("library", ["numpy", "PySide6"])
def test_a_failure_is_logged_even_if_the_log_cannot_be_found(library, home, tmp_path):
    (tmp_path / f"{library}.py").write_text(f"raise ImportError('{library} is broken')")
    done = run(START, TMPDIR=str(tmp_path), PYTHONPATH=str(tmp_path))
    assert done.returncode == 1
    assert library in done.stderr
    assert library in named_log(done.stderr).read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="Qt first waits in a box of its own")
def test_a_failure_inside_qt_is_logged(home):
    done = run(START, QT_QPA_PLATFORM="absent")
    assert done.returncode == 1
    assert "absent" in (home / "iris-gui.log").read_text("utf-8")


def boxes_shown_on_windows(monkeypatch, action):
    """Does `action` as Windows does a program that has no console."""
    windows = Mock()
    with monkeypatch.context() as patch:
        patch.setattr("ctypes.windll", windows, raising=False)
        patch.setattr(start_failure, "sys", Mock(platform="win32", stderr=None))
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        action()
    return [call.args[1] for call in windows.user32.MessageBoxW.call_args_list]


def test_with_no_console_a_failure_is_shown_in_a_box(home, monkeypatch):
    (text,) = boxes_shown_on_windows(monkeypatch, lambda: start_failure.report("100% broken"))
    assert text.startswith("100% broken")
    assert "100% broken" in named_log(text).read_text("utf-8")


def test_with_no_console_a_mistyped_option_is_shown_in_a_box(monkeypatch):
    def mistype():
        with pytest.raises(SystemExit):
            main(["--sample", "irises"])

    (text,) = boxes_shown_on_windows(monkeypatch, mistype)
    assert "irises" in text


def give_a_file_as_finder_does():
    """In a process of its own. Prints the lesson and the file that are then open."""
    from PySide6.QtCore import QTimer
    from PySide6.QtGui import QFileOpenEvent

    from iris_gui.application import start_qt

    def give():
        (window,) = (each for each in qt.topLevelWidgets() if each.inherits("QMainWindow"))
        qt.sendEvent(qt, QFileOpenEvent(str(ROOT / "data" / "wine.csv")))
        window.workspace.commands.flush()
        print(window.lesson, window.workspace.document.file)
        window.close()

    qt = start_qt()
    QTimer.singleShot(0, give)
    main(["--lesson", "1"])


def test_a_file_from_finder_or_the_dock_is_opened_even_in_a_lesson(home):
    done = run(f"import {__name__} as tests; tests.give_a_file_as_finder_does()")
    assert done.stdout.strip() == f"None {ROOT / 'data' / 'wine.csv'}", done.stderr
