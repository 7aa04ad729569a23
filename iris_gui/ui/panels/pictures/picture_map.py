"""A map on which each row is its own small picture."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPixmap

from iris_gui.arrays import Marks, Numbers
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, Brush, Canvas, arrow_step
from iris_gui.ui.panels.pictures.images import draw_picture, inked, rounded

_LABEL = 22


class PictureMap(Canvas):
    """A scatter plot whose markers are images. Coordinates run from -1 to 1."""

    picked = Signal(int)

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe: Callable[[int], str] = lambda index: ""
        self.places, self._misses = np.zeros((0, 2)), np.zeros(0, bool)
        self._pictures: list[tuple[Numbers, str]] = []
        self._stamps: dict[int, list[QPixmap]] = {}
        self._labels: Sequence[tuple[Numbers, str, str]] = ()
        self._own: tuple[Numbers, Numbers] | None = None
        self._stepped_to = -1

    def show_pictures(self, pictures: Numbers, colours: Sequence[str]) -> None:
        self._pictures = list(zip(map(rounded, pictures), colours, strict=True))
        self._stamps = {}

    def show_labels(self, places: Numbers, names: Sequence[str], colours: Sequence[str]) -> None:
        """Set the class labels that stand around the ring."""
        self._labels = list(zip(places, names, colours, strict=True))

    def show_places(self, places: Numbers, misses: Marks) -> None:
        self.places, self._misses = places, misses
        self.update()

    def show_own(self, own: tuple[Numbers, Numbers] | None) -> None:
        """The form's picture and its place."""
        self._own = own
        self.update()

    def points(self, places: Numbers) -> Numbers:
        margin = self._side / 2 + theme.current().px(_LABEL - 4 if self._labels else 6)
        middle = np.array([self.width(), self.height()]) / 2
        return np.asarray(middle + np.clip(places, -1, 1) * np.maximum(1, middle - margin))

    def draw(self, brush: Brush) -> None:
        look, side, points = brush.look, self._side, self.points(self.places)
        if self._labels:
            brush.stroke(look.line)
            brush.drawEllipse(QRectF(self.rect()).center(), *self._ring_reach.tolist())
        corners = np.rint(points - side / 2).astype(int).tolist()
        for (x, y), stamp in zip(corners, self._stamps_now(), strict=False):
            brush.drawPixmap(x, y, stamp)
        # While most are wrong, rings would only bury the pictures.
        if self._misses.sum() <= len(self._misses) / 8:
            brush.stroke(look.wrong, 1.4)
            for x, y in points[self._misses].tolist():
                brush.drawEllipse(QPointF(x, y), side * 0.7, side * 0.7)
        self._draw_labels(brush)
        if self._own is not None:
            box = QRectF(0, 0, side * 1.6, side * 1.6)
            box.moveCenter(QPointF(*self.points(self._own[1])))
            brush.stroke(look.ink, 1.5)
            brush.setBrush(QColor(look.card))
            brush.drawRoundedRect(box, 4, 4)
            draw_picture(brush, self._own[0], box.adjusted(3, 3, -3, -3), look.ink)

    def tip_at(self, point: QPointF) -> str:
        return "" if (index := self._index_at(point)) is None else self.describe(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position())) is not None:
            self.picked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := sum(arrow_step(event.key()))) and len(self.places):
            self._stepped_to = (self._stepped_to + step) % len(self.places)
            self.picked.emit(self._stepped_to)
        else:
            super().keyPressEvent(event)

    @property
    def _side(self) -> int:
        return max(theme.current().px(16), min(self.width(), self.height()) // 17)

    @property
    def _ring_reach(self) -> Numbers:
        size = np.array([self.width(), self.height()])
        return np.asarray((size - theme.current().px(_LABEL)) / 2 - 1)

    def _draw_labels(self, brush: Brush) -> None:
        look, size, reach = brush.look, brush.look.px(_LABEL), self._ring_reach
        middle = np.array([self.width(), self.height()]) / 2
        brush.type_size(13, bold=True)
        for place, name, colour in self._labels:
            width = min(self.width() / 3, max(size, brush.width_of(name) + size / 2))
            x, y = (middle + place * reach).tolist()
            left = min(max(1, x - width / 2), self.width() - width - 1)
            box = QRectF(left, y - size / 2, width, size)
            brush.stroke(colour, 2)
            brush.setBrush(QColor(look.card))
            brush.drawRoundedRect(box, size / 2, size / 2)
            brush.write(box, name, CENTRE, look.ink)

    def _stamps_now(self) -> list[QPixmap]:
        """Scaled once, since every frame of training draws them all."""
        density = 3.0 if self.is_exporting else self.devicePixelRatioF()
        size = round(self._side * density)
        smooth = Qt.TransformationMode.SmoothTransformation
        if size not in self._stamps:
            images = (inked(*each).scaledToWidth(size, smooth) for each in self._pictures)
            self._stamps = {size: [QPixmap.fromImage(image) for image in images]}
            for stamp in self._stamps[size]:
                stamp.setDevicePixelRatio(density)
        return self._stamps[size]

    def _index_at(self, point: QPointF) -> int | None:
        distances = np.hypot(*(self.points(self.places) - (point.x(), point.y())).T)
        return int(distances.argmin()) if distances.min(initial=np.inf) < self._side else None
