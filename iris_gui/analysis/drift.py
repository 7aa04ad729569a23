"""How new rows depart from the training rows: in their columns, and in the model's errors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.inference.series import time_order
from iris_gui.tables.table import Content
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Task
from iris_gui.training.splitting.split import Split

MIN_ROWS = 10
MIN_DISTANCE, FALSE_ALARM_RATE = 0.25, 0.01
"""A column has drifted if its distribution is this far off, and chance would seldom take any so."""
MIN_BIAS, BIAS_Z = 0.25, 2.6
"""Answers run high or low if that is this fraction of their error, and so many standard errors."""
_COMPARED_VALUES, _MIN_COMPARED_ROWS, _MAX_COMPARED_ROWS = 50_000, 100, 2_000


class DriftedFeature(NamedTuple):
    """A feature whose new values are distributed unlike its training values."""

    feature: int
    distance: float
    """Kolmogorov-Smirnov's for numbers, and the largest change in a category's frequency."""
    direction: int
    """1 if its numbers are higher now, -1 if lower, and 0 for categories."""


class Bias(NamedTuple):
    """By how much answers run high: in the target's unit, or in the frequency of one class."""

    size: float
    is_clear: bool
    class_index: int | None = None


@dataclass(frozen=True)
class Drift:
    """The drifted features of some rows and, if they have targets, how the answers hold up."""

    features: tuple[DriftedFeature, ...]
    """The furthest first."""
    coverage: float | None = None
    """For a number: the fraction of the targets that lie within their prediction intervals."""
    bias: Bias | None = None


def measure_drift(
    split: Split,
    task: Task,
    columns: Sequence[Numbers],
    predictions: Numbers,
    targets: Numbers | None,
) -> Drift:
    """Compare new rows with the training rows, and their predictions with any targets.

    `columns` holds each feature's values. `targets` may have NaN for a row that has none.
    """
    features = () if split.schema.is_embedded else drifted_features(split, columns)
    if targets is None or not (known := ~np.isnan(targets)).any():
        return Drift(features)
    predictions, targets = predictions[known], targets[known]
    if isinstance(task, Classification):
        return Drift(features, bias=_class_bias(task, predictions, targets))
    coverage = 1 - float(task.is_error(predictions, targets).mean())
    return Drift(features, coverage, _bias(predictions / 2 - targets / 2, 2))


def drifted_features(split: Split, columns: Sequence[Numbers]) -> tuple[DriftedFeature, ...]:
    """Return the features whose distribution has shifted. Dates are meant to, and are skipped."""
    dataset, found = split.dataset, []
    max_rows = int(
        np.clip(_COMPARED_VALUES // len(columns), _MIN_COMPARED_ROWS, _MAX_COMPARED_ROWS)
    )
    old_rows = split.train_rows[sample_positions(len(split.train_rows), max_rows)]
    new_rows = sample_positions(len(columns[0]), max_rows)
    clock = time_order(dataset).position if split.in_time else None
    for feature, (column, values) in enumerate(zip(dataset.features, columns, strict=True)):
        if column.content is Content.DATES or column.position == clock:
            continue
        old, new = drop_missing(column.values[old_rows]), drop_missing(values[new_rows])
        new = new[~np.isin(new, column.missing_codes)] if column.missing_codes else new
        if min(len(old), len(new)) < MIN_ROWS:
            continue
        distance, direction = _distance(np.sort(old), np.sort(new), column.spec.is_continuous)
        # The Dvoretzky-Kiefer-Wolfowitz bound, with Bonferroni's correction for many columns.
        log_term = math.log(2 * len(columns) / FALSE_ALARM_RATE)
        if distance > max(MIN_DISTANCE, math.sqrt(log_term / 2 * (1 / len(old) + 1 / len(new)))):
            found.append(DriftedFeature(feature, distance, direction))
    return tuple(sorted(found, key=lambda each: -each.distance))


def _distance(old: Numbers, new: Numbers, is_continuous: bool) -> tuple[float, int]:
    """Return the distance between two sorted samples, and the direction of the change."""
    values = np.concatenate([old, new])
    values = values if is_continuous else np.unique(values)
    old_cdf, new_cdf = (each.searchsorted(values, "right") / len(each) for each in (old, new))
    gaps = old_cdf - new_cdf
    if not is_continuous:
        return float(np.abs(np.diff(gaps, prepend=0)).max()), 0
    widest = float(gaps[np.abs(gaps).argmax()])
    return abs(widest), int(np.sign(widest))


def _class_bias(task: Classification, predictions: Numbers, targets: Numbers) -> Bias:
    """Return the bias of the positive class or, with more than two, of the most biased."""
    index, count = task.positive, len(task.classes)
    if count > 2:
        said, true = (np.bincount(task.strata(x), minlength=count) for x in (predictions, targets))
        index = int(np.abs(said[:count] - true[:count]).argmax())
    errors = (predictions == index).astype(float) - (targets == index)
    return _bias(errors, 1)._replace(class_index=index)


def _bias(errors: Numbers, factor: float) -> Bias:
    """Test the mean of signed errors. `factor` undoes any scaling that kept them finite."""
    largest = float(np.abs(errors).max()) or 1.0  # keeps the squares finite
    errors = errors / largest
    mean, standard_error = float(errors.mean()), errors.std() / math.sqrt(len(errors))
    least = max(MIN_BIAS * np.abs(errors).mean(), BIAS_Z * standard_error)
    return Bias(mean * largest * factor, bool(len(errors) >= MIN_ROWS and abs(mean) > least))
