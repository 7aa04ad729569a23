"""Creates the QApplication."""

import os
import sys

from PySide6.QtCore import QEvent, QMessageLogContext, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from iris_gui import start_failure


class Application(QApplication):
    """A QApplication that turns macOS's file-open events into a signal."""

    file_open_requested = Signal(str)
    """macOS hands over a file from Finder or the Dock in an event, never as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_open_requested.emit(event.file())
            return True
        return super().event(event)


def start_qt() -> QApplication:
    """Return the QApplication. If Qt cannot start, report why and end the process."""
    messages: list[str] = []

    def explain(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        messages.append(text)
        if kind == QtMsgType.QtFatalMsg:
            start_failure.report(start_failure.qt_failure_message(messages))
            os._exit(1)  # Qt would abort next

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    # macOS also sends each argument as a file to open. Qt drops those that it was told of.
    arguments = sys.orig_argv[1:] if sys.platform == "darwin" else []
    previous = qInstallMessageHandler(explain)
    app = Application(["iris-gui", *arguments])
    qInstallMessageHandler(previous)
    return app
