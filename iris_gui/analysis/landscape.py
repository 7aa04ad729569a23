"""The loss landscape: training error over two weights, with all the others fixed."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iris_gui.analysis.experiments.rates import Pace
from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.network.layout import Network
from iris_gui.network.learner import Learner, Runs
from iris_gui.tasks.task import Task
from iris_gui.training.run import Run

MOST_WEIGHTS = 30_000
"""Every point of the landscape is a whole network."""
ROLLED_STEPS, _LAST_STEPS, _MOST_TURNS = 30, 4, 3
_FEWEST_ROWS, _MOST_ROWS, _FEWEST_SIDE, _MOST_SIDE = 60, 200, 9, 32
_WORK, _WORK_OF_A_UNIT = 12_000_000, 20
_RATES = np.array([first * 10.0**power for power in range(-3, 4) for first in (1, 2, 5)])
_TOO_SMALL_BY = 3
"""Steps along `_RATES`. Three make a factor of ten."""
_CLEARLY = 0.01
"""A rate is bad if its decrease in error is this fraction short of the good rate's."""

Pair = tuple[int, int]
"""The positions of two weights among a network's."""


class Roll(NamedTuple):
    """The path of gradient descent on a pair of weights at one learning rate."""

    pace: Pace
    rate: float
    path: Numbers
    """(steps, 2)"""
    errors: Numbers


@dataclass(frozen=True, eq=False)
class Landscape:
    """The training error as a function of one pair of weights."""

    network: Network
    task: Task
    inputs: Floats
    ideal: Floats
    weights: Floats
    """(weight_count,) of one network."""
    pair: Pair
    reach: float
    """Both weights run from minus this to this."""

    @cached_property
    def heights(self) -> Numbers:
        """(lines, points) The error at each cell's centre, from the bottom line up."""
        points = _WORK / (len(self.inputs) * _work_of_row(self.network))
        side = int(np.clip(np.sqrt(points), _FEWEST_SIDE, _MOST_SIDE))
        middles = self.reach * (2 * (np.arange(side) + 0.5) / side - 1)
        places = np.stack(np.meshgrid(middles, middles), axis=-1)
        return self.errors_at(places.reshape(-1, 2)).reshape(side, side)

    def errors_at(self, places: Numbers) -> Numbers:
        """Return the error at each of (places, 2) weight pairs, in one forward pass."""
        return self._errors(Runs(self.network, self._weights_at(places)))

    def rolls(self, start: Numbers) -> list[Roll]:
        """Descend on the two weights alone at a good rate, and one too small and too large."""
        paths, errors = self._roll_at_every_rate(start)
        steps = np.diff(paths, axis=0)
        with np.errstate(all="ignore"):  # the largest rates may throw the ball out of all bounds
            turns_back = ((steps[1:] * steps[:-1]).sum(axis=2) < 0).sum(axis=0)
        # Beyond the first rate that zigzags, a good landing is luck.
        calm = max(1, int(np.append(turns_back > _MOST_TURNS, True).argmax()))
        ends = errors[-_LAST_STEPS:].mean(axis=0)
        good = int(ends[:calm].argmin())
        is_worse = ends > ends[good] + _CLEARLY * (errors[0, 0] - ends[good])
        smaller = np.flatnonzero(is_worse[:good])
        larger = good + np.flatnonzero(is_worse[good:])
        chosen = {
            Pace.TOO_SLOW: np.minimum(smaller[-1:], max(0, good - _TOO_SMALL_BY)),
            Pace.GOOD: np.array([good]),
            Pace.TOO_HIGH: larger[:1],
        }
        return [
            Roll(pace, float(_RATES[i]), paths[:, i], errors[:, i])
            for pace, found in chosen.items()
            for i in found
        ]

    def _roll_at_every_rate(self, start: Numbers) -> tuple[Numbers, Numbers]:
        weights = self._weights_at(np.tile(start, (len(_RATES), 1)))
        rates = np.zeros_like(weights)
        rates[:, self.pair] = _RATES[:, None]
        learner = Learner(self.network, weights[None], rates, None, "descent", 0)
        rows = len(self.inputs)
        batch = self.inputs.T, self.ideal.T[None], np.array(1 / rows, weights.dtype)
        paths, errors = [], []
        for _ in range(ROLLED_STEPS + 1):
            paths.append(learner.state()[0][:, self.pair])
            errors.append(self._errors(learner.runs))
            learner.learn([batch], rows)
        return np.nan_to_num(np.array(paths, float)), np.array(errors)

    def _weights_at(self, places: Numbers) -> Floats:
        weights = np.tile(self.weights.astype(self.inputs.dtype), (len(places), 1))
        weights[:, self.pair] = places
        return weights

    def _errors(self, runs: Runs) -> Numbers:
        with np.errstate(all="ignore"):
            errors = self.task.loss(runs.outputs(self.inputs), self.ideal).mean(axis=1, dtype=float)
        return np.asarray(np.nan_to_num(errors, nan=1e30, posinf=1e30))


def landscape_of(run: Run, weights: Floats, pair: Pair, reach: float) -> Landscape:
    """Build the landscape on the training rows: all of them, or an even sample."""
    split, task = run.split, run.split.task(run.settings)
    most = _WORK // (_MOST_SIDE**2 * _work_of_row(run.network))
    rows = sample_positions(len(split.train_rows), int(np.clip(most, _FEWEST_ROWS, _MOST_ROWS)))
    inputs = split.train.inputs(rows).astype(np.float32)
    ideal = np.asfortranarray(task.ideal(split.train.targets[rows]), np.float32)
    return Landscape(run.network, task, inputs, ideal, np.clip(weights, -1e30, 1e30), pair, reach)


def trail(run: Run, member: int, pair: Pair, moment: float) -> Numbers:
    """Return (checkpoints, 2): the pair's values from the start of the run up to `epoch`."""
    weights = [state[0] for state in run.states[: run.index_at(moment) + 1]]
    if run.epoch:
        recording = run.first_updates.recording
        weights[:1] = recording.weights[: np.searchsorted(recording.epochs, moment, side="right")]
    first, second = pair
    return np.array([(each[member, first], each[member, second]) for each in weights], float)


def opening_pair(run: Run, features: tuple[int, ...]) -> Pair:
    """Return the weights from these features into the first unit, or from one and the bias."""
    positions = run.network.matrices(np.arange(run.network.weight_count, dtype=float))[0]
    inputs = [int(np.argmax(run.split.encoder.feature == feature)) for feature in features]
    first, second = positions[[*inputs, -1][:2], 0]
    return int(first), int(second)


def _work_of_row(network: Network) -> int:
    return network.weight_count + _WORK_OF_A_UNIT * sum(network.sizes[1:])
