"""What can be said about the choice of columns and rows."""

from enum import StrEnum, auto


class DatasetNote(StrEnum):
    """A decision about a table's columns and rows."""

    ROWS_WITHOUT_CLASS = auto()
    MISSING_FILLED = auto()
    MOSTLY_GAPS = auto()
    LONE_CLASS = auto()
    ROWS_WITHOUT_NUMBER = auto()
    TICK_BOXES = auto()
    GROUPED = auto()
    GROUPED_BY_STEM = auto()
    REPEATS_TOGETHER = auto()
    REPEATS_BY_CHANCE = auto()
    FAR_OUTLIER = auto()
    GAP_CODE = auto()
    ZEROS_AS_GAPS = auto()
    CODES_MADE_GAPS = auto()
    CELLS_EDITED = auto()
    ROWS_LEFT_OUT = auto()
    ROWS_ADDED = auto()
    AS_CATEGORIES = auto()
    AS_NUMBERS = auto()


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
    NOT_A_NUMBER = auto()
    SINGLE_NUMBER = auto()
    GROUP_IS_TARGET = auto()
    TOO_FEW_GROUPS = auto()
    NUMBER_WANTED = auto()
    NO_SUCH_CLASS = auto()


DATASET_WARNINGS = frozenset(
    {
        DatasetNote.LONE_CLASS,
        DatasetNote.FAR_OUTLIER,
        DatasetNote.GAP_CODE,
        DatasetNote.ZEROS_AS_GAPS,
    }
)
"""The decisions that the user should check."""
