"""The steps from a table to a trained project, as jobs, so that a caller can show progress."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from iris_gui.api.frames import Frame
from iris_gui.api.options import ColumnKey, Options
from iris_gui.jobs import Job, scale_progress
from iris_gui.notes import DatasetProblem, Problem, ProblemError
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.read import is_project, open_project
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.editing.choices import (
    with_column_used,
    with_group,
    with_missing_values,
    with_time,
)
from iris_gui.tables.editing.edits import convert_column
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.inference.series import time_order
from iris_gui.tables.inference.target_values import resolve_columns
from iris_gui.tables.reading.in_memory import read_columns
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import load_source
from iris_gui.tables.samples import sample_table
from iris_gui.tables.table import Content, Table
from iris_gui.tables.time_order import TimeOrder
from iris_gui.training.run import Run, start_run, train
from iris_gui.training.splitting.screening import screen_leaks
from iris_gui.training.splitting.split import split_dataset

FRAME_NAME = "table"
"""What messages and the window call a table that came from no file."""


def load_dataset(given: Path | Frame | None, options: Options) -> Job[Dataset]:
    """Read a table, a project's table or else the sample, and choose its columns."""
    dataset = yield from _infer_dataset(given, options)
    table = dataset.table
    names_columns = options.use or options.leave_out or {options.group, options.time} != {None}
    if table.is_embedded and (names_columns or options.setting_changes.get("split") == "time"):
        raise ProblemError(DatasetProblem.IMAGES_HAVE_NO_COLUMNS, file=table.name)
    if options.no_group:
        dataset = with_group(dataset, None)
    elif options.group is not None:
        dataset = with_group(dataset, _positions(table, [options.group])[0])
    if options.time is not None:
        dataset = with_time(dataset, TimeOrder(_positions(table, [options.time])[0]))
    elif options.setting_changes.get("split") == "time" and not dataset.time:
        dataset = with_time(dataset, time_order(dataset))
    for keys, used in ((options.use, True), (options.leave_out, False)):
        for position in _positions(table, keys):
            dataset = with_column_used(dataset, position, used)
    if options.odd_as_gaps:
        dataset = with_missing_values(dataset, dataset.suspicious_values)
    if not (isinstance(given, Path) and is_project(given)):
        for doubt in dataset.ambiguous_dates:
            details = {"column": doubt.values["column"], "text": doubt.values["text"]}
            raise ProblemError(DatasetProblem.WHICH_DATE_ORDER, file=table.name, **details)
    return (yield from scale_progress(screen_leaks(dataset, options.settings(dataset)), 1, 1))


def prepare_run(dataset: Dataset, options: Options) -> Job[Run]:
    """Return an untrained run. It has the threshold only if its task can use one."""
    settings = options.settings(dataset)
    run = start_run((yield from split_dataset(dataset, settings)), settings)
    takes_threshold = run.split.task(settings).supports_threshold
    return replace(run, threshold=options.threshold) if takes_threshold else run


def train_project(run: Run) -> Job[Project]:
    """Train `run`, and return a project that shows it."""
    trained = yield from train(run)
    return Project(run.split.dataset, run.settings, (SavedRun(1, trained),), 1)


def open_trained_project(path: Path) -> Job[Project]:
    project = yield from open_project(path)
    if not project.runs:
        raise ProblemError(Problem.NOT_TRAINED, file=path.name)
    return project


def main_run(project: Project) -> Run:
    """Return the run that was on screen when the project was saved, or else its last."""
    return (project.shown_run or project.runs[-1]).run


def _infer_dataset(given: Path | Frame | None, options: Options) -> Job[Dataset]:
    targets = None
    if given is None:
        table = yield from scale_progress(sample_table(options.sample or "iris"), 0, 0.8)
    elif isinstance(given, Frame):
        table = read_columns(given.names, given.columns, options.reading, FRAME_NAME)
    elif is_project(given):
        dataset = (yield from scale_progress(open_project(given), 0, 0.8)).dataset
        if not options.label and options.task in (None, dataset.task):
            return dataset
        table, targets = dataset.table, dataset.target_columns
    else:
        table = yield from scale_progress(read_table(load_source(given), options.reading), 0, 0.8)
    targets = _positions(table, options.label) or targets
    dataset = yield from scale_progress(make_dataset(table, targets, options.task), 0.8, 1)
    if not isinstance(given, Frame):
        return dataset
    if retyped := _with_frame_types(dataset, given):
        task = options.task or (TaskName.CLASSIFICATION if _has_classes(dataset, given) else None)
        job = make_dataset(retyped, dataset.target_columns, task)
        dataset = yield from scale_progress(job, 1, 1)
    # Names were tidied as a file's are, but they must still find their columns in the frame.
    pairs = zip(dataset.table.columns, given.names, strict=False)
    renamed = [replace(column, name=name) for column, name in pairs if name != column.name]
    return replace(dataset, table=dataset.table.with_columns(*renamed)) if renamed else dataset


def _has_classes(dataset: Dataset, frame: Frame) -> bool:
    position = dataset.target_columns[0]
    return bool(dataset.classes or frame.nominal.intersection(frame.names[position : position + 1]))


def _with_frame_types(dataset: Dataset, frame: Frame) -> Table | None:
    """Return the table with the types that the frame declares, if any differ from those read."""
    table = _with_text_labels(dataset, frame) or dataset.table
    for position, name in enumerate(frame.names):
        if name in frame.nominal and position not in dataset.target_columns:
            table = convert_column(table, position, as_categories=True)
    is_same = table is dataset.table and _has_classes(dataset, frame) == bool(dataset.classes)
    return None if is_same else replace(table, edits=dataset.table.edits)


def _with_text_labels(dataset: Dataset, frame: Frame) -> Table | None:
    """Return the table with labels such as "01" as categories, if they were read as numbers.

    They must come back as the strings that they were, also from a saved project. A frame that has
    nothing but strings, as `csv.DictReader` gives them, says no more about types than a file does.
    """
    position, *others = dataset.target_columns
    column, cells = dataset.table.columns[position], frame.columns[position]
    is_typed = not all(isinstance(each, list) for each in frame.columns)
    if others or not (
        dataset.classes and column.is_numeric and is_typed and isinstance(cells, list)
    ):
        return None
    distinct, first_rows = np.unique(column.values, return_index=True)
    names = tuple(cells[row] for row in first_rows[~np.isnan(distinct)])
    codes = np.where(np.isnan(column.values), np.nan, np.searchsorted(distinct, column.values))
    return dataset.table.with_columns(
        replace(column, content=Content.CATEGORIES, values=codes, categories=names, unit="")
    )


def _positions(table: Table, keys: Iterable[ColumnKey]) -> tuple[int, ...]:
    return tuple(position for key in keys for position in resolve_columns(table, str(key)))
