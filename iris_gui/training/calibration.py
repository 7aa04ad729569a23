"""Calibrates a task on the out-of-fold outputs of some weights."""

from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.tasks.task import Task
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.model import member_outputs
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

ROWS_FOR_A_RESULT, ROWS_FOR_A_GLANCE = 20_000, 2_000
_BLOCK_VALUES = 2_000_000


class Trial(NamedTuple):
    """Outputs for training rows, each from the member that never trained on that row."""

    outputs: Floats
    targets: Numbers
    is_held_out: bool
    """False if the run has no validation rows. The outputs are then in-sample."""


def try_on_training_rows(split: Split, settings: Settings, weights: Floats, most: int) -> Trial:
    """Outputs for an evenly spaced sample of at most `max_rows` validation rows."""
    network, holders = split.network(settings), split.holders(settings)
    if holders is None:
        positions = sample_positions(len(split.train_rows), most)
        outputs = member_outputs(network, weights, split.train.inputs(positions)).mean(axis=0)
        return Trial(outputs, split.train.targets[positions], False)
    own = [np.flatnonzero(holders == member) for member in range(len(weights))]
    own = [rows[sample_positions(len(rows), most // len(weights))] for rows in own]
    parts = [
        member_outputs(network, member[None], split.train.inputs(rows))[0]
        for member, rows in zip(weights, own, strict=True)
    ]
    return Trial(np.concatenate(parts), split.train.targets[np.concatenate(own)], True)


def calibrated_task(
    split: Split, settings: Settings, weights: Floats, threshold: float | None, most: int
) -> Task:
    """The task, calibrated for these (members, weight_count) weights."""
    task = split.task(settings)
    if split.holders(settings) is None:
        return task.calibrated(np.zeros((0, task.output_count)), np.zeros(0), threshold)
    trial = try_on_training_rows(split, settings, weights, most)
    return task.calibrated(
        trial.outputs, trial.targets, threshold, min(len(trial.targets), split.training_cases)
    )


def agreed_outputs(split: Split, settings: Settings, weights: Floats, rows: EncodedRows) -> Floats:
    """(rows, outputs) The members' mean, for any number of rows."""
    network = split.network(settings)
    step = max(64, _BLOCK_VALUES // rows.width)
    parts = []
    for start in range(0, len(rows), step):
        inputs = rows.inputs(np.arange(start, min(len(rows), start + step)))
        parts.append(member_outputs(network, weights, inputs).mean(axis=0))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
