"""The network as units and lines: a line's width is its weight's size, and its colour the sign."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPen

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.formatting import decimals_for_size, format_change
from iris_gui.language import format_list, tr
from iris_gui.state.focus import UnitIndex, WeightIndex
from iris_gui.text.names import source_name
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, LEFT, RIGHT, Canvas, Painter

_SMALLEST_PITCH, _LARGEST_PITCH = 24, 72
_SMALLEST_GAP, _ORDINARY_NAME = 48, 120


class DiagramData(NamedTuple):
    """What a `Diagram` draws. The lists have an entry per column of units, inputs first."""

    names: Sequence[Sequence[str]]
    matrices: Sequence[Floats]
    """Between the columns: (units + 1, units), the bias last."""
    values: Sequence[Floats]
    """What each unit holds now. The darker a unit, the larger its value."""
    tiles: Sequence[NDArray[np.uint8]] = ()
    """For hidden columns, (units, lines, points, 3): a small map of what each responds to."""
    input_ys: Sequence[float] = ()
    """Where the inputs and the bias stand, if they are named by something to the left."""
    output_colours: Sequence[str] = ()


class Diagram(Canvas):
    """Draws as many units as fit, and the strongest weights between them."""

    hovered = Signal(object, object)
    """Emits a WeightIndex or None, and a UnitIndex or None."""

    def __init__(self, name: str) -> None:
        super().__init__(name, tr("Network diagram"))
        self.setMouseTracking(True)
        self.positions: list[Numbers] = []
        self._diagram: DiagramData | None = None
        self._drawn: list[Indices] = []
        """For each column, the units that have room. The bias counts as the last."""
        self._weight: WeightIndex | None = None
        self._unit: UnitIndex | None = None

    def show_network(self, diagram: DiagramData) -> None:
        self._diagram = diagram
        self.update()

    def show_highlight(self, weight: WeightIndex | None, unit: UnitIndex | None) -> None:
        self._weight, self._unit = weight, unit
        self.update()

    def summary(self) -> str:
        sizes = map(len, self._diagram.names) if self._diagram else ()
        return tr("Units in each layer, from the inputs on: {sizes}").format(
            sizes=format_list(sizes)
        )

    def draw(self, painter: Painter) -> None:
        if (diagram := self._diagram) is None:
            return
        painter.set_font_size(12)
        sizes = self._lay_out(painter, diagram)
        for layer in range(len(diagram.matrices)):
            self._draw_lines(painter, diagram, layer, sizes)
        for column, size in enumerate(sizes):
            self._draw_units(painter, diagram, column, size)

    def _unit_name(self, diagram: DiagramData, column: int, unit: int) -> str:
        return source_name(diagram.names[column], unit)

    def _names_width(self, painter: Painter, diagram: DiagramData, column: int) -> float:
        names = (self._unit_name(diagram, column, unit) for unit in self._drawn[column])
        lines = (line for name in names for line in name.split("\n"))
        return min(self.width() * 0.5, max(map(painter.text_width, lines)) + 8)

    def _lay_out(self, painter: Painter, diagram: DiagramData) -> list[float]:
        """Position the units, and return each column's half-width."""
        style, last = painter.style, len(diagram.names) - 1
        height = self.height() - painter.metrics.height() - 2
        capacity = max(2, int(height / style.px(_SMALLEST_PITCH)))
        self._drawn = []
        for column, names in enumerate(diagram.names):
            has_bias = column < last
            units = np.arange(min(len(names), capacity - has_bias))
            if self._unit and self._unit[0] == column - 1 and self._unit[1] > units[-1]:
                units[-1] = self._unit[1]
            self._drawn.append(np.append(units, len(names)) if has_bias else units)
        pitches = [min(style.px(_LARGEST_PITCH), height / len(units)) for units in self._drawn]
        # Long names give way, so that the layers stay apart.
        spare = self.width() - style.px(_SMALLEST_GAP) * (last + 0.5)
        least = style.px(_ORDINARY_NAME)
        right = min(self._names_width(painter, diagram, last), max(least, spare / 2))
        left = min(self._names_width(painter, diagram, 0), max(least, spare - right))
        self._margins = [left, right]
        if diagram.input_ys:
            self._drawn[0], self._margins[0] = np.arange(len(diagram.input_ys)), style.px(8)
            self._margins[1] += style.px(6)
        gap = (self.width() - sum(self._margins)) / (last + 0.5)
        sizes = [
            min(pitch * 0.43, gap * 0.25, style.px(30 if diagram.tiles and 0 < c < last else 10))
            for c, pitch in enumerate(pitches)
        ]
        across = np.linspace(
            self._margins[0] + sizes[0], self.width() - self._margins[1] - sizes[-1], last + 1
        )
        self.positions = [
            np.column_stack(
                [np.full(len(u), x), height / 2 + (np.arange(len(u)) - (len(u) - 1) / 2) * pitch]
            )
            for x, u, pitch in zip(across, self._drawn, pitches, strict=True)
        ]
        if diagram.input_ys:
            self.positions[0][:, 1] = diagram.input_ys
        return sizes

    def _draw_lines(
        self, painter: Painter, diagram: DiagramData, layer: int, sizes: list[float]
    ) -> None:
        style, sources = painter.style, self._drawn[layer]
        targets = self._drawn[layer + 1][self._drawn[layer + 1] < diagram.matrices[layer].shape[1]]
        weights = np.clip(
            np.nan_to_num(diagram.matrices[layer][np.ix_(sources, targets)]), -1e30, 1e30
        )
        is_few = weights.size <= 40
        # Widths are to one scale until a weight outgrows it, so that growth can be seen.
        fractions = np.abs(weights) / max(4.0 if is_few else 1.0, np.abs(weights).max())
        starts = self.positions[layer].tolist()
        ends = self.positions[layer + 1].tolist()
        labels = []
        for flat in np.argsort(fractions.ravel())[-60:].tolist():
            i, j = divmod(flat, len(targets))
            fraction = float(fractions[i, j])
            weight_index = (layer, int(sources[i]), int(targets[j]))
            is_chosen = weight_index == self._weight or (layer, weight_index[2]) == self._unit
            is_dim = (self._weight or self._unit) and not is_chosen
            colour = style.negative if weights[i, j] < 0 else style.positive
            strength = (
                1.0
                if weight_index == self._weight
                else (0.35 + 0.55 * fraction) * (0.3 if is_dim else 1)
            )
            painter.setPen(
                QPen(
                    theme.faded(colour, strength),
                    (0.8 + fraction * (6 if is_few else 2.5)) * style.scale,
                )
            )
            painter.drawLine(line := QLineF(*starts[i], *ends[j]))
            if is_chosen and diagram.input_ys:
                labels.append((line.pointAt(0.26), float(weights[i, j])))
        for centre, weight in labels:
            self._draw_weight(painter, centre, weight)

    def _draw_weight(self, painter: Painter, centre: QPointF, weight: float) -> None:
        text = format_change(weight, decimals_for_size(min(0.5, abs(weight))))
        box = QRectF(0, 0, painter.text_width(text) + 6, painter.metrics.height())
        box.moveCenter(centre)
        painter.set_stroke(painter.style.line)
        painter.setBrush(QColor(painter.style.card))
        painter.drawRoundedRect(box, 4, 4)
        painter.draw_text(box, text, CENTRE, painter.style.ink)

    def _draw_units(self, painter: Painter, diagram: DiagramData, column: int, size: float) -> None:
        style = painter.style
        last = len(self.positions) - 1
        count = len(diagram.names[column])
        values = np.nan_to_num(np.append(diagram.values[column], 1.0))
        shades = style.tinted(theme.rgb(style.ink), 0.8 * np.abs(values) / np.abs(values).max())
        line = painter.metrics.height()
        tiles = diagram.tiles[column - 1] if diagram.tiles and 0 < column < last else ()
        for unit, (x, y) in zip(
            self._drawn[column].tolist(), self.positions[column].tolist(), strict=True
        ):
            is_chosen = (column - 1, unit) == self._unit
            painter.set_stroke(style.ink if is_chosen else style.muted, 2.5 if is_chosen else 1)
            if unit < len(tiles):
                box = QRectF(x - size, y - size, 2 * size, 2 * size)
                painter.setRenderHint(painter.RenderHint.SmoothPixmapTransform)
                painter.draw_rgb(box, tiles[unit][::-1])
                painter.drawRect(box)
            else:
                radius = min(size, style.px(5 if unit == count else 10))
                painter.setBrush(
                    QColor(style.faint) if unit == count else QColor(*shades[unit].tolist())
                )
                if column == last and diagram.output_colours:
                    painter.setBrush(QColor(diagram.output_colours[unit]))
                painter.drawEllipse(QPointF(x, y), radius, radius)
            if column == 0 and not diagram.input_ys:
                painter.draw_text(
                    QRectF(0, y - line / 2, x - size - 5, line),
                    self._unit_name(diagram, 0, unit),
                    RIGHT,
                    style.ink,
                )
            elif column == last:
                texts = diagram.names[last][unit].split("\n")
                for place, text in enumerate(texts):
                    top, left = y + (place - len(texts) / 2) * line, x + size + 5
                    area = QRectF(left, top, self.width() - left, line)
                    painter.draw_text(area, text, LEFT, style.ink)
        if unseen := count - int((self._drawn[column] < count).sum()):
            text, x = tr("{count:,} more").format(count=unseen), self.positions[column][0, 0]
            if not painter.fits(text, self.positions[1][0, 0] - self.positions[0][0, 0] - 6):
                text = f"+{unseen:,}"
            painter.draw_text(QRectF(x - 40, self.height() - line, 80, line), text, CENTRE)

    def tooltip_at(self, point: QPointF) -> str:
        if (diagram := self._diagram) is None:
            return ""
        if found := self._unit_at(point):
            column, unit = found
            value = np.append(diagram.values[column], 1)[unit]
            return f"{self._unit_name(diagram, column, unit)}\n{value:.6g}"
        if weight := self.weight_at(point):
            layer, i, j = weight
            ends = f"{self._unit_name(diagram, layer, i)} → {diagram.names[layer + 1][j]}"
            return f"{ends}\n{diagram.matrices[layer][i, j]:.6g}"
        return ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self._unit_at(event.position())
        if found and self._diagram and found[0] and found[1] < len(self._diagram.names[found[0]]):
            self.hovered.emit(None, (found[0] - 1, found[1]))
        else:
            self.hovered.emit(self.weight_at(event.position()), None)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None, None)

    def _is_laid_out(self) -> bool:
        """False between new data and its painting, when the positions are still the old ones."""
        names = self._diagram.names if self._diagram else ()
        fits = (
            units[-1] <= len(each) - (each is names[-1])
            for units, each in zip(self._drawn, names, strict=True)
        )
        return len(names) == len(self._drawn) > 0 and all(fits)

    def _unit_at(self, point: QPointF) -> tuple[int, int] | None:
        for column, positions in enumerate(self.positions if self._is_laid_out() else ()):
            distances = np.abs(positions - (point.x(), point.y())).max(axis=1)
            if distances.min() < theme.current().px(
                24 if 0 < column < len(self.positions) - 1 else 12
            ):
                return column, int(self._drawn[column][distances.argmin()])
        return None

    def weight_at(self, point: QPointF) -> WeightIndex | None:
        for layer in range(len(self.positions) - 1 if self._diagram and self._is_laid_out() else 0):
            assert self._diagram
            is_unit = self._drawn[layer + 1] < self._diagram.matrices[layer].shape[1]
            starts, ends = self.positions[layer], self.positions[layer + 1][is_unit]
            along = (point.x() - starts[0, 0]) / max(1, ends[0, 0] - starts[0, 0])
            gaps = np.abs(starts[:, 1:] + along * (ends[:, 1] - starts[:, 1:]) - point.y())
            if 0 < along < 1 and gaps.min() < theme.current().px(6):
                i, j = divmod(int(gaps.argmin()), len(ends))
                return layer, int(self._drawn[layer][i]), int(self._drawn[layer + 1][j])
        return None
