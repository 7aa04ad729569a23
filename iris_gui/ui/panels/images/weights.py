"""The first layer's weights, laid out like the pixels that they weigh."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from iris_gui.analysis.images.projections import weight_images
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.members import MemberChooser

_GAP, _LINE = 4, 17


class WeightTiles(Canvas):
    def __init__(self) -> None:
        super().__init__("weightPictures", tr("The first layer's weights, as pictures"))
        self.tiles: NDArray[np.uint8] = np.zeros((0, 1, 1, 3), np.uint8)
        self._names: Sequence[str] = ()
        self._is_titled = False

    def show_tiles(self, tiles: NDArray[np.uint8], names: Sequence[str], is_titled: bool) -> None:
        """(units, side, side, 3) RGB. Untitled, they give their names in a tooltip."""
        self.tiles, self._names, self._is_titled = tiles, names, is_titled
        self.update()

    def frames(self) -> list[QRectF]:
        """In as many columns as makes them largest."""
        style, count = theme.current(), len(self.tiles)
        gap, line = style.px(_GAP), style.px(_LINE) * self._is_titled

        def pitch_in(columns: int) -> int:
            return min(self.width() // columns, self.height() // math.ceil(count / columns) - line)

        columns = max(range(count, 0, -1), key=pitch_in, default=1)
        pitch = max(gap + 1, pitch_in(columns)) if count else 0
        left = (self.width() - columns * pitch + gap) // 2
        top = (self.height() - math.ceil(count / columns) * (pitch + line) + gap) // 2
        places = (divmod(index, columns) for index in range(count))
        side = pitch - gap
        return [QRectF(left + x * pitch, top + y * (pitch + line), side, side) for y, x in places]

    def draw(self, painter: Painter) -> None:
        frames, style = self.frames(), painter.style
        painter.setRenderHint(painter.RenderHint.Antialiasing, False)
        for frame, tile in zip(frames, self.tiles, strict=True):
            painter.draw_rgb(frame, tile)
        painter.set_stroke(style.line, 1 / style.scale)
        painter.drawRects(frames)
        for frame, name in zip(frames if self._is_titled else (), self._names, strict=False):
            under = QRectF(frame.left(), frame.bottom(), frame.width(), style.px(_LINE))
            painter.draw_text(under, name, CENTRE, style.ink)

    def tooltip_at(self, point: QPointF) -> str:
        named = zip(self.frames(), self._names, strict=False)
        return next((name for frame, name in named if frame.contains(point)), "")


MAX_TILES, MAX_TITLES = 48, 16


class WeightImagesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = WeightTiles()
        content = vbox((self.plot, 1), MemberChooser(workspace, "picturedMember"), spacing=2)
        self.card = Card("weightPicturesCard", tr("What has it learned?"), "", content)
        self.setLayout(vbox(add_export_actions(self.card, workspace, self.plot)))
        self.set_renderers(self._show_caption, self._show)

    def _show_caption(self, scene: Scene) -> None:
        self._style, self._names = writing_style(scene.split), scene.unit_names[1]
        has_hidden = len(scene.unit_names) > 2
        self._is_titled = not has_hidden and len(self._names) <= MAX_TITLES
        text = (
            tr("Each square is a pattern that it looks for. Ink on purple fits; on pink, not.")
            if has_hidden
            else tr("A square for each answer. Ink on purple counts for it; on pink, against.")
        )
        if len(self._names) > MAX_TILES:
            counts = {"shown": MAX_TILES, "count": len(self._names)}
            text += " " + tr("The first {shown} of {count:,}.").format(**counts)
        self.card.set_caption(text)

    def _show(self, scene: Scene) -> None:
        images = weight_images(scene.snapshot.model, scene.member, self._style, MAX_TILES)
        self.plot.show_tiles(theme.current().weight_colours(images), self._names, self._is_titled)
