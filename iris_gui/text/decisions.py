"""Describes what was inferred or chosen about a dataset: target, excluded columns and notes."""

from collections import defaultdict

from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.profile import column_profile
from iris_gui.tables.sample_names import display_names
from iris_gui.text.names import column_names
from iris_gui.text.notes import note_text


def decision_lines(dataset: Dataset) -> list[str]:
    """Return one sentence per decision. The first names the target and the task."""
    mentioned = [*dataset.target_columns, *dataset.excluded_columns]
    names = dict(zip(mentioned, column_names(dataset, mentioned), strict=True))
    by_reason = defaultdict[ExclusionReason, list[str]](list)
    for position, reason in dataset.excluded_columns.items():
        if reason is not ExclusionReason.GROUP:  # its own note says more
            by_reason[reason].append(names[position])
    excluded = [
        tr("Left out because {reason}: {columns}.").format(
            reason=reason_text(reason), columns=format_list(columns)
        )
        for reason, columns in by_reason.items()
    ]
    target = " + ".join(names[position] for position in dataset.target_columns)
    return [_target_line(dataset, target), *excluded, *map(note_text, dataset.notes)]


def reason_text(reason: ExclusionReason) -> str:
    return {
        ExclusionReason.EMPTY: tr("it is empty"),
        ExclusionReason.CONSTANT: tr("it is constant"),
        ExclusionReason.IDENTIFIER: tr("it is an identifier or row number"),
        ExclusionReason.DATE: tr("it holds dates or times"),
        ExclusionReason.FREE_TEXT: tr("it is free text"),
        ExclusionReason.COPY_OF_TARGET: tr("it is a copy of the column to predict"),
        ExclusionReason.DECLARED: tr("the file marks it as not for learning"),
        ExclusionReason.DESELECTED: tr("you unticked it"),
        ExclusionReason.NOT_YET_SELECTED: tr("it had nothing to learn from before your changes"),
        ExclusionReason.GROUP: tr("it names the subject of each row"),
    }[reason]


def _target_line(dataset: Dataset, name: str) -> str:
    if dataset.classes:
        names = display_names(dataset.classes, bool(dataset.table.sample))
        counts = zip(names, dataset.class_counts.tolist(), strict=True)
        classes = format_list(f"{truncate(each)} ({count:,})" for each, count in counts)
        return tr("The class is “{label}”: {classes}.").format(label=name, classes=classes)
    column = dataset.table.columns[dataset.target_columns[0]]
    profile = column_profile(column)
    return tr("The number to predict is “{name}”, from {low} to {high}.").format(
        name=name, low=column.format_value(profile.low), high=column.format_value(profile.high)
    )
