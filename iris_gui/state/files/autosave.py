"""Autosaves unsaved work, so that closing or opening something else never has to ask."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from iris_gui.language import tr
from iris_gui.notes import ProblemError
from iris_gui.project.project import Project
from iris_gui.project.working_copy import WorkingCopy
from iris_gui.state.command_queue import Command
from iris_gui.state.document import Document
from iris_gui.state.files.saver import Saver
from iris_gui.state.files.unsaved_copies import UnsavedCopies, acquire_lock, is_in_use
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Message, Messages
from iris_gui.text.notes import note_text

AUTOSAVE_INTERVAL_MS = 2_000
_BYTES_PER_SECOND, _MAX_PAUSE_SECONDS = 100_000, 10.0
"""While a large run trains, it is kept less often, to spare the disk."""


@dataclass
class _Copy:
    file: WorkingCopy
    lock: QLockFile
    superseded: list[tuple[Path, QLockFile]] = field(default_factory=list)
    """The copy that this work was restored from, to be removed once this one holds it all."""
    has_been_written: bool = False


class Autosave(QObject):
    """Writes a working copy of the project whenever it has unsaved changes."""

    def __init__(
        self, parent: QObject, document: Document, saver: Saver, messages: Messages, folder: Path
    ) -> None:
        super().__init__(parent)
        self._document, self._saver, self._messages = document, saver, messages
        self.copies, self.queue = UnsavedCopies(folder), JobQueue(self)
        self._copy: _Copy | None = None
        self._saved_revision = self._tried_revision = 0
        self._saved_shown: int | None = None
        self._not_before = 0.0
        self._first = document.dataset
        document.replaced.connect(self._on_document_replaced)
        saver.saved.connect(self._drop_if_saved)
        self._timer = QTimer(self, interval=AUTOSAVE_INTERVAL_MS)
        self._timer.timeout.connect(self._save_if_due)
        self._timer.start()

    @property
    def is_work_safe(self) -> bool:
        return not self._saver.is_unsaved or self._document.revision == self._saved_revision

    def secure_command(self, proceed_anyway: Callable[[], None]) -> Command[bool]:
        """Write any unsaved work, and return whether it is safe. If not, the user is asked."""
        errors: list[Exception] = []
        yield self.queue
        if not self._is_up_to_date:
            self._save(errors.append)
            yield self.queue
        if errors and not self.is_work_safe:
            self._offer_to_lose_work(errors.pop(), proceed_anyway)
        return self.is_work_safe

    def flush(self) -> bool:
        """Block until all that is being written is. Whether the work is then safe."""
        self._saver.queue.drain()
        self.queue.drain()
        if not self._is_up_to_date:
            self._save()
            self.queue.drain()
        return self.is_work_safe

    def release(self) -> None:
        self._timer.stop()
        self._copy = None

    @property
    def _is_up_to_date(self) -> bool:
        """Whether the copy also has the run on screen, which is no work, but should reopen."""
        has_same_run = self._document.project.shown == self._saved_shown
        return self.is_work_safe and (has_same_run or not self._saver.is_unsaved)

    def _offer_to_lose_work(self, error: Exception, proceed: Callable[[], None]) -> None:
        if not isinstance(error, ProblemError):
            self._messages.show_error(error)
        text = tr("Your unsaved work could not be kept, so it is still open. {reason}")
        reason = note_text(error.note) if isinstance(error, ProblemError) else str(error)
        actions = (
            (tr("Save as…"), self._saver.save_as_requested.emit),
            (tr("Lose it and go on"), proceed),
        )
        self._messages.show(Message(text.format(reason=reason), True, actions, True))

    def _save_if_due(self) -> None:
        is_new = self._document.revision != self._tried_revision  # a failure is told only once
        is_due = self._document.run.is_finished or time.monotonic() >= self._not_before
        if is_new and is_due and not self.is_work_safe and not self.queue.busy:
            self._save()

    def _save(self, failed: Callable[[Exception], None] | None = None) -> None:
        copy, project = self._copy or self._new_copy(), self._document.project
        self._tried_revision = revision = self._document.revision

        def done(written: int) -> None:
            if copy is self._copy:
                pause = min(_MAX_PAUSE_SECONDS, written / _BYTES_PER_SECOND) * copy.has_been_written
                self._saved_revision, self._saved_shown = revision, project.shown
                self._not_before = time.monotonic() + pause
            copy.has_been_written = True
            self._remove(copy.superseded)

        job = copy.file.update(project, self._is_unchanged_sample(project))
        self.queue.add(JobRequest(job, done, on_error=failed))

    def _is_unchanged_sample(self, project: Project) -> bool:
        is_from_the_menu = self._document.file is None and bool(self._first.table.sample)
        datasets = {project.dataset, *(saved_run.run.split.dataset for saved_run in project.runs)}
        has_named_runs = any(saved_run.name for saved_run in project.runs)
        return is_from_the_menu and datasets == {self._first} and not has_named_runs

    def _new_copy(self) -> _Copy:
        path = self._saver.path
        path = self.copies.new_path(path.name if path else self._document.dataset.table.name)
        self._copy = _Copy(WorkingCopy(path), acquire_lock(path))
        return self._copy

    def _on_document_replaced(self) -> None:
        self._copy, self._first, file = None, self._document.dataset, self._document.file
        if file and file.parent == self.copies.folder:
            self._saver.detach()
            self._saved_revision = self._document.revision
            self._saved_shown = self._document.project.shown
            if not is_in_use(file):
                self._new_copy().superseded.append((file, acquire_lock(file)))

    def _drop_if_saved(self) -> None:
        if self._copy and not self._saver.is_unsaved:
            copy, self._copy = self._copy, None
            self.queue.cancel()
            self.queue.drain()
            self._remove([*copy.superseded, (copy.file.path, copy.lock)])

    def _remove(self, copies: list[tuple[Path, QLockFile]]) -> None:
        while copies:
            path, lock = copies.pop()
            lock.unlock()
            self.copies.discard(path)
