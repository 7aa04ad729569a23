"""The report's figure of a series' test rows along time, beside the naive forecast."""

import numpy as np

from iris_gui.analysis.time_series import AlongTime, along_time
from iris_gui.arrays import Numbers
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import figure
from iris_gui.exports.report_parts.chart import Chart, ChartAxis, Outline
from iris_gui.exports.report_parts.regression import target_axis
from iris_gui.exports.report_parts.svg import FULL_WIDTH
from iris_gui.exports.style import ACCENT, CLASS_COLOURS, FAINT, INK
from iris_gui.language import tr, truncate
from iris_gui.tables.profile import run_starts
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.names import target_name
from iris_gui.text.series import along_time_caption, along_time_names, time_text
from iris_gui.training.snapshot import Snapshot

TICKS, HALF_STRIP = 6, 0.35


def along_time_figure(snapshot: Snapshot) -> Content:
    if not snapshot.split.in_time:
        return ""
    steps, task = along_time(snapshot), snapshot.model.task
    firsts = steps.rows[steps.starts]
    time_axis = ChartAxis(
        tr("Time"),
        -0.5,
        len(firsts) - 0.5,
        lambda step: time_text(snapshot.dataset, int(firsts[int(step)])),
        places=np.unique((np.arange(TICKS) + 0.5) * len(firsts) // TICKS).tolist(),
    )
    if isinstance(task, Regression):
        chart = _curves(steps, time_axis, task, target_name(snapshot.model.schema))
    else:
        assert isinstance(task, Classification)
        chart = _strips(steps, time_axis, task)
    return figure(chart.render(), along_time_caption(snapshot, steps.is_averaged))


def _curves(steps: AlongTime, time_axis: ChartAxis, task: Regression, title: str) -> Chart:
    assert steps.interval
    (low, high), tested = steps.interval, steps.tested_steps
    y_axis = target_axis(task, title, np.concatenate([steps.targets, low, high]))
    chart = Chart(time_axis, y_axis, width=FULL_WIDTH)
    band = np.append(tested, tested[::-1]), np.append(low, high[::-1])
    chart.areas([band], ACCENT, tr("likely range"), 0.15)
    true, answer, naive = along_time_names()
    chart.line(tested, steps.naive, FAINT, naive)
    chart.line(np.arange(len(steps.targets)), steps.targets, INK, true)
    chart.line(tested, steps.predictions, ACCENT, answer)
    chart.reference_line([tested[0] - 0.5] * 2, [y_axis.low, y_axis.high], tr("test begins"))
    return chart


def _strips(steps: AlongTime, time_axis: ChartAxis, task: Classification) -> Chart:
    """Three strips in the classes' colours, which agree wherever the answers are right."""
    names, lines = along_time_names()[::-1], (steps.naive, steps.predictions, steps.targets)
    y_axis = ChartAxis("", -0.5, 2.5, lambda place: names[int(place)], places=[0, 1, 2])
    chart = Chart(time_axis, y_axis, 150, FULL_WIDTH)
    for index in np.unique(lines).astype(int).tolist():
        boxes = [
            box for place, line in enumerate(lines) for box in _run_rectangles(line, index, place)
        ]
        colour = CLASS_COLOURS[index % len(CLASS_COLOURS)]
        chart.areas(boxes, colour, truncate(task.names[index], 24))
    return chart


def _run_rectangles(classes: Numbers, index: int, place: int) -> list[Outline]:
    """A rectangle about the height `place` for each run of one class."""
    starts = run_starts(classes)
    ends, ys = np.append(starts[1:], len(classes)), place + HALF_STRIP * np.array([-1, -1, 1, 1])
    return [
        (np.array([start, end, end, start]) - 0.5, ys)
        for start, end in zip(starts, ends, strict=True)
        if classes[start] == index
    ]
