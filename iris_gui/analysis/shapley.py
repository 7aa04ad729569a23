"""Shapley contributions: how far each feature moves a prediction from that for typical rows.

The values are interventional, as in the shap library: a feature outside a coalition takes its value
from a background row, and the results are averaged over the background. With few features, every
coalition is evaluated. Otherwise each background row gets its own random orders of the features,
each walked in both directions (antithetic permutation sampling). A walk leads from the background
row to the explained row, so the contributions add up exactly however few walks there are.

The first layer's sums are additive over the features. A coalition's sums therefore follow from the
previous coalition's by one addition, and only the later layers are evaluated again.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.network.activations import ACTIVATIONS
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.parallel.threads import core_count, map_threads
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

BACKGROUND_ROWS = 64
COALITIONS = 4096
"""Evaluated for one row, over all background rows; more if one walk each way needs more."""

_CANDIDATE_ROWS, _CANDIDATE_VALUES = 500, 500_000
_RANKING_ROWS, _RANKING_COALITIONS, _RANKING_VALUES = 32, 512, 100_000
_MAX_TERMS = 32_000_000
"""Features times background rows times units: a huge first layer gets fewer background rows."""
_BLOCK_VALUES = 100_000
"""The sums of one block of coalitions stay in the processor's cache."""

# Work is counted in multiplications. The costs of what is not one were found by timing.
_UNIT_COST, _FEATURE_COST, _QUICK_WORK = 60, 500_000, 500_000_000


class Explanation(NamedTuple):
    """`baseline + contributions.sum()` is the predicted number, or the predicted class's chance."""

    baseline: float
    """The mean of that figure over the background rows."""
    contributions: Numbers
    """(features,)"""


@dataclass(frozen=True, eq=False)
class Explanations:
    """An `Explanation` for each of many rows."""

    baselines: Numbers
    """(rows,)"""
    contributions: Numbers
    """(rows, features)"""


def background_rows(split: Split) -> Numbers:
    """Return typical training rows, (rows, features), as the table holds them.

    Kernel herding picks each row so that the energy distance between the picked rows and a sample
    of the training rows is least. So any first few are typical too. No weights are involved.
    """
    limit = np.clip(_CANDIDATE_VALUES // split.train.width, BACKGROUND_ROWS, _CANDIDATE_ROWS)
    positions = sample_positions(len(split.train_rows), int(limit))
    points = split.train.inputs(positions).astype(float)
    points -= points.mean(axis=0)
    squares = np.einsum("ij,ij->i", points, points)
    distances = np.sqrt(np.maximum(0, squares[:, None] + squares - 2 * points @ points.T))

    to_all, to_picked = distances.mean(axis=1), np.zeros(len(points))
    picked: list[int] = []
    for count in range(1, min(BACKGROUND_ROWS, len(points)) + 1):
        energy = count * to_all - to_picked
        energy[picked] = np.inf
        picked.append(int(energy.argmin()))
        to_picked += distances[picked[-1]]
    return split.dataset.values(split.train_rows[positions[picked]])


class _Background(NamedTuple):
    """The background rows as the network sees them. `units` spans the members' first layers."""

    outputs: Floats
    """(rows, outputs)"""
    inputs: Numbers
    """(rows, inputs + 1) Before any projection."""
    sums: Floats
    """(rows, units)"""


class _Changes:
    """What each feature adds to a background row's first sums, by taking the explained value.

    For a feature with one input that is a product, which is quicker to work out when it is wanted
    than to keep for thousands of features.
    """

    def __init__(self, differences: Floats, matrix: Floats, starts: Indices) -> None:
        """From (rows, inputs + 1), (inputs + 1, units), and each feature's first input."""
        self._differences, self._matrix, self._starts = differences, matrix, starts
        ends = np.append(starts[1:], len(matrix) - 1)
        several = np.flatnonzero(ends - starts > 1)
        self._places = np.full(len(starts), -1)
        self._places[several] = np.arange(len(several))
        self._kept = np.empty((len(several), len(differences), matrix.shape[1]), matrix.dtype)
        for kept, start, end in zip(self._kept, starts[several], ends[several], strict=True):
            np.dot(differences[:, start:end], matrix[start:end], out=kept)

    def take(self, features: Indices, rows: Indices) -> Floats:
        """Return a new (..., units), for features and background rows that broadcast."""
        features, rows = np.broadcast_arrays(features, rows)
        places = self._places[features]
        if (is_kept := places >= 0).all():
            return np.asarray(self._kept[places, rows])
        inputs = self._starts[features]
        changes: Floats = self._matrix[inputs]
        changes *= self._differences[rows, inputs, None]
        changes[is_kept] = self._kept[places[is_kept], rows[is_kept]]
        return changes


class Explainer:
    """Explains one model's predictions. The same row always gets the same figures.

    Making one costs nothing: what all rows share is worked out for the first of them.
    """

    def __init__(self, model: Model, background: Numbers, coalitions: int = COALITIONS) -> None:
        if model.schema.is_embedded:
            raise ProblemError(DatasetProblem.IMAGES_HAVE_NO_COLUMNS)
        self._model, self._features = model, len(background[0])
        units = len(model.weights) * model.network.sizes[1]
        self._rows = background[: max(1, _MAX_TERMS // (self._features * units))]
        per_row = coalitions // len(self._rows)
        self.is_exact = 2**self._features <= max(per_row, 2 * self._features)
        self._orders_per_row = max(1, per_row // (2 * self._features))
        # Sampling errs by far more than 32 bits do, and they take half the time.
        self._precision = "float64" if self.is_exact else "float32"

    @property
    def is_quick(self) -> bool:
        """Whether one row takes about 10 ms at most, so that the GUI thread can wait for it."""
        network, members = self._model.network, len(self._model.weights)
        later_weights = network.weight_count - math.prod(network.shapes[0])
        per_coalition = members * (later_weights + _UNIT_COST * sum(network.sizes[1:]))
        coalitions = 2 * self._orders_per_row * len(self._rows) * self._features
        return bool(coalitions * per_coalition + _FEATURE_COST * self._features <= _QUICK_WORK)

    def explain(self, values: Numbers) -> Explanation:
        """Explain one row of (features,), as a table holds it.

        A missing value takes part as missing. So in a column that is mostly blank, a blank is
        typical, and contributes next to nothing.
        """
        inputs = self._expand(values[None])
        outputs, (prediction,) = self._model.forward(self._model.encoder.project(inputs))
        with np.errstate(all="ignore"):
            starts = self._payoffs(self._background.outputs, prediction)
            end = float(self._payoffs(outputs, prediction)[0])
            method = self._enumerate if self.is_exact else self._sample
            differences = (inputs - self._background.inputs).astype(self._precision)
            changes = _Changes(differences, self._first_layer, self._model.encoder.first_input)
            contributions = method(changes, prediction, starts, end)
        return Explanation(float(starts.mean()), contributions)

    def explain_all(self, columns: Sequence[Numbers]) -> Job[Explanations]:
        """Explain every row, from one array of values for each feature."""
        count, step = len(columns[0]), core_count() * (8 if self.is_quick else 1)
        baselines, contributions = np.empty(count), np.empty((count, self._features))
        for start in range(0, count, step):
            rows = np.array([column[start : start + step] for column in columns]).T
            for row, each in enumerate(map_threads(self.explain, list(rows)), start):
                baselines[row], contributions[row] = each
            yield Progress(start / count)
        return Explanations(baselines, contributions)

    def _enumerate(
        self, changes: _Changes, prediction: float, starts: Numbers, end: float
    ) -> Numbers:
        """Shapley's formula, over every coalition."""
        background, (members, weights) = self._background, self._coalitions
        features, rows = np.arange(self._features)[:, None], np.arange(len(starts))
        by_feature = changes.take(features, rows).reshape(self._features, -1)
        payoffs = [starts.mean()]
        step = max(1, _BLOCK_VALUES // background.sums.size)
        for start in range(1, len(members) - 1, step):
            block = members[start : min(start + step, len(members) - 1)]
            sums = (block @ by_feature).reshape(-1, *background.sums.shape) + background.sums
            payoffs += self._evaluate(sums, prediction).mean(axis=1).tolist()
        return np.asarray((np.array([*payoffs, end]) - payoffs[0]) @ weights)

    def _sample(self, changes: _Changes, prediction: float, starts: Numbers, end: float) -> Numbers:
        """The mean change in the payoff as each feature joins, over all walks."""
        background, orders = self._background, self._orders
        walks = orders.shape[1]
        origins = np.arange(walks) % len(starts)
        sums, payoffs = background.sums[origins], [starts[None, origins]]
        step = max(1, _BLOCK_VALUES // sums.size)
        for start in range(0, self._features - 1, step):
            joining = orders[start : min(start + step, self._features - 1)]
            block = changes.take(joining, origins)
            for change in block:  # np.cumsum is several times slower along a first axis
                sums = np.add(sums, change, out=change)
            payoffs.append(self._evaluate(block, prediction))
        gains = np.diff(np.vstack([*payoffs, np.full(walks, end)]), axis=0)
        return np.asarray(np.bincount(orders.ravel(), gains.ravel()) / walks)

    def _evaluate(self, first_sums: Floats, prediction: float) -> Numbers:
        """From the first layer's sums, (coalitions, rows, units), to payoffs (coalitions, rows)."""
        network, shape = self._model.network, first_sums.shape[:2]
        # Activations take (members, units, rows).
        values = first_sums.reshape(-1, len(self._model.weights), network.sizes[1])
        sums = values.transpose(1, 2, 0)
        for layer, matrix in enumerate(self._layers):
            if layer:
                sums = matrix[:, :-1].mT @ values
                sums += matrix[:, -1, :, None]
            values = np.empty_like(sums)
            ACTIVATIONS[network.layer_activation(layer)].apply(sums, values)
        outputs = values.mean(axis=0).T
        if not np.isfinite(outputs).all():  # from weights on the brink of overflowing
            outputs = np.nan_to_num(outputs, posinf=0, neginf=0)
        calibrated = self._model.task.apply_calibration(outputs.astype(float))
        return self._payoffs(calibrated, prediction).reshape(shape)

    def _payoffs(self, outputs: Floats, prediction: float) -> Numbers:
        """Return what is explained, (rows,): the number, or the predicted class's probability."""
        task = self._model.task
        if isinstance(task, Classification):
            return np.asarray(task.probabilities(outputs)[:, int(prediction)], float)
        return task.decode(outputs)

    def _expand(self, values: Numbers) -> Numbers:
        return self._model.encoder.expand(self._model.checker.mask_missing_codes(values))

    @cached_property
    def _layers(self) -> list[Floats]:
        """By layer: (members, inputs + 1, units)."""
        return self._model.network.matrices(self._model.weights.astype(self._precision))

    @cached_property
    def _first_layer(self) -> Floats:
        """The members' first layers side by side: (inputs + 1, units)."""
        return self._model.encoder.to_expanded_weights(np.hstack(list(self._layers[0])))

    @cached_property
    def _background(self) -> _Background:
        inputs = self._expand(self._rows)
        outputs, _ = self._model.forward(self._model.encoder.project(inputs))
        return _Background(outputs, inputs, inputs.astype(self._precision) @ self._first_layer)

    @cached_property
    def _coalitions(self) -> tuple[Numbers, Numbers]:
        """(coalitions, features) twice: 1 for each member, and the weights of Shapley's formula.

        The first coalition is empty, and the last is full.
        """
        count = self._features
        members = np.arange(2**count)[:, None] >> np.arange(count) & 1
        by_size = np.array([1 / (count * math.comb(count - 1, size)) for size in range(count)])
        others = members.sum(axis=1, keepdims=True) - members
        return members.astype(float), (2 * members - 1) * by_size[others]

    @cached_property
    def _orders(self) -> Indices:
        """(features, walks) The feature that joins at each step. The seed is fixed."""
        unshuffled = np.tile(np.arange(self._features), (self._orders_per_row * len(self._rows), 1))
        forwards = np.random.default_rng(0).permuted(unshuffled, axis=1)
        return np.vstack([forwards, forwards[:, ::-1]]).T.copy()


def rank_features(model: Model, background: Numbers) -> Job[Indices]:
    """Order the features by their mean absolute contribution over a few background rows."""
    rows = background[: int(np.clip(_RANKING_VALUES // background.shape[1], 3, _RANKING_ROWS))]
    explanations = yield from Explainer(model, rows, _RANKING_COALITIONS).explain_all(list(rows.T))
    return np.argsort(-np.abs(explanations.contributions).mean(axis=0), kind="stable")
