"""Runs experiments, estimates their duration, and stores the finished ones in the project."""

import zlib
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.experiments.cross_validation import cross_validate
from iris_gui.analysis.experiments.importance import (
    estimate_importance_seconds,
    permutation_importance,
)
from iris_gui.analysis.experiments.rate_sweep import RATE_COUNT, VALIDATION_FRACTION, sweep_rates
from iris_gui.analysis.experiments.run_batch import estimate_seconds, partition_runs
from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.jobs import Job, scale_progress
from iris_gui.parallel.workers import prestart_workers
from iris_gui.project.project import Experiment, ExperimentName, Outcome, same_data
from iris_gui.state.command_queue import CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.snapshots import untrained_snapshot
from iris_gui.state.trainer import Trainer
from iris_gui.training.model import Model
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot

_MIN_PARALLEL_SECONDS = 0.2
_START, _STORE = "start experiment", "store experiment"


class ExperimentPlan(NamedTuple):
    """The experiment to run."""

    name: ExperimentName
    size: int
    """How many starts or folds."""


class ExperimentResult(NamedTuple):
    """An experiment's outcome so far, and whether it still applies to the settings on screen."""

    experiment: Experiment
    is_complete: bool
    is_outdated: bool


class ExperimentRunner(QObject):
    """Runs one experiment at a time, in the background."""

    changed = Signal()

    def __init__(
        self, parent: QObject, document: Document, commands: CommandQueue, trainer: Trainer
    ) -> None:
        super().__init__(parent)
        self._document, self._commands, self._trainer = document, commands, trainer
        self.queue, self._estimates = JobQueue(self), JobQueue(self)
        self.plan: ExperimentPlan | None = None
        """The experiment that is on screen."""
        self.seconds: float | None = None
        """About how long it would take."""
        self._latest: ExperimentName | None = None
        self._unfinished: Experiment | None = None
        self._estimated_for: object = None
        document.replacing.connect(self._reset)
        for signal in (document.changed, commands.changed, self.queue.changed):
            signal.connect(self._estimate)

    @property
    def running(self) -> ExperimentName | None:
        """The experiment that is under way, or whose start or result waits for its turn."""
        is_pending = not {_START, _STORE}.isdisjoint(self._commands.tags)
        return self._latest if self.queue.busy or is_pending else None

    @property
    def result(self) -> ExperimentResult | None:
        """For the plan, if it is about the columns on screen; for importance, the very weights."""
        if self.plan is None:
            return None
        document, name, found = self._document, self.plan.name, self._unfinished
        is_complete = not (
            found and found.name is name and same_data(found.dataset, document.dataset)
        )
        if is_complete:
            found = None if self.running is name else document.project.experiment(name)
        if found is None:
            return None
        if found.weights_checksum is not None:
            is_same = found.weights_checksum == weights_checksum(document.snapshot.model)
            return ExperimentResult(found, is_complete, False) if is_same else None
        ignored = {"seed", "rate"} if name is ExperimentName.RATES else {"seed"}
        return ExperimentResult(
            found, is_complete, not ignored >= set(found.settings.differences(document.settings))
        )

    def set_plan(self, plan: ExperimentPlan | None) -> None:
        self.plan = plan
        self._estimate()
        self.changed.emit()

    def toggle(self) -> None:
        """Start the plan, or cancel it."""
        if self.plan and self.running is self.plan.name:
            self._commands.withdraw(_START)
            self.queue.cancel()
        elif self.plan and self._trainer.check_settings():
            self.queue.cancel()
            self._latest, self._unfinished = self.plan.name, None
            self._commands.call(partial(self._start, self.plan), tag=_START)

    def _start(self, plan: ExperimentPlan) -> None:
        document = self._document
        snapshot, settings = document.snapshot, document.settings
        checksum = (
            weights_checksum(snapshot.model) if plan.name is ExperimentName.IMPORTANCE else None
        )

        def show(outcome: Outcome) -> None:
            self._unfinished = Experiment(plan.name, snapshot.dataset, settings, outcome, checksum)
            self.changed.emit()

        def store(outcome: Outcome) -> None:
            self._unfinished = None
            finished = Experiment(plan.name, snapshot.dataset, settings, outcome, checksum)
            document.add_experiment(finished)

        def done(outcome: Outcome) -> None:
            self._commands.call(partial(store, outcome), tag=_STORE)

        self.queue.start(JobRequest(_run_experiment(plan, snapshot, settings), done, show))

    def _estimate(self) -> None:
        document, plan = self._document, self.plan
        # Timing a busy processor would mislead.
        is_idle = not self._trainer.is_training and not self.queue.busy
        subject = (plan, document.dataset, document.settings) if plan and is_idle else None
        if subject != self._estimated_for:
            self._estimated_for, self.seconds = subject, None
            self._estimates.cancel()
            if plan and subject:
                job = _prepare(plan, document.snapshot, document.settings)
                self._estimates.start(
                    JobRequest(job, self._set_estimate, on_error=lambda error: None)
                )

    def _set_estimate(self, seconds: float) -> None:
        self.seconds = seconds

    def _reset(self) -> None:
        self._unfinished = None
        self.queue.cancel()


def weights_checksum(model: Model) -> int:
    return zlib.crc32(model.weights.tobytes())


def _run_experiment(plan: ExperimentPlan, snapshot: Snapshot, settings: Settings) -> Job[Outcome]:
    if plan.name is ExperimentName.IMPORTANCE:
        return (yield from permutation_importance(snapshot.model, snapshot.split))
    if plan.name is ExperimentName.FOLDS:
        return (yield from cross_validate(snapshot.dataset, settings, plan.size))
    blank = yield from scale_progress(
        untrained_snapshot(snapshot.dataset, settings, snapshot.run), 0, 0
    )
    if plan.name is ExperimentName.RATES:
        return (yield from sweep_rates(blank.split, settings))
    return (yield from sweep_seeds(blank.split, settings, plan.size))


def _prepare(plan: ExperimentPlan, snapshot: Snapshot, settings: Settings) -> Job[float]:
    """Estimate the duration, and only then start worker processes, which would skew it."""
    seconds = yield from _estimate_seconds(plan, snapshot, settings)
    if seconds > _MIN_PARALLEL_SECONDS:
        prestart_workers()
    return seconds


def _estimate_seconds(plan: ExperimentPlan, snapshot: Snapshot, settings: Settings) -> Job[float]:
    if plan.name is ExperimentName.IMPORTANCE:
        return estimate_importance_seconds(snapshot.model, snapshot.split)
    split = (yield from untrained_snapshot(snapshot.dataset, settings, snapshot.run)).split
    if plan.name is ExperimentName.FOLDS:
        return estimate_seconds(split, settings, [range(1)] * plan.size)
    if plan.name is ExperimentName.RATES:
        settings = settings.with_changes(members=1)
        stacks = partition_runs(RATE_COUNT, split, settings)
        return (1 - VALIDATION_FRACTION) * estimate_seconds(split, settings, stacks)
    return estimate_seconds(split, settings, partition_runs(plan.size, split, settings))
