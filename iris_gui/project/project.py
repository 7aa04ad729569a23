"""All that a user would want kept. It is immutable: each change makes a new one."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache

from iris_gui.analysis.experiments.cross_validation import CrossValidation
from iris_gui.analysis.experiments.importance import PermutationImportance
from iris_gui.analysis.experiments.rate_sweep import RateSweep
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.tables.dataset import Dataset
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.assignment import assign_all, record_assignment, split_key
from iris_gui.training.splitting.split import Split

Outcome = RateSweep | SeedSweep | CrossValidation | PermutationImportance


@dataclass(frozen=True, eq=False)
class SavedRun:
    """A run in a project's list."""

    number: int
    """Stays the same while the run trains on."""
    run: Run
    name: str = ""
    """Given by the user; otherwise the run is named by its settings."""


class ExperimentName(StrEnum):
    RATES = auto()
    STARTS = auto()
    FOLDS = auto()
    IMPORTANCE = auto()


@dataclass(frozen=True, eq=False)
class Experiment:
    """An experiment's outcome, with the data and settings that it was computed from."""

    name: ExperimentName
    dataset: Dataset
    settings: Settings
    outcome: Outcome
    weights_checksum: int | None = None
    """For an experiment on one network: which."""

    @property
    def is_finished(self) -> bool:
        """Folds and starts count as finished once any is: they are just fewer than were wanted."""
        outcome = self.outcome
        if isinstance(outcome, RateSweep):
            return bool(outcome.verdicts)
        if isinstance(outcome, SeedSweep):
            return bool(outcome.scores) and outcome.epoch == self.settings.epochs
        if isinstance(outcome, PermutationImportance):
            return len(outcome.losses) == len(self.dataset.features)
        return True


@dataclass(frozen=True, eq=False)
class Project:
    """A dataset, the settings for the next run, and the runs and experiments so far."""

    dataset: Dataset
    settings: Settings
    """For the next run."""
    runs: tuple[SavedRun, ...] = ()
    shown: int | None = None
    """The number of the run on screen; None while that is untrained."""
    experiments: tuple[Experiment, ...] = ()
    noise: float = 0.0
    """The noise level of a generated sample."""
    newer: Dataset | None = None
    """While a run on an earlier version of the table is looked at: the version to come back to."""

    @property
    def latest(self) -> Dataset:
        return self.newer or self.dataset

    def with_dataset(self, dataset: Dataset) -> "Project":
        """With `dataset` on screen. If that is of an earlier table, the latest is not lost."""
        known = {self.dataset.table, *(saved.run.split.dataset.table for saved in self.runs)}
        is_earlier = dataset.table in known and dataset.table is not self.latest.table
        return replace(self, dataset=dataset, newer=self.latest if is_earlier else None)

    @property
    def shown_run(self) -> SavedRun | None:
        return self.saved_run(self.shown)

    def saved_run(self, number: int | None) -> SavedRun | None:
        return next((saved for saved in self.runs if saved.number == number), None)

    def experiment(self, name: ExperimentName) -> Experiment | None:
        """The latest of that name on the present rows and columns."""
        alike = (
            e for e in self.experiments if e.name is name and same_data(e.dataset, self.dataset)
        )
        return next(alike, None)

    def cross_validation(self, run: Run) -> CrossValidation | None:
        """A cross-validation on the run's rows and with its settings, if there is one."""
        for each in self.experiments:
            if isinstance(each.outcome, CrossValidation) and same_data(
                each.dataset, run.split.dataset
            ):
                is_alike = set(each.settings.differences(run.settings)) <= {"seed"}
                return each.outcome if is_alike and run.edited_at is None else None
        return None

    def dataset_with_assignments(self) -> Dataset:
        """Its dataset, recording the splits of the runs on its rows, and of the next run."""
        dataset, keys = self.dataset, {split_key(self.settings)}
        for run in (saved.run for saved in self.runs):
            run_dataset = run.split.dataset
            is_alike = run_dataset.targets is dataset.targets and run_dataset.group == dataset.group
            if is_alike and run_dataset.table is dataset.table:
                dataset = record_assignment(
                    dataset, split_key(run.settings), run.split.is_test[dataset.rows]
                )
                keys.discard(split_key(run.settings))
        return assign_all(dataset, keys)

    def with_run(self, number: int, run: Run) -> "Project":
        """With `run` on screen, in place of any other of that number."""
        saved = replace(self.saved_run(number) or SavedRun(number, run), run=run)
        runs = sorted([*self.without_run(number).runs, saved], key=lambda each: each.number)
        return replace(self.with_dataset(run.split.dataset), runs=tuple(runs), shown=number)

    def without_run(self, number: int) -> "Project":
        runs = tuple(saved for saved in self.runs if saved.number != number)
        return replace(self, runs=runs, shown=None if self.shown == number else self.shown)

    def with_run_name(self, number: int, name: str) -> "Project":
        runs = (replace(k, name=name) if k.number == number else k for k in self.runs)
        return replace(self, runs=tuple(runs))

    def with_experiment(self, new: Experiment) -> "Project":
        others = (
            old
            for old in self.experiments
            if old.name is not new.name or not same_data(old.dataset, new.dataset)
        )
        return replace(self, experiments=(new, *others))

    def with_class_names(self, classes: tuple[str, ...]) -> "Project":
        """Every run on the same classes takes the new names, and carries on."""

        @cache
        def renamed(dataset: Dataset) -> Dataset:
            same = dataset.targets is self.dataset.targets
            return replace(dataset, classes=classes) if same else dataset

        @cache
        def on_renamed(split: Split) -> Split:
            dataset = renamed(split.dataset)
            return split if dataset is split.dataset else replace(split, dataset=dataset)

        runs = (replace(k, run=replace(k.run, split=on_renamed(k.run.split))) for k in self.runs)
        newer = self.newer and renamed(self.newer)
        return replace(self, dataset=renamed(self.dataset), runs=tuple(runs), newer=newer)


def same_data(one: Dataset, other: Dataset) -> bool:
    """Whether they differ at most in what their classes are called."""
    if one.table is not other.table or one.targets is not other.targets:
        return False
    return one.excluded_columns.keys() == other.excluded_columns.keys() and one.group == other.group
