"""Undoes and redoes changes to the project."""

from collections.abc import Callable

from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document, UndoStep
from iris_gui.state.messages import Message, MessageAction, Messages
from iris_gui.state.snapshots import is_quick_to_start, project_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.training.snapshot import Snapshot


class UndoHistory:
    """Moves the document through its undo history."""

    def __init__(
        self, document: Document, commands: CommandQueue, timeline: Timeline, messages: Messages
    ) -> None:
        self._document, self._commands = document, commands
        self._timeline, self._messages = timeline, messages

    def undo(self) -> None:
        command = self._move(lambda: self._document.next_undo, self._document.undo)
        self._commands.submit(command, tr("Preparing…"))

    def redo(self) -> None:
        command = self._move(lambda: self._document.next_redo, self._document.redo)
        self._commands.submit(command, tr("Preparing…"))

    def commit_command(self, title: str, project: Project) -> Command[None]:
        """Commit a project with a new snapshot. Training must be halted before it is made."""
        self._document.commit(title, project, (yield from self._snapshot(project)))

    def offer_undo(self, text: str, *others: MessageAction) -> None:
        actions = (*others, (tr("Undo"), self.undo))
        self._messages.show(Message(text, actions=actions, is_about_last_step=True))

    def _move(
        self, next_step: Callable[[], UndoStep | None], move: Callable[[Snapshot], None]
    ) -> Command[None]:
        self._timeline.halt()
        if step := next_step():
            move((yield from self._snapshot(step.project)))

    def _snapshot(self, project: Project) -> Command[Snapshot]:
        job = project_snapshot(project, self._document.run)
        return self._commands.run(job, is_quick_to_start(project.dataset, project.settings))
