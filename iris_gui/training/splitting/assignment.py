"""Keeps each row in the training set or the test set while its table is edited.

Before a change, the assignment is recorded in the dataset. After it, only new rows are assigned.
A series is the exception: its test rows are always the latest, so later rows move the cut.
"""

from collections.abc import Iterable

import numpy as np

from iris_gui.arrays import Indices, Mask
from iris_gui.tables.dataset import Assignment, Dataset, SplitKey
from iris_gui.tables.duplicates import hash_rows
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.forward import dataset_times, hold_out_latest
from iris_gui.training.splitting.groups import RowGroups, group_rows, hold_out

UNASSIGNED, TRAINING, TEST = 0, 1, -1


def split_key(settings: Settings) -> SplitKey:
    is_random, in_time = settings.split == "random", settings.split == "time"
    return SplitKey(settings.test_share, settings.split_seed if is_random else None, in_time)


def assign_test_rows(dataset: Dataset, key: SplitKey, tests_new_rows: bool = True) -> Mask:
    """(rows that have a target,) Which are test rows."""
    if key.in_time:
        return hold_out_latest(dataset, key.test_fraction, _pinned(dataset, key, tests_new_rows))
    groups = group_rows(dataset, dataset.rows)
    random = None if key.seed is None else np.random.default_rng(key.seed)
    if key not in dataset.assignments or not dataset.assignments[key].any():
        return hold_out(groups, key.test_fraction, random)
    assignment = _assign_duplicates(dataset, dataset.assignments[key][dataset.rows])
    # If an edit has joined rows of both sides, the fewer follow the more. Training wins a tie.
    is_test = np.bincount(groups.ids, assignment) < 0
    is_new = np.bincount(groups.ids, assignment != UNASSIGNED) == 0
    if is_new.any() and (tests_new_rows or not is_test.any()):
        _top_up_test_set(groups, is_test, is_new, key.test_fraction, random)
    if is_test.all() or not is_test.any():  # one side has been excluded altogether
        return hold_out(groups, key.test_fraction, random)
    return is_test[groups.ids]


def record_assignment(dataset: Dataset, key: SplitKey, tested: Mask) -> Dataset:
    """Record which of the dataset's `rows` are test rows. An excluded row keeps its assignment."""
    before = dataset.assignments.get(key)
    assignment = np.zeros(len(dataset.table), np.int8) if before is None else before.copy()
    assignment[dataset.rows] = np.where(tested, TEST, TRAINING)
    if before is not None and np.array_equal(before, assignment):
        return dataset
    return dataset.with_assignments({**dataset.assignments, key: assignment})


def assign_all(dataset: Dataset, keys: Iterable[SplitKey], tests_new_rows: bool = True) -> Dataset:
    """Assign every row and record it, under each of these ways to split."""
    for key in keys:
        dataset = record_assignment(dataset, key, assign_test_rows(dataset, key, tests_new_rows))
    return dataset


def inherit_assignments(new: Dataset, old: Dataset, origins: Indices | None = None) -> Dataset:
    """`new`, with the assignments that `old` records.

    `origins` is (rows of `new`,): each one's row in `old`, or -1. By default, that of its line.
    """
    if origins is None and new.table.lines is old.table.lines:
        return new.with_assignments(old.assignments)
    rows = old.table.rows_at_lines(new.table.lines) if origins is None else origins
    assignments = {
        key: np.append(each, np.int8(UNASSIGNED))[rows] for key, each in old.assignments.items()
    }
    return new.with_assignments(assignments)


def _pinned(dataset: Dataset, key: SplitKey, tests_new_rows: bool) -> Mask:
    """(all rows,) The added rows of a series that train out of turn, or for want of a time."""
    if not dataset.table.added_count:
        return dataset.table.is_added
    times = dataset_times(dataset)
    assignment = dataset.assignments.get(key, np.full(len(dataset.table), UNASSIGNED))
    is_taught = (assignment == UNASSIGNED) & (not tests_new_rows)
    is_late = (assignment == TRAINING) & (times >= times[assignment == TEST].min(initial=np.inf))
    return np.asarray(dataset.table.is_added & (is_taught | is_late | np.isneginf(times)))


def _assign_duplicates(dataset: Dataset, assignment: Assignment) -> Assignment:
    """A new row with the same features as rows of one set joins it, whatever its target."""
    is_new = assignment == UNASSIGNED
    if is_new.any():
        hashes = hash_rows([column.values for column in dataset.features])[dataset.rows]
        is_alike = np.isin(hashes, hashes[is_new])
        in_training, in_test = (
            np.isin(hashes[is_new], hashes[is_alike & (assignment == side)])
            for side in (TRAINING, TEST)
        )
        assignment = assignment.copy()
        assignment[is_new] = TRAINING * in_training + TEST * in_test
    return assignment


def _top_up_test_set(
    groups: RowGroups,
    is_test: Mask,
    is_new: Mask,
    fraction: float,
    random: np.random.Generator | None,
) -> None:
    """Mark enough new groups in `is_test` to bring each stratum closest to `fraction`."""
    for members in groups.by_stratum(random):
        sizes, new = groups.sizes[members], members[is_new[members]][::-1]
        lacking = max(1, round(fraction * int(sizes.sum()))) - sizes[is_test[members]].sum()
        count = int(np.abs(np.cumsum([0, *groups.sizes[new]]) - lacking).argmin())
        left_to_train = np.count_nonzero(~is_test[members])
        is_test[new[: max(0, min(count, left_to_train - 1))]] = True
