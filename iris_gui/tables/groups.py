"""Groups of rows that a split keeps together: those of one subject, and duplicates of one row."""

import re

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.tables.duplicates import Duplicates
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Content

MIN_GROUPS = 5
"""With fewer, there is not one for each fold."""
MIN_STEM_FRACTION = 0.9
MIN_SIBLING_FRACTION = 0.3
MAX_IDS_SAMPLED = 5_000

_NUMBERED_PART = re.compile(r"(.+)[-_./:# ]+(?:[^\W\d_]{0,9}\d{1,4}|[^\W\d_])|(.*\d)[^\W\d_]")


def id_stem(text: str) -> str:
    """S01 of S01_3, S01-visit2 or S01b. Any other text is its own stem."""
    match = _NUMBERED_PART.fullmatch(text)
    return (match[1] or match[2]) if match else text


def has_stems(column: Column) -> bool:
    """Whether most cells are different ids, each of which shares its start with a few others."""
    if column.content is not Content.CATEGORIES or len(column.categories) <= len(column.values) / 2:
        return False
    ids = column.categories[:MAX_IDS_SAMPLED]
    stems = [stem for each in ids if (stem := id_stem(each)) != each]
    if len(stems) < MIN_STEM_FRACTION * len(ids) or len(set(stems)) < 2:
        return False
    # Of a shuffled table, the smaller the part that is read, the fewer ids meet a sibling in it.
    part_read = len(ids) / len(column.categories)
    return len(stems) - len(set(stems)) >= MIN_SIBLING_FRACTION * part_read * len(stems)


def column_group_ids(column: Column, by_stem: bool) -> Indices:
    """(rows,) Each row's group id, from 0. A row with a missing value is a group of its own."""
    profile, missing = column_profile(column), np.isnan(column.values)
    filled = column.values[~missing]
    groups = np.empty(len(missing), np.intp)
    if by_stem:
        group_ids: dict[str, int] = {}
        category_groups = [
            group_ids.setdefault(id_stem(word), len(group_ids)) for word in column.categories
        ]
        groups[~missing] = np.array(category_groups)[filled.astype(np.intp)]
    elif column.is_integer and 0 <= profile.high - profile.low < 4 * len(missing):
        groups[~missing] = filled - profile.low
    else:
        groups[~missing] = np.unique(filled, return_inverse=True)[1]
    groups[missing] = groups[~missing].max(initial=-1) + 1 + np.arange(np.count_nonzero(missing))
    return _renumber(groups)


def merge_duplicates(
    groups: Indices | None, duplicates: Duplicates, rows: Indices, total: int
) -> Indices | None:
    """(total,) Group ids after merging the groups, or single rows, that share a duplicated row.

    None if there are no duplicates, or if merging them would leave `rows` impossible to split.
    """
    if duplicates.copies is None or duplicates.originals is None:
        return None
    unmerged = np.arange(total) if groups is None else groups
    group_ids = union_groups(unmerged, duplicates.copies, duplicates.originals)
    return group_ids if can_be_split(group_ids[rows]) else None


def union_groups(group_ids: Indices, rows: Indices, partners: Indices) -> Indices:
    """Union-find: merge the group of each of `rows` with its partner's."""
    root = np.arange(group_ids.max() + 1)
    ones, others = group_ids[rows], group_ids[partners]
    while (ones != others).any():
        np.minimum.at(root, np.maximum(ones, others), np.minimum(ones, others))
        while ((above := root[root]) != root).any():
            root = above
        ones, others = root[ones], root[others]
    return _renumber(root[group_ids])


def count_groups(group_ids: Indices) -> int:
    return int(np.count_nonzero(np.bincount(group_ids)))


def can_be_split(group_ids: Indices) -> bool:
    """Whether there are enough groups, and none holds most of the rows."""
    sizes = np.bincount(group_ids)
    return bool(np.count_nonzero(sizes) >= MIN_GROUPS and sizes.max() <= len(group_ids) / 2)


def _renumber(group_ids: Indices) -> Indices:
    """From 0, with none skipped."""
    renumbered: Indices = (np.cumsum(np.bincount(group_ids) > 0) - 1)[group_ids]
    return renumbered
