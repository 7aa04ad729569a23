"""A slider whose track shows what the prediction would be at each position."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPaintEvent

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Painter
from iris_gui.ui.kit.inputs import HANDLE_WIDTH, Slider
from iris_gui.ui.kit.layouts import reporting_exceptions

_THICKNESS, _STRIPE_PITCH = 9, 6


class Track(NamedTuple):
    """An entry for each of some evenly spaced positions, from the left end to the right."""

    colours: Sequence[str]
    abstains: Sequence[bool]
    heights: Sequence[float] = ()
    """From 0 to 1. With these, the track is a curve."""


class TrackSlider(Slider):
    """Its track is striped, or its curve is faint, where the model would abstain."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.track: Track | None = None

    def show_track(self, track: Track | None) -> None:
        if track != self.track:
            self.track = track
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with reporting_exceptions(), Painter(self) as painter:
            assert isinstance(painter, Painter)
            painter.apply_theme()
            style, radius = painter.style, painter.style.px(HANDLE_WIDTH) / 2
            area = QRectF(self.rect()).adjusted(radius, 0, -radius, 0)
            fraction, y = self.value() / self.maximum(), area.center().y()
            if self.track and self.track.heights:
                area.adjust(0, radius - 2, 0, 2 - radius)
                self._draw_curve(painter, area, self.track)
                height = self.track.heights[round(fraction * (len(self.track.heights) - 1))]
                y, radius = area.bottom() - height * area.height(), radius - 2
            else:
                thickness = style.px(_THICKNESS)
                band = QRectF(area.left(), y - thickness / 2, area.width(), thickness)
                self._draw_band(painter, band, self.track or Track([style.line], [False]))
            painter.set_stroke(style.ink, 2.5 if self.hasFocus() else 1.5)
            painter.setBrush(QColor(style.card))
            centre = QPointF(area.left() + fraction * area.width(), y)
            painter.drawEllipse(centre, radius - style.px(1), radius - style.px(1))

    def _draw_band(self, painter: Painter, band: QRectF, track: Track) -> None:
        style, outline = painter.style, QPainterPath()
        outline.addRoundedRect(band, band.height() / 2, band.height() / 2)
        # The first and the last entry lie on the band's ends, so half of each is cut off.
        step = band.width() / max(1, len(track.colours) - 1)
        left = band.left() - step / 2 * (len(track.colours) > 1)
        for (colour, abstains), run in groupby(zip(track.colours, track.abstains, strict=True)):
            width = step * len(list(run))
            painter.setClipRect(QRectF(left, band.top() - 1, width, band.height() + 2))
            painter.fillPath(outline, theme.faded(colour, 0.75) if abstains else QColor(colour))
            if abstains:
                pitch, slant = style.px(_STRIPE_PITCH), band.height()
                starts = range(int(left - slant) // pitch * pitch, int(left + width), pitch)
                painter.set_stroke(style.card, 1.6)
                painter.drawLines([QLineF(x, band.bottom(), x + slant, band.top()) for x in starts])
            left += width
        painter.setClipping(False)

    def _draw_curve(self, painter: Painter, area: QRectF, track: Track) -> None:
        style, step = painter.style, area.width() / (len(track.heights) - 1)
        points = [
            QPointF(area.left() + place * step, area.bottom() - height * area.height())
            for place, height in enumerate(track.heights)
        ]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(style.wash, 0.55))
        painter.drawRoundedRect(area.adjusted(-3, -3, 3, 3), 4, 4)
        for abstains, colour in ((True, style.line), (False, style.positive)):
            places = [i for i in range(1, len(points)) if track.abstains[i] == abstains]
            painter.set_stroke(colour, 2)
            painter.drawLines([QLineF(points[i - 1], points[i]) for i in places])
