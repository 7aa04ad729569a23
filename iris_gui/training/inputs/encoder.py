"""Turns a table's values into a network's inputs.

Every input comes from one feature, by one formula:

    z = clip((value - shift) / scale, floor, ceiling)
    input = z / sqrt(1 + (softness * z) ** 2)

Categories are one-hot: the value is 1 in a row of that category. A missing value takes `fill`.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers

NUMBER, RAMP = -1, -2
LARGEST_INPUT = 1e30
FEW_FEATURES = 64


@dataclass(frozen=True, eq=False)
class Encoder:
    """Fitted imputation, one-hot encoding and scaling. Each array has an entry per input."""

    feature: Indices
    word_index: Indices
    """The category that sets this input to 1; or NUMBER, or RAMP."""
    fill: Numbers
    """It stands in for a missing value, or for a category never seen in training."""
    shift: Numbers
    scale: Numbers
    low: Numbers
    """The least value in the training rows, and `high` the greatest."""
    high: Numbers
    floor: Numbers
    ceiling: Numbers
    softness: Numbers

    @cached_property
    def first_input(self) -> Indices:
        """(features,) Where each feature's inputs begin."""
        return np.flatnonzero(np.diff(self.feature, prepend=-1))

    @cached_property
    def is_number(self) -> Mask:
        """(features,)"""
        return np.asarray(self.word_index[self.first_input] == NUMBER)

    @cached_property
    def is_linear(self) -> bool:
        """Whether the inputs are only shifted and scaled, so that weights can be restated."""
        return not self.softness.any() and RAMP not in self.word_index

    def input_slice(self, feature: int) -> slice:
        return slice(*np.searchsorted(self.feature, [feature, feature + 1]).tolist())

    def encode(self, values: Numbers) -> Numbers:
        """From (rows, features) to (rows, inputs + 1), ending in the constant 1."""
        inputs = np.empty((len(self.feature) + 1, len(values)))
        inputs[-1], body = 1, inputs[:-1]
        np.take(values.T, self.feature, axis=0, out=body, mode="clip")
        unknown = self.unknown(values)
        if not self.is_number.all():
            categorical = self.word_index >= 0
            body[categorical] = body[categorical] == self.word_index[categorical, None]
        if unknown.any():
            np.copyto(body, self.fill[:, None], where=unknown.T[self.feature])
        with np.errstate(over="ignore"):
            body -= self.shift[:, None]
            body /= self.scale[:, None]
        np.maximum(body, self.floor[:, None], out=body)
        np.minimum(body, self.ceiling[:, None], out=body)
        soft = slice(None) if self.softness.all() else np.flatnonzero(self.softness)
        body[soft] = soft_clip(body[soft], self.softness[soft, None])
        return inputs.T

    def unknown(self, values: Numbers) -> Mask:
        """(rows, features) Where the value is missing, or a category not seen in training."""
        unknown = np.isnan(values)
        if len(categorical := np.flatnonzero(~self.is_number)):
            seen, starts, sizes = self._seen_categories
            known = values[:, categorical]
            inside = (known >= 0) & (known < sizes)
            places = starts + np.where(inside, known, 0).astype(np.intp)
            unknown[:, categorical] = ~(inside & seen[places])
        return unknown

    def training_range(self, feature: int) -> tuple[float, float]:
        """The least and the greatest number in the training rows."""
        first = self.first_input[feature]
        return float(self.low[first]), float(self.high[first])

    @cached_property
    def trusted_range(self) -> tuple[Numbers, Numbers]:
        """(features,) twice: the training range, with half as much again on each side.

        Among very many features some value is always far out, so there the margin grows.
        """
        low, high = self.low[self.first_input], self.high[self.first_input]
        widening = max(1.0, int(self.is_number.sum()) / FEW_FEATURES)
        with np.errstate(over="ignore"):
            margin = np.where(low < high, (high / 2 - low / 2) * widening, widening - 1)
        # What was always positive, such as a length, cannot be negative.
        floor = np.maximum(low - margin, np.where(low >= 0, 0, -LARGEST_INPUT))
        return (
            np.where(self.is_number, floor, -LARGEST_INPUT),
            np.where(self.is_number, high + margin, LARGEST_INPUT),
        )

    @cached_property
    def typical_values(self) -> Numbers:
        """(features,) Each numeric feature's mean or median, and each categorical one's mode."""
        values = self.fill[self.first_input]
        for feature in np.flatnonzero(~self.is_number).tolist():
            inputs = self.input_slice(feature)
            values[feature] = self.word_index[inputs][self.fill[inputs].argmax()]
        return values

    def to_raw_weights(self, matrix: Floats) -> Numbers:
        """If `is_linear`: the first layer's weights that give the same sums from raw values."""
        scaled = matrix[:-1] / self.scale[:, None]
        return np.vstack([scaled, matrix[-1] - self.shift @ scaled], dtype=float)

    def from_raw_weights(self, raw: Floats) -> Numbers:
        """The inverse of `to_raw_weights`."""
        bias = raw[-1] + self.shift @ raw[:-1]
        return np.vstack([raw[:-1] * self.scale[:, None], bias], dtype=float)

    @cached_property
    def _seen_categories(self) -> tuple[Mask, Indices, Indices]:
        """A flag for each category of each column, and each column's start and size among them."""
        sizes = (np.maximum.reduceat(self.word_index, self.first_input) + 1)[~self.is_number]
        starts, is_category = np.cumsum(sizes) - sizes, self.word_index >= 0
        column = (np.cumsum(~self.is_number) - 1)[self.feature[is_category]]
        seen = np.zeros(sizes.sum(), bool)
        seen[starts[column] + self.word_index[is_category]] = True
        return seen, starts, sizes


def soft_clip(values: Numbers, softness: Numbers | float) -> Numbers:
    """Small values stay as they are, and none gets past 1 / softness."""
    divisors = softness * values  # worked on in place: for a wide table, new arrays are costly
    divisors *= divisors
    divisors += 1
    np.sqrt(divisors, out=divisors)
    return np.asarray(np.divide(values, divisors, out=divisors))
