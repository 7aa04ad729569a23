"""The weights of a network that reads pictures."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import add_toggle
from iris_gui.ui.kit.card import restore_cards
from iris_gui.ui.kit.layouts import LazyWidget
from iris_gui.ui.pages.training.weights import WeightsPanel
from iris_gui.ui.panels.images.weights import WeightImagesPanel


class ImageWeights(QStackedWidget):
    """As pictures, with the table of every layer behind one option that both cards offer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        pictures = WeightImagesPanel(workspace)
        option = add_toggle(
            pictures.card.menu, "allLayers", tr("Show every layer"), self.setCurrentIndex
        )

        def table() -> QWidget:
            panel = WeightsPanel(workspace)
            panel.card.menu.addAction(option)
            return panel

        option.toggled.connect(lambda: restore_cards(self))
        self.addWidget(pictures)
        self.addWidget(LazyWidget(table))
