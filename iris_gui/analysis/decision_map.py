"""Decision maps: a model's predictions on a grid over one or two features."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iris_gui.analysis.split_summary import OUTLIER_DISTANCE, summarise_split
from iris_gui.arrays import Floats, Mask, Numbers, sample_positions
from iris_gui.network.learner import NetworkStack
from iris_gui.tables.column_types.numeric import median_and_iqr
from iris_gui.tables.drawing import is_drawing
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

Span = tuple[float, float]
MIN_MAP_AGREEMENT = 0.95
"""A map whose colour is the model's answer for fewer of its rows would contradict the score."""
MIN_VARIANCE_ON_MAP = 0.55
"""With less, the map of a trained model seldom reaches that agreement."""

# Work is counted in multiplications.
_GRID_WORK, _SWEEP_WORK = 12_000_000, 20_000_000
_MIN_SWEEP_POINTS, _MAX_SWEEP_POINTS = 8, 80
_AGREEMENT_ROWS = 900


@dataclass(frozen=True, eq=False)
class FeatureSlice:
    """An affine slice of feature space: gives all features' values from the chosen ones."""

    features: tuple[int, ...]
    base: Numbers
    slopes: Numbers
    """(chosen features, all features)"""

    def values_at(self, split: Split, points: Numbers) -> Numbers:
        """Map (points, chosen features) to (points, all features), rounding category codes."""
        encoder, chosen = split.encoder, list(self.features)
        values = self.base + points @ self.slopes
        last_codes = [split.schema.features[feature].code_count - 1 for feature in chosen]
        codes = np.clip(np.rint(points), 0, np.maximum(last_codes, 0))
        values[:, chosen] = np.where(encoder.is_continuous[chosen], points, codes)
        return np.asarray(values)


@dataclass(frozen=True, eq=False)
class SliceGrid:
    """A regular grid of points on a `FeatureSlice`, encoded as network inputs."""

    spans: tuple[Span, ...]
    """The range of the horizontal feature, then of the vertical if there is one."""
    resolution: int
    points: Numbers
    """(points, features), one line of the grid after another, from the bottom."""
    inputs: Floats


def inlier_range(split: Split, feature: int) -> Span:
    """Return the range of a numeric feature's training values, without rare outliers."""
    rows = split.train_rows[sample_positions(len(split.train_rows), 5_000)]
    values = np.clip(np.sort(split.dataset.features[feature].values[rows]), -1e30, 1e30)
    if not len(values := values[~np.isnan(values)]):
        return 0.0, 0.0
    middle, spread = median_and_iqr(values)
    near = values[np.abs(values - middle) <= OUTLIER_DISTANCE * spread]
    kept = near if len(near) > 0.98 * len(values) else values
    return float(kept[0]), float(kept[-1])


def axis_range(split: Split, feature: int) -> Span:
    """Return the range to plot: the training values with a margin, or every category."""
    if is_drawing(split.dataset):
        return -1.0, 1.0  # the whole sheet, however little is on it
    if not split.encoder.is_continuous[feature]:
        return -0.5, split.schema.features[feature].code_count - 0.5
    low, high = inlier_range(split, feature)
    margin = 0.1 * (high - low) or max(1.0, abs(low) / 10)
    return low - margin, high + margin


def fixed_slice(features: tuple[int, ...], values: Numbers) -> FeatureSlice:
    """Return the slice on which the other features stay fixed at `values`."""
    return FeatureSlice(features, values, np.zeros((len(features), len(values))))


def regression_slice(split: Split, features: tuple[int, ...]) -> FeatureSlice:
    """Return the slice on which other numeric features follow by linear regression.

    Most training rows therefore lie near it.
    """
    typical, offsets, chosen = (
        split.encoder.typical_values,
        summarise_split(split).offsets,
        list(features),
    )
    slopes = np.linalg.lstsq(offsets[:, chosen], offsets, rcond=1e-6)[0]
    return FeatureSlice(features, typical - typical[chosen] @ slopes, slopes.astype(float))


def make_grid(
    split: Split, weight_count: int, feature_slice: FeatureSlice, max_resolution: int = 64
) -> SliceGrid:
    """Return the finest grid that a model with this many weights can predict within a frame."""
    axes = len(feature_slice.features)
    affordable_points = _GRID_WORK / (weight_count + split.encoder.work_per_row)
    resolution = int(np.clip(affordable_points ** (1 / axes), 4, max_resolution))
    spans = tuple(axis_range(split, feature) for feature in feature_slice.features)
    centres = [
        low + (np.arange(resolution) + 0.5) / resolution * (high - low) for low, high in spans
    ]
    points = np.column_stack([each.ravel() for each in np.meshgrid(*centres)])
    return SliceGrid(
        spans, resolution, points, split.encoder.encode(feature_slice.values_at(split, points))
    )


def pre_activations(model: Model, grid: SliceGrid, member: int) -> list[Floats]:
    """Return (units, points) pre-activations for each layer. A unit's boundary is at 0."""
    network = NetworkStack(model.network, model.weights[member : member + 1])
    return [np.nan_to_num(layer.sums[0]) for layer in network.forward_layers(grid.inputs)]


def map_agreement(split: Split, model: Model, features: tuple[int, ...]) -> float:
    """Return the fraction of rows for which the map's colour is the model's own prediction."""
    own, on_map = _rows_and_projections(split, features)
    return float(np.mean(model.forward(own)[1] == model.forward(on_map)[1]))


def variance_on_map(split: Split, features: tuple[int, ...]) -> float:
    """Return the fraction of the inputs' variance that the map's slice holds. It needs no model."""
    own, on_map = _rows_and_projections(split, features)
    return 1 - float(np.square(own - on_map).mean(axis=0).sum() / (own.var(axis=0).sum() or 1))


def _rows_and_projections(split: Split, features: tuple[int, ...]) -> tuple[Numbers, Numbers]:
    """The inputs of a sample of rows, and of the points of the map at which they are drawn."""
    dataset, encoder = split.dataset, split.encoder
    values = dataset.values(dataset.rows[sample_positions(len(dataset.rows), _AGREEMENT_ROWS)])
    points = np.where(np.isnan(values), encoder.typical_values, values)[:, list(features)]
    projections = regression_slice(split, features).values_at(split, points)
    return encoder.encode(values), encoder.encode(projections)


class Sweep(NamedTuple):
    """The predictions for evenly spaced values of one feature. Both arrays are (points,)."""

    y_pred: Numbers
    abstains: Mask


def sweep_features(model: Model, values: Numbers, spans: Mapping[int, Span]) -> dict[int, Sweep]:
    """Predict for one row while each of these features in turn runs evenly over its span.

    These are individual conditional expectation curves. They have as many points as can be
    predicted within a frame. If that is too few for a curve, none is returned.
    """
    cost = model.weights.size + model.encoder.work_per_row
    count = min(_MAX_SWEEP_POINTS, _SWEEP_WORK // (cost * max(1, len(spans))))
    if count < _MIN_SWEEP_POINTS or not spans:
        return {}
    rows = np.tile(values, (len(spans), count, 1))
    for block, (feature, span) in zip(rows, spans.items(), strict=True):
        block[:, feature] = np.linspace(*span, count)
    predictions = model.predict(rows.reshape(-1, len(values)))
    y_pred, abstains = (
        each.reshape(-1, count) for each in (predictions.y_pred, predictions.abstains)
    )
    return {feature: Sweep(y_pred[place], abstains[place]) for place, feature in enumerate(spans)}
