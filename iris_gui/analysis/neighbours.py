"""Finds the training rows that are most like a given row."""

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.training.splitting.split import Split

SEARCHED_VALUES = 2_000_000
"""In a larger table, the nearest rows are looked for in a sample."""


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
