"""Regression: one linear output, which is the standardised target."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.network.losses import squared_error
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tasks.regression.score import RegressionScore, scaled_squared_errors
from iris_gui.tasks.task import PresetDefaults, Task

COVERAGE = 0.9
"""The fraction of new rows that a prediction interval should cover."""
LARGEST = 1e300


@dataclass(eq=False)
class Regression(Task):
    """A regression task, with its target scaling and its split conformal interval."""

    name = TaskName.REGRESSION
    preset_defaults = PresetDefaults(hidden=(32, 32), updates=3500, decay=1.0)
    needs_validation_rows = True
    output_count = 1
    output_activation = "linear"

    target: str
    unit: str
    mean: float
    std: float
    floor: float
    """The least prediction: 0 if no training target was negative, as with a price."""
    conformal_radius: float
    """Half the width of a prediction interval."""
    is_sample: bool = False

    @classmethod
    def fit(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        column, targets = dataset.table.columns[dataset.target_columns[0]], dataset.targets[rows]
        size = float(np.abs(targets).max()) or 1.0  # keeps the squares of huge values finite
        mean = float((targets / size).mean()) * size
        std = float((targets / size).std()) * size
        floor = 0.0 if targets.min() >= 0 else -LARGEST
        std, is_sample = std or 1.0, bool(dataset.table.sample)
        return cls(column.name, column.unit, mean, std, floor, 2 * std, is_sample)

    @staticmethod
    def strata(targets: Numbers) -> Indices:
        return np.zeros(len(targets), np.intp)

    def calibrate(
        self, outputs: Floats, targets: Numbers, threshold: float | None, effective_size: int = 0
    ) -> Self:
        if not len(targets):
            return self
        errors = np.sort(np.abs(self.decode(outputs) - targets))
        # Split conformal: a new row's error is below this rank's with probability COVERAGE.
        rank = min(len(errors), math.ceil(COVERAGE * (len(errors) + 1)))
        return replace(self, conformal_radius=min(LARGEST, float(errors[rank - 1])))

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

    def intervals(self, predictions: Numbers) -> tuple[Numbers, Numbers]:
        """Return the lower and upper ends of the prediction intervals."""
        return np.maximum(
            predictions - self.conformal_radius, self.floor
        ), predictions + self.conformal_radius

    def baseline_prediction(self) -> float:
        return self.mean

    def row_skills(self, predictions: Numbers, targets: Numbers) -> Numbers:
        return 1 - scaled_squared_errors(predictions, targets, self.std)

    def metric(self, skill: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            return np.minimum(self.std * np.sqrt(np.maximum(0, 1 - skill)), LARGEST)

    def score(
        self, outputs: Floats | None, predictions: Numbers, targets: Numbers, effective_size: int
    ) -> RegressionScore:
        return RegressionScore(targets, predictions, self.mean, self.std, effective_size)

    def is_error(self, predictions: Numbers, targets: Numbers) -> Mask:
        return np.asarray(np.abs(predictions - targets) > self.conformal_radius)

    def row_errors(self, outputs: Floats, targets: Numbers) -> Numbers:
        return np.asarray(np.abs(outputs - self.encode_targets(targets))[:, 0])

    def is_ambiguous(self, outputs: Floats, predictions: Numbers) -> Mask:
        return np.zeros(len(predictions), bool)  # the interval shows the uncertainty

    def is_underfit(self, predictions: Numbers, targets: Numbers, fraction: float) -> bool:
        error_left = math.sqrt(scaled_squared_errors(predictions, targets, self.std).mean())
        return 1 - error_left < fraction / 2  # halved, since no number is ever quite right

    def run_scores(self, row_skills: Numbers, total: int) -> list[float]:
        return list(self.metric(row_skills).tolist())
