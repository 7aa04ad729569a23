"""The report's section on experiments: cross-validation, random starts and learning rates."""

import numpy as np

from iris_gui.analysis.experiments import folds
from iris_gui.analysis.experiments.rates import Pace, Rates
from iris_gui.analysis.experiments.starts import Starts
from iris_gui.exports.look import ACCENT, FAINT, WRONG
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import figure, paragraph, section, side_by_side, table
from iris_gui.exports.report_parts.chart import Axis, Chart, power_of_ten
from iris_gui.language import listed, tr
from iris_gui.project.project import Experiment, Project, same_data
from iris_gui.training.snapshot import Snapshot
from iris_gui.words import verdicts
from iris_gui.words.setting_names import pace_names, setting_text

_MOST_BINS = 25


def experiments_section(project: Project, snapshot: Snapshot) -> Content:
    tables, figures = [], []
    for experiment in finished_on(project, snapshot):
        outcome, note = experiment.outcome, other_settings(experiment, snapshot)
        if isinstance(outcome, folds.Validation):
            tables.append(_folds(snapshot, outcome, note))
        elif isinstance(outcome, Starts):
            figures.append(_starts(snapshot, outcome, note))
        elif isinstance(outcome, Rates) and outcome.paces:
            figures.append(_rates(outcome, note))
    return section(tr("Experiments"), tables, side_by_side(*figures)) if tables or figures else ""


def finished_on(project: Project, snapshot: Snapshot) -> list[Experiment]:
    return [each for each in project.experiments if same_data(each.dataset, snapshot.dataset)]


def other_settings(experiment: Experiment, snapshot: Snapshot) -> str:
    """Name the settings that differ from the reported run's, or return ""."""
    names = experiment.settings.differences(snapshot.run.settings)
    texts = listed((setting_text(name, experiment.settings) for name in names), len(names))
    return tr("It ran with other settings ({settings}).").format(settings=texts) if names else ""


def _folds(snapshot: Snapshot, validation: folds.Validation, note: str) -> Content:
    comparison = folds.compare(snapshot.dataset, validation)
    names = verdicts.contender_names(comparison)
    rows = [[names[each], verdicts.fold_figures(comparison, each)] for each in folds.CONTENDERS]
    heading = tr("{figure} ± standard deviation among the folds")
    return tag(
        "div",
        tag("h3", tr("Cross-validation: every row takes a turn as a test row")),
        paragraph(verdicts.validation_summary(comparison), note),
        table(["", heading.format(figure=comparison.task.figure_name())], rows),
        class_="together",
    )


def _starts(snapshot: Snapshot, starts: Starts, note: str) -> Content:
    task, tallies = snapshot.model.task, np.array(starts.tallies)
    span = Axis.around("", tallies)
    edges = np.linspace(span.low, span.high, _MOST_BINS + 1)
    is_whole = tallies.dtype.kind == "i"
    if is_whole:
        step = int(np.ptp(tallies)) // _MOST_BINS + 1
        edges = np.arange(tallies.min() - step, tallies.max() + 2 * step + 1, step) - 0.5
    counts, _ = np.histogram(tallies, edges)
    chart = Chart(
        Axis(task.tally_name(starts.total), edges[0], edges[-1], least_step=is_whole),
        Axis(tr("Runs"), 0, 1.05 * counts.max(), least_step=1),
    )
    chart.bars(edges, counts.astype(float), ACCENT)
    summary = task.starts_summary(starts.tallies, starts.total)
    return figure(chart.drawn(), " ".join([tr("Was that luck?"), summary, note]))


def _rates(rates: Rates, note: str) -> Content:
    powers, paces = np.log10(rates.rates), np.array(rates.paces)
    top = 1.3 * float(np.nan_to_num(rates.errors[0]).max()) or 1.0
    final = np.nan_to_num(rates.errors[-1], nan=top)
    across = Axis(tr("Learning rate"), powers[0] - 0.2, powers[-1] + 0.2, power_of_ten, 1)
    chart = Chart(across, Axis(tr("Held-out error"), 0, top))
    for pace, colour in zip(Pace, (FAINT, ACCENT, WRONG), strict=True):
        chart.dots(powers[paces == pace], final[paces == pace], colour, pace_names()[pace], 3)
    caption = tr(
        "Which learning rate? Judged on {count:,} held-out training rows, the best was {rate:g}. "
        "Dots at the top are off the scale."
    ).format(count=rates.held_out, rate=rates.rates[rates.best])
    return figure(chart.drawn(), f"{caption} {note}")
