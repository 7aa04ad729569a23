"""Regression: one linear output, which is the standardised target."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Marks, Numbers
from iris_gui.language import tr
from iris_gui.network.losses import squared_error
from iris_gui.notes import ProblemError
from iris_gui.numerals import rounded_like, rounded_text
from iris_gui.tables.cells import FRACTION, name_key
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.matching import values_like
from iris_gui.tables.outline import Outline
from iris_gui.tables.sample_words import as_shown
from iris_gui.tables.table import Table
from iris_gui.tasks.number.score import NumberScore, squared_gaps
from iris_gui.tasks.task import Graph, Recipe, Task

COVERAGE = 0.9
"""The fraction of new rows that a prediction interval should cover."""
LARGEST = 1e300


@dataclass(eq=False)
class Number(Task):
    """A regression task, with its target scaling and its split conformal interval."""

    name = TaskName.NUMBER
    recipe = Recipe(hidden=(32, 32), updates=3500, decay=1.0)
    needs_held_out_rows = True
    figure_key = "rmse"
    guessing_key = "guessing_rmse"
    tally_key = "test_rmse"
    output_count = 1
    output_activation = "linear"

    target: str
    unit: str
    mean: float
    spread: float
    floor: float
    """The least prediction: 0 if no training target was negative, as with a price."""
    margin: float
    """Half the width of a prediction interval."""
    is_sample: bool = False

    @classmethod
    def learned_from(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        column, targets = dataset.table.columns[dataset.target_columns[0]], dataset.targets[rows]
        size = float(np.abs(targets).max()) or 1.0  # keeps the squares of huge values finite
        mean = float((targets / size).mean()) * size
        spread = float((targets / size).std()) * size
        floor = 0.0 if targets.min() >= 0 else -LARGEST
        spread, is_sample = spread or 1.0, bool(dataset.table.sample)
        return cls(column.name, column.unit, mean, spread, floor, 2 * spread, is_sample)

    @staticmethod
    def strata(targets: Numbers) -> Indices:
        return np.zeros(len(targets), np.intp)

    def calibrated(
        self, outputs: Floats, targets: Numbers, threshold: float | None, cases: int = 0
    ) -> Self:
        if not len(targets):
            return self
        errors = np.sort(np.abs(self.decode(outputs) - targets))
        # Split conformal: a new row's error is below this rank's with probability COVERAGE.
        rank = min(len(errors), math.ceil(COVERAGE * (len(errors) + 1)))
        return replace(self, margin=min(LARGEST, float(errors[rank - 1])))

    def targets_in(self, table: Table, outline: Outline, features: list[int]) -> Numbers | None:
        (heading,) = outline.targets
        taken = set(features)
        is_laid_out_alike = len(table.columns) == outline.column_count
        for column in table.columns:
            if column.name and heading.name:
                is_it = name_key(column.name) == name_key(heading.name)
            else:
                is_it = is_laid_out_alike and column.position == heading.position
            if is_it and column.is_numeric and column.position not in taken:
                # In another unit they give no score, but every row can still be predicted.
                with suppress(ProblemError):
                    values = values_like(column, heading)
                    return np.where(np.isin(values, heading.gap_codes), np.nan, values)
        return None

    def ideal(self, targets: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            return np.clip((targets[:, None] - self.mean) / self.spread, -1e15, 1e15)

    def loss(self, outputs: Floats, ideal: Floats) -> Floats:
        return squared_error(outputs, ideal)

    def adjusted(self, outputs: Floats) -> Floats:
        return outputs

    def decode(self, outputs: Floats) -> Numbers:
        with np.errstate(over="ignore"):
            numbers = self.mean + self.spread * outputs[..., 0].astype(float)
        return np.asarray(np.clip(numbers, self.floor, LARGEST))

    def ranges(self, predictions: Numbers) -> tuple[Numbers, Numbers]:
        """Return the lower and upper ends of the prediction intervals."""
        return np.maximum(predictions - self.margin, self.floor), predictions + self.margin

    def guess(self) -> float:
        return self.mean

    def merits(self, predictions: Numbers, targets: Numbers) -> Numbers:
        return 1 - squared_gaps(predictions, targets, self.spread)

    def figure(self, merit: Numbers) -> Numbers:
        with np.errstate(over="ignore"):
            return np.minimum(self.spread * np.sqrt(np.maximum(0, 1 - merit)), LARGEST)

    def score(
        self, outputs: Floats | None, predictions: Numbers, targets: Numbers, independent: int
    ) -> NumberScore:
        return NumberScore(
            targets, predictions, self.mean, self.spread, independent, self.figure_text
        )

    def misses(self, predictions: Numbers, targets: Numbers) -> Marks:
        return np.asarray(np.abs(predictions - targets) > self.margin)

    def misfit(self, outputs: Floats, targets: Numbers) -> Numbers:
        return np.asarray(np.abs(outputs - self.ideal(targets))[:, 0])

    def undecided(self, outputs: Floats, predictions: Numbers) -> Marks:
        return np.zeros(len(predictions), bool)  # the interval shows the uncertainty

    def has_not_learned(self, predictions: Numbers, targets: Numbers, share: float) -> bool:
        error_left = math.sqrt(squared_gaps(predictions, targets, self.spread).mean())
        return 1 - error_left < share / 2  # halved, since no number is ever quite right

    def text_of(self, value: float) -> str:
        return self._rounded(value, self.spread)

    def range_text(self, prediction: float) -> str:
        low = max(prediction - self.margin, self.floor)
        high = prediction + self.margin
        return tr("likely {low} to {high}").format(
            low=self._rounded(low, 10 * self.margin), high=self._rounded(high, 10 * self.margin)
        )

    def output_names(self) -> list[str]:
        return list(as_shown((self.target,), self.is_sample)) if self.target else [tr("Answer")]

    def figure_name(self) -> str:
        return tr("Typical error (RMSE)")

    def figure_text(self, figure: float) -> str:
        return self._rounded(figure, abs(figure) or self.spread)

    def merit_text(self, merit: float) -> str:
        return self.tally_text(float(self.figure(np.asarray(merit))))

    def guessing_name(self) -> str:
        return tr("Always guessing the average")

    def question(self, target: str, features: int) -> str:
        return tr("Can it learn to predict “{target}” from {count:,} other columns?").format(
            target=target, count=features
        )

    def tallies(self, merits: Numbers, total: int) -> list[float]:
        return list(self.figure(merits).tolist())

    def tally_text(self, tally: float) -> str:
        return tr("off by {error}").format(error=self.figure_text(tally))

    def tally_name(self, total: int) -> str:
        return tr("Typical error on {total:,} test rows").format(total=total)

    def starts_summary(self, tallies: Sequence[float], total: int) -> str:
        errors = np.array(tallies)
        return tr("Starts tried: {runs:,}. Their typical error ran from {low} to {high}.").format(
            runs=len(errors),
            low=self.figure_text(errors.min()),
            high=self.figure_text(errors.max()),
        )

    def answer_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        low, high = self.ranges(predictions)
        return {
            tr("Answer"): predictions.tolist(),
            tr("Likely from"): low.tolist(),
            tr("Likely to"): high.tolist(),
        }

    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        return {tr("True value"): targets.tolist(), **self.answer_columns(outputs, predictions)}

    def printed_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> list[list[str]]:
        misses = self.misses(predictions, targets)
        return [
            [tr("Really"), *map(self.text_of, targets.tolist())],
            [tr("Answer"), *map(self.text_of, predictions.tolist())],
            ["", *map(self.range_text, predictions.tolist())],
            ["", *(tr("outside") if is_miss else "" for is_miss in misses.tolist())],
        ]

    def history_headings(self) -> tuple[str, str]:
        return tr("Training RMSE"), tr("Test RMSE")

    def answer_facts(self, outputs: Floats, predictions: Numbers) -> dict[str, Any]:
        low, high = self.ranges(predictions)
        return {
            "predictions": predictions.tolist(),
            "intervals": list(zip(low.tolist(), high.tolist(), strict=True)),
            "rmse": None,
            "total": None,
        }

    def dataset_facts(self, dataset: Dataset) -> dict[str, Any]:
        return {"classes": {}, "mean": self.mean}

    def decode_in_graph(self, graph: Graph, outputs: str) -> None:
        node, floor = graph.node, np.array(self.floor)
        number = node("Add", node("Mul", outputs, np.array(self.spread)), np.array(self.mean))
        number = node("Max", number, floor)
        graph.output("prediction", node("Squeeze", number, np.array([1])), float)
        ends = node("Add", number, np.array([-self.margin, self.margin]))
        graph.output("interval", node("Max", ends, floor), float, 2)

    def _rounded(self, value: float, size: float) -> str:
        """With its unit, to the digits that matter beside a number of that `size`."""
        if self.unit == FRACTION:
            return rounded_text(100 * value, rounded_like(100 * size)) + "%"
        return f"{rounded_text(value, rounded_like(size))} {self.unit}".strip()
