"""Train, pause, step, stop and reset; and the settings that the next run will use."""

import secrets
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, scale_progress
from iris_gui.language import tr
from iris_gui.notes import Note, Problem, ProblemError, note
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobRequest
from iris_gui.state.messages import Messages
from iris_gui.state.pacing import Speed, TrainingExample, TrainingFrame, train_paced
from iris_gui.state.snapshots import (
    is_quick_to_snapshot,
    is_quick_to_start,
    snapshot_at,
    untrained_snapshot,
)
from iris_gui.state.timeline import Timeline
from iris_gui.training.presets import PRESETS
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings, bad_setting


def random_seed() -> int:
    return secrets.randbelow(100_000)


class Trainer(QObject):
    """Starts and stops training, and changes the settings."""

    changed = Signal()
    example_shown = Signal(int)
    """The row that Slow is learning from."""

    def __init__(
        self, parent: QObject, document: Document, timeline: Timeline, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._timeline, self._messages = document, timeline, messages
        self.speed, self.seed_locked = Speed.WATCH, False
        self.invalid_settings: dict[str, Note] = {}
        """Settings whose fields hold something invalid. Nothing trains until they are corrected."""
        self._job: object = None
        self._frame: TrainingFrame | None = None
        document.replaced.connect(self._reset_state)

    @property
    def is_training(self) -> bool:
        return self._timeline.queue.is_running(self._job)

    @property
    def example(self) -> TrainingExample | None:
        frame = self._frame
        return frame.example if frame and frame.snapshot is self._document.snapshot else None

    @property
    def is_outdated(self) -> bool:
        """Whether the run on screen was made with other settings than those now shown."""
        run = self._document.run
        changed = set(self._document.settings.differences(run.settings))
        was_extended = run.target_epochs > run.settings.epochs
        return bool(changed - {"epochs"} if was_extended else changed) and not run.is_blank

    @property
    def can_continue(self) -> bool:
        run = self._document.run
        is_current = (
            run.settings == self._document.settings if run.is_blank else not self.is_outdated
        )
        return is_current and not run.is_finished

    @property
    def can_extend(self) -> bool:
        run = self._document.run
        same = set(self._document.settings.differences(run.settings)) <= {"epochs"}
        return same and run.is_finished and not run.diverged and not self.is_training

    def change(self, **changes: Any) -> None:
        """Change settings. A trained run stays on screen; an untrained one is drawn afresh."""
        document = self._document
        try:
            settings = document.settings.with_changes(**changes)
        except ProblemError as problem:
            self.mark_invalid(problem.note.values.get("setting", "hidden"))
            return
        self.invalid_settings = {
            name: why for name, why in self.invalid_settings.items() if name not in changes
        }
        if settings != document.settings:
            project = replace(document.project, settings=settings)
            document.change(tr("Change settings"), project, merge_key=tuple(changes))
        if document.run.is_blank and not self.is_training:
            self._show_untrained(settings)
        self.changed.emit()

    def reshape(self, hidden: tuple[int, ...]) -> None:
        """Other hidden layers, to be seen at once."""
        self.pause()
        self.change(hidden=hidden)
        if not self._document.run.is_blank:
            self._show_untrained(self._document.settings)

    def mark_invalid(self, name: str) -> None:
        self.invalid_settings = {**self.invalid_settings, name: bad_setting(name).note}
        self.changed.emit()

    def check_settings(self) -> bool:
        """Whether every field is usable. If not, it says which."""
        for problem in self.invalid_settings.values():
            self._messages.show_problem(problem)
        return not self.invalid_settings

    def use_preset(self, name: str) -> None:
        preset = PRESETS[name](self._document.dataset)
        self.change(**vars(preset.with_changes(seed=self._document.settings.seed)))

    def set_speed(self, speed: Speed) -> None:
        self.speed = speed
        self.changed.emit()

    def lock_seed(self, locked: bool) -> None:
        self.seed_locked = locked
        self.changed.emit()

    def toggle(self) -> None:
        if self.is_training:
            self.pause()
        elif self.can_continue:
            self._begin(self._document.run)
        else:
            self._begin(None, self._next_settings())

    def train_with(self, settings: Settings, speed: Speed | None = None) -> None:
        """A new run with exactly these settings, seed included."""
        self.invalid_settings = {}
        self._begin(None, settings, speed=speed)

    def extend(self) -> None:
        if self.can_extend:
            run = self._document.run
            self._begin(
                replace(run, target_epochs=run.target_epochs + self._document.settings.epochs)
            )

    def finish_last_change(self) -> None:
        """Train on at once. It is undone together with the change that made the run."""
        if self.can_continue:
            self._begin(self._document.run, speed=Speed.INSTANT, is_recorded=True)

    def step(self) -> None:
        self.pause()
        snapshot, run = self._document.snapshot, self._document.run
        if snapshot.epoch < run.epoch:
            self._timeline.go_to(run.checkpoint_epochs[snapshot.index + 1])
        elif self.can_continue or self.can_extend:
            self._begin(
                replace(run, target_epochs=max(run.target_epochs, run.epoch + 1)), one_epoch=True
            )
        else:
            self._begin(None, self._next_settings(), one_epoch=True)

    def pause(self) -> None:
        """The run stays at the moment on screen. It can go on from there as if never paused."""
        if self.is_training:
            self._timeline.queue.cancel()
            document = self._document
            if document.run.is_blank and document.run.settings != document.settings:
                self._show_untrained(document.settings)

    def stop(self) -> None:
        self.pause()
        self._timeline.stop_replay()
        run, number = self._document.run, self._document.project.shown
        if run.is_blank:
            self._show_untrained(self._document.settings)
        elif number is not None and 0 < run.epoch < run.target_epochs:
            ended = replace(run, target_epochs=run.epoch)
            request = JobRequest(
                snapshot_at(ended), lambda result: self._document.advance_run(number, result)
            )
            self._timeline.queue.start(request, is_quick_to_snapshot(ended, None))

    def reset(self) -> None:
        settings = self._document.settings
        self._show_untrained(
            settings if self.seed_locked else settings.with_changes(seed=random_seed())
        )

    def _next_settings(self) -> Settings:
        settings = self._document.settings
        keeps_seed = self.seed_locked or self._document.run.is_blank
        return settings if keeps_seed else settings.with_changes(seed=random_seed())

    def _show_untrained(self, settings: Settings) -> None:
        document = self._document
        document.show_snapshot(document.snapshot, document.project.shown, settings)
        job = untrained_snapshot(document.dataset, settings, document.run)
        self._timeline.stop_replay()
        request = JobRequest(job, lambda snapshot: document.show_snapshot(snapshot, None))
        self._timeline.queue.start(request, is_quick_to_start(document.dataset, settings))

    def _begin(
        self,
        run: Run | None,
        settings: Settings | None = None,
        one_epoch: bool = False,
        speed: Speed | None = None,
        is_recorded: bool = False,
    ) -> None:
        """Train `run` on, or a new one with `settings`."""
        if not self.check_settings():
            return
        document = self._document
        document.show_snapshot(document.snapshot, document.project.shown, settings)
        on_screen, settings = document.snapshot, document.settings
        number = document.project.shown if run else None

        def job() -> Job[TrainingFrame]:
            if run:
                start = replace(on_screen, run=run)
            else:
                start = yield from scale_progress(
                    untrained_snapshot(on_screen.dataset, settings, on_screen.run), 0, 0
                )
            until = start.run.epoch + 1 if one_epoch else start.run.target_epochs
            return (yield from train_paced(start, until, lambda: speed or self.speed))

        def show(frame: TrainingFrame) -> None:
            nonlocal number, is_recorded
            self._frame, snapshot = frame, frame.snapshot
            if frame.example:
                self.example_shown.emit(frame.example.row)
            if snapshot.run.is_blank:
                document.show_snapshot(snapshot, None)
            elif is_recorded and number is not None:
                document.advance_run(number, snapshot)
            else:
                number, is_recorded = number or document.new_run_number(), True
                project = document.project.with_run(number, snapshot.run)
                document.change(tr("Train"), project, snapshot)
            if snapshot.run.diverged:
                self._messages.show_problem(note(Problem.DIVERGED, epoch=snapshot.run.epoch))

        def is_urgent() -> bool:
            return (speed or self.speed) is Speed.INSTANT

        self._timeline.stop_replay()
        self._messages.clear()
        self._job = training = job()
        self._timeline.queue.start(JobRequest(training, show, show, is_urgent=is_urgent))

    def _reset_state(self) -> None:
        self.invalid_settings, self._frame = {}, None
