"""Regression metrics."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.tasks.intervals import Z
from iris_gui.tasks.task import Score, with_cases


@dataclass(eq=False)
class NumberScore(Score):
    """RMSE and R², beside the baseline that always predicts the training mean."""

    targets: Numbers
    predictions: Numbers
    mean: float
    """Of the training targets, as is `std`."""
    spread: float
    independent: int
    error_text: Callable[[float], str]

    def __post_init__(self) -> None:
        self.total = len(self.targets)
        # In standard deviations, so that the squares of huge numbers stay finite.
        self._squares = squared_gaps(self.predictions, self.targets, self.spread)
        self._guessed = squared_gaps(np.asarray(self.mean), self.targets, self.spread)
        self.merit = 1 - float(self._squares.mean())
        self.guessing_merit = 1 - float(self._guessed.mean())
        self.rmse = self.spread * math.sqrt(self._squares.mean())
        self.guessing_rmse = self.spread * math.sqrt(self._guessed.mean())

    @property
    def r2(self) -> float | None:
        """The coefficient of determination, or None if the targets are constant."""
        variance = float(squared_gaps(self.targets.mean(), self.targets, self.spread).mean())
        return 1 - float(self._squares.mean()) / variance if variance else None

    @property
    def likely_rmse(self) -> tuple[float, float]:
        """A 95% interval, taken on the logarithm of the mean square, which is less skewed."""
        mean = float(self._squares.mean())
        # A few rows may agree by chance; normal errors would vary by the root of 2.
        variation = max(math.sqrt(2), float(self._squares.std()) / (mean or 1))
        factor = math.exp(Z * variation / math.sqrt(self.independent) / 2)
        return self.rmse / factor, self.rmse * factor

    def brief(self, flowers: bool) -> str:
        return tr("Typically off by {error} on {total:,} test rows").format(
            error=self.error_text(self.rmse), total=self.total
        )

    def headline(self, flowers: bool) -> str:
        text = tr("{score}; guessing, by {error}").format(
            score=self.brief(flowers), error=self.error_text(self.guessing_rmse)
        )
        gains = self._guessed - self._squares
        if gains.mean() <= 0:
            return tr("No better than guessing. {score}").format(score=text)
        if gains.mean() <= Z * gains.std() / math.sqrt(self.independent):
            return tr("Not clearly better than guessing. {score}").format(score=text)
        return text

    def uncertainty(self) -> str:
        low, high = map(self.error_text, self.likely_rmse)
        text = tr("On new cases, expect a typical error (RMSE) between {low} and {high}.")
        text = text.format(low=low, high=high)
        return with_cases(text, self.independent, self.total)

    def facts(self) -> dict[str, Any]:
        return {
            "test_rmse": self.rmse,
            "test_r2": self.r2,
            "test_total": self.total,
            "guessing_rmse": self.guessing_rmse,
            "interval": self.likely_rmse,
            "test_predictions": self.predictions.tolist(),
        }

    def agreement(self) -> tuple[str, dict[str, Any]]:
        text = tr("Against the file's own {total:,} values, it is typically off by {error}.")
        facts = {"rmse": self.rmse, "total": self.total}
        return text.format(total=self.total, error=self.error_text(self.rmse)), facts


def squared_gaps(predictions: Numbers, targets: Numbers, spread: float) -> Numbers:
    """Return the squared errors in units of `std`, clipped so that they stay finite."""
    with np.errstate(all="ignore"):
        gaps = np.nan_to_num(predictions / spread - targets / spread, nan=1e60)
    return np.asarray(np.square(np.clip(gaps, -1e60, 1e60)))
