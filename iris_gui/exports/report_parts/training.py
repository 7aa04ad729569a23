"""The report's section on the settings and the learning curves."""

import math
from collections.abc import Callable
from dataclasses import asdict

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.exports.look import ACCENT, FAINT
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import figure, paragraph, section, side_by_side
from iris_gui.exports.report_parts.chart import Axis, Chart, plain_number, power_of_ten
from iris_gui.language import tr
from iris_gui.training.gauge import MEASURED_ROWS, TEST_ERROR, TEST_MERIT, TRAIN_ERROR, TRAIN_MERIT
from iris_gui.training.presets import nearest_preset
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot
from iris_gui.words import verdicts
from iris_gui.words.setting_names import preset_names, setting_names, value_text

MOST_EVEN_EPOCHS = 100
"""Longer runs get a logarithmic axis, or the early fall would be squeezed flat."""


def training_section(snapshot: Snapshot) -> Content:
    run, network = snapshot.run, snapshot.model.network
    preset, departures = nearest_preset(run.settings, snapshot.dataset)
    origin = (
        tr("The settings are those of “{preset}”, except for the ones in bold.")
        if departures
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
            class_="changed" if name in departures else "",
        )
        for name, value in values.items()
    )
    return section(
        tr("Training"),
        paragraph(
            origin.format(preset=preset_names()[preset]), shape, verdicts.kept_epoch(snapshot)
        ),
        tag("dl", settings),
        _curves(snapshot) if run.epoch else "",
    )


def _curves(snapshot: Snapshot) -> Content:
    task, curve = snapshot.model.task, snapshot.run.curve
    errors = curve[:, [TRAIN_ERROR, TEST_ERROR]]
    figures = task.figure(curve[:, [TRAIN_MERIT, TEST_MERIT]])
    captions = [
        tr("The error that training lessens, after each epoch (one pass through the rows)."),
        tr("The score after each epoch, before any calibration."),
    ]
    if len(snapshot.split.train_rows) > MEASURED_ROWS:
        sampled = tr("The curves rest on at most {count:,} rows each.")
        captions[1] += " " + sampled.format(count=MEASURED_ROWS)
    return side_by_side(
        figure(_chart(snapshot, errors, tr("Error"), plain_number), captions[0]),
        figure(_chart(snapshot, figures, task.figure_name(), task.figure_text), captions[1]),
    )


def _chart(
    snapshot: Snapshot, values: Numbers, title: str, text_of: Callable[[float], str]
) -> Content:
    """Draw learning curves. `values` has shape (epochs, 2): training, then test."""
    run = snapshot.run
    across = Axis(tr("Epoch"), 0, run.epoch, least_step=1)
    epochs, reported = run.curve[:, EPOCH], snapshot.moment
    if run.epoch > MOST_EVEN_EPOCHS:
        across = Axis(tr("Epoch (logarithmic scale)"), 0, math.log10(run.epoch), power_of_ten, 1)
        epochs = np.log10(epochs[1:])
        values = values[1:]
        reported = math.log10(max(1, reported))
    top = 1.04 * float(values[np.isfinite(values)].max(initial=0)) or 1.0
    chart = Chart(across, Axis(title, 0, top, text_of), 210)
    chart.line(epochs, values[:, 0], FAINT, tr("Training rows"))
    chart.line(epochs, values[:, 1], ACCENT, tr("Test rows"))
    if snapshot.moment < run.epoch:
        chart.guide([reported] * 2, [0, top], tr("Reported"))
    return chart.drawn()
