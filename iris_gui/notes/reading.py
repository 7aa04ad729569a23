"""The notes and problems that reading a file can report."""

from enum import StrEnum, auto


class ReadingNote(StrEnum):
    """A decision made while reading. Project files store these names."""

    SHEET_CHOSEN = auto()
    NO_HEADER = auto()
    LINES_SKIPPED = auto()
    COUNT_LINE = auto()
    DECIMAL_COMMA = auto()
    UNIT_DROPPED = auto()
    SPELLINGS_MERGED = auto()
    BAD_CELL = auto()
    SHORT_ROWS = auto()
    AMBIGUOUS_NUMBER = auto()
    ENCODING = auto()
    UNREADABLE_CHARACTERS = auto()
    ROWS_IN_ONE_CELL = auto()
    WEIGHTS_UNUSED = auto()
    WORD_AS_GAP = auto()
    CARRIED_DOWN = auto()
    MIXED_PERCENTAGES = auto()
    BOUND_AS_NUMBER = auto()
    MARKED_NEGATIVE = auto()
    CELLS_BESIDE = auto()
    LAST_UNNAMED = auto()
    TOTALS_ROW = auto()


class ReadingProblem(StrEnum):
    """Why a file cannot be read."""

    CANNOT_READ = auto()
    EMPTY_FILE = auto()
    BINARY_FILE = auto()
    DAMAGED_WORKBOOK = auto()
    TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    TOO_MANY_CELLS = auto()
    NO_ROWS = auto()
    LONG_ROW = auto()
    OPEN_QUOTE = auto()
    BAD_SPARSE_ROW = auto()
    NO_SUCH_SHEET = auto()
    UNKNOWN_ENCODING = auto()


READING_WARNINGS = frozenset(
    {
        ReadingNote.BAD_CELL,
        ReadingNote.SHORT_ROWS,
        ReadingNote.AMBIGUOUS_NUMBER,
        ReadingNote.UNREADABLE_CHARACTERS,
        ReadingNote.CARRIED_DOWN,
        ReadingNote.MIXED_PERCENTAGES,
        ReadingNote.CELLS_BESIDE,
        ReadingNote.LAST_UNNAMED,
        ReadingNote.TOTALS_ROW,
    }
)
"""The decisions that the user should check."""
