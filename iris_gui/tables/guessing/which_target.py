"""Finds the column to predict, by rules that are tried in order. If none holds, it asks."""

from collections.abc import Callable

from iris_gui.tables.guessing import headings, iris
from iris_gui.tables.guessing.candidates import Candidates, Choice
from iris_gui.tables.guessing.coded import shared_start
from iris_gui.tables.guessing.pixels import beside_pixels
from iris_gui.tables.guessing.target import FEW_CLASSES, is_written_once
from iris_gui.tables.profile import profile_of
from iris_gui.tables.table import Column

Rule = Callable[[Candidates], Choice]
"""Gives the target, or nothing where it does not apply."""

MOST_COUNT_VALUES = 50
_YES_OR_NO = ({"no", "yes"}, {"n", "y"}, {"false", "true"})


def find_target(found: Candidates) -> tuple[int, ...]:
    """The positions of the target columns. Raises a problem that asks, if no rule holds."""
    for rule in _WITH_HEADER if found.has_header else _WITHOUT_HEADER:
        if choice := rule(found):
            return tuple(column.position for column in choice)
    raise found.question()


def _declared(found: Candidates) -> Choice:
    position = found.table.declared.target
    return () if position is None else found.table.columns[position : position + 1]


def _plainly_named(found: Candidates) -> Choice:
    columns = (*found.class_like, *found.number_like)
    named: list[Choice] = [(column,) for column in columns if headings.says_target(column.name)]
    if found.block and headings.says_target(shared_start(found.block)):
        named.append(found.block)
    if len(named) > 1 or (named and _is_field_trial(found, named[0][0])):
        raise found.question()
    return named[0] if named else ()


def _is_field_trial(found: Candidates, named: Column) -> bool:
    """Varieties, and then their yield."""
    return headings.says_living_kind(named.name) and found.varied[-1] in found.outcomes


def _named_but_unfit(found: Candidates) -> Choice:
    """Reading it will say what is wrong with it, which helps more than a question would."""
    if found.block or not found.wants_classes:
        return ()
    named = [column for column in found.usable if headings.says_target(column.name)]
    # Where each row is another species, that is its name, and something else is to be predicted.
    is_name = bool(found.class_like) and any(len(c.words) > len(found.table) / 2 for c in named)
    return () if is_name else tuple(named[-1:])


def _iris_species(found: Candidates) -> Choice:
    return tuple(column for column in found.class_like if iris.species_order(column.words))[:1]


def _named_as_answer(found: Candidates) -> Choice:
    """A `y` or a `result`, unless it is one of the coordinates x, y and z."""
    columns = (*found.class_like, *found.number_like)
    named = [column for column in columns if headings.says_answer(column.name)]
    if len(named) != 1:
        return ()
    names = {column.name.lower() for column in found.varied}
    is_coordinate = {"x", "y"} <= names and len(names) > 2 and named[0] in found.number_like
    if headings.suggests_outcome(named[0].name) and len(found.outcomes) > 1:
        return ()
    is_placed = found.is_last(named[0]) or found.is_first(named[0]) or not found.plausible
    return (named[0],) if is_placed and not is_coordinate else ()


def _lone_block(found: Candidates) -> Choice:
    """Names such as plan_basic and plan_pro are how inputs get coded, so those need a question."""
    if not found.block or found.plausible or shared_start(found.block) not in ("", "is_"):
        return ()
    return found.block if found.is_last(found.block[-1]) and not found.outcomes else ()


def _lone_class_last(found: Candidates) -> Choice:
    """The only plausible class is last, and not just the last of several categorical columns."""
    column = _lone_class(found)
    if column is None or not found.is_last(column):
        return ()
    other_words = [c for c in found.class_like if c is not column and not c.is_numeric]
    return () if len(other_words) > 1 else (column,)


def _lone_class_elsewhere(found: Candidates) -> Choice:
    """Further left it must be all alone, and stand out by its kind or its name."""
    column = _lone_class(found)
    if column is None or len(found.class_like) > 1:
        return ()
    values = len(profile_of(column).distinct)
    if headings.suggests_class(column.name) or (values == 2 and found.is_first(column)):
        return (column,)
    is_yes_or_no = {word.lower() for word in column.words} in _YES_OR_NO
    return () if column.is_numeric or is_yes_or_no or values > FEW_CLASSES else (column,)


def _lone_class(found: Candidates) -> Column | None:
    if found.block or len(found.plausible) != 1 or found.outcomes:
        return None
    return None if headings.suggests_setting(found.plausible[0].name) else found.plausible[0]


def _lone_trait(found: Candidates) -> Choice:
    """People do predict sex, when it comes last and the table offers nothing else."""
    if found.block or len(found.class_like) != 1 or found.outcomes:
        return ()
    column = found.class_like[0]
    return (column,) if found.is_last(column) and headings.suggests_trait(column.name) else ()


def _one_word_last(found: Candidates) -> Choice:
    """A class column that was filtered down to one class. Reading it will say so."""
    if found.class_like or not found.usable or not found.wants_classes:
        return ()
    last = found.usable[-1]
    return (last,) if len(last.words) == 1 and not profile_of(last).gaps else ()


def _written_once(found: Candidates) -> Choice:
    """A class that stands only on the first row of its group. Reading it will say so."""
    if found.plausible or not found.wants_classes:
        return ()
    return tuple(filter(is_written_once, found.usable))[:1]


def _last_measurement(found: Candidates) -> Choice:
    """With no class in sight, the last number, if it stands apart from those before it."""
    if found.plausible or found.block or len(found.varied) < 2:
        return ()
    *others, last = found.varied
    if last not in found.number_like or iris.looks_unlabelled(found.varied):
        return ()
    if not found.has_header:
        return () if found.class_like else (last,)
    stems = {headings.words_in(column.name) for column in others}
    ends_a_series = (
        len(others) > 1 and len(stems) == 1 and headings.words_in(last.name) not in stems
    )
    return (last,) if ends_a_series or found.outcomes == [last] else ()


def _any_block(found: Candidates) -> Choice:
    at_edge = [c for c in found.class_like if found.is_first(c) or found.is_last(c)]
    return () if any(not column.is_numeric for column in at_edge) else found.block


def _class_at_an_end(found: Candidates) -> Choice:
    """Files with no header keep the class last, or else first."""
    if found.block or not found.plausible:
        return ()
    first, last = found.varied[0], found.varied[-1]
    words = [column for column in found.plausible if not column.is_numeric]
    if last not in found.plausible:
        is_alone = found.plausible == [first] or words == [first]
        return (first,) if is_alone else ()
    is_rival = first is not last and first in found.plausible
    if is_rival and (words == [first] or len(found.plausible) == 2):
        return ()
    return (last,)


def _count_after_measurements(found: Candidates) -> Choice:
    """Whole numbers that repeat, last, where all the other numbers have decimals."""
    whole = [c for c in found.varied if c.is_numeric and profile_of(c).is_whole]
    if len(whole) != 1 or not found.is_last(whole[0]) or whole[0] not in found.number_like:
        return ()
    profile = profile_of(whole[0])
    is_count = len(profile.distinct) <= MOST_COUNT_VALUES and profile.unique_share < 0.1
    return (whole[0],) if is_count else ()


def _lone_words(found: Candidates) -> Choice:
    is_lone = len(found.class_like) == 1 and not found.class_like[0].is_numeric
    return (found.class_like[0],) if is_lone and not found.block else ()


_WITH_HEADER: tuple[Rule, ...] = (
    _declared,
    _plainly_named,
    beside_pixels,
    _named_but_unfit,
    _iris_species,
    _named_as_answer,
    _lone_block,
    _lone_class_last,
    _lone_class_elsewhere,
    _lone_trait,
    _one_word_last,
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
    _lone_words,
    _one_word_last,
    _written_once,
    _last_measurement,
)
