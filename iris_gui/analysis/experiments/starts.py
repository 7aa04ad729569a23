"""Seed sweep: trains the same settings from many random initialisations."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from iris_gui.analysis.experiments.many_runs import Contest, cores_for, seed_after, stacks_of
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.parallel.sharing import side_by_side
from iris_gui.training.settings import Settings, check_range
from iris_gui.training.splitting.split import Split

MAX_STARTS = 100_000
_PROVISIONAL_SCORES = 20


@dataclass(frozen=True, eq=False)
class Starts:
    """The test score of each seed, out of `total` test rows."""

    tallies: list[float]
    """For the seeds S, S + 1, and so on: the count correct, or a regression's error."""
    total: int
    epoch: int
    """Less than the settings' epochs while the latest scores are provisional."""


def try_starts(split: Split, settings: Settings, count: int) -> Job[Starts]:
    """Train and test `count` consecutive seeds."""
    check_range("count", count, 1, MAX_STARTS)
    stacks = stacks_of(count, split, settings)
    cores = cores_for(split.dataset, settings)
    # Stacks that all train at once show provisional scores on the way. Otherwise each as it ends.
    looks = _PROVISIONAL_SCORES if len(stacks) <= cores else 1
    work = partial(_one_stack, split, settings, stacks, looks)
    return (yield from side_by_side(work, len(stacks), cores, _joined))


def _one_stack(
    split: Split, settings: Settings, stacks: list[range], looks: int, index: int
) -> Job[Starts]:
    seeds = [seed_after(settings, run) for run in stacks[index]]
    contest = Contest(split, settings, seeds, [settings.rate] * len(seeds))
    marks = frozenset(settings.epochs * look // looks for look in range(1, looks))

    def scores() -> Starts:
        total, stack = len(split.test_rows), contest.stack
        return Starts(stack.task.tallies(_test_merits(contest), total), total, stack.epoch)

    for done, is_marked in contest.train(marks):
        yield Progress(done, scores() if is_marked else None)
    return scores()


def _joined(parts: list[Starts]) -> Starts:
    tallies = [tally for part in parts for tally in part.tallies]
    return Starts(tallies, parts[0].total, min(part.epoch for part in parts))


def _test_merits(contest: Contest) -> Numbers:
    targets, sums, start = contest.stack.split.test.targets, np.zeros(1), 0
    for predictions in contest.test_predictions():
        own = targets[start : (start := start + predictions.shape[1])]
        sums = sums + contest.stack.task.merits(predictions, own).sum(axis=1)
    return sums / len(targets)
