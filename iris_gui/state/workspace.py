"""Builds and connects the state behind one window."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import finish
from iris_gui.language import tr
from iris_gui.state.document import Document
from iris_gui.state.editing.drawer import Drawer
from iris_gui.state.editing.editor import Editor
from iris_gui.state.editing.history import History
from iris_gui.state.editing.mender import Mender
from iris_gui.state.editing.run_editor import RunEditor
from iris_gui.state.experimenter import Experimenter
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.files.file_classifier import FileClassifier
from iris_gui.state.files.opener import Opener, opening_sample
from iris_gui.state.files.saver import Saver
from iris_gui.state.files.source_watcher import SourceWatcher
from iris_gui.state.files.unsaved_copies import title_of
from iris_gui.state.focus import Focus
from iris_gui.state.messages import Message, Messages
from iris_gui.state.preferences import Preferences
from iris_gui.state.remembered import Remembered
from iris_gui.state.rival import Rival
from iris_gui.state.scene import Scene
from iris_gui.state.sorter import Sorter
from iris_gui.state.stepper import Stepper
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer
from iris_gui.state.worker import Lane, end_all, share_interpreter
from iris_gui.training.model import Answers
from iris_gui.words.names import column_names, unit_names

LOG_FILE = "iris-gui.log"
SLOW_SECONDS = 0.25


class Workspace(QObject):
    """Owns the document and its controllers, and publishes a `Scene` after every change."""

    changed = Signal()
    """There is a new `scene`."""
    scene: Scene

    def __init__(self, home: Path, sample: str = "iris") -> None:
        super().__init__()
        share_interpreter(self)
        self.preferences = Preferences(home)
        self.messages = messages = Messages(self, str(home / LOG_FILE))
        self.document = document = Document(self, finish(opening_sample(sample)))
        self.focus = focus = Focus(self, document)
        self.timeline = timeline = Timeline(self, document)
        self.trainer = trainer = Trainer(self, document, timeline, messages)
        self.history = history = History(self, document, timeline, messages)
        self.editor = Editor(document, timeline, history, messages)
        self.run_editor = RunEditor(document, timeline, history)
        self.saver = Saver(self, document, messages)
        self.autosave = Autosave(self, document, self.saver, messages, home / "unsaved")
        self.opener = Opener(
            self, document, timeline, history, self.editor, self.autosave, messages
        )
        self.mender = Mender(self, document, history, self.editor, self.opener, messages)
        self.watcher = SourceWatcher(self, document, self.opener, messages)
        self.sorter = Sorter(self, document)
        self.experimenter = Experimenter(self, document, trainer)
        self.classifier = FileClassifier(self, document, messages)
        self.stepper = Stepper(self, document, timeline, trainer, focus)
        self.rival = Rival(self, document)
        self.drawer = Drawer(document, trainer, self.editor, messages)
        self.copying = Lane(self)
        self._busy_since: float | None = None
        self._answer = Remembered[Answers]()
        self._column_names = Remembered[list[str]]()
        self._unit_names = Remembered[list[list[str]]]()
        self._is_announcing = self._is_stale = False

        self.saver.inputs = lambda: [
            document.file if document.source else None,
            self.classifier.file,
            *self.mender.files,
        ]
        self.saver.saved.connect(self.preferences.remember_file)
        document.replaced.connect(self._remember_file)
        document.stepped.connect(messages.withdraw_offer)
        self.mender.row_added.connect(lambda row: focus.select([row]))
        trainer.example_shown.connect(lambda row: focus.take_rows([row]))
        for part in self.children():
            self.adopt(part)
        self.announce()

    def adopt(self, controller: QObject) -> None:
        """Own a controller, publish its changes, and report the failures of its queues."""
        controller.setParent(self)
        for part in (controller, *controller.findChildren(Lane)):
            if changed := getattr(part, "changed", None):
                changed.connect(self.announce)
            if isinstance(part, Lane):
                part.failed.connect(self.messages.failure)

    def announce(self) -> None:
        """Make a new scene. If a view changes something in turn, all see this one first."""
        self._is_stale = True
        if self._is_announcing or not self.focus.is_current:
            return
        self._is_announcing = True
        try:
            while self._is_stale:
                self._is_stale, self.scene = False, self._make_scene()
                self.changed.emit()
        finally:
            self._is_announcing = False

    def translate(self) -> None:
        self._column_names, self._unit_names = Remembered(), Remembered()
        self.announce()

    def offer_unsaved_work(self) -> None:
        """Offer the latest copy, once. All of them stay in the File menu."""
        copies = self.autosave.copies
        copies.tidy()
        path = max(copies.available(), key=lambda each: each.stat().st_mtime, default=None)
        if path and (stamp := f"{path.name} {title_of(path)}") != self.preferences.text("offered"):
            self.preferences.set("offered", stamp)
            actions = (
                (tr("Restore"), partial(self.opener.open_path, path)),
                (tr("Discard"), partial(copies.discard, path)),
            )
            text = tr("Work that was not saved has been kept: {title}.").format(
                title=title_of(path)
            )
            self.messages.show(Message(text, actions=actions))

    def stop_work(self) -> bool:
        """End every thread, finishing what is being saved. Whether the work is safe."""
        self.timeline.stop_replay()
        others = [
            x for x in self.findChildren(Lane) if x not in (self.saver.lane, self.autosave.lane)
        ]
        for lane in others:
            lane.cancel()
        is_safe = self.autosave.keep_now()
        end_all(others)
        if is_safe:
            self.watcher.stop()
        return is_safe

    def _remember_file(self) -> None:
        file = self.document.file
        if file and file.parent != self.autosave.copies.folder:
            self.preferences.remember_file(file)

    def _slow_work(self) -> tuple[Lane, str] | None:
        titles = {
            self.opener.lane: lambda: tr("Reading…"),
            self.history.lane: lambda: tr("Preparing…"),
            self.classifier.lane: lambda: tr("Classifying…"),
            self.saver.lane: lambda: tr("Saving…"),
            self.sorter.lane: lambda: tr("Sorting…"),
            self.copying: lambda: tr("Copying…"),
        }
        lane = next((each for each in titles if each.busy), None)
        self._busy_since = (self._busy_since or time.monotonic()) if lane else None
        if lane and self._busy_since and time.monotonic() - self._busy_since > SLOW_SECONDS:
            return lane, titles[lane]()
        return None

    def _progress(self) -> float:
        parts = (self.opener, self.history, self.classifier, self.saver, self.experimenter)
        shares = [part.lane.share_done for part in parts if part.lane.busy]
        return round(shares[0], 3) if shares else 0.0

    def _make_scene(self) -> Scene:
        project, snapshot = self.document.project, self.document.snapshot
        trainer, focus, model, run = self.trainer, self.focus, snapshot.model, snapshot.run
        dataset = project.dataset
        has_begun = snapshot.is_trained or not run.is_blank
        return Scene(
            dataset=dataset,
            latest=project.latest,
            column_names=self._column_names.of(lambda: column_names(dataset), dataset),
            settings=project.settings,
            runs=project.runs,
            shown=project.shown,
            noise=project.noise,
            can_read_again=self.document.source is not None,
            snapshot=snapshot,
            split=run.split,
            run_settings=run.settings,
            network=run.network,
            unit_names=self._unit_names.of(
                lambda: unit_names(model), run.split, run.network, run.settings.output
            ),
            is_trained=snapshot.is_trained,
            goal=run.goal,
            validation=project.validation_of(run),
            example=trainer.example,
            rival=self.rival.result,
            speed=trainer.speed,
            is_training=trainer.is_training,
            is_replaying=self.timeline.is_replaying,
            is_paused=trainer.can_continue and has_begun and not snapshot.is_handmade,
            is_outdated=trainer.is_outdated,
            can_extend=trainer.can_extend,
            seed_locked=trainer.seed_locked,
            mistyped=frozenset(trainer.mistyped),
            selected=focus.rows,
            sorting=self.sorter.sorting,
            values=focus.values,
            unreadable=focus.unreadable,
            answer=self._answer.of(lambda: model.answer(focus.values[None]), model, focus.values),
            pointed_weight=focus.weight,
            pointed_unit=focus.unit,
            member=focus.member,
            map_features=focus.map_features,
            unticked_runs=focus.unticked_runs,
            update=self.stepper.update,
            stage=self.stepper.stage,
            finding=self.experimenter.finding,
            running=self.experimenter.running,
            expected_seconds=self.experimenter.seconds,
            classified=self.classifier.result,
            is_classified_outdated=self.classifier.is_outdated,
            is_editing=self.history.lane.busy,
            progress=self._progress(),
            slow_work=self._slow_work(),
            message=self.messages.current,
            question=self.opener.question,
        )
