"""Why this answer: a waterfall of Shapley contributions, from typical rows to the form's row."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QResizeEvent

from iris_gui.analysis.shapley import Explainer, Explanation
from iris_gui.analysis.split_summary import summarise_split
from iris_gui.arrays import Numbers
from iris_gui.formatting import format_change, round_keeping_sum, trim_to_seven_digits
from iris_gui.jobs import as_job
from iris_gui.language import tr, truncate
from iris_gui.state.memo import Memo
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.schema import Schema
from iris_gui.text.names import feature_name, feature_unit
from iris_gui.training.model import Model
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import CENTRE, RIGHT, Canvas, Painter
from iris_gui.ui.kit.layouts import reporting_exceptions, vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.background import BackgroundValue
from iris_gui.ui.panels.form.answer import shows_probabilities
from iris_gui.ui.panels.form.throttle import throttled
from iris_gui.ui.task_views import task_view
from iris_gui.ui.task_views.view import ContributionScale

MAX_STEPS = 12
_MIN_LINES = 4
_MIN_SPAN = 20
"""Of the axis, in units of the last digit shown, so that a "+1" does not fill the plot."""
_MIN_PITCH, _MAX_PITCH, _NARROW_PITCH = 18, 32, 22
_MAX_NARROW_HEIGHT = 180
"""A heading and seven lines, which leaves the rest of a narrow form to its fields."""


class WaterfallStep(NamedTuple):
    """One line of a waterfall. A total has the same `start` and `end`."""

    name: str
    text: str
    start: float
    end: float
    is_total: bool = False


class Waterfall(Canvas):
    """Bars that each begin where the last one ended. In a narrow plot they lie under the names."""

    def __init__(self, is_narrow: bool) -> None:
        super().__init__("contributions", tr("What each column adds to this answer"))
        self.steps: Sequence[WaterfallStep] = ()
        self._is_narrow, self._placeholder = is_narrow, ""

    def show_steps(self, steps: Sequence[WaterfallStep], scale: ContributionScale) -> None:
        self.steps, self._scale = steps, scale
        self.update()

    def show_placeholder(self, text: str) -> None:
        self.steps, self._placeholder = (), text
        self.update()

    def summary(self) -> str:
        return ", ".join(f"{step.name} {step.text}" for step in self.steps) or self._placeholder

    @property
    def line_capacity(self) -> int:
        pitch = theme.current().px(_NARROW_PITCH if self._is_narrow else _MIN_PITCH)
        return (self.height() - self._top) // pitch

    @property
    def _top(self) -> int:
        """Room for a heading. A wide plot stands under its card's."""
        return theme.current().px(_NARROW_PITCH) * self._is_narrow

    @property
    def _pitch(self) -> float:
        available = (self.height() - self._top) / max(1, len(self.steps))
        return min(theme.current().px(_MAX_PITCH), available)

    def draw(self, painter: Painter) -> None:
        if not self.steps:
            if not self._is_narrow:
                painter.draw_text(QRectF(self.rect()), self._placeholder, CENTRE)
            return
        style, pitch, width = painter.style, self._pitch, self.width()
        painter.set_font_size(12, bold=True)
        if self._is_narrow:
            heading = QRectF(0, 0, width, self._top)
            painter.draw_text(heading, tr("Why this answer"), colour=style.ink)
        figures = max(painter.text_width(step.text) for step in self.steps) + style.px(8)
        painter.set_font_size(12)
        names: float = max(painter.text_width(step.name) for step in self.steps) + style.px(10)
        names = width - figures if self._is_narrow else min(names, (width - figures) * 0.62)
        left, right = (2, width - 2) if self._is_narrow else (names, width - figures)
        ends = [each for step in self.steps for each in (step.start, step.end)]
        span = max(max(ends) - min(ends), _MIN_SPAN * 10.0**-self._scale.decimals)
        low, scale = min(ends) / 2 + max(ends) / 2 - span / 2, (right - left) / span

        for place, step in enumerate(self.steps):
            line = QRectF(0, self._top + place * pitch, width, pitch)
            start, end = (left + (each - low) * scale for each in (step.start, step.end))
            if self._is_narrow:
                line.setBottom(line.bottom() - style.px(6))
                bar = QRectF(start, line.bottom(), end - start, style.px(4))
                painter.fillRect(QRectF(0, bar.top(), width, bar.height()), QColor(style.wash))
            else:
                bar = QRectF(start, line.top() + 0.2 * pitch, end - start, 0.6 * pitch)
                if place:
                    painter.set_stroke(style.faint)
                    painter.draw_line(start, bar.top() - 0.4 * pitch, start, bar.bottom())
            self._draw_bar(painter, bar.normalized(), step)
            painter.set_font_size(12, bold=step.is_total)
            painter.draw_text(line, step.text, RIGHT, style.ink)
            painter.set_font_size(12)
            line.setWidth(names - style.px(6))
            painter.draw_text(line, step.name, colour="" if step.is_total else style.ink)

    def tooltip_at(self, point: QPointF) -> str:
        if not 0 <= (place := int((point.y() - self._top) // self._pitch)) < len(self.steps):
            return ""
        return f"{self.steps[place].name}  {self.steps[place].text}"

    def _draw_bar(self, painter: Painter, bar: QRectF, step: WaterfallStep) -> None:
        style = painter.style
        painter.setPen(Qt.PenStyle.NoPen)
        if step.is_total:
            painter.setBrush(QColor(style.ink))
            painter.drawRect(bar.adjusted(-1.5, 0, 1.5, 0))
        else:
            painter.setBrush(QColor(self._scale.colour if step.end > step.start else style.faint))
            painter.drawRoundedRect(bar, 2, 2)


class ContributionsPanel(Panel):
    """Shows the largest contributions that have room, and the rest as one."""

    def __init__(self, workspace: Workspace, is_narrow: bool = False) -> None:
        super().__init__(workspace)
        self.plot, self._explainer = Waterfall(is_narrow), Memo[Explainer]()
        show = throttled(self._show)
        self._slow = BackgroundValue[tuple[Model, Numbers, Explanation]](self, show)
        self.setLayout(vbox(self.plot))
        self.set_renderers(*[self._limit_height] * is_narrow, show)

    def _limit_height(self, scene: Scene) -> None:
        self.setMaximumHeight(theme.current().px(_MAX_NARROW_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        with reporting_exceptions():
            self.redraw()

    def _explain(self, scene: Scene) -> Explanation | None:
        """For the scene's own model and values: at once if that is quick, else None until later."""
        model, values = scene.snapshot.model, scene.values
        background = summarise_split(scene.split).background
        explainer = self._explainer.get(lambda: Explainer(model, background), model)
        if explainer.is_quick:
            return explainer.explain(values)
        if not scene.is_moving:
            job = partial(as_job, lambda: (model, values, explainer.explain(values)))
            self._slow.request(job, model, values)
        found = self._slow.value
        return found[2] if found and found[0] is model and found[1] is values else None

    def _show(self, scene: Scene) -> None:
        lines = min(MAX_STEPS, self.plot.line_capacity)
        if not scene.is_trained:
            self.plot.show_placeholder(tr("Its reasons will appear here."))
        elif lines < _MIN_LINES or not shows_probabilities(scene):
            self.plot.show_placeholder("")
        elif (explanation := self._explain(scene)) is None:
            self.plot.show_placeholder(tr("Working out its reasons…"))
        else:
            model, prediction = scene.snapshot.model, float(scene.prediction.y_pred[0])
            scale = task_view(model.task).contribution_scale(prediction)
            values = model.checker.mask_missing_codes(scene.values[None])[0]

            def describe(feature: int) -> str:
                return _feature_text(model.schema, feature, float(values[feature]))

            self.plot.show_steps(_steps(explanation, scale, describe, lines - 2), scale)


def _steps(
    explanation: Explanation, scale: ContributionScale, describe: Callable[[int], str], count: int
) -> list[WaterfallStep]:
    """The baseline, `count` lines of contributions and the result, rounded so that they add up."""
    contributions = np.nan_to_num(explanation.contributions)
    order = np.argsort(-np.abs(contributions), kind="stable")
    named = order if len(order) <= count else order[: count - 1]
    names, parts = [describe(feature) for feature in named.tolist()], contributions[named]
    if others := len(order) - len(named):
        names.append(tr("{count:,} other columns").format(count=others))
        parts = np.append(parts, contributions[order[len(named) :]].sum())
    exact = np.append(explanation.baseline, parts) * scale.factor
    shown, ends = round_keeping_sum(exact.tolist(), scale.decimals), np.cumsum(exact).tolist()

    steps = [
        WaterfallStep(scale.baseline_name, scale.format_total(shown[0]), ends[0], ends[0], True)
    ]
    for name, part, start, end in zip(names, shown[1:], ends, ends[1:], strict=False):
        steps.append(WaterfallStep(name, format_change(part, scale.decimals), start, end))
    total = scale.format_total(sum(shown))
    return [*steps, WaterfallStep(scale.result_name, total, ends[-1], ends[-1], True)]


def _feature_text(schema: Schema, feature: int, value: float) -> str:
    spec, name = schema.features[feature], truncate(feature_name(schema, feature), 28)
    if math.isnan(value):
        text = tr("not ticked") if spec.is_checkbox else tr("missing")
    else:
        text = f"{trim_to_seven_digits(spec.format_value(value))} {feature_unit(schema, feature)}"
    return tr("{name}: {value}").format(name=name, value=truncate(text.strip(), 18))
