"""Builds and connects the state behind one window."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import run_to_end
from iris_gui.language import tr
from iris_gui.state.command_queue import CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.dot_editor import DotEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.editing.run_editor import RunEditor
from iris_gui.state.editing.table_editor import TableEditor
from iris_gui.state.experiment_runner import ExperimentRunner
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.files.file_predictor import FilePredictor
from iris_gui.state.files.loading import load_sample
from iris_gui.state.files.opener import Opener
from iris_gui.state.files.saver import Saver
from iris_gui.state.files.source_watcher import SourceWatcher
from iris_gui.state.files.unsaved_copies import copy_title
from iris_gui.state.focus import Focus
from iris_gui.state.job_queue import JobQueue, configure_interpreter, stop_all
from iris_gui.state.memo import Memo
from iris_gui.state.messages import Message, Messages
from iris_gui.state.preferences import Preferences
from iris_gui.state.reference_run import ReferenceRun
from iris_gui.state.scene import Scene
from iris_gui.state.sorter import RowSorter
from iris_gui.state.stepper import UpdateStepper
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer
from iris_gui.text.names import column_names, unit_names
from iris_gui.training.model import Predictions

LOG_FILE = "iris-gui.log"
SLOW_SECONDS = 0.25


class Workspace(QObject):
    """Owns the document and its controllers, and publishes a `Scene` after every change."""

    changed = Signal()
    """There is a new `scene`."""
    scene: Scene

    def __init__(self, home: Path, sample: str = "iris") -> None:
        super().__init__()
        configure_interpreter(self)
        self.preferences = Preferences(home)
        self.messages = messages = Messages(self, str(home / LOG_FILE))
        self.document = document = Document(self, run_to_end(load_sample(sample)))
        self.focus = focus = Focus(self, document)
        self.commands = commands = CommandQueue(self, messages)
        self.timeline = timeline = Timeline(self, document, commands)
        self.trainer = trainer = Trainer(self, document, commands, timeline, messages)
        self.history = history = UndoHistory(document, commands, timeline, messages)
        self.editor = editor = DatasetEditor(document, commands, timeline, history, messages)
        self.run_editor = RunEditor(document, commands, timeline, history)
        self.saver = saver = Saver(self, document, commands, messages)
        self.autosave = Autosave(self, document, saver, messages, home / "unsaved")
        self.opener = Opener(
            self,
            document,
            commands,
            timeline,
            trainer,
            history,
            editor,
            saver,
            self.autosave,
            messages,
        )
        self.table_editor = TableEditor(self, document, commands, history, editor, self.opener)
        self.watcher = SourceWatcher(self, document, self.opener, messages)
        self.sorter = RowSorter(self, document)
        self.experiment_runner = ExperimentRunner(self, document, commands, trainer)
        self.file_predictor = FilePredictor(self, document, commands, messages)
        self.stepper = UpdateStepper(self, document, timeline, trainer, focus)
        self.reference_run = ReferenceRun(self, document)
        self.dot_editor = DotEditor(document, commands, timeline, trainer, editor, messages)
        self.clipboard_queue = JobQueue(self)
        self._busy_since: float | None = None
        self._prediction = Memo[Predictions]()
        self._column_names = Memo[list[str]]()
        self._unit_names = Memo[list[list[str]]]()
        self._is_publishing = self._is_stale = False

        self.saver.inputs = lambda: [
            document.file if document.source else document.project.latest.table,
            self.file_predictor.file,
            *self.table_editor.files,
        ]
        self.saver.saved.connect(self.preferences.remember_file)
        document.replaced.connect(self._remember_file)
        document.history_moved.connect(messages.withdraw_offer)
        self.table_editor.row_added.connect(lambda row: focus.select([row]))
        trainer.example_shown.connect(lambda row: focus.select_silently([row]))
        for part in self.children():
            self.adopt(part)
        self.publish_scene()

    def adopt(self, controller: QObject) -> None:
        """Own a controller, publish its changes, and report the failures of its queues."""
        controller.setParent(self)
        for part in (controller, *controller.findChildren(JobQueue)):
            if changed := getattr(part, "changed", None):
                changed.connect(self.publish_scene)
            if isinstance(part, JobQueue):
                part.failed.connect(self.messages.show_error)

    def publish_scene(self) -> None:
        """Make a new scene. If a view changes something in turn, all see this one first."""
        self._is_stale = True
        if self._is_publishing or not self.focus.is_current:
            return
        self._is_publishing = True
        try:
            while self._is_stale:
                self._is_stale, self.scene = False, self._make_scene()
                self.changed.emit()
        finally:
            self._is_publishing = False

    def translate(self) -> None:
        self._column_names, self._unit_names = Memo(), Memo()
        self.publish_scene()

    def offer_unsaved_work(self) -> None:
        """Offer the latest copy, once. All of them stay in the File menu."""
        copies = self.autosave.copies
        copies.remove_expired()
        path = max(copies.available(), key=lambda each: each.stat().st_mtime, default=None)
        if path and (stamp := f"{path.name} {copy_title(path)}") != self.preferences.text(
            "offered"
        ):
            self.preferences.set("offered", stamp)
            actions = (
                (tr("Restore"), partial(self.opener.open_path, path)),
                (tr("Discard"), partial(copies.discard, path)),
            )
            text = tr("Work that was not saved has been kept: {title}.").format(
                title=copy_title(path)
            )
            self.messages.show(Message(text, actions=actions))

    def finish_commands(self) -> None:
        """Block until the queue is empty. What would only begin other work is dropped."""
        self.opener.cancel_last_open()
        self.trainer.pause()
        self.timeline.stop_replay()
        self.commands.flush()

    def stop_work(self) -> bool:
        """Finish the queued commands, then end every thread. Whether the work is safe."""
        self.finish_commands()
        others = [
            x
            for x in self.findChildren(JobQueue)
            if x not in (self.saver.queue, self.autosave.queue)
        ]
        for queue in others:
            queue.cancel()
        is_safe = self.autosave.flush()
        stop_all(others)
        if is_safe:
            self.watcher.stop()
        return is_safe

    def _remember_file(self) -> None:
        file = self.document.file
        if file and file.parent != self.autosave.copies.folder:
            self.preferences.remember_file(file)

    def _busy_queue(self) -> tuple[JobQueue, str] | None:
        """The work that the user is waiting for, if any, and what to call it."""
        if self.commands.jobs.busy and self.commands.status:
            return self.commands.jobs, self.commands.status
        titles: dict[JobQueue, Callable[[], str]] = {
            self.file_predictor.queue: lambda: tr("Classifying…"),
            self.saver.queue: lambda: tr("Saving…"),
            self.sorter.queue: lambda: tr("Sorting…"),
            self.clipboard_queue: lambda: tr("Copying…"),
        }
        return next(((queue, title()) for queue, title in titles.items() if queue.busy), None)

    def _slow_work(self) -> tuple[JobQueue, str] | None:
        work = self._busy_queue()
        self._busy_since = (self._busy_since or time.monotonic()) if work else None
        is_slow = self._busy_since and time.monotonic() - self._busy_since > SLOW_SECONDS
        return work if is_slow else None

    def _progress(self) -> float:
        work = self._busy_queue()
        return round((work[0] if work else self.experiment_runner.queue).progress, 3)

    def _make_scene(self) -> Scene:
        project, snapshot = self.document.project, self.document.snapshot
        trainer, focus, model, run = self.trainer, self.focus, snapshot.model, snapshot.run
        dataset, origin = project.dataset, self.document.origin
        is_latest = dataset.table is project.latest.table
        has_begun = snapshot.is_trained or not run.is_blank
        return Scene(
            dataset=dataset,
            latest=project.latest,
            column_names=self._column_names.get(lambda: column_names(dataset), dataset),
            settings=trainer.settings,
            runs=project.runs,
            shown=project.shown,
            experiments=project.experiments,
            noise=project.noise,
            can_reread=origin is not None,
            target_options=origin.target_options if origin and is_latest else (),
            snapshot=snapshot,
            split=run.split,
            run_settings=run.settings,
            network=run.network,
            unit_names=self._unit_names.get(
                lambda: unit_names(model), run.split, run.network, run.settings.output
            ),
            is_trained=snapshot.is_trained,
            target_epochs=run.target_epochs,
            validation=project.cross_validation(snapshot),
            example=trainer.example,
            reference=self.reference_run.result,
            speed=trainer.speed,
            is_training=trainer.is_training,
            is_replaying=self.timeline.is_replaying,
            is_moving=trainer.is_training or self.timeline.is_replaying,
            is_paused=trainer.can_continue and has_begun and not snapshot.is_hand_edited,
            is_outdated=trainer.is_outdated,
            can_extend=trainer.can_extend,
            seed_locked=trainer.seed_locked,
            invalid_settings=frozenset(trainer.invalid_settings),
            selected=focus.rows,
            sorting=self.sorter.sorting,
            values=focus.values,
            unreadable=focus.unreadable,
            prediction=self._prediction.get(
                lambda: model.predict(focus.values[None]), model, focus.values
            ),
            pointed_weight=focus.weight,
            pointed_unit=focus.unit,
            member=focus.member,
            map_features=focus.map_features,
            unticked_runs=focus.unticked_runs,
            update=self.stepper.update,
            stage=self.stepper.stage,
            experiment_result=self.experiment_runner.result,
            running=self.experiment_runner.running,
            expected_seconds=self.experiment_runner.seconds,
            file_predictions=self.file_predictor.result,
            are_file_predictions_outdated=self.file_predictor.is_outdated,
            is_editing=bool(self.commands.status),
            progress=self._progress(),
            slow_work=self._slow_work(),
            message=self.messages.current,
            open_attempt=self.opener.attempt,
        )
