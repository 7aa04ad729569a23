"""One run of training, with its history, and the job that carries it further."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.network.layout import Network
from iris_gui.notes import Problem, ProblemError
from iris_gui.tasks.task import Task
from iris_gui.training.calibration import PREVIEW_ROWS, RESULT_ROWS, calibrate_task
from iris_gui.training.checkpoints import (
    MAX_DENSITY,
    Checkpoint,
    QuantisedWeights,
    can_keep_end_whole,
    grid_density,
    is_on_grid,
    is_whole,
    limit_bits,
    quantisation_bits,
    restore_state,
    restore_weights,
    weights_only,
)
from iris_gui.training.evaluator import TRAIN_ERROR, VALIDATION_ERROR
from iris_gui.training.first_updates import FirstUpdates
from iris_gui.training.loop import TrainingLoop
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split
from iris_gui.training.start import frozen_weights, initial_state

EPOCH = -1
"""A curve's last column. The others are the evaluator's metrics."""
CURVE_DENSITY = MAX_DENSITY
"""So that every checkpoint has its point on the curve."""
THRESHOLD_RANGE = (1e-6, 1 - 1e-6)
SERIES_BURN_IN = 0.15
"""As a fraction of the epochs."""
_UPDATES_PER_REPORT = 1_000

Calibrator = Callable[[Split, Settings, Floats, bool], Mapping[str, Any]]
"""From weights, and whether they are a run's final ones, to a task's calibrated parameters."""


class StoredCalibration(NamedTuple):
    """The calibrated parameters of a task at one checkpoint, as a project stored them."""

    epoch: int
    is_final: bool
    parameters: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Run:
    """An immutable training run: its settings, learning curves and checkpoints."""

    split: Split
    settings: Settings
    target_epochs: int
    """The epoch that training is to reach."""
    curve: Numbers = field(repr=False)
    """(evaluated epochs, metrics + 1)"""
    checkpoint_epochs: tuple[int, ...] = field(repr=False)
    """The epochs that have a checkpoint. The first is 0, and the last is where the run stands."""
    states: tuple[Checkpoint, ...] | Floats = field(repr=False)
    """The checkpoints, in the forms that checkpoints.py describes. Read them with `weights_at`."""
    first_updates: FirstUpdates = field(repr=False)
    diverged: bool = False
    edited_at: int | None = None
    best_epoch: int | None = None
    """With `keep_best`: where the validation error has been least."""
    threshold: float | None = None
    """The user's own, between two classes."""
    is_warm_started: bool = False
    """Whether it went on learning after rows were added, so that no fresh run would end alike."""
    optimiser_reset_at: int = 0
    """The latest epoch from which it trained on without the optimiser's earlier memory."""
    stored_calibration: StoredCalibration | None = field(default=None, compare=False)
    calibrator: Calibrator | None = None
    """For a run that an earlier release began: its rules, in place of the task's own."""

    def __post_init__(self) -> None:
        if self.threshold is not None:  # dragged to either end, it would leave only one answer
            low, high = THRESHOLD_RANGE
            object.__setattr__(self, "threshold", min(high, max(low, float(self.threshold))))

    @property
    def epoch(self) -> int:
        return self.checkpoint_epochs[-1]

    @property
    def is_blank(self) -> bool:
        return self.epoch == 0 and self.edited_at is None

    @property
    def is_finished(self) -> bool:
        return self.epoch == self.target_epochs

    @property
    def result_index(self) -> int:
        """The checkpoint that stands for the run: its best once it is over, else its latest."""
        has_best = self.is_finished and self.best_epoch is not None
        return self.index_at(self.best_epoch or 0) if has_best else len(self.checkpoint_epochs) - 1

    @cached_property
    def network(self) -> Network:
        return self.split.network(self.settings)

    @cached_property
    def updates_per_epoch(self) -> int:
        return self.split.updates_per_epoch(self.settings)

    @property
    def frozen(self) -> Mask:
        """(weight_count,) The weights of a linear start, which training never changes."""
        return frozen_weights(self.split, self.settings)

    def checkpoint(self, index: int) -> Checkpoint:
        """A quantised one gets its frozen weights back, from the last exact one before it."""
        checkpoint = self.states[index]
        if not isinstance(checkpoint, QuantisedWeights) or not self.frozen.any():
            return checkpoint
        return np.where(self.frozen, self._last_exact(index), checkpoint.weights())[None]

    def _last_exact(self, index: int) -> Floats:
        exact = (each for each in self.states[index::-1] if not isinstance(each, QuantisedWeights))
        return restore_weights(next(exact), self.split, self.settings)

    @cached_property
    def result_task(self) -> Task:
        """The task calibrated for the result, without the user's threshold."""
        index, stored = self.result_index, self.stored_calibration
        is_final = self.is_final(index)
        if stored and (stored.epoch, stored.is_final) == (self.checkpoint_epochs[index], is_final):
            return self.split.task(self.settings).with_parameters(stored.parameters)
        return self.calibrated_task(self.all_weights_at(index).astype(float), is_final)

    def calibrated_task(self, weights: Floats, is_final: bool) -> Task:
        """From all the networks' weights. Only final ones are worth calibrating on many rows."""
        split, settings = self.split, self.settings
        if self.calibrator:
            parameters = self.calibrator(split, settings, weights, is_final)
            return split.task(settings).with_parameters(parameters)
        max_rows = RESULT_ROWS if is_final else PREVIEW_ROWS
        return calibrate_task(split, settings, weights, None, max_rows)

    def is_final(self, index: int) -> bool:
        """Whether this checkpoint is the result, and no training is left to replace it."""
        return (self.is_finished or self.edited_at == self.epoch) and index == self.result_index

    def weights_at(self, index: int, update: int = 0) -> Floats:
        """(members, weight_count) At a checkpoint, and this many updates into the next epoch."""
        return self.all_weights_at(index, update)[: self.settings.members]

    def all_weights_at(self, index: int, update: int = 0) -> Floats:
        """(networks, weight_count) The same, with a series' validators after the members."""
        if not update:
            return restore_weights(self.checkpoint(index), self.split, self.settings)
        if not index:
            return self.first_updates.recording.weights[update]
        loop = self.loop_at(index)
        loop.learn(loop.order()[: update * loop.batch])
        return np.asarray(loop.state()[0])

    def weight_history(self, member: int, positions: Indices, end: int) -> list[Floats]:
        """A few of one member's weights, at each checkpoint after the start and before `end`."""
        flat = member * self.network.weight_count + positions
        history, exact = [], self.weights_at(0).take(flat)
        for each in self.states[1:end]:
            if isinstance(each, QuantisedWeights):
                history.append(np.where(self.frozen[positions], exact, each.take(flat)))
            else:
                exact = restore_weights(each, self.split, self.settings).take(flat)
                history.append(exact)
        return history

    def index_at(self, epoch: float) -> int:
        """The index of the last checkpoint at or before `epoch`."""
        return max(0, bisect_right(self.checkpoint_epochs, epoch) - 1)

    def curve_to(self, epoch: float) -> Numbers:
        return self.curve[: np.searchsorted(self.curve[:, EPOCH], epoch, side="right")]

    def loop_at(self, index: int) -> TrainingLoop:
        """A loop that trains on from a checkpoint; with a fresh optimiser unless that is whole."""
        split, settings = self.split, self.settings
        checkpoint, epoch = self.checkpoint(index), self.checkpoint_epochs[index]
        reset_at = min(epoch, self.optimiser_reset_at) if is_whole(checkpoint, settings) else epoch
        state = restore_state(checkpoint, split, settings)
        return TrainingLoop(split, settings, state, [settings.rate], epoch, reset_at)


def start_run(split: Split, settings: Settings, weights: Floats | None = None) -> Run:
    """An untrained run, from the seed's starting weights unless others are given."""
    state = initial_state(split, settings, [settings.seed])
    if weights is not None:
        state[0, : settings.members] = np.reshape(weights, (settings.members, -1))
    curve = _curve_point(TrainingLoop(split, settings, state, [settings.rate]))
    start: Checkpoint = state
    if quantisation_bits(state, settings, settings.epochs) is not None:
        is_random = weights is None and not frozen_weights(split, settings).any()
        start = None if is_random else weights_only(state)
    first_updates = FirstUpdates(split, settings, weights_only(start))
    return Run(split, settings, settings.epochs, curve, (0,), (start,), first_updates)


def train(run: Run, until: int | None = None) -> Job[Run]:
    """Train to `target_epochs`, or to an earlier epoch. Each evaluated one is a partial result."""
    first, last = run.epoch, run.target_epochs if until is None else until
    yield from scale_progress(run.split.train.cache(), 0, 0)
    loop = run.loop_at(-1)
    if run.epoch and not is_whole(run.states[-1], run.settings):
        loop.warm_up()
        run = replace(run, optimiser_reset_at=run.epoch)
    bits = quantisation_bits(loop.state(), run.settings, run.target_epochs)
    keeps_end = can_keep_end_whole(loop.state(), run.settings, run.target_epochs)
    if bits is not None:  # a longer run can afford fewer
        run = replace(run, states=tuple(limit_bits(each, bits) for each in run.states))
    # Late in a long run few epochs are kept, but a watcher still needs frequent news.
    report_every = max(1, _UPDATES_PER_REPORT // loop.updates_per_epoch)
    while loop.epoch < last:
        for fraction in loop.train_epoch():
            yield Progress((loop.epoch + fraction - first) / (last - first))
        done = (loop.epoch - first) / (last - first)
        if (
            loop.epoch < last
            and loop.epoch % report_every
            and not is_on_grid(loop.epoch, CURVE_DENSITY)
        ):
            yield Progress(done)
            continue
        state, point = loop.state(), _curve_point(loop)
        if not _is_finite(state, point):
            return replace(run, diverged=True, target_epochs=run.epoch)
        run = _append_epoch(run, state, point)
        if bits is not None:
            run = _compact(run, bits, keeps_end)
        yield Progress(done, run)
    if all(is_whole(each, run.settings) for each in run.states):
        return replace(run, states=np.array(run.states))  # one array is smaller than many
    return run


def with_weights(run: Run, index: int, weights: Floats) -> Run:
    """The run as far as a checkpoint, with its (members, weight_count) weights replaced there."""
    index %= len(run.checkpoint_epochs)
    epoch, before = run.checkpoint_epochs[index], run.checkpoint(index)
    state = restore_state(before, run.split, run.settings).copy()
    with np.errstate(over="ignore"):
        state[0, : len(weights)] = weights
    point = _curve_point(TrainingLoop(run.split, run.settings, state, [run.settings.rate], epoch))
    if not _is_finite(state, point):
        raise ProblemError(Problem.WEIGHT_OVERFLOWS)
    after = state if is_whole(before, run.settings) else weights_only(state)
    first_updates = run.first_updates
    if not epoch:
        first_updates = replace(first_updates, start=weights_only(after))
    is_over = epoch >= run.target_epochs  # then it needs more epochs, to learn on from here
    return replace(
        run,
        target_epochs=epoch + run.settings.epochs if is_over else run.target_epochs,
        curve=np.concatenate([run.curve_to(epoch)[:-1], point]),
        checkpoint_epochs=run.checkpoint_epochs[: index + 1],
        states=(*run.states[:index], after),
        first_updates=first_updates,
        diverged=False,
        edited_at=epoch,
        best_epoch=None,
        stored_calibration=None,
    )


def first_candidate_epoch(split: Split, settings: Settings) -> int:
    """The first epoch that early stopping may keep.

    A series' validators learn fewer and older rows than its members, and so go wrong sooner. Left
    to them, the members would often stop before they had learned anything.
    """
    return math.ceil(SERIES_BURN_IN * settings.epochs) if split.in_time else 1


def may_be_best(epoch: int, first: int, last: int) -> bool:
    """Only epochs that are always measured compete, so that a pause leaves no trace."""
    return epoch == last or (epoch >= first and is_on_grid(epoch, CURVE_DENSITY))


def _append_epoch(run: Run, state: Floats, point: Numbers) -> Run:
    """With one more epoch. The previous end stays only if it would have without a pause."""
    epoch, best = int(point[0, EPOCH]), run.best_epoch
    first = first_candidate_epoch(run.split, run.settings)
    if run.settings.keep_best and may_be_best(epoch, first, run.target_epochs):
        least = np.inf if best is None else run.curve_to(best)[-1, VALIDATION_ERROR]
        best = epoch if point[0, VALIDATION_ERROR] < least else best
    special = (best, run.edited_at)
    density = grid_density(state)
    epochs, states = list(run.checkpoint_epochs), list(run.states)
    for earlier in {run.epoch, run.best_epoch}:
        if earlier is not None and earlier not in special and not is_on_grid(earlier, density):
            index = epochs.index(earlier)
            del epochs[index], states[index]
    stays = run.epoch in special or is_on_grid(run.epoch, CURVE_DENSITY)
    curve = np.concatenate([run.curve if stays else run.curve[:-1], point])
    return replace(
        run,
        curve=curve,
        checkpoint_epochs=(*epochs, epoch),
        states=(*states, state),
        best_epoch=best,
    )


def _compact(run: Run, bits: int, keeps_end: bool) -> Run:
    """Quantise every checkpoint but the start, the result, an edit, and the one to train on from.

    Without `keeps_end`, the last one goes too where a cosine schedule ends, since training on from
    there is a warm restart.
    """
    settings = run.settings
    restarts = run.is_finished and settings.schedule == "cosine" and not run.epoch % settings.epochs
    exact = (0, run.edited_at, run.epoch if run.best_epoch is None else run.best_epoch)
    states = list(run.states)
    for index, each in enumerate(states if restarts and not keeps_end else states[:-1]):
        if isinstance(each, np.ndarray):
            if run.checkpoint_epochs[index] in exact:
                states[index] = weights_only(each)
            else:  # frozen weights can be large, and would coarsen their neighbours
                states[index] = QuantisedWeights.from_weights(each[0] * ~run.frozen, bits)
    return replace(run, states=tuple(states))


def _curve_point(loop: TrainingLoop) -> Numbers:
    return np.array([[*loop.evaluate()[:, 0].tolist(), loop.epoch]])


def _is_finite(state: Floats, point: Numbers) -> bool:
    return bool(np.isfinite(point[0, TRAIN_ERROR]) and np.isfinite(state).all())
