"""A table of the user's sketches. Each has a line number, which edits never change.

A dataset needs a few rows of two classes. Until that many are drawn, blank rows stand in for them.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.tables.dataset import Dataset, TaskName, check_dataset
from iris_gui.tables.embedding.backbone import FEATURE_COUNT, SIDE, Pixels, feature_map
from iris_gui.tables.embedding.table import (
    CLASS_COLUMN,
    NAME_COLUMN,
    SKETCH,
    EmbeddedImage,
    embedded_images,
    image_table,
    pool_features,
)
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Table

MIN_CLASSES, MAX_CLASSES = 2, 8
MIN_SKETCHES = 2
"""Of each of MIN_CLASSES: one to train on, and one to test on."""

_PEN_WIDTH, _MARGIN = 8, 0.1
_OVERSAMPLING = 2
_BLANK = EmbeddedImage(np.ones(FEATURE_COUNT), b"")


class _Sketch(NamedTuple):
    line: int
    class_index: int
    image: EmbeddedImage


def render_strokes(strokes: Sequence[Numbers]) -> Pixels:
    """Draw strokes of (points, 2) in black on white: centred, and at one size with one pen."""
    from PIL import Image, ImageDraw  # Pillow would lengthen the launch

    side, radius = SIDE * _OVERSAMPLING, _PEN_WIDTH * _OVERSAMPLING // 2
    paper = Image.new("L", (side, side), "white")
    pen = ImageDraw.Draw(paper)
    points = np.concatenate(strokes) if strokes else np.zeros((1, 2))
    low, high = points.min(axis=0), points.max(axis=0)
    scale = side * (1 - 2 * _MARGIN) / ((high - low).max() or 1)
    for stroke in strokes:
        path = ((stroke - (low + high) / 2) * scale + side / 2).tolist()
        pen.line([(x, y) for x, y in path], "black", 2 * radius)
        for x, y in path:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), "black")
    return np.asarray(paper.reduce(_OVERSAMPLING).convert("RGB"))


def embed_strokes(strokes: Sequence[Numbers]) -> EmbeddedImage:
    from iris_gui.tables.embedding.pixels import encode_sketch

    pixels = render_strokes(strokes)
    return EmbeddedImage(pool_features(feature_map(pixels)), encode_sketch(pixels))


def sample_sketches() -> Job[Table]:
    """A few people's sketches, so that there is something to try at once."""
    stored = json.loads(files("iris_gui.data").joinpath("sketches.json").read_bytes())
    sketches: list[_Sketch] = []
    for class_index, drawings in enumerate(stored.values()):
        yield Progress(class_index / len(stored))
        for strokes in drawings:
            image = embed_strokes([np.array(stroke, float) for stroke in strokes])
            sketches.append(_Sketch(len(sketches) + 1, class_index, image))
    return _to_table(tuple(stored), sketches)


def is_sketchbook(dataset: Dataset) -> bool:
    return dataset.table.sample == SKETCH


def needs_sketches(dataset: Dataset) -> bool:
    """Whether it is a sketchbook with too few sketches to learn from."""
    return is_sketchbook(dataset) and not embedded_images(dataset.table)[-1].thumbnail


def with_sketch(dataset: Dataset, class_index: int, image: EmbeddedImage) -> Dataset:
    sketch = _Sketch(int(dataset.table.lines[-1]) + 1, class_index, image)
    return _to_dataset(dataset, dataset.classes, [*_sketches(dataset), sketch])


def without_sketches(dataset: Dataset, rows: Sequence[int]) -> Dataset:
    lines = set(dataset.table.lines[list(rows)].tolist())
    kept = [sketch for sketch in _sketches(dataset) if sketch.line not in lines]
    return _to_dataset(dataset, dataset.classes, kept)


def with_new_class(dataset: Dataset, name: str) -> Dataset:
    if len(dataset.classes) >= MAX_CLASSES:
        return dataset
    return _to_dataset(dataset, (*dataset.classes, name), _sketches(dataset))


def without_class(dataset: Dataset, class_index: int) -> Dataset:
    """Remove a class and its sketches."""
    if len(dataset.classes) <= MIN_CLASSES:
        return dataset
    classes = dataset.classes[:class_index] + dataset.classes[class_index + 1 :]
    kept = [
        sketch._replace(class_index=sketch.class_index - (sketch.class_index > class_index))
        for sketch in _sketches(dataset)
        if sketch.class_index != class_index
    ]
    return _to_dataset(dataset, classes, kept)


def _sketches(dataset: Dataset) -> list[_Sketch]:
    """Those in use, without the blank rows."""
    images, lines = embedded_images(dataset.table), dataset.table.lines
    return [
        _Sketch(int(lines[row]), int(dataset.targets[row]), images[row])
        for row in dataset.rows.tolist()
        if images[row].thumbnail
    ]


def _to_dataset(old: Dataset, classes: tuple[str, ...], sketches: list[_Sketch]) -> Dataset:
    counts = np.bincount([sketch.class_index for sketch in sketches], minlength=len(classes))
    if np.count_nonzero(counts >= MIN_SKETCHES) < MIN_CLASSES:
        first_line = int(old.table.lines[-1]) + 2
        blanks = enumerate([*range(MIN_CLASSES)] * MIN_SKETCHES, first_line)
        sketches = [*sketches, *(_Sketch(line, index, _BLANK) for line, index in blanks)]
    targets = np.array([sketch.class_index for sketch in sketches], float)
    excluded = {NAME_COLUMN: ExclusionReason.IDENTIFIER}
    table = _to_table(classes, sketches)
    return check_dataset(
        Dataset(table, (CLASS_COLUMN,), TaskName.CLASSIFICATION, targets, classes, excluded)
    )


def _to_table(classes: tuple[str, ...], sketches: list[_Sketch]) -> Table:
    lines, class_indices, images = zip(*sketches, strict=True)
    names = [f"#{line}" for line in lines]
    table = image_table(SKETCH, names, [classes[index] for index in class_indices], images)
    return replace(table, lines=np.array(lines, np.int32), sample=SKETCH)
