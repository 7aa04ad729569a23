"""Named decisions (notes) and problems that the lower layers report. `text` words them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from iris_gui.notes.dataset import DATASET_WARNINGS
from iris_gui.notes.reading import READING_WARNINGS

WARNINGS: frozenset[StrEnum] = READING_WARNINGS | DATASET_WARNINGS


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
def concerning(file: str) -> Iterator[None]:
    """Name `file` in any problem raised inside."""
    try:
        yield
    except ProblemError as problem:
        problem.note = Note(problem.note.name, {"file": file, **problem.note.values})
        raise


@contextmanager
def accessing(path: Path, name: StrEnum) -> Iterator[None]:
    """Turn the system's refusal to read or write `path` into a problem of that `name`."""
    try:
        yield
    except OSError as error:
        raise ProblemError(name, file=str(path), reason=error.strerror or str(error)) from error
