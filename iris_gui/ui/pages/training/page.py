"""The first screen: how the network decides, its learning curves, and its test predictions."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from iris_gui.analysis import decision_map
from iris_gui.analysis.score_card import has_score_card
from iris_gui.state.memo import Memo
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.drawing import is_drawing
from iris_gui.tables.embedding.sketches import is_sketchbook
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.pages.training.error_plot import ErrorPanel
from iris_gui.ui.pages.training.score_card import ScoreCardPanel
from iris_gui.ui.pages.training.tested import OutputBarsPanel
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.decision_map import DecisionMapPanel
from iris_gui.ui.panels.images.rendering import has_images

PanelType = Callable[[Workspace], QWidget]
_MAX_FEATURES_FOR_A_MAP = 13
_GAP = 10

# All that iris can do without is imported late, for a quick launch.


def has_own_form(scene: Scene) -> bool:
    """Whether the form is on the page's card. If one picture shows the whole task, it is beside."""
    if scene.split.dataset.predicts_letters:
        return True
    return len(scene.split.schema.features) > 2 and not has_images(scene.split)


def card_type(scene: Scene) -> PanelType:
    if has_score_card(scene.snapshot.model):
        return ScoreCardPanel
    from iris_gui.ui.pages.training.reasons_card import ReasonsCardPanel

    return ReasonsCardPanel


class _OverviewChoice:
    """Chooses the decision map only where its colours agree with the network's predictions.

    A finished run's own map is tested. Until then the choice is foretold from the rows alone, and
    it holds while a run is under way or rewound, so that the picture does not come and go.
    """

    def __init__(self) -> None:
        self._foretold, self._tested = Memo[None](), Memo[None]()
        self._has_map = False

    def __call__(self, scene: Scene) -> PanelType:
        split, snapshot, features = scene.split, scene.snapshot, scene.map_features
        if split.dataset.task is TaskName.REGRESSION:
            from iris_gui.ui.panels.overviews import PredictionErrorPanel

            return PredictionErrorPanel
        if len(split.schema.features) <= _MAX_FEATURES_FOR_A_MAP:
            self._foretold.get(lambda: self._foretell(scene), split, features)
            if snapshot.is_result and snapshot.run.is_finished:
                self._tested.get(lambda: self._test(scene), snapshot.model, features)
            if self._has_map:
                return DecisionMapPanel
        from iris_gui.ui.panels.class_ring import ClassRingPanel

        return ClassRingPanel

    def _foretell(self, scene: Scene) -> None:
        variance = decision_map.variance_on_map(scene.split, scene.map_features)
        self._has_map = variance >= decision_map.MIN_VARIANCE_ON_MAP

    def _test(self, scene: Scene) -> None:
        agreement = decision_map.map_agreement(
            scene.split, scene.snapshot.model, scene.map_features
        )
        self._has_map = agreement >= decision_map.MIN_MAP_AGREEMENT


class _CardLayout(Panel):
    """The card and the test rows, beside the overview and the learning curves."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        card, overview = Switcher(workspace, card_type), Switcher(workspace, _OverviewChoice())
        left = vbox((card, 73), (OutputBarsPanel(workspace), 27), spacing=_GAP)
        right = vbox((overview, 55), (ErrorPanel(workspace), 45), spacing=_GAP)
        self.setLayout(hbox((container(left), 69), (container(right), 31), spacing=_GAP))


def _narrow_card_layout(workspace: Workspace) -> QWidget:
    """The card takes the whole width. The map is still on the Inside page."""
    below = hbox((OutputBarsPanel(workspace), 73), (ErrorPanel(workspace), 27), spacing=_GAP)
    card = Switcher(workspace, card_type)
    return container(vbox((card, 63), (container(below), 37), spacing=_GAP))


class _PictureLayout(Panel):
    """For points on a plane, and for images: the picture, the learning curves and the weights."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        picture, errors = Switcher(workspace, _picture_type), ErrorPanel(workspace)
        self._weights = Switcher(workspace, _weights_type)
        self._top = hbox((picture, 39), (errors, 27), (self._weights, 34), spacing=_GAP)
        self._all = vbox((self._top, 72), (OutputBarsPanel(workspace), 28), spacing=_GAP)
        self.setLayout(self._all)
        self.set_renderers(self._make_room)

    def _make_room(self, scene: Scene) -> None:
        """A sheet to draw on needs more than a map to look at."""
        is_sheet = is_drawing(scene.dataset)
        self._top.setStretch(0, 55 if is_sheet else 39)
        self._all.setStretch(0, 85 if is_sheet else 72)
        self._weights.setVisible(not theme.current().is_narrow)


def _picture_type(scene: Scene) -> PanelType:
    if is_drawing(scene.split.dataset):
        from iris_gui.ui.pages.training.drawing import DrawingPanel

        return DrawingPanel
    if has_images(scene.split):
        from iris_gui.ui.panels.class_ring import ClassRingPanel

        return ClassRingPanel
    return DecisionMapPanel


def _weights_type(scene: Scene) -> PanelType:
    if scene.split.schema.is_embedded:
        from iris_gui.ui.panels.images.stages import StagesPanel

        return StagesPanel
    from iris_gui.ui.pages.training.image_weights import ImageWeights
    from iris_gui.ui.pages.training.weights import WeightsPanel

    return ImageWeights if has_images(scene.split) else WeightsPanel


def _layout_type(scene: Scene) -> PanelType:
    is_narrow = theme.current().is_narrow
    if scene.split.dataset.predicts_letters:
        from iris_gui.ui.pages.training.letters import LetterLayout

        return LetterLayout
    if is_sketchbook(scene.dataset):
        from iris_gui.ui.pages.training.sketching import sketching_layout
        from iris_gui.ui.panels.images.board import SketchBoard

        return SketchBoard if is_narrow else sketching_layout
    if has_own_form(scene):
        return _narrow_card_layout if is_narrow else _CardLayout
    return _PictureLayout


class TrainingPage(Switcher):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _layout_type)
