"""Local explanations: a row's nearest training rows, and the features behind a wrong prediction."""

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

SEARCHED_VALUES = 2_000_000
"""In a larger table, the nearest rows are looked for in a sample."""
_ROWS_ALIKE, _FEATURES_TRIED, _MIN_COUNT = 300, 100, 10
_VALUES_AT_ONCE = 300_000
"""The window waits for the result, so a wide table gets fewer rows and fewer tries."""


class NearestNeighbours:
    """Finds the nearest training rows by Euclidean distance between network inputs."""

    def __init__(self, split: Split) -> None:
        most = max(50, SEARCHED_VALUES // split.train.width)
        positions = sample_positions(len(split.train_rows), most)
        self._encoder, self._rows = split.encoder, split.train_rows[positions]
        self._inputs = split.train.inputs(positions)
        with np.errstate(all="ignore"):
            self._squares = np.einsum("ij,ij->i", self._inputs, self._inputs)

    def nearest(self, values: Numbers, count: int) -> Indices:
        """Return the table indices of the `count` nearest rows, nearest first."""
        with np.errstate(all="ignore"):
            point = self._encoder.encode(values[None])[0].astype(self._inputs.dtype)
            distances = self._squares - 2 * (self._inputs @ point)
        near = np.argpartition(distances, min(count, len(distances) - 1))[:count]
        return self._rows[near[np.argsort(distances[near], kind="stable")]]


def misleading_features(model: Model, split: Split, row: int) -> list[tuple[int, float]]:
    """Return up to three (feature, typical value) pairs behind a row's wrong prediction.

    Each feature in turn is replaced by the value typical of the row's target. Those that reduce the
    loss most come first.
    """
    dataset, encoder = split.dataset, split.encoder
    own = dataset.values([row])[0]
    typical = _typical_values(split, dataset.targets[row])
    with np.errstate(all="ignore"):
        deviations = np.nan_to_num(np.abs(own - typical) / encoder.scale[encoder.first_input])
    tried = np.argsort(-deviations, kind="stable")[: _affordable_count(split, _FEATURES_TRIED)]
    variants = np.tile(own, (len(tried) + 1, 1))
    variants[np.arange(len(tried)), tried] = typical[tried]
    outputs, _ = model.forward(encoder.encode(variants))
    losses = model.task.row_errors(outputs, dataset.targets[[row]])
    improvements = losses[-1] - losses[:-1]
    best = [
        i for i in np.argsort(-improvements)[:3] if improvements[i] > improvements.max() / 10 > 0
    ]
    return [(int(tried[i]), float(typical[tried[i]])) for i in best]


def _typical_values(split: Split, target: float) -> Numbers:
    """Return (features,) medians or modes, among training rows with about this target."""
    distances = np.abs(split.train.targets - target)
    alike = np.flatnonzero(
        distances <= np.sort(distances)[len(distances) // 10] if distances.all() else distances == 0
    )
    rows = split.train_rows[
        alike[sample_positions(len(alike), _affordable_count(split, _ROWS_ALIKE))]
    ]
    ordered = np.sort(split.dataset.values(rows), axis=0)  # NaN goes last
    known = (~np.isnan(ordered)).sum(axis=0)
    typical = ordered[np.maximum(known - 1, 0) // 2, np.arange(len(known))]
    for feature in np.flatnonzero(~split.encoder.is_continuous & (known > 0)):
        distinct, counts = np.unique(ordered[: known[feature], feature], return_counts=True)
        typical[feature] = distinct[counts.argmax()]
    return np.asarray(typical)


def _affordable_count(split: Split, most: int) -> int:
    return int(np.clip(_VALUES_AT_ONCE // split.train.width, _MIN_COUNT, most))
