"""The two parts of a network for embedded images: the frozen backbone, and the learning head."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from iris_gui.analysis.images.saliency import thumbnail_activations
from iris_gui.arrays import Floats, Numbers
from iris_gui.language import tr
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.backbone import FEATURE_COUNT
from iris_gui.tables.embedding.table import embedded_images
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import Paragraph, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.images.rendering import draw_image
from iris_gui.ui.panels.images.weights import MAX_TITLES, WeightTiles

_ARROW, _LINE = 14, 17
_EARLY_STAGE, _MIDDLE_STAGE = 0, 6


class BackboneView(Canvas):
    """An image, some channels of an early and a later layer, and the features."""

    def __init__(self) -> None:
        super().__init__("firstStage", tr("What the first stage makes of a picture"))
        self.thumbnail = b""
        self._mosaics: list[Numbers] = []

    def show_image(self, thumbnail: bytes) -> None:
        if thumbnail != self.thumbnail:
            self.thumbnail, self._mosaics = thumbnail, []
        if thumbnail and not self._mosaics:
            stages = thumbnail_activations(thumbnail)
            features = stages[-1].mean(axis=(0, 1))
            self._mosaics = [
                _mosaic(stages[_EARLY_STAGE], 2),
                _mosaic(stages[_MIDDLE_STAGE], 3),
                _as_squares(features[None] / np.quantile(features, 0.97))[0].clip(0, 1),
            ]
        self.update()

    def summary(self) -> str:
        text = tr("The picture becomes edges, then parts, and then {count} numbers.")
        return text.format(count=FEATURE_COUNT)

    def draw(self, painter: Painter) -> None:
        style = painter.style
        titles = [tr("picture"), tr("edges"), tr("parts"), tr("numbers")]
        pitch, line = self.width() / len(titles), style.px(_LINE)
        side = min(pitch - style.px(_ARROW), self.height() - line)
        top = (self.height() - line - side) / 2
        for index, title in enumerate(titles):
            square = QRectF((index + 0.5) * pitch - side / 2, top, side, side)
            under = QRectF(index * pitch - 4, square.bottom(), pitch + 8, line)
            painter.draw_text(under.intersected(QRectF(self.rect())), title, CENTRE)
            if index:
                painter.draw_text(QRectF(index * pitch - line, top, 2 * line, side), "›", CENTRE)
            if index and self._mosaics:
                shades = style.shade_colours(1 - self._mosaics[index - 1])
                painter.draw_rgb(square, shades.astype(np.uint8))
            else:
                painter.set_stroke(style.line)
                painter.drawRoundedRect(square, 4, 4)
            if not index:
                draw_image(painter, self.thumbnail, square, style.ink)


def _mosaic(stage: Floats, across: int) -> Numbers:
    """The liveliest channels of (height, width, channels) in a grid, each scaled from 0 to 1."""
    channels = np.moveaxis(stage, -1, 0)
    chosen = channels[
        np.sort(np.argsort(-np.abs(np.diff(channels)).mean(axis=(1, 2)))[: across**2])
    ]
    chosen = np.abs(chosen - np.median(chosen, axis=(1, 2), keepdims=True))
    chosen = chosen / (np.quantile(chosen, 0.98, axis=(1, 2), keepdims=True) + 1e-6)
    return np.vstack([np.hstack(list(row)) for row in np.split(chosen.clip(0, 1), across)])


def _as_squares(vectors: Floats) -> Numbers:
    """Fold (count, length) into (count, side, side), padded with zeros."""
    side = math.ceil(math.sqrt(vectors.shape[1]))
    padded = np.pad(vectors, ((0, 0), (0, side**2 - vectors.shape[1])))
    return np.asarray(padded.reshape(-1, side, side), float)


class StagesPanel(Panel):
    """The backbone's activations for the form's image, above the head's weights."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._backbone, self._weights = BackboneView(), WeightTiles()
        fixed, learning = named(Paragraph("caption"), "pretrained"), Paragraph("caption")
        fixed.setText(tr("Fixed: a first stage that others trained, on other pictures."))
        text = tr("Learning here: only the last part, which weighs those {count} numbers.")
        learning.setText(text.format(count=FEATURE_COUNT))
        content = vbox(fixed, (self._backbone, 1), learning, (self._weights, 1), spacing=2)
        self.setLayout(vbox(Card("stagesCard", tr("Which part is learning?"), "", content)))
        self.set_renderers(self._show_image, self._show_weights)

    def _show_image(self, scene: Scene) -> None:
        first = embedded_images(scene.split.dataset.table)[scene.split.train_rows[0]]
        self._backbone.show_image(pad_state(self.workspace).thumbnail(scene) or first.thumbnail)

    def _show_weights(self, scene: Scene) -> None:
        weights = scene.snapshot.model.matrices[scene.member][0][:-1, :MAX_TITLES].T
        weights = weights.clip(-1e30, 1e30)
        shares = _as_squares(weights / (np.quantile(np.abs(weights), 0.99) or 1)).clip(-1, 1)
        self._weights.show_tiles(shares, scene.unit_names[1], len(scene.unit_names) == 2)
