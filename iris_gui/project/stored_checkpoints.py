"""Writes a run's checkpoints to a project's parts, and reads them back."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.project import schema
from iris_gui.project.parts import PartReader, PartWriter, require
from iris_gui.training.checkpoints import (
    BLOCK,
    MAX_BITS,
    Checkpoint,
    QuantisedWeights,
    is_whole,
    state_length,
)
from iris_gui.training.settings import Settings

Record = schema.Part | schema.QuantisedWeights | None
_PART_BYTES = 1 << 17


def write_checkpoints(states: Sequence[Checkpoint] | Floats, writer: PartWriter) -> list[Record]:
    if isinstance(states, np.ndarray):
        return [writer.array(states)]
    records: list[Record] = []
    for _, alike in groupby(states, lambda each: (type(each), getattr(each, "shape", None))):
        arrays = []
        for each in alike:
            if isinstance(each, QuantisedWeights):
                planes, scales = writer.array(each.planes), writer.array(each.scales)
                records.append(schema.QuantisedWeights(planes, scales))
            elif each is None:
                records.append(None)
            else:
                arrays.append(each)
        if arrays:  # in several parts, so that while a run trains only the last is new each time
            step = max(1, _PART_BYTES // arrays[0].nbytes)
            records += [writer.arrays(arrays[i : i + step]) for i in range(0, len(arrays), step)]
    return records


def read_checkpoints(
    records: list[Record], settings: Settings, shape: tuple[int, int], parts: PartReader
) -> tuple[Checkpoint, ...] | Floats:
    """`shape` is (networks, weight_count)."""
    states: list[Checkpoint] = []
    for record in records:
        if record is None:
            require(not states)
            states.append(None)
        elif isinstance(record, schema.QuantisedWeights):
            states.append(_read_quantised(record, shape, settings.precision, parts))
        else:
            with np.errstate(over="ignore"):
                block = parts.array(record, settings.precision, None, None, *shape)
            require(block.shape[1] in (1, state_length(settings)))
            if not np.isfinite(block).all():  # version 1 let an edit overflow
                block = np.nan_to_num(block)
            if len(records) == 1 and block.shape[1] == state_length(settings):
                return block
            states += list(block)
    return np.array(states) if all(is_whole(each, settings) for each in states) else tuple(states)


def _read_quantised(
    record: schema.QuantisedWeights, shape: tuple[int, int], precision: str, parts: PartReader
) -> QuantisedWeights:
    blocks = math.ceil(math.prod(shape) / BLOCK)
    planes = parts.array(record.planes, np.uint8, None, blocks * BLOCK // 8)
    with np.errstate(over="ignore"):
        scales = parts.array(record.scales, precision, blocks)
    require(0 < len(planes) <= MAX_BITS and np.isfinite(scales).all())
    return QuantisedWeights(shape, planes, scales)
