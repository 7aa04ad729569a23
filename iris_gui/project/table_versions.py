"""Finds the versions of one table among a project's, so that it is stored whole only once."""

from collections.abc import Iterable

import numpy as np

from iris_gui.tables.dataset import Dataset, stack_values
from iris_gui.tables.table import Table

_ROWS_COMPARED, _COLUMNS_COMPARED = 16, 200


def find_bases(datasets: Iterable[Dataset]) -> dict[Table, Dataset]:
    """For each dataset's table, the dataset that it is stored as a patch of. It may be its own.

    That is the shortest version, or among equals, the first.
    """
    bases: dict[Table, Dataset] = {}
    for dataset in sorted(datasets, key=lambda each: len(each.table)):
        alike = (base for base in bases.values() if _resembles(dataset.table, base.table))
        bases.setdefault(dataset.table, next(alike, dataset))
    return bases


def _resembles(table: Table, base: Table) -> bool:
    """Whether most of a few cells from all over `base` are in the same places in `table`."""
    if len(table.columns) != len(base.columns):
        return False
    rows = np.linspace(0, len(base) - 1, _ROWS_COMPARED).astype(np.intp)
    columns = slice(None, None, 1 + len(base.columns) // _COLUMNS_COMPARED)
    ours, theirs = (stack_values(each.columns[columns], rows) for each in (table, base))
    return bool(((ours == theirs) | (np.isnan(ours) & np.isnan(theirs))).mean() > 0.5)
