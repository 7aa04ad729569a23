"""Adds a corrected drawing to the table, and fine-tunes the network on screen with it."""

from dataclasses import replace

import numpy as np

from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.language import tr, truncate
from iris_gui.project.project import Project
from iris_gui.state.command_queue import Command
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.scene import Scene
from iris_gui.state.snapshots import snapshot_at
from iris_gui.state.workspace import Workspace
from iris_gui.tables.editing.edits import with_rows
from iris_gui.training.fine_tuning import fine_tune
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key


def is_in_table(scene: Scene) -> bool:
    """Whether the form holds the row that was added last."""
    dataset = scene.split.dataset
    return np.array_equal(dataset.values([len(dataset.table) - 1])[0], scene.values)


def teach_drawing(workspace: Workspace, class_index: int) -> None:
    """Label the form's values with this class. The original run stays in the undo history."""
    document, values = workspace.document, workspace.focus.values[None]
    title = tr("Teach a drawing")

    def command(index: PersistentIndex) -> Command[None]:
        index.check_form()
        label = document.dataset.classes[index.class_index(class_index)]
        workspace.timeline.halt()
        project = document.project
        if project.newer:  # the editor knows how to treat an earlier run's table
            yield from workspace.editor.edit_command(
                title, lambda old: with_rows(old, values, [label]), train_only=True
            )
            return
        job = _add_and_fine_tune(project, document.snapshot, values, label)
        snapshot = yield from workspace.commands.run(job)
        document.table_ids.inherit(snapshot.dataset.table, project.dataset.table)
        project = replace(project, dataset=snapshot.dataset)
        document.commit(title, project.with_run(document.new_run_number(), snapshot.run), snapshot)
        text = tr("Your drawing is now in the table as “{name}”, and the network has practised it.")
        workspace.history.offer_undo(text.format(name=truncate(label)))

    workspace.editor.submit(command)


def _add_and_fine_tune(
    project: Project, before: Snapshot, values: Numbers, label: str
) -> Job[Snapshot]:
    yield Progress(0.0)
    dataset = inherit_assignments(
        with_rows(before.dataset, values, [label]), project.dataset_with_assignments()
    )
    dataset = assign_all(dataset, [split_key(before.run.settings)], tests_new_rows=False)
    added = np.flatnonzero(dataset.table.lines >= (dataset.table.edits.first_added_line or 0))
    run = yield from scale_progress(fine_tune(before.run, before.index, dataset, added), 0, 1)
    writing_style(run.split)  # worked out here, off the window's thread
    return (yield from scale_progress(snapshot_at(run), 1, 1))
