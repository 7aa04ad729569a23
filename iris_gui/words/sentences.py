"""Formats a Note, which is a named decision or problem, as a translated message."""

from enum import StrEnum

from iris_gui.language import listed, shortened, tr
from iris_gui.notes import Note
from iris_gui.notes.reading import ReadingNote
from iris_gui.words.dataset_notes import dataset_templates
from iris_gui.words.names import column_name, option_name
from iris_gui.words.reading_notes import reading_templates
from iris_gui.words.setting_names import setting_names
from iris_gui.words.work_notes import problem_templates


def sentence(note: Note, file: str = "") -> str:
    """Fill in the note's template, prefixed with the file's name if there is one."""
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
    template = _templates()[note.name]
    if "setting" in values:
        values["setting"] = setting_names()[values["setting"]]
        for end in ("low", "high"):
            values[end] = f"{values[end]:,.10f}".rstrip("0").rstrip(".")
    text = template.format(**values)
    if note.name in (ReadingNote.BAD_CELL, ReadingNote.UNIT_DROPPED) and values["count"] > 1:
        text += " " + tr("That column has {count:,} such cells.").format(**values)
    file = values.get("file", file)
    return f"{file}: {text}" if file else text


def _column(position: int, name: str) -> str:
    numbered = column_name(position, "")
    return f"{numbered} ({shortened(name)})" if name else numbered


def _templates() -> dict[StrEnum, str]:
    return reading_templates() | dataset_templates() | problem_templates()
