"""Reports why the window did not open, without relying on Qt, which may be what failed."""

import logging
import os
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from iris_gui.language import tr

LINUX_PACKAGES = (
    "libglib2.0-0 libegl1 libgl1 libfontconfig1 libdbus-1-3 libxkbcommon0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)
_WINDOWS_BOX_IN_FRONT = 0x10000


def default_log_path() -> Path:
    from iris_gui.state.preferences import default_home
    from iris_gui.state.workspace import LOG_FILE

    return default_home() / LOG_FILE


def open_log(file: Path) -> logging.Handler:
    file.parent.mkdir(parents=True, exist_ok=True)
    log = RotatingFileHandler(file, maxBytes=1 << 20, backupCount=1, encoding="utf-8")
    log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    return log


def report(text: str, error: BaseException | None = None, has_qt: bool = False) -> None:
    """Log `text` with the error's traceback, and show it."""
    if file := _write_log(text, error):
        text += "\n" + tr("The details are in {file}.").format(file=file)
    show(text, has_qt)


def show(text: str, has_qt: bool = False) -> None:
    """Print `text`, or use a message box if the app was started without a terminal."""
    if sys.stderr is not None:
        print(text, file=sys.stderr, flush=True)
    if sys.platform == "win32":
        if sys.stderr is None:
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, text, "iris-gui", _WINDOWS_BOX_IN_FRONT)
    elif sys.stderr is not None and sys.stderr.isatty():
        return
    elif has_qt:
        _show_in_qt(text)
    elif sys.platform == "darwin" and getattr(sys, "frozen", False):
        script = "on run words_given\ndisplay alert (item 1 of words_given)\nend run"
        subprocess.run(["/usr/bin/osascript", "-e", script, text], check=False)


def unexpected_error_message(error: BaseException) -> str:
    reason = f"{type(error).__name__}: {error}"
    return tr("iris-gui could not start ({reason}).").format(reason=reason)


def missing_library_message(reason: str) -> str:
    text = tr("iris-gui cannot load a library that Qt needs ({reason}).").format(reason=reason)
    if not sys.platform.startswith("linux"):
        return text
    return "\n".join(
        [text, tr("On Debian or Ubuntu, run:"), f"  sudo apt install {LINUX_PACKAGES}"]
    )


def qt_failure_message(qt_messages: list[str]) -> str:
    """Explain Qt's fatal messages, which blame libxcb-cursor0 whatever the cause."""
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not sys.platform.startswith("linux") or any(
        "Could not find" in text for text in qt_messages
    ):
        return "\n".join(qt_messages)
    if not display or any("could not connect to display" in text for text in qt_messages):
        return tr(
            "iris-gui found no display to open its window on. Start it from a desktop, "
            "connect with ssh -X, or use iris-cli, which needs no display."
        )
    return missing_library_message(qt_messages[0])


def _write_log(text: str, error: BaseException | None) -> Path | None:
    """Log the failure, and return the log's path, or None if none could be written."""
    trace = (type(error), error, error.__traceback__) if error else None
    for find_file in (default_log_path, _fallback_log_path):
        with suppress(Exception):  # whatever broke the start must not also hide the message
            file = find_file()
            with closing(open_log(file)) as log:
                log.handle(logging.makeLogRecord({"msg": text, "exc_info": trace}))
            return file
    return None


def _fallback_log_path() -> Path:
    """For when the usual folder cannot be written to, or Qt is not there to find it."""
    return Path(tempfile.mkdtemp(prefix="iris-gui-"), "start.log")


def _show_in_qt(text: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    if QApplication.platformName() != "offscreen":  # where nobody could close it
        box = QMessageBox(QMessageBox.Icon.Critical, "iris-gui", text)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
