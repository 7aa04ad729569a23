"""The network as units and lines: a line's width is its weight's size, and its colour the sign."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPen

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.language import tr
from iris_gui.state.focus import Unit, Weight
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, LEFT, RIGHT, Brush, Canvas
from iris_gui.words.names import source_name

_SMALLEST_PITCH, _LARGEST_PITCH = 24, 72
_SMALLEST_GAP, _ORDINARY_NAME = 48, 130


class Wiring(NamedTuple):
    """What a `Diagram` draws. The lists have an entry per column of units, inputs first."""

    names: Sequence[Sequence[str]]
    matrices: Sequence[Floats]
    """Between the columns: (units + 1, units), the bias last."""
    values: Sequence[Floats]
    """What each unit holds now. The darker a unit, the larger its value."""
    tiles: Sequence[NDArray[np.uint8]] = ()
    """For hidden columns, (units, lines, points, 3): a small map of what each responds to."""


class Diagram(Canvas):
    """Draws as many units as fit, and the strongest weights between them."""

    pointed = Signal(object, object)
    """A Weight or None, and a Unit or None."""

    def __init__(self, name: str) -> None:
        super().__init__(name, tr("Network diagram"))
        self.setMouseTracking(True)
        self.places: list[Numbers] = []
        self._wiring: Wiring | None = None
        self._drawn: list[Indices] = []
        """For each column, the units that have room. The bias counts as the last."""
        self._weight: Weight | None = None
        self._unit: Unit | None = None

    def show_wiring(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self.update()

    def show_pointing(self, weight: Weight | None, unit: Unit | None) -> None:
        self._weight, self._unit = weight, unit
        self.update()

    def draw(self, brush: Brush) -> None:
        if (wiring := self._wiring) is None:
            return
        brush.type_size(12)
        sizes = self._lay_out(brush, wiring)
        for layer in range(len(wiring.matrices)):
            self._draw_lines(brush, wiring, layer, sizes)
        for column, size in enumerate(sizes):
            self._draw_units(brush, wiring, column, size)

    def _name_of(self, wiring: Wiring, column: int, unit: int) -> str:
        return source_name(wiring.names[column], unit)

    def _lay_out(self, brush: Brush, wiring: Wiring) -> list[float]:
        """Position the units, and return each column's half-width."""
        look, last = brush.look, len(wiring.names) - 1
        height = self.height() - brush.metrics.height() - 2
        room = max(2, int(height / look.px(_SMALLEST_PITCH)))
        self._drawn = []
        for column, names in enumerate(wiring.names):
            has_bias = column < last
            units = np.arange(min(len(names), room - has_bias))
            if self._unit and self._unit[0] == column - 1 and self._unit[1] > units[-1]:
                units[-1] = self._unit[1]
            self._drawn.append(np.append(units, len(names)) if has_bias else units)
        pitches = [min(look.px(_LARGEST_PITCH), height / len(units)) for units in self._drawn]
        # Long names give way, so that the layers stay apart.
        spare = (self.width() - look.px(_SMALLEST_GAP) * (last + 0.5)) / 2
        widest = min(self.width() * 0.43, max(look.px(_ORDINARY_NAME), spare))
        self._margins = []
        for column in (0, last):
            titles = (self._name_of(wiring, column, unit) for unit in self._drawn[column])
            self._margins.append(min(widest, max(map(brush.width_of, titles)) + 8))
        gap = (self.width() - sum(self._margins)) / (last + 0.5)
        sizes = [
            min(pitch * 0.43, gap * 0.25, look.px(30 if wiring.tiles and 0 < c < last else 10))
            for c, pitch in enumerate(pitches)
        ]
        across = np.linspace(
            self._margins[0] + sizes[0], self.width() - self._margins[1] - sizes[-1], last + 1
        )
        self.places = [
            np.column_stack(
                [np.full(len(u), x), height / 2 + (np.arange(len(u)) - (len(u) - 1) / 2) * pitch]
            )
            for x, u, pitch in zip(across, self._drawn, pitches, strict=True)
        ]
        return sizes

    def _draw_lines(self, brush: Brush, wiring: Wiring, layer: int, sizes: list[float]) -> None:
        look, sources = brush.look, self._drawn[layer]
        targets = self._drawn[layer + 1][self._drawn[layer + 1] < wiring.matrices[layer].shape[1]]
        weights = np.clip(
            np.nan_to_num(wiring.matrices[layer][np.ix_(sources, targets)]), -1e30, 1e30
        )
        is_few = weights.size <= 40
        # Widths are to one scale until a weight outgrows it, so that growth can be seen.
        shares = np.abs(weights) / max(4.0 if is_few else 1.0, np.abs(weights).max())
        starts = self.places[layer].tolist()
        ends = self.places[layer + 1].tolist()
        for flat in np.argsort(shares.ravel())[-60:].tolist():
            i, j = divmod(flat, len(targets))
            share = float(shares[i, j])
            own = (layer, int(sources[i]), int(targets[j]))
            is_chosen = own == self._weight or (layer, own[2]) == self._unit
            is_dim = (self._weight or self._unit) and not is_chosen
            colour = look.negative if weights[i, j] < 0 else look.positive
            strength = (
                1.0 if own == self._weight else (0.35 + 0.55 * share) * (0.3 if is_dim else 1)
            )
            brush.setPen(
                QPen(
                    theme.faded(colour, strength),
                    (0.8 + share * (6 if is_few else 2.5)) * look.scale,
                )
            )
            brush.drawLine(QLineF(*starts[i], *ends[j]))

    def _draw_units(self, brush: Brush, wiring: Wiring, column: int, size: float) -> None:
        look = brush.look
        last = len(self.places) - 1
        count = len(wiring.names[column])
        values = np.nan_to_num(np.append(wiring.values[column], 1.0))
        shades = look.tinted(theme.rgb(look.ink), 0.8 * np.abs(values) / np.abs(values).max())
        line = brush.metrics.height()
        tiles = wiring.tiles[column - 1] if wiring.tiles and 0 < column < last else ()
        for unit, (x, y) in zip(
            self._drawn[column].tolist(), self.places[column].tolist(), strict=True
        ):
            is_chosen = (column - 1, unit) == self._unit
            brush.stroke(look.ink if is_chosen else look.muted, 2.5 if is_chosen else 1)
            if unit < len(tiles):
                box = QRectF(x - size, y - size, 2 * size, 2 * size)
                brush.setRenderHint(brush.RenderHint.SmoothPixmapTransform)
                brush.pixels(box, tiles[unit][::-1])
                brush.drawRect(box)
            else:
                radius = min(size, look.px(5 if unit == count else 10))
                brush.setBrush(
                    QColor(look.faint) if unit == count else QColor(*shades[unit].tolist())
                )
                brush.drawEllipse(QPointF(x, y), radius, radius)
            if column == 0:
                brush.write(
                    QRectF(0, y - line / 2, x - size - 5, line),
                    self._name_of(wiring, 0, unit),
                    RIGHT,
                    look.ink,
                )
            elif column == last:
                area = QRectF(x + size + 5, y - line / 2, self.width() - x - size - 5, line)
                brush.write(area, wiring.names[last][unit], LEFT, look.ink)
        if unseen := count - int((self._drawn[column] < count).sum()):
            text, x = f"+{unseen:,}", self.places[column][0, 0]
            brush.write(QRectF(x - 40, self.height() - line, 80, line), text, CENTRE)

    def tip_at(self, point: QPointF) -> str:
        if (wiring := self._wiring) is None:
            return ""
        if found := self._unit_at(point):
            column, unit = found
            value = np.append(wiring.values[column], 1)[unit]
            return f"{self._name_of(wiring, column, unit)}\n{value:.6g}"
        if weight := self.weight_at(point):
            layer, i, j = weight
            ends = f"{self._name_of(wiring, layer, i)} → {wiring.names[layer + 1][j]}"
            return f"{ends}\n{wiring.matrices[layer][i, j]:.6g}"
        return ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self._unit_at(event.position())
        if found and self._wiring and found[0] and found[1] < len(self._wiring.names[found[0]]):
            self.pointed.emit(None, (found[0] - 1, found[1]))
        else:
            self.pointed.emit(self.weight_at(event.position()), None)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None, None)

    def _is_laid_out(self) -> bool:
        """False between new data and its painting, when the positions are still the old ones."""
        names = self._wiring.names if self._wiring else ()
        fits = (
            units[-1] <= len(each) - (each is names[-1])
            for units, each in zip(self._drawn, names, strict=True)
        )
        return len(names) == len(self._drawn) > 0 and all(fits)

    def _unit_at(self, point: QPointF) -> tuple[int, int] | None:
        for column, places in enumerate(self.places if self._is_laid_out() else ()):
            distances = np.abs(places - (point.x(), point.y())).max(axis=1)
            if distances.min() < theme.current().px(
                24 if 0 < column < len(self.places) - 1 else 12
            ):
                return column, int(self._drawn[column][distances.argmin()])
        return None

    def weight_at(self, point: QPointF) -> Weight | None:
        for layer in range(len(self.places) - 1 if self._wiring and self._is_laid_out() else 0):
            assert self._wiring
            is_unit = self._drawn[layer + 1] < self._wiring.matrices[layer].shape[1]
            starts, ends = self.places[layer], self.places[layer + 1][is_unit]
            along = (point.x() - starts[0, 0]) / max(1, ends[0, 0] - starts[0, 0])
            gaps = np.abs(starts[:, 1:] + along * (ends[:, 1] - starts[:, 1:]) - point.y())
            if 0 < along < 1 and gaps.min() < theme.current().px(6):
                i, j = divmod(int(gaps.argmin()), len(ends))
                return layer, int(self._drawn[layer][i]), int(self._drawn[layer + 1][j])
        return None
