"""Finds a schema's features among the columns of another table, and converts their values."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import ProblemError
from iris_gui.notes.work import Problem
from iris_gui.tables.cells import (
    FRACTION,
    PERCENT,
    name_key,
    parse_quantity,
    shift_point,
    word_key,
)
from iris_gui.tables.guessing import iris
from iris_gui.tables.guessing.roles import Reason, unusable
from iris_gui.tables.outline import Heading, Outline
from iris_gui.tables.table import Column, Content, Table

UNSEEN = -1.0


def has_names_of(table: Table, outline: Outline) -> bool | None:
    """Whether the first row is a header, where the schema shows that it was misread; else None."""
    names = {name_key(column.name) for column in outline.features if column.name}
    if not any(column.name for column in table.columns):
        first = {name_key(column.text_at(0)) for column in table.columns}
        return True if len(first & names) > len(outline.features) / 2 else None
    words = {word_key(word) for column in outline.features for word in column.words}
    header = [column.name for column in table.columns]
    is_data = sum(word_key(name) in words for name in header) > len(header) / 2
    return False if is_data and not names & set(map(name_key, header)) else None


def match_features(table: Table, outline: Outline) -> tuple[list[int], list[Numbers]]:
    """Each feature's position in `table`, and its values in the schema's units and codes."""
    named = _by_name(table, outline)
    both_named = any(c.name for c in table.columns) and any(c.name for c in outline.features)
    if None not in named:
        positions = [position for position in named if position is not None]
    elif both_named or named.count(None) < len(named):
        pairs = zip(outline.features, named, strict=True)
        raise ProblemError(
            Problem.MISSING_COLUMNS, columns=[c.reference for c, p in pairs if p is None]
        )
    else:
        positions = _by_position(table, outline)
    matched = zip(positions, outline.features, strict=True)
    return positions, [values_like(table.columns[p], feature) for p, feature in matched]


def _by_name(table: Table, outline: Outline) -> list[int | None]:
    exact = {column.name: column.position for column in table.columns[::-1] if column.name}
    alike = {name_key(name): position for name, position in exact.items()}
    found = [exact.get(c.name, alike.get(name_key(c.name))) for c in outline.features]
    if not outline.is_iris:
        return found
    meant = {iris.measurement_of(name): position for name, position in exact.items()}
    pairs = zip(
        found, (outline.iris_measurements[c.position] for c in outline.features), strict=True
    )
    return [meant.get(measurement) if at is None else at for at, measurement in pairs]


def _by_position(table: Table, outline: Outline) -> list[int]:
    """The table may be laid out as the dataset's, or lack its class or its unused columns."""
    features = [column.position for column in outline.features]
    targets = [heading.position for heading in outline.targets]
    everything = list(range(outline.column_count))
    layouts = [
        features,
        everything,
        [position for position in everything if position not in targets],
        sorted([*features, *targets]),
    ]
    if outline.is_iris:
        layouts += [[*features, -1], [*features, -1, -1]]  # then a name, or the article's codes
    present = list(table.columns)
    tries = [(present, layout) for layout in layouts]
    if len(present) > len(features) and unusable(present[0], table) is Reason.IDENTIFIER:
        # Row numbers in front must not be taken for the first measurement.
        tries = [(present, layout) for layout in layouts if layout[0] not in features]
        tries += [(present[1:], layout) for layout in layouts]
    for given, layout in tries:
        if len(given) == len(layout):
            found = [given[layout.index(feature)] for feature in features]
            if all(map(_fits, found, outline.features)):
                return [column.position for column in found]
    columns = [column.reference for column in outline.features]
    raise ProblemError(
        Problem.COLUMN_COUNT, found=len(present), expected=len(columns), columns=columns
    )


def _fits(column: Column, feature: Heading) -> bool:
    return column.content is Content.NOTHING or not feature.is_numeric or column.is_numeric


def values_like(column: Column, feature: Heading) -> Numbers:
    """(rows,) The column's values in the feature's unit, or as the feature's category codes."""
    if column.unit == FRACTION and feature.is_in_hundredths:
        return np.round(column.values * 100, 12)
    if column.unit == PERCENT and feature.is_percentage:
        return np.round(column.values / 100, 14)
    if column.unit and feature.unit and column.unit != feature.unit:
        raise ProblemError(
            Problem.OTHER_UNIT,
            column=column.reference,
            unit=_sign(feature.unit),
            text=_sign(column.unit),
        )
    if column.content is Content.NOTHING or (column.is_numeric and feature.is_numeric):
        return column.values
    distinct, find = column.tally[0], word_finder(feature.words)

    def level_of(text: str) -> float:
        return UNSEEN if (index := find(text)) is None else index

    texts = [column.text_of(value) for value in distinct]
    if feature.is_numeric:
        values = [_number_like(text, feature) for text in texts]
    else:
        values = [level_of(text) for text in texts]
    converted = np.array([*values, np.nan])[np.searchsorted(distinct, column.values)]
    for row, text in {} if feature.is_numeric else column.flaws.items():
        converted[row] = level_of(text)
    return np.asarray(converted)


def word_finder(known: Sequence[str]) -> Callable[[str], int | None]:
    """A function from text to its index in `known`, or None.

    The exact spelling comes first: a table may have both bat and bAt.
    """
    exact = {word: index for index, word in enumerate(known)}

    @cache
    def by_key() -> dict[str, int]:
        return {word_key(word): index for word, index in reversed(exact.items())}

    return lambda word: exact[word] if word in exact else by_key().get(word_key(word))


def _number_like(text: str, feature: Heading) -> float:
    """One cell of a column that is mostly not numbers. NaN unless it is in the feature's terms."""
    number, unit = parse_quantity(text) or (np.nan, "")
    if unit == FRACTION and feature.is_in_hundredths:
        return shift_point(number, 2)
    return np.nan if unit and feature.unit and unit != feature.unit else number


def _sign(unit: str) -> str:
    return PERCENT if unit == FRACTION else unit
