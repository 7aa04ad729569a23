"""How is it wired? The diagram, with each hidden unit as a small map."""

import numpy as np

from iris_gui.analysis.decision_map import make_grid, typical_plane
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.pages.inside.diagram import Diagram, Wiring
from iris_gui.ui.pages.inside.shape_buttons import ShapeButtons
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.ui.panels.weight_drag import WeightDrag

TILE_SIDE, MOST_TILES = 20, 32


class NetworkPanel(Panel):
    """The network diagram, with each hidden unit's output drawn as a small map."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = Diagram("diagram")
        self.plot.pointed.connect(workspace.focus.point_at)
        WeightDrag(workspace, self.plot, self.plot.weight_at)
        content = vbox(ShapeButtons(workspace), (self.plot, 1), spacing=2)
        self._card = Card("diagramCard", tr("How is it wired?"), "", content)
        self.setLayout(vbox(with_exports(self._card, workspace, self.plot)))
        self.follow(self._explain, self._make_tiles, self._show_wiring, self._show_pointing)

    def _explain(self, scene: Scene) -> None:
        plane = typical_plane(scene.split, scene.map_features)
        self._grid = make_grid(scene.split, scene.network.weight_count, plane, TILE_SIDE)
        self._card.explain(
            tr(
                "Each square is a hidden unit, and shows where it responds. Point at one to "
                "see its line on the map."
            )
            if len(scene.network.sizes) > 2
            else tr(
                "Each line is a weight: the thicker, the more it counts. Purple counts for, "
                "and pink against. Drag one."
            )
        )

    def _make_tiles(self, scene: Scene) -> None:
        self._tiles = []
        for outputs in scene.snapshot.model.unit_outputs(self._grid.inputs, scene.member)[:-1]:
            own = np.clip(outputs.T[:MOST_TILES], -1e30, 1e30)
            own = own - 0.5 * (scene.network.hidden_activation == "sigmoid")
            shares = own / np.maximum(0.5, np.abs(own).max(axis=1, keepdims=True))
            colours = theme.current().weight_colours(shares, 0.85)
            self._tiles.append(colours.reshape(len(own), -1, self._grid.side, 3))

    def _show_wiring(self, scene: Scene) -> None:
        model = scene.snapshot.model
        inputs = model.encoder.encode(model.checker.without_codes(scene.values[None]))
        values = [inputs[0, :-1], *(each[0] for each in model.unit_outputs(inputs, scene.member))]
        self.plot.show_wiring(
            Wiring(scene.unit_names, model.matrices[scene.member], values, self._tiles)
        )

    def _show_pointing(self, scene: Scene) -> None:
        self.plot.show_pointing(scene.pointed_weight, scene.pointed_unit)
