"""The first screen: the task, the error, the weights, and the test rows."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.drawing import is_drawing
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.pages.training.error_plot import ErrorPanel
from iris_gui.ui.pages.training.tested import OutputBarsPanel
from iris_gui.ui.pages.training.weights import WeightsPanel
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.decision_map import DecisionMapPanel
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.panels.overviews import OVERVIEWS

_MOST_FEATURES_FOR_A_MAP = {TaskName.CLASSIFICATION: 13, TaskName.REGRESSION: 2}


def task_panel(scene: Scene) -> Callable[[Workspace], Panel]:
    """Whatever shows the task best. All that iris can do without is imported late."""
    dataset = scene.split.dataset
    if is_drawing(dataset):
        from iris_gui.ui.pages.training.drawing import DrawingPanel

        return DrawingPanel
    if has_images(scene.split):
        from iris_gui.ui.panels.images.scatter import ClassRingPanel

        return ClassRingPanel
    has_map = len(dataset.features) <= _MOST_FEATURES_FOR_A_MAP[dataset.task]
    return DecisionMapPanel if has_map else OVERVIEWS[dataset.task]


def weights_panel(scene: Scene) -> Callable[[Workspace], QWidget]:
    if has_images(scene.split):
        from iris_gui.ui.pages.training.image_weights import ImageWeights

        return ImageWeights
    return WeightsPanel


class TrainingPage(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        first = Switcher(workspace, task_panel)
        weights = Switcher(workspace, weights_panel)
        self._top = hbox((first, 39), (ErrorPanel(workspace), 25), (weights, 36), spacing=10)
        self._all = vbox((self._top, 67), (OutputBarsPanel(workspace), 33), spacing=10)
        self.setLayout(self._all)
        self.set_renderers(self._make_room)

    def _make_room(self, scene: Scene) -> None:
        """A sheet to draw on needs more than a map to look at."""
        is_sheet = is_drawing(scene.dataset)
        self._top.setStretch(0, 55 if is_sheet else 39)
        self._all.setStretch(0, 85 if is_sheet else 67)
