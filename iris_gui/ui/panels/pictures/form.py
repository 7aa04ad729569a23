"""The form for pictures: a pad to draw on, the answer, and a way to correct it."""

from PySide6.QtGui import QResizeEvent

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.answer import Answer
from iris_gui.ui.panels.pictures.correction import Correction
from iris_gui.ui.panels.pictures.rows import NearestPictures
from iris_gui.ui.panels.pictures.writing import PadPanel

_BELOW_THE_PAD, _ROOM_FOR_NEAREST = 39, 540


class PictureForm(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._pad = PadPanel(workspace)
        self._nearest = NearestPictures(workspace)
        content = vbox(
            (self._pad, 100),
            Answer(workspace),
            Correction(workspace),
            self._nearest,
            None,
            spacing=6,
        )
        self.setLayout(vbox(Card("form", tr("Try your own"), "", content)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        look = theme.current()
        self._pad.setMaximumHeight(self.width() + look.px(_BELOW_THE_PAD))
        self._nearest.setVisible(self.height() >= look.px(_ROOM_FOR_NEAREST))
