"""The light theme's colours and marker shapes, shared by the window and the HTML exports."""

import math

INK, MUTED, FAINT = "#1b2230", "#5f6979", "#a3abb9"
WASH, LOUD = "#e8ebf0", "#1f2a44"
WRONG, ACCENT = "#d6336c", "#6741d9"
CLASS_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00",
    "#56b4e9", "#b5ab14", "#7a5230", "#1d4f5c", "#8c9bb0",
)  # fmt: skip


def _polygon_vertices(count: int, rotation: float, *radii: float) -> list[tuple[float, float]]:
    vertices = []
    for i in range(count):
        angle, radius = 2 * math.pi * (i + rotation) / count, radii[i % len(radii)]
        vertices.append((radius * math.sin(angle), -radius * math.cos(angle)))
    return vertices


POLYGONS = (
    _polygon_vertices(4, 0.5, 0.63),
    _polygon_vertices(3, 0, 0.68),
    _polygon_vertices(4, 0, 0.64),
    _polygon_vertices(3, 0.5, 0.68),
    _polygon_vertices(10, 0, 0.7, 0.33),
    _polygon_vertices(5, 0, 0.57),
)
"""The vertices of the marker shapes after the circle, each about one unit across."""

CLASS_SHAPES = (
    "M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0Z",
    *("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in each) + "Z" for each in POLYGONS),
)
"""The marker shapes as SVG paths. With ten colours, they give seventy distinct markers."""
