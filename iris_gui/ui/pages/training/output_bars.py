"""For each test row: a picture, a tick or a cross, and its outputs as bars."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from iris_gui.analysis.images.projections import interleave_classes
from iris_gui.arrays import Indices, Mask
from iris_gui.language import format_list, tr
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Canvas, Painter, arrow_step
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.markers import Marker, draw_marker
from iris_gui.ui.kit.text import named
from iris_gui.ui.task_views.view import OutputBarData

ImagePainter = Callable[[QPainter, int, QRectF], None]
_NO_ROW, _UNTITLED = -1, -1
_SHORTEST_NAME, _MIN_GROUP_WIDTH, _HEIGHT_FOR_TITLES = 70, 60, 70


class BarData(NamedTuple):
    """What `OutputBars` draws. The arrays have an entry per test row."""

    bars: OutputBarData
    errors: Mask
    markers: Sequence[Marker]
    marker_indices: Indices
    """Of each row's true target."""
    is_grouped: bool
    """If not, the classes take turns, and have no titles."""
    has_verdicts: bool = True
    """Whether rows are ticked and counted. With every weight 0 they all tie, so they are not."""


class BarGroup(NamedTuple):
    """The rows under one title, of which as many are in view as it has slots."""

    number: int
    slots: range
    members: Indices


def _spread_errors(members: Indices, errors: Mask) -> Indices:
    """Order rows so that any stretch has its fair share of errors, beginning with one."""
    keys, is_error = np.empty(len(members)), errors[members]
    for chosen, offset in ((is_error, 0.0), (~is_error, 0.5)):
        count = int(chosen.sum())
        keys[chosen] = (np.arange(count) + offset) / max(1, count)
    return members[np.argsort(keys, kind="stable")]


def _share_slots(sizes: Sequence[int], slots: int) -> list[int]:
    """Give each group as many slots as the others, but no more than it has rows."""
    shares = [0] * len(sizes)
    for done, group in enumerate(np.argsort(sizes, kind="stable").tolist()):
        shares[group] = min(sizes[group], max(1, slots // (len(sizes) - done)))
        slots -= shares[group]
    return shares


def _colour_groups(data: BarData, rows: Indices) -> list[tuple[str, Mask]]:
    """Each colour, and which of (rows, bars) have it. A bar for several classes is neutral."""
    shape = (len(rows), data.bars.outputs.shape[1])
    if data.bars.encoded_targets is None:
        indices = np.broadcast_to(np.arange(shape[1]), shape)
    elif len(data.bars.titles) == 1:  # a number
        indices = data.marker_indices[rows][:, None]
    else:
        return [(theme.current().faint, np.ones(shape, bool))]
    return [(data.markers[index].colour, indices == index) for index in np.unique(indices).tolist()]


class OutputBars(Canvas):
    """Every class is in view at once. Where not all rows fit, the classes scroll together."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("outputBars", tr("Outputs for each test row"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.describe: Callable[[int], str] = lambda row: ""
        self.groups: list[BarGroup] = []
        self._data: BarData | None = None
        self._draw_image: ImagePainter | None = None
        self._selected = np.zeros(0, np.intp)
        self._slots = np.zeros(0, np.intp)
        """The row in each slot. An empty slot separates groups."""
        self._scroll = named(QScrollBar(Qt.Orientation.Horizontal), "barsScroll", tr("Test rows"))
        self._scroll.valueChanged.connect(self._fill_slots)
        self.setLayout(vbox(None, self._scroll))

    def show_images(self, draw: ImagePainter | None) -> None:
        self._draw_image = draw
        self.invalidate_layers()

    def show_rows(self, data: BarData) -> None:
        self._data = data
        self._arrange()

    def show_selection(self, rows: Indices) -> None:
        is_other, self._selected = not np.array_equal(rows, self._selected), rows
        if is_other and len(rows) and self.slot_of(int(rows[0])) is None:
            self._scroll_to(int(rows[0]))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def slot_of(self, row: int) -> int | None:
        """None if the row is out of view."""
        return next(iter(np.flatnonzero(self._slots == row).tolist()), None)

    def x_of(self, slot: float) -> float:
        return slot * self._pitch

    def _arrange(self) -> None:
        if (data := self._data) is None:
            return
        (outputs, _, classes, _), style = data.bars, theme.current()
        available, (rows, bars) = max(1, self.width()), outputs.shape
        numbers = np.flatnonzero(np.bincount(classes)).tolist()
        if data.is_grouped and len(numbers) * style.px(_MIN_GROUP_WIDTH) <= available:
            members = {number: np.flatnonzero(classes == number) for number in numbers}
            roomy = style.px(max(20 if self._draw_image else 0, min(7, 3 + 20 / bars) * bars + 8))
        else:
            members = {_UNTITLED: interleave_classes(classes)}
            roomy = style.px(max(38, 3 * bars + 8))
        gaps = len(members) - 1
        narrowest = style.px(max(17 if self._draw_image else 9, 2 * bars + 3))
        fits = (rows + gaps) * narrowest <= available
        capacity = rows if fits else available // roomy - gaps

        self.groups, first = [], 0
        shares = _share_slots([len(each) for each in members.values()], capacity)
        for (number, own), share in zip(members.items(), shares, strict=True):
            if number != _UNTITLED and share < len(own):
                own = _spread_errors(own, data.errors)
            self.groups.append(BarGroup(number, range(first, first + share), own))
            first += share + 1
        self._pitch = available / (first - 1)
        self._scroll.setRange(0, max(len(each.members) - len(each.slots) for each in self.groups))
        self._scroll.setPageStep(max(shares))
        self._scroll.setVisible(self._scroll.maximum() > 0)
        self._fill_slots()

    def _fill_slots(self) -> None:
        self._slots = np.full(self.groups[-1].slots.stop, _NO_ROW)
        fraction = self._scroll.value() / max(1, self._scroll.maximum())
        for _, slots, members in self.groups:
            first = round(fraction * (len(members) - len(slots)))
            self._slots[slots] = members[first : first + len(slots)]
        self.update()

    def _scroll_to(self, row: int) -> None:
        for _, slots, members in self.groups:
            for place in np.flatnonzero(members == row).tolist():
                fraction = (place - len(slots) // 2) / max(1, len(members) - len(slots))
                self._scroll.setValue(round(fraction * self._scroll.maximum()))

    def summary(self) -> str:
        """The selected row, and then each group's score."""
        if (data := self._data) is None:
            return ""
        text, groups = tr("{name}: {right:,} of {count:,} right"), data.bars.groups
        scores = (
            text.format(name=name, right=np.sum(~data.errors[own]), count=own.sum())
            for number, name in enumerate(data.bars.titles)
            if (own := groups == number).any()
        )
        selected = [self.describe(row) for row in self._selected[:1].tolist()]
        return " ".join([*selected, format_list(scores)])

    def draw(self, painter: Painter) -> None:
        if (data := self._data) is None:
            return
        style, top = painter.style, 0.0
        bottom = self.height() - (self._scroll.height() if self._scroll.isVisible() else 0) - 2
        # A flower's colour names its class, if there is no room for more.
        has_room = not self._draw_image or bottom >= style.px(_HEIGHT_FOR_TITLES)
        if has_room and self.groups[0].number != _UNTITLED:
            top = painter.metrics.height()
        slots = np.flatnonzero(self._slots != _NO_ROW)
        lefts, rows = slots * self._pitch, self._slots[slots]
        side = min(self._pitch * 1.15, (bottom - top) * 0.42) if self._draw_image else 0
        ticks = top + side + style.px(5 if side else 7)

        def draw_images(painter: Painter) -> None:
            assert self._draw_image
            for left, row in zip(lefts.tolist(), rows.tolist(), strict=True):
                self._draw_image(painter, row, QRectF(left, top, self._pitch, side))

        def draw_verdicts(painter: Painter) -> None:
            for group in self.groups if top else ():
                left = self.x_of(group.slots.start)
                width = min((len(group.slots) + 0.9) * self._pitch, self.width() - left)
                self._draw_title(painter, data, group.number, QRectF(left, 0, width, top))
            if data.has_verdicts:
                self._draw_ticks(painter, lefts + self._pitch / 2, ticks, data.errors[rows])

        arrangement = self._slots.tobytes(), bottom
        if self._draw_image:
            self.draw_layer(painter, "images", draw_images, arrangement)
        verdicts = data.errors.tobytes(), data.bars.groups.tobytes(), data.has_verdicts
        self.draw_layer(painter, "verdicts", draw_verdicts, arrangement, verdicts)
        bars_top = ticks + style.px(7)
        self._draw_bars(
            painter, data, lefts, rows, QRectF(0, bars_top, 0, max(4, bottom - bars_top))
        )
        painter.set_stroke(style.ink, 1.5)
        for x in lefts[np.isin(rows, self._selected)].tolist() if len(self._selected) else ():
            painter.drawRoundedRect(QRectF(x, top + 1, self._pitch, bottom - top), 3, 3)

    def _draw_title(self, painter: Painter, data: BarData, number: int, area: QRectF) -> None:
        style, own, name = painter.style, data.bars.groups == number, data.bars.titles[number]
        counts = {"correct": int((own & ~data.errors).sum()), "total": int(own.sum())}
        detail = tr("{correct:,} of {total:,}").format(**counts) if data.has_verdicts else ""
        if len(data.bars.titles) > 1:
            middle = QPointF(area.left() + style.px(7), area.center().y())
            draw_marker(painter, data.markers[number], middle, style.px(9))
            area.setLeft(area.left() + style.px(17))
        # The count matters more than the end of a long name.
        gap, whole = style.px(8), painter.text_width(name)
        shortest = min(whole, style.px(_SHORTEST_NAME))
        if area.width() < shortest:
            return
        available = area.width() - gap - painter.text_width(detail)
        if available >= shortest:
            width = min(whole, available)
            painter.draw_text(area.adjusted(width + gap, 0, 0, 0), detail)
            area.setWidth(width)
        painter.draw_text(area, name, colour=style.ink)

    def _draw_ticks(self, painter: Painter, middles: np.ndarray, y: float, errors: Mask) -> None:
        style = painter.style
        r = min(style.px(3.8), self._pitch * 0.34)
        ticks, crosses = [], []
        for x in middles[~errors].tolist():
            ticks += [
                QLineF(x - r, y, x - r / 3, y + r * 0.8),
                QLineF(x - r / 3, y + r * 0.8, x + r, y - r),
            ]
        for x in middles[errors].tolist():
            crosses += [QLineF(x - r, y - r, x + r, y + r), QLineF(x - r, y + r, x + r, y - r)]
        for lines, colour, width in ((ticks, style.muted, 1.6), (crosses, style.wrong, 2.4)):
            painter.set_stroke(colour, width)
            painter.drawLines(lines)

    def _draw_bars(
        self, painter: Painter, data: BarData, lefts: np.ndarray, rows: Indices, area: QRectF
    ) -> None:
        style, outputs = painter.style, data.bars.outputs[rows]
        count = outputs.shape[1]
        bottom = area.bottom()
        height = area.height()
        step = max(1, int(min(style.px(14), self._pitch * 0.8 / count, (self._pitch - 3) / count)))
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
        fill(style.wash, xs, np.array(area.top()), height)
        for colour, chosen in _colour_groups(data, rows):
            heights = height * outputs[chosen]
            fill(colour, xs[chosen], bottom - heights, heights)
        if (targets := data.bars.encoded_targets) is not None:
            fill(style.ink, xs, bottom - height * targets[rows] - 1, style.px(2))
        painter.setRenderHint(painter.RenderHint.Antialiasing)

    def tooltip_at(self, point: QPointF) -> str:
        return "" if (row := self._row_at(point)) is None else self.describe(row)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position())) is not None:
            self.picked.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (step := arrow_step(event.key())[0]):
            super().keyPressEvent(event)
            return
        order = np.concatenate([group.members for group in self.groups])
        found = np.flatnonzero(np.isin(order, self._selected[:1]))
        place = int(found[0]) + step if len(found) else 0
        if 0 <= place < len(order):
            self.picked.emit(int(order[place]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta().x() or event.angleDelta().y()
        self._scroll.setValue(self._scroll.value() - round(turn / 40))

    def _row_at(self, point: QPointF) -> int | None:
        slot = int(point.x() // self._pitch)
        is_filled = 0 <= slot < len(self._slots) and self._slots[slot] != _NO_ROW
        return int(self._slots[slot]) if is_filled else None
