"""SVG line charts, scatter plots and histograms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from iris_gui.arrays import Numbers
from iris_gui.exports.look import FAINT, MUTED, WASH
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.ticks import round_ticks, round_up

MOST_POINTS = 600
_HEIGHT, _TOP, _BOTTOM, _RIGHT = 240, 8, 40, 19
_LARGEST = 1e300


def plain_number(value: float) -> str:
    if value and not 1e-4 <= abs(value) < 1e7:
        return f"{value:.7g}"
    return f"{value:,.10g}" if abs(value) >= 10_000 else f"{value:.10g}"  # a year has no comma


def power_of_ten(power: float) -> str:
    return plain_number(10**power)


@dataclass(frozen=True)
class Axis:
    """An axis's title, limits and tick format."""

    title: str
    low: float
    high: float
    text_of: Callable[[float], str] = plain_number
    least_step: float = 0.0

    @staticmethod
    def around(
        title: str, values: ArrayLike, text_of: Callable[[float], str] = plain_number
    ) -> "Axis":
        """Return an axis that covers the finite values, with a small margin."""
        finite = np.asarray(values, float)[np.isfinite(values)].clip(-_LARGEST, _LARGEST)
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        margin = 0.04 * (high - low) or abs(low) / 10 or 1.0
        return Axis(title, low - margin, high + margin, text_of)

    def ticks(self) -> list[float]:
        step = round_up(max((self.high - self.low) / 6, self.least_step))
        return round_ticks(self.low, self.high, 6, step)

    def shares(self, values: ArrayLike) -> Numbers:
        """Map values to fractions of the axis, clipped to [0, 1]."""
        inside = np.clip(np.asarray(values, float), self.low, self.high)
        return np.asarray((inside - self.low) / (self.high - self.low))


class Chart:
    """A half-page SVG chart. Add series to it, then call `render`."""

    def __init__(self, x: Axis, y: Axis, height: float = _HEIGHT) -> None:
        self._x, self._y, self._height = x, y, height
        widest = max((svg.width_of(y.text_of(tick)) for tick in y.ticks()), default=0)
        self._left, self._right = 24 + widest, svg.HALF_WIDTH - _RIGHT
        self._floor = height - _BOTTOM
        self._marks: list[Markup] = []
        self._legend: list[Markup] = []

    def line(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, name: str = "", dashes: str = "none"
    ) -> None:
        points = self._points(xs, ys)
        kept = np.linspace(0, len(points) - 1, min(len(points), MOST_POINTS)).round().astype(int)
        pen: dict[str, str | float] = {"stroke": colour, "stroke_dasharray": dashes}
        pen |= {"stroke_width": 1.8 if dashes == "none" else 1.2, "fill": "none"}
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points[kept].tolist())
        self._marks.append(tag("polyline", points=path, stroke_linejoin="round", **pen))
        self._name(name, tag("path", d="M0 5H20", **pen))

    def guide(self, xs: ArrayLike, ys: ArrayLike, name: str = "") -> None:
        self.line(xs, ys, MUTED, name, "4 3")

    def dots(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, name: str = "", radius: float = 2.4
    ) -> None:
        # Sorted by position, so that the order does not reveal which row a point is.
        points = sorted(self._points(xs, ys).round(1).tolist())
        circles = (tag("circle", cx=x, cy=y, r=radius) for x, y in points)
        self._marks.append(tag("g", circles, fill=colour, fill_opacity=0.7))
        self._name(name, tag("circle", cx=10, cy=5, r=3, fill=colour))

    def bars(self, edges: Numbers, heights: Numbers, colour: str) -> None:
        starts = self._points(edges[:-1], heights)
        ends = self._points(edges[1:], heights)
        for (left, top), (right, _) in zip(starts.tolist(), ends.tolist(), strict=True):
            size = {"width": max(1, right - left - 1), "height": self._floor - top}
            self._marks.append(tag("rect", x=left + 0.5, y=top, fill=colour, **size))

    def drawn(self) -> Content:
        name = f"{self._y.title} / {self._x.title}"
        picture = svg.picture(name, svg.HALF_WIDTH, self._height, self._axes(), self._marks)
        return [picture, tag("div", self._legend, class_="legend") if self._legend else ""]

    def _points(self, xs: ArrayLike, ys: ArrayLike) -> Numbers:
        across = self._left + (self._right - self._left) * self._x.shares(xs)
        points = np.column_stack([across, self._floor - (self._floor - _TOP) * self._y.shares(ys)])
        return points[~np.isnan(points).any(axis=1)]

    def _name(self, name: str, sample: Markup) -> None:
        if name:
            self._legend.append(tag("span", tag("svg", sample, width=20, height=10), name))

    def _axes(self) -> Iterable[Markup]:
        x, y, left, right, floor = self._x, self._y, self._left, self._right, self._floor
        for tick in y.ticks():
            height = self._points([x.low], [tick])[0, 1]
            yield svg.rule(left, height, right, height, WASH)
            yield svg.text(y.text_of(tick), left - 5, height, "end", MUTED)
        free_from = 0.0
        for tick in x.ticks():
            place = self._points([tick], [y.low])[0, 0]
            half = svg.width_of(x.text_of(tick)) / 2
            yield svg.rule(place, floor, place, floor + 4, FAINT)
            if free_from <= place - half and place + half <= svg.HALF_WIDTH:
                yield svg.text(x.text_of(tick), place, floor + 13, fill=MUTED)
                free_from = place + half + 4
        yield svg.rule(left, floor, right, floor, FAINT)
        yield svg.text(svg.fitted(x.title, right - left), (left + right) / 2, floor + 31)
        yield svg.upright_text(svg.fitted(y.title, floor), 8, (floor + _TOP) / 2)
