"""Walks through one update after another, a stage at a time, while that is on screen."""

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.walkthrough import UpdateTrace, instructive_update, trace_update
from iris_gui.state.document import Document
from iris_gui.state.focus import Focus
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer
from iris_gui.text.narration import UpdateStage
from iris_gui.training.snapshot import Snapshot

_QUICK_WORK, _QUICK_UPDATES = 20_000_000, 300


class UpdateStepper(QObject):
    """Holds the weight update that the Inside page explains, and its current stage."""

    changed = Signal()

    def __init__(
        self,
        parent: QObject,
        document: Document,
        timeline: Timeline,
        trainer: Trainer,
        focus: Focus,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._timeline = timeline
        self._trainer = trainer
        self._focus = focus
        self._queue = JobQueue(self)
        self.stage = UpdateStage.INPUTS
        self._is_active = False
        self._update: UpdateTrace | None = None
        self._requested: tuple[Snapshot, int] | None = None
        for signal in (document.changed, focus.changed):
            signal.connect(self._refresh)

    @property
    def update(self) -> UpdateTrace | None:
        is_current = self._update and self._update.snapshot is self._document.snapshot
        return self._update if is_current else None

    def set_active(self, is_active: bool) -> None:
        self._is_active, self._requested, self._update = is_active, None, self.update
        self._queue.cancel()
        snapshot = self._document.snapshot
        is_row_by_row = snapshot.run.settings.batch == 1
        if (
            is_active
            and not self.update
            and snapshot.epoch == snapshot.run.target_epochs
            and is_row_by_row
        ):
            self._requested = snapshot, self._focus.member
            self._request(instructive_update(snapshot))
        self._refresh()

    def set_stage(self, stage: int) -> None:
        self.stage = UpdateStage(stage)
        self.changed.emit()

    def move(self, by: int) -> None:
        self._trainer.pause()
        self._timeline.stop_replay()
        update, (updates, stage) = self.update, divmod(self.stage + by, len(UpdateStage))
        if update is None or update.number + updates < 0:
            return
        self.stage = UpdateStage(stage)
        if update.number + updates == update.count:
            self._trainer.step()  # the epoch is through: train it for real
        elif updates:
            self._request(update.number + updates)
        self.changed.emit()

    def _refresh(self) -> None:
        snapshot = self._document.snapshot
        if self._is_active and self._requested != (snapshot, self._focus.member):
            self._requested = snapshot, self._focus.member
            self._request(self.update.number if self.update else snapshot.update)

    def _request(self, number: int) -> None:
        snapshot = self._document.snapshot
        work = snapshot.model.weights.size * snapshot.run.settings.batch * (number + 1)
        request = JobRequest(trace_update(snapshot, number, self._focus.member), self._set_update)
        self._queue.start(request, quick=number < _QUICK_UPDATES and work < _QUICK_WORK)

    def _set_update(self, update: UpdateTrace) -> None:
        self._update = update
        if self.update:
            self._focus.select([update.row])
