"""How wrong is it? The error on the training rows and on the test rows."""

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.language import tr
from iris_gui.numerals import steady
from iris_gui.state.pacing import stretch_of
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training import gauge
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.graph import pen
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.pages.training.error_plot import Curve, ErrorPlot, History
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports

_LEAST_TOP = 0.2
"""A warm-started run may begin near 0, where a fitted axis would magnify noise."""


class ErrorPanel(Panel):
    def __init__(self, workspace: Workspace, shows_what_came_later: bool = False) -> None:
        super().__init__(workspace)
        self._shows_later = shows_what_came_later
        self.plot = ErrorPlot()
        self._card = card = Card("errorCard", tr("How wrong is it?"), "", self.plot)
        self._log = card.add_option("logScale", tr("Logarithmic scale"), lambda _: self.redraw())
        self._figure = card.add_option("showScore", tr("Plot the score"), lambda _: self.redraw())
        self.setLayout(vbox(with_exports(card, workspace, self.plot)))
        self.follow(self._dress, self._show)

    def _dress(self, scene: Scene) -> None:
        look, split = theme.current(), scene.split
        self.plot.dress(self._log.isChecked())
        self._pens = pen(look.faint, 2.5), pen(look.ink)
        figure_name = split.task(scene.run_settings).figure_name()
        text = (
            figure_name
            if self._figure.isChecked()
            else tr("Its error, round by round. Lower is better.")
        )
        if len(split.train_rows) > gauge.MEASURED_ROWS:
            text += " " + tr("Measured on {count:,} rows.").format(count=gauge.MEASURED_ROWS)
        self._card.explain(text)

    def _show(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        run, points = snapshot.run, _points_of(snapshot)
        marked = int(np.searchsorted(points[:, EPOCH], snapshot.moment, side="right")) - 1

        def curve(name: str, error: int, merit: int, style: int) -> Curve:
            def describe(index: int) -> str:
                if self._figure.isChecked():
                    return f"{name}: {task.merit_text(points[index, merit])}"
                return f"{name}: {steady(points[index, error])}"

            values = task.figure(points[:, merit]) if self._figure.isChecked() else points[:, error]
            return Curve(values, self._pens[style], describe)

        curves = [
            curve(tr("Training"), gauge.TRAIN_ERROR, gauge.TRAIN_MERIT, 0),
            curve(tr("Test"), gauge.TEST_ERROR, gauge.TEST_MERIT, 1),
        ]
        is_whole = snapshot.is_result or (self._shows_later and not scene.is_replaying)
        shown = len(points) if is_whole and run.epoch else marked + 1
        place = stretch_of(run).share_at
        least_top = _LEAST_TOP if run.is_carried_on and not self._figure.isChecked() else 0
        self.plot.show_history(
            History(points[:, EPOCH], curves, shown, marked, run.goal, place, least_top)
        )


def _points_of(snapshot: Snapshot) -> Numbers:
    """The run's curve, with the single updates of its first epoch."""
    run = snapshot.run
    if not run.epoch and not snapshot.update:
        return run.curve
    recording = run.first_updates.recording
    return np.vstack([np.column_stack([recording.measures, recording.epochs]), run.curve[1:]])
