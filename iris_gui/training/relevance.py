"""Univariate tests of which features bear on the target."""

import math

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.tasks.task import Task
from iris_gui.training.linear_model import standard_deviations

_QUARTILE_ROWS = 200
_erfc = np.vectorize(math.erfc, otypes=[float])


def false_discovery_rates(
    inputs: Floats, features: Indices, targets: Numbers, task: Task
) -> Numbers:
    """(features,) Storey's q-values: near 0 for a feature that matters, and near 1 for noise.

    `features` gives the feature of each of the (rows, inputs). Each input is tested twice, for a
    trend and for any dependence, and a feature's tests are joined by Bonferroni's correction.
    """
    if task.output_activation == "linear":
        wanted = task.encode_targets(targets)
        bins = _bins(wanted)[:, :, 0].T
    else:
        wanted = bins = (targets[:, None] == np.unique(targets)).astype(float)
    by_input = 2 * np.minimum(_trend_test(inputs, wanted), _chi_squared_test(inputs, bins))
    starts = np.flatnonzero(np.diff(features, prepend=-1))
    p_values = np.minimum.reduceat(by_input, starts) * np.bincount(features)
    return _q_values(np.minimum(p_values, 1))


def _bins(values: Floats) -> Floats:
    """(4, rows, columns) One-hot. The middle edge is the mean, which also parts 0 from 1."""
    ordered = np.sort(values[sample_positions(len(values), _QUARTILE_ROWS)], axis=0)
    edges = [ordered[len(ordered) // 4], values.mean(axis=0), ordered[3 * len(ordered) // 4]]
    bins = sum((values > edge).view(np.int8) for edge in edges)
    return np.asarray(bins == np.arange(4, dtype=np.int8)[:, None, None], np.float32)


def _trend_test(inputs: Floats, targets: Numbers) -> Numbers:
    """(inputs,) The p-value of the largest correlation with any of the (rows, targets)."""
    x, y = ((each - each.mean(axis=0)) / standard_deviations(each) for each in (inputs, targets))
    z = np.abs(x.T @ y).max(axis=1) / math.sqrt(len(x))
    return np.asarray(_erfc(z / math.sqrt(2)) * (1 if y.shape[1] == 2 else y.shape[1]))


def _chi_squared_test(inputs: Floats, classes: Floats) -> Numbers:
    """(inputs,) Pearson's test of bins against one-hot classes; Wilson and Hilferty's p-value."""
    observed = _bins(inputs).mT @ classes.astype(np.float32)
    in_bin, in_class = observed.sum(axis=2), classes.sum(axis=0)
    expected = in_bin[:, :, None] * in_class / len(classes)
    statistic = (np.square(observed - expected) / np.maximum(expected, 1e-9)).sum(axis=(0, 2))
    freedom = np.maximum(1, (np.count_nonzero(in_bin, 0) - 1) * (np.count_nonzero(in_class) - 1))
    variance = 2 / (9 * freedom)
    z = (np.cbrt(statistic / freedom) - 1 + variance) / np.sqrt(variance)
    return np.asarray(_erfc(z / math.sqrt(2)) / 2)


def _q_values(p_values: Numbers) -> Numbers:
    """Benjamini and Hochberg's, times the estimated fraction of features that are noise."""
    count, order = len(p_values), np.argsort(p_values, kind="stable")
    rates = p_values[order] * count / np.arange(1, count + 1)
    q_values = np.empty(count)
    q_values[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return q_values * min(1.0, 2 * (1 + np.count_nonzero(p_values > 0.5)) / count)
