"""The first updates of a run, one by one. They are where learning can be seen."""

import weakref
from collections import deque
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.training.checkpoints import Checkpoint, restore_state
from iris_gui.training.evaluator import EVALUATED_ROWS, TRAIN_ERROR
from iris_gui.training.loop import TrainingLoop
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

MAX_UPDATES = 150
_MAX_WORK, _MAX_RECORDED_WEIGHTS = 500_000_000, 500_000
CACHED_RECORDINGS = 4
"""A recording can be as large as its run, so only those of the latest runs on screen are kept."""
_recorded: deque["weakref.ref[FirstUpdates]"] = deque()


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
    start: Checkpoint

    @cached_property
    def recording(self) -> UpdateRecording:
        _recorded.append(weakref.ref(self))
        if len(_recorded) > CACHED_RECORDINGS and (oldest := _recorded.popleft()()):
            vars(oldest).pop("recording", None)
        return self._record()

    def _record(self) -> UpdateRecording:
        start = restore_state(self.start, self.split, self.settings)
        loop = TrainingLoop(self.split, self.settings, start, [self.settings.rate])
        order, size, weight_count = loop.order(), loop.batch, start[0].size
        work = weight_count * (min(len(self.split.dataset.rows), 2 * EVALUATED_ROWS) + 3 * size)
        count = min(
            loop.updates_per_epoch - 1,
            MAX_UPDATES,
            _MAX_WORK // work,
            _MAX_RECORDED_WEIGHTS // weight_count,
        )
        weights, metrics = [start[0].copy()], [loop.evaluate()[:, 0]]
        for update in range(count):
            loop.learn(order[update * size : (update + 1) * size])
            measured, state = loop.evaluate()[:, 0], loop.state()
            if not (np.isfinite(measured[TRAIN_ERROR]) and np.isfinite(state).all()):
                break
            weights.append(state[0].copy())
            metrics.append(measured)
        done = np.arange(len(weights))
        rows = self.split.train_rows[order[done * size]]
        return UpdateRecording(done / loop.updates_per_epoch, weights, np.array(metrics), rows)
