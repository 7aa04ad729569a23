"""Sentences on a series in time, and on its test on the latest rows."""

import numpy as np

from iris_gui.analysis.diagnosis import POOR_COVERAGE
from iris_gui.analysis.time_series import held_out_drift, naive_is_ahead, naive_score, split_series
from iris_gui.formatting import format_percent
from iris_gui.language import tr, truncate
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.series import (
    FIRST_YEAR,
    LAST_YEAR,
    Evidence,
    find_series,
    time_order,
)
from iris_gui.tables.time_order import date_parts
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Metric
from iris_gui.text.drift import bias_text, coverage_text, drifted_text
from iris_gui.text.names import column_names
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split


def time_text(dataset: Dataset, row: int) -> str:
    """A row's time as its columns give it, or else its line. It never quotes a bad cell."""
    position, table = time_order(dataset).position, dataset.table
    if position is None or np.isnan((column := table.columns[position]).values[row]):
        return tr("line {line:,}").format(line=int(table.lines[row]))
    parts = [column, *date_parts(table, column)[:2]]
    text = "-".join(c.format_value(c.values[row]) for c in parts if not np.isnan(c.values[row]))
    is_count = column.is_numeric and not FIRST_YEAR <= column.values[row] <= LAST_YEAR
    return f"{truncate(column.name, 10)} {text}".strip() if is_count else text


def first_test_time(split: Split) -> str:
    return time_text(split.dataset, int(split_series(split).test_rows[0]))


def series_question(dataset: Dataset) -> str:
    """What is in doubt about testing on the latest rows, or "" if nothing is."""
    finding = find_series(dataset)
    if finding.evidence not in (Evidence.POSSIBLE, Evidence.LIKELY):
        return ""
    position = time_order(dataset).position
    if dataset.group:
        text = tr("Will it be used on new subjects, or on the future of those in “{column}”?")
        position = dataset.group.position
    elif position is None:
        return tr("Neighbouring rows are alike. Are they in order of time, oldest first?")
    else:
        text = tr("The rows may be a series in time, by “{column}”. Will it be used on later ones?")
    return text.format(column=truncate(column_names(dataset, [position])[0], 20))


def _naive_text(snapshot: Snapshot) -> str:
    """The score of repeating the last true value, which the network is never shown."""
    naive = naive_score(snapshot)
    text = (
        tr("“The same as last time” does better: {score}")
        if naive_is_ahead(snapshot)
        else tr("“The same as last time” does no better: {score}")
    )
    return text.format(score=task_text(snapshot.model.task).summary(naive))


def range_remark(snapshot: Snapshot) -> str:
    """For a number in a series: how its ranges really held, since drift can break the promise."""
    task = snapshot.model.task
    if not snapshot.split.tests_latest or not isinstance(task, Regression):
        return ""
    missed = task.is_error(snapshot.predictions.y_pred, snapshot.test_targets).mean()
    text = tr("On the latest rows, {share} of the true values fell in such a range.")
    return text.format(share=format_percent(1 - float(missed), 0))


def series_caveat(snapshot: Snapshot) -> str:
    """What a headline would otherwise hide about a series, or ""."""
    if snapshot.split.tests_latest:
        if not naive_is_ahead(snapshot):
            return ""
        naive, words = naive_score(snapshot), task_text(snapshot.model.task)
        if snapshot.score.primary_metric is Metric.AUC:  # beside which a bare share would mislead
            return tr("“The same as last time” is right more often")
        figure = naive.mae if isinstance(naive, RegressionScore) else naive.skill
        return tr("“The same as last time” gets {score}").format(score=words.format_metric(figure))
    if snapshot.dataset.time and not snapshot.dataset.group:
        return tr("That is no forecast: these test rows are not the latest in time")
    return ""


def drift_advice(snapshot: Snapshot) -> str:
    drift, model = held_out_drift(snapshot), snapshot.model
    opening = tr("Things have drifted, so rows that are later still may go worse.")
    bias = bias_text(model, drift.bias) if drift.bias and drift.bias.is_clear else ""
    coverage = coverage_text(drift) if (drift.coverage or 0) < POOR_COVERAGE else ""
    return " ".join([opening, coverage or bias or drifted_text(model, drift)]).strip()


def along_time_caption(snapshot: Snapshot, is_averaged: bool = False) -> str:
    text = tr("{score}. It needs the last true value, which the network is not given.")
    averaged = tr("Each point is an average of several rows.") if is_averaged else ""
    return f"{text.format(score=_naive_text(snapshot))} {averaged}".strip()


def along_time_names() -> tuple[str, str, str]:
    """Of the targets, the predictions and the naive forecast."""
    return tr("true"), tr("its answer"), tr("the same as last time")
