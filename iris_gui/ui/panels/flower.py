"""An iris drawn to scale, seen from above: three broad sepals, and three petals between them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, LEFT, RIGHT, Brush, Canvas


class Bloom(NamedTuple):
    sepal_length: float
    sepal_width: float
    petal_length: float
    petal_width: float
    longest: float
    """Of all known flowers. They share one scale, so that a small one looks small."""


def bloom_of(split: Split, values: Numbers) -> Bloom:
    order = np.argsort(list(split.outline.iris_measurements.values()))
    sizes = np.clip(
        np.where(np.isnan(values), split.encoder.typical, values)[order], 0, 1e30
    ).tolist()
    return Bloom._make([*sizes, max(split.encoder.range_of(int(order[0]))[1], *sizes, 1e-9)])


def typical_bloom(split: Split, kind: int) -> Bloom:
    values = split.dataset.values(split.train_rows[split.train.targets == kind])
    return bloom_of(split, np.sort(values, axis=0)[len(values) // 2])


def draw_flower(
    painter: QPainter, bloom: Bloom, centre: QPointF, reach: float, colour: str
) -> None:
    scale, is_large = reach / bloom.longest, reach > 30
    outline = QPen(QColor(theme.current().muted if is_large else colour), 1 if is_large else 0.7)
    for length, width, turn, strength in (
        (bloom.sepal_length, bloom.sepal_width, 180, 0.3),
        (bloom.petal_length, bloom.petal_width, 0, 0.85),
    ):
        blade = _blade(length * scale, width * scale)
        for third in range(3):
            painter.save()
            painter.translate(centre)
            painter.rotate(turn + 120 * third)
            painter.setPen(outline)
            painter.setBrush(theme.faded(colour, strength))
            painter.drawPath(blade)
            painter.restore()


class Flower(Canvas):
    """With its parts named and measured."""

    def __init__(self) -> None:
        super().__init__("flower", tr("The flower, to scale"))
        self._shown: tuple[Bloom | None, str, str] = (None, "", "")

    def show_bloom(self, bloom: Bloom | None, colour: str, unit: str) -> None:
        if (bloom, colour, unit) != self._shown:
            self._shown = bloom, colour, unit
            self.update()

    def draw(self, brush: Brush) -> None:
        bloom, colour, unit = self._shown
        look = brush.look
        line = brush.metrics.height()
        if bloom is None or self.height() < 4 * line:
            return
        reach = min(self.width() * 0.5, self.height() / 1.9)
        centre = QPointF(self.width() / 2, self.height() / 2 - reach * 0.03)
        spare = max(0.0, self.height() / 2 - reach * 0.75 - 2 * line)
        draw_flower(brush, bloom, centre, reach, colour)
        room = brush.width_of(f"0.0 × 0.0 {unit}")
        inset = max(0.0, self.width() / 2 - reach - room)  # the labels keep near a small flower
        for name, length, width, angle in (
            (tr("sepal"), bloom.sepal_length, bloom.sepal_width, 300),
            (tr("petal"), bloom.petal_length, bloom.petal_width, 120),
        ):
            on_right, distance = angle < 180, 0.7 * length * reach / bloom.longest
            turn = math.radians(angle)
            spot = centre + QPointF(math.sin(turn), -math.cos(turn)) * distance
            top = self.height() - 2 * line - spare if on_right else spare
            texts = (name, f"{length:.3g} × {width:.3g} {unit}")
            for number, text in enumerate(texts):
                area = QRectF(inset, top + number * line, self.width() - 2 * inset, line)
                brush.write(
                    area, text.strip(), RIGHT if on_right else LEFT, "" if number else look.ink
                )
            edge = inset + room + 4 if inset else brush.width_of(name) / 2
            brush.stroke(look.muted)
            start = (self.width() - edge, top) if on_right else (edge, top + 2 * line)
            brush.line(start[0], top + line if inset else start[1], spot.x(), spot.y())


class Bouquet(Canvas):
    """A typical flower of each kind, over its name."""

    def __init__(self) -> None:
        super().__init__("kinds", tr("The three kinds"))
        self.is_on_card = False
        self._kinds: Sequence[tuple[str, Bloom, str]] = ()

    def show_kinds(self, kinds: Sequence[tuple[str, Bloom, str]]) -> None:
        """Each with its name and colour."""
        self._kinds = kinds
        self.fix_size(62, 74 * len(kinds))
        self.update()

    def draw(self, brush: Brush) -> None:
        line = brush.metrics.height()
        width = self.width() / max(1, len(self._kinds))
        reach = (self.height() - line) / 1.6
        for place, (name, bloom, colour) in enumerate(self._kinds):
            draw_flower(brush, bloom, QPointF((place + 0.5) * width, reach * 0.7), reach, colour)
            area = QRectF(place * width, self.height() - line, width, line)
            brush.write(area, name, CENTRE, brush.look.ink)


def _blade(length: float, width: float) -> QPainterPath:
    """Pointing up from the origin, and exactly `width` across at its widest."""
    path, half = QPainterPath(), width / 2
    for side in (1, -1):
        path.moveTo(0, 0)
        path.cubicTo(
            side * half * 0.25,
            -length * 0.25,
            side * half,
            -length * 0.42,
            side * half,
            -length * 0.68,
        )
        path.cubicTo(side * half, -length * 0.88, side * half * 0.4, -length * 0.96, 0, -length)
    return path
