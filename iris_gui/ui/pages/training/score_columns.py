"""The score card's columns: for each output, weight times measurement, a total, and a bar."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from iris_gui.analysis.score_card import ScoreCard
from iris_gui.formatting import format_signed
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import list_values
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Canvas, Painter
from iris_gui.ui.kit.grid import GridView

IconPainter = Callable[[Painter, QPointF, float], None]
"""Draws a class's picture, given its centre and its radius."""
_GAP, _PADDING, _MIN_FONT_SIZE, _MAX_FONT_SIZE = 6, 5, 9, 16
_SIGN_WIDTH = 0.85
"""Of × and =, in font sizes."""
_HEIGHT_FOR_LARGE_ICONS = 70


class CardMetrics(NamedTuple):
    """Heights in pixels, which the card's two halves share so that their rows line up."""

    header: int
    pitch: int
    """Of a feature's row. The bias and the total have one such row each."""
    features: int
    footnote: int

    def top(self, row: float) -> float:
        return self.header + row * self.pitch


class ColumnHeading(NamedTuple):
    """What stands over an output's column."""

    title: str
    colour: str
    icons: Sequence[IconPainter]


class ColumnResult(NamedTuple):
    """What stands under an output's total."""

    bar: float
    text: str
    is_lit: bool
    badge: str = ""


class ScoreColumns(Canvas):
    """Paints the weights and their sums. `table` lies unseen over the weights, to edit them."""

    heading_clicked = Signal(int)

    def __init__(self, table: GridView) -> None:
        super().__init__("scoreColumns", tr("Points for each answer"))
        self.card: ScoreCard | None = None
        self.headings: Sequence[ColumnHeading] = ()
        self.results: Sequence[ColumnResult] = ()
        self.nudges: Mapping[tuple[int, int], float] = {}
        self.pointed: tuple[int, int] | None = None
        self.font_size, self._chip_fraction = _MIN_FONT_SIZE, 0.5
        self._footnote = ""
        self._metrics = CardMetrics(0, 1, 0, 0)
        self._has_sums = True
        self._table = table
        table.setParent(self)
        table.viewport().installEventFilter(self)
        table.setProperty("role", "bare")
        table.setShowGrid(False)
        table.setAutoScroll(False)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setMinimumSectionSize(1)
            header.hide()

    def set_metrics(self, metrics: CardMetrics) -> None:
        self._metrics = metrics
        rows = metrics.features + 1
        self._table.setGeometry(QRect(0, metrics.header, self.width(), rows * metrics.pitch))
        self.invalidate_layers()

    def show_headings(self, headings: Sequence[ColumnHeading]) -> None:
        self.headings = headings
        self.invalidate_layers()

    def show_sums(
        self,
        card: ScoreCard,
        results: Sequence[ColumnResult],
        nudges: Mapping[tuple[int, int], float],
        footnote: str,
        has_sums: bool,
    ) -> None:
        self._footnote = footnote
        self.card, self.results, self.nudges, self._has_sums = card, results, nudges, has_sums
        self.update()

    def summary(self) -> str:
        """Each column's total and result; or its weights, while the sums are left blank."""
        if (card := self.card) is None:
            return ""
        if not self._has_sums:
            return list_values(
                (heading.title, " ".join(f"{weight:g}" for weight in weights))
                for heading, weights in zip(self.headings, card.weights.T, strict=True)
            )
        columns = zip(self.headings, card.totals.tolist(), self.results, strict=True)
        return ", ".join(
            f"{heading.title} {format_signed(total, card.decimals)} {result.text}"
            for heading, total, result in columns
        )

    def point_at(self, cell: tuple[int, int] | None) -> None:
        if cell != self.pointed:
            self.pointed = cell
            self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.Paint

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_metrics(self._metrics)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < self._metrics.header and self.headings:
            self.heading_clicked.emit(int(event.position().x() * len(self.headings) / self.width()))

    def _chip_rect(self, cell: QRectF) -> QRectF:
        """Where the weight goes in a cell that reads "× weight = points"."""
        style = theme.current()
        inner = self._inner(cell)
        sign = style.px(_SIGN_WIDTH * self.font_size)
        height = min(cell.height() - style.px(5), style.px(1.75 * self.font_size))
        width = (inner.width() - 2 * sign) * self._chip_fraction
        return QRectF(inner.left() + sign, cell.center().y() - height / 2, width, height)

    def draw(self, painter: Painter) -> None:
        if (card := self.card) is None or not self.headings:
            return
        self._fit_font(painter, card)
        lit = [result.is_lit for result in self.results]
        self.draw_layer(
            painter, "ground", self._draw_ground, lit, self.font_size, self._chip_fraction
        )
        self._draw_weights_and_points(painter, card)
        for output in range(len(self.headings)):
            self._draw_total(painter, card, output)
        self._draw_results(painter)
        painter.set_font_size(10, bold=True)
        for (row, output), change in self.nudges.items():
            self._draw_nudge(painter, self._row_cell(row, output), change)
        if self._metrics.footnote:
            painter.set_font_size(12)
            if not painter.fits(self._footnote, self.width()):
                painter.set_font_size(10)
            below = QRectF(0, self._bottom + 1, self.width(), self._metrics.footnote - 1)
            painter.draw_text(below, self._footnote, RIGHT)

    def _cell(self, output: int, top: float, height: float) -> QRectF:
        width = self.width() / len(self.headings)
        return QRectF(output * width, top, width, height)

    def _row_cell(self, row: int, output: int) -> QRectF:
        return self._cell(output, self._metrics.top(row), self._metrics.pitch)

    def _inner(self, cell: QRectF) -> QRectF:
        style = theme.current()
        return cell.adjusted(style.px(_GAP + _PADDING), 0, -style.px(_PADDING), 0)

    @property
    def _bottom(self) -> float:
        return self.height() - self._metrics.footnote

    def _fit_font(self, painter: Painter, card: ScoreCard) -> None:
        """The largest at which every line fits. Sizes allow for growth, so that they keep still."""
        *rows, (biases, _) = zip(card.weights.tolist(), card.weight_decimals, strict=True)
        weights = [format_signed(weight, decimals) for row, decimals in rows for weight in row]
        weights += [format_signed(bias, card.decimals)[1:] for bias in biases]  # no × beside it
        points = [format_signed(each, card.decimals) for each in [*card.points.flat, *card.totals]]
        widest = [
            max([format_signed(usual, card.decimals), *texts], key=len)
            for usual, texts in ((-1, weights), (-10, points))
        ]
        available = self._inner(self._cell(0, 0, 1)).width()
        largest = min(_MAX_FONT_SIZE, int(0.57 * self._metrics.pitch / painter.style.scale))
        for size in range(max(largest, _MIN_FONT_SIZE), _MIN_FONT_SIZE - 1, -1):
            painter.set_font_size(size)
            chip, product = painter.text_width(widest[0]) + 7, painter.text_width(widest[1])
            if chip + product + 2 * painter.style.px(_SIGN_WIDTH * size) + 2 <= available:
                break
        self.font_size, self._chip_fraction = size, chip / (chip + product)

    def _draw_ground(self, painter: Painter) -> None:
        """All but the figures: each column's tint, signs and rule, and the headings."""
        style = painter.style
        painter.set_font_size(self.font_size)
        for output, (heading, result) in enumerate(zip(self.headings, self.results, strict=True)):
            panel = self._cell(output, 0, self._bottom).adjusted(style.px(_GAP), 0, 0, 0)
            painter.setPen(Qt.PenStyle.NoPen)
            colour = heading.colour if result.is_lit else style.faint
            painter.setBrush(theme.faded(colour, 0.17 if result.is_lit else 0.11))
            painter.drawRoundedRect(panel, 8, 8)
            for row in range(self._metrics.features):
                sign = self._inner(cell := self._row_cell(row, output))
                chip = self._chip_rect(cell)
                sign.setRight(chip.left())
                painter.draw_text(sign, "×", CENTRE)
                painter.draw_text(sign.translated(chip.right() - sign.left(), 0), "=", CENTRE)
            total = self._inner(self._row_cell(self._metrics.features + 1, output))
            painter.set_stroke(style.muted)
            painter.drawLine(total.topLeft(), total.topRight())
        self._draw_headings(painter)

    def _draw_headings(self, painter: Painter) -> None:
        style = painter.style
        is_tall = self._metrics.header >= style.px(_HEIGHT_FOR_LARGE_ICONS)
        line = style.px(17 if is_tall else 14)
        height = self._metrics.header - line
        for output, heading in enumerate(self.headings):
            area = self._inner(self._cell(output, 0, height))
            painter.set_font_size(15 if is_tall else 13, bold=True)
            if not painter.fits(heading.title, area.width()):
                painter.set_font_size(12, bold=True)
            width, count = painter.text_width(heading.title), len(heading.icons)
            if is_tall:
                side = float(height - painter.metrics.height() - style.px(6))
                first = QPointF(area.center().x() - side * (count - 1) / 2, side / 2 + style.px(4))
                area.setTop(height - painter.metrics.height())
            else:
                side = min(height - style.px(4), max(0, area.width() - width - 4) / count)
                left = area.center().x() - (width + count * side + 4) / 2
                first = QPointF(left + side / 2, height / 2 + 1)
                area.setLeft(max(area.left(), left + count * side + 4))
                area.setWidth(min(area.width(), width))
            for place, draw_icon in enumerate(heading.icons if side >= line else ()):
                draw_icon(painter, first + QPointF(place * side, 0), side / 2)
            painter.draw_text(area, heading.title, CENTRE, style.ink)

            cell = self._cell(output, height, line)
            chip = self._chip_rect(cell)
            painter.set_font_size(12 if is_tall else 10)
            over_chip = QRectF(chip.left() - 8, height, chip.width() + 16, line)
            painter.draw_text(over_chip, tr("weight"), CENTRE, style.positive)
            painter.draw_text(self._inner(cell), tr("points"), RIGHT)

    def _draw_weights_and_points(self, painter: Painter, card: ScoreCard) -> None:
        """The larger a positive weight, the deeper the colour of its chip."""
        style, weights = painter.style, card.weights
        strengths = 0.1 + 0.42 * weights / max(2.0, weights[:-1].max())
        strengths[-1] = 0.1
        colours = style.tinted(theme.rgb(style.positive), strengths * (weights > 0)).tolist()
        marked, current = {self.pointed, *self.nudges}, self._table.currentIndex()
        if self._table.hasFocus():
            marked.add((current.row(), current.column()))
        outline, no_outline = QPen(QColor(style.ink), 2), QPen(Qt.PenStyle.NoPen)
        painter.set_font_size(self.font_size)
        first = self._row_cell(0, 0)
        first_line, first_chip = self._inner(first), self._chip_rect(first)
        first_chip.adjust(0, 0, -style.px(2), 0)
        for row, output in np.ndindex(weights.shape):
            offset = QPointF(output * first.width(), row * first.height())
            line, chip = first_line.translated(offset), first_chip.translated(offset)
            if self._has_sums:
                points = format_signed(card.points.item(row, output), card.decimals)
                painter.draw_text(line, points, RIGHT, style.ink)
            if row == self._metrics.features:  # the bias may use the place of the ×
                chip.setLeft(line.left())
            painter.setPen(outline if (row, output) in marked else no_outline)
            painter.setBrush(QColor(*colours[row][output]))
            painter.drawRoundedRect(chip, 5, 5)
            line.setRight(chip.right() - style.px(3))
            weight = format_signed(weights.item(row, output), card.weight_decimals[row])
            painter.draw_text(line, weight, RIGHT, style.ink)

    def _draw_total(self, painter: Painter, card: ScoreCard, output: int) -> None:
        style = painter.style
        total = self._inner(self._row_cell(self._metrics.features + 1, output))
        painter.set_font_size(self.font_size + 1, bold=True)
        if self._has_sums:
            painter.draw_text(
                total, format_signed(card.totals[output], card.decimals), RIGHT, style.ink
            )
        if badge := self.results[output].badge:
            painter.set_font_size(11, bold=True)
            total.setRight(total.right() - style.px(4.2 * self.font_size))
            painter.draw_text(total, badge, colour=style.ink)

    def _draw_nudge(self, painter: Painter, cell: QRectF, change: float) -> None:
        """A tag at the weight's upper corner, where it hides no figure."""
        style, height = painter.style, painter.style.px(12)
        size = f"{abs(change):.2f}" if abs(change) >= 0.005 else f"{abs(change):.1g}"
        text = ("▲ " if change > 0 else "▼ ") + size
        chip = self._chip_rect(cell)
        top = max(cell.top() - height / 2, chip.top() - height + 3)
        tag = QRectF(
            chip.right() - style.px(2), top, painter.text_width(text) + style.px(8), height
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.ink))
        painter.drawRoundedRect(tag, height / 2, height / 2)
        painter.draw_text(tag, text, CENTRE, style.card)

    def _draw_results(self, painter: Painter) -> None:
        painter.set_font_size(self.font_size + 2, bold=True)
        figure = max(map(painter.text_width, ("100%", *(each.text for each in self.results))))
        for output in range(len(self.results)):
            self._draw_result(painter, output, figure)

    def _draw_result(self, painter: Painter, output: int, figure_width: int) -> None:
        style, result = painter.style, self.results[output]
        top = self._metrics.top(self._metrics.features + 2)
        area = self._inner(self._cell(output, top, self._bottom - top - style.px(4)))
        painter.set_font_size(self.font_size + 2 * result.is_lit, bold=result.is_lit)
        painter.draw_text(area, result.text, RIGHT, style.ink if result.is_lit else "")

        thickness, width = style.px(10), area.width() - figure_width - style.px(5)
        track = QRectF(area.left(), area.center().y() - thickness / 2, width, thickness)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, fraction in ((style.card, 1.0), (self.headings[output].colour, result.bar)):
            painter.setBrush(QColor(colour))
            filled = QRectF(track.left(), track.top(), fraction * width, thickness)
            painter.drawRoundedRect(filled, thickness / 2, thickness / 2)
