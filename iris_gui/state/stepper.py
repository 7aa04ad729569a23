"""Walks through one update after another, a stage at a time, while that is on screen."""

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.walkthrough import Update, show_update, telling_update
from iris_gui.state.document import Document
from iris_gui.state.focus import Focus
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer
from iris_gui.state.worker import Lane, Order
from iris_gui.training.snapshot import Snapshot
from iris_gui.words.narration import Stage

_QUICK_WORK, _QUICK_UPDATES = 20_000_000, 300


class Stepper(QObject):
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
        self._lane = Lane(self)
        self.stage = Stage.INPUTS
        self._is_wanted = False
        self._update: Update | None = None
        self._asked: tuple[Snapshot, int] | None = None
        for signal in (document.changed, focus.changed):
            signal.connect(self._follow)

    @property
    def update(self) -> Update | None:
        is_current = self._update and self._update.snapshot is self._document.snapshot
        return self._update if is_current else None

    def want(self, is_wanted: bool) -> None:
        self._is_wanted, self._asked, self._update = is_wanted, None, self.update
        self._lane.cancel()
        snapshot = self._document.snapshot
        is_row_by_row = snapshot.run.settings.batch == 1
        if is_wanted and not self.update and snapshot.epoch == snapshot.run.goal and is_row_by_row:
            self._asked = snapshot, self._focus.member
            self._request(telling_update(snapshot))
        self._follow()

    def set_stage(self, stage: int) -> None:
        self.stage = Stage(stage)
        self.changed.emit()

    def move(self, by: int) -> None:
        self._trainer.pause()
        self._timeline.stop_replay()
        update, (updates, stage) = self.update, divmod(self.stage + by, len(Stage))
        if update is None or update.number + updates < 0:
            return
        self.stage = Stage(stage)
        if update.number + updates == update.count:
            self._trainer.step()  # the epoch is through: train it for real
        elif updates:
            self._request(update.number + updates)
        self.changed.emit()

    def _follow(self) -> None:
        snapshot = self._document.snapshot
        if self._is_wanted and self._asked != (snapshot, self._focus.member):
            self._asked = snapshot, self._focus.member
            self._request(self.update.number if self.update else snapshot.update)

    def _request(self, number: int) -> None:
        snapshot = self._document.snapshot
        work = snapshot.model.weights.size * snapshot.run.settings.batch * (number + 1)
        order = Order(show_update(snapshot, number, self._focus.member), self._arrive)
        self._lane.start(order, quick=number < _QUICK_UPDATES and work < _QUICK_WORK)

    def _arrive(self, update: Update) -> None:
        self._update = update
        if self.update:
            self._focus.select([update.row])
