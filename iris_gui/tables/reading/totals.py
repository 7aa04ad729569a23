"""A last row of totals, told by its sums and so in any language."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iris_gui.tables.table import Column

JUDGED_COLUMNS = 12
FEWEST_SUMS = 2
FEWEST_TERMS = 4
ROUNDING = 1e-3


def has_totals(columns: Sequence[Column]) -> bool:
    """Whether at least half of the last row's numbers are the sums of those above them."""
    filled = [c for c in columns[:JUDGED_COLUMNS] if c.is_numeric and not np.isnan(c.values[-1])]
    return sum(map(_ends_with_its_sum, filled)) >= max(FEWEST_SUMS, len(filled) / 2)


def without_last_number(column: Column) -> Column:
    """Make the last number missing. The row stays, so exports match the file line for line."""
    if not column.is_numeric:
        return column
    return replace(column, values=np.append(column.values[:-1], np.nan))


def _ends_with_its_sum(column: Column) -> bool:
    above, last = column.values[:-1], column.values[-1]
    if len(above) < FEWEST_TERMS or np.fmax.reduce(above) >= last:
        return False
    terms = above[np.abs(above) > 0]
    with np.errstate(over="ignore", invalid="ignore"):
        return len(terms) >= FEWEST_TERMS and math.isclose(terms.sum(), last, rel_tol=ROUNDING)
