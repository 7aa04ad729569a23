"""The words for regression."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from iris_gui.arrays import Floats, Numbers
from iris_gui.formatting import decimals_for_size, format_rounded
from iris_gui.language import tr
from iris_gui.tables.cells import FRACTION
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tables.sample_names import display_names
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Metric
from iris_gui.text.tasks.base import TaskText, against_guessing, metric_title, with_group_count

SKEWED_RATIO = 2.0
"""Where the mean error is this many times the median, the median is given too."""


class RegressionText(TaskText[RegressionScore]):
    """Rounds values in the target's unit, and states scores as average errors."""

    def __init__(self, task: Regression, space: str = " ") -> None:
        """`space` stands between a number and its unit."""
        self.task, self._space = task, space

    def format_value(self, value: float) -> str:
        return self._format_rounded(value, self.task.std)

    def format_interval(self, prediction: float) -> str:
        radius = float(self.task.radii(np.asarray(prediction)))
        return tr("likely {low} to {high}").format(
            low=self._format_rounded(max(prediction - radius, self.task.floor), 10 * radius),
            high=self._format_rounded(prediction + radius, 10 * radius),
        )

    def output_names(self) -> list[str]:
        return (
            list(display_names((self.task.target,), self.task.is_sample))
            if self.task.target
            else [tr("Answer")]
        )

    def question(self, target: str, features: int) -> str:
        return tr("Can it learn to predict “{target}” from {count:,} other columns?").format(
            target=target, count=features
        )

    def metric_name(self) -> str:
        return metric_title(Metric.RMSE)

    def format_metric(self, metric: float) -> str:
        return self._format_rounded(metric, abs(metric) or self.task.std)

    def format_skill(self, skill: float) -> str:
        return self.format_run_score(float(self.task.metric(np.asarray(skill))))

    def baseline_name(self) -> str:
        return tr("Always guessing the average")

    def format_run_score(self, run_score: float) -> str:
        return tr("RMSE {figure}").format(figure=self.format_metric(run_score))

    def run_score_name(self, total: int, noun: RowNoun) -> str:
        return tr("Root mean squared error on {test_rows}").format(
            test_rows=noun.counted_as_test(total)
        )

    def starts_summary(self, run_scores: Sequence[float], total: int) -> str:
        errors = np.array(run_scores)
        return tr("Starts tried: {runs:,}. Their RMSE ran from {low} to {high}.").format(
            runs=len(errors),
            low=self.format_metric(errors.min()),
            high=self.format_metric(errors.max()),
        )

    def brief(self, score: RegressionScore, noun: RowNoun) -> str:
        return tr("Average error {error} on {test_rows}").format(
            error=self.format_metric(score.mae), test_rows=noun.counted_as_test(score.total)
        )

    def headline(self, score: RegressionScore, brief: str) -> str:
        text = tr("{score}; guessing gets {error}").format(
            score=brief, error=self.format_metric(score.baseline_mae)
        )
        return against_guessing(text, score, score.mae < score.baseline_mae)

    def uncertainty(self, score: RegressionScore) -> str:
        low, high = (
            self._format_rounded(end, score.mae or self.task.std)
            for end in score.interval(Metric.MAE)
        )
        text = tr("On new cases, expect an average error of {low} to {high}.")
        text = text.format(low=low, high=high)
        if score.mae > SKEWED_RATIO * score.median_error:
            half = tr("Half of its answers were within {error}.")
            text += " " + half.format(error=self.format_metric(score.median_error))
        return with_group_count(text, score)

    def agreement(self, score: RegressionScore) -> str:
        text = tr("Against the file's own {total:,} values, its average error is {error}.")
        return text.format(total=score.total, error=self.format_metric(score.mae))

    def prediction_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        low, high = self.task.intervals(predictions)
        return {
            tr("Answer"): predictions.tolist(),
            tr("Likely from"): low.tolist(),
            tr("Likely to"): high.tolist(),
        }

    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        return {tr("True value"): targets.tolist(), **self.prediction_columns(outputs, predictions)}

    def history_headings(self) -> tuple[str, str]:
        return tr("Training RMSE"), tr("Test RMSE")

    def _format_rounded(self, value: float, size: float) -> str:
        """With its unit, to the digits that matter beside a number of that `size`."""
        if self.task.unit == FRACTION:
            return format_rounded(100 * value, decimals_for_size(100 * size)) + "%"
        return (
            f"{format_rounded(value, decimals_for_size(size))}{self._space}{self.task.unit}".strip()
        )
