"""How release 2 calibrated a checkpoint on its validation rows. Frozen."""

import math
from typing import Any

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.project.version2.sampling import sample
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.training.model import member_outputs
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split


def calibrate_as_version_2(
    split: Split, settings: Settings, weights: Floats, is_final: bool
) -> dict[str, Any]:
    """The task's calibrated parameters, for (members, weight_count) weights."""
    task, folds = split.task(settings), split.validation_folds(settings)
    if folds is None:
        return {"conformal_radius": 2 * task.std} if isinstance(task, Regression) else {}
    outputs, targets = _out_of_fold(split, settings, weights, folds, 20_000 if is_final else 2_000)
    if isinstance(task, Regression):
        with np.errstate(over="ignore"):
            predictions = np.clip(task.mean + task.std * outputs[:, 0], task.floor, 1e300)
        errors = np.sort(np.abs(predictions - targets))
        rank = min(len(errors), math.ceil(0.9 * (len(errors) + 1)))
        return {"conformal_radius": min(1e300, float(errors[rank - 1]))}

    assert isinstance(task, Classification)
    temperature, threshold = 1.0, None
    if settings.output == "softmax":
        inflation = 1 + 3 / math.sqrt(min(len(targets), split.train_group_count))
        temperature = min(30.0, _temperature(outputs, targets.astype(np.intp)) * inflation)
    if len(task.counts) == 2 and task.counts[task.positive] < 0.3 * task.counts.mean():
        if settings.output == "codes":  # its one output stands for the first class
            outputs = np.hstack([outputs, 1 - outputs])
        powers = (outputs + 1e-30) ** (1 / temperature)
        scores = powers[:, task.positive] / powers.sum(axis=1)
        threshold = _threshold(scores, targets == task.positive)
    return {"temperature": temperature, "threshold": threshold}


def _out_of_fold(
    split: Split, settings: Settings, weights: Floats, folds: Indices, max_rows: int
) -> tuple[Floats, Numbers]:
    network, outputs, targets = split.network(settings), [], []
    for member in range(len(weights)):
        rows = np.flatnonzero(folds == member)
        rows = rows[sample(len(rows), max_rows // len(weights))]
        outputs.append(member_outputs(network, weights[member, None], split.train.inputs(rows))[0])
        targets.append(split.train.targets[rows])
    return np.concatenate(outputs), np.concatenate(targets)


def _temperature(outputs: Floats, classes: Indices) -> float:
    """Ten steps of bisection towards the least cross-entropy, from 0.7 to 30."""
    logs = np.log(outputs.T + 1e-30)
    true_log = float(logs[classes, np.arange(len(classes))].sum())
    low, high = math.log(0.7), math.log(30.0)
    for _ in range(10):
        middle = (low + high) / 2
        powers = np.exp(logs / math.exp(middle))
        expected_log = float(((powers * logs).sum(axis=0) / (powers.sum(axis=0) + 1e-300)).sum())
        low, high = (middle, high) if expected_log > true_log else (low, middle)
    return math.exp((low + high) / 2)


def _threshold(scores: Floats, is_positive: Mask) -> float | None:
    """The best F1 below one half that costs at most half a point of accuracy, if it gains."""
    order = np.argsort(-scores, kind="stable")
    ends = np.flatnonzero(np.append(np.diff(scores[order]) != 0, True))
    cuts = np.append(np.inf, scores[order][ends])
    found = np.append(0.0, np.cumsum(is_positive[order], dtype=float)[ends])
    false_alarms = np.append(0, ends + 1) - found
    gain = (found - false_alarms) / len(scores)
    f1 = 2 * found / np.maximum(1, found + false_alarms + found[-1])
    at_half = int(np.searchsorted(-cuts, -0.5, side="right")) - 1
    f1[gain < gain[at_half] - 0.005] = 0
    best = int(f1.argmax())
    if best <= at_half or f1[best] <= f1[at_half]:
        return None
    above, below = np.clip(np.append(cuts, 0)[best : best + 2], 0, 1)
    return float(np.clip((above + below) / 2, 1e-6, 1 - 1e-6))
