"""The learning curves: training and test error by epoch."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.formatting import format_fixed
from iris_gui.language import tr
from iris_gui.state.pacing import epoch_scale
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.task import Task
from iris_gui.text.tasks import task_text
from iris_gui.training import evaluator
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import add_toggle
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.plot_view import (
    PlotView,
    clip_for_plot,
    decimate,
    error_range,
    name_curve,
    pen,
)
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions

_LABEL_HEIGHT = 14
_MIN_TOP = 0.2
"""A warm-started run may begin near 0, where a fitted axis would magnify noise."""


class Curve(NamedTuple):
    """The training or the test curve."""

    name: str
    values: Numbers
    describe: Callable[[int], str]
    """Its value at one of its points, as text."""


class LearningCurves(NamedTuple):
    """What an `ErrorPlot` draws."""

    epochs: Numbers
    curves: Sequence[Curve]
    shown: int
    """How many of the points are drawn."""
    marked: int
    """The point of the epoch on screen."""
    target_epochs: int
    epoch_to_x: Callable[[Any], Numbers]
    """Where epochs go on the axis, from 0 to 1."""
    baseline: float
    """The level of a model that ignores its inputs."""
    min_top: float


class ErrorPlot(QWidget):
    """The training and the test curve, each named at its end, and a dashed line for guessing."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "errorPlot", tr("Error by epoch"))
        self.graph = PlotView()
        self.graph.hovered.connect(self._point_at)
        self._cursor, self._baseline = self.graph.add_curve(), self.graph.add_curve()
        self.curves = [self.graph.add_curve() for _ in range(2)]
        self._names = [self.graph.add_label(anchor=(0, 0.5)) for _ in self.curves]
        self._baseline_name = self.graph.add_label(anchor=(1, 0.85))
        self._shown: LearningCurves | None = None
        self._pointer: float | None = None
        self._is_logarithmic = False
        self.setLayout(vbox(self.graph))

    def apply_style(self, is_logarithmic: bool, x_title: str, names: Sequence[str]) -> None:
        style, graph = theme.current(), self.graph
        graph.y_axis.logarithmic = self._is_logarithmic = is_logarithmic
        graph.apply_theme(x_title, "")
        self._cursor.setPen(pen(style.line, 1.5))
        self._baseline.setPen(pen(style.faint, 1, Qt.PenStyle.DashLine))
        graph.set_label(self._baseline_name, tr("guessing"), style.muted)
        self.curves[0].setPen(pen(style.faint, 3.5))
        self.curves[1].setPen(pen(style.ink))
        for item, name, colour in zip(self._names, names, (style.muted, style.ink), strict=True):
            graph.set_label(item, name, colour)
        for curve, name in zip(self.curves, names, strict=True):
            name_curve(curve, name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._shown:
            self.show_curves(self._shown)

    def show_curves(self, shown: LearningCurves) -> None:
        self._shown, log, style = shown, self._is_logarithmic, theme.current()
        values = [clip_for_plot(curve.values, log) for curve in shown.curves]
        baseline = clip_for_plot(np.array([shown.baseline]), log)
        low, high = error_range(np.concatenate([*values, baseline]), log)
        self._range = low, high = low, high if log else max(high, shown.min_top)
        names_width = max(item.boundingRect().width() for item in self._names)
        padding = names_width / max(names_width, self.width() - style.px(50) - names_width)
        bottom = low - (high - low) / 40
        self.graph.set_epoch_range(shown.target_epochs, shown.epoch_to_x, bottom, high, padding)
        self._baseline.setData([0, 1 + padding], [baseline[0]] * 2)
        is_near_top = high - baseline[0] < self._line_height
        self._baseline_name.setAnchor((1, 0.1 if is_near_top else 0.85))
        self._baseline_name.setPos(1, baseline[0])

        self._places = shown.epoch_to_x(shown.epochs[: shown.shown])
        # A lone point needs some length to be seen.
        places = self._places if shown.shown > 1 else np.array([0, 0.012])
        for item, own in zip(self.curves, values, strict=True):
            heights = np.resize(own[: shown.shown], len(places))
            item.setData(*decimate(places, heights, 160))
        self._place_names(float(places[-1]), [float(own[shown.shown - 1]) for own in values])
        self._update_readout()

    @property
    def _line_height(self) -> float:
        """Of a label, in the units of the y axis."""
        style, (low, high) = theme.current(), self._range
        return (high - low) * style.px(_LABEL_HEIGHT) / max(1, self.height() - style.px(44))

    def _place_names(self, x: float, ends: list[float]) -> None:
        """Beside the curves' ends, but apart from each other and inside the plot."""
        (low, high), line = self._range, self._line_height
        lower, upper = np.clip(np.nan_to_num(sorted(ends)), low + line / 2, high - line / 2)
        overlap = max(0, line - (upper - lower))
        lower = min(max(lower - overlap / 2, low + line / 2), high - 1.5 * line)
        heights = lower, max(upper, lower + line)
        for item, rank in zip(self._names, np.argsort(np.argsort(ends)), strict=True):
            item.setPos(x, heights[rank])

    def _update_readout(self) -> None:
        if (shown := self._shown) is None:
            return
        index = shown.marked
        if self._pointer is not None:
            index = int(np.abs(self._places - self._pointer).argmin())
        is_marked = index < shown.shown - 1
        if is_marked or self._cursor.isVisible():
            self._cursor.setData([self._places[index]] * 2, list(self._range))
            self._cursor.setVisible(is_marked)
        lines = [tr("Epoch {epoch:,.4g}").format(epoch=shown.epochs[index])]
        lines += [f"{curve.name}: {curve.describe(index)}" for curve in shown.curves]
        self.setAccessibleDescription(", ".join(lines))
        if self._pointer is not None:
            self.graph.setToolTip("\n".join(lines))

    def _point_at(self, point: QPointF | None) -> None:
        self._pointer = None if point is None else point.x()
        self._update_readout()


class ErrorPanel(Panel):
    """The learning curves of the run on screen, of the loss or of the score."""

    def __init__(self, workspace: Workspace, shows_later_epochs: bool = False) -> None:
        super().__init__(workspace)
        self._shows_later = shows_later_epochs
        self.plot = ErrorPlot()
        self._card = card = Card("errorCard", tr("How wrong it is"), "", self.plot)
        self._log = add_toggle(
            card.menu, "logScale", tr("Logarithmic scale"), lambda _: self.redraw()
        )
        self._plot_metric = add_toggle(
            card.menu, "showScore", tr("Plot the score"), lambda _: self.redraw()
        )
        self.setLayout(vbox(add_export_actions(card, workspace, self.plot)))
        self.set_renderers(self._apply_style, self._show)

    def _apply_style(self, scene: Scene) -> None:
        split, task = scene.split, scene.split.task(scene.run_settings)
        self._names = tr("training"), tr("test")
        self.plot.apply_style(self._log.isChecked(), tr("Epoch"), self._names)
        self._baseline = _baseline_level(split, task, self._plot_metric.isChecked())
        text = tr("One epoch: all {count:,} training {rows} once.").format(
            count=len(split.train_rows), rows=split.schema.row_noun.plural
        )
        if self._plot_metric.isChecked():
            text = task_text(task).metric_name()
        if len(split.train_rows) > evaluator.EVALUATED_ROWS:
            measured = split.schema.row_noun.counted(evaluator.EVALUATED_ROWS)
            text += " " + tr("Measured on {rows}.").format(rows=measured)
        self._card.set_caption(text)

    def _show(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        run, points = snapshot.run, _curve_points(snapshot)
        marked = int(np.searchsorted(points[:, EPOCH], snapshot.fractional_epoch, side="right")) - 1

        def curve(name: str, error: int, metric: int) -> Curve:
            def describe(index: int) -> str:
                if self._plot_metric.isChecked():
                    return task_text(task).format_skill(points[index, metric])
                return format_fixed(points[index, error])

            values = (
                task.metric(points[:, metric])
                if self._plot_metric.isChecked()
                else points[:, error]
            )
            return Curve(name, values, describe)

        curves = [
            curve(self._names[0], evaluator.TRAIN_ERROR, evaluator.TRAIN_SCORE),
            curve(self._names[1], evaluator.TEST_ERROR, evaluator.TEST_SCORE),
        ]
        is_whole = snapshot.is_result or (self._shows_later and not scene.is_replaying)
        shown = len(points) if is_whole and run.epoch else marked + 1
        epoch_to_x = epoch_scale(run).fraction_at
        min_top = _MIN_TOP if run.is_warm_started and not self._plot_metric.isChecked() else 0
        self.plot.show_curves(
            LearningCurves(
                points[:, EPOCH],
                curves,
                shown,
                marked,
                run.target_epochs,
                epoch_to_x,
                self._baseline,
                min_top,
            )
        )


def _baseline_level(split: Split, task: Task, is_metric: bool) -> float:
    """The training loss, or the metric, of a model that ignores its inputs."""
    targets = split.train.targets[sample_positions(len(split.train_rows), evaluator.EVALUATED_ROWS)]
    if is_metric:
        guesses = np.full(len(targets), task.baseline_prediction())
        return float(task.metric(task.row_skills(guesses, targets).mean()))
    encoded = task.encode_targets(targets)
    return float(task.loss(np.broadcast_to(encoded.mean(axis=0), encoded.shape), encoded).mean())


def _curve_points(snapshot: Snapshot) -> Numbers:
    """The run's curve, with the single updates of its first epoch."""
    run = snapshot.run
    if not run.epoch and not snapshot.update:
        return run.curve
    recording = run.first_updates.recording
    return np.vstack([np.column_stack([recording.metrics, recording.epochs]), run.curve[1:]])
