"""Finds whatever is clipped, elided or overlapping in a window."""

from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QLabel,
    QTableView,
    QWidget,
)

from iris_gui.ui.kit.canvas import Canvas, Painter


def misfits(window):
    """A line for each."""
    found = []
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.window() is window and widget.width() and widget.height():
            name = widget.objectName() or widget.accessibleName() or type(widget).__name__
            checks = (_cut_off, _text_too_large, _overlapping_children, _table_text, _painted_text)
            found += [f"{name}: {fault}" for check in checks for fault in check(widget)]
    return found


def _scrolls(widget):
    while widget := widget.parentWidget():
        if isinstance(widget, QAbstractScrollArea) and widget.objectName() != "windowScroll":
            return True
    return False


def _cut_off(widget):
    if not _scrolls(widget) and not widget.parentWidget().rect().contains(widget.geometry()):
        yield "sticks out of its parent"


def _text_too_large(widget):
    if isinstance(widget, QLabel) and widget.text():
        metrics = widget.fontMetrics()
        if widget.wordWrap():
            room = QRect(QPoint(), widget.size())
            needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, widget.text()).size()
        else:
            needed = metrics.size(0, widget.text())
        if needed.width() > widget.width() + 1 or needed.height() > widget.height() + 1:
            yield f"no room for {widget.text()!r}"
    elif isinstance(widget, QAbstractButton) and widget.text():
        if (
            widget.sizeHint().width() > widget.width()
            or widget.sizeHint().height() > widget.height() + 1
        ):
            yield f"no room for {widget.text()!r}"
    elif isinstance(widget, QComboBox):
        needed = widget.fontMetrics().horizontalAdvance(widget.currentText())
        if needed > widget.width() - 26:
            yield f"no room for {widget.currentText()!r}"


def _overlapping_children(widget):
    if widget.layout() is None:
        return
    direct = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [each for each in direct if each.isVisible() and not each.isWindow()]
    for one, other in combinations(shown, 2):
        shared = one.geometry() & other.geometry()
        if shared.width() > 1 and shared.height() > 1:
            yield f"{one.objectName() or one} overlaps {other.objectName() or other}"


def _table_text(table):
    if not isinstance(table, QTableView):
        return
    model, header = table.model(), table.horizontalHeader()
    if (
        table.objectName() in ("weightTable", "stepTable", "perClass")
        and table.horizontalScrollBar().maximum()
    ):
        yield "has to be scrolled sideways"
    for column in range(min(12, model.columnCount())):
        name, room = (
            model.headerData(column, Qt.Orientation.Horizontal),
            table.columnWidth(column) - 6,
        )
        cells = (model.index(row, column).data() for row in range(min(8, model.rowCount())))
        too_wide = [text for text in cells if table.fontMetrics().horizontalAdvance(text) > room]
        too_wide += [name] * (header.fontMetrics().horizontalAdvance(name) > room)
        yield from (f"no room for {text!r}" for text in too_wide[:1])


def painted_texts(canvas):
    """Each text that the canvas paints, with the box that it inks, or None if it is elided."""
    written, write = [], Painter.draw_text

    def noting(
        painter,
        area,
        text,
        align=Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
        colour="",
    ):
        write(painter, area, text, align, colour)
        if painter.metrics.horizontalAdvance(text) > int(area.width()) + 1:
            written.append((text, None))
        elif text.strip():
            box = painter.boundingRect(area, align, text)
            inked = box.adjusted(1, box.height() * 0.2, -1, -box.height() * 0.2)
            written.append((text, painter.worldTransform().mapRect(inked)))

    canvas.invalidate_layers()
    with patch.object(Painter, "draw_text", noting):
        canvas.grab()
    return written


def _painted_text(canvas):
    if not isinstance(canvas, Canvas):
        return
    painted = painted_texts(canvas)
    yield from (f"elides {text!r}" for text, box in painted if box is None)
    written = [(text, box) for text, box in painted if box is not None]
    yield from (
        f"cuts off {text!r}" for text, box in written if not QRectF(canvas.rect()).contains(box)
    )
    for (one, box), (other, other_box) in combinations(written, 2):
        if box.intersects(other_box):
            yield f"{one!r} overlaps {other!r}"
