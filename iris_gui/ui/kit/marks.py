"""Plot markers: the colour and shape that stand for a class or a numeric value."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from iris_gui.exports.look import CLASS_SHAPES, POLYGONS
from iris_gui.ui.kit import theme


class Mark(NamedTuple):
    """A colour, and an index into `CLASS_SHAPES`."""

    colour: str
    shape: int = 0


def class_mark(index: int) -> Mark:
    colours = theme.current().classes
    return Mark(colours[index % len(colours)], index % len(CLASS_SHAPES))


def draw_mark(painter: QPainter, mark: Mark, centre: QPointF, size: float, rim: str = "") -> None:
    painter.save()
    painter.translate(centre)
    painter.scale(size, size)
    painter.setBrush(QColor(mark.colour))
    painter.setPen(QPen(QColor(rim), 0.13) if rim else QPen(Qt.PenStyle.NoPen))
    painter.drawPath(_outline(mark.shape))
    painter.restore()


@lru_cache(maxsize=512)
def stamp(mark: Mark, size: int, rim: str = "", density: float = 1.0) -> QPixmap:
    """Return the marker centred in a pixmap twice its size, which is quicker to draw many times."""
    pixmap = QPixmap(round(2 * size * density), round(2 * size * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_mark(painter, mark, QPointF(size, size), size, rim)
    return pixmap


@lru_cache(maxsize=256)
def mark_icon(mark: Mark) -> QIcon:
    return QIcon(stamp(mark, 40).copy(8, 6, 64, 64))


@cache
def _outline(index: int) -> QPainterPath:
    path = QPainterPath()
    if index:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in POLYGONS[index - 1]]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(0, 0), 0.5, 0.5)
    return path
