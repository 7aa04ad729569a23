"""The user's changes to the table's cells and rows."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.batch_predict import read_with_schema
from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job, as_job
from iris_gui.language import tr
from iris_gui.notes import WARNINGS, ProblemError
from iris_gui.state.document import Document
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.files.opener import Opener
from iris_gui.state.job_queue import JobRequest
from iris_gui.state.messages import MessageAction, Messages
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing import edits
from iris_gui.tables.editing.appending import append_table, has_same_header
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.schema import dataset_schema
from iris_gui.tables.table import Table
from iris_gui.text.editing import rows_added_text
from iris_gui.text.notes import note_text


class TableEditor(QObject):
    """Edits cells, excludes rows, changes a column's type, and appends rows."""

    row_added = Signal(int)
    """The first of the rows that have been added."""

    def __init__(
        self,
        parent: QObject,
        document: Document,
        history: UndoHistory,
        editor: DatasetEditor,
        opener: Opener,
        messages: Messages,
    ) -> None:
        super().__init__(parent)
        self._history = history
        self._document, self._editor = document, editor
        self._opener, self._messages = opener, messages
        self.files: list[Path] = []
        """Those that rows were added from."""
        document.replaced.connect(self._forget_files)

    def edit_cell(self, row: int, position: int, text: str) -> None:
        self._edit(tr("Edit a cell"), lambda old: edits.with_cell(old, row, position, text))

    def edit_target(self, row: int, text: str) -> None:
        self._edit(tr("Edit a cell"), lambda old: edits.with_target_value(old, row, text))

    def use_rows(self, rows: Indices, used: bool) -> None:
        title = tr("Take rows back") if used else tr("Leave rows out")
        self._edit(title, lambda old: edits.with_rows_used(old, rows, used))

    def treat_as_categories(self, position: int, as_categories: bool) -> None:
        title = tr("Treat as categories") if as_categories else tr("Treat as numbers")
        self._edit(title, lambda old: edits.with_categories(old, position, as_categories))

    def add_typed_row(self, values: Numbers, target: str) -> None:
        """`values` is (features,), from the form."""
        self._add(1, lambda old: edits.with_rows(old, values[None], [target]))

    def add_from(self, given: Path | Source) -> None:
        schema = self._document.run.split.schema

        def job() -> Job[Table]:
            source = load_source(given) if isinstance(given, Path) else given
            return (yield from read_with_schema(schema, source))

        if isinstance(given, Path):
            self.files.append(given)
        self._opener.queue.start(JobRequest(job(), self._add_table))

    def paste(self, source: Source) -> None:
        """Cells under the table's own header are more rows for it. Any others are a new table."""
        dataset = self._document.dataset
        open_it = partial(self._opener.open_source, source)

        def job() -> Job[Table | None]:
            try:
                table = yield from read_with_schema(dataset_schema(dataset), source)
            except ProblemError:  # opening it will say so, and ask for help
                return None
            return table if has_same_header(dataset, table) else None

        def done(table: Table | None) -> None:
            if table is None:
                open_it()
            else:
                self._add_table(table, (tr("Open as a new table instead"), open_instead))

        def open_instead() -> None:
            self._history.undo_and(open_it)

        self._opener.queue.start(JobRequest(job(), done))

    def _add_table(self, table: Table, *actions: MessageAction) -> None:
        warnings = [note_text(each, table.name) for each in table.notes if each.name in WARNINGS]
        self._add(len(table), lambda old: append_table(old, table), warnings[:1], actions)

    def _add(
        self,
        count: int,
        adding: Callable[[Dataset], Dataset],
        warnings: Sequence[str] = (),
        actions: Sequence[MessageAction] = (),
    ) -> None:
        classes = self._document.dataset.classes

        def report() -> None:
            dataset = self._document.dataset
            self.row_added.emit(len(dataset.table) - count)
            text = " ".join([rows_added_text(dataset, count, classes), *warnings])
            self._history.offer_undo(text, *actions)

        self._edit(tr("Add rows"), adding, report)

    def _edit(
        self,
        title: str,
        change: Callable[[Dataset], Dataset],
        then: Callable[[], None] | None = None,
    ) -> None:
        self._editor.edit_table(title, lambda old: as_job(lambda: change(old)), then=then)

    def _forget_files(self) -> None:
        self.files = []
