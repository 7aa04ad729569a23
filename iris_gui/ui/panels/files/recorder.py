"""Records a panel as a GIF, by rewinding the run on screen and grabbing each frame."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from iris_gui.exports.animation import Frame, save_gif
from iris_gui.language import tr
from iris_gui.state.pacing import stretch_of
from iris_gui.state.workspace import Workspace
from iris_gui.training.run import Run
from iris_gui.training.snapshot import Snapshot, locate
from iris_gui.ui.kit import pictures
from iris_gui.ui.panels.files.dialogs import Waiting
from iris_gui.words.moments import moment_text
from iris_gui.words.verdicts import brief_score

MOST_FRAMES = 60
_PAUSE_MS = 5
"""Between frames, for the window to draw itself and to hear Cancel."""


def moments_of(run: Run) -> list[float | None]:
    """The epochs to record, paced like the replay. The last, None, is the run's result."""
    stretch, by_place = stretch_of(run), {}
    for frame in range(MOST_FRAMES - 1):
        moment = stretch.epoch_at(float(stretch.share_at(run.epoch)) * frame / (MOST_FRAMES - 1))
        by_place[locate(run, moment)] = moment
    return [*by_place.values(), None]


class Recorder(QObject):
    """Grabs the frames. Its modal dialog owns it, and keeps the run from changing meanwhile."""

    def __init__(self, workspace: Workspace, widget: QWidget, path: Path) -> None:
        self._dialog = Waiting(widget, tr("Recording the replay…"))
        super().__init__(self._dialog)
        self._workspace, self._widget, self._path = workspace, widget, path
        self._before, self._size = workspace.document.snapshot, widget.size()
        self._moments = moments_of(self._before.run)
        self._frames: list[Frame] = []
        self._timer = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._timer.timeout.connect(self._take_frame)
        self._dialog.finished.connect(self._put_back)

    def start(self) -> None:
        self._dialog.open()
        self._rewind()

    def _rewind(self) -> None:
        self._workspace.timeline.go_to(self._moments[len(self._frames)])
        self._timer.start()

    def _take_frame(self) -> None:
        workspace, snapshot = self._workspace, self._workspace.document.snapshot
        if snapshot.run is not self._before.run:  # a file that was being read has opened
            self._dialog.reject()
            return
        if workspace.timeline.lane.busy:
            self._timer.start()
            return
        image = pictures.frame_of(self._widget, self._size, _caption(snapshot))
        self._frames.append(Frame((image.width(), image.height()), bytes(image.constBits())))
        self._dialog.show_share(len(self._frames) / len(self._moments))
        if len(self._frames) < len(self._moments):
            self._rewind()
        else:
            self._dialog.accept()
            workspace.saver.export(self._path, save_gif(self._path, self._frames))

    def _put_back(self) -> None:
        self._timer.stop()
        self._dialog.deleteLater()
        document = self._workspace.document
        if document.run is self._before.run:
            self._workspace.timeline.halt()
            document.look_at(self._before, document.project.shown)


def _caption(snapshot: Snapshot) -> tuple[str, str]:
    return moment_text(snapshot), brief_score(snapshot)
