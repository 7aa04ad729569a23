"""Handwriting as a network gets it: some examples, and one picture's pixels as numbers."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.images import detect_image_format, row_images
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.images.gallery import Gallery, Thumbnail
from iris_gui.ui.panels.images.rendering import draw_image

MAX_EXAMPLES, EXAMPLE_PITCH = 120, 56
_MIN_FONT_SIZE, _MAX_FONT_SIZE = 8, 18


class PixelGrid(Canvas):
    """One image, with each pixel's value written on it."""

    def __init__(self) -> None:
        super().__init__("pixels", tr("The pixels as numbers"))
        self._inks = self._numbers = np.zeros((1, 1))
        self.shows_values = True
        """If not, the image is drawn smoothly, as handwriting."""

    def show_pixels(self, inks: Numbers, numbers: Numbers) -> None:
        """Both are (side, side), and `inks` run from 0 to 1."""
        self._inks, self._numbers = inks, numbers
        self.update()

    def summary(self) -> str:
        """The numbers, a row of pixels to a line."""
        return "\n".join(" ".join(f"{number:.0f}" for number in row) for row in self._numbers)

    def draw(self, painter: Painter) -> None:
        style, length = painter.style, min(self.width(), self.height()) - 2
        area = QRectF(0, 0, length, length)
        pitch = length / len(self._inks)
        area.moveCenter(QPointF(self.width() / 2, self.height() / 2))
        if not self.shows_values:
            draw_image(painter, self._inks, area, style.ink)
            return
        painter.draw_rgb(area, style.tinted(theme.rgb(style.ink), 0.05 + 0.9 * self._inks))
        size = int(min(_MAX_FONT_SIZE, 0.45 * pitch / style.scale))
        if size < _MIN_FONT_SIZE:
            return
        painter.set_font_size(size)
        for (y, x), number in np.ndenumerate(self._numbers):
            cell = QRectF(area.left() + x * pitch, area.top() + y * pitch, pitch, pitch)
            colour = style.card if self._inks[y, x] > 0.5 else style.ink if number else style.faint
            painter.draw_text(cell, f"{number:.0f}", CENTRE, colour)


class PixelsPanel(Panel):
    """The form's values as a `PixelGrid`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._grid = PixelGrid()
        self._card = Card("pixelsCard", tr("What does it see?"), "", self._grid)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self._grid)))
        self.set_values_shown(True)
        self.set_renderers(self._show)

    def set_values_shown(self, is_shown: bool) -> None:
        self._grid.shows_values = is_shown
        self._grid.update()
        self._card.set_caption(
            tr("One number for each square: how much ink is in it.")
            if is_shown
            else tr("We see a digit. It can only be given numbers.")
        )

    def _show(self, scene: Scene) -> None:
        if form := detect_image_format(scene.split.dataset):
            row = scene.values[None]
            self._grid.show_pixels(form.to_images(row)[0], form.to_grid(row)[0])


class ExamplesPanel(Panel):
    """A gallery of training images."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._gallery = Gallery("examples", tr("Training pictures"), EXAMPLE_PITCH)
        self._gallery.picked.connect(lambda index: workspace.focus.select(self._rows[[index]]))
        caption = tr("A few of them, each with its true answer. Click one.")
        card = Card("examplesCard", tr("What does it learn from?"), caption, self._gallery)
        self.setLayout(vbox(card))
        self.set_renderers(self._show, self._show_selection)

    def _show(self, scene: Scene) -> None:
        dataset, task = scene.split.dataset, scene.split.task(scene.run_settings)
        self._rows, ink = scene.split.train_rows[:MAX_EXAMPLES], theme.current().ink
        images = zip(row_images(dataset, self._rows), dataset.targets[self._rows], strict=True)
        self._gallery.show_thumbnails(
            [Thumbnail(p, ink, task_text(task).format_value(kind)) for p, kind in images]
        )

    def _show_selection(self, scene: Scene) -> None:
        places = np.flatnonzero(np.isin(self._rows, scene.selected))
        self._gallery.show_selection(places.tolist())
