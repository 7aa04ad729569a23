"""Splits of a time series, in which every held-out row is later than the rows that predict it.

Rows of one time are never parted, unless there are too few different times to do without.
"""

from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.series import time_order
from iris_gui.tables.profile import run_starts
from iris_gui.tables.time_order import row_times, sort_in_time
from iris_gui.training.settings import Settings

NO_BLOCK = -1
VALIDATED_PER_BLOCK, MAX_BLOCKS = 0.2, 2
"""The latest training rows are validated on in so many blocks, each of this fraction of them."""
MINORITY_FRACTION, MAX_VALIDATED_FRACTION = 0.2, 0.7
"""Validation reaches back further, to hold so many of the rows of the smaller classes."""
CROSS_VALIDATED_FRACTION = 0.6
"""The rows before these only ever train, so that the first fold has something to learn from."""


def dataset_times(dataset: Dataset) -> Numbers:
    """(all rows of the table,)"""
    return row_times(dataset.table, time_order(dataset))


def oldest_first(dataset: Dataset, rows: Indices) -> Indices:
    return sort_in_time(dataset_times(dataset), np.sort(rows))


def folds_look_forwards(dataset: Dataset, settings: Settings) -> bool:
    """A series is cross-validated on shuffled rows only if the user asks for a random split."""
    return settings.split == "time" or (settings.split == "last" and dataset.time is not None)


def is_forecast(dataset: Dataset, train: Indices, test: Indices) -> bool:
    """Whether no test row is earlier than a training row."""
    times = dataset_times(dataset)
    return bool(times[train].max() <= times[test].min())


def latest_blocks(dataset: Dataset, rows: Indices, fraction: float, count: int = 1) -> Indices:
    """(rows,) Cut the latest `fraction` of `rows` into blocks, numbered from the oldest.

    The rows before them get NO_BLOCK. With very few rows there may be fewer blocks than `count`.
    """
    times, ordered = dataset_times(dataset), oldest_first(dataset, rows)
    wanted = len(rows) * (1 - fraction * np.arange(count, 0, -1) / count)
    starts = _block_starts(times[ordered], wanted.tolist())
    blocks = np.empty(len(times), np.intp)
    blocks[ordered] = np.searchsorted(starts, np.arange(len(rows)), side="right") - 1
    return blocks[rows]


def hold_out_latest(dataset: Dataset, fraction: float, is_pinned: Mask) -> Mask:
    """(rows that have a target,) The latest rows, but for those that are pinned to training.

    `is_pinned` is for all rows of the table. Excluded rows count towards `fraction`, so that
    excluding one moves no other row across the cut.
    """
    has_target = ~np.isnan(dataset.targets)
    is_test = np.zeros(len(has_target), bool)
    for is_counted in (has_target | dataset.table.is_excluded, has_target):
        rows = np.flatnonzero(is_counted & ~is_pinned)
        is_test[:] = False
        is_test[rows] = latest_blocks(dataset, rows, fraction) != NO_BLOCK
        if 0 < np.count_nonzero(is_test[dataset.rows]) < len(dataset.rows):
            break
    return is_test[dataset.rows]


def forward_folds(dataset: Dataset, train_rows: Indices, count: int = MAX_BLOCKS) -> Indices:
    """(training rows, oldest first,) The validation block that each row is in, or NO_BLOCK."""
    fraction = count * VALIDATED_PER_BLOCK
    if dataset.classes:  # a log that ends on a quiet weekend would validate on one class
        classes = dataset.class_indices[train_rows]
        minority = np.flatnonzero(classes != np.bincount(classes).argmax())
        if len(minority):
            first = minority[int((1 - MINORITY_FRACTION) * len(minority))]
            fraction = max(fraction, min(MAX_VALIDATED_FRACTION, 1 - first / len(classes)))
    return latest_blocks(dataset, train_rows, fraction, count)


def validator_count(members: int) -> int:
    """How many networks train beside an ensemble of this size, only to validate it."""
    return MAX_BLOCKS if members > MAX_BLOCKS else 1


def _block_starts(times: Numbers, wanted: Sequence[float]) -> Indices:
    """The positions nearest to those `wanted` at which the sorted `times` move on."""
    if len(times) < 2:
        return np.zeros(0, np.intp)
    for cuts in (run_starts(times)[1:], np.arange(1, len(times))):
        if len(cuts):
            starts = np.unique([cuts[np.abs(cuts - each).argmin()] for each in wanted])
            if len(starts) == len(wanted) and starts[0] >= wanted[0] / 2:
                break
    return starts
