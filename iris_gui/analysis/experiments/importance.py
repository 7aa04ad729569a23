"""Permutation importance: the loss in test score when one feature is shuffled."""

import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.network.learner import Runs
from iris_gui.parallel.cores import core_count
from iris_gui.parallel.sharing import side_by_side
from iris_gui.training.model import Model, finite_outputs
from iris_gui.training.splitting.split import Split

SHUFFLES, SHUFFLES_WHEN_WIDE, WIDE = 10, 3, 100
_SHUFFLED_VALUES = 400_000
_MOST_PARTS, _WORK_FOR_ONE_CORE = 32, 3_000_000_000


@dataclass(frozen=True, eq=False)
class Importance:
    """The result of `permutation_importance`, measured on `rows` test rows."""

    losses: Numbers
    """(features done, shuffles) How much worse the metric gets. Negative if it improves."""
    rows: int


def importance(model: Model, split: Split) -> Job[Importance]:
    """Shuffle each feature among the test rows. This describes the model and selects nothing."""
    rows, shuffles = _plan(split)
    features = len(split.dataset.features)
    groups = np.array_split(np.arange(features), min(features, _MOST_PARTS))
    inputs, targets = split.test.inputs(rows), split.test.targets[rows]
    work = partial(_losses, model, inputs, targets, shuffles, groups)
    is_quick = len(rows) * model.weights.size * shuffles * features < _WORK_FOR_ONE_CORE

    def joined(parts: list[Numbers]) -> Importance:
        return Importance(np.concatenate(parts), len(rows))

    return (yield from side_by_side(work, len(groups), 1 if is_quick else core_count(), joined))


def _losses(
    model: Model, rows: Floats, targets: Numbers, shuffles: int, groups: list[Indices], index: int
) -> Job[Numbers]:
    """Return (features of group `index`, shuffles) losses."""
    task = model.task
    random = np.random.default_rng(index)
    inputs = rows.copy()
    members = _members(model, inputs)

    def merit() -> Numbers:
        _, predictions = model.vote(finite_outputs(members, inputs))
        return np.asarray(task.merits(predictions, targets).mean())

    baseline, losses = merit(), np.zeros((len(groups[index]), shuffles))
    for done, feature in enumerate(groups[index]):
        columns = model.encoder.inputs_of(feature)
        for shuffle in range(shuffles):
            inputs[:, columns] = random.permutation(rows[:, columns])
            shuffled = merit()
            change = abs(task.figure(shuffled) - task.figure(baseline))
            losses[done, shuffle] = change if shuffled <= baseline else -change
            yield Progress(done / len(losses))
        inputs[:, columns] = rows[:, columns]
    return losses


def importance_seconds(model: Model, split: Split) -> float:
    """Estimate the duration of `permutation_importance` by timing one forward pass."""
    rows, shuffles = _plan(split)
    inputs = split.test.inputs(rows)
    members = _members(model, inputs)
    began = time.perf_counter()
    finite_outputs(members, inputs)
    return (time.perf_counter() - began) * shuffles * len(split.dataset.features)


def _members(model: Model, inputs: Floats) -> Runs:
    """Reused for every shuffle, since allocating its buffers takes as long as a forward pass."""
    return Runs(model.network, model.weights.astype(inputs.dtype))


def _plan(split: Split) -> tuple[Indices, int]:
    """Which test rows to use, and how often to shuffle each feature."""
    rows = sample_positions(len(split.test_rows), max(200, _SHUFFLED_VALUES // split.test.width))
    return rows, SHUFFLES if len(split.dataset.features) <= WIDE else SHUFFLES_WHEN_WIDE
