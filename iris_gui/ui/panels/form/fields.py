"""The form's fields: one for each feature."""

import math

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from iris_gui.analysis.decision_map import inlier_range
from iris_gui.formatting import trim_to_seven_digits
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import feature_name, feature_title
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.inputs import ComboBox, Slider
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, scroll_area, vbox
from iris_gui.ui.kit.text import ElidedLabel, named, set_style_flag
from iris_gui.ui.panel import Panel

FIELDS_AT_ONCE = 12
"""Fields are made a few per frame, and only a screenful ahead of the scrolling."""
_HEIGHT, _WIDEST_FIELD, _COLUMNS_MEASURED = 38, 94, 64


class _NumberField(QWidget):
    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int, width: int) -> None:
        super().__init__()
        self._feature, self._spec = feature, split.schema.features[feature]
        name = feature_name(split.schema, feature)
        low, high = inlier_range(split, feature)
        self._decimals = split.feature_decimals(feature)
        self._low, self._span = low, (high - low) or 1.0
        self._field = named(QLineEdit(placeholderText=tr("typical")), f"measurement{feature}", name)
        self._field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.set_width(width)
        self._field.textChanged.connect(self._typed)
        self._slider = Slider(f"slider{feature}", name)
        self._slider.setRange(0, max(1, round(min(1000, self._span * 10.0**self._decimals))))
        self._slider.valueChanged.connect(self._slid)
        title = ElidedLabel(feature_title(split.schema, feature), "caption")
        self.setLayout(hbox((vbox(title, self._slider, spacing=0), 1), self._field, spacing=6))

    def set_width(self, width: int) -> None:
        self._field.setFixedWidth(width)

    def show_value(self, value: float, unreadable: bool) -> None:
        set_style_flag(self._field, "mistyped", unreadable)
        typed = self._spec.parse(self._field.text())
        if not unreadable and (typed is None or not np.array_equal(typed, value, equal_nan=True)):
            with QSignalBlocker(self._field):
                self._field.setText(trim_to_seven_digits(self._spec.format_value(value)))
                self._field.setCursorPosition(0)
        if not math.isnan(value) and not self._slider.isSliderDown():
            share = min(1.0, max(0.0, (value - self._low) / self._span))
            with QSignalBlocker(self._slider):
                self._slider.setValue(round(share * self._slider.maximum()))

    def _typed(self, text: str) -> None:
        self.entered.emit(self._feature, self._spec.parse(text))

    def _slid(self, position: int) -> None:
        value = self._low + self._span * position / self._slider.maximum()
        self.entered.emit(self._feature, round(value, self._decimals))


class _CategoryField(QWidget):
    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int) -> None:
        super().__init__()
        name = feature_name(split.schema, feature)
        spec = split.schema.features[feature]
        self._combo = ComboBox(f"measurement{feature}", name, 9)
        blank = tr("(not ticked)") if spec.is_checkbox else tr("(not known)")
        self._combo.set_options([*enumerate(spec.categories), (None, blank)])
        self._combo.picked.connect(
            lambda i: self.entered.emit(feature, math.nan if i is None else i)
        )
        self.setLayout(hbox((ElidedLabel(name, "caption"), 1), self._combo))

    def show_value(self, value: float, unreadable: bool) -> None:
        self._combo.set_value(None if math.isnan(value) else int(value))


class Fields(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._split, self._wanted = workspace.scene.split, 0
        self._fields: list[_NumberField | _CategoryField] = []
        self._rows = vbox(spacing=4)
        self._area = scroll_area(container(vbox(self._rows, None)))
        self._area.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.setLayout(vbox(self._area))
        self._later = QTimer(self, singleShot=True, interval=5)
        self._later.timeout.connect(lambda: self.redraw(self._add_fields))
        self.set_renderers(self._begin, self._add_fields, self._show_values)

    def _begin(self, scene: Scene) -> None:
        """A new theme or size leaves the fields, and so the place that was scrolled to."""
        height = theme.current().px(_HEIGHT)
        self._screenful = self.screen().size().height() // height + 1
        if scene.split is not self._split:
            self._split, self._fields, self._wanted = scene.split, [], 0
            clear_layout(self._rows)
        self._wanted = max(self._wanted, self._screenful)
        numbers = [
            each for each in scene.split.dataset.features[:_COLUMNS_MEASURED] if each.is_numeric
        ]
        rows = scene.split.train_rows[:5].tolist()
        letters = max((len(each.cell_text(row)) for each in numbers for row in rows), default=0)
        self._width = theme.current().px(min(_WIDEST_FIELD, max(66, 22 + 8 * letters)))
        for field in self._fields:
            if isinstance(field, _NumberField):
                field.set_width(self._width)
        count = len(scene.split.schema.features)
        self.setMinimumHeight(min(count, 4) * height)
        self.setMaximumHeight(min(count, 100) * height)

    def _add_fields(self, scene: Scene) -> None:
        headings, made = self._split.schema.features, len(self._fields)
        for feature in range(made, min(made + FIELDS_AT_ONCE, self._wanted, len(headings))):
            field = (
                _NumberField(self._split, feature, self._width)
                if headings[feature].is_numeric
                else _CategoryField(self._split, feature)
            )
            field.entered.connect(
                lambda feature, value: self.workspace.focus.set_values({feature: value})
            )
            self._fields.append(field)
            self._rows.addWidget(field)
        if len(self._fields) < min(self._wanted, len(headings)):
            self._later.start()

    def _show_values(self, scene: Scene) -> None:
        for feature, field in enumerate(self._fields):
            field.show_value(float(scene.values[feature]), feature in scene.unreadable)

    def _scrolled(self, position: int) -> None:
        if position > self._area.verticalScrollBar().maximum() - self.height():
            self._wanted = len(self._fields) + self._screenful
            self._later.start()
