"""The tabs, and the pages behind them. A page is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from iris_gui.state.workspace import Workspace
from iris_gui.ui.commands import Commands
from iris_gui.ui.pages.classify import ClassifyPage
from iris_gui.ui.pages.compare import ComparePage
from iris_gui.ui.pages.data import DataPage
from iris_gui.ui.pages.map import MapPage
from iris_gui.ui.pages.steps import StepsPage
from iris_gui.ui.pages.train import TrainPage
from iris_gui.ui.widgets import Later, named
from iris_gui.words.language import tr


def page_titles() -> dict[str, str]:
    return {
        "data": tr("Data"),
        "train": tr("Training"),
        "map": tr("Map"),
        "steps": tr("Step by step"),
        "compare": tr("Compare"),
        "classify": tr("Classify"),
    }


class Pages(QStackedWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        named(self, "pages")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "tabs", tr("Pages"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        builders: dict[str, Callable[[], QWidget]] = {
            "data": lambda: DataPage(workspace),
            "train": lambda: TrainPage(workspace),
            "map": lambda: MapPage(workspace),
            "steps": lambda: StepsPage(workspace),
            "compare": lambda: ComparePage(workspace),
            "classify": lambda: ClassifyPage(workspace, commands),
        }
        for name, title in page_titles().items():
            self.addWidget(named(Later(builders[name]), f"{name}Page", title))
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.tabs.setCurrentIndex)

    @property
    def current(self) -> str:
        return list(page_titles())[self.currentIndex()]

    def show_page(self, name: str) -> None:
        self.setCurrentIndex(list(page_titles()).index(name))
