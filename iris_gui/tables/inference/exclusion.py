"""Which columns are excluded from the features, and why."""

from enum import StrEnum, auto

import numpy as np

from iris_gui.tables.column_types.categorical import FEW_CATEGORIES, mostly_recur
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.identifiers import has_lettered_codes, is_identifier
from iris_gui.tables.inference.people import are_names
from iris_gui.tables.limits import MAX_FEATURE_CATEGORIES
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Content, Table

MAX_WORDS = 4
"""Texts that are usually longer are sentences, however often they recur."""
REMARK_FRACTION = 0.05
"""Text in a smaller fraction of the rows than this is a remark here and there."""
MIN_TICKS = 2


class ExclusionReason(StrEnum):
    """Why a column is not a feature. Projects store the values."""

    EMPTY = auto()
    CONSTANT = auto()
    IDENTIFIER = auto()
    DATE = auto()
    FREE_TEXT = auto()
    COPY_OF_TARGET = "copy_of_class"
    """As projects of format 1 and 2 call a LEAK."""
    DECLARED = auto()
    DESELECTED = "unticked"
    GROUP = auto()
    LEAK = auto()
    PERSON = auto()
    NOT_YET_SELECTED = "not_yet_ticked"
    """It was empty or constant until the user changed the table."""


def exclusion_reason(column: Column, table: Table) -> ExclusionReason | None:
    """Why the column is no feature, whichever column is the target."""
    if column.content is Content.EMPTY:
        return ExclusionReason.EMPTY
    if column.position in table.declared.ignored:
        return ExclusionReason.DECLARED
    if column.content is Content.DATE_LIKE:
        return ExclusionReason.DATE
    profile = column_profile(column)
    if not profile.low < profile.high:
        return None if is_checkbox(column) else ExclusionReason.CONSTANT
    if column.is_categorical:
        return _categorical_reason(column)
    if not column.is_numeric or not profile.is_integer:
        return None
    if _holds_dates(column):
        return ExclusionReason.DATE
    return ExclusionReason.IDENTIFIER if is_identifier(column, table) else None


def is_checkbox(column: Column) -> bool:
    """Whether a blank means no: beside one and the same mark (a category, or 1), or ticks."""
    if column.content is Content.CHECKLISTS:
        return True
    profile = column_profile(column)
    is_mark = column.content is Content.CATEGORIES or (column.is_numeric and profile.low == 1)
    ticks = len(column.values) - profile.missing_count
    return (
        is_mark and profile.low == profile.high and min(ticks, profile.missing_count) >= MIN_TICKS
    )


def _categorical_reason(column: Column) -> ExclusionReason | None:
    profile = column_profile(column)
    filled = len(column.values) - profile.missing_count
    distinct = len(column.categories)
    if filled < REMARK_FRACTION * len(column.values):
        return ExclusionReason.FREE_TEXT
    names_subjects = name_hints.says_subject(column.name) or name_hints.says_subject_id(column.name)
    if names_subjects and has_lettered_codes(column):
        return ExclusionReason.IDENTIFIER
    if are_names(column.name, column.categories):
        return ExclusionReason.PERSON
    if distinct <= min(FEW_CATEGORIES, max(filled / 2, 3)):
        return None
    if _are_many_categories(column):
        return None
    is_wordy = any(" " in word for word in column.categories[:20])
    return (
        ExclusionReason.IDENTIFIER
        if distinct == filled and not is_wordy
        else ExclusionReason.FREE_TEXT
    )


def _are_many_categories(column: Column) -> bool:
    """As zip codes are: they recur, and are no sentences."""
    if not FEW_CATEGORIES < len(column.categories) <= MAX_FEATURE_CATEGORIES:
        return False
    is_short = np.median([len(text.split()) for text in column.categories]) <= MAX_WORDS
    return bool(is_short) and mostly_recur(column.value_counts[1])


def _holds_dates(column: Column) -> bool:
    """Written as one long number that the reader does not take for a date, such as Unix time."""
    return column_profile(column).low >= 1900_00_00 and name_hints.suggests_date(column.name)
