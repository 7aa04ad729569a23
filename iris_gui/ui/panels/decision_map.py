"""The decision map: predictions over a grid of one or two features, with the rows on top."""

import numpy as np

from iris_gui.analysis.decision_map import (
    FeatureSlice,
    axis_range,
    fixed_slice,
    make_grid,
    pre_activations,
    regression_slice,
)
from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.language import tr, truncate
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.tables.dataset import stack_values
from iris_gui.text.names import feature_names, feature_title, target_name
from iris_gui.text.tasks import task_text
from iris_gui.text.verdicts import row_tip
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.contours import region_boundaries
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.legend import Legend, LegendEntry
from iris_gui.ui.kit.scatter import NO_POINTS, Lines, Points, ScatterPlot
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.task_views import task_view

MAX_POINTS, MAX_SELECTED = 600, 250
MAX_RINGS, MAX_RINGS_AT_THE_END = 12, 100
"""With more mistakes than this, their rings would bury the picture."""
_WORK_FOR_POINTS = 20_000_000


class DecisionMapPanel(Panel):
    """With `is_slice`, the axes can be chosen, and other features keep the form's values."""

    plot_type = ScatterPlot
    has_bold_boundary = False

    def __init__(self, workspace: Workspace, is_slice: bool = False) -> None:
        super().__init__(workspace)
        self.shows_cross = self.shows_predictions = self.shows_test_rows = True
        self.shows_unit_lines = False
        """Whether to draw the boundary of every unit in the first hidden layer."""
        self.outlines_test_rows = is_slice
        """Whether to outline them for iris too, which otherwise has its strip of test flowers."""
        self._is_slice, name = is_slice, "slice" if is_slice else "map"
        self.plot = self.plot_type(f"{name}Plot", tr("Map of the answers"))
        self.legend = Legend(3)
        self.plot.point_picked.connect(lambda point: workspace.focus.select(self._rows[[point]]))
        self.plot.dragged.connect(self._move_cross)
        self.plot.point_tooltip = self._describe
        titles = {"mapX": tr("Across"), "mapY": tr("Up")} if is_slice else {}
        self._axes = [
            with_role(ComboBox(key, title, 6, title), "small") for key, title in titles.items()
        ]
        for axis, combo in enumerate(self._axes):
            combo.picked.connect(lambda feature, axis=axis: self._choose(axis, feature))
        image = named(Panel(workspace), name)
        image.setLayout(vbox(self.legend, (self.plot, 1), spacing=0))
        self.content = content = vbox((image, 1), spacing=2)
        if is_slice:
            across, up = self._axes
            content.addLayout(hbox(label("→"), (across, 1), label("↑"), (up, 1), spacing=4))
        self.card = add_export_actions(Card(f"{name}Card", "", "", content), workspace, image)
        self.setLayout(vbox(self.card))
        self.set_renderers(
            self._list_features,
            self._show_rows,
            self._follow_form,
            self._show_predictions,
            self._show_selection,
        )

    def _list_features(self, scene: Scene) -> None:
        for number, combo in enumerate(self._axes):
            answer = [(None, tr("The answer"))] * number  # only the vertical axis can show it
            combo.set_options([*answer, *enumerate(feature_names(scene.split.schema))])

    def _show_rows(self, scene: Scene) -> None:
        split, self._features = scene.split, scene.map_features
        self._split, self._view = split, task_view(split.task(scene.run_settings))
        self._weight_count = scene.network.weight_count * scene.run_settings.members
        max_points = int(np.clip(_WORK_FOR_POINTS // self._weight_count, 24, MAX_POINTS))
        train = sample_positions(len(split.train_rows), max_points)
        test = sample_positions(len(split.test_rows), max_points // 2)
        test = test if self.shows_test_rows else test[:0]
        self._is_sampled = len(train) < len(split.train_rows) or 0 < len(test) < len(
            split.test_rows
        )
        self._rows = np.append(split.train_rows[train], split.test_rows[test])
        self._inputs = np.vstack([split.train.inputs(train), split.test.inputs(test)])
        self._targets = split.dataset.targets[self._rows]
        self._follows_form = self._is_slice and len(split.schema.features) > len(self._features)
        if not self._follows_form:
            self._set_plane(regression_slice(split, self._features))

        axes = [self._axis(feature, axis_range(split, feature)) for feature in self._features]
        axes += [self._view.axis(truncate(target_name(split.schema)))] * (len(axes) == 1)
        self._xy = self._row_coordinates(self._rows)
        for number, axis in enumerate(axes):
            is_feature = number < len(self._features)
            is_whole = is_feature and split.schema.features[self._features[number]].is_integer
            self._xy[:, number] += _jitter(axis, is_whole, len(self._rows), seed=number)
        kinds = self._view.marker_indices(self._targets)
        marks_test = self.outlines_test_rows or not split.schema.is_iris
        self.plot.show_axes(*axes)
        self.plot.show_points(
            Points(self._xy, self._view.markers(), kinds, split.is_test[self._rows] & marks_test)
        )
        steps = [10.0 ** -split.feature_decimals(feature) for feature in self._features]
        self.plot.min_steps = (steps[0], steps[-1])
        self.show_caption(scene)
        for combo, feature in zip(self._axes, [*self._features, None], strict=False):
            combo.set_value(feature)

    def _follow_form(self, scene: Scene) -> None:
        if self._follows_form:
            self._set_plane(fixed_slice(self._features, scene.values))

    def _set_plane(self, plane: FeatureSlice) -> None:
        self._plane, self._grid = plane, make_grid(self._split, self._weight_count, plane)

    def shown_snapshot(self, scene: Scene) -> Snapshot:
        return scene.snapshot

    def _show_predictions(self, scene: Scene) -> None:
        snapshot = self.shown_snapshot(scene)
        if not self.shows_predictions:
            self._predictions = snapshot.model.forward(self._inputs)[1]
            return
        model, grid, style = snapshot.model, self._grid, theme.current()
        view = task_view(model.task)
        outputs, predictions = model.forward(grid.inputs)
        if len(self._features) == 1:
            self.plot.show_background(None)
            self.plot.show_lines(
                "answers", Lines(np.column_stack([grid.points, predictions]), style.ink, 2.5)
            )
        else:
            colours, lines = view.map_background(outputs, predictions, grid.resolution)
            self.plot.show_background(colours)
            pen = (style.ink, 2.5) if self.has_bold_boundary else (style.muted, 1.5)
            self.plot.show_lines("answers", Lines(self._on_axes(lines), *pen))
            if self.shows_unit_lines:
                layers = pre_activations(model, grid, scene.member)[:-1]
                units = [self._boundary(sums) for layer in layers[:1] for sums in layer]
                self.plot.show_lines(
                    "units", Lines(np.vstack(units), style.positive, 1.8) if units else None
                )
        # Each row's own answer, from all of its values, which the picture need not agree with.
        self._predictions = model.forward(self._inputs)[1]
        missed = self._xy[model.task.is_error(self._predictions, self._targets)]
        is_over = snapshot.is_finished_result
        max_rings = MAX_RINGS_AT_THE_END if is_over else MAX_RINGS
        has_rings = len(missed) <= max_rings and scene.is_trained and len(self._features) == 2
        self.plot.show_rings(missed if has_rings else NO_POINTS)
        # Or the rings would seem to contradict a perfect score.
        in_training_only = is_over and len(missed) > 0 and snapshot.score.skill == 1
        ring = tr("training mistake") if in_training_only else tr("mistake")
        is_explained = has_rings and len(missed) and not scene.is_training
        self._show_legend(ring if is_explained else "")

    def _show_selection(self, scene: Scene) -> None:
        model, example = scene.snapshot.model, scene.example
        rows = scene.selected[:MAX_SELECTED]
        cross = self._coordinates(scene.values[None, list(self._features)], scene.prediction.y_pred)
        cross = cross if self.shows_cross else NO_POINTS
        if example:
            prediction_text = truncate(task_text(model.task).format_value(example.prediction), 20)
            self.plot.show_focus(NO_POINTS)
            place = self._row_coordinates(np.array([example.row]))
            self.plot.show_callout(place[0], tr("{answer}?").format(answer=prediction_text))
        else:
            self.plot.cross_colour = self._view.value_marker(scene.prediction.y_pred[0]).colour
            self.plot.show_focus(self._row_coordinates(rows), cross)
            self.plot.show_callout(None)
        line = None
        if (unit := scene.pointed_unit) and len(self._features) == 2:
            sums = pre_activations(model, self._grid, scene.member)[unit[0]][unit[1]]
            line = Lines(self._boundary(sums), theme.current().positive, 4)
        self.plot.show_lines("unit", line)

    def _boundary(self, sums: Floats) -> Numbers:
        """(segments, 4) Where a unit's pre-activations on the grid cross zero."""
        sums = sums.reshape(self._grid.resolution, -1)
        return self._on_axes(region_boundaries(sums > 0, np.abs(sums)))

    def show_caption(self, scene: Scene) -> None:
        title, caption = self._view.map_title(), ""
        if len(self._features) == 1:
            title = tr("What curve does it fit?")
            caption = tr("Dots are real {rows}. The line is its answer.").format(
                rows=self._split.schema.row_noun.plural
            )
        elif self._is_slice and len(self._split.schema.features) > 2:
            title = tr("What if two values change?")
            caption = tr("The colour is its answer if the other values stay as you set them.")
        if not self.shows_predictions:
            title, caption = tr("Where would you draw the line?"), ""
        self.card.set_caption(caption, title)
        self._show_legend("")

    def _show_legend(self, ring: str) -> None:
        """Only what is on the map and is named nowhere else."""
        noun = self._split.schema.row_noun
        is_map = len(self._features) == 2  # on a curve, a dot's height says what its colour does
        has_key_beside = self._split.schema.is_iris and not self._is_slice
        key = self._view.legend_entries()[:6] if is_map and not has_key_beside else []
        if self.shows_cross and not ring:
            key.append(LegendEntry(tr("this one"), "✚"))
        if ring:
            key.append(LegendEntry(ring, "○"))
        if self.shows_test_rows and (self.outlines_test_rows or not has_key_beside):
            key.append(LegendEntry(tr("with an outline: kept for the test")))
        if self._is_sampled:
            key.append(LegendEntry(tr("{rows} drawn").format(rows=noun.counted(len(self._rows)))))
        if has_key_beside:
            key.insert(0, LegendEntry(tr("Colour: its answer")))
        if key != self.legend.entries:
            self.legend.show_entries(key)

    def _axis(self, feature: int, span: tuple[float, float]) -> Axis:
        schema = self._split.schema
        spec = schema.features[feature]
        title = feature_title(schema, feature)
        if isinstance(spec, TemporalSpec | ChecklistSpec):
            return Axis(title, *span, own_ticks=spec.ticks)
        return Axis(title, *span, spec.categories, spec.is_percentage)

    def _row_coordinates(self, rows: Indices) -> Numbers:
        dataset = self._split.dataset
        shown = [dataset.features[feature] for feature in self._features]
        return self._coordinates(stack_values(shown, rows), dataset.targets[rows])

    def _coordinates(self, values: Numbers, heights: Numbers) -> Numbers:
        """Plot coordinates for feature values. Missing values are drawn where they are imputed."""
        typical = self._split.encoder.typical_values[list(self._features)]
        places = np.where(np.isnan(values), typical, values)
        return np.asarray(np.nan_to_num(np.column_stack([places, heights])[:, :2]))

    def _on_axes(self, segments: Numbers) -> Numbers:
        low, high = np.tile(np.transpose(self._grid.spans), 2)
        return np.asarray(low + segments * (high - low))

    def _describe(self, point: int) -> str:
        snapshot = self.workspace.scene.snapshot
        return row_tip(snapshot, int(self._rows[point]), float(self._predictions[point]))

    def _move_cross(self, x: float, y: float) -> None:
        place = np.array([[x, y][: len(self._features)]])
        values = self._plane.values_at(self._split, place)[0].tolist()
        moved = self._features if self._is_slice else range(len(values))
        self.workspace.focus.set_values(
            {f: round(values[f], self._split.feature_decimals(f)) + 0.0 for f in moved}
        )

    def _choose(self, axis: int, feature: int | None) -> None:
        pair: list[int | None] = [*self._features, None][:2]
        if pair[1 - axis] == feature:
            pair.reverse()
        pair[axis] = feature
        self.workspace.focus.choose_map_features(tuple(each for each in pair if each is not None))


def _jitter(axis: Axis, is_whole: bool, count: int, seed: int) -> Numbers:
    """Offsets that part rows with the same category or small whole number, within the margin."""
    span = axis.high - axis.low
    reach = 0.3 if axis.categories else min(0.3, span / 14) if is_whole and span < 40 else 0
    return np.random.default_rng(seed).uniform(-reach, reach, count)
