"""A network with fixed weights: its answers, and when they should not be trusted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from iris_gui.learning.activations import OUTPUTS, Floats, nearest_code
from iris_gui.learning.exercise import Exercise
from iris_gui.learning.network import Network
from iris_gui.learning.stack import outputs_of
from iris_gui.learning.step import Pass
from iris_gui.tables.table import Indices, Numbers

SURE_WITHIN = 0.4
"""The network is sure only if every output is at least this close to the nearest code."""
NONE = -1


@dataclass(frozen=True, eq=False)
class Answers:
    """Arrays with an entry per row. The last three give the first such feature, or NONE."""

    outputs: Floats
    predictions: Indices
    between_codes: NDArray[np.bool_]
    mostly_unknown: NDArray[np.bool_]
    gaps: Indices
    """How many values are missing."""
    outside: Indices
    unseen: Indices
    filled: Indices

    @property
    def unsure(self) -> NDArray[np.bool_]:
        return np.asarray(self.between_codes | self.mostly_unknown | (self.outside != NONE))


@dataclass(frozen=True, eq=False)
class Model:
    exercise: Exercise
    network: Network
    weights: Numbers
    """Flat, and float64 whatever the precision of training, so that every export can match."""

    @cached_property
    def codes(self) -> Floats:
        return OUTPUTS[self.network.output].codes(len(self.exercise.dataset.classes))

    @cached_property
    def matrices(self) -> list[Floats]:
        return self.network.matrices(self.weights)

    def same_as(self, other: "Model") -> bool:
        alike = self.exercise is other.exercise and self.network == other.network
        return alike and np.array_equal(self.weights, other.weights)

    def respond(self, inputs: Floats) -> tuple[Floats, Indices]:
        """The outputs (rows, outputs) and classes (rows,) for encoded inputs."""
        outputs = outputs_of(self.network, self.weights, inputs.astype(float, copy=False))[:, 0]
        return outputs.T, nearest_code(outputs, self.codes)

    def classify(self, values: Numbers) -> Answers:
        """Answers for (rows, features) as a table holds them."""
        encoder = self.exercise.encoder
        outputs, predictions = self.respond(encoder.encode(values))
        low, high = encoder.trusted
        gaps, unknown = np.isnan(values), encoder.unknown(values)
        distances = np.abs(outputs.T - self.codes.T.take(predictions, axis=1))
        return Answers(
            outputs,
            predictions,
            distances.max(axis=0) > SURE_WITHIN,
            unknown.sum(axis=1) > values.shape[1] / 2,
            gaps.sum(axis=1),
            _first((values < low) | (values > high)),
            _first(unknown & ~gaps),
            _first(gaps),
        )

    def unit_values(self, values: Numbers) -> list[Floats]:
        """For one row of (features,): the inputs, then what each layer's units put out."""
        inputs = self.exercise.encoder.encode(values[None])
        through = Pass(self.network, self.weights, self.weights, 1)
        with np.errstate(all="ignore"):
            through.forward(inputs.T)
        return [inputs[0, :-1], *(np.nan_to_num(layer.outputs.ravel()) for layer in through.layers)]


def _first(marks: NDArray[np.bool_]) -> Indices:
    first = np.full(len(marks), NONE)
    rows = np.flatnonzero(marks.any(axis=1))
    first[rows] = marks[rows].argmax(axis=1)
    return first
