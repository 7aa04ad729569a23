"""Opens tables and projects. On failure, what was open stays."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, as_job, scale_progress
from iris_gui.language import tr
from iris_gui.notes import WARNINGS, DatasetNote, Note, ProblemError, ReadingNote, ReadingProblem
from iris_gui.project.project import Project
from iris_gui.project.read import is_project, open_project
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document, OpenedProject, TableOrigin
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.files.saver import Saver
from iris_gui.state.messages import Message, MessageAction, Messages
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import project_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import random_seed
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.reloading import ReloadResult, reload_dataset
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.samples import sample_table
from iris_gui.tables.table import ReadOptions, Table
from iris_gui.text.editing import file_reloaded_text
from iris_gui.text.notes import note_text
from iris_gui.training.presets import default_settings
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key

T = TypeVar("T")
_OPEN = "open"
_LARGE_SAMPLE = "digits"
_FATAL_PROBLEMS = (
    ReadingProblem.EMPTY_FILE,
    ReadingProblem.DAMAGED_WORKBOOK,
    ReadingProblem.TOO_LARGE,
    ReadingProblem.TOO_MANY_ROWS,
)


@dataclass(frozen=True, eq=False)
class OpenAttempt:
    """A file on its way to being opened. With a `problem`, it waits for the user's help."""

    source: Source
    file: Path | None = None
    options: ReadOptions = ReadOptions()  # noqa: RUF009  (it is frozen)
    is_reread: bool = False
    """Whether it is the open file, so that the choices and the edits are to stay."""
    table: Table | None = None
    target: tuple[int, ...] | None = None
    problem: Note | None = None


def load_sample(name: str) -> Job[OpenedProject]:
    dataset = yield from make_dataset((yield from sample_table(name)))
    return (yield from _new_project(dataset))


def _new_project(dataset: Dataset) -> Job[OpenedProject]:
    project = Project(dataset, default_settings(dataset, random_seed()))
    return OpenedProject(project, (yield from project_snapshot(project)))


def _read(attempt: OpenAttempt, build: Callable[[Table], Job[T]]) -> Job[T | OpenAttempt]:
    """Read the table and build on it. If the user could help, return the attempt as a question."""
    table = attempt.table
    try:
        if table is None:
            table = yield from scale_progress(read_table(attempt.source, attempt.options), 0, 0.7)
        return (yield from scale_progress(build(table), 0.7, 1))
    except ProblemError as problem:
        if problem.note.name in _FATAL_PROBLEMS:
            raise
        return replace(attempt, table=table, problem=problem.note)


def _load_table(attempt: OpenAttempt) -> Job[OpenedProject | OpenAttempt]:
    def build(table: Table) -> Job[OpenedProject]:
        dataset = yield from scale_progress(make_dataset(table, attempt.target), 0, 0.3)
        opened = yield from scale_progress(_new_project(dataset), 0.3, 1)
        origin = TableOrigin(attempt.source, attempt.options)
        return replace(opened, origin=origin, file=attempt.file)

    return _read(attempt, build)


def _load_path(path: Path) -> Job[OpenedProject | OpenAttempt]:
    if not is_project(path):
        return (yield from _load_table(OpenAttempt(load_source(path), path)))
    project = yield from open_project(path)
    like = project.runs[-1].run if project.runs else None
    snapshot = yield from scale_progress(project_snapshot(project, like), 1, 1)
    return OpenedProject(project, snapshot, file=path)


def _reload_table(
    project: Project, attempt: OpenAttempt, same_bytes: bool
) -> Job[ReloadResult | OpenAttempt]:
    """Carry the project's choices, edits and train/test assignments over to the new reading."""

    def build(table: Table) -> Job[ReloadResult]:
        old = project.dataset_with_assignments()
        result = yield from reload_dataset(old, table, attempt.target, same_bytes)
        dataset = inherit_assignments(result.dataset, old, result.origins)
        return replace(result, dataset=assign_all(dataset, [split_key(project.settings)]))

    return _read(attempt, build)


class Opener(QObject):
    """Opens and reloads files, and holds the question that a file cannot be opened without."""

    changed = Signal()
    unplaced_requested = Signal()
    """The user wants to see the edits that a reload could not place."""

    def __init__(
        self,
        parent: QObject,
        document: Document,
        commands: CommandQueue,
        timeline: Timeline,
        history: UndoHistory,
        editor: DatasetEditor,
        saver: Saver,
        autosave: Autosave,
        messages: Messages,
    ) -> None:
        super().__init__(parent)
        self._document, self._commands, self._timeline = document, commands, timeline
        self._history, self._editor, self._messages = history, editor, messages
        self._saver, self._autosave = saver, autosave
        self.question: OpenAttempt | None = None

    def open_path(self, path: Path) -> None:
        self._submit_open(_load_path(path))

    def open_sample(self, name: str) -> None:
        self._submit_open(load_sample(name), quick=name != _LARGE_SAMPLE)

    def open_source(self, source: Source) -> None:
        self._submit_open(_load_table(OpenAttempt(source)))

    def open_source_command(self, source: Source) -> Command[None]:
        return self._open_command(_load_table(OpenAttempt(source)))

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

    def choose_target(self, target: tuple[int, ...]) -> None:
        if self.question:
            self._try_again(replace(self.question, target=target))

    def retry(self, options: ReadOptions) -> None:
        if self.question:
            self._try_again(replace(self.question, options=options, table=None, target=None))

    def dismiss(self) -> None:
        self.question = None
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

    def _reread_with(self, change: Callable[[ReadOptions], ReadOptions]) -> None:
        """Read the open file again, with a change to the options that it has by then."""

        def command() -> Command[None]:
            if source := self._document.source:
                options = change(self._document.dataset.table.read_options)
                attempt = OpenAttempt(source, self._document.file, options, is_reread=True)
                yield from self._reread_command(attempt)

        self._submit_reread(command())

    def _try_again(self, attempt: OpenAttempt) -> None:
        if attempt.is_reread:
            self._submit_reread(self._reread_command(attempt))
        else:
            self._submit_open(_load_table(attempt))

    def _submit_open(self, job: Job[OpenedProject | OpenAttempt], quick: bool = False) -> None:
        self.cancel_last_open()
        self._commands.submit(self._open_command(job, quick), tr("Reading…"), _OPEN)

    def _submit_reread(self, reread: Command[None]) -> None:
        index = PersistentIndex(self._document)

        def command() -> Command[None]:
            index.check_project()
            yield from reread

        self._messages.clear()
        self._commands.submit(command(), tr("Reading…"))

    def _open_command(
        self, job: Job[OpenedProject | OpenAttempt], quick: bool = False
    ) -> Command[None]:
        yield self._saver.queue  # the file may be one that is still being written
        result = yield from self._commands.run(job, quick)
        if isinstance(result, OpenAttempt):
            self._ask(result)
            return
        self.dismiss()
        self._messages.clear()
        self._timeline.halt()
        open_anyway = partial(self._commands.call, partial(self._open, result))
        if (yield from self._autosave.secure_command(open_anyway)):
            self._open(result)

    def _reread_command(self, attempt: OpenAttempt) -> Command[None]:
        document, project = self._document, self._document.project
        is_reload = attempt.source is not document.source
        result = yield from self._commands.run(_reload_table(project, attempt, not is_reload))
        if isinstance(result, OpenAttempt):
            self._ask(result)
            return
        self.dismiss()
        table = result.dataset.table
        document.table_ids.inherit(
            table, project.dataset.table, result.certain_origins, result.column_map
        )
        title = tr("Reload the file") if is_reload else tr("Change the file format")
        origin = TableOrigin(attempt.source, attempt.options)
        is_committed = yield from self._editor.commit_command(title, result.dataset, origin=origin)
        if is_committed and (is_reload or table.edits.unplaced):
            show = [(tr("Show"), self.unplaced_requested.emit)] if table.edits.unplaced else []
            self._history.offer_undo(file_reloaded_text(table, result.new_features), *show)

    def _ask(self, question: OpenAttempt) -> None:
        self.question = question
        self._messages.clear()

    def _open(self, opened: OpenedProject) -> None:
        self._timeline.halt()
        self._document.open(opened)
        dataset = opened.project.dataset
        warnings = [each for each in dataset.notes if each.name in WARNINGS and opened.origin]
        if not warnings:
            return
        text = note_text(warnings[0], dataset.table.name)
        remedy = self.remedy(warnings[0])
        if len(warnings) > 1:
            text += " " + tr("The Data page has {count:,} more to check.").format(
                count=len(warnings) - 1
            )
        if len(dataset.suspicious_values) > 1 and warnings[0] is dataset.suspicious_values[0].note:
            remedy = tr("Treat all as missing"), self._editor.mark_outliers_missing
        self._messages.show(Message(text, is_problem=True, actions=(remedy,) if remedy else ()))
