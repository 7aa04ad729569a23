"""Step by step: one training row, forward and back, in real numbers."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QShowEvent

from iris_gui.analysis.walkthrough import Update
from iris_gui.language import tr
from iris_gui.numerals import fine
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import Choice, button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, Contents
from iris_gui.ui.kit.inputs import Combo
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.pages.inside.activation_plot import ActivationPlot
from iris_gui.ui.pages.inside.diagram import Diagram, Wiring
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import copyable_grid, with_exports
from iris_gui.ui.panels.members import MemberChooser
from iris_gui.words.names import source_names
from iris_gui.words.narration import Stage, narrate, stage_titles, update_title

_COLUMNS_SHOWN = {Stage.INPUTS: 1, Stage.UPDATE: 5}
_FRESH_COLUMNS = {Stage.INPUTS: (0,), Stage.SUM: (1, 2), Stage.UPDATE: (3, 4)}


class StepsPanel(Panel):
    """Walks through the stages of one update, in text, a table and two figures."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        stepper = workspace.stepper
        self._chosen: tuple[int, int] | None = None
        self._stages = Choice(*((f"stage{i}", title) for i, title in enumerate(stage_titles())))
        self._stages.chosen.connect(stepper.set_stage)
        self._back = button("stepBack", tr("Back"), partial(stepper.move, -1))
        forward = with_role(button("stepNext", tr("Next"), partial(stepper.move, 1)), "action")
        self._story = named(label(role="lead", wrap=True), "story")
        content = vbox(
            hbox(self._stages, None), self._story, None, hbox(None, self._back, forward), spacing=4
        )
        self._card = Card("storyCard", tr("Step by step"), "", content)

        self._units = with_role(
            Combo("unit", tr("Unit"), 14, tr("The unit whose numbers are shown.")), "small"
        )
        self._units.picked.connect(self._choose_unit)
        self._grid = copyable_grid(workspace, "stepTable", tr("The numbers of one update"))
        choosers = (MemberChooser(workspace, "stepMember"), self._units)
        numbers = Card("numbersCard", tr("The numbers"), "", self._grid, *choosers)
        self._diagram, self._curve = Diagram("path"), ActivationPlot()
        diagram = Card("pathCard", tr("Which way does it flow?"), "", self._diagram)
        curve = Card("curveCard", tr("Where does the sum land?"), "", self._curve)
        right = vbox(
            (with_exports(diagram, workspace, self._diagram), 1),
            (with_exports(curve, workspace, self._curve), 1),
            spacing=10,
        )
        left = vbox((self._card, 45), (numbers, 55), spacing=10)
        self.setLayout(hbox((left, 60), (right, 40), spacing=10))
        self.follow(self._list_units, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self.workspace.stepper.want(True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.stepper.want(False)

    def _list_units(self, scene: Scene) -> None:
        self._names, self._chosen = scene.unit_names, None
        layers = list(enumerate(self._names[1:]))[::-1]
        self._units.fill(((i, j), name) for i, names in layers for j, name in enumerate(names))
        self._curve.dress()

    def _choose_unit(self, unit: tuple[int, int]) -> None:
        self._chosen = unit
        self.redraw(self._show)

    def _show(self, scene: Scene) -> None:
        update, stage = scene.update, scene.stage
        with QSignalBlocker(self._stages):
            self._stages.buttons[stage].setChecked(True)
        if update is None:
            self._story.clear()
            self._grid.show_contents(Contents(0, (), lambda i, j: Cell("")))
            return
        last = len(update.outputs) - 1
        # Unless one was chosen, the output that is most to blame.
        layer, unit = self._chosen or (last, int(np.abs(update.deltas[last]).argmax()))
        self._units.show_value((layer, unit))
        self._back.setEnabled(bool(stage or update.number))
        self._card.explain("", update_title(update))
        self._story.setText(narrate(update, stage, layer, unit, self._names[layer + 1][unit]))
        has_landed = stage >= Stage.SQUASH
        values = [update.inputs[0][:-1], *update.outputs[:-1], update.outputs[-1] * has_landed]
        matrices = update.after if stage is Stage.UPDATE else update.before
        self._diagram.show_wiring(Wiring(self._names, matrices, values))
        self._diagram.show_pointing(None, (layer, unit))
        ideal = float(update.ideal[unit]) if stage >= Stage.ERROR and layer == last else None
        function = partial(update.outputs_for, layer, unit)
        self._curve.show_unit(function, float(update.sums[layer][unit]), has_landed, ideal)
        self._grid.show_contents(self._numbers(update, stage, layer, unit), widest="-00.000")

    def _numbers(self, update: Update, stage: Stage, layer: int, unit: int) -> Contents:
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
                fine(value, 3) if j != 3 else f"{value:.2g}",
                value,
                wash if j in _FRESH_COLUMNS.get(stage, ()) else None,
            )

        titles = [tr("Input"), tr("× Weight"), tr("= Product"), tr("Change"), tr("New")]
        return Contents(len(names), titles, cell, names.__getitem__)
