"""An experiment's outcome with all that it was computed from, and whether that still holds.

Whatever shows an outcome as a model's own asks `Experiment.mismatch` first.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import Enum, StrEnum, auto
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.analysis.experiments.cross_validation import CrossValidation
from iris_gui.analysis.experiments.importance import PermutationImportance
from iris_gui.analysis.experiments.rate_sweep import RateSweep
from iris_gui.analysis.experiments.run_batch import mirror_threshold
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.tables.dataset import Dataset
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.forward import folds_look_forwards
from iris_gui.training.splitting.split import Split

Outcome = RateSweep | SeedSweep | CrossValidation | PermutationImportance


class ExperimentName(StrEnum):
    """The learning-rate sweep, the seed sweep, cross-validation and permutation importance."""

    RATES = auto()
    STARTS = auto()
    FOLDS = auto()
    IMPORTANCE = auto()


class Mismatch(Enum):
    """How a model differs from what an experiment was computed from, the most basic first."""

    DATA = auto()
    """Other rows, cells, columns or groups."""
    WEIGHTS = auto()
    """The experiment was on one network, and this is another."""
    SETTINGS = auto()
    SPLIT = auto()
    EDITED = auto()
    """The weights were edited by hand, so no training would give them."""
    WARM_STARTED = auto()
    UNFINISHED = auto()
    """The model is a checkpoint other than its run's final result."""
    EPOCHS = auto()
    THRESHOLD = auto()


_OF_A_FRESH_RUN = set(Mismatch) - {Mismatch.WEIGHTS}
_RELEVANT = {
    # It makes its own splits.
    ExperimentName.FOLDS: _OF_A_FRESH_RUN - {Mismatch.SPLIT},
    ExperimentName.STARTS: _OF_A_FRESH_RUN,
    # It advises on the settings, and scores no model.
    ExperimentName.RATES: {Mismatch.DATA, Mismatch.SETTINGS, Mismatch.SPLIT, Mismatch.EPOCHS},
    # However the weights came about, it measured those very ones.
    ExperimentName.IMPORTANCE: {
        Mismatch.DATA,
        Mismatch.WEIGHTS,
        Mismatch.SETTINGS,
        Mismatch.SPLIT,
        Mismatch.THRESHOLD,
    },
}
_USED_TO_PREDICT = {"activation", "output", "standardise", "robust"}
_IGNORED_SETTINGS = {
    ExperimentName.FOLDS: {"seed", "split", "test_share"},
    ExperimentName.STARTS: {"seed"},
    ExperimentName.RATES: {"seed", "rate", "members", "keep_best", "linear_start"},
    ExperimentName.IMPORTANCE: {field.name for field in fields(Settings)} - _USED_TO_PREDICT,
}
_checksums = WeakKeyDictionary[Snapshot | Run | Split, int]()
"""They are asked for on every frame, and for every run in every undo step."""


@dataclass(frozen=True, eq=False)
class Experiment:
    """An experiment's outcome, with all that it was computed from."""

    name: ExperimentName
    dataset: Dataset
    settings: Settings
    outcome: Outcome
    weights_checksum: int | None = None
    """For an experiment on one network: which."""
    split_checksum: int | None = None
    """Of the test rows. None for cross-validation, and in projects of version 2."""
    trained_epochs: int | None = None
    """Set if training was stopped before `settings.epochs`, or went on beyond it."""
    threshold: float | None = None
    """The user's own, on the probability of the second of two classes."""

    @property
    def epochs(self) -> int:
        return self.trained_epochs or self.settings.epochs

    @property
    def is_finished(self) -> bool:
        """Folds and starts count as finished once any is: they are just fewer than were wanted."""
        outcome = self.outcome
        if isinstance(outcome, RateSweep):
            return bool(outcome.verdicts)
        if isinstance(outcome, SeedSweep):
            return bool(outcome.scores) and outcome.epoch == self.epochs
        if isinstance(outcome, PermutationImportance):
            return len(outcome.losses) == len(self.dataset.features)
        return True

    def mismatch(self, model: Snapshot | Run) -> Mismatch | None:
        """Return why the outcome is not this model's, or None if it is.

        A run stands for its result, and an untrained run for what it is about to train.
        """
        run = model.run if isinstance(model, Snapshot) else model
        is_result = run.is_finished and (isinstance(model, Run) or model.is_result)
        checks = {
            Mismatch.DATA: lambda: not same_data(self.dataset, run.split.dataset),
            Mismatch.WEIGHTS: lambda: self.weights_checksum != weights_checksum(model),
            Mismatch.SETTINGS: lambda: bool(self.other_settings(run.settings)),
            Mismatch.SPLIT: lambda: self.split_checksum not in (None, split_checksum(run.split)),
            Mismatch.EDITED: lambda: run.edited_at is not None,
            Mismatch.WARM_STARTED: lambda: run.is_warm_started,
            Mismatch.UNFINISHED: lambda: not (is_result or run.is_blank),
            Mismatch.EPOCHS: lambda: self.epochs != intended_epochs(run),
            Mismatch.THRESHOLD: lambda: self.threshold != manual_threshold(run),
        }
        relevant = _RELEVANT[self.name]
        return next((each for each in Mismatch if each in relevant and checks[each]()), None)

    def other_settings(self, settings: Settings) -> list[str]:
        """Return the names of the settings that differ from its own and bear on its outcome."""
        ignored = _ignored_settings(self.name, self.dataset, self.settings, settings)
        if self.settings.schedule == "constant":  # then only the epochs really trained count
            ignored = ignored | {"epochs"}
        return [name for name in self.settings.differences(settings) if name not in ignored]

    def would_repeat(self, snapshot: Snapshot, settings: Settings) -> bool:
        """Whether running it again, with this model and these settings on screen, would agree."""
        mismatch = self.mismatch(snapshot)
        if self.name is ExperimentName.IMPORTANCE:
            return mismatch is None
        settings, epochs, threshold = plan_training(self.name, snapshot.run, settings)
        if mismatch in (Mismatch.DATA, Mismatch.SPLIT) or self.other_settings(settings):
            return False
        return (epochs, threshold) == (self.epochs, self.threshold)


def plan_training(
    name: ExperimentName, run: Run, settings: Settings
) -> tuple[Settings, int, float | None]:
    """Return the settings, epochs and threshold for an experiment begun with `run` on screen.

    Cross-validation follows the run, unless the settings have been changed for the next one. The
    sweeps are about the settings alone, so that any of their runs can be trained again from those.
    """
    changed = set(settings.differences(run.settings)) - _ignored_settings(
        name, run.split.dataset, settings, run.settings
    )
    if run.target_epochs > run.settings.epochs:  # the field then says how many to add
        changed -= {"epochs"}
    if (
        name is not ExperimentName.FOLDS
        or changed
        or run.edited_at is not None
        or run.is_warm_started
    ):
        return settings, settings.epochs, None
    return (
        settings.with_changes(epochs=run.settings.epochs),
        intended_epochs(run),
        manual_threshold(run),
    )


def _ignored_settings(
    name: ExperimentName, dataset: Dataset, one: Settings, other: Settings
) -> set[str]:
    """Cross-validation makes its own splits, but looks only forwards if the run does."""
    ignored = _IGNORED_SETTINGS[name]
    is_forward = any(folds_look_forwards(dataset, each) for each in (one, other))
    if name is ExperimentName.FOLDS and is_forward:
        return ignored - {"split"}
    return ignored


def find_experiment(
    experiments: Iterable[Experiment],
    name: ExperimentName,
    snapshot: Snapshot,
    settings: Settings | None = None,
) -> Experiment | None:
    """Return the first of that name that is the model's, or would repeat with `settings`.

    Failing that, return the first on the same data, whose `mismatch` says what has changed.
    """
    found = [e for e in experiments if e.name is name and same_data(e.dataset, snapshot.dataset)]
    for each in found:
        if not each.mismatch(snapshot) or (settings and each.would_repeat(snapshot, settings)):
            return each
    return found[0] if found else None


def same_data(one: Dataset, other: Dataset) -> bool:
    """Whether they differ at most in what their classes are called."""
    if one.table is not other.table or one.targets is not other.targets:
        return False
    is_split_alike = one.group == other.group and one.time == other.time
    return one.excluded_columns.keys() == other.excluded_columns.keys() and is_split_alike


def intended_epochs(run: Run) -> int:
    """Return the epochs that a run trains for. One that diverged was meant to go further."""
    return max(run.target_epochs, run.settings.epochs) if run.diverged else run.target_epochs


def manual_threshold(run: Run) -> float | None:
    """Return the threshold that the user set, as `Experiment.threshold` records it."""
    if run.threshold is None:
        return None
    return mirror_threshold(run.split.task(run.settings), run.threshold)


def weights_checksum(model: Snapshot | Run) -> int:
    """Return the CRC-32 of a snapshot's weights, or of a run's result, as float64."""
    if model not in _checksums:
        weights = (
            model.model.weights
            if isinstance(model, Snapshot)
            else model.weights_at(model.result_index)
        )
        _checksums[model] = zlib.crc32(np.ascontiguousarray(weights, "<f8").data)
    return _checksums[model]


def split_checksum(split: Split) -> int:
    """Return the CRC-32 of the test rows' indices, as int32."""
    if split not in _checksums:
        _checksums[split] = zlib.crc32(np.ascontiguousarray(split.test_rows, "<i4").data)
    return _checksums[split]
