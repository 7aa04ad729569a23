"""The Data page for photographs and sketches, which have no columns to look at."""

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.sketches import is_sketchbook
from iris_gui.text.images import image_split_text
from iris_gui.ui.kit.buttons import popover_button
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.text import label, named
from iris_gui.ui.pages.data.questions import QuestionsPanel
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.images.board import PhotoBoard, SketchBoard
from iris_gui.ui.panels.setting_fields import SPLIT, settings_panel


class _SplitLine(Panel):
    """A sentence on the split, and the button that changes it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        text = named(label(role="muted", wrap=True), "splitText")
        change = popover_button(
            "splitSettings", tr("Change…"), lambda: settings_panel(workspace, [SPLIT])
        )
        self.setLayout(hbox((text, 1), change, margin=4))
        self.set_renderers(lambda scene: text.setText(image_split_text(scene.split)))


def image_data_page(workspace: Workspace) -> QWidget:
    board = Switcher(
        workspace, lambda scene: SketchBoard if is_sketchbook(scene.dataset) else PhotoBoard
    )
    return container(vbox(QuestionsPanel(workspace), (board, 1), _SplitLine(workspace), spacing=0))
