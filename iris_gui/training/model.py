"""A network with fixed weights, and all that it needs to predict. It holds no row of any table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.network.layout import Network
from iris_gui.network.learner import NetworkStack
from iris_gui.parallel.threads import core_count, map_threads
from iris_gui.tables.schema import Schema
from iris_gui.tasks.task import Task
from iris_gui.training.checks import AbstentionReason, RowChecker, RowChecks
from iris_gui.training.inputs.encoder import Encoder

_WORK_FOR_ONE_CORE = 20_000_000
_LARGEST_OUTPUT = 1e150


@dataclass(frozen=True, eq=False)
class Predictions:
    """What a model says about some rows. Each array has an entry per row."""

    outputs: Floats
    y_pred: Numbers
    abstentions: Indices
    checks: RowChecks

    @property
    def abstains(self) -> Mask:
        return np.asarray(self.abstentions != AbstentionReason.NONE)


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model: row checks, encoder, an ensemble's weights and a calibrated task."""

    checker: RowChecker
    task: Task
    network: Network
    weights: Numbers
    """(members, weight_count), in 64 bits however it was trained, so that exports can match."""

    @property
    def schema(self) -> Schema:
        return self.checker.schema

    @property
    def encoder(self) -> Encoder:
        return self.checker.encoder

    @cached_property
    def matrices(self) -> list[list[Floats]]:
        """By member, then by layer: (inputs + 1, units)."""
        return [self.network.matrices(member) for member in self.weights]

    def matrix(self, member: int, layer: int, is_raw: bool = False) -> Floats:
        """The first layer's can be had for raw values, if the encoder is linear."""
        matrix = self.matrices[member][layer]
        return self.encoder.to_raw_weights(matrix) if is_raw else matrix

    def weights_with(
        self, member: int, weight: tuple[int, int, int], value: float, is_raw: bool = False
    ) -> Numbers:
        """All the weights, with one changed: that at this layer, row and column."""
        layer, row, column = weight
        changed = self.matrix(member, layer, is_raw).copy()
        weights = self.weights.copy()
        changed[row, column] = value
        scaled = self.encoder.from_raw_weights(changed) if is_raw else changed
        self.network.matrices(weights[member])[layer][:, column] = scaled[:, column]
        return weights

    def forward(self, inputs: Floats) -> tuple[Floats, Numbers]:
        """The outputs (rows, outputs) and predictions (rows,) for encoded inputs."""
        return self.combine(member_outputs(self.network, self.weights, inputs))

    def combine(self, per_member: Floats) -> tuple[Floats, Numbers]:
        """The same, from what each member put out: (members, rows, outputs)."""
        outputs = self.task.apply_calibration(
            per_member[0] if len(per_member) == 1 else per_member.mean(axis=0)
        )
        return outputs, self.task.decode(outputs)

    def predict(self, values: Numbers) -> Predictions:
        """Predict from (rows, features) as a table holds them."""
        values = self.checker.mask_missing_codes(values)
        outputs, _ = self.forward(self.encoder.encode(values))
        return self.predictions_from_outputs(outputs, self.checker.check(values))

    def predictions_from_outputs(self, outputs: Floats, checks: RowChecks) -> Predictions:
        """Decode calibrated outputs, and abstain where they or the checks say so."""
        predictions = self.task.decode(outputs)
        undecided = self.task.is_ambiguous(outputs, predictions) & (
            checks.abstentions == AbstentionReason.NONE
        )
        abstentions = np.where(undecided, AbstentionReason.UNDECIDED, checks.abstentions)
        return Predictions(outputs, predictions, abstentions, checks)

    def unit_outputs(self, inputs: Floats, member: int) -> list[Floats]:
        """What each layer of one member puts out for a few rows of inputs: (rows, units)."""
        layers = NetworkStack(self.network, self.weights[member : member + 1]).forward_layers(
            inputs
        )
        return [np.nan_to_num(layer.outputs[0].T) for layer in layers]


def member_outputs(network: Network, weights: Floats, inputs: Floats) -> Floats:
    """(members, rows, outputs). It shares no array with another thread."""

    def forward_rows(rows: Floats) -> Floats:
        return finite_outputs(NetworkStack(network, weights), rows)

    if len(inputs) * weights.size <= _WORK_FOR_ONE_CORE or len(inputs) < 8 * core_count():
        return forward_rows(inputs)
    return np.concatenate(map_threads(forward_rows, np.array_split(inputs, core_count())), axis=1)


def finite_outputs(networks: NetworkStack, inputs: Floats) -> Floats:
    outputs = networks.outputs(inputs.astype(networks.weights.dtype, copy=False))
    if not np.isfinite(outputs).all():  # from weights on the brink of overflowing
        outputs = np.nan_to_num(outputs, posinf=_LARGEST_OUTPUT, neginf=-_LARGEST_OUTPUT)
    return outputs
