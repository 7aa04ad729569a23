"""Plot markers: the colour and shape that stand for a class or a numeric value."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from iris_gui.exports.style import CLASS_SHAPES, POLYGONS
from iris_gui.ui.kit import theme


class Marker(NamedTuple):
    """A colour, and an index into `CLASS_SHAPES`."""

    colour: str
    shape: int = 0


def class_marker(index: int) -> Marker:
    colours = theme.current().classes
    return Marker(colours[index % len(colours)], index % len(CLASS_SHAPES))


def draw_marker(
    painter: QPainter, marker: Marker, centre: QPointF, size: float, edge_colour: str = ""
) -> None:
    painter.save()
    painter.translate(centre)
    painter.scale(size, size)
    painter.setBrush(QColor(marker.colour))
    painter.setPen(QPen(QColor(edge_colour), 0.13) if edge_colour else QPen(Qt.PenStyle.NoPen))
    painter.drawPath(_marker_path(marker.shape))
    painter.restore()


@lru_cache(maxsize=512)
def marker_pixmap(
    marker: Marker, size: int, edge_colour: str = "", pixel_ratio: float = 1.0
) -> QPixmap:
    """Return the marker centred in a pixmap twice its size, which is quicker to draw many times."""
    pixmap = QPixmap(round(2 * size * pixel_ratio), round(2 * size * pixel_ratio))
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, marker, QPointF(size, size), size, edge_colour)
    return pixmap


@lru_cache(maxsize=256)
def marker_icon(marker: Marker) -> QIcon:
    return QIcon(marker_pixmap(marker, 40).copy(8, 6, 64, 64))


@cache
def _marker_path(index: int) -> QPainterPath:
    path = QPainterPath()
    if index:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in POLYGONS[index - 1]]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(0, 0), 0.5, 0.5)
    return path
