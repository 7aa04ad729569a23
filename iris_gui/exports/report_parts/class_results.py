"""What the report shows when the network names a class."""

from typing import cast

from iris_gui.analysis.reliability import sure_answers
from iris_gui.exports.look import ACCENT, INK
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import figure, paragraph, remark, side_by_side, table
from iris_gui.exports.report_parts.chart import Axis, Chart
from iris_gui.exports.report_parts.confusion import (
    MOST_IN_HALF_A_PAGE,
    commonest_mistakes,
    confusion_figure,
)
from iris_gui.language import shortened, tr
from iris_gui.numerals import area_text, percent, share_range
from iris_gui.tasks.classes.score import ClassScore, Share
from iris_gui.tasks.classes.task import Classes
from iris_gui.training.snapshot import Snapshot


def interval(score: ClassScore) -> tuple[float, float]:
    return score.accuracy.likely


def results(snapshot: Snapshot) -> Content:
    task = cast(Classes, snapshot.model.task)
    score = cast(ClassScore, snapshot.score)
    headings = [tr("Class"), tr("Training rows"), tr("Test rows"), tr("Recall"), tr("Precision")]
    rows = [
        [
            shortened(name, 80),
            f"{task.counts[k]:,}",
            f"{score.recall(k).whole:,}",
            _share_text(score.recall(k)),
            _share_text(score.precision(k)),
        ]
        for k, name in enumerate(task.names)
    ]
    terms = tr(
        "Recall: of the rows of a class, those that were found. Precision: of the rows given that "
        "answer, those where it was right. In brackets, the 95% interval."
    )
    is_large = len(task.names) > MOST_IN_HALF_A_PAGE
    return [
        paragraph(*_sureness(snapshot), _area(score), _threshold(snapshot, task)),
        table(headings, rows),
        remark(terms),
        side_by_side(confusion_figure(task.names, score.confusion), _roc(snapshot, task, score)),
        commonest_mistakes(task.names, score.confusion) if is_large else "",
    ]


def methods(snapshot: Snapshot) -> list[str]:
    task = cast(Classes, snapshot.model.task)
    sentences = [
        tr("The outputs were a softmax over the classes, and the loss was cross-entropy.")
        if task.coding == "softmax"
        else tr("The outputs were sigmoid units, and the loss was squared error.")
    ]
    if task.temperature != 1:
        text = tr("Outputs were calibrated on held-out training rows (temperature {value:.2f}).")
        sentences.append(text.format(value=task.temperature))
    last = tr(
        "The score is accuracy, with a 95% Wilson interval. The linear baseline was logistic "
        "regression with an L2 penalty, on the same split."
    )
    return [*sentences, _threshold(snapshot, task), last]


def _share_text(share: Share) -> str:
    if share.value is None:
        return "–"
    low, high = share_range(*share.likely)
    return f"{percent(share.value)} ({low}–{high})"


def _sureness(snapshot: Snapshot) -> list[str]:
    (sure, wrong), total = sure_answers(snapshot), snapshot.score.total
    first = tr(
        "The network was sure of {sure:,} of the {total:,} test rows (90% or more, and no doubt)."
    )
    second = tr("Sure answers that were wrong: {wrong:,} ({share}).")
    return [
        first.format(sure=sure, total=total),
        second.format(wrong=wrong, share=percent(wrong / sure)) if sure else "",
        tr("The scores count every row, sure or not.") if sure < total else "",
    ]


def _area(score: ClassScore) -> str:
    if score.auc is None:
        return ""
    text = (
        tr("The area under the ROC curve (AUC) is {area}.")
        if len(score.classes) == 2
        else tr("The mean area under the ROC curve, each class against the rest, is {area}.")
    )
    return text.format(area=area_text(score.auc))


def _threshold(snapshot: Snapshot, task: Classes) -> str:
    if task.threshold is None:
        return ""
    text = (
        tr("The threshold for “{name}” was {share}, chosen on held-out training rows.")
        if snapshot.run.threshold is None
        else tr("The threshold for “{name}” was {share}, set by hand.")
    )
    return text.format(name=shortened(task.names[task.positive]), share=percent(task.threshold))


def _roc(snapshot: Snapshot, task: Classes, score: ClassScore) -> Content:
    if len(task.names) != 2 or score.auc is None:
        return ""
    roc = task.roc(snapshot.answers.outputs, snapshot.test_targets)
    positive = task.positive
    chart = Chart(
        Axis(tr("False alarms (1 − specificity)"), 0, 1, percent),
        Axis(tr("Found (sensitivity)"), 0, 1, percent),
    )
    chart.guide([0, 1], [0, 1], tr("Guessing"))
    chart.line(roc.false_alarms / roc.negatives, roc.found / roc.positives, ACCENT)
    false_alarms, found = score.confusion[[1 - positive, positive], positive]
    chart.dots([false_alarms / roc.negatives], [found / roc.positives], INK, tr("As it answers"), 4)
    caption = tr("ROC curve for finding “{name}”, at every possible threshold.")
    return figure(chart.drawn(), caption.format(name=shortened(task.names[positive])))
