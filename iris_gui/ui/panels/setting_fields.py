"""A control for each setting, kept in step with the document."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.cells import parse_layers, parse_typed_number
from iris_gui.tables.inference.series import infer_time, time_order
from iris_gui.text.setting_names import setting_names, setting_tips, value_text
from iris_gui.training.settings import CHOICES, RANGES, Settings
from iris_gui.ui.kit.inputs import ComboBox, SpinBox
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import captioned, named, set_style_flag
from iris_gui.ui.panel import Panel

SPLIT = ("split", "test_share", "split_seed")
_OBJECT_NAMES = {"rate": "learningRate"}


class SettingField(Panel):
    """The editor for one setting, chosen by the type of its default."""

    def __init__(self, workspace: Workspace, name: str, is_captioned: bool = True) -> None:
        super().__init__(workspace)
        self._name = name
        title = setting_names()[name]
        default = getattr(Settings(), name)
        self.editor: QWidget
        self._show: Callable[[Any], object]
        if isinstance(default, bool):
            self.editor = box = QCheckBox(title)
            box.toggled.connect(self._set)
            self._show = box.setChecked
        elif isinstance(default, str):
            self.editor = combo = ComboBox(name, title)
            combo.set_options((choice, value_text(choice)) for choice in CHOICES[name])
            combo.picked.connect(self._set)
            self._show = combo.set_value
        elif isinstance(default, int):
            self.editor = spin = SpinBox()
            spin.setRange(*map(int, RANGES[name]))
            spin.valueChanged.connect(self._set)
            self._show = lambda value: spin.setValue(value) if value != spin.value() else None
        else:
            # Not a QDoubleSpinBox, which rounds and clamps without a word.
            self.editor = self._field = QLineEdit(
                placeholderText=value_text(()) * (name == "hidden")
            )
            self._field.textChanged.connect(self._typed)
            self._field.editingFinished.connect(self._report_problem)
            self._show = self._show_text
        named(self.editor, _OBJECT_NAMES.get(name, name), title, setting_tips()[name])
        is_captioned = is_captioned and not isinstance(self.editor, QCheckBox)
        self.setLayout(vbox(captioned(title, self.editor) if is_captioned else self.editor))
        self.set_renderers(self._show_setting)

    def _show_setting(self, scene: Scene) -> None:
        is_mistyped = self._name in scene.invalid_settings
        set_style_flag(self.editor, "mistyped", is_mistyped)
        if not is_mistyped:
            with QSignalBlocker(self.editor):
                self._show(getattr(scene.settings, self._name))

    def _parse(self, text: str) -> object:
        return parse_layers(text) if self._name == "hidden" else parse_typed_number(text)

    def _show_text(self, value: object) -> None:
        if self._parse(self._field.text()) != value:
            self._field.setText(value_text(value) if value != () else "")

    def _typed(self, text: str) -> None:
        if (value := self._parse(text)) is None:
            self.workspace.trainer.mark_invalid(self._name)
        else:
            self._set(value)

    def _report_problem(self) -> None:
        if problem := self.workspace.trainer.invalid_settings.get(self._name):
            self.workspace.messages.show_problem(problem)

    def _set(self, value: object) -> None:
        if self._name == "seed":
            self.workspace.trainer.lock_seed(True)
        dataset = self.workspace.scene.dataset
        # Unless the rows are a series anyway, this also says whether to take them for one.
        if self._name == "split" and value == "time" and not dataset.time:
            self.workspace.editor.choose_time(time_order(dataset))
        elif self._name == "split" and value != "time" and dataset.time and not infer_time(dataset):
            self.workspace.editor.choose_time(None, str(value))
        else:
            self.workspace.trainer.change(**{self._name: value})


class _SeedLock(Panel):
    """The checkbox that keeps the seed from one run to the next."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        text = tr("Lock the seed")
        tip = tr("Start every new run from the same weights.")
        self._box = named(QCheckBox(text), "lockSeed", text, tip)
        self._box.toggled.connect(workspace.trainer.lock_seed)
        self.setLayout(vbox(self._box))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        with QSignalBlocker(self._box):
            self._box.setChecked(scene.seed_locked)


def settings_panel(workspace: Workspace, rows: Sequence[Sequence[str]]) -> QWidget:
    panel = QWidget()
    layout = QGridLayout(panel)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(12)
    for y, names in enumerate(rows):
        for x, name in enumerate(names):
            field = _SeedLock(workspace) if name == "lock" else SettingField(workspace, name)
            layout.addWidget(field, y, x, Qt.AlignmentFlag.AlignBottom)
    return panel


def more_settings(workspace: Workspace) -> QWidget:
    rows = [
        ("hidden", "activation", "output"),
        ("members", "ramps", "weight_decay"),
        ("optimiser", "batch", "schedule"),
        ("precision", "start", "seed"),
        ("standardise", "learn_bias", "lock"),
        ("robust", "linear_start", "shuffle"),
        ("whiten", "gates", "keep_best"),
    ]
    return settings_panel(workspace, rows)
