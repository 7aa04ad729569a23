"""A column of numbers: its unit, its bad cells, and the marks that change a number's meaning."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Note, note
from iris_gui.notes.reading import ReadingNote
from iris_gui.tables.cells import FRACTION, format_number, is_bound, is_missing, parse_quantity
from iris_gui.tables.reading.percentages import on_one_scale, unit_from_name
from iris_gui.tables.reading.store import ColumnCells, Flags
from iris_gui.tables.table import Column, Content

GAP_CODES = (-999, -9999)
_METRIC_UNIT = re.compile(r"[cmk]?[mg]")
_UNIT_IN_NAME = re.compile(r"(?:[(\[]|[_ ]|(?<=[a-z])(?=[A-Z]))([CcMmKk]?[mg])[)\]]?$")
_NEGATIVE_MARK = re.compile(r"[(（▲△▼▽]")


@dataclass(frozen=True, eq=False)
class Amounts:
    """Each of a column's distinct texts, parsed as a number. The arrays are (texts,)."""

    unit: str
    values: Numbers
    """NaN for a missing value, other text, or a number in another unit."""
    has_unit: Flags
    is_bound: Flags
    is_word: Flags
    """Neither a number nor a missing value."""

    @property
    def is_exact(self) -> Flags:
        return ~np.isnan(self.values) & ~self.is_bound


def amounts_in(cells: ColumnCells, decimal: str) -> Amounts:
    quantities = [parse_quantity(text, decimal) for text in cells.texts]
    unit = _unit(cells, [quantity[1] if quantity else "" for quantity in quantities])
    values = np.full(len(quantities), np.nan)
    has_unit, bounds, words = np.zeros((3, len(quantities)), bool)
    # Beside ▼ for a fall, ▲ is a rise rather than the minus of Japanese accounts.
    has_falls = any(text.startswith(("▼", "▽")) for text in cells.texts)
    for i, (text, quantity) in enumerate(zip(cells.texts, quantities, strict=True)):
        if quantity and quantity[1] in ("", unit):
            is_rise = has_falls and text.startswith(("▲", "△"))
            values[i] = abs(quantity[0]) if is_rise else quantity[0]
            has_unit[i], bounds[i] = bool(quantity[1]), is_bound(text)
        else:
            words[i] = not is_missing(text)
    return Amounts(unit, values, has_unit, bounds, words)


def number_column(
    cells: ColumnCells, amounts: Amounts, is_declared: bool
) -> tuple[Column, list[Note]]:
    values, unit = cells.numbers, amounts.unit
    notes: list[Note] = []
    bad = stray = cells.text_rows[:0]
    if amounts.is_word.any() or not np.isnan(amounts.values).all():
        values = cells.values(amounts.values)
        bad = cells.rows_with(amounts.is_word)
    if not is_declared and len(coded := _coded_gaps(values)):
        values, bad = values.copy(), np.union1d(bad, coded)
        values[coded] = np.nan

    if amounts.has_unit.any():
        with_unit = cells.rows_with(amounts.has_unit)
        if len(with_unit) < np.count_nonzero(~np.isnan(values)) / 2:
            stray = with_unit
        if unit == FRACTION:
            values, unit, notes = on_one_scale(cells, values, with_unit)
        else:
            notes = _first_of(ReadingNote.UNIT_DROPPED, cells, with_unit)
    notes += _first_of(ReadingNote.BAD_CELL, cells, bad)
    if values is not cells.numbers:
        notes += _notes_on_marks(cells, amounts, values)
    flaws = {int(row): cells.text_at(row) for row in (*bad, *stray)}
    unit = unit or unit_from_name(cells.name, values)
    column = cells.column(Content.NUMBERS, values)
    return replace(column, flaws=flaws, unit=unit) if flaws or unit else column, notes


def _unit(cells: ColumnCells, typed: list[str]) -> str:
    """The column's one unit. Reading 46 mm as 46 among centimetres would be wrong."""
    commonest = ""
    if any(typed):
        units = Counter[str]()
        for unit, times in zip(typed, cells.counts, strict=True):
            units[unit] += times if unit else 0
        commonest = units.most_common(1)[0][0]
    named = _UNIT_IN_NAME.search(cells.name)
    name_decides = not commonest or _METRIC_UNIT.fullmatch(commonest)
    return named[1].lower() if named and name_decides else commonest


def _coded_gaps(values: Numbers) -> Indices:
    """Return the rows of a sentinel such as -999, if the column has no other negative number."""
    if (lowest := np.fmin.reduce(values)) in GAP_CODES:
        rows = np.flatnonzero(values < 0)
        if (values[rows] == lowest).all():
            return rows
    return np.empty(0, np.intp)


def _notes_on_marks(cells: ColumnCells, amounts: Amounts, values: Numbers) -> list[Note]:
    is_marked = np.array([bool(_NEGATIVE_MARK.search(text)) for text in cells.texts], bool)
    marked = {
        ReadingNote.BOUND_AS_NUMBER: cells.rows_with(amounts.is_bound),
        ReadingNote.MARKED_NEGATIVE: cells.rows_with(is_marked & (amounts.values < 0)),
    }
    return [
        found
        for name, rows in marked.items()
        if len(rows)
        for found in _first_of(name, cells, rows, value=format_number(values[rows[0]]))
    ]


def _first_of(name: ReadingNote, cells: ColumnCells, rows: Indices, **more: str) -> list[Note]:
    """Return a note that quotes the first of `rows` and counts them, if there are any."""
    if not len(rows):
        return []
    line, text = int(cells.lines[rows[0]]), cells.text_at(rows[0])
    return [note(name, column=cells.reference, line=line, text=text, count=len(rows), **more)]
