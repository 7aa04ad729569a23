"""Describes what was inferred or chosen about a dataset: target, excluded columns and notes."""

from collections import defaultdict

from iris_gui.formatting import decimals_for_size
from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.profile import column_profile
from iris_gui.text.images import image_decisions
from iris_gui.text.names import class_list, column_names
from iris_gui.text.notes import note_text, without_cell_text
from iris_gui.text.series import first_test_time
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

MAX_EXCLUSION_LINES = 2
MAX_NAMED_CLASSES = 3


def decision_lines(dataset: Dataset, quotes_cells: bool = True) -> list[str]:
    """Return one sentence per decision. The first names the target and the task."""
    if dataset.table.is_embedded:
        return [*image_decisions(dataset), *map(note_text, dataset.notes)]
    excluded = [
        tr("Left out because {reason}: {columns}.").format(
            reason=reason_text(reason), columns=format_list(columns)
        )
        for reason, columns in _excluded_names(dataset).items()
        if reason not in (ExclusionReason.GROUP, ExclusionReason.LEAK)  # their notes say more
    ]
    target = " + ".join(column_names(dataset, dataset.target_columns))
    notes = dataset.notes if quotes_cells else map(without_cell_text, dataset.notes)
    return [_target_line(dataset, target), *excluded, *map(note_text, notes)]


def target_values_text(dataset: Dataset) -> str:
    """The classes with their sizes, or the range of the number."""
    if len(dataset.classes) > MAX_NAMED_CLASSES:
        counts = dataset.class_counts
        text = tr("{count} classes, of {low:,} to {high:,} rows each")
        return text.format(count=len(counts), low=counts.min(), high=counts.max())
    if dataset.classes:
        return class_list(dataset, 14)
    return tr("A number from {low} to {high}").format(**_target_range(dataset))


def split_text(split: Split, settings: Settings) -> str:
    """Which rows are the test, in a sentence or two."""
    dataset, noun = split.dataset, split.schema.row_noun
    values = {"test": noun.counted(len(split.test_rows)), "train": f"{len(split.train_rows):,}"}
    if split.in_time:
        values["time"] = first_test_time(split)
        text = tr("On the latest {test}, from {time} on. It learns from the earlier {train}.")
    elif dataset.predicts_letters and dataset.group:
        text = tr("On {test}, from whole words that it never sees in training.")
    elif dataset.group:
        values["column"] = truncate(column_names(dataset, [dataset.group.position])[0], 20)
        text = tr("On {test}, kept back by “{column}”: no subject is both learned and tested.")
    elif dataset.near_copies is not None:
        text = tr("On {test}, kept back by specimen: near-copies of a row stay together.")
    elif settings.split == "random":
        text = tr("On {test}, kept back at random. It learns from the other {train}.")
    elif dataset.classes:
        text = tr("On {test}, the last of each class. It learns from the other {train}.")
    else:
        text = tr("On {test}, the last in the table. It learns from the other {train}.")
    return text.format(**values)


def exclusions_text(dataset: Dataset) -> str:
    """A few short lines on the columns and rows that are left out, and why."""
    lines = [
        tr("{columns}: {reason}").format(
            columns=format_list((truncate(name, 16) for name in names), 2),
            reason=reason_text(reason),
        )
        for reason, names in _excluded_names(dataset).items()
    ]
    by_hand = int(dataset.table.is_excluded.sum())
    if unlabelled := len(dataset.table) - len(dataset.rows) - by_hand:
        lines.append(tr("Rows with nothing to predict: {count:,}").format(count=unlabelled))
    if by_hand:
        lines.append(tr("Rows that you left out: {count:,}").format(count=by_hand))
    text = "\n".join(lines[:MAX_EXCLUSION_LINES]) or tr("Nothing. Every row and column is used.")
    more = len(lines) - MAX_EXCLUSION_LINES
    return tr("{text} (and {count} more)").format(text=text, count=more) if more > 0 else text


def _excluded_names(dataset: Dataset) -> dict[ExclusionReason, list[str]]:
    names = column_names(dataset, list(dataset.excluded_columns))
    by_reason = defaultdict[ExclusionReason, list[str]](list)
    for name, reason in zip(names, dataset.excluded_columns.values(), strict=True):
        by_reason[reason].append(name)
    return by_reason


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
        ExclusionReason.LEAK: tr("it gives the answer away"),
        ExclusionReason.PERSON: tr("it names people"),
        ExclusionReason.GROUP: tr("it names the subject of each row"),
    }[reason]


def _target_line(dataset: Dataset, name: str) -> str:
    if dataset.classes:
        text = tr("The class is “{label}”: {classes}.")
        return text.format(label=name, classes=class_list(dataset))
    text = tr("The number to predict is “{name}”, from {low} to {high}.")
    return text.format(name=name, **_target_range(dataset))


def _target_range(dataset: Dataset) -> dict[str, str]:
    column = dataset.table.columns[dataset.target_columns[0]]
    profile = column_profile(column)
    # A computed column may have seventeen digits, of which about six are worth reading.
    low, high = (round(end, decimals_for_size(abs(end)) + 4) for end in (profile.low, profile.high))
    return {"low": column.format_value(low), "high": column.format_value(high)}
