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
from iris_gui.ui.pages.training.output_panel import OutputBarsPanel
from iris_gui.ui.pages.training.score_card import ScoreCardPanel
from iris_gui.ui.panel import Switcher
from iris_gui.ui.panels.decision_map import DecisionMapPanel
from iris_gui.ui.panels.images.rendering import has_images

PanelType = Callable[[Workspace], QWidget]
_MAX_FEATURES_FOR_A_MAP = 13
_GAP = 10

# All that iris can do without is imported late, for a quick launch.


def _card_type(scene: Scene) -> PanelType:
    return ScoreCardPanel if has_score_card(scene.snapshot.model) else _reasons_card


def _reasons_card(workspace: Workspace) -> QWidget:
    from iris_gui.ui.pages.training.reasons_card import ReasonsCardPanel

    return ReasonsCardPanel(workspace)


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
            if snapshot.is_finished_result:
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


def _two_columns(
    workspace: Workspace, main: QWidget, side: QWidget | None, main_width: int
) -> QWidget:
    """`main` over the test rows, beside `side` over the learning curves. Widths are percentages."""
    left = vbox((main, 73), (OutputBarsPanel(workspace), 27), spacing=_GAP)
    right = vbox(*([(side, 55)] if side else []), (ErrorPanel(workspace), 45), spacing=_GAP)
    columns = (container(left), main_width), (container(right), 100 - main_width)
    return container(hbox(*columns, spacing=_GAP))


def _card_layout(workspace: Workspace) -> QWidget:
    card, overview = Switcher(workspace, _card_type), Switcher(workspace, _OverviewChoice())
    return _two_columns(workspace, card, overview, 69)


def _narrow_card_layout(workspace: Workspace) -> QWidget:
    """The card takes the whole width. The map is still on the Inside page."""
    below = hbox((OutputBarsPanel(workspace), 73), (ErrorPanel(workspace), 27), spacing=_GAP)
    card = Switcher(workspace, _card_type)
    return container(vbox((card, 63), (container(below), 37), spacing=_GAP))


def _map_layout(workspace: Workspace) -> QWidget:
    """With one or two features the map shows the whole task, so it trades places with the card."""
    return _two_columns(workspace, DecisionMapPanel(workspace), _reasons_card(workspace), 45)


def _drawing_layout(workspace: Workspace) -> QWidget:
    """The sheet takes the room of the test rows, of which a drawing has few."""
    from iris_gui.ui.pages.training.drawing import DrawingPanel

    right = vbox((_reasons_card(workspace), 55), (ErrorPanel(workspace), 45), spacing=_GAP)
    return container(hbox((DrawingPanel(workspace), 45), (container(right), 55), spacing=_GAP))


def _image_layout(workspace: Workspace) -> QWidget:
    picture, weights = Switcher(workspace, _picture_type), Switcher(workspace, _image_weights_type)
    return _two_columns(workspace, picture, weights, 56)


def _narrow_picture_layout(workspace: Workspace) -> QWidget:
    return _two_columns(workspace, Switcher(workspace, _picture_type), None, 64)


def _picture_type(scene: Scene) -> PanelType:
    from iris_gui.ui.pages.training.drawing import DrawingPanel
    from iris_gui.ui.panels.class_ring import ClassRingPanel

    if is_drawing(scene.split.dataset):
        return DrawingPanel
    return ClassRingPanel if has_images(scene.split) else DecisionMapPanel


def _image_weights_type(scene: Scene) -> PanelType:
    if scene.split.schema.is_embedded:
        from iris_gui.ui.panels.images.stages import StagesPanel

        return StagesPanel
    from iris_gui.ui.pages.training.image_weights import ImageWeights

    return ImageWeights


def _layout_type(scene: Scene) -> PanelType:
    is_narrow = theme.current().is_narrow
    if scene.split.dataset.predicts_letters:
        from iris_gui.ui.pages.training.letters import LetterLayout

        return LetterLayout
    if is_sketchbook(scene.dataset):
        from iris_gui.ui.pages.training.sketching import sketching_layout
        from iris_gui.ui.panels.images.board import SketchBoard

        return SketchBoard if is_narrow else sketching_layout
    if has_images(scene.split):
        return _narrow_picture_layout if is_narrow else _image_layout
    if is_drawing(scene.split.dataset) and not is_narrow:
        return _drawing_layout
    if len(scene.split.schema.features) <= 2:
        return _narrow_picture_layout if is_narrow else _map_layout
    return _narrow_card_layout if is_narrow else _card_layout


class TrainingPage(Switcher):
    """Shows the layout that suits the table and the window's width."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _layout_type)
