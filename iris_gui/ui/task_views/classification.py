"""Draws classification: each class has a colour, a shape, and a region on the decision map."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.formatting import format_percent
from iris_gui.language import tr, truncate
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.contours import region_boundaries
from iris_gui.ui.kit.legend import LegendEntry
from iris_gui.ui.kit.markers import Marker, class_marker
from iris_gui.ui.task_views.view import (
    Bar,
    ContributionScale,
    MapBackground,
    OutputBarData,
    TaskView,
)


class ClassificationView(TaskView):
    """The `TaskView` for classification."""

    def __init__(self, task: Classification) -> None:
        self._task = task

    def markers(self) -> list[Marker]:
        return [class_marker(index) for index in range(len(self._task.classes))]

    def marker_indices(self, values: Numbers) -> Indices:
        return values.astype(np.intp)

    def legend_entries(self) -> list[LegendEntry]:
        names = self._task.names[:30]
        return [
            LegendEntry(truncate(name, 18), class_marker(index)) for index, name in enumerate(names)
        ]

    def map_background(self, outputs: Floats, predictions: Numbers, side: int) -> MapBackground:
        task = self._task
        palette = theme.current()
        predicted = self.marker_indices(predictions)
        probabilities = task.probabilities(outputs).T.copy()
        points = np.arange(len(predicted))
        if task.threshold is None:
            confidences = probabilities[predicted, points]
            probabilities[predicted, points] = 0
            margin = np.abs(confidences - probabilities.max(axis=0))
        else:
            margin = np.abs(probabilities[task.positive] - task.threshold) / 0.5
        colours = np.array([theme.rgb(mark.colour) for mark in self.markers()])
        tinted = palette.tinted(colours[predicted], palette.tint * (1 + 2 * np.minimum(margin, 1)))
        lines = region_boundaries(predicted.reshape(side, side), margin.reshape(side, side))
        return MapBackground(tinted.reshape(side, side, 3), lines)

    def axis(self, title: str) -> Axis:
        return Axis(title, -0.5, len(self._task.classes) - 0.5, self._task.names)

    def probability_bars(self, outputs: Floats, count: int) -> list[Bar]:
        probabilities, names = self._task.probabilities(outputs), self._task.names
        return [
            Bar(
                names[k],
                format_percent(round(probabilities[k], 2), 0),
                class_marker(k).colour,
                float(probabilities[k]),
            )
            for k in np.sort(np.argsort(-probabilities)[:count]).tolist()
        ]

    def prediction_text(self, prediction: float) -> str:
        return task_text(self._task).format_value(prediction)

    def remark(self, prediction: float) -> str:
        task = self._task
        if task.threshold is None:
            return ""
        return tr("From {share} up, the answer is {name}.").format(
            share=format_percent(task.threshold), name=truncate(task.names[task.positive], 20)
        )

    def output_bars(self, outputs: Floats, predictions: Numbers, targets: Numbers) -> OutputBarData:
        return OutputBarData(
            outputs,
            None if self._is_one_hot else self._task.encode_targets(targets),
            self.marker_indices(targets),
            self._task.names,
        )

    def output_bars_caption(self) -> str:
        if self._is_one_hot:
            return tr("Bars: how sure of each kind.")
        return tr("Bars: its yeses. Dashes: the truth.")

    def map_title(self) -> str:
        return tr("Where it draws the line")

    def track(self, predictions: Numbers) -> tuple[list[str], list[float]]:
        indices = self.marker_indices(predictions).tolist()
        colours = {index: class_marker(index).colour for index in set(indices)}
        return [colours[index] for index in indices], []

    def contribution_scale(self, prediction: float) -> ContributionScale:
        name = truncate(self._task.names[int(prediction)], 20)
        return ContributionScale(
            factor=100,
            decimals=0,
            format_total=lambda percent: f"{percent:z.0f}%",
            baseline_name=tr("{name}, on average").format(name=name),
            result_name=tr("This one"),
            colour=class_marker(int(prediction)).colour,
        )

    def contributions_caption(self) -> str:
        return tr("What each value adds to how sure it is.")

    @property
    def _is_one_hot(self) -> bool:
        return self._task.output_count == len(self._task.classes)
