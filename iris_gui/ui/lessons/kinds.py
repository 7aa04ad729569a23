"""A typical iris of each kind, large and measured."""

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.marks import class_mark
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.flower import Flower, typical_bloom
from iris_gui.words.names import feature_unit


class KindsPanel(Panel):
    """A typical iris of each species, large and measured."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._flowers = [Flower() for _ in workspace.document.dataset.classes]
        self._cards = [Card(f"kind{i}", "", "", flower) for i, flower in enumerate(self._flowers)]
        self.setLayout(hbox(*((card, 1) for card in self._cards), spacing=10))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        split, task = scene.split, scene.split.task(scene.run_settings)
        unit = feature_unit(split.outline, 0)
        for kind, (card, flower) in enumerate(zip(self._cards, self._flowers, strict=True)):
            flower.show_bloom(typical_bloom(split, kind), class_mark(kind).colour, unit)
            card.explain(tr("A typical one: length × width."), task.text_of(kind))
