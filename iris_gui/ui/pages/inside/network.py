"""The network diagram's panel, with the buttons that add and remove layers and units."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLabel, QWidget

from iris_gui.analysis.decision_map import make_grid, regression_slice
from iris_gui.analysis.images.projections import weight_images
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training.settings import MAX_LAYERS, MAX_UNITS
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.diagram import Diagram, DiagramData
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.members import MemberChooser
from iris_gui.ui.panels.weight_editing import WeightDrag

NEW_LAYER_UNITS = 2
TILE_SIDE, MAX_TILES = 20, 32


class ShapeButtons(Panel):
    """Plus and minus for the hidden layers, and for the units of each."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._layers = label()
        self._units = hbox(spacing=0)
        self._counts: list[QLabel] = []
        self._fewer, self._more = (
            self._button(f"{name}Layer", sign, tip, partial(self._change_layers, by))
            for name, sign, tip, by in (
                ("remove", "−", tr("Remove a hidden layer"), -1),
                ("add", "+", tr("Add a hidden layer"), 1),
            )
        )
        layers = hbox(
            self._fewer,
            self._layers,
            self._more,
            None,
            MemberChooser(workspace, "wiredMember"),
            spacing=4,
        )
        self.setLayout(vbox(layers, hbox(None, (self._units, 3), None), spacing=2))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        hidden = scene.settings.hidden
        self._layers.setText(tr("Hidden layers: {count}").format(count=len(hidden)))
        self._fewer.setEnabled(bool(hidden))
        self._more.setEnabled(len(hidden) < MAX_LAYERS)
        if len(hidden) != len(self._counts):
            clear_layout(self._units)
            self._counts = [self._add_counter(layer) for layer in range(len(hidden))]
        for count, units in zip(self._counts, hidden, strict=True):
            count.setText(
                tr("Units: {count}").format(count=units) if len(hidden) < 3 else str(units)
            )

    def _add_counter(self, layer: int) -> QLabel:
        count = named(label(role="caption"), f"units{layer}")
        fewer = self._button(
            f"removeUnit{layer}", "−", tr("Remove a unit"), partial(self._change_units, layer, -1)
        )
        more = self._button(
            f"addUnit{layer}", "+", tr("Add a unit"), partial(self._change_units, layer, 1)
        )
        self._units.addWidget(container(hbox(None, fewer, count, more, None, spacing=3)))
        return count

    @staticmethod
    def _button(name: str, sign: str, tip: str, action: partial[None]) -> QWidget:
        return named(with_role(button(name, sign, action, tip), "round"), name, tip)

    def _change_layers(self, by: int) -> None:
        hidden = self.workspace.trainer.settings.hidden
        self.workspace.trainer.reshape(
            hidden[:-1] if by < 0 else (*hidden, hidden[-1] if hidden else NEW_LAYER_UNITS)
        )

    def _change_units(self, layer: int, by: int) -> None:
        hidden = list(self.workspace.trainer.settings.hidden)
        hidden[layer] = min(MAX_UNITS, max(1, hidden[layer] + by))
        self.workspace.trainer.reshape(tuple(hidden))


class NetworkPanel(Panel):
    """The network diagram, with each hidden unit's output drawn as a small map."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = Diagram("diagram")
        self.plot.hovered.connect(workspace.focus.point_at)
        WeightDrag(workspace, self.plot, self.plot.weight_at)
        content = vbox(ShapeButtons(workspace), (self.plot, 1), spacing=2)
        self._card = Card("diagramCard", tr("How is it wired?"), "", content)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot)))
        self.set_renderers(
            self._explain, self._make_tiles, self._show_network, self._show_highlight
        )

    def _explain(self, scene: Scene) -> None:
        feature_slice = regression_slice(scene.split, scene.map_features)
        self._grid = make_grid(scene.split, scene.network.weight_count, feature_slice, TILE_SIDE)
        if len(scene.network.sizes) > 2 and not scene.split.dataset.predicts_letters:  # no map
            caption = tr(
                "Each square is a hidden unit, and shows where it responds. Point at one to "
                "see its line on the map."
            )
        elif scene.run_settings.standardise and scene.split.encoder.is_continuous.all():
            # Or they would seem to contradict the score card's, which are for raw measurements.
            caption = tr(
                "Each line is a weight for a standardised input, where 0 is average. Purple counts "
                "for, and pink against. Drag one."
            )
        else:
            caption = tr(
                "Each line is a weight: the thicker, the more it counts. Purple counts for, "
                "and pink against. Drag one."
            )
        self._card.set_caption(caption)

    def _make_tiles(self, scene: Scene) -> None:
        self._tiles = []
        for outputs in scene.snapshot.model.unit_outputs(self._grid.inputs, scene.member)[:-1]:
            own = np.clip(outputs.T[:MAX_TILES], -1e30, 1e30)
            own = own - 0.5 * (scene.network.hidden_activation == "sigmoid")
            fractions = own / np.maximum(0.5, np.abs(own).max(axis=1, keepdims=True))
            colours = theme.current().weight_colours(fractions, 0.85)
            self._tiles.append(colours.reshape(len(own), -1, self._grid.resolution, 3))

    def _show_network(self, scene: Scene) -> None:
        model = scene.snapshot.model
        inputs = model.encoder.encode(model.checker.mask_missing_codes(scene.values[None]))
        values = [inputs[0, :-1], *(each[0] for each in model.unit_outputs(inputs, scene.member))]
        self.plot.show_network(
            DiagramData(scene.unit_names, model.matrices[scene.member], values, self._tiles)
        )

    def _show_highlight(self, scene: Scene) -> None:
        self.plot.show_highlight(scene.pointed_weight, scene.pointed_unit)


class ImageNetworkPanel(NetworkPanel):
    """For images: each unit of the first hidden layer shows its weights as an image."""

    def _explain(self, scene: Scene) -> None:
        self._card.set_caption(
            tr("Pixels go in on the left. Each line is a weight: purple for, pink against.")
        )

    def _make_tiles(self, scene: Scene) -> None:
        self._tiles = []
        if len(scene.unit_names) > 2:
            model, style = scene.snapshot.model, writing_style(scene.split)
            images = weight_images(model, scene.member, style, MAX_TILES)
            colours = theme.current().weight_colours(images[:, ::-1])  # a tile runs upwards
            self._tiles = [colours, *(colours[:0] for _ in scene.unit_names[3:])]
