"""A slice through the network's answers: one or two features vary, and the rest follow."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.network.learner import Runs
from iris_gui.tables.drawing import is_drawing
from iris_gui.tasks.task import Task
from iris_gui.training.inputs.scaling import middle_and_spread
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

Span = tuple[float, float]
_GRID_WORK, _VALUES_LOOKED_AT = 12_000_000, 400_000
FAR_OUT = 12
"""Quartile distances from the median. A row beyond that does not stretch a picture."""


@dataclass(frozen=True, eq=False)
class Plane:
    """What the other features are taken to be, wherever the chosen ones are."""

    features: tuple[int, ...]
    base: Numbers
    slopes: Numbers
    """(chosen features, all features)"""

    def values_at(self, split: Split, places: Numbers) -> Numbers:
        """From (points, chosen features) to (points, all features)."""
        encoder, own = split.encoder, list(self.features)
        values = self.base + places @ self.slopes
        most_words = [len(split.outline.features[feature].words) - 1 for feature in own]
        words = np.clip(np.rint(places), 0, np.maximum(most_words, 0))
        values[:, own] = np.where(encoder.is_number[own], places, words)
        return np.asarray(values)


@dataclass(frozen=True, eq=False)
class Grid:
    spans: tuple[Span, ...]
    """The range of the horizontal feature, then of the vertical if there is one."""
    side: int
    places: Numbers
    """(points, features), one line of the grid after another, from the bottom."""
    inputs: Floats


def usual_range(split: Split, feature: int) -> Span:
    """Of a number's training values, without any that are far out."""
    rows = split.train_rows[sample_positions(len(split.train_rows), 5_000)]
    values = np.clip(np.sort(split.dataset.features[feature].values[rows]), -1e30, 1e30)
    if not len(values := values[~np.isnan(values)]):
        return 0.0, 0.0
    middle, spread = middle_and_spread(values)
    near = values[np.abs(values - middle) <= FAR_OUT * spread]
    kept = near if len(near) > 0.98 * len(values) else values
    return float(kept[0]), float(kept[-1])


def span_of(split: Split, feature: int) -> Span:
    """The range to draw: the training rows with a margin, or every word."""
    if is_drawing(split.dataset):
        return -1.0, 1.0  # the whole sheet, however little is on it
    if not split.encoder.is_number[feature]:
        return -0.5, len(split.dataset.features[feature].words) - 0.5
    low, high = usual_range(split, feature)
    margin = 0.1 * (high - low) or max(1.0, abs(low) / 10)
    return low - margin, high + margin


def held_plane(features: tuple[int, ...], values: Numbers) -> Plane:
    """The other features stay at these values."""
    return Plane(features, values, np.zeros((len(features), len(values))))


def typical_plane(split: Split, features: tuple[int, ...]) -> Plane:
    """The other numbers follow along, as they do in the training rows. So most rows lie near it."""
    typical, is_number = split.encoder.typical, split.encoder.is_number
    values = split.dataset.values(_some_rows(split, 12, 500))
    with np.errstate(all="ignore"):
        offsets = np.nan_to_num(values - typical)
        reach = FAR_OUT * np.median(np.abs(offsets), axis=0)
        offsets = np.clip(offsets, -np.minimum(reach, 1e30), np.minimum(reach, 1e30)) * is_number
    own = list(features)
    slopes = np.linalg.lstsq(offsets[:, own], offsets, rcond=1e-6)[0]
    return Plane(features, typical - typical[own] @ slopes, slopes.astype(float))


def make_grid(split: Split, weight_count: int, plane: Plane, most: int = 64) -> Grid:
    """As fine as a model with this many weights can answer within a frame."""
    axes = len(plane.features)
    points = _GRID_WORK / (weight_count + 40 * split.train.width)
    side = int(np.clip(points ** (1 / axes), 6, most))
    spans = tuple(span_of(split, feature) for feature in plane.features)
    centres = [low + (np.arange(side) + 0.5) / side * (high - low) for low, high in spans]
    places = np.column_stack([each.ravel() for each in np.meshgrid(*centres)])
    return Grid(spans, side, places, split.encoder.encode(plane.values_at(split, places)))


def unit_sums(model: Model, grid: Grid, member: int) -> list[Floats]:
    """For each layer, (units, points): each unit's sum. Its line is where that is 0."""
    runs = Runs(model.network, model.weights[member : member + 1])
    return [np.nan_to_num(layer.sums[0]) for layer in runs.layers_after(grid.inputs)]


def telling_features(split: Split, task: Task) -> tuple[int, ...]:
    """The two features in which a training row's neighbours most nearly share its target."""
    encoder = split.encoder
    if len(encoder.is_number) == 1:
        return (0,)
    rows = _some_rows(split, 40, 250)
    values = split.dataset.values(rows)
    ideal = task.ideal(split.dataset.targets[rows])
    values = np.where(np.isnan(values), encoder.typical, values)
    values = values / (np.abs(values).max(axis=0) + 1e-300)  # keeps the squares finite
    values = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-100)
    related = np.square((ideal - ideal.mean(axis=0)).T @ values).sum(axis=0)
    # Numbers make a better picture than words, so words come last.
    ranked = np.lexsort((-related, ~encoder.is_number))
    shortlist: list[int] = sorted(ranked[: int(np.clip(encoder.is_number.sum(), 2, 7))].tolist())
    gaps = {f: np.square(values[:, f, None] - values[:, f], dtype=np.float32) for f in shortlist}
    sizes = np.square(ideal).sum(axis=1)
    unlike = (sizes[:, None] + sizes - 2 * ideal @ ideal.T).astype(np.float32)

    def disagreement(pair: tuple[int, int]) -> float:
        nearness = 1 / (0.02 + gaps[pair[0]] + gaps[pair[1]]) ** 2
        np.fill_diagonal(nearness, 1e-30)
        return float(((nearness * unlike).sum(axis=1) / nearness.sum(axis=1)).mean())

    return min(combinations(shortlist, 2), key=disagreement)


def _some_rows(split: Split, fewest: int, most: int) -> Indices:
    """Training rows; fewer of them in a wide table, since the window waits for these functions."""
    count = int(np.clip(_VALUES_LOOKED_AT // len(split.dataset.features), fewest, most))
    return split.train_rows[sample_positions(len(split.train_rows), count)]
