"""Records a panel as a GIF, by rewinding the run on screen and grabbing each frame."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from iris_gui.exports.animation import GifFrame, save_gif
from iris_gui.language import tr
from iris_gui.state.pacing import epoch_scale
from iris_gui.state.workspace import Workspace
from iris_gui.text.progress import progress_text
from iris_gui.text.verdicts import brief_score
from iris_gui.training.run import Run
from iris_gui.training.snapshot import Snapshot, locate
from iris_gui.ui.kit import image_export
from iris_gui.ui.panels.files.dialogs import ProgressDialog

MAX_FRAMES = 60
_PAUSE_MS = 5
"""Between frames, for the window to draw itself and to hear Cancel."""


def frame_epochs(run: Run) -> list[float | None]:
    """The epochs to record, paced like the replay. The last, None, is the run's result."""
    scale, by_checkpoint = epoch_scale(run), {}
    for frame in range(MAX_FRAMES - 1):
        epoch = scale.epoch_at(float(scale.fraction_at(run.epoch)) * frame / (MAX_FRAMES - 1))
        by_checkpoint[locate(run, epoch)] = epoch
    return [*by_checkpoint.values(), None]


class ReplayRecorder(QObject):
    """Grabs the frames. Its modal dialog owns it, and keeps the run from changing meanwhile."""

    def __init__(self, workspace: Workspace, widget: QWidget, path: Path) -> None:
        self._dialog = ProgressDialog(widget, tr("Recording the replay…"))
        super().__init__(self._dialog)
        self._workspace, self._widget, self._path = workspace, widget, path
        self._before, self._size = workspace.document.snapshot, widget.size()
        self._frame_epochs = frame_epochs(self._before.run)
        self._frames: list[GifFrame] = []
        self._timer = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._timer.timeout.connect(self._take_frame)
        self._dialog.finished.connect(self._restore_snapshot)

    def start(self) -> None:
        self._dialog.open()
        self._rewind()

    def _rewind(self) -> None:
        self._workspace.timeline.go_to(self._frame_epochs[len(self._frames)])
        self._timer.start()

    def _take_frame(self) -> None:
        workspace, snapshot = self._workspace, self._workspace.document.snapshot
        if snapshot.run is not self._before.run:  # a file that was being read has opened
            self._dialog.reject()
            return
        if workspace.commands.busy:
            self._timer.start()
            return
        image = image_export.render_frame(self._widget, self._size, _caption(snapshot))
        self._frames.append(GifFrame((image.width(), image.height()), bytes(image.constBits())))
        self._dialog.show_progress(len(self._frames) / len(self._frame_epochs))
        if len(self._frames) < len(self._frame_epochs):
            self._rewind()
        else:
            self._dialog.accept()
            workspace.saver.export(self._path, save_gif(self._path, self._frames))

    def _restore_snapshot(self) -> None:
        self._timer.stop()
        self._dialog.deleteLater()
        self._workspace.timeline.restore(self._before)


def _caption(snapshot: Snapshot) -> tuple[str, str]:
    return progress_text(snapshot), brief_score(snapshot)
