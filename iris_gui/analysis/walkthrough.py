"""Replays one real training update, and records its forward and backward pass."""

from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.jobs import Job, Progress
from iris_gui.network.activations import ACTIVATIONS
from iris_gui.training.snapshot import Snapshot

_UPDATES_AT_ONCE, _ROWS_SEARCHED = 20, 200


@dataclass(frozen=True, eq=False)
class UpdateTrace:
    """Every number of one update, for one member and one row. Lists have an entry per layer."""

    snapshot: Snapshot
    member: int
    number: int
    """From 0, within the epoch after the snapshot's."""
    count: int
    row: int
    batch: int
    rate: float
    inputs: list[Floats]
    """What each layer receives, ending in the constant 1."""
    sums: list[Floats]
    outputs: list[Floats]
    deltas: list[Floats]
    before: list[Floats]
    after: list[Floats]
    targets: Floats
    error: float
    is_validation_row: bool
    """Whether the row is in this member's validation fold, so that it learns nothing."""

    def activation_of(self, layer: int) -> str:
        return self.snapshot.model.network.layer_activation(layer)

    def activate(self, layer: int, unit: int, sums: Floats) -> Floats:
        """Return the unit's output for each of these sums, with the other units unchanged."""
        all_sums = np.repeat(self.sums[layer][None, :, None], len(sums), axis=2)
        all_sums[0, unit] = sums
        outputs = np.empty_like(all_sums)
        with np.errstate(all="ignore"):
            ACTIVATIONS[self.activation_of(layer)].apply(all_sums, outputs)
        return np.asarray(np.nan_to_num(outputs[0, unit]))


def instructive_update(snapshot: Snapshot) -> int:
    """Return the position of the highest-loss row among the next epoch's first rows.

    A trained network learns next to nothing from most rows, so they would make a dull example.
    """
    loop = snapshot.run.loop_at(snapshot.index)
    positions, rows = loop.order()[:_ROWS_SEARCHED], snapshot.split.train
    outputs, _ = snapshot.model.forward(rows.inputs(positions))
    return int(loop.task.row_errors(outputs, rows.targets[positions]).argmax())


def trace_update(snapshot: Snapshot, number: int, member: int = 0) -> Job[UpdateTrace]:
    """Replay the next epoch as far as update `number`. The run itself is left as it is."""
    loop, split = snapshot.run.loop_at(snapshot.index), snapshot.split
    order, size = loop.order(), loop.batch
    number = min(number, loop.updates_per_epoch - 1)
    for start in range(0, number, _UPDATES_AT_ONCE):
        loop.learn(order[start * size : min(number, start + _UPDATES_AT_ONCE) * size])
        yield Progress(start / number)

    def matrices() -> list[Floats]:
        return loop.network.matrices(loop.state()[0, member].astype(float))

    batch, before = order[number * size : (number + 1) * size], matrices()
    loop.learn(batch)
    learns = split.learns(loop.settings, batch, member)
    place = int(learns.argmax())
    layers = loop.learner.networks.get_buffers(len(batch)).layers

    def of_row(values: Floats) -> Floats:
        return np.asarray(np.nan_to_num(values[member, :, place]), float)

    position = batch[place : place + 1]
    outputs = [of_row(layer.outputs) for layer in layers]
    targets = loop.task.encode_targets(split.train.targets[position])[0]
    with np.errstate(all="ignore"):
        error = float(loop.task.loss(outputs[-1], targets))
    return UpdateTrace(
        snapshot=snapshot,
        member=member,
        number=number,
        count=loop.updates_per_epoch,
        row=int(split.train_rows[position[0]]),
        batch=int(learns.sum()),
        rate=loop.settings.rate * loop.rate_factor,
        inputs=[split.train.inputs(position)[0].astype(float)]
        + [of_row(layer.outputs_with_bias) for layer in layers[:-1]],
        sums=[of_row(layer.sums) for layer in layers],
        outputs=outputs,
        deltas=[of_row(layer.deltas) * learns.sum() for layer in layers],
        before=before,
        after=matrices(),
        targets=targets,
        error=error,
        is_validation_row=not learns.any(),
    )
