"""Changes to the project wait their turn here, and so do undoing and redoing them."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from iris_gui.jobs import Job, single
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.document import Document, Step
from iris_gui.state.messages import Action, Message, Messages
from iris_gui.state.snapshots import is_light, of_project
from iris_gui.state.timeline import Timeline
from iris_gui.state.worker import Lane, Order
from iris_gui.training.snapshot import Snapshot


class History(QObject):
    def __init__(
        self, parent: QObject, document: Document, timeline: Timeline, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._timeline, self._messages = document, timeline, messages
        self.lane = Lane(self)
        document.replacing.connect(self.lane.cancel)

    def apply(
        self, title: str, job: Job[tuple[Project, Snapshot]], quick: bool, told: str = ""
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
            if told:
                self.offer_undo(told)

        self.lane.add(Order(job, done), quick)

    def undo(self) -> None:
        self._travel(lambda: self._document.to_undo, self._document.undo)

    def undo_and(self, then: Callable[[], None]) -> None:
        self.undo()
        self.lane.add(Order(single(lambda: None), lambda _: then()), quick=True)

    def redo(self) -> None:
        self._travel(lambda: self._document.to_redo, self._document.redo)

    def offer_undo(self, text: str, *others: Action) -> None:
        actions = (*others, (tr("Undo"), self.undo))
        self._messages.show(Message(text, actions=actions, is_about_last_step=True))

    def _travel(self, ahead: Callable[[], Step | None], go: Callable[[Snapshot], None]) -> None:
        def job() -> Job[tuple[Step, Snapshot] | None]:
            step = ahead()  # after any earlier change
            if step is None:
                return None
            return step, (yield from of_project(step.project, self._document.run))

        def done(result: tuple[Step, Snapshot] | None) -> None:
            if result and result[0] is ahead():
                self._timeline.halt()
                go(result[1])

        self._timeline.halt()
        step = ahead()
        self.lane.add(
            Order(job(), done), not step or is_light(step.project.dataset, step.project.settings)
        )
