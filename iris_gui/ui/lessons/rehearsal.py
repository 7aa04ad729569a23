"""Plays a lesson out of sight, as a clicker would, to record its transcript."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer

from iris_gui.lessons.format import Lesson
from iris_gui.lessons.transcript import PlayedStep, Transcript
from iris_gui.state.job_queue import JobQueue
from iris_gui.state.workspace import Workspace
from iris_gui.ui.lessons.player import LessonPlayer, LessonWorkspace, Phase

_POLL_MS = 5


class Rehearsal(QObject):
    """Starts at once, and calls `on_done` at the end. It ends early with its parent workspace."""

    def __init__(
        self, parent: Workspace, lesson: Lesson, on_done: Callable[[Transcript], None]
    ) -> None:
        super().__init__(parent)
        self._workspace = LessonWorkspace(parent)
        self._player = LessonPlayer(self._workspace, lesson, seed=0)
        self._on_done, self._moves = on_done, self._play()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._move_if_idle)
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        self._workspace.stop_work()
        self._workspace.deleteLater()
        self.deleteLater()

    def _move_if_idle(self) -> None:
        if not any(queue.busy for queue in self._workspace.findChildren(JobQueue)):
            next(self._moves, None)

    def _play(self) -> Iterator[None]:
        """Yield wherever the workspace must finish its jobs first."""
        player, workspace, played = self._player, self._workspace, []
        for step in player.lesson.steps:
            question, on_paper = player.sentence(), player.sentence(step.ask_on_paper)
            player.forward()
            if player.phase is Phase.RUNNING:
                player.forward()
            yield
            snapshot, values = workspace.document.snapshot, workspace.focus.values
            played.append(PlayedStep(step, question, on_paper, player.sentence(), snapshot, values))
            player.forward()
            yield
        self.cancel()
        self._on_done(tuple(played))
