"""Colours and sizes. A class has one colour and one shape; weights have their own scale."""

import math
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPalette, QPixmap, QPolygonF

from iris_gui.learning.activations import Floats

RESOURCES = Path(str(files("iris_gui.resources")))


@dataclass(frozen=True, eq=False)
class Theme:
    ground: str
    card: str
    wash: str
    line: str
    faint: str
    muted: str
    ink: str
    loud: str
    notice: str
    negative: str
    positive: str
    classes: tuple[str, ...]
    """After Okabe and Ito, whose colours stay apart in colour blindness."""
    scale: float = 1.0

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def class_colour(self, index: int, alpha: float = 1.0) -> QColor:
        return faded(self.classes[index % len(self.classes)], alpha)

    def weight_colours(self, shares: Floats, strength: float = 1.0) -> NDArray[np.uint8]:
        """(..., 3) RGB for weights from -1 to 1, fading to the card's colour at 0."""
        ends = np.where(shares[..., None] < 0, rgb(self.negative), rgb(self.positive))
        mix = strength * np.abs(shares[..., None])
        return np.asarray(rgb(self.card) + mix * (ends - rgb(self.card)), np.uint8)

    def style_sheet(self) -> str:
        text = (RESOURCES / "style.qss").read_text(encoding="utf-8")
        text = re.sub(r"(\d+)px", lambda length: f"{self.px(int(length[1]))}px", text)
        return Template(text).substitute(vars(self), icons=(RESOURCES / "icons").as_posix())

    def palette(self) -> QPalette:
        palette, role = QPalette(QColor(self.card), QColor(self.ground)), QPalette.ColorRole
        for roles, colour in (
            ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), self.ink),
            ((role.Base, role.AlternateBase), self.card),
            ((role.Highlight,), self.line),
            ((role.PlaceholderText,), self.faint),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        return palette


LIGHT = Theme(
    ground="#f1f3f6", card="#ffffff", wash="#e8ebf0", line="#d9dde5", faint="#a3abb9",
    muted="#5f6979", ink="#1b2230", loud="#1f2a44", notice="#fff1c9",
    negative="#d6336c", positive="#6741d9",
    classes=("#0072b2", "#e69f00", "#009e73", "#56b4e9", "#d55e00",
             "#cc79a7", "#b5ab14", "#7a5230", "#1d4f5c", "#8c9bb0"),
)  # fmt: skip
DARK = Theme(
    ground="#12151c", card="#1d222c", wash="#2b323f", line="#394152", faint="#667085",
    muted="#a2abbb", ink="#eef1f6", loud="#dfe6f5", notice="#4a3f1c",
    negative="#ff6b9d", positive="#9d83ff",
    classes=("#3d9fe0", "#f0ad1e", "#1fc396", "#9ad8fb", "#f0762b",
             "#de93bd", "#f0e442", "#b58a62", "#4d909f", "#aab6c8"),
)  # fmt: skip
GREY = "#7d8696"
"""For icons: it shows on both."""
_current = LIGHT


def current() -> Theme:
    return _current


def use(dark: bool, scale: float) -> Theme:
    global _current
    _current = _scaled(dark, scale)
    return _current


@cache
def _scaled(dark: bool, scale: float) -> Theme:
    return replace(DARK if dark else LIGHT, scale=scale)


def rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), float)


def faded(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


@cache
def marker(index: int) -> QPainterPath:
    """The class's shape, about one unit across. Seven shapes and ten colours make seventy pairs."""
    path = QPainterPath()
    if index % 7 == 0:
        path.addEllipse(QPointF(0, 0), 0.5, 0.5)
        return path
    corners, turn, radii = [
        (4, 0.5, [0.63]), (3, 0, [0.68]), (4, 0, [0.64]),
        (3, 0.5, [0.68]), (10, 0, [0.7, 0.33]), (5, 0, [0.57]),
    ][index % 7 - 1]  # fmt: skip
    points = []
    for i in range(corners):
        angle, radius = 2 * math.pi * (i + turn) / corners, radii[i % len(radii)]
        points.append(QPointF(radius * math.sin(angle), -radius * math.cos(angle)))
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


def draw_marker(painter: QPainter, index: int, centre: QPointF, size: float) -> None:
    painter.save()
    painter.translate(centre)
    painter.scale(size, size)
    painter.fillPath(marker(index), _current.class_colour(index))
    painter.restore()


def class_icon(index: int) -> QIcon:
    return _class_icon(index % 70, _current)


@cache
def _class_icon(index: int, look: Theme) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, index, QPointF(32, 34), 38)
    return QIcon(pixmap)


@cache
def icon(name: str, colour: str = GREY) -> QIcon:
    shape = QIcon(str(RESOURCES / "icons" / f"{name}.svg"))
    result = QIcon(_tinted(shape, QColor(colour)))
    result.addPixmap(_tinted(shape, faded(colour, 0.3)), QIcon.Mode.Disabled)
    return result


def _tinted(shape: QIcon, colour: QColor) -> QPixmap:
    pixmap = shape.pixmap(QSize(96, 96), 1.0)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), colour)
    return pixmap
