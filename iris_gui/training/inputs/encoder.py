"""Turns a table's values into a network's inputs.

Every input comes from one feature, by one formula:

    z = clip((derived - shift) / scale, floor, ceiling)
    input = z / sqrt(1 + (softness * z) ** 2)

`derived` is the value itself, 1 or 0 for a one-hot input, or an entry of a lookup table. Where the
value is missing it is `fill`. `Encoder.steps` states this formula as data, which `encode`, the ONNX
export and the take-away page all interpret. None of them knows a column's type.

In a whitened table these inputs are then multiplied by a matrix, and the network takes the
resulting principal components in their place.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.tables.column_types.categorical import UNKNOWN_CATEGORY
from iris_gui.tables.column_types.inputs import (
    LARGEST_INPUT,
    LOOKUP,
    NUMBER,
    RAMP,
    Input,
    Lookup,
    is_missing_indicator,
)


class Operation(StrEnum):
    """What a step makes of an input `x`, given its operand `a`."""

    EQUALS = auto()
    """1 if x == a, else 0."""
    LOOK_UP = auto()
    """a[floor(x) % len(a)], where `a` is a table. Such a step has one input."""
    IMPUTE = auto()
    """a where the value is missing, or an unseen category with no pool to join; else x."""
    SUBTRACT = auto()
    DIVIDE = auto()
    MAXIMUM = auto()
    MINIMUM = auto()
    SOFT_CLIP = auto()
    """x / sqrt(1 + (a * x) ** 2)."""


class EncoderStep(NamedTuple):
    """One operation, applied to some of the inputs."""

    operation: Operation
    operands: Numbers
    """An entry for each of `inputs`."""
    inputs: Indices | None = None
    """None for all of them."""


class Projection(NamedTuple):
    """Replaces all the features' inputs by their principal components."""

    matrix: Numbers
    """(inputs + 1, components) The last row is added."""
    gains: Numbers
    """(components,) The factor by which whitening has scaled each."""


@dataclass(frozen=True, eq=False)
class Encoder:
    """The fitted inputs of all features. Each array holds one field of `Input`, for every input."""

    feature: Indices
    kind: Indices
    fill: Numbers
    shift: Numbers
    scale: Numbers
    low: Numbers
    high: Numbers
    floor: Numbers
    ceiling: Numbers
    softness: Numbers
    lookups: Mapping[int, Lookup] = field(default_factory=dict)
    """By input, for those that have one."""
    projection: Projection | None = None

    @staticmethod
    def from_inputs(by_feature: Sequence[Sequence[Input]]) -> "Encoder":
        inputs = [each for feature_inputs in by_feature for each in feature_inputs]
        feature = np.repeat(
            np.arange(len(by_feature)), [len(feature_inputs) for feature_inputs in by_feature]
        )
        kind, *numbers = np.array([each[:-1] for each in inputs], float).T.copy()
        fill, shift, scale, low, high, floor, ceiling, softness = numbers
        scaling = (shift, scale, low, high, floor, ceiling, softness)
        lookups = {index: each.lookup for index, each in enumerate(inputs) if each.lookup}
        return Encoder(feature, kind.astype(np.intp), fill, *scaling, lookups)

    def select(self, is_kept: Mask) -> "Encoder":
        """With only these inputs, and no projection. Each feature must keep its first."""
        arrays = {name: getattr(self, name)[is_kept] for name in ("feature", *Input._fields[:-1])}
        places = np.cumsum(is_kept) - 1
        lookups = {int(places[i]): each for i, each in self.lookups.items() if is_kept[i]}
        return Encoder(**arrays, lookups=lookups)

    @property
    def width(self) -> int:
        """How many inputs the network takes, without the constant 1."""
        return len(self.projection.gains if self.projection else self.feature)

    @property
    def work_per_row(self) -> int:
        """Roughly what `encode` costs, in multiplications."""
        return len(self.feature) * (40 + (self.width if self.projection else 0))

    @cached_property
    def is_plain(self) -> Mask:
        """(inputs,) All but the ramps: those that a linear model takes."""
        return np.asarray(self.kind != RAMP)

    def input_at(self, index: int) -> Input:
        return Input(
            self.kind.item(index),
            self.fill.item(index),
            self.shift.item(index),
            self.scale.item(index),
            self.low.item(index),
            self.high.item(index),
            self.floor.item(index),
            self.ceiling.item(index),
            self.softness.item(index),
            self.lookups.get(index),
        )

    @cached_property
    def first_input(self) -> Indices:
        """(features,) Where each feature's inputs begin."""
        return np.flatnonzero(np.diff(self.feature, prepend=-1))

    @cached_property
    def is_continuous(self) -> Mask:
        """(features,) Those whose values lie on an axis, and so have a range."""
        return np.asarray(self.kind[self.first_input] == NUMBER)

    @cached_property
    def is_categorical(self) -> Mask:
        """(features,) Those whose values are the indices of categories."""
        first = self.kind[self.first_input]
        return np.asarray((first >= 0) | (first == LOOKUP))

    @cached_property
    def is_linear(self) -> bool:
        """Whether the inputs are only shifted and scaled, so that weights can be restated."""
        is_clipped = self.softness.any() or (self.ceiling < LARGEST_INPUT).any()
        return not is_clipped and RAMP not in self.kind and not self.projection

    def input_slice(self, feature: int) -> slice:
        return slice(*self.feature.searchsorted((feature, feature + 1)).tolist())

    @cached_property
    def steps(self) -> tuple[EncoderStep, ...]:
        """Each input starts as its feature's value, and these are then applied in order."""
        steps = []
        if len(one_hot := np.flatnonzero(self.kind >= 0)):
            steps.append(EncoderStep(Operation.EQUALS, self.kind[one_hot].astype(float), one_hot))
        indicators = self._missing_indicators
        if len(indicators):  # two steps for all of them, since a table may have thousands
            for operation in (Operation.MAXIMUM, Operation.MINIMUM):
                steps.append(EncoderStep(operation, np.zeros(len(indicators)), indicators))
        for index in sorted(self.lookups.keys() - set(indicators.tolist())):
            lookup = self.lookups[index]
            steps.append(
                EncoderStep(Operation.DIVIDE, np.array([lookup.step], float), np.array([index]))
            )
            table = np.nan_to_num(lookup.table, nan=1)
            steps.append(EncoderStep(Operation.LOOK_UP, table[None], np.array([index])))
        steps += [
            EncoderStep(Operation.IMPUTE, self.fill),
            EncoderStep(Operation.SUBTRACT, self.shift),
            EncoderStep(Operation.DIVIDE, self.scale),
            EncoderStep(Operation.MAXIMUM, self.floor),
            EncoderStep(Operation.MINIMUM, self.ceiling),
        ]
        if self.softness.all():
            steps.append(EncoderStep(Operation.SOFT_CLIP, self.softness))
        elif len(soft := np.flatnonzero(self.softness)):
            steps.append(EncoderStep(Operation.SOFT_CLIP, self.softness[soft], soft))
        return tuple(steps)

    def encode(self, values: Numbers) -> Numbers:
        """From (rows, features) to the network's inputs: (rows, width + 1), ending in a 1."""
        return self.project(self.expand(values))

    def project(self, inputs: Numbers) -> Numbers:
        """From what `expand` gives to what the network takes."""
        if not self.projection:
            return inputs
        return np.hstack([inputs @ self.projection.matrix, inputs[:, -1:]])

    def expand(self, values: Numbers) -> Numbers:
        """The features' own inputs, before any projection: (rows, inputs + 1), ending in a 1."""
        inputs = np.empty((len(self.feature) + 1, len(values)))
        inputs[-1], body = 1, inputs[:-1]
        np.take(values.T, self.feature, axis=0, out=body, mode="clip")
        unknown = self.unknown(values)
        if len(pools := np.flatnonzero(self.kind == LOOKUP)):
            pooled = self.feature[pools]
            body[pools] = np.where(unknown[:, pooled].T, UNKNOWN_CATEGORY, body[pools])
            unknown[:, pooled] = np.isnan(values[:, pooled])
        is_missing = unknown.T[self.feature] if unknown.any() else None
        with np.errstate(over="ignore"):
            for step in self.steps:
                if step.inputs is None:
                    _apply(step, body, is_missing)
                else:
                    body[step.inputs] = _apply(step, body[step.inputs], None)
        return inputs.T

    def swap_feature(self, encoded: Floats, feature: int, old: Floats, new: Floats) -> None:
        """Change encoded rows in place, as one feature's own inputs go from `old` to `new`."""
        positions = self.input_slice(feature)
        if self.projection:
            encoded[:, :-1] += (new - old) @ self.projection.matrix[positions]
        else:
            encoded[:, positions] = new

    def to_expanded_weights(self, matrix: Floats) -> Floats:
        """First-layer weights (width + 1, units), restated for the features' own inputs."""
        if not self.projection:
            return matrix
        expanded = self.projection.matrix.astype(matrix.dtype, copy=False) @ matrix[:-1]
        expanded[-1] += matrix[-1]
        return expanded

    def unknown(self, values: Numbers) -> Mask:
        """(rows, features) Where the value is missing, or a category not seen in training."""
        unknown = np.isnan(values)
        if len(categorical := np.flatnonzero(self.is_categorical)):
            seen, starts, sizes = self._seen_flags
            known = values[:, categorical]
            inside = (known >= 0) & (known < sizes)
            places = starts + np.where(inside, known, 0).astype(np.intp)
            unknown[:, categorical] = ~(inside & seen[places])
        return unknown

    def seen_categories(self, feature: int) -> list[int]:
        """The indices of a feature's categories that have an input of their own, in order."""
        kinds = self.kind[self.input_slice(feature)]
        return sorted(kinds[kinds >= 0].tolist())

    def lookups_of(self, feature: int) -> list[Lookup]:
        return [each for index, each in self.lookups.items() if self.feature[index] == feature]

    def has_pool(self, feature: int) -> bool:
        """Whether a feature's rare categories, and any that it never met, share an input."""
        return LOOKUP in self.kind[self.input_slice(feature)]

    @cached_property
    def has_missing_indicator(self) -> Mask:
        """(features,) Those for which an input says that the value was missing."""
        return np.isin(np.arange(len(self.first_input)), self.feature[self._missing_indicators])

    def training_range(self, feature: int) -> tuple[float, float]:
        """The least and the greatest number in the training rows."""
        first = self.first_input[feature]
        return float(self.low[first]), float(self.high[first])

    @cached_property
    def typical_values(self) -> Numbers:
        """(features,) A continuous feature's mean or median, and another's commonest one-hot value.

        That is 0 for a feature that has no one-hot input, such as a checklist.
        """
        values = self.fill[self.first_input]
        for feature in np.flatnonzero(~self.is_continuous).tolist():
            inputs = self.input_slice(feature)
            kinds = self.kind[inputs]
            values[feature] = max(0, kinds[np.where(kinds >= 0, self.fill[inputs], -1).argmax()])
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
    def _missing_indicators(self) -> Indices:
        """The inputs that are 0 for every value."""
        found = [index for index in self.lookups if is_missing_indicator(self.input_at(index))]
        return np.array(found, np.intp)

    @cached_property
    def _seen_flags(self) -> tuple[Mask, Indices, Indices]:
        """A flag for each category of each column, and each column's start and size among them."""
        one_hot = self.kind >= 0
        features, categories = [self.feature[one_hot]], [self.kind[one_hot]]
        for index in np.flatnonzero(self.kind == LOOKUP).tolist():
            categories.append(np.flatnonzero(~np.isnan(self.lookups[index].table)))
            features.append(np.full(len(categories[-1]), self.feature[index]))
        column = (np.cumsum(self.is_categorical) - 1)[np.concatenate(features)]
        category = np.concatenate(categories)
        sizes = np.ones(np.count_nonzero(self.is_categorical), np.intp)
        np.maximum.at(sizes, column, category + 1)
        starts, seen = np.cumsum(sizes) - sizes, np.zeros(sizes.sum(), bool)
        seen[starts[column] + category] = True
        return seen, starts, sizes


def _apply(step: EncoderStep, x: Numbers, is_missing: Mask | None) -> Numbers:
    """Change `x` (inputs, rows) in place, and return it."""
    operands = step.operands[:, None]
    match step.operation:
        case Operation.EQUALS:
            np.equal(x, operands, out=x)
        case Operation.LOOK_UP:
            table = step.operands[0]
            x[~np.isfinite(x)] = 0
            x[:] = table[(np.floor(x) % len(table)).astype(np.intp)]
        case Operation.IMPUTE if is_missing is not None:
            np.copyto(x, operands, where=is_missing)
        case Operation.SUBTRACT:
            x -= operands
        case Operation.DIVIDE:
            x /= operands
        case Operation.MAXIMUM:
            np.maximum(x, operands, out=x)
        case Operation.MINIMUM:
            np.minimum(x, operands, out=x)
        case Operation.SOFT_CLIP:
            soft_clip(x, operands, out=x)
    return x


def soft_clip(values: Numbers, softness: Numbers | float, out: Numbers | None = None) -> Numbers:
    """Small values stay as they are, and none gets past 1 / softness."""
    divisors = softness * values  # worked on in place: for a wide table, new arrays are costly
    divisors *= divisors
    divisors += 1
    np.sqrt(divisors, out=divisors)
    return np.asarray(np.divide(values, divisors, out=divisors if out is None else out))
