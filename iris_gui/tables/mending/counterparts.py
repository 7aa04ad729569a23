"""Matches a dataset's columns, exclusions and class names to another reading of its file."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from iris_gui.tables.cells import name_key, word_key
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.roles import Reason
from iris_gui.tables.limits import MAX_CATEGORIES
from iris_gui.tables.table import Column, Content, Table


def counterparts(old: Table, new: Table) -> dict[int, int]:
    """Map old column positions to new ones, by name or else by position."""
    places: dict[int, int] = {}
    for key in (str, name_key):
        taken = set(places.values())
        free: dict[str, list[int]] = {}
        for column in reversed(new.columns):
            if column.name and column.position not in taken:
                free.setdefault(key(column.name), []).append(column.position)
        for column in old.columns:
            if column.position not in places and (same := free.get(key(column.name))):
                places[column.position] = same.pop()
    is_same_layout = len(old.columns) == len(new.columns) and all(a == b for a, b in places.items())
    if is_same_layout and old.read_with.sheet == new.read_with.sheet:
        return {position: position for position in range(len(old.columns))}
    return places


def same_ticks(
    dataset: Dataset, old: Dataset, guessed: Dataset, places: Mapping[int, int]
) -> dict[int, Reason]:
    """Return the excluded columns of `dataset`, overridden wherever `old` overrides `inferred`."""
    left_out = dict(dataset.left_out)
    for before, position in places.items():
        if position in dataset.target_columns or left_out.get(position) is Reason.GROUP:
            continue
        was_ticked = before in guessed.left_out and before not in old.left_out
        if old.left_out.get(before) is Reason.UNTICKED:
            left_out[position] = Reason.UNTICKED
        elif was_ticked and _can_be_ticked(dataset.table.columns[position]):
            left_out.pop(position, None)
    return left_out


def with_same_class_names(dataset: Dataset, old: Dataset, guessed: Dataset) -> Dataset:
    """Rename and merge classes as `old` did those of `inferred`, the file's own."""
    if not dataset.classes or old.classes == guessed.classes:
        return dataset
    now_called = np.full(len(guessed.classes), -1)
    now_called[guessed.class_indices[guessed.rows]] = old.class_indices[guessed.rows]
    pairs = zip(guessed.classes, now_called.tolist(), strict=True)
    renamed = {word_key(name): old.classes[index] for name, index in pairs if index >= 0}
    names = [renamed.get(word_key(name), name) for name in dataset.classes]
    in_old_order = [name for name in old.classes if name in names]
    classes = tuple(dict.fromkeys([*in_old_order, *names]))
    indices = np.array([*map(classes.index, names), np.nan], float)
    return replace(dataset, classes=classes, targets=indices[dataset.class_indices])


def _can_be_ticked(column: Column) -> bool:
    return column.content is not Content.NOTHING and len(column.words) <= MAX_CATEGORIES
