"""One lesson while it is in the window: its workspace, its player, and its views."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from iris_gui.jobs import as_job
from iris_gui.language import tr
from iris_gui.lessons.format import Lesson
from iris_gui.lessons.handout import render_handout
from iris_gui.lessons.loading import bundled_lessons
from iris_gui.lessons.plans import render_plans
from iris_gui.lessons.transcript import Transcript
from iris_gui.lessons.worksheet import render_worksheet
from iris_gui.project.atomic import write_bytes
from iris_gui.project.schema import SUFFIX
from iris_gui.project.write import save_project
from iris_gui.state.messages import Message
from iris_gui.state.scene import Scene
from iris_gui.state.trainer import random_seed
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import with_role
from iris_gui.ui.lessons.arrow_keys import ArrowKeys
from iris_gui.ui.lessons.page import LessonPage
from iris_gui.ui.lessons.player import LessonPlayer, LessonWorkspace, Phase
from iris_gui.ui.lessons.rehearsal import Rehearsal
from iris_gui.ui.lessons.widgets import LessonBar
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.dialogs import ask_to_save
from iris_gui.ui.shell.controls import ProgressPanel
from iris_gui.ui.shell.message_bar import MessageBar
from iris_gui.ui.shell.timeline_bar import TimelineBar


class _LessonStyle(Panel):
    """Adds to the window's style for all that it holds."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._restyle(workspace.scene)
        self.set_renderers(self._restyle)

    def _restyle(self, scene: Scene) -> None:
        if (sheet := theme.current().style_sheet("lessons/style.qss")) != self.styleSheet():
            self.setStyleSheet(sheet)


class LessonHost:
    """Builds a lesson's workspace and views, and ends them."""

    def __init__(self, own: Workspace, number: int) -> None:
        self.number, self.workspace = number, LessonWorkspace(own)
        self.player = LessonPlayer(self.workspace, bundled_lessons()[number - 1], random_seed())
        self.shows_notes = False
        self.workspace.saver.inputs = lambda: [*own.saver.inputs(), own.saver.path]

    def build(
        self, bar: MessageBar, start: Callable[[int], None], leave: Callable[[], None]
    ) -> QWidget:
        if self._has_next:
            go_on = button("nextLesson", tr("Next lesson"), partial(start, self.number + 1))
        else:
            go_on = button("finishLessons", tr("Now try it yourself"), leave)
        leave_button = button("leaveLesson", tr("Leave"), leave, tr("Go back to your own work."))
        top = LessonBar(self.player, self.number, with_role(leave_button, "quiet"))
        self._page = LessonPage(self.player, TimelineBar, go_on)
        self.show_notes(self.shows_notes)
        whole = _LessonStyle(self.workspace)
        whole.setLayout(vbox(top, ProgressPanel(self.workspace), bar, (self._page, 1), spacing=0))
        ArrowKeys(whole, partial(self.forward, start), self.player.backward)
        self._page.setFocus()
        return whole

    def forward(self, start: Callable[[int], None]) -> None:
        """Whatever comes next, which at the very end is the next lesson."""
        if self.player.is_last and self.player.phase is Phase.EXPLAINING and self._has_next:
            start(self.number + 1)
        else:
            self.player.forward()

    @property
    def is_at_the_start(self) -> bool:
        return self.player.index == 0 and self.player.phase is Phase.ASKING

    @property
    def is_at_the_very_end(self) -> bool:
        """Whether the last step of the last lesson has been explained."""
        return self.player.is_last and self.player.phase is Phase.EXPLAINING and not self._has_next

    @property
    def _has_next(self) -> bool:
        return self.number < len(bundled_lessons())

    def show_notes(self, on: bool) -> None:
        self.shows_notes = on
        self._page.note.setVisible(on)

    def save_project(self) -> None:
        """Save a copy of the step's table and runs, to go on with outside the lesson."""
        name = f"lesson-{self.number}-step-{self.player.index + 1}"
        if path := ask_to_save(self._page, self.workspace, [SUFFIX], stem=name):
            self.workspace.saver.export_project(
                path, lambda project, _: save_project(project, path)
            )

    def save_notes(self) -> None:
        self._save_rehearsed(f"lesson-{self.number}", render_handout)

    def save_worksheet(self) -> None:
        self._save_rehearsed(f"worksheet-{self.number}", render_worksheet)

    def save_plans(self) -> None:
        if path := ask_to_save(self._page, self.workspace, [".html"], stem="lesson-plans"):
            self._export(path, render_plans)

    def _save_rehearsed(
        self, stem: str, render: Callable[[int, Lesson, Transcript], bytes]
    ) -> None:
        if not (path := ask_to_save(self._page, self.workspace, [".html"], stem=stem)):
            return
        lesson = self.player.lesson

        def save(transcript: Transcript) -> None:
            self._export(path, partial(render, self.number, lesson, transcript))

        self.workspace.messages.show(Message(tr("Rehearsing the lesson for its numbers…")))
        Rehearsal(self.workspace, lesson, save)

    def _export(self, path: Path, render: Callable[[], bytes]) -> None:
        self.workspace.saver.export(path, as_job(lambda: write_bytes(path, render())))

    def end(self) -> None:
        for rehearsal in self.workspace.findChildren(Rehearsal):
            rehearsal.cancel()
        self.player.action.stop()
        self.workspace.stop_work()
        self.workspace.deleteLater()
