"""Splits the test rows into subgroups, to show whether a model serves some worse than others."""

import re
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Mask, Numbers
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.images import detect_image_format
from iris_gui.tables.inference.people import are_names
from iris_gui.training.snapshot import Snapshot

MAX_COLUMNS, MAX_LEVELS = 3, 6
MIN_ROWS = 10
"""A smaller subgroup's score would say nothing, and might point to a person."""
_MAX_CANDIDATES = 200
_DEMOGRAPHIC = re.compile(
    r"(?<![a-z])(sex|gender|age|race|ethnic[a-z]*|site|cent(re|er)|region)(?![a-z])|性別|年齢|施設"
)


class Subgroup(NamedTuple):
    """The test rows in which a feature has a value, or lies on one side of it."""

    feature: int
    value: float
    side: int
    """0 for that very value, -1 for up to it, and 1 for over it."""
    rows: Mask
    """(test rows,)"""


def find_subgroups(snapshot: Snapshot) -> list[Subgroup]:
    """Return the subgroups of a few features, which are chosen without regard to any score.

    Columns such as sex and age come first, then other categories, then other numbers.
    """
    columns = snapshot.dataset.features
    if detect_image_format(snapshot.dataset):
        return []

    def priority(feature: int) -> tuple[bool, bool]:
        column = columns[feature]
        return not _DEMOGRAPHIC.search(column.name.lower()), not column.is_categorical

    found: list[list[Subgroup]] = []
    for feature in sorted(range(len(columns)), key=priority)[:_MAX_CANDIDATES]:
        large = [each for each in _partition(snapshot, feature) if each.rows.sum() >= MIN_ROWS]
        if len(large) > 1 and len(found := [*found, large]) == MAX_COLUMNS:
            break
    return [subgroup for of_feature in found for subgroup in of_feature]


def _partition(snapshot: Snapshot, feature: int) -> list[Subgroup]:
    """Split the test rows by a feature's few levels, or at its training median."""
    column, encoder = snapshot.dataset.features[feature], snapshot.model.encoder
    if are_names(column.name, column.categories):
        return []
    tested = column.values[snapshot.test_rows]
    known = drop_missing(column.values[snapshot.split.train_rows])
    levels: Numbers
    if column.is_categorical:
        levels = np.array(encoder.seen_categories(feature), float)
    elif not column.spec.is_continuous:
        return []
    elif len(levels := np.unique(known)) > 2:
        median = float(np.quantile(known, 0.5, method="lower"))
        return [
            Subgroup(feature, median, -1, tested <= median),
            Subgroup(feature, median, 1, tested > median),
        ]
    if len(levels) > MAX_LEVELS:
        return []
    return [Subgroup(feature, level, 0, tested == level) for level in levels.tolist()]
