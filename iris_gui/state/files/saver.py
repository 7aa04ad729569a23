"""Saves projects and exports, without ever erasing what the user did not mean to."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.notes import Problem, ProblemError
from iris_gui.project.atomic import refuse_overwriting
from iris_gui.project.project import Project
from iris_gui.project.write import save_project
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Message, Messages
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.tables.table import Table
from iris_gui.training.snapshot import Snapshot

FileStamp = tuple[int, int, int]


class Saver(QObject):
    """Writes projects and exports, and tracks whether there are unsaved changes."""

    changed = Signal()
    saved = Signal(Path)
    save_as_requested = Signal()

    def __init__(
        self, parent: QObject, document: Document, commands: CommandQueue, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._commands, self._messages = document, commands, messages
        self.queue = JobQueue(self)
        """Writes the files. Opening waits for it, so its results are of the open project."""
        self.path: Path | None = None
        """The project's file, once it has one."""
        self.inputs: Callable[[], list[Path | Table | None]] = list
        """Gives the tables that are in use, which nothing may be saved over."""
        self._stamp: FileStamp | None = None
        self._first: object = None
        self._on_document_replaced()
        document.replaced.connect(self._on_document_replaced)

    @property
    def is_unsaved(self) -> bool:
        """A table that has only been looked at, or had its settings changed, is no work to lose."""
        project = self._document.project
        has_work = project.runs or project.experiments or project.dataset is not self._first
        return self._document.revision != self._saved_revision and bool(has_work or self.path)

    def detach(self) -> None:
        """What was just opened is unsaved work, not a file to save into."""
        self.path, self._saved_revision, self._first = None, -1, None
        self.changed.emit()

    def save(self, path: Path | None = None, overwrite: bool = False) -> None:
        """Save the project as the earlier commands leave it; by default, to its own file."""
        index = PersistentIndex(self._document)

        def command() -> Command[None]:
            index.check_project()  # or one project might be saved over another's file
            yield self.queue  # an earlier save changes the path and the stamp
            if target := path or self.path:
                self._write_project(target, overwrite)

        self._commands.submit(command())

    def export(self, path: Path, writing: Job[None]) -> None:
        """Write something that is ready, such as a picture."""
        self._commands.call(partial(self._write_export, path, writing))

    def export_project(self, path: Path, write: Callable[[Project, Snapshot], Job[None]]) -> None:
        """Export the project as the earlier commands leave it. `write` makes the job."""
        document, index = self._document, PersistentIndex(self._document)

        def command() -> None:
            index.check_project()
            self._write_export(path, write(document.project, document.snapshot))

        self._commands.call(command)

    def _write_project(self, path: Path, overwrite: bool) -> None:
        project, revision, inputs = self._document.project, self._document.revision, self.inputs()
        is_own, known_stamp = path == self.path and not overwrite, self._stamp

        def job() -> Job[FileStamp | None]:
            refuse_overwriting(path, inputs)
            if is_own and file_stamp(path) not in (known_stamp, None):
                raise ProblemError(Problem.CHANGED_ON_DISK, file=path.name)
            yield from save_project(project, path)
            return file_stamp(path)

        def done(stamp: FileStamp | None) -> None:
            self.path, self._stamp, self._saved_revision = path, stamp, revision
            self.saved.emit(path)

        def failed(error: Exception) -> None:
            if isinstance(error, ProblemError):
                actions = [(tr("Save as…"), self.save_as_requested.emit)]
                if error.note.name is Problem.CHANGED_ON_DISK:
                    actions.append((tr("Replace it"), partial(self.save, path, True)))
                self._messages.show_problem(error.note, *actions)
            else:
                self._messages.show_error(error)

        self.queue.add(JobRequest(job(), done, on_error=failed))

    def _write_export(self, path: Path, writing: Job[None]) -> None:
        inputs = [*self.inputs(), self.path]
        message = Message(tr("Saved {file}.").format(file=path.name))

        def job() -> Job[None]:
            refuse_overwriting(path, inputs)
            yield from writing

        self.queue.add(JobRequest(job(), lambda _: self._messages.show(message)))

    def _on_document_replaced(self) -> None:
        document = self._document
        self.path = None if document.source else document.file
        self._stamp = file_stamp(self.path) if self.path else None
        self._saved_revision = document.revision
        self._first = document.dataset


def file_stamp(path: Path) -> FileStamp | None:
    """The file's modification time, size and inode, or None if it cannot be read."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
