"""All that a user would want kept. It is immutable: each change makes a new one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from iris_gui.analysis.experiments.cross_validation import CrossValidation
from iris_gui.analysis.experiments.record import Experiment, same_data
from iris_gui.tables.dataset import Dataset, check_dataset
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import assign_all, record_assignment, split_key
from iris_gui.training.splitting.split import Split


@dataclass(frozen=True, eq=False)
class SavedRun:
    """A run in a project's list."""

    number: int
    """Stays the same while the run trains on."""
    run: Run
    name: str = ""
    """Given by the user; otherwise the run is named by its settings."""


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

    def cross_validation(self, model: Snapshot | Run) -> CrossValidation | None:
        """Return the latest cross-validation that is this model's own, if there is one."""
        for each in self.experiments:
            if isinstance(each.outcome, CrossValidation) and not each.mismatch(model):
                return each.outcome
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
        runs = (replace(each, name=name) if each.number == number else each for each in self.runs)
        return replace(self, runs=tuple(runs))

    def with_experiment(self, new: Experiment) -> "Project":
        """With `new` first. Of its kind on the same data, only other runs' own are kept too."""
        others = (
            old
            for old in self.experiments
            if old.name is not new.name
            or not same_data(old.dataset, new.dataset)
            or any(not old.mismatch(saved.run) and new.mismatch(saved.run) for saved in self.runs)
        )
        return replace(self, experiments=(new, *others))

    def with_class_names(self, classes: tuple[str, ...]) -> "Project":
        """Every run on the same classes takes the new names, and carries on."""

        def renamed(dataset: Dataset) -> Dataset:
            same = dataset.targets is self.dataset.targets
            return replace(dataset, classes=classes) if same else dataset

        return self._with_each_dataset(renamed)

    def with_confirmed_columns(self, positions: Sequence[int]) -> "Project":
        """These features are no leaks. Every run on the same table and target carries on."""

        def confirmed(dataset: Dataset) -> Dataset:
            if (
                dataset.table is not self.dataset.table
                or dataset.targets is not self.dataset.targets
            ):
                return dataset
            used = set(positions) - dataset.excluded_columns.keys()
            return check_dataset(
                replace(dataset, confirmed_columns=dataset.confirmed_columns | used)
            )

        return self._with_each_dataset(confirmed)

    def _with_each_dataset(self, change: Callable[[Dataset], Dataset]) -> "Project":
        """Apply a change that leaves every trained model as it is."""
        changed = cache(change)

        @cache
        def on_changed(split: Split) -> Split:
            dataset = changed(split.dataset)
            return split if dataset is split.dataset else replace(split, dataset=dataset)

        runs = (
            replace(saved, run=replace(saved.run, split=on_changed(saved.run.split)))
            for saved in self.runs
        )
        newer = self.newer and changed(self.newer)
        return replace(self, dataset=changed(self.dataset), runs=tuple(runs), newer=newer)
