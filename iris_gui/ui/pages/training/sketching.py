"""The Training page for sketches: the board beside the pad, and how the learning is going."""

from PySide6.QtWidgets import QWidget

from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.sketches import needs_sketches
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.pages.training.error_plot import ErrorPanel
from iris_gui.ui.panel import Switcher
from iris_gui.ui.panels.class_ring import ClassRingPanel
from iris_gui.ui.panels.images.board import SketchBoard
from iris_gui.ui.panels.images.stages import StagesPanel


def sketching_layout(workspace: Workspace) -> QWidget:
    left = Switcher(
        workspace, lambda scene: StagesPanel if needs_sketches(scene.dataset) else _progress
    )
    return container(hbox((left, 35), (SketchBoard(workspace), 65), spacing=10))


def _progress(workspace: Workspace) -> QWidget:
    return container(vbox((ClassRingPanel(workspace), 56), (ErrorPanel(workspace), 44), spacing=10))
