"""How a value of each type is entered, as data that the window and the take-away page draw."""

from typing import NamedTuple


class NumberField(NamedTuple):
    """A text box and a slider."""

    is_percentage: bool
    is_in_hundredths: bool


class ChoiceField(NamedTuple):
    """A drop-down list."""

    choices: tuple[tuple[int, str], ...]
    """Each value, and its text."""
    blank: str
    """The text of the last choice, which is NaN."""


Field = NumberField | ChoiceField
