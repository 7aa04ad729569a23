"""Partial dependence: a model's mean response as one feature varies and the others stay."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.formatting import nice_ceiling, nice_ticks
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.network.learner import NetworkStack
from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.column_types.spec import ColumnSpec
from iris_gui.tables.column_types.temporal import (
    TIME_OF_DAY,
    WEEKDAY,
    DateSpec,
    TemporalSpec,
    TimeOfDaySpec,
    weekday_names,
    weekdays,
)
from iris_gui.tables.durations import SECONDS_PER_DAY
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.model import Model, finite_outputs
from iris_gui.training.splitting.split import Split

MAX_POINTS, MAX_CATEGORIES, MAX_CLASSES = 24, 8, 3
MIN_CATEGORY_ROWS = 5
"""A rarer category says little, and its name may identify a row."""
TAIL = 0.05
"""The fraction of the training values at each end that a curve does not reach."""
_MIN_ROWS, _MAX_ROWS, _WORK_PER_POINT = 40, 300, 8_000_000
_SAMPLED_VALUES = 20_000


@dataclass(frozen=True, eq=False)
class ResponseCurve:
    """The partial dependence of a model on one feature."""

    feature: int
    axis: ColumnSpec
    """The type of the grid's values: the feature's own, or that of a date's weekday or hour."""
    grid: Numbers
    """(points,) Round values in the feature's own unit, or category codes. NaN is a blank."""
    responses: Numbers
    """(lines, points) The mean prediction, or the mean probability of each of `classes`."""
    classes: tuple[int, ...]
    """Those whose probability varies most, in that order. Empty for a regression."""

    @property
    def is_categorical(self) -> bool:
        return not self.axis.is_continuous


class _Sweep(NamedTuple):
    """One way of varying a feature."""

    axis: ColumnSpec
    grid: Numbers
    move: Callable[[Numbers, float], Numbers] = lambda values, point: np.array([point])
    """From the rows' own values and a grid point, to their new values, or to one for all."""


def response_curve(model: Model, split: Split, feature: int) -> Job[ResponseCurve]:
    """Set the feature to each grid value in a sample of training rows, and average the outputs.

    A date has a trend, a weekday and a time of day. Its curve is the one that varies most.
    """
    sweeps, curves = list(_sweeps(model, split, feature)), []
    for done, sweep in enumerate(sweeps):
        job = _follow_sweep(model, split, feature, sweep)
        curves.append(
            (yield from scale_progress(job, done / len(sweeps), (done + 1) / len(sweeps)))
        )
    return max(curves, key=lambda curve: np.ptp(curve.responses[0]))


def _follow_sweep(model: Model, split: Split, feature: int, sweep: _Sweep) -> Job[ResponseCurve]:
    encoder, task, (axis, grid, move) = model.encoder, model.task, sweep
    limit = int(np.clip(_WORK_PER_POINT // model.weights.size, _MIN_ROWS, _MAX_ROWS))
    positions = sample_positions(len(split.train_rows), limit)
    inputs = split.train.inputs(positions)
    # In the precision of training, and with one set of buffers for every point.
    networks = NetworkStack(model.network, model.weights.astype(inputs.dtype))
    own = split.dataset.features[feature].values[split.train_rows[positions]]
    own = np.where(np.isnan(own), encoder.typical_values[feature], own)
    moved = np.array([move(own, point) for point in grid.tolist()], float)
    columns, means = encoder.input_slice(feature), []
    before = split.train.expanded(positions)[:, columns]
    for after in _expand_feature(model, feature, moved):
        encoder.swap_feature(inputs, feature, before, after)
        before = after
        outputs, y_pred = model.combine(finite_outputs(networks, inputs))
        by_row = (
            task.probabilities(outputs) if isinstance(task, Classification) else y_pred[:, None]
        )
        means.append((by_row / len(by_row)).sum(axis=0))
        yield Progress(len(means) / len(grid))
    responses = np.array(means, float).T
    if not isinstance(task, Classification):
        return ResponseCurve(feature, axis, grid, responses, ())
    # With two classes, one curve mirrors the other.
    by_range = np.argsort(-np.ptp(responses, axis=1), kind="stable")[:MAX_CLASSES].tolist()
    classes = [task.positive] if len(responses) == 2 else by_range
    return ResponseCurve(feature, axis, grid, responses[classes], tuple(classes))


def _expand_feature(model: Model, feature: int, values: Numbers) -> Numbers:
    """From one feature's values, (points, rows), to its own inputs, (points, rows, inputs)."""
    own = range(len(model.encoder.feature))[model.encoder.input_slice(feature)]
    alone = Encoder.from_inputs([list(map(model.encoder.input_at, own))])
    return alone.encode(values.reshape(-1, 1))[:, :-1].reshape(*values.shape, -1)


def _sweeps(model: Model, split: Split, feature: int) -> Iterator[_Sweep]:
    spec, lookups = model.schema.features[feature], model.encoder.lookups_of(feature)
    if isinstance(spec, DateSpec):
        yield from _date_sweeps(spec, _number_grid(split, feature), [each.name for each in lookups])
    elif isinstance(spec, ChecklistSpec):  # nothing ticked, and then each option alone
        masks = np.nan_to_num(_training_values(split, feature))
        bits = sorted((each.step for each in lookups), key=lambda bit: -(masks // bit % 2).sum())
        yield _Sweep(spec, np.array([np.nan, *sorted(bits[: MAX_CATEGORIES - 1])]))
    else:
        yield _Sweep(spec, (_number_grid if spec.is_continuous else _category_grid)(split, feature))


def _date_sweeps(spec: DateSpec, grid: Numbers, cycles: list[str]) -> Iterator[_Sweep]:
    """Each changes one thing about a row's date, and keeps the others."""
    days = [int(name.split()[-1]) for name in cycles if name.startswith(WEEKDAY)]
    has_hours = any(name.startswith(TIME_OF_DAY) for name in cycles)
    if period := 7 if days else int(has_hours):
        yield _Sweep(spec, grid, lambda own, day: own + period * np.rint((day - own) / period))
    else:
        yield _Sweep(spec, grid)
    if days:
        axis = CategoricalSpec(**{**vars(spec), "categories": tuple(weekday_names())})
        yield _Sweep(axis, np.array(days, float), lambda own, day: own - weekdays(own) + day)
    if has_hours:
        hours, clock = np.arange(0.0, SECONDS_PER_DAY, 3600), TimeOfDaySpec(**vars(spec))
        yield _Sweep(clock, hours, lambda own, time: np.floor(own) + time / SECONDS_PER_DAY)


def response_limits(model: Model, curve: ResponseCurve) -> tuple[float, float]:
    """Return limits for the vertical axis, wide enough that a small effect looks small."""
    low, high = float(curve.responses.min()), float(curve.responses.max())
    if not isinstance(model.task, Regression):
        return 0.0, min(1.0, max(0.5, 1.2 * high))
    spare = max(0.0, 2 * model.task.std - (high - low)) / 2
    return max(model.task.floor, low - spare), high + spare


def _training_values(split: Split, feature: int) -> Numbers:
    rows = split.train_rows[sample_positions(len(split.train_rows), _SAMPLED_VALUES)]
    return np.asarray(split.dataset.features[feature].values[rows])


def _number_grid(split: Split, feature: int) -> Numbers:
    """Round values over the bulk of the training values, so that none is taken from a row."""
    values = _training_values(split, feature)
    if not len(values := np.clip(values[~np.isnan(values)], -1e100, 1e100)):
        return np.zeros(1)
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) <= MAX_CATEGORIES and counts.min() >= MIN_CATEGORY_ROWS:
        return distinct  # levels, such as doses, between which nothing was seen
    low, high = np.quantile(values, [TAIL, 1 - TAIL], method="nearest").tolist()
    if low == high:  # nearly always the same, as a rare yes among noes
        low, high = float(distinct[0]), float(distinct[-1])
    if isinstance(spec := split.schema.features[feature], TemporalSpec) and low < high:
        return np.array([x for x, _ in spec.ticks(low, high, 2 * MAX_POINTS)] or [low], float)
    step = nice_ceiling((high - low) / MAX_POINTS)
    if spec.is_integer:
        step = max(1.0, step)
    return np.array(nice_ticks(low, high, MAX_POINTS, step) or [low])


def _category_grid(split: Split, feature: int) -> Numbers:
    """The commonest categories, in the column's order. A blank counts if the network can see it."""
    values = _training_values(split, feature)
    is_checkbox = split.schema.features[feature].is_checkbox
    if not is_checkbox and not split.encoder.has_missing_indicator[feature]:
        values = values[~np.isnan(values)]
    codes, counts = np.unique(values, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:MAX_CATEGORIES]
    kept = codes[np.sort(commonest[counts[commonest] >= MIN_CATEGORY_ROWS])]
    return np.asarray(kept if len(kept) else [np.nan], float)
