"""The panels and controls that a lesson file may name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.lessons.format import ControlName, PanelName
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import feature_unit
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.lessons.letters import ChatbotComparison, TrainingWordsPanel
from iris_gui.ui.lessons.maps import DotsMap, LessonMap, ReferenceMap
from iris_gui.ui.lessons.pixels import ExamplesPanel, PixelsPanel
from iris_gui.ui.lessons.withholding import (
    BlankNextLetter,
    BlankPixels,
    BlankScoreCard,
    BlankWritten,
    Descents,
)
from iris_gui.ui.pages.compare.experiments import SeedSweepPanel
from iris_gui.ui.pages.inside.landscape import LandscapePanel
from iris_gui.ui.pages.inside.network import NetworkPanel
from iris_gui.ui.pages.training.error_plot import ErrorPanel
from iris_gui.ui.pages.training.output_panel import OutputBarsPanel
from iris_gui.ui.pages.training.score_card import ScoreCardPanel
from iris_gui.ui.pages.training.weights import WeightsPanel
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.class_ring import ClassRingPanel
from iris_gui.ui.panels.flower import FlowerDiagram, median_flower_shape
from iris_gui.ui.panels.form.panel import Form, MeasurementForm
from iris_gui.ui.panels.generator_sliders import GeneratorSliders
from iris_gui.ui.panels.images.board import SketchBoard
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.panels.letters.next_letter import NextLetterPanel
from iris_gui.ui.panels.letters.written import WordMarks, WrittenPanel
from iris_gui.ui.panels.overviews import ConfusionPanel
from iris_gui.ui.panels.setting_fields import SettingField


class SpeciesPanel(Panel):
    """A typical iris of each species, large and measured."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._flowers = [FlowerDiagram() for _ in workspace.document.dataset.classes]
        self._cards = [Card(f"kind{i}", "", "", flower) for i, flower in enumerate(self._flowers)]
        self.setLayout(hbox(*((card, 1) for card in self._cards), spacing=10))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        split, task = scene.split, scene.split.task(scene.run_settings)
        unit = feature_unit(split.schema, 0)
        for kind, (card, flower) in enumerate(zip(self._cards, self._flowers, strict=True)):
            flower.show_shape(median_flower_shape(split, kind), class_marker(kind).colour, unit)
            card.set_caption(
                tr("A typical one: length × width."), task_text(task).format_value(kind)
            )


class ManualScoreCard(ScoreCardPanel):
    """The score card of a step in which the class sets the weights."""

    def intro_text(self, scene: Scene) -> str:
        return tr("Drag a weight up or down, or the number under it.")


WidgetFactory = Callable[[Workspace], QWidget]


class PanelSpec(NamedTuple):
    """How to build and lay out one of a lesson's panels."""

    build: WidgetFactory
    width: int = 10
    """Its stretch factor in the row. With 0, it has a low row of its own under the others."""
    wants_score: bool = True
    """Whether the score of the network on screen belongs over it."""


def _form(workspace: Workspace) -> QWidget:
    if has_images(workspace.scene.split):
        return Form(workspace)
    return MeasurementForm(workspace, shows_contributions=False)


def _starts(workspace: Workspace) -> QWidget:
    panel = SeedSweepPanel(workspace)
    panel.controls.hide()  # the lesson has a button of its own
    return panel


PANELS: dict[PanelName, PanelSpec] = {
    "kinds": PanelSpec(SpeciesPanel, wants_score=False),
    "card": PanelSpec(ScoreCardPanel, 30),
    "blank_card": PanelSpec(BlankScoreCard, 30, wants_score=False),
    "manual_card": PanelSpec(ManualScoreCard, 30),
    "map": PanelSpec(LessonMap, 12),
    "rival_map": PanelSpec(ReferenceMap, 12),
    "dots": PanelSpec(DotsMap, 12, wants_score=False),
    "error": PanelSpec(partial(ErrorPanel, shows_later_epochs=True), 9),
    "weights": PanelSpec(WeightsPanel),
    "tested": PanelSpec(OutputBarsPanel, 0),
    "network": PanelSpec(NetworkPanel, 11),
    "landscape": PanelSpec(partial(LandscapePanel, offers_trails=False), 13),
    "descents": PanelSpec(Descents, 13, wants_score=False),
    "confusion": PanelSpec(ConfusionPanel),
    "starts": PanelSpec(_starts, 16, wants_score=False),
    "form": PanelSpec(_form, 9),
    "examples": PanelSpec(ExamplesPanel, wants_score=False),
    "sorting": PanelSpec(ClassRingPanel, 12),
    "board": PanelSpec(SketchBoard, 20),
    "words": PanelSpec(TrainingWordsPanel, wants_score=False),
    "written": PanelSpec(WrittenPanel, 17, wants_score=False),
    "blank_written": PanelSpec(BlankWritten, wants_score=False),
    "repeats": PanelSpec(partial(WrittenPanel, marks=WordMarks.REPEATS), 17, wants_score=False),
    "blank_next_letter": PanelSpec(BlankNextLetter, 11, wants_score=False),
    "next_letter": PanelSpec(NextLetterPanel, 11, wants_score=False),
    "chatbot": PanelSpec(ChatbotComparison, wants_score=False),
    "pixels": PanelSpec(PixelsPanel),
    "blank_pixels": PanelSpec(BlankPixels),
}

CONTROLS: dict[ControlName, WidgetFactory] = {
    "epochs": partial(SettingField, name="epochs"),
    "rate": partial(SettingField, name="rate"),
    "weight_decay": partial(SettingField, name="weight_decay"),
    "scatter": GeneratorSliders,
}
