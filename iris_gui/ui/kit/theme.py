"""Colours and sizes. A class has one colour and one shape; weights have their own scale."""

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPalette

from iris_gui.arrays import Floats
from iris_gui.exports import style

RESOURCES = Path(str(files("iris_gui.resources")))


@dataclass(frozen=True, eq=False)
class Theme:
    """The colours of the light or the dark theme, and the scale of all sizes."""

    ground: str
    card: str
    wash: str
    line: str
    faint: str
    muted: str
    ink: str
    loud: str
    notice: str
    flash: str
    wrong: str
    negative: str
    positive: str
    classes: tuple[str, ...]
    """Class colours, after Okabe and Ito's palette for colour blindness."""
    shades: tuple[str, ...]
    """The stops of the sequential colour map, from low values to high."""
    tint: float
    """The least strength of a class's colour on a map. More would turn muddy on a dark card."""
    scale: float = 1.0
    is_narrow: bool = False
    """Whether presenting has left so little width that pages must drop their side panels."""

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def shade_colours(self, fractions: Floats) -> Floats:
        """Map fractions in [0, 1] through the sequential colour map, to RGB of shape (..., 3)."""
        stops = np.array([rgb(colour) for colour in self.shades])
        positions = np.linspace(0, 1, len(stops))
        return np.stack([np.interp(fractions, positions, channel) for channel in stops.T], axis=-1)

    def tinted(self, colours: Floats, strength: Floats | float) -> NDArray[np.uint8]:
        """Blend RGB of shape (..., 3) with the card's colour: the card's at strength 0."""
        card = rgb(self.card)
        return np.asarray(card + np.asarray(strength)[..., None] * (colours - card), np.uint8)

    def weight_colours(self, fractions: Floats, strength: float = 1.0) -> NDArray[np.uint8]:
        """Map weights in [-1, 1] through the diverging colour map, to RGB of shape (..., 3)."""
        ends = np.where(fractions[..., None] < 0, rgb(self.negative), rgb(self.positive))
        return self.tinted(ends, strength * np.abs(fractions))

    def style_sheet(self, file: str = "style.qss") -> str:
        text = (RESOURCES / file).read_text(encoding="utf-8")
        text = re.sub(r"(\d+)px", lambda length: f"{self.px(int(length[1]))}px", text)
        return Template(text).substitute(vars(self), icons=(RESOURCES / "icons").as_posix())

    def palette(self) -> QPalette:
        palette = QPalette(QColor(self.card), QColor(self.ground))
        role = QPalette.ColorRole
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
    ground="#f1f3f6", card="#ffffff", wash=style.WASH, line="#d9dde5", faint=style.FAINT,
    muted=style.MUTED, ink=style.INK, loud=style.LOUD, notice="#fff1c9",
    flash="#ffe066", wrong="#c92a2a", negative="#d6336c", positive=style.ACCENT,
    classes=style.CLASS_COLOURS,
    shades=("#f3c63b", "#5cb874", "#21918c", "#31688e", "#2b2d6e"), tint=0.1,
)  # fmt: skip
DARK = Theme(
    ground="#12151c", card="#1d222c", wash="#2b323f", line="#394152", faint="#667085",
    muted="#a2abbb", ink="#eef1f6", loud="#dfe6f5", notice="#4a3f1c",
    flash="#7a6410", wrong="#ff8787", negative="#ff6b9d", positive="#9d83ff",
    classes=("#3d9fe0", "#f0ad1e", "#1fc396", "#de93bd", "#f0762b",
             "#9ad8fb", "#f0e442", "#b58a62", "#4d909f", "#aab6c8"),
    shades=("#fde725", "#7ad151", "#22a884", "#2a8fb8", "#5468d4"), tint=0.05,
)  # fmt: skip
_current = LIGHT


def current() -> Theme:
    return _current


def set_current(dark: bool, scale: float, is_narrow: bool) -> Theme:
    global _current
    _current = _scaled(dark, scale, is_narrow)
    return _current


@cache
def _scaled(dark: bool, scale: float, is_narrow: bool) -> Theme:
    return replace(DARK if dark else LIGHT, scale=scale, is_narrow=is_narrow)


@cache
def rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), float)


def faded(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result
