"""Adds a corrected drawing to the table, and fine-tunes the network on screen with it."""

from dataclasses import replace

import numpy as np

from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.language import tr, truncate
from iris_gui.project.project import Project
from iris_gui.state.scene import Scene
from iris_gui.state.snapshots import snapshot_at
from iris_gui.state.workspace import Workspace
from iris_gui.tables.editing.edits import with_rows
from iris_gui.text.tasks import task_text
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
    workspace.trainer.pause()
    workspace.timeline.halt()
    project, before = document.project, document.snapshot
    labels = [before.dataset.classes[class_index]]
    if project.newer:  # an earlier run's table is on screen, which the editor knows how to treat
        workspace.editor.add_rows(values, labels, train_only=True)
        return

    number = document.new_run_number()

    def job() -> Job[tuple[Project, Snapshot]]:
        yield Progress(0.0)
        dataset = inherit_assignments(
            with_rows(before.dataset, values, labels), project.dataset_with_assignments()
        )
        dataset = assign_all(dataset, [split_key(before.run.settings)], tests_new_rows=False)
        added = np.flatnonzero(dataset.table.lines >= (dataset.table.edits.first_added_line or 0))
        run = yield from scale_progress(fine_tune(before.run, before.index, dataset, added), 0, 1)
        writing_style(run.split)  # worked out here, off the window's thread
        snapshot = yield from scale_progress(snapshot_at(run), 1, 1)
        return replace(project, dataset=snapshot.dataset).with_run(number, snapshot.run), snapshot

    text = tr("Your drawing is now in the table as “{name}”, and the network has practised it.")
    message = text.format(name=truncate(task_text(before.model.task).format_value(class_index)))
    workspace.history.apply(tr("Teach a drawing"), job(), quick=False, message=message)
