"""The interface through which a task's values and scores are put into words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from iris_gui.arrays import Floats, Numbers
from iris_gui.language import tr
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tasks.task import Score

ScoreT = TypeVar("ScoreT", bound=Score)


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


def with_effective_size(text: str, effective_size: int, total: int) -> str:
    """Add to `text` how many independent cases it rests on, if they are fewer than the rows."""
    counted = tr("That rests on {count:,} subjects or distinct rows.")
    return f"{text} {counted.format(count=effective_size)}" if effective_size < total else text
