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

from iris_gui.arrays import Floats, Indices, Marks, Numbers
from iris_gui.language import tr
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.outline import Outline
from iris_gui.tables.table import Table


class Recipe(NamedTuple):
    """What the presets do differently for a task."""

    hidden: tuple[int, ...]
    updates: int
    decay: float
    """To be divided by the number of training rows."""


class Graph(Protocol):
    """An ONNX graph under construction."""

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str: ...
    def output(self, name: str, value: str, kind: type, width: int | None = None) -> None: ...


class Score(ABC):
    """The metrics of some predictions, beside those of the baseline."""

    total: int
    merit: float
    guessing_merit: float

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


def with_cases(text: str, independent: int, total: int) -> str:
    """`text`, and what it rests on if that is fewer cases than there are rows."""
    counted = tr("That rests on {count:,} subjects or distinct rows.")
    return f"{text} {counted.format(count=independent)}" if independent < total else text


class Task(ABC):
    """Classification or regression: target encoding, loss, calibration, decoding and scoring."""

    name: ClassVar[TaskName]
    recipe: ClassVar[Recipe]
    needs_held_out_rows: ClassVar[bool]
    """Whether even a single network needs validation rows, to calibrate on."""
    figure_key: ClassVar[str]
    """What JSON calls the `figure`."""
    guessing_key: ClassVar[str]
    """What JSON calls the figure for guessing."""
    tally_key: ClassVar[str]
    """What JSON calls the `tallies`."""
    output_count: int
    output_activation: str

    # Setting up

    @classmethod
    @abstractmethod
    def learned_from(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        """Fit the target encoding to these training rows. `coding` is the `output` setting."""

    @staticmethod
    @abstractmethod
    def strata(targets: Numbers) -> Indices:
        """Return each row's stratum, for stratified splits."""

    @abstractmethod
    def calibrated(
        self, outputs: Floats, targets: Numbers, threshold: float | None, cases: int = 0
    ) -> Self:
        """Return the task calibrated on out-of-fold or validation outputs.

        `effective_size` is the number of groups behind the rows, if that is fewer.
        """

    @property
    def takes_threshold(self) -> bool:
        """Whether `calibrate` uses a decision threshold."""
        return False

    @abstractmethod
    def targets_in(self, table: Table, outline: Outline, features: list[int]) -> Numbers | None:
        """Return another table's targets, if it has them. `features` are columns already taken."""

    # Targets, loss and decoding

    @abstractmethod
    def ideal(self, targets: Numbers) -> Numbers:
        """Return the outputs that the network is trained towards, (rows, outputs)."""

    @abstractmethod
    def loss(self, outputs: Floats, ideal: Floats) -> Floats:
        """Return the training loss, (..., rows)."""

    @abstractmethod
    def adjusted(self, outputs: Floats) -> Floats:
        """Return the calibrated outputs, which are what is shown and decoded."""

    @abstractmethod
    def decode(self, outputs: Floats) -> Numbers:
        """Return the predictions, (..., rows)."""

    @abstractmethod
    def guess(self) -> float:
        """Return the constant prediction of the baseline: the commonest class, or the mean."""

    # Scores and doubt

    @abstractmethod
    def merits(self, predictions: Numbers, targets: Numbers) -> Numbers:
        """Return each row's skill, (..., rows). Their mean is the skill of the set."""

    @abstractmethod
    def figure(self, merit: Numbers) -> Numbers:
        """Convert skills to accuracy, or to RMSE in the target's unit."""

    @abstractmethod
    def score(
        self, outputs: Floats | None, predictions: Numbers, targets: Numbers, independent: int
    ) -> Score:
        """Score the predictions. Intervals rest on `effective_size`, the number of groups."""

    @abstractmethod
    def misses(self, predictions: Numbers, targets: Numbers) -> Marks:
        """Return which rows are misclassified, or lie outside their prediction interval."""

    @abstractmethod
    def misfit(self, outputs: Floats, targets: Numbers) -> Numbers:
        """Return each row's error, (rows,), on a scale that never saturates."""

    @abstractmethod
    def undecided(self, outputs: Floats, predictions: Numbers) -> Marks:
        """Return the rows whose outputs are too close to a decision boundary to trust."""

    def is_confident(self, outputs: Floats, predictions: Numbers) -> Marks:
        """Return the rows that claim at least 90% confidence, as an interval always does."""
        return np.ones(len(predictions), bool)

    @abstractmethod
    def has_not_learned(self, predictions: Numbers, targets: Numbers, share: float) -> bool:
        """Whether training rows score less than `fraction` of the way from baseline to perfect."""

    # Words and exports

    @abstractmethod
    def text_of(self, value: float) -> str:
        """A target or a prediction."""

    @abstractmethod
    def output_names(self) -> list[str]: ...

    @abstractmethod
    def figure_name(self) -> str: ...

    @abstractmethod
    def figure_text(self, figure: float) -> str: ...

    @abstractmethod
    def merit_text(self, merit: float) -> str:
        """A few words, such as "97% right"."""

    @abstractmethod
    def guessing_name(self) -> str: ...

    @abstractmethod
    def question(self, target: str, features: int) -> str:
        """The task in one sentence."""

    @abstractmethod
    def tallies(self, merits: Numbers, total: int) -> list[float]:
        """Many runs' test scores as they are listed: rows right, or the error."""

    @abstractmethod
    def tally_text(self, tally: float) -> str: ...

    @abstractmethod
    def tally_name(self, total: int) -> str: ...

    @abstractmethod
    def starts_summary(self, tallies: Sequence[float], total: int) -> str: ...

    @abstractmethod
    def answer_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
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
    def answer_facts(self, outputs: Floats, predictions: Numbers) -> dict[str, Any]:
        """For `iris-cli classify --json`."""

    @abstractmethod
    def dataset_facts(self, dataset: Dataset) -> dict[str, Any]:
        """For `iris-cli inspect --json`."""

    @abstractmethod
    def decode_in_graph(self, graph: Graph, outputs: str) -> None:
        """`adjusted` and `decode`, as ONNX."""
