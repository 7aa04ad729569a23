"""The interface through which a task's values and scores are put into words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from iris_gui.arrays import Floats, Numbers
from iris_gui.formatting import format_auc, format_loss
from iris_gui.language import tr
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tasks.task import Metric, Score

ScoreT = TypeVar("ScoreT", bound=Score)

FEW_GROUPS = 0.9
"""Per row. With more, as where a row or two repeat, the interval is hardly wider."""


class TaskText(ABC, Generic[ScoreT]):
    """Translated names, number formats and sentences for one task."""

    @abstractmethod
    def format_value(self, value: float) -> str:
        """Format a target or a prediction."""

    @abstractmethod
    def output_names(self) -> list[str]: ...

    @abstractmethod
    def question(self, target: str, features: int) -> str:
        """Describe the task in one sentence."""

    # Metrics

    @abstractmethod
    def metric_name(self) -> str: ...

    @abstractmethod
    def format_metric(self, metric: float) -> str: ...

    @abstractmethod
    def format_skill(self, skill: float) -> str:
        """Return a few words, such as "97% right"."""

    @abstractmethod
    def baseline_name(self) -> str: ...

    @abstractmethod
    def run_score_name(self, total: int, noun: RowNoun) -> str: ...

    @abstractmethod
    def format_run_score(self, run_score: float) -> str: ...

    @abstractmethod
    def starts_summary(self, run_scores: Sequence[float], total: int) -> str:
        """Describe the spread of test scores over many seeds."""

    # Scores

    def format_score(self, metric: Metric, value: float | None) -> str:
        """Format any of a score's metrics."""
        if value is None:
            return "–"
        if metric in (Metric.BRIER, Metric.LOG_LOSS):
            return format_loss(value)
        return format_auc(value, 2) if metric is Metric.AUC else self.format_metric(value)

    def summary(self, score: ScoreT, metric: Metric | None = None) -> str:
        """State a metric, by default the primary one, in a few words, such as "AUC 0.92"."""
        metric = metric or score.primary_metric
        text = {
            Metric.ACCURACY: tr("{figure} right"),
            Metric.AUC: tr("AUC {figure}"),
            Metric.BRIER: tr("Brier score {figure}"),
            Metric.MAE: tr("average error {figure}"),
            Metric.RMSE: tr("RMSE {figure}"),
        }[metric]
        return text.format(figure=self.format_score(metric, score.value(metric)))

    @abstractmethod
    def brief(self, score: ScoreT, noun: RowNoun) -> str:
        """State the score alone."""

    @abstractmethod
    def headline(self, score: ScoreT, brief: str) -> str:
        """Put `brief` beside the baseline, led by whatever the bare score would hide."""

    @abstractmethod
    def uncertainty(self, score: ScoreT) -> str:
        """State the score's confidence interval."""

    @abstractmethod
    def agreement(self, score: ScoreT) -> str:
        """State the score on a predicted file that has its own targets."""

    # Tables

    @abstractmethod
    def prediction_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        """Return the columns that a predicted file gains, by heading. The prediction is first."""

    @abstractmethod
    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        """Return the same for test rows, beginning with the target."""

    @abstractmethod
    def history_headings(self) -> tuple[str, str]:
        """Name the metric on the training rows, and on the test rows."""


def metric_title(metric: Metric) -> str:
    return {
        Metric.ACCURACY: tr("Share right"),
        Metric.AUC: tr("AUC"),
        Metric.BRIER: tr("Brier score"),
        Metric.LOG_LOSS: tr("Log loss"),
        Metric.MAE: tr("Average error"),
        Metric.RMSE: tr("Root mean squared error"),
    }[metric]


def against_guessing(text: str, score: Score, is_ahead: bool) -> str:
    """Lead with a warning unless the score clearly beats the baseline, and not just `is_ahead`."""
    if score.beats_baseline:
        return text
    if is_ahead:
        return tr("Not clearly better than guessing. {score}").format(score=text)
    return tr("No better than guessing. {score}").format(score=text)


def with_group_count(text: str, score: Score) -> str:
    """Add to `text` how many independent cases it rests on, if far fewer than the rows."""
    if score.sampling.in_time:
        return text + " " + tr("That holds only if things drift no further.")
    count = score.sampling.group_count
    if count > FEW_GROUPS * score.total:
        return text
    basis = (
        tr("That rests on {count:,} subjects.")
        if score.sampling.are_subjects
        else tr("That rests on {count:,} distinct rows.")
    )
    return f"{text} {basis.format(count=count)}"
