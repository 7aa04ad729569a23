"""Sentences about targets that may be wrong, and about scores that rose when they were changed."""

from iris_gui.analysis.label_changes import ScoreInflation
from iris_gui.analysis.label_review import LabelReview
from iris_gui.language import format_list, tr
from iris_gui.tasks.task import Task
from iris_gui.text.tasks import task_text

_MAX_LINES = 40


def review_summary(review: LabelReview) -> str:
    """Say how many rows are suspect, and how far to trust that."""
    if review.dataset.classes and review.probabilities is None:
        return tr("Cross-validate again to see which labels may be wrong.")
    if not review.suspect_count:
        return tr("None of the {total:,} rows stands out as wrong.").format(total=len(review.rows))
    text = (
        tr("{count:,} of {total:,} rows may have the wrong label.")
        if review.dataset.classes
        else tr("{count:,} of {total:,} rows lie far from the network's answer.")
    )
    advice = (
        tr("Check your records: some may just be hard cases.")
        if review.is_reliable
        else tr("But the network is often wrong on this table, so most may just be hard cases.")
    )
    return f"{text.format(count=review.suspect_count, total=len(review.rows))} {advice}"


def inflation_text(task: Task, inflation: ScoreInflation | None) -> str:
    """Say that a score has risen through edits, and from what; or return "" if it has not."""
    if inflation is None:
        return ""
    text = tr("Leaving out or correcting {count:,} of the tested rows improved this from {before}.")
    before = task_text(task).format_metric(inflation.original_metric(task))
    return text.format(count=inflation.row_count, before=before)


def suspect_lines_text(review: LabelReview) -> str:
    """List the first suspect lines, or return "" if there are none."""
    lines = format_list(map(str, review.suspect_lines), _MAX_LINES)
    return tr("Their lines, the likeliest first: {lines}.").format(lines=lines) if lines else ""
