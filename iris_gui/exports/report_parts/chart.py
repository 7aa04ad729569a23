"""SVG charts of lines, dots, bars and areas."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from iris_gui.arrays import Numbers
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.exports.style import FAINT, MUTED, WASH
from iris_gui.formatting import nice_ceiling, nice_ticks
from iris_gui.language import tr

MAX_LINE_POINTS = 600
_HEIGHT, _TOP, _BOTTOM, _RIGHT = 240, 8, 40, 19
_LARGEST = 1e300
_ARROW = "M-9 0H0M-4 -3L0 0L-4 3"
Outline = tuple[ArrayLike, ArrayLike]


def format_tick(value: float) -> str:
    """Format a number for an axis or a table: in groups of digits, or with an exponent."""
    if value and not 1e-4 <= abs(value) < 1e7:
        return f"{value:.7g}"
    return f"{value:,.10g}" if abs(value) >= 10_000 else f"{value:.10g}"  # a year has no comma


def format_power_of_ten(power: float) -> str:
    return format_tick(10**power)


@dataclass(frozen=True)
class ChartAxis:
    """An axis's title, limits and tick format."""

    title: str
    low: float
    high: float
    formatter: Callable[[float], str] = format_tick
    min_step: float = 0.0
    max_ticks: int = 6
    places: list[float] | None = None
    """Where the ticks are, if not at round numbers."""

    @staticmethod
    def from_values(
        title: str, values: ArrayLike, formatter: Callable[[float], str] = format_tick
    ) -> "ChartAxis":
        """Return an axis that covers the finite values, with a small margin."""
        finite = np.asarray(values, float)[np.isfinite(values)].clip(-_LARGEST, _LARGEST)
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        margin = 0.04 * (high - low) or abs(low) / 10 or 1.0
        return ChartAxis(title, low - margin, high + margin, formatter)

    def ticks(self) -> list[float]:
        if self.places is not None:
            return self.places
        step = nice_ceiling(max((self.high - self.low) / self.max_ticks, self.min_step))
        return nice_ticks(self.low, self.high, self.max_ticks, step)

    def side_of(self, values: Numbers) -> Numbers:
        """Return -1 for values below the axis, 1 for those above it, and 0 for the others."""
        return np.asarray(1.0 * (values > self.high) - (values < self.low))

    def normalise(self, values: ArrayLike) -> Numbers:
        """Map values to fractions of the axis, clipped to [0, 1]."""
        inside = np.clip(np.asarray(values, float), self.low, self.high)
        return np.asarray((inside - self.low) / (self.high - self.low))


class Chart:
    """An SVG chart, by default half a page wide. Add series to it, then call `render`."""

    def __init__(
        self, x: ChartAxis, y: ChartAxis, height: float = _HEIGHT, width: float = svg.HALF_WIDTH
    ) -> None:
        self._x, self._y, self._height, self._width = x, y, height, width
        widest = max((svg.text_width(y.formatter(tick)) for tick in y.ticks()), default=0)
        self._left, self._right = 24 + widest, width - _RIGHT
        self._bottom = height - _BOTTOM
        self._elements: list[Markup] = []
        self._legend: list[Markup] = []
        self._has_arrows = False

    def line(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, name: str = "", dashes: str = "none"
    ) -> None:
        points = self._to_pixels(xs, ys)
        count = min(len(points), MAX_LINE_POINTS)
        indices = np.linspace(0, len(points) - 1, count).round().astype(int)
        pen: dict[str, str | float] = {"stroke": colour, "stroke_dasharray": dashes}
        pen |= {"stroke_width": 1.8 if dashes == "none" else 1.2, "fill": "none"}
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points[indices].tolist())
        self._elements.append(tag("polyline", points=path, stroke_linejoin="round", **pen))
        self._add_legend_entry(name, tag("path", d="M0 5H20", **pen))

    def reference_line(self, xs: ArrayLike, ys: ArrayLike, name: str = "") -> None:
        self.line(xs, ys, MUTED, name, "4 3")

    def scatter(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, name: str = "", radius: float = 2.4
    ) -> None:
        """Draw dots. A point beyond the axes becomes an arrow at their edge."""
        xs, ys = np.asarray(xs, float), np.asarray(ys, float)
        directions = np.column_stack([self._x.side_of(xs), -self._y.side_of(ys)])
        is_outside = directions.any(axis=1) & ~np.isnan(xs + ys)
        if is_outside.any():
            self._arrows(
                self._to_pixels(xs[is_outside], ys[is_outside]), directions[is_outside], colour
            )
        # Sorted by position, so that the order does not reveal which row a point is.
        points = sorted(self._to_pixels(xs[~is_outside], ys[~is_outside]).round(1).tolist())
        circles = (tag("circle", cx=x, cy=y, r=radius) for x, y in points)
        self._elements.append(tag("g", circles, fill=colour, fill_opacity=0.7))
        self._add_legend_entry(name, tag("circle", cx=10, cy=5, r=3, fill=colour))

    def bars(self, edges: Numbers, heights: Numbers, colour: str) -> None:
        starts = self._to_pixels(edges[:-1], heights)
        ends = self._to_pixels(edges[1:], heights)
        for (left, top), (right, _) in zip(starts.tolist(), ends.tolist(), strict=True):
            size = {"width": max(1, right - left - 1), "height": self._bottom - top}
            self._elements.append(tag("rect", x=left + 0.5, y=top, fill=colour, **size))

    def areas(
        self, outlines: Iterable[Outline], colour: str, name: str, opacity: float = 1
    ) -> None:
        """Fill polygons, each given by its xs and ys."""
        path = "".join(
            "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in self._to_pixels(*each).tolist()) + "Z"
            for each in outlines
        )
        self._elements.append(tag("path", d=path, fill=colour, fill_opacity=opacity))
        swatch = tag("rect", width=20, height=10, fill=colour, fill_opacity=opacity)
        self._add_legend_entry(name, swatch)

    def render(self) -> Content:
        if self._has_arrows:
            arrow = tag("path", d=_ARROW, transform="translate(15 5)", stroke=MUTED, fill="none")
            self._add_legend_entry(tr("off the scale"), arrow)
        name = f"{self._y.title} / {self._x.title}"
        image = svg.image(name, self._width, self._height, self._axis_elements(), self._elements)
        return [image, tag("div", self._legend, class_="legend") if self._legend else ""]

    def _arrows(self, tips: Numbers, directions: Numbers, colour: str) -> None:
        angles = np.degrees(np.arctan2(directions[:, 1], directions[:, 0]))
        for x, y, angle in sorted(np.column_stack([tips, angles]).round(1).tolist()):
            place = f"translate({x} {y}) rotate({angle})"
            self._elements.append(
                tag("path", d=_ARROW, transform=place, stroke=colour, fill="none")
            )
        self._has_arrows = True

    def _to_pixels(self, xs: ArrayLike, ys: ArrayLike) -> Numbers:
        across = self._left + (self._right - self._left) * self._x.normalise(xs)
        points = np.column_stack(
            [across, self._bottom - (self._bottom - _TOP) * self._y.normalise(ys)]
        )
        return points[~np.isnan(points).any(axis=1)]

    def _add_legend_entry(self, name: str, swatch: Markup) -> None:
        if name:
            self._legend.append(tag("span", tag("svg", swatch, width=20, height=10), name))

    def _axis_elements(self) -> Iterable[Markup]:
        x, y, left, right, bottom = self._x, self._y, self._left, self._right, self._bottom
        for tick in y.ticks():
            height = self._to_pixels([x.low], [tick])[0, 1]
            yield svg.line(left, height, right, height, WASH)
            yield svg.text(y.formatter(tick), left - 5, height, "end", MUTED)
        free_from = 0.0
        for tick in x.ticks():
            tick_x = self._to_pixels([tick], [y.low])[0, 0]
            half = svg.text_width(x.formatter(tick)) / 2
            yield svg.line(tick_x, bottom, tick_x, bottom + 4, FAINT)
            if free_from <= tick_x - half and tick_x + half <= self._width:
                yield svg.text(x.formatter(tick), tick_x, bottom + 13, fill=MUTED)
                free_from = tick_x + half + 4
        yield svg.line(left, bottom, right, bottom, FAINT)
        yield svg.text(svg.elide(x.title, right - left), (left + right) / 2, bottom + 31)
        yield svg.vertical_text(svg.elide(y.title, bottom), 8, (bottom + _TOP) / 2)
