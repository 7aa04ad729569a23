"""Fits the imputation and scaling to the training rows, and to nothing else."""

from iris_gui.arrays import Indices, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.tables.column_types.inputs import InputOptions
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
        inputs.append(list(spec.fit_inputs(column.values[rows], sample, options)))
        if index % columns_per_report == 0:
            yield Progress(index / len(dataset.features))
    return Encoder.from_inputs(inputs)
