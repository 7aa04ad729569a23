"""The loss landscape over two weights, with a ball at their present values."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPen

from iris_gui.analysis.experiments.rates import Pace
from iris_gui.analysis.landscape import MOST_WEIGHTS, Landscape, landscape_of, opening_pair, trail
from iris_gui.arrays import Numbers
from iris_gui.language import shortened, tr
from iris_gui.numerals import steady
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ticks import round_up
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.axes import Axis
from iris_gui.ui.kit.buttons import Choice
from iris_gui.ui.kit.canvas import Brush
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.contours import borders
from iris_gui.ui.kit.inputs import Combo
from iris_gui.ui.kit.layouts import hbox, holding, vbox
from iris_gui.ui.kit.legend import Entry, Legend
from iris_gui.ui.kit.scatter import NOWHERE, Lines, ScatterPlot
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.words.names import source_name
from iris_gui.words.setting_names import run_names, setting_text

LEAST_REACH, MOST_LISTED, MOST_TRAILS = 5.0, 500, 4
_CONTOURS = np.array([0.04, 0.12, 0.25, 0.45, 0.7])
"""As fractions of the way from the lowest error to the highest."""


class _Hills(ScatterPlot):
    def draw_cross(self, brush: Brush, x: float, y: float) -> None:
        brush.stroke(brush.look.card, 2)
        brush.setBrush(QColor(brush.look.ink))
        brush.drawEllipse(QPointF(x, y), brush.look.px(8), brush.look.px(8))


class LandscapePanel(Panel):
    """A contour plot of the loss, with trajectories. Dragging the ball edits the weights."""

    def __init__(self, workspace: Workspace, offers_trails: bool = True) -> None:
        super().__init__(workspace)
        self.plot = _Hills("landscapePlot", tr("Error landscape"))
        self._legend = Legend(2)
        self._drag = object()
        self.plot.dragged.connect(self._move_ball)
        self.plot.released.connect(self._let_go)
        self._axes = [
            with_role(Combo(name, title, 4, title), "small")
            for name, title in (("landscapeX", tr("Across")), ("landscapeY", tr("Up")))
        ]
        for axis, combo in enumerate(self._axes):
            combo.picked.connect(lambda position, axis=axis: self._choose(axis, position))
        self._trails = Choice(
            ("trailsOfRuns", tr("Your runs")), ("trailsOfRates", tr("Three learning rates"))
        )
        self._trails.chosen.connect(lambda: self.redraw(self._show_trails))
        self._slice = named(label(role="caption", wrap=True), "sliceNote")
        picture = named(Panel(workspace), "landscape")
        picture.setLayout(vbox(self._legend, (self.plot, 1), spacing=0))
        across, up = self._axes
        self._choosers = holding(
            vbox(hbox(label("→"), (across, 1)), hbox(label("↑"), (up, 1)), spacing=2)
        )
        trails = holding(hbox(label(tr("Trails of:"), "caption"), self._trails, None, spacing=4))
        self._card = Card(
            "landscapeCard",
            tr("Which way is downhill?"),
            tr("Grey is high error. Drag the ball, then train: it rolls down."),
            vbox(trails, (picture, 1), self._choosers, self._slice, spacing=2),
        )
        self._choosers.hide()
        trails.setVisible(offers_trails)
        self._card.add_option(
            "otherWeights", tr("Choose the two weights"), self._choosers.setVisible
        )
        self.setLayout(vbox(with_exports(self._card, workspace, picture)))
        self._listed_for: object = None
        self.follow(self._list_weights, self._show_ground, self._show_trails)

    def _list_weights(self, scene: Scene) -> None:
        self._landscape: Landscape | None = None
        if (scene.unit_names, scene.network) == self._listed_for:
            return
        self._listed_for = scene.unit_names, scene.network
        self._pair = opening_pair(self.workspace.scene.snapshot.run, scene.map_features)
        self._units = scene.unit_names
        offered = sorted({*range(min(MOST_LISTED, scene.network.weight_count)), *self._pair})
        for combo in self._axes:
            combo.fill((position, self._name_of(position)) for position in offered)

    def _name_of(self, position: int) -> str:
        for sources, targets in pairwise(self._units):
            row, column = divmod(position, len(targets))
            if row <= len(sources):
                source = source_name(sources, row)
                return f"{shortened(source, 24)} → {shortened(targets[column], 24)}"
            position -= (len(sources) + 1) * len(targets)
        raise IndexError(position)

    def _show_ground(self, scene: Scene) -> None:
        run, weights = scene.snapshot.run, scene.snapshot.model.weights[scene.member]
        fits = len(weights) <= MOST_WEIGHTS
        for widget in (self.plot, self._legend, *self._axes, self._trails):
            widget.setVisible(fits)
        if not fits:
            text = tr("A landscape is drawn for networks of up to {limit:,} weights.")
            self._slice.setText(text.format(limit=MOST_WEIGHTS))
            return
        self._ball = np.clip(weights[list(self._pair)], -1e30, 1e30)
        old = self._landscape
        reach = old.reach if old else LEAST_REACH
        farthest = float(np.abs(self._ball).max())
        if farthest > reach or farthest < reach / 50 > LEAST_REACH / 5:
            reach = max(LEAST_REACH, round_up(1.2 * farthest))
        if old is None or old.reach != reach:
            self.plot.show_axes(*(Axis(self._name_of(each), -reach, reach) for each in self._pair))
            for combo, position in zip(self._axes, self._pair, strict=True):
                combo.show_value(position)
        has_moved = old is None or np.delete(weights != old.weights, self._pair).any()
        if (
            has_moved
            or not old
            or old.reach != reach
            or old.task is not run.split.task(run.settings)
        ):
            self._landscape = landscape_of(run, weights, self._pair, reach)
            self._paint(self._landscape)

    def _paint(self, landscape: Landscape) -> None:
        look, heights = theme.current(), landscape.heights
        shares = (heights - heights.min()) / (np.ptp(heights) or 1)
        self.plot.show_ground(look.tinted(theme.rgb(look.muted), 0.6 * np.sqrt(shares)))
        levels = [borders(shares > level, np.abs(shares - level)) for level in _CONTOURS]
        places = landscape.reach * (2 * np.concatenate(levels) - 1)
        self.plot.show_lines("contours", Lines(places, look.faint, 0.8))

    def _show_trails(self, scene: Scene) -> None:
        if (landscape := self._landscape) is None:
            return
        look = theme.current()
        colours = (look.positive, look.ink, look.negative, look.muted)
        trails = self._of_rates(landscape) if self._trails.index else self._of_runs(scene)
        error = steady(float(landscape.errors_at(self._ball[None])[0]))
        key = [Entry(tr("error {value}").format(value=error), "●")]
        for number in reversed(range(MOST_TRAILS)):  # the first, which is shortest, lies on top
            lines = None
            if number < len(trails):
                name, path = trails[number]
                lines = Lines(path, colours[number], 2.2)
                key.insert(1, Entry(name, QPen(QColor(colours[number]), 2.5)))
            self.plot.show_lines(f"trail{number}", lines)
        self.plot.show_focus(NOWHERE, self._ball[None])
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

    def _of_rates(self, landscape: Landscape) -> list[tuple[str, Numbers]]:
        words = {
            Pace.TOO_SLOW: tr("too small (× {times:.2g})"),
            Pace.GOOD: tr("a good rate"),
            Pace.TOO_HIGH: tr("too large (× {times:.2g})"),
        }
        rolls = landscape.rolls(self._ball)
        # What suits two weights would not suit the whole network, so only ratios are shown.
        good = next(roll.rate for roll in rolls if roll.pace is Pace.GOOD)
        return [(words[roll.pace].format(times=roll.rate / good), roll.path) for roll in rolls]

    def _of_runs(self, scene: Scene) -> list[tuple[str, Numbers]]:
        """The run on screen, and the latest of the same network."""
        now = scene.snapshot.run
        alike = [
            kept
            for kept in scene.runs
            if (kept.run.split, kept.run.network) == (now.split, now.network)
            and kept.run.epoch
            and kept.run.settings.members > scene.member
        ]
        latest = sorted(alike, key=lambda kept: kept.number == scene.shown)[-MOST_TRAILS:]
        latest.sort(key=lambda kept: kept.number)
        runs, trails = [kept.run for kept in latest], []
        names = (
            run_names(runs) if len(runs) > 1 else [setting_text("rate", r.settings) for r in runs]
        )
        for kept, name in zip(latest, names, strict=True):
            moment = scene.snapshot.moment if kept.number == scene.shown else kept.run.epoch
            path = trail(kept.run, scene.member, self._pair, moment)
            trails.append((shortened(kept.name or name, 32), path))
        return trails

    def _choose(self, axis: int, position: int) -> None:
        pair = list(self._pair)
        if pair[1 - axis] == position:
            pair.reverse()
        pair[axis] = position
        self._pair, self._landscape = (pair[0], pair[1]), None
        self.redraw(self._show_ground)

    def _move_ball(self, x: float, y: float) -> None:
        self.workspace.trainer.pause()
        scene = self.workspace.scene
        weights = scene.snapshot.model.weights.copy()
        weights[scene.member, list(self._pair)] = round(x, 2), round(y, 2)
        self.workspace.run_editor.set_weights(weights, self._drag)

    def _let_go(self) -> None:
        self._drag = object()
