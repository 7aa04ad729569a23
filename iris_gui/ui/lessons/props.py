"""The panels and controls that a lesson file may name. They are the pages' own."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from iris_gui.lessons.format import ControlName, PanelName
from iris_gui.state.workspace import Workspace
from iris_gui.ui.lessons.kinds import KindsPanel
from iris_gui.ui.lessons.pixels import ExamplesPanel, PixelsPanel
from iris_gui.ui.pages.compare.experiments import StartsPanel
from iris_gui.ui.pages.inside.landscape import LandscapePanel
from iris_gui.ui.pages.inside.network import NetworkPanel
from iris_gui.ui.pages.training.errors import ErrorPanel
from iris_gui.ui.pages.training.tested import TestedPanel
from iris_gui.ui.pages.training.weights import WeightsPanel
from iris_gui.ui.panels.form.panel import Form
from iris_gui.ui.panels.map_panel import MapPanel
from iris_gui.ui.panels.overviews import ConfusionPanel
from iris_gui.ui.panels.pictures.maps import SortingPanel
from iris_gui.ui.panels.scatter_sliders import ScatterSliders
from iris_gui.ui.panels.setting_fields import SettingField

Build = Callable[[Workspace], QWidget]


class Prop(NamedTuple):
    """How to build and lay out one of a lesson's panels."""

    build: Build
    width: int = 10
    """Its stretch factor in the row. With 0, it has a low row of its own under the others."""
    wants_score: bool = True
    """Whether the score of the network on screen belongs over it."""


def _dots(workspace: Workspace) -> QWidget:
    panel = MapPanel(workspace)
    panel.shows_answers = False
    return panel


def _starts(workspace: Workspace) -> QWidget:
    panel = StartsPanel(workspace)
    panel.controls.hide()  # the lesson has a button of its own
    return panel


PANELS: dict[PanelName, Prop] = {
    "kinds": Prop(KindsPanel, wants_score=False),
    "map": Prop(MapPanel, 12),
    "dots": Prop(_dots, 12, wants_score=False),
    "error": Prop(partial(ErrorPanel, shows_what_came_later=True), 9),
    "weights": Prop(WeightsPanel),
    "tested": Prop(TestedPanel, 0),
    "network": Prop(NetworkPanel, 14),
    "landscape": Prop(partial(LandscapePanel, offers_trails=False), 13),
    "confusion": Prop(ConfusionPanel),
    "starts": Prop(_starts, 16, wants_score=False),
    "form": Prop(Form, 9),
    "examples": Prop(ExamplesPanel, wants_score=False),
    "sorting": Prop(SortingPanel, 12),
    "pixels": Prop(PixelsPanel),
}

CONTROLS: dict[ControlName, Build] = {
    "epochs": partial(SettingField, name="epochs"),
    "rate": partial(SettingField, name="rate"),
    "weight_decay": partial(SettingField, name="weight_decay"),
    "scatter": ScatterSliders,
}
