"""The learning curves of several runs on one plot."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.ui.kit import theme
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

_STYLES = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
)


class Trace(NamedTuple):
    """One run's learning curve. `is_shown` marks the run that is on screen."""

    number: int
    epochs: Numbers
    errors: Numbers
    is_shown: bool


class OverlayPlot(QWidget):
    """Colours stand for classes, so runs are told apart by their dashes and their numbers."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "overlayPlot", tr("Error curves of the ticked runs"))
        self._graph = PlotView()
        self._graph.y_axis.logarithmic = True
        self.curves: list[Any] = []
        self._numbers: list[Any] = []
        self.setLayout(vbox(self._graph))

    def apply_theme(self, title: str) -> None:
        self._graph.apply_theme(tr("Epoch"), title)
        for number in self._numbers:
            number.setText("")  # so that it is set again, in the new type

    def show_traces(
        self, traces: Sequence[Trace], target_epochs: int, epoch_to_x: Callable[[Any], Numbers]
    ) -> None:
        style, graph = theme.current(), self._graph
        while len(self.curves) < len(traces):
            self.curves.append(graph.add_curve())
            self._numbers.append(graph.add_label(anchor=(0, 0.5)))
        for index, items in enumerate(zip(self.curves, self._numbers, strict=True)):
            for item in items:
                item.setVisible(index < len(traces))
        series = [clip_for_plot(trace.errors, True) for trace in traces]
        low, high = error_range(np.concatenate(series), True) if traces else (-3, 0)
        graph.set_epoch_range(target_epochs, epoch_to_x, low, high, right_padding=0.05)

        for trace, values, curve, number in zip(
            traces, series, self.curves, self._numbers, strict=False
        ):
            line_pen = (
                pen(style.ink, 2.5)
                if trace.is_shown
                else pen(style.muted, 1.5, _STYLES[trace.number % 4])
            )
            name_curve(curve, tr("Run {number}").format(number=trace.number))
            curve.setSegmentedLineMode("on" if trace.is_shown else "off")  # dashes need one path
            curve.setData(*decimate(epoch_to_x(trace.epochs), values, 100), pen=line_pen)
            if number.toPlainText() != str(trace.number):
                graph.set_label(number, str(trace.number), style.ink)
        # Numbers that would cover one another are nudged upwards.
        ends, floor = [float(np.nan_to_num(each[-1])) for each in series], -np.inf
        for i in np.argsort(ends).tolist():
            floor = max(
                ends[i], floor + (high - low) * style.px(14) / max(200, graph.height() - 50)
            )
            self._numbers[i].setPos(float(epoch_to_x(traces[i].epochs[-1])), floor)
