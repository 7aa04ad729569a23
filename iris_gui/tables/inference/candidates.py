"""The columns that could be the target, ranked by how likely each is."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath

import numpy as np

from iris_gui.arrays import sample_positions
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.cells import name_key
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.identifiers import has_lettered_codes
from iris_gui.tables.inference.target_values import (
    FEW_CLASSES,
    find_indicator_block,
    looks_like_classes,
)
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Table

TargetColumns = tuple[Column, ...]
"""One column, or several indicator columns that code a class."""

MAX_OPTIONS = 200
MAX_COMPARED = 50
_NEVER_TARGETS = (
    ExclusionReason.EMPTY,
    ExclusionReason.IDENTIFIER,
    ExclusionReason.DATE,
    ExclusionReason.DECLARED,
)


class TargetCandidates:
    """A table's possible targets, sorted into the kinds that the target rules ask about."""

    def __init__(
        self, table: Table, reasons: Sequence[ExclusionReason | None], classes: bool, numbers: bool
    ) -> None:
        """`classes` and `numbers` say which kinds of target are wanted."""
        self.table, self.wants_classes, self.wants_numbers = table, classes, numbers
        self.has_header = any(column.name for column in table.columns)
        self._file_key = name_key(PurePath(table.name).stem)
        self.usable = [c for c in table.columns if reasons[c.position] not in _NEVER_TARGETS]
        self.varied = [c for c in self.usable if _has_enough_values(c)]

    @cached_property
    def indicator_block(self) -> TargetColumns:
        """Indicator columns that together code a class, if there are any."""
        return find_indicator_block(self.varied) if self.wants_classes else ()

    @cached_property
    def class_like(self) -> list[Column]:
        """Columns of a few repeating values, apart from those of the indicator block."""
        columns = [c for c in self.varied if self.wants_classes and looks_like_classes(c)]
        columns = [column for column in columns if column not in self.indicator_block]
        return _drop_equivalent(columns) if len(columns) <= MAX_COMPARED else columns

    @cached_property
    def number_like(self) -> list[Column]:
        numeric = [c for c in self.varied if self.wants_numbers and c.is_numeric]
        return [c for c in numeric if not (self.wants_classes and looks_like_classes(c))]

    @cached_property
    def plausible(self) -> list[Column]:
        """Those of `class_like` that nothing marks as an input."""
        return [column for column in self.class_like if not self._looks_like_input(column)]

    @cached_property
    def outcomes(self) -> list[Column]:
        """Numbers with a name such as price or yield."""
        return [column for column in self.number_like if name_hints.suggests_outcome(column.name)]

    def ambiguity_error(self) -> ProblemError:
        """The problem that asks the user for the target, with the ranked options."""
        options = [[column.reference for column in choice] for choice in self._ranked()]
        if len(self.table.columns) == 1:
            return ProblemError(DatasetProblem.ONE_COLUMN)
        if not options:
            return ProblemError(DatasetProblem.NO_CLASS, options=[])
        return ProblemError(DatasetProblem.WHICH_CLASS, options=options)

    def is_first(self, column: Column) -> bool:
        return column is self.varied[0]

    def is_last(self, column: Column) -> bool:
        return column is self.varied[-1]

    def _ranked(self) -> list[TargetColumns]:
        """Everything that could be predicted, likeliest first."""
        scores: dict[TargetColumns, float] = {(c,): self._class_score(c) for c in self.class_like}
        scores |= {(column,): self._number_score(column) for column in self.number_like}
        if self.indicator_block:
            scores[self.indicator_block] = 2.5 if self.is_last(self.indicator_block[-1]) else 1
        return sorted(scores, key=lambda choice: -scores[choice])[:MAX_OPTIONS]

    def _class_score(self, column: Column) -> float:
        return (
            2
            + self._shared_score(column)
            + _total_score(
                (1.5, len(column_profile(column).distinct) == 2),
                (
                    1.5,
                    name_hints.suggests_class(column.name)
                    and not name_hints.says_target(column.name),
                ),
                (-1.5, name_hints.suggests_place_or_time(column.name)),
                (-0.5, self._shares_scale_with_neighbour(column)),
                (-3, self._looks_like_input(column)),
                (-4, len(column.categories) > FEW_CLASSES and has_lettered_codes(column)),
            )
        )

    def _number_score(self, column: Column) -> float:
        return self._shared_score(column) + _total_score(
            (3, name_hints.suggests_outcome(column.name)),
            (-2, name_hints.suggests_place_or_time(column.name)),
        )

    def _shared_score(self, column: Column) -> float:
        return _total_score(
            (10, name_hints.says_target(column.name)),
            (5, name_hints.says_response(column.name)),
            (4, name_key(column.name) == self._file_key),
            (1.4, self.is_last(column)),
            (1.2, self.is_first(column)),
            (-5, column_profile(column).missing_count > len(self.table) / 2),
        )

    def _shares_scale_with_neighbour(self, column: Column) -> bool:
        """As in a row of yes-or-no questions."""
        nearby = self.table.columns[max(column.position - 1, 0) : column.position + 2]
        return any(other is not column and _scale(other) == _scale(column) for other in nearby)

    @cached_property
    def _scales(self) -> Counter[object]:
        return Counter(map(_scale, self.class_like))

    def _looks_like_input(self, column: Column) -> bool:
        """By its name, or because most columns share its scale, such as 1 to 10."""
        if name_hints.suggests_sex(column.name):
            return True
        if column.is_numeric and name_hints.suggests_measure(column.name):
            return len(column_profile(column).distinct) > 2
        if self.has_header and len(column_profile(column).distinct) == 2:
            return False  # any one of many yes-or-no columns may be the answer
        return self._scales[_scale(column)] > len(self.varied) / 2 + 1


def _drop_equivalent(columns: Sequence[Column]) -> list[Column]:
    """Of equivalent columns, such as a class's number and its name, keep the categorical one."""

    def pattern(column: Column) -> bytes:
        sample = column.values[sample_positions(len(column.values), 1000)]
        _, first, inverse = np.unique(sample, return_index=True, return_inverse=True)
        return bytes(first[inverse].tobytes())

    def preference(column: Column) -> tuple[bool, bool]:
        return name_hints.says_target(column.name), column.is_categorical

    kept = {pattern(column): column for column in sorted(columns, key=preference)}
    return sorted(kept.values(), key=lambda column: column.position)


def _total_score(*clues: tuple[float, bool]) -> float:
    return sum(points for points, holds in clues if holds)


def _has_enough_values(column: Column) -> bool:
    profile = column_profile(column)
    return len(profile.distinct) > 1 and len(profile.sorted_values) >= MIN_ROWS


def _scale(column: Column) -> object:
    return column.categories or column_profile(column).distinct.tobytes()
