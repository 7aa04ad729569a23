"""Where one unit's sum lands on its activation function."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from iris_gui.arrays import Floats
from iris_gui.language import tr
from iris_gui.ticks import round_up
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.graph import Graph, pen
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import named


class ActivationPlot(QWidget):
    """Plots an activation function, with one unit's sum marked on it."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "activationPlot", tr("The activation function"))
        self._graph = Graph()
        self._curve, self._guide, self._gap = (self._graph.curve() for _ in range(3))
        self._guide.setSegmentedLineMode("off")
        self._dots = self._graph.dots()
        self.setLayout(vbox(self._graph))

    def dress(self) -> None:
        self._graph.dress(tr("Sum"), tr("Output"))

    def show_unit(
        self,
        function: Callable[[Floats], Floats],
        total: float,
        has_landed: bool,
        ideal: float | None,
    ) -> None:
        """Mark the output if `is_activated`, and its distance to `target` if given."""
        look, total = theme.current(), float(np.clip(total, -1e30, 1e30))
        reach = max(6.0, round_up(abs(total) * 1.1))
        sums = np.linspace(-reach, reach, 121)
        outputs = function(sums)
        output = float(function(np.array([total]))[0])
        low = min(0.0, round(outputs.min()))
        high = max(1.0, outputs.max())
        margin = (high - low) / 14
        self._graph.span(-reach, reach, low - margin, high + margin)
        self._curve.setData(sums, outputs, pen=pen(look.faint, 2.5))
        guide = ([total, total, -reach], [low - margin, output, output]) if has_landed else ([], [])
        self._guide.setData(*guide, pen=pen(look.muted, 1, Qt.PenStyle.DashLine))
        ends = [output] * has_landed if ideal is None else [output, ideal]
        self._gap.setData([total] * len(ends), ends, pen=pen(look.ink, 2))
        brushes = [look.ink, look.card][: len(ends)]
        self._dots.setData(
            [total] * len(ends), ends, size=look.px(10), pen=pen(look.ink, 1.5), brush=brushes
        )
