"""Novelty detection: finds a row that is unlike the training rows, though each value is in range.

Each class's numeric features are modelled as one Gaussian, so that no training row need be stored.
A row is novel if its Mahalanobis distance from every Gaussian is over a limit.
"""

from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.column_types.inputs import LARGEST_INPUT
from iris_gui.tables.column_types.numeric import SOFTNESS, median_and_iqr
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.dataset import Dataset, stack_values
from iris_gui.tables.images import detect_image_format
from iris_gui.tables.table import Content
from iris_gui.tasks import task_type
from iris_gui.training.inputs.encoder import soft_clip

MAX_ROWS, MAX_FEATURES = 4_000, 64
MIN_ROWS = 8
"""A Gaussian of fewer rows would be unreliable, and would give those rows away in an export."""
INLIER_FRACTION, HEADROOM = 0.96, 1.15
"""The limit is HEADROOM times the squared distance that this fraction of the rows stay within."""
_FOLDS = 5
_MIN_VARIANCE = 0.005
_MAX_INDICATOR_LEVELS, _DOMINANT_SHARE = 5, 0.75
NOT_NOVEL = -1


@dataclass(frozen=True, eq=False)
class NoveltyDetector:
    """Gaussians over some numeric features, and a limit on the squared Mahalanobis distance."""

    features: Indices
    shift: Numbers
    scale: Numbers
    centres: Numbers
    """(components, features), of values that are shifted, scaled and softly clipped."""
    precisions: Numbers
    """(components, features, features): each Gaussian's inverse covariance."""
    limit: float
    softness: float = SOFTNESS

    def worst_features(self, values: Numbers) -> Indices:
        """(rows,) For a novel row, the feature that adds most to its distance; else NOT_NOVEL."""
        points = self.transform(values[:, self.features])
        worst = np.full(len(values), NOT_NOVEL)
        far = np.arange(len(values))
        nearest = np.full(len(values), np.inf)
        candidates = worst.copy()
        for centre, precision in zip(self.centres, self.precisions, strict=True):
            terms = _mahalanobis_terms(points[far], centre, precision)
            distances = terms.sum(axis=1)
            beyond = distances > self.limit
            far, terms, distances = far[beyond], terms[beyond], distances[beyond]
            candidates[far] = np.where(
                distances < nearest[far], terms.argmax(axis=1), candidates[far]
            )
            nearest[far] = np.minimum(nearest[far], distances)
        worst[far] = self.features[candidates[far]]
        return worst

    def transform(self, values: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            scaled = np.clip((values - self.shift) / self.scale, -LARGEST_INPUT, LARGEST_INPUT)
        return soft_clip(scaled, self.softness)


def fit_novelty_detector(dataset: Dataset, train_rows: Indices) -> NoveltyDetector | None:
    """None where there are too few rows, or too few numbers, to tell."""
    # Every new row has a new date, so a date is no sign of novelty.
    numeric = np.flatnonzero(
        [c.spec.is_continuous and c.content is not Content.DATES for c in dataset.features]
    )
    features = numeric[sample_positions(len(numeric), MAX_FEATURES)]
    rows = train_rows[sample_positions(len(train_rows), MAX_ROWS)]
    if not detect_image_format(dataset):  # in a picture, ink where there seldom is any does tell
        features = features[[not _is_indicator(dataset.features[f].values[rows]) for f in features]]
    components = task_type(dataset).strata(dataset.targets[rows])
    is_small = np.bincount(components)[components] < MIN_ROWS
    components = np.where(is_small, -1, components)  # small classes share one Gaussian
    if np.count_nonzero(is_small) < MIN_ROWS:
        rows, components = rows[~is_small], components[~is_small]
    if len(features) < 2 or not len(rows):
        return None
    values = stack_values([dataset.features[feature] for feature in features], rows)
    known = [np.sort(drop_missing(column)) for column in values.T]
    shift, scale = np.array([median_and_iqr(k) if len(k) else (0.0, 1.0) for k in known]).T
    scaling = NoveltyDetector(features, shift, scale, np.zeros(0), np.zeros(0), 0.0)
    points = scaling.transform(values)

    # A Gaussian fits its own rows too well, so the distances are cross-validated.
    distances, gaussians = np.zeros(len(rows)), []
    for component in np.unique(components):
        members = np.flatnonzero(components == component)
        gaussians.append(_fit_gaussian(points[members]))
        folds = _assign_folds(dataset, rows[members])
        for fold in range(folds.max() + 1):
            held_out, others = members[folds == fold], members[folds != fold]
            terms = _mahalanobis_terms(points[held_out], *_fit_gaussian(points[others]))
            distances[held_out] = terms.sum(axis=1)
    centres, precisions = map(np.array, zip(*gaussians, strict=True))
    limit = HEADROOM * float(np.sort(distances)[int(INLIER_FRACTION * len(distances))])
    return replace(scaling, centres=centres, precisions=precisions, limit=max(limit, 1.0))


def _is_indicator(values: Numbers) -> bool:
    """Whether it has two values, or a few of which one is nearly all.

    No Gaussian fits such a column: its rare value, such as a holiday, would always be novel.
    """
    counts = np.unique(drop_missing(values), return_counts=True)[1]
    if len(counts) > _MAX_INDICATOR_LEVELS:
        return False
    return len(counts) <= 2 or bool(counts.max() > _DOMINANT_SHARE * counts.sum())


def _assign_folds(dataset: Dataset, rows: Indices) -> Indices:
    """(rows,) A group's rows share a fold, since a new row may well be of a new subject."""
    if dataset.group_ids is not None:
        groups = np.unique(dataset.group_ids[rows], return_inverse=True)[1]
        if groups.max() + 1 >= _FOLDS:
            return groups % _FOLDS
    return np.arange(len(rows)) % _FOLDS


def _fit_gaussian(points: Numbers) -> tuple[Numbers, Numbers]:
    """The mean and inverse covariance. With few rows, the covariance is shrunk more."""
    rows, features = points.shape
    centre = np.nansum(points, axis=0) / np.maximum(1, (~np.isnan(points)).sum(axis=0))
    offsets = np.nan_to_num(points - centre)
    covariance, shrinkage = offsets.T @ offsets / rows, features / (features + rows)
    floor = shrinkage * covariance.diagonal().mean() + _MIN_VARIANCE
    return centre, np.linalg.inv((1 - shrinkage) * covariance + floor * np.eye(features))


def _mahalanobis_terms(points: Numbers, centre: Numbers, precision: Numbers) -> Numbers:
    """(rows, features) Each feature's term of the squared distance; 0 for a missing value."""
    offsets = points - centre
    offsets[np.isnan(offsets)] = 0
    return np.asarray(offsets * (offsets @ precision))
