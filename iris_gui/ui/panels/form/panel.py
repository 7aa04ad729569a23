"""Try your own: a field for each feature or a pad to draw on, and an answer that follows."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.flower import Flower, bloom_of
from iris_gui.ui.panels.form.answer import Answer, Nearest, is_answered
from iris_gui.ui.panels.form.fields import Fields
from iris_gui.ui.panels.pictures.images import has_pictures
from iris_gui.ui.task_views import view_of
from iris_gui.words.names import feature_unit

_WIDTH = 228


class Form(Switcher):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _form_for)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.current().px(_WIDTH), 0)


def _form_for(scene: Scene) -> type[Panel]:
    if has_pictures(scene.split):
        from iris_gui.ui.panels.pictures.form import PictureForm  # late, for a quick launch

        return PictureForm
    return _MeasurementForm


class _MeasurementForm(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._flower = Flower()
        answer = Answer(workspace)
        nearest = Nearest(workspace)
        content = vbox(
            (Fields(workspace), 100), (self._flower, 60), answer, nearest, None, spacing=6
        )
        card = Card("form", tr("Try your own"), "", content)
        card.add_option("rawOutputs", tr("Show the raw outputs"), answer.show_outputs)
        card.add_option("nearest", tr("Show the nearest known rows"), nearest.setVisible)
        nearest.hide()
        self.setLayout(vbox(card))
        self.follow(self._arrange, self._show_flower)

    def _arrange(self, scene: Scene) -> None:
        self._flower.setVisible(scene.split.outline.is_whole_flower)

    def _show_flower(self, scene: Scene) -> None:
        if not scene.split.outline.is_whole_flower:
            return
        mark = view_of(scene.snapshot.model.task).mark_of(scene.answer.predictions[0])
        bloom = None if scene.unreadable else bloom_of(scene.split, scene.values)
        colour = mark.colour if is_answered(scene) else theme.current().faint
        self._flower.show_bloom(bloom, colour, feature_unit(scene.split.outline, 0))
