"""Moves the snapshot on screen through a run's checkpoints, or to another saved run."""

import time
from bisect import bisect_right

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from iris_gui.state import pacing
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.job_queue import FRAME_MS, JobQueue
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import is_quick_to_snapshot, snapshot_at
from iris_gui.training.run import Run
from iris_gui.training.snapshot import Snapshot, locate

_SCRUB = "scrub"


class Timeline(QObject):
    """Scrubs and replays runs, and can halt whatever is moving the snapshot."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document, commands: CommandQueue) -> None:
        super().__init__(parent)
        self._document, self._commands = document, commands
        self.training = JobQueue(self)
        """The trainer's job. It is here so that every command can halt it."""
        self._replay = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._replay.timeout.connect(self._advance_replay)
        self._began = 0.0

    @property
    def is_replaying(self) -> bool:
        return self._replay.isActive()

    def halt(self) -> None:
        """End training and replaying, for a command that is about to replace the snapshot."""
        self.stop_replay()
        self.training.cancel()

    def go_to(self, epoch: float | None) -> None:
        """Show the last checkpoint at or before this epoch, or with None, the result."""
        self.stop_replay()
        self._commands.submit(self.go_to_command(epoch), tag=_SCRUB, coalesce=True)

    def go_to_command(self, epoch: float | None) -> Command[None]:
        self.training.cancel()
        snapshot = yield from self.snapshot_command(self._document.run, epoch)
        self._document.show_snapshot(snapshot, self._document.project.shown)

    def snapshot_command(self, run: Run, epoch: float | None = None) -> Command[Snapshot]:
        """Take a snapshot, on a thread if that is worth it."""
        return self._commands.run(snapshot_at(run, epoch), is_quick_to_snapshot(run, epoch))

    def move(self, by: int) -> None:
        """Move by checkpoints: single updates inside the first epoch, then epochs."""

        def command() -> Command[None]:
            snapshot, run = self._document.snapshot, self._document.run
            if run.epoch:
                epochs = [*run.first_updates.recording.epochs.tolist(), *run.checkpoint_epochs[1:]]
                place = bisect_right(epochs, snapshot.fractional_epoch) - 1 + by
                yield from self.go_to_command(epochs[max(0, min(place, len(epochs) - 1))])

        self.stop_replay()
        # A key that is held down must not leave a backlog behind.
        self._commands.submit(command(), tag="move", coalesce=True)

    def restore(self, snapshot: Snapshot) -> None:
        """Show an earlier snapshot again, if its run is still the one on screen."""

        def command() -> None:
            if self._document.run is snapshot.run:
                self.halt()
                self._document.show_snapshot(snapshot, self._document.project.shown)

        self._commands.withdraw_last(_SCRUB)
        self._commands.call(command)

    def show_run(self, number: int) -> None:
        """Show a saved run's result, and take over its settings."""
        index = PersistentIndex(self._document)

        def command() -> Command[None]:
            index.check_project()
            yield from self.show_run_command(number)

        self._commands.submit(command(), tag="show run", coalesce=True)

    def show_run_command(self, number: int) -> Command[None]:
        document, saved_run = self._document, self._document.project.saved_run(number)
        if saved_run and (number != document.project.shown or not document.snapshot.is_result):
            self.halt()
            snapshot = yield from self.snapshot_command(saved_run.run)
            document.show_snapshot(snapshot, number, saved_run.run.settings)

    def toggle_replay(self) -> None:
        if self.is_replaying:
            self.stop_replay()
        else:
            self._commands.call(self._start_replay)

    def stop_replay(self) -> None:
        if self.is_replaying:
            self._replay.stop()
            self.changed.emit()

    def _start_replay(self) -> None:
        if self._document.run.epoch:
            self._began = time.perf_counter()
            self._replay.start()
            self._advance_replay()
            self.changed.emit()

    def _advance_replay(self) -> None:
        if self._commands.busy:  # a frame is skipped, so that none can land on another run
            return
        run, snapshot = self._document.run, self._document.snapshot
        fraction = (time.perf_counter() - self._began) / pacing.WATCH_SECONDS
        epoch = pacing.epoch_scale(run).epoch_at(min(1.0, fraction))
        if fraction >= 1 or epoch >= run.epoch:
            self.go_to(None)
        elif locate(run, epoch) != (snapshot.index, snapshot.update):
            self._commands.submit(self.go_to_command(epoch), tag=_SCRUB)
