"""Opens tables and projects. On failure, what was open stays."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, scale_progress
from iris_gui.language import tr
from iris_gui.notes import WARNINGS, Note, ProblemError, ReadingNote, ReadingProblem
from iris_gui.project.project import Project, same_data
from iris_gui.project.read import is_project, open_project
from iris_gui.state.document import Document, OpenedProject
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Message, MessageAction, Messages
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
from iris_gui.training.splitting.assignment import inherit_assignments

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
    earlier: Dataset | None = None
    """If the open file is being read again: the choices and the changes that are to stay."""
    table: Table | None = None
    target: tuple[int, ...] | None = None
    problem: Note | None = None


@dataclass(frozen=True, eq=False)
class _Reread:
    attempt: OpenAttempt
    result: ReloadResult


def load_sample(name: str) -> Job[OpenedProject]:
    dataset = yield from make_dataset((yield from sample_table(name)))
    return (yield from _new_project(dataset))


def _new_project(dataset: Dataset) -> Job[OpenedProject]:
    project = Project(dataset, default_settings(dataset, random_seed()))
    return OpenedProject(project, (yield from project_snapshot(project)))


def _read(attempt: OpenAttempt) -> Job[OpenedProject | _Reread | OpenAttempt]:
    table = attempt.table
    try:
        if table is None:
            table = yield from scale_progress(read_table(attempt.source, attempt.options), 0, 0.7)
        if attempt.earlier:
            again = yield from scale_progress(
                reload_dataset(attempt.earlier, table, attempt.target), 0.7, 1
            )
            return _Reread(replace(attempt, table=table), again)
        dataset = yield from scale_progress(make_dataset(table, attempt.target), 0.7, 0.8)
        opened = yield from scale_progress(_new_project(dataset), 0.8, 1)
    except ProblemError as problem:
        if problem.note.name in _FATAL_PROBLEMS:
            raise
        return replace(attempt, table=table, problem=problem.note)
    return replace(opened, source=attempt.source, file=attempt.file, read_options=attempt.options)


class Opener(QObject):
    """Opens and reloads files, and holds the question that a file cannot be opened without."""

    changed = Signal()

    def __init__(
        self,
        parent: QObject,
        document: Document,
        timeline: Timeline,
        history: UndoHistory,
        editor: DatasetEditor,
        autosave: Autosave,
        messages: Messages,
    ) -> None:
        super().__init__(parent)
        self._history = history
        self._document, self._timeline, self._editor = document, timeline, editor
        self._autosave, self._messages = autosave, messages
        self.queue = JobQueue(self)
        self.question: OpenAttempt | None = None

    def open_path(self, path: Path) -> None:
        def job() -> Job[OpenedProject | _Reread | OpenAttempt]:
            if not is_project(path):
                return (yield from _read(OpenAttempt(load_source(path), path)))
            project = yield from open_project(path)
            like = project.runs[-1].run if project.runs else None
            return OpenedProject(
                project,
                (yield from scale_progress(project_snapshot(project, like), 1, 1)),
                None,
                path,
            )

        self.queue.start(JobRequest(job(), self._finish))

    def open_sample(self, name: str) -> None:
        self.queue.start(JobRequest(load_sample(name), self._finish), quick=name != _LARGE_SAMPLE)

    def open_source(self, source: Source) -> None:
        self._start(OpenAttempt(source))

    def reread(self, options: ReadOptions) -> None:
        """The open file, another way. The runs and the column choices stay."""
        if source := self._document.source:
            self._start(OpenAttempt(source, self._document.file, options, self._document.dataset))

    def reload(self) -> None:
        """The open file, as it is on disk now. The user's changes to the table stay too."""
        file, dataset = self._document.file, self._document.dataset
        overrides = self._document.read_options

        def job(path: Path) -> Job[OpenedProject | _Reread | OpenAttempt]:
            # It may have been saved in another form, so what was guessed is guessed again.
            options = replace(overrides, sheet=dataset.table.read_options.sheet)
            return (yield from _read(OpenAttempt(load_source(path), path, options, dataset)))

        if file and self._document.source:
            self.queue.start(JobRequest(job(file), self._finish))

    def choose_target(self, target: tuple[int, ...]) -> None:
        if self.question:
            self._start(replace(self.question, target=target))

    def retry(self, options: ReadOptions) -> None:
        if self.question:
            self._start(replace(self.question, options=options, table=None, target=None))

    def dismiss(self) -> None:
        self.question = None
        self.changed.emit()

    def remedy(self, note: Note) -> MessageAction | None:
        """The one-click action that overrides the decision in `note`, if there is one."""
        dataset = self._document.dataset
        if odd := next((each for each in dataset.suspicious_values if each.note is note), None):
            return tr("Treat as missing"), partial(self._editor.mark_outliers_missing, odd.position)
        if note.name is ReadingNote.WORD_AS_GAP and self._document.source:
            options, word = dataset.table.read_options, note.values["text"]
            kept = replace(options, keep_words=(*options.keep_words, word))
            return tr("It is a real value"), partial(self.reread, kept)
        return None

    def _start(self, attempt: OpenAttempt) -> None:
        self.queue.start(JobRequest(_read(attempt), self._finish))

    def _finish(self, result: OpenedProject | _Reread | OpenAttempt) -> None:
        self.question = result if isinstance(result, OpenAttempt) else None
        self._messages.clear()
        if isinstance(result, _Reread):
            self._apply_reread(result.attempt, result.result)
        elif isinstance(result, OpenedProject):
            self._timeline.halt()
            self._autosave.once_work_is_safe(partial(self._open, result))

    def _apply_reread(self, attempt: OpenAttempt, first: ReloadResult) -> None:
        result, is_reload = first, attempt.source is not self._document.source

        def edit(old: Dataset) -> Job[Dataset]:
            nonlocal result
            if attempt.earlier and attempt.table and not same_data(old, attempt.earlier):
                result = yield from reload_dataset(
                    old, attempt.table, attempt.target
                )  # edited meanwhile
            return inherit_assignments(result.dataset, old, result.origins)

        def report() -> None:
            self._document.set_source(attempt.source, attempt.options)
            if is_reload or result.lost_edits:
                self._history.offer_undo(
                    file_reloaded_text(result.dataset.table, result.lost_edits)
                )

        title = tr("Reload the file") if is_reload else tr("Change the file format")
        self._editor.edit_table(title, edit, then=report)

    def _open(self, opened: OpenedProject) -> None:
        self._timeline.halt()
        self._document.open(opened)
        dataset = opened.project.dataset
        warnings = [each for each in dataset.notes if each.name in WARNINGS and opened.source]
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
