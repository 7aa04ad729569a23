"""Jobs that load a sample, a table or a project, ready for the screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from iris_gui.jobs import Job, scale_progress
from iris_gui.notes import (
    DatasetProblem,
    Note,
    ProblemError,
    ReadingProblem,
)
from iris_gui.project.project import Project
from iris_gui.project.read import is_project, open_project
from iris_gui.state.document import OpenedProject, TableOrigin
from iris_gui.state.snapshots import project_snapshot
from iris_gui.state.trainer import random_seed
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.reloading import ReloadResult, reload_dataset
from iris_gui.tables.inference.make_dataset import make_dataset, suggest_targets
from iris_gui.tables.letters import letter_table
from iris_gui.tables.matching import match_features
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.samples import sample_table
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Content, ReadOptions, Table
from iris_gui.training.presets import default_settings
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from iris_gui.training.splitting.screening import screen_leaks

T = TypeVar("T")
_FATAL_PROBLEMS = (
    ReadingProblem.EMPTY_FILE,
    ReadingProblem.DAMAGED_WORKBOOK,
    ReadingProblem.TOO_LARGE,
    ReadingProblem.TOO_MANY_ROWS,
)


@dataclass(frozen=True, eq=False)
class OpenAttempt:
    """A file on its way to being opened. One that a job returns waits for the user's help."""

    source: Source
    file: Path | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009  (it is frozen)
    is_reread: bool = False
    """Whether it is the open file, so that the choices and the edits are to stay."""
    table: Table | None = None
    problem: Note | None = None
    """None if it could be opened, but looks more like new rows for the trained network."""


@dataclass(frozen=True, eq=False)
class TableResult(Generic[T]):
    """What was made of a table, and the doubt about its target, if there was any."""

    value: T
    origin: TableOrigin
    problem: Note | None = None
    """Why the target that the table seemed to name cannot be learned."""


_Build = Callable[[Table, tuple[int, ...] | None], Job[T]]
"""Builds on a table, with the given target or else the evident one."""
Loaded = OpenedProject | TableResult[OpenedProject] | OpenAttempt
Loader = Callable[[Schema | None], Job[Loaded]]
"""Makes the job that loads a file, given the schema of the trained network on screen, if any."""


def load_sample(name: str) -> Job[OpenedProject]:
    dataset = yield from make_dataset((yield from sample_table(name)))
    return (yield from _new_project(dataset))


def load_text(name: str, text: str) -> Job[OpenedProject]:
    dataset = yield from make_dataset(letter_table(name, text))
    return (yield from _new_project(dataset))


def _new_project(dataset: Dataset) -> Job[OpenedProject]:
    dataset = yield from screen_leaks(dataset, default_settings(dataset, 0))
    project = Project(dataset, default_settings(dataset, random_seed()))
    return OpenedProject(project, (yield from project_snapshot(project)))


def _read(
    attempt: OpenAttempt, build: _Build[T], trained: Schema | None = None
) -> Job[TableResult[T] | OpenAttempt]:
    """Read the table and build on it. If that needs the user's help, return the attempt."""
    try:
        if (table := attempt.table) is None:
            table = yield from scale_progress(read_table(attempt.source, attempt.options), 0, 0.7)
            attempt = replace(attempt, table=table)
        return (yield from scale_progress(_build_or_guess(attempt, table, build, trained), 0.7, 1))
    except ProblemError as problem:
        if problem.note.name in _FATAL_PROBLEMS or attempt.source.images:
            raise
        return replace(attempt, problem=problem.note)


def _build_or_guess(
    attempt: OpenAttempt, table: Table, build: _Build[T], trained: Schema | None
) -> Job[TableResult[T] | OpenAttempt]:
    """Where no target is evident, or the evident one cannot be learned, take the likeliest."""
    origin = TableOrigin(attempt.source, attempt.options)
    try:
        return TableResult((yield from build(table, None)), origin)
    except ProblemError as problem:
        if table.is_embedded:
            raise
        if problem.note.name is DatasetProblem.WHICH_CLASS:
            if trained and _has_inputs_only(table, trained):
                return attempt
            listed, unfit = problem.note.values["options"], None
            options = [tuple(position for position, _ in option) for option in listed]
        else:
            options, unfit = (yield from suggest_targets(table)), problem.note
        if not options:
            raise
    value = yield from build(table, options[0])
    return TableResult(value, replace(origin, target_options=tuple(options)), unfit)


def _has_inputs_only(table: Table, schema: Schema) -> bool:
    try:
        match_features(table, schema)
    except ProblemError:
        return False
    targets = {spec.name for spec in schema.targets}
    filled = {c.name for c in table.columns if c.name and c.content is not Content.EMPTY}
    return not targets & filled if filled else len(table.columns) < schema.column_count


def load_table(attempt: OpenAttempt, trained: Schema | None) -> Job[Loaded]:
    def build(table: Table, target: tuple[int, ...] | None) -> Job[OpenedProject]:
        dataset = yield from scale_progress(make_dataset(table, target), 0, 0.3)
        opened = yield from scale_progress(_new_project(dataset), 0.3, 1)
        return replace(opened, file=attempt.file)

    return (yield from _read(attempt, build, trained))


def load_path(path: Path, trained: Schema | None) -> Job[Loaded]:
    if not is_project(path):
        return (yield from load_table(OpenAttempt(load_source(path), path), trained))
    project = yield from open_project(path)
    like = project.runs[-1].run if project.runs else None
    snapshot = yield from scale_progress(project_snapshot(project, like), 1, 1)
    return OpenedProject(project, snapshot, file=path)


def reload_table(
    project: Project, attempt: OpenAttempt, same_bytes: bool
) -> Job[TableResult[ReloadResult] | OpenAttempt]:
    """Carry the project's choices, edits and train/test assignments over to the new reading."""

    def build(table: Table, target: tuple[int, ...] | None) -> Job[ReloadResult]:
        old = project.dataset_with_assignments()
        result = yield from reload_dataset(old, table, target, same_bytes)
        dataset = inherit_assignments(result.dataset, old, result.origins)
        return replace(result, dataset=assign_all(dataset, [split_key(project.settings)]))

    return _read(attempt, build)
