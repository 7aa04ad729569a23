"""Learning-rate sweep: trains many rates from one seed, and compares their validation error."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

import numpy as np

from iris_gui.analysis.diagnosis import first_epoch_overshot
from iris_gui.analysis.experiments.many_runs import Contest, cores_for, stacks_of
from iris_gui.arrays import Indices, Marks, Numbers
from iris_gui.jobs import Job, Progress, portion
from iris_gui.notes import ProblemError
from iris_gui.notes.work import Problem
from iris_gui.parallel.sharing import side_by_side
from iris_gui.training.gauge import TEST_ERROR, TRAIN_ERROR
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.dealing import bundles_of, set_aside
from iris_gui.training.splitting.split import Split, split_on

RATE_COUNT, RATE_POINTS, HELD_OUT_SHARE = 32, 60, 0.25
GOOD_WITHIN = 0.07
"""A good rate's decrease in error is within this fraction of the best decrease."""
MOST_JUMPING = 0.005


class Pace(StrEnum):
    """How a learning rate did in a sweep."""

    TOO_SLOW = auto()
    GOOD = auto()
    TOO_HIGH = auto()


@dataclass(frozen=True, eq=False)
class Rates:
    """The validation curves of a learning-rate sweep, and the index of the recommended rate."""

    rates: Numbers
    epochs: Indices
    errors: Numbers
    """(epochs, rates) Validation error. NaN where not yet trained, or diverged."""
    held_out: int
    paces: tuple[Pace, ...] = ()
    """Empty until every rate has finished."""
    best: int = 0


class _Curves(NamedTuple):
    """Training and validation errors of one stack, up to `epoch`."""

    training: Numbers
    errors: Numbers
    overshot: Marks
    epoch: int


def try_rates(split: Split, settings: Settings) -> Job[Rates]:
    """Sweep the rates on a validation split of the training rows. No test row is used."""
    rows, random = split.train_rows, np.random.default_rng(settings.split_seed)
    aside = set_aside(bundles_of(split.dataset, rows), HELD_OUT_SHARE, random)
    if not aside.any():
        raise ProblemError(Problem.TOO_FEW_TO_HOLD_OUT)
    settings = settings.but(members=1, keep_best=False)  # one member shows what a rate does
    inner = yield from portion(split_on(split.dataset, rows[~aside], rows[aside], settings), 0, 0)
    lowest = 1e-6 if settings.optimiser.startswith("adam") else 1e-4
    rates = np.array([float(f"{r:.2g}") for r in np.geomspace(lowest, lowest * 1e7, RATE_COUNT)])
    spaced = np.rint(np.linspace(0, 1, RATE_POINTS) ** 3 * settings.epochs).astype(int)
    epochs = np.union1d([1], spaced)
    stacks = stacks_of(RATE_COUNT, inner, settings)

    def joined(parts: list[_Curves]) -> Rates:
        errors = np.hstack([part.errors for part in parts])
        if errors.shape[1] < RATE_COUNT or any(part.epoch < settings.epochs for part in parts):
            untried = np.full((len(epochs), RATE_COUNT - errors.shape[1]), np.nan)
            return Rates(rates, epochs, np.hstack([errors, untried]), len(inner.test_rows))
        training = np.hstack([part.training for part in parts])
        overshot = np.hstack([part.overshot for part in parts])
        verdict = _judge(errors, training, overshot)
        return Rates(rates, epochs, errors, len(inner.test_rows), *verdict)

    work = partial(_one_stack, inner, settings, epochs, [rates[part] for part in stacks])
    return (yield from side_by_side(work, len(stacks), cores_for(split.dataset, settings), joined))


def _one_stack(
    split: Split, settings: Settings, epochs: Indices, stacks: list[Numbers], index: int
) -> Job[_Curves]:
    rates = stacks[index].tolist()
    contest = Contest(split, settings, [settings.seed] * len(rates), rates)
    stack, start = contest.stack, contest.results()
    curves = np.full((2, len(epochs), len(rates)), np.nan)
    overshot = np.zeros(len(rates), bool)

    def measure() -> _Curves:
        at = np.searchsorted(epochs, stack.epoch)
        curves[:, at] = stack.measure()[[TRAIN_ERROR, TEST_ERROR]]
        return _Curves(curves[0].copy(), curves[1].copy(), overshot, stack.epoch)

    latest = measure()
    for done, is_marked in contest.train(frozenset(epochs.tolist())):
        if is_marked and stack.epoch == 1:
            overshot = first_epoch_overshot(start, contest.results())
        if is_marked:
            latest = measure()
        yield Progress(done, latest if is_marked else None)
    return latest


def _judge(errors: Numbers, training: Numbers, overshot: Marks) -> tuple[tuple[Pace, ...], int]:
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
    steady = np.maximum(late, 0).sum(axis=0) <= MOST_JUMPING * len(late) * training[0, 0]
    good &= steady & ~overshot
    end = low + max(1, int(np.append(good[low:], False).argmin()))
    paces = [Pace.TOO_SLOW] * low + [Pace.GOOD] * (end - low) + [Pace.TOO_HIGH] * (len(good) - end)
    # The top of the stretch is close to diverging, so the advice comes from its lower part.
    return tuple(paces), low + int(smooth[low : low + max(1, (end - low) * 2 // 3)].argmin())
