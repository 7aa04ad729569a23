"""A series' test rows in order of time, beside the naive forecast: the same as last time."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.analysis.drift import Drift, measure_drift
from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.series import subject_ids
from iris_gui.tables.profile import run_lengths, run_starts
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.task import Score
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.forward import dataset_times, oldest_first
from iris_gui.training.splitting.split import Split


@dataclass(frozen=True, eq=False)
class Series:
    """What a split in time needs to be shown and judged, whatever the weights."""

    times: Numbers
    """(all rows of the table,) as is `naive`."""
    naive: Numbers
    """The target of the last earlier row: of the same subject, if it has one."""
    test_rows: Indices
    """Oldest first."""


_SERIES = WeakKeyDictionary[Split, Series]()
_DRIFTS = WeakKeyDictionary[Snapshot, Drift]()


def split_series(split: Split) -> Series:
    """Cached for each split."""
    if split not in _SERIES:
        dataset = split.dataset
        times = dataset_times(dataset)
        naive = naive_forecast(dataset, times)
        _SERIES[split] = Series(times, naive, oldest_first(dataset, split.test_rows))
    return _SERIES[split]


def naive_forecast(dataset: Dataset, times: Numbers) -> Numbers:
    """(all rows,) The first row has none before it, and gets its own target."""
    rows, forecast = oldest_first(dataset, dataset.rows), np.full(len(times), np.nan)
    starts = run_starts(times[rows])
    earlier = np.maximum(np.repeat(starts, run_lengths(starts, len(rows))) - 1, 0)
    forecast[rows] = dataset.targets[rows[earlier]]
    if (ids := subject_ids(dataset, times, rows)) is not None:
        rows = rows[np.argsort(ids[rows], kind="stable")]
        is_first = np.append(
            True, (np.diff(ids[rows]) != 0) | (times[rows[1:]] != times[rows[:-1]])
        )
        earlier = np.maximum.accumulate(np.where(is_first, np.arange(len(rows)), 0)) - 1
        has_earlier = (earlier >= 0) & (ids[rows[earlier]] == ids[rows])
        forecast[rows[has_earlier]] = dataset.targets[rows[earlier[has_earlier]]]
    return forecast


def naive_score(snapshot: Snapshot) -> Score:
    naive = split_series(snapshot.split).naive[snapshot.test_rows]
    return snapshot.model.task.score(None, naive, snapshot.test_targets, snapshot.score.sampling)


def naive_is_ahead(snapshot: Snapshot) -> bool:
    """By the mean absolute error, or by the accuracy, since a repeated class has no probability."""
    naive, own = naive_score(snapshot), snapshot.score
    if isinstance(naive, RegressionScore) and isinstance(own, RegressionScore):
        return naive.mae < own.mae
    return naive.skill > own.skill


def held_out_drift(snapshot: Snapshot) -> Drift:
    """How the test rows depart from the training rows. Cached for each snapshot."""
    if snapshot not in _DRIFTS:
        columns = [column.values[snapshot.test_rows] for column in snapshot.dataset.features]
        predictions, task = snapshot.predictions.y_pred, snapshot.model.task
        drift = measure_drift(snapshot.split, task, columns, predictions, snapshot.test_targets)
        _DRIFTS[snapshot] = drift
    return _DRIFTS[snapshot]
