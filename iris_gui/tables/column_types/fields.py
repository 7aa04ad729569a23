"""How a value of each type is entered, as data that the window and the take-away page draw."""

from enum import StrEnum, auto
from typing import NamedTuple


class Notation(StrEnum):
    """How a continuous value is written in a text box."""

    NUMBER = auto()
    DATE = auto()
    """ISO 8601, for a value in days since 1970."""
    DURATION = auto()
    """Such as 3:07 or 1:03:07, for a value in seconds."""
    TIME = auto()
    """Such as 13:45, for a value in seconds since midnight."""


class NumberField(NamedTuple):
    """A text box and a slider."""

    notation: Notation = Notation.NUMBER
    is_percentage: bool = False
    is_in_hundredths: bool = False


class ChoiceField(NamedTuple):
    """A drop-down list."""

    choices: tuple[tuple[int, str], ...]
    """Each value, and its text."""
    blank: str
    """The text of the last choice, which is NaN."""


class ChecklistField(NamedTuple):
    """A list of which any number are ticked. The value is a bit mask, with the first as bit 0."""

    options: tuple[str, ...]
    blank: str
    """The text for none of them."""


Field = NumberField | ChoiceField | ChecklistField
