"""Calibrates a task on the out-of-fold outputs of some weights."""

from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.intervals import serial_correlation, serial_size
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Task
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.model import member_outputs
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

RESULT_ROWS, PREVIEW_ROWS = 20_000, 2_000
_MIN_FORWARD_SIZE = 30
_BLOCK_VALUES = 2_000_000
_MIN_MEMBERS_TO_COMPARE, _ROWS_PER_COMPARED_ROW = 3, 40


class OutOfFold(NamedTuple):
    """Outputs for training rows, each from the member that never trained on that row."""

    outputs: Floats
    targets: Numbers
    is_validation: bool
    """False if the run has no validation rows. The outputs are then in-sample."""


def predict_out_of_fold(
    split: Split, settings: Settings, weights: Floats, max_rows: int
) -> OutOfFold:
    """Outputs for a repeatable sample of at most `max_rows` validation rows."""
    network, folds = split.network(settings), split.validation_folds(settings)
    if folds is None:
        positions = sample_positions(len(split.train_rows), max_rows)
        outputs = member_outputs(network, weights, split.train.inputs(positions)).mean(axis=0)
        return OutOfFold(outputs, split.train.targets[positions], False)
    every_row = np.arange(len(folds))
    fold_rows = [every_row[~split.learns(settings, every_row, n)] for n in range(len(weights))]
    fold_rows = [rows[sample_positions(len(rows), max_rows // len(weights))] for rows in fold_rows]
    parts = [
        member_outputs(network, member[None], split.train.inputs(rows))[0]
        for member, rows in zip(weights, fold_rows, strict=True)
    ]
    return OutOfFold(np.concatenate(parts), split.train.targets[np.concatenate(fold_rows)], True)


def calibrate_task(
    split: Split, settings: Settings, weights: Floats, threshold: float | None, max_rows: int
) -> Task:
    """The task, calibrated for these (networks, weight_count) weights."""
    task = split.task(settings)
    if split.validation_folds(settings) is None:
        return task.calibrate(np.zeros((0, task.output_count)), np.zeros(0), threshold)
    out_of_fold = predict_out_of_fold(split, settings, weights, max_rows)
    if split.in_time:
        return _calibrate_forwards(task, out_of_fold, threshold, split.train.targets)
    task = task.calibrate(
        out_of_fold.outputs,
        out_of_fold.targets,
        threshold,
        min(len(out_of_fold.targets), split.train_group_count),
    )
    if len(weights) < _MIN_MEMBERS_TO_COMPARE:
        return task
    members = _in_sample_outputs(split, settings, weights, max_rows // _ROWS_PER_COMPARED_ROW)
    return task.adjust_to_ensemble(members, out_of_fold.outputs, out_of_fold.targets)


def _calibrate_forwards(
    task: Task, validation: OutOfFold, threshold: float | None, history: Numbers
) -> Task:
    """Calibrate on a series' forward errors. `history` is the training targets, oldest first."""
    outputs, targets = validation.outputs, validation.targets
    errors = outputs - task.encode_targets(targets)
    errors = errors[:, int(np.abs(errors).sum(axis=0).argmax())]
    size = min(len(targets), max(_MIN_FORWARD_SIZE, round(serial_size(errors))))
    task = task.calibrate(outputs, targets, threshold, size)
    if isinstance(task, Regression):
        return task.allow_for_drift(history, serial_correlation(errors))
    if isinstance(task, Classification) and task.rare is None:
        # How often a class came in one stretch, such as a weekend, says little of the next.
        return task.with_parameters({"biases": ()})
    return task


def _in_sample_outputs(split: Split, settings: Settings, weights: Floats, max_rows: int) -> Floats:
    """(members - 1, rows, outputs) For a sample of rows, from the members that learned them."""
    folds = split.validation_folds(settings)
    assert folds is not None
    positions = sample_positions(len(split.train_rows), max_rows)
    outputs = member_outputs(split.network(settings), weights, split.train.inputs(positions))
    others = (folds[positions] + np.arange(1, len(weights))[:, None]) % len(weights)
    return outputs[others, np.arange(len(positions))]


def ensemble_outputs(
    split: Split, settings: Settings, weights: Floats, rows: EncodedRows
) -> Floats:
    """(rows, outputs) The members' mean, for any number of rows."""
    network, weights = split.network(settings), weights[: settings.members]
    step = max(64, _BLOCK_VALUES // rows.width)
    parts = []
    for start in range(0, len(rows), step):
        inputs = rows.inputs(np.arange(start, min(len(rows), start + step)))
        parts.append(member_outputs(network, weights, inputs).mean(axis=0))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
