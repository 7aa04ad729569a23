"""Sliders for a generated sample's noise and number of points."""

from PySide6.QtCore import QSignalBlocker

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.samples import GENERATED, MAX_NOISE, POINTS_RANGE, GeneratorOptions
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.inputs import Slider
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.text import label
from iris_gui.ui.panel import Panel

_POINTS_PER_STEP, _STEPS_PER_NOISE = 20, 50


def has_sliders(dataset: Dataset) -> bool:
    return dataset.table.sample in GENERATED


class GeneratorSliders(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._noise = Slider("noise", tr("Noise"))
        self._points = Slider("points", tr("Points"))
        self._noise.setRange(0, round(MAX_NOISE * _STEPS_PER_NOISE))
        self._points.setRange(*(count // _POINTS_PER_STEP for count in POINTS_RANGE))
        layout = hbox(spacing=6)
        self.setLayout(layout)
        for slider in (self._noise, self._points):
            layout.addWidget(label(slider.accessibleName(), "caption"))
            layout.addWidget(slider)
            slider.valueChanged.connect(self._regenerate)
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        steps = round(scene.noise * _STEPS_PER_NOISE), len(scene.dataset.table) // _POINTS_PER_STEP
        for slider, step in zip((self._noise, self._points), steps, strict=True):
            slider.setFixedWidth(theme.current().px(120))
            if not slider.isSliderDown() and not scene.is_editing:
                with QSignalBlocker(slider):
                    slider.setValue(step)

    def _regenerate(self) -> None:
        points = self._points.value() * _POINTS_PER_STEP
        noise = self._noise.value() / _STEPS_PER_NOISE
        self.workspace.editor.regenerate(GeneratorOptions(points, noise))
