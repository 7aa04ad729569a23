"""Moves the snapshot on screen through a run's checkpoints, or to another saved run."""

import time
from bisect import bisect_right
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from iris_gui.jobs import Job
from iris_gui.state import pacing
from iris_gui.state.document import Document
from iris_gui.state.job_queue import FRAME_MS, JobQueue, JobRequest
from iris_gui.state.snapshots import is_quick_to_snapshot, snapshot_at
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot, locate


class Timeline(QObject):
    """Scrubs and replays runs."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.queue = JobQueue(self)
        """For all that changes the run on screen, so that two runs can never mix."""
        self._replay = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._replay.timeout.connect(self._advance)
        self._began = 0.0
        self._job: object = None

    @property
    def is_replaying(self) -> bool:
        return self._replay.isActive()

    def halt(self) -> None:
        """End training, replaying, and any snapshot that is on its way."""
        self.stop_replay()
        self.queue.cancel()

    def go_to(self, moment: float | None) -> None:
        """Show the last checkpoint at or before this epoch, or with None, the result."""
        self.stop_replay()
        self._show(self._document.run, self._document.project.shown, moment)

    def move(self, by: int) -> None:
        """Move by checkpoints: single updates inside the first epoch, then epochs."""
        snapshot, run = self._document.snapshot, self._document.run
        if run.epoch:
            moments = [*run.first_updates.recording.epochs.tolist(), *run.checkpoint_epochs[1:]]
            place = bisect_right(moments, snapshot.fractional_epoch) - 1 + by
            self.go_to(moments[max(0, min(place, len(moments) - 1))])

    def show_run(self, number: int) -> None:
        document, saved_run = self._document, self._document.project.saved_run(number)
        if saved_run and (number != document.project.shown or not document.snapshot.is_result):
            self.halt()
            self._show(saved_run.run, number, None, saved_run.run.settings)

    def toggle_replay(self) -> None:
        if self.is_replaying:
            self.stop_replay()
        elif self._document.run.epoch:
            self._began = time.perf_counter()
            self._replay.start()
            self._advance()

    def stop_replay(self) -> None:
        if self.is_replaying:
            self._replay.stop()
            self.changed.emit()

    def request_snapshot(
        self, job: Job[Snapshot], done: Callable[[Snapshot], None], quick: bool
    ) -> None:
        """Queue a snapshot during a drag. The running one finishes, or none ever would."""
        if self.queue.is_running(self._job):
            self.queue.add(JobRequest(job, done), only_latest=True)
        else:
            self.queue.start(JobRequest(job, done), quick)
        self._job = job

    def _advance(self) -> None:
        run, snapshot = self._document.run, self._document.snapshot
        fraction = (time.perf_counter() - self._began) / pacing.WATCH_SECONDS
        moment = pacing.epoch_scale(run).epoch_at(min(1.0, fraction))
        if fraction >= 1 or moment >= run.epoch:
            self.go_to(None)
        elif locate(run, moment) != (snapshot.index, snapshot.update):
            self._show(run, self._document.project.shown, moment)

    def _show(
        self, run: Run, number: int | None, moment: float | None, settings: Settings | None = None
    ) -> None:
        document = self._document

        def done(snapshot: Snapshot) -> None:
            saved_run = document.project.saved_run(number)
            if number is None or (
                saved_run and saved_run.run is run
            ):  # it may have changed meanwhile
                document.show_snapshot(snapshot, number, settings)

        self.request_snapshot(snapshot_at(run, moment), done, is_quick_to_snapshot(run, moment))
