"""The plain inputs into which a column type expands a value. The `Encoder` computes them."""

from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers

NUMBER, RAMP, LOOKUP, CYCLE = -1, -2, -3, -4
"""The kinds of input. A kind from 0 up is a category's index, and makes a one-hot input.

- NUMBER: the value itself. It is the first input of every continuous type.
- RAMP: the value, clipped to the stretch from `low` to `high`.
- LOOKUP: a table's entry for the category. An entry of NaN marks one that training never met.
  It makes the pool of rare categories, which those never met join: NaN counts as 1.
- CYCLE: a table's entry for the value, where the table repeats without end.
"""
LARGEST_INPUT = 1e30
MIN_ROWS_PER_INPUT = 5
"""A category, a tick or a gap that fewer training rows have gets no input of its own."""


class Lookup(NamedTuple):
    """Replaces a value by `table[floor(value / step) % len(table)]`.

    That is enough for a pool of categories, a weekday, a seasonal wave or one bit of a bit mask.
    """

    name: str
    """What its type calls it, such as "weekday"."""
    step: float
    table: Numbers


class Input(NamedTuple):
    """One input of a network: how it is derived from a value, then imputed and scaled.

    z = clip((derived - shift) / scale, floor, ceiling)
    input = z / sqrt(1 + (softness * z) ** 2)
    """

    kind: int
    fill: float
    """Stands for the derived value where the value is missing, or is an unseen category."""
    shift: float = 0.0
    scale: float = 1.0
    low: float = 0.0
    """The least value in the training rows, and `high` the greatest."""
    high: float = 1.0
    floor: float = -LARGEST_INPUT
    ceiling: float = LARGEST_INPUT
    softness: float = 0.0
    lookup: Lookup | None = None
    """For the kinds LOOKUP and CYCLE."""


class InputOptions(NamedTuple):
    """The training settings that decide a column's inputs."""

    standardise: bool
    robust: bool
    """It also pools rare categories, and adds missing-value indicators."""
    ramps: int


MISSING_INDICATOR = Input(CYCLE, fill=1.0, lookup=Lookup("was missing", 1.0, np.zeros(1)))
"""1 where the value is missing, and else 0. It suits a column of any type."""


def is_missing_indicator(network_input: Input) -> bool:
    return network_input.lookup is not None and not network_input.lookup.table.any()


def min_rows_per_input(rows: int) -> int:
    """MIN_ROWS_PER_INPUT, or fewer in a table so short that every category is rare."""
    return max(1, min(MIN_ROWS_PER_INPUT, rows // 10))
