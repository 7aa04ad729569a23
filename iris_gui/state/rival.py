"""While the user sets weights by hand: what training reaches with the same network."""

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, portion
from iris_gui.state.document import Document
from iris_gui.state.snapshots import at_moment
from iris_gui.state.worker import Lane, Order
from iris_gui.training.run import Run, start_run, train
from iris_gui.training.snapshot import Snapshot


class Rival(QObject):
    """Finds or trains the run that hand-set weights are compared with."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.lane = Lane(self)
        self.result: Snapshot | None = None
        """None until that run has finished."""
        self._challenge: object = None
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        run = self._document.run
        challenge = (run.split, run.settings) if self._document.snapshot.is_handmade else None
        if challenge == self._challenge:
            return
        self._challenge, self.result = challenge, None
        if challenge:
            self.lane.start(Order(self._have_a_go(run), self._take))
        else:
            self.lane.cancel()

    def _have_a_go(self, like: Run) -> Job[Snapshot]:
        """The run that the edit was copied from, or else one that is trained out of sight."""
        for kept in reversed(self._document.project.runs):
            run = kept.run
            is_alike = run.split is like.split and run.settings == like.settings
            if is_alike and run.edited_at is None and run.is_finished:
                return (yield from at_moment(run))
        run = yield from portion(train(start_run(like.split, like.settings)), 0, 1)
        return (yield from at_moment(run))

    def _take(self, result: Snapshot) -> None:
        self.result = result
