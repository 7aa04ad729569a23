"""The report's test score, beside a linear model and a constant baseline on the same rows."""

from typing import NamedTuple

import numpy as np

from iris_gui.analysis.experiments import cross_validation
from iris_gui.analysis.experiments.linear import linear_predictions
from iris_gui.exports.by_task import TASK_EXPORTS
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import section, table
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.tasks.task import Score, Task
from iris_gui.text.tasks import task_text
from iris_gui.text.verdicts import compared_model_names, linear_comparison_text
from iris_gui.training.snapshot import Snapshot


class Baselines(NamedTuple):
    """Names and test scores of the network, the linear model and the constant baseline."""

    names: list[str]
    scores: list[Score]
    verdict: str


def fit_baselines(snapshot: Snapshot) -> Job[Baselines]:
    """Fit the linear model on the training rows, and score all three on the test rows."""
    task, rows, dataset = snapshot.model.task, snapshot.test_rows, snapshot.dataset
    linear = yield from linear_predictions(dataset, snapshot.split.train_rows, rows)
    predictions = np.array(
        [snapshot.predictions.y_pred, linear, np.full(len(rows), task.baseline_prediction())]
    )
    # One split is compared as a cross-validation of one fold.
    comparison = cross_validation.compare_models(
        dataset, cross_validation.CrossValidation(np.array([len(rows)]), rows, predictions)
    )
    independent = snapshot.tested.group_count
    scores = [task.score(None, each, snapshot.test_targets, independent) for each in predictions]
    verdict = linear_comparison_text(
        comparison, task_text(task).format_skill(scores[cross_validation.LINEAR_MODEL].skill)
    )
    return Baselines(compared_model_names(comparison), scores, verdict)


def scores_section(snapshot: Snapshot, baselines: Baselines) -> Content:
    task = snapshot.model.task
    rows = [
        [name, format_score(task, score), format_interval(task, score)]
        for name, score in zip(baselines.names, baselines.scores, strict=True)
    ]
    tested = tr("On the same {count:,} test rows").format(count=snapshot.score.total)
    scores = table([tested, task_text(task).metric_name(), tr("95% interval")], rows)
    return section(tr("Results"), scores, TASK_EXPORTS[task.name].results(snapshot))


def format_score(task: Task, score: Score) -> str:
    return task_text(task).format_metric(float(task.metric(np.asarray(score.skill))))


def format_interval(task: Task, score: Score) -> str:
    low, high = map(task_text(task).format_metric, TASK_EXPORTS[task.name].interval(score))
    return tr("{low} to {high}").format(low=low, high=high)
