"""Try your own: a field for each feature or a pad to draw on, and an answer that follows."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import feature_unit
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.flower import FlowerDiagram, flower_shape
from iris_gui.ui.panels.form.answer import (
    NearestRowsPanel,
    PredictionPanel,
    has_confident_prediction,
)
from iris_gui.ui.panels.form.fields import Fields
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.task_views import task_view

_WIDTH = 228


class Form(Switcher):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _form_for)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.current().px(_WIDTH), 0)


def _form_for(scene: Scene) -> type[Panel]:
    if has_images(scene.split):
        from iris_gui.ui.panels.images.form import ImageForm  # late, for a quick launch

        return ImageForm
    return _MeasurementForm


class _MeasurementForm(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._flower = FlowerDiagram()
        answer = PredictionPanel(workspace)
        nearest = NearestRowsPanel(workspace)
        content = vbox(
            (Fields(workspace), 100), (self._flower, 60), answer, nearest, None, spacing=6
        )
        card = Card("form", tr("Try your own"), "", content)
        card.add_menu_toggle("rawOutputs", tr("Show the raw outputs"), answer.show_outputs)
        card.add_menu_toggle("nearest", tr("Show the nearest known rows"), nearest.setVisible)
        nearest.hide()
        self.setLayout(vbox(card))
        self.set_renderers(self._arrange, self._show_flower)

    def _arrange(self, scene: Scene) -> None:
        self._flower.setVisible(scene.split.schema.is_complete_iris)

    def _show_flower(self, scene: Scene) -> None:
        if not scene.split.schema.is_complete_iris:
            return
        mark = task_view(scene.snapshot.model.task).value_mark(scene.prediction.y_pred[0])
        bloom = None if scene.unreadable else flower_shape(scene.split, scene.values)
        colour = mark.colour if has_confident_prediction(scene) else theme.current().faint
        self._flower.show_shape(bloom, colour, feature_unit(scene.split.schema, 0))
