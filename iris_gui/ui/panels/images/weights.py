"""The first layer's weights, laid out like the pixels that they weigh."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetrics

from iris_gui.analysis.images.projections import weight_images
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.arrays import Floats, Numbers
from iris_gui.language import format_list, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.members import MemberChooser

MAX_TILES, MAX_TITLES = 48, 16
_GAP, _LINE = 4, 17


class WeightTiles(Canvas):
    """A grid with a square heat map for each unit."""

    def __init__(self) -> None:
        super().__init__("weightPictures", tr("The first layer's weights, as pictures"))
        self.tiles: Floats | Numbers = np.zeros((0, 1, 1))
        self._names: Sequence[str] = ()
        self._is_titled, self._cell_width = False, 0

    def show_tiles(self, tiles: Floats | Numbers, names: Sequence[str], is_titled: bool) -> None:
        """Show weights in [-1, 1], of shape (units, side, side). Untitled, they have tooltips."""
        self.tiles, self._names, self._is_titled = tiles, names, is_titled
        self.update()

    def summary(self) -> str:
        text = tr("A square of {side} × {side} weights for each of: {names}")
        return text.format(side=self.tiles.shape[1], names=format_list(self._names, MAX_TITLES))

    def frames(self) -> list[QRectF]:
        """In as many columns as makes them largest, with room for their titles."""
        if not (count := len(self.tiles)):
            return []
        style, font = theme.current(), self.font()
        gap, line = style.px(_GAP), style.px(_LINE) * self._is_titled
        font.setPixelSize(style.px(12))
        titles = self._names if self._is_titled else ()
        title_width = max(map(QFontMetrics(font).horizontalAdvance, titles), default=0) + gap
        title_width = min(title_width, self.width() // 3)

        def pitch_in(columns: int) -> int:
            return min(self.width() // columns, self.height() // math.ceil(count / columns) - line)

        most_columns = min(count, max(1, self.width() // max(1, title_width)))
        columns = max(range(most_columns, 0, -1), key=pitch_in)
        pitch = max(gap + 1, pitch_in(columns))
        side, self._cell_width = pitch - gap, max(pitch, title_width)
        left = (self.width() - (columns - 1) * self._cell_width - side) // 2
        top = (self.height() - math.ceil(count / columns) * (pitch + line) + gap) // 2
        return [
            QRectF(left + x * self._cell_width, top + y * (pitch + line), side, side)
            for y, x in (divmod(index, columns) for index in range(count))
        ]

    def draw(self, painter: Painter) -> None:
        frames, style = self.frames(), painter.style
        painter.setRenderHint(painter.RenderHint.Antialiasing, False)
        for frame, tile in zip(frames, style.weight_colours(self.tiles), strict=True):
            painter.draw_rgb(frame, tile)
        painter.set_stroke(style.line, 1 / style.scale)
        painter.drawRects(frames)
        for frame, name in zip(frames if self._is_titled else (), self._names, strict=False):
            left = frame.center().x() - self._cell_width / 2
            under = QRectF(left + 1, frame.bottom(), self._cell_width - 2, style.px(_LINE))
            painter.draw_text(under, name, CENTRE, style.ink)

    def tooltip_at(self, point: QPointF) -> str:
        named = zip(self.frames(), self._names, strict=False)
        return next((name for frame, name in named if frame.contains(point)), "")


class WeightImagesPanel(Panel):
    """The card that shows each first-layer unit's weights as an image."""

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
        self.plot.show_tiles(images, self._names, self._is_titled)
