"""The page, and as much around it as that page has use for."""

from PySide6.QtWidgets import QWidget

from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import BODY, STAYS_VISIBLE
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.panel import Form
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.shell.controls import TrainingControls
from iris_gui.ui.shell.headline import Headline
from iris_gui.ui.shell.pages import Pages
from iris_gui.ui.shell.timeline_bar import TimelineBar


class Body(Panel):
    """The headline, the current page, the form and the timeline."""

    def __init__(self, workspace: Workspace, page: str) -> None:
        super().__init__(workspace)
        named(self, BODY)
        self.pages, self.controls = Pages(workspace), TrainingControls(workspace)
        self._headline, self._form = Headline(workspace, self.controls), Form(workspace)
        timeline = TimelineBar(workspace)
        timeline.setProperty(STAYS_VISIBLE, True)
        # The form is the first child, so that a search by name finds its fields and not the card's.
        middle = QWidget()
        self._form.setParent(middle)
        middle.setLayout(hbox((self.pages, 79), (self._form, 21), spacing=10))
        layout = vbox(self._headline, (middle, 1), timeline, spacing=4)
        layout.setContentsMargins(14, 4, 14, 4)
        self.setLayout(layout)
        self.pages.show_page(page)
        self.pages.currentChanged.connect(lambda: self.redraw())
        self.set_renderers(self._adapt_to_page)
        self._adapt_to_page(workspace.scene)  # or a form would be built only to be hidden

    def _adapt_to_page(self, scene: Scene) -> None:
        page = self.pages.current
        self._headline.set_brief(page != "train")
        # Beside the table, the form explains the answer for a chosen row, once there is one.
        has_room = not theme.current().is_narrow
        is_wanted = {
            "data": (bool(scene.runs) and has_room) or scene.split.schema.is_embedded,
            "train": has_images(scene.split),  # or else the form is on the card
            "inside": has_room,
            "results": has_room,
            "compare": False,
            "classify": True,
        }
        self._form.setVisible(is_wanted[page])
        if page == "train" and not is_wanted[page]:
            self._form.discard_content()
