"""The Compare page: the run history, beside three ways to compare runs."""

from iris_gui.language import tr
from iris_gui.state.pacing import EpochScale
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.editing import earlier_runs_text, earlier_table_text
from iris_gui.training.evaluator import TEST_ERROR, TRAIN_ERROR
from iris_gui.training.run import EPOCH
from iris_gui.ui.kit.buttons import SegmentedButtons
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.pages.compare.experiments import RateSweepPanel, SeedSweepPanel
from iris_gui.ui.pages.compare.overlay_plot import OverlayPlot, Trace
from iris_gui.ui.pages.compare.run_list import RunListPanel
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.sections import Section, section_tabs

MAX_RUNS = 12


class CurvesPanel(Panel):
    """The training or test error of the ticked runs."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = OverlayPlot()
        self._rows = SegmentedButtons(
            ("overlayTraining", tr("Training")), ("overlayTest", tr("Test"))
        )
        self._rows.chosen.connect(lambda _: self.redraw())
        self._caption = tr("The error of the ticked runs; at most the latest {count}.").format(
            count=MAX_RUNS
        )
        self._card = Card("curvesCard", tr("Which run learned best?"), "", self.plot, self._rows)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self.plot)))
        self.set_renderers(self._apply_theme, self._show)

    def _apply_theme(self, scene: Scene) -> None:
        self.plot.apply_theme(tr("Test error") if self._rows.index else tr("Training error"))

    def _show(self, scene: Scene) -> None:
        measure = TEST_ERROR if self._rows.index else TRAIN_ERROR
        ticked = [saved for saved in scene.runs if saved.number not in scene.unticked_runs]
        runs = sorted(ticked, key=lambda saved: saved.number == scene.shown)[-MAX_RUNS:]
        traces = [
            Trace(k.number, k.run.curve[:, EPOCH], k.run.curve[:, measure], k.number == scene.shown)
            for k in runs
        ]
        earlier = [k.number for k in runs if earlier_table_text(k.run.split.dataset, scene.latest)]
        self._card.set_caption(f"{self._caption}\n{earlier_runs_text(earlier)}".strip())
        target_epochs = max(
            (saved.run.target_epochs for saved in runs), default=scene.target_epochs
        )
        self.plot.show_traces(traces, target_epochs, EpochScale(target_epochs).fraction_at)


class ComparePage(Panel):
    """The list of runs, beside their learning curves and the two sweeps."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        caption = tr("Click a run to bring it back.")
        history = Card("historyCard", tr("What have you tried?"), caption, RunListPanel(workspace))
        sections = [
            Section("showCurves", tr("Runs"), CurvesPanel),
            Section("showRates", tr("Learning rates"), RateSweepPanel),
            Section("showStarts", tr("Many starts"), SeedSweepPanel),
        ]
        self.setLayout(hbox((history, 30), (section_tabs(workspace, sections), 70), spacing=10))
