"""Finds the target column by rules that are tried in order. If none holds, it asks the user."""

from collections.abc import Callable

from iris_gui.tables.images import detect_pixel_range
from iris_gui.tables.inference import iris, name_hints
from iris_gui.tables.inference.candidates import TargetCandidates, TargetColumns
from iris_gui.tables.inference.target_values import FEW_CLASSES, common_prefix, is_written_once
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column


def beside_pixels(candidates: TargetCandidates) -> TargetColumns:
    """In a table of images, the column at either end that is no pixel.

    Shifted by a column, images still look like images. But a corner is nearly always blank.
    """
    columns = candidates.table.columns
    target = min(
        columns[0], columns[-1], key=lambda column: column_profile(column).match_probability
    )
    pixels = [column for column in columns if column is not target and column.is_numeric]
    return (target,) if target in candidates.class_like and detect_pixel_range(pixels) else ()


Rule = Callable[[TargetCandidates], TargetColumns]
"""Gives the target, or nothing where it does not apply."""

MAX_COUNT_VALUES = 50
_YES_OR_NO = ({"no", "yes"}, {"n", "y"}, {"false", "true"})


def find_target(candidates: TargetCandidates) -> tuple[int, ...]:
    """The positions of the target columns. Raises a problem that asks, if no rule holds."""
    for rule in _WITH_HEADER if candidates.has_header else _WITHOUT_HEADER:
        if choice := rule(candidates):
            return tuple(column.position for column in choice)
    raise candidates.ambiguity_error()


def _declared(candidates: TargetCandidates) -> TargetColumns:
    position = candidates.table.declared.target
    return () if position is None else candidates.table.columns[position : position + 1]


def _plainly_named(candidates: TargetCandidates) -> TargetColumns:
    columns = (*candidates.class_like, *candidates.number_like)
    named: list[TargetColumns] = [
        (column,) for column in columns if name_hints.says_target(column.name)
    ]
    if candidates.indicator_block and name_hints.says_target(
        common_prefix(candidates.indicator_block)
    ):
        named.append(candidates.indicator_block)
    if len(named) > 1 or (named and _is_field_trial(candidates, named[0][0])):
        raise candidates.ambiguity_error()
    return named[0] if named else ()


def _is_field_trial(candidates: TargetCandidates, named: Column) -> bool:
    """Varieties, and then their yield."""
    return name_hints.says_taxon(named.name) and candidates.varied[-1] in candidates.outcomes


def _named_but_unfit(candidates: TargetCandidates) -> TargetColumns:
    """Reading it will say what is wrong with it, which helps more than a question would."""
    if candidates.indicator_block or not candidates.wants_classes:
        return ()
    named = [column for column in candidates.usable if name_hints.says_target(column.name)]
    # Where each row is another species, that is its name, and something else is to be predicted.
    is_name = bool(candidates.class_like) and any(
        len(c.categories) > len(candidates.table) / 2 for c in named
    )
    return () if is_name else tuple(named[-1:])


def _iris_species(candidates: TargetCandidates) -> TargetColumns:
    return tuple(
        column for column in candidates.class_like if iris.species_order(column.categories)
    )[:1]


def _named_as_response(candidates: TargetCandidates) -> TargetColumns:
    """A `y` or a `result`, unless it is one of the coordinates x, y and z."""
    columns = (*candidates.class_like, *candidates.number_like)
    named = [column for column in columns if name_hints.says_response(column.name)]
    if len(named) != 1:
        return ()
    names = {column.name.lower() for column in candidates.varied}
    is_coordinate = {"x", "y"} <= names and len(names) > 2 and named[0] in candidates.number_like
    if name_hints.suggests_outcome(named[0].name) and len(candidates.outcomes) > 1:
        return ()
    is_placed = (
        candidates.is_last(named[0]) or candidates.is_first(named[0]) or not candidates.plausible
    )
    return (named[0],) if is_placed and not is_coordinate else ()


def _lone_block(candidates: TargetCandidates) -> TargetColumns:
    """Names such as plan_basic and plan_pro are how inputs get coded, so those need a question."""
    if (
        not candidates.indicator_block
        or candidates.plausible
        or common_prefix(candidates.indicator_block) not in ("", "is_")
    ):
        return ()
    return (
        candidates.indicator_block
        if candidates.is_last(candidates.indicator_block[-1]) and not candidates.outcomes
        else ()
    )


def _lone_class_last(candidates: TargetCandidates) -> TargetColumns:
    """The only plausible class is last, and not just the last of several categorical columns."""
    column = _lone_class(candidates)
    if column is None or not candidates.is_last(column):
        return ()
    other_categorical = [c for c in candidates.class_like if c is not column and c.is_categorical]
    return () if len(other_categorical) > 1 else (column,)


def _lone_class_elsewhere(candidates: TargetCandidates) -> TargetColumns:
    """Further left it must be all alone, and stand out by its kind or its name."""
    column = _lone_class(candidates)
    if column is None or len(candidates.class_like) > 1:
        return ()
    values = len(column_profile(column).distinct)
    if name_hints.suggests_class(column.name) or (values == 2 and candidates.is_first(column)):
        return (column,)
    is_yes_or_no = {word.lower() for word in column.categories} in _YES_OR_NO
    return (column,) if column.is_categorical and not is_yes_or_no and values <= FEW_CLASSES else ()


def _lone_class(candidates: TargetCandidates) -> Column | None:
    if candidates.indicator_block or len(candidates.plausible) != 1 or candidates.outcomes:
        return None
    return (
        None
        if name_hints.suggests_place_or_time(candidates.plausible[0].name)
        else candidates.plausible[0]
    )


def _lone_sex_column(candidates: TargetCandidates) -> TargetColumns:
    """People do predict sex, when it comes last and the table offers nothing else."""
    if candidates.indicator_block or len(candidates.class_like) != 1 or candidates.outcomes:
        return ()
    column = candidates.class_like[0]
    return (column,) if candidates.is_last(column) and name_hints.suggests_sex(column.name) else ()


def _single_category_last(candidates: TargetCandidates) -> TargetColumns:
    """A class column that was filtered down to one class. Reading it will say so."""
    if candidates.class_like or not candidates.usable or not candidates.wants_classes:
        return ()
    last = candidates.usable[-1]
    return (last,) if len(last.categories) == 1 and not column_profile(last).missing_count else ()


def _written_once(candidates: TargetCandidates) -> TargetColumns:
    """A class that stands only on the first row of its group. Reading it will say so."""
    if candidates.plausible or not candidates.wants_classes:
        return ()
    return tuple(filter(is_written_once, candidates.usable))[:1]


def _last_measurement(candidates: TargetCandidates) -> TargetColumns:
    """With no class in sight, the last number, if it stands apart from those before it."""
    if candidates.plausible or candidates.indicator_block or len(candidates.varied) < 2:
        return ()
    *others, last = candidates.varied
    if last not in candidates.number_like or iris.looks_unlabelled(candidates.varied):
        return ()
    if not candidates.has_header:
        return () if candidates.class_like else (last,)
    stems = {name_hints.split_words(column.name) for column in others}
    ends_a_series = (
        len(others) > 1 and len(stems) == 1 and name_hints.split_words(last.name) not in stems
    )
    return (last,) if ends_a_series or candidates.outcomes == [last] else ()


def _any_block(candidates: TargetCandidates) -> TargetColumns:
    at_edge = [c for c in candidates.class_like if candidates.is_first(c) or candidates.is_last(c)]
    return () if any(column.is_categorical for column in at_edge) else candidates.indicator_block


def _class_at_an_end(candidates: TargetCandidates) -> TargetColumns:
    """Files with no header keep the class last, or else first."""
    if candidates.indicator_block or not candidates.plausible:
        return ()
    first, last = candidates.varied[0], candidates.varied[-1]
    categorical = [column for column in candidates.plausible if column.is_categorical]
    if last not in candidates.plausible:
        is_alone = candidates.plausible == [first] or categorical == [first]
        return (first,) if is_alone else ()
    is_ambiguous = first is not last and first in candidates.plausible
    if is_ambiguous and (categorical == [first] or len(candidates.plausible) == 2):
        return ()
    return (last,)


def _count_after_measurements(candidates: TargetCandidates) -> TargetColumns:
    """Whole numbers that repeat, last, where all the other numbers have decimals."""
    whole = [c for c in candidates.varied if c.is_numeric and column_profile(c).is_integer]
    if (
        len(whole) != 1
        or not candidates.is_last(whole[0])
        or whole[0] not in candidates.number_like
    ):
        return ()
    profile = column_profile(whole[0])
    is_count = len(profile.distinct) <= MAX_COUNT_VALUES and profile.unique_fraction < 0.1
    return (whole[0],) if is_count else ()


def _lone_categorical(candidates: TargetCandidates) -> TargetColumns:
    is_lone = len(candidates.class_like) == 1 and candidates.class_like[0].is_categorical
    return (candidates.class_like[0],) if is_lone and not candidates.indicator_block else ()


_WITH_HEADER: tuple[Rule, ...] = (
    _declared,
    _plainly_named,
    beside_pixels,
    _named_but_unfit,
    _iris_species,
    _named_as_response,
    _lone_block,
    _lone_class_last,
    _lone_class_elsewhere,
    _lone_sex_column,
    _single_category_last,
    _written_once,
    _last_measurement,
)
_WITHOUT_HEADER: tuple[Rule, ...] = (
    _declared,
    beside_pixels,
    _iris_species,
    _any_block,
    _count_after_measurements,
    _class_at_an_end,
    _lone_categorical,
    _single_category_last,
    _written_once,
    _last_measurement,
)
