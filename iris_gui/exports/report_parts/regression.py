"""The report's regression results: R², interval coverage, predictions and residuals."""

from typing import cast

import numpy as np

from iris_gui.analysis.reliability import count_confident
from iris_gui.arrays import sample_positions
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import figure, figure_row, paragraph
from iris_gui.exports.report_parts.chart import Chart, ChartAxis, format_tick
from iris_gui.exports.style import ACCENT, INK, WRONG
from iris_gui.formatting import format_percent
from iris_gui.language import format_list, tr
from iris_gui.tables.cells import FRACTION
from iris_gui.tasks.regression.conformal import COVERAGE
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.training.snapshot import Snapshot

MAX_POINTS, BINS = 1_500, 20
MIN_ROWS_FOR_FIFTHS = 100


def results(snapshot: Snapshot) -> Content:
    task = cast(Regression, snapshot.model.task)
    score = cast(RegressionScore, snapshot.score)
    explained = ""
    if score.r2 is not None:
        text = tr("The share of the test rows' variance that it explains (R²) is {value:.3f}.")
        explained = text.format(value=min(score.r2, 0.999) if score.r2 < 1 else 1)
    return [
        paragraph(explained, *_coverage_sentences(snapshot, task, score)),
        figure_row(_prediction_scatter(task, score), _residual_histogram(task, score)),
    ]


def methods(snapshot: Snapshot) -> list[str]:
    task = cast(Regression, snapshot.model.task)
    if snapshot.split.in_time:
        ranges = tr(
            "Each prediction's {share} range was set by the errors of forecasts within the "
            "training rows, and widened for how far the target's level had wandered. That share "
            "is an average over many series, and is no promise for this one."
        )
    elif task.knots:
        ranges = tr(
            "Each prediction's {share} range was set by the absolute errors of similar "
            "predictions for held-out training rows (normalised conformal prediction)."
        )
    elif snapshot.split.validation_folds(snapshot.run.settings) is not None:
        ranges = tr(
            "Each prediction's {share} range was set by the absolute errors on held-out training "
            "rows."
        )
    else:
        ranges = tr("No rows were held out, so the ranges are not calibrated.")
    return [
        tr("The target was standardised, the output was linear, and the loss was squared error."),
        ranges.format(share=format_percent(COVERAGE)),
        tr(
            "The average error is the mean absolute error. Intervals are Student's on an error's "
            "logarithm, with the upper end widened for skew. The linear baseline was ridge "
            "regression, with its penalty tuned on the same training rows."
        ),
    ]


def _coverage_sentences(snapshot: Snapshot, task: Regression, score: RegressionScore) -> list[str]:
    is_held = ~task.is_error(score.predictions, score.targets)
    covered = int(np.count_nonzero(is_held))
    text = tr(
        "Each answer's range is meant to hold {aim} of new rows. The ranges held {held:,} of the "
        "{total:,} test rows ({share})."
    ).format(
        aim=format_percent(COVERAGE),
        held=covered,
        total=score.total,
        share=format_percent(covered / score.total),
    )
    if score.total >= MIN_ROWS_FOR_FIFTHS:
        fifths = np.array_split(is_held[np.argsort(score.predictions, kind="stable")], 5)
        shares = format_list((format_percent(fifth.mean(), 0) for fifth in fifths), 5)
        by_size = tr("From the smallest fifth of the answers to the largest, they held {shares}.")
        text += " " + by_size.format(shares=shares)
    sure, wrong = count_confident(snapshot)
    among_sure = tr("Of the {sure:,} that the network was sure of, it held {held:,}.")
    return [text, among_sure.format(sure=sure, held=sure - wrong) if sure < score.total else ""]


def target_axis(task: Regression, title: str, values: np.ndarray) -> ChartAxis:
    if task.unit == FRACTION:
        return ChartAxis.from_values(title, values, lambda value: format_tick(100 * value) + "%")
    return ChartAxis.from_values(f"{title} ({task.unit})" if task.unit else title, values)


def _prediction_scatter(task: Regression, score: RegressionScore) -> Content:
    shown = sample_positions(score.total, MAX_POINTS)
    y_true, y_pred = score.targets[shown], score.predictions[shown]
    both = np.append(y_true, y_pred)
    missed = task.is_error(y_pred, y_true)
    x_axis = target_axis(task, tr("True value"), both)
    chart = Chart(x_axis, target_axis(task, tr("Answer"), both), 280)
    chart.reference_line([x_axis.low, x_axis.high], [x_axis.low, x_axis.high], tr("Exactly right"))
    chart.scatter(y_true[~missed], y_pred[~missed], INK, tr("Within its range"))
    chart.scatter(y_true[missed], y_pred[missed], WRONG, tr("Outside its range"))
    caption = tr("True against predicted, for {count:,} test rows.")
    return figure(chart.render(), caption.format(count=len(shown)))


def _residual_histogram(task: Regression, score: RegressionScore) -> Content:
    residuals = score.predictions - score.targets
    x_axis = target_axis(task, tr("Answer minus true value"), residuals)
    counts, _ = np.histogram(x_axis.normalise(residuals), BINS, (0, 1))
    top = 1.05 * counts.max()
    chart = Chart(x_axis, ChartAxis(tr("Test rows"), 0, top, min_step=1), 280)
    chart.bars(np.linspace(x_axis.low, x_axis.high, BINS + 1), counts.astype(float), ACCENT)
    return figure(chart.render(), tr("How far the answers were off, and to which side."))
