"""The report's section on permutation importance."""

from collections.abc import Callable, Iterator

import numpy as np

from iris_gui.analysis.experiments.importance import (
    PermutationImportance,
    estimate_importance_seconds,
    permutation_importance,
)
from iris_gui.arrays import Numbers
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.exports.report_parts.blocks import figure, paragraph, section
from iris_gui.exports.style import ACCENT, FAINT, INK, MUTED
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.text.names import feature_name
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot

MAX_COLUMNS, MAX_SECONDS = 15, 5.0
_LINE_HEIGHT, _NAME_WIDTH, _VALUE_WIDTH = 20, 240, 90


def importance_section(project: Project, snapshot: Snapshot) -> Job[Content]:
    """Compute the importance for this model if that is quick, else use one stored for it."""
    title, model = tr("Which columns matter"), snapshot.model
    if estimate_importance_seconds(model, snapshot.split) <= MAX_SECONDS:
        return section(
            title, _figure(snapshot, (yield from permutation_importance(model, snapshot.split)))
        )
    for each in project.experiments:
        if isinstance(each.outcome, PermutationImportance) and not each.mismatch(snapshot):
            return section(title, _figure(snapshot, each.outcome))
    slow = tr("Measuring this takes long here. Do it in the window, and write the report again.")
    return section(title, paragraph(slow))


def _figure(snapshot: Snapshot, result: PermutationImportance) -> Content:
    task = snapshot.model.task
    order = np.argsort(-result.losses.mean(axis=1), kind="stable")[:MAX_COLUMNS].tolist()
    names = [feature_name(snapshot.model.schema, feature) for feature in order]
    bars = _bars(names, result.losses[order], task_text(task).format_metric)
    caption = tr(
        "How much worse “{figure}” gets when one column is shuffled among {rows:,} test rows: the "
        "mean of {shuffles} shuffles, with their range. Below zero, it got better. Columns that "
        "stand in for each other can each look unimportant."
    ).format(
        figure=task_text(task).metric_name(), rows=result.rows, shuffles=result.losses.shape[1]
    )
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
        value_label = ("−" if mean < -1e-12 else "") + formatter(
            abs(mean) if abs(mean) > 1e-12 else 0
        )
        yield svg.text(value_label, to_x(max(0, repeats.max())) + 6, y, "start", MUTED)
    yield svg.line(to_x(0), 0, to_x(0), _LINE_HEIGHT * len(names), FAINT)
