"""Fine-tunes a trained network on a row that has been added to its table.

One row among thousands would hardly move it, so the row is oversampled, among others that keep the
rest from being forgotten.
"""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.tables.dataset import Dataset
from iris_gui.training.loop import TrainingLoop
from iris_gui.training.run import Run, start_run, train, with_weights
from iris_gui.training.splitting.split import split_dataset

ROUND_ROWS, MAX_ROUNDS = 128, 400
"""A round has each row that is not yet learned once, and others up to ROUND_ROWS."""
REPLAYED_ROWS = 8
"""So many of the latest added rows are replayed, so that a new one does not undo the last."""
TOLERANCE = 0.2
"""A row is learned once no output is further than this from its target."""
_DECAYED_RATE_FACTOR = 0.1
"""The fraction of its initial learning rate, for a run whose rate has decayed."""


def fine_tune(run: Run, index: int, dataset: Dataset, added: Indices) -> Job[Run]:
    """Fine-tune `run` from a checkpoint, on `dataset`: its own table with more rows at the end.

    `added` is every row that the user has added, in order.
    """
    was_over = run.is_finished and index == run.result_index
    run, index = yield from scale_progress(_move_to_dataset(run, index, dataset), 0, 0.8)
    settings, train_rows = run.settings, run.split.train_rows
    rate_factor = 1.0 if settings.schedule == "constant" else _DECAYED_RATE_FACTOR
    steady = settings.with_changes(schedule="constant", rate=max(1e-9, settings.rate * rate_factor))
    loop = replace(run, settings=steady).loop_at(index)
    random = np.random.default_rng(len(added))
    positions = np.flatnonzero(np.isin(train_rows, added))[-REPLAYED_ROWS:]
    for done in range(MAX_ROUNDS if len(positions) else 0):
        if not len(due := _not_yet_learned(loop, positions)):
            break
        loop.learn(np.append(due, random.integers(len(train_rows), size=ROUND_ROWS - len(due))))
        yield Progress(0.8 + 0.2 * done / MAX_ROUNDS)
    tuned = with_weights(run, index, loop.state()[0])
    # It has learned these weights, so they do not count as set by hand.
    edited_at = None if run.edited_at is None or run.edited_at > tuned.epoch else run.edited_at
    target_epochs = tuned.epoch if was_over else run.target_epochs
    return replace(tuned, edited_at=edited_at, target_epochs=target_epochs, is_warm_started=True)


def _not_yet_learned(loop: TrainingLoop, positions: Indices) -> Indices:
    """Of these training rows. In an ensemble one member validates on each, and is excused."""
    rows = loop.split.train
    outputs = loop.outputs(rows.inputs(positions))[0]
    errors = np.sort(
        np.abs(outputs - loop.task.encode_targets(rows.targets[positions])).max(axis=2), axis=0
    )
    return np.asarray(positions[errors[max(0, len(errors) - 2)] > TOLERANCE])


def _move_to_dataset(run: Run, index: int, dataset: Dataset) -> Job[tuple[Run, int]]:
    """The run on the longer table, and the checkpoint to go on from."""
    split = yield from scale_progress(split_dataset(dataset, run.settings), 0, 0.2)
    if run.split.validation_folds(run.settings) is not None:
        # The validation folds are assigned afresh, so the network must not have seen them.
        again = yield from scale_progress(train(start_run(split, run.settings)), 0.2, 1)
        return again, again.result_index
    split = replace(split, encoder=run.split.encoder)  # the weights were learned for that scaling
    first_updates = replace(run.first_updates, split=split)
    return replace(run, split=split, first_updates=first_updates), index
