"""The menu of samples: in groups, with a small picture for each."""

from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import sample_titles
from iris_gui.ui.kit.theme import RESOURCES


def _groups() -> dict[str, tuple[str, ...]]:
    return {
        tr("Measurements"): ("iris", "penguins", "wine", "cars"),
        tr("Pictures and words"): ("digits", "photos", "sketch", "letters"),
        tr("Points on a plane"): ("xor", "circles", "spirals", "curve", "draw"),
    }


def add_samples(menu: QMenu, workspace: Workspace) -> None:
    """The pictures are read only when the menu is opened, which keeps the launch short."""
    titles, actions = sample_titles(), {}
    for heading, names in _groups().items():
        menu.addSeparator()
        menu.addAction(heading).setEnabled(False)  # a style sheet hides the text of a section
        for name in names:
            actions[name] = menu.addAction(
                titles[name], partial(workspace.opener.open_sample, name)
            )

    def add_pictures() -> None:
        menu.aboutToShow.disconnect(add_pictures)
        for name, action in actions.items():
            action.setIcon(QIcon(str(RESOURCES / "icons" / f"sample-{name}.svg")))
            action.setIconVisibleInMenu(True)

    menu.setObjectName("samplesMenu")
    menu.aboutToShow.connect(add_pictures)
