"""A rough type for a single cell, used to tell headers and annotations from data."""

import re
from enum import Enum, auto
from functools import lru_cache

from iris_gui.tables.cells import is_bound, is_missing, parse_quantity

_PLAIN_NUMBER = re.compile(r"-?\d{1,30}([.,]\d{1,30})?")
_NUMBERED_HEADING = re.compile(r"\(\d\d?\)")


class CellType(Enum):
    """What a cell looks like, without regard to its column."""

    GAP = auto()
    NUMBER = auto()
    QUANTITY = auto()
    """A number with a unit."""
    BOUND = auto()
    """Such as <0.05, which may as well be a category or a name."""
    WORD = auto()


def type_of(cell: str) -> CellType:
    return CellType.NUMBER if _PLAIN_NUMBER.fullmatch(cell) else _type_of_other(cell)


@lru_cache(maxsize=4096)
def _type_of_other(cell: str) -> CellType:
    if is_bound(cell):
        return CellType.BOUND
    if _NUMBERED_HEADING.fullmatch(cell):
        return CellType.WORD
    if quantity := parse_quantity(cell):
        return CellType.QUANTITY if quantity[1] else CellType.NUMBER
    return CellType.GAP if is_missing(cell) else CellType.WORD
