"""The prediction for the form's values: in words, and as bars."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.analysis.split_summary import summarise_split
from iris_gui.language import format_list, tr, truncate
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classification.task import Classification
from iris_gui.text import abstention
from iris_gui.text.names import target_name
from iris_gui.text.series import range_remark
from iris_gui.text.tasks import task_text
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.model import Model
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import Announcer, list_values
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Canvas, Painter
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.markers import marker_icon
from iris_gui.ui.kit.text import ElidedLabel, LargeText, Paragraph, label, named, plain_tooltip
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.images.pad_status import pad_status
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.task_views import task_view
from iris_gui.ui.task_views.view import Bar

NEAREST, MAX_BARS = 3, 3
HIGH_PROBABILITY = 0.9
_BAR_PITCH, _COLUMN_HEIGHT, _MAX_COLUMNS = 19, 54, 10


def is_answered(scene: Scene) -> bool:
    """Whether the form names a prediction. In Slow it names every guess, however weak."""
    is_sure = scene.is_trained and not scene.prediction.abstains[0]
    return not scene.unreadable and (is_sure or scene.example is not None)


def shows_probabilities(scene: Scene) -> bool:
    """Under "not sure", probabilities stay only if they are the reason for it.

    Those for a row unlike the training rows mean nothing, and are often near 100%.
    """
    task, prediction = scene.snapshot.model.task, scene.prediction
    if scene.unreadable:
        return False
    if not scene.is_trained or is_answered(scene) or not isinstance(task, Classification):
        return True
    is_undecided = prediction.abstentions[0] == AbstentionReason.UNDECIDED
    return bool(is_undecided and task.probabilities(prediction.outputs).max() < HIGH_PROBABILITY)


class AnswerText(Panel):
    """The prediction, and under it what needs saying about this row, or else `hint`."""

    def __init__(self, workspace: Workspace, hint: str = "", min_lines: int = 1) -> None:
        super().__init__(workspace)
        self._hint = hint
        self._name = named(LargeText(), "answer")
        self._reason = named(Paragraph("caption", min_lines), "reason")
        self._announcer, self._values = Announcer(self._name), workspace.scene.values
        self.setLayout(vbox(None, self._name, self._reason, None, spacing=1))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        model, predictions = scene.snapshot.model, scene.prediction
        prediction, view = float(predictions.y_pred[0]), task_view(model.task)
        doubt, is_blank = abstention.row_abstention_text(model, predictions, 0), False
        if has_images(scene.split):
            doubt, is_blank = pad_status(scene, pad_state(self.workspace))
        if scene.unreadable:
            name, notes = (
                tr("no answer"),
                [abstention.unreadable_text(model.schema, min(scene.unreadable))],
            )
        elif scene.example:
            truth = task_text(model.task).format_value(
                scene.split.dataset.targets[scene.example.row]
            )
            name = view.prediction_text(prediction)
            notes = [tr("Really {truth}.").format(truth=truncate(truth))]
        elif not scene.is_trained:
            name, notes = tr("not trained yet"), []
        elif is_blank:
            name, notes = tr("nothing drawn") if doubt else tr("no picture"), [doubt]
        else:
            name = tr("not sure") if doubt else view.prediction_text(prediction)
            remark = range_remark(scene.snapshot) or view.remark(prediction)
            notes = [doubt, remark, *_true_target_notes(scene)]
            notes += abstention.imputation_notes(model, predictions, 0)
        self._name.setText(name)
        hint = self._hint or _target_hint(model)
        self._reason.setText(" ".join(filter(None, notes)) or hint * scene.is_trained)
        if scene.values is not self._values and scene.is_trained and not scene.is_moving:
            self._announcer.announce(name)
        self._values = scene.values


def _target_hint(model: Model) -> str:
    """A user's class may be a bare 1, which says nothing without its column's name."""
    if model.schema.sample or model.schema.is_embedded:
        return ""
    return tr("Its answer for “{name}”.").format(name=truncate(target_name(model.schema), 24))


def _true_target_notes(scene: Scene) -> list[str]:
    """What the selected row really is, if one is selected."""
    split, rows = scene.split, scene.selected[:1]
    if not len(rows) or math.isnan(target := split.dataset.targets[rows[0]]):
        return []
    if split.schema.is_embedded:
        tested = tr("Really {truth} (a test picture).")
        trained = tr("Really {truth} (used in training).")
    else:
        tested = tr("Really {truth} (line {line}, kept back for the test).")
        trained = tr("Really {truth} (line {line}, used in training).")
    text = tested if split.is_test[rows[0]] else trained
    truth = truncate(task_text(scene.snapshot.model.task).format_value(target))
    return [text.format(line=split.dataset.table.lines[rows[0]], truth=truth)]


def fit_in_a_row(names: Sequence[str]) -> bool:
    """Whether the classes can stand side by side, as the digits can."""
    return len(names) <= _MAX_COLUMNS and max(map(len, names)) <= 1


class AnswerBars(Canvas):
    """Named bars: one under another with their figures, or upright and side by side."""

    def __init__(self) -> None:
        super().__init__("answerBars", tr("How strongly it leans to each answer"))
        self.bars: Sequence[Bar] = ()
        self._is_upright = False

    def show_bars(self, bars: Sequence[Bar], is_upright: bool) -> None:
        self.set_fixed_size(_COLUMN_HEIGHT if is_upright else _BAR_PITCH * len(bars))
        self.bars, self._is_upright = bars, is_upright
        self.update()

    def summary(self) -> str:
        return list_values((bar.name, bar.text) for bar in self.bars)

    def tooltip_at(self, point: QPointF) -> str:
        return self.summary()

    def draw(self, painter: Painter) -> None:
        if self.bars:
            (self._draw_columns if self._is_upright else self._draw_rows)(painter)

    def _draw_rows(self, painter: Painter) -> None:
        style, line = painter.style, painter.style.px(_BAR_PITCH)
        right = max(map(painter.text_width, ("100%", *(bar.text for bar in self.bars)))) + 6
        left = min(self.width() * 0.5, max(painter.text_width(bar.name) for bar in self.bars) + 8)
        for place, bar in enumerate(self.bars):
            area = QRectF(0, place * line, self.width(), line)
            painter.draw_text(QRectF(0, area.top(), left - 6, line), bar.name, colour=style.ink)
            painter.draw_text(area, bar.text, RIGHT, style.ink)
            track = area.adjusted(left, line * 0.25, -right, -line * 0.25)
            filled = track.adjusted(0, 0, (bar.end - 1) * track.width(), 0)
            _draw_bar(painter, track, filled, bar.colour)

    def _draw_columns(self, painter: Painter) -> None:
        line, pitch = painter.metrics.height(), self.width() / len(self.bars)
        height = self.height() - line - 1
        for place, bar in enumerate(self.bars):
            below = QRectF(place * pitch, height + 1, pitch, line)
            painter.draw_text(below, bar.name, CENTRE, painter.style.ink)
            track = QRectF((place + 0.15) * pitch, 0, 0.7 * pitch, height)
            _draw_bar(painter, track, track.adjusted(0, (1 - bar.end) * height, 0, 0), bar.colour)


def _draw_bar(painter: Painter, track: QRectF, filled: QRectF, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for area, own_colour in ((track, painter.style.wash), (filled, colour)):
        painter.setBrush(QColor(own_colour))
        painter.drawRoundedRect(area, 3, 3)


class ProbabilityBars(Panel):
    """A bar for each of the likeliest classes; for digits, an upright one for every class."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._bars = AnswerBars()
        self.setLayout(vbox(self._bars))
        self.set_renderers(self._arrange, self._show)

    def _arrange(self, scene: Scene) -> None:
        self._has_images = has_images(scene.split)
        self._has_columns = self._has_images and fit_in_a_row(scene.split.dataset.classes)

    def _show(self, scene: Scene) -> None:
        view, outputs = task_view(scene.snapshot.model.task), scene.prediction.outputs[0]
        bars = view.probability_bars(outputs, len(outputs) + 1 if self._has_columns else MAX_BARS)
        is_shown, is_faint = shows_probabilities(scene), not is_answered(scene)
        if self._has_images:
            doubt, is_blank = pad_status(scene, pad_state(self.workspace))
            is_faint = bool(doubt) or not scene.is_trained
            is_high = max(bar.end for bar in bars) >= HIGH_PROBABILITY
            is_shown = not is_blank and not (doubt and is_high)
            if is_blank and len(bars) < len(scene.split.dataset.classes):  # none is likeliest yet
                bars = [bar._replace(name="") for bar in bars]
        if not is_shown:
            bars = [bar._replace(text="–", end=0.0) for bar in bars]
        elif is_faint:
            bars = [bar._replace(colour=theme.current().faint) for bar in bars]
        self._bars.show_bars(bars, self._has_columns)


class NearestRowsPanel(Panel):
    """The training rows most like the form's values."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lines = [(label(), named(ElidedLabel(), f"nearest{i}")) for i in range(NEAREST)]
        lines = [hbox(mark, (text, 1), spacing=4) for mark, text in self._lines]
        self.setLayout(
            vbox(ElidedLabel(tr("Nearest known examples"), "caption"), *lines, spacing=2)
        )
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        dataset, task = scene.split.dataset, scene.split.task(scene.run_settings)
        found = summarise_split(scene.split).neighbours.nearest(scene.values, NEAREST + 1).tolist()
        rows = [row for row in found if row not in scene.selected[:1] and not scene.unreadable]
        for (mark, text), row in zip(self._lines, rows + [None] * NEAREST, strict=False):
            mark.clear()
            text.clear()
            if row is not None:
                target, line = float(dataset.targets[row]), dataset.table.lines[row]
                cells = (column.cell_text(row) or "?" for column in dataset.features[:8])
                mark.setPixmap(
                    marker_icon(task_view(task).value_marker(target)).pixmap(theme.current().px(14))
                )
                text.setText(
                    tr("{name}, line {line}").format(
                        name=task_text(task).format_value(target), line=line
                    )
                )
                text.setToolTip(plain_tooltip(format_list(cells, count=len(dataset.features))))
