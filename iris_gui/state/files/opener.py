"""Opens tables and projects. On failure, what was open stays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import as_job
from iris_gui.language import tr
from iris_gui.notes import (
    DatasetNote,
    Note,
    ReadingNote,
)
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document, OpenedProject
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.files.autosave import Autosave
from iris_gui.state.files.loading import (
    Loader,
    OpenAttempt,
    TableResult,
    load_path,
    load_sample,
    load_table,
    load_text,
    reload_table,
)
from iris_gui.state.files.saver import Saver
from iris_gui.state.messages import MessageAction, Messages
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer
from iris_gui.tables.embedding.table import PHOTOS, SKETCH
from iris_gui.tables.inference.make_dataset import suggest_targets
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.table import ReadOptions
from iris_gui.text.editing import file_reloaded_text

_OPEN = "open"
_SLOW_SAMPLES = ("digits", PHOTOS, SKETCH)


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
        self._submit_open(partial(load_path, path))

    def open_sample(self, name: str) -> None:
        self._submit_open(lambda _: load_sample(name), quick=name not in _SLOW_SAMPLES)

    def open_text(self, text: str) -> None:
        """Learn which letter comes next in the words of `text`."""
        self._submit_open(lambda _: load_text(tr("Your text"), text))

    def open_source(self, source: Source) -> None:
        self._submit_open(partial(load_table, OpenAttempt(source)))

    def open_source_command(self, source: Source) -> Command[None]:
        return self._open_command(partial(load_table, OpenAttempt(source)))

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
            self._submit_open(lambda _: load_table(attempt, None))

    def retry(self, options: ReadOptions) -> None:
        if not (last := self.attempt):
            return
        attempt = OpenAttempt(last.source, last.file, options, last.is_reread)
        if attempt.is_reread:
            self._submit_reread(self._reread_command(attempt))
        else:
            self._submit_open(partial(load_table, attempt))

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

    def _submit_open(self, load: Loader, quick: bool = False) -> None:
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

    def _open_command(self, load: Loader, quick: bool = False) -> Command[None]:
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
        built = yield from self._commands.run(reload_table(project, attempt, not is_reload))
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

    def _open(self, loaded: OpenedProject | TableResult[OpenedProject]) -> None:
        self._timeline.halt()
        if isinstance(loaded, OpenedProject):
            self._document.open(loaded)
            return
        self.table_opened.emit()  # first, or the page that is being left would draw the new table
        self._document.open(replace(loaded.value, origin=loaded.origin))
        if loaded.problem:
            self._messages.show_problem(loaded.problem)
