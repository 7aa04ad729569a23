"""The verdict on a model whose columns may give the answer away: first without them, then with."""

from collections.abc import Iterator, Sequence

from iris_gui.analysis.experiments.ablation import Ablation
from iris_gui.analysis.experiments.cross_validation import ModelComparison
from iris_gui.analysis.label_changes import holdout_inflation
from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.text import verdicts
from iris_gui.text.label_review import inflation_text
from iris_gui.text.names import column_names
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot


def quoted_columns(dataset: Dataset, positions: Sequence[int]) -> str:
    names = column_names(dataset, list(positions))
    return format_list((tr("“{name}”").format(name=truncate(name, 24)) for name in names), 3)


def verdict(snapshot: Snapshot, ablation: Ablation | None) -> str:
    """Return the headline. `ablation` is what `ablate_leaks` gives for this snapshot."""
    if not (suspected := snapshot.dataset.suspected_columns):
        return verdicts.headline(snapshot)
    columns = quoted_columns(snapshot.dataset, suspected)
    if ablation is None:
        text = tr("This counts on {columns}, which may give the answer away. {score}")
        return text.format(columns=columns, score=verdicts.headline(snapshot))
    if ablation.snapshot:
        text = tr("Without {columns}: {score}").format(
            columns=columns, score=verdicts.headline(ablation.snapshot)
        )
    else:
        guessed = task_text(snapshot.model.task).brief(
            ablation.score, snapshot.model.schema.row_noun
        )
        text = tr("Without {columns} it could only guess: {score}")
        text = text.format(columns=columns, score=guessed)
    both = (
        tr("{without}. With it: {score}")
        if len(suspected) == 1
        else tr("{without}. With them: {score}")
    )
    text = both.format(without=text.removesuffix("."), score=verdicts.brief_score(snapshot))
    if caveat := inflation_text(snapshot.model.task, holdout_inflation(snapshot)):
        return tr("{score}. {caveat}").format(score=text, caveat=caveat)
    return text


def uncertainty(snapshot: Snapshot, ablation: Ablation | None) -> str:
    """Say what to expect on new cases, from the score that the verdict leads with."""
    text = task_text(snapshot.model.task)
    if not (suspected := snapshot.dataset.suspected_columns):
        return verdicts.uncertainty(snapshot)
    template = tr("Without {columns}: {score}") if ablation else tr("With {columns}: {score}")
    return template.format(
        columns=quoted_columns(snapshot.dataset, suspected),
        score=text.uncertainty(ablation.score if ablation else snapshot.score),
    )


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


def validation_preface(dataset: Dataset, without: ModelComparison) -> list[str]:
    """Return the lines that come before a cross-validation with the suspected columns."""
    columns = quoted_columns(dataset, dataset.suspected_columns)
    first = tr("Without {columns}: {score}")
    return [
        first.format(columns=columns, score=verdicts.validation_summary(without)),
        "",
        tr("With {columns}: {score}").format(columns=columns, score="").rstrip(),
    ]


def report_caveat(dataset: Dataset) -> str:
    return tr(
        "All other figures here are with {columns}. They hold only if that will be known when "
        "the answer is needed."
    ).format(columns=quoted_columns(dataset, dataset.suspected_columns))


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
