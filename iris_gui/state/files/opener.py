"""Opens tables and projects. On failure, what was open stays."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, portion
from iris_gui.language import tr
from iris_gui.notes import WARNINGS, Note, ProblemError
from iris_gui.notes.reading import ReadingNote, ReadingProblem
from iris_gui.project.project import Project, same_data
from iris_gui.project.read import is_project, open_project
from iris_gui.state.document import Document, Opened
from iris_gui.state.editing.editor import Editor
from iris_gui.state.editing.history import History
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.messages import Action, Message, Messages
from iris_gui.state.snapshots import of_project
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import random_seed
from iris_gui.state.worker import Lane, Order
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.choose import make_dataset
from iris_gui.tables.mending.reloading import Reloaded, reloaded
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.samples import sample_table
from iris_gui.tables.table import ReadOptions, Table
from iris_gui.training.presets import default_settings
from iris_gui.training.splitting.sides import inheriting
from iris_gui.words.mending import file_reloaded
from iris_gui.words.sentences import sentence

_LARGE_SAMPLE = "digits"
_HOPELESS = (
    ReadingProblem.EMPTY_FILE,
    ReadingProblem.DAMAGED_WORKBOOK,
    ReadingProblem.TOO_LARGE,
    ReadingProblem.TOO_MANY_ROWS,
)


@dataclass(frozen=True, eq=False)
class Attempt:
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
class _ReadAgain:
    attempt: Attempt
    result: Reloaded


def opening_sample(name: str) -> Job[Opened]:
    dataset = yield from make_dataset((yield from sample_table(name)))
    return (yield from _new_project(dataset))


def _new_project(dataset: Dataset) -> Job[Opened]:
    project = Project(dataset, default_settings(dataset, random_seed()))
    return Opened(project, (yield from of_project(project)))


def _trying(attempt: Attempt) -> Job[Opened | _ReadAgain | Attempt]:
    table = attempt.table
    try:
        if table is None:
            table = yield from portion(read_table(attempt.source, attempt.options), 0, 0.7)
        if attempt.earlier:
            again = yield from portion(reloaded(attempt.earlier, table, attempt.target), 0.7, 1)
            return _ReadAgain(replace(attempt, table=table), again)
        dataset = yield from portion(make_dataset(table, attempt.target), 0.7, 0.8)
        opened = yield from portion(_new_project(dataset), 0.8, 1)
    except ProblemError as problem:
        if problem.note.name in _HOPELESS:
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
        history: History,
        editor: Editor,
        autosave: Autosave,
        messages: Messages,
    ) -> None:
        super().__init__(parent)
        self._history = history
        self._document, self._timeline, self._editor = document, timeline, editor
        self._autosave, self._messages = autosave, messages
        self.lane = Lane(self)
        self.question: Attempt | None = None

    def open_path(self, path: Path) -> None:
        def job() -> Job[Opened | _ReadAgain | Attempt]:
            if not is_project(path):
                return (yield from _trying(Attempt(load_source(path), path)))
            project = yield from open_project(path)
            like = project.runs[-1].run if project.runs else None
            return Opened(
                project, (yield from portion(of_project(project, like), 1, 1)), None, path
            )

        self.lane.start(Order(job(), self._finish))

    def open_sample(self, name: str) -> None:
        self.lane.start(Order(opening_sample(name), self._finish), quick=name != _LARGE_SAMPLE)

    def open_source(self, source: Source) -> None:
        self._try(Attempt(source))

    def read_again(self, options: ReadOptions) -> None:
        """The open file, another way. The runs and the column choices stay."""
        if source := self._document.source:
            self._try(Attempt(source, self._document.file, options, self._document.dataset))

    def reload(self) -> None:
        """The open file, as it is on disk now. The user's changes to the table stay too."""
        file, dataset = self._document.file, self._document.dataset
        overruled = self._document.read_options

        def job(path: Path) -> Job[Opened | _ReadAgain | Attempt]:
            # It may have been saved in another form, so what was guessed is guessed again.
            options = replace(overruled, sheet=dataset.table.read_with.sheet)
            return (yield from _trying(Attempt(load_source(path), path, options, dataset)))

        if file and self._document.source:
            self.lane.start(Order(job(file), self._finish))

    def answer(self, target: tuple[int, ...]) -> None:
        if self.question:
            self._try(replace(self.question, target=target))

    def retry(self, options: ReadOptions) -> None:
        if self.question:
            self._try(replace(self.question, options=options, table=None, target=None))

    def dismiss(self) -> None:
        self.question = None
        self.changed.emit()

    def remedy(self, note: Note) -> Action | None:
        """The one-click action that overrides the decision in `note`, if there is one."""
        dataset = self._document.dataset
        if odd := next((each for each in dataset.odd_values if each.note is note), None):
            return tr("Treat as missing"), partial(self._editor.make_gaps, odd.position)
        if note.name is ReadingNote.WORD_AS_GAP and self._document.source:
            options, word = dataset.table.read_with, note.values["text"]
            kept = replace(options, keep_words=(*options.keep_words, word))
            return tr("It is a real value"), partial(self.read_again, kept)
        return None

    def _try(self, attempt: Attempt) -> None:
        self.lane.start(Order(_trying(attempt), self._finish))

    def _finish(self, result: Opened | _ReadAgain | Attempt) -> None:
        self.question = result if isinstance(result, Attempt) else None
        self._messages.clear()
        if isinstance(result, _ReadAgain):
            self._go_on_with(result.attempt, result.result)
        elif isinstance(result, Opened):
            self._timeline.halt()
            self._autosave.once_work_is_safe(partial(self._open, result))

    def _go_on_with(self, attempt: Attempt, first: Reloaded) -> None:
        result, is_reload = first, attempt.source is not self._document.source

        def mending(old: Dataset) -> Job[Dataset]:
            nonlocal result
            if attempt.earlier and attempt.table and not same_data(old, attempt.earlier):
                result = yield from reloaded(old, attempt.table, attempt.target)  # edited meanwhile
            return inheriting(result.dataset, old, result.origins)

        def tell() -> None:
            self._document.take_source(attempt.source, attempt.options)
            if is_reload or result.lost_edits:
                self._history.offer_undo(file_reloaded(result.dataset.table, result.lost_edits))

        title = tr("Reload the file") if is_reload else tr("Change the file format")
        self._editor.mend(title, mending, then=tell)

    def _open(self, opened: Opened) -> None:
        self._timeline.halt()
        self._document.open(opened)
        dataset = opened.project.dataset
        warnings = [each for each in dataset.notes if each.name in WARNINGS and opened.source]
        if not warnings:
            return
        text = sentence(warnings[0], dataset.table.name)
        remedy = self.remedy(warnings[0])
        if len(warnings) > 1:
            text += " " + tr("The Data page has {count:,} more to check.").format(
                count=len(warnings) - 1
            )
        if len(dataset.odd_values) > 1 and warnings[0] is dataset.odd_values[0].note:
            remedy = tr("Treat all as missing"), self._editor.make_gaps
        self._messages.show(Message(text, is_problem=True, actions=(remedy,) if remedy else ()))
