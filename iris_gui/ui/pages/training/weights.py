"""Any layer's weights, as a table or a heat map."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedWidget

from iris_gui.formatting import format_fixed, nice_ceiling
from iris_gui.language import tr
from iris_gui.state.focus import WeightIndex
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import layer_names, source_names
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import add_toggle
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, GridContents
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import label, with_role
from iris_gui.ui.pages.training.heat_map import HeatMap
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions, copyable_table
from iris_gui.ui.panels.members import MemberChooser
from iris_gui.ui.panels.weight_editing import WeightDrag, WeightModel, weight_tooltip

MAX_ROWS, MAX_COLUMNS = 14, 3
"""A larger layer starts as a heat map."""
TABLE_TINT = 0.5


class WeightsPanel(Panel):
    """A `WeightsView` on a card of its own."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        view = WeightsView(workspace)
        self.card = Card("weightsCard", tr("What has it learned?"), "", view)
        self.card.menu.addActions(view.actions())
        self.setLayout(vbox(add_export_actions(self.card, workspace, view.views)))


class WeightsView(Panel):
    """Its `actions` belong in the menu of the card that it is on."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._layer = 0
        self._layers = with_role(ComboBox("layer", tr("Layer"), 8), "small")
        self._layers.picked.connect(self._choose_layer)
        model = WeightModel(workspace, lambda: (self._layer, self._is_raw))
        self._grid = copyable_table(workspace, "weightTable", tr("Weights"), model)
        self._grid.setMouseTracking(True)
        self._grid.entered.connect(self._hover)
        self._heat, self.views = HeatMap(), QStackedWidget()
        self._heat.pointed.connect(self._point_at)
        for view in (self._grid.viewport(), self._heat):
            drag = WeightDrag(workspace, view, self._weight_at, lambda: self._is_raw)
            drag.began.connect(self._grid.clearSelection)  # which would hide the weight's colour
        self.views.addWidget(self._grid)
        self.views.addWidget(self._heat)
        self._caption = label(role="caption", wrap=True)
        members = MemberChooser(workspace, "member")
        self.setLayout(vbox(self._caption, (self.views, 1), self._layers, members, spacing=2))
        self._as_heat = add_toggle(self, "showHeatMap", tr("Show as colours"), self._switch)
        self._raw = add_toggle(self, "rawWeights", tr("Weights for raw measurements"), self._switch)
        self.set_renderers(
            self._list_layers,
            self._begin_layer,
            self._show_caption,
            self._show,
            self._show_pointing,
        )

    def _switch(self, is_on: bool) -> None:
        self.redraw(self._show_caption)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _list_layers(self, scene: Scene) -> None:
        self._names, self._layer = scene.unit_names, 0
        self._layers.set_options(enumerate(layer_names(self.workspace.scene.snapshot.model)))
        self._layers.setVisible(len(self._names) > 2)

    def _begin_layer(self, scene: Scene) -> None:
        self._layers.set_value(self._layer)
        rows, columns = map(len, self._names[self._layer : self._layer + 2])
        self._as_heat.blockSignals(True)
        self._as_heat.setChecked(rows > MAX_ROWS or columns > MAX_COLUMNS)
        self._as_heat.blockSignals(False)

    def _show_caption(self, scene: Scene) -> None:
        settings = scene.run_settings
        self._raw.setEnabled(
            not self._layer and settings.standardise and scene.split.encoder.is_linear
        )
        self._is_raw = self._raw.isEnabled() and self._raw.isChecked()
        self.views.setCurrentWidget(self._heat if self._as_heat.isChecked() else self._grid)
        self._sources = source_names(self._names[self._layer])
        if not settings.learn_bias and not self._is_raw:
            self._sources[-1] = tr("{name} (frozen)").format(name=self._sources[-1])
        caption = tr("Weights: what counts for (+) or against (−) an answer. Drag one up or down.")
        if self._is_raw:
            caption = tr("Its weights, for measurements just as they are typed.")
        elif self._as_heat.isChecked():
            caption = tr("Weights: purple counts for, pink against.")
        self._caption.setText(caption)

    def _show(self, scene: Scene) -> None:
        model, style, layer = scene.snapshot.model, theme.current(), self._layer
        matrix = model.matrix(scene.member, layer, self._is_raw)
        sources, targets = self._sources, self._names[layer + 1]
        largest = float(np.abs(matrix).max())
        limit = max(largest, 1e-9) if self._as_heat.isChecked() else max(2.0, nice_ceiling(largest))
        nudges = np.zeros_like(matrix)
        if scene.example and scene.example.weight_deltas is not None:
            nudges = model.network.matrices(scene.example.weight_deltas[scene.member])[layer]
        is_nudged = np.abs(nudges) > np.abs(nudges).max() / 5

        self._heat.show_matrix(matrix, limit, sources, targets)

        def cell(i: int, j: int) -> Cell:
            value = float(matrix[i, j])
            tip = weight_tooltip(sources[i], targets[j], value)
            if is_nudged[i, j]:
                arrow = "▲" if nudges[i, j] > 0 else "▼"
                return Cell(
                    f"{arrow}{format_fixed(value, 2)}", value, QColor(style.flash), tooltip=tip
                )
            colour = QColor(*style.weight_colours(matrix[i, j] / limit, TABLE_TINT).tolist())
            return Cell(format_fixed(value, 2), value, colour, tooltip=tip)

        contents = GridContents(len(sources), targets, cell, sources.__getitem__)
        self._grid.show_contents(contents, widest="▲-0.00")

    def _show_pointing(self, scene: Scene) -> None:
        weight = scene.pointed_weight
        for view in (self._grid, self._heat):
            view.highlight_cell(weight[1:] if weight and weight[0] == self._layer else None)

    def _weight_at(self, point: QPointF) -> WeightIndex | None:
        index = self._grid.indexAt(point.toPoint())
        in_grid = (index.row(), index.column()) if index.isValid() else None
        cell = self._heat.cell_at(point) if self._as_heat.isChecked() else in_grid
        return (self._layer, *cell) if cell else None

    def _hover(self, index: QModelIndex) -> None:
        self._point_at((index.row(), index.column()))

    def _point_at(self, cell: tuple[int, int] | None) -> None:
        self.workspace.focus.point_at((self._layer, *cell) if cell else None)

    def _choose_layer(self, layer: int) -> None:
        self._layer = layer
        self.redraw(self._begin_layer)
