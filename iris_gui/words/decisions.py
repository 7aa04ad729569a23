"""Describes what was inferred or chosen about a dataset: target, excluded columns and notes."""

from collections import defaultdict

from iris_gui.language import listed, shortened, tr
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.roles import Reason
from iris_gui.tables.profile import profile_of
from iris_gui.tables.sample_words import as_shown
from iris_gui.words.names import column_names
from iris_gui.words.sentences import sentence


def decisions(dataset: Dataset) -> list[str]:
    """Return one sentence per decision. The first names the target and the task."""
    mentioned = [*dataset.target_columns, *dataset.left_out]
    names = dict(zip(mentioned, column_names(dataset, mentioned), strict=True))
    by_reason = defaultdict[Reason, list[str]](list)
    for position, reason in dataset.left_out.items():
        if reason is not Reason.GROUP:  # its own note says more
            by_reason[reason].append(names[position])
    left_out = [
        tr("Left out because {reason}: {columns}.").format(
            reason=reason_text(reason), columns=listed(columns)
        )
        for reason, columns in by_reason.items()
    ]
    target = " + ".join(names[position] for position in dataset.target_columns)
    return [_target_line(dataset, target), *left_out, *map(sentence, dataset.notes)]


def reason_text(reason: Reason) -> str:
    return {
        Reason.EMPTY: tr("it is empty"),
        Reason.CONSTANT: tr("it is constant"),
        Reason.IDENTIFIER: tr("it is an identifier or row number"),
        Reason.DATE: tr("it holds dates or times"),
        Reason.FREE_TEXT: tr("it is free text"),
        Reason.COPY_OF_CLASS: tr("it is a copy of the column to predict"),
        Reason.DECLARED: tr("the file marks it as not for learning"),
        Reason.UNTICKED: tr("you unticked it"),
        Reason.NOT_YET_TICKED: tr("it had nothing to learn from before your changes"),
        Reason.GROUP: tr("it names the subject of each row"),
    }[reason]


def _target_line(dataset: Dataset, name: str) -> str:
    if dataset.classes:
        names = as_shown(dataset.classes, bool(dataset.table.sample))
        counts = zip(names, dataset.class_counts.tolist(), strict=True)
        classes = listed(f"{shortened(each)} ({count:,})" for each, count in counts)
        return tr("The class is “{label}”: {classes}.").format(label=name, classes=classes)
    column = dataset.table.columns[dataset.target_columns[0]]
    profile = profile_of(column)
    return tr("The number to predict is “{name}”, from {low} to {high}.").format(
        name=name, low=column.text_of(profile.low), high=column.text_of(profile.high)
    )
