"""Learning-rate sweep: trains many rates from one seed, and compares their validation error."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

import numpy as np

from iris_gui.analysis.diagnosis import first_epoch_overshot
from iris_gui.analysis.experiments.run_batch import RunBatch, partition_runs, usable_cores
from iris_gui.analysis.experiments.subsampling import Subsample, plan_subsample, sample_split
from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.notes import Problem, ProblemError
from iris_gui.parallel.processes import map_processes
from iris_gui.training.evaluator import TEST_ERROR, TRAIN_ERROR
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.forward import NO_BLOCK, latest_blocks
from iris_gui.training.splitting.groups import group_rows, hold_out
from iris_gui.training.splitting.split import Split, make_split

RATE_COUNT, RATE_POINTS, VALIDATION_FRACTION = 32, 60, 0.25
GOOD_WITHIN = 0.07
"""A good rate's decrease in error is within this fraction of the best decrease."""
MAX_OSCILLATION = 0.005


class RateVerdict(StrEnum):
    """How a learning rate did in a sweep."""

    TOO_SLOW = auto()
    GOOD = auto()
    TOO_HIGH = auto()


@dataclass(frozen=True, eq=False)
class RateSweep:
    """The validation curves of a learning-rate sweep, and the index of the recommended rate."""

    rates: Numbers
    epochs: Indices
    errors: Numbers
    """(epochs, rates) Validation error. NaN where not yet trained, or diverged."""
    validation_rows: int
    verdicts: tuple[RateVerdict, ...] = ()
    """Empty until every rate has finished."""
    best: int = 0
    subsample: Subsample | None = None


class _Curves(NamedTuple):
    """Training and validation errors of one stack, up to `epoch`."""

    training: Numbers
    errors: Numbers
    overshot: Mask
    epoch: int


def sweep_rates(split: Split, settings: Settings, all_rows: bool = False) -> Job[RateSweep]:
    """Sweep the rates on a validation split of the training rows. No test row is used.

    A large table's training rows are sampled first, unless `all_rows`.
    """
    subsample = None if all_rows else rates_subsample(split, settings)
    split = sample_split(split, subsample)
    rows, random = split.train_rows, np.random.default_rng(settings.split_seed)
    if split.in_time:
        rows = np.sort(rows)
        is_validation = latest_blocks(split.dataset, rows, VALIDATION_FRACTION) != NO_BLOCK
    else:
        is_validation = hold_out(group_rows(split.dataset, rows), VALIDATION_FRACTION, random)
    if not is_validation.any():
        raise ProblemError(Problem.TOO_FEW_TO_HOLD_OUT)
    # One member shows what a rate does, if it has everything to learn.
    settings = settings.with_changes(members=1, keep_best=False, linear_start=False)
    inner = yield from scale_progress(
        make_split(split.dataset, rows[~is_validation], rows[is_validation], settings), 0, 0
    )
    lowest = 1e-6 if settings.optimiser.startswith("adam") else 1e-4
    rates = np.array([float(f"{r:.2g}") for r in np.geomspace(lowest, lowest * 1e7, RATE_COUNT)])
    spaced = np.rint(np.linspace(0, 1, RATE_POINTS) ** 3 * settings.epochs).astype(int)
    epochs = np.union1d([1], spaced)
    stacks = partition_runs(RATE_COUNT, inner, settings)

    def concatenate(parts: list[_Curves]) -> RateSweep:
        errors = np.hstack([part.errors for part in parts])
        sweep = RateSweep(rates, epochs, errors, len(inner.test_rows), subsample=subsample)
        if errors.shape[1] < RATE_COUNT or any(part.epoch < settings.epochs for part in parts):
            untried = np.full((len(epochs), RATE_COUNT - errors.shape[1]), np.nan)
            return replace(sweep, errors=np.hstack([errors, untried]))
        training = np.hstack([part.training for part in parts])
        overshot = np.hstack([part.overshot for part in parts])
        verdicts, best = _classify_rates(errors, training, overshot)
        return replace(sweep, verdicts=verdicts, best=best)

    work = partial(_train_batch, inner, settings, epochs, [rates[part] for part in stacks])
    return (
        yield from map_processes(
            work, len(stacks), usable_cores(split.dataset, settings), concatenate
        )
    )


def rates_subsample(split: Split, settings: Settings) -> Subsample | None:
    """Size the sweep's sample of the training rows. None means all of them."""
    single = settings.with_changes(members=1, keep_best=True)  # it too is evaluated on the way
    return plan_subsample(split.dataset, single, len(split.train_rows), RATE_COUNT)


def _train_batch(
    split: Split, settings: Settings, epochs: Indices, stacks: list[Numbers], index: int
) -> Job[_Curves]:
    rates = stacks[index].tolist()
    batch = RunBatch(split, settings, [settings.seed] * len(rates), rates)
    loop, start = batch.loop, batch.final_weights()
    curves = np.full((2, len(epochs), len(rates)), np.nan)
    overshot = np.zeros(len(rates), bool)

    def measure() -> _Curves:
        at = np.searchsorted(epochs, loop.epoch)
        curves[:, at] = loop.evaluate()[[TRAIN_ERROR, TEST_ERROR]]
        return _Curves(curves[0].copy(), curves[1].copy(), overshot, loop.epoch)

    latest = measure()
    for done, is_reported in batch.train(frozenset(epochs.tolist())):
        if is_reported and loop.epoch == 1:
            overshot = first_epoch_overshot(start, batch.final_weights())
        if is_reported:
            latest = measure()
        yield Progress(done, latest if is_reported else None)
    return latest


def _classify_rates(
    errors: Numbers, training: Numbers, overshot: Mask
) -> tuple[tuple[RateVerdict, ...], int]:
    """Return each rate's verdict, and the index of the recommended rate.

    Good rates are the first unbroken stretch that ends about as low as any does.
    """
    errors, training = (np.clip(np.nan_to_num(x, nan=1e30), 0, 1e30) for x in (errors, training))
    # The last few points, and a rate's neighbours, count too: one lucky landing proves little.
    final = errors[-min(8, len(errors) - 1) :].mean(axis=0)
    padded = np.pad(final, 1, mode="edge")
    smooth = (padded[:-2] + 2 * final + padded[2:]) / 4
    good = final <= smooth.min() + GOOD_WITHIN * max(0.0, errors[0, 0] - smooth.min())
    low = int(good.argmax())
    # A rate that overshoots, or whose error keeps jumping, lands well only by luck.
    late = np.diff(training[len(training) // 3 :], axis=0)
    steady = np.maximum(late, 0).sum(axis=0) <= MAX_OSCILLATION * len(late) * training[0, 0]
    good &= steady & ~overshot
    end = low + max(1, int(np.append(good[low:], False).argmin()))
    verdicts = (
        [RateVerdict.TOO_SLOW] * low
        + [RateVerdict.GOOD] * (end - low)
        + [RateVerdict.TOO_HIGH] * (len(good) - end)
    )
    # The top of the stretch is close to diverging, so the advice comes from its lower part.
    return tuple(verdicts), low + int(smooth[low : low + max(1, (end - low) * 2 // 3)].argmin())
