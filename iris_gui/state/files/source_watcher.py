"""Notices when the open table's file changes on disk, and offers to reload it."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from iris_gui.jobs import as_job
from iris_gui.language import tr
from iris_gui.state.document import Document
from iris_gui.state.files.opener import Opener
from iris_gui.state.files.saver import FileStamp, file_stamp
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Message, Messages
from iris_gui.tables.reading.source import load_source
from iris_gui.text.editing import file_changed_text

DEBOUNCE_MS = 300
"""A program that saves takes several steps, so the file is looked at only once they have ended."""


class SourceWatcher(QObject):
    """Watches the source file, and compares its bytes with those that were read."""

    def __init__(
        self, parent: QObject, document: Document, opener: Opener, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._opener, self._messages = document, opener, messages
        self._queue, self._watcher = JobQueue(self), QFileSystemWatcher(self)
        self._path: Path | None = None
        self._stamp: FileStamp | None = None
        self._timer = QTimer(self, interval=DEBOUNCE_MS, singleShot=True)
        self._timer.timeout.connect(self._check_file)
        self._watcher.fileChanged.connect(self._debounce)
        self._watcher.directoryChanged.connect(self._debounce_if_idle)
        document.replaced.connect(self._watch_open_file)

    def stop(self) -> None:
        self._path = None
        self._timer.stop()
        self._queue.cancel()
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)

    def _watch_open_file(self) -> None:
        self.stop()
        if path := self._document.source_file:
            self._path, self._stamp = path, file_stamp(path)
            # Saving by renaming puts another file in its place, which only the folder hears of.
            self._watcher.addPaths([str(path), str(path.absolute().parent)])

    def _debounce(self) -> None:
        self._timer.start()

    def _debounce_if_idle(self) -> None:
        """Other files in a busy folder must not put it off for ever."""
        if not self._timer.isActive():
            self._timer.start()

    def _check_file(self) -> None:
        path, source = self._path, self._document.source
        if not path or not source or not path.is_file():
            return
        if not self._watcher.files():
            self._watcher.addPath(str(path))
        if (stamp := file_stamp(path)) != self._stamp:
            self._stamp = stamp
            comparing = as_job(lambda: load_source(path).raw != source.raw)
            # If it cannot be read now, reloading will say why.
            self._queue.start(
                JobRequest(
                    comparing, self._offer_reload, on_error=lambda _: self._offer_reload(True)
                )
            )

    def _offer_reload(self, has_changed: bool) -> None:
        if has_changed:
            text = file_changed_text(self._document.project.latest.table)
            self._messages.show(Message(text, actions=((tr("Reload"), self._opener.reload),)))
