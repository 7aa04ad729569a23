"""Messages about edits to a table, reloading it, and runs trained on an earlier version."""

from collections.abc import Sequence

from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.unplaced import UnplacedItem
from iris_gui.tables.table import Column, Table
from iris_gui.text.names import column_name

_CELLS_SHOWN = 8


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
        text += " " + tr("Your edits stay too. Any whose row is in doubt are listed for you.")
    return text


def file_reloaded_text(table: Table, new_features: Sequence[Column]) -> str:
    """Report a reload, with whatever it has brought back into use or could not carry over."""
    text = tr("Read {file} again: {count:,} rows.")
    parts = [text.format(file=table.name, count=len(table) - table.added_count)]
    if count := table.edits.unplaced_count:
        text = tr(
            "Changes of yours that could not be placed, and wait on the Data page: {count:,}."
        )
        parts.append(text.format(count=count))
    if new_features:
        names = format_list([column_name(c.position, c.name) for c in new_features])
        parts.append(tr("It now also learns from: {columns}.").format(columns=names))
    return " ".join(parts)


def unplaced_change_text(item: UnplacedItem) -> str:
    """Say what the user had done to a row or a column."""
    edits, rows = item.edits, item.edits.rows
    if item.row is None:
        if item.column is not None and edits.is_feature.get(item.column) is False:
            return tr("You unticked a column that is gone")
        return tr("You changed how a column that is gone is read")
    line, parts = int(rows.lines[item.row]), []
    if item.is_added_row:
        parts.append(tr("You added a row"))
    if rows.is_excluded[item.row]:
        parts.append(tr("Left out"))
    for column in rows.columns:
        if (text := edits.cells.get((line, column.position))) is not None:
            name = truncate(column_name(column.position, column.name))
            before, after = (truncate(t) or tr("gap") for t in (column.cell_text(item.row), text))
            parts.append(f"{name}: {before} → {after}")
    return "; ".join(parts)


def unplaced_origin_text(item: UnplacedItem, table: Table) -> str:
    """Say which row or column it was, by its cells or its name."""
    rows = item.edits.rows
    if item.column is not None:
        text = column_name(item.column, rows.columns[item.column].name)
    else:
        assert item.row is not None
        text = row_cells_text(rows, item.row)
        if not item.is_added_row:
            text = tr("Was line {line}: {cells}").format(line=rows.lines[item.row], cells=text)
    if (sheet := rows.read_options.sheet) != table.read_options.sheet and sheet:
        return tr("In the sheet “{sheet}”. {origin}").format(sheet=truncate(sheet), origin=text)
    return text


def row_cells_text(table: Table, row: int) -> str:
    cells = [truncate(column.cell_text(row), 16) or "–" for column in table.columns[:_CELLS_SHOWN]]
    return ", ".join(cells + ["…"] * (len(table.columns) > _CELLS_SHOWN))


def earlier_table_text(trained_on: Dataset, latest: Dataset) -> str:
    """Return the label for a run whose table has changed since, or "" for any other."""
    if trained_on.table is latest.table:
        return ""
    return tr("Earlier table: {count:,} rows").format(count=len(trained_on.rows))


def earlier_runs_text(numbers: list[int]) -> str:
    text = tr("Trained on an earlier table: run {numbers}.")
    return text.format(numbers=format_list(sorted(numbers), 12)) if numbers else ""
