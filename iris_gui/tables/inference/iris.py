"""Recognises Fisher's iris, in whatever form it comes."""

import re
from collections.abc import Sequence

from iris_gui.tables.cells import name_key
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column

SPECIES = ("setosa", "versicolor", "virginica")
_SPELLINGS = (
    "setosa|セト[ー]?サ|ヒオウギ",
    "versicolo|[バヴ].{1,2}[シジ][カク]|ブルーフラッグ",
    "virginica|[バヴ].{1,2}[ジギ]ニカ",
)
_PARTS = ("sepal|がく|ガク|萼", "petal|花びら|花弁")
_DIMENSIONS = ("len|長", "wid|幅")
_RANGES_CM = ((4, 8.5), (1.5, 5), (0.5, 7.5), (0, 3))


def species_order(classes: Sequence[str]) -> list[int] | None:
    """Where setosa, versicolor and virginica are in `classes`, if that is what they are."""
    found = [species_index(name) for name in classes] if len(classes) == 3 else []
    return [found.index(species) for species in range(3)] if set(found) == {0, 1, 2} else None


def species_index(name: str) -> int | None:
    key = name_key(name)
    return next((i for i, pattern in enumerate(_SPELLINGS) if re.search(pattern, key)), None)


def measurement_index(name: str) -> int | None:
    """0 to 3 for a name that means sepal length, sepal width, petal length or petal width."""
    key = name_key(name)
    for part, part_pattern in enumerate(_PARTS):
        for dimension, dimension_pattern in enumerate(_DIMENSIONS):
            if re.search(part_pattern, key) and re.search(dimension_pattern, key):
                return 2 * part + dimension
    return None


def measurement_order(names: Sequence[str]) -> tuple[int, ...]:
    """Which measurement each of four columns is: by name, or else in Fisher's order."""
    named = tuple(m for m in map(measurement_index, names) if m is not None)
    return named if sorted(named) == [0, 1, 2, 3] else (0, 1, 2, 3)


def find_measurements(columns: Sequence[Column], classes: Sequence[str]) -> dict[int, int]:
    """Which measurement each column is, by position, if these and the classes are iris's."""
    if len(columns) != 4 or not all(column.is_numeric for column in columns):
        return {}
    columns = sorted(columns, key=lambda column: column.position)
    names = [column.name for column in columns]
    is_named = len(classes) == 3 and None not in map(measurement_index, names)
    if not is_named and not species_order(classes):
        return {}
    return dict(zip((column.position for column in columns), measurement_order(names), strict=True))


def looks_unlabelled(columns: Sequence[Column]) -> bool:
    """Whether these are the four measurements alone: flowers to classify, not a number to learn."""
    if len(columns) != len(_RANGES_CM):
        return False
    pairs = zip(map(column_profile, columns), _RANGES_CM, strict=True)
    return all(low <= profile.low and profile.high <= high for profile, (low, high) in pairs)
