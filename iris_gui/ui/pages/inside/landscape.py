"""The loss landscape over two weights, with a ball at their present values."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPen

from iris_gui.analysis.experiments.rate_sweep import RateVerdict
from iris_gui.analysis.landscape import (
    MAX_WEIGHTS,
    LossLandscape,
    default_pair,
    make_landscape,
    weight_trajectory,
)
from iris_gui.arrays import Numbers
from iris_gui.formatting import format_fixed, nice_ceiling
from iris_gui.language import tr, truncate
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import source_name
from iris_gui.text.setting_names import run_names, setting_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.buttons import SegmentedButtons, add_toggle
from iris_gui.ui.kit.canvas import CENTRE, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.contours import region_boundaries
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.legend import Legend, LegendEntry
from iris_gui.ui.kit.scatter import NO_POINTS, Lines, ScatterPlot
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions

MIN_LIMIT, MAX_LISTED, MAX_TRAILS = 5.0, 500, 4
_CONTOURS = np.array([0.04, 0.12, 0.25, 0.45, 0.7])
"""As fractions of the way from the lowest error to the highest."""


class _LandscapePlot(ScatterPlot):
    """A scatter plot whose crosshair is a ball, and whose trails may be labelled."""

    trail_labels: Sequence[tuple[str, Lines]] = ()
    """Named at their ends, below and above in turn, and with a dot at every step."""

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self.axes is None:
            return
        style = painter.style
        painter.set_font_size(14, bold=True)
        for _, trail in reversed(self.trail_labels):
            painter.set_stroke(style.card, 0.8)
            painter.setBrush(QColor(trail.colour))
            steps = trail.coordinates[~self.axes.overshoot(trail.coordinates).any(axis=1)]
            for x, y in self.axes.to_pixels(steps).tolist():
                painter.drawEllipse(QPointF(x, y), style.px(4), style.px(4))
        for number, (name, trail) in enumerate(self.trail_labels):
            end = QPointF(*self.axes.to_clipped_pixels(trail.coordinates[-1]))
            box = QRectF(0, 0, painter.text_width(name) + style.px(12), style.px(22))
            offset = QPointF(box.width() / 2, style.px(22))
            box.moveCenter(end - offset if number % 2 else end + offset)
            box.moveLeft(max(box.left(), 1))
            box.moveRight(min(box.right(), self.width() - 1))
            painter.set_stroke(trail.colour, 1.5)
            painter.setBrush(QColor(trail.colour))
            painter.drawEllipse(end, style.px(6), style.px(6))
            painter.setBrush(QColor(style.card))
            painter.drawRoundedRect(box, 5, 5)
            painter.draw_text(box, name, CENTRE, style.ink)

    def draw_cross(self, painter: Painter, x: float, y: float) -> None:
        painter.set_stroke(painter.style.card, 2)
        painter.setBrush(QColor(painter.style.ink))
        painter.drawEllipse(QPointF(x, y), painter.style.px(8), painter.style.px(8))


class LandscapePanel(Panel):
    """A contour plot of the loss, with trajectories. Dragging the ball edits the weights."""

    def __init__(self, workspace: Workspace, offers_trails: bool = True) -> None:
        super().__init__(workspace)
        self.plot = _LandscapePlot("landscapePlot", tr("Error landscape"))
        self._legend = Legend(2)
        self.labels_trails = False
        """Whether trails are named on the plot, which must then be large, or in the legend."""
        self._drag = object()
        self.plot.dragged.connect(self._move_ball)
        self.plot.released.connect(self._end_drag)
        self._axes = [
            with_role(ComboBox(name, title, 4, title), "small")
            for name, title in (("landscapeX", tr("Across")), ("landscapeY", tr("Up")))
        ]
        for axis, combo in enumerate(self._axes):
            combo.picked.connect(lambda position, axis=axis: self._choose(axis, position))
        self._trails = SegmentedButtons(
            ("trailsOfRuns", tr("Your runs")), ("trailsOfRates", tr("Three learning rates"))
        )
        self._trails.chosen.connect(lambda: self.redraw(self._show_trails))
        self._slice = named(label(role="caption", wrap=True), "sliceNote")
        figure = named(Panel(workspace), "landscape")
        figure.setLayout(vbox(self._legend, (self.plot, 1), spacing=0))
        across, up = self._axes
        self._choosers = container(
            vbox(hbox(label("→"), (across, 1)), hbox(label("↑"), (up, 1)), spacing=2)
        )
        trails = container(hbox(label(tr("Trails of:"), "caption"), self._trails, None, spacing=4))
        self._card = Card(
            "landscapeCard",
            tr("Which way is downhill?"),
            tr("Grey is high error. Drag the ball anywhere. Training rolls it down."),
            vbox(trails, (figure, 1), self._choosers, self._slice, spacing=2),
        )
        self._choosers.hide()
        trails.setVisible(offers_trails)
        add_toggle(
            self._card.menu, "otherWeights", tr("Choose the two weights"), self._choosers.setVisible
        )
        self.setLayout(vbox(add_export_actions(self._card, workspace, figure)))
        self._listed_for: object = None
        self.set_renderers(self._list_weights, self._show_surface, self._show_trails)

    def show_rate_trails(self, on: bool) -> None:
        self._trails.buttons[on].setChecked(True)

    def _list_weights(self, scene: Scene) -> None:
        self._landscape: LossLandscape | None = None
        if (scene.unit_names, scene.network) == self._listed_for:
            return
        self._listed_for = scene.unit_names, scene.network
        self._pair = default_pair(self.workspace.scene.snapshot.run, scene.map_features)
        self._units = scene.unit_names
        offered = sorted({*range(min(MAX_LISTED, scene.network.weight_count)), *self._pair})
        for combo in self._axes:
            combo.set_options((position, self._weight_name(position)) for position in offered)

    def _weight_name(self, position: int) -> str:
        for sources, targets in pairwise(self._units):
            row, column = divmod(position, len(targets))
            if row <= len(sources):
                source = source_name(sources, row)
                return f"{truncate(source, 24)} → {truncate(targets[column], 24)}"
            position -= (len(sources) + 1) * len(targets)
        raise IndexError(position)

    def _show_surface(self, scene: Scene) -> None:
        run, weights = scene.snapshot.run, scene.snapshot.model.weights[scene.member]
        fits = len(weights) <= MAX_WEIGHTS
        for widget in (self.plot, self._legend, *self._axes, self._trails):
            widget.setVisible(fits)
        if not fits:
            text = tr("A landscape is drawn for networks of up to {limit:,} weights.")
            self._slice.setText(text.format(limit=MAX_WEIGHTS))
            return
        self._ball = np.clip(weights[list(self._pair)], -1e30, 1e30)
        old = self._landscape
        limit = old.limit if old else MIN_LIMIT
        farthest = float(np.abs(self._ball).max())
        if farthest > limit or farthest < limit / 50 > MIN_LIMIT / 5:
            limit = max(MIN_LIMIT, nice_ceiling(1.2 * farthest))
        if old is None or old.limit != limit:
            self.plot.show_axes(
                *(Axis(self._weight_name(each), -limit, limit) for each in self._pair)
            )
            for combo, position in zip(self._axes, self._pair, strict=True):
                combo.set_value(position)
        has_moved = old is None or np.delete(weights != old.weights, self._pair).any()
        if (
            has_moved
            or not old
            or old.limit != limit
            or old.task is not run.split.task(run.settings)
        ):
            self._landscape = make_landscape(run, weights, self._pair, limit)
            self._paint(self._landscape)

    def _paint(self, landscape: LossLandscape) -> None:
        style, errors = theme.current(), landscape.error_grid
        fractions = (errors - errors.min()) / (np.ptp(errors) or 1)
        self.plot.show_background(style.tinted(theme.rgb(style.muted), 0.6 * np.sqrt(fractions)))
        levels = [
            region_boundaries(fractions > level, np.abs(fractions - level)) for level in _CONTOURS
        ]
        places = landscape.limit * (2 * np.concatenate(levels) - 1)
        self.plot.show_lines("contours", Lines(places, style.faint, 0.8))

    def _show_trails(self, scene: Scene) -> None:
        if (landscape := self._landscape) is None:
            return
        style = theme.current()
        colours = (style.positive, style.ink, style.negative, style.muted)
        trails = self._rate_trails(landscape) if self._trails.index else self._run_trails(scene)
        error = format_fixed(float(landscape.errors_at(self._ball[None])[0]))
        key = [LegendEntry(tr("error {value}").format(value=error), "●")]
        labels: list[tuple[str, Lines]] = []
        for number in reversed(range(MAX_TRAILS)):  # the first, which is shortest, lies on top
            lines = None
            if number < len(trails):
                name, path = trails[number]
                lines = Lines(path, colours[number], 2.2)
                if self.labels_trails:
                    labels.insert(0, (name, lines))
                else:
                    key.insert(1, LegendEntry(name, QPen(QColor(colours[number]), 2.5)))
            self.plot.show_lines(f"trail{number}", lines)
        self.plot.trail_labels = labels
        self.plot.show_focus(NO_POINTS, self._ball[None])
        self._legend.show_entries(key)
        self._slice.setText(self._caveat(scene.network.weight_count - 2))

    def _caveat(self, others: int) -> str:
        if not others:
            return ""
        if self._trails.index:
            text = tr("This is a slice: the other {count:,} weights are held still.")
        else:
            text = tr("This is a slice: it changes as the other {count:,} weights do.")
        return text.format(count=others)

    def _rate_trails(self, landscape: LossLandscape) -> list[tuple[str, Numbers]]:
        labels = {
            RateVerdict.TOO_SLOW: tr("too small (× {times:.2g})"),
            RateVerdict.GOOD: tr("a good rate"),
            RateVerdict.TOO_HIGH: tr("too large (× {times:.2g})"),
        }
        descents = landscape.descent_paths(self._ball)
        # What suits two weights would not suit the whole network, so only ratios are shown.
        good = next(descent.rate for descent in descents if descent.verdict is RateVerdict.GOOD)
        return [
            (labels[descent.verdict].format(times=descent.rate / good), descent.path)
            for descent in descents
        ]

    def _run_trails(self, scene: Scene) -> list[tuple[str, Numbers]]:
        """The run on screen, and the latest of the same network."""
        now = scene.snapshot.run
        alike = [
            saved
            for saved in scene.runs
            if (saved.run.split, saved.run.network) == (now.split, now.network)
            and saved.run.epoch
            and saved.run.settings.members > scene.member
        ]
        latest = sorted(alike, key=lambda saved: saved.number == scene.shown)[-MAX_TRAILS:]
        latest.sort(key=lambda saved: saved.number)
        runs, trails = [saved.run for saved in latest], []
        names = (
            run_names(runs) if len(runs) > 1 else [setting_text("rate", r.settings) for r in runs]
        )
        for saved, name in zip(latest, names, strict=True):
            epoch = (
                scene.snapshot.fractional_epoch if saved.number == scene.shown else saved.run.epoch
            )
            path = weight_trajectory(saved.run, scene.member, self._pair, epoch)
            trails.append((truncate(saved.name or name, 32), path))
        return trails

    def _choose(self, axis: int, position: int) -> None:
        pair = list(self._pair)
        if pair[1 - axis] == position:
            pair.reverse()
        pair[axis] = position
        self._pair, self._landscape = (pair[0], pair[1]), None
        self.redraw(self._show_surface)

    def _move_ball(self, x: float, y: float) -> None:
        self.workspace.trainer.pause()
        scene = self.workspace.scene
        weights = scene.snapshot.model.weights.copy()
        weights[scene.member, list(self._pair)] = round(x, 2), round(y, 2)
        self.workspace.run_editor.set_weights(weights, self._drag)

    def _end_drag(self) -> None:
        self._drag = object()
