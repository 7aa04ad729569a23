"""Statistical tests of which features bear on the target."""

import math

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers, sample_positions
from iris_gui.tasks.task import Task
from iris_gui.training.linear_model import standard_deviations

_BINS, _QUARTILE_ROWS = 4, 200
_CORRELATION_LEVEL, _CONTROL_LEVEL = 0.01, 0.05
"""Significance levels, after Bonferroni's correction."""
_MAX_CONTROLS, _MAX_LEVELS = 20, 10
_MOSTLY_RELEVANT = 0.4
"""A mean q-value. That of noise is about twice as large."""
_INTERACTION_WEIGHT, _INTERACTION_WORK = 0.1, 200_000_000
"""The share of the significance level spent on pairs, and the multiplications in each fold."""
_MIN_INTERACTION_ROWS = 100
_erfc = np.vectorize(math.erfc, otypes=[float])


def false_discovery_rates(
    inputs: Floats, features: Indices, targets: Numbers, task: Task, learns: Mask
) -> Numbers:
    """(folds, features) Storey's q-values: near 0 for a feature that matters, near 1 for noise.

    `features` gives the feature of each of the (rows, inputs), and `learns` (folds, rows) the rows
    that each fold may use. Rates are estimated within strata, so that many columns of one sort,
    such as unrelated measurements, cannot drown a few of another, such as a survey's questions.
    """
    is_correlated = _is_correlated(inputs, features)
    is_discrete = _is_discrete(inputs, features) & ~is_correlated
    others = ~(is_correlated | is_discrete)
    rates = np.ones((len(learns), len(others)))
    for fold, rows in enumerate(learns):
        p_values = _p_values(inputs[rows], features, targets[rows], task)
        for stratum in filter(np.any, (is_correlated, is_discrete, others)):
            q_values = _q_values(p_values[stratum])
            rates[fold, stratum] = q_values if stratum is others else _pooled(q_values)
    return rates


def _pooled(q_values: Numbers) -> Numbers:
    """Where most features of a sort matter, the rest may too, by what they add to the others."""
    mean = q_values.mean()
    return np.minimum(q_values, mean / 3) if mean < _MOSTLY_RELEVANT else q_values


def _is_discrete(inputs: Floats, features: Indices) -> Mask:
    """(features,) Whether each has categories, or only a few values."""
    levels = 1 + np.count_nonzero(np.diff(np.sort(inputs, axis=0), axis=0), axis=0)
    return np.asarray(np.bincount(features, levels > _MAX_LEVELS) == 0)


def _is_correlated(inputs: Floats, features: Indices) -> Mask:
    """(features,) Whether each clearly correlates with another. The target plays no part."""
    z = _standardise(inputs).astype(np.float32)
    scores = np.abs(z.T @ z) / math.sqrt(len(z))
    scores[features[:, None] == features] = 0
    p_values = _normal_p_value(scores.max(axis=1)) * len(features)
    return _by_feature(p_values, features) < _CORRELATION_LEVEL


def _p_values(inputs: Floats, features: Indices, targets: Numbers, task: Task) -> Numbers:
    """(features,) From four tests of each input, joined by a weighted Bonferroni correction.

    They look for a trend, for any dependence, for a partial correlation given the clearest inputs
    (as of a width beside a length), and for an interaction with one other input (as in XOR).
    """
    if task.output_activation == "linear":
        wanted = task.encode_targets(targets)
        bins = _bins(wanted)[:, :, 0].T
    else:
        wanted = bins = (targets[:, None] == np.unique(targets)).astype(float)
    least = np.minimum(_trend_test(inputs, wanted), _chi_squared_test(inputs, bins))
    clear = np.argsort(least)[: min(_MAX_CONTROLS, len(inputs) // 10)]
    clear = clear[least[clear] * len(least) < _CONTROL_LEVEL]
    controls = np.column_stack([inputs[:, clear], np.ones(len(inputs))])
    inverse = np.linalg.pinv(controls, 1e-6)
    residuals = wanted - controls @ (inverse @ wanted)
    partial = _trend_test(inputs - controls @ (inverse @ inputs), residuals)
    alone = 3 * np.minimum(least, partial) / (1 - _INTERACTION_WEIGHT)
    in_pairs = _interaction_test(inputs, features, residuals) / _INTERACTION_WEIGHT
    return _by_feature(np.minimum(alone, in_pairs), features)


def _by_feature(p_values: Numbers, features: Indices) -> Numbers:
    """Join the p-values of each feature's inputs, by Bonferroni's correction."""
    starts = np.flatnonzero(np.diff(features, prepend=-1))
    return np.minimum(np.minimum.reduceat(p_values, starts) * np.bincount(features), 1)


def _normal_p_value(z: Floats) -> Numbers:
    """Twice the chance that a standard normal variable exceeds each."""
    return np.asarray(_erfc(z / math.sqrt(2)))


def _standardise(values: Floats) -> Numbers:
    return np.asarray((values - values.mean(axis=0)) / standard_deviations(values))


def _bins(values: Floats) -> Floats:
    """(bins, rows, columns) One-hot. The middle edge is the mean, which also parts 0 from 1."""
    ordered = np.sort(values[sample_positions(len(values), _QUARTILE_ROWS)], axis=0)
    edges = [ordered[len(ordered) // 4], values.mean(axis=0), ordered[3 * len(ordered) // 4]]
    bins = sum((values > edge).view(np.int8) for edge in edges)
    return np.asarray(bins == np.arange(_BINS, dtype=np.int8)[:, None, None], np.float32)


def _trend_test(inputs: Floats, targets: Numbers) -> Numbers:
    """(inputs,) The p-value of the largest correlation with any of the (rows, targets)."""
    x, y = _standardise(inputs), _standardise(targets)
    z = np.abs(x.T @ y).max(axis=1) / math.sqrt(len(x))
    return np.asarray(_normal_p_value(z) * (1 if y.shape[1] == 2 else y.shape[1]))


def _interaction_test(inputs: Floats, features: Indices, targets: Numbers) -> Numbers:
    """(inputs,) The p-value of the largest interaction with another feature's input.

    It is a two-way analysis of variance over the pair's bins. With very many inputs it is skipped.
    """
    targets = targets[:, :1] if targets.shape[1] == 2 else targets
    count, tests = len(features), len(features) * targets.shape[1]
    if (affordable := _INTERACTION_WORK // (_BINS**2 * count * tests)) < _MIN_INTERACTION_ROWS:
        return np.ones(count)
    rows = sample_positions(len(inputs), affordable)
    bins = np.hstack(list(_bins(inputs[rows])))
    cell_sizes, largest = np.maximum(bins.T @ bins, 1), np.zeros(count)
    for target in _standardise(targets[rows]).T.astype(np.float32):
        by_cell = np.square((bins.T * target) @ bins) / cell_sizes
        explained = by_cell.reshape(_BINS, count, _BINS, count).sum(axis=(0, 2))
        alone = explained.diagonal()
        interactions = (explained - alone - alone[:, None]) * (features[:, None] != features)
        largest = np.maximum(largest, interactions.max(axis=1))
    return np.asarray(_chi_squared_p_value(largest, (_BINS - 1) ** 2) * tests)


def _chi_squared_test(inputs: Floats, classes: Floats) -> Numbers:
    """(inputs,) Pearson's test of bins against one-hot classes."""
    observed = _bins(inputs).mT @ classes.astype(np.float32)
    in_bin, in_class = observed.sum(axis=2), classes.sum(axis=0)
    expected = in_bin[:, :, None] * in_class / len(classes)
    statistic = (np.square(observed - expected) / np.maximum(expected, 1e-9)).sum(axis=(0, 2))
    freedom = np.maximum(1, (np.count_nonzero(in_bin, 0) - 1) * (np.count_nonzero(in_class) - 1))
    return _chi_squared_p_value(statistic, freedom)


def _chi_squared_p_value(statistic: Numbers, freedom: Indices | int) -> Numbers:
    """By Wilson and Hilferty's approximation."""
    variance = 2 / (9 * freedom)
    z = (np.cbrt(statistic / freedom) - 1 + variance) / np.sqrt(variance)
    return np.asarray(_normal_p_value(z) / 2)


def _q_values(p_values: Numbers) -> Numbers:
    """Benjamini and Hochberg's, times the estimated fraction of features that are noise."""
    count, order = len(p_values), np.argsort(p_values, kind="stable")
    rates = p_values[order] * count / np.arange(1, count + 1)
    q_values = np.empty(count)
    q_values[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return q_values * min(1.0, 2 * (1 + np.count_nonzero(p_values > 0.5)) / count)
