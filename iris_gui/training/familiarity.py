"""Novelty detection: finds a row that is unlike the training rows, though each value is in range.

Each class's numeric features are modelled as one Gaussian, so that no training row need be stored.
A row is novel if its Mahalanobis distance from every Gaussian is over a limit.
"""

from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.dataset import Dataset, values_of
from iris_gui.tasks import task_type
from iris_gui.training.inputs.encoder import LARGEST_INPUT, softened
from iris_gui.training.inputs.scaling import SOFTNESS, middle_and_spread

MOST_ROWS, MOST_FEATURES = 4_000, 64
FEWEST_ROWS = 8
"""A Gaussian of fewer rows would be unreliable, and would give those rows away in an export."""
USUAL_SHARE, HEADROOM = 0.96, 1.15
"""The limit is HEADROOM times the squared distance that this fraction of the rows stay within."""
_PARTS = 5
_LEAST_VARIANCE = 0.005
FAMILIAR = -1


@dataclass(frozen=True, eq=False)
class Familiarity:
    """Gaussians over some numeric features, and a limit on the squared Mahalanobis distance."""

    features: Indices
    shift: Numbers
    scale: Numbers
    centres: Numbers
    """(components, features), of values that are shifted, scaled and softly clipped."""
    precisions: Numbers
    """(components, features, features): each Gaussian's inverse covariance."""
    limit: float

    def culprits(self, values: Numbers) -> Indices:
        """(rows,) For a novel row, the feature that adds most to its distance; else NOT_NOVEL."""
        points = self.points(values[:, self.features])
        culprits = np.full(len(values), FAMILIAR)
        far = np.arange(len(values))
        least = np.full(len(values), np.inf)
        blamed = culprits.copy()
        for centre, precision in zip(self.centres, self.precisions, strict=True):
            parts = _distance_parts(points[far], centre, precision)
            distances = parts.sum(axis=1)
            beyond = distances > self.limit
            far, parts, distances = far[beyond], parts[beyond], distances[beyond]
            blamed[far] = np.where(distances < least[far], parts.argmax(axis=1), blamed[far])
            least[far] = np.minimum(least[far], distances)
        culprits[far] = self.features[blamed[far]]
        return culprits

    def points(self, values: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            scaled = np.clip((values - self.shift) / self.scale, -LARGEST_INPUT, LARGEST_INPUT)
        return softened(scaled, SOFTNESS)


def fit_familiarity(dataset: Dataset, train_rows: Indices) -> Familiarity | None:
    """None where there are too few rows, or too few numbers, to tell."""
    numeric = np.flatnonzero([column.is_numeric for column in dataset.features])
    features = numeric[sample_positions(len(numeric), MOST_FEATURES)]
    rows = train_rows[sample_positions(len(train_rows), MOST_ROWS)]
    clouds = task_type(dataset).strata(dataset.targets[rows])
    clouds = np.where(np.bincount(clouds)[clouds] < FEWEST_ROWS, -1, clouds)  # small ones join up
    if np.count_nonzero(clouds < 0) < FEWEST_ROWS:
        rows, clouds = rows[clouds >= 0], clouds[clouds >= 0]
    if len(features) < 2 or not len(rows):
        return None
    values = values_of([dataset.features[feature] for feature in features], rows)
    known = [np.sort(column[~np.isnan(column)]) for column in values.T]
    shift, scale = np.array([middle_and_spread(k) if len(k) else (0.0, 1.0) for k in known]).T
    scaling = Familiarity(features, shift, scale, np.zeros(0), np.zeros(0), 0.0)
    points = scaling.points(values)

    # A Gaussian fits its own rows too well, so the distances are cross-validated.
    distances, shapes = np.zeros(len(rows)), []
    for cloud in np.unique(clouds):
        members = np.flatnonzero(clouds == cloud)
        shapes.append(_cloud(points[members]))
        part_of = _parts_of(dataset, rows[members])
        for part in range(part_of.max() + 1):
            left_out, others = members[part_of == part], members[part_of != part]
            parts = _distance_parts(points[left_out], *_cloud(points[others]))
            distances[left_out] = parts.sum(axis=1)
    centres, precisions = map(np.array, zip(*shapes, strict=True))
    limit = HEADROOM * float(np.sort(distances)[int(USUAL_SHARE * len(distances))])
    return replace(scaling, centres=centres, precisions=precisions, limit=max(limit, 1.0))


def _parts_of(dataset: Dataset, rows: Indices) -> Indices:
    """(rows,) A group's rows share a fold, since a new row may well be of a new subject."""
    if dataset.group_numbers is not None:
        subjects = np.unique(dataset.group_numbers[rows], return_inverse=True)[1]
        if subjects.max() + 1 >= _PARTS:
            return subjects % _PARTS
    return np.arange(len(rows)) % _PARTS


def _cloud(points: Numbers) -> tuple[Numbers, Numbers]:
    """The mean and inverse covariance. With few rows, the covariance is shrunk more."""
    rows, features = points.shape
    centre = np.nansum(points, axis=0) / np.maximum(1, (~np.isnan(points)).sum(axis=0))
    offsets = np.nan_to_num(points - centre)
    covariance, doubt = offsets.T @ offsets / rows, features / (features + rows)
    floor = doubt * covariance.diagonal().mean() + _LEAST_VARIANCE
    return centre, np.linalg.inv((1 - doubt) * covariance + floor * np.eye(features))


def _distance_parts(points: Numbers, centre: Numbers, precision: Numbers) -> Numbers:
    """(rows, features) Each feature's term of the squared distance; 0 for a missing value."""
    offsets = points - centre
    offsets[np.isnan(offsets)] = 0
    return np.asarray(offsets * (offsets @ precision))
