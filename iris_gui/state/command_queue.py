"""The one ordered queue through which every command reaches the document.

A command is a generator. Its body runs on the GUI thread, and starts only when every earlier
command has ended, so it reads the document as they left it. It hands slow work to a thread with
`CommandQueue.run`. That job is given values, and never reads the document itself:

    def _delete_run(self, number: int) -> Command[None]:
        project = document.project.without_run(number)
        snapshot = yield from commands.run(project_snapshot(project))
        document.commit(tr("Delete a run"), project, snapshot)

Work that changes nothing while it lasts, such as an experiment or writing a file, is only started
by a command. It goes on in a `JobQueue` of its own, and holds up nothing. So does training, whose
frames reach the document directly. A command that replaces the run on screen halts it first.
"""

from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Message, Messages

T = TypeVar("T")
Command = Generator[JobQueue, None, T]
"""Yielding a job queue suspends the command, and those behind it, until that queue is idle."""


class StaleCommandError(Exception):
    """The row, column or run that a command names is gone by the time of its turn."""


class _CancelledError(Exception):
    """The user has cancelled the job that a command was waiting for."""


@dataclass(eq=False)
class _Entry:
    command: Command[None]
    status: str
    tag: object
    awaited: JobQueue | None = None


class CommandQueue(QObject):
    """Runs commands one at a time, in the order in which they were given."""

    changed = Signal()
    """A command has had to wait, or has stopped waiting. One that ends at once emits nothing."""

    def __init__(self, parent: QObject, messages: Messages) -> None:
        super().__init__(parent)
        self._messages = messages
        self.jobs = JobQueue(self)
        """Cancelling it ends the current command. Those behind it still run."""
        self._waiting: deque[_Entry] = deque()
        self._suspended: _Entry | None = None
        self._is_executing = self._has_news = False

    @property
    def busy(self) -> bool:
        return bool(self._suspended or self._waiting)

    @property
    def status(self) -> str:
        """What to tell the user about the wait. Empty if no pending command has a status."""
        return next((entry.status for entry in self._pending if entry.status), "")

    @property
    def tags(self) -> list[object]:
        """Those of the pending commands, in order, for a controller that shows what is to come."""
        return [entry.tag for entry in self._pending]

    def submit(
        self, command: Command[None], status: str = "", tag: object = None, coalesce: bool = False
    ) -> None:
        """Queue a command. If the queue is empty, it starts before this returns.

        With `coalesce`, it replaces a last command of the same `tag` that has not started. So a
        drag skips steps, yet the running one always ends, and something is always drawn.
        """
        if coalesce and self._waiting and self._waiting[-1].tag == tag:
            self._waiting.pop()
        self._has_news |= self.busy or self._is_executing
        self._waiting.append(_Entry(command, status, tag))
        self._advance()

    def call(self, function: Callable[[], object], status: str = "", tag: object = None) -> None:
        """Queue a command that has no slow work, and so can be a plain function."""

        def command() -> Command[None]:
            function()
            yield from ()

        self.submit(command(), status, tag)

    def run(self, job: Job[T], quick: bool = False) -> Command[T]:
        """Run a job for the current command, and return its result or raise its error.

        A `quick` job runs on the GUI thread, so its command need not wait at all.
        """
        results: list[T] = []
        errors: list[Exception] = []
        self.jobs.add(JobRequest(job, results.append, on_error=errors.append), quick)
        yield self.jobs
        if errors:
            raise errors.pop()
        if not results:
            raise _CancelledError
        return results[0]

    def withdraw(self, tag: object) -> None:
        """Drop every pending command that has this tag, even one that has started."""
        self._drop([entry for entry in self._pending if entry.tag == tag])

    def withdraw_last(self, tag: object) -> None:
        """Drop the last command if it has this tag. No other can have counted on it."""
        self._drop([entry for entry in self._pending[-1:] if entry.tag == tag])

    def clear(self) -> None:
        self._drop(self._pending)

    def flush(self) -> None:
        """Block until every command has ended."""
        while self._suspended and self._suspended.awaited:
            self._suspended.awaited.drain()

    @property
    def _pending(self) -> list[_Entry]:
        """The commands that have not ended, except one whose body is executing."""
        return [self._suspended, *self._waiting] if self._suspended else list(self._waiting)

    def _drop(self, entries: list[_Entry]) -> None:
        if not entries:
            return
        self._has_news = True
        self._waiting = deque(entry for entry in self._waiting if entry not in entries)
        if self._suspended in entries:
            self._take_suspended().command.close()
            self.jobs.cancel()
        self._advance()

    def _advance(self) -> None:
        # A command's signals can lead here again. What they submit runs once it has ended.
        if self._is_executing:
            return
        self._is_executing = True
        try:
            while entry := self._take_next():
                self._execute(entry)
        finally:
            self._is_executing = False
        if self._has_news:
            self._has_news = False
            self.changed.emit()

    def _take_next(self) -> _Entry | None:
        if self._suspended is None:
            return self._waiting.popleft() if self._waiting else None
        awaited = self._suspended.awaited
        return None if awaited and awaited.busy else self._take_suspended()

    def _take_suspended(self) -> _Entry:
        entry, self._suspended, self._has_news = self._suspended, None, True
        assert entry and entry.awaited
        entry.awaited.changed.disconnect(self._advance)
        return entry

    def _execute(self, entry: _Entry) -> None:
        """Run a command until it ends or has to wait."""
        try:
            for awaited in entry.command:
                if awaited.busy:
                    entry.awaited, self._suspended, self._has_news = awaited, entry, True
                    awaited.changed.connect(self._advance)
                    return
        except _CancelledError:
            pass
        except StaleCommandError:
            text = tr("That change was overtaken by another. Please make it again.")
            self._messages.show(Message(text, is_problem=True))
        except Exception as error:
            self._messages.show_error(error)
