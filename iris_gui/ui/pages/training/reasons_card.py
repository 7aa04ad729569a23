"""The card for a network with no score card: the form, the prediction, and its contributions."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import SegmentedButtons
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import LazyWidget, container, hbox, vbox
from iris_gui.ui.pages.training.weights import WeightsView
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.form.answer import AnswerText, ProbabilityBars
from iris_gui.ui.panels.form.contributions import ContributionsPanel
from iris_gui.ui.panels.form.fields import Fields
from iris_gui.ui.task_views import task_view


class ReasonsCardPanel(Panel):
    """The full weight table takes the place of the contributions at one click."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._views = QStackedWidget()
        self._views.addWidget(ContributionsPanel(workspace))
        self._views.addWidget(LazyWidget(self._make_weights))
        switch = SegmentedButtons(("showReasons", tr("Reasons")), ("showWeights", tr("Weights")))
        switch.chosen.connect(self._switch_view)

        self._bars = ProbabilityBars(workspace)
        answer = hbox((AnswerText(workspace), 1), (self._bars, 1), spacing=10)
        right = vbox(answer, (self._views, 1), spacing=4)
        body = container(hbox((Fields(workspace), 46), (right, 54), spacing=16))
        self._card = Card("form", tr("Why this answer"), "", body, switch)
        self._card.put_caption_beside_title()
        self.setLayout(vbox(add_export_actions(self._card, workspace, body)))
        self.set_renderers(self._show_caption)

    def _make_weights(self) -> QWidget:
        weights = WeightsView(self.workspace)
        self._card.menu.addActions(weights.actions())
        return weights

    def _switch_view(self, index: int) -> None:
        self._views.setCurrentIndex(index)
        self.redraw()

    def _show_caption(self, scene: Scene) -> None:
        caption = task_view(scene.split.task(scene.run_settings)).contributions_caption()
        self._card.set_caption(" " if self._views.currentIndex() else caption)
        self._bars.setVisible(bool(scene.split.dataset.classes))
