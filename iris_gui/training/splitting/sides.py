"""Keeps each row in the training set or the test set while its table is edited.

Before a change, the assignment is recorded in the dataset. After it, only new rows are assigned.
"""

from collections.abc import Iterable

import numpy as np

from iris_gui.arrays import Indices, Marks
from iris_gui.tables.dataset import Dataset, Sides, SplitKey
from iris_gui.tables.repeats import fingerprints
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.dealing import Bundles, bundles_of, set_aside

UNDEALT, TRAINING, TEST = 0, 1, -1


def key_of(settings: Settings) -> SplitKey:
    is_random = settings.split == "random"
    return SplitKey(settings.test_share, settings.split_seed if is_random else None)


def tested_among(dataset: Dataset, key: SplitKey, tests_new_rows: bool = True) -> Marks:
    """(rows that have a target,) Which are test rows."""
    bundles = bundles_of(dataset, dataset.rows)
    random = None if key.seed is None else np.random.default_rng(key.seed)
    if key not in dataset.sides or not dataset.sides[key].any():
        return set_aside(bundles, key.share, random)
    sides = _with_copies_beside(dataset, dataset.sides[key][dataset.rows])
    # If an edit has joined rows of both sides, the fewer follow the more. Training wins a tie.
    is_test = np.bincount(bundles.of_row, sides) < 0
    is_new = np.bincount(bundles.of_row, sides != UNDEALT) == 0
    if is_new.any() and (tests_new_rows or not is_test.any()):
        _fill_up(bundles, is_test, is_new, key.share, random)
    if is_test.all() or not is_test.any():  # one side has been excluded altogether
        return set_aside(bundles, key.share, random)
    return is_test[bundles.of_row]


def with_sides(dataset: Dataset, key: SplitKey, tested: Marks) -> Dataset:
    """Record which of the dataset's `rows` are test rows. An excluded row keeps its assignment."""
    before = dataset.sides.get(key)
    sides = np.zeros(len(dataset.table), np.int8) if before is None else before.copy()
    sides[dataset.rows] = np.where(tested, TEST, TRAINING)
    if before is not None and np.array_equal(before, sides):
        return dataset
    return dataset.with_sides({**dataset.sides, key: sides})


def settled(dataset: Dataset, keys: Iterable[SplitKey], tests_new_rows: bool = True) -> Dataset:
    """Assign every row and record it, under each of these ways to split."""
    for key in keys:
        dataset = with_sides(dataset, key, tested_among(dataset, key, tests_new_rows))
    return dataset


def inheriting(new: Dataset, old: Dataset, origins: Indices | None = None) -> Dataset:
    """`new`, with the assignments that `old` records.

    `origins` is (rows of `new`,): each one's row in `old`, or -1. By default, that of its line.
    """
    if origins is None and new.table.lines is old.table.lines:
        return new.with_sides(old.sides)
    rows = old.table.rows_at(new.table.lines) if origins is None else origins
    sides = {key: np.append(each, np.int8(UNDEALT))[rows] for key, each in old.sides.items()}
    return new.with_sides(sides)


def _with_copies_beside(dataset: Dataset, sides: Sides) -> Sides:
    """A new row with the same features as rows of one set joins it, whatever its target."""
    is_new = sides == UNDEALT
    if is_new.any():
        prints = fingerprints([column.values for column in dataset.features])[dataset.rows]
        is_alike = np.isin(prints, prints[is_new])
        in_training, in_test = (
            np.isin(prints[is_new], prints[is_alike & (sides == side)]) for side in (TRAINING, TEST)
        )
        sides = sides.copy()
        sides[is_new] = TRAINING * in_training + TEST * in_test
    return sides


def _fill_up(
    bundles: Bundles,
    is_test: Marks,
    is_new: Marks,
    share: float,
    random: np.random.Generator | None,
) -> None:
    """Mark enough new groups in `is_test` to bring each stratum closest to `fraction`."""
    for members in bundles.by_stratum(random):
        sizes, new = bundles.sizes[members], members[is_new[members]][::-1]
        lacking = max(1, round(share * int(sizes.sum()))) - sizes[is_test[members]].sum()
        count = int(np.abs(np.cumsum([0, *bundles.sizes[new]]) - lacking).argmin())
        left_to_train = np.count_nonzero(~is_test[members])
        is_test[new[: max(0, min(count, left_to_train - 1))]] = True
