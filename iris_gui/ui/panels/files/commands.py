"""The commands that need a dialog or the clipboard before the state can act."""

import re
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from iris_gui.exports.cells import Cells
from iris_gui.exports.mended_table import table_rows
from iris_gui.exports.rows import classified_rows
from iris_gui.exports.sheets import save_sheet
from iris_gui.language import tr
from iris_gui.notes import note
from iris_gui.notes.work import Problem
from iris_gui.project.schema import SUFFIX
from iris_gui.state.messages import Message
from iris_gui.state.workspace import Workspace
from iris_gui.tables.reading.source import Source, typed_source
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.panels.files.dialogs import ask_to_open, ask_to_save
from iris_gui.ui.panels.files.exporting import decimal_mark


def offered(data: QMimeData | None) -> Path | Source | None:
    """The file or the cells that were dropped or pasted."""
    if data is None:
        return None
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        return Path(files[0])
    return (
        typed_source(tr("Pasted cells"), data.text())
        if re.search(r"\S[\s,;]+\S", data.text())
        else None
    )


class Commands:
    """Slots for the File menu: each asks for a path or reads the clipboard, then acts."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    def open(self) -> None:
        if path := ask_to_open(self._window, self._workspace, tr("Open a table or a project")):
            self._workspace.opener.open_path(path)

    def take(self, given: Path | Source | None, to_classify: bool) -> None:
        workspace = self._workspace
        if given is None:
            text = tr("There is nothing to paste. Copy some cells from a spreadsheet first.")
            workspace.messages.show(Message(text, is_problem=True))
        elif to_classify and not (isinstance(given, Path) and given.suffix.lower() == SUFFIX):
            workspace.classifier.classify(given)
        elif isinstance(given, Path):
            workspace.opener.open_path(given)
        else:
            workspace.mender.paste(given)

    def paste(self, to_classify: bool) -> None:
        self.take(offered(QGuiApplication.clipboard().mimeData()), to_classify)

    def add_pasted_rows(self) -> None:
        if given := offered(QGuiApplication.clipboard().mimeData()):
            self._workspace.mender.add_from(given)
        else:
            self.take(None, to_classify=False)

    def add_rows_from_file(self) -> None:
        if path := ask_to_open(self._window, self._workspace, tr("Add rows from a file")):
            self._workspace.mender.add_from(path)

    def export_table(self) -> None:
        dataset = self._workspace.document.dataset
        count = len(dataset.table) - int(dataset.table.is_left_out.sum())
        self.export_sheet("mended", table_rows(dataset), count)

    def classify(self) -> None:
        if self._trained() and (
            path := ask_to_open(self._window, self._workspace, tr("Classify a file"))
        ):
            self._workspace.classifier.classify(path)

    def save(self) -> None:
        if path := self._workspace.saver.path:
            self._workspace.saver.save(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        if path := self._ask(SUFFIX):
            self._workspace.saver.save(path)

    def export_rows(self, what: str, rows: Callable[[Snapshot], Iterable[Cells]]) -> None:
        self.export_sheet(what, rows(self._workspace.document.snapshot))

    def export_classified(self) -> None:
        if result := self._workspace.classifier.result:
            self.export_sheet("classified", classified_rows(result), len(result.table))

    def export_sheet(self, what: str, rows: Iterable[Cells], count: int = 0) -> None:
        if path := ask_to_save(self._window, self._workspace, (".xlsx", ".csv"), what):
            self._workspace.saver.export(path, save_sheet(path, rows, count, decimal_mark()))

    def export_onnx(self) -> None:
        from iris_gui.exports.onnx_export import save_onnx_aside

        if find_spec("onnx") is None:
            self._workspace.messages.problem(note(Problem.NEEDS_ONNX))
        elif (snapshot := self._trained()) and (path := self._ask(".onnx")):
            self._workspace.saver.export(path, save_onnx_aside(snapshot.model, path))

    def export_page(self) -> None:
        from iris_gui.exports.takeaway import save_takeaway

        if (snapshot := self._trained()) and (path := self._ask(".html")):
            self._workspace.saver.export(path, save_takeaway(snapshot, path))

    def export_report(self) -> None:
        from iris_gui.exports.report import save_report

        project = self._workspace.document.project
        if (snapshot := self._trained()) and (path := self._ask(".html", "report")):
            self._workspace.saver.export(path, save_report(project, snapshot, path))

    def _trained(self) -> Snapshot | None:
        snapshot = self._workspace.document.snapshot
        if not snapshot.is_trained:
            self._workspace.messages.problem(note(Problem.NOT_TRAINED))
        return snapshot if snapshot.is_trained else None

    def _ask(self, suffix: str, what: str = "") -> Path | None:
        return ask_to_save(self._window, self._workspace, [suffix], what)
