"""Draws classification: each class has a colour, a shape, and a region on the decision map."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.language import listed, shortened, tr
from iris_gui.numerals import percent
from iris_gui.tasks.classes.task import Classes
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.contours import borders
from iris_gui.ui.kit.legend import Entry
from iris_gui.ui.kit.marks import Mark, class_mark
from iris_gui.ui.task_views.view import Bar, Gauges, Ground, TaskView

MOST_BARS = 4


class ClassesView(TaskView):
    """The `TaskView` for classification."""

    def __init__(self, task: Classes) -> None:
        self._task = task

    def marks(self) -> list[Mark]:
        return [class_mark(index) for index in range(len(self._task.classes))]

    def mark_indices(self, values: Numbers) -> Indices:
        return values.astype(np.intp)

    def key(self) -> list[Entry]:
        names = self._task.names[:30]
        return [Entry(shortened(name, 18), class_mark(index)) for index, name in enumerate(names)]

    def ground(self, outputs: Floats, predictions: Numbers, side: int) -> Ground:
        task = self._task
        look = theme.current()
        answers = self.mark_indices(predictions)
        shares = task.shares(outputs).T.copy()
        points = np.arange(len(answers))
        if task.threshold is None:
            own = shares[answers, points]
            shares[answers, points] = 0
            lead = np.abs(own - shares.max(axis=0))
        else:
            lead = np.abs(shares[task.positive] - task.threshold) / 0.5
        colours = np.array([theme.rgb(mark.colour) for mark in self.marks()])
        tinted = look.tinted(colours[answers], look.tint * (1 + 2 * np.minimum(lead, 1)))
        lines = borders(answers.reshape(side, side), lead.reshape(side, side))
        return Ground(tinted.reshape(side, side, 3), lines)

    def axis(self, title: str) -> Axis:
        return Axis(title, -0.5, len(self._task.classes) - 0.5, self._task.names)

    def answer_bars(self, outputs: Floats, prediction: float) -> list[Bar]:
        shares, names = self._task.shares(outputs), self._task.names
        return [
            Bar(names[k], percent(round(shares[k], 2), 0), class_mark(k).colour, float(shares[k]))
            for k in np.sort(np.argsort(-shares)[:MOST_BARS]).tolist()
        ]

    def answer_text(self, prediction: float) -> str:
        return self._task.text_of(prediction)

    def remark(self, prediction: float) -> str:
        task = self._task
        if task.threshold is None:
            return ""
        return tr("From {share} up, the answer is {name}.").format(
            share=percent(task.threshold), name=shortened(task.names[task.positive], 20)
        )

    def gauges(self, outputs: Floats, predictions: Numbers, targets: Numbers) -> Gauges:
        return Gauges(
            outputs, self._task.ideal(targets), self.mark_indices(targets), self._task.names
        )

    def gauges_caption(self) -> str:
        task = self._task
        if task.output_count == 2 and len(task.classes) == 3:
            both, one, none = (
                shortened(task.names[k], 12) for k in np.argsort(-task.codes.sum(axis=1))
            )
            text = tr(
                "✓ right, ✗ wrong. It answers with two bars: both full for {both}, one for {one}, "
                "none for {none}."
            )
            return text.format(both=both, one=one, none=none)
        names = (shortened(name, 16) for name in task.output_names())
        text = tr(
            "✓ right, ✗ wrong. Bars are its outputs ({outputs}); dashes are where they should end."
        )
        return text.format(outputs=listed(names, 3))

    def map_texts(self, flowers: bool, is_whole: bool) -> tuple[str, str]:
        title = tr("Where does it draw the line?")
        if is_whole:
            return title, tr("Dots are real rows. The colour behind them is its answer.")
        return title, (
            tr("Dots are real flowers. The colour behind is its answer for a typical one there.")
            if flowers
            else tr("Dots are real rows. The colour behind is its answer for a typical one there.")
        )
