"""The frame around an experiment: its start button, estimated cost, plot and conclusion."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.language import tr
from iris_gui.state.experiment_runner import ExperimentPlan, ExperimentResult
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.experiments import subsample_text
from iris_gui.ui.kit.accessibility import Announcer
from iris_gui.ui.kit.buttons import SegmentedButtons, button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions


class ExperimentTexts(NamedTuple):
    """An experiment's title, purpose and button text."""

    title: str
    purpose: str
    action: str


class ExperimentPanel(Panel):
    """Base class. A subclass supplies the plot and implements `show_outcome`."""

    def __init__(
        self,
        workspace: Workspace,
        name: ExperimentName,
        texts: ExperimentTexts,
        plot: QWidget,
        sizes: dict[int, str] | None = None,
        footer: QLayout | None = None,
        prefix: str = "",
    ) -> None:
        """Object names begin with `prefix`, or else with the experiment's name."""
        super().__init__(workspace)
        self._name, self._texts, self._sizes = name, texts, list(sizes or [0])
        prefix = prefix or name
        self._start = with_role(
            button(f"{prefix}Start", texts.action, workspace.experiment_runner.toggle), "action"
        )
        self._choice = SegmentedButtons(
            *((f"{prefix}{size}", text) for size, text in (sizes or {0: ""}).items())
        )
        self._choice.chosen.connect(self._select_plan)
        self._cost = named(label(role="caption", wrap=True), f"{prefix}Cost")
        self._summary = named(label(wrap=True), f"{prefix}Summary")
        self._announcer = Announcer(self._summary)
        self._sample_note = named(label(role="caption", wrap=True), f"{prefix}Sample")
        self._all_rows = button(
            f"{prefix}AllRows",
            tr("Use all rows"),
            lambda: workspace.experiment_runner.start(all_rows=True),
        )
        self._sample_bar = container(hbox((self._sample_note, 1), self._all_rows))
        self._plot_area = container(vbox((plot, 1), *([footer] if footer else []), spacing=6))
        self._purpose = named(label(role="lead", wrap=True), f"{prefix}Purpose")
        self._purpose.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._placeholder = container(vbox(None, self._purpose, None, margin=24))
        self.controls = container(hbox(self._choice, self._start))
        content = vbox(
            self._cost,
            self._summary,
            self._sample_bar,
            (self._plot_area, 1),
            (self._placeholder, 1),
        )
        content.setSpacing(4)
        self._card = Card(f"{prefix}Card", texts.title, "", content, self.controls)
        self.setLayout(vbox(add_export_actions(self._card, workspace, plot)))
        self._choice.setVisible(len(self._sizes) > 1)
        self.set_renderers(self.show_result, self._show_state)

    def find_result(self, scene: Scene) -> ExperimentResult | None:
        """Return the result that this panel is to show."""
        found = scene.experiment_result
        return found if found and found.experiment.name is self._name else None

    def purpose(self, scene: Scene) -> str:
        """The text that stands in the plot's place until there is a result."""
        return self._texts.purpose

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        """Draw the outcome, or nothing for None, and give the conclusion."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._select_plan()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        plan = self.workspace.experiment_runner.plan
        if plan and plan.name is self._name:
            self.workspace.experiment_runner.set_plan(None)

    def _select_plan(self) -> None:
        self.workspace.experiment_runner.set_plan(
            ExperimentPlan(self._name, self._sizes[self._choice.index])
        )

    def show_result(self, scene: Scene) -> None:
        found, notes = self.find_result(scene), []
        if found and found.mismatch and found.is_outdated:
            # It describes neither the network on screen nor the next one, so no figure is shown.
            notes, found = [tr("The last result is not for this network."), found.mismatch], None
        elif found and found.mismatch:
            notes = [tr("This is not for the network on screen."), found.mismatch]
        elif found and found.is_outdated:
            notes = [tr("Made with other settings.")]
        if found and not found.is_complete and scene.running is not self._name:
            notes.insert(0, tr("Stopped early."))
        conclusion = self.show_outcome(found.experiment if found else None, scene)
        self._plot_area.setVisible(found is not None)
        self._placeholder.setVisible(found is None)
        self._purpose.setText(self.purpose(scene))
        self._summary.setText(" ".join([*notes, conclusion]).strip())
        self._summary.setVisible(bool(self._summary.text()))
        subsample = found.experiment.outcome.subsample if found else None
        self._sample_note.setText(subsample_text(self._name, subsample))
        self._sample_bar.setVisible(subsample is not None)

    def _show_state(self, scene: Scene) -> None:
        is_running, seconds = scene.running is self._name, scene.expected_seconds
        self._start.setText(tr("Cancel") if is_running else self._texts.action)
        self._start.setEnabled(self._name is not ExperimentName.IMPORTANCE or scene.is_trained)
        self._announcer.announce("" if is_running else self._summary.text())
        is_awaited = is_running or self._plot_area.isHidden()
        self._cost.setVisible(is_awaited and not self.controls.isHidden())
        if is_running:
            self._cost.setText(tr("{share:.0%} done").format(share=scene.progress))
        elif seconds is None:
            self._cost.clear()
        elif seconds < 1.5:
            self._cost.setText(tr("Takes about a second."))
        elif seconds < 100:
            self._cost.setText(tr("Takes about {count:.0f} seconds.").format(count=seconds))
        else:
            self._cost.setText(tr("Takes about {count:,.0f} minutes.").format(count=seconds / 60))
