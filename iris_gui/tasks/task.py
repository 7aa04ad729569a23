"""The interface of a task, and of its scores.

`targets` and `predictions` hold one number per row: a class index, or the value itself. `outputs`
are the last layer's activations, (..., rows, outputs). A `skill` puts both tasks' scores on one
scale, where 1 is perfect and higher is better: accuracy, or 1 - MSE / training variance. A `metric`
is the same score as people quote it: accuracy, or RMSE.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tasks.intervals import Interval, Sampling, Significance


class PresetDefaults(NamedTuple):
    """What the presets do differently for a task."""

    hidden: tuple[int, ...]
    updates: int
    decay: float
    """To be divided by the number of training rows."""


class Metric(StrEnum):
    """A figure that a score can be stated in."""

    ACCURACY = auto()
    AUC = auto()
    BRIER = auto()
    LOG_LOSS = auto()
    MAE = auto()
    RMSE = auto()


class Score(ABC):
    """The metrics of some predictions, beside those of the baseline."""

    total: int
    skill: float
    baseline_skill: float
    sampling: Sampling

    @property
    @abstractmethod
    def metrics(self) -> tuple[Metric, ...]:
        """Those that it has, beginning with the one that suits the table best."""

    @property
    def primary_metric(self) -> Metric:
        return self.metrics[0]

    @property
    @abstractmethod
    def beats_baseline(self) -> bool:
        """Whether it is significantly better than the baseline, in its primary metric."""

    @abstractmethod
    def value(self, metric: Metric) -> float | None:
        """Return None if these rows do not define it, as one class alone has no AUC."""

    @abstractmethod
    def interval(self, metric: Metric) -> Interval | None:
        """Return the metric's 95% confidence interval, if it has one."""

    @abstractmethod
    def compare(self, other: Self) -> Significance:
        """Test this score's primary metric against another model's on the same rows."""

    @abstractmethod
    def subset(self, rows: Mask | slice) -> Self:
        """Return the score of some of the rows."""


@dataclass(eq=False)
class Task(ABC):
    """Classification or regression: target encoding, loss, calibration, decoding and scoring."""

    name: ClassVar[TaskName]
    preset_defaults: ClassVar[PresetDefaults]
    needs_validation_rows: ClassVar[bool]
    """Whether even a single network needs validation rows, to calibrate on."""
    greater_is_better: ClassVar[bool]
    """Of `metric` and `run_scores`."""
    output_count: int = field(init=False)
    output_activation: str = field(init=False)

    # Setting up

    @classmethod
    @abstractmethod
    def fit(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        """Fit the target encoding to these training rows. `coding` is the `output` setting."""

    @staticmethod
    @abstractmethod
    def strata(targets: Numbers) -> Indices:
        """Return each row's stratum, for stratified splits."""

    @abstractmethod
    def calibrate(
        self, outputs: Floats, targets: Numbers, threshold: float | None, effective_size: int = 0
    ) -> Self:
        """Return the task calibrated on out-of-fold or validation outputs.

        `effective_size` is the number of groups behind the rows, if that is fewer.
        """

    @abstractmethod
    def adjust_to_ensemble(self, members: Floats, outputs: Floats, targets: Numbers) -> Self:
        """Carry a calibration over from single members to their mean, which is what answers.

        `outputs` and `targets` are as for `calibrate`. `members` is (members - 1, rows, outputs):
        for some training rows, the outputs of the members that learned from them.
        """

    def with_parameters(self, parameters: Mapping[str, Any]) -> Self:
        """Return a copy with these fitted or calibrated fields, such as a project has stored."""
        return replace(self, **parameters)

    @property
    def supports_threshold(self) -> bool:
        """Whether `calibrate` uses a decision threshold."""
        return False

    # Targets, loss and decoding

    @abstractmethod
    def encode_targets(self, targets: Numbers) -> Numbers:
        """Return the outputs that the network is trained towards, (rows, outputs)."""

    @abstractmethod
    def loss(self, outputs: Floats, encoded_targets: Floats) -> Floats:
        """Return the training loss, (..., rows)."""

    @abstractmethod
    def apply_calibration(self, outputs: Floats) -> Floats:
        """Return the calibrated outputs, which are what is shown and decoded."""

    @abstractmethod
    def decode(self, outputs: Floats) -> Numbers:
        """Return the predictions, (..., rows)."""

    @abstractmethod
    def baseline_prediction(self) -> float:
        """Return the constant prediction of the baseline: the commonest class, or the mean."""

    # Scores and doubt

    @abstractmethod
    def row_skills(self, predictions: Numbers, targets: Numbers) -> Numbers:
        """Return each row's skill, (..., rows). Their mean is the skill of the set."""

    @abstractmethod
    def metric(self, skill: Numbers) -> Numbers:
        """Convert skills to accuracy, or to RMSE in the target's unit."""

    @abstractmethod
    def score(
        self,
        outputs: Floats | None,
        predictions: Numbers,
        targets: Numbers,
        sampling: Sampling | None = None,
    ) -> Score:
        """Score the predictions. Without `sampling`, the rows count as independent."""

    @abstractmethod
    def baseline_score(self, targets: Numbers, sampling: Sampling) -> Score:
        """Score the baseline, which knows only the training rows' class shares, or their mean."""

    @abstractmethod
    def is_error(self, predictions: Numbers, targets: Numbers) -> Mask:
        """Return which rows are misclassified, or lie outside their prediction interval."""

    @abstractmethod
    def row_errors(self, outputs: Floats, targets: Numbers) -> Numbers:
        """Return each row's error, (rows,), on a scale that never saturates."""

    @abstractmethod
    def is_ambiguous(self, outputs: Floats, predictions: Numbers) -> Mask:
        """Return the rows whose outputs are too close to a decision boundary to trust."""

    def is_confident(self, outputs: Floats, predictions: Numbers) -> Mask:
        """Return the rows that claim at least 90% confidence, as an interval always does."""
        return np.ones(len(predictions), bool)

    @abstractmethod
    def is_underfit(self, predictions: Numbers, targets: Numbers, fraction: float) -> bool:
        """Whether training rows score less than `fraction` of the way from baseline to perfect."""

    @abstractmethod
    def run_scores(self, skills: Numbers, total: int) -> list[float]:
        """Convert (runs,) skills on `total` test rows to counts of right rows, or to RMSE."""
