"""Grids of thumbnails: the misclassified images, and the nearest neighbours of the form's image."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from iris_gui.analysis.split_summary import summarise_split
from iris_gui.language import format_list, tr
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.sketches import needs_sketches
from iris_gui.tables.images import RowImage, row_images
from iris_gui.text.tasks import task_text
from iris_gui.text.verdicts import row_tip
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter, arrow_step
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.kit.text import Paragraph
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.images.rendering import draw_image

_LINE, _GAP = 17, 5
MAX_MISTAKES, NEAREST = 120, 6
_MISTAKE_PITCHES, _NEAREST_PITCH = (80, 42), 42
_EMBEDDED_MISTAKE_PITCHES = (150, 60)
"""Their classes have longer names than digits do."""


class Thumbnail(NamedTuple):
    """An image in a `Gallery`, with the text under it and its tooltip."""

    image: RowImage
    colour: str
    text: str = ""
    tip: str = ""
    as_pixels: bool = False
    tag: str = ""
    """A word to write across its foot."""


class Gallery(Canvas):
    """A grid of the first thumbnails that fit. To fit more, they shrink to `min_pitch`."""

    picked = Signal(int)

    def __init__(self, name: str, title: str, pitch: int, min_pitch: int = 0) -> None:
        super().__init__(name, title)
        self.thumbnails: Sequence[Thumbnail] = ()
        self._pitches = range(pitch, (min_pitch or pitch) - 1, -1)
        self.is_centred = False
        """Whether it stands in the middle of its height, rather than at the top."""
        self._empty_text = ""
        self._selected: Sequence[int] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_thumbnails(self, thumbnails: Sequence[Thumbnail], empty_text: str = "") -> None:
        self.thumbnails, self._empty_text = thumbnails, empty_text
        self.update()

    def show_selection(self, indices: Sequence[int]) -> None:
        self._selected = indices
        self.update()

    def frames(self) -> list[QRectF]:
        style = theme.current()
        gap = style.px(_GAP)
        line = style.px(_LINE) * any(each.text for each in self.thumbnails)
        for pitch in map(style.px, self._pitches):
            columns = max(1, (self.width() + gap - 2) // pitch)
            capacity = columns * max(1, (self.height() + gap) // (pitch + line))
            if capacity >= len(self.thumbnails) and pitch + line <= self.height() + gap:
                break
        count, side, top = min(capacity, len(self.thumbnails)), pitch - gap, 1
        if self.is_centred:
            top = max(top, (self.height() + gap - math.ceil(count / columns) * (pitch + line)) // 2)
        places = (divmod(index, columns) for index in range(count))
        return [QRectF(x * pitch + 1, y * (pitch + line) + top, side, side) for y, x in places]

    def draw(self, painter: Painter) -> None:
        style = painter.style
        if not self.thumbnails:
            painter.draw_text(QRectF(self.rect()), self._empty_text, CENTRE)
        for index, (frame, each) in enumerate(zip(self.frames(), self.thumbnails, strict=False)):
            painter.set_stroke(*((style.ink, 1.5) if index in self._selected else (style.line, 1)))
            painter.setBrush(QColor(style.ground))
            painter.drawRoundedRect(frame, 4, 4)
            margin = 1.5 if isinstance(each.image, bytes) else 4
            inside = frame.adjusted(margin, margin, -margin, -margin)
            draw_image(painter, each.image, inside, each.colour, each.as_pixels)
            under = QRectF(frame.left() - 2, frame.bottom(), frame.width() + 4, style.px(_LINE))
            painter.draw_text(under, each.text, CENTRE, style.ink)
            if each.tag:
                _draw_tag(painter, frame, each.tag)

    def summary(self) -> str:
        """The selected thumbnail, and then those in view."""
        shown = self.thumbnails[: len(self.frames())]
        if not shown:
            return self._empty_text or tr("No pictures.")
        selected = [each for index, each in enumerate(shown) if index in self._selected]
        names = format_list(filter(None, (each.tip or each.text for each in [*selected, *shown])))
        return tr("Pictures: {count:,}. {names}").format(count=len(shown), names=names).strip()

    def tooltip_at(self, point: QPointF) -> str:
        return "" if (index := self._index_at(point)) is None else self.thumbnails[index].tip

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across, down = arrow_step(event.key())
        columns = len({frame.left() for frame in self.frames()})
        index = self._selected[0] + across + down * columns if self._selected else 0
        if not (across or down):
            super().keyPressEvent(event)
        elif 0 <= index < len(self.frames()):
            self.picked.emit(index)

    def _index_at(self, point: QPointF) -> int | None:
        return next((i for i, frame in enumerate(self.frames()) if frame.contains(point)), None)


def _draw_tag(painter: Painter, frame: QRectF, text: str) -> None:
    painter.set_font_size(9, bold=True)
    if not painter.fits(text, frame.width()):
        painter.set_font_size(8, bold=True)
    width, height = min(frame.width(), painter.text_width(text) + 6), painter.style.px(12)
    box = QRectF(frame.right() - width, frame.bottom() - height, width, height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(painter.style.ink))
    painter.drawRoundedRect(box, 3, 3)
    painter.draw_text(box, text, CENTRE, painter.style.card)
    painter.set_font_size(12)


class MistakesPanel(Panel):
    """The misclassified test images."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows = np.zeros(0, np.intp)
        title = tr("Which does it get wrong?")
        is_embedded = workspace.scene.split.schema.is_embedded
        pitches = _EMBEDDED_MISTAKE_PITCHES if is_embedded else _MISTAKE_PITCHES
        self.plot = Gallery("mistakes", title, *pitches)
        self.plot.picked.connect(lambda index: workspace.focus.select(self._rows[[index]]))
        self._card = Card("mistakesCard", title, "", self.plot)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot, shows_rows=True)))
        self.set_renderers(self._show, self._show_selection)

    def _show(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        wrong = np.flatnonzero(task.is_error(snapshot.predictions.y_pred, snapshot.test_targets))
        caption = tr("Mistakes: {count:,}. Under each: what it really is → what it was taken for.")
        self._card.set_caption(caption.format(count=len(wrong)))
        wrong = wrong[:MAX_MISTAKES]
        self._rows, thumbnails = snapshot.test_rows[wrong], []
        for image, index in zip(row_images(snapshot.dataset, self._rows), wrong, strict=True):
            y_true, prediction = snapshot.test_targets[index], snapshot.predictions.y_pred[index]
            text = " → ".join(map(task_text(task).format_value, (y_true, prediction)))
            tip = row_tip(snapshot, snapshot.test_rows[index], prediction)
            thumbnails.append(Thumbnail(image, class_marker(int(y_true)).colour, text, tip))
        self.plot.show_thumbnails(thumbnails, tr("None."))

    def _show_selection(self, scene: Scene) -> None:
        self.plot.show_selection(np.flatnonzero(np.isin(self._rows, scene.selected)).tolist())


class NearestImagesPanel(Panel):
    """The training images most like the form's."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        title = tr("Closest that it learned from")
        self.plot = Gallery("nearestPictures", title, _NEAREST_PITCH)
        self._caption = Paragraph("caption")
        self.plot.picked.connect(lambda index: workspace.focus.select([self._rows[index]]))
        self.setLayout(vbox(self._caption, self.plot, spacing=2))
        self.set_renderers(self._arrange, self._show)

    def _arrange(self, scene: Scene) -> None:
        self.plot.set_fixed_size(_NEAREST_PITCH + 13)

    def _show(self, scene: Scene) -> None:
        dataset, task = scene.split.dataset, scene.split.task(scene.run_settings)
        is_empty = pad_state(self.workspace).is_pad_empty(scene) or needs_sketches(dataset)
        self._caption.setText("" if is_empty else self.plot.accessibleName())
        found = summarise_split(scene.split).neighbours.nearest(
            scene.values, 0 if is_empty else NEAREST
        )
        self._rows = [row for row in found.tolist() if row not in scene.selected[:1]]
        thumbnails = []
        for image, row in zip(row_images(dataset, self._rows), self._rows, strict=True):
            class_index = int(dataset.targets[row])
            name, line = task_text(task).format_value(class_index), dataset.table.lines[row]
            tip = tr("{name}, line {line}").format(name=name, line=line)
            thumbnails.append(Thumbnail(image, class_marker(class_index).colour, name, tip))
        self.plot.show_thumbnails(thumbnails)
