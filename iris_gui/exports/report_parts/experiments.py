"""The report's section on experiments: cross-validation, random starts and learning rates."""

import numpy as np

from iris_gui.analysis.experiments import cross_validation
from iris_gui.analysis.experiments.rate_sweep import RateSweep, RateVerdict
from iris_gui.analysis.experiments.record import ExperimentName, find_experiment
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import (
    figure,
    figure_row,
    footnote,
    section,
    table,
)
from iris_gui.exports.report_parts.chart import Chart, ChartAxis, format_power_of_ten
from iris_gui.exports.style import ACCENT, FAINT, WRONG
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.text import leaks, verdicts
from iris_gui.text.experiments import mismatch_text, subsample_text
from iris_gui.text.setting_names import rate_verdict_names
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot

_MAX_BINS = 25


def experiments_section(project: Project, snapshot: Snapshot) -> Content:
    """Show the experiments that are this model's own, and say why any other is left out."""
    omissions = {
        ExperimentName.FOLDS: tr(
            "A cross-validation is left out, since it is not for this network."
        ),
        ExperimentName.STARTS: tr(
            "A trial of many starts is left out, since it is not for this network."
        ),
        ExperimentName.RATES: tr(
            "A trial of learning rates is left out, since it is not for this network."
        ),
    }
    tables, figures, notes = [], [], []
    for name, omission in omissions.items():
        experiment = find_experiment(project.experiments, name, snapshot)
        if experiment is None or not experiment.is_finished:
            continue
        outcome = experiment.outcome
        if mismatch := experiment.mismatch(snapshot):
            reason = mismatch_text(mismatch, experiment, snapshot.run)
            notes.append(footnote(f"{omission} {reason}"))
            continue
        if outcome.subsample:
            notes.append(footnote(subsample_text(name, outcome.subsample)))
        if isinstance(outcome, cross_validation.CrossValidation):
            tables.append(_cross_validation_table(snapshot, outcome))
        elif isinstance(outcome, SeedSweep):
            figures.append(_starts_figure(snapshot, outcome))
        elif isinstance(outcome, RateSweep):
            figures.append(_rates_figure(outcome))
    if not (tables or figures or notes):
        return ""
    return section(tr("Experiments"), tables, figure_row(*figures), notes)


def _cross_validation_table(
    snapshot: Snapshot, validation: cross_validation.CrossValidation
) -> Content:
    comparison = cross_validation.compare_models(snapshot.dataset, validation)
    names = verdicts.compared_model_names(comparison.task)
    rows = [
        [names[each], verdicts.fold_score_text(comparison.leading, each)]
        for each in cross_validation.COMPARED_MODELS
    ]
    metric = leaks.validation_metric_title(snapshot.dataset, comparison)
    heading = tr("{figure} ± standard deviation among the folds")
    title = (
        tr("Cross-validation: each stretch of time is predicted from the rows before it")
        if validation.in_time
        else tr("Cross-validation: every row takes a turn as a test row")
    )
    return tag(
        "div",
        tag("h3", title),
        table(["", heading.format(figure=metric)], rows),
        class_="together",
    )


def _starts_figure(snapshot: Snapshot, starts: SeedSweep) -> Content:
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
            task_text(task).run_score_name(starts.total, snapshot.model.schema.row_noun),
            edges[0],
            edges[-1],
            min_step=is_integer,
        ),
        ChartAxis(tr("Runs"), 0, 1.05 * counts.max(), min_step=1),
    )
    chart.bars(edges, counts.astype(float), ACCENT)
    summary = task_text(task).starts_summary(starts.scores, starts.total)
    return figure(chart.render(), " ".join([tr("Was that luck?"), summary]))


def _rates_figure(rates: RateSweep) -> Content:
    powers, judged = np.log10(rates.rates), np.array(rates.verdicts)
    top = 1.3 * float(np.nan_to_num(rates.errors[0]).max()) or 1.0
    final = np.nan_to_num(rates.errors[-1], nan=2 * top)  # a rate that diverged is off the scale
    x_axis = ChartAxis(
        tr("Learning rate"), powers[0] - 0.2, powers[-1] + 0.2, format_power_of_ten, 1
    )
    chart = Chart(x_axis, ChartAxis(tr("Held-out error"), 0, top))
    for verdict, colour in zip(RateVerdict, (FAINT, ACCENT, WRONG), strict=True):
        chart.scatter(
            powers[judged == verdict],
            final[judged == verdict],
            colour,
            rate_verdict_names()[verdict],
            3,
        )
    caption = tr(
        "Which learning rate? Judged on {count:,} held-out training rows, the best was {rate:g}."
    ).format(count=rates.validation_rows, rate=rates.rates[rates.best])
    return figure(chart.render(), caption)
