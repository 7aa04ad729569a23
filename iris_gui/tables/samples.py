"""The bundled tables, and generated ones that no straight line can fit."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job
from iris_gui.tables.drawing import DRAWING, STARTING_DOTS
from iris_gui.tables.embedding.sketches import sample_sketches
from iris_gui.tables.embedding.table import PHOTOS, SKETCH
from iris_gui.tables.letters import LETTERS, names_table
from iris_gui.tables.reading.encoding import UTF_8
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import image_source, source_from_text
from iris_gui.tables.table import ReadOptions, Table

BUNDLED = ("iris", "digits", "penguins", "wine", "cars")
POINTS_RANGE, MAX_NOISE = (20, 1_000), 0.5


class GeneratorOptions(NamedTuple):
    """The size and noise of a generated sample."""

    points: int = 400
    noise: float = 0.0
    """The standard deviation of the Gaussian noise, where the points span -1 to 1."""


def _xor(random: np.random.Generator, labels: Numbers) -> Numbers:
    x, y = random.uniform(0.08, 1, (2, len(labels)))
    sign = random.choice([-1, 1], len(labels))
    return np.array([x * sign, y * sign * (1 - 2 * labels)])


def _circles(random: np.random.Generator, labels: Numbers) -> Numbers:
    radius = 0.45 * np.sqrt(random.random(len(labels))) * (1 - labels / 3) + 0.68 * labels
    angle = random.uniform(0, 2 * np.pi, len(labels))
    return np.array([radius * np.cos(angle), radius * np.sin(angle)])


def _spirals(random: np.random.Generator, labels: Numbers) -> Numbers:
    radius = random.uniform(0.2, 1, len(labels))
    angle = 2.25 * np.pi * radius + np.pi * labels
    points = np.array([radius * np.cos(angle), radius * np.sin(angle)])
    return np.asarray(points + random.normal(0, 0.025, points.shape))


_SHAPES: dict[str, Callable[[np.random.Generator, Numbers], Numbers]] = {
    "xor": _xor,
    "circles": _circles,
    "spirals": _spirals,
}
GENERATED = (*_SHAPES, "curve")
SAMPLES = (*BUNDLED, *GENERATED, DRAWING, PHOTOS, SKETCH, LETTERS)
_CURVE_BASE_NOISE = 0.15


def _bundled_text(name: str) -> str:
    return files("iris_gui.data").joinpath(f"{name}.csv").read_text(encoding="utf-8")


def sample_text(name: str, options: GeneratorOptions | None = None) -> str:
    if name == "digits":  # two files, since their licences differ
        return _bundled_text(name) + _bundled_text("pen_digits").partition("\n")[2]
    if name in BUNDLED:
        return _bundled_text(name)
    if name == DRAWING:
        return STARTING_DOTS
    points, noise = options or GeneratorOptions()
    random = np.random.default_rng(0)
    if name == "curve":
        x = random.uniform(-1, 1, points)
        y = np.sin(4 * x) + x / 2 + random.normal(0, _CURVE_BASE_NOISE + noise, points)
        return "\n".join(["x,y", *(f"{a:.4f},{b:.4f}" for a, b in zip(x, y, strict=True))])
    labels = np.resize(np.array([0.0, 1.0]), points)
    x, y = _SHAPES[name](random, labels) + random.normal(0, noise, (2, points))
    rows = (f"{a:.4f},{b:.4f},{'AB'[int(s)]}" for a, b, s in zip(x, y, labels, strict=True))
    return "\n".join(["x,y,class", *rows])


def sample_table(name: str, options: GeneratorOptions | None = None) -> Job[Table]:
    if name == LETTERS:
        return names_table()
    if name == SKETCH:
        return (yield from sample_sketches())
    if name == PHOTOS:
        folder = image_source([Path(str(files("iris_gui.data") / PHOTOS))])
        return (yield from read_table(replace(folder, sample=PHOTOS)))
    source = source_from_text(f"{name}.csv", sample_text(name, options), name)
    table = yield from read_table(source, ReadOptions(encoding=UTF_8))
    target = 0 if name == "penguins" else len(table.columns) - 1
    if name == "cars":
        table = table.with_columns(replace(table.columns[target], unit="mpg"))
    return replace(table, declared=replace(table.declared, target=target))
