"""The tabs, and the pages behind them.

A page is imported and built only when it is first shown, which keeps the launch short.
"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.layouts import LazyWidget, ViewStack
from iris_gui.ui.kit.text import named


def page_titles() -> dict[str, str]:
    return {
        "data": tr("Data"),
        "train": tr("Training"),
        "inside": tr("Inside"),
        "results": tr("Results"),
        "compare": tr("Compare"),
        "classify": tr("Classify"),
    }


def _build(name: str, workspace: Workspace) -> QWidget:
    match name:
        case "data":
            from iris_gui.ui.pages.data.page import DataPage

            return DataPage(workspace)
        case "train":
            from iris_gui.ui.pages.training.page import TrainingPage

            return TrainingPage(workspace)
        case "inside":
            from iris_gui.ui.pages.inside.page import InsidePage

            return InsidePage(workspace)
        case "results":
            from iris_gui.ui.pages.results.page import ResultsPage

            return ResultsPage(workspace)
        case "compare":
            from iris_gui.ui.pages.compare.page import ComparePage

            return ComparePage(workspace)
        case _:
            from iris_gui.ui.pages.classify.page import ClassifyPage

            return ClassifyPage(workspace)


class Pages(ViewStack):
    """A stack of lazily built pages, with its tab bar."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        named(self, "pages")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "tabs", tr("Pages"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name, title in page_titles().items():
            self.addWidget(
                named(LazyWidget(partial(_build, name, workspace)), f"{name}Page", title)
            )
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self.switch_to)
        self.currentChanged.connect(self.tabs.setCurrentIndex)

    @property
    def current(self) -> str:
        return list(page_titles())[self.currentIndex()]

    def discard_hidden(self) -> None:
        """They are built again when they are next shown."""
        for page in map(self.widget, range(self.count())):
            if isinstance(page, LazyWidget) and page is not self.currentWidget():
                page.discard_content()

    def show_page(self, name: str) -> None:
        """For a shortcut, so the keyboard must go on from somewhere near."""
        if self.isAncestorOf(self.window().focusWidget() or self.tabs):
            self.tabs.setFocus()
        self.switch_to(list(page_titles()).index(name))
