"""The report's classification results: each class, confusions, ROC curve and calibration."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from iris_gui.analysis.reliability import calibration_bin, calibration_curve, count_confident
from iris_gui.arrays import Indices
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.exports.report_parts.blocks import figure, figure_row, footnote, paragraph, table
from iris_gui.exports.report_parts.chart import Chart, ChartAxis
from iris_gui.exports.style import ACCENT, FAINT, INK, LOUD, MUTED, WASH, WRONG
from iris_gui.formatting import format_percent, format_percent_range
from iris_gui.language import tr, truncate
from iris_gui.tasks.classification.score import ClassificationScore, Proportion
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.snapshot import Snapshot

MAX_HALF_PAGE_CLASSES, MAX_CONFUSIONS_LISTED = 4, 8
_MAX_CELL_SIZE, _MIN_FONT_SIZE, _DIGIT_WIDTH = 68, 6.5, 0.66


def confusion_figure(names: Sequence[str], counts: Indices) -> Markup:
    """Draw the confusion matrix. `counts` has shape (true classes, predicted classes)."""
    width = svg.HALF_WIDTH if len(names) <= MAX_HALF_PAGE_CLASSES else svg.FULL_WIDTH
    labels = [svg.elide(name, min(150, width / 3)) for name in names]
    longest = max(map(svg.text_width, labels))
    left = 26 + longest
    cell = min(_MAX_CELL_SIZE, (width - left - 2) / len(names))
    top = 40 if longest <= cell - 2 else 26 + longest
    texts, explanation = _cell_texts(counts, cell)
    side = cell * len(names)
    image = svg.image(
        tr("Confusion matrix"),
        left + side + 2,
        top + side + 2,
        svg.text(tr("Answer"), left + side / 2, 8, font_weight=600),
        tag("g", svg.vertical_text(tr("True class"), 8, top + side / 2), font_weight=600),
        tag(
            "g",
            _class_labels(labels, cell, are_vertical=longest > cell - 2),
            _matrix_cells(counts, texts, cell),
            transform=f"translate({left:.1f} {top:.1f})",
        ),
    )
    caption = tr("Confusion matrix. The diagonal is right, and all that is pink is wrong.")
    return figure(image, f"{caption} {explanation}")


def top_confusions_table(names: Sequence[str], counts: Indices) -> Content:
    wrong = counts * (1 - np.eye(len(names), dtype=int))
    order = np.argsort(-wrong, axis=None, kind="stable")[:MAX_CONFUSIONS_LISTED]
    rows = [
        [
            names[true_class],
            names[predicted_class],
            f"{wrong[true_class, predicted_class]:,} / {counts[true_class].sum():,}",
        ]
        for true_class, predicted_class in (divmod(int(place), len(names)) for place in order)
        if wrong[true_class, predicted_class]
    ]
    headings = [tr("True class"), tr("Most often mistaken for"), tr("Rows")]
    return table(headings, rows, "words") if rows else ""


def _cell_texts(counts: Indices, cell: float) -> tuple[list[list[str]], str]:
    """Return cell labels (counts if they fit, else percentages, else none) and a caption."""
    max_digits = (cell - 1) / (_MIN_FONT_SIZE * _DIGIT_WIDTH)
    if max_digits < 2:
        return [[""] * len(counts)] * len(counts), tr("Darker cells hold more of their true class.")
    if len(str(counts.max())) <= max_digits:
        return counts.astype(str).tolist(), tr("The numbers count rows.")
    fractions = (counts / np.maximum(1, counts.sum(axis=1, keepdims=True))).tolist()
    texts = [
        [format_percent(fraction, 0).removesuffix("%") for fraction in row] for row in fractions
    ]
    return texts, tr("The numbers are percentages of each true class; 100 means every row.")


def _class_labels(labels: list[str], cell: float, are_vertical: bool) -> Markup:
    parts, every = [], int(np.ceil(8 / cell))
    for nth in range(0, len(labels), every):
        label, middle = labels[nth], (nth + 0.5) * cell
        above = svg.vertical_text(label, middle, -5, "start")
        parts += [svg.text(label, -5, middle, "end")]
        parts += [above if are_vertical else svg.text(label, middle, -10)]
    return tag("g", parts, font_size=min(svg.TEXT_SIZE, every * cell - 1))


def _matrix_cells(counts: Indices, texts: list[list[str]], cell: float) -> Iterator[Markup]:
    side, totals = cell * len(counts), counts.sum(axis=1)
    grid = "".join(
        f"M0 {n * cell:.1f}H{side:.1f}M{n * cell:.1f} 0V{side:.1f}" for n in range(len(counts))
    )
    yield tag("path", d=grid, stroke=WASH, stroke_width=min(1, cell / 12))
    for true_class, predicted_class in np.argwhere(counts).tolist():
        # Even one miss in thousands must show.
        opacity = 0.14 + 0.8 * float(counts[true_class, predicted_class] / totals[true_class])
        x, y, colour = (
            predicted_class * cell,
            true_class * cell,
            LOUD if true_class == predicted_class else WRONG,
        )
        yield tag("rect", x=x, y=y, width=cell, height=cell, fill=colour, fill_opacity=opacity)
        if cell_text := texts[true_class][predicted_class]:
            size = min(13, 0.6 * cell, (cell - 1) / (_DIGIT_WIDTH * len(cell_text)))
            ink = "#fff" if opacity > 0.55 else INK
            yield svg.text(cell_text, x + cell / 2, y + cell / 2, fill=ink, font_size=size)
    yield tag("rect", width=side, height=side, fill="none", stroke=MUTED, stroke_width=0.5)


def results(snapshot: Snapshot) -> Content:
    task = cast(Classification, snapshot.model.task)
    score = cast(ClassificationScore, snapshot.score)
    headings = [tr("Class"), tr("Training rows"), tr("Test rows"), tr("Recall"), tr("Precision")]
    rows = [
        [
            truncate(name, 80),
            f"{task.counts[k]:,}",
            f"{score.recall(k).trials:,}",
            _format_proportion(score.recall(k)),
            _format_proportion(score.precision(k)),
        ]
        for k, name in enumerate(task.names)
    ]
    terms = tr(
        "Recall: of the rows of a class, those that were found. Precision: of the rows given that "
        "answer, those where it was right. In brackets, the 95% interval."
    )
    is_large = len(task.names) > MAX_HALF_PAGE_CLASSES
    return [
        paragraph(
            *_confidence_sentences(snapshot),
            _threshold_sentence(snapshot, task),
        ),
        table(headings, rows),
        footnote(terms),
        figure_row(
            confusion_figure(task.names, score.confusion),
            _roc_figure(snapshot, task, score),
            _calibration_figure(score),
        ),
        top_confusions_table(task.names, score.confusion) if is_large else "",
    ]


def methods(snapshot: Snapshot) -> list[str]:
    task = cast(Classification, snapshot.model.task)
    sentences = [
        tr("The outputs were a softmax over the classes, and the loss was cross-entropy.")
        if task.coding == "softmax"
        else tr("The outputs were sigmoid units, and the loss was squared error.")
    ]
    if task.biases:
        text = tr(
            "Outputs were calibrated on held-out training rows, by a temperature ({value:.2f}) "
            "and an offset for each class."
        )
    elif task.is_calibrated:
        text = tr("Outputs were calibrated on held-out training rows (temperature {value:.2f}).")
    else:
        text = tr("Outputs were not calibrated.")
    sentences += [text.format(value=task.temperature), _threshold_sentence(snapshot, task)]
    if cast(ClassificationScore, snapshot.score).has_minority or task.rare is not None:
        sentences.append(tr("No class was resampled or weighted."))
    last = tr(
        "Intervals are Wilson's; the AUC's rests on the larger of DeLong's and Newcombe's "
        "variance. The linear baseline was logistic regression, with an L2 penalty tuned on the "
        "same training rows."
    )
    return [*sentences, last]


def _format_proportion(proportion: Proportion) -> str:
    if proportion.value is None:
        return "–"
    low, high = format_percent_range(*proportion.interval)
    return f"{format_percent(proportion.value)} ({low}–{high})"


def _confidence_sentences(snapshot: Snapshot) -> list[str]:
    (sure, wrong), total = count_confident(snapshot), snapshot.score.total
    first = tr(
        "The network was sure of {sure:,} of the {total:,} test rows (90% or more, and no doubt)."
    )
    second = tr("Sure answers that were wrong: {wrong:,} ({share}).")
    return [
        first.format(sure=sure, total=total),
        second.format(wrong=wrong, share=format_percent(wrong / sure)) if sure else "",
        tr("The scores count every row, sure or not.") if sure < total else "",
    ]


def _threshold_sentence(snapshot: Snapshot, task: Classification) -> str:
    if task.threshold is None:
        return ""
    text = (
        tr("The threshold for “{name}” was {share}, chosen on held-out training rows.")
        if snapshot.run.threshold is None
        else tr("The threshold for “{name}” was {share}, set by hand.")
    )
    return text.format(
        name=truncate(task.names[task.positive]), share=format_percent(task.threshold)
    )


def _roc_figure(snapshot: Snapshot, task: Classification, score: ClassificationScore) -> Content:
    if len(task.names) != 2 or score.auc is None:
        return ""
    roc = task.roc(snapshot.predictions.outputs, snapshot.test_targets)
    positive = task.positive
    chart = Chart(
        ChartAxis(tr("False alarms (1 − specificity)"), 0, 1, format_percent),
        ChartAxis(tr("Found (sensitivity)"), 0, 1, format_percent),
    )
    chart.reference_line([0, 1], [0, 1], tr("Guessing"))
    chart.line(roc.false_positives / roc.negatives, roc.true_positives / roc.positives, ACCENT)
    false_positives, true_positives = score.confusion[[1 - positive, positive], positive]
    chart.scatter(
        [false_positives / roc.negatives],
        [true_positives / roc.positives],
        INK,
        tr("As it answers"),
        4,
    )
    caption = tr("ROC curve for finding “{name}”, at every possible threshold.")
    return figure(chart.render(), caption.format(name=truncate(task.names[positive])))


def _calibration_figure(score: ClassificationScore) -> Content:
    bins, overall = calibration_curve(score) or [calibration_bin(score)], calibration_bin(score)
    top = min(1.0, 1.05 * max(max(each.predicted, each.interval[1]) for each in bins))
    chart = Chart(
        ChartAxis(tr("Chance that it gave"), 0, top, format_percent),
        ChartAxis(tr("How often it was so"), 0, top, format_percent),
    )
    chart.reference_line([0, top], [0, top], tr("Exactly right"))
    for each in bins:
        chart.line([each.predicted] * 2, each.interval, FAINT)
    predicted, observed, _ = zip(*bins, strict=True)
    chart.scatter(predicted, observed, ACCENT, tr("Test rows, in groups (95% interval)"), 4)
    caption = (
        tr(
            "Calibration plot. It gave “{name}” a mean chance of {predicted}; the true share was "
            "{observed} ({low}–{high})."
        )
        if len(score.classes) == 2
        else tr(
            "Calibration plot. It gave its answers a mean chance of {predicted}; the share right "
            "was {observed} ({low}–{high})."
        )
    )
    low, high = format_percent_range(*overall.interval)
    return figure(
        chart.render(),
        caption.format(
            name=truncate(score.classes[score.positive]),
            predicted=format_percent(overall.predicted),
            observed=format_percent(overall.observed),
            low=low,
            high=high,
        ),
    )
