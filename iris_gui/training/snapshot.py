"""A run at one point in its training. Everything on screen is drawn from the same Snapshot."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.task import Score
from iris_gui.training.calibration import ensemble_outputs
from iris_gui.training.model import Model, Predictions
from iris_gui.training.run import Run
from iris_gui.training.splitting.sampling import row_sampling
from iris_gui.training.splitting.split import Split, TestRows


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The model at one checkpoint of a run, with its predictions for the test rows."""

    run: Run
    index: int
    """Among the run's checkpoints."""
    update: int
    """Above 0, the snapshot lies this many updates into the epoch after that checkpoint."""
    model: Model = field(repr=False)
    tested: TestRows = field(repr=False)
    predictions: Predictions = field(repr=False)
    """For the rows that were tested."""

    @property
    def split(self) -> Split:
        return self.run.split

    @property
    def dataset(self) -> Dataset:
        return self.run.split.dataset

    @property
    def epoch(self) -> int:
        return self.run.checkpoint_epochs[self.index]

    @property
    def fractional_epoch(self) -> float:
        """The epoch, with a fraction if the next has begun."""
        return self.epoch + self.update / self.run.updates_per_epoch if self.update else self.epoch

    @property
    def is_trained(self) -> bool:
        return self.fractional_epoch > 0 or self.run.edited_at == 0

    @property
    def is_hand_edited(self) -> bool:
        """Whether the user has set weights, and nothing has been learned since."""
        return self.run.edited_at == self.run.epoch == self.fractional_epoch

    @property
    def is_result(self) -> bool:
        """Whether this is the checkpoint that stands for the run, rather than a look back."""
        return self.index == self.run.result_index and not self.update

    @property
    def is_finished_result(self) -> bool:
        """Whether it is the result of a run that has no epochs left to train."""
        return self.is_result and self.run.is_finished

    @property
    def test_rows(self) -> Indices:
        return self.tested.encoded.rows

    @property
    def test_targets(self) -> Numbers:
        return self.tested.encoded.targets

    @cached_property
    def score(self) -> Score:
        outputs, y_pred = self.predictions.outputs, self.predictions.y_pred
        sampling = row_sampling(self.dataset, self.test_rows, in_time=self.split.tests_latest)
        return self.model.task.score(outputs, y_pred, self.test_targets, sampling)

    def test_positions(self, rows: Indices) -> Indices:
        """Where those of the table's `rows` that were tested stand among the tested ones."""
        places = np.minimum(np.searchsorted(self.test_rows, rows), len(self.test_rows) - 1)
        return np.asarray(places[self.test_rows[places] == rows])


def model_at(run: Run, index: int | None = None, update: int = 0) -> Model:
    """The model at a checkpoint: by default, the run's result."""
    index = run.result_index if index is None else index % len(run.checkpoint_epochs)
    weights = run.all_weights_at(index, update).astype(float)
    if index == run.result_index and not update:
        task = run.result_task
    else:
        task = run.calibrated_task(weights, is_final=False)
    if run.threshold is not None and task.supports_threshold:
        task = task.with_parameters({"threshold": run.threshold})
    return Model(run.split.checker, task, run.network, weights[: run.settings.members])


def take_snapshot(run: Run, index: int | None = None, update: int = 0) -> Snapshot:
    index = run.result_index if index is None else index % len(run.checkpoint_epochs)
    split, model = run.split, model_at(run, index, update)
    tested = split.full_test if run.is_final(index) else split.preview_test
    outputs = ensemble_outputs(split, run.settings, model.weights, tested.encoded)
    predictions = model.predictions_from_outputs(
        model.task.apply_calibration(outputs), tested.checks
    )
    return Snapshot(run, index, update, model, tested, predictions)


def locate(run: Run, epoch: float) -> tuple[int, int]:
    """The last checkpoint's index, and the updates after it, at or before a fractional epoch."""
    if not 0 < epoch < 1 or not run.epoch:
        return run.index_at(epoch), 0
    return 0, int(np.searchsorted(run.first_updates.recording.epochs, epoch, side="right")) - 1
