"""The report's section on permutation importance."""

from collections.abc import Callable, Iterator

import numpy as np

from iris_gui.analysis.experiments.importance import Importance, importance, importance_seconds
from iris_gui.arrays import Numbers
from iris_gui.exports.look import ACCENT, FAINT, INK, MUTED
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.exports.report_parts.blocks import figure, paragraph, section
from iris_gui.exports.report_parts.experiments import finished_on, other_settings
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.training.snapshot import Snapshot
from iris_gui.words.names import feature_name

MOST_COLUMNS, MOST_SECONDS = 15, 5.0
_LINE_HEIGHT, _ROOM_FOR_NAMES, _ROOM_FOR_FIGURES = 20, 240, 90


def importance_section(project: Project, snapshot: Snapshot) -> Job[Content]:
    """Compute the importance for this model if that is quick, else use a stored result."""
    title, model = tr("Which columns matter"), snapshot.model
    if importance_seconds(model, snapshot.split) <= MOST_SECONDS:
        return section(title, _figure(snapshot, (yield from importance(model, snapshot.split))))
    for experiment in finished_on(project, snapshot):
        if isinstance(experiment.outcome, Importance):
            earlier = tr("This was measured earlier, on the network that was then on screen.")
            origin = paragraph(earlier, other_settings(experiment, snapshot))
            return section(title, origin, _figure(snapshot, experiment.outcome))
    slow = tr("Measuring this takes long here. Do it in the window, and write the report again.")
    return section(title, paragraph(slow))


def _figure(snapshot: Snapshot, result: Importance) -> Content:
    task = snapshot.model.task
    order = np.argsort(-result.losses.mean(axis=1), kind="stable")[:MOST_COLUMNS].tolist()
    names = [feature_name(snapshot.model.outline, feature) for feature in order]
    bars = _bars(names, result.losses[order], task.figure_text)
    caption = tr(
        "How much worse “{figure}” gets when one column is shuffled among {rows:,} test rows: the "
        "mean of {shuffles} shuffles, with their range. Below zero, it got better. Columns that "
        "stand in for each other can each look unimportant."
    ).format(figure=task.figure_name(), rows=result.rows, shuffles=result.losses.shape[1])
    if len(order) < len(result.losses):
        some = tr("These are the {shown} that matter most, of {count:,}.")
        caption += " " + some.format(shown=len(order), count=len(result.losses))
    height = _LINE_HEIGHT * len(order)
    return figure(svg.picture(tr("Which columns matter"), svg.FULL_WIDTH, height, bars), caption)


def _bars(names: list[str], losses: Numbers, text_of: Callable[[float], str]) -> Iterator[Markup]:
    labels = [svg.fitted(name, _ROOM_FOR_NAMES) for name in names]
    left = max(map(svg.width_of, labels)) + 10
    right = svg.FULL_WIDTH - _ROOM_FOR_FIGURES
    low = min(0.0, float(losses.min()))
    high = max(0.0, float(losses.max()))

    def place(loss: float) -> float:
        return left + (right - left) * (loss - low) / (high - low or 1)

    for nth, (label, own) in enumerate(zip(labels, losses, strict=True)):
        y, mean = (nth + 0.5) * _LINE_HEIGHT, float(own.mean())
        start, end = sorted([place(0), place(mean)])
        yield svg.text(label, left - 8, y, "end")
        yield tag("rect", x=start, y=y - 6, width=end - start, height=12, fill=ACCENT, opacity=0.55)
        yield svg.rule(place(own.min()), y, place(own.max()), y, INK)
        words = ("−" if mean < -1e-12 else "") + text_of(abs(mean) if abs(mean) > 1e-12 else 0)
        yield svg.text(words, place(max(0, own.max())) + 6, y, "start", MUTED)
    yield svg.rule(place(0), 0, place(0), _LINE_HEIGHT * len(names), FAINT)
