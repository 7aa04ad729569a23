"""Says how a dataset's scored rows depend on each other."""

from iris_gui.arrays import Indices
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.intervals import Sampling

CROSS_VALIDATION_EFFECT = 1.7
"""Every row also trains the other folds' networks, so the folds' errors go together."""


def row_sampling(dataset: Dataset, rows: Indices, is_cross_validated: bool = False) -> Sampling:
    """A row may occur more than once, as in repeated cross-validation."""
    groups = rows if dataset.group_ids is None else dataset.group_ids[rows]
    effect = CROSS_VALIDATION_EFFECT if is_cross_validated else 1.0
    return Sampling(groups, dataset.group is not None, effect)
