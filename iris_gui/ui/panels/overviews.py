"""One plot of the test predictions for each task."""

from collections.abc import Callable

import numpy as np

from iris_gui.arrays import sample_positions
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.verdicts import row_tip
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.scatter import Lines, Points, ScatterPlot
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.confusion import ConfusionMatrixPlot
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.task_views import task_view

MAX_POINTS = 500
MAX_STRETCH = 20
"""How far an outlier may stretch the axes, in widths of the middle 80% of the true values."""


class ConfusionPanel(Panel):
    """The test rows' confusion matrix. Clicking a cell selects its rows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = ConfusionMatrixPlot()
        self.plot.picked.connect(self._select)
        self._card = Card("confusionCard", tr("What does it mix up?"), "", self.plot)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot)))
        self.set_renderers(self._show_caption, self._show)

    def _show_caption(self, scene: Scene) -> None:
        caption = tr("Test {rows}, counted. Those on the diagonal are right.")
        self._card.set_caption(caption.format(rows=scene.split.schema.row_noun.plural))

    def _show(self, scene: Scene) -> None:
        score = scene.snapshot.score
        assert isinstance(score, ClassificationScore)
        self._score = score
        first = scene.snapshot.test_positions(scene.selected[:1]).tolist()
        chosen = (int(score.y_true[first[0]]), int(score.y_pred[first[0]])) if first else None
        self.plot.show_matrix(score.confusion, score.classes, chosen)

    def _select(self, true_class: int, predicted_class: int) -> None:
        inside = (self._score.y_true == true_class) & (self._score.y_pred == predicted_class)
        self.workspace.focus.select(self.workspace.scene.snapshot.test_rows[inside])


class PredictionErrorPanel(Panel):
    """Predicted against true values of the test rows, with the conformal band."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = ScatterPlot("agreement", tr("True against predicted"))
        self.plot.point_picked.connect(lambda point: workspace.focus.select(self._rows[[point]]))
        self.plot.point_tooltip = lambda point: row_tip(
            workspace.scene.snapshot, int(self._rows[point]), float(self._points[point, 1])
        )
        self._card = Card("agreementCard", tr("How close does it get?"), "", self.plot)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot)))
        self.set_renderers(self._show_axes, self._show_predictions, self._show_selection)

    def _show_axes(self, scene: Scene) -> None:
        axis = task_view(scene.split.task(scene.run_settings)).axis(tr("True value"))
        targets = np.clip(scene.split.test.targets, -1e290, 1e290)
        low, high = np.quantile(targets, [0.1, 0.9], method="nearest").tolist()
        reach = MAX_STRETCH * (high - low) or np.inf
        held = targets[(targets >= low - reach) & (targets <= high + reach)]
        low, high = float(held.min()), float(held.max())
        margin = (high - low) / 12 or 1.0
        self._axis = axis._replace(low=low - margin, high=high + margin)
        self.plot.show_axes(self._axis, self._axis._replace(title=tr("Its answer")))

    def _show_predictions(self, scene: Scene) -> None:
        snapshot = scene.snapshot
        style = theme.current()
        task = scene.snapshot.model.task
        assert isinstance(task, Regression)
        view = task_view(task)
        drawn = sample_positions(len(snapshot.test_rows), MAX_POINTS)
        self._all = np.column_stack([snapshot.test_targets, snapshot.predictions.y_pred])
        self._rows, self._points = snapshot.test_rows[drawn], self._all[drawn]
        kinds = view.marker_indices(self._points[:, 0])
        self.plot.show_points(
            Points(self._points, view.markers(), kinds, np.zeros(len(drawn), bool))
        )
        is_outside = (self._points < self._axis.low) | (self._points > self._axis.high)
        # Not during training, where a caption that comes and goes would shake the plot.
        self._card.set_caption(
            tr("A right answer lies on the line. An arrow is a test row beyond the edge.")
            if is_outside.any() and snapshot.is_result and not scene.is_training
            else tr("Dots are test {rows}. A right answer lies on the line.").format(
                rows=scene.split.schema.row_noun.plural
            )
        )
        diagonal = np.repeat([[self._axis.low], [self._axis.high]], 2, axis=1)
        self.plot.show_lines("right", Lines(diagonal, style.muted))
        answers = np.union1d(diagonal[:, 0], np.clip(task.knots, *diagonal[:, 0]))
        for name, side in (("above", 1), ("below", -1)):
            ends = np.column_stack([answers - side * task.radii(answers), answers])
            edge = Lines(ends, style.faint, 1, is_dashed=True)
            self.plot.show_lines(name, edge if scene.is_trained else None)

    def _show_selection(self, scene: Scene) -> None:
        self.plot.show_focus(self._all[scene.snapshot.test_positions(scene.selected[:MAX_POINTS])])


OVERVIEWS: dict[TaskName, Callable[[Workspace], Panel]] = {
    TaskName.CLASSIFICATION: ConfusionPanel,
    TaskName.REGRESSION: PredictionErrorPanel,
}
