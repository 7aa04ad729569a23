"""Fits the imputation and scaling to the training rows, and to nothing else."""

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.tables.column_types.inputs import MIN_ROWS_PER_INPUT, MISSING_INDICATOR, InputOptions
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.schema import feature_spec
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.settings import Settings

_QUANTILE_ROWS, _VALUES_PER_REPORT = 20_000, 10_000


def fit_encoder(dataset: Dataset, rows: Indices, settings: Settings) -> Job[Encoder]:
    """Each feature's type learns its own inputs from these rows."""
    options = InputOptions(settings.standardise, settings.robust, settings.ramps)
    sample = sample_positions(len(rows), _QUANTILE_ROWS)
    columns_per_report = 1 + _VALUES_PER_REPORT // len(rows)
    inputs = []
    for index, column in enumerate(dataset.features):
        spec = feature_spec(dataset, column)
        values = column.values[rows]
        inputs.append(list(spec.fit_inputs(values, sample, options)))
        if options.robust and not spec.is_checkbox and _is_often_missing(values):
            inputs[-1].append(MISSING_INDICATOR)
        if index % columns_per_report == 0:
            yield Progress(index / len(dataset.features))
    return Encoder.from_inputs(inputs)


def _is_often_missing(values: Numbers) -> bool:
    return bool(np.count_nonzero(np.isnan(values)) >= MIN_ROWS_PER_INPUT)
