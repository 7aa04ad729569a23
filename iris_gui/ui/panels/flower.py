"""An iris drawn to scale, seen from above: three broad sepals, and three petals between them."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import LEFT, RIGHT, Canvas, Painter
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.answer import is_answered


class FlowerShape(NamedTuple):
    """An iris's four measurements, and the scale to draw them at."""

    sepal_length: float
    sepal_width: float
    petal_length: float
    petal_width: float
    longest: float
    """Of all known flowers. They share one scale, so that a small one looks small."""


def flower_shape(split: Split, values: Numbers) -> FlowerShape:
    order = np.argsort(list(split.schema.iris_measurements.values()))
    sizes = np.clip(
        np.where(np.isnan(values), split.encoder.typical_values, values)[order], 0, 1e30
    ).tolist()
    return FlowerShape._make(
        [*sizes, max(split.encoder.training_range(int(order[0]))[1], *sizes, 1e-9)]
    )


def median_flower_shape(split: Split, class_index: int) -> FlowerShape:
    values = split.dataset.values(split.train_rows[split.train.targets == class_index])
    return flower_shape(split, np.sort(values, axis=0)[len(values) // 2])


def draw_flower(
    painter: QPainter, shape: FlowerShape, centre: QPointF, radius: float, colour: str
) -> None:
    scale, is_large = radius / shape.longest, radius > 30
    outline = QPen(QColor(theme.current().muted if is_large else colour), 1 if is_large else 0.7)
    for length, width, turn, strength in (
        (shape.sepal_length, shape.sepal_width, 180, 0.3),
        (shape.petal_length, shape.petal_width, 0, 0.85),
    ):
        blade = _petal_path(length * scale, width * scale)
        for third in range(3):
            painter.save()
            painter.translate(centre)
            painter.rotate(turn + 120 * third)
            painter.setPen(outline)
            painter.setBrush(theme.faded(colour, strength))
            painter.drawPath(blade)
            painter.restore()


class FlowerDiagram(Canvas):
    """An iris with its parts named."""

    def __init__(self) -> None:
        super().__init__("flower", tr("The flower, to scale"))
        self._shown: tuple[FlowerShape | None, str, str | None] = (None, "", None)

    def show_shape(self, shape: FlowerShape | None, colour: str, unit: str | None = None) -> None:
        """With a `unit`, the sizes stand under the names of the parts."""
        if (shape, colour, unit) != self._shown:
            self._shown = shape, colour, unit
            self.update()

    def summary(self) -> str:
        if (shape := self._shown[0]) is None:
            return ""
        text = tr(
            "Sepals: {sepal_length:.3g} by {sepal_width:.3g}. "
            "Petals: {petal_length:.3g} by {petal_width:.3g}."
        )
        return text.format_map(shape._asdict())

    def draw(self, painter: Painter) -> None:
        shape, colour, unit = self._shown
        style = painter.style
        line = painter.metrics.height()
        if shape is None or self.height() < 4 * line:
            return
        radius = min(self.width() * 0.5, self.height() / 1.9)
        centre = QPointF(self.width() / 2, self.height() / 2 - radius * 0.03)
        spare = max(0.0, self.height() / 2 - radius * 0.75 - 2 * line)
        draw_flower(painter, shape, centre, radius, colour)
        lines = 1 if unit is None else 2
        label_width = painter.text_width(tr("sepal") if unit is None else f"0.0 × 0.0 {unit}")
        inset = max(
            0.0, self.width() / 2 - radius - label_width
        )  # the labels keep near a small flower
        for name, length, width, angle in (
            (tr("sepal"), shape.sepal_length, shape.sepal_width, 300),
            (tr("petal"), shape.petal_length, shape.petal_width, 120),
        ):
            on_right, distance = angle < 180, 0.7 * length * radius / shape.longest
            turn = math.radians(angle)
            spot = centre + QPointF(math.sin(turn), -math.cos(turn)) * distance
            top = self.height() - lines * line - spare if on_right else spare
            texts = (name, f"{length:.3g} × {width:.3g} {unit}")
            for number, text in enumerate(texts[:lines]):
                area = QRectF(inset, top + number * line, self.width() - 2 * inset, line)
                painter.draw_text(
                    area, text.strip(), RIGHT if on_right else LEFT, "" if number else style.ink
                )
            edge = inset + label_width + 4 if inset else painter.text_width(name) / 2
            painter.set_stroke(style.muted)
            start = (self.width() - edge, top) if on_right else (edge, top + lines * line)
            painter.draw_line(start[0], top + line if inset else start[1], spot.x(), spot.y())


class FormFlower(Panel):
    """The flower that the form describes, in the colour of its prediction."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._diagram = FlowerDiagram()
        self.setLayout(vbox(self._diagram))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        is_flower = scene.split.schema.is_complete_iris and not scene.unreadable
        colour = class_marker(int(scene.prediction.y_pred[0])).colour
        self._diagram.show_shape(
            flower_shape(scene.split, scene.values) if is_flower else None,
            colour if is_answered(scene) else theme.current().faint,
        )


def _petal_path(length: float, width: float) -> QPainterPath:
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
