"""Seed sweep: trains the same settings from many random initialisations."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.analysis.experiments.run_batch import (
    RunBatch,
    offset_seed,
    partition_runs,
    usable_cores,
)
from iris_gui.analysis.experiments.subsampling import Subsample, plan_subsample, sample_split
from iris_gui.arrays import Mask, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.parallel.processes import map_processes
from iris_gui.tasks.task import Task
from iris_gui.training.settings import Settings, check_range
from iris_gui.training.splitting.split import Split

MAX_STARTS = 100_000
_PROVISIONAL_SCORES = 20


@dataclass(frozen=True, eq=False)
class SeedSweep:
    """The test score of each seed, out of `total` test rows."""

    scores: list[float]
    """For the seeds S, S + 1, and so on: the count correct, or a regression's error."""
    total: int
    epoch: int
    """Less than the settings' epochs while the latest scores are provisional."""
    subsample: Subsample | None = None

    def beats_median(self, task: Task) -> Mask:
        """(seeds,) Choosing one of these for its test score would make that score optimistic."""
        gains = np.array(self.scores) - np.median(self.scores)
        return np.asarray(gains > 0 if task.greater_is_better else gains < 0)


def sweep_seeds(
    split: Split, settings: Settings, count: int, all_rows: bool = False
) -> Job[SeedSweep]:
    """Train and test `count` consecutive seeds: on a sample of a large table, unless `all_rows`."""
    check_range("count", count, 1, MAX_STARTS)
    subsample = None if all_rows else starts_subsample(split, settings, count)
    split = sample_split(split, subsample)
    yield from scale_progress(split.train.cache(), 0, 0)
    stacks = partition_runs(count, split, settings)
    cores = usable_cores(split.dataset, settings)
    # Stacks that all train at once show provisional scores on the way. Otherwise each as it ends.
    reports = _PROVISIONAL_SCORES if len(stacks) <= cores else 1
    work = partial(_train_batch, split, settings, stacks, reports)

    def join(parts: list[SeedSweep]) -> SeedSweep:
        scores = [score for part in parts for score in part.scores]
        return SeedSweep(scores, parts[0].total, min(part.epoch for part in parts), subsample)

    return (yield from map_processes(work, len(stacks), cores, join))


def starts_subsample(split: Split, settings: Settings, count: int) -> Subsample | None:
    """Size the sweep's sample of the training rows. None means all of them."""
    return plan_subsample(split.dataset, settings, len(split.train_rows), count)


def _train_batch(
    split: Split, settings: Settings, stacks: list[range], reports: int, index: int
) -> Job[SeedSweep]:
    seeds = [offset_seed(settings, run) for run in stacks[index]]
    batch = RunBatch(split, settings, seeds, [settings.rate] * len(seeds))
    report_epochs = frozenset(settings.epochs * report // reports for report in range(1, reports))

    def current_scores() -> SeedSweep:
        total, loop = len(split.test_rows), batch.loop
        return SeedSweep(loop.task.run_scores(_test_skills(batch), total), total, loop.epoch)

    for done, is_reported in batch.train(report_epochs):
        yield Progress(done, current_scores() if is_reported else None)
    return current_scores()


def _test_skills(batch: RunBatch) -> Numbers:
    targets, sums, start = batch.loop.split.test.targets, np.zeros(1), 0
    for predictions in batch.test_predictions():
        block_targets = targets[start : (start := start + predictions.shape[1])]
        sums = sums + batch.loop.task.row_skills(predictions, block_targets).sum(axis=1)
    return sums / len(targets)
