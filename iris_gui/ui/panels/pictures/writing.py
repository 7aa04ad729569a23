"""The pad joined to the app: each stroke fills the form, and a chosen row shows on the pad."""

import time

from PySide6.QtCore import Qt, QTimer

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writer import writer_of
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import Paragraph, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.pictures.gallery import Exhibit, Gallery
from iris_gui.ui.panels.pictures.images import form_picture
from iris_gui.ui.panels.pictures.pad import Pad

_SEEN_PITCH = 53
_FRAME_SECONDS = 0.012


class PadPanel(Panel):
    """Each stroke fills the form, and a selected row is shown on the pad."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.pad, self._writer = Pad(), writer_of(workspace)
        # A mouse may report a thousand times a second; the answer is wanted once a frame.
        self._soon = QTimer(self, singleShot=True)
        self._due = 0.0
        self._soon.setTimerType(Qt.TimerType.PreciseTimer)
        self._soon.timeout.connect(self._write)
        self.pad.changed.connect(self._stroked)
        self._seen = Gallery("seen", tr("What the network sees"), _SEEN_PITCH)
        self._seen.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._about = Paragraph("caption")
        tip = tr("Wipe the pad. A right click on it does the same.")
        clear = with_role(button("clearPad", tr("Clear"), self.pad.clear, tip), "quiet")
        beside = vbox(self._about, hbox(clear, None), spacing=2)
        self.setLayout(vbox((self.pad, 1), hbox(self._seen, (beside, 1), spacing=6), spacing=6))
        self.follow(self._arrange, self._show)

    def _arrange(self, scene: Scene) -> None:
        self._seen.fix_size(_SEEN_PITCH - 2, _SEEN_PITCH - 2)
        self.pad.setMinimumHeight(theme.current().px(96))

    def _show(self, scene: Scene) -> None:
        picture = form_picture(scene) * (not self._writer.is_pad_empty(scene))
        is_drawn = self._writer.is_in_form(scene)
        is_chosen = len(scene.selected) > 0
        if not self.pad.is_pen_down:
            strokes = self._writer.strokes if is_drawn else ()
            self.pad.show_contents(strokes, picture if is_chosen and not is_drawn else None)
        text = tr("It sees {side} × {side} pixels")
        self._about.setText(text.format(side=len(picture)))
        tip = tr("A drawing is stood upright, scaled and centred like the table's pictures.")
        self._seen.show_exhibits([Exhibit(picture, theme.current().ink, tip=tip, as_pixels=True)])

    def _stroked(self) -> None:
        if not self.pad.is_pen_down:
            self._write()
        elif not self._soon.isActive():
            self._soon.start(max(0, round(1000 * (self._due - time.perf_counter()))))

    def _write(self) -> None:
        self._soon.stop()
        self._due = time.perf_counter() + _FRAME_SECONDS
        if self.isVisible():  # another table may have been opened in mid-stroke
            self._writer.write(self.pad.strokes)
