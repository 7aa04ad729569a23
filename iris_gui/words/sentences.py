"""The sentence for each named decision and problem."""

from collections import defaultdict
from typing import Any

from iris_gui.notes import Kind, Note
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.roles import Reason
from iris_gui.words.language import listed, shortened, tr
from iris_gui.words.names import column_name, column_names, label_name, reason_text
from iris_gui.words.setting_names import setting_names


def sentence(note: Note, file: str = "") -> str:
    values = dict(note.values)
    if "column" in values:
        values["column"] = _column(*values["column"])
    if "columns" in values:
        values["columns"] = listed((column_name(*each) for each in values["columns"]), 12)
    if "options" in values:
        values["options"] = listed(map(option_name, values["options"]), 12)
    if "lines" in values:
        values["lines"] = listed(values["lines"], count=values["count"])
    if "names" in values:
        values["names"] = listed(values["names"])
    if "text" in values:
        values["text"] = shortened(values["text"])
    template = _templates()[note.kind]
    if values.get("setting") == "hidden":
        template = tr(
            "Give at most {low} hidden layers of 1 to {high:,} units each, such as 32,16."
        )
    elif "setting" in values:
        values["setting"] = setting_names()[values["setting"]]
        for end in ("low", "high"):
            values[end] = f"{values[end]:,.10f}".rstrip("0").rstrip(".")
    text = template.format(**values)
    if note.kind in (Kind.BAD_CELL, Kind.UNIT_DROPPED) and values["count"] > 1:
        text += " " + tr("That column has {count:,} such cells.").format(**values)
    file = values.get("file", file)
    return f"{file}: {text}" if file else text


def option_name(columns: list[Any]) -> str:
    """Of one way to read the class: a column, or several that code it."""
    return " + ".join(column_name(*each) for each in columns)


def decisions(dataset: Dataset) -> list[str]:
    """What was decided about a table, in a few plain lines."""
    counts = zip(dataset.classes, dataset.class_counts.tolist(), strict=True)
    lines = [
        tr("The class is “{label}”: {classes}.").format(
            label=label_name(dataset),
            classes=listed(f"{shortened(name)} ({count:,})" for name, count in counts),
        )
    ]
    names, groups = column_names(dataset), defaultdict[Reason, list[str]](list)
    for position, reason in dataset.left_out.items():
        groups[reason].append(names[position])
    for reason, columns in groups.items():
        text = tr("Left out because {reason}: {columns}.")
        lines.append(text.format(reason=reason_text(reason), columns=listed(columns)))
    return lines + [sentence(note) for note in dataset.notes]


def _column(position: int, name: str) -> str:
    numbered = column_name(position, "")
    return f"{numbered} ({shortened(name)})" if name else numbered


def _templates() -> dict[Kind, str]:
    return {
        Kind.SHEET_CHOSEN: tr("Read the sheet “{sheet}”, one of {count}."),
        Kind.NO_HEADER: tr("There is no header, so the first row is data."),
        Kind.LINES_SKIPPED: tr("Lines skipped as titles or comments: {lines}."),
        Kind.COUNT_LINE: tr("The first line counts the rows and names the classes: {names}."),
        Kind.DECIMAL_COMMA: tr("Numbers use a decimal comma."),
        Kind.UNIT_DROPPED: tr("On line {line}, {column}, “{text}” was read without its unit."),
        Kind.SPELLINGS_MERGED: tr("In {column}, “{text}” counts as “{kept}”."),
        Kind.ROWS_WITHOUT_CLASS: tr(
            "Rows set aside for having no class: {count:,} (line {lines})."
        ),
        Kind.MISSING_FILLED: tr("Gaps filled with the training rows' average: {count:,}."),
        Kind.BAD_CELL: tr(
            "On line {line}, {column}, “{text}” is not a number like the rest, "
            "so it counts as missing."
        ),
        Kind.SHORT_ROWS: tr("Rows that end early have their last cells missing: line {lines}."),
        Kind.AMBIGUOUS_NUMBER: tr(
            "In {column}, “{text}” could have a decimal mark or a thousands separator. "
            "It was read as {value}; choose the decimal mark if that is wrong."
        ),
        Kind.LONE_CLASS: tr(
            "The class “{text}” has only one row (line {line}), so it cannot be tested. "
            "If it is a slip, rename it to the class that was meant."
        ),
        Kind.CANNOT_READ: tr("The file cannot be opened ({reason})."),
        Kind.EMPTY_FILE: tr("The file is empty."),
        Kind.BINARY_FILE: tr(
            "This is a binary or packed file, or text in a rare encoding. Save it as xlsx or "
            "UTF-8 CSV."
        ),
        Kind.DAMAGED_WORKBOOK: tr(
            "This is not a readable workbook: it is damaged, has a password, or is another kind "
            "of archive. Save the table as CSV or xlsx."
        ),
        Kind.TOO_LARGE: tr("It is larger than the limit of {limit:,} MB, packed or unpacked."),
        Kind.TOO_MANY_ROWS: tr("The table has more rows than the limit of {limit:,}."),
        Kind.TOO_MANY_COLUMNS: tr("The table has more columns than the limit of {limit:,}."),
        Kind.TOO_MANY_CELLS: tr("The table has more cells than the limit of {limit:,}."),
        Kind.TOO_MANY_CLASSES: tr(
            "With {count:,} different values, {column} is past the limit of {limit} classes."
        ),
        Kind.NO_ROWS: tr("There are no rows of data."),
        Kind.LONG_ROW: tr(
            "Line {line} has {found} cells where the table has {expected}. "
            "Look there for a stray separator, or a decimal comma without quotes."
        ),
        Kind.OPEN_QUOTE: tr(
            "A quote on line {line} is never closed, or a cell there is far too long."
        ),
        Kind.WHICH_CLASS: tr("Which column is the class? It could be: {options}."),
        Kind.NO_CLASS: tr("No column looks like a class, which has a few values that repeat."),
        Kind.NO_SUCH_COLUMN: tr("There is no column “{text}”. The columns are: {columns}."),
        Kind.NO_SUCH_SHEET: tr("There is no sheet “{sheet}”. The sheets are: {names}."),
        Kind.UNKNOWN_ENCODING: tr("The text cannot be read in the encoding “{encoding}”."),
        Kind.CONTINUOUS_CLASS: tr(
            "With {count:,} different numbers, {column} is a continuous measurement, not a class. "
            "Choose a column with a few values that repeat."
        ),
        Kind.UNIQUE_CLASS: tr(
            "Every class in {column} has only one row. Choose a column whose values repeat."
        ),
        Kind.SINGLE_CLASS: tr(
            "There is at most a single class in {column}. Learning needs two classes or more."
        ),
        Kind.TOO_FEW_ROWS: tr(
            "There are too few rows with a class ({count}). Learning and testing need at least "
            "{limit}, "
            "with two or more of one class."
        ),
        Kind.NO_FEATURES: tr("Apart from the class, no column is left to learn from."),
        Kind.TOO_MANY_VALUES: tr(
            "There are more than {limit} different words in {column}, too many to learn from."
        ),
        Kind.MISSING_COLUMNS: tr("The network needs columns that are missing here: {columns}."),
        Kind.COLUMN_COUNT: tr(
            "There are {found} columns and no names to match them by. "
            "The network needs these {expected}, in order: {columns}."
        ),
        Kind.OTHER_UNIT: tr("The network learned {column} in {unit}, but here it is in {text}."),
        Kind.BAD_SETTING: tr("{setting} must be a number from {low} to {high}."),
        Kind.NETWORK_TOO_LARGE: tr(
            "That network has {count:,} weights; the limit is {limit:,}. Use fewer units."
        ),
        Kind.DIVERGED: tr(
            "The weights grew without bound, so training stopped and kept those of epoch "
            "{epoch:,}. Lower the learning rate."
        ),
        Kind.NOT_TRAINED: tr("There is no trained network yet. Train one first."),
        Kind.CANNOT_WRITE: tr("The file cannot be saved ({reason}). Any earlier one is unchanged."),
        Kind.WOULD_OVERWRITE: tr("That would overwrite the input. Choose another name."),
        Kind.DAMAGED_PROJECT: tr("This project file is damaged, or is not a project."),
        Kind.NEWER_PROJECT: tr(
            "This project is in format {version}, from a newer iris-gui. Update to open it."
        ),
        Kind.NEEDS_ONNX: tr("ONNX export needs one more package: python -m pip install onnx"),
    }
