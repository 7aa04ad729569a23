"""Columns of dates, of durations and of times of day. Each is a number with its own notation."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.formatting import nice_ceiling, nice_ticks
from iris_gui.language import tr
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.cells import clean_text, is_missing
from iris_gui.tables.column_types.fields import Notation, NumberField
from iris_gui.tables.column_types.inputs import (
    CYCLE,
    RAMP,
    Input,
    InputOptions,
    Lookup,
    min_rows_per_input,
)
from iris_gui.tables.column_types.numeric import NumericSpec
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.dates import FIRST_DAY, LAST_DAY, ParsedDates, format_date
from iris_gui.tables.durations import (
    MAX_SECONDS,
    SECONDS_PER_DAY,
    format_duration,
    format_time,
    parse_durations,
    parse_times,
)

SEASON, WEEKDAY, TIME_OF_DAY = "season", "weekday", "time of day"
"""The name of a cycle's lookup is one of these, and a number. Projects store them."""
DAYS_PER_YEAR = 365.2425
MIN_YEARS, MIN_WEEKS, MIN_DAYS = 1, 2, 2
"""A cycle gets inputs only if the training rows span so many turns, or it is just the trend."""
ROWS_PER_WAVE, MAX_SEASON_WAVES, MAX_DAY_WAVES = 60, 2, 4
_QUARTER_HOURS = 96
_CLOCK_STEPS = (2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400)
_THURSDAY = 3
"""The weekday of 1 January 1970, with Monday as 0."""
_LONGEST_WEEKLY_GAP = 27


class TemporalSpec(NumericSpec):
    """A number that is written in a notation of time. Subclasses parse and format it."""

    notation: ClassVar[Notation]
    example: ClassVar[str]

    @property
    def field(self) -> NumberField:
        return NumberField(self.notation)

    def parse(self, typed: str) -> float | None:
        if is_missing(typed, among_numbers=False):
            return math.nan
        value = self.parse_cells([clean_text(typed)]).item()
        return None if math.isnan(value) else value

    def parse_edits(self, texts: Sequence[str]) -> tuple[tuple[str, ...], Numbers]:
        values = self.parse_cells([clean_text(text) for text in texts])
        for index in np.flatnonzero(np.isnan(values)).tolist():
            if not is_missing(texts[index]):
                details = {"text": clean_text(texts[index]), "example": self.example}
                raise ProblemError(DatasetProblem.TIME_WANTED, column=self.reference, **details)
        return (), values

    def ticks(self, low: float, high: float, max_count: float) -> list[tuple[float, str]]:
        """Return round values for an axis, and their labels."""
        step = _round_seconds((high - low) / max(2, max_count))
        return [(x, self.format_value(x)) for x in nice_ticks(low, high, max_count, step)]

    def fit_inputs(
        self, values: Numbers, sample: Indices, options: InputOptions
    ) -> Iterator[Input]:
        """Always standardised, since nobody chose the size of a count of days or seconds."""
        return super().fit_inputs(values, sample, options._replace(standardise=True))

    def input_name(self, column_name: str, network_input: Input) -> str:
        if network_input.kind == RAMP:
            low, high = map(self.format_value, (network_input.low, network_input.high))
            return f"{column_name} {low} – {high}"
        if not network_input.lookup:
            return column_name
        cycle, number = network_input.lookup.name.rsplit(" ", 1)
        if cycle == WEEKDAY:
            return f"{column_name}: {weekday_names()[int(number)]}"
        name = tr("season {number}") if cycle == SEASON else tr("time of day {number}")
        return f"{column_name}: {name.format(number=number)}"


class DateSpec(TemporalSpec):
    """Days since 1970. Besides the trend, its inputs give the season, weekday and time of day.

    Its unit is its time zone, if the file gave one.
    """

    notation, example = Notation.DATE, "2024-05-31"
    cycle_inputs = 2 * MAX_SEASON_WAVES + 7 + 2 * MAX_DAY_WAVES

    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        dates = ParsedDates(texts, self.unit)
        return dates.days(dates.order(self.day_first))

    def cell_text(self, value: float) -> str:
        return format_date(value)

    def ticks(self, low: float, high: float, max_count: float) -> list[tuple[float, str]]:
        """Years, months, days or hours. Their labels are long, so there are fewer."""
        low, high = max(low, FIRST_DAY), min(high, LAST_DAY)
        gap = (high - low) / max(2, max_count * 2 / 3)
        if gap <= 14:
            step = _round_seconds(gap * SECONDS_PER_DAY) / SECONDS_PER_DAY
            days = nice_ticks(low, high, max_count, step)
            return [(x, format_date(x)[5:] if step < 1 else format_date(x)) for x in days]
        months = gap * 12 / DAYS_PER_YEAR
        step = next((n for n in (1, 2, 3, 6, 12) if n >= months), 12 * nice_ceiling(months / 12))
        first, last = (
            np.datetime64(format_date(end)[:7]).astype(int) + 12 * 1970 for end in (low, high)
        )
        starts = (np.array(nice_ticks(first + 1, last, 0, step), int) - 12 * 1970).astype(
            "datetime64[M]"
        )
        days = starts.astype("datetime64[D]").astype(float).tolist()
        return [(x, format_date(x)[: 4 if step >= 12 else 7]) for x in days]

    def are_valid(self, values: Numbers) -> bool:
        return not self.categories and not ((values < FIRST_DAY) | (values > LAST_DAY + 1)).any()

    def fit_inputs(
        self, values: Numbers, sample: Indices, options: InputOptions
    ) -> Iterator[Input]:
        yield from super().fit_inputs(values, sample, options)
        known = drop_missing(values[sample])
        days, span = np.unique(np.floor(known)), np.ptp(known)
        gap = np.median(np.diff(days)) if len(days) > 1 else 0
        if span >= 0.9 * MIN_YEARS * DAYS_PER_YEAR and gap < DAYS_PER_YEAR / 2:
            yield from _waves(SEASON, DAYS_PER_YEAR, 365, len(known), MAX_SEASON_WAVES)
        if span >= 7 * MIN_WEEKS - 1 and gap <= _LONGEST_WEEKLY_GAP:
            yield from _weekdays(known)
        if span >= 0.9 * MIN_DAYS and np.ptp(known % 1) > 1 / 24:
            yield from _waves(TIME_OF_DAY, 1, _QUARTER_HOURS, len(known), MAX_DAY_WAVES)


class DurationSpec(TemporalSpec):
    """Seconds, written as 3:07 or 1:03:07."""

    notation, example = Notation.DURATION, "3:07"

    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        return parse_durations(texts)

    def cell_text(self, value: float) -> str:
        return format_duration(value)

    def are_valid(self, values: Numbers) -> bool:
        return not self.categories and not (np.abs(values) > MAX_SECONDS).any()


class TimeOfDaySpec(TemporalSpec):
    """Seconds since midnight. Its waves put 23:59 beside 00:00."""

    notation, example = Notation.TIME, "13:45"
    cycle_inputs = 2 * MAX_DAY_WAVES

    def parse_cells(self, texts: Sequence[str]) -> Numbers:
        return parse_times(texts)

    def cell_text(self, value: float) -> str:
        return format_time(value)

    def are_valid(self, values: Numbers) -> bool:
        return not self.categories and not ((values < 0) | (values > MAX_SECONDS)).any()

    def fit_inputs(
        self, values: Numbers, sample: Indices, options: InputOptions
    ) -> Iterator[Input]:
        yield from super().fit_inputs(values, sample, options)
        if np.ptp(known := drop_missing(values)) > SECONDS_PER_DAY / 2:
            rows = len(known)
            yield from _waves(TIME_OF_DAY, SECONDS_PER_DAY, _QUARTER_HOURS, rows, MAX_DAY_WAVES)


def weekday_names() -> list[str]:
    return [
        tr("Monday"),
        tr("Tuesday"),
        tr("Wednesday"),
        tr("Thursday"),
        tr("Friday"),
        tr("Saturday"),
        tr("Sunday"),
    ]


def weekdays(days: Numbers) -> Indices:
    """Monday is 0."""
    return np.asarray((np.floor(days) + _THURSDAY) % 7, np.intp)


def _round_seconds(least: float) -> float:
    """The least round step of a clock that is no shorter."""
    if not 1 < least <= SECONDS_PER_DAY:
        unit = 1 if least <= 1 else SECONDS_PER_DAY
        return unit * nice_ceiling(least / unit)
    return next(step for step in _CLOCK_STEPS if step >= least)


def _waves(name: str, period: float, steps: int, rows: int, most: int) -> Iterator[Input]:
    """Fourier terms: a sine and a cosine for each harmonic, with more harmonics for more rows."""
    # A hair short, so that rounding never puts 13:00 in the step before it.
    step = period / steps * (1 - 1e-14)
    angles = 2 * np.pi * (np.arange(steps) + 0.5) / steps
    harmonics = range(1, 1 + min(most, max(1, rows // ROWS_PER_WAVE)))
    tables = (
        wave(harmonic * angles) / harmonic for harmonic in harmonics for wave in (np.sin, np.cos)
    )
    for number, table in enumerate(tables, 1):
        yield Input(CYCLE, 0.0, low=-1.0, lookup=Lookup(f"{name} {number}", step, table))


def _weekdays(days: Numbers) -> Iterator[Input]:
    """One-hot, for the weekdays that enough rows have."""
    counts = np.bincount(weekdays(days), minlength=7)
    common = np.flatnonzero(counts >= min_rows_per_input(len(days))).tolist()
    for weekday in common if len(common) > 1 else ():
        table = (weekdays(np.arange(7.0)) == weekday).astype(float)
        lookup = Lookup(f"{WEEKDAY} {weekday}", 1.0, table)
        yield Input(CYCLE, counts[weekday] / len(days), lookup=lookup)
