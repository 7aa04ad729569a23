"""Runs experiments, estimates their duration, and stores the finished ones in the project."""

import zlib
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.experiments.folds import validate
from iris_gui.analysis.experiments.importance import importance, importance_seconds
from iris_gui.analysis.experiments.many_runs import expected_seconds, stacks_of
from iris_gui.analysis.experiments.rates import HELD_OUT_SHARE, RATE_COUNT, try_rates
from iris_gui.analysis.experiments.starts import try_starts
from iris_gui.jobs import Job, portion
from iris_gui.language import tr
from iris_gui.parallel.helpers import call_ahead
from iris_gui.project.project import Experiment, ExperimentName, Outcome, same_data
from iris_gui.state.document import Document
from iris_gui.state.snapshots import untrained
from iris_gui.state.trainer import Trainer
from iris_gui.state.worker import Lane, Order
from iris_gui.training.model import Model
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot

_WORTH_HELPING_SECONDS = 0.2


class Plan(NamedTuple):
    """The experiment to run."""

    name: ExperimentName
    size: int
    """How many starts or folds."""


class Finding(NamedTuple):
    """An experiment's outcome so far, and whether it still applies to the settings on screen."""

    experiment: Experiment
    is_complete: bool
    is_outdated: bool


class Experimenter(QObject):
    """Runs one experiment at a time, in the background."""

    changed = Signal()

    def __init__(self, parent: QObject, document: Document, trainer: Trainer) -> None:
        super().__init__(parent)
        self._document, self._trainer = document, trainer
        self.lane, self._estimates = Lane(self), Lane(self)
        self.plan: Plan | None = None
        """The experiment that is on screen."""
        self.seconds: float | None = None
        """About how long it would take."""
        self._latest: ExperimentName | None = None
        self._unfinished: Experiment | None = None
        self._estimated_for: object = None
        document.replacing.connect(self._forget)
        for signal in (document.changed, self.lane.changed):
            signal.connect(self._estimate)

    @property
    def running(self) -> ExperimentName | None:
        return self._latest if self.lane.busy else None

    @property
    def finding(self) -> Finding | None:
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
            is_same = found.weights_checksum == checksum_of(document.snapshot.model)
            return Finding(found, is_complete, False) if is_same else None
        ignored = {"seed", "rate"} if name is ExperimentName.RATES else {"seed"}
        return Finding(
            found, is_complete, not ignored >= set(found.settings.differences(document.settings))
        )

    def consider(self, plan: Plan | None) -> None:
        self.plan = plan
        self._estimate()
        self.changed.emit()

    def toggle(self) -> None:
        """Start the plan, or cancel it."""
        if self.plan and self.running is self.plan.name:
            self.lane.cancel()
        elif self.plan and self._trainer.check_settings():
            self._start(self.plan)

    def _start(self, plan: Plan) -> None:
        document = self._document
        snapshot, settings = document.snapshot, document.settings
        checksum = checksum_of(snapshot.model) if plan.name is ExperimentName.IMPORTANCE else None

        def show(outcome: Outcome) -> None:
            self._unfinished = Experiment(plan.name, snapshot.dataset, settings, outcome, checksum)
            self.changed.emit()

        def done(outcome: Outcome) -> None:
            self._unfinished = None
            finished = Experiment(plan.name, snapshot.dataset, settings, outcome, checksum)
            document.change(tr("Experiment"), document.project.with_experiment(finished))

        self._latest, self._unfinished = plan.name, None
        self.lane.start(Order(_carry_out(plan, snapshot, settings), done, show))

    def _estimate(self) -> None:
        document, plan = self._document, self.plan
        # Timing a busy processor would mislead.
        is_calm = not self._trainer.is_training and not self.lane.busy
        subject = (plan, document.dataset, document.settings) if plan and is_calm else None
        if subject != self._estimated_for:
            self._estimated_for, self.seconds = subject, None
            self._estimates.cancel()
            if plan and subject:
                job = _prepare(plan, document.snapshot, document.settings)
                self._estimates.start(Order(job, self._take_estimate, failed=lambda error: None))

    def _take_estimate(self, seconds: float) -> None:
        self.seconds = seconds

    def _forget(self) -> None:
        self._unfinished = None
        self.lane.cancel()


def checksum_of(model: Model) -> int:
    return zlib.crc32(model.weights.tobytes())


def _carry_out(plan: Plan, snapshot: Snapshot, settings: Settings) -> Job[Outcome]:
    if plan.name is ExperimentName.IMPORTANCE:
        return (yield from importance(snapshot.model, snapshot.split))
    if plan.name is ExperimentName.FOLDS:
        return (yield from validate(snapshot.dataset, settings, plan.size))
    blank = yield from portion(untrained(snapshot.dataset, settings, snapshot.run), 0, 0)
    if plan.name is ExperimentName.RATES:
        return (yield from try_rates(blank.split, settings))
    return (yield from try_starts(blank.split, settings, plan.size))


def _prepare(plan: Plan, snapshot: Snapshot, settings: Settings) -> Job[float]:
    """Estimate the duration, and only then start worker processes, which would skew it."""
    seconds = yield from _cost(plan, snapshot, settings)
    if seconds > _WORTH_HELPING_SECONDS:
        call_ahead()
    return seconds


def _cost(plan: Plan, snapshot: Snapshot, settings: Settings) -> Job[float]:
    if plan.name is ExperimentName.IMPORTANCE:
        return importance_seconds(snapshot.model, snapshot.split)
    split = (yield from untrained(snapshot.dataset, settings, snapshot.run)).split
    if plan.name is ExperimentName.FOLDS:
        return expected_seconds(split, settings, [range(1)] * plan.size)
    if plan.name is ExperimentName.RATES:
        settings = settings.but(members=1)
        stacks = stacks_of(RATE_COUNT, split, settings)
        return (1 - HELD_OUT_SHARE) * expected_seconds(split, settings, stacks)
    return expected_seconds(split, settings, stacks_of(plan.size, split, settings))
