"""The user's changes to a run: its weights, its threshold and its name; or deleting it."""

from dataclasses import replace

from iris_gui.arrays import Floats
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.document import Document
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.snapshots import (
    is_quick_to_snapshot,
    is_quick_to_start,
    project_snapshot,
    snapshot_at,
)
from iris_gui.state.timeline import Timeline
from iris_gui.training.run import with_weights
from iris_gui.training.snapshot import Snapshot


class RunEditor:
    """Edits saved runs. Each edit is one undo step."""

    def __init__(self, document: Document, timeline: Timeline, history: UndoHistory) -> None:
        self._document, self._timeline, self._history = document, timeline, history

    def set_weights(self, weights: Floats, merge_key: object = None) -> None:
        """(members, weight_count) A trained run is left as it was: the edit goes into a copy."""
        document = self._document
        run, index = document.run, document.snapshot.index

        def job() -> Job[Snapshot]:
            return (yield from snapshot_at(with_weights(run, index, weights)))

        def done(snapshot: Snapshot) -> None:
            now, number = document.run, document.project.shown
            is_copy = now.edited_at == now.epoch == snapshot.epoch
            keeps_original = number is not None and not is_copy
            project = document.project.with_run(
                number if number is not None and is_copy else document.new_run_number(),
                snapshot.run,
            )
            document.change(tr("Edit a weight"), project, snapshot, merge_key)
            if keeps_original and merge_key is None:
                self._history.offer_undo(
                    tr("You are editing a copy. The run as it was trained is kept.")
                )

        self._timeline.stop_replay()
        self._timeline.request_snapshot(job(), done, self._is_quick)

    def set_threshold(self, threshold: float | None) -> None:
        document = self._document
        if (number := document.project.shown) is None:
            return
        run = replace(document.run, threshold=threshold)
        moment = document.snapshot.fractional_epoch

        def done(snapshot: Snapshot) -> None:
            project = document.project.with_run(number, run)
            document.change(tr("Move the threshold"), project, snapshot, ("threshold", number))

        self._timeline.stop_replay()
        self._timeline.request_snapshot(
            snapshot_at(run, moment), done, is_quick_to_snapshot(run, moment)
        )

    def rename_run(self, number: int, name: str) -> None:
        self._document.change(
            tr("Rename a run"), self._document.project.with_run_name(number, name)
        )

    def delete_run(self, number: int, name: str) -> None:
        def job() -> Job[tuple[Project, Snapshot]]:
            project = self._document.project.without_run(number)
            return project, (yield from project_snapshot(project, self._document.run))

        self._timeline.halt()
        message = tr("Deleted the run “{name}”.").format(name=name)
        self._history.apply(tr("Delete a run"), job(), self._is_quick, message)

    @property
    def _is_quick(self) -> bool:
        return is_quick_to_start(self._document.dataset, self._document.settings)
