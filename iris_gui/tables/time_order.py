"""The order in time of a table's rows: by a column of dates or numbers, or as the file has them."""

import re
from dataclasses import dataclass

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.table import Column, Table

_PERIOD = re.compile(r"(?:1[6-9]|20)\d\d\D{1,3}\d{1,2}(?:\D.*)?")
"""Such as 2020 Q1, 2020-W05 and 2020M3, whose numbers run from the largest unit down."""


@dataclass(frozen=True)
class TimeOrder:
    """What puts the rows of a time series in order."""

    position: int | None = None
    """The column that holds each row's time. None for the file's own order, oldest first."""


def holds_periods(column: Column) -> bool:
    return bool(column.categories) and all(map(_PERIOD.fullmatch, column.categories))


def column_times(column: Column) -> Numbers | None:
    """(rows,) Numbers that rise with time, or NaN. None if the column's values have no order."""
    if column.spec_type.is_continuous:
        return column.values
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
    times = None if order.position is None else column_times(table.columns[order.position])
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
