"""Adds a corrected drawing to the table, and fine-tunes the network on screen with it."""

from dataclasses import replace

import numpy as np

from iris_gui.analysis.pictures.hand import hand_of
from iris_gui.jobs import Job, Progress, portion
from iris_gui.language import shortened, tr
from iris_gui.project.project import Project
from iris_gui.state.scene import Scene
from iris_gui.state.snapshots import at_moment
from iris_gui.state.workspace import Workspace
from iris_gui.tables.mending.edits import with_rows
from iris_gui.training.practice import taught
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.sides import inheriting, key_of, settled


def is_in_table(scene: Scene) -> bool:
    """Whether the form holds the row that was added last."""
    dataset = scene.split.dataset
    return np.array_equal(dataset.values([len(dataset.table) - 1])[0], scene.values)


def correct(workspace: Workspace, kind: int) -> None:
    """Label the form's values with this class. The original run stays in the undo history."""
    document, values = workspace.document, workspace.focus.values[None]
    workspace.trainer.pause()
    workspace.timeline.halt()
    project, before = document.project, document.snapshot
    answers = [before.dataset.classes[kind]]
    if project.newer:  # an earlier run's table is on screen, which the editor knows how to treat
        workspace.editor.add_rows(values, answers, to_learn=True)
        return

    number = document.new_run_number()

    def job() -> Job[tuple[Project, Snapshot]]:
        yield Progress(0.0)
        dataset = inheriting(
            with_rows(before.dataset, values, answers), project.dataset_with_sides()
        )
        dataset = settled(dataset, [key_of(before.run.settings)], tests_new_rows=False)
        added = np.flatnonzero(dataset.table.lines >= (dataset.table.mends.first_added or 0))
        run = yield from portion(taught(before.run, before.index, dataset, added), 0, 1)
        hand_of(run.split)  # worked out here, off the window's thread
        snapshot = yield from portion(at_moment(run), 1, 1)
        return replace(project, dataset=snapshot.dataset).with_run(number, snapshot.run), snapshot

    text = tr("Your drawing is now in the table as “{name}”, and the network has practised it.")
    told = text.format(name=shortened(before.model.task.text_of(kind)))
    workspace.history.apply(tr("Teach a drawing"), job(), quick=False, told=told)
