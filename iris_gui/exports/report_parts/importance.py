"""The report's section on the features: importance, response curves and Shapley values."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from iris_gui.analysis.experiments.importance import (
    PermutationImportance,
    estimate_importance_seconds,
    permutation_importance,
)
from iris_gui.analysis.experiments.record import ExperimentName
from iris_gui.analysis.partial_dependence import ResponseCurve, response_curve, response_limits
from iris_gui.analysis.shapley import Explainer, background_rows
from iris_gui.arrays import Numbers, sample_positions
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.exports.report_parts.blocks import (
    figure,
    figure_row,
    footnote,
    paragraph,
    section,
    table,
)
from iris_gui.exports.report_parts.chart import Chart, ChartAxis, format_tick
from iris_gui.exports.style import ACCENT, CLASS_COLOURS, FAINT, INK, MUTED
from iris_gui.formatting import format_percent
from iris_gui.jobs import Job, scale_progress
from iris_gui.language import tr, truncate
from iris_gui.project.project import Project
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.tables.inference.people import are_names
from iris_gui.text import response_curves
from iris_gui.text.experiments import subsample_text
from iris_gui.text.names import feature_name, feature_title
from iris_gui.text.tasks import task_text
from iris_gui.text.tasks.base import metric_title
from iris_gui.training.model import Model
from iris_gui.training.snapshot import Snapshot

MAX_COLUMNS, MAX_CURVES, MAX_SECONDS = 15, 6, 5.0
_MIN_EXPLAINED_ROWS, _MAX_EXPLAINED_ROWS, _EXPLAINING_WORK = 15, 100, 60_000_000
_LINE_HEIGHT, _NAME_WIDTH, _VALUE_WIDTH = 20, 240, 90


def importance_section(project: Project, snapshot: Snapshot) -> Job[Content]:
    """Use the importance that is stored for this model, or else compute it if that is quick."""
    if snapshot.model.schema.is_embedded:
        return ""
    title, model = tr("Which columns matter"), snapshot.model
    result = _stored_importance(project, snapshot)
    if result is None and estimate_importance_seconds(model, snapshot.split) <= MAX_SECONDS:
        result = yield from scale_progress(permutation_importance(model, snapshot.split), 0, 0.5)
    if result is None:
        slow = tr(
            "Measuring this takes long here. Do it in the window, and write the report again."
        )
        return section(title, paragraph(slow))
    order = np.argsort(-result.losses.mean(axis=1), kind="stable")[:MAX_COLUMNS].tolist()
    effects = yield from scale_progress(_effects(snapshot, order), 0.5, 1)
    return section(title, _figure(snapshot, result, order), effects)


def _stored_importance(project: Project, snapshot: Snapshot) -> PermutationImportance | None:
    for each in project.experiments:
        is_own = each.is_finished and not each.mismatch(snapshot)
        if isinstance(each.outcome, PermutationImportance) and is_own:
            return each.outcome
    return None


def _effects(snapshot: Snapshot, features: list[int]) -> Job[Content]:
    """Only means over many rows are shown, so that no row can be read back."""
    model, split, curves = snapshot.model, snapshot.split, []
    for feature in features:
        spec = model.schema.features[feature]
        if are_names(spec.name, spec.categories):
            continue
        curves.append((yield from scale_progress(response_curve(model, split, feature), 0, 0)))
    explainer = Explainer(model, background_rows(split))
    affordable = _EXPLAINING_WORK // (model.weights.size * len(model.schema.features))
    limit = int(np.clip(affordable, _MIN_EXPLAINED_ROWS, _MAX_EXPLAINED_ROWS))
    rows = snapshot.test_rows[sample_positions(len(snapshot.test_rows), limit)]
    explained = yield from explainer.explain_all(list(snapshot.dataset.values(rows).T))
    sizes = np.abs(explained.contributions).mean(axis=0)
    lines = [
        [
            truncate(feature_name(model.schema, curve.feature), 60),
            response_curves.curve_sentence(model, curve),
            task_text(model.task).format_metric(sizes[curve.feature]),
        ]
        for curve in curves
    ]
    about_curves = tr(
        "Each curve is the mean answer over training rows in which only that column is changed "
        "(partial dependence)."
    )
    about_contributions = tr(
        "A contribution is how far a column moves one row's answer from that of typical training "
        "rows (its Shapley value); for classes, the chance of the answer given. The table has "
        "their mean size over {count:,} test rows."
    )
    drawn = [curve for curve in curves if len(curve.grid) > 1][:MAX_CURVES]
    return [
        table(
            [tr("Column"), tr("What it does"), tr("Typical contribution")], lines, "words effects"
        ),
        footnote(about_contributions.format(count=len(rows))),
        paragraph(about_curves, response_curves.not_a_cause()),
        figure_row(*(tag("figure", _curve_chart(model, curve)) for curve in drawn)),
    ]


def _curve_chart(model: Model, curve: ResponseCurve) -> Content:
    schema, title = model.schema, feature_title(model.schema, curve.feature)
    if curve.is_categorical:
        width = 0.8 * svg.HALF_WIDTH / len(curve.grid)
        labels = [svg.elide(each, width) for each in response_curves.category_labels(curve)]
        xs = np.arange(len(labels), dtype=float)
        x_axis = ChartAxis(title, -0.5, len(xs) - 0.5, lambda x: labels[round(x)], 1, len(xs))
    elif isinstance(curve.axis, TemporalSpec):
        xs = curve.grid
        ticks = dict(curve.axis.ticks(xs[0], xs[-1], 5))
        x_axis = replace(ChartAxis.from_values(title, xs, ticks.__getitem__), places=list(ticks))
    else:
        is_percentage = schema.features[curve.feature].is_percentage
        xs = curve.grid
        x_axis = ChartAxis.from_values(title, xs, format_percent if is_percentage else format_tick)
    is_percentage = bool(curve.classes) or schema.targets[0].is_percentage
    y_axis = ChartAxis.from_values(
        response_curves.response_title(model, curve),
        response_limits(model, curve),
        format_percent if is_percentage else format_tick,
    )
    chart = Chart(x_axis, y_axis, 200)
    for number, responses in enumerate(curve.responses):
        colour, name = ACCENT, ""
        if curve.classes:
            colour = CLASS_COLOURS[curve.classes[number] % len(CLASS_COLOURS)]
            name = truncate(task_text(model.task).format_value(curve.classes[number]), 24)
        if curve.is_categorical:
            chart.scatter(xs, responses, colour, name, 5)
        else:
            chart.line(xs, responses, colour, name)
    return chart.render()


def _figure(snapshot: Snapshot, result: PermutationImportance, order: list[int]) -> Content:
    formatter = partial(task_text(snapshot.model.task).format_score, result.metric)
    names = [feature_name(snapshot.model.schema, feature) for feature in order]
    bars = _bars(names, result.losses[order], formatter)
    caption = tr(
        "How much worse “{figure}” gets when one column is shuffled among {rows:,} test rows: the "
        "mean of {shuffles} shuffles, with their range. Below zero, it got better. Columns that "
        "stand in for each other can each look unimportant."
    ).format(figure=metric_title(result.metric), rows=result.rows, shuffles=result.losses.shape[1])
    if result.subsample:
        caption += " " + subsample_text(ExperimentName.IMPORTANCE, result.subsample)
    if len(order) < len(result.losses):
        some = tr("These are the {shown} that matter most, of {count:,}.")
        caption += " " + some.format(shown=len(order), count=len(result.losses))
    height = _LINE_HEIGHT * len(order)
    return figure(svg.image(tr("Which columns matter"), svg.FULL_WIDTH, height, bars), caption)


def _bars(names: list[str], losses: Numbers, formatter: Callable[[float], str]) -> Iterator[Markup]:
    labels = [svg.elide(name, _NAME_WIDTH) for name in names]
    left = max(map(svg.text_width, labels)) + 10
    right = svg.FULL_WIDTH - _VALUE_WIDTH
    low = min(0.0, float(losses.min()))
    high = max(0.0, float(losses.max()))

    def to_x(loss: float) -> float:
        return left + (right - left) * (loss - low) / (high - low or 1)

    for nth, (label, repeats) in enumerate(zip(labels, losses, strict=True)):
        y, mean = (nth + 0.5) * _LINE_HEIGHT, float(repeats.mean())
        start, end = sorted([to_x(0), to_x(mean)])
        yield svg.text(label, left - 8, y, "end")
        yield tag("rect", x=start, y=y - 6, width=end - start, height=12, fill=ACCENT, opacity=0.55)
        yield svg.line(to_x(repeats.min()), y, to_x(repeats.max()), y, INK)
        value_label = formatter(abs(mean) if abs(mean) > 1e-12 else 0)
        if mean < 0 and re.search("[1-9]", value_label):  # not where it rounds to zero
            value_label = "−" + value_label
        yield svg.text(value_label, to_x(max(0, repeats.max())) + 6, y, "start", MUTED)
    yield svg.line(to_x(0), 0, to_x(0), _LINE_HEIGHT * len(names), FAINT)
