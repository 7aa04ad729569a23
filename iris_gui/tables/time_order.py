"""The order in time of a table's rows: by a column of dates or numbers, or as the file has them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.cells import name_key
from iris_gui.tables.dates import month_number
from iris_gui.tables.table import Column, Table

_PERIOD = re.compile(r"(?:1[6-9]|20)\d\d\D{1,3}\d{1,2}(?:\D.*)?")
"""Such as 2020 Q1, 2020-W05 and 2020M3, whose numbers run from the largest unit down."""


class _Unit(NamedTuple):
    """A part of a date that has a column of its own."""

    names: str
    per_larger: int
    first: int = 1


_YEAR_NAMES = "year yr jahr année annee año ano anno jaar 年"
_MONTH = _Unit("month mon mnth mo monat mois mes mese maand 月", 12)
_DAY = _Unit("day dayofmonth tag jour día dia giorno dag 日", 31)
_COUNTED_FRACTION = 0.9
_CALENDARS = (
    (_MONTH, _DAY, _Unit("hour hr 時", 24, first=0)),
    (_Unit("week wk 週", 53),),
    (_Unit("quarter qtr 四半期", 4),),
)


@dataclass(frozen=True)
class TimeOrder:
    """What puts the rows of a time series in order."""

    position: int | None = None
    """The column that holds each row's time. None for the file's own order, oldest first."""


def holds_periods(column: Column) -> bool:
    return bool(column.categories) and all(map(_PERIOD.fullmatch, column.categories))


def date_parts(table: Table, column: Column) -> list[Column]:
    """The columns that refine a column of years, such as month and day. Largest unit first."""
    return [part for part, _ in _refinements(table, column)]


def column_times(table: Table, column: Column) -> Numbers | None:
    """(rows,) Numbers that rise with time, or NaN. None if the column's values have no order."""
    if column.spec_type.is_continuous:
        return [column.values, *(times for _, times in _refinements(table, column))][-1]
    if not holds_periods(column):
        return None
    keys = [tuple(map(int, re.findall(r"\d+", text))) for text in column.categories]
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    times = np.array([*map(ranks.get, keys), np.nan], float)
    return times[np.nan_to_num(column.values, nan=-1).astype(np.intp)]


def row_times(table: Table, order: TimeOrder) -> Numbers:
    """(rows,) Each row's time. An undated row counts as the oldest, so that it is never tested.

    But in a file that is sorted by time, it has the time of the row above.
    """
    position = order.position
    times = None if position is None else column_times(table, table.columns[position])
    if times is None:
        return np.arange(len(table), dtype=float)
    if (is_undated := np.isnan(times)).any():
        is_own = ~table.is_added
        if file_direction(times[is_own]):
            above = np.maximum.accumulate(np.where(is_undated, 0, np.arange(len(times))))
            times = np.where(is_own, times[above], times)
        times = np.where(np.isnan(times), -np.inf, times)
    return times


def file_direction(times: Numbers) -> int:
    """1 if the times never fall, -1 if they never rise, and else 0. NaN is passed over."""
    known = times[np.isfinite(times)]
    return int((known[1:] > known[:-1]).any()) - int((known[1:] < known[:-1]).any())


def sort_in_time(times: Numbers, rows: Indices) -> Indices:
    """`rows`, which are in file order, oldest first. Ties follow the way that the file runs."""
    own = times[rows]
    if np.count_nonzero(own[1:] < own[:-1]) > len(own) / 2 or file_direction(own) < 0:
        rows, own = rows[::-1], own[::-1]
    return rows[np.argsort(own, kind="stable")]


def _refinements(table: Table, years: Column) -> Iterator[tuple[Column, Numbers]]:
    """Yield each finer part of the date, with the times in fractional years down to that part."""
    if not years.is_numeric or name_key(years.name) not in _YEAR_NAMES.split():
        return
    columns = {name_key(column.name): column for column in table.columns}
    calendar = next((each for each in _CALENDARS if columns.keys() & each[0].names.split()), ())
    times, length = years.values, 1.0
    for unit in calendar:
        part = next((columns[name] for name in unit.names.split() if name in columns), None)
        if part is None or (counts := _counts(part, unit)) is None:
            return
        length /= unit.per_larger
        finer = times + length * counts
        is_own = ~table.is_added
        if file_direction(times[is_own]) and not file_direction(finer[is_own]):
            return  # as with the months of a fiscal year, or a day that is a weekday
        yield part, (times := finer)


def _counts(part: Column, unit: _Unit) -> Numbers | None:
    """(rows,) How many units have passed within the larger one. None if it counts no such unit."""
    values = part.values
    if unit is _MONTH and part.categories:
        numbers = np.array([*(month_number(name_key(text)) for text in part.categories), np.nan])
        values = numbers[np.nan_to_num(values, nan=-1).astype(np.intp)]
    elif not part.is_numeric:
        return None
    counts = values - unit.first
    is_counted = (counts >= 0) & (counts <= unit.per_larger)
    return np.where(is_counted, counts, np.nan) if is_counted.mean() > _COUNTED_FRACTION else None
