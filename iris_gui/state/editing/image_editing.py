"""Commands for tables of embedded images: trying a photograph, adding some, and sketching."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from iris_gui.jobs import Job, as_job, scale_progress
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.command_queue import Command
from iris_gui.state.pad_state import pad_state
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import snapshot_at
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.embedding import sketches
from iris_gui.tables.embedding.table import (
    CLASS_COLUMN,
    EmbeddedImage,
    embedded_images,
    text_column,
)
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source
from iris_gui.training.run import start_run, train
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from iris_gui.training.splitting.split import split_dataset

# Photographs


def try_image(workspace: Workspace, source: Source) -> None:
    """Put one image in the form."""

    def command(index: PersistentIndex) -> Command[None]:
        index.check_project()
        table = yield from workspace.commands.run(read_table(source, for_schema=True))
        pad_state(workspace).set_image(embedded_images(table)[0])

    workspace.editor.submit(command)


def add_images(workspace: Workspace, source: Source, class_index: int | None) -> None:
    """Add images to a class, or else to one that is named after their folder."""

    def command(index: PersistentIndex) -> Command[None]:
        index.check_project()
        label = source.name
        if class_index is not None:
            label = workspace.document.dataset.classes[index.class_index(class_index)]
        table = yield from workspace.commands.run(read_table(source, for_schema=True))
        labels = text_column(CLASS_COLUMN, table.columns[CLASS_COLUMN].name, [label] * len(table))
        yield from workspace.table_editor.add_table_command(table.with_columns(labels))

    workspace.editor.submit(command)


# Sketches


def add_sketch(workspace: Workspace, class_index: int) -> None:
    """Move the pad's drawing into a class."""
    pad = pad_state(workspace)
    if image := pad.image:
        pad.set_strokes(())
        add_sketches(workspace, [(class_index, image)])


def add_sketches(workspace: Workspace, labelled: list[tuple[int, EmbeddedImage]]) -> None:
    """Add each image to the class with its index."""

    def edit(dataset: Dataset, index: PersistentIndex) -> Dataset:
        for class_index, image in labelled:
            dataset = sketches.with_sketch(dataset, index.class_index(class_index), image)
        return dataset

    _edit_sketches(workspace, tr("Add a drawing"), edit)


def remove_sketches(workspace: Workspace, rows: list[int]) -> None:
    _edit_sketches(
        workspace,
        tr("Remove a drawing"),
        lambda old, index: sketches.without_sketches(old, index.rows(rows).tolist()),
    )


def clear_sketches(workspace: Workspace) -> None:
    _edit_sketches(
        workspace,
        tr("Start blank"),
        lambda old, _: sketches.without_sketches(old, range(len(old.table))),
    )


def add_sketch_class(workspace: Workspace) -> None:
    def edit(old: Dataset, _: PersistentIndex) -> Dataset:
        names = (tr("kind {number}").format(number=n) for n in count(len(old.classes) + 1))
        return sketches.with_new_class(old, next(n for n in names if n not in old.classes))

    _edit_sketches(workspace, tr("Add a kind"), edit)


def remove_sketch_class(workspace: Workspace, class_index: int) -> None:
    _edit_sketches(
        workspace,
        tr("Remove a kind"),
        lambda old, index: sketches.without_class(old, index.class_index(class_index)),
    )


def _edit_sketches(
    workspace: Workspace, title: str, edit: Callable[[Dataset, PersistentIndex], Dataset]
) -> None:
    """Change the sketches and, as soon as there are enough, retrain in the same undo step."""
    document = workspace.document

    def command(index: PersistentIndex) -> Command[None]:
        index.check_project()
        if (dataset := edit(document.dataset, index)) is document.dataset:
            return
        document.table_ids.inherit(dataset.table, document.dataset.table)
        if sketches.needs_sketches(dataset) or document.project.newer:
            yield from workspace.editor.change_command(title, as_job(lambda: dataset))
            return
        workspace.timeline.halt()
        project = document.project
        snapshot = yield from workspace.commands.run(_retrain(project, dataset))
        # One run follows the sketches, and not one for each of them.
        number = project.shown if document.run.settings == project.settings else None
        project = replace(document.project, dataset=snapshot.dataset)
        project = project.with_run(number or document.new_run_number(), snapshot.run)
        document.commit(title, project, snapshot)

    workspace.editor.submit(command)


def _retrain(project: Project, dataset: Dataset) -> Job[Snapshot]:
    """Train from the start, which takes a moment. Earlier sketches keep their side of the split."""
    settings = project.settings
    if not sketches.needs_sketches(project.dataset):
        dataset = inherit_assignments(dataset, project.dataset_with_assignments())
    dataset = assign_all(dataset, [split_key(settings)])
    split = yield from scale_progress(split_dataset(dataset, settings), 0, 0.2)
    run = yield from scale_progress(train(start_run(split, settings)), 0.2, 1)
    return (yield from scale_progress(snapshot_at(run), 1, 1))
