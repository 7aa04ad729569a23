"""The form's fields: one for each feature."""

import math

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from iris_gui.analysis.decision_map import usual_range
from iris_gui.language import tr
from iris_gui.numerals import to_seven_digits
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.inputs import Combo, Slider
from iris_gui.ui.kit.layouts import empty, hbox, holding, scrolled, vbox
from iris_gui.ui.kit.text import Line, named, set_flag
from iris_gui.ui.panel import Panel
from iris_gui.words.names import feature_name, feature_title

FIELDS_AT_ONCE = 12
"""Fields are made a few per frame, and only a screenful ahead of the scrolling."""
_HEIGHT, _WIDEST_FIELD, _COLUMNS_MEASURED = 38, 94, 64


class _NumberField(QWidget):
    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int, width: int) -> None:
        super().__init__()
        self._feature, self._heading = feature, split.outline.features[feature]
        name = feature_name(split.outline, feature)
        low, high = usual_range(split, feature)
        self._decimals = split.decimals_of(feature)
        self._low, self._span = low, (high - low) or 1.0
        self._field = named(QLineEdit(placeholderText=tr("typical")), f"measurement{feature}", name)
        self._field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.set_width(width)
        self._field.textChanged.connect(self._typed)
        self._slider = Slider(f"slider{feature}", name)
        self._slider.setRange(0, max(1, round(min(1000, self._span * 10.0**self._decimals))))
        self._slider.valueChanged.connect(self._slid)
        title = Line(feature_title(split.outline, feature), "caption")
        self.setLayout(hbox((vbox(title, self._slider, spacing=0), 1), self._field, spacing=6))

    def set_width(self, width: int) -> None:
        self._field.setFixedWidth(width)

    def show_value(self, value: float, unreadable: bool) -> None:
        set_flag(self._field, "mistyped", unreadable)
        typed = self._heading.read(self._field.text())
        if not unreadable and (typed is None or not np.array_equal(typed, value, equal_nan=True)):
            with QSignalBlocker(self._field):
                self._field.setText(to_seven_digits(self._heading.text_of(value)))
                self._field.setCursorPosition(0)
        if not math.isnan(value) and not self._slider.isSliderDown():
            share = min(1.0, max(0.0, (value - self._low) / self._span))
            with QSignalBlocker(self._slider):
                self._slider.setValue(round(share * self._slider.maximum()))

    def _typed(self, text: str) -> None:
        self.entered.emit(self._feature, self._heading.read(text))

    def _slid(self, position: int) -> None:
        value = self._low + self._span * position / self._slider.maximum()
        self.entered.emit(self._feature, round(value, self._decimals))


class _WordField(QWidget):
    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int) -> None:
        super().__init__()
        name = feature_name(split.outline, feature)
        heading = split.outline.features[feature]
        self._combo = Combo(f"measurement{feature}", name, 9)
        blank = tr("(not ticked)") if heading.is_tick_box else tr("(not known)")
        self._combo.fill([*enumerate(heading.words), (None, blank)])
        self._combo.picked.connect(
            lambda i: self.entered.emit(feature, math.nan if i is None else i)
        )
        self.setLayout(hbox((Line(name, "caption"), 1), self._combo))

    def show_value(self, value: float, unreadable: bool) -> None:
        self._combo.show_value(None if math.isnan(value) else int(value))


class Fields(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._split, self._wanted = workspace.scene.split, 0
        self._fields: list[_NumberField | _WordField] = []
        self._rows = vbox(spacing=4)
        self._area = scrolled(holding(vbox(self._rows, None)))
        self._area.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.setLayout(vbox(self._area))
        self._later = QTimer(self, singleShot=True, interval=5)
        self._later.timeout.connect(lambda: self.redraw(self._add_fields))
        self.follow(self._begin, self._add_fields, self._show_values)

    def _begin(self, scene: Scene) -> None:
        """A new theme or size leaves the fields, and so the place that was scrolled to."""
        height = theme.current().px(_HEIGHT)
        self._screenful = self.screen().size().height() // height + 1
        if scene.split is not self._split:
            self._split, self._fields, self._wanted = scene.split, [], 0
            empty(self._rows)
        self._wanted = max(self._wanted, self._screenful)
        numbers = [
            each for each in scene.split.dataset.features[:_COLUMNS_MEASURED] if each.is_numeric
        ]
        rows = scene.split.train_rows[:5].tolist()
        letters = max((len(each.text_at(row)) for each in numbers for row in rows), default=0)
        self._width = theme.current().px(min(_WIDEST_FIELD, max(66, 22 + 8 * letters)))
        for field in self._fields:
            if isinstance(field, _NumberField):
                field.set_width(self._width)
        count = len(scene.split.outline.features)
        self.setMinimumHeight(min(count, 4) * height)
        self.setMaximumHeight(min(count, 100) * height)

    def _add_fields(self, scene: Scene) -> None:
        headings, made = self._split.outline.features, len(self._fields)
        for feature in range(made, min(made + FIELDS_AT_ONCE, self._wanted, len(headings))):
            field = (
                _NumberField(self._split, feature, self._width)
                if headings[feature].is_numeric
                else _WordField(self._split, feature)
            )
            field.entered.connect(
                lambda feature, value: self.workspace.focus.enter({feature: value})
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
