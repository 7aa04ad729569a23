"""A run's initial weights: random, scaled by the column gates, and holding a linear model.

The linear model needs no layer of its own. As relu(s) - relu(-s) = s, a pair of units in each
hidden layer carries one of its sums to the output unchanged. Those weights are frozen, the rest of
the last layer starts at zero, and so the network learns only what the linear model leaves.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Floats, Mask, Numbers, sample_positions
from iris_gui.jobs import run_to_end
from iris_gui.network.layout import Network
from iris_gui.network.optimisers import UPDATE_RULES
from iris_gui.training.gates import has_gates, initial_gates
from iris_gui.training.linear_model import fit_linear_models, rows_to_fit, standard_deviations
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

UNITS_PER_OUTPUT = 3
"""A hidden layer needs so many for a linear start: two to carry it, and some left to learn."""
_MAX_LINEAR_INPUTS = 400
"""Fitting more would take longer than training the network."""
_MIN_OUTPUT_RATE = 0.01


class _Start(NamedTuple):
    """What a split's training rows say about where to start, whatever the seed."""

    gates: Numbers
    """(members, inputs)"""
    coefficients: Numbers | None = None
    """(members, inputs + 1, outputs) Each member's linear model, fitted to its own rows."""
    output_rate: float = 1.0
    """The factor on the last layer's learning rate. Small residuals call for small steps."""


_starts = WeakKeyDictionary[Split, dict[tuple[object, ...], _Start]]()


def linear_units(split: Split, settings: Settings) -> int:
    """How many of each hidden layer's first units carry a linear model; 0 if there is none."""
    task = split.task(settings)
    has_linear_start = (
        settings.linear_start
        and settings.standardise
        and (split.encoder.projection or split.encoder.is_plain.sum() <= _MAX_LINEAR_INPUTS)
        and settings.activation == "relu"
        and min(settings.hidden, default=0) >= UNITS_PER_OUTPUT * task.output_count
        and task.output_activation != "sigmoid"
        and split.validation_folds(settings) is not None
    )
    return 2 * task.output_count if has_linear_start else 0


def frozen_weights(split: Split, settings: Settings) -> Mask:
    """(weight_count,) Those that hold the linear model."""
    return _frozen_weights(split.network(settings), linear_units(split, settings))


@lru_cache(maxsize=8)
def _frozen_weights(network: Network, units: int) -> Mask:
    frozen = np.zeros(network.weight_count)
    *hidden, last = network.matrices(frozen)
    last[:units] = 1
    for matrix in hidden:
        matrix[:, :units] = 1
    return frozen > 0


def rate_factors(split: Split, settings: Settings) -> Numbers:
    """(weight_count,) Each weight's learning rate, as a fraction of the setting."""
    factors = (~frozen_weights(split, settings)).astype(float)
    if linear_units(split, settings):
        split.network(settings).matrices(factors)[-1] *= _start(split, settings).output_rate
    return factors


def initial_state(split: Split, settings: Settings, seeds: Sequence[int]) -> Floats:
    """The state that Learner takes, for an ensemble from each seed."""
    network, start = split.network(settings), _start(split, settings)
    weights = []
    for seed in seeds:
        for member in range(split.network_count(settings)):
            own = network.initial_weights(settings.start, [seed, member] if member else seed)
            network.matrices(own)[0][:-1] *= start.gates[member, :, None]
            if start.coefficients is not None:
                _insert_linear_model(network, own, start.coefficients[member])
            weights.append(own)
    shape = (1 + UPDATE_RULES[settings.optimiser].slot_count, len(weights), network.weight_count)
    state = np.zeros(shape, settings.precision)
    state[0] = weights
    return state


def _insert_linear_model(network: Network, weights: Floats, coefficients: Numbers) -> None:
    first, *middle, last = network.matrices(weights)
    outputs = coefficients.shape[1]
    first[:, : 2 * outputs] = np.hstack([coefficients, -coefficients])
    for matrix in middle:
        matrix[:, : 2 * outputs] = np.eye(len(matrix), 2 * outputs)
    last[...] = 0
    last[: 2 * outputs] = np.vstack([np.eye(outputs), -np.eye(outputs)])


def _start(split: Split, settings: Settings) -> _Start:
    is_linear, starts = linear_units(split, settings) > 0, _starts.setdefault(split, {})
    key = (settings.members, settings.keep_best, has_gates(split, settings), is_linear)
    if key not in starts:
        gates = initial_gates(split, settings)
        starts[key] = _linear_start(split, settings, gates) if is_linear else _Start(gates)
    return starts[key]


def _linear_start(split: Split, settings: Settings, gates: Numbers) -> _Start:
    encoder, task = split.encoder, split.task(settings)
    used = encoder.is_plain if encoder.projection is None else np.ones(encoder.width, bool)
    positions = sample_positions(len(split.train_rows), rows_to_fit(int(used.sum())))
    inputs = split.train.inputs(positions)[:, :-1][:, used].astype(float)
    scalings = [gates[:, used] / standard_deviations(inputs)]
    if encoder.projection:  # the penalty may suit the components better with the whitening undone
        scalings.append(gates / encoder.projection.gains)
    targets = split.train.targets[positions]
    held_out = ~split.learns(settings, positions, np.arange(len(gates))[:, None])
    fits = [run_to_end(fit_linear_models(inputs, s, targets, held_out, task)) for s in scalings]
    models = min(fits, key=lambda fit: fit.validation_loss)
    coefficients = np.zeros((len(gates), encoder.width + 1, task.output_count))
    coefficients[:, np.append(used, True)] = models.coefficients
    if task.output_activation == "softmax":
        return _Start(gates, coefficients)
    residual_std = math.sqrt(2 * models.validation_loss)
    return _Start(gates, coefficients, min(1.0, max(_MIN_OUTPUT_RATE, residual_std)))
