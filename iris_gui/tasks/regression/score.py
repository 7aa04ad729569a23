"""Regression metrics."""

import math
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tasks.intervals import Z_95
from iris_gui.tasks.task import Score


@dataclass(eq=False)
class RegressionScore(Score):
    """RMSE and R², beside the baseline that always predicts the training mean."""

    targets: Numbers
    predictions: Numbers
    mean: float
    """Of the training targets, as is `std`."""
    std: float
    effective_size: int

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

    @property
    def r2(self) -> float | None:
        """The coefficient of determination, or None if the targets are constant."""
        variance = float(scaled_squared_errors(self.targets.mean(), self.targets, self.std).mean())
        return 1 - float(self._squared_errors.mean()) / variance if variance else None

    @property
    def rmse_interval(self) -> tuple[float, float]:
        """A 95% interval, taken on the logarithm of the mean square, which is less skewed."""
        mean = float(self._squared_errors.mean())
        # A few rows may agree by chance; normal errors would vary by the root of 2.
        variation = max(math.sqrt(2), float(self._squared_errors.std()) / (mean or 1))
        factor = math.exp(Z_95 * variation / math.sqrt(self.effective_size) / 2)
        return self.rmse / factor, self.rmse * factor

    @property
    def clearly_beats_baseline(self) -> bool:
        """Whether the gain in squared error is significant, by a paired z-test."""
        gains = self._baseline_squared_errors - self._squared_errors
        return bool(gains.mean() > Z_95 * gains.std() / math.sqrt(self.effective_size))


def scaled_squared_errors(predictions: Numbers, targets: Numbers, std: float) -> Numbers:
    """Return the squared errors in units of `std`, clipped so that they stay finite."""
    with np.errstate(all="ignore"):
        errors = np.nan_to_num(predictions / std - targets / std, nan=1e60)
    return np.asarray(np.square(np.clip(errors, -1e60, 1e60)))
