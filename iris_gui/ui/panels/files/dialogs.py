"""Dialogs: open, save, an exported image's size, and progress."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QMessageBox,
    QProgressBar,
    QWidget,
)

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.image_export import PRINT_DPI
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import captioned, label, named

_DEFAULT_SIZE_CM = (16.0, 10.0)


class ProgressDialog(QDialog):
    """A modal progress bar. QProgressDialog would re-enter the event loop at each update."""

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        named(self, "waiting", text).setWindowTitle("iris-gui")
        self._bar = named(QProgressBar(textVisible=False), "waitingProgress", tr("Progress"))
        cancel = button("cancelWaiting", tr("Cancel"), self.reject)
        self.setLayout(vbox(label(text), self._bar, hbox(None, cancel), margin=16))

    def show_progress(self, share: float) -> None:
        self._bar.setValue(round(share * self._bar.maximum()))


def ask_to_open(parent: QWidget, workspace: Workspace, title: str) -> Path | None:
    # Tables come under any extension, so nothing is filtered out.
    chosen, _ = QFileDialog.getOpenFileName(parent, title, _last_folder(workspace))
    return _remember_folder(workspace, Path(chosen)) if chosen else None


def ask_for_folder(parent: QWidget, workspace: Workspace, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, _last_folder(workspace))
    return _remember_folder(workspace, Path(chosen)) if chosen else None


def ask_for_images(parent: QWidget, workspace: Workspace) -> list[Path]:
    chosen, _ = QFileDialog.getOpenFileNames(parent, tr("Add pictures"), _last_folder(workspace))
    return [_remember_folder(workspace, Path(chosen[0])), *map(Path, chosen[1:])] if chosen else []


def ask_to_save(
    parent: QWidget, workspace: Workspace, suffixes: Sequence[str], what: str = "", stem: str = ""
) -> Path | None:
    """The first suffix is offered. Without a `stem`, it is named after the table."""
    stem = stem or "-".join(filter(None, [Path(workspace.document.dataset.table.name).stem, what]))
    start = Path(_last_folder(workspace), stem + suffixes[0])
    filters = [f"*{each}" for each in suffixes]
    chosen, kind = QFileDialog.getSaveFileName(
        parent, tr("Save as"), str(start), ";;".join(filters)
    )
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() not in suffixes:
        suffix = kind.removeprefix("*") if kind in filters else suffixes[0]
        path = path.with_name(path.name + suffix)
        # The dialog has only asked about the name as it was typed.
        question = tr("A file of that name, ending in {suffix}, exists. Replace it?")
        if path.exists():
            answer = QMessageBox.question(parent, tr("Save as"), question.format(suffix=suffix))
            if answer != QMessageBox.StandardButton.Yes:
                return None
    return _remember_folder(workspace, path)


def ask_for_size(parent: QWidget, workspace: Workspace) -> tuple[float, float] | None:
    """Width and height in centimetres."""
    dialog = named(QDialog(parent), "pictureSize")
    standard = QDialogButtonBox.StandardButton
    dialog.setWindowTitle(tr("Save picture"))
    sides = {"pictureWidth": tr("Width"), "pictureHeight": tr("Height")}
    fields = [named(QDoubleSpinBox(suffix=" cm", decimals=1), *side) for side in sides.items()]
    for field, default in zip(fields, _DEFAULT_SIZE_CM, strict=True):
        field.setRange(5, 50)
        field.setValue(float(workspace.preferences.text(field.objectName()) or default))
    buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    note = label(tr("PNG at {dpi} dpi, or SVG.").format(dpi=PRINT_DPI), "caption")
    sizes = hbox(*(captioned(field.accessibleName(), field) for field in fields))
    dialog.setLayout(vbox(sizes, note, buttons, margin=16))
    is_accepted = dialog.exec()
    size = (fields[0].value(), fields[1].value())
    dialog.deleteLater()
    if not is_accepted:
        return None
    for name, value in zip(sides, size, strict=True):
        workspace.preferences.set(name, str(value))
    return size


def _last_folder(workspace: Workspace) -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    default = documents if Path(documents).is_dir() else str(Path.home())
    return workspace.preferences.text("folder") or default


def _remember_folder(workspace: Workspace, path: Path) -> Path:
    workspace.preferences.set("folder", str(path.parent))
    return path
