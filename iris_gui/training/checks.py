"""Checks on a row's values, which can make a model abstain whatever the network puts out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers, sample_positions
from iris_gui.tables.column_types.inputs import LARGEST_INPUT
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.schema import Schema
from iris_gui.training.image_novelty import ImageNoveltyDetector
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.novelty import NOT_NOVEL, NoveltyDetector

NO_FEATURE = -1
FEW_FEATURES = 64
FALSE_ALARM_RATE = 0.02
_MIN_TAIL_ROWS, _TAIL_SAMPLE = 3, 5_000


class AbstentionReason(IntEnum):
    """Why a prediction is shown as "not sure". Where several reasons apply, the first is given."""

    NONE = 0
    OUT_OF_RANGE = 1
    MOSTLY_MISSING = 2
    NOVEL = 3
    UNDECIDED = 4


@dataclass(frozen=True, eq=False)
class RowChecks:
    """Arrays with an entry per row. The last three give a feature, or NO_FEATURE."""

    abstentions: Indices
    missing_counts: Indices
    """How many values are missing."""
    flagged_feature: Indices
    first_missing: Indices
    first_unseen: Indices

    @staticmethod
    def concatenate(parts: Sequence["RowChecks"]) -> "RowChecks":
        names = [field.name for field in fields(RowChecks)]
        return RowChecks(*(np.concatenate([getattr(p, name) for p in parts]) for name in names))


@dataclass(frozen=True, eq=False)
class RowLimits:
    """A model abstains on a row beyond them."""

    low: Numbers
    """(features,) as is `high`: the trusted range."""
    high: Numbers
    max_missing: int
    """Categories that training never met count as missing too."""


def fit_row_limits(encoder: Encoder, dataset: Dataset, train_rows: Indices) -> RowLimits:
    """The training range with half as much again on each side, and half the values missing.

    Among very many features some value is always far out, so there the margin grows. A class
    usually stays the same beyond the range, but a number goes on changing in a way that no row
    shows. So for a number, the margins reach only as far as new rows of the same kind would.
    """
    low, high = encoder.low[encoder.first_input], encoder.high[encoder.first_input]
    widening = max(1.0, int(encoder.is_continuous.sum()) / FEW_FEATURES)
    with np.errstate(over="ignore"):
        margin = np.where(low < high, (high / 2 - low / 2) * widening, widening - 1)
        below, above = margin, margin
        if not dataset.classes:
            below, above = np.minimum(margin, _tail_lengths(dataset, train_rows))
        # What was always positive, such as a length, cannot be negative.
        floor = np.maximum(low - below, np.where(low >= 0, 0, -LARGEST_INPUT))
        ceiling = high + above
    return RowLimits(
        np.where(encoder.is_continuous, floor, -LARGEST_INPUT),
        np.where(encoder.is_continuous, ceiling, LARGEST_INPUT),
        max_missing=len(low) // 2,
    )


def _tail_lengths(dataset: Dataset, train_rows: Indices) -> Numbers:
    """(2, features) From each end of a column to its k-th value from that end; inf for no limit.

    With exponential tails, 1 in n * k new values lie further out than that. So k is chosen to
    flag about FALSE_ALARM_RATE of new rows. Dates are exempt, since new rows have new ones.
    """
    sample = train_rows[sample_positions(len(train_rows), _TAIL_SAMPLE)]
    rows, lengths = len(sample), np.full((2, len(dataset.features)), np.inf)
    numeric = [index for index, column in enumerate(dataset.features) if column.is_numeric]
    k = max(_MIN_TAIL_ROWS, math.ceil(2 * len(numeric) / (rows * FALSE_ALARM_RATE)))
    for index in numeric if 2 * k < rows else ():
        # Distinct values, or a rounded column would have no tail at all.
        ordered = np.unique(drop_missing(dataset.features[index].values[sample]))
        if len(ordered) > 2 * k:
            lengths[:, index] = ordered[k] - ordered[0], ordered[-1] - ordered[-1 - k]
    return lengths


@dataclass(frozen=True, eq=False)
class RowChecker:
    """Finds the rows that are out of range, mostly missing or novel."""

    schema: Schema
    encoder: Encoder
    limits: RowLimits
    novelty: NoveltyDetector | None
    image_novelty: ImageNoveltyDetector | None = None
    """The only check on an embedded image, no single feature of which can be blamed."""

    def mask_missing_codes(self, values: Numbers) -> Numbers:
        """Replace the numbers that the user has declared to be missing-value codes with NaN."""
        for feature, codes in self._missing_codes.items():
            values = values.copy()
            values[np.isin(values[:, feature], codes), feature] = np.nan
        return values

    def check(self, values: Numbers) -> RowChecks:
        """For (rows, features) as a table holds them."""
        if self.image_novelty:
            abstentions = AbstentionReason.NOVEL * self.image_novelty.is_novel(values)
            none = np.full(len(values), NO_FEATURE)
            return RowChecks(abstentions, np.zeros(len(values), np.intp), none, none, none)
        limits = self.limits
        blank, unknown = np.isnan(values), self.encoder.unknown(values)
        missing, unseen = blank & ~self._is_checkbox, unknown & ~blank
        outside = _first_true((values < limits.low) | (values > limits.high))
        worst_features = self.novelty.worst_features(values) if self.novelty else NOT_NOVEL
        reasons = {
            AbstentionReason.OUT_OF_RANGE: outside != NO_FEATURE,
            AbstentionReason.MOSTLY_MISSING: (missing | unseen).sum(axis=1) > limits.max_missing,
            AbstentionReason.NOVEL: np.asarray(worst_features != NOT_NOVEL),
        }
        abstentions = np.select(list(reasons.values()), list(reasons), AbstentionReason.NONE)
        flagged_feature = np.where(outside != NO_FEATURE, outside, worst_features)
        return RowChecks(
            abstentions,
            missing.sum(axis=1),
            flagged_feature,
            _first_true(missing),
            _first_true(unseen),
        )

    @cached_property
    def _is_checkbox(self) -> Mask:
        return np.array([spec.is_checkbox for spec in self.schema.features])

    @cached_property
    def _missing_codes(self) -> dict[int, tuple[float, ...]]:
        return {
            i: each.missing_codes
            for i, each in enumerate(self.schema.features)
            if each.missing_codes
        }


def _first_true(mask: Mask) -> Indices:
    first = np.full(len(mask), NO_FEATURE)
    rows = np.flatnonzero(mask.any(axis=1))
    first[rows] = mask[rows].argmax(axis=1)
    return first
