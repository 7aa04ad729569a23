"""A network with fixed weights, and all that it needs to predict. It holds no row of any table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.arrays import Floats, Indices, Marks, Numbers
from iris_gui.network.layout import Network
from iris_gui.network.learner import Runs
from iris_gui.parallel.cores import core_count, on_every_core
from iris_gui.tables.outline import Outline
from iris_gui.tasks.task import Task
from iris_gui.training.checks import Checker, Doubt, RowChecks
from iris_gui.training.inputs.encoder import Encoder

_WORK_FOR_ONE_CORE = 20_000_000
_LARGEST_OUTPUT = 1e150


@dataclass(frozen=True, eq=False)
class Answers:
    """What a model says about some rows. Each array has an entry per row."""

    outputs: Floats
    predictions: Numbers
    doubts: Indices
    checks: RowChecks

    @property
    def unsure(self) -> Marks:
        return np.asarray(self.doubts != Doubt.NONE)


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model: row checks, encoder, an ensemble's weights and a calibrated task."""

    checker: Checker
    task: Task
    network: Network
    weights: Numbers
    """(members, weight_count), in 64 bits however it was trained, so that exports can match."""

    @property
    def outline(self) -> Outline:
        return self.checker.outline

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
        return self.encoder.for_raw_values(matrix) if is_raw else matrix

    def weights_with(
        self, member: int, weight: tuple[int, int, int], value: float, is_raw: bool = False
    ) -> Numbers:
        """All the weights, with one changed: that at this layer, row and column."""
        layer, row, column = weight
        changed = self.matrix(member, layer, is_raw).copy()
        weights = self.weights.copy()
        changed[row, column] = value
        scaled = self.encoder.from_raw_values(changed) if is_raw else changed
        self.network.matrices(weights[member])[layer][:, column] = scaled[:, column]
        return weights

    def respond(self, inputs: Floats) -> tuple[Floats, Numbers]:
        """The outputs (rows, outputs) and predictions (rows,) for encoded inputs."""
        return self.vote(member_outputs(self.network, self.weights, inputs))

    def vote(self, each: Floats) -> tuple[Floats, Numbers]:
        """The same, from what each member put out: (members, rows, outputs)."""
        outputs = self.task.adjusted(each[0] if len(each) == 1 else each.mean(axis=0))
        return outputs, self.task.decode(outputs)

    def answer(self, values: Numbers) -> Answers:
        """Predict from (rows, features) as a table holds them."""
        values = self.checker.without_codes(values)
        outputs, _ = self.respond(self.encoder.encode(values))
        return self.answers_from(outputs, self.checker.check(values))

    def answers_from(self, outputs: Floats, checks: RowChecks) -> Answers:
        """Decode calibrated outputs, and abstain where they or the checks say so."""
        predictions = self.task.decode(outputs)
        undecided = self.task.undecided(outputs, predictions) & (checks.doubts == Doubt.NONE)
        doubts = np.where(undecided, Doubt.UNDECIDED, checks.doubts)
        return Answers(outputs, predictions, doubts, checks)

    def unit_outputs(self, inputs: Floats, member: int) -> list[Floats]:
        """What each layer of one member puts out for a few rows of inputs: (rows, units)."""
        layers = Runs(self.network, self.weights[member : member + 1]).layers_after(inputs)
        return [np.nan_to_num(layer.outputs[0].T) for layer in layers]


def member_outputs(network: Network, weights: Floats, inputs: Floats) -> Floats:
    """(members, rows, outputs). It shares no array with another thread."""

    def outputs_of(rows: Floats) -> Floats:
        return finite_outputs(Runs(network, weights), rows)

    if len(inputs) * weights.size <= _WORK_FOR_ONE_CORE or len(inputs) < 8 * core_count():
        return outputs_of(inputs)
    return np.concatenate(on_every_core(outputs_of, np.array_split(inputs, core_count())), axis=1)


def finite_outputs(runs: Runs, inputs: Floats) -> Floats:
    outputs = runs.outputs(inputs.astype(runs.weights.dtype, copy=False))
    if not np.isfinite(outputs).all():  # from weights on the brink of overflowing
        outputs = np.nan_to_num(outputs, posinf=_LARGEST_OUTPUT, neginf=-_LARGEST_OUTPUT)
    return outputs
