"""Permutation importance: how much worse the test rows go when one feature is shuffled.

Classes are judged by log loss. Accuracy moves only when an answer flips, so it is noisy, and blind
to a column that changes a rare class's risk. A number is judged by its mean absolute error.
"""

import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.network.learner import NetworkStack
from iris_gui.parallel.processes import map_processes
from iris_gui.parallel.threads import core_count
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Metric
from iris_gui.training.model import Model, finite_outputs
from iris_gui.training.splitting.split import Split

SHUFFLES, SHUFFLES_WHEN_WIDE, WIDE = 10, 3, 100
MIN_PROBABILITY = 1e-4
"""So that one row that is confidently wrong cannot decide the ranking."""
_SHUFFLED_VALUES = 400_000
_MAX_PARTS, _WORK_FOR_ONE_CORE = 32, 3_000_000_000


@dataclass(frozen=True, eq=False)
class PermutationImportance:
    """The result of `permutation_importance`, measured on `rows` test rows."""

    losses: Numbers
    """(features done, shuffles) How much worse the metric gets. Negative if it improves."""
    rows: int
    metric: Metric


def permutation_importance(model: Model, split: Split) -> Job[PermutationImportance]:
    """Shuffle each feature among the test rows. This describes the model and selects nothing."""
    rows, shuffles = _rows_and_shuffles(split)
    features = len(split.dataset.features)
    groups = np.array_split(np.arange(features), min(features, _MAX_PARTS))
    inputs, targets = split.test.inputs(rows), split.test.targets[rows]
    expanded = split.test.expanded(rows) if model.encoder.projection else inputs
    work = partial(_permutation_losses, model, inputs, expanded, targets, shuffles, groups)
    is_quick = len(rows) * model.weights.size * shuffles * features < _WORK_FOR_ONE_CORE

    metric = Metric.LOG_LOSS if split.dataset.classes else Metric.MAE

    def concatenate(parts: list[Numbers]) -> PermutationImportance:
        return PermutationImportance(np.concatenate(parts), len(rows), metric)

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
    task = model.task
    random = np.random.default_rng(index)
    inputs = rows.copy()
    members = _ensemble_runs(model, inputs)

    def error() -> float:
        outputs, predictions = model.combine(finite_outputs(members, inputs))
        if not isinstance(task, Classification):
            return float(task.score(None, predictions, targets).value(Metric.MAE) or 0)
        own = task.probabilities(outputs)[np.arange(len(targets)), task.strata(targets)]
        return -float(np.log(np.maximum(own, MIN_PROBABILITY), dtype=float).mean())

    baseline, losses = error(), np.zeros((len(groups[index]), shuffles))
    for done, feature in enumerate(groups[index]):
        feature_inputs = before = expanded[:, model.encoder.input_slice(feature)]
        for shuffle in range(shuffles):
            permuted = random.permutation(feature_inputs)
            model.encoder.swap_feature(inputs, feature, before, permuted)
            before = permuted
            losses[done, shuffle] = error() - baseline
            yield Progress(done / len(losses))
        model.encoder.swap_feature(inputs, feature, before, feature_inputs)
    return losses


def estimate_importance_seconds(model: Model, split: Split) -> float:
    """Estimate the duration of `permutation_importance` by timing one forward pass."""
    rows, shuffles = _rows_and_shuffles(split)
    inputs = split.test.inputs(rows)
    members = _ensemble_runs(model, inputs)
    began = time.perf_counter()
    finite_outputs(members, inputs)
    return (time.perf_counter() - began) * shuffles * len(split.dataset.features)


def _ensemble_runs(model: Model, inputs: Floats) -> NetworkStack:
    """Reused for every shuffle, since allocating its buffers takes as long as a forward pass."""
    return NetworkStack(model.network, model.weights.astype(inputs.dtype))


def _rows_and_shuffles(split: Split) -> tuple[Indices, int]:
    """Which test rows to use, and how often to shuffle each feature."""
    rows = sample_positions(
        len(split.test_rows), max(200, _SHUFFLED_VALUES // (len(split.encoder.feature) + 1))
    )
    return rows, SHUFFLES if len(split.dataset.features) <= WIDE else SHUFFLES_WHEN_WIDE
