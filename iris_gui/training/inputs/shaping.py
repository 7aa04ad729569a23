"""Adapts a fitted encoder to the shape of its table, from the training rows alone."""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress, run_to_end, scale_progress
from iris_gui.tables.column_types.inputs import NUMBER
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks import task_type
from iris_gui.training.inputs.encoder import Encoder, Projection
from iris_gui.training.inputs.scaling import fit_encoder
from iris_gui.training.linear_model import (
    fit_linear_models,
    principal_axes,
    rows_to_fit,
    standard_deviations,
)
from iris_gui.training.relevance import false_discovery_rates
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.tuning import tuning_folds

MAX_INPUTS_WITH_RAMPS, MIN_RAMPS = 400, 3
FEW_ROWS = 200
"""Up to so many training rows, a linear model is hard to beat."""
MAX_COMPONENTS, WHITENED_COMPONENTS = 100, 20
_WIDE_FEATURES, _MAX_ROWS_IF_WIDE = 400, 2_000
_SPECTRAL_FEATURES, _SPECTRAL_FRACTION, _SPECTRAL_ROWS = 50, 0.95, 100
_PCA_ROWS, _MAX_PROJECTION_VALUES = 400, 2_000_000
_MAX_Q_FOR_RAMPS = 0.1
_LINEAR_R2, _CLEAR_GAIN = 0.9, 0.8


def is_wide(dataset: Dataset) -> bool:
    """Whether `whiten` applies whatever the values are: there are many columns, and fewer rows."""
    rows = len(dataset.rows)
    return len(dataset.features) > max(_WIDE_FEATURES, rows) and rows <= _MAX_ROWS_IF_WIDE


def shape_encoder(
    encoder: Encoder, dataset: Dataset, rows: Indices, settings: Settings
) -> Job[Encoder]:
    """Whiten, select the ramps and undo the clipping, where the settings and the rows say so."""
    in_time = settings.split == "time"
    if settings.whiten and settings.standardise and len(rows) > 2:
        plain = _without_soft_clip(encoder.select(encoder.is_plain))
        is_spectral = _is_spectral(plain, dataset, rows)
        if is_spectral or is_wide(dataset):
            yield Progress(0.3)
            whitened = _with_components(plain, dataset, rows)
            if not is_spectral:
                return whitened
            return _without_noise_components(whitened, dataset, rows, in_time)
    if settings.gates and settings.ramps and encoder.width > MAX_INPUTS_WITH_RAMPS:
        encoder = yield from scale_progress(_select_ramps(encoder, dataset, rows, settings), 0, 0.5)
    if settings.linear_start and encoder.softness.any():
        yield Progress(0.5)
        if _prefers_unclipped(encoder.select(encoder.is_plain), dataset, rows, in_time):
            return _without_soft_clip(encoder)
    return encoder


def _sample_inputs(encoder: Encoder, dataset: Dataset, rows: Indices) -> Numbers:
    return encoder.encode(dataset.values(rows))[:, :-1]


def _without_soft_clip(encoder: Encoder) -> Encoder:
    """Numbers stay straight for a whole training range beyond it, and are cut off only there."""
    is_soft = (encoder.softness > 0) & (encoder.kind == NUMBER)
    with np.errstate(all="ignore"):
        low, high = ((end - encoder.shift) / encoder.scale for end in (encoder.low, encoder.high))
        is_soft &= high - low < 1e6  # with a wilder value, 32 bits would lose all the others
        return replace(
            encoder,
            floor=np.where(is_soft, low - (high - low), encoder.floor),
            ceiling=np.where(is_soft, high + (high - low), encoder.ceiling),
            softness=np.where(is_soft, 0.0, encoder.softness),
        )


def _is_spectral(encoder: Encoder, dataset: Dataset, rows: Indices) -> bool:
    """Whether three components hold nearly all the variance of many columns, as in spectra."""
    if encoder.is_continuous.sum() < _SPECTRAL_FEATURES:
        return False
    inputs = _sample_inputs(encoder, dataset, rows[sample_positions(len(rows), _SPECTRAL_ROWS)])
    points = (inputs - inputs.mean(axis=0)) / standard_deviations(inputs)
    variances = np.linalg.eigvalsh(points @ points.T)
    return bool(variances[-3:].sum() > _SPECTRAL_FRACTION * variances.sum())


def _with_components(encoder: Encoder, dataset: Dataset, rows: Indices) -> Encoder:
    """The leading components get unit variance. Later ones keep their size relative to those."""
    inputs = _sample_inputs(encoder, dataset, rows[sample_positions(len(rows), _PCA_ROWS)])
    mean, deviations = inputs.mean(axis=0), standard_deviations(inputs)
    inputs -= mean
    inputs /= deviations
    axes, variances = principal_axes(inputs)
    count = min(MAX_COMPONENTS, len(variances), _MAX_PROJECTION_VALUES // len(mean))
    if not count:
        return encoder
    whitened = min(count, WHITENED_COMPONENTS, len(inputs) // 2)
    gains = 1 / np.sqrt(np.maximum(variances[:count], variances[whitened - 1]))
    # In 32 bits, which halve a project and a take-away page.
    slopes = (axes[:, :count] * gains / deviations[:, None]).astype(np.float32)
    matrix = np.vstack([slopes, -mean @ slopes], dtype=np.float32).astype(float)
    return replace(encoder, projection=Projection(matrix, gains))


def _without_noise_components(
    encoder: Encoder, dataset: Dataset, rows: Indices, in_time: bool
) -> Encoder:
    """The later components of spectra are noise, unless a linear model gains much from them."""
    if not encoder.projection or encoder.width <= WHITENED_COMPONENTS:
        return encoder
    matrix, gains = encoder.projection
    first = slice(WHITENED_COMPONENTS)
    fewer = replace(encoder, projection=Projection(matrix[:, first].copy(), gains[first]))
    with_all, with_fewer = (_linear_loss(each, dataset, rows, in_time) for each in (encoder, fewer))
    return encoder if with_all < _CLEAR_GAIN * with_fewer else fewer


def _select_ramps(
    encoder: Encoder, dataset: Dataset, rows: Indices, settings: Settings
) -> Job[Encoder]:
    """Only numbers that bear on the target keep ramps, and fewer if there are still too many."""
    plain = encoder.select(encoder.is_plain)
    sample = rows[sample_positions(len(rows), rows_to_fit(plain.width))]
    task = task_type(dataset).fit(dataset, rows, "softmax")
    inputs = _sample_inputs(plain, dataset, sample)
    every_row = np.ones((1, len(sample)), bool)
    (rates,) = false_discovery_rates(
        inputs, plain.feature, dataset.targets[sample], task, every_row
    )
    ranked = np.argsort(rates, kind="stable")
    ranked = ranked[(rates[ranked] < _MAX_Q_FOR_RAMPS) & encoder.is_continuous[ranked]]
    spare = max(0, MAX_INPUTS_WITH_RAMPS - plain.width)
    ramps = min(settings.ramps, max(MIN_RAMPS, spare // max(1, len(ranked))))
    if ramps < settings.ramps:
        encoder = yield from fit_encoder(dataset, rows, settings.with_changes(ramps=ramps))
    return encoder.select(encoder.is_plain | np.isin(encoder.feature, ranked[: spare // ramps]))


def _prefers_unclipped(encoder: Encoder, dataset: Dataset, rows: Indices, in_time: bool) -> bool:
    """Whether a linear model does better on unclipped numbers, and is much of the answer."""
    unclipped = _linear_loss(_without_soft_clip(encoder), dataset, rows, in_time)
    is_close = not dataset.classes and 1 - 2 * unclipped > _LINEAR_R2
    if not is_close and len(rows) > FEW_ROWS:
        return False
    return unclipped < _linear_loss(encoder, dataset, rows, in_time)


def _linear_loss(encoder: Encoder, dataset: Dataset, rows: Indices, in_time: bool) -> float:
    """The cross-validated loss of the best linear model of these inputs, on a sample of rows."""
    sample = rows[sample_positions(len(rows), rows_to_fit(encoder.width) // 4)]
    if not len(held_out := np.array(tuning_folds(dataset, sample, in_time))):
        return np.inf
    inputs = _sample_inputs(encoder, dataset, sample)
    units = encoder.projection.gains if encoder.projection else standard_deviations(inputs)
    scales = np.tile(1 / units, (len(held_out), 1))
    task = task_type(dataset).fit(dataset, rows, "softmax")
    job = fit_linear_models(inputs, scales, dataset.targets[sample], held_out, task)
    return run_to_end(job).validation_loss
