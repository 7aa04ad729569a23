"""Stratified, grouped assignment of rows to a test set or to folds.

Rows that belong together, as one subject's do, are assigned as one group. Every part gets its
fraction of each stratum, such as each class.
"""

from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Indices, Marks
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks import task_type


@dataclass(frozen=True, eq=False)
class Bundles:
    """Rows in the groups that a split must not part, with each group's size and stratum."""

    of_row: Indices
    """(rows,) Which group each of the given rows is in."""
    sizes: Indices
    strata: Indices

    def by_stratum(self, random: np.random.Generator | None) -> list[Indices]:
        """The groups of each stratum that has any: in file order, or shuffled."""
        count = len(self.sizes)
        bundles = np.arange(count) if random is None else random.permutation(count)
        owners = self.strata[bundles].astype(np.int16)
        parts = np.split(bundles[np.argsort(owners, kind="stable")], np.cumsum(np.bincount(owners)))
        return [part for part in parts if len(part)]


def bundles_of(dataset: Dataset, rows: Indices, grouped: bool = True) -> Bundles:
    strata = task_type(dataset).strata(dataset.targets[rows])
    if not grouped or dataset.group_numbers is None:
        return Bundles(np.arange(len(rows)), np.ones(len(rows), np.intp), strata)
    _, first, groups = np.unique(
        dataset.group_numbers[rows], return_index=True, return_inverse=True
    )
    first, of_row = np.unique(first[groups], return_inverse=True)  # numbered in file order
    return Bundles(of_row, np.bincount(of_row), strata[first])


def set_aside(bundles: Bundles, share: float, random: np.random.Generator | None) -> Marks:
    """(rows,) A mask of about `fraction` of each stratum: at random, or else its last rows."""
    aside = np.zeros(len(bundles.sizes), bool)
    for members in bundles.by_stratum(random):
        sizes = bundles.sizes[members]
        wanted = max(1, round(share * int(sizes.sum())))
        # A group that would fill the held-out part by itself stays in training.
        fitting = members[sizes <= max(wanted / 2, 2 * np.median(sizes))][::-1]
        count = int(np.abs(np.cumsum(bundles.sizes[fitting]) - wanted).argmin()) + 1
        aside[fitting[: min(count, len(members) - 1)]] = True
    return aside[bundles.of_row]


def deal(bundles: Bundles, parts: int, random: np.random.Generator) -> Indices:
    """(rows,) The fold that each row goes to."""
    # Groups of about one size go round together, so that the folds come out alike.
    order = [
        members[np.argsort(-np.log2(bundles.sizes[members]).astype(np.int8), kind="stable")]
        for members in bundles.by_stratum(random)
    ]
    part_of_bundle = np.empty(len(bundles.sizes), np.intp)
    part_of_bundle[np.concatenate(order)] = np.arange(len(bundles.sizes)) % parts
    return part_of_bundle[bundles.of_row]


def independent_count(dataset: Dataset, rows: Indices) -> int:
    """How many independent groups, such as subjects, these rows fall into."""
    groups = dataset.group_numbers
    return len(rows) if groups is None else len(np.unique(groups[rows]))
