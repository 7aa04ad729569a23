"""Regression metrics."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from iris_gui.arrays import Mask, Numbers, mean_ranks
from iris_gui.tasks.intervals import Interval, Sampling, Significance
from iris_gui.tasks.task import Metric, Score

_MAX_SHORTFALL = 3.0


@dataclass(eq=False)
class RegressionScore(Score):
    """MAE, RMSE and R², beside the baseline that always predicts the training mean."""

    targets: Numbers
    predictions: Numbers
    mean: float
    """Of the training targets, as is `std`."""
    std: float
    sampling: Sampling
    shortfall: float = 0.0
    """How many times more the training targets varied than all the tested ones, from 1 up.

    Above 1, the test has missed some extreme rows. It is worked out unless given.
    """

    def __post_init__(self) -> None:
        self.total = len(self.targets)
        # In standard deviations, so that the squares of huge numbers stay finite.
        self._squared_errors = scaled_squared_errors(self.predictions, self.targets, self.std)
        self._baseline_squared_errors = scaled_squared_errors(
            np.asarray(self.mean), self.targets, self.std
        )
        self.skill = 1 - float(self._squared_errors.mean())
        self.baseline_skill = 1 - float(self._baseline_squared_errors.mean())
        self.rmse = self.std * math.sqrt(self._squared_errors.mean())
        self.baseline_rmse = self.std * math.sqrt(self._baseline_squared_errors.mean())
        spread = math.sqrt(self._baseline_squared_errors.mean())
        self.shortfall = self.shortfall or 1 / min(1.0, max(spread, 1 / _MAX_SHORTFALL))
        self._errors = np.sqrt(self._squared_errors)
        self._baseline_errors = np.sqrt(self._baseline_squared_errors)
        self.mae = self.std * float(self._errors.mean())
        self.baseline_mae = self.std * float(self._baseline_errors.mean())
        self._signed_errors = np.where(self.predictions < self.targets, -self._errors, self._errors)
        self.sampling = self.sampling.given_errors(self._signed_errors)

    @property
    def median_error(self) -> float:
        return self.std * float(np.median(self._errors))

    @property
    def r2(self) -> float | None:
        """The coefficient of determination, or None if the targets are constant."""
        variance = float(scaled_squared_errors(self.targets.mean(), self.targets, self.std).mean())
        return 1 - float(self._squared_errors.mean()) / variance if variance else None

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """The MAE leads, since a few large errors can make the RMSE unlike nearly every row's."""
        return Metric.MAE, Metric.RMSE

    @cached_property
    def beats_baseline(self) -> bool:
        """Smaller errors are not enough: with a skewed target, any lower constant has those."""
        if self.mae >= self.baseline_mae:
            return False
        squared_gains = self._baseline_squared_errors - self._squared_errors
        if self.sampling.compare(squared_gains) is Significance.AHEAD:
            return True
        sampling, gains = self.sampling.across_subjects(), self._baseline_errors - self._errors
        compare, ahead = sampling.compare, Significance.AHEAD
        if sampling.in_time:
            # Along a trend the gains grow, which would pass for noise. Their shares stay steady.
            shares = gains / np.maximum(self._baseline_errors + self._errors, 1e-300)
            is_ahead = ahead in (compare(gains), compare(shares)) or self._follows_changes(shares)
            return is_ahead and self.rmse < self.baseline_rmse
        if compare(gains) is not ahead:
            return False
        return compare(_centred_ranks(self.predictions) * _centred_ranks(self.targets)) is ahead

    def value(self, metric: Metric) -> float:
        return self.mae if metric is Metric.MAE else self.rmse

    def interval(self, metric: Metric) -> Interval:
        power = 1 if metric is Metric.MAE else 2
        low, high = self.sampling.error_interval(self._signed_errors, power, self.shortfall)
        return self.std * low, min(self.std * high, np.finfo(float).max.item())

    def compare(self, other: Self) -> Significance:
        """Test the MAE. The RMSE must agree, or the two figures would contradict the verdict."""
        if (self.mae < other.mae) != (self.rmse < other.rmse):
            return Significance.LEVEL
        return self.sampling.compare(other._errors - self._errors)

    def subset(self, rows: Mask | slice) -> Self:
        return replace(
            self,
            targets=self.targets[rows],
            predictions=self.predictions[rows],
            sampling=self.sampling.subset(rows),
        )

    def _follows_changes(self, gains: Numbers) -> bool:
        """Whether it gains over a series' stretches, and rises and falls with the target.

        Gains that swell and fade with the seasons could be one lucky drift. First differences
        rule that out.
        """
        if Sampling(self.sampling.groups).compare(gains) is not Significance.AHEAD:
            return False
        predicted, true = (
            _centred_ranks(np.diff(self.sampling.step_means(each)))
            for each in (self.predictions, self.targets)
        )
        return Sampling.independent(len(true)).compare(predicted * true) is Significance.AHEAD


def _centred_ranks(values: Numbers) -> Numbers:
    return mean_ranks(values) - len(values) / 2


def scaled_squared_errors(predictions: Numbers, targets: Numbers, std: float) -> Numbers:
    """Return the squared errors in units of `std`, clipped so that they stay finite."""
    with np.errstate(all="ignore"):
        errors = np.nan_to_num(predictions / std - targets / std, nan=1e60)
    return np.asarray(np.square(np.clip(errors, -1e60, 1e60)))
