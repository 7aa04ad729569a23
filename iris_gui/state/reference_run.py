"""While the user sets weights by hand: what training reaches with the same network."""

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, scale_progress
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.snapshots import snapshot_at
from iris_gui.training.run import Run, start_run, train
from iris_gui.training.snapshot import Snapshot


class ReferenceRun(QObject):
    """Finds or trains the run that hand-set weights are compared with."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.queue = JobQueue(self)
        self.result: Snapshot | None = None
        """None until that run has finished."""
        self._key: object = None
        document.changed.connect(self._on_document_changed)

    def _on_document_changed(self) -> None:
        run = self._document.run
        key = (run.split, run.settings) if self._document.snapshot.is_hand_edited else None
        if key == self._key:
            return
        self._key, self.result = key, None
        if key:
            self.queue.start(JobRequest(self._find_or_train(run), self._set_result))
        else:
            self.queue.cancel()

    def _find_or_train(self, like: Run) -> Job[Snapshot]:
        """The run that the edit was copied from, or else one that is trained out of sight."""
        for saved_run in reversed(self._document.project.runs):
            run = saved_run.run
            is_alike = run.split is like.split and run.settings == like.settings
            if is_alike and run.edited_at is None and run.is_finished:
                return (yield from snapshot_at(run))
        run = yield from scale_progress(train(start_run(like.split, like.settings)), 0, 1)
        return (yield from snapshot_at(run))

    def _set_result(self, result: Snapshot) -> None:
        self.result = result
