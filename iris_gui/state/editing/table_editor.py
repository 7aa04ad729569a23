"""The user's changes to the table's cells and rows."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.batch_predict import read_with_schema
from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.notes import WARNINGS, ProblemError
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.files.opener import Opener
from iris_gui.state.messages import MessageAction
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing import edits, unplaced
from iris_gui.tables.editing.appending import append_table, has_same_header
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.schema import Schema, dataset_schema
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
        commands: CommandQueue,
        history: UndoHistory,
        editor: DatasetEditor,
        opener: Opener,
    ) -> None:
        super().__init__(parent)
        self._document, self._commands, self._history = document, commands, history
        self._editor, self._opener = editor, opener
        self.files: list[Path] = []
        """Those that rows were added from."""
        document.replaced.connect(self._forget_files)

    def edit_cell(self, row: int, position: int, text: str) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            cell = index.row(row), index.column(position)
            yield from self._editor.edit_command(
                tr("Edit a cell"), lambda old: edits.with_cell(old, *cell, text)
            )

        self._editor.submit(command)

    def edit_target(self, row: int, text: str) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            index.check_target()
            current_row = index.row(row)
            yield from self._editor.edit_command(
                tr("Edit a cell"), lambda old: edits.with_target_value(old, current_row, text)
            )

        self._editor.submit(command)

    def use_rows(self, rows: Indices, used: bool) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            current_rows = index.rows(rows)
            yield from self._editor.edit_command(
                tr("Take rows back") if used else tr("Leave rows out"),
                lambda old: edits.with_rows_used(old, current_rows, used),
            )

        self._editor.submit(command)

    def treat_as_categories(self, position: int, as_categories: bool) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            column = index.column(position)
            yield from self._editor.edit_command(
                tr("Treat as categories") if as_categories else tr("Treat as numbers"),
                lambda old: edits.with_categories(old, column, as_categories),
            )

        self._editor.submit(command)

    def place_unplaced(self, item: unplaced.UnplacedItem, row: int | None) -> None:
        """Apply an edit that a reload could not place to `row`. An added row needs none."""

        def command(index: PersistentIndex) -> Command[None]:
            current_row = None if row is None else index.row(row)
            yield from self._editor.edit_command(
                tr("Place a change"), lambda old: unplaced.place_item(old, item, current_row)
            )

        self._editor.submit(command)

    def place_suggested(self) -> None:
        self._edit_this_project(tr("Place changes"), unplaced.place_suggested)

    def discard_unplaced(self, item: unplaced.UnplacedItem) -> None:
        self._edit_this_project(
            tr("Discard a change"), lambda old: unplaced.discard_item(old, item)
        )

    def discard_all_unplaced(self) -> None:
        self._edit_this_project(tr("Discard changes"), unplaced.discard_all)

    def add_typed_row(self, values: Numbers, target: str) -> None:
        """`values` is (features,), from the form."""

        def command(index: PersistentIndex) -> Command[None]:
            index.check_form()
            yield from self._add(1, lambda old: edits.with_rows(old, values[None], [target]))

        self._editor.submit(command)

    def add_from(self, given: Path | Source) -> None:
        def job(schema: Schema) -> Job[Table]:
            source = load_source(given) if isinstance(given, Path) else given
            return (yield from read_with_schema(schema, source))

        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            if isinstance(given, Path):
                self.files.append(given)
            table = yield from self._commands.run(job(self._document.run.split.schema))
            yield from self.add_table_command(table)

        self._editor.submit(command)

    def paste(self, source: Source) -> None:
        """Cells under the table's own header are more rows for it. Any others are a new table."""

        def job(dataset: Dataset) -> Job[Table | None]:
            try:
                table = yield from read_with_schema(dataset_schema(dataset), source)
            except ProblemError:  # opening it will say so, and ask for help
                return None
            return table if has_same_header(dataset, table) else None

        def open_instead() -> None:
            self._history.undo()
            self._opener.open_source(source)

        def command(_: PersistentIndex) -> Command[None]:
            table = yield from self._commands.run(job(self._document.dataset))
            if table is None:
                yield from self._opener.open_source_command(source)
            else:
                yield from self.add_table_command(
                    table, (tr("Open as a new table instead"), open_instead)
                )

        self._editor.submit(command)

    def _edit_this_project(self, title: str, edit: Callable[[Dataset], Dataset]) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            yield from self._editor.edit_command(title, edit)

        self._editor.submit(command)

    def add_table_command(self, table: Table, *actions: MessageAction) -> Command[None]:
        warnings = [note_text(each, table.name) for each in table.notes if each.name in WARNINGS]
        return self._add(len(table), lambda old: append_table(old, table), warnings[:1], actions)

    def _add(
        self,
        count: int,
        append: Callable[[Dataset], Dataset],
        warnings: Sequence[str] = (),
        actions: Sequence[MessageAction] = (),
    ) -> Command[None]:
        classes = self._document.dataset.classes
        if (yield from self._editor.edit_command(tr("Add rows"), append)):
            dataset = self._document.dataset
            self.row_added.emit(len(dataset.table) - count)
            text = " ".join([rows_added_text(dataset, count, classes), *warnings])
            self._history.offer_undo(text, *actions)

    def _forget_files(self) -> None:
        self.files = []
