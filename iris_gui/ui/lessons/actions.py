"""What each action of a lesson file does to the workspace, and how to tell where it has got to."""

from functools import partial

import numpy as np
from PySide6.QtCore import QTimer

from iris_gui.analysis.experiments.record import ExperimentName
from iris_gui.analysis.images.handwriting import Strokes
from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.lessons import format
from iris_gui.lessons.facts import best_test_epoch, current_starts
from iris_gui.lessons.step_builder import drawing_strokes
from iris_gui.state.editing.image_editing import add_sketches
from iris_gui.state.editing.teaching import teach_drawing
from iris_gui.state.experiment_runner import ExperimentPlan
from iris_gui.state.pacing import Speed
from iris_gui.state.pad_state import pad_state
from iris_gui.state.workspace import Workspace
from iris_gui.state.writing_state import writing_state
from iris_gui.tables.embedding.sketches import embed_strokes, needs_sketches

STARTS = 100
ROLL_MS = 1200


class StepAction:
    """What a step's button does. This base action only reveals the explanation."""

    can_skip = False
    """Whether it runs for long enough to need a button that skips ahead."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._has_begun = False
        self.given_dataset = workspace.document.dataset
        """The table as the lesson left it. Any other on screen is the class's work."""

    @property
    def title(self) -> str:
        """For its button."""
        return tr("Show the answer")

    @property
    def is_running(self) -> bool:
        """Perhaps only because the scene's own network is still being trained."""
        return self._has_begun and self._workspace.trainer.is_training

    @property
    def is_done(self) -> bool:
        return self._has_begun

    @property
    def shows_example(self) -> bool:
        """Whether what is on screen is the lesson's own example, not something of the class's."""
        return False

    def begin(self) -> None:
        self._has_begun = True

    def skip_ahead(self) -> None:
        self._workspace.trainer.set_speed(Speed.INSTANT)

    def stop(self) -> None:
        """Called when the step is left."""

    def on_workspace_changed(self) -> None:
        """Called after every change in the workspace."""


class TrainAction(StepAction):
    """Trains. It follows the run on screen, so students may change a setting and train again."""

    can_skip = True
    _speed = Speed.WATCH

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        if not workspace.trainer.is_training:
            workspace.trainer.set_speed(self._speed)  # or the last step's would still be shown

    @property
    def title(self) -> str:
        if self.is_running:
            return tr("Pause")
        if self.is_done:
            return tr("Train again")
        return tr("Resume") if self._workspace.scene.is_paused else tr("Train")

    @property
    def is_running(self) -> bool:
        return self._workspace.trainer.is_training

    @property
    def is_done(self) -> bool:
        return self._workspace.document.run.is_finished and not self._workspace.trainer.is_outdated

    def begin(self) -> None:
        trainer = self._workspace.trainer
        if not trainer.is_training:
            trainer.set_speed(self._speed)
        trainer.toggle()


class FirstRowsAction(TrainAction):
    """Trains on the first few rows, one at a time."""

    can_skip = False
    _speed = Speed.SLOW

    def __init__(self, workspace: Workspace, rows: int) -> None:
        super().__init__(workspace)
        self._rows = rows

    @property
    def is_done(self) -> bool:
        snapshot = self._workspace.document.snapshot
        return snapshot.update >= self._rows or snapshot.epoch > 0

    def begin(self) -> None:
        if self.is_done:
            self._workspace.trainer.reset()
        super().begin()

    def skip_ahead(self) -> None:
        """Do nothing: only Slow shows a row's nudges, which are the point of the step."""

    def on_workspace_changed(self) -> None:
        if self.is_done:
            self._workspace.trainer.pause()


class AfterTrainingAction(StepAction):
    """An action that waits until the scene's run has finished."""

    _is_due = False

    def begin(self) -> None:
        super().begin()
        self._is_due = True
        self.on_workspace_changed()

    def on_workspace_changed(self) -> None:
        if self._is_due and self._workspace.document.run.is_finished:
            self._is_due = False
            self._run()

    def _run(self) -> None:
        raise NotImplementedError


class RewindAction(AfterTrainingAction):
    """Rewinds to the epoch with the lowest test error."""

    def _run(self) -> None:
        self._workspace.timeline.go_to(best_test_epoch(self._workspace.document.run))


class TeachAction(AfterTrainingAction):
    """Fine-tunes on a drawing. Teaching through the form's own buttons counts as well."""

    def __init__(self, workspace: Workspace, strokes: Strokes, class_name: str) -> None:
        super().__init__(workspace)
        self._strokes, self._class_name = strokes, class_name
        pad_state(workspace).set_strokes(strokes)

    @property
    def title(self) -> str:
        return tr("Teach it: this is “{name}”").format(name=self._class_name)

    @property
    def is_running(self) -> bool:
        return super().is_running or self._workspace.commands.busy

    @property
    def is_done(self) -> bool:
        return self._workspace.document.dataset is not self.given_dataset

    def _run(self) -> None:
        pad = pad_state(self._workspace)
        if not pad.strokes or pad.problem:
            pad.set_strokes(self._strokes)
        teach_drawing(self._workspace, self.given_dataset.classes.index(self._class_name))


class ManyStartsAction(StepAction):
    """Trains from many random initialisations."""

    @property
    def title(self) -> str:
        return tr("Cancel") if self.is_running else tr("Try many starts")

    @property
    def is_running(self) -> bool:
        return self._workspace.experiment_runner.running is not None

    @property
    def is_done(self) -> bool:
        document = self._workspace.document
        return current_starts(document.project, document.snapshot) is not None

    def begin(self) -> None:
        self._workspace.experiment_runner.set_plan(ExperimentPlan(ExperimentName.STARTS, STARTS))
        self._workspace.experiment_runner.toggle()


class HandsOnAction(StepAction):
    """People try it themselves. If nobody has, as with only a clicker, it is done for them."""

    @property
    def title(self) -> str:
        return tr("Explain") if self._was_tried() else tr("Show me")

    def begin(self) -> None:
        if not self._was_tried():
            self._demonstrate()
        super().begin()

    def _was_tried(self) -> bool:
        raise NotImplementedError

    def _demonstrate(self) -> None:
        raise NotImplementedError


class SetWeightsAction(HandsOnAction):
    """Has students set the weights by hand."""

    def __init__(self, workspace: Workspace, weights: tuple[float, ...]) -> None:
        super().__init__(workspace)
        self._weights = np.array([weights])

    @property
    def shows_example(self) -> bool:
        return np.allclose(self._workspace.document.snapshot.model.weights, self._weights)

    def _was_tried(self) -> bool:
        return self._workspace.document.run.edited_at is not None

    def _demonstrate(self) -> None:
        self._workspace.run_editor.set_weights(self._weights, merge_key="lesson")


class EnterValuesAction(HandsOnAction):
    """Has students fill in the form."""

    def __init__(self, workspace: Workspace, values: Numbers) -> None:
        super().__init__(workspace)
        self._values, self._untouched = values, workspace.focus.values

    @property
    def shows_example(self) -> bool:
        return np.array_equal(self._workspace.focus.values, self._values)

    def _was_tried(self) -> bool:
        return not np.array_equal(self._workspace.focus.values, self._untouched)

    def _demonstrate(self) -> None:
        self._workspace.focus.set_values(dict(enumerate(self._values.tolist())))


class DrawAction(HandsOnAction):
    """Has students draw on the pad. With no `strokes`, it has no example to show."""

    def __init__(self, workspace: Workspace, strokes: Strokes) -> None:
        super().__init__(workspace)
        self._strokes, self._pad = strokes, pad_state(workspace)
        self._pad.set_strokes(())

    @property
    def shows_example(self) -> bool:
        return bool(self._strokes) and self._pad.strokes is self._strokes

    def _was_tried(self) -> bool:
        return bool(self._pad.strokes) or not self._strokes

    def _demonstrate(self) -> None:
        self._pad.set_strokes(self._strokes)


class AddSketchesAction(DrawAction):
    """Has students add their drawings to a sketchbook, and then try a new one."""

    def __init__(
        self, workspace: Workspace, examples: dict[str, list[Strokes]], strokes: Strokes
    ) -> None:
        super().__init__(workspace, strokes)
        self._examples = examples

    @property
    def is_running(self) -> bool:
        return super().is_running or (self._has_begun and self._workspace.commands.busy)

    def _was_tried(self) -> bool:
        return self._workspace.document.dataset is not self.given_dataset or not self._examples

    def _demonstrate(self) -> None:
        labelled = [
            (self.given_dataset.classes.index(name), embed_strokes(strokes))
            for name, drawings in self._examples.items()
            for strokes in drawings
        ]
        add_sketches(self._workspace, labelled)
        self._workspace.commands.call(self._finish_demonstration)

    def _finish_demonstration(self) -> None:
        self.given_dataset = self._workspace.document.dataset
        super()._demonstrate()  # only now, since a new table empties the pad


class TypeTextAction(HandsOnAction):
    """Has students type the beginning of a word."""

    def __init__(self, workspace: Workspace, text: str) -> None:
        super().__init__(workspace)
        self._text, self._writing = text, writing_state(workspace)

    @property
    def shows_example(self) -> bool:
        return self._writing.beginning == self._text

    def _was_tried(self) -> bool:
        return bool(self._writing.beginning)

    def _demonstrate(self) -> None:
        self._writing.set_beginning(self._text)


class RollAction(StepAction):
    """Samples a letter every moment until the word ends. Students may roll it themselves."""

    can_skip = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._writing = writing_state(workspace)
        self._timer = QTimer(interval=ROLL_MS)
        self._timer.timeout.connect(self._roll)

    @property
    def title(self) -> str:
        return tr("Roll until the word ends")

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def begin(self) -> None:
        super().begin()
        self._timer.start()
        self._roll()

    def skip_ahead(self) -> None:
        super().skip_ahead()
        while self.is_running and not self._workspace.trainer.is_training:
            self._roll()

    def stop(self) -> None:
        self._timer.stop()

    def on_workspace_changed(self) -> None:
        if self._writing.is_finished:
            self._has_begun = True
            self.stop()

    def _roll(self) -> None:
        if not self._workspace.trainer.is_training:  # the scene's network may not be ready yet
            self._writing.roll()


class SetTemperatureAction(HandsOnAction):
    """Has students make the writing more careful or bolder."""

    def __init__(self, workspace: Workspace, temperature: float) -> None:
        super().__init__(workspace)
        self._temperature, self._writing = temperature, writing_state(workspace)
        self._untouched = self._writing.dice.temperature

    def _was_tried(self) -> bool:
        return self._writing.dice.temperature != self._untouched

    def _demonstrate(self) -> None:
        self._writing.set_temperature(self._temperature)


def make_action(lesson: format.Lesson, step: format.LessonStep, workspace: Workspace) -> StepAction:
    """Build the step's action. The step's scene must be on screen already."""
    load_strokes = partial(drawing_strokes, lesson)
    dataset = workspace.document.dataset
    match step.do:
        case format.Train(rows=rows):
            return FirstRowsAction(workspace, rows) if rows else TrainAction(workspace)
        case format.Rewind():
            return RewindAction(workspace)
        case format.TryStarts():
            return ManyStartsAction(workspace)
        case format.SetWeights(weights=weights):
            return SetWeightsAction(workspace, weights)
        case format.Enter(values=values):
            return EnterValuesAction(workspace, np.array(values))
        case format.Draw(drawing=drawing):
            has_kind = not step.kind or step.kind in dataset.classes  # the class may rename them
            return DrawAction(workspace, load_strokes(drawing) if has_kind else ())
        case format.Teach(drawing=drawing):
            return TeachAction(workspace, load_strokes(drawing), step.kind)
        case format.AddSketches(examples=names, drawing=drawing):
            setup = lesson.scenes[step.scene]
            is_filled_by_class = setup.blank and not setup.examples and not needs_sketches(dataset)
            if is_filled_by_class or not names.keys() <= set(dataset.classes):
                return AddSketchesAction(workspace, {}, ())
            examples = {kind: list(map(load_strokes, each)) for kind, each in names.items()}
            return AddSketchesAction(workspace, examples, load_strokes(drawing))
        case format.TypeText(text=text):
            return TypeTextAction(workspace, text)
        case format.Roll():
            return RollAction(workspace)
        case format.SetTemperature(temperature=temperature):
            return SetTemperatureAction(workspace, temperature)
        case format.Reveal():
            return StepAction(workspace)
