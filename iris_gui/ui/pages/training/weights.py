"""What has it learned? The weights as a table, or a heat map, or summed up by column."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedWidget

from iris_gui.analysis.column_weights import weight_fractions
from iris_gui.analysis.split_summary import summarise_split
from iris_gui.formatting import format_fixed, nice_ceiling
from iris_gui.language import tr
from iris_gui.notes import Problem, note
from iris_gui.state.focus import WeightIndex
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.cells import parse_typed_number
from iris_gui.text.names import feature_names, layer_names, source_names
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, GridContents, GridModel, Index, Role
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import container, vbox
from iris_gui.ui.kit.text import with_role
from iris_gui.ui.pages.training.column_bars import ColumnBars
from iris_gui.ui.pages.training.heat_map import HeatMap
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions, copyable_table
from iris_gui.ui.panels.members import MemberChooser
from iris_gui.ui.panels.weight_drag import WeightDrag

MAX_ROWS, MAX_COLUMNS = 14, 2
"""A larger layer starts as a heat map."""
MAX_READABLE = 120
"""A first layer with more weights starts as a bar for each column."""
TABLE_TINT = 0.5
LARGEST_EDIT = 1e9


class _WeightModel(GridModel):
    def __init__(self, can_edit: Callable[[], bool], edit: Callable[[int, int, str], None]) -> None:
        super().__init__()
        self._can_edit, self._edit = can_edit, edit

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self._can_edit() else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if self._can_edit() and str(value) != self.data(index, Role.EditRole):
            self._edit(index.row(), index.column(), str(value))
        return True


class WeightsPanel(Panel):
    def __init__(self, workspace: Workspace, sums_up: bool = True) -> None:
        super().__init__(workspace)
        self._sums_up = sums_up
        self._layer = 0
        self._layers = with_role(ComboBox("layer", tr("Layer"), 8), "small")
        self._layers.picked.connect(self._choose_layer)
        model = _WeightModel(lambda: not workspace.trainer.is_training, self._edit)
        self._grid = copyable_table(workspace, "weightTable", tr("Weights"), model)
        self._grid.setMouseTracking(True)
        self._grid.entered.connect(self._hover)
        self._heat, self._bars, self._views = HeatMap(), ColumnBars(), QStackedWidget()
        self._heat.pointed.connect(self._point_at)
        for view in (self._grid.viewport(), self._heat):
            drag = WeightDrag(workspace, view, self._weight_at, lambda: self._is_raw)
            drag.began.connect(self._grid.clearSelection)  # which would hide the weight's colour
        self._views.addWidget(self._grid)
        self._views.addWidget(self._heat)
        self._views.addWidget(self._bars)
        self._choosers = container(
            vbox(self._layers, MemberChooser(workspace, "member"), spacing=2)
        )
        content = vbox((self._views, 1), self._choosers, spacing=2)
        self._card = card = Card("weightsCard", tr("What has it learned?"), "", content)

        def redraw(on: bool) -> None:
            self.redraw(self._show_caption)

        self._in_full = card.add_menu_toggle("everyWeight", tr("Show every weight"), redraw)
        self._as_heat = card.add_menu_toggle("showHeatMap", tr("Show as colours"), redraw)
        self._raw = card.add_menu_toggle("rawWeights", tr("Weights for raw measurements"), redraw)
        self.setLayout(vbox(add_export_actions(card, workspace, self._views)))
        self.set_renderers(
            self._list_layers,
            self._begin_layer,
            self._show_caption,
            self._show,
            self._show_pointing,
        )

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
        is_dense = math.prod(scene.network.shapes[0]) > MAX_READABLE
        self._is_summed_up = is_dense and self._sums_up and not self._in_full.isChecked()
        self._in_full.setVisible(is_dense and self._sums_up)
        for each in (self._as_heat, self._raw, self._choosers):
            each.setVisible(not self._is_summed_up)
        view = self._heat if self._as_heat.isChecked() else self._grid
        self._views.setCurrentWidget(self._bars if self._is_summed_up else view)
        self._sources = source_names(self._names[self._layer])
        if not settings.learn_bias and not self._is_raw:
            self._sources[-1] = tr("Head start (frozen)")
        caption = tr("Weights: what counts for (+) or against (−) an answer. Drag one up or down.")
        if self._is_summed_up:
            self._spreads = summarise_split(scene.split).input_stds
            self._columns = feature_names(scene.split.schema)
            caption = tr("How much weight it gives each column. The menu shows every weight.")
        elif self._is_raw:
            caption = tr("Its weights, for measurements just as they are typed.")
        elif self._as_heat.isChecked() and is_dense:
            caption = tr("Weights: purple counts for, pink against.")
        self._card.set_caption(caption)

    def _show(self, scene: Scene) -> None:
        model, look, layer = scene.snapshot.model, theme.current(), self._layer
        if self._is_summed_up:
            self._bars.show_shares(self._columns, weight_fractions(model, self._spreads))
        matrix = model.matrix(scene.member, layer, self._is_raw)
        sources, targets = self._sources, self._names[layer + 1]
        largest = float(np.abs(matrix).max())
        limit = max(largest, 1e-9) if self._as_heat.isChecked() else max(2.0, nice_ceiling(largest))
        nudges = np.zeros_like(matrix)
        if scene.example and scene.example.weight_deltas is not None:
            nudges = model.network.matrices(scene.example.weight_deltas[scene.member])[layer]
        felt = np.abs(nudges) > np.abs(nudges).max() / 5
        hint = tr("Drag it up or down, or double-click to type.")

        self._heat.show_matrix(matrix, limit, sources, targets)

        def cell(i: int, j: int) -> Cell:
            value = float(matrix[i, j])
            tip = f"{sources[i]} → {targets[j]}\n{value!r}\n{hint}"
            if felt[i, j]:
                arrow = "▲" if nudges[i, j] > 0 else "▼"
                return Cell(
                    f"{arrow}{format_fixed(value, 2)}", value, QColor(look.flash), tooltip=tip
                )
            colour = QColor(*look.weight_colours(matrix[i, j] / limit, TABLE_TINT).tolist())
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

    def _edit(self, i: int, j: int, text: str) -> None:
        value, scene = parse_typed_number(text), self.workspace.scene
        if value is None or abs(value) > LARGEST_EDIT:
            problem = note(
                Problem.BAD_SETTING, setting="weight", low=-LARGEST_EDIT, high=LARGEST_EDIT
            )
            self.workspace.messages.show_problem(problem)
            return
        model, weight = scene.snapshot.model, (self._layer, i, j)
        weights = model.weights_with(scene.member, weight, value, self._is_raw)
        self.workspace.run_editor.set_weights(weights)
