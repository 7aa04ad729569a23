"""Takes data frames, dicts, lists and arrays apart into columns, without importing pandas."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from iris_gui.language import tr
from iris_gui.tables.reading.header import deduplicate_names
from iris_gui.tables.reading.in_memory import Cells

_MISSING_OBJECTS = frozenset({"None", "nan", "NaN", "<NA>", "NaT"})
"""How the missing values of Python, NumPy, decimal and pandas print."""


class Frame(NamedTuple):
    """A table in memory, column by column. It shares no array with the caller."""

    names: list[str]
    """Empty for an array or a list of rows."""
    columns: list[Cells]
    nominal: frozenset[str] = frozenset()
    """The names of the columns whose dtype is categorical, and has no order."""

    @property
    def row_count(self) -> int:
        return len(self.columns[0]) if self.columns else 0


def to_frame(table: Any) -> Frame:
    """Raises ValueError for what is no table."""
    names, columns = _split(table)
    cells = [to_cells(column) for column in columns]
    frame = Frame([str(name) for name in names], cells, _nominal_names(table))
    if len(set(map(len, frame.columns))) > 1:
        raise ValueError(tr("The table's columns are not all equally long."))
    return frame


def with_targets(frame: Frame, y: Any) -> tuple[Frame, int]:
    """Add scikit-learn's `y` as a column, in place of any of its name, and return its position."""
    name, cells = to_targets(y)
    if len(cells) != frame.row_count:
        raise length_error(len(cells), frame.row_count)
    if not frame.names:
        return Frame([], [*frame.columns, cells]), len(frame.columns)
    columns = dict(zip(frame.names, frame.columns, strict=True))
    if not name:
        name = deduplicate_names([*columns, "target"])[-1]
    columns[name] = cells
    nominal = frame.nominal | {name} if _is_nominal(getattr(y, "dtype", None)) else frame.nominal
    return Frame(list(columns), list(columns.values()), nominal), list(columns).index(name)


def to_targets(y: Any) -> tuple[str, Cells]:
    """Return the name, if any, and the cells of `y`, which may be a table of one column."""
    if getattr(y, "shape", ())[1:] == (1,):
        frame = to_frame(y)
        return "".join(frame.names), frame.columns[0]
    name = getattr(y, "name", None)
    return "" if name is None else str(name), to_cells(y)


def length_error(found: int, rows: int) -> ValueError:
    text = tr("y has {found:,} values, and the table has {rows:,} rows.")
    return ValueError(text.format(found=found, rows=rows))


def to_cells(column: Any) -> Cells:
    """Return a sequence or series as numbers, or else as the texts that a CSV file would hold."""
    if isinstance(column, np.ma.MaskedArray):
        column = column.tolist()
    if hasattr(column, "__array__"):
        array = np.asarray(column)
        if array.ndim != 1:
            raise ValueError(tr("Each column needs a name of its own, and one value for each row."))
        if array.dtype.kind in "fiu":
            return array.astype(float)
        if array.dtype.kind == "m":
            return np.asarray(array / np.timedelta64(1, "s"))
        if array.dtype.kind == "M":
            array = np.where(np.isnat(array), "", np.datetime_as_string(array, "auto"))
        column = array.tolist()
    cells = list(column)
    types = set(map(type, cells))
    if types == {str}:
        return cells
    if any(issubclass(each, timedelta) for each in types):
        return to_cells([c.total_seconds() if isinstance(c, timedelta) else c for c in cells])
    if bool not in types and all(issubclass(each, Real | None) for each in types):
        with suppress(OverflowError):
            return np.array(cells, float)
    return [cell if type(cell) is str else _text(cell) for cell in cells]


def _split(table: Any) -> tuple[Iterable[object], Iterable[Any]]:
    """Return the names, and the columns."""
    if hasattr(table, "columns"):  # pandas and Polars; Arrow has the names apart
        names = list(table.column_names if hasattr(type(table), "column_names") else table.columns)
        if len(set(names)) < len(names):
            raise ValueError(tr("Each column needs a name of its own, and one value for each row."))
        dtypes = set(getattr(table, "dtypes", [None]))
        if all(isinstance(each, np.dtype) and each.kind in "fiu" for each in dtypes):
            return names, np.asarray(table).T  # pandas is slow to hand out columns one by one
        return names, (table[name] for name in names)
    if hasattr(table, "toarray"):
        raise ValueError(tr("A sparse matrix cannot be used. Pass its toarray()."))
    if isinstance(table, Mapping):
        if all(map(_is_sequence, table.values())):
            return table.keys(), table.values()
        table = [table]
    if isinstance(table, np.ndarray) and table.dtype.names:
        return table.dtype.names, (table[name] for name in table.dtype.names)
    if isinstance(table, np.ndarray) and table.ndim >= 2:
        return (), (table if np.ma.is_masked(table) else np.asarray(table)).swapaxes(0, 1).copy()
    rows: list[Any] = [None]
    if _is_sequence(table) and not hasattr(table, "read"):
        rows = [row._asdict() if hasattr(row, "_asdict") else row for row in table]
    if all(hasattr(row, "keys") for row in rows):  # dicts, named tuples, or pandas's rows
        names = list(dict.fromkeys(name for row in rows for name in row.keys()))  # noqa: SIM118
        return names, ([row.get(name) for row in rows] for name in names)
    if not all(map(_is_sequence, rows)):
        text = tr(
            "A table is a path, a data frame, a list of dicts, a list of rows or a 2-D array. "
            "For one row, pass [row]."
        )
        raise ValueError(text)
    if len(set(map(len, rows))) > 1:
        raise ValueError(tr("The table's rows are not all equally long."))
    return (), zip(*rows, strict=True)


def _nominal_names(table: Any) -> frozenset[str]:
    dtypes = getattr(table, "dtypes", None)
    pairs = dtypes.items() if dtypes is not None and hasattr(dtypes, "items") else ()
    return frozenset(str(name) for name, dtype in pairs if _is_nominal(dtype))


def _is_nominal(dtype: object) -> bool:
    return getattr(dtype, "ordered", None) is False


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _text(cell: object) -> str:
    text = str(cell)
    return "" if text in _MISSING_OBJECTS and not isinstance(cell, str) else text
