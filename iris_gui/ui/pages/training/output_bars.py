"""For each test row: a picture, a tick or a cross, and its outputs as bars."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from iris_gui.arrays import Indices, Mask
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Canvas, Painter, arrow_step
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.markers import Marker, draw_marker
from iris_gui.ui.kit.text import named
from iris_gui.ui.task_views.view import OutputBarData

MISTAKES, EVERY_ROW = -1, -2
ImagePainter = Callable[[QPainter, int, QRectF], None]
_SHORTEST_NAME = 70


class BarData(NamedTuple):
    gauges: OutputBarData
    misses: Mask
    marks: Sequence[Marker]
    kinds: Indices
    """(rows,) Which of `marks` each row really is."""
    order: Indices | None = None
    """With this, the rows stay in one order whatever the answers, and have no titles."""


class BarGroup(NamedTuple):
    number: int
    """One of the gauges' groups, MISTAKES or EVERY_ROW."""
    slots: range
    """Its places along the axis. An empty place separates groups."""
    members: Indices


def _grouped(keys: Indices) -> list[BarGroup]:
    order = np.argsort(keys.astype(np.int16), kind="stable")
    groups, slot = [], 0
    for number, members in enumerate(np.split(order, np.cumsum(np.bincount(keys + 1))), MISTAKES):
        if len(members):
            groups.append(BarGroup(number, range(slot, slot + len(members)), members))
            slot += len(members) + 1
    return groups


class OutputBars(Canvas):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("outputBars", tr("Outputs for each test row"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe: Callable[[int], str] = lambda row: ""
        self.groups: list[BarGroup] = []
        self._data: BarData | None = None
        self._draw_image: ImagePainter | None = None
        self._selected = np.zeros(0, np.intp)
        self._pictured: object = None
        self._scroll = named(QScrollBar(Qt.Orientation.Horizontal), "barsScroll", tr("Test rows"))
        self._scroll.valueChanged.connect(lambda: self.update())
        self.setLayout(vbox(None, self._scroll))

    def show_images(self, draw: ImagePainter | None) -> None:
        self._draw_image, self._pictured = draw, None

    def show_rows(self, data: BarData) -> None:
        self._data = data
        self._arrange()
        self.update()

    def show_selection(self, rows: Indices) -> None:
        is_other, self._selected = not np.array_equal(rows, self._selected), rows
        slot = self.slot_of(int(rows[0])) if len(rows) and is_other else None
        if slot is not None and not 0 <= slot - self._scroll.value() < self._scroll.pageStep():
            self._scroll.setValue(slot - self._scroll.pageStep() // 2)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def slot_of(self, row: int) -> int | None:
        for group in self.groups:
            for at in np.flatnonzero(group.members == row).tolist():
                return group.slots[int(at)]
        return None

    def x_of(self, slot: float) -> float:
        return (slot - self._scroll.value()) * self._pitch

    def _arrange(self) -> None:
        """By group while all fit. Otherwise it scrolls, and the mistakes come first."""
        if self._data is None:
            return
        (outputs, _, groups, titles), look = self._data.gauges, theme.current()
        available, (rows, bars) = max(1, self.width()), outputs.shape
        narrowest = look.px(max(18 if self._draw_image else 9, 2 * bars + 3))
        fits = (rows + len(titles) - 1) * narrowest <= available
        if self._data.order is None:
            self.groups = _grouped(
                groups if fits else np.where(self._data.misses, MISTAKES, groups)
            )
            roomy: float = max(narrowest, look.px(min(7, 3 + 20 / bars) * bars + 8))
        else:
            self.groups = [BarGroup(EVERY_ROW, range(rows), self._data.order)]
            roomy = available / max(1, available // look.px(max(38, 3 * bars + 8)))
        slots = self.groups[-1].slots.stop
        self._pitch = available / slots if fits else min(available, roomy)
        visible = int(available / self._pitch + 1e-6)
        self._scroll.setRange(0, max(0, slots - visible))
        self._scroll.setPageStep(visible)
        self._scroll.setVisible(not fits)

    def draw(self, painter: Painter) -> None:
        if self._data is None:
            return
        look = painter.look
        line = painter.metrics.height() if self._data.order is None else look.px(3)
        first = self._scroll.value()
        last = first + self._scroll.pageStep()
        slots: list[int] = []
        members: list[int] = []
        for group in self.groups:
            if shown := range(max(first, group.slots.start), min(last, group.slots.stop)):
                available = min(
                    (len(shown) + 0.9) * self._pitch, self.width() - self.x_of(shown[0])
                )
                self._draw_title(
                    painter, self._data, group, QRectF(self.x_of(shown[0]), 0, available, line)
                )
                slots += shown
                members += group.members[shown[0] - group.slots.start :][: len(shown)].tolist()
        lefts = self.x_of(0) + np.array(slots) * self._pitch
        rows = np.array(members, np.intp)
        bottom = self.height() - (self._scroll.height() if self._scroll.isVisible() else 0) - 3
        side = min(self._pitch * 1.15, (bottom - line) * 0.42) if self._draw_image else 0
        if self._draw_image:
            self._draw_images(
                painter, self._draw_image, lefts, members, QRectF(0, line, self._pitch, side)
            )
        verdicts = line + side + look.px(9)
        self._draw_ticks(painter, lefts + self._pitch / 2, verdicts, self._data.misses[rows])
        top = verdicts + look.px(11)
        self._draw_bars(painter, self._data, lefts, rows, QRectF(0, top, 0, max(4, bottom - top)))
        painter.set_stroke(look.ink, 1.5)
        for x in lefts[np.isin(rows, self._selected)].tolist():
            painter.drawRoundedRect(QRectF(x, line, self._pitch, bottom - line + 2), 3, 3)

    def _draw_title(self, painter: Painter, data: BarData, group: BarGroup, area: QRectF) -> None:
        if group.number == EVERY_ROW:
            return
        if group.number == MISTAKES:
            name, detail = tr("Mistakes"), f"{len(group.members):,}"
        else:
            own, name = data.gauges.groups == group.number, data.gauges.titles[group.number]
            counts = {"correct": int((own & ~data.misses).sum()), "total": int(own.sum())}
            detail = tr("{correct:,} of {total:,}").format(**counts)
            if len(data.gauges.titles) > 1:
                middle = QPointF(area.left() + painter.look.px(7), area.center().y())
                draw_marker(painter, data.marks[group.number], middle, painter.look.px(9))
                area.setLeft(area.left() + painter.look.px(17))
        # The count matters more than the end of a long name.
        gap, whole = painter.look.px(8), painter.text_width(name)
        shortest = min(whole, painter.look.px(_SHORTEST_NAME))
        if area.width() < shortest:
            return
        available = area.width() - gap - painter.text_width(detail)
        if available >= shortest:
            width = min(whole, available)
            painter.draw_text(area.adjusted(width + gap, 0, 0, 0), detail)
            area.setWidth(width)
        painter.draw_text(area, name, colour=painter.look.ink)

    def _draw_images(
        self, painter: Painter, draw: ImagePainter, lefts: np.ndarray, rows: list[int], box: QRectF
    ) -> None:
        def draw_all(painter: Painter) -> None:
            for left, row in zip(lefts.tolist(), rows, strict=True):
                draw(painter, row, box.translated(left, 0))

        if self._pictured != (arrangement := (rows, lefts.tolist(), box)):
            self._pictured = arrangement
            self._layers.clear()
        self.draw_layer(painter, "pictures", draw_all)

    def _draw_ticks(self, painter: Painter, middles: np.ndarray, y: float, misses: Mask) -> None:
        look = painter.look
        r = min(look.px(4.5), self._pitch * 0.34)
        ticks, crosses = [], []
        for x in middles[~misses].tolist():
            ticks += [
                QLineF(x - r, y, x - r / 3, y + r * 0.8),
                QLineF(x - r / 3, y + r * 0.8, x + r, y - r),
            ]
        for x in middles[misses].tolist():
            crosses += [QLineF(x - r, y - r, x + r, y + r), QLineF(x - r, y + r, x + r, y - r)]
        for lines, colour, width in ((ticks, look.muted, 1.6), (crosses, look.wrong, 2.4)):
            painter.set_stroke(colour, width)
            painter.drawLines(lines)

    def _draw_bars(
        self, painter: Painter, data: BarData, lefts: np.ndarray, rows: Indices, area: QRectF
    ) -> None:
        look, outputs, targets = (
            painter.look,
            data.gauges.outputs[rows],
            data.gauges.encoded_targets[rows],
        )
        count = outputs.shape[1]
        bottom = area.bottom()
        height = area.height()
        step = max(1, int(min(look.px(14), self._pitch * 0.8 / count, (self._pitch - 3) / count)))
        width = step - (step > 3)
        xs = np.rint(lefts + (self._pitch - step * count) / 2)[:, None] + np.arange(count) * step

        def fill(
            colour: str, across: np.ndarray, tops: np.ndarray, heights: np.ndarray | float
        ) -> None:
            boxes = np.column_stack(
                [each.ravel() for each in np.broadcast_arrays(across, tops, heights)]
            )
            painter.setBrush(QColor(colour))
            painter.drawRects([QRectF(x, y, width, h) for x, y, h in boxes.tolist() if h > 0.3])

        painter.setPen(Qt.PenStyle.NoPen)
        painter.setRenderHint(painter.RenderHint.Antialiasing, False)
        fill(look.wash, xs, np.array(area.top()), height)
        # A bar that stands for one class has its colour. Any other has that of its row's class.
        own = np.arange(count) if count == len(data.marks) else data.kinds[rows][:, None]
        kinds = np.broadcast_to(own, outputs.shape)
        for kind in np.unique(kinds).tolist():
            heights = height * outputs[kinds == kind]
            fill(data.marks[kind].colour, xs[kinds == kind], bottom - heights, heights)
        fill(look.ink, xs, bottom - height * targets - 1, look.px(2))
        painter.setRenderHint(painter.RenderHint.Antialiasing)

    def tooltip_at(self, point: QPointF) -> str:
        return "" if (row := self._row_at(self._slot_at(point))) is None else self.describe(row)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(self._slot_at(event.position()))) is not None:
            self.picked.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (step := arrow_step(event.key())[0]):
            super().keyPressEvent(event)
            return
        slot = self.slot_of(int(self._selected[0])) if len(self._selected) else None
        tries = map(self._row_at, [0] if slot is None else [slot + step, slot + 2 * step])
        if (row := next((each for each in tries if each is not None), None)) is not None:
            self.picked.emit(row)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta().x() or event.angleDelta().y()
        self._scroll.setValue(self._scroll.value() - round(turn / 40))

    def _slot_at(self, point: QPointF) -> int:
        return int(point.x() // self._pitch) + self._scroll.value()

    def _row_at(self, slot: int) -> int | None:
        inside = (group for group in self.groups if slot in group.slots)
        return next((int(group.members[slot - group.slots.start]) for group in inside), None)
