"""The interface through which panels draw a task's targets and predictions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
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
    start: float = 0.0
    """Both from 0 to 1."""


class OutputBarData(NamedTuple):
    """Rows' outputs and their targets as bar heights from 0 to 1, in titled groups."""

    outputs: Floats
    encoded_targets: Numbers
    groups: Indices
    titles: Sequence[str]


class TaskView(ABC):
    """A task's colours, markers, axes and captions."""

    @abstractmethod
    def marks(self) -> list[Marker]: ...

    @abstractmethod
    def mark_indices(self, values: Numbers) -> Indices:
        """Return the index in `marks` for each target or prediction."""

    def value_mark(self, value: float) -> Marker:
        return self.marks()[int(self.mark_indices(np.array([value]))[0])]

    @abstractmethod
    def legend_entries(self) -> list[LegendEntry]:
        """Return the legend for the marks."""

    @abstractmethod
    def map_background(self, outputs: Floats, predictions: Numbers, side: int) -> MapBackground:
        """Colour the predictions for a grid of `side` by `side` points."""

    @abstractmethod
    def axis(self, title: str) -> Axis:
        """Return an axis for plotting targets and predictions."""

    @abstractmethod
    def prediction_bars(self, outputs: Floats, prediction: float) -> list[Bar]:
        """Return the bars that show one row's prediction in the form."""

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
    def map_texts(self, flowers: bool, shows_all_features: bool) -> tuple[str, str]:
        """Return the decision map's title and caption."""
