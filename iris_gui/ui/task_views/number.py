"""Draws regression: values lie on a sequential colour scale."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.language import tr
from iris_gui.tables.cells import FRACTION
from iris_gui.tasks.number.task import Number
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.legend import Entry
from iris_gui.ui.kit.marks import Mark
from iris_gui.ui.task_views.view import Bar, Gauges, Ground, TaskView

SHADES = 10
SPREADS_COLOURED, SPREADS_PLOTTED = 2.0, 3.2


class NumberView(TaskView):
    """The `TaskView` for regression."""

    def __init__(self, task: Number) -> None:
        self._task = task

    def marks(self) -> list[Mark]:
        colours = theme.current().shade_colours(np.linspace(0, 1, SHADES)).astype(np.uint8)
        return [Mark("#" + colour.tobytes().hex()) for colour in colours]

    def mark_indices(self, values: Numbers) -> Indices:
        return np.rint(self._shares(values, SPREADS_COLOURED) * (SHADES - 1)).astype(np.intp)

    def key(self) -> list[Entry]:
        values = np.linspace(*self._span(SPREADS_COLOURED), 4).tolist()
        return [Entry(self._task.text_of(value), self.mark_of(value)) for value in values]

    def ground(self, outputs: Floats, predictions: Numbers, side: int) -> Ground:
        look = theme.current()
        colours = look.shade_colours(self._shares(predictions, SPREADS_COLOURED))
        return Ground(look.tinted(colours, 0.5).reshape(side, side, 3), np.zeros((0, 4)))

    def axis(self, title: str) -> Axis:
        return Axis(title, *self._span(SPREADS_PLOTTED), is_share=self._task.unit == FRACTION)

    def answer_bars(self, outputs: Floats, prediction: float) -> list[Bar]:
        ends = np.array(self._task.ranges(np.asarray(prediction)))
        start, end = self._shares(ends, SPREADS_PLOTTED).tolist()
        return [Bar(tr("small"), tr("large"), self.mark_of(prediction).colour, end, start)]

    def answer_text(self, prediction: float) -> str:
        text, unit = (
            f"{self._task.text_of(prediction)},\n{self._task.range_text(prediction)}",
            self._task.unit,
        )
        return text.replace(f" {unit}", f"\xa0{unit}") if unit else text  # it stays with its number

    def remark(self, prediction: float) -> str:
        return tr("About nine true values in ten fall in such a range.")

    def gauges(self, outputs: Floats, predictions: Numbers, targets: Numbers) -> Gauges:
        heights = (self._shares(each, SPREADS_PLOTTED)[:, None] for each in (predictions, targets))
        outputs, ideal = heights
        return Gauges(
            outputs, ideal, np.zeros(len(targets), np.intp), [tr("Within their likely range")]
        )

    def gauges_caption(self) -> str:
        return tr(
            "Each bar is an answer, and its dash is the true value. ✗ means that the truth "
            "lay outside the likely range."
        )

    def map_texts(self, flowers: bool, is_whole: bool) -> tuple[str, str]:
        return tr("What does it predict where?"), tr(
            "Dots are real rows. The colour behind them is its answer."
        )

    def _span(self, spreads: float) -> tuple[float, float]:
        task = self._task
        ends = np.clip(
            [task.mean - spreads * task.spread, task.mean + spreads * task.spread], -1e300, 1e300
        )
        return max(task.floor, float(ends[0])), float(ends[1])

    def _shares(self, values: Numbers, spreads: float) -> Numbers:
        low, high = self._span(spreads)
        return np.asarray((np.clip(values, low, high) - low) / ((high - low) or 1))
