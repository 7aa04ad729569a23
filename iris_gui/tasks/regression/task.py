"""Regression: one linear output, which is the standardised target."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.formatting import decimals_for_size, format_rounded
from iris_gui.language import tr
from iris_gui.network.losses import squared_error
from iris_gui.notes import ProblemError
from iris_gui.tables.cells import FRACTION, name_key
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.matching import convert_values
from iris_gui.tables.sample_names import display_names
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Table
from iris_gui.tasks.regression.score import RegressionScore, scaled_squared_errors
from iris_gui.tasks.task import OnnxGraph, PresetDefaults, Task

COVERAGE = 0.9
"""The fraction of new rows that a prediction interval should cover."""
LARGEST = 1e300


@dataclass(eq=False)
class Regression(Task):
    """A regression task, with its target scaling and its split conformal interval."""

    name = TaskName.REGRESSION
    preset_defaults = PresetDefaults(hidden=(32, 32), updates=3500, decay=1.0)
    needs_validation_rows = True
    metric_key = "rmse"
    baseline_key = "guessing_rmse"
    run_score_key = "test_rmse"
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

    def find_targets(self, table: Table, schema: Schema, features: list[int]) -> Numbers | None:
        (spec,) = schema.targets
        taken = set(features)
        is_laid_out_alike = len(table.columns) == schema.column_count
        for column in table.columns:
            if column.name and spec.name:
                is_target = name_key(column.name) == name_key(spec.name)
            else:
                is_target = is_laid_out_alike and column.position == spec.position
            if is_target and column.is_numeric and column.position not in taken:
                # In another unit they give no score, but every row can still be predicted.
                with suppress(ProblemError):
                    values = convert_values(column, spec)
                    return np.where(np.isin(values, spec.missing_codes), np.nan, values)
        return None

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
        return RegressionScore(
            targets, predictions, self.mean, self.std, effective_size, self.format_metric
        )

    def is_error(self, predictions: Numbers, targets: Numbers) -> Mask:
        return np.asarray(np.abs(predictions - targets) > self.conformal_radius)

    def row_errors(self, outputs: Floats, targets: Numbers) -> Numbers:
        return np.asarray(np.abs(outputs - self.encode_targets(targets))[:, 0])

    def is_ambiguous(self, outputs: Floats, predictions: Numbers) -> Mask:
        return np.zeros(len(predictions), bool)  # the interval shows the uncertainty

    def is_underfit(self, predictions: Numbers, targets: Numbers, fraction: float) -> bool:
        error_left = math.sqrt(scaled_squared_errors(predictions, targets, self.std).mean())
        return 1 - error_left < fraction / 2  # halved, since no number is ever quite right

    def format_value(self, value: float) -> str:
        return self._format_rounded(value, self.std)

    def format_interval(self, prediction: float) -> str:
        low = max(prediction - self.conformal_radius, self.floor)
        high = prediction + self.conformal_radius
        return tr("likely {low} to {high}").format(
            low=self._format_rounded(low, 10 * self.conformal_radius),
            high=self._format_rounded(high, 10 * self.conformal_radius),
        )

    def output_names(self) -> list[str]:
        return (
            list(display_names((self.target,), self.is_sample)) if self.target else [tr("Answer")]
        )

    def metric_name(self) -> str:
        return tr("Typical error (RMSE)")

    def format_metric(self, metric: float) -> str:
        return self._format_rounded(metric, abs(metric) or self.std)

    def format_skill(self, skill: float) -> str:
        return self.format_run_score(float(self.metric(np.asarray(skill))))

    def baseline_name(self) -> str:
        return tr("Always guessing the average")

    def question(self, target: str, features: int) -> str:
        return tr("Can it learn to predict “{target}” from {count:,} other columns?").format(
            target=target, count=features
        )

    def run_scores(self, row_skills: Numbers, total: int) -> list[float]:
        return list(self.metric(row_skills).tolist())

    def format_run_score(self, run_score: float) -> str:
        return tr("off by {error}").format(error=self.format_metric(run_score))

    def run_score_name(self, total: int) -> str:
        return tr("Typical error on {total:,} test rows").format(total=total)

    def starts_summary(self, run_scores: Sequence[float], total: int) -> str:
        errors = np.array(run_scores)
        return tr("Starts tried: {runs:,}. Their typical error ran from {low} to {high}.").format(
            runs=len(errors),
            low=self.format_metric(errors.min()),
            high=self.format_metric(errors.max()),
        )

    def prediction_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        low, high = self.intervals(predictions)
        return {
            tr("Answer"): predictions.tolist(),
            tr("Likely from"): low.tolist(),
            tr("Likely to"): high.tolist(),
        }

    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        return {tr("True value"): targets.tolist(), **self.prediction_columns(outputs, predictions)}

    def printed_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> list[list[str]]:
        is_error = self.is_error(predictions, targets)
        return [
            [tr("Really"), *map(self.format_value, targets.tolist())],
            [tr("Answer"), *map(self.format_value, predictions.tolist())],
            ["", *map(self.format_interval, predictions.tolist())],
            ["", *(tr("outside") if is_miss else "" for is_miss in is_error.tolist())],
        ]

    def history_headings(self) -> tuple[str, str]:
        return tr("Training RMSE"), tr("Test RMSE")

    def prediction_facts(self, outputs: Floats, predictions: Numbers) -> dict[str, Any]:
        low, high = self.intervals(predictions)
        return {
            "predictions": predictions.tolist(),
            "intervals": list(zip(low.tolist(), high.tolist(), strict=True)),
            "rmse": None,
            "total": None,
        }

    def dataset_facts(self, dataset: Dataset) -> dict[str, Any]:
        return {"classes": {}, "mean": self.mean}

    def decode_in_graph(self, graph: OnnxGraph, outputs: str) -> None:
        node, floor = graph.node, np.array(self.floor)
        number = node("Add", node("Mul", outputs, np.array(self.std)), np.array(self.mean))
        number = node("Max", number, floor)
        graph.output("prediction", node("Squeeze", number, np.array([1])), float)
        ends = node("Add", number, np.array([-self.conformal_radius, self.conformal_radius]))
        graph.output("interval", node("Max", ends, floor), float, 2)

    def _format_rounded(self, value: float, size: float) -> str:
        """With its unit, to the digits that matter beside a number of that `size`."""
        if self.unit == FRACTION:
            return format_rounded(100 * value, decimals_for_size(100 * size)) + "%"
        return f"{format_rounded(value, decimals_for_size(size))} {self.unit}".strip()
