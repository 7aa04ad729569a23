"""Changes to the project wait their turn here, and so do undoing and redoing them."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from iris_gui.jobs import Job, as_job
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.document import Document, UndoStep
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Message, MessageAction, Messages
from iris_gui.state.snapshots import is_quick_to_start, project_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.training.snapshot import Snapshot


class UndoHistory(QObject):
    def __init__(
        self, parent: QObject, document: Document, timeline: Timeline, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._timeline, self._messages = document, timeline, messages
        self.queue = JobQueue(self)
        document.replacing.connect(self.queue.cancel)

    def apply(
        self, title: str, job: Job[tuple[Project, Snapshot]], quick: bool, message: str = ""
    ) -> None:
        """`job` works on the whole project, so it is dropped if that changes meanwhile."""
        document, revision = self._document, self._document.revision

        def done(result: tuple[Project, Snapshot]) -> None:
            if document.revision != revision:
                text = tr("That change was overtaken by another. Please make it again.")
                self._messages.show(Message(text, is_problem=True))
                return
            self._timeline.halt()
            document.change(title, *result)
            if message:
                self.offer_undo(message)

        self.queue.add(JobRequest(job, done), quick)

    def undo(self) -> None:
        self._move(lambda: self._document.next_undo, self._document.undo)

    def undo_and(self, then: Callable[[], None]) -> None:
        self.undo()
        self.queue.add(JobRequest(as_job(lambda: None), lambda _: then()), quick=True)

    def redo(self) -> None:
        self._move(lambda: self._document.next_redo, self._document.redo)

    def offer_undo(self, text: str, *others: MessageAction) -> None:
        actions = (*others, (tr("Undo"), self.undo))
        self._messages.show(Message(text, actions=actions, is_about_last_step=True))

    def _move(self, ahead: Callable[[], UndoStep | None], go: Callable[[Snapshot], None]) -> None:
        def job() -> Job[tuple[UndoStep, Snapshot] | None]:
            step = ahead()  # after any earlier change
            if step is None:
                return None
            return step, (yield from project_snapshot(step.project, self._document.run))

        def done(result: tuple[UndoStep, Snapshot] | None) -> None:
            if result and result[0] is ahead():
                self._timeline.halt()
                go(result[1])

        self._timeline.halt()
        step = ahead()
        self.queue.add(
            JobRequest(job(), done),
            not step or is_quick_to_start(step.project.dataset, step.project.settings),
        )
