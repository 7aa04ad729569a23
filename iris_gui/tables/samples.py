"""The bundled tables, and generated ones that no straight line can fit."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job
from iris_gui.tables.drawing import DRAWING, STARTING_DOTS
from iris_gui.tables.reading.encoding import UTF_8
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import typed_source
from iris_gui.tables.table import ReadOptions, Table

BUNDLED = ("iris", "digits", "penguins", "wine", "cars")
POINTS_RANGE, MOST_NOISE = (20, 1_000), 0.5


class Scatter(NamedTuple):
    """The size and noise of a generated sample."""

    points: int = 400
    noise: float = 0.0
    """The standard deviation of the Gaussian noise, where the points span -1 to 1."""


def _xor(random: np.random.Generator, side: Numbers) -> Numbers:
    x, y = random.uniform(0.08, 1, (2, len(side)))
    sign = random.choice([-1, 1], len(side))
    return np.array([x * sign, y * sign * (1 - 2 * side)])


def _circles(random: np.random.Generator, side: Numbers) -> Numbers:
    radius = 0.45 * np.sqrt(random.random(len(side))) * (1 - side / 3) + 0.68 * side
    angle = random.uniform(0, 2 * np.pi, len(side))
    return np.array([radius * np.cos(angle), radius * np.sin(angle)])


def _spirals(random: np.random.Generator, side: Numbers) -> Numbers:
    radius = random.uniform(0.2, 1, len(side))
    angle = 2.25 * np.pi * radius + np.pi * side
    points = np.array([radius * np.cos(angle), radius * np.sin(angle)])
    return np.asarray(points + random.normal(0, 0.025, points.shape))


_SHAPES: dict[str, Callable[[np.random.Generator, Numbers], Numbers]] = {
    "xor": _xor,
    "circles": _circles,
    "spirals": _spirals,
}
GENERATED = (*_SHAPES, "curve")
SAMPLES = (*BUNDLED, *GENERATED, DRAWING)
_CURVE_S_OWN_NOISE = 0.15


def sample_text(name: str, scatter: Scatter | None = None) -> str:
    if name in BUNDLED:
        return files("iris_gui.data").joinpath(f"{name}.csv").read_text(encoding="utf-8")
    if name == DRAWING:
        return STARTING_DOTS
    points, noise = scatter or Scatter()
    random = np.random.default_rng(0)
    if name == "curve":
        x = random.uniform(-1, 1, points)
        y = np.sin(4 * x) + x / 2 + random.normal(0, _CURVE_S_OWN_NOISE + noise, points)
        return "\n".join(["x,y", *(f"{a:.4f},{b:.4f}" for a, b in zip(x, y, strict=True))])
    side = np.resize(np.array([0.0, 1.0]), points)
    x, y = _SHAPES[name](random, side) + random.normal(0, noise, (2, points))
    rows = (f"{a:.4f},{b:.4f},{'AB'[int(s)]}" for a, b, s in zip(x, y, side, strict=True))
    return "\n".join(["x,y,class", *rows])


def sample_table(name: str, scatter: Scatter | None = None) -> Job[Table]:
    source = typed_source(f"{name}.csv", sample_text(name, scatter), name)
    table = yield from read_table(source, ReadOptions(encoding=UTF_8))
    target = 0 if name == "penguins" else len(table.columns) - 1
    if name == "cars":
        table = table.with_columns(replace(table.columns[target], unit="mpg"))
    return replace(table, declared=replace(table.declared, target=target))
