"""Buttons that add hidden layers and units, and take them away."""

from functools import partial

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training.settings import MAX_LAYERS, MAX_UNITS
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import empty, hbox, holding, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.members import MemberChooser

NEW_LAYER_UNITS = 2


class ShapeButtons(Panel):
    """Plus and minus for the hidden layers, and for the units of each."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._layers = label()
        self._units = hbox(spacing=0)
        self._counts: list[QWidget] = []
        self._fewer, self._more = (
            self._button(f"{name}Layer", sign, tip, partial(self._change_layers, by))
            for name, sign, tip, by in (
                ("remove", "−", tr("Remove a hidden layer"), -1),
                ("add", "+", tr("Add a hidden layer"), 1),
            )
        )
        layers = hbox(
            self._fewer,
            self._more,
            self._layers,
            None,
            MemberChooser(workspace, "wiredMember"),
            spacing=4,
        )
        self.setLayout(vbox(layers, hbox(None, (self._units, 3), None), spacing=2))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        hidden = scene.settings.hidden
        self._layers.setText(tr("Hidden layers: {count}").format(count=len(hidden)))
        self._fewer.setEnabled(bool(hidden))
        self._more.setEnabled(len(hidden) < MAX_LAYERS)
        if len(hidden) != len(self._counts):
            empty(self._units)
            self._counts = [self._add_counter(layer) for layer in range(len(hidden))]
        for count, units in zip(self._counts, hidden, strict=True):
            count.setProperty(
                "text", tr("Units: {count}").format(count=units) if len(hidden) < 3 else str(units)
            )

    def _add_counter(self, layer: int) -> QWidget:
        count = named(label(role="caption"), f"units{layer}")
        fewer = self._button(
            f"removeUnit{layer}", "−", tr("Remove a unit"), partial(self._change_units, layer, -1)
        )
        more = self._button(
            f"addUnit{layer}", "+", tr("Add a unit"), partial(self._change_units, layer, 1)
        )
        self._units.addWidget(holding(hbox(None, fewer, count, more, None, spacing=3)))
        return count

    @staticmethod
    def _button(name: str, sign: str, tip: str, action: partial[None]) -> QWidget:
        return named(with_role(button(name, sign, action, tip), "round"), name, tip)

    def _change_layers(self, by: int) -> None:
        hidden = self.workspace.document.settings.hidden
        self.workspace.trainer.reshape(
            hidden[:-1] if by < 0 else (*hidden, hidden[-1] if hidden else NEW_LAYER_UNITS)
        )

    def _change_units(self, layer: int, by: int) -> None:
        hidden = list(self.workspace.document.settings.hidden)
        hidden[layer] = min(MAX_UNITS, max(1, hidden[layer] + by))
        self.workspace.trainer.reshape(tuple(hidden))
