"""Finds out whether the rows form a time series, from how the target runs on between them.

The measure is persistence: one minus the ratio of the variogram at lag 1 to that some rows further
on. It is near 1 for a random walk, and near 0 for independent rows, even if they have been sorted
by a measurement, since there a row is no more like the next than like the tenth.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.profile import column_profile, run_lengths, run_starts
from iris_gui.tables.table import Column, Content
from iris_gui.tables.time_order import (
    TimeOrder,
    column_times,
    file_direction,
    holds_periods,
    sort_in_time,
)

MIN_ROWS, MIN_TIMES = 20, 8
TARGET_ROWS, FEATURE_ROWS = 20_000, 2_000
"""The evidence comes from at most so many consecutive rows."""
MAX_CLOCKS, MAX_FEATURES, MAX_LAG = 3, 24, 20
WEAK, CLEAR, STRONG = 0.15, 0.3, 0.5
"""Levels of persistence, and of autocorrelation."""
SIGNIFICANT = 3.5
"""Divided by the root of the number of steps, a level that chance all but never reaches."""
REGULAR_FRACTION, STEP_TOLERANCE = 0.7, 0.12
"""A clock is regular if that many of its steps are this near the usual one, as months are."""
DRIFTING, WANDERING = 1.4, 1.65
"""The variogram at lag 2 over that at lag 1: 2 for a random walk, near 1 for mere batches."""
SMOOTH = 0.95
"""An autocorrelation that batches of like rows do not reach."""
UNEVEN = 0.67
"""The mean size of the steps over their root mean square. Normal steps have 0.8."""
MANY_COLUMNS, MIN_ROWS_WITHOUT_CLOCK = 3, 60
FIRST_YEAR, LAST_YEAR = 1600, 2100


class Evidence(IntEnum):
    """How sure it is that the rows are a series. The middle two are worth a question."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    CERTAIN = 3


@dataclass(frozen=True)
class SeriesFinding:
    """The likeliest order in time, and the evidence that the rows are a series in it."""

    order: TimeOrder
    evidence: Evidence


_FINDINGS = WeakKeyDictionary[Dataset, SeriesFinding]()


def find_series(dataset: Dataset) -> SeriesFinding:
    """With subjects it is at most POSSIBLE, since only the user knows whose future counts."""
    if dataset not in _FINDINGS:
        _FINDINGS[dataset] = _weigh_evidence(dataset)
    return _FINDINGS[dataset]


def infer_time(dataset: Dataset) -> TimeOrder | None:
    """The order in which to test on the latest rows unless the user says otherwise, if any."""
    finding = find_series(dataset)
    return finding.order if finding.evidence >= Evidence.LIKELY else None


def time_order(dataset: Dataset) -> TimeOrder:
    """What a split in time goes by, even if the user asks for one of rows that seem no series."""
    return dataset.time or find_series(dataset).order


def subject_ids(dataset: Dataset, times: Numbers, rows: Indices) -> Numbers | Indices | None:
    """(all rows,) Whose series each row is part of, if there are several. `rows` are in order."""
    if dataset.group:
        return dataset.group_ids
    has_ties = len(run_starts(times[rows])) < REGULAR_FRACTION * len(rows)
    return next(_panel_ids(dataset, times, rows), None) if has_ties else None


def _weigh_evidence(dataset: Dataset) -> SeriesFinding:
    clocks = list(_clock_columns(dataset))[:MAX_CLOCKS]
    fallback = SeriesFinding(TimeOrder(clocks[0].position if clocks else None), Evidence.NONE)
    if dataset.table.sample or len(dataset.rows) < MIN_ROWS:
        return fallback
    findings = [fallback, *(_by_clock(dataset, column) for column in clocks)]
    if dataset.group:
        findings += _by_visit(dataset)
    elif all(each.evidence < Evidence.CERTAIN for each in findings):
        findings.append(_by_file_order(dataset, clocks))
    return max(findings, key=lambda each: each.evidence)


def _clock_columns(dataset: Dataset) -> Iterator[Column]:
    """Dates, then years. Those that the file is sorted by come first."""
    columns = [c for c in dataset.table.columns if c.position not in dataset.target_columns]
    dates = [
        column
        for column in columns
        if column.content is Content.DATES
        or dataset.excluded_columns.get(column.position) is ExclusionReason.DATE
        or holds_periods(column)
    ]
    years = [column for column in columns if _holds_years(column)]
    for kind in (dates, years):
        timed = [(c, times) for c in kind[:MAX_FEATURES] if (times := column_times(c)) is not None]
        yield from (c for c, times in sorted(timed, key=lambda each: not file_direction(each[1])))


def _holds_years(column: Column) -> bool:
    """Whole years, or evenly spaced fractions of them such as 1987.25."""
    if not column.is_numeric:
        return False
    profile = column_profile(column)
    in_range = FIRST_YEAR <= profile.low < profile.high <= LAST_YEAR
    return in_range and len(profile.distinct) >= MIN_TIMES and _is_regular(profile.distinct)


def _is_regular(sorted_times: Numbers) -> bool:
    steps = np.diff(sorted_times)
    usual = np.median(steps)
    is_usual = np.abs(steps - usual) <= STEP_TOLERANCE * usual
    return bool(usual > 0 and is_usual.mean() >= REGULAR_FRACTION)


def _by_clock(dataset: Dataset, column: Column) -> SeriesFinding:
    times, evidence = column_times(column), Evidence.NONE
    assert times is not None
    rows = dataset.rows[~np.isnan(times[dataset.rows])]
    if len(rows) >= max(MIN_ROWS, len(dataset.rows) / 2) and not name_hints.says_birth(column.name):
        is_sorted = bool(file_direction(times[rows]))
        evidence = _clock_evidence(dataset, times, sort_in_time(times, rows), is_sorted)
    return SeriesFinding(TimeOrder(column.position), evidence)


def _clock_evidence(dataset: Dataset, times: Numbers, rows: Indices, is_sorted: bool) -> Evidence:
    """`rows` are oldest first."""
    starts = run_starts(times[rows])
    if len(starts) < MIN_TIMES:
        return Evidence.NONE
    has_ties = len(starts) < REGULAR_FRACTION * len(rows)
    is_logged = not has_ties and _is_regular(times[rows[starts[:TARGET_ROWS]]])
    if dataset.group and not is_logged:
        assert dataset.group_ids is not None
        runs_on = _runs_on_within(dataset, rows, dataset.group_ids)
        return Evidence.POSSIBLE if runs_on else Evidence.NONE
    if has_ties:
        if any(_runs_on_within(dataset, rows, ids) for ids in _panel_ids(dataset, times, rows)):
            return Evidence.LIKELY
        # That rows of one time are alike says nothing of the next, so one stands for each time.
        rows = rows[starts + np.random.default_rng(0).integers(run_lengths(starts, len(rows)))]
    target = _Sequence(dataset.targets[rows[:TARGET_ROWS]], bool(dataset.classes))
    if not target.recurs:
        return Evidence.NONE
    # A trend alone is what a date of birth gives too, but births keep no timetable.
    level = max(target.persistence, target.autocorrelation) if is_logged else target.persistence
    if level >= (CLEAR if is_logged else STRONG):
        evidence = Evidence.CERTAIN
    elif level >= WEAK:
        evidence = Evidence.LIKELY if is_logged or is_sorted else Evidence.POSSIBLE
    else:
        evidence = (
            Evidence.POSSIBLE if is_sorted and target.autocorrelation >= WEAK else Evidence.NONE
        )
    if dataset.group and not _are_periods(dataset, rows):
        return min(evidence, Evidence.POSSIBLE)
    return evidence


def _are_periods(dataset: Dataset, rows: Indices) -> bool:
    """Whether the groups follow each other in time, as the weeks of one log do."""
    assert dataset.group_ids is not None
    return len(run_starts(dataset.group_ids[rows])) <= dataset.group_count


def _panel_ids(dataset: Dataset, times: Numbers, rows: Indices) -> Iterator[Numbers]:
    """The columns that, with the time, tell the rows apart, as a shop's name does."""
    rows = rows[:FEATURE_ROWS]
    for column in dataset.table.columns[:MAX_FEATURES]:
        profile, ids = column_profile(column), column.values
        may_name = profile.is_integer and not profile.missing_count
        if not may_name or column.position in dataset.target_columns:
            continue
        if profile.unique_fraction < 1 / 4:
            pairs = np.unique(times[rows] + 1j * ids[rows])
            if len(pairs) == len(rows):
                yield ids


def _runs_on_within(dataset: Dataset, rows: Indices, ids: Numbers | Indices) -> bool:
    """Whether each subject's target runs on, beyond its having a level of its own."""
    rows = rows[np.argsort(ids[rows], kind="stable")][:TARGET_ROWS]
    target = _Sequence(dataset.targets[rows], bool(dataset.classes), ids[rows])
    return target.persistence >= WEAK


def _by_visit(dataset: Dataset) -> Iterator[SeriesFinding]:
    """A column that rises through each subject's rows, and starts again with the next subject."""
    assert dataset.group_ids is not None
    rows = dataset.rows[np.argsort(dataset.group_ids[dataset.rows], kind="stable")][:FEATURE_ROWS]
    is_same = np.diff(dataset.group_ids[rows]) == 0
    for column in dataset.table.columns[:MAX_FEATURES]:
        if not column.is_numeric or column.position in dataset.target_columns:
            continue
        rises = is_same.any() and (np.diff(column.values[rows])[is_same] > 0).all()
        is_shared = column_profile(column).unique_fraction < 1 / 4
        if rises and is_shared and _runs_on_within(dataset, rows, dataset.group_ids):
            yield SeriesFinding(TimeOrder(column.position), Evidence.POSSIBLE)


def _by_named_time(dataset: Dataset) -> SeriesFinding | None:
    """A panel whose times are plain numbers, such as week 1 to 52 for each of many shops."""
    for column in dataset.table.columns[:MAX_FEATURES]:
        is_free = column.is_numeric and column.position not in dataset.target_columns
        if is_free and name_hints.suggests_time(column.name):
            finding = _by_clock(dataset, column)
            if finding.evidence:
                return SeriesFinding(finding.order, Evidence.POSSIBLE)
    return None


def _by_file_order(dataset: Dataset, clocks: list[Column]) -> SeriesFinding:
    """Many columns must run on together, since a file has an order whatever its rows are."""
    nothing = SeriesFinding(TimeOrder(), Evidence.NONE)
    target = _Sequence(dataset.targets[dataset.rows[:TARGET_ROWS]], bool(dataset.classes))
    if not target.recurs or target.persistence < CLEAR:
        return nothing
    rows = dataset.rows[:FEATURE_ROWS]
    numeric = [column for column in dataset.features if column.is_numeric]
    chosen = [numeric[each] for each in sample_positions(len(numeric), MAX_FEATURES)]
    if _is_sorted_by_place(chosen, rows):
        return nothing
    measured = [
        c.values[rows] for c in chosen if _moves(c, rows) and not _keeps_time(c.values[rows])
    ]
    if not dataset.classes:
        measured.append(dataset.targets[rows])
    sequences = [_Sequence(values, False) for values in measured]
    running = [each for each in sequences if each.persistence >= CLEAR]
    has_calendar = _has_calendar(dataset, clocks, rows)
    if len(running) + bool(dataset.classes) < 2 or len(running) < len(sequences) / 3:
        order = _file_clock(dataset, clocks)
        return SeriesFinding(order, Evidence.POSSIBLE) if has_calendar else nothing
    if _jump_together(running):
        return _by_named_time(dataset) or nothing

    growth = np.median([each.growth for each in running])
    is_smooth = np.median([each.autocorrelation for each in running]) >= SMOOTH
    wanders = growth >= WANDERING or is_smooth
    is_many = len(running) + bool(dataset.classes) >= MANY_COLUMNS
    is_long = len(rows) >= MIN_ROWS_WITHOUT_CLOCK
    if wanders and is_many and is_long:
        evidence = Evidence.CERTAIN
    elif has_calendar or (is_smooth and is_long):
        evidence = Evidence.LIKELY
    elif growth >= DRIFTING and (is_many or all(each.persistence >= STRONG for each in running)):
        evidence = Evidence.POSSIBLE
    else:
        return nothing
    return SeriesFinding(_file_clock(dataset, clocks), evidence)


def _jump_together(sequences: list["_Sequence"]) -> bool:
    """Whether the columns mostly creep, and then leap at the same rows, as sorted batches do."""
    length = max(len(each.steps) for each in sequences)
    sizes = np.abs([each.steps for each in sequences if len(each.steps) == length])
    if len(sizes) < 2 or not sizes.std(axis=1).all():
        return False
    together = np.median(np.corrcoef(sizes)[np.triu_indices(len(sizes), 1)])
    evenness = np.median(sizes.mean(axis=1) / np.sqrt(np.square(sizes).mean(axis=1)))
    return bool(together > STRONG and evenness < UNEVEN)


def _has_calendar(dataset: Dataset, clocks: list[Column], rows: Indices) -> bool:
    """Whether a column that is a clock, or is named like one, ticks from row to row."""
    for column in dataset.table.columns[:MAX_FEATURES]:
        values = column.values[rows]
        if column.position in dataset.target_columns or name_hints.says_birth(column.name):
            continue
        if column.content is Content.DATE_LIKE and len(np.unique(values)) > len(rows) / 2:
            return True
        is_named = column.is_numeric and name_hints.suggests_time(column.name)
        if is_named or column in clocks or column.content in (Content.TIMES, Content.DURATIONS):
            ticks = len(run_starts(values)) > len(rows) / 2
            if ticks and _keeps_time(values):
                return True
    return False


def _keeps_time(values: Numbers) -> bool:
    """Whether it goes by even steps, as a counter, a month's number or a planned grid does."""
    steps = np.diff(values[~np.isnan(values)])
    steps = steps[steps != 0]
    if len(steps) < 2:
        return True
    return bool(np.isclose(steps, np.median(steps), rtol=0.01).mean() >= REGULAR_FRACTION)


def _moves(column: Column, rows: Indices) -> bool:
    """Whether it is measured anew in most rows, and is not one value for each block of them."""
    return len(run_starts(column.values[rows])) > len(rows) / 5


def _is_sorted_by_place(columns: list[Column], rows: Indices) -> bool:
    """Neighbouring places are as alike as neighbouring days, so only a name can tell them apart."""
    return any(
        name_hints.says_coordinate(c.name) and _Sequence(c.values[rows], False).persistence >= WEAK
        for c in columns
    )


def _file_clock(dataset: Dataset, clocks: list[Column]) -> TimeOrder:
    """A clock that the file is sorted by, or a counter that shows it to run newest first."""
    for column in clocks:
        if (times := column_times(column)) is not None and file_direction(times):
            return TimeOrder(column.position)
    for column in dataset.table.columns[:MAX_FEATURES]:
        if column.is_numeric and column.position not in dataset.target_columns:
            values = column.values[~np.isnan(column.values)]
            if file_direction(values) < 0 and _is_regular(values[::-1]):
                return TimeOrder(column.position)
    return TimeOrder()


class _Sequence:
    """How values that are in order depend on their neighbours. A level that may be chance is 0.

    Numbers go by their ranks, so that no outlier decides. Given `ids`, only rows with the same
    one are compared.
    """

    def __init__(
        self, values: Numbers, are_classes: bool, ids: Numbers | Indices | None = None
    ) -> None:
        is_known = ~np.isnan(values)
        values, self._ids = values[is_known], None if ids is None else ids[is_known]
        _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
        self._are_classes = are_classes
        self._values = codes if are_classes else (np.cumsum(counts) - counts / 2)[codes]
        changes = len(run_starts(codes)) - 1
        self.recurs = changes >= 2 * len(counts) + 2 if are_classes else changes >= MIN_TIMES
        """False if the rows are merely sorted by class."""
        self.persistence = self.autocorrelation = 0.0
        if len(values) < MIN_ROWS or len(counts) < 2:
            return
        length = len(values) / (1 if self._ids is None else len(run_starts(self._ids)))
        longest = int(np.clip(length // (6 if ids is None else 2), 3, MAX_LAG))
        lags = np.unique(np.linspace(longest / 2 + 0.5, longest, 4).round().astype(int))
        near, far = self._variogram(1), float(np.mean([self._variogram(lag) for lag in lags]))
        if are_classes:
            overall = 1 - float(np.square(counts / len(values)).sum())
        else:
            overall = 2 * float(self._values.var())
        # Rows of a rare class are what carry the evidence, however many others there are.
        steps = min(len(values), 4 * (len(values) - int(counts.max())))
        chance = min(STRONG, SIGNIFICANT / np.sqrt(steps))
        self.persistence, self.autocorrelation = (
            1 - near / scale if near < (1 - chance) * scale else 0.0 for scale in (far, overall)
        )

    @property
    def steps(self) -> Numbers:
        steps = np.diff(self._values)
        return np.asarray(steps - steps.mean())

    @property
    def growth(self) -> float:
        return self._variogram(2) / (self._variogram(1) or np.inf)

    def _variogram(self, lag: int) -> float:
        """How much values differ at this lag, apart from a steady rise or fall."""
        later, earlier = self._values[lag:], self._values[:-lag]
        if self._ids is not None:
            is_same = self._ids[lag:] == self._ids[:-lag]
            later, earlier = later[is_same], earlier[is_same]
        if not len(later):
            return np.nan
        if self._are_classes:
            return float(np.mean(later != earlier))
        steps = later - earlier
        return float(steps.var() if self._ids is None else np.square(steps).mean())
