"""Warm start: training goes on when dots are added to a drawing or erased from it."""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.jobs import Job, portion
from iris_gui.tables.dataset import Dataset
from iris_gui.training.run import Run, start_run
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.sides import inheriting, key_of, settled, with_sides
from iris_gui.training.splitting.split import split_dataset
from iris_gui.training.stack import starting_state


def carried_on(run: Run, weights: Floats, dataset: Dataset, settings: Settings) -> Job[Run]:
    """A run on `dataset` that starts from these weights of `run`, wherever they fit.

    A dot that has been trained on is never tested on. If one must be, training starts afresh.
    """
    old, key = run.split, key_of(settings)
    before = with_sides(old.dataset, key, old.is_test[old.dataset.rows])
    dataset = settled(inheriting(dataset, before), [key])
    split = yield from portion(split_dataset(dataset, settings), 0, 1)
    learned_from = old.dataset.table.lines[old.train_rows]
    is_fair = not np.isin(dataset.table.lines[split.test_rows], learned_from).any()
    network = split.network(settings)
    carried = starting_state(split, settings, [settings.seed])[0]
    fits = network.sizes[:-1] == run.network.sizes[:-1] and len(carried) == len(weights)
    if is_fair and fits:
        pairs = zip(network.matrices(carried), run.network.matrices(weights), strict=True)
        for matrix, earlier in pairs:
            units = min(matrix.shape[-1], earlier.shape[-1])  # a new class keeps its random start
            matrix[..., :units] = earlier[..., :units]
    return replace(start_run(split, settings, carried), is_carried_on=True)
