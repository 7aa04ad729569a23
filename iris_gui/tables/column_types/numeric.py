"""A column of plain numbers, which may have a unit."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.cells import (
    FRACTION,
    clean_text,
    format_number,
    is_missing,
    is_same_unit,
    parse_quantity,
    parse_typed_number,
    shift_decimal_point,
)
from iris_gui.tables.column_types.fields import Notation, NumberField
from iris_gui.tables.column_types.inputs import NUMBER, RAMP, Input, InputOptions
from iris_gui.tables.column_types.spec import ColumnSpec, drop_missing

SOFTNESS = 1 / 3
RAMP_HEIGHT = 0.5


class NumericSpec(ColumnSpec):
    """Its inputs are the scaled number and, if asked for, ramps between its quantiles."""

    is_continuous = True

    @property
    def field(self) -> NumberField:
        return NumberField(Notation.NUMBER, self.is_percentage, self.is_in_hundredths)

    def parse(self, typed: str) -> float | None:
        if is_missing(typed, among_numbers=False):
            return math.nan
        number = parse_typed_number(typed)
        has_sign = typed.strip().endswith(("%", "％"))
        if number and has_sign and self.is_in_hundredths:
            return shift_decimal_point(number, 2)
        return number

    def parse_edits(self, texts: Sequence[str]) -> tuple[tuple[str, ...], Numbers]:
        return (), np.array([self._parse_edit(text) for text in texts], float)

    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        return np.array([self._parse_cell(text) for text in texts], float)

    def cell_text(self, value: float) -> str:
        return "" if math.isnan(value) else format_number(value)

    def format_value(self, value: float) -> str:
        if self.is_percentage and not math.isnan(value):
            return f"{value * 100:.12g}%"
        return self.cell_text(value)

    def are_valid(self, values: Numbers) -> bool:
        return not self.categories and not np.isinf(values).any()

    def fit_inputs(
        self, values: Numbers, sample: Indices, options: InputOptions
    ) -> Iterator[Input]:
        if self.is_checkbox:
            yield Input(NUMBER, fill=0.0)
            return
        known, is_robust = drop_missing(values), options.standardise and options.robust
        sampled = known if len(sample) == len(values) else drop_missing(values[sample])
        ordered = np.sort(sampled) if is_robust or options.ramps else known
        low, high = known.item(known.argmin()), known.item(known.argmax())
        if is_robust:
            fill, spread = median_and_iqr(ordered)
            yield Input(NUMBER, fill, fill, spread, low, high, softness=SOFTNESS)
        else:
            size = max(-low, high) or 1.0  # keeps the squares of huge values finite
            shrunk = known / size
            fill = float(shrunk.mean()) * size
            spread = float(shrunk.std()) * size if low < high else 1
            shift, scale = (fill, spread or 1.0) if options.standardise else (0.0, 1.0)
            yield Input(NUMBER, fill, shift, scale, low, high)
        if options.ramps:
            yield from _ramps(ordered, options.ramps, fill)

    def input_name(self, column_name: str, network_input: Input) -> str:
        if network_input.kind == RAMP:
            return f"{column_name} {network_input.low:.4g}–{network_input.high:.4g}"
        return column_name

    def _parse_edit(self, text: str) -> float:
        """The column's own unit may be typed after the number."""
        number = self.parse(text)
        if number is None and (quantity := parse_quantity(text, "." if "." in text else ",")):
            number = quantity[0] if self.unit and is_same_unit(quantity[1], self.unit) else None
        if number is None:
            raise ProblemError(
                DatasetProblem.NUMBER_WANTED, column=self.reference, text=clean_text(text)
            )
        return math.nan if number in self.missing_codes else number

    def _parse_cell(self, text: str) -> float:
        """NaN unless the text is a number, in the column's unit if it has one."""
        number, unit = parse_quantity(text) or (math.nan, "")
        if unit == FRACTION and self.is_in_hundredths:
            return shift_decimal_point(number, 2)
        return math.nan if unit and self.unit and not is_same_unit(unit, self.unit) else number


def median_and_iqr(ordered: Numbers) -> tuple[float, float]:
    """The median and the interquartile range of sorted numbers."""
    lower, median, upper = (ordered.item(round(q * (len(ordered) - 1))) for q in (0.25, 0.5, 0.75))
    # Where most values are the same, half the range stands in.
    spread = min(upper - lower, 1e308) or ordered.item(-1) / 2 - ordered.item(0) / 2
    return median, spread or 1.0


def _ramps(ordered: Numbers, count: int, fill: float) -> Iterator[Input]:
    """A piecewise-linear encoding: the network can treat each stretch apart, as a tree would."""
    knots = np.unique(np.clip(_quantiles(ordered, np.linspace(0, 1, count + 1)), -1e150, 1e150))
    for start, end in pairwise(knots.tolist() if len(knots) > 2 else ()):
        mean = float((np.clip(ordered, start, end) - start).mean()) / (end - start)
        shift, scale = start + mean * (end - start), (end - start) / RAMP_HEIGHT
        floor, ceiling = -mean * RAMP_HEIGHT, (1 - mean) * RAMP_HEIGHT
        yield Input(RAMP, fill, shift, scale, start, end, floor, ceiling)


def _quantiles(ordered: Numbers, fractions: Numbers) -> Numbers:
    return ordered[np.rint(fractions * (len(ordered) - 1)).astype(np.intp)]
