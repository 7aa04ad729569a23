"""Decision maps: a model's predictions on a grid over one or two features."""

from dataclasses import dataclass

import numpy as np

from iris_gui.analysis.survey import FAR_OUT, survey_of
from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.network.learner import Runs
from iris_gui.tables.drawing import is_drawing
from iris_gui.training.inputs.scaling import middle_and_spread
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

Span = tuple[float, float]
_GRID_WORK = 12_000_000


@dataclass(frozen=True, eq=False)
class Plane:
    """An affine slice of feature space: gives all features' values from the chosen ones."""

    features: tuple[int, ...]
    base: Numbers
    slopes: Numbers
    """(chosen features, all features)"""

    def values_at(self, split: Split, places: Numbers) -> Numbers:
        """Map (points, chosen features) to (points, all features), rounding category codes."""
        encoder, own = split.encoder, list(self.features)
        values = self.base + places @ self.slopes
        most_words = [len(split.outline.features[feature].words) - 1 for feature in own]
        words = np.clip(np.rint(places), 0, np.maximum(most_words, 0))
        values[:, own] = np.where(encoder.is_number[own], places, words)
        return np.asarray(values)


@dataclass(frozen=True, eq=False)
class Grid:
    """A regular grid of points on a `FeatureSlice`, encoded as network inputs."""

    spans: tuple[Span, ...]
    """The range of the horizontal feature, then of the vertical if there is one."""
    side: int
    places: Numbers
    """(points, features), one line of the grid after another, from the bottom."""
    inputs: Floats


def usual_range(split: Split, feature: int) -> Span:
    """Return the range of a numeric feature's training values, without rare outliers."""
    rows = split.train_rows[sample_positions(len(split.train_rows), 5_000)]
    values = np.clip(np.sort(split.dataset.features[feature].values[rows]), -1e30, 1e30)
    if not len(values := values[~np.isnan(values)]):
        return 0.0, 0.0
    middle, spread = middle_and_spread(values)
    near = values[np.abs(values - middle) <= FAR_OUT * spread]
    kept = near if len(near) > 0.98 * len(values) else values
    return float(kept[0]), float(kept[-1])


def span_of(split: Split, feature: int) -> Span:
    """Return the range to plot: the training values with a margin, or every category."""
    if is_drawing(split.dataset):
        return -1.0, 1.0  # the whole sheet, however little is on it
    if not split.encoder.is_number[feature]:
        return -0.5, len(split.dataset.features[feature].words) - 0.5
    low, high = usual_range(split, feature)
    margin = 0.1 * (high - low) or max(1.0, abs(low) / 10)
    return low - margin, high + margin


def held_plane(features: tuple[int, ...], values: Numbers) -> Plane:
    """Return the slice on which the other features stay fixed at `values`."""
    return Plane(features, values, np.zeros((len(features), len(values))))


def typical_plane(split: Split, features: tuple[int, ...]) -> Plane:
    """Return the slice on which other numeric features follow by linear regression.

    Most training rows therefore lie near it.
    """
    typical, offsets, own = split.encoder.typical, survey_of(split).offsets, list(features)
    slopes = np.linalg.lstsq(offsets[:, own], offsets, rcond=1e-6)[0]
    return Plane(features, typical - typical[own] @ slopes, slopes.astype(float))


def make_grid(split: Split, weight_count: int, plane: Plane, most: int = 64) -> Grid:
    """Return the finest grid that a model with this many weights can predict within a frame."""
    axes = len(plane.features)
    points = _GRID_WORK / (weight_count + 40 * split.train.width)
    side = int(np.clip(points ** (1 / axes), 4, most))
    spans = tuple(span_of(split, feature) for feature in plane.features)
    centres = [low + (np.arange(side) + 0.5) / side * (high - low) for low, high in spans]
    places = np.column_stack([each.ravel() for each in np.meshgrid(*centres)])
    return Grid(spans, side, places, split.encoder.encode(plane.values_at(split, places)))


def unit_sums(model: Model, grid: Grid, member: int) -> list[Floats]:
    """Return (units, points) pre-activations for each layer. A unit's boundary is at 0."""
    runs = Runs(model.network, model.weights[member : member + 1])
    return [np.nan_to_num(layer.sums[0]) for layer in runs.layers_after(grid.inputs)]
