"""The decision map as lessons show it: with a bold boundary, and only what the step is about."""

from iris_gui.language import tr
from iris_gui.lessons.format import LessonStep, SceneSetup
from iris_gui.lessons.step_builder import circle_points
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.verdicts import brief_score
from iris_gui.training.snapshot import Snapshot, take_snapshot
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.scatter import Lines
from iris_gui.ui.panels.decision_map import DecisionMapPanel


class LessonMap(DecisionMapPanel):
    """Call `configure` before it is first shown."""

    has_bold_boundary = True

    def configure(self, step: LessonStep, setup: SceneSetup) -> None:
        self._radius = setup.circle
        self.shows_cross = "form" in step.panels
        self.shows_unit_lines = "network" in step.panels
        self.outlines_test_rows = "tested" in step.panels or bool(setup.train_on)
        self.shows_test_rows = not setup.circle  # they would hide what the boundary bends to
        self.plot.equal_aspect = bool(setup.circle)

    def set_revealed(self, is_revealed: bool) -> None:
        """Draw the true boundary, unless the class is still to guess it."""
        is_shown = self._radius and (is_revealed or self.shows_predictions)
        circle = Lines(circle_points(self._radius), theme.current().positive, 2.5, is_dashed=True)
        self.plot.show_lines("truth", circle if is_shown else None)


class DotsMap(LessonMap):
    """The rows alone."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.shows_predictions = False


class ReferenceMap(LessonMap):
    """The result of the step's first reference run, to stand beside the live map."""

    def __init__(self, workspace: Workspace) -> None:
        self._reference = take_snapshot(workspace.document.project.runs[0].run)
        super().__init__(workspace)
        self.plot.setObjectName("referencePlot")

    def shown_snapshot(self, scene: Scene) -> Snapshot:
        return self._reference

    def show_caption(self, scene: Scene) -> None:
        super().show_caption(scene)
        self.card.set_caption("", tr("Before: {score}").format(score=brief_score(self._reference)))
