"""The strokes on the drawing pad, which all the pads of one window share."""

import numpy as np
from PySide6.QtCore import QObject

from iris_gui.analysis.images.handwriting import (
    DrawingProblem,
    Strokes,
    check_shape,
    check_strokes,
    rasterise,
)
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.arrays import Numbers
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.sketches import embed_strokes
from iris_gui.tables.embedding.table import EmbeddedImage, thumbnail_key


class PadState(QObject):
    """Holds the strokes, and fills the form with their pixels."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.strokes: Strokes = ()
        self.problem: DrawingProblem | None = None
        self.image: EmbeddedImage | None = None
        """For a table of embedded images: the drawing, or a photograph from outside the table."""
        self._values: Numbers = np.zeros(0)

    def set_strokes(self, strokes: Strokes) -> None:
        """Fill the form from strokes on a pad that runs from 0 to 1."""
        self.strokes, self.problem, self.image = strokes, check_strokes(strokes), None
        if self._workspace.scene.split.schema.is_embedded:
            # A sketch may have any shape and any length.
            is_unusable = self.problem in (DrawingProblem.BLANK, DrawingProblem.SPECK)
            self.problem = self.problem if is_unusable else None
            self._show_image(embed_strokes(strokes))
            return
        style = writing_style(self._workspace.scene.split)
        self.problem = self.problem or check_shape(strokes, style)
        self._values = rasterise(strokes, style)
        self._workspace.focus.set_values(dict(enumerate(self._values.tolist())))

    def set_image(self, image: EmbeddedImage) -> None:
        self.strokes, self.problem = (), None
        self._show_image(image)

    def thumbnail(self, scene: Scene) -> bytes:
        """That of the embedded image in the form, or nothing."""
        if self.is_pad_empty(scene):
            return b""
        if self.image and self.is_in_form(scene):
            return self.image.thumbnail
        return scene.split.dataset.table.thumbnails.get(thumbnail_key(scene.values), b"")

    def _show_image(self, image: EmbeddedImage) -> None:
        self.image, self._values = image, image.features
        self._workspace.focus.set_values(dict(enumerate(self._values.tolist())))

    def is_in_form(self, scene: Scene) -> bool:
        """Whether the form holds the drawing, rather than a row of the table."""
        return np.array_equal(scene.values, self._values)

    def is_pad_empty(self, scene: Scene) -> bool:
        """Whether nothing is drawn or chosen. The form may still hold the row it began with."""
        if self.is_in_form(scene):
            return self.problem is DrawingProblem.BLANK
        return not len(scene.selected)


def pad_state(workspace: Workspace) -> PadState:
    """The workspace's `PadState`, made on first use, since most tables hold no images."""
    pad = workspace.findChild(PadState)
    if pad is None:
        workspace.adopt(pad := PadState(workspace))
    return pad
