"""Test metrics in detail: recall, precision and the threshold, or a regression's errors."""

import numpy as np

from iris_gui.analysis.reliability import count_confident
from iris_gui.arrays import sample_positions
from iris_gui.formatting import format_auc, format_percent
from iris_gui.language import tr, truncate
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classification.score import ClassificationScore, Proportion
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.text import leaks
from iris_gui.training.calibration import predict_out_of_fold
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.buttons import add_action
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, GridContents
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.scatter import NO_POINTS, Lines, ScatterPlot
from iris_gui.ui.kit.text import label, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions, copyable_table

_ROC_ROWS, _ROC_POINTS = 5_000, 400
_NARROW = 0.03
"""An interval that whole percents cannot show."""


class ClassDetails(Panel):
    """A table of each class's recall and precision, above the threshold if there are two."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._grid = copyable_table(workspace, "perClass", tr("Recall and precision"))
        self._sure = named(label(wrap=True), "sure")
        terms = tr(
            "Recall (sensitivity): how much of a class it finds. Precision: how often that answer "
            "is right. In brackets, the 95% interval."
        )
        card = Card(
            "perClassCard",
            tr("How does each class do?"),
            "",
            vbox(self._sure, label(terms, "caption", wrap=True), (self._grid, 1), spacing=6),
        )
        self._threshold = ThresholdPanel(workspace)
        self.setLayout(vbox((card, 48), (self._threshold, 52), spacing=10))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        score = scene.snapshot.score
        assert isinstance(score, ClassificationScore)
        self._threshold.setVisible(len(score.classes) == 2)

        def cell(index: int, position: int) -> Cell:
            proportion = score.precision(index) if position else score.recall(index)
            tip = tr("{correct:,} of {total:,}").format(
                correct=proportion.successes, total=proportion.trials
            )
            return Cell(
                _proportion_text(proportion), proportion.value, tooltip=tip, is_numeric=True
            )

        titles = [tr("Recall"), tr("Precision")]
        contents = GridContents(
            len(score.classes), titles, cell, lambda k: truncate(score.classes[k], 22)
        )
        self._grid.show_contents(contents, widest="99.9% (99.9–100)")
        count, wrong = count_confident(scene.snapshot)
        text = tr("It was at least 90% sure of {test_rows}, and wrong on {wrong:,} of them.")
        uncertainty = leaks.uncertainty(scene.snapshot, None)
        test_rows = scene.split.schema.row_noun.counted_as_test(count)
        self._sure.setText(f"{uncertainty} {text.format(test_rows=test_rows, wrong=wrong)}")


def _proportion_text(proportion: Proportion) -> str:
    if proportion.value is None:
        return "–"
    decimals = int(proportion.interval[1] - proportion.interval[0] < _NARROW)
    low, high = (format_percent(round(end, 9), decimals).rstrip("%") for end in proportion.interval)
    return f"{format_percent(proportion.value, decimals)} ({low}–{high})"


class ThresholdPanel(Panel):
    """A ROC curve on which the decision threshold is dragged.

    The curve is of training rows, so that the test rows play no part in the choice.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = ScatterPlot("roc", tr("ROC curve"))
        self.plot.dragged.connect(self._drag)
        self._card = Card("rocCard", tr("Where should the threshold be?"), "", self.plot)
        add_action(
            self._card.menu,
            "usualThreshold",
            tr("Let it choose the threshold"),
            lambda: workspace.run_editor.set_threshold(None),
        )
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot)))
        self.set_renderers(self._show_axes, self._show)

    def _show_axes(self, scene: Scene) -> None:
        ends = (-0.02, 1.02)
        self.plot.show_axes(
            Axis(tr("False alarms"), *ends, is_percentage=True),
            Axis(tr("Found"), *ends, is_percentage=True),
        )
        self.plot.show_lines(
            "chance", Lines(np.array([[0.0, 0], [1, 1]]), theme.current().faint, 1, True)
        )

    def _show(self, scene: Scene) -> None:
        snapshot, task, score = scene.snapshot, scene.snapshot.model.task, scene.snapshot.score
        if (
            not isinstance(task, Classification)
            or not isinstance(score, ClassificationScore)
            or len(task.classes) > 2
        ):
            return
        weights = snapshot.run.all_weights_at(snapshot.index, snapshot.update).astype(float)
        out_of_fold = predict_out_of_fold(snapshot.split, snapshot.run.settings, weights, _ROC_ROWS)
        self._roc = roc = task.roc(task.apply_calibration(out_of_fold.outputs), out_of_fold.targets)
        self._points = np.column_stack(
            [
                roc.false_positives / max(1, roc.negatives),
                roc.true_positives / max(1, roc.positives),
            ]
        )
        drawn = np.union1d(
            sample_positions(len(self._points), _ROC_POINTS), [0, len(self._points) - 1]
        )
        self.plot.show_lines("curve", Lines(self._points[drawn], theme.current().muted, 2))
        threshold = task.threshold or 0.5
        self.plot.show_focus(NO_POINTS, self._points[[roc.threshold_index(threshold)]])
        text = (
            tr(
                "Drag the cross. From {share} up, it answers “{name}”. The curve is of "
                "held-out training rows (AUC {own}). On the test rows, the AUC is {auc}."
            )
            if out_of_fold.is_validation
            else tr(
                "Drag the cross. From {share} up, it answers “{name}”. The curve is of the "
                "training rows (AUC {own}). On the test rows, the AUC is {auc}."
            )
        )
        own, auc = ("–" if area is None else format_auc(area) for area in (roc.auc, score.auc))
        name = truncate(task.names[task.positive], 20)
        self._card.set_caption(
            text.format(share=format_percent(threshold), name=name, own=own, auc=auc)
        )

    def _drag(self, x: float, y: float) -> None:
        if not self.workspace.trainer.is_training:
            nearest = int(np.hypot(*(self._points - (x, y)).T).argmin())
            self.workspace.run_editor.set_threshold(self._roc.threshold_at(nearest))


class RegressionDetails(Panel):
    """A regression's error, its R² and the coverage of its prediction intervals."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "sure")
        content = vbox(self._text, None)
        self.setLayout(vbox(Card("errorSizesCard", tr("How large are its errors?"), "", content)))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        score, task = scene.snapshot.score, scene.snapshot.model.task
        assert isinstance(score, RegressionScore) and isinstance(task, Regression)
        held = score.total - int(task.is_error(score.predictions, score.targets).sum())
        ranges = tr(
            "Its likely ranges held {held:,} of the {total:,} true values ({share}). "
            "It aims for 90%."
        )
        lines = [
            leaks.uncertainty(scene.snapshot, None),
            ranges.format(
                held=held,
                total=score.total,
                share=format_percent(held / score.total, 0),
            ),
        ]
        if score.r2 is not None:
            lines.append(
                tr("R² is {r2:.3f}: 1 is perfect, and 0 is no better than the average.").format(
                    r2=max(-99, score.r2)
                )
            )
        self._text.setText("\n\n".join(lines))
