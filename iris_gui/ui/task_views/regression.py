"""Draws regression: values lie on a sequential colour scale."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.formatting import decimals_for_size, format_rounded
from iris_gui.language import tr
from iris_gui.tables.cells import FRACTION
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.tasks.regression import RegressionText
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.legend import LegendEntry
from iris_gui.ui.kit.markers import Marker
from iris_gui.ui.task_views.view import (
    Bar,
    ContributionScale,
    MapBackground,
    OutputBarData,
    TaskView,
)

SHADES = 10
STDS_COLOURED, STDS_PLOTTED = 2.0, 3.2


class RegressionView(TaskView):
    """The `TaskView` for regression."""

    def __init__(self, task: Regression) -> None:
        self._task, self._text = task, RegressionText(task)

    def markers(self) -> list[Marker]:
        colours = theme.current().shade_colours(np.linspace(0, 1, SHADES)).astype(np.uint8)
        return [Marker("#" + colour.tobytes().hex()) for colour in colours]

    def marker_indices(self, values: Numbers) -> Indices:
        return np.rint(self._normalise(values, STDS_COLOURED) * (SHADES - 1)).astype(np.intp)

    def legend_entries(self) -> list[LegendEntry]:
        values = np.linspace(*self._span(STDS_COLOURED), 4).tolist()
        return [
            LegendEntry(self._text.format_value(value), self.value_marker(value))
            for value in values
        ]

    def map_background(self, outputs: Floats, predictions: Numbers, side: int) -> MapBackground:
        palette = theme.current()
        colours = palette.shade_colours(self._normalise(predictions, STDS_COLOURED))
        return MapBackground(palette.tinted(colours, 0.5).reshape(side, side, 3), np.zeros((0, 4)))

    def axis(self, title: str) -> Axis:
        return Axis(title, *self._span(STDS_PLOTTED), is_percentage=self._task.unit == FRACTION)

    def probability_bars(self, outputs: Floats, count: int) -> list[Bar]:
        return []

    def prediction_text(self, prediction: float) -> str:
        text = RegressionText(self._task, space="\xa0")  # a unit stays on its number's line
        return f"{text.format_value(prediction)}, {text.format_interval(prediction)}"

    def remark(self, prediction: float) -> str:
        return tr("About nine true values in ten fall in such a range.")

    def output_bars(self, outputs: Floats, predictions: Numbers, targets: Numbers) -> OutputBarData:
        heights = (self._normalise(each, STDS_PLOTTED)[:, None] for each in (predictions, targets))
        outputs, target_heights = heights
        return OutputBarData(
            outputs,
            target_heights,
            np.zeros(len(targets), np.intp),
            [tr("Within their likely range")],
        )

    def output_bars_caption(self) -> str:
        return tr("Bars: its answers. Dashes: the truth.")

    def map_title(self) -> str:
        return tr("What it predicts where")

    def track(self, predictions: Numbers) -> tuple[list[str], list[float]]:
        return [], self._normalise(predictions, STDS_COLOURED).round(3).tolist()

    def contribution_scale(self, prediction: float) -> ContributionScale:
        task = self._task
        factor, unit = (100, "%") if task.unit == FRACTION else (1, f" {task.unit}".rstrip())
        decimals = decimals_for_size(factor * task.std)
        return ContributionScale(
            factor=factor,
            decimals=decimals,
            format_total=lambda total: format_rounded(total, decimals) + unit,
            baseline_name=tr("A typical answer"),
            result_name=tr("This one"),
            colour=theme.current().positive,
        )

    def contributions_caption(self) -> str:
        return tr("What each value adds to a typical answer.")

    def _span(self, stds: float) -> tuple[float, float]:
        task = self._task
        ends = np.clip([task.mean - stds * task.std, task.mean + stds * task.std], -1e300, 1e300)
        return max(task.floor, float(ends[0])), float(ends[1])

    def _normalise(self, values: Numbers, stds: float) -> Numbers:
        low, high = self._span(stds)
        return np.asarray((np.clip(values, low, high) - low) / ((high - low) or 1))
