"""Limits an experiment on a large table to a sample of rows that trains in a few seconds.

The work is counted in multiplications, never by the clock, so every computer takes the same rows.
A sample is drawn within one side of a split, so it moves no subject and no later row across.
"""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.tables.dataset import Dataset
from iris_gui.training.calibration import RESULT_ROWS
from iris_gui.training.evaluator import EVALUATED_ROWS
from iris_gui.training.inputs.shaping import MAX_COMPONENTS, is_wide
from iris_gui.training.presets import input_count
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.groups import group_rows
from iris_gui.training.splitting.split import Split

MAX_WORK = 300e9
"""About three seconds on two cores, which leaves room for a computer that is half as quick."""
MIN_ROWS = 1_000
"""Fewer would say little about the whole table. Up to twice as many are never sampled."""
_MIN_ROWS_PER_CLASS = 10
_WORTHWHILE_FRACTION = 0.75
"""A larger sample would save too little time to be worth its caveat."""
# The costs of what is not a multiplication, found by timing.
_UNIT_COST, _OPTIMISER_COST, _CALLS_COST = 60, 70, 500_000


class Subsample(NamedTuple):
    """An experiment used only `rows` of the `available` ones."""

    rows: int
    available: int

    @property
    def fraction(self) -> float:
        return self.rows / self.available


def plan_subsample(
    dataset: Dataset, settings: Settings, available: int, runs: int, stacks: int = 2
) -> Subsample | None:
    """Size a sample of the training rows for `runs` runs in `stacks` stacks. None means all."""
    rows = available
    while rows > MIN_ROWS and _training_work(dataset, settings, rows, runs, stacks) > MAX_WORK:
        rows = max(MIN_ROWS, int(float(f"{0.9 * rows:.2g}")))
    if available <= 2 * MIN_ROWS or rows > _WORTHWHILE_FRACTION * available:
        return None
    return Subsample(rows, available)


def sample_rows(dataset: Dataset, rows: Indices, count: int) -> Indices:
    """Return a stratified sample of `count` of the rows, in their order. It is always the same.

    A rare class keeps a few rows more than its share, or it could vanish.
    """
    if count >= len(rows):
        return rows
    strata = group_rows(dataset, rows, grouped=False).by_stratum(np.random.default_rng(0))
    sizes = np.array([len(each) for each in strata])
    reserved = np.minimum(sizes, min(_MIN_ROWS_PER_CLASS, count // len(strata)))
    others = sizes - reserved
    ends = np.cumsum(others) * (count - reserved.sum()) // others.sum()
    counts = reserved + np.diff(ends, prepend=0)
    chosen = np.concatenate([each[:n] for each, n in zip(strata, counts, strict=True)])
    return np.asarray(rows[np.sort(chosen)])


def sample_split(split: Split, subsample: Subsample | None) -> Split:
    """Return the same fraction of the training and test rows, with the same encoder."""
    if subsample is None:
        return split
    test_count = max(MIN_ROWS, math.ceil(subsample.fraction * len(split.test_rows)))
    return replace(
        split,
        train_rows=sample_rows(split.dataset, split.train_rows, subsample.rows),
        test_rows=sample_rows(split.dataset, split.test_rows, test_count),
        stored=None,
    )


def _training_work(
    dataset: Dataset, settings: Settings, rows: int, runs: int, stacks: int
) -> float:
    """Estimate the multiplications to train, calibrate and test the runs on so many rows."""
    is_whitened = settings.whiten and is_wide(dataset)
    inputs = MAX_COMPONENTS if is_whitened else input_count(dataset, settings.ramps)
    sizes = (inputs, *settings.hidden, len(dataset.classes) or 1)
    layers = [(before + 1) * after for before, after in pairwise(sizes)]
    forward = sum(layers) + _UNIT_COST * sum(sizes[1:]) / 2
    backward = forward + sum(layers[1:])
    updates, test_rows = rows / settings.batch, max(MIN_ROWS, rows / 4)
    epoch = rows * (forward + backward) + updates * _OPTIMISER_COST * sum(layers)
    if settings.keep_best:
        epoch += forward * (min(rows, EVALUATED_ROWS) + min(test_rows, EVALUATED_ROWS))
    testing = 2 * forward * (min(rows, RESULT_ROWS) + test_rows)  # in double precision
    precision = 2 if settings.precision == "float64" else 1
    each_run = settings.members * (precision * settings.epochs * epoch + testing)
    return runs * each_run + stacks * settings.epochs * updates * _CALLS_COST
