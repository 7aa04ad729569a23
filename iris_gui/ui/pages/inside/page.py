"""The Inside page: how the network is wired, and one update in real numbers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.layouts import container, hbox
from iris_gui.ui.pages.inside.landscape import LandscapePanel
from iris_gui.ui.pages.inside.network import ImageNetworkPanel, NetworkPanel
from iris_gui.ui.pages.inside.steps import StepsPanel
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.class_ring import EmbeddingPanel
from iris_gui.ui.panels.decision_map import DecisionMapPanel
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.panels.sections import Section, section_tabs


def _map(workspace: Workspace, in_detail: bool = False) -> QWidget:
    """Two pixels out of many say nothing, so images are mapped by their hidden layer instead.

    Letters have no order to map along, so what the network writes stands in for their map.
    """
    of_features = partial(DecisionMapPanel, is_slice=in_detail)

    def choose(scene: Scene) -> Callable[[Workspace], QWidget]:
        if scene.split.dataset.predicts_letters:
            from iris_gui.ui.panels.letters.written import WrittenPanel  # late, for a quick launch

            return WrittenPanel
        return EmbeddingPanel if has_images(scene.split) else of_features

    return Switcher(workspace, choose)


def _network(workspace: Workspace) -> QWidget:
    network = Switcher(
        workspace, lambda scene: ImageNetworkPanel if has_images(scene.split) else NetworkPanel
    )
    return container(hbox((network, 56), (_map(workspace, in_detail=True), 44), spacing=10))


def _landscape(workspace: Workspace) -> QWidget:
    return container(hbox((LandscapePanel(workspace), 56), (_map(workspace), 44), spacing=10))


def _stages(workspace: Workspace) -> QWidget:
    """An embedded image's inputs have no names, so there are no single weights to follow."""
    from iris_gui.ui.panels.images.stages import StagesPanel

    return container(hbox((StagesPanel(workspace), 56), (_map(workspace), 44), spacing=10))


class InsidePage(Switcher):
    """Shows the two stages for embedded images, and three sections otherwise."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace, lambda scene: _stages if scene.split.schema.is_embedded else _Sections
        )


class _Sections(Panel):
    """Sections for the network diagram, one update step by step, and the loss landscape."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        sections = [
            Section("showNetwork", tr("The network"), _network),
            Section("showSteps", tr("Step by step"), StepsPanel),
            Section("showLandscape", tr("Error landscape"), _landscape),
        ]
        self.setLayout(section_tabs(workspace, sections))
