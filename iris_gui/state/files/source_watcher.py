"""Notices when the open table's file changes on disk, and offers to reload it."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from iris_gui.jobs import single
from iris_gui.language import tr
from iris_gui.state.document import Document
from iris_gui.state.files.opener import Opener
from iris_gui.state.files.saver import Stamp, stamp_of
from iris_gui.state.messages import Message, Messages
from iris_gui.state.worker import Lane, Order
from iris_gui.tables.reading.source import load_source
from iris_gui.words.mending import file_changed

QUIET_MS = 300
"""A program that saves takes several steps, so the file is looked at only once they have ended."""


class SourceWatcher(QObject):
    """Watches the source file, and compares its bytes with those that were read."""

    def __init__(
        self, parent: QObject, document: Document, opener: Opener, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._opener, self._messages = document, opener, messages
        self._lane, self._watcher = Lane(self), QFileSystemWatcher(self)
        self._path: Path | None = None
        self._stamp: Stamp | None = None
        self._timer = QTimer(self, interval=QUIET_MS, singleShot=True)
        self._timer.timeout.connect(self._look)
        self._watcher.fileChanged.connect(self._wait_for_quiet)
        self._watcher.directoryChanged.connect(self._wait_if_idle)
        document.replaced.connect(self._watch_open_file)

    def stop(self) -> None:
        self._path = None
        self._timer.stop()
        self._lane.cancel()
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)

    def _watch_open_file(self) -> None:
        self.stop()
        if path := self._document.source_file:
            self._path, self._stamp = path, stamp_of(path)
            # Saving by renaming puts another file in its place, which only the folder hears of.
            self._watcher.addPaths([str(path), str(path.absolute().parent)])

    def _wait_for_quiet(self) -> None:
        self._timer.start()

    def _wait_if_idle(self) -> None:
        """Other files in a busy folder must not put it off for ever."""
        if not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        path, source = self._path, self._document.source
        if not path or not source or not path.is_file():
            return
        if not self._watcher.files():
            self._watcher.addPath(str(path))
        if (stamp := stamp_of(path)) != self._stamp:
            self._stamp = stamp
            comparing = single(lambda: load_source(path).raw != source.raw)
            # If it cannot be read now, reloading will say why.
            self._lane.start(Order(comparing, self._offer, failed=lambda _: self._offer(True)))

    def _offer(self, has_changed: bool) -> None:
        if has_changed:
            text = file_changed(self._document.project.latest.table)
            self._messages.show(Message(text, actions=((tr("Reload"), self._opener.reload),)))
