"""Types of column that the program does not have, each written as one class.

They show that a new type needs no change to the encoder or to the exports.
"""

import math
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache

import numpy as np

from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.tables.column_types.fields import ChecklistField, Notation, NumberField
from iris_gui.tables.column_types.inputs import CYCLE, LOOKUP, Input, Lookup
from iris_gui.tables.column_types.numeric import NumericSpec
from iris_gui.tables.table import Column
from tests.making import dataset_of, text_of, trained

EPOCH, YEAR = date(1970, 1, 1), 365.2425
TRANSPORT = ("Bike", "Tram", "Car")


class DateSpec(NumericSpec):
    field = NumberField(Notation.DATE)

    def parse(self, typed):
        return (date.fromisoformat(typed) - EPOCH).days if typed else math.nan

    def cell_text(self, value):
        return "" if math.isnan(value) else str(EPOCH + timedelta(value))

    def fit_inputs(self, values, sample, options):
        yield from super().fit_inputs(values, sample, options._replace(ramps=0))
        weekend = np.array([0.0, 0, 1, 1, 0, 0, 0])  # 1970 began on a Thursday
        yield Input(CYCLE, 2 / 7, lookup=Lookup("weekend", 1, weekend))
        wave = np.cos(2 * np.pi * np.arange(365) / 365)
        yield Input(CYCLE, 0, lookup=Lookup("season", YEAR / 365, wave))


class DurationSpec(NumericSpec):
    """It also has an input that says that the value was missing."""

    field = NumberField(Notation.DURATION)

    def parse(self, typed):
        parts = enumerate(reversed(typed.split(":")))
        return sum(int(part) * 60**place for place, part in parts) if typed else math.nan

    def cell_text(self, value):
        return "" if math.isnan(value) else str(timedelta(seconds=value))

    def fit_inputs(self, values, sample, options):
        yield from super().fit_inputs(values, sample, options)
        yield Input(CYCLE, fill=1, lookup=Lookup("was missing", 1, np.zeros(1)))


class TickAllSpec(NumericSpec):
    is_continuous = False
    field = ChecklistField(TRANSPORT)

    def fit_inputs(self, values, sample, options):
        for bit, name in enumerate(TRANSPORT):
            yield Input(CYCLE, 0, lookup=Lookup(name, 2**bit, np.array([0.0, 1])))


class PooledSpec(CategoricalSpec):
    """Rare categories share one input, and another gives each category's frequency."""

    def fit_inputs(self, values, sample, options):
        counts = np.bincount(values.astype(int))
        inputs = [each for each in super().fit_inputs(values, sample, options) if each.fill > 0.05]
        frequencies = np.where(counts, counts / len(values), np.nan)
        is_rare = np.where(counts, frequencies <= 0.05, np.nan)
        inputs.append(Input(LOOKUP, 1, lookup=Lookup("other", 1, is_rare)))
        return [*inputs, Input(LOOKUP, 0, lookup=Lookup("frequency", 1, frequencies))]

    def input_name(self, column_name, network_input):
        if network_input.lookup:
            return f"{column_name}: {network_input.lookup.name}"
        return super().input_name(column_name, network_input)


@dataclass(frozen=True, eq=False)
class _TypedColumn(Column):
    spec_type: type = NumericSpec
    is_numeric = False


@cache
def model_of_new_types():
    """A trained snapshot. Its dates lie on both sides of 1970."""
    random = np.random.default_rng(3)
    days, seconds = random.integers(-400, 400, 150), random.integers(30, 5_000, 150)
    ticks = random.integers(0, 8, 150)
    dataset = dataset_of(
        text_of(
            day=days,
            length=[each if row % 7 else "" for row, each in enumerate(seconds)],
            transport=ticks,
            colour=[f"rare {row % 9}" if row % 4 == 0 else "rgb"[row % 3] for row in range(150)],
            label=np.where((days % 7 < 3) ^ (ticks % 2 == 0), "yes", "no"),
        ),
        "label",
    )
    types = (DateSpec, DurationSpec, TickAllSpec, PooledSpec)
    columns = [
        _TypedColumn(c.position, c.name, c.content, c.values, c.categories, spec_type=spec_type)
        for c, spec_type in zip(dataset.features, types, strict=True)
    ]
    return trained(replace(dataset, table=dataset.table.with_columns(*columns)), "strong", epochs=8)
