"""Reads the options, and builds the window.

Libraries are imported inside the functions, so that a broken one is reported like any other
failure to start.
"""

import argparse
import builtins
import gc
import io
import logging
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from iris_gui import __version__, start_failure
from iris_gui.language import tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from iris_gui.ui.shell.window import MainWindow


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # importing makes no garbage, and the workspace collects by itself later
    app = None
    try:
        with _show_output_without_console():
            options = _make_parser().parse_args(argv)
        try:
            with _without_import_hook():
                from iris_gui.application import start_qt
        except ImportError as error:
            start_failure.report(start_failure.missing_library_message(str(error)), error)
            return 1
        app = start_qt()
        window = _open_window(app, options)
    except Exception as error:
        start_failure.report(
            start_failure.unexpected_error_message(error), error, has_qt=app is not None
        )
        return 1
    gc.freeze()  # so that a full collection need not walk the libraries
    status = app.exec()
    window.workspace.stop_work()
    return status


def _make_parser() -> argparse.ArgumentParser:
    from iris_gui.tables.samples import SAMPLES

    parser = argparse.ArgumentParser(
        "iris-gui", description=tr("Watch a small neural network learn.")
    )
    parser.add_argument("file", nargs="?", type=Path, help=tr("a table or a project"))
    parser.add_argument(
        "--sample", type=str.lower, choices=SAMPLES, default="iris", help=tr("in place of FILE")
    )
    parser.add_argument("--lesson", type=int, metavar="N", help=tr("begin with a lesson, from 1"))
    parser.add_argument("--version", action="version", version=__version__)
    return parser


@contextmanager
def _show_output_without_console() -> Iterator[None]:
    """On Windows there is no console, so a mistyped option would end the app without a word."""
    if sys.stdout is not None and sys.stderr is not None:
        yield
        return
    output = io.StringIO()
    try:
        with redirect_stdout(sys.stdout or output), redirect_stderr(sys.stderr or output):
            yield
    except SystemExit:
        if output.getvalue():
            start_failure.show(output.getvalue())
        raise


@contextmanager
def _without_import_hook() -> Iterator[None]:
    """Remove the hook that importing PySide installs for `from __feature__`, which we do not use.

    It reads the source of every module that is imported after it, and keeps all that in memory.
    """
    original = builtins.__import__
    yield
    builtins.__import__ = original


def _open_window(app: "QApplication", options: argparse.Namespace) -> "MainWindow":
    from iris_gui.application import Application
    from iris_gui.state.preferences import default_home
    from iris_gui.state.workspace import Workspace
    from iris_gui.ui.shell.window import MainWindow

    with suppress(OSError):  # with nowhere to write, errors are logged to the terminal
        logging.basicConfig(handlers=[start_failure.open_log(start_failure.default_log_path())])
    workspace = Workspace(default_home(), options.sample)
    sys.excepthook = lambda kind, error, trace: workspace.messages.show_error(error)
    window = MainWindow(workspace)
    _save_work_on_termination(app, window)

    def open_requested(file: str) -> None:
        window.leave_lesson()
        workspace.opener.open_path(Path(file))

    if isinstance(app, Application):
        app.file_open_requested.connect(open_requested)
    window.show()
    workspace.offer_unsaved_work()
    if options.file:
        workspace.opener.open_path(options.file.absolute())
    if options.lesson is not None:
        window.start_lesson(options.lesson)
    return window


def _save_work_on_termination(app: "QApplication", window: "MainWindow") -> None:
    """Keep unsaved work when a signal or a logout ends the app."""
    from PySide6.QtCore import QTimer

    def end() -> None:
        window.close()
        app.exit()

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # the handler may interrupt a drawing, so it only asks
            signal.signal(getattr(signal, name), lambda *_: QTimer.singleShot(0, end))
    app.commitDataRequest.connect(window.prepare_for_logout)
