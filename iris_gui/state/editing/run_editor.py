"""The user's changes to a run: its weights, its threshold and its name; or deleting it."""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.state.command_queue import Command, CommandQueue, StaleCommandError
from iris_gui.state.document import Document
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import is_quick_to_start, snapshot_at
from iris_gui.state.timeline import Timeline
from iris_gui.training.run import with_weights
from iris_gui.training.snapshot import Snapshot


class RunEditor:
    """Edits saved runs. Each edit is one undo step."""

    def __init__(
        self, document: Document, commands: CommandQueue, timeline: Timeline, history: UndoHistory
    ) -> None:
        self._document, self._commands = document, commands
        self._timeline, self._history = timeline, history

    def set_weights(self, weights: Floats, merge_key: object = None) -> None:
        """Set the (members, weight_count) weights on screen, in a copy if the run is trained.

        The steps of one drag share a `merge_key`.
        """
        document, seen = self._document, self._document.snapshot

        def job(now: Snapshot) -> Job[Snapshot]:
            # Two cells typed in a row both start from the weights on screen, and both must count.
            is_set = (weights != seen.model.weights) | (merge_key is not None)
            edited = np.where(is_set, weights, now.model.weights)
            return (yield from snapshot_at(with_weights(now.run, now.index, edited)))

        def command() -> Command[None]:
            run = document.run
            if run.split is not seen.split or run.settings != seen.run.settings:
                raise StaleCommandError
            self._timeline.halt()
            is_quick = is_quick_to_start(document.dataset, document.settings)
            snapshot = yield from self._commands.run(job(document.snapshot), is_quick)
            shown = document.project.shown
            is_copy = run.edited_at == run.epoch == snapshot.epoch
            number = shown if shown is not None and is_copy else document.new_run_number()
            project = document.project.with_run(number, snapshot.run)
            document.commit(tr("Edit a weight"), project, snapshot, merge_key)
            if shown not in (None, number) and merge_key is None:
                self._history.offer_undo(
                    tr("You are editing a copy. The run as it was trained is kept.")
                )

        self._commands.submit(command(), tag=merge_key, coalesce=merge_key is not None)

    def set_threshold(self, threshold: float | None) -> None:
        document, index = self._document, PersistentIndex(self._document)
        if (number := document.project.shown) is None:
            return
        key = ("threshold", number)

        def command() -> Command[None]:
            index.check_project()
            if document.project.shown != number:
                raise StaleCommandError
            self._timeline.halt()
            run = replace(document.run, threshold=threshold)
            epoch = document.snapshot.fractional_epoch
            snapshot = yield from self._timeline.snapshot_command(run, epoch)
            project = document.project.with_run(number, run)
            document.commit(tr("Move the threshold"), project, snapshot, key)

        self._commands.submit(command(), tag=key, coalesce=True)

    def rename_run(self, number: int, name: str) -> None:
        document, index = self._document, PersistentIndex(self._document)

        def command() -> None:
            index.check_project()
            if not document.project.saved_run(number):
                raise StaleCommandError
            document.commit(tr("Rename a run"), document.project.with_run_name(number, name))

        self._commands.call(command)

    def delete_run(self, number: int, name: str) -> None:
        document, index = self._document, PersistentIndex(self._document)

        def command() -> Command[None]:
            index.check_project()
            if not document.project.saved_run(number):
                return
            self._timeline.halt()
            project = document.project.without_run(number)
            yield from self._history.commit_command(tr("Delete a run"), project)
            self._history.offer_undo(tr("Deleted the run “{name}”.").format(name=name))

        self._commands.submit(command(), tr("Preparing…"))
