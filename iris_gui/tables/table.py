"""A table after reading: typed columns, before any is chosen as the target."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.notes import Note
from iris_gui.tables.buffer import NO_BUFFER, ColumnBuffer
from iris_gui.tables.cells import FRACTION, PERCENT
from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.column_types.numeric import NumericSpec
from iris_gui.tables.column_types.spec import ColumnSpec
from iris_gui.tables.column_types.temporal import DateSpec, DurationSpec, TimeOfDaySpec


class Content(StrEnum):
    """What a column's cells hold. Projects store the values."""

    NUMBERS = auto()
    CATEGORIES = "words"
    DATES = "days"
    DURATIONS = "seconds"
    TIMES = "clock"
    CHECKLISTS = "ticks"
    DATE_LIKE = "dates"
    """Categories that look like dates, as "3 March" does. Format 2 holds all dates so."""
    EMPTY = "nothing"


_SPEC_TYPES: dict[Content, type[ColumnSpec]] = {
    Content.NUMBERS: NumericSpec,
    Content.CATEGORIES: CategoricalSpec,
    Content.DATES: DateSpec,
    Content.DURATIONS: DurationSpec,
    Content.TIMES: TimeOfDaySpec,
    Content.CHECKLISTS: ChecklistSpec,
    Content.DATE_LIKE: CategoricalSpec,
    Content.EMPTY: CategoricalSpec,
}


@dataclass(frozen=True, eq=False)
class Column:
    """One immutable column of a table."""

    position: int
    name: str
    """From the header; empty where there is none."""
    content: Content
    values: Numbers
    """(rows,) As `spec` codes them: a number, say, or an index in `categories`. NaN is missing."""
    categories: tuple[str, ...] = ()
    bad_cells: Mapping[int, str] = field(default_factory=dict)
    """By row, the text of each cell that was unreadable or had a stray unit."""
    unit: str = ""
    """As typed after its numbers, or else in its name; for dates, their time zone.

    27% is 0.27 in FRACTION, and 27 in PERCENT.
    """
    missing_codes: tuple[float, ...] = ()
    """Numbers that the user has said mean "missing", here and in every new row."""
    buffer: ColumnBuffer = field(default=NO_BUFFER, compare=False)
    """Where `values` may have spare capacity for more rows."""
    day_first: bool | None = None
    """For dates: whether 3/4/2024 is in April, here and in every new row."""

    def __getstate__(self) -> dict[str, object]:
        """A worker process adds no rows, and the buffer would be a second copy of the values."""
        return {**vars(self), "buffer": NO_BUFFER}

    @property
    def spec_type(self) -> type[ColumnSpec]:
        return _SPEC_TYPES[self.content]

    @cached_property
    def spec(self) -> ColumnSpec:
        """The column's type, which parses, formats and encodes its values.

        Only a dataset's schema marks checkboxes, since that depends on the column's role.
        """
        return self.spec_type(
            position=self.position,
            name=self.name,
            is_integer=self.is_integer,
            categories=self.categories,
            unit=self.unit,
            missing_codes=self.missing_codes,
            is_checkbox=False,
            is_in_hundredths=self._is_in_hundredths(),
            day_first=self.day_first,
        )

    @property
    def key(self) -> str:
        """What scripts call the column: its name, or else its position from 0."""
        return self.name or str(self.position)

    @property
    def reference(self) -> list[int | str]:
        """How a Note points at the column."""
        return [self.position, self.name]

    @property
    def is_numeric(self) -> bool:
        """Whether it holds plain numbers, as a spreadsheet's number cells do."""
        return self.content is Content.NUMBERS

    @property
    def is_quantity(self) -> bool:
        """Whether it can be a regression target. A duration is predicted in seconds."""
        return self.content in (Content.NUMBERS, Content.DURATIONS)

    @property
    def is_categorical(self) -> bool:
        return issubclass(self.spec_type, CategoricalSpec)

    @property
    def is_temporal(self) -> bool:
        """Whether it holds dates, durations or times of day."""
        return self.content in (Content.DATES, Content.DURATIONS, Content.TIMES)

    @property
    def is_percentage(self) -> bool:
        """Whether its numbers were written as percentages, so that 0.27 is best shown as 27%."""
        return self.unit == FRACTION

    @cached_property
    def is_integer(self) -> bool:
        """Whether every value is an integer, as category codes are."""
        if not self.spec_type.is_continuous:
            return True
        # The first few rows settle it for most measurements.
        return not any((np.floor(part) < part).any() for part in (self.values[:64], self.values))

    @cached_property
    def value_counts(self) -> tuple[Numbers, Indices]:
        """The distinct values in order, and how often each occurs."""
        return np.unique(self.values[~np.isnan(self.values)], return_counts=True)

    def format_value(self, value: float) -> str:
        """The text of a value in a file. `spec.format_value` gives the one for the screen."""
        return self.spec.cell_text(value)

    def cell_text(self, row: int) -> str:
        return self.bad_cells.get(row) or self.format_value(self.values[row])

    def with_appended(self, more: Numbers) -> "Column":
        """The column with more rows. It usually shares its memory with this one."""
        buffer = self.buffer.append(self.values, more)
        return replace(self, values=buffer.values, buffer=buffer)

    def _is_in_hundredths(self) -> bool:
        if self.unit or not self.is_numeric:
            return self.unit == PERCENT
        sizes = np.abs(self.values[:200])
        return bool(np.count_nonzero(sizes > 1) > np.count_nonzero(sizes <= 1))


@dataclass(frozen=True)
class DeclaredRoles:
    """What a file says about its own columns, as ARFF and Orange's files do."""

    target: int | None = None
    ignored: tuple[int, ...] = ()
    class_names: tuple[str, ...] = ()
    """Names for the class numbers 0, 1, 2..."""
    numeric: tuple[int, ...] = ()
    """Columns declared to be measurements. Those declared to be categories are read as text."""


@dataclass(frozen=True)
class ReadOptions:
    """What the user overrules; None leaves it to the reader. A Table reports what was used."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    transposed: bool | None = None
    """Whether the samples are the file's columns."""
    day_first: bool | None = None
    """Whether 3/4/2024 is in April, in a column that does not show it."""
    keep_words: tuple[str, ...] = ()
    """Texts such as NA that are categories, not missing values, in any categorical column."""


@dataclass(frozen=True)
class SourceDigest:
    """Enough to recognise a file that rows were read from, and nothing about where it is."""

    name: str
    """A hash of the file's name, without its folder."""
    content: str
    """A hash of its size and its first megabyte."""


@dataclass(frozen=True, eq=False)
class UnplacedEdits:
    """Edits made to an earlier reading of the file, which have no certain place in this one."""

    rows: "Table"
    """The rows concerned, as the file had them. Its `edits` say which were excluded or added."""
    cells: Mapping[tuple[int, int], str]
    """By line and column of `rows`, the text that the user put there."""
    is_feature: Mapping[int, bool]
    """For each column of `rows` that the user had deselected or retyped, whether it was used."""
    is_unique: Mask
    """(rows,) Whether no other row of that reading had the same cells."""
    suggested_lines: NDArray[np.int32]
    """(rows,) The line that is likely each row in the present table, or 0."""
    id_column: int | None = None
    """A column of `rows` that identified them, and was no mere count of the rows."""

    @property
    def chosen_columns(self) -> list[int]:
        """The columns that were deselected, retyped or given missing codes."""
        coded = (column.position for column in self.rows.columns if column.missing_codes)
        return sorted({*self.is_feature, *coded})

    @property
    def count(self) -> int:
        return len(self.rows) + len(self.chosen_columns)


@dataclass(frozen=True, eq=False)
class TableEdits:
    """How the user has edited a table since it was read. A row is identified by its line."""

    excluded_lines: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    first_added_line: int | None = None
    """From this line on, the rows are not the file's."""
    originals: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """By line and column, what each of the file's cells held before it was edited."""
    retyped: frozenset[int] = frozenset()
    """The columns whose number codes have become categories, or the reverse."""
    unplaced: tuple[UnplacedEdits, ...] = ()
    """What reloads could not carry over, oldest first. None of it is applied to the table."""

    @property
    def unplaced_count(self) -> int:
        """The number of rows and columns that have unplaced edits."""
        return sum(each.count for each in self.unplaced)

    def __bool__(self) -> bool:
        has_row_edits = len(self.excluded_lines) or self.first_added_line or self.originals
        return bool(has_row_edits or self.retyped or self.unplaced)

    def with_originals(
        self, column: Column, rows: Indices, lines: NDArray[np.int32]
    ) -> "TableEdits":
        """Record these cells' text, unless they were added or have been edited before."""
        originals = {
            (line, column.position): column.format_value(column.values[row])
            for row, line in zip(rows.tolist(), lines[rows].tolist(), strict=True)
            if self.first_added_line is None or line < self.first_added_line
        }
        return replace(self, originals={**originals, **self.originals})


@dataclass(frozen=True, eq=False)
class Table:
    """Immutable columns of equal length, with how they were read and edited."""

    name: str
    columns: tuple[Column, ...]
    lines: NDArray[np.int32]
    """(rows,) Each row's line in the file, from 1."""
    read_options: ReadOptions = field(default_factory=ReadOptions)
    declared: DeclaredRoles = field(default_factory=DeclaredRoles)
    notes: tuple[Note, ...] = ()
    sheets: tuple[str, ...] = ()
    sample: str = ""
    edits: TableEdits = field(default_factory=TableEdits)
    sources: tuple[SourceDigest, ...] = ()
    """Its own file, and then any that rows were added from."""
    thumbnails: Mapping[str, bytes] = field(default_factory=dict)
    """Only for embedded images, as embedding/table.py lays them out."""

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def is_embedded(self) -> bool:
        """Whether its rows are photographs or sketches, whose features mean nothing one by one."""
        return bool(self.thumbnails)

    @cached_property
    def is_excluded(self) -> Mask:
        """(rows,) A mask of the rows that the user has excluded."""
        return np.isin(self.lines, self.edits.excluded_lines)

    @property
    def is_added(self) -> Mask:
        """(rows,) A mask of the rows that the user has added."""
        return np.arange(len(self)) >= len(self) - self.added_count

    @property
    def added_count(self) -> int:
        first = self.edits.first_added_line
        return 0 if first is None else int(np.count_nonzero(self.lines >= first))

    def rows_at_lines(self, lines: NDArray[np.int32]) -> Indices:
        """The row on each of these lines, or -1."""
        rows = np.minimum(np.searchsorted(self.lines, lines), len(self) - 1)
        return np.where(self.lines[rows] == lines, rows, -1)

    def with_columns(self, *changed: Column) -> "Table":
        columns = list(self.columns)
        for column in changed:
            columns[column.position] = column
        return replace(self, columns=tuple(columns))
