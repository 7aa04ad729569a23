"""Fits the imputation and scaling to the training rows, and to nothing else."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.tables.dataset import Dataset
from iris_gui.training.inputs.encoder import LARGEST_INPUT, NUMBER, RAMP, Encoder
from iris_gui.training.settings import Settings

SOFTNESS = 1 / 3
RAMP_HEIGHT = 0.5
_QUANTILE_ROWS, _VALUES_PER_REPORT = 20_000, 10_000


class _Input(NamedTuple):
    """One entry of each of an Encoder's arrays, after `feature`."""

    word_index: int
    fill: float
    shift: float = 0.0
    scale: float = 1.0
    low: float = 0.0
    high: float = 1.0
    floor: float = -LARGEST_INPUT
    ceiling: float = LARGEST_INPUT
    softness: float = 0.0


def fit_encoder(dataset: Dataset, rows: Indices, settings: Settings) -> Job[Encoder]:
    inputs: list[tuple[float, ...]] = []
    sample = sample_positions(len(rows), _QUANTILE_ROWS)
    columns_per_report = 1 + _VALUES_PER_REPORT // len(rows)
    for index, column in enumerate(dataset.features):
        values = column.values[rows]
        is_tick_box = column.position in dataset.checkbox_columns
        if not column.is_numeric:
            column_inputs = _one_hot_inputs(_drop_missing(values), is_tick_box)
        elif is_tick_box:
            column_inputs = [_Input(NUMBER, fill=0.0)]
        else:
            column_inputs = list(_number_inputs(values, sample, settings))
        inputs += [(index, *each) for each in column_inputs]
        if index % columns_per_report == 0:
            yield Progress(index / len(dataset.features))
    feature, word_index, *numbers = np.array(inputs, float).T.copy()
    return Encoder(feature.astype(np.intp), word_index.astype(np.intp), *numbers)


def median_and_iqr(ordered: Numbers) -> tuple[float, float]:
    """The median and the interquartile range of sorted numbers. The range is never 0."""
    lower, median, upper = (ordered.item(round(q * (len(ordered) - 1))) for q in (0.25, 0.5, 0.75))
    # Where most values are the same, half the range stands in.
    spread = min(upper - lower, 1e308) or ordered.item(-1) / 2 - ordered.item(0) / 2
    return median, spread or 1.0


def _drop_missing(values: Numbers) -> Numbers:
    missing = np.isnan(values)
    known = values[~missing] if np.count_nonzero(missing) else values
    return known if len(known) else np.zeros(1)


def _one_hot_inputs(values: Numbers, is_tick_box: bool) -> list[_Input]:
    fractions = np.bincount(values.astype(np.intp)) / len(values)
    seen = np.flatnonzero(fractions).tolist()
    return [
        _Input(word_index, 0.0 if is_tick_box else fractions[word_index]) for word_index in seen
    ]


def _number_inputs(values: Numbers, sample: Indices, settings: Settings) -> Iterator[_Input]:
    known, is_robust = _drop_missing(values), settings.standardise and settings.robust
    sampled = known if len(sample) == len(values) else _drop_missing(values[sample])
    ordered = np.sort(sampled) if is_robust or settings.ramps else known
    low, high = known.item(known.argmin()), known.item(known.argmax())
    if is_robust:
        fill, spread = median_and_iqr(ordered)
        yield _Input(NUMBER, fill, fill, spread, low, high, softness=SOFTNESS)
    else:
        size = max(-low, high) or 1.0  # keeps the squares of huge values finite
        shrunk = known / size
        fill = float(shrunk.mean()) * size
        spread = float(shrunk.std()) * size if low < high else 1
        shift, scale = (fill, spread or 1.0) if settings.standardise else (0.0, 1.0)
        yield _Input(NUMBER, fill, shift, scale, low, high)
    if settings.ramps:
        yield from _ramps(ordered, settings.ramps, fill)


def _ramps(ordered: Numbers, count: int, fill: float) -> Iterator[_Input]:
    """Piecewise-linear encoding, so that each stretch of a number can have its own effect."""
    knots = np.unique(np.clip(_quantiles(ordered, np.linspace(0, 1, count + 1)), -1e150, 1e150))
    for start, end in pairwise(knots.tolist() if len(knots) > 2 else ()):
        mean = float((np.clip(ordered, start, end) - start).mean()) / (end - start)
        shift, scale = start + mean * (end - start), (end - start) / RAMP_HEIGHT
        floor, ceiling = -mean * RAMP_HEIGHT, (1 - mean) * RAMP_HEIGHT
        yield _Input(RAMP, fill, shift, scale, start, end, floor, ceiling)


def _quantiles(ordered: Numbers, fractions: Numbers) -> Numbers:
    return ordered[np.rint(fractions * (len(ordered) - 1)).astype(np.intp)]
