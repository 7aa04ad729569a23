"""Named decisions (notes) and problems that the lower layers report. `text` words them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any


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
    TRANSPOSED = auto()
    DECLARED_MISSING = auto()
    FILES_SKIPPED = auto()
    IMAGES_TOO_LARGE = auto()
    BAD_TIME = auto()
    AMBIGUOUS_DATE = auto()


class ReadingProblem(StrEnum):
    """Why a file cannot be read."""

    CANNOT_READ = auto()
    EMPTY_FILE = auto()
    BINARY_FILE = auto()
    DAMAGED_WORKBOOK = auto()
    DAMAGED_DATA_FILE = auto()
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
    NO_IMAGES = auto()
    TOO_MANY_IMAGES = auto()
    IMAGE_TOO_LARGE = auto()


class DatasetNote(StrEnum):
    """A decision about a table's columns and rows."""

    ROWS_WITHOUT_CLASS = auto()
    MISSING_FILLED = auto()
    MOSTLY_MISSING = auto()
    LONE_CLASS = auto()
    CLASS_VARIANTS = auto()
    ROWS_WITHOUT_NUMBER = auto()
    CHECKBOXES = auto()
    GROUPED = auto()
    GROUPED_BY_STEM = auto()
    SERIES = auto()
    SERIES_IN_FILE_ORDER = auto()
    GROUPS_IN_TIME = auto()
    DUPLICATES_GROUPED = auto()
    DUPLICATES_BY_CHANCE = auto()
    NEAR_COPIES_GROUPED = auto()
    LEAK_FORMULA = auto()
    LEAK_CONVERSION = auto()
    LEAK_RELABELLING = auto()
    LEAK_BLANKS = auto()
    LEAK_SUSPECTED = auto()
    LEAK_CONFIRMED = auto()
    FAR_OUTLIER = auto()
    MISSING_CODE = auto()
    ZEROS_AS_MISSING = auto()
    CODES_MADE_MISSING = auto()
    CELLS_EDITED = auto()
    ROWS_EXCLUDED = auto()
    ROWS_ADDED = auto()
    AS_CATEGORIES = auto()
    AS_NUMBERS = auto()
    EDITS_UNPLACED = auto()
    IMAGES_WITHOUT_CLASS = auto()
    SIMILAR_SHOTS = auto()
    SHOTS_TOO_ALIKE = auto()


class DatasetProblem(StrEnum):
    """Why a table cannot be learned from as it is."""

    TOO_MANY_CLASSES = auto()
    WHICH_CLASS = auto()
    NO_CLASS = auto()
    NO_SUCH_COLUMN = auto()
    CONTINUOUS_CLASS = auto()
    UNIQUE_CLASS = auto()
    SINGLE_CLASS = auto()
    TOO_FEW_ROWS = auto()
    NO_FEATURES = auto()
    TOO_MANY_VALUES = auto()
    CLASS_WRITTEN_ONCE = auto()
    ONE_COLUMN = auto()
    TEXT_TOO_LONG = auto()
    TOO_FEW_WORDS = auto()
    NOT_A_NUMBER = auto()
    SINGLE_NUMBER = auto()
    EDIT_DOES_NOT_FIT = auto()
    GROUP_IS_TARGET = auto()
    TOO_FEW_GROUPS = auto()
    NOT_TIMES = auto()
    TIME_IS_TARGET = auto()
    NUMBER_WANTED = auto()
    TIME_WANTED = auto()
    WHICH_DATE_ORDER = auto()
    NO_SUCH_CLASS = auto()
    SEVERAL_TARGETS = auto()
    NEEDS_SUBFOLDERS = auto()
    IMAGES_HAVE_NO_COLUMNS = auto()


class Problem(StrEnum):
    """Why training, predicting or saving cannot go ahead."""

    MISSING_COLUMNS = auto()
    TARGETS_MISSING = auto()
    COLUMN_COUNT = auto()
    OTHER_UNIT = auto()
    BAD_SETTING = auto()
    NETWORK_TOO_LARGE = auto()
    DIVERGED = auto()
    NOT_TRAINED = auto()
    CANNOT_WRITE = auto()
    WOULD_OVERWRITE = auto()
    DAMAGED_PROJECT = auto()
    NEWER_PROJECT = auto()
    NEEDS_ONNX = auto()
    BAD_LAYERS = auto()
    CANNOT_SPLIT = auto()
    TOO_FEW_TO_HOLD_OUT = auto()
    WEIGHT_OVERFLOWS = auto()
    READ_ONLY = auto()
    IN_USE = auto()
    CHANGED_ON_DISK = auto()
    IMAGES_WANTED = auto()
    TABLE_WANTED = auto()
    CANNOT_EXPORT_IMAGES = auto()


WARNINGS: frozenset[StrEnum] = frozenset(
    {
        ReadingNote.BAD_CELL,
        ReadingNote.BAD_TIME,
        ReadingNote.AMBIGUOUS_DATE,
        ReadingNote.SHORT_ROWS,
        ReadingNote.AMBIGUOUS_NUMBER,
        ReadingNote.UNREADABLE_CHARACTERS,
        ReadingNote.CARRIED_DOWN,
        ReadingNote.MIXED_PERCENTAGES,
        ReadingNote.CELLS_BESIDE,
        ReadingNote.LAST_UNNAMED,
        ReadingNote.TOTALS_ROW,
        ReadingNote.TRANSPOSED,
        ReadingNote.FILES_SKIPPED,
        ReadingNote.IMAGES_TOO_LARGE,
        DatasetNote.LONE_CLASS,
        DatasetNote.CLASS_VARIANTS,
        DatasetNote.FAR_OUTLIER,
        DatasetNote.MISSING_CODE,
        DatasetNote.ZEROS_AS_MISSING,
        DatasetNote.SHOTS_TOO_ALIKE,
        DatasetNote.IMAGES_WITHOUT_CLASS,
    }
)
"""The decisions that the user should check."""


@dataclass(frozen=True)
class Note:
    """A decision or problem, as a name and the values that its sentence needs."""

    name: StrEnum
    values: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON values. `column` and `columns` hold [position, name] pairs."""


def note(name: StrEnum, **values: Any) -> Note:
    return Note(name, values)


class ProblemError(Exception):
    """Something that the user can put right, as opposed to a fault in the program."""

    def __init__(self, name: StrEnum, **values: Any) -> None:
        super().__init__(name, values)
        self.note = Note(name, values)


@contextmanager
def naming_file(file: str) -> Iterator[None]:
    """Name `file` in any problem raised inside."""
    try:
        yield
    except ProblemError as problem:
        problem.note = Note(problem.note.name, {"file": file, **problem.note.values})
        raise


@contextmanager
def reporting_os_errors(path: Path, name: StrEnum) -> Iterator[None]:
    """Turn the system's refusal to read or write `path` into a problem of that `name`."""
    try:
        yield
    except OSError as error:
        raise ProblemError(name, file=str(path), reason=error.strerror or str(error)) from error
