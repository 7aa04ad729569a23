"""A slice through the network's decisions: two features vary, and the rest are held."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from iris_gui.learning.activations import Floats
from iris_gui.learning.exercise import Exercise, evenly
from iris_gui.learning.model import Model
from iris_gui.tables.table import Indices, Numbers

_GRID_WORK = 25_000_000


@dataclass(frozen=True, eq=False)
class Slice:
    spans: tuple[tuple[float, float], ...]
    """The range of the horizontal feature, then of the vertical."""
    side: int
    inputs: Floats
    """(side x side, inputs + 1), a grid row after another."""


def span_of(exercise: Exercise, feature: int) -> tuple[float, float]:
    """The range to draw: the training rows with a margin, or every word."""
    encoder = exercise.encoder
    if not encoder.is_number[feature]:
        return -0.5, len(exercise.dataset.features[feature].levels) - 0.5
    low, high = np.clip(encoder.range_of(feature), -1e30, 1e30).tolist()
    margin = 0.1 * (high - low) or 1.0
    return low - margin, high + margin


def make_slice(model: Model, pair: tuple[int, int], held: Numbers) -> Slice:
    """A grid as fine as this network can answer within a frame."""
    exercise, encoder = model.exercise, model.exercise.encoder
    work = model.network.weight_count + 30 * sum(model.network.sizes)
    side = int(np.clip(np.sqrt(_GRID_WORK / work), 12, 160))
    spans = tuple(span_of(exercise, feature) for feature in pair)
    inputs = np.tile(encoder.encode(held[None]), (side, side, 1))
    for axis, (feature, (low, high)) in enumerate(zip(pair, spans, strict=True)):
        line = np.tile(held, (side, 1))
        centres = low + (np.arange(side) + 0.5) / side * (high - low)
        line[:, feature] = centres if encoder.is_number[feature] else np.rint(centres)
        columns = np.flatnonzero(encoder.feature == feature)
        inputs[:, :, columns] = np.expand_dims(encoder.encode(line)[:, columns], axis)
    return Slice(spans, side, inputs.reshape(side * side, -1))


def regions(model: Model, grid: Slice) -> tuple[Indices, Floats]:
    """(side, side) twice: the class at each point, and how firmly it leads, from 0 to 1."""
    outputs, classes = model.respond(grid.inputs)
    codes = model.codes
    if len(codes) == outputs.shape[1]:
        closeness = 2 * outputs.T
    else:
        closeness = 2 * codes @ outputs.T - np.square(codes).sum(axis=1)[:, None]
    points = np.arange(len(classes))
    lead = closeness[classes, points]
    closeness[classes, points] = -np.inf
    lead = (lead - closeness.max(axis=0)) / np.square(codes[0] - codes[1]).sum()
    return classes.reshape(grid.side, -1), np.clip(lead, 0, 1).reshape(grid.side, -1)


def telling_pair(exercise: Exercise) -> tuple[int, int]:
    """The two features in which a training row's nearest neighbours most often share its class."""
    dataset, encoder = exercise.dataset, exercise.encoder
    rows = evenly(len(exercise.train_rows), 250)
    values, labels = dataset.values(exercise.train_rows[rows]), exercise.train_labels[rows]
    values = np.clip(np.where(np.isnan(values), encoder.typical(), values), -1e100, 1e100)
    values = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-300)
    members = labels == np.unique(labels)[:, None]
    between = (np.square(members @ values) / members.sum(axis=1)[:, None]).sum(axis=0)
    # Numbers make a better picture than words, so words come last.
    ranked = np.lexsort((-between, ~encoder.is_number))
    shortlist = sorted(ranked[: int(np.clip(encoder.is_number.sum(), 2, 7))].tolist())
    gaps = {f: np.square(values[:, f, None] - values[:, f], dtype=np.float32) for f in shortlist}
    alike = labels[:, None] == labels

    def agreement(pair: tuple[int, int]) -> float:
        nearness = 1 / (0.02 + gaps[pair[0]] + gaps[pair[1]]) ** 2
        np.fill_diagonal(nearness, 1e-30)
        return float(((nearness * alike).sum(axis=1) / nearness.sum(axis=1)).mean())

    return max(combinations(shortlist, 2), key=agreement, default=(0, 0))
