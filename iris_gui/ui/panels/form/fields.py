"""The form's fields: one for each feature, with those that matter most first."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from iris_gui.analysis.decision_map import inlier_range, sweep_features
from iris_gui.analysis.shapley import rank_features
from iris_gui.analysis.split_summary import summarise_split
from iris_gui.arrays import Indices
from iris_gui.formatting import trim_to_seven_digits
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.cells import settle_thousands
from iris_gui.tables.column_types.categorical import UNKNOWN_CATEGORY, other_text
from iris_gui.tables.column_types.checklist import bit_mask
from iris_gui.tables.column_types.fields import ChecklistField, ChoiceField
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.text.names import feature_name, feature_unit
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.check_combo import CheckComboBox
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import (
    clear_layout,
    container,
    discard_widget,
    hbox,
    reporting_exceptions,
    scroll_area,
    vbox,
)
from iris_gui.ui.kit.text import ElidedLabel, named, set_style_flag, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.background import BackgroundValue
from iris_gui.ui.panels.form.throttle import throttled
from iris_gui.ui.panels.form.track_slider import Track, TrackSlider
from iris_gui.ui.task_views import task_view

FIELDS_AT_ONCE = 12
"""Fields are made a few per frame, and only a screenful ahead of the scrolling."""
FEW_FEATURES = 4
"""So many are seen at a glance, and keep the table's order."""
_MIN_ROW_HEIGHT, _MAX_ROW_HEIGHT, _STACKED_ROW_HEIGHT = 30, 56, 40
_MIN_BOX_WIDTH, _MAX_BOX_WIDTH, _MAX_UNIT_LETTERS = 46, 90, 5
_COLUMNS_MEASURED = 64


class _UnitEdit(QLineEdit):
    """A text box with a unit after its text."""

    def __init__(self, unit: str) -> None:
        super().__init__(placeholderText=tr("typical"), alignment=Qt.AlignmentFlag.AlignRight)
        self.unit = unit if len(unit) <= _MAX_UNIT_LETTERS else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.current().muted))
            area = self.rect().adjusted(0, 0, -theme.current().px(5), 0)
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(area, flags, self.unit)


class _NumberRow(QWidget):
    """A slider and a text box, for a number, a date or a duration."""

    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int, is_stacked: bool) -> None:
        super().__init__()
        self._feature, self._spec = feature, split.schema.features[feature]
        name, unit = feature_name(split.schema, feature), feature_unit(split.schema, feature)
        low, high = inlier_range(split, feature)
        self.span = low, (high if high > low else low + 1 + abs(low) / 1e6)
        self._decimals = split.feature_decimals(feature)
        limits = split.checker.limits
        self._trusted_span = limits.low.item(feature), limits.high.item(feature)
        column = split.dataset.features[feature]
        examples = split.train_rows[:5].tolist() if column.is_temporal else []
        self.longest_text = max(map(column.cell_text, examples), key=len, default="")[:19]
        """A date is of no use if it is cut off, as a number's last decimals may be."""

        self.box = with_role(named(_UnitEdit(unit), f"measurement{feature}", name), "form")
        if split.encoder.has_missing_indicator[feature]:
            self.box.setPlaceholderText(tr("blank"))
        self.box.textChanged.connect(self._on_typed)
        self.slider = TrackSlider(f"slider{feature}", name)
        steps = (self.span[1] - low) * 10.0**self._decimals
        self.slider.setRange(0, max(1, round(min(1000, steps))))
        self.slider.valueChanged.connect(self._on_slid)
        self.slider.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

        title = name if self.box.unit == unit else f"{name} ({unit})"
        self.title = ElidedLabel(title, "caption" if is_stacked else "")
        line = vbox if is_stacked else hbox
        self.setLayout(
            hbox((line(self.title, (self.slider, 1), spacing=0), 1), self.box, spacing=4)
        )

    def show_value(self, value: float, unreadable: bool) -> None:
        set_style_flag(self.box, "mistyped", unreadable)
        typed = self._parse(self.box.text())
        if not unreadable and (typed is None or not np.array_equal(typed, value, equal_nan=True)):
            with QSignalBlocker(self.box):
                self.box.setText(trim_to_seven_digits(self._spec.format_value(value)))
                self.box.setCursorPosition(0)
        if not math.isnan(value) and not self.slider.isSliderDown():
            low, high = self.span
            fraction = min(1.0, max(0.0, (value - low) / (high - low)))
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(fraction * self.slider.maximum()))

    def _parse(self, text: str) -> float | None:
        number = self._spec.parse(text)
        if number is None or isinstance(self._spec, TemporalSpec):
            return number
        return settle_thousands(text, number, self._trusted_span, self._decimals <= 0)

    def _on_typed(self, text: str) -> None:
        self.entered.emit(self._feature, self._parse(text))

    def _on_slid(self, position: int) -> None:
        low, high = self.span
        value = low + (high - low) * position / self.slider.maximum()
        self.entered.emit(self._feature, round(value, self._decimals))


def _lay_out_list_row(row: QWidget, combo: ComboBox, is_stacked: bool) -> ElidedLabel:
    """Put a drop-down list under its name or beside it, and return the name's label."""
    title = ElidedLabel(combo.accessibleName(), "caption" if is_stacked else "")
    row.setLayout(
        vbox(title, combo, None, spacing=0) if is_stacked else hbox(title, (combo, 1), spacing=7)
    )
    return title


class _ChoiceRow(QWidget):
    """A drop-down list of categories."""

    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int, field: ChoiceField, is_stacked: bool) -> None:
        super().__init__()
        name = feature_name(split.schema, feature)
        self._combo = with_role(ComboBox(f"measurement{feature}", name, 9), "small")
        other = [(int(UNKNOWN_CATEGORY), other_text())] if split.encoder.has_pool(feature) else []
        self._combo.set_options([*field.choices, *other, (None, field.blank)])
        self._combo.picked.connect(
            lambda value: self.entered.emit(feature, math.nan if value is None else value)
        )
        self.title = _lay_out_list_row(self, self._combo, is_stacked)

    def show_value(self, value: float, unreadable: bool) -> None:
        self._combo.set_value(None if math.isnan(value) else int(value))


class _ChecklistRow(QWidget):
    """A drop-down list of tick boxes."""

    entered = Signal(int, object)

    def __init__(self, split: Split, feature: int, field: ChecklistField, is_stacked: bool) -> None:
        super().__init__()
        self._feature, self._field = feature, field
        name = feature_name(split.schema, feature)
        self._list = with_role(CheckComboBox(f"measurement{feature}", name, field.options), "small")
        self._list.ticked.connect(self._on_ticked)
        self.title = _lay_out_list_row(self, self._list, is_stacked)

    def show_value(self, value: float, unreadable: bool) -> None:
        mask, bits = 0 if math.isnan(value) else int(value), range(len(self._field.options))
        self._list.set_ticked([bit for bit in bits if mask >> bit & 1], self._field.blank)

    def _on_ticked(self, bits: list[int]) -> None:
        self.entered.emit(self._feature, bit_mask(bits))


_Row = _NumberRow | _ChoiceRow | _ChecklistRow


class Fields(Panel):
    """A scrolling list of rows. `is_stacked` puts each name over its slider, for a narrow form."""

    def __init__(self, workspace: Workspace, is_stacked: bool = False) -> None:
        super().__init__(workspace)
        self._is_stacked, self._fixed_row_height = is_stacked, 0
        self._ranking = BackgroundValue[tuple[Split, Indices]](self, self._follow_ranking)
        self._split, self._wanted = workspace.scene.split, 0
        self._order: Sequence[int] = ()
        self._followed: object = None
        self._rows: dict[int, _Row] = {}
        self._list = vbox(spacing=0)
        self._area = scroll_area(container(vbox(self._list, None, spacing=0)))
        self._area.verticalScrollBar().valueChanged.connect(self._on_scrolled)
        self.setLayout(vbox(self._area))
        self._later = QTimer(self, singleShot=True, interval=5)
        self._later.timeout.connect(self._continue)
        # During a drag the other sliders' tracks, which cost most, follow ten times a second.
        self._track_delay = QTimer(self, singleShot=True, interval=100)
        self._track_delay.timeout.connect(lambda: self.redraw(self._show_values))
        self.set_renderers(
            self._begin,
            self._add_rows,
            self._show_values,
            throttled(self._show_tracks),
            self._follow_ranking,
        )

    def line_up_with_table(self, row_height: int) -> None:
        """Keep the table's order, at this pitch, so that each row stands beside its weights."""
        if row_height != self._fixed_row_height:
            self._fixed_row_height = row_height
            self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        with reporting_exceptions():
            self.redraw(self._add_rows)

    @property
    def _row_height(self) -> int:
        style = theme.current()
        if self._fixed_row_height or self._is_stacked:
            return self._fixed_row_height or style.px(_STACKED_ROW_HEIGHT)
        even = self.height() // len(self._split.schema.features)
        return min(style.px(_MAX_ROW_HEIGHT), max(style.px(_MIN_ROW_HEIGHT), even))

    def _begin(self, scene: Scene) -> None:
        """A new theme or size leaves the rows, and so the place that was scrolled to."""
        count = len(scene.split.schema.features)
        self._screenful = self.screen().size().height() // theme.current().px(_MIN_ROW_HEIGHT)
        if scene.split is not self._split or not self._order:
            self._split, self._rows, self._wanted = scene.split, {}, 0
            self._order = range(count)
            clear_layout(self._list)
        self._wanted = max(self._wanted, self._screenful)
        if self._is_stacked:
            self.setMinimumHeight(min(count, 2) * self._row_height)
            self.setMaximumHeight(min(count, 100) * self._row_height)

    def _add_rows(self, scene: Scene) -> None:
        wanted = self._order[: self._wanted]
        missing = [feature for feature in wanted if feature not in self._rows]
        for feature in missing[:FIELDS_AT_ONCE]:
            row = self._rows[feature] = self._make_row(feature)
            row.entered.connect(self._set_value)
            self._list.insertWidget(wanted.index(feature), row)
        if missing[FIELDS_AT_ONCE:]:
            self._later.start()
        self._size_rows()

    def _make_row(self, feature: int) -> _Row:
        field = self._split.schema.features[feature].field
        if isinstance(field, ChoiceField):
            return _ChoiceRow(self._split, feature, field, self._is_stacked)
        if isinstance(field, ChecklistField):
            return _ChecklistRow(self._split, feature, field, self._is_stacked)
        return _NumberRow(self._split, feature, self._is_stacked)

    def _size_rows(self) -> None:
        style, rows = theme.current(), list(self._rows.values())
        self.ensurePolished()
        text_width, examples = self.fontMetrics().horizontalAdvance, self._split.train_rows[:5]
        boxes = [row.box for row in rows if isinstance(row, _NumberRow)]
        texts = [
            trim_to_seven_digits(column.cell_text(row))
            for column in self._split.dataset.features[:_COLUMNS_MEASURED]
            for row in examples.tolist()
            if column.is_numeric
        ]
        widest = max(map(text_width, texts), default=0) + style.px(18)
        box_width = min(style.px(_MAX_BOX_WIDTH), max(style.px(_MIN_BOX_WIDTH), widest))
        box_width += max((text_width(box.unit) for box in boxes), default=0)
        for each in (row for row in rows if isinstance(row, _NumberRow)):
            box = each.box
            box.setFixedWidth(max(box_width, text_width(each.longest_text) + style.px(18)))
            box.setTextMargins(0, 0, text_width(box.unit), 0)
        title_width = max((text_width(row.title.text()) for row in rows), default=0) + 2
        for row in rows:
            row.setFixedHeight(self._row_height)
            if not self._is_stacked:
                row.title.setFixedWidth(min(title_width, round(0.42 * self.width())))
                row.title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def _show_values(self, scene: Scene) -> None:
        for feature, row in self._rows.items():
            row.show_value(float(scene.values[feature]), feature in scene.unreadable)

    def _show_tracks(self, scene: Scene) -> None:
        if self._track_delay.isActive():
            return
        first = self._area.verticalScrollBar().value() // self._row_height
        in_view = self._order[first : first + self.height() // self._row_height + 2]
        rows = {f: row for f in in_view if isinstance(row := self._rows.get(f), _NumberRow)}
        model, spans = scene.snapshot.model, {feature: row.span for feature, row in rows.items()}
        has_answer = scene.is_trained and not scene.unreadable
        sweeps = sweep_features(model, scene.values, spans) if has_answer else {}
        view = task_view(model.task)
        for feature, row in rows.items():
            if (sweep := sweeps.get(feature)) is None:
                row.slider.show_track(None)
            else:
                colours, heights = view.track(sweep.y_pred)
                row.slider.show_track(Track(colours, sweep.abstains.tolist(), heights))

    def _follow_ranking(self, scene: Scene) -> None:
        """Once a run has finished, put the features that contribute most to it first."""
        split, snapshot = scene.split, scene.snapshot
        if self._fixed_row_height or len(self._order) <= FEW_FEATURES:
            return
        if snapshot.is_finished_result:
            self._ranking.request(lambda: _ranked(split, snapshot.model), snapshot.model.weights)
        found = self._ranking.value
        if found is None or found[0] is not split or found is self._followed:
            return
        self._followed, self._order = found, found[1].tolist()
        wanted = self._order[: self._wanted]
        for feature in set(self._rows).difference(wanted):
            discard_widget(self._rows.pop(feature))
        kept = [self._rows[feature] for feature in wanted if feature in self._rows]
        for place, row in enumerate(kept):
            self._list.insertWidget(place, row)
        self._later.start()

    def _continue(self) -> None:
        self.redraw(self._add_rows)
        rows = [self._rows[f] for f in self._order[: self._wanted] if f in self._rows]
        controls = [each for row in rows for each in row.findChildren(QWidget) if _takes_tab(each)]
        for before, after in pairwise(controls):
            QWidget.setTabOrder(before, after)

    def _set_value(self, feature: int, value: float | None) -> None:
        row = self._rows.get(feature)
        is_dragged = isinstance(row, _NumberRow) and row.slider.isSliderDown()
        if is_dragged and len(self._order) > FEW_FEATURES and not self._track_delay.isActive():
            self._track_delay.start()
        self.workspace.focus.set_values({feature: value})

    def _on_scrolled(self, position: int) -> None:
        if position > self._area.verticalScrollBar().maximum() - self.height():
            self._wanted = len(self._rows) + self._screenful
        self._later.start()


def _ranked(split: Split, model: Model) -> Job[tuple[Split, Indices]]:
    return split, (yield from rank_features(model, summarise_split(split).background))


def _takes_tab(widget: QWidget) -> bool:
    return isinstance(widget, TrackSlider | QLineEdit | ComboBox)
