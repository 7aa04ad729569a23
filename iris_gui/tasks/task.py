"""The interface of a task, and of its scores.

`targets` and `predictions` hold one number per row: a class index, or the value itself. `outputs`
are the last layer's activations, (..., rows, outputs). A `skill` puts both tasks' scores on one
scale, where 1 is perfect and higher is better: accuracy, or 1 - MSE / training variance. A `metric`
is the same score as people quote it: accuracy, or RMSE.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.language import tr
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Table


class PresetDefaults(NamedTuple):
    """What the presets do differently for a task."""

    hidden: tuple[int, ...]
    updates: int
    decay: float
    """To be divided by the number of training rows."""


class OnnxGraph(Protocol):
    """An ONNX graph under construction."""

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str: ...
    def output(self, name: str, value: str, kind: type, width: int | None = None) -> None: ...


class Score(ABC):
    """The metrics of some predictions, beside those of the baseline."""

    total: int
    skill: float
    baseline_skill: float

    @abstractmethod
    def brief(self, flowers: bool) -> str:
        """The score alone."""

    @abstractmethod
    def headline(self, flowers: bool) -> str:
        """The score beside guessing, led by whatever the bare score would hide."""

    @abstractmethod
    def uncertainty(self) -> str:
        """How far a test of this size can be trusted."""

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """For `iris-cli train --json`."""

    @abstractmethod
    def agreement(self) -> tuple[str, dict[str, Any]]:
        """For a classified file that has its own targets: a sentence, and facts for JSON."""


def with_effective_size(text: str, effective_size: int, total: int) -> str:
    """`text`, and what it rests on if that is fewer cases than there are rows."""
    counted = tr("That rests on {count:,} subjects or distinct rows.")
    return f"{text} {counted.format(count=effective_size)}" if effective_size < total else text


class Task(ABC):
    """Classification or regression: target encoding, loss, calibration, decoding and scoring."""

    name: ClassVar[TaskName]
    preset_defaults: ClassVar[PresetDefaults]
    needs_validation_rows: ClassVar[bool]
    """Whether even a single network needs validation rows, to calibrate on."""
    metric_key: ClassVar[str]
    """What JSON calls the `figure`."""
    baseline_key: ClassVar[str]
    """What JSON calls the figure for guessing."""
    run_score_key: ClassVar[str]
    """What JSON calls the `tallies`."""
    output_count: int
    output_activation: str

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

    @property
    def supports_threshold(self) -> bool:
        """Whether `calibrate` uses a decision threshold."""
        return False

    @abstractmethod
    def find_targets(self, table: Table, schema: Schema, features: list[int]) -> Numbers | None:
        """Return another table's targets, if it has them. `features` are columns already taken."""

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
        self, outputs: Floats | None, predictions: Numbers, targets: Numbers, effective_size: int
    ) -> Score:
        """Score the predictions. Intervals rest on `effective_size`, the number of groups."""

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

    # Words and exports

    @abstractmethod
    def format_value(self, value: float) -> str:
        """A target or a prediction."""

    @abstractmethod
    def output_names(self) -> list[str]: ...

    @abstractmethod
    def metric_name(self) -> str: ...

    @abstractmethod
    def format_metric(self, metric: float) -> str: ...

    @abstractmethod
    def format_skill(self, skill: float) -> str:
        """A few words, such as "97% right"."""

    @abstractmethod
    def baseline_name(self) -> str: ...

    @abstractmethod
    def question(self, target: str, features: int) -> str:
        """The task in one sentence."""

    @abstractmethod
    def run_scores(self, row_skills: Numbers, total: int) -> list[float]:
        """Many runs' test scores as they are listed: rows right, or the error."""

    @abstractmethod
    def format_run_score(self, run_score: float) -> str: ...

    @abstractmethod
    def run_score_name(self, total: int) -> str: ...

    @abstractmethod
    def starts_summary(self, run_scores: Sequence[float], total: int) -> str: ...

    @abstractmethod
    def prediction_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        """The columns that a classified file gains, by heading. The first is the answer."""

    @abstractmethod
    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        """The same for test rows, beginning with the truth."""

    @abstractmethod
    def printed_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> list[list[str]]:
        """The test rows for a terminal. Each column begins with its heading."""

    def printed_codes(self) -> list[tuple[str, str]]:
        """Each code of ideal outputs beside what it stands for, if the task has codes."""
        return []

    @abstractmethod
    def history_headings(self) -> tuple[str, str]:
        """For the figure on the training rows, and on the test rows."""

    @abstractmethod
    def prediction_facts(self, outputs: Floats, predictions: Numbers) -> dict[str, Any]:
        """For `iris-cli classify --json`."""

    @abstractmethod
    def dataset_facts(self, dataset: Dataset) -> dict[str, Any]:
        """For `iris-cli inspect --json`."""

    @abstractmethod
    def decode_in_graph(self, graph: OnnxGraph, outputs: str) -> None:
        """`adjusted` and `decode`, as ONNX."""
