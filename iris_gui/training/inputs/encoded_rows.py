"""Some rows of a dataset, as a network takes them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.tables.dataset import Dataset
from iris_gui.training.inputs.encoder import Encoder

BLOCK_VALUES = 100_000
MAX_CACHED_VALUES = 40_000_000
"""More inputs than this are not cached, but encoded again whenever they are needed."""


class EncodedRows:
    """The encoded inputs and the targets of some rows. The inputs can be cached."""

    def __init__(self, dataset: Dataset, rows: Indices, encoder: Encoder, precision: str) -> None:
        self.rows = rows
        self.precision = precision
        self.width = encoder.width + 1
        self._dataset, self._encoder = dataset, encoder
        self.cached: Floats | None = None

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def targets(self) -> Numbers:
        return self._dataset.targets[self.rows]

    def cache(self) -> Job[None]:
        """Encode all the rows now, if they fit in the cache, so that `inputs` is quick."""
        if self.cached is None and len(self) * self.width <= MAX_CACHED_VALUES:
            inputs = np.empty((len(self), self.width), self.precision)
            for block in self.blocks(len(self)):
                inputs[block] = self._encode(self.rows[block])
                yield Progress(block.start / len(self))
            self.cached = inputs

    def inputs(self, positions: Indices) -> Floats:
        """(positions, inputs + 1) for these positions among the rows."""
        inputs = np.empty((len(positions), self.width), self.precision)
        self.write_inputs(positions, inputs)
        return inputs

    def expanded(self, positions: Indices) -> Floats:
        """The same rows as `Encoder.expand` gives them."""
        if self._encoder.projection:
            return self._encoder.expand(self._dataset.values(self.rows[positions]))
        return self.inputs(positions)

    def write_inputs(self, positions: Indices, out: Floats) -> None:
        if self.cached is not None:
            self.cached.take(positions, axis=0, out=out, mode="wrap")  # "raise" would copy twice
            return
        for block in self.blocks(len(positions)):
            out[block] = self._encode(self.rows[positions[block]])

    def blocks(self, count: int) -> Iterator[slice]:
        step = max(256, BLOCK_VALUES // (len(self._encoder.feature) + 1))
        return (slice(start, start + step) for start in range(0, count, step))

    def _encode(self, rows: Indices) -> Numbers:
        return self._encoder.encode(self._dataset.values(rows))
