"""The columns that could be the target, ranked by how likely each is."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath

import numpy as np

from iris_gui.arrays import sample_positions
from iris_gui.tables.cells import name_key
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.identifiers import HEAD_ROWS, has_lettered_codes
from iris_gui.tables.inference.target_values import (
    FEW_CLASSES,
    find_indicator_block,
    looks_like_classes,
)
from iris_gui.tables.limits import MIN_ROWS
from iris_gui.tables.profile import column_profile, run_starts
from iris_gui.tables.table import Column, Table

TargetColumns = tuple[Column, ...]
"""One column, or several indicator columns that code a class."""

MAX_COMPARED = 50
MIN_GRADES = 5
"""With this many values, `quality` is a judgement of the thing, not a flag on the row."""
CALENDAR_CYCLES = (7, 12, 24)
"""The number of weekdays, of months and of hours."""
_CALENDAR_WORD = re.compile(
    r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\.?|[月火水木金土日](曜日?)?|\d+月"
    r"|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|(sept?|oct|nov|dec)([eo]m?ber)?"
)
_NEVER_TARGETS = (
    ExclusionReason.EMPTY,
    ExclusionReason.IDENTIFIER,
    ExclusionReason.DATE,
    ExclusionReason.DECLARED,
)


class TargetCandidates:
    """A table's possible targets, sorted into the kinds that the target rules ask about."""

    def __init__(
        self, table: Table, reasons: Sequence[ExclusionReason | None], task: TaskName | None
    ) -> None:
        """With a `task`, only targets of that kind are wanted."""
        self.table = table
        self.wants_classes = task != TaskName.REGRESSION
        self.wants_numbers = task != TaskName.CLASSIFICATION
        self.has_header = any(column.name for column in table.columns)
        self._file_key = name_key(PurePath(table.name).stem)
        self.usable = [
            c
            for c in table.columns
            if reasons[c.position] not in _NEVER_TARGETS and not c.is_temporal
        ]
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

    def is_first(self, column: Column) -> bool:
        return column is self.varied[0]

    def is_last(self, column: Column) -> bool:
        return column is self.varied[-1]

    def ranked(self) -> list[TargetColumns]:
        """Everything that could be predicted, likeliest first. Weak evidence counts only here."""
        scores: dict[TargetColumns, float] = {(c,): self._class_score(c) for c in self.class_like}
        scores |= {(column,): self._number_score(column) for column in self.number_like}
        if self.indicator_block:
            scores[self.indicator_block] = 2.5 if self.is_last(self.indicator_block[-1]) else 1
        return sorted(scores, key=lambda choice: -scores[choice])

    def is_coordinate(self, column: Column) -> bool:
        """Whether it is the y of a position, with an x and something measured there."""
        if column.name.lower() != "y" or len(self.table.columns) < 3 or not column.is_numeric:
            return False
        has_x = any(other.name.lower() == "x" for other in self.varied)
        return has_x and len(column_profile(column).distinct) > 2

    @cached_property
    def apart_from_series(self) -> Column | None:
        """The one column, at either end, whose name is not like the others' x1, x2 or 900, 904."""
        stems = [name_hints.split_words(column.name) for column in self.varied]
        if len(stems) < 3 or len(set(stems)) != 2:
            return None
        return next((self.varied[end] for end in (-1, 0) if stems.count(stems[end]) == 1), None)

    def _class_score(self, column: Column) -> float:
        name = column.name
        is_named = name_hints.suggests_class(name) and not name_hints.says_target(name)
        return self._shared_score(column) + _total_score(
            (2, True),
            (1.5, len(column_profile(column).distinct) == 2),
            (1.5, is_named),
            (-0.5, self._shares_scale_with_neighbour(column)),
            (-3, self._looks_like_input(column)),
            (-4, is_bookkeeping(column)),
        )

    def _number_score(self, column: Column) -> float:
        return self._shared_score(column) + _total_score(
            (4.5, name_hints.suggests_outcome(column.name)),
            (2.3, self.is_last(column)),
            (-4, name_hints.suggests_condition(column.name)),
        )

    def _shared_score(self, column: Column) -> float:
        return _total_score(
            (10, name_hints.says_target(column.name) and not name_hints.says_taxon(column.name)),
            (3, name_hints.says_taxon(column.name)),
            (5, name_hints.says_response(column.name) and not self.is_coordinate(column)),
            (4, name_key(column.name) == self._file_key),
            (4, column is self.apart_from_series),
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
        if name_hints.suggests_demographic(column.name):
            return True
        if column.is_numeric and name_hints.suggests_measure(column.name):
            return len(column_profile(column).distinct) > 2
        if self.has_header and len(column_profile(column).distinct) == 2:
            return False  # any one of many yes-or-no columns may be the answer
        return self._scales[_scale(column)] > len(self.varied) / 2 + 1


def is_bookkeeping(column: Column) -> bool:
    """Whether a column of few values says which, where or when a row is, or how trustworthy."""
    name, count = column.name, len(column_profile(column).distinct)
    is_coded = column.is_numeric or has_lettered_codes(column)
    return (
        name_hints.suggests_condition(name)
        or name_hints.says_identifier(name)
        or (name_hints.suggests_subject(name) and is_coded and count > 2)
        or (name_hints.suggests_flag(name) and count < MIN_GRADES)
        or (count > FEW_CLASSES and has_lettered_codes(column))
        or _follows_the_calendar(column)
    )


def are_calendar_words(names: Sequence[str]) -> bool:
    return len(names) > 2 and all(_CALENDAR_WORD.fullmatch(name.casefold()) for name in names)


def _follows_the_calendar(column: Column) -> bool:
    """Days or months by name; or, in any language, seven, twelve or 24 values in turn."""
    if are_calendar_words(column.categories):
        return True
    count, head = len(column_profile(column).distinct), column.values[:HEAD_ROWS]
    if count not in CALENDAR_CYCLES:
        return False
    turns = head[run_starts(head)]
    return len(turns) > 2 * count and bool(np.mean(turns[count:] == turns[:-count]) > 0.7)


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
