"""A rough type for a single cell, used to tell headers and annotations from data."""

import re
from enum import Enum, auto
from functools import lru_cache

from iris_gui.tables.cells import is_censored, is_missing, parse_quantity

_PLAIN_NUMBER = re.compile(r"-?\d{1,30}([.,]\d{1,30})?")
_BRACKETED_INDEX = re.compile(r"\(\d\d?\)")


class CellType(Enum):
    """What a cell looks like, without regard to its column."""

    MISSING = auto()
    NUMBER = auto()
    QUANTITY = auto()
    """A number with a unit."""
    BOUND = auto()
    """Such as <0.05, which may as well be a category or a name."""
    TEXT = auto()


def infer_cell_type(cell: str) -> CellType:
    return CellType.NUMBER if _PLAIN_NUMBER.fullmatch(cell) else _infer_other_type(cell)


@lru_cache(maxsize=4096)
def _infer_other_type(cell: str) -> CellType:
    if "a" <= cell[:1] <= "z":  # no number starts so, and most names do
        return CellType.MISSING if is_missing(cell) else CellType.TEXT
    if is_censored(cell):
        return CellType.BOUND
    if _BRACKETED_INDEX.fullmatch(cell):
        return CellType.TEXT
    if quantity := parse_quantity(cell):
        return CellType.QUANTITY if quantity[1] else CellType.NUMBER
    return CellType.MISSING if is_missing(cell) else CellType.TEXT
