"""A page with a few sections, of which one is shown at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QBoxLayout, QWidget

from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import SegmentedButtons
from iris_gui.ui.kit.layouts import LayoutItem, LazyWidget, ViewStack, hbox, vbox


class Section(NamedTuple):
    """A section's object name, its title, and what builds it when it is first shown."""

    name: str
    title: str
    build: Callable[[Workspace], QWidget]


def section_tabs(
    workspace: Workspace, sections: Sequence[Section], *beside: LayoutItem
) -> QBoxLayout:
    choice = SegmentedButtons(*((each.name, each.title) for each in sections))
    stack = ViewStack()
    for section in sections:
        stack.addWidget(LazyWidget(partial(section.build, workspace)))
    choice.chosen.connect(stack.switch_to)
    return vbox(hbox(choice, None, *beside), (stack, 1), spacing=6)
