"""What every type of column must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.cells import FRACTION
from iris_gui.tables.column_types.fields import Field
from iris_gui.tables.column_types.inputs import Input, InputOptions


@dataclass(frozen=True)
class ColumnSpec(ABC):
    """A column without its values, like a `Variable` in Orange. The subclass is its type.

    Whatever the type, a value is one float, and NaN is a missing value. Subclasses add no fields,
    so that projects store every type in the same way.
    """

    is_continuous: ClassVar[bool]
    """Whether values lie on an axis, so that they have a range, a median and a distance."""
    cycle_inputs: ClassVar[int] = 0
    """The most inputs that it may get for seasons, weekdays and the like."""

    position: int
    name: str
    is_integer: bool
    categories: tuple[str, ...]
    unit: str
    missing_codes: tuple[float, ...]
    is_checkbox: bool
    """Whether a blank is a value of its own, rather than missing."""
    is_in_hundredths: bool
    """Whether 27% would be 27 among its numbers, rather than 0.27."""
    day_first: bool | None
    """Whether 3/4/2024 is in April. None if nothing has said."""

    @property
    def reference(self) -> list[int | str]:
        return [self.position, self.name]

    @property
    def code_count(self) -> int:
        """If it is not continuous: its values are the integers from 0 to below this."""
        return len(self.categories)

    @property
    def is_percentage(self) -> bool:
        return self.unit == FRACTION

    @property
    def unit_sign(self) -> str:
        """What to write beside a number. A percentage's text has its sign already."""
        return "" if self.is_percentage else self.unit

    @property
    @abstractmethod
    def field(self) -> Field:
        """The form field in which a value is entered."""

    @abstractmethod
    def parse(self, typed: str) -> float | None:
        """The value of a form field's text: NaN if it means "missing", None if it is unreadable."""

    @abstractmethod
    def parse_edits(self, texts: Sequence[str]) -> tuple[tuple[str, ...], Numbers]:
        """Parse texts typed into the table. Returns the categories, with new ones, and the values.

        Raises ProblemError for a text that the column cannot hold.
        """

    @abstractmethod
    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        """The values of cells of another file, which are to be predicted from. It never raises."""

    @abstractmethod
    def cell_text(self, value: float) -> str:
        """The text of a value in a file, from which it is read back exactly. NaN gives ""."""

    def format_value(self, value: float) -> str:
        """The text of a value on screen."""
        return self.cell_text(value)

    def sort_keys(self, values: Numbers) -> Numbers:
        """(rows,) Numbers whose order is the one in which a person would sort these values."""
        return values

    @abstractmethod
    def are_valid(self, values: Numbers) -> bool:
        """Whether a column of this type can hold these values. Projects are checked with it."""

    @abstractmethod
    def fit_inputs(
        self, values: Numbers, sample: Indices, options: InputOptions
    ) -> Iterable[Input]:
        """Learn the column's inputs from its `values` in the training rows, and nothing else.

        `sample` holds positions in `values`, few enough to sort.
        """

    @abstractmethod
    def input_name(self, column_name: str, network_input: Input) -> str:
        """The name on screen of one of its inputs."""


def drop_missing(values: Numbers) -> Numbers:
    """The values that are not NaN, or a single 0 if there are none."""
    missing = np.isnan(values)
    known = values[~missing] if np.count_nonzero(missing) else values
    return known if len(known) else np.zeros(1)
