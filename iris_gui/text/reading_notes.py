"""Message templates for the notes and problems about reading a file."""

from enum import StrEnum

from iris_gui.language import tr
from iris_gui.notes import ReadingNote, ReadingProblem


def reading_templates() -> dict[StrEnum, str]:
    return {
        ReadingNote.SHEET_CHOSEN: tr("Read the sheet “{sheet}”, one of {count}."),
        ReadingNote.NO_HEADER: tr("There is no header, so the first row is data."),
        ReadingNote.LINES_SKIPPED: tr("Lines skipped as titles or comments: {lines}."),
        ReadingNote.COUNT_LINE: tr(
            "The first line counts the rows and names the classes: {names}."
        ),
        ReadingNote.DECIMAL_COMMA: tr("Numbers use a decimal comma."),
        ReadingNote.UNIT_DROPPED: tr(
            "On line {line}, {column}, “{text}” was read without its unit."
        ),
        ReadingNote.SPELLINGS_MERGED: tr("In {column}, “{text}” counts as “{kept}”."),
        ReadingNote.BAD_CELL: tr(
            "On line {line}, {column}, “{text}” is not a number like the rest, "
            "so it counts as missing."
        ),
        ReadingNote.BAD_TIME: tr(
            "On line {line}, {column}, “{text}” is not a date or a time like the rest, "
            "so it counts as missing."
        ),
        ReadingNote.AMBIGUOUS_DATE: tr(
            "In {column}, “{text}” could be {value} or {other}. It was read as {value}."
        ),
        ReadingNote.SHORT_ROWS: tr(
            "Rows that end early have their last cells missing: line {lines}."
        ),
        ReadingNote.AMBIGUOUS_NUMBER: tr(
            "In {column}, “{text}” could have a decimal mark or a thousands separator. "
            "It was read as {value}; choose the decimal mark if that is wrong."
        ),
        ReadingNote.ENCODING: tr(
            "The text was read as {encoding}. Choose another encoding if letters look wrong."
        ),
        ReadingNote.UNREADABLE_CHARACTERS: tr(
            "Some characters cannot be read as {encoding}, the first on line {line}. "
            "They show as “�”; another encoding may be right."
        ),
        ReadingNote.ROWS_IN_ONE_CELL: tr(
            "Each row was saved into a single cell, and has been split into columns."
        ),
        ReadingNote.WEIGHTS_UNUSED: tr(
            "The file gives its rows weights. They are not used: every row counts the same."
        ),
        ReadingNote.WORD_AS_GAP: tr("In {column}, “{text}” counts as missing (cells: {count:,})."),
        ReadingNote.CARRIED_DOWN: tr(
            "In {column}, each value is written once per group, so it was carried down into the "
            "empty cells below it (cells: {count:,})."
        ),
        ReadingNote.MIXED_PERCENTAGES: tr(
            "In {column}, only some cells have a percent sign. Those without were put on the same "
            "scale: “{text}” on line {line} is {value}%."
        ),
        ReadingNote.BOUND_AS_NUMBER: tr(
            "In {column}, a bound such as “{text}” was read as {value} (cells: {count:,})."
        ),
        ReadingNote.MARKED_NEGATIVE: tr("In {column}, “{text}” was read as {value}."),
        ReadingNote.CELLS_BESIDE: tr(
            "Cells to the right of the table were not read: line {lines}."
        ),
        ReadingNote.LAST_UNNAMED: tr(
            "The rows have more cells than the header has names. Check that each name stands "
            "above its own column."
        ),
        ReadingNote.TOTALS_ROW: tr(
            "Line {line} holds the totals of the rows above it, so its numbers count as missing."
        ),
        ReadingNote.TRANSPOSED: tr(
            "The samples stand in columns, so each column was read as a row. "
            "Line numbers count the file’s columns."
        ),
        ReadingNote.DECLARED_MISSING: tr(
            "The codes that the file declares as missing count as gaps, in {columns}."
        ),
        ReadingProblem.DAMAGED_DATA_FILE: tr(
            "This {program} file cannot be read ({reason}). Save it again, or as CSV."
        ),
        ReadingProblem.CANNOT_READ: tr("The file cannot be opened ({reason})."),
        ReadingProblem.EMPTY_FILE: tr("The file is empty."),
        ReadingProblem.BINARY_FILE: tr(
            "This is a binary or packed file, or text in a rare encoding. Save it as xlsx or "
            "UTF-8 CSV."
        ),
        ReadingProblem.DAMAGED_WORKBOOK: tr(
            "This is not a readable workbook: it is damaged, has a password, or is another kind "
            "of archive. Save the table as CSV or xlsx."
        ),
        ReadingProblem.TOO_LARGE: tr(
            "It is larger than the limit of {limit:,} MB, packed or unpacked."
        ),
        ReadingProblem.TOO_MANY_ROWS: tr("The table has more rows than the limit of {limit:,}."),
        ReadingProblem.TOO_MANY_COLUMNS: tr(
            "The table has more columns than the limit of {limit:,}."
        ),
        ReadingProblem.TOO_MANY_CELLS: tr("The table has more cells than the limit of {limit:,}."),
        ReadingProblem.NO_ROWS: tr("There are no rows of data."),
        ReadingProblem.LONG_ROW: tr(
            "Line {line} has {found} cells where the table has {expected}. "
            "Look there for a stray separator, or a decimal comma without quotes."
        ),
        ReadingProblem.OPEN_QUOTE: tr(
            "A quote on line {line} is never closed, or a cell there is far too long."
        ),
        ReadingProblem.BAD_SPARSE_ROW: tr(
            "Line {line} should hold pairs of a column number, from 0 to {last:,}, and a value."
        ),
        ReadingProblem.NO_SUCH_SHEET: tr("There is no sheet “{sheet}”. The sheets are: {names}."),
        ReadingProblem.UNKNOWN_ENCODING: tr(
            "The text cannot be read in the encoding “{encoding}”."
        ),
    }


def date_order_answers() -> dict[bool, str]:
    """Return the text of each value of `day_first`."""
    return {True: tr("Day first"), False: tr("Month first")}
