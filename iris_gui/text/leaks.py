"""The verdict on a model whose columns may give the answer away: first without them, then with."""

from collections.abc import Iterator, Sequence

from iris_gui.analysis.experiments.ablation import Ablation
from iris_gui.analysis.experiments.cross_validation import BASELINE, ModelComparison
from iris_gui.analysis.label_changes import holdout_inflation
from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.text import verdicts
from iris_gui.text.label_review import inflation_text
from iris_gui.text.names import column_names
from iris_gui.text.tasks import task_text
from iris_gui.text.tasks.base import metric_title
from iris_gui.training.snapshot import Snapshot


def quoted_columns(dataset: Dataset, positions: Sequence[int]) -> str:
    names = column_names(dataset, list(positions))
    return format_list((tr("“{name}”").format(name=truncate(name, 24)) for name in names), 3)


def verdict(snapshot: Snapshot, ablation: Ablation | None) -> str:
    """Return the headline. `ablation` is what `ablate_leaks` gives for this snapshot."""
    dataset, task = snapshot.dataset, snapshot.model.task
    if not dataset.suspected_columns:
        return verdicts.headline(snapshot)
    if ablation is None:
        return _only_with(dataset, verdicts.headline(snapshot))
    if ablation.snapshot:
        without = without_text(dataset, verdicts.headline(ablation.snapshot))
    else:
        guessed = task_text(task).brief(ablation.score, snapshot.model.schema.row_noun)
        without = _only_guessing(dataset, guessed)
    text = _without_then_with(dataset, without, verdicts.brief_score(snapshot))
    if caveat := inflation_text(task, holdout_inflation(snapshot)):
        return tr("{score}. {caveat}").format(score=text, caveat=caveat)
    return text


def uncertainty(snapshot: Snapshot, ablation: Ablation | None) -> str:
    """Say what to expect on new cases, from the score that the verdict leads with."""
    dataset, text = snapshot.dataset, task_text(snapshot.model.task)
    if not dataset.suspected_columns:
        return verdicts.uncertainty(snapshot)
    if ablation:
        is_one = len(dataset.suspected_columns) == 1  # the verdict has just named them
        lead = tr("Without it: {score}") if is_one else tr("Without them: {score}")
        return lead.format(score=text.uncertainty(ablation.score))
    return tr("With {columns}: {score}").format(
        columns=_suspects(dataset), score=text.uncertainty(snapshot.score)
    )


def validation_verdict(dataset: Dataset, comparison: ModelComparison) -> str:
    """Return what `verdict` does, for a cross-validation."""
    summary, text = verdicts.validation_summary(comparison.leading), task_text(comparison.task)
    if not dataset.suspected_columns:
        return summary
    if comparison.ablated:
        without = without_text(dataset, summary)
    elif len(dataset.suspected_columns) == len(dataset.features):
        guessed = text.summary(comparison.scores[BASELINE], comparison.metric)
        without = _only_guessing(dataset, guessed)
    else:
        return _only_with(dataset, summary)
    both = _without_then_with(dataset, without, text.summary(comparison.score))
    return tr("{verdict}.").format(verdict=both)


def validation_metric_title(dataset: Dataset, comparison: ModelComparison) -> str:
    """Name the figure that `comparison.leading` is stated in."""
    title = metric_title(comparison.leading.metric)
    if not comparison.ablated:
        return title
    return tr("{figure} without {columns}").format(figure=title, columns=_suspects(dataset))


def without_text(dataset: Dataset, score: str) -> str:
    return tr("Without {columns}: {score}").format(columns=_suspects(dataset), score=score)


def _only_guessing(dataset: Dataset, score: str) -> str:
    text = tr("Without {columns} it could only guess: {score}")
    return text.format(columns=_suspects(dataset), score=score)


def _only_with(dataset: Dataset, score: str) -> str:
    text = tr("This counts on {columns}, which may give the answer away. {score}")
    return text.format(columns=_suspects(dataset), score=score)


def _without_then_with(dataset: Dataset, without: str, score: str) -> str:
    text = (
        tr("{without}. With it: {score}")
        if len(dataset.suspected_columns) == 1
        else tr("{without}. With them: {score}")
    )
    return text.format(without=without.rstrip(".。"), score=score)


def _suspects(dataset: Dataset) -> str:
    return quoted_columns(dataset, dataset.suspected_columns)


def leak_question(dataset: Dataset, positions: Sequence[int]) -> str:
    text = (
        tr("{columns} all but decides the answer. Will it be known when the answer is needed?")
        if len(positions) == 1
        else tr("{columns} all but decide the answer. Will they be known when it is needed?")
    )
    return text.format(columns=quoted_columns(dataset, positions))


def command_line_advice(dataset: Dataset) -> Iterator[str]:
    if suspected := dataset.suspected_columns:
        yield tr(
            "If {columns} will be known when the answer is needed, say so with --use. If not, "
            "give --leave-out."
        ).format(columns=quoted_columns(dataset, suspected))


def report_caveat(dataset: Dataset) -> str:
    return tr(
        "All other figures here are with {columns}. They hold only if that will be known when "
        "the answer is needed."
    ).format(columns=_suspects(dataset))


def methods_sentences(snapshot: Snapshot, ablation: Ablation | None) -> Iterator[str]:
    dataset = snapshot.dataset
    excluded = dataset.excluded_columns
    if left_out := [p for p in dataset.leaks if excluded.get(p) is ExclusionReason.LEAK]:
        text = tr("Screening of the training rows for target leakage excluded {columns}.")
        yield text.format(columns=quoted_columns(dataset, left_out))
    if kept := [p for p in dataset.leaks if p not in excluded]:
        text = tr("In the training rows, the target was almost fully determined by {columns}.")
        yield text.format(columns=quoted_columns(dataset, kept))
    if ablation:
        yield tr("{verdict}.").format(verdict=verdict(snapshot, ablation))
