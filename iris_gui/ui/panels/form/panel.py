"""Try your own: a field for each feature or a pad to draw on, and an answer that follows."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.sketches import is_sketchbook
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import add_toggle
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.form.answer import AnswerText, NearestRowsPanel, ProbabilityBars
from iris_gui.ui.panels.form.contributions import ContributionsPanel
from iris_gui.ui.panels.form.fields import Fields
from iris_gui.ui.panels.images.rendering import has_images

_WIDTH, _MIN_HEIGHT_FOR_CONTRIBUTIONS = 228, 460


class Form(Switcher):
    """The narrow form that stands beside a page."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _form_for)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.current().px(_WIDTH), 0)


def _form_for(scene: Scene) -> Callable[[Workspace], Panel]:
    if has_images(scene.split):
        from iris_gui.ui.panels.images import form  # late, for a quick launch

        if not scene.split.schema.is_embedded:
            return form.digit_form
        return form.sketch_form if is_sketchbook(scene.dataset) else form.photo_form
    if scene.split.dataset.predicts_letters:
        from iris_gui.ui.panels.letters.next_letter import NextLetterPanel

        return NextLetterPanel
    return MeasurementForm


class MeasurementForm(Panel):
    """The fields, the prediction and, if wanted, each feature's contribution to it."""

    def __init__(self, workspace: Workspace, shows_contributions: bool = True) -> None:
        super().__init__(workspace)
        nearest = NearestRowsPanel(workspace)
        self._shows_contributions = shows_contributions
        self._contributions = ContributionsPanel(workspace, is_narrow=True)
        content = vbox(
            (Fields(workspace, is_stacked=True), 100),
            AnswerText(workspace, min_lines=2),
            ProbabilityBars(workspace),
            (self._contributions, 100),
            nearest,
            None,
            spacing=6,
        )
        card = Card("form", tr("Try your own"), "", content)
        add_toggle(card.menu, "nearest", tr("Show the nearest known rows"), nearest.setVisible)
        nearest.hide()
        self.setLayout(vbox(card))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a low screen the fields need the room more."""
        has_room = self.height() >= theme.current().px(_MIN_HEIGHT_FOR_CONTRIBUTIONS)
        self._contributions.setVisible(self._shows_contributions and has_room)
