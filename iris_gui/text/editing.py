"""Messages about edits to a table, reloading it, and runs trained on an earlier version."""

from iris_gui.language import format_list, tr
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Table


def rows_added_text(dataset: Dataset, count: int, classes_before: tuple[str, ...]) -> str:
    """Report appended rows. A new class is named, since it may be a typo."""
    line = dataset.table.lines[-count]
    text = (
        tr("Added a row as line {line}.")
        if count == 1
        else tr("Added {count:,} rows, from line {line} on.")
    )
    text = text.format(count=count, line=line)
    if new := [name for name in dataset.classes if name not in classes_before]:
        text += " " + tr("New classes: {names}.").format(names=format_list(new))
    return text


def file_changed_text(table: Table) -> str:
    text = tr("{file} has changed on disk. Reloading keeps your columns, settings and runs.")
    text = text.format(file=table.name)
    if table.edits:
        text += " " + tr("Your edits stay too, except in cells that the file has changed.")
    return text


def file_reloaded_text(table: Table, lost_edits: int) -> str:
    text = tr("Read {file} again: {count:,} rows.")
    text = text.format(file=table.name, count=len(table) - table.added_count)
    if lost_edits:
        text += " " + tr("Edited cells that gave way to the file: {count:,}.").format(
            count=lost_edits
        )
    return text


def earlier_table_text(trained_on: Dataset, latest: Dataset) -> str:
    """Return the label for a run whose table has changed since, or "" for any other."""
    if trained_on.table is latest.table:
        return ""
    return tr("Earlier table: {count:,} rows").format(count=len(trained_on.rows))


def earlier_runs_text(numbers: list[int]) -> str:
    text = tr("Trained on an earlier table: run {numbers}.")
    return text.format(numbers=format_list(sorted(numbers), 12)) if numbers else ""
