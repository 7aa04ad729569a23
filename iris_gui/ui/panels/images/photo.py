"""The form's photograph, with a heat map of where the network found its answer."""

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPen
from PySide6.QtWidgets import QCheckBox

from iris_gui.analysis.images.saliency import class_activation_map
from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import name_of_peak
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.images.rendering import draw_image, draw_rounded

_HEAT_SIDE = 112
_HEAT_COLOURS = np.array(
    [(8, 10, 50, 195), (60, 15, 110, 140), (235, 80, 30, 60), (255, 230, 90, 0)]
)
"""RGBA from cold to hot. The hottest parts are left almost clear, to be recognised."""


class PhotoView(Canvas):
    """A photograph under its class activation map, or an invitation to drop one."""

    def __init__(self) -> None:
        super().__init__("photo", tr("The picture to classify"))
        self.thumbnail = b""
        self.heat: Numbers | None = None

    def show_photo(self, thumbnail: bytes, heat: Numbers | None) -> None:
        self.thumbnail, self.heat = thumbnail, heat
        self.update()

    def summary(self) -> str:
        if not self.thumbnail:
            return _invitation()
        if self.heat is None:
            return tr("It shows the chosen example.")
        return tr("It looked most at the {place}.").format(place=name_of_peak(self.heat))

    def draw(self, painter: Painter) -> None:
        style, side = painter.style, min(self.width(), self.height())
        square = QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)
        if self.thumbnail:
            draw_image(painter, self.thumbnail, square, style.ink)
            if self.heat is not None:
                draw_rounded(painter, _heat_image(self.heat), square)
            return
        area = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        painter.setPen(QPen(QColor(style.line), 2, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(area, 8, 8)
        painter.setPen(QColor(style.muted))
        painter.set_font_size(13)
        inside = area.adjusted(12, 0, -12, 0)
        painter.drawText(inside, CENTRE | Qt.TextFlag.TextWordWrap, _invitation())


def _invitation() -> str:
    return tr("Drop or paste a picture, or click one on the page")


def _heat_image(heat: Numbers) -> QImage:
    coarse = Image.fromarray(heat.astype(np.float32))
    smooth = np.asarray(coarse.resize((_HEAT_SIDE, _HEAT_SIDE), Image.Resampling.BICUBIC))
    stops = np.linspace(0, 0.7, len(_HEAT_COLOURS))
    channels = [np.interp(smooth, stops, channel) for channel in _HEAT_COLOURS.T]
    data = np.stack(channels, axis=-1).astype(np.uint8).tobytes()
    return QImage(data, _HEAT_SIDE, _HEAT_SIDE, QImage.Format.Format_RGBA8888).copy()


class PhotoPanel(Panel):
    """The form's photograph, and the checkbox for its heat map."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.view = PhotoView()
        tip = tr("The bright parts speak for its answer. Is that the thing, or its background?")
        self._has_heat = named(QCheckBox(tr("Show where it looked")), "heatMap", "", tip)
        self._has_heat.setChecked(True)
        self._has_heat.toggled.connect(lambda: self.redraw())
        self.setLayout(vbox((self.view, 1), self._has_heat, spacing=4))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        self.view.setMinimumHeight(theme.current().px(96))
        thumbnail, heat = pad_state(self.workspace).thumbnail(scene), None
        if thumbnail and scene.is_trained and self._has_heat.isChecked():
            answer = int(scene.prediction.y_pred[0])
            heat = class_activation_map(scene.snapshot.model, thumbnail, answer)
        self.view.show_photo(thumbnail, heat)
