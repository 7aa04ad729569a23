"""The loss landscape: training error over two weights, with all the others fixed."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iris_gui.analysis.experiments.rate_sweep import RateVerdict
from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.network.layout import Network
from iris_gui.network.learner import Learner, NetworkStack
from iris_gui.tasks.task import Task
from iris_gui.training.run import Run

MAX_WEIGHTS = 30_000
"""Every point of the landscape is a whole network."""
DESCENT_STEPS, _LAST_STEPS, _MAX_TURNS = 30, 4, 3
_MIN_ROWS, _MAX_ROWS, _MIN_RESOLUTION, _MAX_RESOLUTION = 60, 200, 9, 32
_WORK, _WORK_OF_A_UNIT = 12_000_000, 20
_RATES = np.array([first * 10.0**power for power in range(-3, 4) for first in (1, 2, 5)])
_TOO_SMALL_BY = 5
"""Steps along `_RATES`, of which three make a factor of ten. With fewer it all but arrives."""
_TOLERANCE = 0.01
"""A rate is bad if its decrease in error is this fraction short of the good rate's."""

WeightPair = tuple[int, int]
"""The positions of two weights among a network's."""


class DescentPath(NamedTuple):
    """The path of gradient descent on a pair of weights at one learning rate."""

    verdict: RateVerdict
    rate: float
    path: Numbers
    """(steps, 2)"""
    errors: Numbers


@dataclass(frozen=True, eq=False)
class LossLandscape:
    """The training error as a function of one pair of weights."""

    network: Network
    task: Task
    inputs: Floats
    encoded_targets: Floats
    weights: Floats
    """(weight_count,) of one network."""
    pair: WeightPair
    limit: float
    """Both weights run from minus this to this."""

    @cached_property
    def error_grid(self) -> Numbers:
        """(lines, points) The error at each cell's centre, from the bottom line up."""
        points = _WORK / (len(self.inputs) * _cost_per_row(self.network))
        side = int(np.clip(np.sqrt(points), _MIN_RESOLUTION, _MAX_RESOLUTION))
        middles = self.limit * (2 * (np.arange(side) + 0.5) / side - 1)
        places = np.stack(np.meshgrid(middles, middles), axis=-1)
        return self.errors_at(places.reshape(-1, 2)).reshape(side, side)

    def errors_at(self, places: Numbers) -> Numbers:
        """Return the error at each of (places, 2) weight pairs, in one forward pass."""
        return self._errors(NetworkStack(self.network, self._weights_at(places)))

    def descent_paths(self, start: Numbers) -> list[DescentPath]:
        """Descend on the two weights alone at a good rate, and one too small and too large."""
        paths, errors = self._descend_at_every_rate(start)
        steps = np.diff(paths, axis=0)
        with np.errstate(all="ignore"):  # the largest rates may throw the ball out of all bounds
            turns_back = ((steps[1:] * steps[:-1]).sum(axis=2) < 0).sum(axis=0)
        # Beyond the first rate that zigzags, a good landing is luck.
        stable_count = max(1, int(np.append(turns_back > _MAX_TURNS, True).argmax()))
        ends = errors[-_LAST_STEPS:].mean(axis=0)
        good = int(ends[:stable_count].argmin())
        is_worse = ends > ends[good] + _TOLERANCE * (errors[0, 0] - ends[good])
        smaller = np.flatnonzero(is_worse[:good])
        larger = good + np.flatnonzero(is_worse[good:])
        chosen = {
            RateVerdict.TOO_SLOW: np.minimum(smaller[-1:], max(0, good - _TOO_SMALL_BY)),
            RateVerdict.GOOD: np.array([good]),
            RateVerdict.TOO_HIGH: larger[:1],
        }
        return [
            DescentPath(verdict, float(_RATES[i]), paths[:, i], errors[:, i])
            for verdict, found in chosen.items()
            for i in found
        ]

    def _descend_at_every_rate(self, start: Numbers) -> tuple[Numbers, Numbers]:
        weights = self._weights_at(np.tile(start, (len(_RATES), 1)))
        rates = np.zeros_like(weights)
        rates[:, self.pair] = _RATES[:, None]
        learner = Learner(self.network, weights[None], rates, None, "descent", 0)
        rows = len(self.inputs)
        batch = self.inputs.T, self.encoded_targets.T[None], np.array(1 / rows, weights.dtype)
        paths, errors = [], []
        for _ in range(DESCENT_STEPS + 1):
            paths.append(learner.state()[0][:, self.pair])
            errors.append(self._errors(learner.networks))
            learner.learn([batch], rows)
        return np.nan_to_num(np.array(paths, float)), np.array(errors)

    def _weights_at(self, places: Numbers) -> Floats:
        weights = np.tile(self.weights.astype(self.inputs.dtype), (len(places), 1))
        weights[:, self.pair] = places
        return weights

    def _errors(self, networks: NetworkStack) -> Numbers:
        with np.errstate(all="ignore"):
            errors = self.task.loss(networks.outputs(self.inputs), self.encoded_targets).mean(
                axis=1, dtype=float
            )
        return np.asarray(np.nan_to_num(errors, nan=1e30, posinf=1e30))


def make_landscape(run: Run, weights: Floats, pair: WeightPair, limit: float) -> LossLandscape:
    """Build the landscape on the training rows: all of them, or an even sample."""
    split, task = run.split, run.split.task(run.settings)
    max_rows = _WORK // (_MAX_RESOLUTION**2 * _cost_per_row(run.network))
    rows = sample_positions(len(split.train_rows), int(np.clip(max_rows, _MIN_ROWS, _MAX_ROWS)))
    inputs = split.train.inputs(rows).astype(np.float32)
    encoded_targets = np.asfortranarray(task.encode_targets(split.train.targets[rows]), np.float32)
    return LossLandscape(
        run.network, task, inputs, encoded_targets, np.clip(weights, -1e30, 1e30), pair, limit
    )


def weight_trajectory(run: Run, member: int, pair: WeightPair, epoch: float) -> Numbers:
    """Return (checkpoints, 2): the pair's values from the start of the run up to `epoch`."""
    if run.epoch:
        recording = run.first_updates.recording
        first_epoch = recording.weights[: np.searchsorted(recording.epochs, epoch, side="right")]
    else:
        first_epoch = [run.weights_at(0)]
    positions = np.array(pair)
    later = run.weight_history(member, positions, run.index_at(epoch) + 1)
    return np.array([*(each[member, positions] for each in first_epoch), *later], float)


def default_pair(run: Run, features: tuple[int, ...]) -> WeightPair:
    """Return the weights from these features into one unit, or from one and the bias.

    That is the first unit, or of a softmax the last: iris's first class is linearly separable,
    so its slice is flat.
    """
    positions = run.network.matrices(np.arange(run.network.weight_count, dtype=float))[0]
    encoder = run.split.encoder  # where components stand in for the features, the first two
    inputs = [0, 1] if encoder.projection else encoder.first_input[list(features)].tolist()
    unit = -1 if run.network.layer_activation(0) == "softmax" else 0
    first, second = positions[[*inputs, -1][:2], unit]
    return int(first), int(second)


def _cost_per_row(network: Network) -> int:
    return network.weight_count + _WORK_OF_A_UNIT * sum(network.sizes[1:])
