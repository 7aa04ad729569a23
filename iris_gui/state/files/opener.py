"""Opens tables and projects. On failure, what was open stays."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, as_job, scale_progress
from iris_gui.language import tr
from iris_gui.notes import (
    DatasetNote,
    DatasetProblem,
    Note,
    ProblemError,
    ReadingNote,
    ReadingProblem,
)
from iris_gui.project.project import Project
from iris_gui.project.read import is_project, open_project
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document, OpenedProject, TableOrigin
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.files.saver import Saver
from iris_gui.state.messages import MessageAction, Messages
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import project_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer, random_seed
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.reloading import ReloadResult, reload_dataset
from iris_gui.tables.embedding.table import PHOTOS, SKETCH
from iris_gui.tables.inference.make_dataset import make_dataset, suggest_targets
from iris_gui.tables.letters import letter_table
from iris_gui.tables.matching import match_features
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.samples import sample_table
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Content, ReadOptions, Table
from iris_gui.text.editing import file_reloaded_text
from iris_gui.training.presets import default_settings
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from iris_gui.training.splitting.screening import screen_leaks

T = TypeVar("T")
_OPEN = "open"
_SLOW_SAMPLES = ("digits", PHOTOS, SKETCH)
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
class _Built(Generic[T]):
    """What was made of a table, and the doubt about its target, if there was any."""

    value: T
    origin: TableOrigin
    problem: Note | None = None
    """Why the target that the table seemed to name cannot be learned."""


_Build = Callable[[Table, tuple[int, ...] | None], Job[T]]
"""Builds on a table, with the given target or else the evident one."""
_Loaded = OpenedProject | _Built[OpenedProject] | OpenAttempt
_Load = Callable[[Schema | None], Job[_Loaded]]
"""Makes the job that loads a file, given the schema of the trained network on screen, if any."""


def load_sample(name: str) -> Job[OpenedProject]:
    dataset = yield from make_dataset((yield from sample_table(name)))
    return (yield from _new_project(dataset))


def _load_text(name: str, text: str) -> Job[OpenedProject]:
    dataset = yield from make_dataset(letter_table(name, text))
    return (yield from _new_project(dataset))


def _new_project(dataset: Dataset) -> Job[OpenedProject]:
    dataset = yield from screen_leaks(dataset, default_settings(dataset, 0))
    project = Project(dataset, default_settings(dataset, random_seed()))
    return OpenedProject(project, (yield from project_snapshot(project)))


def _read(
    attempt: OpenAttempt, build: _Build[T], trained: Schema | None = None
) -> Job[_Built[T] | OpenAttempt]:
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
) -> Job[_Built[T] | OpenAttempt]:
    """Where no target is evident, or the evident one cannot be learned, take the likeliest."""
    origin = TableOrigin(attempt.source, attempt.options)
    try:
        return _Built((yield from build(table, None)), origin)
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
    return _Built(value, replace(origin, target_options=tuple(options)), unfit)


def _has_inputs_only(table: Table, schema: Schema) -> bool:
    try:
        match_features(table, schema)
    except ProblemError:
        return False
    targets = {spec.name for spec in schema.targets}
    filled = {c.name for c in table.columns if c.name and c.content is not Content.EMPTY}
    return not targets & filled if filled else len(table.columns) < schema.column_count


def _load_table(attempt: OpenAttempt, trained: Schema | None) -> Job[_Loaded]:
    def build(table: Table, target: tuple[int, ...] | None) -> Job[OpenedProject]:
        dataset = yield from scale_progress(make_dataset(table, target), 0, 0.3)
        opened = yield from scale_progress(_new_project(dataset), 0.3, 1)
        return replace(opened, file=attempt.file)

    return (yield from _read(attempt, build, trained))


def _load_path(path: Path, trained: Schema | None) -> Job[_Loaded]:
    if not is_project(path):
        return (yield from _load_table(OpenAttempt(load_source(path), path), trained))
    project = yield from open_project(path)
    like = project.runs[-1].run if project.runs else None
    snapshot = yield from scale_progress(project_snapshot(project, like), 1, 1)
    return OpenedProject(project, snapshot, file=path)


def _reload_table(
    project: Project, attempt: OpenAttempt, same_bytes: bool
) -> Job[_Built[ReloadResult] | OpenAttempt]:
    """Carry the project's choices, edits and train/test assignments over to the new reading."""

    def build(table: Table, target: tuple[int, ...] | None) -> Job[ReloadResult]:
        old = project.dataset_with_assignments()
        result = yield from reload_dataset(old, table, target, same_bytes)
        dataset = inherit_assignments(result.dataset, old, result.origins)
        return replace(result, dataset=assign_all(dataset, [split_key(project.settings)]))

    return _read(attempt, build)


class Opener(QObject):
    """Opens and reloads files, and holds the attempt at a file that needs the user's help."""

    changed = Signal()
    table_opened = Signal()
    """A table of the user's has been read, and there are decisions about it to look at."""
    unplaced_requested = Signal()
    """The user wants to see the edits that a reload could not place."""

    def __init__(
        self,
        parent: QObject,
        document: Document,
        commands: CommandQueue,
        timeline: Timeline,
        trainer: Trainer,
        history: UndoHistory,
        editor: DatasetEditor,
        saver: Saver,
        autosave: Autosave,
        messages: Messages,
    ) -> None:
        super().__init__(parent)
        self._document, self._commands, self._timeline = document, commands, timeline
        self._history, self._editor, self._messages = history, editor, messages
        self._trainer, self._saver, self._autosave = trainer, saver, autosave
        self.attempt: OpenAttempt | None = None

    def open_path(self, path: Path) -> None:
        self._submit_open(partial(_load_path, path))

    def open_sample(self, name: str) -> None:
        self._submit_open(lambda _: load_sample(name), quick=name not in _SLOW_SAMPLES)

    def open_text(self, text: str) -> None:
        """Learn which letter comes next in the words of `text`."""
        self._submit_open(lambda _: _load_text(tr("Your text"), text))

    def open_source(self, source: Source) -> None:
        self._submit_open(partial(_load_table, OpenAttempt(source)))

    def open_source_command(self, source: Source) -> Command[None]:
        return self._open_command(partial(_load_table, OpenAttempt(source)))

    def cancel_last_open(self) -> None:
        """Stop opening a file, unless a later command may be meant for it."""
        self._commands.withdraw_last(_OPEN)

    def reread(self, options: ReadOptions) -> None:
        """The open file, another way. The runs and the column choices stay."""
        self._reread_with(lambda _: options)

    def reload(self) -> None:
        """The open file, as it is on disk now. The user's changes to the table stay too."""

        def command() -> Command[None]:
            file, origin = self._document.file, self._document.origin
            if not file or not origin:
                return
            # It may have been saved in another form, so what was inferred is inferred again.
            options = replace(origin.options, sheet=self._document.dataset.table.read_options.sheet)
            source = yield from self._commands.run(as_job(partial(load_source, file)))
            yield from self._reread_command(OpenAttempt(source, file, options, is_reread=True))

        self._submit_reread(command())

    def open_as_table(self) -> None:
        """Open the waiting file to learn from, though its rows could be classified."""
        if attempt := self.attempt:
            self._submit_open(lambda _: _load_table(attempt, None))

    def retry(self, options: ReadOptions) -> None:
        if not (last := self.attempt):
            return
        attempt = OpenAttempt(last.source, last.file, options, last.is_reread)
        if attempt.is_reread:
            self._submit_reread(self._reread_command(attempt))
        else:
            self._submit_open(partial(_load_table, attempt))

    def dismiss(self) -> None:
        self.attempt, self._trainer.is_blocked = None, False
        self.changed.emit()

    def remedy(self, note: Note) -> MessageAction | None:
        """The one-click action that overrides the decision in `note`, if there is one."""
        dataset = self._document.dataset
        if odd := next((each for each in dataset.suspicious_values if each.note is note), None):
            return tr("Treat as missing"), partial(self._editor.mark_outliers_missing, odd.position)
        if note.name is ReadingNote.WORD_AS_GAP and self._document.source:

            def keep_word(options: ReadOptions) -> ReadOptions:
                return replace(options, keep_words=(*options.keep_words, note.values["text"]))

            return tr("It is a real value"), partial(self._reread_with, keep_word)
        if note.name is ReadingNote.TRANSPOSED and self._document.source:
            upright = partial(replace, transposed=False)
            return tr("Read the rows as they are"), partial(self._reread_with, upright)
        if note.name is DatasetNote.CLASS_VARIANTS:
            return tr("Merge them"), self._editor.merge_class_variants
        return None

    def set_date_order(self, day_first: bool) -> None:
        """Read the open file again, with this order for dates such as 3/4/2024."""
        self._reread_with(partial(replace, day_first=day_first))

    def _reread_with(self, change: Callable[[ReadOptions], ReadOptions]) -> None:
        """Read the open file again, with a change to the options that it has by then."""

        def command() -> Command[None]:
            if source := self._document.source:
                options = change(self._document.dataset.table.read_options)
                attempt = OpenAttempt(source, self._document.file, options, is_reread=True)
                yield from self._reread_command(attempt)

        self._submit_reread(command())

    def _submit_open(self, load: _Load, quick: bool = False) -> None:
        self.cancel_last_open()
        self._trainer.is_blocked = False  # a Train from now on waits for this file
        self._commands.submit(self._open_command(load, quick), tr("Reading…"), _OPEN)

    def _submit_reread(self, reread: Command[None]) -> None:
        index = PersistentIndex(self._document)

        def command() -> Command[None]:
            index.check_project()
            yield from reread

        self._messages.clear()
        self._commands.submit(command(), tr("Reading…"))

    def _open_command(self, load: _Load, quick: bool = False) -> Command[None]:
        """If it fails, a Train that waits behind it is dropped: that was meant for this file."""
        yield self._saver.queue  # the file may be one that is still being written
        snapshot = self._document.snapshot
        job = load(snapshot.split.schema if snapshot.is_trained else None)
        try:
            result = yield from self._commands.run(job, quick)
        except Exception:
            self._trainer.is_blocked = self.attempt is not None
            self._trainer.withdraw_queued()
            raise
        if isinstance(result, OpenAttempt):
            self._wait_for_help(result)
            return
        self.dismiss()
        self._messages.clear()
        self._timeline.halt()
        open_anyway = partial(self._commands.call, partial(self._open, result))
        if (yield from self._autosave.secure_command(open_anyway)):
            self._open(result)
        else:
            self._trainer.withdraw_queued()

    def _reread_command(self, attempt: OpenAttempt) -> Command[None]:
        document, project = self._document, self._document.project
        is_reload = attempt.source is not document.source
        built = yield from self._commands.run(_reload_table(project, attempt, not is_reload))
        if isinstance(built, OpenAttempt):
            self._wait_for_help(built)
            return
        self.dismiss()
        result, origin = built.value, built.origin
        table = result.dataset.table
        document.table_ids.inherit(
            table, project.dataset.table, result.certain_origins, result.column_map
        )
        title = tr("Reload the file") if is_reload else tr("Change the file format")
        if not origin.target_options and document.origin and document.origin.target_options:
            options = yield from self._commands.run(suggest_targets(table))
            origin = replace(origin, target_options=tuple(options))  # the question still stands
        is_committed = yield from self._editor.commit_command(title, result.dataset, origin=origin)
        if is_committed and built.origin.target_options:
            self.table_opened.emit()
            text = tr("The column to predict is gone, or cannot be learned. Check the new choice.")
            self._history.offer_undo(text)
        elif is_committed and (is_reload or table.edits.unplaced):
            show = [(tr("Show"), self.unplaced_requested.emit)] if table.edits.unplaced else []
            self._history.offer_undo(file_reloaded_text(table, result.new_features), *show)

    def _wait_for_help(self, attempt: OpenAttempt) -> None:
        self.attempt, self._trainer.is_blocked = attempt, True
        self._trainer.withdraw_queued()
        self._messages.clear()

    def _open(self, loaded: OpenedProject | _Built[OpenedProject]) -> None:
        self._timeline.halt()
        if isinstance(loaded, OpenedProject):
            self._document.open(loaded)
            return
        self.table_opened.emit()  # first, or the page that is being left would draw the new table
        self._document.open(replace(loaded.value, origin=loaded.origin))
        if loaded.problem:
            self._messages.show_problem(loaded.problem)
