"""Normalised split conformal prediction: intervals whose width follows the prediction."""

import math

import numpy as np

from iris_gui.arrays import Numbers

COVERAGE = 0.9
"""The fraction of new rows that a prediction interval should cover."""
_MIN_BIN_ROWS, _MAX_BINS = 30, 10
_PRIOR_ROWS = 40
"""A bin of this many rows goes halfway from the common quantile to its own."""
_PRIOR_VALUES, _MIN_SCALE = 10, 0.01
_STRETCHES, _HORIZON = 20, 5
"""The default test rows reach a quarter as far ahead as the training rows reach back."""


def conformal_quantile(errors: Numbers, coverage: float = COVERAGE) -> float:
    """Return the error that a new row stays within with probability `coverage`."""
    rank = min(len(errors), math.ceil(coverage * (len(errors) + 1)))
    return float(np.partition(errors, rank - 1)[rank - 1])


def fit_error_scales(predictions: Numbers, errors: Numbers) -> tuple[Numbers, Numbers]:
    """Return increasing knots, and the relative size of the absolute errors at each.

    The rows are binned by their prediction. Both arrays are empty if one bin is all they allow.
    """
    count = min(_MAX_BINS, round(math.sqrt(len(errors) / 10)), len(errors) // _MIN_BIN_ROWS)
    order = np.argsort(predictions, kind="stable")
    predictions, errors = predictions[order], errors[order] / (errors.mean() or 1)
    # Equal predictions share a bin, on whichever side of them a cut leaves enough rows.
    cuts = [0]
    for quantile in predictions[np.arange(1, count) * len(errors) // max(1, count)]:
        ends = (np.searchsorted(predictions, quantile, side) for side in ("left", "right"))
        for end in ends:
            if cuts[-1] + _MIN_BIN_ROWS <= end <= len(errors) - _MIN_BIN_ROWS:
                cuts.append(int(end))
    if len(cuts) < 2:
        return np.zeros(0), np.zeros(0)
    bins = list(map(slice, cuts, [*cuts[1:], len(errors)]))
    centres = np.array([np.clip(predictions[b].mean(), *predictions[b][[0, -1]]) for b in bins])
    sizes = np.array([max(_MIN_SCALE, _winsorised_mean(errors[b])) for b in bins])
    knots = np.array([predictions[0], *centres, predictions[-1]])
    scales = np.array(
        [_extend(knots[0], centres, sizes), *sizes, _extend(knots[-1], centres[::-1], sizes[::-1])]
    )
    # The errors' shape differs between bins too, so each moves towards its own quantile.
    scaled = errors / np.interp(predictions, knots, scales)
    common = conformal_quantile(scaled)
    own = np.array([conformal_quantile(scaled[b]) for b in bins])
    trust = np.array([1 / (1 + _PRIOR_ROWS / (b.stop - b.start)) for b in bins])
    scales *= np.pad(1 - trust + trust * own / (common or 1), 1, "edge")
    knots, distinct = np.unique(knots, return_index=True)
    return knots, scales[distinct]


def means_at_knots(knots: Numbers, predictions: Numbers, values: Numbers) -> Numbers:
    """Return the mean value of the rows nearest to each knot, shrunk towards that of all rows.

    The two outer knots stand for no bin of their own, and take their neighbours' means. Without
    knots, there is one mean.
    """
    if len(knots) < 4:
        return np.full(max(1, len(knots)), values.mean())
    inner = knots[1:-1]
    nearest = np.searchsorted(inner[:-1] / 2 + inner[1:] / 2, predictions)
    sums, counts = (np.bincount(nearest, each, len(inner)) for each in (values, None))
    return np.pad((sums + _PRIOR_VALUES * values.mean()) / (counts + _PRIOR_VALUES), 1, "edge")


def level_wandering(series: Numbers) -> float:
    """Return the standard deviation of the change in a series' level over a forecast's horizon.

    A steady trend adds nothing, and means over stretches leave out noise and a panel's subjects.
    """
    if len(series) < _STRETCHES:
        return 0.0
    levels = np.array([stretch.mean() for stretch in np.array_split(series, _STRETCHES)])
    return float((levels[_HORIZON:] - levels[:-_HORIZON]).std())


def _winsorised_mean(errors: Numbers) -> float:
    return float(np.minimum(errors, conformal_quantile(errors, 0.95)).mean())


def _extend(end: float, centres: Numbers, sizes: Numbers) -> float:
    """Return the size at an end, on the line through the first two bins, but never a smaller."""
    steps = min(1e6, (end - centres[0]) / (centres[0] - centres[1]))
    return float(sizes[0] + max(0, steps * (sizes[0] - sizes[1])))
