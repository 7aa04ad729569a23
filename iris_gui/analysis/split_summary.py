"""Statistics of a split's training rows, which the form and the maps need.

They read every column, which in a wide table is too slow for the GUI thread. A job that makes a
split for the screen therefore summarises it straight away.
"""

from dataclasses import dataclass
from itertools import combinations
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.analysis.shapley import background_rows
from iris_gui.analysis.time_series import split_series
from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.inference.series import find_series
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

OUTLIER_DISTANCE = 12
"""In interquartile ranges from the median. A value beyond that does not stretch a plot."""
SEARCHED_VALUES = 2_000_000
"""In a larger table, the nearest rows are looked for in a sample."""
_SAMPLED_VALUES = 400_000
_AN_OUTPUT_PER_CLASS = Settings(output="softmax")


class NearestNeighbours:
    """Finds the nearest training rows by Euclidean distance between network inputs."""

    def __init__(self, split: Split) -> None:
        max_rows = max(50, SEARCHED_VALUES // split.train.width)
        positions = sample_positions(len(split.train_rows), max_rows)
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


@dataclass(frozen=True, eq=False)
class SplitSummary:
    """What the window needs to know about a split's training rows."""

    neighbours: NearestNeighbours
    typical_row: Numbers
    """(features,) A real row near the centre, with as few missing values as possible."""
    informative_features: tuple[int, ...]
    """The two features in which a row's neighbours best predict its target."""
    offsets: Numbers
    """(sampled rows, features) Numeric values minus the typical ones, with outliers clipped."""
    background: Numbers
    """(rows, features) The typical rows that Shapley contributions are measured against."""


_SUMMARIES: WeakKeyDictionary[Split, SplitSummary] = WeakKeyDictionary()


def summarise_split(split: Split) -> SplitSummary:
    """Return the split's summary. Cached per split."""
    if split not in _SUMMARIES:
        neighbours = NearestNeighbours(split)
        find_series(split.dataset)  # the Data page asks, and so finds it cached
        if split.in_time:
            split_series(split)
        _SUMMARIES[split] = SplitSummary(
            neighbours,
            _typical_row(split, neighbours),
            _informative_features(split),
            _offsets(split.encoder, split.dataset.values(_sample_rows(split, 12, 500))),
            background_rows(split),
        )
    return _SUMMARIES[split]


def _typical_row(split: Split, neighbours: NearestNeighbours) -> Numbers:
    near = split.dataset.values(neighbours.nearest(split.encoder.typical_values, 50))
    return np.array(near[np.isnan(near).sum(axis=1).argmin()])


def _informative_features(split: Split) -> tuple[int, ...]:
    encoder = split.encoder
    if len(encoder.is_continuous) == 1:
        return (0,)
    rows = _sample_rows(split, 40, 250)
    values = split.dataset.values(rows)
    encoded_targets = split.task(_AN_OUTPUT_PER_CLASS).encode_targets(split.dataset.targets[rows])
    values = np.where(np.isnan(values), encoder.typical_values, values)
    values = values / (np.abs(values).max(axis=0) + 1e-300)  # keeps the squares finite
    values = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-100)
    related = np.square((encoded_targets - encoded_targets.mean(axis=0)).T @ values).sum(axis=0)
    # Numeric features plot better than categorical ones, so they rank first.
    ranked = np.lexsort((-related, ~encoder.is_continuous))
    shortlist: list[int] = sorted(
        ranked[: int(np.clip(encoder.is_continuous.sum(), 2, 7))].tolist()
    )
    distances = {
        f: np.square(values[:, f, None] - values[:, f], dtype=np.float32) for f in shortlist
    }
    sizes = np.square(encoded_targets).sum(axis=1)
    products = encoded_targets @ encoded_targets.T
    target_distances = (sizes[:, None] + sizes - 2 * products).astype(np.float32)

    def disagreement(pair: tuple[int, int]) -> float:
        nearness = 1 / (0.02 + distances[pair[0]] + distances[pair[1]]) ** 2
        np.fill_diagonal(nearness, 1e-30)
        return float(((nearness * target_distances).sum(axis=1) / nearness.sum(axis=1)).mean())

    return min(combinations(shortlist, 2), key=disagreement)


def _offsets(encoder: Encoder, values: Numbers) -> Numbers:
    with np.errstate(all="ignore"):
        offsets = np.nan_to_num(values - encoder.typical_values)
        reach = np.minimum(OUTLIER_DISTANCE * np.median(np.abs(offsets), axis=0), 1e30)
        return np.asarray(np.clip(offsets, -reach, reach) * encoder.is_continuous)


def _sample_rows(split: Split, min_rows: int, max_rows: int) -> Indices:
    """Training rows; fewer of them in a wide table."""
    count = int(np.clip(_SAMPLED_VALUES // len(split.dataset.features), min_rows, max_rows))
    return split.train_rows[sample_positions(len(split.train_rows), count)]
