"""Finds out whether the rows form a time series, from how the target runs on between them.

The rules weigh the statistics of variogram.py. docs/reference/series.md lists them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Indices, Numbers, mean_ranks, sample_positions
from iris_gui.tables.column_types.spec import drop_missing
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.variogram import EVEN, MIN_ROWS, JointSteps, Variogram
from iris_gui.tables.profile import column_profile, run_lengths, run_starts
from iris_gui.tables.table import Column, Content
from iris_gui.tables.time_order import (
    TimeOrder,
    column_times,
    date_parts,
    file_direction,
    holds_periods,
    row_times,
    sort_in_time,
)

MIN_TIMES = 6
TARGET_ROWS, FEATURE_ROWS = 20_000, 2_000
"""The evidence comes from at most so many consecutive rows."""
MAX_CLOCKS, MAX_FEATURES = 3, 24
WEAK, CLEAR, STRONG = 0.15, 0.3, 0.5
"""Levels of persistence, and of autocorrelation."""
REGULAR_FRACTION, STEP_TOLERANCE = 0.7, 0.12
"""A clock is regular if that many of its steps are this near the usual one, as months are."""
DRIFTING, WANDERING, CURVED = 1.4, 1.65, 3.3
"""Levels of a variogram's growth: near 1 for batches, 2 for a random walk and 4 for a curve."""
SMOOTH = 0.95
"""An autocorrelation that batches of like rows do not reach."""
TRENDING, IN_STEP = 0.9, 0.9
"""Levels of Spearman's correlation: with the row number, and between two columns' steps."""
MANY_COLUMNS, MIN_ROWS_WITHOUT_CLOCK = 3, 60
FIRST_YEAR, LAST_YEAR = 1600, 2100
_CLOCK_RANGES = ((FIRST_YEAR, LAST_YEAR), (1e9, 4e9), (1e12, 4e12))
"""Years, and Unix time in seconds and in milliseconds."""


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


def shares_only_trend(dataset: Dataset, column: Column, rows: Indices) -> bool:
    """Whether a number fits a series' target only because both trend: a spurious regression.

    A copy of the target would step with it, or if noisy, depart from it anew in every row.
    """
    is_series = dataset.time or find_series(dataset).evidence
    if dataset.classes or not column.spec.is_continuous or not is_series:
        return False
    times = row_times(dataset.table, time_order(dataset))
    rows = sort_in_time(times, rows[~np.isnan(column.values[rows])])
    ids, is_step = subject_ids(dataset, times, rows), np.ones(max(0, len(rows) - 1), bool)
    if ids is not None:
        rows = rows[np.argsort(ids[rows], kind="stable")]
        is_step = np.diff(ids[rows]) == 0
    if np.count_nonzero(is_step) < MIN_ROWS:
        return False
    targets, values = dataset.targets[rows], column.values[rows]
    steps = np.diff([targets, values])[:, is_step]
    if (np.median(np.abs(steps), axis=1) == 0).any():  # one may be the other, rounded
        return False
    together = abs(_spearman(*steps))
    return together < IN_STEP and _departures(targets, values).autocorrelation >= STRONG


def _weigh_evidence(dataset: Dataset) -> SeriesFinding:
    clocks = list(_clock_columns(dataset))[:MAX_CLOCKS]
    fallback = SeriesFinding(TimeOrder(clocks[0].position if clocks else None), Evidence.NONE)
    if dataset.table.sample or dataset.predicts_letters or len(dataset.rows) < MIN_ROWS:
        return fallback
    findings = [fallback, *(_by_clock(dataset, column) for column in clocks)]
    if dataset.group:
        findings += _by_visit(dataset)
    elif not any(_overrules_file_order(dataset, each) for each in findings):
        findings.append(_by_file_order(dataset, clocks))
        if all(each.evidence < Evidence.LIKELY for each in findings):
            findings.append(_by_weak_signs(dataset, clocks))
    return max(findings, key=lambda each: each.evidence)


def _overrules_file_order(dataset: Dataset, finding: SeriesFinding) -> bool:
    """A panel that comes shop by shop runs on in the file too, but its end is no later."""
    if finding.evidence is not Evidence.LIKELY or finding.order.position is None:
        return finding.evidence is Evidence.CERTAIN
    return not _is_sorted_by(dataset, dataset.table.columns[finding.order.position])


def _clock_columns(dataset: Dataset) -> Iterator[Column]:
    """Dates, then numbers that are times. Those that the file is sorted by come first."""
    table = dataset.table
    columns = [c for c in table.columns if c.position not in dataset.target_columns]
    dates = [
        column
        for column in columns
        if column.content is Content.DATES
        or dataset.excluded_columns.get(column.position) is ExclusionReason.DATE
        or holds_periods(column)
    ]
    numbers = [column for column in columns if _holds_times(column) or date_parts(table, column)]
    for kind in (dates, numbers):
        clocks = [(column, column_times(table, column)) for column in kind[:MAX_FEATURES]]
        timed = [(column, times) for column, times in clocks if times is not None]
        yield from (c for c, times in sorted(timed, key=lambda each: not file_direction(each[1])))


def _holds_times(column: Column) -> bool:
    """Evenly spaced numbers in the range of a calendar, such as 1987 or 1987.25."""
    if not column.is_numeric:
        return False
    profile = column_profile(column)
    in_range = any(low <= profile.low < profile.high <= high for low, high in _CLOCK_RANGES)
    return in_range and len(profile.distinct) >= MIN_TIMES and _is_regular(column.value_counts[0])


def _is_regular(sorted_times: Numbers) -> bool:
    steps = np.diff(sorted_times)
    usual = np.median(steps)
    is_usual = np.abs(steps - usual) <= STEP_TOLERANCE * usual
    return bool(usual > 0 and is_usual.mean() >= REGULAR_FRACTION)


def _by_clock(dataset: Dataset, column: Column) -> SeriesFinding:
    times, evidence = column_times(dataset.table, column), Evidence.NONE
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
        subjects = [dataset.group_ids, *(_panel_ids(dataset, times, rows) if has_ties else ())]
        runs_on = any(_runs_on_within(dataset, rows, ids) for ids in subjects)
        return Evidence.POSSIBLE if runs_on else Evidence.NONE
    if has_ties:
        if any(_runs_on_within(dataset, rows, ids) for ids in _panel_ids(dataset, times, rows)):
            return Evidence.LIKELY
        # That rows of one time are alike says nothing of the next, so one stands for each time.
        rows = rows[starts + np.random.default_rng(0).integers(run_lengths(starts, len(rows)))]
    target = Variogram(dataset.targets[rows[:TARGET_ROWS]], bool(dataset.classes))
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
    target = Variogram(dataset.targets[rows], bool(dataset.classes), ids[rows])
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
    target = Variogram(dataset.targets[dataset.rows[:TARGET_ROWS]], bool(dataset.classes))
    if not target.recurs or target.persistence < CLEAR:
        return nothing
    rows = dataset.rows[:FEATURE_ROWS]
    numeric = [column for column in dataset.features if column.is_numeric]
    chosen = [numeric[each] for each in sample_positions(len(numeric), MAX_FEATURES)]
    if _is_sorted_by_place(chosen, rows):
        return nothing
    columns = [column.values[rows] for column in chosen if _moves(column.values[rows])]
    measured = [values for values in columns if not _keeps_time(values)]
    if not dataset.classes:
        measured.append(dataset.targets[rows])
    variograms = [Variogram(values, False) for values in measured]
    running = [each for each in variograms if each.persistence >= CLEAR]
    if len(running) < len(variograms) / 3:
        running = []
    if (steps := JointSteps.of(running)) and steps.jump_together:
        return _by_named_time(dataset) or nothing

    count, order = len(running) + bool(dataset.classes), _file_clock(dataset, clocks)
    evidence = Evidence.NONE
    if count >= 2:
        has_sort_key = any(map(file_direction, columns))
        evidence = _log_evidence(running, steps, count, has_sort_key)
    is_flat = not dataset.classes and not _moves(dataset.targets[rows])
    if is_flat or len(rows) < MIN_ROWS_WITHOUT_CLOCK:
        evidence = min(evidence, Evidence.POSSIBLE)
    if _has_calendar(dataset, clocks, rows):
        is_dated = count >= 2 or order.position is not None
        evidence = max(evidence, Evidence.LIKELY if is_dated else Evidence.POSSIBLE)
    return SeriesFinding(order, evidence)


def _by_weak_signs(dataset: Dataset, clocks: list[Column]) -> SeriesFinding:
    """A number without a regular clock, where columns are few or a trend hides that they run on."""
    rows, nothing = dataset.rows[:FEATURE_ROWS], SeriesFinding(TimeOrder(), Evidence.NONE)
    targets = dataset.targets[rows]
    target = Variogram(targets, False)
    if dataset.classes or not target.recurs or target.autocorrelation < STRONG:
        return nothing
    columns = [
        c for c in dataset.table.columns[:MAX_FEATURES] if c.position not in dataset.target_columns
    ]
    numeric = [column for column in columns if column.is_numeric]
    for column in numeric:
        values, is_named = column.values[rows], name_hints.suggests_time(column.name)
        is_time = column in clocks or (is_named and _moves(values))
        if is_time and file_direction(values) and not name_hints.says_birth(column.name):
            return SeriesFinding(TimeOrder(column.position), Evidence.POSSIBLE)
    if _is_sorted_by_place(numeric, rows) or any(
        _is_mostly_in_blocks(c.values[rows]) for c in columns
    ):
        return nothing
    moving = [column.values[rows] for column in numeric if _moves(column.values[rows])]
    trending = [values for values in moving if _is_trending(values) and not _keeps_time(values)]
    # Where few columns trend with it, the rows are sorted by a score of which those are parts.
    trends_together = _is_trending(targets) and 2 * len(trending) >= max(1, len(moving))
    wandering = sum(_wanders_about(targets, values) for values in trending)
    if trends_together and 2 * wandering > len(trending):
        evidence = Evidence.LIKELY if wandering >= 2 else Evidence.POSSIBLE
        return SeriesFinding(_file_clock(dataset, clocks), evidence)
    has_sort_key = any(map(file_direction, [targets, *(c.values[rows] for c in numeric)]))
    wanders = target.persistence >= STRONG and target.growth >= DRIFTING and target.evenness > EVEN
    is_possible = trends_together or (wanders and len(columns) <= MANY_COLUMNS)
    return (
        SeriesFinding(TimeOrder(), Evidence.POSSIBLE)
        if is_possible and not has_sort_key
        else nothing
    )


def _is_mostly_in_blocks(values: Numbers) -> bool:
    """Whether the rows stand in groups by this column, which would explain their order."""
    codes = np.unique(values, return_inverse=True)[1]
    count = int(codes.max()) + 1
    return 1 < count <= len(values) / 2 and len(run_starts(codes)) <= 2 * count


def _is_trending(values: Numbers) -> bool:
    """Whether the values rise or fall all through the file."""
    known = drop_missing(values)
    return (
        len(known) >= MIN_ROWS
        and abs(_spearman(known, np.arange(len(known), dtype=float))) >= TRENDING
    )


def _spearman(x: Numbers, y: Numbers) -> float:
    """Spearman's rank correlation, or 0 if either is constant."""
    ranks = np.array([mean_ranks(x), mean_ranks(y)])
    return float(np.corrcoef(ranks).flat[1]) if np.ptp(ranks, axis=1).all() else 0.0


def _wanders_about(targets: Numbers, values: Numbers) -> bool:
    """Whether the target's departures from a cubic in these values run on, and are no curve.

    Rows that are sorted by size trend together as years do, but each departs by itself.
    """
    residuals = _departures(targets, values)
    return residuals.autocorrelation >= CLEAR and residuals.growth < CURVED


def _departures(targets: Numbers, values: Numbers) -> Variogram:
    """The variogram of the target's residuals from a cubic in these values."""
    is_known = ~np.isnan(values)
    x, y = (
        each[is_known] / (np.abs(each).max(where=is_known, initial=0) or 1)
        for each in (values, targets)
    )
    powers = np.vander(x, 4)
    return Variogram(y - powers @ np.linalg.lstsq(powers, y)[0], False)


def _log_evidence(
    running: list[Variogram], steps: JointSteps | None, count: int, has_sort_key: bool
) -> Evidence:
    """Whether `count` persistent columns move as a process does, and not as sorted batches do."""
    growth = np.median([each.growth for each in running])
    is_smooth = np.median([each.autocorrelation for each in running]) >= SMOOTH
    is_strong = all(each.persistence >= STRONG for each in running)
    if has_sort_key and (growth >= CURVED or count < MANY_COLUMNS):  # points along a curve
        return Evidence.NONE
    if count >= MANY_COLUMNS and (growth >= WANDERING or is_smooth):
        return Evidence.CERTAIN
    is_noisy_log = is_strong and count > MANY_COLUMNS and steps and steps.are_independent_noise
    if is_smooth or is_noisy_log:
        return Evidence.LIKELY
    is_possible = growth >= DRIFTING and (count >= MANY_COLUMNS or is_strong)
    return Evidence.POSSIBLE if is_possible else Evidence.NONE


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


def _moves(values: Numbers) -> bool:
    """Whether it is measured anew in most rows, and is not one value for each block of them."""
    return len(run_starts(values)) > len(values) / 5


def _is_sorted_by_place(columns: list[Column], rows: Indices) -> bool:
    """Neighbouring places are as alike as neighbouring days, so only a name can tell them apart."""
    return any(
        name_hints.says_coordinate(c.name) and Variogram(c.values[rows], False).persistence >= WEAK
        for c in columns
    )


def _is_sorted_by(dataset: Dataset, clock: Column) -> bool:
    times = column_times(dataset.table, clock)
    return times is not None and bool(file_direction(times))


def _file_clock(dataset: Dataset, clocks: list[Column]) -> TimeOrder:
    """A clock that the file is sorted by, or a counter that shows it to run newest first."""
    for column in clocks:
        if _is_sorted_by(dataset, column):
            return TimeOrder(column.position)
    for column in dataset.table.columns[:MAX_FEATURES]:
        if column.is_numeric and column.position not in dataset.target_columns:
            values = column.values[~np.isnan(column.values)]
            if file_direction(values) < 0 and _is_regular(values[::-1]):
                return TimeOrder(column.position)
    return TimeOrder()
