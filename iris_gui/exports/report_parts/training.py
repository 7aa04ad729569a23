"""The report's section on the settings and the learning curves."""

import math
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import figure, figure_row, paragraph, section
from iris_gui.exports.report_parts.chart import Chart, ChartAxis, format_power_of_ten, format_tick
from iris_gui.exports.style import ACCENT, FAINT
from iris_gui.language import tr
from iris_gui.text import verdicts
from iris_gui.text.setting_names import preset_names, setting_names, value_text
from iris_gui.text.tasks import task_text
from iris_gui.training.evaluator import (
    EVALUATED_ROWS,
    TEST_ERROR,
    TEST_SCORE,
    TRAIN_ERROR,
    TRAIN_SCORE,
)
from iris_gui.training.presets import nearest_preset
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot

MAX_LINEAR_AXIS_EPOCHS = 100
"""Longer runs get a logarithmic axis, or the early fall would be squeezed flat."""


def training_section(snapshot: Snapshot) -> Content:
    run, network = snapshot.run, snapshot.model.network
    preset, overrides = nearest_preset(run.settings, snapshot.dataset)
    origin = (
        tr("The settings are those of “{preset}”, except for the ones in bold.")
        if overrides
        else tr("The settings are those of “{preset}”.")
    )
    shape = tr("Units from the inputs to the outputs: {sizes}. Weights in all: {count:,}.").format(
        sizes=" → ".join(f"{size:,}" for size in network.sizes), count=snapshot.model.weights.size
    )
    values = asdict(run.settings)
    if network.output_activation == "linear":  # whatever coding of classes the settings name
        values["output"] = "linear"
    settings = (
        tag(
            "div",
            tag("dt", setting_names().get(name, name)),
            tag("dd", value_text(value)),
            class_="changed" if name in overrides else "",
        )
        for name, value in values.items()
    )
    return section(
        tr("Training"),
        paragraph(
            origin.format(preset=preset_names()[preset]), shape, verdicts.best_epoch_text(snapshot)
        ),
        tag("dl", settings),
        _learning_curves(snapshot) if run.epoch else "",
    )


def _learning_curves(snapshot: Snapshot) -> Content:
    task, curve = snapshot.model.task, snapshot.run.curve
    errors = curve[:, [TRAIN_ERROR, TEST_ERROR]]
    scores = task.metric(curve[:, [TRAIN_SCORE, TEST_SCORE]])
    captions = [
        tr("The error that training lessens, after each epoch (one pass through the rows)."),
        tr("The score after each epoch, before any calibration."),
    ]
    if len(snapshot.split.train_rows) > EVALUATED_ROWS:
        sampled = tr("The curves rest on at most {count:,} rows each.")
        captions[1] += " " + sampled.format(count=EVALUATED_ROWS)
    return figure_row(
        figure(_chart(snapshot, errors, tr("Error"), format_tick), captions[0]),
        figure(
            _chart(snapshot, scores, task_text(task).metric_name(), task_text(task).format_metric),
            captions[1],
        ),
    )


def _chart(
    snapshot: Snapshot, values: Numbers, title: str, formatter: Callable[[float], str]
) -> Content:
    """Draw learning curves. `values` has shape (epochs, 2): training, then test."""
    run = snapshot.run
    x_axis = ChartAxis(tr("Epoch"), 0, run.epoch, min_step=1)
    epochs, reported = run.curve[:, EPOCH], snapshot.fractional_epoch
    if run.epoch > MAX_LINEAR_AXIS_EPOCHS:
        x_axis = ChartAxis(
            tr("Epoch (logarithmic scale)"), 0, math.log10(run.epoch), format_power_of_ten, 1
        )
        epochs = np.log10(epochs[1:])
        values = values[1:]
        reported = math.log10(max(1, reported))
    top = 1.04 * float(values[np.isfinite(values)].max(initial=0)) or 1.0
    chart = Chart(x_axis, ChartAxis(title, 0, top, formatter), 210)
    chart.line(epochs, values[:, 0], FAINT, tr("Training rows"))
    chart.line(epochs, values[:, 1], ACCENT, tr("Test rows"))
    if snapshot.fractional_epoch < run.epoch:
        chart.reference_line([reported] * 2, [0, top], tr("Reported"))
    return chart.render()
