"""Univariate tests of which features bear on the target."""

import math

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.tasks.task import Task
from iris_gui.training.linear_model import standard_deviations

_erfc = np.vectorize(math.erfc, otypes=[float])


def false_discovery_rates(
    inputs: Numbers, features: Indices, targets: Numbers, task: Task
) -> Numbers:
    """(features,) Storey's q-values: near 0 for a feature that matters, and near 1 for noise.

    `features` gives the feature of each of the (rows, inputs). Each input is tested twice, for a
    trend and for any dependence, and a feature's tests are joined by Bonferroni's correction.
    """
    if task.output_activation == "linear":
        wanted, bins = targets[:, None], _bins(targets[:, None])[:, :, 0].T
    else:
        wanted = bins = (targets[:, None] == np.unique(targets)).astype(float)
    by_input = 2 * np.minimum(_trend_test(inputs, wanted), _chi_squared_test(inputs, bins))
    starts = np.flatnonzero(np.diff(features, prepend=-1))
    p_values = np.minimum.reduceat(by_input, starts) * np.bincount(features)
    return _q_values(np.minimum(p_values, 1))


def _bins(values: Numbers) -> Numbers:
    """(4, rows, columns) One-hot. The middle edge is the mean, which also parts 0 from 1."""
    edges = np.sort([*np.quantile(values, [0.25, 0.75], axis=0), values.mean(axis=0)], axis=0)
    bins = (values > edges[:, None]).sum(axis=0, dtype=np.int8)
    return np.asarray(bins == np.arange(4, dtype=np.int8)[:, None, None], float)


def _trend_test(inputs: Numbers, targets: Numbers) -> Numbers:
    """(inputs,) The p-value of the largest correlation with any of the (rows, targets)."""
    x, y = ((each - each.mean(axis=0)) / standard_deviations(each) for each in (inputs, targets))
    z = np.abs(x.T @ y).max(axis=1) / math.sqrt(len(x))
    return np.asarray(_erfc(z / math.sqrt(2)) * (1 if y.shape[1] == 2 else y.shape[1]))


def _chi_squared_test(inputs: Numbers, classes: Numbers) -> Numbers:
    """(inputs,) Pearson's test of bins against one-hot classes; Wilson and Hilferty's p-value."""
    observed = _bins(inputs).mT @ classes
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
