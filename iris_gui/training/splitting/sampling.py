"""Says how a dataset's scored rows depend on each other."""

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.intervals import Sampling
from iris_gui.training.splitting.forward import oldest_first

CROSS_VALIDATION_EFFECT = 1.7
"""Every row also trains the other folds' networks, so the folds' errors go together."""
NUMBER_STRETCHES, CLASS_STRETCHES = 8, 20
"""A series' errors run on from row to row, so it counts as only so many cases."""


def row_sampling(
    dataset: Dataset, rows: Indices, is_cross_validated: bool = False, in_time: bool = False
) -> Sampling:
    """A row may occur more than once, as in repeated cross-validation."""
    groups = rows if dataset.group_ids is None else dataset.group_ids[rows]
    effect = CROSS_VALIDATION_EFFECT if is_cross_validated else 1.0
    if in_time:
        return Sampling(_stretches(dataset, rows), design_effect=effect, in_time=True)
    return Sampling(groups, dataset.group is not None, effect)


def _stretches(dataset: Dataset, rows: Indices) -> Indices:
    """(rows,) Which of some equally long stretches of time each row lies in."""
    ordered, stretches = (
        oldest_first(dataset, np.unique(rows)),
        np.zeros(len(dataset.table), np.intp),
    )
    count = CLASS_STRETCHES if dataset.classes else NUMBER_STRETCHES
    stretches[ordered] = np.arange(len(ordered)) * min(count, len(ordered)) // len(ordered)
    return stretches[rows]
