"""The learning curves: training and test error by epoch."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QWidget

from iris_gui.arrays import Numbers
from iris_gui.formatting import format_fixed
from iris_gui.language import tr
from iris_gui.state.pacing import epoch_scale
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.tasks import task_text
from iris_gui.training import evaluator
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.legend import Legend, LegendEntry
from iris_gui.ui.kit.plot_view import PlotView, clip_for_plot, decimate, error_range, pen
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions

MAX_CURVES = 3


class Curve(NamedTuple):
    values: Numbers
    pen: QPen
    describe: Callable[[int], str]
    """Its line in the key, for one of its points."""


class LearningCurves(NamedTuple):
    epochs: Numbers
    curves: Sequence[Curve]
    shown: int
    """How many of the points are drawn."""
    marked: int
    target_epochs: int
    place: Callable[[Any], Numbers]
    """Where epochs go on the axis, from 0 to 1."""
    min_top: float = 0.0


class ErrorPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "errorPlot", tr("Error by epoch"))
        self.graph = PlotView()
        self.legend = Legend(MAX_CURVES + 1, entry_per_line=True)
        self.graph.hovered.connect(self._point_at)
        self._cursor = self.graph.add_curve()
        self.curves = [self.graph.add_curve() for _ in range(MAX_CURVES)]
        self._shown: LearningCurves | None = None
        self._pointer: float | None = None
        self._is_logarithmic = False
        self.setLayout(vbox(self.legend, (self.graph, 1), spacing=0))

    def apply_style(self, is_logarithmic: bool) -> None:
        self.graph.y_axis.logarithmic = self._is_logarithmic = is_logarithmic
        self.graph.apply_theme(tr("Epoch"), "")
        self._cursor.setPen(pen(theme.current().line, 1.5))

    def show_curves(self, curves_shown: LearningCurves) -> None:
        self._shown, log = curves_shown, self._is_logarithmic
        values = [clip_for_plot(curve.values, log) for curve in curves_shown.curves]
        self._range = low, high = error_range(np.concatenate(values), log)
        if not log:
            self._range = low, high = low, max(high, curves_shown.min_top)
        self.graph.set_epoch_range(
            curves_shown.target_epochs, curves_shown.place, low - (high - low) / 40, high
        )
        self._places = curves_shown.place(curves_shown.epochs[: curves_shown.shown])
        for index, item in enumerate(self.curves):
            item.setVisible(index < len(values))
            if index < len(values):
                # A lone point needs some length to be seen.
                places = self._places if curves_shown.shown > 1 else np.array([0, 0.012])
                points = decimate(
                    places, np.resize(values[index][: curves_shown.shown], len(places)), 160
                )
                item.setData(*points, pen=curves_shown.curves[index].pen)
        self._update_readout()

    def _update_readout(self) -> None:
        if (curves_shown := self._shown) is None:
            return
        index = curves_shown.marked
        if self._pointer is not None:
            index = int(np.abs(self._places - self._pointer).argmin())
        is_marked = index < curves_shown.shown - 1
        if is_marked or self._cursor.isVisible():
            self._cursor.setData([self._places[index]] * 2, list(self._range))
            self._cursor.setVisible(is_marked)
        self.legend.show_entries(
            [LegendEntry(curve.describe(index), curve.pen) for curve in curves_shown.curves]
        )
        if self._pointer is not None:
            self.graph.setToolTip(tr("Epoch {epoch:,.4g}").format(epoch=curves_shown.epochs[index]))

    def _point_at(self, point: QPointF | None) -> None:
        self._pointer = None if point is None else point.x()
        self._update_readout()


_MIN_TOP = 0.2
"""A warm-started run may begin near 0, where a fitted axis would magnify noise."""


class ErrorPanel(Panel):
    def __init__(self, workspace: Workspace, shows_later_epochs: bool = False) -> None:
        super().__init__(workspace)
        self._shows_later = shows_later_epochs
        self.plot = ErrorPlot()
        self._card = card = Card("errorCard", tr("How wrong is it?"), "", self.plot)
        self._log = card.add_menu_toggle(
            "logScale", tr("Logarithmic scale"), lambda _: self.redraw()
        )
        self._plot_metric = card.add_menu_toggle(
            "showScore", tr("Plot the score"), lambda _: self.redraw()
        )
        self.setLayout(vbox(add_export_actions(card, workspace, self.plot)))
        self.set_renderers(self._apply_style, self._show)

    def _apply_style(self, scene: Scene) -> None:
        look, split = theme.current(), scene.split
        self.plot.apply_style(self._log.isChecked())
        self._pens = pen(look.faint, 2.5), pen(look.ink)
        metric_name = task_text(split.task(scene.run_settings)).metric_name()
        text = (
            metric_name
            if self._plot_metric.isChecked()
            else tr("Its error, round by round. Lower is better.")
        )
        if len(split.train_rows) > evaluator.EVALUATED_ROWS:
            text += " " + tr("Measured on {count:,} rows.").format(count=evaluator.EVALUATED_ROWS)
        self._card.set_caption(text)

    def _show(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        run, points = snapshot.run, _curve_points(snapshot)
        marked = int(np.searchsorted(points[:, EPOCH], snapshot.fractional_epoch, side="right")) - 1

        def curve(name: str, error: int, metric: int, style: int) -> Curve:
            def describe(index: int) -> str:
                if self._plot_metric.isChecked():
                    return f"{name}: {task_text(task).format_skill(points[index, metric])}"
                return f"{name}: {format_fixed(points[index, error])}"

            values = (
                task.metric(points[:, metric])
                if self._plot_metric.isChecked()
                else points[:, error]
            )
            return Curve(values, self._pens[style], describe)

        curves = [
            curve(tr("Training"), evaluator.TRAIN_ERROR, evaluator.TRAIN_SCORE, 0),
            curve(tr("Test"), evaluator.TEST_ERROR, evaluator.TEST_SCORE, 1),
        ]
        is_whole = snapshot.is_result or (self._shows_later and not scene.is_replaying)
        shown = len(points) if is_whole and run.epoch else marked + 1
        place = epoch_scale(run).fraction_at
        min_top = _MIN_TOP if run.is_warm_started and not self._plot_metric.isChecked() else 0
        self.plot.show_curves(
            LearningCurves(
                points[:, EPOCH], curves, shown, marked, run.target_epochs, place, min_top
            )
        )


def _curve_points(snapshot: Snapshot) -> Numbers:
    """The run's curve, with the single updates of its first epoch."""
    run = snapshot.run
    if not run.epoch and not snapshot.update:
        return run.curve
    recording = run.first_updates.recording
    return np.vstack([np.column_stack([recording.metrics, recording.epochs]), run.curve[1:]])
