"""The one message that the window shows in its bar."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from iris_gui.language import tr
from iris_gui.notes import Note, ProblemError
from iris_gui.text.notes import note_text

log = logging.getLogger("iris_gui")
MessageAction = tuple[str, Callable[[], object]]
"""A button: its text, and what it does."""


@dataclass(frozen=True, eq=False)
class Message:
    """A text for the message bar, with its buttons."""

    text: str
    is_problem: bool = False
    actions: tuple[MessageAction, ...] = ()
    is_about_last_step: bool = False


class Messages(QObject):
    """Holds the current message, and turns errors into messages."""

    changed = Signal()

    def __init__(self, parent: QObject, log_file: str) -> None:
        super().__init__(parent)
        self.current: Message | None = None
        self._log_file = log_file

    def show(self, message: Message | None) -> None:
        self.current = message
        self.changed.emit()

    def clear(self) -> None:
        self.show(None)

    def withdraw_offer(self) -> None:
        """For when the work has moved on, so that a message's buttons would do something else."""
        if self.current and self.current.is_about_last_step:
            self.clear()

    def show_problem(self, note: Note, *actions: MessageAction) -> None:
        self.show(Message(note_text(note), is_problem=True, actions=actions))

    def show_error(self, error: BaseException) -> None:
        if isinstance(error, ProblemError):
            self.show_problem(error.note)
        elif isinstance(error, MemoryError):
            self.show(Message(tr("There is not enough memory for that."), is_problem=True))
        else:
            log.error("Unexpected error", exc_info=error)
            text = tr("Something unexpected went wrong: {error}. The details are in {file}.")
            text = text.format(error=f"{type(error).__name__}: {error}", file=self._log_file)
            # A fault in drawing the bar itself must not set off another without end.
            if self.current is None or self.current.text != text:
                self.show(Message(text, is_problem=True))
