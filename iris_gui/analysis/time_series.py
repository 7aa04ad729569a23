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
from iris_gui.tasks.regression.task import LARGEST, Regression
from iris_gui.tasks.task import Score
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.forward import dataset_times, oldest_first
from iris_gui.training.splitting.split import Split

MAX_NUMBER_STEPS, MAX_CLASS_STEPS = 400, 1_000
"""More times than these are averaged for a number, and sampled for classes."""
CONTEXT = 0.5
"""A number's curves begin with this many training rows for each test row."""


@dataclass(frozen=True, eq=False)
class Series:
    """What a split in time needs to be shown and judged, whatever the weights."""

    times: Numbers
    """(all rows of the table,) as is `naive`."""
    naive: Numbers
    """The target of the last earlier row: of the same subject, if it has one."""
    test_rows: Indices
    """Oldest first."""


@dataclass(frozen=True, eq=False)
class AlongTime:
    """A snapshot's test rows in steps of time, for plotting. A number's steps hold means."""

    rows: Indices
    """Oldest first. For a number they begin with some training rows, as context."""
    starts: Indices
    """(steps,) Where each step begins in `rows`."""
    targets: Numbers
    """(steps,)"""
    predictions: Numbers
    """For the steps that were tested, which are the last; as are the arrays below."""
    naive: Numbers
    interval: tuple[Numbers, Numbers] | None = None
    is_averaged: bool = False

    @property
    def tested_steps(self) -> Indices:
        return np.arange(len(self.starts))[-len(self.predictions) :]


_SERIES = WeakKeyDictionary[Split, Series]()
_DRIFTS = WeakKeyDictionary[Snapshot, Drift]()


def split_series(split: Split) -> Series:
    """Return the times and the naive forecast of a split. Cached for each split."""
    if split not in _SERIES:
        dataset = split.dataset
        times = dataset_times(dataset)
        naive = naive_forecast(dataset, times)
        _SERIES[split] = Series(times, naive, oldest_first(dataset, split.test_rows))
    return _SERIES[split]


def naive_forecast(dataset: Dataset, times: Numbers) -> Numbers:
    """Return each row's previous target, (all rows,). The earliest get the first row's."""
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
    """Whether the naive forecast has the lower mean absolute error, or the higher accuracy."""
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


def along_time(snapshot: Snapshot) -> AlongTime:
    series, targets = split_series(snapshot.split), snapshot.dataset.targets
    positions = snapshot.test_positions(series.test_rows)
    tested, predictions = snapshot.test_rows[positions], snapshot.predictions.y_pred[positions]
    if not isinstance(task := snapshot.model.task, Regression):
        starts = _step_starts(np.arange(len(tested), dtype=float), MAX_CLASS_STEPS)
        shown = tested[starts]
        return AlongTime(tested, starts, targets[shown], predictions[starts], series.naive[shown])
    starts = _step_starts(series.times[tested], MAX_NUMBER_STEPS)
    learned = snapshot.split.train_rows[-int(1 + CONTEXT * len(series.test_rows)) :]
    earlier = _step_starts(series.times[learned], int(1 + CONTEXT * len(starts)))
    rows, all_starts = np.append(learned, tested), np.append(earlier, len(learned) + starts)
    low, high = (_means(end, starts) for end in task.intervals(predictions))
    return AlongTime(
        rows,
        all_starts,
        _means(targets[rows], all_starts),
        _means(predictions, starts),
        _means(series.naive[tested], starts),
        (low, high),
        is_averaged=len(starts) < len(tested),
    )


def _step_starts(times: Numbers, max_steps: int) -> Indices:
    """Where each of at most so many steps begins among sorted times. No step parts a time."""
    starts = run_starts(times)
    return starts[:: -(-len(starts) // max_steps)]


def _means(values: Numbers, starts: Indices) -> Numbers:
    sums = np.add.reduceat(np.clip(values, -LARGEST, LARGEST), starts)
    return np.asarray(sums / run_lengths(starts, len(values)))
