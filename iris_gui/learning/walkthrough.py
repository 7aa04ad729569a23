"""One update of the real step, held still so that each of its numbers can be read."""

from dataclasses import dataclass

import numpy as np

from iris_gui.jobs import Job, Progress
from iris_gui.learning.activations import ACTIVATIONS, OUTPUTS, Floats
from iris_gui.learning.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Update:
    """The lists have an entry per layer, and describe the first row of the batch."""

    snapshot: Snapshot
    number: int
    """From 0, within the epoch after the snapshot's."""
    count: int
    row: int
    batch: int
    inputs: list[Floats]
    """What each layer receives, ending in the constant 1."""
    outputs: list[Floats]
    deltas: list[Floats]
    before: list[Floats]
    after: list[Floats]
    ideal: Floats
    error: float

    def sums_of(self, layer: int) -> Floats:
        """The step overwrites its sums with its outputs, so they are added up again here."""
        with np.errstate(all="ignore"):
            return np.nan_to_num(self.inputs[layer] @ self.before[layer])

    def sum_of(self, layer: int, unit: int) -> float:
        return float(self.sums_of(layer)[unit])

    def outputs_for(self, layer: int, unit: int, sums: Floats) -> Floats:
        """What the unit would put out for each of these sums, with the other units unchanged."""
        network = self.snapshot.model.network
        values = np.repeat(self.sums_of(layer)[:, None], len(sums), axis=1)
        values[unit] = sums
        is_last = layer == len(self.outputs) - 1
        apply = OUTPUTS[network.output].apply if is_last else ACTIVATIONS[network.activation].apply
        with np.errstate(all="ignore"):
            apply(values, np.ones(()))
        return np.asarray(np.nan_to_num(values[unit]))

    def function_of(self, layer: int) -> str:
        return self.snapshot.model.network.function_of(layer)


def show_update(snapshot: Snapshot, number: int) -> Job[Update]:
    """Replay the next epoch as far as update `number`. The run itself is left as it is."""
    stack = snapshot.run.stack_at(snapshot.index)
    order, size, exercise = stack.order(), stack.batch, snapshot.exercise
    count = -(-len(order) // size)
    number = min(number, count - 1)
    for start in range(0, number, 20):
        stack.learn(order[start * size : min(number, start + 20) * size])
        yield Progress(start / number)

    def matrices() -> list[Floats]:
        return stack.network.matrices(stack.learner.weights.astype(float))

    batch, before = order[number * size : (number + 1) * size], matrices()
    stack.learn(batch)
    layers = stack.learner.pass_for(len(batch)).layers
    passed_on = [layer.passed_on[:, 0, 0].astype(float) for layer in layers]
    ideal = stack.codes[exercise.train_labels[batch[0]]].astype(float)
    with np.errstate(all="ignore"):
        error = OUTPUTS[stack.settings.output].error(passed_on[-1][:-1], ideal)
    return Update(
        snapshot,
        number,
        count,
        int(exercise.train_rows[batch[0]]),
        len(batch),
        [exercise.train_inputs[batch[0]].astype(float), *passed_on[:-1]],
        [values[:-1] for values in passed_on],
        [layer.deltas[:, 0, 0].astype(float) * len(batch) for layer in layers],
        before,
        matrices(),
        ideal,
        float(error),
    )
