"""Finds the target where the evidence is strong, by rules that are tried in order.

Weaker evidence only orders the suggestions: see `TargetCandidates.ranked`.
"""

from collections.abc import Callable

import numpy as np

from iris_gui.tables.images import detect_pixel_range
from iris_gui.tables.inference import iris, name_hints
from iris_gui.tables.inference.candidates import (
    TargetCandidates,
    TargetColumns,
    are_calendar_words,
    is_bookkeeping,
)
from iris_gui.tables.inference.identifiers import HEAD_ROWS, is_in_blocks
from iris_gui.tables.inference.target_values import FEW_CLASSES, common_prefix, is_written_once
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column

Rule = Callable[[TargetCandidates], TargetColumns]
"""Gives the target, or nothing where it does not apply."""

MIN_MEASUREMENTS = 4
"""Beside fewer, a column of classes is as likely to be a factor of an experiment."""
MAX_COMMONEST_FRACTION = 0.9
"""A column that nearly always holds one value is as likely to be a flag."""
MIN_CLASS_ROWS = 5
MAX_COUNT_VALUES = 50
MIN_CROSSED_VALUES, MAX_CROSSED_COLUMNS = 3, 20
MIN_SEPARATION = 0.5
"""The fraction of a measurement's variance that lies between the classes (eta squared)."""


def find_target(candidates: TargetCandidates) -> TargetColumns:
    """The evident target, or nothing if the user has to be asked."""
    if (declared := candidates.table.declared.target) is not None:
        return (candidates.table.columns[declared],)
    if named := _plainly_named(candidates):
        return named[0] if len(named) == 1 and not _has_rival(candidates, named[0][0]) else ()
    rules = _WITH_HEADER if candidates.has_header else _WITHOUT_HEADER
    return next((choice for rule in rules if (choice := rule(candidates))), ())


def _plainly_named(candidates: TargetCandidates) -> list[TargetColumns]:
    columns = (*candidates.class_like, *candidates.number_like)
    named: list[TargetColumns] = [(c,) for c in columns if name_hints.says_target(c.name)]
    block = candidates.indicator_block
    return [*named, block] if block and name_hints.says_target(common_prefix(block)) else named


def _has_rival(candidates: TargetCandidates, named: Column) -> bool:
    """A variety is an input of a field trial, and so is a school class beside its scores."""
    if not name_hints.says_class(named.name):
        return False
    if name_hints.says_taxon(named.name):
        is_trial = any(name_hints.suggests_design(c.name) for c in candidates.varied)
        return is_trial or bool(candidates.outcomes)
    is_inside = not candidates.is_first(named) and not candidates.is_last(named)
    is_many = len(column_profile(named).distinct) > MAX_COUNT_VALUES
    has_later = any(other.position > named.position for other in candidates.plausible)
    is_contested = has_later and "label" not in name_hints.split_words(named.name)
    return is_inside and (is_many or is_contested or bool(candidates.outcomes))


def _beside_pixels(candidates: TargetCandidates) -> TargetColumns:
    """In a table of images, the column at either end that is no pixel.

    Shifted by a column, images still look like images. But a corner is nearly always blank.
    """
    columns = candidates.table.columns
    target = min(
        columns[0], columns[-1], key=lambda column: column_profile(column).match_probability
    )
    pixels = [column for column in columns if column is not target and column.is_numeric]
    return (target,) if target in candidates.class_like and detect_pixel_range(pixels) else ()


def _iris_species(candidates: TargetCandidates) -> TargetColumns:
    return tuple(c for c in candidates.class_like if iris.species_order(c.categories))[:1]


def _unlearnable_class(candidates: TargetCandidates) -> TargetColumns:
    """A class column that cannot be learned. Reading it says why, which beats a question."""
    if candidates.indicator_block or not candidates.wants_classes or not candidates.usable:
        return ()
    named = [column for column in candidates.usable if name_hints.says_target(column.name)]
    # Where each row is another species, that is its name, and something else is to be predicted.
    if named and not (
        candidates.class_like and len(named[-1].categories) > len(candidates.table) / 2
    ):
        return (named[-1],)
    if any(column.is_categorical for column in candidates.class_like):
        return ()
    last = candidates.usable[-1]
    if len(last.categories) == 1 and not column_profile(last).missing_count:
        return (last,) if name_hints.suggests_class(last.name) or not candidates.class_like else ()
    return () if candidates.plausible else tuple(filter(is_written_once, candidates.usable))[:1]


def _named_as_response(candidates: TargetCandidates) -> TargetColumns:
    """The one `y` or `result`, at either end or with no rival."""
    columns = (*candidates.class_like, *candidates.number_like)
    named = [column for column in columns if name_hints.says_response(column.name)]
    if len(named) != 1 or candidates.is_coordinate(column := named[0]):
        return ()
    if name_hints.suggests_outcome(column.name) and len(candidates.outcomes) > 1:
        return ()
    letters = {c.name.lower() for c in candidates.varied if len(c.name) == 1}  # y may be income
    is_alone = (
        not candidates.plausible and column.name.lower() == "y" and letters <= {"x", "y", "z"}
    )
    return (
        (column,) if is_alone or candidates.is_last(column) or candidates.is_first(column) else ()
    )


def _lone_block(candidates: TargetCandidates) -> TargetColumns:
    """Names such as plan_basic and plan_pro are how inputs get coded, so those need a question."""
    block = candidates.indicator_block
    if not block or candidates.plausible or candidates.outcomes:
        return ()
    if are_calendar_words([column.name for column in block]):
        return ()
    return block if common_prefix(block) in ("", "is_") and candidates.is_last(block[-1]) else ()


def _lone_class(candidates: TargetCandidates) -> TargetColumns:
    """The only plausible class, where nothing speaks against it."""
    if candidates.indicator_block or len(candidates.plausible) != 1 or candidates.outcomes:
        return ()
    column = candidates.plausible[0]
    profile = column_profile(column)
    is_lopsided = profile.counts.max() > MAX_COMMONEST_FRACTION * len(profile.sorted_values)
    is_named = name_hints.suggests_class(column.name)
    if is_bookkeeping(column) or (is_lopsided and not is_named):
        return ()
    others = [other for other in candidates.class_like if other is not column]
    has_measurements = len(candidates.varied) - len(candidates.class_like) >= MIN_MEASUREMENTS
    if not (has_measurements or is_named) and _is_design_factor(candidates, column):
        return ()
    count = len(profile.distinct)
    is_label = column.is_categorical or count == 2
    if candidates.is_last(column):
        integers = [other for other in candidates.varied if column_profile(other).is_integer]
        follows_decimals = integers == [column]
        is_alone = sum(other.is_categorical for other in others) <= 1
        is_evident = is_alone and (
            is_named or is_label or is_in_blocks(column) or has_measurements or follows_decimals
        )
    elif others or count > FEW_CLASSES:
        is_evident = False
    elif candidates.is_first(column) and is_label:
        is_evident = has_measurements or is_named or _is_separated(candidates, column)
    else:
        is_evident = has_measurements and is_named
    return (column,) if is_evident else ()


def _is_separated(candidates: TargetCandidates, column: Column) -> bool:
    """Whether three or more classes differ plainly in some measurement, as kinds of thing do."""
    for other in candidates.number_like:
        is_known = ~np.isnan(column.values + other.values)
        classes = np.unique(column.values[is_known], return_inverse=True)[1]
        ranks = np.searchsorted(np.sort(other.values), other.values[is_known])
        means = np.bincount(classes, ranks) / np.bincount(classes)
        if len(means) > 2 and means[classes].var() > MIN_SEPARATION * ranks.var():
            return True
    return False


def _is_design_factor(candidates: TargetCandidates, column: Column) -> bool:
    """Whether it is fully crossed with a time or a subject, as when each subject gets each drug."""
    own = np.unique(column.values[:HEAD_ROWS], return_inverse=True)[1]
    for other in candidates.table.columns[:MAX_CROSSED_COLUMNS]:
        hints = (name_hints.suggests_condition, name_hints.suggests_time, name_hints.says_subject)
        if not any(hint(other.name) for hint in hints):
            continue
        distinct, codes = np.unique(other.values[:HEAD_ROWS], return_inverse=True)
        counts = np.unique(own * len(distinct) + codes, return_counts=True)[1]
        is_complete = len(counts) == (own.max() + 1) * len(distinct)
        if len(distinct) >= MIN_CROSSED_VALUES and is_complete and counts.min() == counts.max():
            return True
    return False


def _last_number(candidates: TargetCandidates) -> TargetColumns:
    """With no class in sight, the last number, if it stands apart from those before it."""
    if candidates.plausible or candidates.indicator_block or len(candidates.varied) < 2:
        return ()
    last = candidates.varied[-1]
    if last not in candidates.number_like or iris.looks_unlabelled(candidates.varied):
        return ()
    if not candidates.has_header:
        return () if candidates.class_like else (last,)
    return (last,) if last is candidates.apart_from_series or candidates.outcomes == [last] else ()


def _categories_after_numbers(candidates: TargetCandidates) -> TargetColumns:
    categorical_columns = [column for column in candidates.varied if column.is_categorical]
    if (
        len(categorical_columns) != 1
        or not candidates.is_last(categorical_columns[0])
        or categorical_columns[0] not in candidates.class_like
    ):
        return ()
    return () if is_bookkeeping(categorical_columns[0]) else (categorical_columns[0],)


def _any_block(candidates: TargetCandidates) -> TargetColumns:
    at_edge = [c for c in candidates.class_like if candidates.is_first(c) or candidates.is_last(c)]
    return () if any(column.is_categorical for column in at_edge) else candidates.indicator_block


def _count_after_measurements(candidates: TargetCandidates) -> TargetColumns:
    """Whole numbers that repeat, last, where all the other numbers have decimals."""
    whole = [c for c in candidates.varied if c.is_numeric and column_profile(c).is_integer]
    if whole != candidates.varied[-1:] or not whole or whole[0] not in candidates.number_like:
        return ()
    profile = column_profile(whole[0])
    is_count = len(profile.distinct) <= MAX_COUNT_VALUES and profile.unique_fraction < 0.1
    return (whole[0],) if is_count else ()


def _class_at_an_end(candidates: TargetCandidates) -> TargetColumns:
    """Files with no header keep the class last, or else first."""
    plausible = candidates.plausible
    if candidates.indicator_block or not plausible:
        return ()
    first, last = candidates.varied[0], candidates.varied[-1]
    categorical = [column for column in plausible if column.is_categorical]
    if last in plausible:
        is_contested = first is not last and first in plausible
        if is_bookkeeping(last) or (
            is_contested and (categorical == [first] or len(plausible) == 2)
        ):
            return ()
        return (last,)
    is_alone = [first] in (plausible, categorical) and not is_bookkeeping(first)
    return (first,) if is_alone and column_profile(first).counts.min() >= MIN_CLASS_ROWS else ()


_WITH_HEADER: tuple[Rule, ...] = (
    _beside_pixels,
    _iris_species,
    _named_as_response,
    _unlearnable_class,
    _lone_block,
    _lone_class,
    _last_number,
)
_WITHOUT_HEADER: tuple[Rule, ...] = (
    _beside_pixels,
    _iris_species,
    _categories_after_numbers,
    _any_block,
    _count_after_measurements,
    _class_at_an_end,
    _unlearnable_class,
    _last_number,
)
