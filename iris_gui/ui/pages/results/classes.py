"""The details for classes: each one's recall and precision, and the threshold between two."""

import numpy as np

from iris_gui.analysis.reliability import sure_answers
from iris_gui.arrays import sample_positions
from iris_gui.language import shortened, tr
from iris_gui.numerals import area_text, percent
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classes.score import ClassScore, Share
from iris_gui.tasks.classes.task import Classes
from iris_gui.training.calibration import try_on_training_rows
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, Contents
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.scatter import NOWHERE, Lines, ScatterPlot
from iris_gui.ui.kit.text import label, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import copyable_grid, with_exports

_ROC_ROWS, _ROC_POINTS = 5_000, 400
_NARROW = 0.03
"""An interval that whole percents cannot show."""


class ClassDetails(Panel):
    """A table of each class's recall and precision, above the threshold if there are two."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._grid = copyable_grid(workspace, "perClass", tr("Recall and precision"))
        self._sure = named(label(wrap=True), "sure")
        terms = tr(
            "Recall (sensitivity): how much of a class it finds. Precision: how often "
            "that answer is "
            "right. In brackets, the 95% interval."
        )
        card = Card(
            "perClassCard",
            tr("How does each class do?"),
            "",
            vbox(self._sure, label(terms, "caption", wrap=True), (self._grid, 1), spacing=6),
        )
        self._threshold = ThresholdPanel(workspace)
        self.setLayout(vbox((card, 48), (self._threshold, 52), spacing=10))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        score = scene.snapshot.score
        assert isinstance(score, ClassScore)
        self._threshold.setVisible(len(score.classes) == 2)

        def cell(index: int, position: int) -> Cell:
            share = score.precision(index) if position else score.recall(index)
            tip = tr("{correct:,} of {total:,}").format(correct=share.part, total=share.whole)
            return Cell(_share_text(share), share.value, tip=tip, is_numeric=True)

        titles = [tr("Recall"), tr("Precision")]
        contents = Contents(
            len(score.classes), titles, cell, lambda k: shortened(score.classes[k], 14)
        )
        self._grid.show_contents(contents, widest="99.9% (99.9–100)")
        count, wrong = sure_answers(scene.snapshot)
        text = tr(
            "It was at least 90% sure of {count:,} test rows, and wrong on {wrong:,} of them."
        )
        self._sure.setText(f"{score.uncertainty()} {text.format(count=count, wrong=wrong)}")


def _share_text(share: Share) -> str:
    if share.value is None:
        return "–"
    decimals = int(share.likely[1] - share.likely[0] < _NARROW)
    low, high = (percent(round(end, 9), decimals).rstrip("%") for end in share.likely)
    return f"{percent(share.value, decimals)} ({low}–{high})"


class ThresholdPanel(Panel):
    """A ROC curve on which the decision threshold is dragged.

    The curve is of training rows, so that the test rows play no part in the choice.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = ScatterPlot("roc", tr("ROC curve"))
        self.plot.dragged.connect(self._drag)
        self._card = Card("rocCard", tr("Where should the threshold be?"), "", self.plot)
        self._card.add_command(
            "usualThreshold",
            tr("Let it choose the threshold"),
            lambda: workspace.run_editor.set_threshold(None),
        )
        self.setLayout(vbox(with_exports(self._card, workspace, self.plot)))
        self.follow(self._show_axes, self._show)

    def _show_axes(self, scene: Scene) -> None:
        ends = (-0.02, 1.02)
        self.plot.show_axes(
            Axis(tr("False alarms"), *ends, is_share=True), Axis(tr("Found"), *ends, is_share=True)
        )
        self.plot.show_lines(
            "chance", Lines(np.array([[0.0, 0], [1, 1]]), theme.current().faint, 1, True)
        )

    def _show(self, scene: Scene) -> None:
        snapshot, task, score = scene.snapshot, scene.snapshot.model.task, scene.snapshot.score
        if (
            not isinstance(task, Classes)
            or not isinstance(score, ClassScore)
            or len(task.classes) > 2
        ):
            return
        trial = try_on_training_rows(
            snapshot.split, snapshot.run.settings, snapshot.model.weights, _ROC_ROWS
        )
        self._roc = roc = task.roc(task.adjusted(trial.outputs), trial.targets)
        self._places = np.column_stack(
            [roc.false_alarms / max(1, roc.negatives), roc.found / max(1, roc.positives)]
        )
        drawn = np.union1d(
            sample_positions(len(self._places), _ROC_POINTS), [0, len(self._places) - 1]
        )
        self.plot.show_lines("curve", Lines(self._places[drawn], theme.current().muted, 2))
        threshold = task.threshold or 0.5
        self.plot.show_focus(NOWHERE, self._places[[roc.index_of(threshold)]])
        text = (
            tr(
                "Drag the cross. From {share} up, it answers “{name}”. The curve is of "
                "held-out training rows (AUC {own}). On the test rows, the AUC is {auc}."
            )
            if trial.is_held_out
            else tr(
                "Drag the cross. From {share} up, it answers “{name}”. The curve is of the "
                "training rows (AUC {own}). On the test rows, the AUC is {auc}."
            )
        )
        own, auc = ("–" if area is None else area_text(area) for area in (roc.area, score.auc))
        name = shortened(task.names[task.positive], 20)
        self._card.explain(text.format(share=percent(threshold), name=name, own=own, auc=auc))

    def _drag(self, x: float, y: float) -> None:
        if not self.workspace.trainer.is_training:
            nearest = int(np.hypot(*(self._places - (x, y)).T).argmin())
            self.workspace.run_editor.set_threshold(self._roc.threshold_at(nearest))
