"""The commands that need a dialog or the clipboard before the state can act."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from iris_gui.analysis.batch_predict import explain_batch
from iris_gui.exports.rows import batch_prediction_rows, table_rows
from iris_gui.exports.sheets import Cells, save_sheet
from iris_gui.jobs import Job, scale_progress
from iris_gui.language import tr
from iris_gui.notes import Problem, ProblemError, note
from iris_gui.project.project import Project
from iris_gui.project.schema import SUFFIX
from iris_gui.state.messages import Message
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.files import has_subfolders, holds_images
from iris_gui.tables.reading.source import Source, image_source, source_from_text
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit.image_export import encode_png
from iris_gui.ui.panels.files.dialogs import ask_for_folder, ask_to_open, ask_to_save
from iris_gui.ui.panels.files.exporting import decimal_mark

_SHEETS = (".xlsx", ".csv")
_PASTED_SIDE = 320
_Write = Callable[[Path, Project, Snapshot], Job[None]]
"""Makes the job that exports to a path, once the export's turn has come."""


def source_from_mime_data(data: QMimeData | None) -> Path | Source | None:
    """The file, the images or the cells that were dropped or pasted."""
    if data is None:
        return None
    if images := images_from_mime_data(data):
        return images
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        return Path(files[0])
    return (
        source_from_text(tr("Pasted cells"), data.text())
        if re.search(r"\S[\s,;]+\S", data.text())
        else None
    )


def images_from_mime_data(data: QMimeData | None) -> Source | None:
    """Image files and folders, or a bare image. A spreadsheet offers its cells as an image too."""
    if data is None:
        return None
    if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return image_source(paths) if any(map(holds_images, paths)) else None
    if not data.hasImage() or re.search(r"\S\s+\S", data.text()):
        return None
    image = QImage(data.imageData())
    if min(image.width(), image.height()) > _PASTED_SIDE:  # encoding it whole would hold the window
        keep_shape = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_PASTED_SIDE, _PASTED_SIDE, keep_shape, smooth)
    return None if image.isNull() else Source(tr("Pasted picture"), b"", images=encode_png(image))


class FileActions:
    """Slots for the File menu: each asks for a path or reads the clipboard, then acts."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    def open(self) -> None:
        if path := ask_to_open(self._window, self._workspace, tr("Open a table or a project")):
            self._workspace.opener.open_path(path)

    def open_folder(self) -> None:
        title = tr("Choose a folder with a subfolder for each kind")
        if path := ask_for_folder(self._window, self._workspace, title):
            self._workspace.opener.open_path(path)

    def classify_folder(self) -> None:
        if self._trained_snapshot() and (
            path := ask_for_folder(self._window, self._workspace, tr("Classify a folder"))
        ):
            self._workspace.file_predictor.predict_file(path)

    def accept_source(self, source: Path | Source | None, to_classify: bool) -> None:
        workspace = self._workspace
        if source is None:
            text = tr("There is nothing to paste. Copy some cells from a spreadsheet first.")
            workspace.messages.show(Message(text, is_problem=True))
        elif isinstance(source, Source) and source.images:
            self._accept_images(source, to_classify)
        elif to_classify and not (isinstance(source, Path) and source.suffix.lower() == SUFFIX):
            workspace.file_predictor.predict_file(source)
        elif isinstance(source, Path):
            workspace.opener.open_path(source)
        else:
            workspace.table_editor.paste(source)

    def paste(self, to_classify: bool) -> None:
        text = QGuiApplication.clipboard().text()
        is_prose = text.strip() and "\t" not in text and not text.startswith("file:")
        if is_prose and not to_classify and self._workspace.document.dataset.predicts_letters:
            self._workspace.opener.open_text(text)
            return
        self.accept_source(
            source_from_mime_data(QGuiApplication.clipboard().mimeData()), to_classify
        )

    def add_pasted_rows(self) -> None:
        if source := source_from_mime_data(QGuiApplication.clipboard().mimeData()):
            self._workspace.table_editor.add_from(source)
        else:
            self.accept_source(None, to_classify=False)

    def add_rows_from_file(self) -> None:
        if path := ask_to_open(self._window, self._workspace, tr("Add rows from a file")):
            self._workspace.table_editor.add_from(path)

    def export_table(self) -> None:
        def write(path: Path, project: Project, _: Snapshot) -> Job[None]:
            table = project.dataset.table
            count = len(table) - int(table.is_excluded.sum())
            return save_sheet(path, table_rows(project.dataset), count, decimal_mark())

        self._export(_SHEETS, "mended", write)

    def classify(self) -> None:
        if self._trained_snapshot() and (
            path := ask_to_open(self._window, self._workspace, tr("Classify a file"))
        ):
            self._workspace.file_predictor.predict_file(path)

    def save(self) -> None:
        if self._workspace.saver.path:
            self._workspace.saver.save()
        else:
            self.save_as()

    def save_as(self) -> None:
        if path := ask_to_save(self._window, self._workspace, [SUFFIX]):
            self._workspace.saver.save(path)

    def export_rows(self, what: str, rows: Callable[[Snapshot], Iterable[Cells]]) -> None:
        def write(path: Path, _: Project, snapshot: Snapshot) -> Job[None]:
            return save_sheet(path, rows(snapshot), 0, decimal_mark())

        self._export(_SHEETS, what, write)

    def export_classified(self, with_contributions: bool = False) -> None:
        result, split = self._workspace.file_predictor.result, self._workspace.file_predictor.split
        if not result or not split:
            return

        def save(path: Path, decimal: str) -> Job[None]:
            saved, begun = result, 0.9 * with_contributions
            if with_contributions:
                saved = yield from scale_progress(explain_batch(result, split), 0, begun)
            writing = save_sheet(path, batch_prediction_rows(saved), len(saved.table), decimal)
            yield from scale_progress(writing, begun, 1)

        if path := ask_to_save(self._window, self._workspace, _SHEETS, "classified"):
            self._workspace.saver.export(path, save(path, decimal_mark()))

    def export_onnx(self) -> None:
        from iris_gui.exports.onnx_export import save_onnx_in_worker

        if self._refuses_images():
            return
        if find_spec("onnx") is None:
            self._workspace.messages.show_problem(note(Problem.NEEDS_ONNX))
        else:
            self._export_model(
                ".onnx", "", lambda path, _, snapshot: save_onnx_in_worker(snapshot.model, path)
            )

    def export_takeaway(self) -> None:
        from iris_gui.exports.takeaway import save_takeaway

        if self._refuses_images():
            return
        self._export_model(".html", "", lambda path, _, snapshot: save_takeaway(snapshot, path))

    def export_report(self) -> None:
        from iris_gui.exports.report import save_report

        self._export_model(
            ".html", "report", lambda path, project, snapshot: save_report(project, snapshot, path)
        )

    def _accept_images(self, source: Source, to_classify: bool) -> None:
        """One image goes to the form, unsorted ones are classified, and sorted ones are opened."""
        from iris_gui.state.editing.image_editing import try_image

        workspace = self._workspace
        takes_images = workspace.document.dataset.table.is_embedded
        paths = () if isinstance(source.images, bytes) else source.images
        is_single = len(paths) <= 1 and not any(path.is_dir() for path in paths)
        if takes_images and is_single:
            try_image(workspace, source)
        if takes_images and (to_classify or not (is_single or has_subfolders(paths))):
            workspace.file_predictor.predict_file(source)
        elif len(paths) == 1 and not is_single:
            workspace.opener.open_path(paths[0])
        elif not (takes_images and is_single):
            workspace.opener.open_source(source)

    def _export(self, suffixes: Sequence[str], what: str, write: _Write) -> None:
        if path := ask_to_save(self._window, self._workspace, suffixes, what):
            self._workspace.saver.export_project(path, partial(write, path))

    def _export_model(self, suffix: str, what: str, write: _Write) -> None:
        def write_if_trained(path: Path, project: Project, snapshot: Snapshot) -> Job[None]:
            if not snapshot.is_trained:  # an edit was queued ahead of the export
                raise ProblemError(Problem.NOT_TRAINED)
            return write(path, project, snapshot)

        if self._trained_snapshot():
            self._export([suffix], what, write_if_trained)

    def _refuses_images(self) -> bool:
        """The export would say so too, but only after the user had chosen a file."""
        if is_embedded := self._workspace.document.dataset.table.is_embedded:
            self._workspace.messages.show_problem(note(Problem.CANNOT_EXPORT_IMAGES))
        return is_embedded

    def _trained_snapshot(self) -> Snapshot | None:
        snapshot = self._workspace.document.snapshot
        if not snapshot.is_trained:
            self._workspace.messages.show_problem(note(Problem.NOT_TRAINED))
        return snapshot if snapshot.is_trained else None
