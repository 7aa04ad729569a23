"""Says how a dataset's scored rows depend on each other."""

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.intervals import Sampling
from iris_gui.training.splitting.forward import dataset_times

CROSS_VALIDATION_EFFECT = 1.7
"""Every row also trains the other folds' networks, so the folds' errors go together."""
NUMBER_STRETCHES, CLASS_STRETCHES = 8, 20
"""A series counts as at most so many cases, since it drifts even if its errors do not run on."""


def row_sampling(
    dataset: Dataset, rows: Indices, is_cross_validated: bool = False, in_time: bool = False
) -> Sampling:
    """A row may occur more than once, as in repeated cross-validation."""
    groups = rows if dataset.group_ids is None else dataset.group_ids[rows]
    effect = CROSS_VALIDATION_EFFECT if is_cross_validated else 1.0
    if in_time:
        ranks = np.unique(dataset_times(dataset)[rows], return_inverse=True)[1]
        stretches = CLASS_STRETCHES if dataset.classes else NUMBER_STRETCHES
        return Sampling.of_series(ranks, stretches, effect)
    return Sampling(groups, dataset.group is not None, effect)
