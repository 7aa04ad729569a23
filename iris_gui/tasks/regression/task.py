"""Regression: one linear output, which is the standardised target."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.network.losses import squared_error
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tasks.intervals import Sampling
from iris_gui.tasks.regression.conformal import (
    COVERAGE,
    conformal_quantile,
    fit_error_scales,
    level_wandering,
    means_at_knots,
)
from iris_gui.tasks.regression.score import RegressionScore, scaled_squared_errors
from iris_gui.tasks.task import PresetDefaults, Task

LARGEST = 1e300
_MIN_ENSEMBLE_FACTOR = 0.7
_REACH_MARGIN, _MAX_REACH = 1.01, 2.0
_FORWARD_FACTOR, _DRIFT_FACTOR, _MAX_DRIFT = 1.3, 2.0, 3.0
"""Set so that the intervals hold 90% on average, on the series of tests/benchmarks/series.py."""


@dataclass(eq=False)
class Regression(Task):
    """A regression task, with its target scaling and its split conformal interval."""

    name = TaskName.REGRESSION
    preset_defaults = PresetDefaults(hidden=(32, 32), updates=3500, decay=1.0)
    needs_validation_rows = True
    greater_is_better = False
    output_count = 1
    output_activation = "linear"

    target: str
    unit: str
    mean: float
    std: float
    floor: float
    """The least prediction: 0 if no training target was negative, as with a price."""
    conformal_radius: float
    """Half the width of a prediction interval, where the scale is 1."""
    is_sample: bool = False
    knots: tuple[float, ...] = ()
    """Increasing predictions, at which `scales` stand. Empty where one width serves every row."""
    scales: tuple[float, ...] = ()
    """They multiply the radius. They are joined by straight lines, and level beyond the ends."""

    @classmethod
    def fit(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        column, targets = dataset.table.columns[dataset.target_columns[0]], dataset.targets[rows]
        size = float(np.abs(targets).max()) or 1.0  # keeps the squares of huge values finite
        mean = float((targets / size).mean()) * size
        std = float((targets / size).std()) * size
        floor = 0.0 if targets.min() >= 0 else -LARGEST
        std, is_sample = std or 1.0, bool(dataset.table.sample)
        unit = column.unit if column.is_numeric else "s"  # a duration
        return cls(column.name, unit, mean, std, floor, 2 * std, is_sample)

    @staticmethod
    def strata(targets: Numbers) -> Indices:
        return np.zeros(len(targets), np.intp)

    def calibrate(
        self, outputs: Floats, targets: Numbers, threshold: float | None, effective_size: int = 0
    ) -> Self:
        if not len(targets):
            return self
        predictions, errors = self._absolute_errors(outputs, targets)
        knots, scales = fit_error_scales(predictions, errors)
        task = replace(self, knots=tuple(knots.tolist()), scales=tuple(scales.tolist()))
        radius = conformal_quantile(errors / task._scales_at(predictions))
        return replace(task, conformal_radius=min(LARGEST, radius))._cover_least_target(
            predictions, targets
        )

    def adjust_to_ensemble(self, members: Floats, outputs: Floats, targets: Numbers) -> Self:
        """Narrow the intervals from a member's errors to the ensemble's.

        A member's squared error is the ensemble's plus the members' variance about it (the
        ambiguity decomposition).
        """
        predictions, errors = self._absolute_errors(outputs, targets)
        each, count = self.decode(members), len(members)
        mean = each.mean(axis=0)
        # The root turns the variance among all members but one into that among them all.
        deviations = np.abs(each - mean).mean(axis=0) * count / math.sqrt(count**2 - 1)
        knots = np.array(self.knots)
        error = means_at_knots(knots, predictions, errors / self._scales_at(predictions))
        deviation = means_at_knots(knots, mean, deviations / self._scales_at(mean))
        shares = np.square(np.minimum(deviation, error) / np.where(error > 0, error, 1))
        factors = np.maximum(_MIN_ENSEMBLE_FACTOR, np.sqrt(1 - shares))
        if not self.knots:
            return replace(self, conformal_radius=self.conformal_radius * factors.item())
        narrowed = replace(self, scales=tuple((factors * self.scales).tolist()))
        return narrowed._cover_least_target(predictions, targets)

    def allow_for_drift(self, history: Numbers, correlation: float) -> Self:
        """Widen the intervals of a series, since its later errors outgrow those seen so far.

        `history` is the training targets, oldest first, and `correlation` the serial correlation of
        the validation errors. The more they run on, the less the features explain the target's
        level, and the more of that level's wandering is added to them.
        """
        radii = _FORWARD_FACTOR * self.conformal_radius * np.array(self.scales or [1.0])
        wandering = self.std * level_wandering(self.encode_targets(history)[:, 0])
        # A close fit stays one, however smooth its tiny errors are.
        drift = min(_DRIFT_FACTOR * correlation**2 * wandering, _MAX_DRIFT * np.median(radii))
        radii = np.minimum(np.hypot(radii, drift), LARGEST)
        if not (radius := float(radii.max())):
            return self
        scales = tuple((radii / radius).tolist()) if self.knots else ()
        return replace(self, conformal_radius=radius, scales=scales)

    def _cover_least_target(self, predictions: Numbers, targets: Numbers) -> Self:
        """Widen the intervals to the least target, wherever too many rows have it to be missed.

        With the zeros of a count or a cost, an interval that ends just short misses them all.
        """
        if not self.knots or not self.conformal_radius:
            return self
        knots, least = np.array(self.knots), targets.min()
        is_common = means_at_knots(knots, predictions, 1.0 * (targets == least)) > 1 - COVERAGE
        scales = np.array(self.scales)
        needed = _REACH_MARGIN * np.abs(knots - least) / self.conformal_radius
        falls_short = is_common & (scales < needed) & (needed < _MAX_REACH * scales)
        return replace(self, scales=tuple(np.where(falls_short, needed, scales).tolist()))

    def _absolute_errors(self, outputs: Floats, targets: Numbers) -> tuple[Numbers, Numbers]:
        predictions = self.decode(outputs)
        return predictions, np.minimum(np.abs(predictions - targets), LARGEST)

    def _scales_at(self, predictions: Numbers) -> Numbers:
        if not self.knots:
            return np.ones(np.shape(predictions))
        return np.asarray(np.interp(predictions, self.knots, self.scales))

    def encode_targets(self, targets: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            return np.clip((targets[:, None] - self.mean) / self.std, -1e15, 1e15)

    def loss(self, outputs: Floats, encoded_targets: Floats) -> Floats:
        return squared_error(outputs, encoded_targets)

    def apply_calibration(self, outputs: Floats) -> Floats:
        return outputs

    def decode(self, outputs: Floats) -> Numbers:
        with np.errstate(over="ignore"):
            numbers = self.mean + self.std * outputs[..., 0].astype(float)
        return np.asarray(np.clip(numbers, self.floor, LARGEST))

    def radii(self, predictions: Numbers) -> Numbers:
        """Return half the width of each prediction's interval."""
        return self.conformal_radius * self._scales_at(predictions)

    def intervals(self, predictions: Numbers) -> tuple[Numbers, Numbers]:
        """Return the lower and upper ends of the prediction intervals."""
        radii = self.radii(predictions)
        return np.maximum(predictions - radii, self.floor), predictions + radii

    def baseline_prediction(self) -> float:
        return self.mean

    def row_skills(self, predictions: Numbers, targets: Numbers) -> Numbers:
        return 1 - scaled_squared_errors(predictions, targets, self.std)

    def metric(self, skill: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            return np.minimum(self.std * np.sqrt(np.maximum(0, 1 - skill)), LARGEST)

    def score(
        self,
        outputs: Floats | None,
        predictions: Numbers,
        targets: Numbers,
        sampling: Sampling | None = None,
    ) -> RegressionScore:
        sampling = sampling or Sampling.independent(len(targets))
        return RegressionScore(targets, predictions, self.mean, self.std, sampling)

    def baseline_score(self, targets: Numbers, sampling: Sampling) -> RegressionScore:
        return self.score(None, np.full(len(targets), self.mean), targets, sampling)

    def is_error(self, predictions: Numbers, targets: Numbers) -> Mask:
        return np.asarray(np.abs(predictions - targets) > self.radii(predictions))

    def row_errors(self, outputs: Floats, targets: Numbers) -> Numbers:
        return np.asarray(np.abs(outputs - self.encode_targets(targets))[:, 0])

    def is_ambiguous(self, outputs: Floats, predictions: Numbers) -> Mask:
        return np.zeros(len(predictions), bool)  # the interval shows the uncertainty

    def is_underfit(self, predictions: Numbers, targets: Numbers, fraction: float) -> bool:
        error_left = math.sqrt(scaled_squared_errors(predictions, targets, self.std).mean())
        return 1 - error_left < fraction / 2  # halved, since no number is ever quite right

    def run_scores(self, skills: Numbers, total: int) -> list[float]:
        return list(self.metric(skills).tolist())
