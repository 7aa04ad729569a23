"""The report's regression results: R², interval coverage, predictions and residuals."""

from typing import cast

import numpy as np

from iris_gui.analysis.reliability import sure_answers
from iris_gui.arrays import sample_positions
from iris_gui.exports.look import ACCENT, INK, WRONG
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import figure, paragraph, side_by_side
from iris_gui.exports.report_parts.chart import Axis, Chart, plain_number
from iris_gui.language import tr
from iris_gui.numerals import percent
from iris_gui.tables.cells import FRACTION
from iris_gui.tasks.number.score import NumberScore
from iris_gui.tasks.number.task import COVERAGE, Number
from iris_gui.training.snapshot import Snapshot

MOST_DOTS, BINS = 1_500, 20


def interval(score: NumberScore) -> tuple[float, float]:
    return score.likely_rmse


def results(snapshot: Snapshot) -> Content:
    task = cast(Number, snapshot.model.task)
    score = cast(NumberScore, snapshot.score)
    explained = ""
    if score.r2 is not None:
        text = tr("The share of the test rows' variance that it explains (R²) is {value:.3f}.")
        explained = text.format(value=min(score.r2, 0.999) if score.r2 < 1 else 1)
    return [
        paragraph(explained, *_coverage(snapshot, task, score)),
        side_by_side(_true_against_predicted(task, score), _errors(task, score)),
    ]


def methods(snapshot: Snapshot) -> list[str]:
    ranges = tr(
        "Each prediction's {share} range was set by the absolute errors on held-out training rows."
    )
    return [
        tr("The target was standardised, the output was linear, and the loss was squared error."),
        ranges.format(share=percent(COVERAGE)),
        tr(
            "The score is the root mean squared error (RMSE), with a 95% normal interval on its "
            "logarithm. The linear baseline was ridge regression, on the same split."
        ),
    ]


def _coverage(snapshot: Snapshot, task: Number, score: NumberScore) -> list[str]:
    held = int(np.count_nonzero(~task.misses(score.predictions, score.targets)))
    text = tr(
        "Each answer's range reaches {margin} to either side, and is meant to hold {aim} of new "
        "rows. It held {held:,} of the {total:,} test rows ({share})."
    ).format(
        margin=task.figure_text(task.margin),
        aim=percent(COVERAGE),
        held=held,
        total=score.total,
        share=percent(held / score.total),
    )
    sure, wrong = sure_answers(snapshot)
    among_sure = tr("Of the {sure:,} that the network was sure of, it held {held:,}.")
    return [text, among_sure.format(sure=sure, held=sure - wrong) if sure < score.total else ""]


def _axis(task: Number, title: str, values: np.ndarray) -> Axis:
    if task.unit == FRACTION:
        return Axis.around(title, values, lambda value: plain_number(100 * value) + "%")
    return Axis.around(f"{title} ({task.unit})" if task.unit else title, values)


def _true_against_predicted(task: Number, score: NumberScore) -> Content:
    shown = sample_positions(score.total, MOST_DOTS)
    truths, answers = score.targets[shown], score.predictions[shown]
    both = np.append(truths, answers)
    missed = task.misses(answers, truths)
    across = _axis(task, tr("True value"), both)
    chart = Chart(across, _axis(task, tr("Answer"), both), 280)
    chart.guide([across.low, across.high], [across.low, across.high], tr("Exactly right"))
    chart.dots(truths[~missed], answers[~missed], INK, tr("Within its range"))
    chart.dots(truths[missed], answers[missed], WRONG, tr("Outside its range"))
    caption = tr("True against predicted, for {count:,} test rows.")
    return figure(chart.drawn(), caption.format(count=len(shown)))


def _errors(task: Number, score: NumberScore) -> Content:
    errors = score.predictions - score.targets
    across = _axis(
        task, tr("Answer minus true value"), np.append(errors, [-task.margin, task.margin])
    )
    counts, _ = np.histogram(across.shares(errors), BINS, (0, 1))
    top = 1.05 * counts.max()
    chart = Chart(across, Axis(tr("Test rows"), 0, top, least_step=1), 280)
    chart.bars(np.linspace(across.low, across.high, BINS + 1), counts.astype(float), ACCENT)
    chart.guide([-task.margin] * 2, [0, top], tr("The ends of the range"))
    chart.guide([task.margin] * 2, [0, top])
    return figure(chart.drawn(), tr("How far the answers were off, and to which side."))
