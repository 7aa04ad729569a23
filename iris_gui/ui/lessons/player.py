"""Plays a lesson. Each step asks, runs and explains; one key takes it through all three."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from iris_gui.lessons.conditions import first_matching_case
from iris_gui.lessons.facts import Facts
from iris_gui.lessons.format import Case, Lesson, LessonStep, LocalizedText, SceneSetup, localized
from iris_gui.lessons.step_builder import StepBuilder, selected_rows
from iris_gui.state.document import OpenedProject
from iris_gui.state.job_queue import JobQueue, stop_all
from iris_gui.state.memo import Memo
from iris_gui.state.pacing import Speed
from iris_gui.state.pad_state import pad_state
from iris_gui.state.workspace import Workspace
from iris_gui.state.writing_state import writing_state
from iris_gui.tables.embedding.sketches import needs_sketches
from iris_gui.training.snapshot import Snapshot, take_snapshot
from iris_gui.ui.lessons.actions import StepAction, make_action
from iris_gui.ui.panels.images.pad_status import pad_status
from iris_gui.ui.panels.images.rendering import has_images


class LessonWorkspace(Workspace):
    """A lesson's own workspace, so that the user's is never touched. It is not autosaved."""

    def __init__(self, user_workspace: Workspace) -> None:
        super().__init__(user_workspace.autosave.copies.folder.parent)
        self.setParent(user_workspace)  # so that whatever ends the user's threads ends these too
        self.autosave.release()

    def stop_work(self) -> bool:
        self.finish_commands()
        self.saver.queue.drain()
        stop_all(self.findChildren(JobQueue))
        return True


class Phase(Enum):
    """How far the current step has got."""

    ASKING = auto()
    RUNNING = auto()
    EXPLAINING = auto()


class LessonPlayer(QObject):
    """Holds the current step and its action, and chooses the sentence to show."""

    changed = Signal()
    leaving_step = Signal()
    """The step's panels must go now, before they are shown a table that they were not made for."""
    entered_step = Signal()

    def __init__(self, workspace: Workspace, lesson: Lesson, seed: int) -> None:
        super().__init__(workspace)
        self.workspace, self.lesson = workspace, lesson
        self.index = 0
        self.chosen: int | None = None
        """The option that was picked, on a step that has some."""
        self.action = StepAction(workspace)
        self._builder = StepBuilder(lesson, seed)
        self._result = Memo[Snapshot]()
        self._placeholder = OpenedProject(workspace.document.project, workspace.document.snapshot)
        self._drawn_by_class: OpenedProject | None = None
        """The sketchbook as the class left it, which every step on a blank one goes on with."""
        self._is_between_steps = False
        self._writing = writing_state(workspace)
        self._writing.changed.connect(self._on_workspace_changed)
        workspace.changed.connect(self._on_workspace_changed)
        self.go_to(0)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def setup(self) -> SceneSetup:
        return self.lesson.scenes[self.step.scene]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def phase(self) -> Phase:
        if self.action.is_running:
            return Phase.RUNNING
        return Phase.EXPLAINING if self.action.is_done else Phase.ASKING

    @property
    def facts(self) -> Facts:
        """A finished run gives its result's facts, so that rewinding does not change the words."""
        document, example = self.workspace.document, self.workspace.trainer.example
        snapshot, run = document.snapshot, document.run
        if run.is_finished and not snapshot.is_result:
            snapshot = self._result.get(lambda: take_snapshot(run), run)
        is_given_text = bool(self.step.text) and self._writing.beginning == self.step.text
        return Facts(
            document.project,
            snapshot,
            _values=self.workspace.focus.values,
            _class_name=self.step.kind,
            _example=(example.row, example.prediction) if example else None,
            _demonstrated=self.action.shows_example or is_given_text,
            _unsure=self._is_form_unsure(),
            _beginning=self._writing.beginning,
            _dice=self._writing.dice,
        )

    @property
    def outcome(self) -> Case | None:
        """None if what has happened is not what the step is there to show."""
        return first_matching_case(self.step.then, self.facts)

    def sentence(self, text: LocalizedText | None = None) -> str:
        """Fill in `text` with the facts; by default, what is to be said now."""
        return localized(text or self._text()).format_map(self.facts)

    def go_to(self, index: int) -> None:
        if not 0 <= index < len(self.lesson.steps):
            return
        workspace, document = self.workspace, self.workspace.document
        step = self.lesson.steps[index]
        self.leaving_step.emit()
        self._is_between_steps = True
        self.action.stop()
        workspace.commands.clear()
        workspace.timeline.halt()
        workspace.messages.clear()
        self._builder.cache_run(document.run)
        if self.setup.blank and document.dataset is not self.action.given_dataset:
            self._drawn_by_class = OpenedProject(document.project, document.snapshot)
        self.index, self.chosen = index, None
        kept = self._drawn_by_class if self.setup.blank else None
        # Another table in between makes the form and the map start afresh, even in one scene.
        document.open(self._placeholder)
        document.open(kept or OpenedProject(*self._builder.build(step)))
        self._writing.set_temperature(step.temperature)
        workspace.focus.select(selected_rows(step, document.run))
        if step.values:
            workspace.focus.set_values(dict(enumerate(step.values)))
        if step.text:
            self._writing.set_beginning(step.text)
        # Where a scene names its start, every run shares it and can be compared with the others.
        workspace.trainer.lock_seed("seed" in self.setup.settings)
        if step.trained and document.run.is_blank and not needs_sketches(document.dataset):
            workspace.trainer.set_speed(Speed.INSTANT)
            workspace.trainer.toggle()
        self.action = make_action(self.lesson, step, workspace)
        self._is_between_steps = False
        self.entered_step.emit()
        self.changed.emit()

    def perform(self) -> None:
        self.action.begin()
        self.changed.emit()

    def choose(self, option: int) -> None:
        self.chosen = option
        self.perform()

    def forward(self) -> None:
        """Do what a clicker's forward key does in this phase."""
        match self.phase:
            case Phase.ASKING:
                self.perform()
            case Phase.RUNNING:
                self.action.skip_ahead()
            case Phase.EXPLAINING:
                self.go_to(self.index + 1)

    def backward(self) -> None:
        """Go back to this step's question, and from there to the previous step's."""
        self.go_to(self.index - 1 if self.phase is Phase.ASKING else self.index)

    def _text(self) -> LocalizedText:
        step, phase = self.step, self.phase
        if phase is Phase.EXPLAINING:
            case = self.outcome
            return case.say if case else step.otherwise or step.ask
        case = first_matching_case(step.during, self.facts) if phase is Phase.RUNNING else None
        return case.say if case else step.ask

    def _is_form_unsure(self) -> bool:
        scene = self.workspace.scene
        if "form" in self.step.panels and has_images(scene.split):
            abstention, _ = pad_status(scene, pad_state(self.workspace))
            return bool(abstention)
        return bool(scene.prediction.abstains[0])

    def _on_workspace_changed(self) -> None:
        if not self._is_between_steps:
            self.action.on_workspace_changed()
            self.changed.emit()
