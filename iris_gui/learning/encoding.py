"""Turns a table's values into a network's inputs, using what the training rows alone show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from iris_gui.learning.activations import Floats
from iris_gui.tables.table import Column, Indices, Numbers

NUMBER = -1
LARGEST_INPUT = 1e30


@dataclass(frozen=True, eq=False)
class Encoder:
    """Each array has an entry per input. A number is one input; a word column has one per word."""

    feature: Indices
    level: Indices
    """The word that sets this input to 1, or NUMBER."""
    fill: Numbers
    """The training mean. It stands in for a gap, or for a word never seen in training."""
    shift: Numbers
    scale: Numbers
    low: Numbers
    high: Numbers

    @cached_property
    def first_input(self) -> Indices:
        """(features,) Where each feature's inputs begin."""
        return np.flatnonzero(np.diff(self.feature, prepend=-1))

    @cached_property
    def is_number(self) -> NDArray[np.bool_]:
        """(features,)"""
        return np.asarray(self.level[self.first_input] == NUMBER)

    def encode(self, values: Numbers) -> Numbers:
        """From (rows, features) to (rows, inputs + 1), ending in the constant 1."""
        inputs = np.ones((len(self.feature) + 1, len(values)))
        body = inputs[:-1]
        body[...] = values.T[self.feature]
        if not self.is_number.all():
            words = self.level != NUMBER
            unknown = self.unknown(values).T[self.feature[words]]
            body[words] = np.where(unknown, np.nan, body[words] == self.level[words, None])
        np.copyto(body, self.fill[:, None], where=np.isnan(body))
        with np.errstate(over="ignore"):
            body -= self.shift[:, None]
            body /= self.scale[:, None]
        return np.clip(inputs, -LARGEST_INPUT, LARGEST_INPUT, out=inputs).T

    def unknown(self, values: Numbers) -> NDArray[np.bool_]:
        """(rows, features) Where the value is a gap, or a word that training never met."""
        unknown = np.isnan(values)
        for feature in np.flatnonzero(~self.is_number).tolist():
            unknown[:, feature] = ~np.isin(values[:, feature], self.levels_of(feature))
        return unknown

    def range_of(self, feature: int) -> tuple[float, float]:
        """The least and the greatest number in the training rows."""
        first = self.first_input[feature]
        return float(self.low[first]), float(self.high[first])

    def levels_of(self, feature: int) -> Indices:
        return np.asarray(self.level[self.feature == feature])

    @cached_property
    def trusted(self) -> tuple[Numbers, Numbers]:
        """(features,) twice: the training range, with half as much again on each side."""
        low, high = self.low[self.first_input], self.high[self.first_input]
        margin = high / 2 - low / 2
        # What was always positive, such as a length, cannot be negative.
        floor = np.maximum(low - margin, np.where(low >= 0, 0, -LARGEST_INPUT))
        return (
            np.where(self.is_number, floor, -LARGEST_INPUT),
            np.where(self.is_number, high + margin, LARGEST_INPUT),
        )

    def typical(self) -> Numbers:
        """(features,) The mean of each number, and the commonest of each column's words."""
        values = self.fill[self.first_input]
        for feature in np.flatnonzero(~self.is_number).tolist():
            values[feature] = self.levels_of(feature)[self.fill[self.feature == feature].argmax()]
        return values

    def for_raw_values(self, matrix: Floats) -> Numbers:
        """The first layer's weights that give the same sums from unscaled values."""
        scaled = matrix[:-1] / self.scale[:, None]
        return np.vstack([scaled, matrix[-1] - self.shift @ scaled], dtype=float)

    def from_raw_values(self, raw: Floats) -> Numbers:
        """The reverse of `for_raw_values`."""
        bias = raw[-1] + self.shift @ raw[:-1]
        return np.vstack([raw[:-1] * self.scale[:, None], bias], dtype=float)


def fit_encoder(features: Sequence[Column], rows: Indices, standardise: bool) -> Encoder:
    """Learn the filling and scaling from `rows`, which must be training rows."""
    inputs: list[tuple[float, ...]] = []
    for index, column in enumerate(features):
        values = column.values[rows]
        values = values[~np.isnan(values)] if np.isnan(values).any() else values
        if not len(values):
            values = np.zeros(1)
        if column.is_numeric:
            low, high = values.min(), values.max()
            size = max(-low, high) or 1.0  # keeps the squares of huge values finite
            values /= size
            mean, spread = values.mean() * size, values.std() * size if low < high else 1.0
            shift, scale = (mean, spread or 1.0) if standardise else (0.0, 1.0)
            inputs.append((index, NUMBER, mean, shift, scale, low, high))
        else:
            shares = np.bincount(values.astype(np.intp)) / len(values)
            inputs += [(index, i, shares[i], 0, 1, 0, 1) for i in np.flatnonzero(shares).tolist()]
    feature, level, *numbers = np.array(inputs, float).T.copy()
    return Encoder(feature.astype(np.intp), level.astype(np.intp), *numbers)
