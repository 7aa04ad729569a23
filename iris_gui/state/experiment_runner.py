"""Runs experiments, estimates their duration, and stores the finished ones in the project."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.experiments.cross_validation import folds_subsample
from iris_gui.analysis.experiments.importance import (
    estimate_importance_seconds,
)
from iris_gui.analysis.experiments.rate_sweep import (
    RATE_COUNT,
    VALIDATION_FRACTION,
    rates_subsample,
)
from iris_gui.analysis.experiments.record import (
    Experiment,
    ExperimentName,
    find_experiment,
    plan_training,
)
from iris_gui.analysis.experiments.run_batch import estimate_seconds, partition_runs
from iris_gui.analysis.experiments.running import run_experiment
from iris_gui.analysis.experiments.seed_sweep import starts_subsample
from iris_gui.jobs import Job, scale_progress
from iris_gui.parallel.workers import prestart_workers
from iris_gui.state.command_queue import CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.snapshots import untrained_snapshot
from iris_gui.state.trainer import Trainer
from iris_gui.text.experiments import mismatch_text
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot

_MIN_PARALLEL_SECONDS = 0.2
_START, _STORE = "start experiment", "store experiment"


class ExperimentPlan(NamedTuple):
    """The experiment to run."""

    name: ExperimentName
    size: int
    """How many starts or folds."""
    all_rows: bool = False
    """Whether even a large table is not sampled."""


class ExperimentResult(NamedTuple):
    """An experiment's outcome so far, and how it stands to what is on screen."""

    experiment: Experiment
    is_complete: bool
    is_outdated: bool
    """Whether running it again now would be another experiment."""
    mismatch: str
    """Why it is not for the model on screen. Empty if it is."""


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
        """The planned experiment's most fitting outcome on the rows and columns on screen."""
        if self.plan is None:
            return None
        name, snapshot, settings = self.plan.name, self._document.snapshot, self._document.settings
        candidates = [self._unfinished] if self._unfinished else []
        if self.running is not name:
            candidates += self._document.project.experiments
        found = find_experiment(candidates, name, snapshot, settings)
        if found is None:
            return None
        mismatch = found.mismatch(snapshot)
        return ExperimentResult(
            found,
            is_complete=found is not self._unfinished,
            is_outdated=not found.would_repeat(snapshot, settings),
            mismatch=mismatch_text(mismatch, found, snapshot.run) if mismatch else "",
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
        else:
            self.start()

    def start(self, all_rows: bool = False) -> None:
        """Start the plan, in place of any experiment that is under way."""
        if self.plan and self._trainer.check_settings():
            self.queue.cancel()
            self._latest, self._unfinished = self.plan.name, None
            self._commands.call(
                partial(self._start, self.plan._replace(all_rows=all_rows)), tag=_START
            )

    def _start(self, plan: ExperimentPlan) -> None:
        document = self._document

        def show(experiment: Experiment) -> None:
            self._unfinished = experiment
            self.changed.emit()

        def store(experiment: Experiment) -> None:
            self._unfinished = None
            document.add_experiment(experiment)

        def done(experiment: Experiment) -> None:
            self._commands.call(partial(store, experiment), tag=_STORE)

        job = _run_plan(plan, document.snapshot, document.settings)
        self.queue.start(JobRequest(job, done, show))

    def _estimate(self) -> None:
        document, plan = self._document, self.plan
        # Timing a busy processor would mislead.
        is_idle = not self._trainer.is_training and not self.queue.busy
        inputs = document.dataset, document.settings, document.run.target_epochs
        subject = (plan, inputs) if plan and is_idle else None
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


def _run_plan(plan: ExperimentPlan, snapshot: Snapshot, settings: Settings) -> Job[Experiment]:
    if plan.name in (ExperimentName.RATES, ExperimentName.STARTS):
        untrained = untrained_snapshot(snapshot.dataset, settings, snapshot.run)
        snapshot = yield from scale_progress(untrained, 0, 0)
    return (yield from run_experiment(plan.name, plan.size, snapshot, settings, plan.all_rows))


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
        _, epochs, _ = plan_training(plan.name, snapshot.run, settings)
        stacks, scale = [range(1)] * plan.size, epochs / settings.epochs
        available = len(split.train_rows)
        subsample = folds_subsample(split.dataset, settings, epochs, available, plan.size)
    elif plan.name is ExperimentName.RATES:
        settings = settings.with_changes(members=1)
        stacks, scale = partition_runs(RATE_COUNT, split, settings), 1 - VALIDATION_FRACTION
        subsample = rates_subsample(split, settings)
    else:
        stacks, scale = partition_runs(plan.size, split, settings), 1
        subsample = starts_subsample(split, settings, plan.size)
    scale *= subsample.fraction if subsample else 1
    return scale * estimate_seconds(split, settings, stacks)
