"""Warm start: training goes on when dots are added to a drawing or erased from it."""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.jobs import Job, scale_progress
from iris_gui.tables.dataset import Dataset
from iris_gui.training.run import Run, start_run
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.assignment import (
    assign_all,
    inherit_assignments,
    record_assignment,
    split_key,
)
from iris_gui.training.splitting.split import split_dataset
from iris_gui.training.start import initial_state


def warm_start(run: Run, weights: Floats, dataset: Dataset, settings: Settings) -> Job[Run]:
    """A run on `dataset` that starts from these weights of `run`, wherever they fit.

    A dot that has been trained on is never tested on. If one must be, training starts afresh.
    """
    old, key = run.split, split_key(settings)
    before = record_assignment(old.dataset, key, old.is_test[old.dataset.rows])
    dataset = assign_all(inherit_assignments(dataset, before), [key])
    split = yield from scale_progress(split_dataset(dataset, settings), 0, 1)
    trained_lines = old.dataset.table.lines[old.train_rows]
    is_fair = not np.isin(dataset.table.lines[split.test_rows], trained_lines).any()
    network = split.network(settings)
    initial = initial_state(split, settings, [settings.seed])[0, : settings.members]
    fits = network.sizes[:-1] == run.network.sizes[:-1] and len(initial) == len(weights)
    if is_fair and fits:
        pairs = zip(network.matrices(initial), run.network.matrices(weights), strict=True)
        for matrix, earlier in pairs:
            units = min(matrix.shape[-1], earlier.shape[-1])  # a new class keeps its random start
            matrix[..., :units] = earlier[..., :units]
    return replace(start_run(split, settings, initial), is_warm_started=True)
