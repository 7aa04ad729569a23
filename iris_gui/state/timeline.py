"""Moves the snapshot on screen through a run's kept epochs, or to another kept run."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from iris_gui.jobs import single
from iris_gui.learning.run import Run
from iris_gui.learning.snapshot import Snapshot, take_snapshot
from iris_gui.state.document import Document
from iris_gui.state.watching import share_at
from iris_gui.state.worker import FRAME_MS, Lane

_QUICK_WORK = 60_000_000


class Timeline(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.lane = Lane(self)
        self._replay = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._replay.timeout.connect(self._advance)
        self._began = 0.0
        self._job: object = None

    @property
    def is_replaying(self) -> bool:
        return self._replay.isActive()

    def go_to(self, epoch: int) -> None:
        """Show the last kept epoch at or before `epoch`. Training pauses."""
        self.stop_replay()
        self._show(self._document.run, self._document.number, epoch)

    def bring_back(self, number: int) -> None:
        document, kept = self._document, self._document.kept(number)
        if kept and (number != document.number or document.snapshot.epoch < kept.run.epoch):
            self.stop_replay()
            self.lane.cancel()
            self._document.set_settings(kept.run.settings)
            self._show(kept.run, number, kept.run.epoch)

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

    def _advance(self) -> None:
        run, share = self._document.run, share_at(min(60, time.perf_counter() - self._began))
        if share >= 1:
            self.go_to(run.epoch)
        elif run.index_at(int(share * run.epoch)) != self._document.snapshot.index:
            self._show(run, self._document.number, int(share * run.epoch))

    def _show(self, run: Run, number: int | None, epoch: int) -> None:
        document, network = self._document, run.network
        job = single(lambda: take_snapshot(run, run.index_at(epoch)))

        def done(snapshot: Snapshot) -> None:
            if number is None or document.kept(number):  # it may have been deleted meanwhile
                document.show(snapshot, number)

        work = len(run.exercise.test_rows) * (network.weight_count + 20 * sum(network.sizes[1:]))
        if work > _QUICK_WORK and self.lane.is_running(self._job):
            # While the slider is dragged, let each picture finish, or none ever would.
            self.lane.add(job, done, only_latest=True)
        else:
            self.lane.start(job, done, quick=work <= _QUICK_WORK)
        self._job = job
