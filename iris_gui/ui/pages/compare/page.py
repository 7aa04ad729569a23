"""The Compare page: the run history, beside three ways to compare runs."""

from iris_gui.language import tr
from iris_gui.state.pacing import Stretch
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training.gauge import TEST_ERROR, TRAIN_ERROR
from iris_gui.training.run import EPOCH
from iris_gui.ui.kit.buttons import Choice
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.pages.compare.experiments import RatesPanel, StartsPanel
from iris_gui.ui.pages.compare.history import History
from iris_gui.ui.pages.compare.overlay_plot import OverlayPlot, Trace
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.ui.panels.sections import Section, sectioned
from iris_gui.words.mending import earlier_runs, earlier_table

MOST_RUNS = 12


class CurvesPanel(Panel):
    """The training or test error of the ticked runs."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = OverlayPlot()
        self._rows = Choice(("overlayTraining", tr("Training")), ("overlayTest", tr("Test")))
        self._rows.chosen.connect(lambda _: self.redraw())
        self._caption = tr("The error of the ticked runs; at most the latest {count}.").format(
            count=MOST_RUNS
        )
        self._card = Card("curvesCard", tr("Which run learned best?"), "", self.plot, self._rows)
        self.setLayout(vbox(with_exports(self._card, workspace, self.plot)))
        self.follow(self._dress, self._show)

    def _dress(self, scene: Scene) -> None:
        self.plot.dress(tr("Test error") if self._rows.index else tr("Training error"))

    def _show(self, scene: Scene) -> None:
        measure = TEST_ERROR if self._rows.index else TRAIN_ERROR
        ticked = [kept for kept in scene.runs if kept.number not in scene.unticked_runs]
        runs = sorted(ticked, key=lambda kept: kept.number == scene.shown)[-MOST_RUNS:]
        traces = [
            Trace(k.number, k.run.curve[:, EPOCH], k.run.curve[:, measure], k.number == scene.shown)
            for k in runs
        ]
        earlier = [k.number for k in runs if earlier_table(k.run.split.dataset, scene.latest)]
        self._card.explain(f"{self._caption}\n{earlier_runs(earlier)}".strip())
        goal = max((kept.run.goal for kept in runs), default=scene.goal)
        self.plot.show_traces(traces, goal, Stretch(goal).share_at)


class ComparePage(Panel):
    """The list of runs, beside their learning curves and the two sweeps."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        caption = tr("Every run is kept here. Click one to bring it back.")
        history = Card("historyCard", tr("What have you tried?"), caption, History(workspace))
        sections = [
            Section("showCurves", tr("Runs"), CurvesPanel),
            Section("showRates", tr("Learning rates"), RatesPanel),
            Section("showStarts", tr("Many starts"), StartsPanel),
        ]
        self.setLayout(hbox((history, 30), (sectioned(workspace, sections), 70), spacing=10))
