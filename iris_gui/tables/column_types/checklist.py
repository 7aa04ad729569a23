"""A column of tick-all answers, such as "Bike;Tram". A value is a bit mask over `categories`."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.language import tr
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.cells import clean_text, is_missing
from iris_gui.tables.column_types.categorical import are_indices, category_lookup
from iris_gui.tables.column_types.fields import ChecklistField
from iris_gui.tables.column_types.inputs import (
    CYCLE,
    Input,
    InputOptions,
    Lookup,
    min_rows_per_input,
)
from iris_gui.tables.column_types.spec import ColumnSpec

SEPARATORS = (";", "|", "、", ",")
MAX_OPTIONS = 52
"""A float holds so many bits exactly."""


class ChecklistSpec(ColumnSpec):
    """Its inputs are multi-hot, one for each option. A blank has nothing ticked."""

    is_continuous = False

    @property
    def field(self) -> ChecklistField:
        return ChecklistField(self.categories, tr("(nothing ticked)"))

    @property
    def code_count(self) -> int:
        return 1 << len(self.categories)

    def ticks(self, low: float, high: float, max_count: float) -> list[tuple[float, str]]:
        """Return some masks for an axis, and their labels."""
        step = 1 << max(0, math.ceil(math.log2(self.code_count / max(2, max_count))))
        return [(mask, self.cell_text(mask) or "–") for mask in range(0, self.code_count, step)]

    def parse(self, typed: str) -> float | None:
        find = category_lookup(self.categories)
        bits = [find(option) for option in _split(typed, find)]
        return None if None in bits else bit_mask(bits)

    def parse_edits(self, texts: Sequence[str]) -> tuple[tuple[str, ...], Numbers]:
        options, values = list(self.categories), []
        for text in texts:
            ticked = _split(text, find := category_lookup(options))
            options += dict.fromkeys(option for option in ticked if find(option) is None)
            if len(options) > MAX_OPTIONS:
                problem = DatasetProblem.TOO_MANY_VALUES
                raise ProblemError(problem, column=self.reference, limit=MAX_OPTIONS)
            values.append(bit_mask(map(category_lookup(options), ticked)))
        return tuple(options), np.array(values, float)

    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        """An option that the column does not have is passed over."""
        find = category_lookup(self.categories)
        return np.array([bit_mask(map(find, _split(text, find))) for text in texts], float)

    def cell_text(self, value: float) -> str:
        mask = 0 if math.isnan(value) else int(value)
        return ";".join(option for bit, option in enumerate(self.categories) if mask >> bit & 1)

    def are_valid(self, values: Numbers) -> bool:
        return 0 < len(self.categories) <= MAX_OPTIONS and are_indices(values, self.code_count)

    def fit_inputs(
        self, values: Numbers, sample: Indices, options: InputOptions
    ) -> Iterator[Input]:
        """An option that few training rows have gets no input, unless none is commoner."""
        masks = np.nan_to_num(values).astype(np.int64)
        counts = [int(np.count_nonzero(masks >> bit & 1)) for bit in range(len(self.categories))]
        for bit, count in enumerate(counts):
            if count >= min(min_rows_per_input(len(values)), max(counts)):
                lookup = Lookup(self.categories[bit], 2.0**bit, np.array([0.0, 1.0]))
                yield Input(CYCLE, 0.0, lookup=lookup)

    def input_name(self, column_name: str, network_input: Input) -> str:
        assert network_input.lookup
        return f"{column_name}: {network_input.lookup.name}"


def split_answer(text: str, separator: str) -> list[str]:
    """Return the options in an answer. A marker of a missing value is none."""
    parts = map(clean_text, text.split(separator))
    return [part for part in parts if not is_missing(part, among_numbers=False)]


def bit_mask(bits: Iterable[int | None]) -> float:
    """NaN if there is no bit."""
    return float(sum(1 << bit for bit in set(bits) if bit is not None)) or math.nan


def _split(text: str, find: Callable[[str], int | None]) -> list[str]:
    """Split at the separator that gives most known options. An option may hold another one."""
    splits = (split_answer(text, separator) for separator in SEPARATORS)
    return max(splits, key=lambda options: sum(find(each) is not None for each in options))
