"""Train, pause, step, stop and reset; and the settings that the next run will use."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, as_job, scale_progress
from iris_gui.language import tr
from iris_gui.notes import Note, Problem, ProblemError, note
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobRequest
from iris_gui.state.messages import Messages
from iris_gui.state.pacing import Speed, TrainingExample, TrainingFrame, train_paced
from iris_gui.state.snapshots import is_quick_to_start, untrained_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.training.presets import PRESETS
from iris_gui.training.settings import Settings, bad_setting
from iris_gui.training.snapshot import Snapshot

_TRAIN, _REFRESH = "train", "refresh untrained"


def random_seed() -> int:
    return secrets.randbelow(100_000)


@dataclass(frozen=True, eq=False)
class _SettingsChange:
    """Tags a command with the settings that it will set."""

    values: Mapping[str, Any]


@dataclass
class _Session:
    """Training from one press of a button: where it starts, and where its frames are stored."""

    start: Job[Snapshot]
    number: int | None
    """The saved run that it continues. A new run gets its number with its first epoch."""
    has_undo_step: bool = False

    def to_target(self, speed: Callable[[], Speed]) -> Job[TrainingFrame]:
        start = yield from scale_progress(self.start, 0, 0)
        return (yield from train_paced(start, start.run.target_epochs, speed))

    def one_epoch(self) -> Job[TrainingFrame]:
        start = yield from scale_progress(self.start, 0, 0)
        return (yield from train_paced(start, start.run.epoch + 1, lambda: Speed.INSTANT))


class Trainer(QObject):
    """Starts and stops training, and changes the settings."""

    changed = Signal()
    started = Signal()
    """Train has been pressed, and its turn has come."""
    example_shown = Signal(int)
    """The row that Slow is learning from."""

    def __init__(
        self,
        parent: QObject,
        document: Document,
        commands: CommandQueue,
        timeline: Timeline,
        messages: Messages,
    ) -> None:
        super().__init__(parent)
        self._document, self._commands = document, commands
        self._timeline, self._messages = timeline, messages
        self.speed, self.seed_locked = Speed.WATCH, False
        self.invalid_settings: dict[str, Note] = {}
        """Settings whose fields hold something invalid. Nothing trains until they are corrected."""
        self.is_blocked = False
        """While a file waits to be opened, Train is meant for it, not for the table on screen."""
        self._frame: TrainingFrame | None = None
        document.replaced.connect(self._reset_state)

    @property
    def settings(self) -> Settings:
        """The document's settings, with the changes that are still waiting for their turn."""
        settings = self._document.settings
        for tag in self._commands.tags:
            if isinstance(tag, _SettingsChange):
                with suppress(ProblemError):  # its command will say so
                    settings = settings.with_changes(**tag.values)
        return settings

    @property
    def is_training(self) -> bool:
        """Whether training is under way, or waiting for its turn."""
        return self._timeline.training.busy or _TRAIN in self._commands.tags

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
        return self._is_extensible and not self.is_training

    # Settings

    def change(self, **changes: Any) -> None:
        """Change settings. A trained run stays on screen; an untrained one is drawn afresh."""
        try:
            self.settings.with_changes(**changes)
        except ProblemError as problem:
            self.mark_invalid(problem.note.values.get("setting", "hidden"))
            return
        self.invalid_settings = {
            name: why for name, why in self.invalid_settings.items() if name not in changes
        }
        self._submit_change(partial(self._commit_settings, changes), _SettingsChange(changes))

    def use_preset(self, name: str) -> None:
        def command() -> None:
            preset = PRESETS[name](self._document.dataset)
            self._commit_settings(vars(preset.with_changes(seed=self._document.settings.seed)))

        self.invalid_settings = {}
        self._submit_change(command)

    def reshape(self, hidden: tuple[int, ...]) -> None:
        """Other hidden layers, to be seen at once."""

        def command() -> Command[None]:
            if not self._document.run.is_blank:
                yield from self._show_untrained(self._document.settings)

        self.pause()
        self.change(hidden=hidden)
        self._commands.submit(command())

    def mark_invalid(self, name: str) -> None:
        self.invalid_settings = {**self.invalid_settings, name: bad_setting(name).note}
        self.changed.emit()

    def check_settings(self) -> bool:
        """Whether every field is usable. If not, it says which."""
        for problem in self.invalid_settings.values():
            self._messages.show_problem(problem)
        return not self.invalid_settings

    def set_speed(self, speed: Speed) -> None:
        self.speed = speed
        self.changed.emit()

    def lock_seed(self, locked: bool) -> None:
        self.seed_locked = locked
        self.changed.emit()

    # Training

    def toggle(self) -> None:
        """Pause; or resume the run on screen if it can go on, or else start a new one."""

        def command() -> None:
            self.started.emit()
            self._play(self._resume() if self.can_continue else self._new_run())

        if self.is_training:
            self.pause()
        elif self._may_train():
            self._commands.call(command, tag=_TRAIN)

    def train_with(self, settings: Settings, speed: Speed | None = None) -> None:
        """A new run with exactly these settings, seed included."""
        self.invalid_settings = {}
        if self._may_train():
            self._commands.call(lambda: self._play(self._new_run(settings), speed), tag=_TRAIN)

    def extend(self) -> None:
        """Train the finished run on screen for as many epochs again as the settings give."""

        def command() -> None:
            if self._is_extensible:
                document = self._document
                self._play(self._resume(document.run.target_epochs + document.settings.epochs))

        if not self.is_training and self._may_train():
            self._commands.call(command, tag=_TRAIN)

    def finish_last_change(self) -> None:
        """For a command that has just committed a run: train it on, within the same undo step."""
        if self.can_continue and self._may_train():
            self._play(replace(self._resume(), has_undo_step=True), Speed.INSTANT)

    def step(self) -> None:
        """Show the next epoch, and train it if need be. Later commands wait for it."""

        def command() -> Command[None]:
            self._timeline.halt()
            snapshot, run = self._document.snapshot, self._document.run
            if snapshot.epoch < run.epoch:
                yield from self._timeline.go_to_command(run.checkpoint_epochs[snapshot.index + 1])
                return
            if self.can_continue or self._is_extensible:
                session = self._resume(max(run.target_epochs, run.epoch + 1))
            else:
                session = self._new_run()
            self._show_frame(session, (yield from self._commands.run(session.one_epoch())))

        if self._may_train():
            self._commands.submit(command(), tag=_TRAIN)

    def pause(self) -> None:
        """Pause at once, ahead of any queued command. Resuming gives the same numbers."""
        if self.is_training:
            self._commands.withdraw(_TRAIN)
            self._timeline.training.cancel()
            self._commands.submit(self._refresh_untrained(), tag=_REFRESH)

    def withdraw_queued(self) -> None:
        """Drop any Train that is still waiting for its turn. A run under way goes on."""
        self._commands.withdraw(_TRAIN)

    def stop(self) -> None:
        """End the run on screen at the epoch that it has reached."""

        def command() -> Command[None]:
            self._timeline.halt()
            run, number = self._document.run, self._document.project.shown
            if run.is_blank:
                yield from self._show_untrained(self._document.settings)
            elif number is not None and 0 < run.epoch < run.target_epochs:
                ended = replace(run, target_epochs=run.epoch)
                snapshot = yield from self._timeline.snapshot_command(ended)
                self._document.advance_run(number, snapshot)

        self.pause()
        self._commands.submit(command())

    def reset(self) -> None:
        """Show an untrained network, from a new seed unless that is locked."""

        def command() -> Command[None]:
            settings = self._document.settings
            seed = settings.seed if self.seed_locked else random_seed()
            yield from self._show_untrained(settings.with_changes(seed=seed))

        self._commands.submit(command())

    # Giving commands

    def _may_train(self) -> bool:
        if self.is_blocked:
            return False
        self._messages.clear()
        return self.check_settings()

    def _submit_change(self, change: Callable[[], None], tag: object = None) -> None:
        self._commands.withdraw_last(_REFRESH)  # of the keys typed, only the last is worth drawing
        self._commands.call(change, tag=tag)
        self._commands.submit(self._refresh_untrained(), tag=_REFRESH)
        self.changed.emit()

    # Parts of commands

    @property
    def _is_extensible(self) -> bool:
        run = self._document.run
        same = set(self._document.settings.differences(run.settings)) <= {"epochs"}
        return same and run.is_finished and not run.diverged

    def _commit_settings(self, changes: Mapping[str, Any]) -> None:
        document = self._document
        if (settings := document.settings.with_changes(**changes)) != document.settings:
            project = replace(document.project, settings=settings)
            document.commit(tr("Change settings"), project, merge_key=tuple(changes))

    def _refresh_untrained(self) -> Command[None]:
        run, settings = self._document.run, self._document.settings
        if run.is_blank and run.settings != settings and not self._timeline.training.busy:
            yield from self._show_untrained(settings)

    def _show_untrained(self, settings: Settings) -> Command[None]:
        document = self._document
        self._timeline.halt()
        job = untrained_snapshot(document.dataset, settings, document.run)
        snapshot = yield from self._commands.run(job, is_quick_to_start(document.dataset, settings))
        document.show_snapshot(snapshot, None, settings)

    def _resume(self, target_epochs: int | None = None) -> _Session:
        snapshot, run = self._document.snapshot, self._document.run
        if target_epochs:
            run = replace(run, target_epochs=target_epochs)
        return _Session(as_job(lambda: replace(snapshot, run=run)), self._document.project.shown)

    def _new_run(self, settings: Settings | None = None) -> _Session:
        """By default with the document's settings, and a new seed unless it is locked or unused."""
        document = self._document
        if settings is None:
            settings = document.settings
            if not self.seed_locked and not document.run.is_blank:
                settings = settings.with_changes(seed=random_seed())
        document.show_snapshot(document.snapshot, document.project.shown, settings)
        return _Session(untrained_snapshot(document.dataset, settings, document.run), None)

    def _play(self, session: _Session, fixed_speed: Speed | None = None) -> None:
        """Start training in the background. The command ends here, so it holds up no other."""

        def speed() -> Speed:
            return fixed_speed or self.speed

        show = partial(self._show_frame, session)
        request = JobRequest(
            session.to_target(speed), show, show, is_urgent=lambda: speed() is Speed.INSTANT
        )
        self._timeline.stop_replay()
        self._timeline.training.start(request)

    def _show_frame(self, session: _Session, frame: TrainingFrame) -> None:
        document, snapshot, self._frame = self._document, frame.snapshot, frame
        if frame.example:
            self.example_shown.emit(frame.example.row)
        if snapshot.run.is_blank:
            document.show_snapshot(snapshot, None)
        elif session.has_undo_step and session.number is not None:
            document.advance_run(session.number, snapshot)
        else:
            session.number = session.number or document.new_run_number()
            session.has_undo_step = True
            project = document.project.with_run(session.number, snapshot.run)
            document.commit(tr("Train"), project, snapshot)
        if snapshot.run.diverged:
            self._messages.show_problem(note(Problem.DIVERGED, epoch=snapshot.run.epoch))

    def _reset_state(self) -> None:
        self.invalid_settings, self._frame = {}, None
