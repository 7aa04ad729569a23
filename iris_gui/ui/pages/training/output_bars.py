"""For each test row: a picture, a tick or a cross, and its outputs as bars."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from iris_gui.arrays import Indices, Marks
from iris_gui.language import tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Brush, Canvas, arrow_step
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.marks import Mark, draw_mark
from iris_gui.ui.kit.text import named
from iris_gui.ui.task_views.view import Gauges

MISTAKES, EVERY_ROW = -1, -2
DrawPicture = Callable[[QPainter, int, QRectF], None]
_SHORTEST_NAME = 70


class Tested(NamedTuple):
    gauges: Gauges
    misses: Marks
    marks: Sequence[Mark]
    kinds: Indices
    """(rows,) Which of `marks` each row really is."""
    order: Indices | None = None
    """With this, the rows stay in one order whatever the answers, and have no titles."""


class Group(NamedTuple):
    number: int
    """One of the gauges' groups, MISTAKES or EVERY_ROW."""
    slots: range
    """Its places along the axis. An empty place separates groups."""
    members: Indices


def _grouped(keys: Indices) -> list[Group]:
    order = np.argsort(keys.astype(np.int16), kind="stable")
    groups, slot = [], 0
    for number, members in enumerate(np.split(order, np.cumsum(np.bincount(keys + 1))), MISTAKES):
        if len(members):
            groups.append(Group(number, range(slot, slot + len(members)), members))
            slot += len(members) + 1
    return groups


class OutputBars(Canvas):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("outputBars", tr("Outputs for each test row"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe: Callable[[int], str] = lambda row: ""
        self.groups: list[Group] = []
        self._tested: Tested | None = None
        self._draw_picture: DrawPicture | None = None
        self._selected = np.zeros(0, np.intp)
        self._pictured: object = None
        self._scroll = named(QScrollBar(Qt.Orientation.Horizontal), "barsScroll", tr("Test rows"))
        self._scroll.valueChanged.connect(lambda: self.update())
        self.setLayout(vbox(None, self._scroll))

    def show_pictures(self, draw: DrawPicture | None) -> None:
        self._draw_picture, self._pictured = draw, None

    def show_rows(self, tested: Tested) -> None:
        self._tested = tested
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
        if self._tested is None:
            return
        (outputs, _, groups, titles), look = self._tested.gauges, theme.current()
        room, (rows, bars) = max(1, self.width()), outputs.shape
        narrowest = look.px(max(18 if self._draw_picture else 9, 2 * bars + 3))
        fits = (rows + len(titles) - 1) * narrowest <= room
        if self._tested.order is None:
            self.groups = _grouped(
                groups if fits else np.where(self._tested.misses, MISTAKES, groups)
            )
            roomy: float = max(narrowest, look.px(min(7, 3 + 20 / bars) * bars + 8))
        else:
            self.groups = [Group(EVERY_ROW, range(rows), self._tested.order)]
            roomy = room / max(1, room // look.px(max(38, 3 * bars + 8)))
        slots = self.groups[-1].slots.stop
        self._pitch = room / slots if fits else min(room, roomy)
        visible = int(room / self._pitch + 1e-6)
        self._scroll.setRange(0, max(0, slots - visible))
        self._scroll.setPageStep(visible)
        self._scroll.setVisible(not fits)

    def draw(self, brush: Brush) -> None:
        if self._tested is None:
            return
        look = brush.look
        line = brush.metrics.height() if self._tested.order is None else look.px(3)
        first = self._scroll.value()
        last = first + self._scroll.pageStep()
        slots: list[int] = []
        members: list[int] = []
        for group in self.groups:
            if shown := range(max(first, group.slots.start), min(last, group.slots.stop)):
                room = min((len(shown) + 0.9) * self._pitch, self.width() - self.x_of(shown[0]))
                self._draw_title(
                    brush, self._tested, group, QRectF(self.x_of(shown[0]), 0, room, line)
                )
                slots += shown
                members += group.members[shown[0] - group.slots.start :][: len(shown)].tolist()
        lefts = self.x_of(0) + np.array(slots) * self._pitch
        rows = np.array(members, np.intp)
        bottom = self.height() - (self._scroll.height() if self._scroll.isVisible() else 0) - 3
        side = min(self._pitch * 1.15, (bottom - line) * 0.42) if self._draw_picture else 0
        if self._draw_picture:
            self._draw_pictures(
                brush, self._draw_picture, lefts, members, QRectF(0, line, self._pitch, side)
            )
        verdicts = line + side + look.px(9)
        self._draw_verdicts(brush, lefts + self._pitch / 2, verdicts, self._tested.misses[rows])
        top = verdicts + look.px(11)
        self._draw_bars(brush, self._tested, lefts, rows, QRectF(0, top, 0, max(4, bottom - top)))
        brush.stroke(look.ink, 1.5)
        for x in lefts[np.isin(rows, self._selected)].tolist():
            brush.drawRoundedRect(QRectF(x, line, self._pitch, bottom - line + 2), 3, 3)

    def _draw_title(self, brush: Brush, tested: Tested, group: Group, area: QRectF) -> None:
        if group.number == EVERY_ROW:
            return
        if group.number == MISTAKES:
            name, detail = tr("Mistakes"), f"{len(group.members):,}"
        else:
            own, name = tested.gauges.groups == group.number, tested.gauges.titles[group.number]
            counts = {"correct": int((own & ~tested.misses).sum()), "total": int(own.sum())}
            detail = tr("{correct:,} of {total:,}").format(**counts)
            if len(tested.gauges.titles) > 1:
                middle = QPointF(area.left() + brush.look.px(7), area.center().y())
                draw_mark(brush, tested.marks[group.number], middle, brush.look.px(9))
                area.setLeft(area.left() + brush.look.px(17))
        # The count matters more than the end of a long name.
        gap, whole = brush.look.px(8), brush.width_of(name)
        shortest = min(whole, brush.look.px(_SHORTEST_NAME))
        if area.width() < shortest:
            return
        room = area.width() - gap - brush.width_of(detail)
        if room >= shortest:
            width = min(whole, room)
            brush.write(area.adjusted(width + gap, 0, 0, 0), detail)
            area.setWidth(width)
        brush.write(area, name, colour=brush.look.ink)

    def _draw_pictures(
        self, brush: Brush, draw: DrawPicture, lefts: np.ndarray, rows: list[int], box: QRectF
    ) -> None:
        def draw_all(brush: Brush) -> None:
            for left, row in zip(lefts.tolist(), rows, strict=True):
                draw(brush, row, box.translated(left, 0))

        if self._pictured != (arrangement := (rows, lefts.tolist(), box)):
            self._pictured = arrangement
            self._layers.clear()
        self.draw_layer(brush, "pictures", draw_all)

    def _draw_verdicts(self, brush: Brush, middles: np.ndarray, y: float, misses: Marks) -> None:
        look = brush.look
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
            brush.stroke(colour, width)
            brush.drawLines(lines)

    def _draw_bars(
        self, brush: Brush, tested: Tested, lefts: np.ndarray, rows: Indices, area: QRectF
    ) -> None:
        look, outputs, ideal = brush.look, tested.gauges.outputs[rows], tested.gauges.ideal[rows]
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
            brush.setBrush(QColor(colour))
            brush.drawRects([QRectF(x, y, width, h) for x, y, h in boxes.tolist() if h > 0.3])

        brush.setPen(Qt.PenStyle.NoPen)
        brush.setRenderHint(brush.RenderHint.Antialiasing, False)
        fill(look.wash, xs, np.array(area.top()), height)
        # A bar that stands for one class has its colour. Any other has that of its row's class.
        own = np.arange(count) if count == len(tested.marks) else tested.kinds[rows][:, None]
        kinds = np.broadcast_to(own, outputs.shape)
        for kind in np.unique(kinds).tolist():
            heights = height * outputs[kinds == kind]
            fill(tested.marks[kind].colour, xs[kinds == kind], bottom - heights, heights)
        fill(look.ink, xs, bottom - height * ideal - 1, look.px(2))
        brush.setRenderHint(brush.RenderHint.Antialiasing)

    def tip_at(self, point: QPointF) -> str:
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
