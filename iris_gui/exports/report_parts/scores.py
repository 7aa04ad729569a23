"""The report's test scores, beside a linear model and a constant baseline on the same rows."""

from typing import NamedTuple

from iris_gui.analysis.experiments.linear import linear_outputs
from iris_gui.exports.by_task import TASK_EXPORTS
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.along_time import along_time_figure
from iris_gui.exports.report_parts.blocks import footnote, section, table
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.tasks.intervals import Interval
from iris_gui.tasks.task import Metric, Score, Task
from iris_gui.text.tasks import task_text
from iris_gui.text.tasks.base import metric_title
from iris_gui.text.verdicts import compared_model_names
from iris_gui.training.snapshot import Snapshot

MIN_INTERVAL_GROUPS = 3
"""Two subjects, or two stretches of a series, give an interval that spans everything."""


class TestScores(NamedTuple):
    """In the order of `compared_model_names`."""

    network: Score
    linear: Score
    baseline: Score


def fit_baselines(snapshot: Snapshot) -> Job[TestScores]:
    """Fit the linear model on the training rows, and score all three on the test rows."""
    task, targets, sampling = snapshot.model.task, snapshot.test_targets, snapshot.score.sampling
    linear_task, outputs = yield from linear_outputs(
        snapshot.dataset, snapshot.split.train_rows, snapshot.test_rows
    )
    linear = linear_task.score(outputs, linear_task.decode(outputs), targets, sampling)
    return TestScores(snapshot.score, linear, task.baseline_score(targets, sampling))


def scores_section(snapshot: Snapshot, scores: TestScores) -> Content:
    task, metrics = snapshot.model.task, snapshot.score.metrics
    rows = [
        [name, *(format_with_interval(task, score, metric) for metric in metrics)]
        for name, score in zip(compared_model_names(task), scores, strict=True)
    ]
    tested = tr("On the same {count:,} test rows").format(count=snapshot.score.total)
    terms = [tr("In brackets, the 95% interval."), *map(_explanation, metrics)]
    return section(
        tr("Results"),
        table([tested, *map(metric_title, metrics)], rows),
        footnote(" ".join(filter(None, terms))),
        along_time_figure(snapshot),
        TASK_EXPORTS[task.name].results(snapshot),
    )


def reported_interval(score: Score, metric: Metric) -> Interval | None:
    """Return the 95% interval, unless too few cases were tested for it to mean anything."""
    return score.interval(metric) if score.sampling.group_count >= MIN_INTERVAL_GROUPS else None


def format_with_interval(task: Task, score: Score, metric: Metric) -> str:
    value = task_text(task).format_score(metric, score.value(metric))
    if not (interval := reported_interval(score, metric)):
        return value
    low, high = (task_text(task).format_score(metric, end) for end in interval)
    return f"{value} ({low}–{high})"


def _explanation(metric: Metric) -> str:
    return {
        Metric.AUC: tr(
            "The AUC (area under the ROC curve) is how often a row of a class gets a higher "
            "chance of it than another row does: 1 is perfect, and 0.5 is guessing."
        ),
        Metric.BRIER: tr("The Brier score is the mean squared error of the chances: 0 is perfect."),
        Metric.LOG_LOSS: tr("The log loss is like it, but weighs a sure mistake more."),
        Metric.RMSE: tr("The root mean squared error (RMSE) gives large errors more weight."),
    }.get(metric, "")
