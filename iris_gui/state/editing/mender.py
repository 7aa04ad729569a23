"""The user's changes to the table's cells and rows."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.classification import read_like
from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job, single
from iris_gui.language import tr
from iris_gui.notes import WARNINGS, ProblemError
from iris_gui.state.document import Document
from iris_gui.state.editing.editor import Editor
from iris_gui.state.editing.history import History
from iris_gui.state.files.opener import Opener
from iris_gui.state.messages import Action, Messages
from iris_gui.state.worker import Order
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.mending import edits
from iris_gui.tables.mending.joining import has_same_header, with_rows_of
from iris_gui.tables.outline import outline_of
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.table import Table
from iris_gui.words.mending import rows_added
from iris_gui.words.sentences import sentence


class Mender(QObject):
    """Edits cells, excludes rows, changes a column's type, and appends rows."""

    row_added = Signal(int)
    """The first of the rows that have been added."""

    def __init__(
        self,
        parent: QObject,
        document: Document,
        history: History,
        editor: Editor,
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
        self._mend(tr("Edit a cell"), lambda old: edits.with_cell(old, row, position, text))

    def edit_answer(self, row: int, text: str) -> None:
        self._mend(tr("Edit a cell"), lambda old: edits.with_answer(old, row, text))

    def use_rows(self, rows: Indices, used: bool) -> None:
        title = tr("Take rows back") if used else tr("Leave rows out")
        self._mend(title, lambda old: edits.with_rows_used(old, rows, used))

    def treat_as_categories(self, position: int, as_categories: bool) -> None:
        title = tr("Treat as categories") if as_categories else tr("Treat as numbers")
        self._mend(title, lambda old: edits.with_categories(old, position, as_categories))

    def add_typed_row(self, values: Numbers, answer: str) -> None:
        """`values` is (features,), from the form."""
        self._add(1, lambda old: edits.with_rows(old, values[None], [answer]))

    def add_from(self, given: Path | Source) -> None:
        outline = self._document.run.split.outline

        def job() -> Job[Table]:
            source = load_source(given) if isinstance(given, Path) else given
            return (yield from read_like(outline, source))

        if isinstance(given, Path):
            self.files.append(given)
        self._opener.lane.start(Order(job(), self._add_table))

    def paste(self, source: Source) -> None:
        """Cells under the table's own header are more rows for it. Any others are a new table."""
        dataset = self._document.dataset
        open_it = partial(self._opener.open_source, source)

        def job() -> Job[Table | None]:
            try:
                table = yield from read_like(outline_of(dataset), source)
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

        self._opener.lane.start(Order(job(), done))

    def _add_table(self, table: Table, *actions: Action) -> None:
        warnings = [sentence(each, table.name) for each in table.notes if each.name in WARNINGS]
        self._add(len(table), lambda old: with_rows_of(old, table), warnings[:1], actions)

    def _add(
        self,
        count: int,
        adding: Callable[[Dataset], Dataset],
        warnings: Sequence[str] = (),
        actions: Sequence[Action] = (),
    ) -> None:
        classes = self._document.dataset.classes

        def tell() -> None:
            dataset = self._document.dataset
            self.row_added.emit(len(dataset.table) - count)
            text = " ".join([rows_added(dataset, count, classes), *warnings])
            self._history.offer_undo(text, *actions)

        self._mend(tr("Add rows"), adding, tell)

    def _mend(
        self,
        title: str,
        change: Callable[[Dataset], Dataset],
        then: Callable[[], None] | None = None,
    ) -> None:
        self._editor.mend(title, lambda old: single(lambda: change(old)), then=then)

    def _forget_files(self) -> None:
        self.files = []
