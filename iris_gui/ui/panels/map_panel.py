"""The decision map: predictions over a grid of one or two features, with the rows on top."""

import numpy as np

from iris_gui.analysis.decision_map import (
    Plane,
    held_plane,
    make_grid,
    span_of,
    typical_plane,
    unit_sums,
)
from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.language import listed, shortened, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import values_of
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.contours import borders
from iris_gui.ui.kit.inputs import Combo
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.legend import Entry, Legend
from iris_gui.ui.kit.scatter import NOWHERE, Lines, Points, ScatterPlot
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.ui.task_views import view_of
from iris_gui.words.names import feature_name, feature_names, feature_title, target_name
from iris_gui.words.verdicts import row_tip

MOST_POINTS, MOST_SELECTED = 600, 250
MOST_RINGS, MOST_RINGS_AT_THE_END = 12, 100
"""With more mistakes than this, their rings would bury the picture."""
_WORK_FOR_POINTS = 20_000_000


class MapPanel(Panel):
    """With `is_slice`, the axes can be chosen, and other features keep the form's values."""

    plot_type = ScatterPlot

    def __init__(self, workspace: Workspace, in_detail: bool = False) -> None:
        super().__init__(workspace)
        self.shows_cross = self.shows_answers = True
        self._in_detail, name = in_detail, "slice" if in_detail else "map"
        self.plot = self.plot_type(f"{name}Plot", tr("Map of the answers"))
        self.legend = Legend(3)
        self.plot.point_picked.connect(lambda point: workspace.focus.select(self._rows[[point]]))
        self.plot.dragged.connect(self._move_cross)
        self.plot.describe = self._describe
        self._held = named(label(role="caption", wrap=True), "held")
        titles = {"mapX": tr("Across"), "mapY": tr("Up")} if in_detail else {}
        self._axes = [
            with_role(Combo(key, title, 6, title), "small") for key, title in titles.items()
        ]
        for axis, combo in enumerate(self._axes):
            combo.picked.connect(lambda feature, axis=axis: self._choose(axis, feature))
        picture = named(Panel(workspace), name)
        picture.setLayout(vbox(self.legend, (self.plot, 1), spacing=0))
        self.content = content = vbox((picture, 1), spacing=2)
        if in_detail:
            across, up = self._axes
            content.addLayout(hbox(label("→"), (across, 1), label("↑"), (up, 1), spacing=4))
            content.addWidget(self._held)
        self.card = with_exports(Card(f"{name}Card", "", "", content), workspace, picture)
        self.setLayout(vbox(self.card))
        self.follow(
            self._list_features,
            self._show_rows,
            self._make_grid,
            self._show_answers,
            self._show_pointing,
        )

    def _list_features(self, scene: Scene) -> None:
        for number, combo in enumerate(self._axes):
            answer = [(None, tr("The answer"))] * number  # only the vertical axis can show it
            combo.fill([*answer, *enumerate(feature_names(scene.split.outline))])

    def _show_rows(self, scene: Scene) -> None:
        split, self._features = scene.split, scene.map_features
        self._split, self._view = split, view_of(split.task(scene.run_settings))
        self._weight_count = scene.network.weight_count * scene.run_settings.members
        most = int(np.clip(_WORK_FOR_POINTS // self._weight_count, 24, MOST_POINTS))
        train = sample_positions(len(split.train_rows), most)
        test = sample_positions(len(split.test_rows), most // 2)
        self._rows = np.append(split.train_rows[train], split.test_rows[test])
        self._inputs = np.vstack([split.train.inputs(train), split.test.inputs(test)])
        self._targets = split.dataset.targets[self._rows]
        self._follows_form = self._in_detail and len(split.outline.features) > len(self._features)
        if not self._follows_form:
            self._lay_grid(typical_plane(split, self._features))

        axes = [self._axis(feature, span_of(split, feature)) for feature in self._features]
        axes += [self._view.axis(shortened(target_name(split.outline)))] * (len(axes) == 1)
        self._xy = self._places_of(self._rows)
        for number, axis in enumerate(axes):
            is_whole = (
                number < len(self._features)
                and split.outline.features[self._features[number]].is_whole
            )
            if axis.words or (is_whole and axis.high - axis.low < 40):  # or the rows would coincide
                self._xy[:, number] += np.random.default_rng(number).uniform(
                    -0.3, 0.3, len(self._rows)
                )
        kinds = self._view.mark_indices(self._targets)
        self.plot.show_axes(*axes)
        self.plot.show_points(
            Points(self._xy, self._view.marks(), kinds, split.is_test[self._rows])
        )
        steps = [10.0 ** -split.decimals_of(feature) for feature in self._features]
        self.plot.least_steps = (steps[0], steps[-1])
        self.explain(scene)
        for combo, feature in zip(self._axes, [*self._features, None], strict=False):
            combo.show_value(feature)

    def _make_grid(self, scene: Scene) -> None:
        outline = self._split.outline
        if self._follows_form:
            self._lay_grid(held_plane(self._features, scene.values))
        others = [i for i in range(len(outline.features)) if i not in self._features]
        held = (
            shortened(feature_name(outline, i), 20)
            + " = "
            + (outline.features[i].text_of(self._plane.base[i]) or "?")
            for i in others[:2]
        )
        text = tr("As you set them: {values}").format(values=listed(held, 2, len(others)))
        self._held.setText(text if others else "")

    def _lay_grid(self, plane: Plane) -> None:
        self._plane, self._grid = plane, make_grid(self._split, self._weight_count, plane)

    def _show_answers(self, scene: Scene) -> None:
        if not self.shows_answers:
            self._answers = scene.snapshot.model.respond(self._inputs)[1]
            return
        model, grid, look = scene.snapshot.model, self._grid, theme.current()
        view = view_of(model.task)
        outputs, predictions = model.respond(grid.inputs)
        if len(self._features) == 1:
            self.plot.show_ground(None)
            self.plot.show_lines(
                "answers", Lines(np.column_stack([grid.places, predictions]), look.ink, 2.5)
            )
        else:
            colours, lines = view.ground(outputs, predictions, grid.side)
            self.plot.show_ground(colours)
            self.plot.show_lines("answers", Lines(self._on_axes(lines), look.muted))
        # Each row's own answer, from all of its values, which the picture need not agree with.
        self._answers = model.respond(self._inputs)[1]
        missed = self._xy[model.task.misses(self._answers, self._targets)]
        is_over = scene.snapshot.is_result and scene.snapshot.run.is_finished
        most = MOST_RINGS_AT_THE_END if is_over else MOST_RINGS
        has_rings = len(missed) <= most and scene.is_trained and len(self._features) == 2
        self.plot.show_rings(missed if has_rings else NOWHERE)
        # Or the rings would seem to contradict a perfect score.
        in_training_only = is_over and len(missed) > 0 and scene.snapshot.score.merit == 1
        self._show_key(tr("training mistake") if in_training_only else tr("mistake"))

    def _show_pointing(self, scene: Scene) -> None:
        model, example = scene.snapshot.model, scene.example
        rows = scene.selected[:MOST_SELECTED]
        cross = self._places(scene.values[None, list(self._features)], scene.answer.predictions)
        cross = cross if self.shows_cross else NOWHERE
        if example:
            guess = shortened(model.task.text_of(example.guess), 20)
            self.plot.show_focus(NOWHERE)
            place = self._places_of(np.array([example.row]))
            self.plot.show_callout(place[0], tr("{answer}?").format(answer=guess))
        else:
            self.plot.cross_colour = self._view.mark_of(scene.answer.predictions[0]).colour
            self.plot.show_focus(self._places_of(rows), cross)
            self.plot.show_callout(None)
        line = None
        if (unit := scene.pointed_unit) and len(self._features) == 2:
            sums = unit_sums(model, self._grid, scene.member)[unit[0]][unit[1]].reshape(
                self._grid.side, -1
            )
            line = Lines(
                self._on_axes(borders(sums > 0, np.abs(sums))), theme.current().positive, 4
            )
        self.plot.show_lines("unit", line)

    def explain(self, scene: Scene) -> None:
        outline = self._split.outline
        title, caption = self._view.map_texts(outline.is_iris, len(outline.features) <= 2)
        if len(self._features) == 1:
            title = tr("What curve does it fit?")
            caption = tr("Dots are real rows. The line is its answer.")
        elif self._in_detail and len(outline.features) > 2:
            title = tr("What if two values change?")
            caption = tr("The colour is its answer if the other values stay as you set them.")
        if not self.shows_answers:
            title, caption = tr("Where would you draw the line?"), ""
        self.card.explain(caption, title)
        self._show_key(tr("mistake"))

    def _show_key(self, ring: str) -> None:
        is_map = len(self._features) == 2  # on a curve, a dot's height says what its colour does
        has_key_above = self._split.outline.is_iris and not self._in_detail
        key = self._view.key()[:6] if is_map and not has_key_above else []
        if self.shows_cross:
            key.append(Entry(tr("yours"), "✚"))
        if is_map and self.shows_answers:
            key.append(Entry(ring, "○"))
        key.append(Entry(tr("outlined: test")))
        if len(self._rows) < len(self._split.dataset.rows):
            key.append(Entry(tr("{count:,} rows drawn").format(count=len(self._rows))))
        if key != self.legend.entries:
            self.legend.show_entries(key)

    def _axis(self, feature: int, span: tuple[float, float]) -> Axis:
        outline = self._split.outline
        heading = outline.features[feature]
        return Axis(feature_title(outline, feature), *span, heading.words, heading.is_percentage)

    def _places_of(self, rows: Indices) -> Numbers:
        dataset = self._split.dataset
        shown = [dataset.features[feature] for feature in self._features]
        return self._places(values_of(shown, rows), dataset.targets[rows])

    def _places(self, values: Numbers, heights: Numbers) -> Numbers:
        """Plot coordinates for feature values. Missing values are drawn where they are imputed."""
        typical = self._split.encoder.typical[list(self._features)]
        places = np.where(np.isnan(values), typical, values)
        return np.asarray(np.nan_to_num(np.column_stack([places, heights])[:, :2]))

    def _on_axes(self, segments: Numbers) -> Numbers:
        low, high = np.tile(np.transpose(self._grid.spans), 2)
        return np.asarray(low + segments * (high - low))

    def _describe(self, point: int) -> str:
        snapshot = self.workspace.scene.snapshot
        return row_tip(snapshot, int(self._rows[point]), float(self._answers[point]))

    def _move_cross(self, x: float, y: float) -> None:
        place = np.array([[x, y][: len(self._features)]])
        values = self._plane.values_at(self._split, place)[0].tolist()
        moved = self._features if self._in_detail else range(len(values))
        self.workspace.focus.enter(
            {f: round(values[f], self._split.decimals_of(f)) + 0.0 for f in moved}
        )

    def _choose(self, axis: int, feature: int | None) -> None:
        pair: list[int | None] = [*self._features, None][:2]
        if pair[1 - axis] == feature:
            pair.reverse()
        pair[axis] = feature
        self.workspace.focus.choose_map_features(tuple(each for each in pair if each is not None))
