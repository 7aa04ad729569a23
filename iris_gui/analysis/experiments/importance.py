"""Permutation importance: how much worse the test rows go when one feature is shuffled.

Classes are judged by log loss. Accuracy moves only when an answer flips, so it is noisy, and blind
to a column that changes a rare class's risk. A number is judged by its mean absolute error.
"""

import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.analysis.experiments.subsampling import MAX_WORK, Subsample, sample_rows
from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.network.learner import NetworkStack
from iris_gui.parallel.processes import map_processes
from iris_gui.parallel.threads import core_count
from iris_gui.tasks.classification.score import log_loss
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Metric
from iris_gui.training.model import Model, finite_outputs
from iris_gui.training.splitting.split import Split

SHUFFLES, SHUFFLES_WHEN_WIDE, WIDE = 10, 3, 100
_SHUFFLED_VALUES, _BATCH_ROWS = 400_000, 1_000
_MIN_ROWS = 200
_WORK_PER_WEIGHT = 3
"""Multiplications for each row, which is in double precision and is copied first."""
_MAX_PARTS, _WORK_FOR_ONE_CORE = 32, 3_000_000_000


@dataclass(frozen=True, eq=False)
class PermutationImportance:
    """The result of `permutation_importance`, measured on `rows` test rows."""

    losses: Numbers
    """(features done, shuffles) How much worse the metric gets. Negative if it improves."""
    rows: int
    metric: Metric
    subsample: Subsample | None = None
    """Of the test rows."""


def permutation_importance(
    model: Model, split: Split, all_rows: bool = False
) -> Job[PermutationImportance]:
    """Shuffle each feature among the test rows. This describes the model and selects nothing."""
    rows, shuffles = _rows_and_shuffles(model, split, all_rows)
    available = len(split.test_rows)
    subsample = Subsample(len(rows), available) if len(rows) < available else None
    features = len(split.dataset.features)
    groups = np.array_split(np.arange(features), min(features, _MAX_PARTS))
    inputs, targets = split.test.inputs(rows), split.test.targets[rows]
    expanded = split.test.expanded(rows) if model.encoder.projection else inputs
    work = partial(_permutation_losses, model, inputs, expanded, targets, shuffles, groups)
    is_quick = len(rows) * model.weights.size * shuffles * features < _WORK_FOR_ONE_CORE

    metric = Metric.LOG_LOSS if split.dataset.classes else Metric.MAE

    def concatenate(parts: list[Numbers]) -> PermutationImportance:
        return PermutationImportance(np.concatenate(parts), len(rows), metric, subsample)

    return (
        yield from map_processes(work, len(groups), 1 if is_quick else core_count(), concatenate)
    )


def _permutation_losses(
    model: Model,
    rows: Floats,
    expanded: Floats,
    targets: Numbers,
    shuffles: int,
    groups: list[Indices],
    index: int,
) -> Job[Numbers]:
    """Return (features of group `index`, shuffles) losses."""
    random, encoder = np.random.default_rng(index), model.encoder
    members, features = _member_stack(model, rows), groups[index]
    # With few rows the calls would cost more than the arithmetic, so shuffles go in batches.
    batch_size = max(1, min(_BATCH_ROWS // len(rows), _SHUFFLED_VALUES // rows.size))
    trials = np.repeat(features, shuffles).tolist()
    losses: list[Numbers] = []
    for start in range(0, len(trials), batch_size):
        batch = trials[start : start + batch_size]
        copies = np.repeat(rows[None], len(batch), axis=0)
        for copy, feature in zip(copies, batch, strict=True):
            original = expanded[:, encoder.input_slice(feature)]
            encoder.swap_feature(copy, feature, original, original[random.permutation(len(rows))])
        losses.append(_mean_losses(model, members, copies, targets))
        yield Progress(start / len(trials))
    baseline = _mean_losses(model, members, rows[None], targets)
    return np.asarray(np.concatenate(losses).reshape(len(features), shuffles) - baseline)


def _mean_losses(model: Model, members: NetworkStack, copies: Floats, targets: Numbers) -> Numbers:
    """Return the log loss or the mean absolute error of each of (copies, rows, inputs)."""
    task, all_targets = model.task, np.tile(targets, len(copies))
    outputs, predictions = model.combine(
        finite_outputs(members, copies.reshape(len(all_targets), -1))
    )
    if isinstance(task, Classification):
        truth = task.probabilities(outputs)[np.arange(len(outputs)), task.strata(all_targets)]
        losses = log_loss(truth)
    else:
        losses = np.abs(predictions - all_targets)
    return np.asarray(losses.reshape(len(copies), -1).mean(axis=1))


def estimate_importance_seconds(model: Model, split: Split) -> float:
    """Estimate the duration of `permutation_importance` by timing one forward pass."""
    rows, shuffles = _rows_and_shuffles(model, split, all_rows=False)
    inputs = split.test.inputs(rows)
    members = _member_stack(model, inputs)
    began = time.perf_counter()
    finite_outputs(members, inputs)
    return (time.perf_counter() - began) * shuffles * len(split.dataset.features)


def _member_stack(model: Model, inputs: Floats) -> NetworkStack:
    """Stack the members once for all shuffles: allocating buffers costs a forward pass."""
    return NetworkStack(model.network, model.weights.astype(inputs.dtype))


def _rows_and_shuffles(model: Model, split: Split, all_rows: bool) -> tuple[Indices, int]:
    """Return the positions of the test rows to use, and how often to shuffle each feature."""
    features, rows = len(split.dataset.features), split.test_rows
    shuffles = SHUFFLES if features <= WIDE else SHUFFLES_WHEN_WIDE
    affordable = min(
        _SHUFFLED_VALUES // (len(split.encoder.feature) + 1),
        int(MAX_WORK / (_WORK_PER_WEIGHT * model.weights.size * shuffles * features)),
    )
    sample = rows if all_rows else sample_rows(split.dataset, rows, max(_MIN_ROWS, affordable))
    return np.flatnonzero(np.isin(rows, sample)), shuffles
