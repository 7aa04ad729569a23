"""A series' test rows along time: the truth, the network's answers and the naive forecast."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from iris_gui.analysis.time_series import AlongTime, along_time
from iris_gui.language import tr, truncate
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.series import along_time_caption, along_time_names, time_text
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import reporting_exceptions, vbox
from iris_gui.ui.kit.legend import Legend, LegendEntry
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.kit.plot_view import LARGEST, PlotView, name_curve, pen
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions

_STRIP_HEIGHT = 0.6


class TimePlot(QWidget):
    """A plot whose x axis counts steps in time from 0, and is labelled with their times."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "alongTime", tr("Answers along time"))
        self.graph, self.legend = PlotView(), Legend()
        self._count, self._text_at = 0, str
        self.setLayout(vbox(self.legend, (self.graph, 1), spacing=0))

    def apply_theme(self) -> None:
        self.graph.apply_theme("", "")
        self.graph.x_axis.setHeight(theme.current().px(22))

    def show_times(self, count: int, text_at: Callable[[int], str]) -> None:
        self._count, self._text_at = count, text_at  # type: ignore[assignment]
        self._place_ticks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        with reporting_exceptions():
            self._place_ticks()

    def _place_ticks(self) -> None:
        if self._count:
            width = theme.current().px(40 + 7 * len(self._text_at(self._count - 1)))
            ticks = int(np.clip((self.width() - theme.current().px(70)) // width, 1, 8))
            steps = np.unique(((np.arange(ticks) + 0.5) * self._count / ticks).astype(int))
            self.graph.x_axis.setTicks([[(step, self._text_at(step)) for step in steps.tolist()]])


class AlongTimePanel(Panel):
    """Clicking a time selects its rows. Subclasses draw numbers or classes."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = TimePlot()
        self.plot.graph.pressed.connect(self._select)
        self._card = Card("alongTimeCard", tr("Does it keep up over time?"), "", self.plot)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot)))
        self._rows = self._starts = np.zeros(0, np.intp)

    def _show_steps(self, snapshot: Snapshot) -> AlongTime:
        """Label the axis and the card, and return what is to be drawn."""
        steps, dataset = along_time(snapshot), snapshot.dataset
        self._rows, self._starts = steps.rows, steps.starts
        firsts = steps.rows[steps.starts]
        self.plot.show_times(len(firsts), lambda step: time_text(dataset, int(firsts[step])))
        self._card.set_caption(along_time_caption(snapshot, steps.is_averaged))
        return steps

    def _select(self, point: QPointF) -> None:
        if 0 <= (step := round(point.x())) < len(self._starts):
            rows = np.split(self._rows, self._starts[1:])[step]
            self.workspace.focus.select(np.sort(rows))


class NumbersAlongTime(AlongTimePanel):
    """Curves over the last training rows and the test rows, with the likely range as a band."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        graph = self.plot.graph
        self._edges = [pg.PlotCurveItem(), pg.PlotCurveItem()]
        self._band = pg.FillBetweenItem(*self._edges)
        graph.view_box.addItem(self._band, ignoreBounds=True)
        self._cut, self.naive, self.truth, self.answers = (graph.add_curve() for _ in range(4))
        self._sides = graph.add_label(anchor=(1, 0)), graph.add_label(anchor=(0, 0))
        self.set_renderers(self._show_style, self._show)

    def _show_style(self, scene: Scene) -> None:
        style, graph = theme.current(), self.plot.graph
        self.plot.apply_theme()
        curves: list[tuple[Any, str, Any]] = [
            (self.truth, tr("true"), pen(style.ink, 1.5)),
            (self.answers, tr("its answer, and likely range"), pen(style.positive, 2)),
            (self.naive, tr("the same as last time"), pen(style.faint, 3)),
        ]
        for item, name, own in curves:
            item.setPen(own)
            name_curve(item, name)
        self.plot.legend.show_entries([LegendEntry(text, own) for _, text, own in curves])
        self._band.setBrush(theme.faded(style.positive, 0.15))
        self._cut.setPen(pen(style.muted, 1, Qt.PenStyle.DashLine))
        for item, text in zip(self._sides, (tr("learned"), tr("tested")), strict=True):
            graph.set_label(item, text, style.muted)

    def _show(self, scene: Scene) -> None:
        steps = self._show_steps(scene.snapshot)
        assert steps.interval
        tested = steps.tested_steps
        truth, answers, naive, low, high = (
            np.clip(values, -LARGEST, LARGEST)
            for values in (steps.targets, steps.predictions, steps.naive, *steps.interval)
        )
        self.truth.setData(np.arange(len(truth)), truth)
        curves = self.answers, self.naive, *self._edges
        for curve, values in zip(curves, (answers, naive, low, high), strict=True):
            curve.setData(tested, values)

        shown = np.concatenate([truth, low, high])
        margin = float(np.ptp(shown)) / 20 or 1.0
        bottom, top, cut = shown.min() - margin, shown.max() + 2 * margin, tested[0] - 0.5
        self.plot.graph.set_range(0, len(truth) - 1, bottom, top)
        self._cut.setData([cut, cut], [bottom, top])
        for item in self._sides:
            item.setPos(cut, top)


class ClassesAlongTime(AlongTimePanel):
    """Three strips in the classes' colours, which agree wherever the answers are right."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        graph = self.plot.graph
        graph.getPlotItem().hideAxis("left")
        self.strips = [pg.ImageItem(axisOrder="row-major") for _ in range(3)]
        for strip in self.strips:
            graph.view_box.addItem(strip, ignoreBounds=True)
        self._names = [graph.add_label(anchor=(0, 0.9)) for _ in self.strips]
        self.set_renderers(self._show_style, self._show)

    def _show_style(self, scene: Scene) -> None:
        style, graph, task = theme.current(), self.plot.graph, scene.split.task(scene.run_settings)
        assert isinstance(task, Classification)
        self.plot.apply_theme()
        for item, name in zip(self._names, along_time_names(), strict=True):
            graph.set_label(item, name, style.ink)
        entries = [LegendEntry(truncate(n, 16), class_marker(k)) for k, n in enumerate(task.names)]
        self.plot.legend.show_entries(entries)
        colours = [theme.rgb(class_marker(k).colour) for k in range(len(task.names))]
        self._colours = np.array(colours, np.uint8)

    def _show(self, scene: Scene) -> None:
        steps = self._show_steps(scene.snapshot)
        count, lines = len(steps.starts), (steps.targets, steps.predictions, steps.naive)
        for place, (strip, name, classes) in enumerate(
            zip(self.strips, self._names, lines, strict=True)
        ):
            strip.setImage(self._colours[classes[None].astype(np.intp)], levels=(0, 255))
            strip.setRect(QRectF(-0.5, 2 - place, count, _STRIP_HEIGHT))
            name.setPos(-0.5, 2 - place + _STRIP_HEIGHT)
        self.plot.graph.set_range(-0.5, count - 0.5, -0.05, 3)
