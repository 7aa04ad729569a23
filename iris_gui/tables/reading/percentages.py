"""Keeps a column of percentages on one scale, and says which."""

import re

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Note, note
from iris_gui.notes.reading import ReadingNote
from iris_gui.tables.cells import FRACTION, PERCENT, format_number, shift_point
from iris_gui.tables.reading.store import ColumnCells

HALFWAY = 10
"""The geometric mean of the two scales, on which the whole is 1 or 100."""
_PERCENT_IN_NAME = re.compile(r"[%％]|(?<![a-z])(pct|percent(age)?)(?![a-z])", re.IGNORECASE)


def on_one_scale(
    cells: ColumnCells, values: Numbers, signed: Indices
) -> tuple[Numbers, str, list[Note]]:
    """Return the values on one scale, their unit, and a note if the scales were mixed.

    `percent_rows` had a percent sign, and so are fractions already. Beside 27%, a bare 35 is 35%
    and so is a bare 0.35. The column takes the scale of most of its cells, so that one stray sign
    does not set it apart from other files of the same kind.
    """
    is_bare = ~np.isnan(values)
    is_bare[signed] = False
    bare = np.flatnonzero(is_bare)
    if not values[bare].any():
        return values, FRACTION, []  # 0 is 0 on either scale

    first, unit = bare[0], FRACTION
    in_hundredths = _typical(values[bare]) / HALFWAY > (_typical(values[signed]) or 1 / HALFWAY)
    percent = values[first] if in_hundredths else shift_point(values[first], 2)
    if in_hundredths and len(bare) > len(signed):
        values[signed], unit = _shifted(values[signed], 2), PERCENT
    elif in_hundredths:
        values[bare] = _shifted(values[bare], -2)
    mixed = note(
        ReadingNote.MIXED_PERCENTAGES,
        column=cells.reference,
        line=int(cells.lines[first]),
        text=cells.text_at(first),
        value=format_number(percent),
    )
    return values, unit, [mixed]


def unit_from_name(name: str, values: Numbers) -> str:
    """PERCENT for a bare 27 under a name that says %.

    Numbers up to 1 there get no unit: they may be fractions, as a workbook stores them.
    """
    return PERCENT if _PERCENT_IN_NAME.search(name) and _typical(values) > 1 else ""


def _typical(values: Numbers) -> float:
    """Return the median absolute value, ignoring zeros."""
    sizes = np.sort(np.abs(values[np.abs(values) > 0]))
    return float(sizes[len(sizes) // 2]) if len(sizes) else 0.0


def _shifted(values: Numbers, places: int) -> Numbers:
    distinct, indices = np.unique(values, return_inverse=True)
    return np.array([shift_point(value, places) for value in distinct])[indices]
