"""The folds of the training rows on which a linear model is tuned."""

import numpy as np

from iris_gui.arrays import Indices, Mask
from iris_gui.tables.dataset import Dataset
from iris_gui.training.splitting.forward import forward_folds
from iris_gui.training.splitting.groups import assign_folds, group_rows

FOLDS = 5


def tuning_folds(dataset: Dataset, rows: Indices, in_time: bool) -> list[Mask]:
    """For each fold, which of `rows` it holds out. Empty if they are too few to part.

    In a series `rows` are oldest first, and a fold holds out all of them from some time on.
    """
    if in_time:
        blocks = forward_folds(dataset, rows)
        return [blocks >= block for block in range(blocks.max() + 1)]
    folds = assign_folds(group_rows(dataset, rows), FOLDS, np.random.default_rng(0))
    return [folds == fold for fold in np.unique(folds)] if folds.any() else []
