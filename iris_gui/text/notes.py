"""Formats a Note, which is a named decision or problem, as a translated message."""

from enum import StrEnum

from iris_gui.language import format_list, tr, truncate
from iris_gui.notes import DatasetNote, Note, ReadingNote
from iris_gui.tables.column_types.inputs import MIN_ROWS_PER_INPUT
from iris_gui.text.dataset_notes import dataset_templates
from iris_gui.text.images import image_templates
from iris_gui.text.letters import letter_templates
from iris_gui.text.names import column_name, target_option_name
from iris_gui.text.problem_notes import problem_templates
from iris_gui.text.reading_notes import reading_templates
from iris_gui.text.setting_names import setting_names


def note_text(note: Note, file: str = "") -> str:
    """Fill in the note's template, prefixed with the file's name if there is one."""
    values = dict(note.values)
    if "column" in values:
        values["column"] = _column_label(*values["column"])
    if "columns" in values:
        values["columns"] = format_list((column_name(*each) for each in values["columns"]), 12)
    if "options" in values:
        values["options"] = format_list(map(target_option_name, values["options"]), 12)
    if "lines" in values:
        values["lines"] = format_list(values["lines"], count=values["count"])
    if "names" in values:
        values["names"] = format_list(values["names"])
    if "text" in values:
        values["text"] = truncate(values["text"])
    template = _templates()[note.name]
    if "setting" in values:
        values["setting"] = setting_names()[values["setting"]]
        for end in ("low", "high"):
            values[end] = f"{values[end]:,.10f}".rstrip("0").rstrip(".")
    text = template.format(**values)
    if (
        note.name in (ReadingNote.BAD_CELL, ReadingNote.BAD_TIME, ReadingNote.UNIT_DROPPED)
        and values["count"] > 1
    ):
        text += " " + tr("That column has {count:,} such cells.").format(**values)
    if note.name is DatasetNote.MISSING_FILLED and values["count"] >= MIN_ROWS_PER_INPUT:
        text += " " + tr("If a column has many, “Committee” also learns from where they are.")
    file = values.get("file", file)
    return f"{file}: {text}" if file else text


def without_cell_text(note: Note) -> Note:
    """Return the note without what it quotes of single cells, for a page that is passed on."""
    hidden: dict[str, object] = dict.fromkeys(
        note.values.keys() & {"text", "kept", "value", "other"}, "…"
    )
    if note.name is DatasetNote.FAR_OUTLIER:
        hidden["names"] = ["…"]
    return Note(note.name, {**note.values, **hidden})


def _column_label(position: int, name: str) -> str:
    numbered = column_name(position, "")
    return f"{numbered} ({truncate(name)})" if name else numbered


def _templates() -> dict[StrEnum, str]:
    templates = reading_templates() | dataset_templates() | problem_templates()
    return templates | image_templates() | letter_templates()
