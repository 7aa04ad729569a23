"""One run of training, with its history, and the job that carries it further."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from iris_gui.jobs import Job, Progress
from iris_gui.learning.activations import Floats
from iris_gui.learning.exercise import Exercise
from iris_gui.learning.network import Network
from iris_gui.learning.settings import Settings
from iris_gui.learning.stack import Stack, starting_state
from iris_gui.tables.table import Numbers

EPOCH, TRAIN_ERROR, TEST_ERROR, TRAIN_ACCURACY, TEST_ACCURACY = range(5)
CURVE_DENSITY = 512
_UPDATES_PER_REPORT = 1_000
TIMELINE_BYTES = 4 << 20
"""The weights kept each time the number of epochs doubles take about this much memory."""


@dataclass(frozen=True, eq=False)
class Run:
    exercise: Exercise
    settings: Settings
    goal: int
    """The epoch that training is to reach."""
    curve: Numbers = field(repr=False)
    """(measured epochs, 5), with the columns named above."""
    epochs: tuple[int, ...] = field(repr=False)
    """The epochs whose state is kept. The first is 0, and the last is where the run stands."""
    states: tuple[Floats, ...] | Floats = field(repr=False)
    """For each kept epoch, what Learner calls its state."""
    diverged: bool = False
    edited_at: int | None = None

    @property
    def epoch(self) -> int:
        return self.epochs[-1]

    @property
    def is_blank(self) -> bool:
        return self.epoch == 0 and self.edited_at is None

    @cached_property
    def network(self) -> Network:
        return self.exercise.network(self.settings)

    def index_at(self, epoch: int) -> int:
        """Of the last kept epoch at or before `epoch`."""
        return max(0, bisect_right(self.epochs, epoch) - 1)

    def curve_to(self, epoch: int) -> Numbers:
        return self.curve[: np.searchsorted(self.curve[:, EPOCH], epoch, side="right")]

    def stack_at(self, index: int) -> Stack:
        state, epoch = self.states[index], self.epochs[index]
        return Stack(self.exercise, self.settings, state, [self.settings.rate], epoch)


def start_run(exercise: Exercise, settings: Settings, weights: Floats | None = None) -> Run:
    """An untrained run, from the seed's starting weights unless others are given."""
    state = starting_state(exercise, settings, [settings.seed])
    if weights is not None:
        state[0] = np.ravel(weights)
    measured = Stack(exercise, settings, state, [settings.rate]).measure()
    return Run(exercise, settings, settings.epochs, _point(0, measured), (0,), (state,))


def train(run: Run, until: int | None = None) -> Job[Run]:
    """Train to the run's goal, or to an earlier epoch. Each measured epoch is a partial result."""
    first, last = run.epoch, run.goal if until is None else until
    stack = run.stack_at(-1)
    kept_density = min(CURVE_DENSITY, max(1, TIMELINE_BYTES // run.states[0].nbytes))
    # Late in a long run few epochs are kept, but a watcher still needs frequent news.
    often = max(1, _UPDATES_PER_REPORT * stack.batch // len(run.exercise.train_rows))
    while stack.epoch < last:
        for share in stack.one_epoch():
            yield Progress((stack.epoch + share - first) / (last - first))
        done = (stack.epoch - first) / (last - first)
        if stack.epoch < last and stack.epoch % often and not is_kept(stack.epoch, CURVE_DENSITY):
            yield Progress(done)
            continue
        state, point = stack.learner.state.copy(), _point(stack.epoch, stack.measure())
        if not (np.isfinite(point[0, TRAIN_ERROR]) and np.isfinite(state).all()):
            return replace(run, diverged=True, goal=run.epoch)
        # The previous end stays only if it is one of the regular ones, so a pause leaves no trace.
        edited = run.epoch == run.edited_at
        keep = None if edited or is_kept(run.epoch, kept_density) else -1
        curve = run.curve if edited or is_kept(run.epoch, CURVE_DENSITY) else run.curve[:-1]
        epochs, states = (*run.epochs[:keep], stack.epoch), (*run.states[:keep], state)
        run = replace(run, curve=np.concatenate([curve, point]), epochs=epochs, states=states)
        yield Progress(done, run)
    return replace(run, states=np.array(run.states))  # one array is smaller than many


def with_weights(run: Run, index: int, layer: int, matrix: Floats) -> Run:
    """The run as far as a kept epoch, with one layer's weights replaced there."""
    epoch, state = run.epochs[index], run.states[index].copy()
    run.network.matrices(state[0])[layer][...] = matrix
    edited = replace(
        run,
        epochs=run.epochs[: index + 1],
        states=(*run.states[:index], state),
        diverged=False,
        edited_at=epoch,
    )
    point = _point(epoch, edited.stack_at(-1).measure())
    return replace(edited, curve=np.concatenate([run.curve_to(epoch)[:-1], point]))


def is_kept(epoch: int, density: int) -> bool:
    """Every early epoch, then about `density` for each doubling: history grows as a logarithm."""
    return epoch % (1 << max(0, epoch.bit_length() - density.bit_length())) == 0


def _point(epoch: int, measured: Numbers) -> Numbers:
    return np.array([[epoch, *measured[:, 0].tolist()]])
