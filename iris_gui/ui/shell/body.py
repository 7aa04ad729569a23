"""The tabs, the page, and as much around it as that page has use for."""

from PySide6.QtWidgets import QWidget

from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.card import BODY, STAYS_VISIBLE
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.panel import Form
from iris_gui.ui.shell.headline import Headline
from iris_gui.ui.shell.pages import Pages
from iris_gui.ui.shell.timeline_bar import TimelineBar


class Body(Panel):
    """The tabs, the headline, the current page, the form and the timeline."""

    def __init__(self, workspace: Workspace, page: str, beside_tabs: QWidget) -> None:
        super().__init__(workspace)
        named(self, BODY)
        self.pages = Pages(workspace)
        self._headline, self._form = Headline(workspace), Form(workspace)
        timeline = TimelineBar(workspace)
        timeline.setProperty(STAYS_VISIBLE, True)
        tabs = hbox((self.pages.tabs, 1), beside_tabs)
        main = container(vbox(tabs, self._headline, (self.pages, 1), spacing=6))
        layout = vbox((hbox((main, 79), (self._form, 21), spacing=10), 1), timeline, spacing=4)
        layout.setContentsMargins(14, 4, 14, 4)
        self.setLayout(layout)
        self.pages.show_page(page)
        self.pages.currentChanged.connect(lambda: self.redraw())
        self.set_renderers(self._adapt_to_page)

    def _adapt_to_page(self, scene: Scene) -> None:
        page = self.pages.current
        self._headline.set_brief(page != "train")
        # Beside the table, the form explains the answer for a chosen row, once there is one.
        self._form.setVisible(bool(scene.runs) if page == "data" else page != "compare")
