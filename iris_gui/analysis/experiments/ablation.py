"""The score without the columns that may be leaks: the same training, on the same rows."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.analysis.experiments.record import intended_epochs
from iris_gui.jobs import Job, scale_progress
from iris_gui.tasks.task import Score
from iris_gui.training.run import Run, start_run, train
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot, take_snapshot
from iris_gui.training.splitting.screening import without_suspects
from iris_gui.training.splitting.split import Split, make_split


class AblationKey(NamedTuple):
    """All that an ablation is computed from. It is a model's own only while these are equal."""

    split: Split
    settings: Settings
    epochs: int
    threshold: float | None


@dataclass(frozen=True, eq=False)
class Ablation:
    """How a network does without the suspected columns."""

    key: AblationKey
    score: Score
    snapshot: Snapshot | None
    """None if no column is left. `score` is then that of the baseline."""


_trained = WeakKeyDictionary[Split, tuple[object, Run]]()
"""The latest run without each split's suspected columns. A new threshold needs no training."""


def ablation_key(snapshot: Snapshot) -> AblationKey | None:
    """Return None if no column is suspected, or if no fresh training would match this model."""
    run = snapshot.run
    is_fresh = run.edited_at is None and not run.is_warm_started
    is_result = snapshot.is_finished_result and snapshot.is_trained
    if not (snapshot.dataset.suspected_columns and is_fresh and is_result):
        return None
    return AblationKey(run.split, run.settings, intended_epochs(run), run.threshold)


def ablate_leaks(snapshot: Snapshot) -> Job[Ablation | None]:
    """Train and test without the suspected columns, wherever `ablation_key` allows it."""
    if (key := ablation_key(snapshot)) is None:
        return None
    split, dataset, task = key.split, snapshot.dataset, snapshot.model.task
    if len(dataset.suspected_columns) == len(dataset.features):
        guesses = np.full(len(snapshot.test_rows), task.baseline_prediction())
        score = task.score(None, guesses, snapshot.test_targets, snapshot.score.sampling)
        return Ablation(key, score, None)
    made_with, run = _trained.get(split, (None, None))
    if run is None or made_with != (key.settings, key.epochs):
        job = make_split(without_suspects(dataset), split.train_rows, split.test_rows, key.settings)
        run = start_run((yield from scale_progress(job, 0, 0.1)), key.settings)
        run = yield from scale_progress(train(replace(run, target_epochs=key.epochs)), 0.1, 1)
        _trained[split] = (key.settings, key.epochs), run
    without = take_snapshot(replace(run, threshold=key.threshold))
    return Ablation(key, without.score, without)
