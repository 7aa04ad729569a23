"""One run of training, with its history, and the job that carries it further."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.network.layout import Network
from iris_gui.notes import Problem, ProblemError
from iris_gui.training.evaluator import TRAIN_ERROR, VALIDATION_ERROR
from iris_gui.training.first_updates import FirstUpdates
from iris_gui.training.loop import TrainingLoop, initial_state
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

EPOCH = -1
"""A curve's last column. The others are the evaluator's metrics."""
CURVE_DENSITY = 512
CHECKPOINT_BYTES = 4 << 20
"""The weights kept each time the number of epochs doubles take about this much memory."""
THRESHOLD_RANGE = (1e-6, 1 - 1e-6)
_UPDATES_PER_REPORT = 1_000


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
    states: tuple[Floats, ...] | Floats = field(repr=False)
    """For each checkpoint, what Learner calls its state."""
    first_updates: FirstUpdates = field(repr=False)
    diverged: bool = False
    edited_at: int | None = None
    best_epoch: int | None = None
    """With `keep_best`: where the validation error has been least."""
    threshold: float | None = None
    """The user's own, between two classes."""
    is_warm_started: bool = False
    """Whether it went on learning after rows were added, so that no fresh run would end alike."""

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

    def weights_at(self, index: int, update: int = 0) -> Floats:
        """(members, weight_count) At a checkpoint, and this many updates into the next epoch."""
        if not update:
            return np.asarray(self.states[index][0])
        if not index:
            return self.first_updates.recording.weights[update]
        loop = self.loop_at(index)
        loop.learn(loop.order()[: update * loop.batch])
        return np.asarray(loop.state()[0])

    def index_at(self, epoch: float) -> int:
        """The index of the last checkpoint at or before `epoch`."""
        return max(0, bisect_right(self.checkpoint_epochs, epoch) - 1)

    def curve_to(self, epoch: float) -> Numbers:
        return self.curve[: np.searchsorted(self.curve[:, EPOCH], epoch, side="right")]

    def loop_at(self, index: int) -> TrainingLoop:
        state, epoch = self.states[index], self.checkpoint_epochs[index]
        return TrainingLoop(self.split, self.settings, state, [self.settings.rate], epoch)


def start_run(split: Split, settings: Settings, weights: Floats | None = None) -> Run:
    """An untrained run, from the seed's starting weights unless others are given."""
    state = initial_state(split, settings, [settings.seed])
    if weights is not None:
        state[0] = np.reshape(weights, state[0].shape)
    curve = _curve_point(TrainingLoop(split, settings, state, [settings.rate]))
    first_updates = FirstUpdates(split, settings, state)
    return Run(split, settings, settings.epochs, curve, (0,), (state,), first_updates)


def train(run: Run, until: int | None = None) -> Job[Run]:
    """Train to `target_epochs`, or to an earlier epoch. Each evaluated one is a partial result."""
    first, last = run.epoch, run.target_epochs if until is None else until
    yield from scale_progress(run.split.train.cache(), 0, 0)
    loop = run.loop_at(-1)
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
        yield Progress(done, run)
    return replace(run, states=np.array(run.states))  # one array is smaller than many


def with_weights(run: Run, index: int, weights: Floats) -> Run:
    """The run as far as a checkpoint, with its (members, weight_count) weights replaced there."""
    index %= len(run.checkpoint_epochs)
    epoch, state = run.checkpoint_epochs[index], run.states[index].copy()
    with np.errstate(over="ignore"):
        state[0] = weights
    point = _curve_point(TrainingLoop(run.split, run.settings, state, [run.settings.rate], epoch))
    if not _is_finite(state, point):
        raise ProblemError(Problem.WEIGHT_OVERFLOWS)
    return replace(
        run,
        target_epochs=run.target_epochs
        if epoch < run.target_epochs
        else epoch + run.settings.epochs,  # to learn on from here
        curve=np.concatenate([run.curve_to(epoch)[:-1], point]),
        checkpoint_epochs=run.checkpoint_epochs[: index + 1],
        states=(*run.states[:index], state),
        first_updates=run.first_updates if epoch else FirstUpdates(run.split, run.settings, state),
        diverged=False,
        edited_at=epoch,
        best_epoch=None,
    )


def is_on_grid(epoch: int, density: int) -> bool:
    """Every early epoch, then about `density` for each doubling: history grows as a logarithm."""
    return epoch % (1 << max(0, epoch.bit_length() - density.bit_length())) == 0


def may_be_best(epoch: int, target_epochs: int) -> bool:
    """Only epochs that are always measured compete, so that a pause leaves no trace."""
    return epoch == target_epochs or is_on_grid(epoch, CURVE_DENSITY)


def _append_epoch(run: Run, state: Floats, point: Numbers) -> Run:
    """With one more epoch. The previous end stays only if it would have without a pause."""
    epoch, best = int(point[0, EPOCH]), run.best_epoch
    if run.settings.keep_best and may_be_best(epoch, run.target_epochs):
        least = np.inf if best is None else run.curve_to(best)[-1, VALIDATION_ERROR]
        best = epoch if point[0, VALIDATION_ERROR] < least else best
    special = (best, run.edited_at)
    density = min(CURVE_DENSITY, max(1, CHECKPOINT_BYTES // state.nbytes))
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


def _curve_point(loop: TrainingLoop) -> Numbers:
    return np.array([[*loop.evaluate()[:, 0].tolist(), loop.epoch]])


def _is_finite(state: Floats, point: Numbers) -> bool:
    return bool(np.isfinite(point[0, TRAIN_ERROR]) and np.isfinite(state).all())
