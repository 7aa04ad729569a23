"""Copying a table's cells, and copying or saving a panel's picture or its replay."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from iris_gui.exports.sheets import rows_to_text
from iris_gui.jobs import Job, Progress, as_job
from iris_gui.language import tr
from iris_gui.notes import Problem, note
from iris_gui.project.atomic import write_bytes
from iris_gui.state.job_queue import JobRequest
from iris_gui.state.messages import Message
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.sketches import is_sketchbook
from iris_gui.ui.kit import image_export
from iris_gui.ui.kit.buttons import add_action
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import GridContents, GridModel, GridView
from iris_gui.ui.panels.files.dialogs import ask_for_size, ask_to_save

_QUICK_CELLS = 5_000


def decimal_mark() -> str:
    """The locale's decimal mark, which the user's spreadsheet expects."""
    return "," if QLocale().decimalPoint() == "," else "."


def copyable_table(
    workspace: Workspace, name: str, title: str, model: GridModel | None = None
) -> GridView:
    return GridView(name, title, partial(_copy_cells, workspace), model)


def add_export_actions(
    card: Card,
    workspace: Workspace,
    plot: QWidget | Callable[[], QWidget],
    shows_rows: bool = False,
) -> Card:
    """Add Copy picture, Save picture and Save the replay to the card's menu.

    A plot that `shows_rows` as images is not exported while those are photographs.
    """

    def export(action: Callable[[Workspace, QWidget], None]) -> None:
        dataset = workspace.document.dataset
        if shows_rows and dataset.table.is_embedded and not is_sketchbook(dataset):
            text = tr("This panel shows photographs, and no export holds those.")
            workspace.messages.show(Message(text, is_problem=True))
        else:
            action(workspace, plot if isinstance(plot, QWidget) else plot())

    name = card.objectName()
    card.menu.addSeparator()
    add_action(card.menu, f"{name}Copy", tr("Copy picture"), partial(export, _copy_image))
    add_action(card.menu, f"{name}Save", tr("Save picture…"), partial(export, _save_image))
    add_action(card.menu, f"{name}Replay", tr("Save the replay…"), partial(export, _save_replay))
    return card


def _copy_image(workspace: Workspace, widget: QWidget) -> None:
    QGuiApplication.clipboard().setImage(image_export.render_image(widget))


def _save_image(workspace: Workspace, widget: QWidget) -> None:
    workspace.trainer.pause()  # or the picture would move on while the dialogs are open
    if not (centimetres := ask_for_size(widget, workspace)):
        return
    if path := ask_to_save(widget, workspace, (".png", ".svg"), widget.objectName()):
        size = image_export.size_from_cm(*centimetres)
        if path.suffix.lower() == ".svg":
            writing = partial(write_bytes, path, image_export.render_svg(widget, size))
            workspace.saver.export(path, as_job(writing))
        else:
            image = image_export.render_image(widget, size)
            workspace.saver.export(
                path, as_job(lambda: write_bytes(path, image_export.encode_png(image)))
            )


def _save_replay(workspace: Workspace, widget: QWidget) -> None:
    from iris_gui.ui.panels.files.recorder import ReplayRecorder  # Pillow would lengthen the launch

    workspace.trainer.pause()
    workspace.timeline.stop_replay()
    if not workspace.document.run.epoch:
        workspace.messages.show_problem(note(Problem.NOT_TRAINED))
    elif path := ask_to_save(widget, workspace, [".gif"], widget.objectName()):
        ReplayRecorder(workspace, widget, path).start()


def _copy_cells(
    workspace: Workspace, contents: GridContents, rows: Sequence[int], columns: Sequence[int]
) -> None:
    job = _cells_as_text(contents, rows, columns, decimal_mark())
    order = JobRequest(job, QGuiApplication.clipboard().setText)
    workspace.clipboard_queue.start(order, quick=len(rows) * len(columns) < _QUICK_CELLS)


def _cells_as_text(
    contents: GridContents, rows: Sequence[int], columns: Sequence[int], decimal: str
) -> Job[str]:
    """Format cells as tab-separated text, with headers if whole columns are selected."""
    whole = len(rows) == contents.rows
    name = contents.row_name if whole and len(columns) == len(contents.columns) else None
    header = [*([""] if name else []), *(contents.columns[c] for c in columns)]
    lines = [rows_to_text([header], "\t", "\n")] if whole else []
    for done, row in enumerate(rows):
        cells = (contents.cell(row, column) for column in columns)
        values = [
            cell.text if cell.value is None or not cell.text else cell.value for cell in cells
        ]
        lines.append(rows_to_text([[name(row), *values] if name else values], "\t", "\n", decimal))
        yield Progress(done / len(rows))
    return "".join(lines)
