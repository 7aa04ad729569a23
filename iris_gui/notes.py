"""Every decision and problem that the lower layers report, by name. `words` makes the sentences."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any


class Kind(StrEnum):
    # Decisions. Project files store these names.
    SHEET_CHOSEN = auto()
    NO_HEADER = auto()
    LINES_SKIPPED = auto()
    COUNT_LINE = auto()
    DECIMAL_COMMA = auto()
    UNIT_DROPPED = auto()
    SPELLINGS_MERGED = auto()
    ROWS_WITHOUT_CLASS = auto()
    MISSING_FILLED = auto()
    # Decisions that the user should check.
    BAD_CELL = auto()
    SHORT_ROWS = auto()
    AMBIGUOUS_NUMBER = auto()
    LONE_CLASS = auto()
    # Problems with a table.
    CANNOT_READ = auto()
    EMPTY_FILE = auto()
    BINARY_FILE = auto()
    DAMAGED_WORKBOOK = auto()
    TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    TOO_MANY_CELLS = auto()
    TOO_MANY_CLASSES = auto()
    NO_ROWS = auto()
    LONG_ROW = auto()
    OPEN_QUOTE = auto()
    WHICH_CLASS = auto()
    NO_CLASS = auto()
    NO_SUCH_COLUMN = auto()
    NO_SUCH_SHEET = auto()
    UNKNOWN_ENCODING = auto()
    CONTINUOUS_CLASS = auto()
    UNIQUE_CLASS = auto()
    SINGLE_CLASS = auto()
    TOO_FEW_ROWS = auto()
    NO_FEATURES = auto()
    TOO_MANY_VALUES = auto()
    MISSING_COLUMNS = auto()
    COLUMN_COUNT = auto()
    OTHER_UNIT = auto()
    # Problems with learning.
    BAD_SETTING = auto()
    NETWORK_TOO_LARGE = auto()
    DIVERGED = auto()
    NOT_TRAINED = auto()
    # Problems with storage.
    CANNOT_WRITE = auto()
    WOULD_OVERWRITE = auto()
    DAMAGED_PROJECT = auto()
    NEWER_PROJECT = auto()
    NEEDS_ONNX = auto()


WARNINGS = frozenset({Kind.BAD_CELL, Kind.SHORT_ROWS, Kind.AMBIGUOUS_NUMBER, Kind.LONE_CLASS})


@dataclass(frozen=True)
class Note:
    kind: Kind
    values: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON values. `column` and `columns` hold [position, name] pairs."""


def note(kind: Kind, **values: Any) -> Note:
    return Note(kind, values)


class ProblemError(Exception):
    """Something that the user can put right, as opposed to a fault in the program."""

    def __init__(self, kind: Kind, **values: Any) -> None:
        super().__init__(kind, values)
        self.note = Note(kind, values)


@contextmanager
def concerning(file: str) -> Iterator[None]:
    """Name `file` in any problem raised inside."""
    try:
        yield
    except ProblemError as problem:
        problem.note = Note(problem.note.kind, {"file": file, **problem.note.values})
        raise


@contextmanager
def accessing(path: Path, kind: Kind) -> Iterator[None]:
    """Turn the system's refusal to read or write `path` into a problem of that `kind`."""
    try:
        yield
    except OSError as error:
        raise ProblemError(kind, file=str(path), reason=error.strerror or str(error)) from error
