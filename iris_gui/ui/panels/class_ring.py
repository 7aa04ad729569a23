"""Test rows as small images or markers: by predicted class, or by a hidden layer's embedding."""

import time
from abc import abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPixmap

from iris_gui.analysis.images import projections
from iris_gui.arrays import Floats, Mask, Numbers
from iris_gui.language import tr
from iris_gui.state.job_queue import FRAME_MS
from iris_gui.state.pacing import MAX_STEP_SECONDS
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.images import RowImage, row_images
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.verdicts import row_tip
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter, arrow_step
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.markers import Marker, class_marker, marker_pixmap
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.images.rendering import (
    draw_image,
    form_image,
    has_images,
    image_pixmap,
)

Icon = tuple[RowImage | None, Marker]
"""A row's image if it is one, and its class's marker."""
_LABEL, MAX_LABELS = 22, 26


class IconScatter(Canvas):
    """A scatter plot whose points are images or markers. Coordinates run from -1 to 1."""

    picked = Signal(int)

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe: Callable[[int], str] = lambda index: ""
        self.places, self._misses = np.zeros((0, 2)), np.zeros(0, bool)
        self._icons: Sequence[Icon] = ()
        self._pixmaps: dict[int, list[QPixmap]] = {}
        self._labels: Sequence[tuple[Numbers, str, str]] = ()
        self._form_image: tuple[RowImage, Numbers] | None = None
        self._current, self.has_rings = -1, False
        self._origins, self._moved_at = self.places, 0.0
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.valueChanged.connect(lambda _: self.update())

    def show_icons(self, icons: Sequence[Icon]) -> None:
        self._icons, self._pixmaps = icons, {}

    def show_labels(self, places: Numbers, names: Sequence[str], colours: Sequence[str]) -> None:
        """Set the class labels that stand around the ring."""
        self._labels = list(zip(places, names, colours, strict=True))
        self.invalidate_layers()

    def show_positions(self, places: Numbers, misses: Mask, glides: bool) -> None:
        """If it `glides`, the way there takes as long as the wait since the last positions."""
        now = time.perf_counter()
        milliseconds = round(1000 * min(now - self._moved_at, MAX_STEP_SECONDS))
        self._origins, self._moved_at = self.drawn_places, now
        self.places, self._misses = places, misses
        # While many are wrong, rings would only bury the pictures.
        self.has_rings = 0 < misses.sum() <= len(misses) / (8 if glides else 2.5)
        self._glide.stop()
        if glides and milliseconds > 1.5 * FRAME_MS and self._origins.shape == places.shape:
            self._glide.setDuration(milliseconds)
            self._glide.start()
        self.update()

    @property
    def drawn_places(self) -> Numbers:
        if self._glide.state() != QVariantAnimation.State.Running:
            return self.places
        fraction = self._glide.currentTime() / self._glide.duration()
        return self._origins + fraction * (self.places - self._origins)

    def show_form_image(self, form_image: tuple[RowImage, Numbers] | None) -> None:
        """The form's picture and its place."""
        self._form_image = form_image
        self.update()

    def points(self, places: Numbers) -> Numbers:
        margin = self._side / 2 + theme.current().px(_LABEL - 4 if self._labels else 6)
        middle = np.array([self.width(), self.height()]) / 2
        return np.asarray(middle + np.clip(places, -1, 1) * np.maximum(1, middle - margin))

    def summary(self) -> str:
        text = tr("Placed: {count:,}. Wrong: {wrong:,}.")
        return text.format(count=len(self.places), wrong=int(self._misses.sum()))

    def draw(self, painter: Painter) -> None:
        style, side, points = painter.style, self._side, self.points(self.drawn_places)
        if self._labels:
            painter.set_stroke(style.line)
            painter.drawEllipse(QRectF(self.rect()).center(), *self._ring_radii.tolist())
        corners = np.rint(points - side / 2).astype(int).tolist()
        for (x, y), pixmap in zip(corners, self._scaled_pixmaps(), strict=False):
            painter.drawPixmap(x, y, pixmap)
        if self.has_rings:
            painter.set_stroke(style.wrong, 1.4)
            radius = side * (0.45 if self._icons and self._icons[0][0] is None else 0.7)
            for x, y in points[self._misses].tolist():
                painter.drawEllipse(QPointF(x, y), radius, radius)
        self.draw_layer(painter, "labels", self._draw_labels)
        if self._form_image is not None:
            box = QRectF(0, 0, side * 1.6, side * 1.6)
            box.moveCenter(QPointF(*self.points(self._form_image[1])))
            painter.set_stroke(style.ink, 1.5)
            painter.setBrush(QColor(style.card))
            painter.drawRoundedRect(box, 4, 4)
            draw_image(painter, self._form_image[0], box.adjusted(3, 3, -3, -3), style.ink)

    def tooltip_at(self, point: QPointF) -> str:
        return "" if (index := self._index_at(point)) is None else self.describe(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position())) is not None:
            self.picked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := sum(arrow_step(event.key()))) and len(self.places):
            self._current = (self._current + step) % len(self.places)
            self.picked.emit(self._current)
        else:
            super().keyPressEvent(event)

    @property
    def _side(self) -> int:
        # Photographs and sketches have more detail than digits, and a test has fewer of them.
        is_detailed = 0 < len(self._icons) <= 40 and isinstance(self._icons[0][0], bytes)
        across = 9 if is_detailed else 17
        return max(theme.current().px(16), min(self.width(), self.height()) // across)

    @property
    def _ring_radii(self) -> Numbers:
        size = np.array([self.width(), self.height()])
        return np.asarray((size - theme.current().px(_LABEL)) / 2 - 1)

    def _draw_labels(self, painter: Painter) -> None:
        style, size, radii = painter.style, painter.style.px(_LABEL), self._ring_radii
        middle = np.array([self.width(), self.height()]) / 2
        painter.set_font_size(13, bold=True)
        for place, name, colour in self._labels:
            width = min(self.width() / 3, max(size, painter.text_width(name) + size / 2))
            x, y = (middle + place * radii).tolist()
            left = min(max(1, x - width / 2), self.width() - width - 1)
            box = QRectF(left, y - size / 2, width, size)
            painter.set_stroke(colour, 2)
            painter.setBrush(QColor(style.card))
            painter.drawRoundedRect(box, size / 2, size / 2)
            painter.draw_text(box, name, CENTRE, style.ink)

    def _scaled_pixmaps(self) -> list[QPixmap]:
        """Scaled once, since every frame of training draws them all."""
        density = 3.0 if self.is_exporting else self.devicePixelRatioF()
        size = round(self._side * density)
        if size not in self._pixmaps:
            self._pixmaps = {size: [_icon_pixmap(icon, size) for icon in self._icons]}
            for pixmap in self._pixmaps[size]:
                pixmap.setDevicePixelRatio(density)
        return self._pixmaps[size]

    def _index_at(self, point: QPointF) -> int | None:
        distances = np.hypot(*(self.points(self.places) - (point.x(), point.y())).T)
        return int(distances.argmin()) if distances.min(initial=np.inf) < self._side else None


def _icon_pixmap(icon: Icon, size: int) -> QPixmap:
    image, marker = icon
    if image is None:
        return marker_pixmap(marker, size // 2, theme.current().card).copy()
    return image_pixmap(image, marker.colour, size)


class _IconScatterPanel(Panel):
    """A card of test rows as icons. Subclasses say where each goes."""

    def __init__(self, workspace: Workspace, name: str, title: str, count: int) -> None:
        super().__init__(workspace)
        self._count, self.plot = count, IconScatter(name, title)
        self.plot.picked.connect(lambda index: workspace.focus.select(self._rows[[index]]))
        self.plot.describe = lambda index: row_tip(
            workspace.scene.snapshot, int(self._rows[index]), float(self._predictions[index])
        )
        self._card = Card(f"{name}Card", title, "", self.plot)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot, shows_rows=True)))
        self.set_renderers(
            self._choose_rows, self._show_caption, self._show_rows, self._show_form_image
        )

    @abstractmethod
    def _show_caption(self, scene: Scene) -> None: ...

    @abstractmethod
    def _row_positions(self, scene: Scene, outputs: Floats) -> Numbers: ...

    @abstractmethod
    def _form_position(self, scene: Scene) -> Numbers: ...

    def _choose_rows(self, scene: Scene) -> None:
        test, dataset = scene.split.test, scene.split.dataset
        positions = projections.interleave_classes(test.targets.astype(np.intp))[: self._count]
        self._rows, self._targets = test.rows[positions], test.targets[positions]
        self._inputs = test.inputs(positions)
        self._has_images = has_images(scene.split)
        markers = [class_marker(int(target)) for target in self._targets]
        images = row_images(dataset, self._rows) if self._has_images else [None] * len(markers)
        self.plot.show_icons(list(zip(images, markers, strict=True)))

    def _show_rows(self, scene: Scene) -> None:
        outputs, self._predictions = scene.snapshot.model.forward(self._inputs)
        places = self._row_positions(scene, outputs)
        self.plot.show_positions(places, self._predictions != self._targets, scene.is_moving)

    def _show_form_image(self, scene: Scene) -> None:
        pad = pad_state(self.workspace)
        is_empty = not self._has_images or pad.is_pad_empty(scene)
        self.plot.show_form_image(
            None if is_empty else (form_image(scene, pad), self._form_position(scene))
        )


class ClassRingPanel(_IconScatterPanel):
    """The classes lie on a ring, and each row at their probability-weighted mean."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sorting", tr("How it sorts the test"), 70)

    def _show_caption(self, scene: Scene) -> None:
        names = _classification(self.workspace.scene).names
        shown = range(0, len(names), 1 + (len(names) - 1) // MAX_LABELS)
        places = projections.ring_anchors(len(names))
        colours = [class_marker(k).colour for k in shown]
        self.plot.show_labels(places[shown], [names[k] for k in shown], colours)

    def _show_rows(self, scene: Scene) -> None:
        super()._show_rows(scene)
        self._card.set_caption(
            tr("Each moves towards its answer. Ringed: wrong.")
            if self.plot.has_rings and not scene.is_moving
            else tr("Each moves towards its answer.")
        )

    def _row_positions(self, scene: Scene, outputs: Floats) -> Numbers:
        probabilities = _classification(scene).probabilities(outputs)
        return projections.radviz_positions(probabilities) + projections.sunflower_offsets(
            *probabilities.shape
        )

    def _form_position(self, scene: Scene) -> Numbers:
        return np.asarray(
            projections.radviz_positions(
                _classification(scene).probabilities(scene.prediction.outputs)
            )[0]
        )


class EmbeddingPanel(_IconScatterPanel):
    """The first two principal components of the last hidden layer's activations."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "hiddenMap", tr("Which look alike to it?"), 150)

    def _show_caption(self, scene: Scene) -> None:
        self._places: Numbers | None = None
        self._card.set_caption(
            tr(
                "Pictures that stir the same hidden units lie close together. As it learns, "
                "each kind gathers."
            )
            if len(scene.network.sizes) > 2
            else tr("With no hidden layer, only the first stage places them, so they never move.")
            if scene.split.schema.is_embedded
            else tr("With no hidden layer, only their pixels place them, so they never move.")
        )

    def _row_positions(self, scene: Scene, outputs: Floats) -> Numbers:
        points = projections.last_hidden_outputs(scene.snapshot.model, scene.member, self._inputs)
        if len(scene.network.sizes) > 2 and points.shape[1] < len(points):
            # Grouped by the network's answers: the true classes would flatter it.
            whitening = projections.within_group_whitening(points, outputs.argmax(axis=1))
            _, axes = projections.pca_projection(points @ whitening, self._places)
            self._mean, self._axes = points.mean(axis=0), whitening @ axes
        else:
            self._mean, self._axes = projections.pca_projection(points, self._places)
        self._places = np.asarray((points - self._mean) @ self._axes)
        return self._places

    def _form_position(self, scene: Scene) -> Numbers:
        model = scene.snapshot.model
        inputs = model.encoder.encode(scene.values[None])
        point = projections.last_hidden_outputs(model, scene.member, inputs)[0]
        return np.asarray((point - self._mean) @ self._axes)


def _classification(scene: Scene) -> Classification:
    task = scene.snapshot.model.task
    assert isinstance(task, Classification)
    return task
