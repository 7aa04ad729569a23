"""The Results page: how the test rows went, how far to trust that, and the report."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import hbox, holding
from iris_gui.ui.pages.results.classes import ClassDetails
from iris_gui.ui.pages.results.experiments import FoldsPanel, ImportancePanel
from iris_gui.ui.pages.results.number import NumberDetails
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.files.commands import Commands
from iris_gui.ui.panels.overviews import OVERVIEWS, ConfusionPanel
from iris_gui.ui.panels.pictures.images import has_pictures
from iris_gui.ui.panels.pictures.rows import MistakesPanel
from iris_gui.ui.panels.sections import Section, sectioned

_DETAILS: dict[TaskName, Callable[[Workspace], Panel]] = {
    TaskName.CLASSES: ClassDetails,
    TaskName.NUMBER: NumberDetails,
}
_OVERVIEW_WIDTHS = {TaskName.CLASSES: 1, TaskName.NUMBER: 2}
"""In widths of the details."""


def _test_rows(workspace: Workspace) -> QWidget:
    overview = Switcher(workspace, lambda scene: OVERVIEWS[scene.split.dataset.task])
    details = Switcher(workspace, lambda scene: _DETAILS[scene.split.dataset.task])
    both, layout = Panel(workspace), hbox((overview, 1), (details, 1), spacing=10)
    both.setLayout(layout)
    both.follow(lambda scene: layout.setStretch(0, _OVERVIEW_WIDTHS[scene.split.dataset.task]))
    return both


def _test_pictures(workspace: Workspace) -> QWidget:
    return holding(hbox((ConfusionPanel(workspace), 1), (MistakesPanel(workspace), 1), spacing=10))


def _page(workspace: Workspace, *first: Section) -> QWidget:
    sections = [
        *first,
        Section("showFolds", tr("Cross-validation"), FoldsPanel),
        Section("showImportance", tr("What matters"), ImportancePanel),
    ]
    page = QWidget()
    tip = tr("One printable page with the data, the method, the scores and the figures.")
    report = button("report", tr("Save report…"), Commands(page, workspace).export_report, tip)
    page.setLayout(sectioned(workspace, sections, report))
    return page


def _for_rows(workspace: Workspace) -> QWidget:
    return _page(workspace, Section("showTest", tr("The test"), _test_rows))


def _for_pictures(workspace: Workspace) -> QWidget:
    test = Section("showTest", tr("The test"), _test_pictures)
    return _page(workspace, test, Section("showClasses", tr("Each class"), ClassDetails))


class ResultsPage(Switcher):
    """Shows one set of sections for tables of images, and another for all other tables."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace, lambda scene: _for_pictures if has_pictures(scene.split) else _for_rows
        )
