"""Finds the true labels in a table that is to be predicted, if it has them."""

from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tables.cells import format_number, name_key, parse_number, word_key
from iris_gui.tables.guessing import iris
from iris_gui.tables.guessing.target import classes_in
from iris_gui.tables.outline import Outline
from iris_gui.tables.table import Table

_MOST_VALUES = 1000


def own_classes(
    table: Table, outline: Outline, classes: Sequence[str], features: list[int]
) -> Numbers | None:
    """Return each row's index in `classes`, or None if no column holds the labels.

    A missing label is NaN, and an unknown one is `len(classes)`. `features` are the positions of
    the columns already matched to features.
    """

    def key(name: str) -> str:
        if outline.is_iris and (species := iris.species_of(name)) is not None:
            return iris.SPECIES[species]
        number = parse_number(name)
        return word_key(name) if number is None else format_number(number)

    known = {key(name): index for index, name in enumerate(classes)}
    known |= {key(name): index for name, index in outline.spellings.items()}
    exact = {name: index for index, name in enumerate(classes)} | dict(outline.spellings)
    taken = set(features)
    rest = [column for column in table.columns if column.position not in taken]
    wanted = [name_key(heading.name) for heading in outline.targets]
    named = [c for name in wanted for c in rest if c.name and name_key(c.name) == name]
    together = [rest] if len(rest) > 1 else []
    for columns in [named] if named else [[column] for column in rest[::-1]] + together:
        if len(columns) == 1 and len(columns[0].tally[0]) > _MOST_VALUES:
            continue
        names, indices = classes_in(table, columns)
        meant = [exact.get(name, known.get(key(name), len(classes))) for name in names]
        truths = np.array([*meant, np.nan], float)[indices]
        given = truths[~np.isnan(truths)]
        recognised = np.mean(given < len(classes)) if len(given) else 0
        # Numbers may match by chance, so without the name they must be where the class was.
        placed = [c.position for c in columns] == [h.position for h in outline.targets]
        telling = placed or len(columns) > 1 or not columns[0].is_numeric
        if recognised > 0 if named else recognised > 0.5 and telling:
            return np.asarray(truths)
    return None
