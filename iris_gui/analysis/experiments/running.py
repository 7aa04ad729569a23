"""Runs any experiment by name, and records what its outcome was computed from."""

from functools import partial
from typing import cast

from iris_gui.analysis.experiments.cross_validation import cross_validate
from iris_gui.analysis.experiments.importance import permutation_importance
from iris_gui.analysis.experiments.rate_sweep import sweep_rates
from iris_gui.analysis.experiments.record import (
    Experiment,
    ExperimentName,
    Outcome,
    manual_threshold,
    plan_training,
    split_checksum,
    weights_checksum,
)
from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.jobs import Job, Progress, map_progress
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot


def run_experiment(
    name: ExperimentName, size: int, snapshot: Snapshot, settings: Settings, all_rows: bool = False
) -> Job[Experiment]:
    """Run an experiment with `size` folds or starts. Partial results are Experiments too.

    The sweeps use the snapshot's split, which must be the one that `settings` give. A large table
    is sampled, unless `all_rows`.
    """
    run, split = snapshot.run, snapshot.split
    settings, epochs, threshold = plan_training(name, run, settings)
    job: Job[Outcome]
    if name is ExperimentName.IMPORTANCE:
        settings, epochs, threshold = run.settings, run.settings.epochs, manual_threshold(run)
        job = permutation_importance(snapshot.model, split, all_rows)
    elif name is ExperimentName.FOLDS:
        job = cross_validate(
            split.dataset, settings, size, epochs=epochs, threshold=threshold, all_rows=all_rows
        )
    elif name is ExperimentName.STARTS:
        job = sweep_seeds(split, settings, size, all_rows)
    else:
        job = sweep_rates(split, settings, all_rows)
    record = partial(
        Experiment,
        name,
        split.dataset,
        settings,
        weights_checksum=weights_checksum(snapshot) if name is ExperimentName.IMPORTANCE else None,
        split_checksum=None if name is ExperimentName.FOLDS else split_checksum(split),
        trained_epochs=None if epochs == settings.epochs else epochs,
        threshold=threshold,
    )

    def with_record(progress: Progress) -> Progress:
        so_far = cast(Outcome | None, progress.partial)
        return Progress(progress.done, record(so_far) if so_far else None)

    return record((yield from map_progress(cast(Job[Outcome], job), with_record)))
