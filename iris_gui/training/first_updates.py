"""The first updates of a run, one by one. They are where learning can be seen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.training.evaluator import EVALUATED_ROWS, TRAIN_ERROR
from iris_gui.training.loop import TrainingLoop
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

MAX_UPDATES = 150
_MAX_WORK, _MAX_WEIGHTS = 500_000_000, 500_000


@dataclass(frozen=True, eq=False)
class UpdateRecording:
    """Entry n is after n updates, so entry 0 is the start. The epoch's last is the run's own."""

    epochs: Numbers
    """(entries,) How far into the first epoch."""
    weights: list[Floats]
    metrics: Numbers
    """(entries, metrics)"""
    rows: Indices
    """(entries,) The row that the next update learns from; the first, if it is a batch."""


@dataclass(frozen=True, eq=False)
class FirstUpdates:
    """They are replayed from the start when wanted, so looking never changes a run's numbers."""

    split: Split
    settings: Settings
    state: Floats

    @cached_property
    def recording(self) -> UpdateRecording:
        stack = TrainingLoop(self.split, self.settings, self.state, [self.settings.rate])
        order, size, weight_count = stack.order(), stack.batch, self.state[0].size
        work = weight_count * (min(len(self.split.dataset.rows), 2 * EVALUATED_ROWS) + 3 * size)
        count = min(
            stack.updates_per_epoch - 1,
            MAX_UPDATES,
            _MAX_WORK // work,
            _MAX_WEIGHTS // weight_count,
        )
        weights, metrics = [self.state[0]], [stack.evaluate()[:, 0]]
        for update in range(count):
            stack.learn(order[update * size : (update + 1) * size])
            measured, state = stack.evaluate()[:, 0], stack.state()
            if not (np.isfinite(measured[TRAIN_ERROR]) and np.isfinite(state).all()):
                break
            weights.append(state[0].copy())
            metrics.append(measured)
        done = np.arange(len(weights))
        rows = self.split.train_rows[order[done * size]]
        return UpdateRecording(done / stack.updates_per_epoch, weights, np.array(metrics), rows)
