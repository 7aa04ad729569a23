"""Stratified, grouped assignment of rows to a test set or to folds.

Rows that belong together, as one subject's do, are assigned as one group. Every part gets its
fraction of each stratum, such as each class.
"""

from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Indices, Mask
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks import task_type


@dataclass(frozen=True, eq=False)
class RowGroups:
    """Rows in the groups that a split must not part, with each group's size and stratum."""

    ids: Indices
    """(rows,) Which group each of the given rows is in."""
    sizes: Indices
    strata: Indices

    def by_stratum(self, random: np.random.Generator | None) -> list[Indices]:
        """The groups of each stratum that has any: in file order, or shuffled."""
        count = len(self.sizes)
        order = np.arange(count) if random is None else random.permutation(count)
        strata = self.strata[order].astype(np.int16)
        parts = np.split(order[np.argsort(strata, kind="stable")], np.cumsum(np.bincount(strata)))
        return [part for part in parts if len(part)]


def group_rows(dataset: Dataset, rows: Indices, grouped: bool = True) -> RowGroups:
    strata = task_type(dataset).strata(dataset.targets[rows])
    if dataset.predicts_letters:  # a word has many classes, and its first letter may be its alone
        strata = np.zeros_like(strata)
    if not grouped or dataset.group_ids is None:
        return RowGroups(np.arange(len(rows)), np.ones(len(rows), np.intp), strata)
    _, first, inverse = np.unique(dataset.group_ids[rows], return_index=True, return_inverse=True)
    first, ids = np.unique(first[inverse], return_inverse=True)  # numbered in file order
    return RowGroups(ids, np.bincount(ids), strata[first])


def hold_out(groups: RowGroups, fraction: float, random: np.random.Generator | None) -> Mask:
    """(rows,) A mask of about `fraction` of each stratum: at random, or else its last rows."""
    held_out = np.zeros(len(groups.sizes), bool)
    for members in groups.by_stratum(random):
        sizes = groups.sizes[members]
        wanted = max(1, round(fraction * int(sizes.sum())))
        # A group that would fill the held-out part by itself stays in training.
        fitting = members[sizes <= max(wanted / 2, 2 * np.median(sizes))][::-1]
        count = int(np.abs(np.cumsum(groups.sizes[fitting]) - wanted).argmin()) + 1
        held_out[fitting[: min(count, len(members) - 1)]] = True
    return held_out[groups.ids]


def assign_folds(groups: RowGroups, fold_count: int, random: np.random.Generator) -> Indices:
    """(rows,) The fold that each row goes to."""
    # Groups of about one size go round together, so that the folds come out alike.
    order = [
        members[np.argsort(-np.log2(groups.sizes[members]).astype(np.int8), kind="stable")]
        for members in groups.by_stratum(random)
    ]
    group_folds = np.empty(len(groups.sizes), np.intp)
    group_folds[np.concatenate(order)] = np.arange(len(groups.sizes)) % fold_count
    return group_folds[groups.ids]


def count_groups(dataset: Dataset, rows: Indices) -> int:
    """How many independent groups, such as subjects, these rows fall into."""
    groups = dataset.group_ids
    return len(rows) if groups is None else len(np.unique(groups[rows]))
