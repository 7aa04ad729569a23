"""Step by step: the forward and backward pass of one training row, in real numbers."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from iris_gui.analysis.walkthrough import UpdateTrace
from iris_gui.arrays import Floats
from iris_gui.formatting import format_small, nice_ceiling
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import source_names
from iris_gui.text.narration import UpdateStage, narrate, stage_titles, update_title
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import SegmentedButtons, button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import NO_CONTENTS, Cell, GridContents
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.plot_view import PlotView, name_curve, pen
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.diagram import Diagram, DiagramData
from iris_gui.ui.panels.files.exporting import add_export_actions, copyable_table
from iris_gui.ui.panels.members import MemberChooser

_COLUMNS_SHOWN = {UpdateStage.INPUTS: 1, UpdateStage.UPDATE: 5}
_FRESH_COLUMNS = {UpdateStage.INPUTS: (0,), UpdateStage.SUM: (1, 2), UpdateStage.UPDATE: (3, 4)}


class ActivationPlot(QWidget):
    """Plots an activation function, with one unit's sum marked on it."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "activationPlot", tr("The activation function"))
        self._graph = PlotView()
        self._curve, self._guide, self._gap = (self._graph.add_curve() for _ in range(3))
        self._guide.setSegmentedLineMode("off")
        self._dots = self._graph.add_scatter()
        self.setLayout(vbox(self._graph))

    def apply_theme(self) -> None:
        self._graph.apply_theme(tr("Sum"), tr("Output"))
        name_curve(self._curve, tr("The activation function"))

    def show_unit(
        self,
        function: Callable[[Floats], Floats],
        total: float,
        is_activated: bool,
        target: float | None,
    ) -> None:
        """Mark the output if `is_activated`, and its distance to `target` if given."""
        style, total = theme.current(), float(np.clip(total, -1e30, 1e30))
        limit = max(6.0, nice_ceiling(abs(total) * 1.1))
        sums = np.linspace(-limit, limit, 121)
        outputs = function(sums)
        output = float(function(np.array([total]))[0])
        low = min(0.0, round(outputs.min()))
        high = max(1.0, outputs.max())
        margin = (high - low) / 14
        self._graph.set_range(-limit, limit, low - margin, high + margin)
        self._curve.setData(sums, outputs, pen=pen(style.faint, 2.5))
        guide = (
            ([total, total, -limit], [low - margin, output, output]) if is_activated else ([], [])
        )
        self._guide.setData(*guide, pen=pen(style.muted, 1, Qt.PenStyle.DashLine))
        ends = [output] * is_activated if target is None else [output, target]
        self._gap.setData([total] * len(ends), ends, pen=pen(style.ink, 2))
        brushes = [style.ink, style.card][: len(ends)]
        self._dots.setData(
            [total] * len(ends), ends, size=style.px(10), pen=pen(style.ink, 1.5), brush=brushes
        )


class StepsPanel(Panel):
    """Walks through the stages of one update, in text, a table and two figures."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        stepper = workspace.stepper
        self._chosen: tuple[int, int] | None = None
        self._stages = SegmentedButtons(
            *((f"stage{i}", title) for i, title in enumerate(stage_titles()))
        )
        self._stages.chosen.connect(stepper.set_stage)
        self._back = button("stepBack", tr("Back"), partial(stepper.move, -1))
        forward = with_role(button("stepNext", tr("Next"), partial(stepper.move, 1)), "action")
        self._story = named(label(role="lead", wrap=True), "story")
        content = vbox(
            hbox(self._stages, None), self._story, None, hbox(None, self._back, forward), spacing=4
        )
        self._card = Card("storyCard", tr("Step by step"), "", content)

        self._units = with_role(
            ComboBox("unit", tr("Unit"), 14, tr("The unit whose numbers are shown.")), "small"
        )
        self._units.picked.connect(self._choose_unit)
        self._grid = copyable_table(workspace, "stepTable", tr("The numbers of one update"))
        choosers = (MemberChooser(workspace, "stepMember"), self._units)
        numbers = Card("numbersCard", tr("The numbers"), "", self._grid, *choosers)
        self._diagram, self._curve = Diagram("path"), ActivationPlot()
        diagram = Card("pathCard", tr("Which way does it flow?"), "", self._diagram)
        curve = Card("curveCard", tr("Where does the sum land?"), "", self._curve)
        right = vbox(
            (add_export_actions(diagram, workspace, self._diagram), 1),
            (add_export_actions(curve, workspace, self._curve), 1),
            spacing=10,
        )
        left = vbox((self._card, 45), (numbers, 55), spacing=10)
        self.setLayout(hbox((left, 60), (right, 40), spacing=10))
        self.set_renderers(self._list_units, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self.workspace.stepper.set_active(True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.stepper.set_active(False)

    def _list_units(self, scene: Scene) -> None:
        self._names, self._chosen = scene.unit_names, None
        layers = list(enumerate(self._names[1:]))[::-1]
        self._units.set_options(
            ((i, j), name) for i, names in layers for j, name in enumerate(names)
        )
        self._curve.apply_theme()

    def _choose_unit(self, unit: tuple[int, int]) -> None:
        self._chosen = unit
        self.redraw(self._show)

    def _show(self, scene: Scene) -> None:
        update, stage = scene.update, scene.stage
        with QSignalBlocker(self._stages):
            self._stages.buttons[stage].setChecked(True)
        if update is None:
            self._story.clear()
            self._grid.show_contents(NO_CONTENTS)
            return
        last = len(update.outputs) - 1
        # Unless one was chosen, the output that is most to blame.
        layer, unit = self._chosen or (last, int(np.abs(update.deltas[last]).argmax()))
        self._units.set_value((layer, unit))
        self._back.setEnabled(bool(stage or update.number))
        self._card.set_caption("", update_title(update))
        self._story.setText(narrate(update, stage, layer, unit, self._names[layer + 1][unit]))
        is_activated = stage >= UpdateStage.ACTIVATION
        values = [update.inputs[0][:-1], *update.outputs[:-1], update.outputs[-1] * is_activated]
        matrices = update.after if stage is UpdateStage.UPDATE else update.before
        self._diagram.show_network(DiagramData(self._names, matrices, values))
        self._diagram.show_highlight(None, (layer, unit))
        target = (
            float(update.targets[unit]) if stage >= UpdateStage.ERROR and layer == last else None
        )
        function = partial(update.activate, layer, unit)
        self._curve.show_unit(function, float(update.sums[layer][unit]), is_activated, target)
        self._grid.show_contents(self._numbers(update, stage, layer, unit), widest="-00.000")

    def _numbers(
        self, update: UpdateTrace, stage: UpdateStage, layer: int, unit: int
    ) -> GridContents:
        inputs, before, after = update.inputs[layer], update.before[layer], update.after[layer]
        with np.errstate(all="ignore"):
            old, new = before[:, unit], after[:, unit]
            table = np.column_stack([inputs, old, inputs * old, new - old, new])
        names = source_names(self._names[layer])
        wash = theme.faded(theme.current().ink, 0.07)
        # The sum stands under its parts, unless that would put it out of sight.
        at = len(names) if len(names) < 7 else 0
        names.insert(at, tr("Sum"))

        def cell(i: int, j: int) -> Cell:
            if j >= _COLUMNS_SHOWN.get(stage, 3) or (i == at and j != 2):
                return Cell("")
            value = float(update.sums[layer][unit] if i == at else table[i - (i > at), j])
            return Cell(
                format_small(value, 3) if j != 3 else f"{value:.2g}",
                value,
                wash if j in _FRESH_COLUMNS.get(stage, ()) else None,
            )

        titles = [tr("Input"), tr("× Weight"), tr("= Product"), tr("Change"), tr("New")]
        return GridContents(len(names), titles, cell, names.__getitem__)
