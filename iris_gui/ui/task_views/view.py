"""The interface through which panels draw a task's targets and predictions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.legend import LegendEntry
from iris_gui.ui.kit.markers import Marker


class MapBackground(NamedTuple):
    """Predictions over a grid, as an RGB image with its decision boundaries."""

    colours: NDArray[np.uint8]
    borders: Numbers
    """(segments, 4), where the grid runs from 0 to 1."""


class Bar(NamedTuple):
    """One labelled bar of the form's prediction."""

    name: str
    text: str
    colour: str
    end: float
    """From 0 to 1."""


class ContributionScale(NamedTuple):
    """How Shapley contributions to one prediction are shown."""

    factor: float
    """From the unit that they are computed in to the one on screen."""
    decimals: int
    format_total: Callable[[float], str]
    baseline_name: str
    result_name: str
    colour: str


class OutputBarData(NamedTuple):
    """Rows' outputs and their targets as bar heights from 0 to 1, in titled groups."""

    outputs: Floats
    encoded_targets: Numbers | None
    """None where the tallest bar is the answer, which needs no marks."""
    groups: Indices
    titles: Sequence[str]


class TaskView(ABC):
    """A task's colours, markers, axes and captions."""

    @abstractmethod
    def markers(self) -> list[Marker]: ...

    @abstractmethod
    def marker_indices(self, values: Numbers) -> Indices:
        """Return the index in `markers` for each target or prediction."""

    def value_marker(self, value: float) -> Marker:
        return self.markers()[int(self.marker_indices(np.array([value]))[0])]

    @abstractmethod
    def legend_entries(self) -> list[LegendEntry]:
        """Return the legend for the markers."""

    @abstractmethod
    def map_background(self, outputs: Floats, predictions: Numbers, side: int) -> MapBackground:
        """Colour the predictions for a grid of `side` by `side` points."""

    @abstractmethod
    def axis(self, title: str) -> Axis:
        """Return an axis for plotting targets and predictions."""

    @abstractmethod
    def probability_bars(self, outputs: Floats, count: int) -> list[Bar]:
        """Return bars for one row's likeliest classes, in the classes' order."""

    @abstractmethod
    def prediction_text(self, prediction: float) -> str: ...

    @abstractmethod
    def remark(self, prediction: float) -> str:
        """Return a caption on how to read any prediction, or ""."""

    @abstractmethod
    def output_bars(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> OutputBarData: ...

    @abstractmethod
    def output_bars_caption(self) -> str: ...

    @abstractmethod
    def map_title(self) -> str: ...

    @abstractmethod
    def track(self, predictions: Numbers) -> tuple[list[str], list[float]]:
        """Return a slider's track for these predictions: colours, or heights from 0 to 1."""

    @abstractmethod
    def contribution_scale(self, prediction: float) -> ContributionScale: ...

    @abstractmethod
    def contributions_caption(self) -> str: ...
