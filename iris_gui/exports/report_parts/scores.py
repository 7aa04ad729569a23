"""The report's test score, beside a linear model and a constant baseline on the same rows."""

from typing import NamedTuple

import numpy as np

from iris_gui.analysis.experiments import folds
from iris_gui.analysis.experiments.linear import linear_predictions
from iris_gui.exports.by_task import PARTS
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import section, table
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.tasks.task import Score, Task
from iris_gui.training.snapshot import Snapshot
from iris_gui.words.verdicts import against_linear, contender_names


class Baselines(NamedTuple):
    """Names and test scores of the network, the linear model and the constant baseline."""

    names: list[str]
    scores: list[Score]
    verdict: str


def try_baselines(snapshot: Snapshot) -> Job[Baselines]:
    """Fit the linear model on the training rows, and score all three on the test rows."""
    task, rows, dataset = snapshot.model.task, snapshot.test_rows, snapshot.dataset
    linear = yield from linear_predictions(dataset, snapshot.split.train_rows, rows)
    predictions = np.array([snapshot.answers.predictions, linear, np.full(len(rows), task.guess())])
    # One split is compared as a cross-validation of one fold.
    comparison = folds.compare(dataset, folds.Validation(np.array([len(rows)]), rows, predictions))
    independent = snapshot.tested.independent
    scores = [task.score(None, each, snapshot.test_targets, independent) for each in predictions]
    verdict = against_linear(comparison, task.merit_text(scores[folds.LINEAR_MODEL].merit))
    return Baselines(contender_names(comparison), scores, verdict)


def scores_section(snapshot: Snapshot, baselines: Baselines) -> Content:
    task = snapshot.model.task
    rows = [
        [name, figure_text(task, score), interval_text(task, score)]
        for name, score in zip(baselines.names, baselines.scores, strict=True)
    ]
    tested = tr("On the same {count:,} test rows").format(count=snapshot.score.total)
    scores = table([tested, task.figure_name(), tr("95% interval")], rows)
    return section(tr("Results"), scores, PARTS[task.name].results(snapshot))


def figure_text(task: Task, score: Score) -> str:
    return task.figure_text(float(task.figure(np.asarray(score.merit))))


def interval_text(task: Task, score: Score) -> str:
    low, high = map(task.figure_text, PARTS[task.name].interval(score))
    return tr("{low} to {high}").format(low=low, high=high)
