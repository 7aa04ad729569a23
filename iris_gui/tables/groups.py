"""Groups of rows that a split keeps together: those of one subject, and duplicates of one row."""

import re

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.tables.profile import profile_of
from iris_gui.tables.repeats import Repeats
from iris_gui.tables.table import Column, Content

MIN_GROUPS = 5
"""With fewer, there is not one for each fold."""
STEM_SHARE = 0.9
SIBLING_SHARE = 0.3
MOST_IDS_READ = 5_000

_NUMBERED_PART = re.compile(r"(.+)[-_./:# ]+(?:[^\W\d_]{0,9}\d{1,4}|[^\W\d_])|(.*\d)[^\W\d_]")


def stem_of(text: str) -> str:
    """S01 of S01_3, S01-visit2 or S01b. Any other text is its own stem."""
    match = _NUMBERED_PART.fullmatch(text)
    return (match[1] or match[2]) if match else text


def has_stems(column: Column) -> bool:
    """Whether most cells are different ids, each of which shares its start with a few others."""
    if column.content is not Content.WORDS or len(column.words) <= len(column.values) / 2:
        return False
    ids = column.words[:MOST_IDS_READ]
    stems = [stem for each in ids if (stem := stem_of(each)) != each]
    if len(stems) < STEM_SHARE * len(ids) or len(set(stems)) < 2:
        return False
    # Of a shuffled table, the smaller the part that is read, the fewer ids meet a sibling in it.
    part_read = len(ids) / len(column.words)
    return len(stems) - len(set(stems)) >= SIBLING_SHARE * part_read * len(stems)


def subjects_in(column: Column, by_stem: bool) -> Indices:
    """(rows,) Each row's group id, from 0. A row with a missing value is a group of its own."""
    profile, gaps = profile_of(column), np.isnan(column.values)
    filled = column.values[~gaps]
    subjects = np.empty(len(gaps), np.intp)
    if by_stem:
        numbers: dict[str, int] = {}
        of_level = [numbers.setdefault(stem_of(word), len(numbers)) for word in column.words]
        subjects[~gaps] = np.array(of_level)[filled.astype(np.intp)]
    elif column.is_whole and 0 <= profile.high - profile.low < 4 * len(gaps):
        subjects[~gaps] = filled - profile.low
    else:
        subjects[~gaps] = np.unique(filled, return_inverse=True)[1]
    subjects[gaps] = subjects[~gaps].max(initial=-1) + 1 + np.arange(np.count_nonzero(gaps))
    return _renumbered(subjects)


def with_copies(
    subjects: Indices | None, repeats: Repeats, rows: Indices, total: int
) -> Indices | None:
    """(total,) Group ids after merging the groups, or single rows, that share a duplicated row.

    None if there are no duplicates, or if merging them would leave `rows` impossible to split.
    """
    if repeats.copies is None or repeats.originals is None:
        return None
    apart = np.arange(total) if subjects is None else subjects
    numbers = _joined(apart, repeats.copies, repeats.originals)
    return numbers if can_be_split(numbers[rows]) else None


def _joined(numbers: Indices, rows: Indices, partners: Indices) -> Indices:
    """Union-find: merge the group of each of `rows` with its partner's."""
    leader = np.arange(numbers.max() + 1)
    ones, others = numbers[rows], numbers[partners]
    while (ones != others).any():
        np.minimum.at(leader, np.maximum(ones, others), np.minimum(ones, others))
        while ((above := leader[leader]) != leader).any():
            leader = above
        ones, others = leader[ones], leader[others]
    return _renumbered(leader[numbers])


def group_count(numbers: Indices) -> int:
    return int(np.count_nonzero(np.bincount(numbers)))


def can_be_split(numbers: Indices) -> bool:
    """Whether there are enough groups, and none holds most of the rows."""
    sizes = np.bincount(numbers)
    return bool(np.count_nonzero(sizes) >= MIN_GROUPS and sizes.max() <= len(numbers) / 2)


def _renumbered(numbers: Indices) -> Indices:
    """From 0, with none skipped."""
    renumbered: Indices = (np.cumsum(np.bincount(numbers) > 0) - 1)[numbers]
    return renumbered
