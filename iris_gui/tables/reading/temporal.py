"""Builds a column of dates, durations or times of day, if that is what the cells hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.notes import Note, ReadingNote, note
from iris_gui.tables.cells import is_missing, parse_quantity
from iris_gui.tables.dates import ParsedDates, format_date, has_date_form
from iris_gui.tables.digit_fields import template_of
from iris_gui.tables.durations import has_time_form, parse_durations, parse_times
from iris_gui.tables.reading.categorical import all_as_texts
from iris_gui.tables.reading.store import RawColumn
from iris_gui.tables.table import Column, Content

SAMPLED_TEXTS = 40
MIN_READABLE, MIN_WRITTEN_OUT = 0.8, 0.1
"""Fractions of the filled cells: those that can be read, and those that are no bare numbers."""
FIRST_COMPACT_DATE, LAST_COMPACT_DATE = 1950_01_01, 2099_12_31
USUAL_YEARS = 700
"""Most dates lie within so many years of 1970. Thailand's calendar is 543 years ahead."""
MAX_RATIOS = 12
_FIRST_AFTERNOON_HOUR = 13
_DIGIT = re.compile(r"\d")
_PLAIN = re.compile(r" *[-+]?\d*[.,]?\d* *")
_CLOCK = re.compile(r" *([01]?\d|2[0-3]):\d\d(:\d\d)? *")


def build_temporal_column(
    cells: RawColumn, day_first: bool | None
) -> tuple[Column, list[Note]] | None:
    """`day_first` is the user's order for dates like 3/4/2024. It yields to a 13 or more."""
    if _has_compact_dates(cells):
        found = _build_dates(all_as_texts(cells), day_first)
        return found if found and not found[0].bad_cells else None
    if len(cells.text_rows) < MIN_WRITTEN_OUT * len(cells.numbers):
        return None
    sample = cells.texts[:: 1 + len(cells.texts) // SAMPLED_TEXTS]
    sample = [text for text in sample if _DIGIT.search(text) and not _PLAIN.fullmatch(text)]
    if _mostly_have(has_date_form, sample):
        return _build_dates(all_as_texts(cells), day_first)
    if not _mostly_have(has_time_form, sample) or all(map(parse_quantity, sample)):
        return None  # "5 min" is a number with a unit
    cells = all_as_texts(cells)
    durations, times = parse_durations(cells.texts), parse_times(cells.texts)
    if _are_times_of_day(cells.texts, durations, times):
        return _build(cells, Content.TIMES, times)
    is_written_out = np.array([not text.replace(".", "").isdecimal() for text in cells.texts])
    is_read = ~np.isnan(durations)
    if cells.counts[is_read & is_written_out].sum() < MIN_WRITTEN_OUT * cells.counts[is_read].sum():
        return None
    found = _build(cells, Content.DURATIONS, durations)
    are_ratios = found and found[0].bad_cells and len(cells.texts) <= MAX_RATIOS  # 1:40, 1:80
    return None if are_ratios else found


def share_date_order(columns: list[Column], notes: list[Note]) -> tuple[list[Column], list[Note]]:
    """Settle the columns whose order of day and month is in doubt by those in which it is not."""
    doubts = [each for each in notes if each.name is ReadingNote.AMBIGUOUS_DATE]
    in_doubt = {each.values["column"][0] for each in doubts}
    orders = {c.day_first for c in columns if c.position not in in_doubt} - {None}
    if not doubts or len(orders) != 1:
        return columns, notes
    (day_first,) = orders
    settled = [
        _swap_day_and_month(c) if c.position in in_doubt and c.day_first != day_first else c
        for c in columns
    ]
    return settled, [each for each in notes if each not in doubts]


def _swap_day_and_month(column: Column) -> Column:
    distinct, inverse = np.unique(column.values, return_inverse=True)
    texts = [f"{t[:5]}{t[8:10]}-{t[5:7]}{t[10:]}" for t in map(format_date, distinct.tolist())]
    swapped = ParsedDates(texts).days(None)
    values = np.where(np.isnan(swapped), distinct, swapped)[inverse]
    return replace(column, values=values, day_first=not column.day_first)


def _has_compact_dates(cells: RawColumn) -> bool:
    """Whether the numbers may be dates such as 20240131."""
    if cells.numbers[0] < FIRST_COMPACT_DATE:
        return False
    low, high = np.fmin.reduce(cells.numbers), np.fmax.reduce(cells.numbers)
    if not FIRST_COMPACT_DATE <= low <= high <= LAST_COMPACT_DATE:
        return False
    return not (cells.numbers % 1_00_00 > 12_31).any()


def _mostly_have(has_form: Callable[[str], bool], texts: list[str]) -> bool:
    return sum(has_form(template_of(text)) for text in texts) > len(texts) / 2


def _build_dates(cells: RawColumn, day_first: bool | None) -> tuple[Column, list[Note]] | None:
    dates = ParsedDates(cells.texts, zone=None)
    day_first, notes = dates.order(day_first), []
    if day_first is None and dates.is_ambiguous.any():
        day_first = _unevenness(dates.days(True)) <= _unevenness(dates.days(False))
        row = int(cells.rows_with(dates.is_ambiguous)[0])
        text = cells.text_at(row)
        value, other = (
            format_date(ParsedDates([text]).days(order).item() // 1)
            for order in (day_first, not day_first)
        )
        details = {"text": text, "value": value, "other": other, "day_first": day_first}
        notes.append(note(ReadingNote.AMBIGUOUS_DATE, column=cells.reference, **details))
    days = dates.days(day_first)
    is_usual = np.abs(days) < USUAL_YEARS * 365  # unlike the telephone number 03-12-3456
    if is_usual.sum() < np.isfinite(days).sum() / 2 or not (
        found := _build(cells, Content.DATES, days)
    ):
        return None
    return replace(found[0], day_first=day_first, unit=dates.zone), notes + found[1]


def _unevenness(days: Numbers) -> float:
    """The longest stretch without a date. The first of each month leaves less than 1-12 January."""
    return float(np.diff(np.unique(days[~np.isnan(days)])).max(initial=0))


def _are_times_of_day(texts: Sequence[str], durations: Numbers, times: Numbers) -> bool:
    """By AM, PM and the like, or by reaching the afternoon and never 24.

    Either way 13:45 is shown as written, and keeps its order. It matters where 13:45 stands beside
    13:45:30, and there a clock is told by its leading zeros.
    """
    lead = np.isnan(durations).sum() - np.isnan(times).sum()
    if lead:
        return bool(lead > 0)
    clocks = [texts[index] for index in np.flatnonzero(~np.isnan(times)).tolist()]
    if not clocks or not all(map(_CLOCK.fullmatch, clocks)):
        return False
    if len({text.count(":") for text in clocks}) > 1:
        return all(text.strip().index(":") == 2 for text in clocks)
    return bool(np.nanmax(times) >= 3600 * _FIRST_AFTERNOON_HOUR)


def _build(cells: RawColumn, content: Content, parsed: Numbers) -> tuple[Column, list[Note]] | None:
    """`parsed` has a value for each text. Returns None if too few could be read."""
    is_bad = np.isnan(parsed)
    readable = cells.counts[~is_bad].sum()
    for index in np.flatnonzero(is_bad).tolist():
        is_bad[index] = not is_missing(cells.texts[index])
    bad = cells.rows_with(is_bad).tolist()
    if not readable or readable < MIN_READABLE * (readable + len(bad)):
        return None
    column = cells.to_column(content, cells.values(parsed))
    if not bad:
        return column, []
    bad_cells = {row: cells.text_at(row) for row in bad}
    first = {"line": int(cells.lines[bad[0]]), "text": bad_cells[bad[0]], "count": len(bad)}
    found = note(ReadingNote.BAD_TIME, column=cells.reference, **first)
    return replace(column, bad_cells=bad_cells), [found]
