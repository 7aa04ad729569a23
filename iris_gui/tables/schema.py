"""A dataset's schema: all that a trained model needs to know of it, without the rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from iris_gui.notes import ReadingNote
from iris_gui.tables.cells import (
    FRACTION,
    PERCENT,
    format_number,
    is_missing,
    parse_typed_number,
    shift_decimal_point,
)
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Column


@dataclass(frozen=True, slots=True)
class ColumnSpec:
    """A column's name, type and unit, without its values."""

    position: int
    name: str
    is_numeric: bool
    is_integer: bool
    categories: tuple[str, ...]
    unit: str
    missing_codes: tuple[float, ...]
    is_checkbox: bool
    """Whether a blank is a value of its own, rather than missing."""
    is_in_hundredths: bool
    """Whether 27% would be 27 among its numbers, rather than 0.27."""

    @property
    def reference(self) -> list[int | str]:
        return [self.position, self.name]

    @property
    def is_percentage(self) -> bool:
        return self.unit == FRACTION

    @property
    def unit_sign(self) -> str:
        """What to write beside a number. A percentage's text has its sign already."""
        return "" if self.is_percentage else self.unit

    def parse(self, typed: str) -> float | None:
        """Parse a number typed for this column: NaN if missing, and None if it is no number."""
        if is_missing(typed, among_numbers=False):
            return math.nan
        number = parse_typed_number(typed)
        has_sign = typed.strip().endswith(("%", "％"))
        return (
            shift_decimal_point(number, 2)
            if number and has_sign and self.is_in_hundredths
            else number
        )

    def format_value(self, value: float) -> str:
        if np.isnan(value):
            return ""
        if self.is_percentage:
            return f"{value * 100:.12g}%"
        return format_number(value) if self.is_numeric else self.categories[int(value)]


@dataclass(frozen=True, eq=False)
class Schema:
    """The feature and target columns of a dataset."""

    sample: str
    """Which bundled sample it is, if any."""
    column_count: int
    features: tuple[ColumnSpec, ...]
    targets: tuple[ColumnSpec, ...]
    iris_measurements: Mapping[int, int]
    has_decimal_commas: bool
    class_spellings: Mapping[str, int]
    """Each class's index by its spelling in the file, whatever it has been renamed to."""

    @property
    def is_iris(self) -> bool:
        return bool(self.iris_measurements)

    @property
    def is_complete_iris(self) -> bool:
        """Whether it is iris, with all four measurements in use."""
        return self.is_iris and len(self.features) == 4


def column_spec(column: Column, is_checkbox: bool = False) -> ColumnSpec:
    return ColumnSpec(
        column.position,
        column.name,
        column.is_numeric,
        column.is_integer,
        column.categories,
        column.unit,
        column.missing_codes,
        is_checkbox,
        _is_in_hundredths(column),
    )


def dataset_schema(dataset: Dataset) -> Schema:
    table = dataset.table

    def spec(column: Column) -> ColumnSpec:
        return column_spec(column, column.position in dataset.checkbox_columns)

    return Schema(
        table.sample,
        len(table.columns),
        tuple(map(spec, dataset.features)),
        tuple(spec(table.columns[position]) for position in dataset.target_columns),
        dataset.iris_measurements,
        any(note.name is ReadingNote.DECIMAL_COMMA for note in table.notes),
        _class_spellings(dataset),
    )


def _is_in_hundredths(column: Column) -> bool:
    if column.unit or not column.is_numeric:
        return column.unit == PERCENT
    sizes = np.abs(column.values[:200])
    return bool((sizes > 1).sum() > (sizes <= 1).sum())


def _class_spellings(dataset: Dataset) -> dict[str, int]:
    if not dataset.classes or len(dataset.target_columns) > 1:
        return {}
    column = dataset.table.columns[dataset.target_columns[0]]
    values, first = np.unique(column.values[dataset.rows], return_index=True)
    classes = dataset.class_indices[dataset.rows[first]].tolist()
    return dict(zip(map(column.format_value, values), classes, strict=True))
