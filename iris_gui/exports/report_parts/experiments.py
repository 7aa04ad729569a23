"""The report's section on experiments: cross-validation, random starts and learning rates."""

import numpy as np

from iris_gui.analysis.experiments import cross_validation
from iris_gui.analysis.experiments.rate_sweep import RateSweep, RateVerdict
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import figure, figure_row, paragraph, section, table
from iris_gui.exports.report_parts.chart import Chart, ChartAxis, format_power_of_ten
from iris_gui.exports.style import ACCENT, FAINT, WRONG
from iris_gui.language import format_list, tr
from iris_gui.project.project import Experiment, Project, same_data
from iris_gui.text import verdicts
from iris_gui.text.setting_names import rate_verdict_names, setting_text
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot

_MAX_BINS = 25


def experiments_section(project: Project, snapshot: Snapshot) -> Content:
    tables, figures = [], []
    for experiment in experiments_on_same_data(project, snapshot):
        outcome, note = experiment.outcome, other_settings_note(experiment, snapshot)
        if isinstance(outcome, cross_validation.CrossValidation):
            tables.append(_cross_validation_table(snapshot, outcome, note))
        elif isinstance(outcome, SeedSweep):
            figures.append(_starts_figure(snapshot, outcome, note))
        elif isinstance(outcome, RateSweep) and outcome.verdicts:
            figures.append(_rates_figure(outcome, note))
    return section(tr("Experiments"), tables, figure_row(*figures)) if tables or figures else ""


def experiments_on_same_data(project: Project, snapshot: Snapshot) -> list[Experiment]:
    return [each for each in project.experiments if same_data(each.dataset, snapshot.dataset)]


def other_settings_note(experiment: Experiment, snapshot: Snapshot) -> str:
    """Name the settings that differ from the reported run's, or return ""."""
    names = experiment.settings.differences(snapshot.run.settings)
    texts = format_list((setting_text(name, experiment.settings) for name in names), len(names))
    return tr("It ran with other settings ({settings}).").format(settings=texts) if names else ""


def _cross_validation_table(
    snapshot: Snapshot, validation: cross_validation.CrossValidation, note: str
) -> Content:
    comparison = cross_validation.compare_models(snapshot.dataset, validation)
    names = verdicts.compared_model_names(comparison)
    rows = [
        [names[each], verdicts.fold_score_text(comparison, each)]
        for each in cross_validation.COMPARED_MODELS
    ]
    heading = tr("{figure} ± standard deviation among the folds")
    return tag(
        "div",
        tag("h3", tr("Cross-validation: every row takes a turn as a test row")),
        paragraph(verdicts.validation_summary(comparison), note),
        table(["", heading.format(figure=task_text(comparison.task).metric_name())], rows),
        class_="together",
    )


def _starts_figure(snapshot: Snapshot, starts: SeedSweep, note: str) -> Content:
    task, scores = snapshot.model.task, np.array(starts.scores)
    span = ChartAxis.from_values("", scores)
    edges = np.linspace(span.low, span.high, _MAX_BINS + 1)
    is_integer = scores.dtype.kind == "i"
    if is_integer:
        step = int(np.ptp(scores)) // _MAX_BINS + 1
        edges = np.arange(scores.min() - step, scores.max() + 2 * step + 1, step) - 0.5
    counts, _ = np.histogram(scores, edges)
    chart = Chart(
        ChartAxis(
            task_text(task).run_score_name(starts.total), edges[0], edges[-1], min_step=is_integer
        ),
        ChartAxis(tr("Runs"), 0, 1.05 * counts.max(), min_step=1),
    )
    chart.bars(edges, counts.astype(float), ACCENT)
    summary = task_text(task).starts_summary(starts.scores, starts.total)
    return figure(chart.render(), " ".join([tr("Was that luck?"), summary, note]))


def _rates_figure(rates: RateSweep, note: str) -> Content:
    powers, paces = np.log10(rates.rates), np.array(rates.verdicts)
    top = 1.3 * float(np.nan_to_num(rates.errors[0]).max()) or 1.0
    final = np.nan_to_num(rates.errors[-1], nan=top)
    x_axis = ChartAxis(
        tr("Learning rate"), powers[0] - 0.2, powers[-1] + 0.2, format_power_of_ten, 1
    )
    chart = Chart(x_axis, ChartAxis(tr("Held-out error"), 0, top))
    for pace, colour in zip(RateVerdict, (FAINT, ACCENT, WRONG), strict=True):
        chart.scatter(
            powers[paces == pace], final[paces == pace], colour, rate_verdict_names()[pace], 3
        )
    caption = tr(
        "Which learning rate? Judged on {count:,} held-out training rows, the best was {rate:g}. "
        "Dots at the top are off the scale."
    ).format(count=rates.validation_rows, rate=rates.rates[rates.best])
    return figure(chart.render(), f"{caption} {note}")
