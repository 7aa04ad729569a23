"""Fine-tunes a trained network on a row that has been added to its table.

One row among thousands would hardly move it, so the row is oversampled, among others that keep the
rest from being forgotten.
"""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.jobs import Job, Progress, portion
from iris_gui.tables.dataset import Dataset
from iris_gui.training.first_updates import FirstUpdates
from iris_gui.training.run import Run, start_run, train, with_weights
from iris_gui.training.splitting.split import split_dataset
from iris_gui.training.stack import Stack

ROUND, MOST_ROUNDS = 128, 400
"""A round has each row that is not yet learned once, and others up to ROUND_ROWS."""
REMEMBERED = 8
"""So many of the latest added rows are replayed, so that a new one does not undo the last."""
WELL_LEARNED = 0.2
"""A row is learned once no output is further than this from its target."""
_SETTLED_PACE = 0.1
"""The fraction of its initial learning rate, for a run whose rate has decayed."""


def taught(run: Run, index: int, dataset: Dataset, added: Indices) -> Job[Run]:
    """Fine-tune `run` from a checkpoint, on `dataset`: its own table with more rows at the end.

    `added` is every row that the user has added, in order.
    """
    was_over = run.is_finished and index == run.result_index
    run, index = yield from portion(_moved(run, index, dataset), 0, 0.8)
    settings, train_rows = run.settings, run.split.train_rows
    pace = 1.0 if settings.schedule == "constant" else _SETTLED_PACE
    steady = settings.but(schedule="constant", rate=max(1e-9, settings.rate * pace))
    stack = replace(run, settings=steady).stack_at(index)
    random = np.random.default_rng(len(added))
    positions = np.flatnonzero(np.isin(train_rows, added))[-REMEMBERED:]
    for done in range(MOST_ROUNDS if len(positions) else 0):
        if not len(due := _not_yet_learned(stack, positions)):
            break
        stack.learn(np.append(due, random.integers(len(train_rows), size=ROUND - len(due))))
        yield Progress(0.8 + 0.2 * done / MOST_ROUNDS)
    practised = with_weights(run, index, stack.state()[0])
    # It has learned these weights, so they do not count as set by hand.
    by_hand = None if run.edited_at is None or run.edited_at > practised.epoch else run.edited_at
    goal = practised.epoch if was_over else run.goal
    return replace(practised, edited_at=by_hand, goal=goal, is_carried_on=True)


def _not_yet_learned(stack: Stack, positions: Indices) -> Indices:
    """Of these training rows. In an ensemble one member validates on each, and is excused."""
    rows = stack.split.train
    outputs = stack.outputs(rows.inputs(positions))[0]
    gaps = np.sort(np.abs(outputs - stack.task.ideal(rows.targets[positions])).max(axis=2), axis=0)
    return np.asarray(positions[gaps[max(0, len(gaps) - 2)] > WELL_LEARNED])


def _moved(run: Run, index: int, dataset: Dataset) -> Job[tuple[Run, int]]:
    """The run on the longer table, and the checkpoint to go on from."""
    split = yield from portion(split_dataset(dataset, run.settings), 0, 0.2)
    if run.split.holders(run.settings) is not None:
        # The validation folds are assigned afresh, so the network must not have seen them.
        again = yield from portion(train(start_run(split, run.settings)), 0.2, 1)
        return again, again.result_index
    split = replace(split, encoder=run.split.encoder)  # the weights were learned for that scaling
    first_updates = FirstUpdates(split, run.settings, run.states[0])
    return replace(run, split=split, first_updates=first_updates), index
