"""Checks on a row's values, which can make a model abstain whatever the network puts out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Marks, Numbers
from iris_gui.tables.outline import Outline
from iris_gui.training.familiarity import FAMILIAR, Familiarity
from iris_gui.training.inputs.encoder import Encoder

NO_FEATURE = -1


class Doubt(IntEnum):
    """Why a prediction is shown as "not sure". Where several reasons apply, the first is given."""

    NONE = 0
    OUTSIDE = 1
    MOSTLY_UNKNOWN = 2
    UNFAMILIAR = 3
    UNDECIDED = 4


@dataclass(frozen=True, eq=False)
class RowChecks:
    """Arrays with an entry per row. The last three give a feature, or NO_FEATURE."""

    doubts: Indices
    gaps: Indices
    """How many values are missing."""
    doubted: Indices
    first_gap: Indices
    first_unseen: Indices

    @staticmethod
    def joined(parts: Sequence["RowChecks"]) -> "RowChecks":
        names = [field.name for field in fields(RowChecks)]
        return RowChecks(*(np.concatenate([getattr(p, name) for p in parts]) for name in names))


@dataclass(frozen=True, eq=False)
class Checker:
    """Finds the rows that are out of range, mostly missing or novel."""

    outline: Outline
    encoder: Encoder
    familiarity: Familiarity | None

    def without_codes(self, values: Numbers) -> Numbers:
        """Replace the numbers that the user has declared to be missing-value codes with NaN."""
        for feature, codes in self._gap_codes.items():
            values = values.copy()
            values[np.isin(values[:, feature], codes), feature] = np.nan
        return values

    def check(self, values: Numbers) -> RowChecks:
        """For (rows, features) as a table holds them."""
        low, high = self.encoder.trusted
        blank, unknown = np.isnan(values), self.encoder.unknown(values)
        gaps, unseen = blank & ~self._tick_boxes, unknown & ~blank
        outside = _first((values < low) | (values > high))
        culprits = self.familiarity.culprits(values) if self.familiarity else FAMILIAR
        reasons = {
            Doubt.OUTSIDE: outside != NO_FEATURE,
            Doubt.MOSTLY_UNKNOWN: (gaps | unseen).sum(axis=1) > values.shape[1] / 2,
            Doubt.UNFAMILIAR: np.asarray(culprits != FAMILIAR),
        }
        doubts = np.select(list(reasons.values()), list(reasons), Doubt.NONE)
        doubted = np.where(outside != NO_FEATURE, outside, culprits)
        return RowChecks(doubts, gaps.sum(axis=1), doubted, _first(gaps), _first(unseen))

    @cached_property
    def _tick_boxes(self) -> Marks:
        return np.array([heading.is_tick_box for heading in self.outline.features])

    @cached_property
    def _gap_codes(self) -> dict[int, tuple[float, ...]]:
        return {i: each.gap_codes for i, each in enumerate(self.outline.features) if each.gap_codes}


def _first(marks: Marks) -> Indices:
    first = np.full(len(marks), NO_FEATURE)
    rows = np.flatnonzero(marks.any(axis=1))
    first[rows] = marks[rows].argmax(axis=1)
    return first
