"""Matches a dataset's columns, exclusions and class names to another reading of its file."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from iris_gui.tables.cells import category_key, name_key
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.limits import MAX_CATEGORIES
from iris_gui.tables.table import Column, Content, Table


def match_columns(old: Table, new: Table) -> dict[int, int]:
    """Map old column positions to new ones, by name or else by position."""
    column_map: dict[int, int] = {}
    for key in (str, name_key):
        taken = set(column_map.values())
        free: dict[str, list[int]] = {}
        for column in reversed(new.columns):
            if column.name and column.position not in taken:
                free.setdefault(key(column.name), []).append(column.position)
        for column in old.columns:
            if column.position not in column_map and (same := free.get(key(column.name))):
                column_map[column.position] = same.pop()
    is_same_layout = len(old.columns) == len(new.columns) and all(
        a == b for a, b in column_map.items()
    )
    if is_same_layout and old.read_options.sheet == new.read_options.sheet:
        return {position: position for position in range(len(old.columns))}
    return column_map


def transfer_exclusions(
    dataset: Dataset, old: Dataset, inferred: Dataset, column_map: Mapping[int, int]
) -> dict[int, ExclusionReason]:
    """Return the excluded columns of `dataset`, overridden wherever `old` overrides `inferred`."""
    excluded = dict(dataset.excluded_columns)
    for before, position in column_map.items():
        if position in dataset.target_columns or excluded.get(position) is ExclusionReason.GROUP:
            continue
        was_included = before in inferred.excluded_columns and before not in old.excluded_columns
        if old.excluded_columns.get(before) is ExclusionReason.DESELECTED:
            excluded[position] = ExclusionReason.DESELECTED
        elif was_included and _can_be_feature(dataset.table.columns[position]):
            excluded.pop(position, None)
    return excluded


def transfer_class_names(dataset: Dataset, old: Dataset, inferred: Dataset) -> Dataset:
    """Rename and merge classes as `old` did those of `inferred`, the file's own."""
    if not dataset.classes or old.classes == inferred.classes:
        return dataset
    new_indices = np.full(len(inferred.classes), -1)
    new_indices[inferred.class_indices[inferred.rows]] = old.class_indices[inferred.rows]
    pairs = zip(inferred.classes, new_indices.tolist(), strict=True)
    renamed = {category_key(name): old.classes[index] for name, index in pairs if index >= 0}
    names = [renamed.get(category_key(name), name) for name in dataset.classes]
    in_old_order = [name for name in old.classes if name in names]
    classes = tuple(dict.fromkeys([*in_old_order, *names]))
    indices = np.array([*map(classes.index, names), np.nan], float)
    return replace(dataset, classes=classes, targets=indices[dataset.class_indices])


def _can_be_feature(column: Column) -> bool:
    return column.content is not Content.EMPTY and len(column.categories) <= MAX_CATEGORIES
