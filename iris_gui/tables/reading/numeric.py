"""Builds a numeric column: its unit, its bad cells, and one scale for its percentages."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.notes import Note, ReadingNote, note
from iris_gui.tables.cells import (
    FRACTION,
    PERCENT,
    format_number,
    is_censored,
    is_missing,
    is_same_unit,
    parse_quantity,
    shift_decimal_point,
)
from iris_gui.tables.reading.store import RawColumn
from iris_gui.tables.table import Column, Content

MISSING_SENTINELS = (-999, -9999)
_NO_VALUES, _EMPTY_MASK = np.empty(0), np.empty(0, bool)
_METRIC_UNIT = re.compile(r"[cmk]?[mg]", re.IGNORECASE)
_UNIT_IN_NAME = re.compile(r"(?:[(\[]|[_ ]|(?<=[a-z])(?=[A-Z]))([CcMmKk]?[mg])[)\]]?$")
_NEGATIVE_MARK = re.compile(r"[(（▲△▼▽]")


@dataclass(frozen=True, eq=False)
class ParsedTexts:
    """Each of a column's distinct texts, parsed as a number. The arrays are (texts,)."""

    unit: str
    values: Numbers
    """NaN for a missing value, other text, or a number in another unit."""
    has_unit: Mask
    is_bound: Mask
    is_unparsed: Mask
    """Neither a number nor a missing value."""

    @property
    def is_exact(self) -> Mask:
        return ~np.isnan(self.values) & ~self.is_bound


def parse_texts(cells: RawColumn, decimal: str) -> ParsedTexts:
    if not cells.texts:
        return ParsedTexts(
            _infer_unit(cells, []), _NO_VALUES, _EMPTY_MASK, _EMPTY_MASK, _EMPTY_MASK
        )
    quantities = [parse_quantity(text, decimal) for text in cells.texts]
    unit = _infer_unit(cells, [quantity[1] if quantity else "" for quantity in quantities])
    values = np.full(len(quantities), np.nan)
    has_unit, bounds, unparsed = np.zeros((3, len(quantities)), bool)
    # Beside ▼ for a fall, ▲ is a rise rather than the minus of Japanese accounts.
    has_falls = any(text.startswith(("▼", "▽")) for text in cells.texts)
    for i, (text, quantity) in enumerate(zip(cells.texts, quantities, strict=True)):
        if quantity and (not quantity[1] or is_same_unit(quantity[1], unit)):
            is_rise = has_falls and text.startswith(("▲", "△"))
            values[i] = abs(quantity[0]) if is_rise else quantity[0]
            has_unit[i], bounds[i] = bool(quantity[1]), is_censored(text)
        else:
            unparsed[i] = not is_missing(text)
    return ParsedTexts(unit, values, has_unit, bounds, unparsed)


def build_numeric_column(
    cells: RawColumn, parsed: ParsedTexts, is_declared: bool
) -> tuple[Column, list[Note]]:
    values, unit = cells.numbers, parsed.unit
    notes: list[Note] = []
    bad = stray = cells.text_rows[:0]
    if cells.texts and (parsed.is_unparsed.any() or not np.isnan(parsed.values).all()):
        values = cells.values(parsed.values)
        bad = cells.rows_with(parsed.is_unparsed)
    if not is_declared and len(coded := _sentinel_rows(values)):
        values, bad = values.copy(), np.union1d(bad, coded)
        values[coded] = np.nan

    if cells.texts and parsed.has_unit.any():
        with_unit = cells.rows_with(parsed.has_unit)
        if len(with_unit) < np.count_nonzero(~np.isnan(values)) / 2:
            stray = with_unit
        if unit == FRACTION:
            values, unit, notes = unify_percent_scale(cells, values, with_unit)
        else:
            notes = _note_first_row(ReadingNote.UNIT_DROPPED, cells, with_unit)
    notes += _note_first_row(ReadingNote.BAD_CELL, cells, bad)
    if values is not cells.numbers:
        notes += _bound_and_sign_notes(cells, parsed, values)
    bad_cells = {int(row): cells.text_at(row) for row in (*bad, *stray)}
    unit = unit or unit_from_name(cells.name, values)
    column = cells.to_column(Content.NUMBERS, values)
    return replace(column, bad_cells=bad_cells, unit=unit) if bad_cells or unit else column, notes


def _infer_unit(cells: RawColumn, written_units: list[str]) -> str:
    """The column's one unit. Reading 46 mm as 46 among centimetres would be wrong."""
    commonest = ""
    if any(written_units):
        spellings = defaultdict[str, Counter[str]](Counter)
        for unit, times in zip(written_units, cells.counts, strict=True):
            spellings[unit.casefold()][unit] += times if unit else 0
        commonest = max(spellings.values(), key=Counter.total).most_common(1)[0][0]
    named = _UNIT_IN_NAME.search(cells.name)
    name_decides = not commonest or _METRIC_UNIT.fullmatch(commonest)
    return named[1].lower() if named and name_decides else commonest


def _sentinel_rows(values: Numbers) -> Indices:
    """Return the rows of a sentinel such as -999, if the column has no other negative number."""
    if (lowest := np.fmin.reduce(values)) in MISSING_SENTINELS:
        rows = np.flatnonzero(values < 0)
        if (values[rows] == lowest).all():
            return rows
    return np.empty(0, np.intp)


def _bound_and_sign_notes(cells: RawColumn, parsed: ParsedTexts, values: Numbers) -> list[Note]:
    is_marked = np.array([bool(_NEGATIVE_MARK.search(text)) for text in cells.texts], bool)
    marked = {
        ReadingNote.BOUND_AS_NUMBER: cells.rows_with(parsed.is_bound),
        ReadingNote.MARKED_NEGATIVE: cells.rows_with(is_marked & (parsed.values < 0)),
    }
    return [
        found
        for name, rows in marked.items()
        if len(rows)
        for found in _note_first_row(name, cells, rows, value=format_number(values[rows[0]]))
    ]


def _note_first_row(name: ReadingNote, cells: RawColumn, rows: Indices, **more: str) -> list[Note]:
    """Return a note that quotes the first of `rows` and counts them, if there are any."""
    if not len(rows):
        return []
    line, text = int(cells.lines[rows[0]]), cells.text_at(rows[0])
    return [note(name, column=cells.reference, line=line, text=text, count=len(rows), **more)]


SCALE_MIDPOINT = 10
"""The geometric mean of the two scales, on which the whole is 1 or 100."""
_PERCENT_IN_NAME = re.compile(r"[%％]|(?<![a-z])(pct|percent(age)?)(?![a-z])", re.IGNORECASE)


def unify_percent_scale(
    cells: RawColumn, values: Numbers, percent_rows: Indices
) -> tuple[Numbers, str, list[Note]]:
    """Return the values on one scale, their unit, and a note if the scales were mixed.

    `percent_rows` had a percent sign, and so are fractions already. Beside 27%, a bare 35 is 35%
    and so is a bare 0.35. The column takes the scale of most of its cells, so that one stray sign
    does not set it apart from other files of the same kind.
    """
    is_bare = ~np.isnan(values)
    is_bare[percent_rows] = False
    bare = np.flatnonzero(is_bare)
    if not values[bare].any():
        return values, FRACTION, []  # 0 is 0 on either scale

    first, unit = bare[0], FRACTION
    in_hundredths = _median_magnitude(values[bare]) / SCALE_MIDPOINT > (
        _median_magnitude(values[percent_rows]) or 1 / SCALE_MIDPOINT
    )
    percent = values[first] if in_hundredths else shift_decimal_point(values[first], 2)
    if in_hundredths and len(bare) > len(percent_rows):
        values[percent_rows], unit = _shift_points(values[percent_rows], 2), PERCENT
    elif in_hundredths:
        values[bare] = _shift_points(values[bare], -2)
    mixed = note(
        ReadingNote.MIXED_PERCENTAGES,
        column=cells.reference,
        line=int(cells.lines[first]),
        text=cells.text_at(first),
        value=format_number(percent),
    )
    return values, unit, [mixed]


def unit_from_name(name: str, values: Numbers) -> str:
    """PERCENT for a bare 27 under a name that says %.

    Numbers up to 1 there get no unit: they may be fractions, as a workbook stores them.
    """
    return PERCENT if _PERCENT_IN_NAME.search(name) and _median_magnitude(values) > 1 else ""


def _median_magnitude(values: Numbers) -> float:
    """Return the median absolute value, ignoring zeros."""
    magnitudes = np.sort(np.abs(values[np.abs(values) > 0]))
    return float(magnitudes[len(magnitudes) // 2]) if len(magnitudes) else 0.0


def _shift_points(values: Numbers, places: int) -> Numbers:
    distinct, indices = np.unique(values, return_inverse=True)
    return np.array([shift_decimal_point(value, places) for value in distinct])[indices]
