"""A column of categories. A value is an index into `categories`."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.language import tr
from iris_gui.tables.cells import category_key, clean_text, is_missing
from iris_gui.tables.column_types.fields import ChoiceField
from iris_gui.tables.column_types.inputs import (
    LOOKUP,
    MIN_ROWS_PER_INPUT,
    Input,
    InputOptions,
    Lookup,
    min_rows_per_input,
)
from iris_gui.tables.column_types.spec import ColumnSpec, drop_missing
from iris_gui.tables.reading.byte_cells import parse_floats
from iris_gui.tables.reading.escaping import unescape_formula
from iris_gui.tables.sorting import alphabetical_ranks

UNKNOWN_CATEGORY = -1.0
"""The value of a text, in a row to predict, that is none of the column's categories."""
FEW_CATEGORIES = 50
"""Among more than this, rare categories are pooled whatever the settings."""
MAX_ONE_HOT, MAX_ONE_HOT_VALUES = 1_000, 30_000_000
"""Only so many of the commonest categories get an input each, and fewer in a long table."""


class CategoricalSpec(ColumnSpec):
    """Its inputs are one-hot, one for each category in the training rows. Rare ones may share."""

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
        """Failing its own spelling, 02134 is the category 2134, and the reverse."""
        indices = list(map(category_lookup(self.categories), texts))
        if None in indices:
            alike = {key: index for index, key in enumerate(_reading_keys(self.categories))}
            pairs = zip(_reading_keys(texts), indices, strict=True)
            indices = [alike.get(key) if index is None else index for key, index in pairs]
        return np.array([UNKNOWN_CATEGORY if index is None else index for index in indices], float)

    @cached_property
    def has_lookalikes(self) -> bool:
        """Whether a file's reader may take two categories for one: 007 and 7, or '+ and +."""
        return len(set(_reading_keys(self.categories))) < len(self.categories)

    def cell_text(self, value: float) -> str:
        return "" if math.isnan(value) else self.categories[int(value)]

    def format_value(self, value: float) -> str:
        return other_text() if value == UNKNOWN_CATEGORY else self.cell_text(value)

    def sort_keys(self, values: Numbers) -> Numbers:
        return alphabetical_ranks(self.categories, values)

    def are_valid(self, values: Numbers) -> bool:
        return are_indices(values, len(self.categories))

    def fit_inputs(self, values: Numbers, sample: Indices, options: InputOptions) -> list[Input]:
        """A missing value is imputed with the categories' frequencies."""
        known = drop_missing(values)
        counts = np.bincount(known.astype(np.intp))
        fills = np.zeros(len(counts)) if self.is_checkbox else counts / len(known)
        has_input = counts > 0
        if options.robust or np.count_nonzero(counts) > FEW_CATEGORIES:
            has_input = _common_categories(counts)
        inputs = [Input(index, fills[index]) for index in np.flatnonzero(has_input).tolist()]
        if (is_pooled := (counts > 0) & ~has_input).any():
            # The last entry is that of UNKNOWN_CATEGORY.
            lookup = Lookup("other", 1.0, np.append(np.where(counts, is_pooled, np.nan), np.nan))
            inputs.append(Input(LOOKUP, fills[is_pooled].sum(), lookup=lookup))
        return inputs

    def input_name(self, column_name: str, network_input: Input) -> str:
        category = other_text() if network_input.lookup else self.format_value(network_input.kind)
        return f"{column_name} = {category}"


def _reading_keys(texts: Sequence[str]) -> list[str | float]:
    """What each text may have become when its file was read: a number, or unescaped.

    Releases 1 and 2 kept the formula escape, so their projects can hold '+ where a file gives +.
    """
    pairs = zip(texts, parse_floats(list(texts)).tolist(), strict=True)
    return [number if abs(number) < 1e15 else unescape_formula(text) for text, number in pairs]


def other_text() -> str:
    """What the pool of rare categories is called."""
    return tr("(other)")


def max_one_hot(rows: int) -> int:
    """How many categories of one column may get an input each."""
    return min(MAX_ONE_HOT, max(FEW_CATEGORIES, MAX_ONE_HOT_VALUES // rows))


def mostly_recur(counts: Indices) -> bool:
    """Whether half of the rows have a category that is common enough for an input.

    The commonest is left aside, since it may be a remark's "none".
    """
    others = np.sort(counts)[:-1]
    return bool(others[others >= MIN_ROWS_PER_INPUT].sum() >= others.sum() / 2)


def _common_categories(counts: Indices) -> Mask:
    """Those that are not pooled."""
    rows = int(counts.sum())
    is_common = counts >= min_rows_per_input(rows)
    is_common[np.argsort(-counts, kind="stable")[max_one_hot(rows) :]] = False
    return is_common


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
