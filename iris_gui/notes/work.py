"""What can go wrong once a table is open."""

from enum import StrEnum, auto


class Problem(StrEnum):
    """Why training, predicting or saving cannot go ahead."""

    MISSING_COLUMNS = auto()
    ANSWERS_MISSING = auto()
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
