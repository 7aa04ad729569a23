"""A column of categories. A value is an index into `categories`."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.language import tr
from iris_gui.tables.cells import category_key, clean_text, is_missing
from iris_gui.tables.column_types.fields import ChoiceField
from iris_gui.tables.column_types.inputs import Input, InputOptions
from iris_gui.tables.column_types.spec import ColumnSpec, drop_missing
from iris_gui.tables.sorting import alphabetical_ranks

UNKNOWN_CATEGORY = -1.0
"""The value of a text, in a row to predict, that is none of the column's categories."""


class CategoricalSpec(ColumnSpec):
    """Its inputs are one-hot, one for each category in the training rows."""

    is_continuous = False

    @property
    def field(self) -> ChoiceField:
        blank = tr("(not ticked)") if self.is_checkbox else tr("(not known)")
        return ChoiceField(tuple(enumerate(self.categories)), blank)

    def parse(self, typed: str) -> float | None:
        if (index := category_lookup(self.categories)(clean_text(typed))) is not None:
            return index
        return math.nan if is_missing(typed, among_numbers=False) else None

    def parse_edits(self, texts: Sequence[str]) -> tuple[tuple[str, ...], Numbers]:
        find, new = category_lookup(self.categories), dict[str, int]()

        def value(text: str) -> float:
            if (index := find(text)) is not None:
                return index
            if is_missing(text, among_numbers=False):
                return math.nan
            return new.setdefault(text, len(self.categories) + len(new))

        values = np.array([value(clean_text(text)) for text in texts], float)
        return (*self.categories, *new), values

    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        indices = map(category_lookup(self.categories), texts)
        return np.array([UNKNOWN_CATEGORY if i is None else i for i in indices], float)

    def cell_text(self, value: float) -> str:
        return "" if math.isnan(value) else self.categories[int(value)]

    def sort_keys(self, values: Numbers) -> Numbers:
        return alphabetical_ranks(self.categories, values)

    def are_valid(self, values: Numbers) -> bool:
        return are_indices(values, len(self.categories))

    def fit_inputs(self, values: Numbers, sample: Indices, options: InputOptions) -> list[Input]:
        """A missing value is imputed with the categories' frequencies."""
        known = drop_missing(values)
        frequencies = np.bincount(known.astype(np.intp)) / len(known)
        seen = np.flatnonzero(frequencies).tolist()
        return [Input(index, 0.0 if self.is_checkbox else frequencies[index]) for index in seen]

    def input_name(self, column_name: str, network_input: Input) -> str:
        return f"{column_name} = {self.format_value(network_input.kind)}"


def are_indices(values: Numbers, count: int) -> bool:
    """Whether every value is NaN, or an integer from 0 to below `count`."""
    return not ((values < 0) | (values >= count) | (np.floor(values) < values)).any()


def category_lookup(known: Sequence[str]) -> Callable[[str], int | None]:
    """A function from text to its index in `known`, or None.

    The exact spelling comes first: a table may have both bat and bAt.
    """
    exact = {text: index for index, text in enumerate(known)}

    @cache
    def by_key() -> dict[str, int]:
        return {category_key(text): index for text, index in reversed(exact.items())}

    return lambda text: exact[text] if text in exact else by_key().get(category_key(text))
