"""Turns the program's named problems into the exceptions that Python callers expect."""

from collections.abc import Iterator
from contextlib import contextmanager

from iris_gui.language import tr
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.text.notes import note_text


class WrongTaskError(ValueError, AttributeError):
    """What was asked belongs to the other task. With AttributeError, `hasattr` is false."""


@contextmanager
def standard_errors() -> Iterator[None]:
    """Raise ValueError for bad input, and the system's own OSError for a file that fails."""
    try:
        yield
    except ProblemError as problem:
        cause = problem.__cause__
        if isinstance(cause, OSError) and cause.errno:
            file = problem.note.values.get("file")
            raise OSError(cause.errno, cause.strerror, file) from None
        text = note_text(problem.note)
        if problem.note.name in (DatasetProblem.WHICH_CLASS, DatasetProblem.NO_CLASS):
            text += " " + tr("Name it with label=.")
        elif problem.note.name is DatasetProblem.WHICH_DATE_ORDER:
            text += " " + tr("Say which with day_first=True or month_first=True.")
        raise ValueError(text) from None
