"""Novelty detection for embedded images: cosine similarity to the nearest class centroid.

With far more features than images, no covariance could be estimated for a Mahalanobis distance.
"""

from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.tables.dataset import Dataset

OUTLIER_FRACTION = 0.03
MAX_LIMIT = 0.62
"""However alike the training images are, one that is this similar shows the same sort of thing."""


@dataclass(frozen=True, eq=False)
class ImageNoveltyDetector:
    """An image is novel if its similarity to every centroid is below the limit."""

    centroids: Numbers
    """(classes, features), of length 1."""
    limit: float

    def is_novel(self, values: Numbers) -> Mask:
        return np.asarray((_normalise(values) @ self.centroids.T).max(axis=1) < self.limit)


def fit_image_novelty(dataset: Dataset, train_rows: Indices) -> ImageNoveltyDetector:
    """The limit is a low quantile of the training images' leave-one-out similarities."""
    points, labels = _normalise(dataset.values(train_rows)), dataset.class_indices[train_rows]
    present, own = np.unique(labels, return_inverse=True)
    sums = np.array([points[labels == label].sum(axis=0) for label in present])
    similarities = points @ _normalise(sums).T
    without_itself = _normalise(sums[own] - points)
    similarities[np.arange(len(points)), own] = (points * without_itself).sum(axis=1)
    limit = float(np.quantile(similarities.max(axis=1), OUTLIER_FRACTION))
    return ImageNoveltyDetector(_normalise(sums), min(limit, MAX_LIMIT))


def _normalise(vectors: Numbers) -> Numbers:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))
