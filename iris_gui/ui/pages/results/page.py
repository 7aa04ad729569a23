"""The Results page: how the test rows went, how far to trust that, and the report."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import container, hbox
from iris_gui.ui.pages.results.along_time import ClassesAlongTime, NumbersAlongTime
from iris_gui.ui.pages.results.cross_validation import CrossValidationPanel
from iris_gui.ui.pages.results.details import ClassDetails, RegressionDetails
from iris_gui.ui.pages.results.importance import ImportancePanel
from iris_gui.ui.pages.results.review import ReviewPanel
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.files.actions import FileActions
from iris_gui.ui.panels.images.gallery import MistakesPanel
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.panels.overviews import OVERVIEWS, ConfusionPanel
from iris_gui.ui.panels.sections import Section, section_tabs

_DETAILS: dict[TaskName, Callable[[Workspace], Panel]] = {
    TaskName.CLASSIFICATION: ClassDetails,
    TaskName.REGRESSION: RegressionDetails,
}
_ALONG_TIME: dict[TaskName, Callable[[Workspace], Panel]] = {
    TaskName.CLASSIFICATION: ClassesAlongTime,
    TaskName.REGRESSION: NumbersAlongTime,
}


def _overview_width(split: Split) -> int:
    """In thirds of the details' width. Two classes have a small matrix, and a ROC curve besides."""
    classes = len(split.dataset.classes)
    return 6 if not classes else 2 if classes == 2 else 3


def _overview(scene: Scene) -> Callable[[Workspace], Panel]:
    return (_ALONG_TIME if scene.split.in_time else OVERVIEWS)[scene.split.dataset.task]


def _test_rows(workspace: Workspace) -> QWidget:
    overview = Switcher(workspace, _overview)
    details = Switcher(workspace, lambda scene: _DETAILS[scene.split.dataset.task])
    both, layout = Panel(workspace), hbox(overview, (details, 3), spacing=10)
    both.setLayout(layout)
    both.set_renderers(lambda scene: layout.setStretch(0, _overview_width(scene.split)))
    return both


def _test_images(workspace: Workspace) -> QWidget:
    return container(
        hbox((ConfusionPanel(workspace), 1), (MistakesPanel(workspace), 1), spacing=10)
    )


def _page(workspace: Workspace, *first: Section) -> QWidget:
    sections = [
        *first,
        Section("showFolds", tr("Cross-validation"), CrossValidationPanel),
        Section("showReview", tr("Rows to check"), ReviewPanel),
    ]
    if not workspace.scene.split.schema.is_embedded:
        sections.append(Section("showImportance", tr("What matters"), ImportancePanel))
    page = QWidget()
    tip = tr("One printable page with the data, the method, the scores and the figures.")
    report = button("report", tr("Save report…"), FileActions(page, workspace).export_report, tip)
    page.setLayout(section_tabs(workspace, sections, report))
    return page


def _table_page(workspace: Workspace) -> QWidget:
    return _page(workspace, Section("showTest", tr("The test"), _test_rows))


def _image_page(workspace: Workspace) -> QWidget:
    test = Section("showTest", tr("The test"), _test_images)
    return _page(workspace, test, Section("showClasses", tr("Each class"), ClassDetails))


def _embedded_page(workspace: Workspace) -> QWidget:
    """A function of its own, so that the page is built anew between digits and photographs."""
    return _image_page(workspace)


def _page_type(scene: Scene) -> Callable[[Workspace], QWidget]:
    if scene.split.schema.is_embedded:
        return _embedded_page
    return _image_page if has_images(scene.split) else _table_page


class ResultsPage(Switcher):
    """Shows one set of sections for tables of images, and another for all other tables."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _page_type)
